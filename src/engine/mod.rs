//! Runs any game without knowing which it is.

mod bout;
mod game;
mod options;
mod play;
mod record;
mod scenario;
mod shelf;
mod table;
mod telling;

pub use game::{Battle, Bot, Game, Input, Need, RuleSet, Seating, Verdict};
pub use options::{Choice, Options, Values};
pub use play::{bot_orders, play};
pub use record::{Origin, Record, Step};
pub use scenario::{Fault, Faults, Section};
pub use shelf::{Rules, Scenario, Shelf};
pub use table::{Desk, Table};
pub use telling::Telling;
