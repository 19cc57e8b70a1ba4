//! A battle on a patterned rug.

pub use super::plan::Plan as Rug;
