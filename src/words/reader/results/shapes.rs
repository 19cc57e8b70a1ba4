//! The shapes that a piece of a result can have, and the facts that each gives.
//!
//! A shape must account for every item. What fits none is asked about, and never guessed at.

use super::Table;
use super::items::Item::{self, Count, Number, Pair, Party, Place, Unknown, Word};
use super::vocabulary::Word::*;
use crate::board::{Fact, Fate, Regiment, Seat, Troop, UnitFate};
use crate::words::{list_or, thousands};
use itertools::Itertools;

/// The most readings that a question offers.
const MAX_READINGS: usize = 3;

pub(super) const DEFENDER: usize = 0;
const ATTACKER: usize = 1;

/// Why a piece cannot be entered, and what it may mean.
pub(super) struct Doubt {
    pub why: String,
    pub readings: Vec<Fact>,
}

impl Doubt {
    pub fn new(why: impl Into<String>, readings: impl IntoIterator<Item = Fact>) -> Self {
        Self { why: why.into(), readings: readings.into_iter().take(MAX_READINGS).collect() }
    }
}

pub(super) type Told = Result<Fact, Doubt>;

/// What earlier pieces of the same sentence have said.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// They have listed losses.
    pub has_losses: bool,
    /// The side whose losses those were.
    pub owner: Option<usize>,
    /// The last figure was what a unit has left, so a bare one after it is too.
    pub counts_the_left: bool,
}

pub(super) struct Shapes<'a> {
    pub table: &'a Table,
    pub context: Context,
}

impl Shapes<'_> {
    /// Nothing if the items have no shape.
    pub fn read(&self, items: &[Item]) -> Option<Told> {
        self.winner(items)
            .or_else(|| self.storm(items))
            .or_else(|| self.retreat(items))
            .or_else(|| self.loss(items))
            .or_else(|| self.fate(items))
    }

    fn seat(&self, side: usize) -> Seat {
        self.table.engagement.sides[side].seat.side()
    }

    fn winner(&self, items: &[Item]) -> Option<Told> {
        let winner = match items {
            [Word(Draw)] | [Party(_), Word(Draw)] => return Some(Ok(Fact::Winner(None))),
            [one, Word(Won)]
            | [Word(Won), one]
            | [Word(Won), Word(To | By), one]
            | [Word(Beat), Word(By), one] => side(one)?,
            // "Dad won (he was the British)".
            [Unknown, Word(Won), Party(he), one] if he.generals.is_empty() => side(one)?,
            [one, Word(Beat), other] => side(one).filter(|one| side(other) == Some(1 - one))?,
            [one, Word(Lost | Beat | Yielded)] | [Word(Beat), Word(To), one] => 1 - side(one)?,
            _ => return None,
        };

        // A general who surrenders may or may not take his army with him.
        let is_a_man = matches!(items, [Party(one), Word(Yielded)] if !one.generals.is_empty());
        (!is_a_man).then(|| Ok(Fact::Winner(Some(self.seat(winner)))))
    }

    /// A fort that has fallen is lost, but one that has held may have fallen to a later assault.
    fn storm(&self, items: &[Item]) -> Option<Told> {
        let won = |side| Fact::Winner(Some(self.seat(side)));
        let is = |one, wanted| self.table.engagement.setting.storm && side(one) == Some(wanted);
        let has_held = || {
            Some(Err(Doubt::new("If the fort held out to the end, say who won.", [won(DEFENDER)])))
        };

        match items {
            [Word(Fort), Word(Killed | Captured | Yielded)]
            | [Word(Took | Captured), Word(Fort)] => Some(Ok(won(ATTACKER))),
            [one, Word(Took | Captured), Word(Fort)] | [Word(Fort), one] if is(one, ATTACKER) => {
                Some(Ok(won(ATTACKER)))
            }
            [one, Word(Lost | Yielded), Word(Fort)] if is(one, DEFENDER) => Some(Ok(won(ATTACKER))),

            [Word(Fort), Word(Held)] | [Word(Assault), Word(Held | Beat)] => has_held(),
            [one, Word(Assault), Word(Held | Beat)] if is(one, ATTACKER) => has_held(),
            [one, Word(Held), Word(Fort)] if is(one, DEFENDER) => Some(Ok(won(DEFENDER))),
            [one, Word(Held)] | [one, Word(Beat), Word(Assault)] if is(one, DEFENDER) => has_held(),
            _ => None,
        }
    }

    fn retreat(&self, items: &[Item]) -> Option<Told> {
        let (side, typed) = match items {
            [one, Word(Retreat), Place(typed)] => (side(one)?, typed),
            [Word(Retreat), Place(typed)] => (self.table.loser.or(self.table.own)?, typed),
            _ => return None,
        };

        let army = &self.table.engagement.sides[side];
        let known = super::retreat_named(army, typed).filter(|_| Some(side) == self.table.own);
        Some(Ok(Fact::Retreat(self.seat(side), known.unwrap_or(typed).clone())))
    }

    fn loss(&self, items: &[Item]) -> Option<Told> {
        let is_listed = self.context.has_losses;
        let (items, counts_the_left) = match items {
            [Word(Left), rest @ ..] if matches!(rest, [Party(_), _, ..]) => (rest, true),
            _ => (items, self.context.counts_the_left && !items.iter().any(is_of_loss)),
        };
        // "I lost 6", of an army that is one regiment.
        if let [one, Word(Lost), figure] = items
            && let Some(lost) = count(figure)
            && let Some(unit) = side(one).and_then(|side| self.only_regiment(side))
        {
            return Some(Ok(Fact::Lost(lost, unit.id)));
        }

        let (owner, items, is_told) = match items {
            [one, Word(Lost | Losses), rest @ ..]
                if matches!(rest, [Pair(..)] | [_, _, ..]) && side(one).is_some() =>
            {
                (side(one), rest, true)
            }
            [one @ Party(_), Word(Killed), rest @ ..] if rest.len() > 1 => {
                (Some(1 - self.side_behind(one)?), rest, true)
            }
            [Party(_), Word(Inflicted), figure, Word(Losses), Word(Aside | To), unit]
            | [Party(_), Word(Inflicted), figure, Word(Aside | To), unit] => {
                let lost = count(figure)?;
                return self.of_unit(unit, None, |unit| Some(Fact::Lost(lost, unit.id)));
            }
            [Word(Unhurt), Word(To | From), unit @ Party(_)] => {
                return self.of_unit(unit, None, |unit| Some(Fact::Lost(0, unit.id)));
            }
            [Word(Lost | Losses), rest @ ..] => (None, rest, true),
            _ => (None, items, is_listed),
        };

        let (unit, figure, is_left) = match items {
            [Pair(unit, lost)] if is_told => {
                return self
                    .of_unit(&Number(*unit), owner, |unit| Some(Fact::Lost(*lost, unit.id)));
            }
            [unit @ Party(_), figure] | [figure, unit @ Party(_)] if counts_the_left => {
                (unit, figure, true)
            }
            [unit @ Party(_), all, figure] if counts_the_left && self.is_strength(unit, all) => {
                (unit, figure, true)
            }
            [unit @ Party(_), all, Word(DownTo), figure] if self.is_strength(unit, all) => {
                (unit, figure, true)
            }
            [unit @ Party(_), all, figure] if self.is_strength(unit, all) => {
                return self.lost_or_left(unit, count(figure)?);
            }
            [unit @ Party(_), all] if !is_told && self.is_strength(unit, all) => {
                return self.lost_or_left(unit, count(all)?);
            }
            // "Survivors: 400 of the Guards".
            [figure, Word(From), unit] if counts_the_left => (unit, figure, true),

            [unit, Word(Lost | Losses), figure]
            | [unit @ Party(_), figure]
            | [unit @ Party(_), figure, Word(Lost | Losses | Killed)]
            | [unit, Word(Lost), figure, Word(Lost | Losses | Killed)]
            | [figure, Word(From), unit]
            | [figure, Word(Lost | Losses | Killed), Word(From), unit]
            | [figure, Word(From), unit, Word(Lost | Killed)]
            | [figure, unit @ Party(_), Word(Lost | Killed)]
                if count(figure).is_some() =>
            {
                (unit, figure, false)
            }
            [figure, unit @ Party(_)] if is_told => (unit, figure, false),
            [unit, Word(DownTo), figure] | [unit, figure, Word(Left)] => (unit, figure, true),

            // "400 out of 2,000".
            [unit, Word(Lost), figure, Word(From), all] => {
                let (lost, all) = (count(figure)?, count(all)?);
                let fact =
                    |unit: &Regiment| (unit.figures == all).then_some(Fact::Lost(lost, unit.id));
                return self.of_unit(unit, owner, fact);
            }
            _ => return None,
        };

        let figure = count(figure)?;
        self.of_unit(unit, owner, |unit| {
            let lost = if is_left { unit.figures.checked_sub(figure)? } else { figure };
            Some(Fact::Lost(lost, unit.id))
        })
    }

    fn only_regiment(&self, side: usize) -> Option<&Regiment> {
        let regiments = self.table.engagement.sides[side].regiments.iter();
        regiments.filter(|it| it.troop != Troop::Commander).exactly_one().ok()
    }

    fn is_strength(&self, unit: &Item, figure: &Item) -> bool {
        matches!(self.units(unit)[..], [(_, unit)] if Some(unit.figures) == count(figure))
    }

    /// A row of a table whose headings we have not seen.
    fn lost_or_left(&self, unit: &Item, figure: u32) -> Option<Told> {
        let (_, unit) = self.units(unit).pop()?;
        let mut losses = [figure, unit.figures.checked_sub(figure)?];
        losses.sort_unstable();

        let why = format!("Is {} what {} lost, or what it has left?", thousands(figure), unit.name);
        let readings = losses.into_iter().dedup().map(|lost| Fact::Lost(lost, unit.id));
        Some(Err(Doubt::new(why, readings)))
    }

    fn fate(&self, items: &[Item]) -> Option<Told> {
        let (whom, word, owner) = match items {
            [whom, Word(word)] | [Word(word @ (Captured | Destroyed | Killed | Wounded)), whom] => {
                (whom, *word, None)
            }
            [one, Word(word @ (Captured | Destroyed | Killed | Wounded)), whom]
            | [one, Word(word @ Took), whom @ Party(_)] => {
                let word = if *word == Took { Captured } else { *word };
                (whom, word, Some(1 - self.side_behind(one)?))
            }
            _ => return None,
        };

        let fate = match word {
            Wounded => Some(Some(Fate::Wounded)),
            Killed => Some(Some(Fate::Killed)),
            Captured => Some(Some(Fate::Taken)),
            Unhurt | Escaped => Some(None),
            _ => None,
        };
        if let (Party(party), Some(fate)) = (whom, fate)
            && !party.generals.is_empty()
        {
            return self.of_general(&party.generals, owner, fate);
        }

        self.of_unit(whom, owner, |unit| match word {
            Destroyed => Some(Fact::Unit(unit.id, Some(UnitFate::Destroyed))),
            Captured | Yielded => Some(Fact::Unit(unit.id, Some(UnitFate::Captured))),
            Escaped => Some(Fact::Unit(unit.id, None)),
            Unhurt => Some(Fact::Lost(0, unit.id)),
            Killed if unit.figures == 1 && matches!(whom, Party(_)) => Some(Fact::Lost(1, unit.id)),
            _ => None,
        })
    }

    /// The side that somebody is, or fights for.
    fn side_behind(&self, item: &Item) -> Option<usize> {
        let units = self.units(item).into_iter().map(|(side, _)| side);
        side(item).or_else(|| units.dedup().exactly_one().ok())
    }

    fn units(&self, item: &Item) -> Vec<(usize, &Regiment)> {
        match item {
            Number(number) => Vec::from_iter(self.table.unit(*number)),
            Party(party) => {
                party.units.iter().filter_map(|id| self.table.unit(id.0.into())).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The fact about the one unit that an item means.
    fn of_unit(
        &self,
        item: &Item,
        owner: Option<usize>,
        fact: impl Fn(&Regiment) -> Option<Fact>,
    ) -> Option<Told> {
        let mut units = self.units(item);
        units.retain(|(side, _)| owner.is_none_or(|owner| owner == *side));
        if units.iter().any(|(side, _)| Some(*side) == self.context.owner) {
            units.retain(|(side, _)| Some(*side) == self.context.owner);
        }

        match (&units[..], item) {
            ([(_, unit)], _) => fact(unit).map(Ok),
            ([], Number(number)) if self.table.unit(*number).is_none() => Some(Err(Doubt::new(
                format!("No unit in this battle has the number {number}."),
                [],
            ))),
            ([], _) => None,
            _ => {
                let names = units.iter().map(|(_, unit)| format!("{} ({})", unit.name, unit.id));
                let why = format!("That could be {}.", list_or(names));
                let readings = units.iter().filter_map(|(_, unit)| fact(unit)).collect_vec();
                (!readings.is_empty()).then(|| Err(Doubt::new(why, readings)))
            }
        }
    }

    fn of_general(
        &self,
        names: &[String],
        owner: Option<usize>,
        fate: Option<Fate>,
    ) -> Option<Told> {
        let is_theirs = |name: &&String| {
            owner.is_none_or(|side| {
                self.table.engagement.sides[side].generals().any(|it| it.name == **name)
            })
        };
        let names = names.iter().filter(is_theirs).collect_vec();
        let mut facts = names.iter().map(|&name| Fact::General(name.clone(), fate));

        match names.len() {
            0 | 1 => facts.next().map(Ok),
            _ => Some(Err(Doubt::new(format!("That could be {}.", list_or(&names)), facts))),
        }
    }
}

/// The one side that an item can be.
pub(super) fn side(item: &Item) -> Option<usize> {
    let Party(party) = item else { return None };
    party.sides.iter().copied().exactly_one().ok()
}

pub(super) fn is_of_loss(item: &Item) -> bool {
    matches!(item, Word(Lost | Losses | Killed | Inflicted))
}

pub(super) fn count(item: &Item) -> Option<u32> {
    match item {
        Number(count) | Count(count) => Some(*count),
        _ => None,
    }
}
