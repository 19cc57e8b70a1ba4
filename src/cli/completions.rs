//! `completions`: a script for the shell.

use anyhow::Result;
use clap::CommandFactory;
use std::io::Write;

/// Print a script that completes these commands in your shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fieldpost completions bash > ~/.local/share/bash-completion/completions/fieldpost"
)]
pub(super) struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "fieldpost", &mut script);
        Ok(out.write_all(&script)?)
    }
}
