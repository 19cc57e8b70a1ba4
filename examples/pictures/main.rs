//! Draws the pictures in the docs: `cargo run --example pictures -- docs/pictures`.

mod campaign;
mod grandsons;
mod readme;
mod sweet;

use anyhow::{Context, Result};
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
