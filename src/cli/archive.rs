//! `archive`: every game as a static site.

use super::{config, terminal};
use crate::archive;
use crate::words::count;
use anyhow::Result;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Write every game as a static site; a running game shows only what is public
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fieldpost archive --out /var/www/club")]
pub(super) struct Archive {
    /// The site's folder; a second run redoes only what has changed
    #[arg(long = "out", value_name = "SITE")]
    site: PathBuf,
}

impl Archive {
    pub fn run(self, dir: &Path, out: &mut impl Write) -> Result<()> {
        let store = config::open_store(dir)?;
        anyhow::ensure!(
            !self.site.join(config::DATABASE).exists(),
            "{} holds a database, which must never be published; give the site a folder of its own",
            self.site.display()
        );

        let bar = terminal::progress("Writing the archive", 0);
        let built = archive::build(&store, &self.site, terminal::advance(&bar))?;
        bar.finish_and_clear();

        Ok(writeln!(
            out,
            "Archived {}, {} new or changed. Open {}",
            count(built.games, "game", "games"),
            built.rebuilt,
            std::path::absolute(built.index)?.display()
        )?)
    }
}
