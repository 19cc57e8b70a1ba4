//! `init`: writes a config.

use super::config::CONFIG;
use crate::post::Address;
use anyhow::{Context, Result};
use std::{fs, io::Write, path::Path};

/// Write a config for the referee's mailbox
#[derive(clap::Args)]
pub(super) struct Init {
    /// The referee's own address
    pub address: Address,
    /// Use folders in DIR/mail, and no servers
    #[arg(long)]
    pub maildir: bool,
}

impl Init {
    pub fn run(self, dir: &Path, out: &mut impl Write) -> Result<()> {
        let path = dir.join(CONFIG);
        fs::create_dir_all(dir.join("mail/inbox/new"))?;
        let mut file = fs::File::create_new(&path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        writeln!(file, "address = \"{}\"\nmaildir = {}", self.address, self.maildir)?;
        Ok(writeln!(out, "Wrote {}.", path.display())?)
    }
}
