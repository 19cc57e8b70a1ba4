//! Starts a game.

use super::Every;
use super::advance::AT_ONCE;
use super::party::Party;
use super::people::{People, Player};
use super::sitting::Sitting;
use super::step::Opening;
use crate::board::{Seat, Secret};
use crate::engine::Origin;
use crate::post::Address;
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::str::FromStr;

const LONGEST_NAME: usize = 60;

/// All that a new game is given.
#[derive(Clone, Debug)]
pub struct NewGame {
    pub name: String,
    /// The scenario file's text.
    pub scenario: String,
    pub players: Vec<SeatAssignment>,
    pub every: Every,
    /// Each as `OPTION=VALUE`.
    pub settings: Vec<String>,
    pub watchers: Vec<Address>,
    pub seed: Option<u64>,
}

/// A seat and who takes it, written `SEAT=WHO`.
#[derive(Clone, Debug)]
pub struct SeatAssignment {
    pub seat: Seat,
    pub name: Option<String>,
    /// A bot has none.
    pub address: Option<Address>,
}

impl SeatAssignment {
    pub fn new(seat: Seat, who: &str) -> Result<Self, String> {
        if who.trim().eq_ignore_ascii_case("bot") {
            return Ok(SeatAssignment { seat, name: None, address: None });
        }
        let (name, address) = Address::with_name(who.trim())?;
        if name.as_ref().is_some_and(|name| name.chars().count() > LONGEST_NAME) {
            return Err(format!("a player's name has at most {LONGEST_NAME} letters; shorten it"));
        }
        Ok(SeatAssignment { seat, name, address: Some(address) })
    }

    /// `seated` are those who are at the table already.
    pub(super) fn player(
        &self,
        sitting: &Sitting<'_>,
        every: &Every,
        seated: &[Player],
    ) -> Result<Player> {
        let mut player =
            Player::new(self.seat.clone(), self.name.clone(), self.address.clone(), every.zone());
        if let Some(address) = &self.address {
            check_not_ours(sitting, address)?;
            ensure!(
                !address.is_a_machines(),
                "mail from {address} is taken for a machine's, and never obeyed; play from another address"
            );
            player.number = number_of(sitting, address, seated)?;
        }
        Ok(player)
    }
}

/// The number that an address has had before, or else one that nobody has had.
fn number_of(sitting: &Sitting<'_>, address: &Address, seated: &[Player]) -> Result<u32> {
    let latest = sitting.store.parties_of(address.as_str(), 1)?.pop();
    let earlier = latest
        .and_then(|party| Party::load(sitting, &party).ok())
        .map(|party| party.people.players);
    if let Some(same) =
        seated.iter().chain(earlier.iter().flatten()).find(|player| player.writes_from(address))
    {
        return Ok(same.number);
    }
    let highest_here = seated.iter().map(|player| player.number).max().unwrap_or(0);
    Ok(sitting.store.addresses_written_to()?.max(highest_here) + 1)
}

impl FromStr for SeatAssignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (seat, who) = text
            .split_once('=')
            .ok_or("write SEAT=WHO, as in british=ann@example.org or british=bot")?;
        SeatAssignment::new(Seat::new(seat), who)
    }
}

fn check_not_ours(sitting: &Sitting<'_>, address: &Address) -> Result<()> {
    ensure!(
        !sitting.config.our_address.receives(address),
        "{address} is the referee's own address, and its own mail is never obeyed; play from another"
    );
    Ok(())
}

impl NewGame {
    pub(super) fn enact(&self, sitting: &mut Sitting<'_>) -> Result<String> {
        let name = self.name.trim();
        ensure!(
            (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control),
            "a game's name is one line of at most {LONGEST_NAME} letters; choose another"
        );
        ensure!(
            !Address::appears_in(name),
            "a game's name is public, so it cannot hold an address; choose another"
        );
        ensure!(
            sitting.store.game(name)?.is_none(),
            "there is a game called \"{name}\" already; choose another name"
        );
        self.watchers.iter().try_for_each(|address| check_not_ours(sitting, address))?;

        let scenario = sitting.config.registry.scenario(&self.scenario)?;
        let options = scenario.options_with(&self.settings)?;
        let seats =
            scenario.seat(&self.players.iter().map(|sitter| sitter.seat.clone()).collect_vec())?;
        let table = scenario.start(&seats, &options)?;
        let mut players = Vec::new();
        for sitter in
            seats.iter().filter_map(|seat| self.players.iter().find(|sitter| sitter.seat == *seat))
        {
            players.push(sitter.player(sitting, &self.every, &players)?);
        }
        let people = People {
            every: self.every.clone(),
            seeded: self.seed.is_some(),
            players,
            watchers: self.watchers.iter().unique().cloned().collect(),
        };
        let end = (0..table.longest()).fold(sitting.now, |time, _| self.every.deadline_after(time));
        let end = end.with_timezone(&self.every.zone()).format("%A %-d %B %Y (%Y-%m-%d)");

        let mut party = Party::new(name, people);
        let opening = Opening {
            name: name.to_owned(),
            title: scenario.title.clone(),
            rules: scenario.rules,
            secret: self.seed.map_or_else(Secret::random, Secret::from_seed),
            origin: Origin::Scenario { text: scenario.text.clone(), seats, options },
            table,
        };
        let index = party.open(sitting, opening);
        party.publish(sitting, index)?;
        party.save(sitting, AT_ONCE)?;
        Ok(format!(
            "Started {name}: {}. With {}, it ends by {end}.",
            scenario.title,
            self.every.describe()
        ))
    }
}
