//! `try`: play against bots in a browser, by the very mails that a player would get.

mod correspondent;
mod desk;
mod guard;

use super::scenarios;
use crate::board::Seat;
use anyhow::{Context, Result, anyhow};
use correspondent::Correspondent;
use desk::Desk;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use std::{io::Write, net::Ipv4Addr, sync::Arc, thread};
use tiny_http::Server;

const EXAMPLES: &str = "\
Examples:
  fieldpost try
  fieldpost try throw-rug --seat blue
  fieldpost try my-battle.toml --port 8000";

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
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let scenario = scenarios::find(&self.scenario)?;
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP])?;
        let player =
            Correspondent::join(&scenario, self.seat.as_deref().map(Seat::new), self.seed)?;
        let port = self.port.unwrap_or(0);
        let server = Server::http((Ipv4Addr::LOCALHOST, port)).map(Arc::new).map_err(|error| {
            anyhow!("cannot listen on port {port} ({error}); choose another, or leave out --port")
        })?;
        let address = server.server_addr().to_ip().context("the server has no address")?;
        writeln!(out, "{}: you command {}. Open", scenario.title, player.seat.title())?;
        writeln!(out, "\n  http://{address}/\n\nCtrl-C ends the game; nothing is kept.")?;

        // Leaving the loop, rather than being killed in it, removes the game's folder.
        let stopped = server.clone();
        thread::spawn(move || signals.forever().next().map(|_| stopped.unblock()));
        let mut desk = Desk::new(player, address.port());
        for mut request in server.incoming_requests() {
            let response = desk.answer(&mut request);
            // A browser may hang up at any time.
            let _ = request.respond(response);
        }
        Ok(())
    }
}
