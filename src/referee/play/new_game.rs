//! Starts a game.

use super::schedule::AT_ONCE;
use super::steps::{self, Opening};
use super::{HostOutcome, NewGame, Refusal, SeatAssignment, Transaction, invitations};
use crate::board::{Seat, Secret};
use crate::engine::{Bot, OptionSpec, Origin, Scenario};
use crate::post::Address;
use crate::referee::state::{Every, GameId, Party, People, Player};
use crate::store::Pause;
use anyhow::{Result, ensure};
use itertools::Itertools;

/// Of a game, and of a player.
pub const LONGEST_NAME: usize = 60;

pub(super) fn start(tx: &mut Transaction<'_>, new: &NewGame) -> Result<HostOutcome> {
    let name = new.name.trim().to_owned();
    check_name(tx, &name)?;
    new.watchers.iter().try_for_each(|address| check_not_ours(tx, address))?;

    let scenario = tx.context.config.registry.scenario_on(&new.scenario, new.backdrop.as_ref())?;
    let options = scenario.options_with(&new.settings)?;
    let players = with_bots_for_guests(new, &scenario);
    let seats = scenario.seat(&players.iter().map(|player| player.seat.clone()).collect_vec())?;
    let position = scenario.start(&seats, &options)?;
    let gives_advice: bool = options.get(&OptionSpec::ADVICE);
    let people = people(tx, new, &players, &seats)?;
    let start = tx.now + chrono::TimeDelta::days(position.days_at_the_table().into());
    let ends_by = (0..position.longest()).fold(start, |time, _| new.every.deadline_after(time));

    let scan = scenario.backdrop.as_ref().map(|backdrop| backdrop.scan);
    tx.change.pictures.extend(scenario.backdrop.into_iter().flat_map(|backdrop| backdrop.tiles));

    let opening = Opening {
        name: name.clone(),
        party: name.clone(),
        title: scenario.title.clone(),
        rules: scenario.rules,
        secret: new.seed.map_or_else(Secret::random, Secret::from_seed),
        origin: Origin::Scenario { text: scenario.text, seats, options, scan },
        position,
    };
    let mut party = Party::new(people, steps::open(tx, opening)?);
    party[GameId::Top].progress.advice_is_off = !gives_advice;
    party.start_clock(GameId::Top, tx.now);
    party.row.paused = (!new.guests.is_empty()).then_some(Pause::Host);
    steps::publish(tx, &mut party, GameId::Top)?;
    if !new.guests.is_empty() {
        invitations::invite(tx, &mut party, &new.guests)?;
    }

    let guests = party.people.guests.len();
    tx.save(party, AT_ONCE)?;

    Ok(HostOutcome::Started {
        game: name,
        title: scenario.title,
        every: new.every.clone(),
        ends_by,
        guests,
    })
}

/// Each seat is given its full name. Bots keep the usual seats that the host has left for guests.
fn with_bots_for_guests(new: &NewGame, scenario: &Scenario) -> Vec<SeatAssignment> {
    let in_full = |player: &SeatAssignment| player.among(&scenario.seating.seats);
    let players = new.players.iter().map(in_full).collect_vec();

    let mut left = if new.guests.is_empty() { Vec::new() } else { scenario.usual_seats() };
    left.retain(|seat| players.iter().all(|player| player.seat != *seat));

    let bot = |seat| SeatAssignment { seat, name: None, address: None, bot: Bot::General };
    players.into_iter().chain(left.into_iter().map(bot)).collect()
}

fn check_name(tx: &Transaction<'_>, name: &str) -> Result<()> {
    let is_one_short_line =
        (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control);
    ensure!(is_one_short_line, Refusal::BadName);
    ensure!(!Address::appears_in(name), Refusal::AddressInName);
    ensure!(!tx.context.has_game(name)?, Refusal::NameTaken(name.to_owned()));
    Ok(())
}

fn check_not_ours(tx: &Transaction<'_>, address: &Address) -> Result<()> {
    ensure!(
        !tx.context.config.our_address.receives(address),
        Refusal::OurOwnAddress(address.clone())
    );
    Ok(())
}

/// With the players in the order of `seats`.
fn people(
    tx: &mut Transaction<'_>,
    new: &NewGame,
    players: &[SeatAssignment],
    seats: &[Seat],
) -> Result<People> {
    let assigned =
        seats.iter().filter_map(|seat| players.iter().find(|player| player.seat == *seat));
    let mut players: Vec<Player> =
        assigned.map(|assignment| player(tx, assignment, &new.every)).try_collect()?;

    // Only when a mailbox's names are known is it clear whose a nameless seat is.
    let mailboxes =
        players.iter().filter(|it| it.name.is_some()).filter_map(|it| it.address.clone());
    let named = mailboxes.collect_vec();
    let waits = |player: &&mut Player| {
        player.name.is_none() && named.iter().any(|address| player.writes_from(address))
    };
    let (last, first): (Vec<_>, Vec<_>) = players.iter_mut().partition(waits);
    first.into_iter().chain(last).try_for_each(|player| enrol(tx, player))?;

    if let Some(umpire) = &new.umpire {
        check_can_play(tx, umpire)?;
        let plays = players.iter().any(|player| player.writes_from(umpire));
        ensure!(!plays, Refusal::UmpireWithSeat(umpire.clone()));
    }

    let watchers = new.watchers.iter().filter(|watcher| Some(*watcher) != new.umpire.as_ref());
    Ok(People {
        every: new.every.clone(),
        seeded: new.seed.is_some(),
        players,
        watchers: watchers.unique().cloned().collect(),
        umpire: new.umpire.clone(),
        guests: Vec::new(),
    })
}

/// A player who is not enrolled yet.
pub(super) fn player(
    tx: &Transaction<'_>,
    assignment: &SeatAssignment,
    every: &Every,
) -> Result<Player> {
    let SeatAssignment { seat, name, address, bot } = assignment.clone();
    address.iter().try_for_each(|address| check_can_play(tx, address))?;
    Ok(Player { bot, ..Player::new(seat, name, address, every.zone()) })
}

pub(super) fn check_can_play(tx: &Transaction<'_>, address: &Address) -> Result<()> {
    check_not_ours(tx, address)?;
    ensure!(!address.is_a_machines(), Refusal::MachineAddress(address.clone()));
    Ok(())
}

/// Finds out which person a player is, and gives them that person's name.
pub(super) fn enrol(tx: &mut Transaction<'_>, player: &mut Player) -> Result<()> {
    let Some(address) = &player.address else { return Ok(()) };

    let store = tx.context.store;
    let found = store.enrol(&tx.change.persons, address.as_str(), player.name.as_deref())?;
    (player.person, player.name) = (found.person.id, found.person.name.clone());
    tx.change.persons.push(found);
    Ok(())
}

impl SeatAssignment {
    /// The same, for whichever of these seats the host means.
    pub(super) fn among(&self, seats: &[Seat]) -> Self {
        Self { seat: self.seat.among(seats), ..self.clone() }
    }
}
