//! `try`: play against bots in a browser, with the same mails that a player would get.

mod guard;
mod player;
mod web;

use super::scenarios;
use crate::board::Seat;
use anyhow::{Context, Result, anyhow};
use player::{GameSetup, LocalPlayer};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use std::{io::Write, net::Ipv4Addr, path::PathBuf, sync::Arc, thread};
use tempfile::TempDir;
use tiny_http::Server;
use web::WebApp;

const EXAMPLES: &str = "\
Examples:
  fieldpost try
  fieldpost try throw-rug --seat blue
  fieldpost try my-battle.toml --port 8000
  fieldpost try hudson-1777 --dir war    keep the game, to archive or export it";

/// Play against bots in your browser, with no mail account
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Try {
    /// A built-in scenario's name, or a file
    #[arg(default_value = "sweet-1969")]
    scenario: String,
    /// The seat that you take [default: the first]
    #[arg(long)]
    seat: Option<String>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Fix the dice, to play the same game again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Try {
    pub fn run(self, dir: Option<PathBuf>, out: &mut impl Write) -> Result<()> {
        let seat = self.seat.as_deref().map(Seat::new);
        let setup = GameSetup::new(scenarios::find(&self.scenario)?, seat, self.seed)?;

        let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP])?;
        let port = self.port.unwrap_or(0);
        let server = Server::http((Ipv4Addr::LOCALHOST, port)).map(Arc::new).map_err(|error| {
            anyhow!("cannot listen on port {port} ({error}); choose another, or leave out --port")
        })?;
        let address = server.server_addr().to_ip().context("the server has no address")?;

        let scratch = TempDir::with_prefix("fieldpost-try-")?;
        let player = LocalPlayer::join(dir.as_deref().unwrap_or(scratch.path()), &setup)?;
        writeln!(out, "{}: you command {}. Open", player.title, player.seat.title())?;
        writeln!(out, "\n  http://{address}/\n\nCtrl-C stops the game.")?;

        // Leaving the loop, rather than being killed in it, removes the scratch folder.
        let stopped = server.clone();
        thread::spawn(move || signals.forever().next().map(|_| stopped.unblock()));
        let mut app = WebApp::new(player, address.port());
        for mut request in server.incoming_requests() {
            let response = app.answer(&mut request);
            // A browser may hang up at any time.
            let _ = request.respond(response);
        }
        Ok(())
    }
}
