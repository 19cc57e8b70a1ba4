//! Draws the pictures in the docs: `cargo run --example pictures -- docs/pictures`.

mod campaign;
mod grandsons;
mod readme;
mod sweet;

use anyhow::{Context, Result};
use fieldpost::board::Seat;
use fieldpost::engine::{DynGame, DynOrder};
use fieldpost::games::REGISTRY;
use fieldpost::words::Reading;
use std::path::PathBuf;

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).context("name the folder to draw into")?;
    let folder = PathBuf::from(folder);
    std::fs::create_dir_all(&folder)?;
    campaign::draw(&folder)?;
    grandsons::draw(&folder)?;
    sweet::draw(&folder)?;
    readme::draw(&folder)?;
    Ok(())
}

/// A built-in scenario, with its usual seats and options.
fn start(name: &str) -> Result<Box<dyn DynGame>> {
    let scenario = REGISTRY.scenario(REGISTRY.built_in(name)?)?;
    scenario.start(&scenario.usual_seats(), &scenario.options)
}

/// A seat's orders, from their lines.
fn orders(game: &dyn DynGame, seat: Seat, lines: &[&str]) -> (Seat, Vec<DynOrder>) {
    let mut entry = game.order_entry(&seat);
    for line in lines {
        assert!(matches!(entry.read(line), Reading::Obey(_)), "{line} is no order");
    }
    (seat, entry.orders())
}
