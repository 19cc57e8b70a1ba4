//! The one list of games, and of the scenarios that are built in.

use crate::engine::{Rules, Shelf};

#[allow(unused_macros)]
macro_rules! built_in {
    ($name:literal) => {
        ($name, include_str!(concat!("../../campaigns/", $name, ".toml")))
    };
}

const RULES: &[Rules] = &[];

const SCENARIOS: &[(&str, &str)] = &[];

pub const SHELF: Shelf = Shelf { rules: RULES, scenarios: SCENARIOS };
