//! `export`: a finished game's record, for anyone to verify.

use super::config;
use crate::archive;
use anyhow::{Context, Result};
use std::{io::Write, path::Path};

/// Print a finished game's record as JSON, with its secret and every order and roll
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fieldpost export first > first.json")]
pub(super) struct Export {
    /// The game's name; for a war's battle, you get the whole war
    game: String,
}

impl Export {
    pub fn run(self, dir: &Path, out: &mut impl Write) -> Result<()> {
        let record = config::open_store(dir)?.record(self.game.trim())?.with_context(|| {
            format!("there is no game called \"{}\"; `fieldpost status` lists them", self.game)
        })?;
        Ok(out.write_all(archive::export(&record)?.as_bytes())?)
    }
}
