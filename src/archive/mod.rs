//! Publishes stored games: as a static site, as a single HTML file, and as a record to verify.

mod card;
mod chapter;
mod export;
mod seals;
mod site;
mod story;
mod verify;

pub use export::export;
pub use site::{BuildSummary, build};
pub use story::story;
pub use verify::{Checked, verify};
