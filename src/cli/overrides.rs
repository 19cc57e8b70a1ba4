//! `pause`, `resume`, `extend`, `replace` and `end`.

use super::config;
use crate::referee::{HostCommand, Override, SeatAssignment, span};
use anyhow::Result;
use chrono::TimeDelta;
use std::{io::Write, path::Path};

#[derive(clap::Subcommand)]
pub(super) enum Overrides {
    /// Stop a game's clock
    Pause { game: String },
    /// Start it again with a full period, and send the current reports
    Resume { game: String },
    /// Move a game's deadline
    #[command(after_help = "Example:\n  fieldpost extend club 3d")]
    Extend {
        game: String,
        /// Such as 12h or 3d
        #[arg(value_parser = span)]
        span: TimeDelta,
    },
    /// Give a seat to someone else, or to a bot
    #[command(after_help = "Example:\n  fieldpost replace club 'british=Cy <cy@example.org>'")]
    Replace {
        game: String,
        #[arg(value_name = "SEAT=WHO")]
        sitter: SeatAssignment,
    },
    /// End a game with no winner; or leave a war's battle to bots
    End { game: String },
}

impl Overrides {
    pub fn run(self, dir: &Path, out: &mut impl Write) -> Result<()> {
        let (game, action) = match self {
            Overrides::Pause { game } => (game, Override::Pause),
            Overrides::Resume { game } => (game, Override::Resume),
            Overrides::Extend { game, span } => (game, Override::Extend(span)),
            Overrides::Replace { game, sitter } => (game, Override::Replace(sitter)),
            Overrides::End { game } => (game, Override::End),
        };

        config::host_command(dir, &HostCommand::Override { game, action }, out)
    }
}
