//! The shape of the source, and the ground floor that every game stands on.

mod board;
mod choices;
mod imports;
mod order_entry;
#[allow(dead_code)]
#[path = "../reader/positions.rs"]
mod positions;
mod scenario_files;
mod words;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
