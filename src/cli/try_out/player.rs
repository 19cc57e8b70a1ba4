//! The human player of `try`: the mails that they have received, and the replies that they send.

use crate::board::Seat;
use crate::cli::sandbox::Sandbox;
use crate::engine::Scenario;
use crate::post::{self, Address, Kind, Opened};
use crate::referee::SeatAssignment;
use crate::store::GameRow;
use anyhow::{Context, Error, Result};
use std::path::Path;

const NAME: &str = "Commander";
const ADDRESS: &str = "commander@example.org";

/// A game to begin: the player has one seat, and bots have the others.
pub(super) struct GameSetup {
    scenario: Scenario,
    seat: Seat,
    seats: Vec<Seat>,
    seed: Option<u64>,
}

impl GameSetup {
    pub fn new(scenario: Scenario, seat: Option<Seat>, seed: Option<u64>) -> Result<GameSetup> {
        let mut seats = scenario.usual_seats();
        let seat = seat.or(seats.first().cloned()).context("the scenario has no seats")?;
        if !seats.contains(&seat) {
            seats.push(seat.clone());
        }

        Ok(GameSetup { seats: scenario.seat(&seats)?, scenario, seat, seed })
    }

    /// Starts the game and returns its name.
    fn start(&self, sandbox: &Sandbox) -> Result<String> {
        let human = format!("{NAME} <{ADDRESS}>");
        let assign = |seat: &Seat| {
            let who = if *seat == self.seat { &human } else { "bot" };
            SeatAssignment::new(seat.clone(), who).map_err(Error::msg)
        };
        let players = self.seats.iter().map(assign).collect::<Result<_>>()?;

        sandbox.start("trial", &self.scenario, players, self.seed)
    }
}

/// The human player, with the mails of the current game.
pub(super) struct LocalPlayer {
    pub title: String,
    pub seat: Seat,
    /// The oldest first.
    pub mails: Vec<ReceivedMail>,
    game: String,
    address: Address,
    sandbox: Sandbox,
}

pub(super) struct ReceivedMail {
    pub opened: Opened,
    pub is_read: bool,
    raw: Vec<u8>,
}

impl LocalPlayer {
    pub fn join(dir: &Path, setup: &GameSetup) -> Result<Self> {
        let sandbox = Sandbox::open(dir)?;
        let game = setup.start(&sandbox)?;

        let address = ADDRESS.parse().map_err(Error::msg)?;
        let (title, seat) = (setup.scenario.title.clone(), setup.seat.clone());
        let mut player = LocalPlayer { title, seat, mails: Vec::new(), game, address, sandbox };
        player.fetch()?;
        Ok(player)
    }

    /// Leaves the game as it stands, and begins another.
    pub fn start_new_game(&mut self, setup: &GameSetup) -> Result<()> {
        self.game = setup.start(&self.sandbox)?;
        (self.title, self.seat) = (setup.scenario.title.clone(), setup.seat.clone());
        self.mails.clear();
        self.fetch()
    }

    /// Replies to a mail, and fetches whatever comes of it.
    pub fn send(&mut self, mail: usize, typed: &str) -> Result<()> {
        let name = self.mails.get(mail).and_then(|mail| mail.opened.game.clone());
        let name = name.unwrap_or_else(|| self.game.clone());

        let before = self.row(&name)?;
        let known = self.mails.len();
        self.post(mail, typed)?;
        let after = self.row(&name)?;

        let is_in_grace = after.step == before.step
            && before.waiting_for.contains(&self.seat)
            && !after.waiting_for.contains(&self.seat);
        if is_in_grace {
            // A second "ready" skips the ten-minute grace period. The report repeats the receipt.
            self.mails[known..].iter_mut().for_each(|receipt| receipt.is_read = true);
            self.post(mail, "ready")?;
        }
        Ok(())
    }

    pub fn first_unread(&self) -> Option<usize> {
        self.mails.iter().position(|mail| !mail.is_read)
    }

    /// The latest report of each game that waits for orders; a war may have several battles.
    pub fn to_answer(&self) -> Result<Vec<usize>> {
        let games = self.sandbox.daemon.referee().store().statuses(None)?;
        let waiting = games.iter().filter(|status| status.game.waiting_for.contains(&self.seat));
        let latest = waiting.filter_map(|status| {
            self.mails.iter().map(|mail| &mail.opened).rposition(|mail| {
                mail.kind == Some(Kind::Report) && mail.game.as_ref() == Some(&status.game.name)
            })
        });
        Ok(latest.collect())
    }

    /// How the game ended, once it has.
    pub fn verdict(&self) -> Result<Option<String>> {
        Ok(self.row(&self.game)?.verdict.map(|verdict| verdict.text))
    }

    fn row(&self, game: &str) -> Result<GameRow> {
        self.sandbox.daemon.referee().store().game(game)?.context("the game is missing")
    }

    fn post(&mut self, mail: usize, typed: &str) -> Result<()> {
        let original = self.mails.get(mail).context("there is no such mail")?;
        self.sandbox.reply(&original.raw, &self.address, typed)?;
        self.fetch()
    }

    fn fetch(&mut self) -> Result<()> {
        self.sandbox.run()?;
        for raw in self.sandbox.unread(&self.address)? {
            let opened = post::open(&raw)?;

            // The folder may hold earlier games too.
            let game = opened.game.as_deref().map(|game| self.row(game)).transpose()?;
            if game.is_none_or(|game| game.party == self.game) {
                self.mails.push(ReceivedMail { opened, is_read: false, raw });
            }
        }
        Ok(())
    }
}
