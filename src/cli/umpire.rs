//! `umpire`: the host acts in an umpire's place.

use super::config::Config;
use crate::daemon::wake_daemon;
use anyhow::Result;
use std::{io::Write, path::Path};

const EXAMPLES: &str = "\
Examples:
  fieldpost umpire club view
  fieldpost umpire club undo
  fieldpost umpire club \"move Greene to Salisbury\"
  fieldpost umpire club \"result at Camden: british won\" \"lost 8 from 3\"";

/// Look through the fog, undo a turn or correct it; all the players are told
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Umpire {
    /// A game, or one of a war's battles
    game: String,
    /// What an umpire could write, each line in quotes; 'help' lists them
    #[arg(value_name = "LINE", required = true)]
    lines: Vec<String>,
}

impl Umpire {
    pub fn run(self, dir: &Path, out: &mut impl Write) -> Result<()> {
        let lines =
            self.lines.iter().flat_map(|line| line.lines()).map(|line| line.trim().to_owned());
        let done = Config::read(dir)?.daemon(dir)?.umpire(&self.game, &lines.collect::<Vec<_>>());

        // Even a line that is refused leaves mail to send.
        wake_daemon(dir);
        Ok(writeln!(out, "{}", done?)?)
    }
}
