//! A top game with its people and its open battles: what one transaction reads and writes.

use super::clock::Clock;
use super::people::People;
use super::rations::Echo;
use super::sheet::Sheet;
use super::sitting::Sitting;
use crate::board::Seat;
use crate::engine::{DynGame, Need};
use crate::page::Block;
use crate::store::{GameRow, PartyRow};
use anyhow::{Context, Result};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The top game's place among a party's games.
pub(super) const TOP: usize = 0;

pub(super) struct Party {
    pub row: PartyRow,
    pub people: People,
    /// The top game, and then its battles.
    pub games: Vec<Game>,
    stored_addresses: Vec<String>,
}

pub(super) struct Game {
    pub row: GameRow,
    pub table: Box<dyn DynGame>,
    /// The table's answer, kept since asking can be dear.
    pub need: Need,
    pub round: Round,
    /// A step was played, so the state must be stored again.
    pub moved: bool,
}

/// What the referee keeps about a game between its steps.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Round {
    pub seats: Vec<Seat>,
    /// For a battle, the step of its war that brought it on.
    pub war_step: u32,
    pub clock: Option<Clock>,
    /// When the two weeks for a real table end.
    pub table_until: Option<DateTime<Utc>>,
    pub sheets: BTreeMap<Seat, Sheet>,
    /// For each seat, the last step that awaited it. An answer to an earlier mail is too late.
    pub closed: BTreeMap<Seat, u32>,
    /// Who has offered a draw, and in which turn.
    pub draws: BTreeMap<Seat, u32>,
    /// What each seat's next report must add.
    pub asides: BTreeMap<Seat, Vec<Block>>,
    /// How often in this step each reader has had each kind of rationed answer.
    pub answered: BTreeMap<String, u8>,
    pub echoes: BTreeMap<Seat, Echo>,
    /// The host has left this battle to the bots.
    pub left_to_bots: bool,
    /// The first of the steps that bots have played without a report.
    pub untold_from: Option<u32>,
}

impl Party {
    pub fn new(name: &str, people: People) -> Self {
        let row = PartyRow {
            name: name.to_owned(),
            revision: 0,
            due: None,
            paused: None,
            trouble: None,
            names: Vec::new(),
            people: String::new(),
        };
        Self { row, people, games: Vec::new(), stored_addresses: Vec::new() }
    }

    pub fn load(sitting: &Sitting<'_>, name: &str) -> Result<Party> {
        let (row, games) = sitting.store.party(name)?.with_context(|| no_such_game(name))?;
        let people: People =
            serde_json::from_str(&row.people).context("its players cannot be read")?;
        let games = games.into_iter().map(|(row, state)| {
            let table = sitting.config.registry.load(
                &row.rules,
                row.rules_version,
                row.is_battle(),
                &state,
            )?;
            let round = serde_json::from_str(&row.round).context("its orders cannot be read")?;
            Ok(Game { need: table.need(), row, table, round, moved: false })
        });
        let games: Vec<Game> = games.collect::<Result<_>>()?;
        anyhow::ensure!(!games.is_empty(), "its state is missing");
        Ok(Party { row, stored_addresses: people.addresses(), people, games })
    }

    /// The party of a game or battle, and its place there: past the end if it has been handed back.
    pub fn holding(sitting: &Sitting<'_>, game: &str) -> Result<(Party, usize)> {
        let row = sitting.store.game(game)?.with_context(|| no_such_game(game))?;
        let party = Party::load(sitting, &row.party)?;
        let index = party.find(&row.name).unwrap_or(party.games.len());
        Ok((party, index))
    }

    pub fn find(&self, game: &str) -> Option<usize> {
        self.games.iter().position(|open| open.row.name == game)
    }

    pub fn is_over(&self) -> bool {
        self.games[TOP].is_over()
    }

    /// Whether the clock stands still.
    pub fn is_halted(&self) -> bool {
        self.row.paused.is_some() || self.row.trouble.is_some() || self.is_over()
    }

    /// The games that are still being played.
    pub fn running(&self) -> Vec<usize> {
        (0..self.games.len()).filter(|&index| !self.games[index].is_over()).collect()
    }

    /// The games whose reports a seat should be reading: its battles if it has any, else the top one.
    pub fn current_for(&self, seat: &Seat) -> Vec<usize> {
        let mut battles = self.running();
        battles.retain(|&index| index != TOP && self.games[index].round.seats.contains(seat));
        if battles.is_empty() { vec![TOP] } else { battles }
    }

    /// The people whose orders a game's step takes.
    pub fn awaited(&self, index: usize) -> Vec<Seat> {
        let game = &self.games[index];
        // Whoever resigns from a war leaves its battles to a bot.
        let in_play = self.games[TOP].table.in_play();
        let is_person = |seat: &&Seat| {
            self.people.is_here(seat) && in_play.contains(seat) && !game.round.left_to_bots
        };
        game.need.seats().iter().filter(is_person).cloned().collect()
    }

    /// Those of them who are not complete.
    pub fn waiting_for(&self, index: usize) -> Vec<Seat> {
        let mut seats = self.awaited(index);
        seats.retain(|seat| self.games[index].settles_at(seat).is_none());
        seats
    }

    pub fn deadline(&self, index: usize) -> Option<DateTime<Utc>> {
        self.games[index]
            .round
            .clock
            .as_ref()
            .filter(|_| !self.is_halted())
            .map(|clock| clock.deadline)
    }

    pub fn names(&self) -> Vec<(Seat, Option<String>)> {
        self.people
            .players
            .iter()
            .map(|player| (player.seat.clone(), player.public_name()))
            .collect()
    }

    /// Enters it in the sitting's change. The referee will next look at it no sooner than `not_before`.
    pub fn save(mut self, sitting: &mut Sitting<'_>, not_before: DateTime<Utc>) -> Result<()> {
        self.row.due = self.due().map(|due| due.max(not_before));
        self.row.names = self.names();
        self.row.people = serde_json::to_string(&self.people)?;
        for index in 0..self.games.len() {
            let (waiting_for, deadline) = (self.waiting_for(index), self.deadline(index));
            let game = &mut self.games[index];
            (game.row.waiting_for, game.row.deadline) = (waiting_for, deadline);
            game.row.round = serde_json::to_string(&game.round)?;
        }
        let change = &mut sitting.change;
        let addresses = self.people.addresses();
        if addresses != self.stored_addresses {
            change.correspondents.push((self.row.name.clone(), addresses));
        }
        for game in self.games {
            if game.moved {
                change.states.push((game.row.name.clone(), game.table.save()));
            }
            change.games.push(game.row);
        }
        change.parties.push(self.row);
        Ok(())
    }
}

impl Game {
    pub fn is_over(&self) -> bool {
        matches!(self.need, Need::Nothing(_))
    }

    /// When a complete seat's grace ends.
    pub fn settles_at(&self, seat: &Seat) -> Option<DateTime<Utc>> {
        self.round.sheets.get(seat)?.settles_at
    }

    pub fn add_aside(&mut self, seat: &Seat, block: Block) {
        self.round.asides.entry(seat.clone()).or_default().push(block);
    }
}

fn no_such_game(name: &str) -> String {
    format!("there is no game \"{name}\"; `fieldpost status` lists them")
}
