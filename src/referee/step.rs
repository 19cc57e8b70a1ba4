//! Opens games and plays their steps.

use super::clock::Clock;
use super::party::{Game, Party, Round, TOP};
use super::receipt;
use super::sitting::Sitting;
use crate::board::{Engagement, Seat, Secret};
use crate::engine::{Bot, DynGame, Input, Need, Origin, Rules, Step, bot_orders};
use crate::store::{GameRow, StepRow};
use crate::words::{Line, Reading, free_name, slug};
use anyhow::{Context, Result};
use chrono::{DateTime, TimeDelta, Utc};

/// How long two commanders have to fight on a real table.
const TABLE_TIME: TimeDelta = TimeDelta::weeks(2);

/// What a game is opened with.
pub(super) struct Opening<'a> {
    pub name: String,
    pub title: String,
    pub rules: &'a Rules,
    pub secret: Secret,
    pub origin: Origin,
    pub table: Box<dyn DynGame>,
}

impl Party {
    /// Adds a game and plays its step 0. Its reports are the caller's to send.
    pub fn open(&mut self, sitting: &mut Sitting<'_>, opening: Opening<'_>) -> usize {
        let Opening { name, title, rules, secret, origin, table } = opening;
        let row = GameRow {
            name: name.clone(),
            party: self.row.name.clone(),
            title,
            rules: rules.name.to_owned(),
            rules_version: rules.version,
            secret,
            step: 0,
            waiting_for: Vec::new(),
            deadline: None,
            verdict: None,
            handed_back: false,
            round: String::new(),
        };
        let war_step = self.games.first().map_or(0, |war| war.row.step);
        let round = Round { seats: origin.seats(), war_step, ..Round::default() };
        sitting.change.origins.push((name, origin));
        self.games.push(Game { row, need: table.need(), table, round, moved: true });
        let index = self.games.len() - 1;
        self.games[index].record(sitting, None);
        self.wind_clock(index, sitting.now);
        index
    }

    /// Plays the step that the orders on the sheets make.
    pub fn play_orders(&mut self, sitting: &mut Sitting<'_>, index: usize) -> Result<()> {
        let awaited = self.games[index].need.seats().to_vec();
        let orders =
            awaited.iter().map(|seat| (seat.clone(), self.orders_of(index, seat))).collect();
        for seat in &awaited {
            let owed =
                self.games[index].round.sheets.get_mut(seat).and_then(|sheet| sheet.receipt.take());
            if let Some(additions) = owed {
                let receipt = receipt::orders(&self.tally(index, seat), "The orders that you gave");
                receipt
                    .into_iter()
                    .chain(additions)
                    .for_each(|block| self.games[index].add_aside(seat, block));
            }
            let game = &mut self.games[index];
            game.round.sheets.remove(seat);
            game.round.closed.insert(seat.clone(), game.row.step + 1);
        }
        let game = &mut self.games[index];
        for (seat, sheet) in &mut game.round.sheets {
            sheet.carry_over(&*game.table.order_entry(seat));
        }
        self.play(sitting, index, Input::Orders(orders))
    }

    /// A seat's own orders, and a bot's for the units that it has left to one.
    fn orders_of(&self, index: usize, seat: &Seat) -> Vec<String> {
        let game = &self.games[index];
        let mut tally = self.tally(index, seat);
        if self.awaited(index).contains(seat) && !tally.delegated {
            return tally.desk.orders();
        }
        let advice =
            bot_orders(&*game.table, seat, Bot::General, &game.row.secret, game.row.step + 1);
        let own = tally.desk.orders();
        if own.is_empty() {
            return advice;
        }
        for line in advice.iter().map(|line| Line::new(line)) {
            let mut trial = tally.desk.fork();
            let is_free = |unit: &Option<String>| {
                unit.as_ref().is_none_or(|unit| !tally.units.contains(unit))
            };
            if matches!(trial.read(&line), Reading::Orders(units) if units.iter().all(is_free))
                && trial.orders().starts_with(&own)
            {
                tally.desk = trial;
            }
        }
        tally.desk.orders()
    }

    /// Gives the war the outcomes of its battles, all of which are over.
    pub fn hand_back(&mut self, sitting: &mut Sitting<'_>) -> Result<()> {
        let mut outcomes = Vec::new();
        for battle in self.games.iter_mut().skip(1).filter(|battle| !battle.row.handed_back) {
            outcomes.push(battle.table.outcome().context("a battle ended with no outcome")?);
            battle.row.handed_back = true;
        }
        self.play(sitting, TOP, Input::Outcomes(outcomes))
    }

    /// Ends a game with no winner.
    pub fn end(&mut self, sitting: &mut Sitting<'_>, index: usize) -> Result<()> {
        self.play(sitting, index, Input::Draw)
    }

    pub fn play(
        &mut self,
        sitting: &mut Sitting<'_>,
        index: usize,
        input: Input<String>,
    ) -> Result<()> {
        let game = &mut self.games[index];
        let awaited_before = game.need.seats().to_vec();
        let is_resignation = matches!(input, Input::Resignation(_));
        game.row.step += 1;
        game.round.answered.clear();
        game.record(sitting, Some(input));
        // One player's resigning takes no time from the others, and gives them none.
        let waits_on = !game.need.seats().is_empty()
            && game.need.seats().iter().all(|seat| awaited_before.contains(seat));
        if !(is_resignation && waits_on) {
            self.wind_clock(index, sitting.now);
        }
        if index == TOP && self.is_over() {
            self.break_off_battles(sitting);
        }
        let has_battles = self.games.iter().skip(1).any(|battle| !battle.row.handed_back);
        let mut begun = Vec::new();
        if let Need::Battles(engagements) = self.games[index].need.clone()
            && !has_battles
        {
            for (number, engagement) in engagements.into_iter().enumerate() {
                begun.push(self.engage(sitting, number, engagement)?);
            }
        }
        [index].into_iter().chain(begun).try_for_each(|index| self.publish(sitting, index))
    }

    /// A war that has ended leaves no battle running.
    fn break_off_battles(&mut self, sitting: &mut Sitting<'_>) {
        self.row.paused = None;
        for battle in self.games.iter_mut().skip(1) {
            if !battle.is_over() {
                battle.row.step += 1;
                battle.record(sitting, Some(Input::Draw));
            }
            battle.row.handed_back = true;
        }
    }

    fn engage(
        &mut self,
        sitting: &mut Sitting<'_>,
        index: usize,
        engagement: Engagement,
    ) -> Result<usize> {
        let war = &self.games[TOP].row;
        let stem = format!("{}-{}", war.name, slug(&engagement.place));
        let is_taken = |name: &str| {
            sitting.store.game(name).map(|game| game.is_some() || self.find(name).is_some())
        };
        let registry = &sitting.config.registry;
        let opening = Opening {
            name: free_name(&stem, is_taken)?,
            title: engagement.title.clone(),
            rules: registry.rules(&engagement.rules)?,
            secret: war.secret.for_battle(war.step, index),
            table: registry.engage(&engagement)?,
            origin: Origin::Battle { step: war.step, index, engagement: Box::new(engagement) },
        };
        Ok(self.open(sitting, opening))
    }

    /// Reports the latest step, unless bots are fighting on and will tell it all at the end.
    pub fn publish(&mut self, sitting: &mut Sitting<'_>, index: usize) -> Result<()> {
        let game = &mut self.games[index];
        let is_unattended = game.round.left_to_bots || game.need == Need::Orders(Vec::new());
        if is_unattended && !game.is_over() {
            game.round.untold_from.get_or_insert(game.row.step);
            return Ok(());
        }
        self.send_reports(sitting, index)
    }

    /// Gives the step in hand a full period from now.
    pub fn wind_clock(&mut self, index: usize, now: DateTime<Utc>) {
        let (every, game) = (&self.people.every, &mut self.games[index]);
        let mut deadline = every.deadline_after(now);
        if matches!(game.need, Need::TabletopResult(_)) {
            deadline = deadline.max(*game.round.table_until.get_or_insert(now + TABLE_TIME));
        }
        let clock = Clock::new(now, game.row.step, deadline, every.period());
        game.round.clock = (!game.need.seats().is_empty()).then_some(clock);
    }
}

impl Game {
    fn record(&mut self, sitting: &mut Sitting<'_>, input: Option<Input<String>>) {
        let step =
            Step::play(&mut *self.table, self.row.step, input, &self.row.secret, &self.round.seats);
        sitting.change.steps.push(StepRow {
            game: self.row.name.clone(),
            played: sitting.now,
            step,
        });
        (self.need, self.moved) = (self.table.need(), true);
        if let Need::Nothing(verdict) = &self.need {
            self.row.verdict = Some(verdict.clone());
            self.round.clock = None;
            self.round.sheets.clear();
        }
    }
}
