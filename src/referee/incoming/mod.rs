//! A mail becomes a typed command: who wrote, in answer to what, saying what. Nothing here changes a game.

mod confirmation;
mod dates;
mod duplicates;
mod host;
mod identify;
mod lines;
mod player;
mod ruling;
mod unread;
mod written;

pub use identify::{answered_mail, identify};
