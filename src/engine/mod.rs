//! Runs any game without knowing which it is.

mod campaign_battle;
mod dyn_game;
mod game;
mod options;
mod play;
mod record;
mod registry;
pub mod reporting;
mod scenario;
mod step_report;

pub use dyn_game::{DynGame, OrderEntry};
pub use game::{Battle, Bot, Game, Input, Need, RuleSet, Seating, Verdict};
pub use options::{OptionSpec, Options, Values};
pub use play::{bot_orders, play};
pub use record::{Origin, Record, Step};
pub use registry::{Registry, Rules, Scenario};
pub use scenario::{Fault, Faults, Section};
pub use step_report::StepReport;
