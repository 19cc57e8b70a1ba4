//! Tells stored games again: as a static site, as one file to keep, and as a record to check.

mod card;
mod chapter;
mod export;
mod site;
mod story;
mod verify;

pub use export::export;
pub use site::{Built, build};
pub use story::story;
pub use verify::{Checked, verify};
