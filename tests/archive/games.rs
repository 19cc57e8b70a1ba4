//! Finished games that bots played, shared by the tests that only read them.

use crate::host::Host;
use fieldpost::engine::Record;
use std::sync::LazyLock;

pub const ARMIES: [&str; 2] = ["american=bot", "british=bot"];
pub const WAR: &str = "hudson-1777";

pub static RUG: LazyLock<Record> = LazyLock::new(|| played("throw-rug", &["red=bot", "blue=bot"]));
pub static BATTLE: LazyLock<Record> = LazyLock::new(|| played("sweet-1969", &ARMIES));
pub static CAMPAIGN: LazyLock<Record> = LazyLock::new(|| played(WAR, &ARMIES));

fn played(scenario: &str, players: &[&str]) -> Record {
    let host = Host::new();
    host.start("game", scenario, players, &["--seed", "1"]);
    host.record("game")
}
