//! The Grandsons' game, played through the same orders and dice that a real one is.

mod alliances;
mod bots;
mod charges;
mod endings;
mod fire;
mod guns;
mod moves;
mod officer;
mod random_play;
mod reading;
mod reports;
mod rug;
mod scenarios;
mod war;
