//! A mail becomes a typed command: who wrote, in answer to what, saying what. Nothing here changes a game.

mod confirmation;
mod dates;
mod host;
mod identify;
mod lines;
mod player;
mod ruling;
mod written;

pub use identify::identify;
