//! A war's regiments: the battles that each was in, what it lost there, and the honours that it won.
//!
//! It is all worked out from the battles that are open, so it shows nothing that they do not.

use super::battles::{BattleLinks, WarBattle};
use super::card;
use super::cast::coat;
use super::standing::Credit;
use crate::board::{Coat, Outcome, Regiment, Seat, UnitFate};
use crate::engine::Record;
use crate::words::{amount, count, thousands};
use askama::Template;
use itertools::Itertools;

#[derive(Template)]
#[template(path = "archive/armies.html", whitespace = "minimize")]
pub(super) struct Regiments<'a> {
    pub armies: Vec<Army<'a>>,
}

pub(super) struct Army<'a> {
    side: Seat,
    coat: Option<Coat>,
    /// The word for strength, such as "men".
    counted_in: &'a str,
    /// In the order of their numbers.
    careers: Vec<Career<'a>>,
}

struct Career<'a> {
    /// As it came to its first battle.
    regiment: &'a Regiment,
    actions: Vec<Action<'a>>,
}

/// One regiment's part in one battle.
struct Action<'a> {
    place: &'a str,
    turn: u32,
    link: String,
    result: Credit,
    strength: u32,
    lost: u32,
    fate: Option<UnitFate>,
}

impl<'a> Regiments<'a> {
    pub(super) fn of(war: &Record, battles: &[WarBattle<'a>], links: BattleLinks<'_>) -> Self {
        let mut regiments = Regiments { armies: Vec::new() };
        for battle in battles {
            let Some(open) = &battle.open else { continue };
            let Some(outcome) = open.outcome else { continue };

            for muster in &open.engagement.sides {
                for regiment in &muster.regiments {
                    let side = muster.side_of(regiment.id);
                    let army = regiments.army(war, side, &open.engagement.setting.counted_in);
                    army.career(regiment).actions.push(Action {
                        place: &open.engagement.place,
                        turn: battle.turn,
                        link: links(battle.number),
                        result: battle.standing.credit(&muster.seat),
                        strength: regiment.figures,
                        lost: lost(regiment, outcome),
                        fate: fate(regiment, outcome),
                    });
                }
            }
        }

        regiments.armies.sort_by(|one, other| one.side.cmp(&other.side));
        for army in &mut regiments.armies {
            army.careers.sort_by_key(|career| career.regiment.id);
        }
        regiments
    }

    fn army(&mut self, war: &Record, side: Seat, counted_in: &'a str) -> &mut Army<'a> {
        let index = self.armies.iter().position(|army| army.side == side).unwrap_or_else(|| {
            self.armies.push(Army {
                coat: coat(war, &side),
                side,
                counted_in,
                careers: Vec::new(),
            });
            self.armies.len() - 1
        });
        &mut self.armies[index]
    }
}

fn lost(regiment: &Regiment, outcome: &Outcome) -> u32 {
    outcome.losses.get(&regiment.id).map_or(0, |&lost| lost.min(regiment.figures))
}

fn fate(regiment: &Regiment, outcome: &Outcome) -> Option<UnitFate> {
    let destroyed = outcome.destroyed.contains(&regiment.id).then_some(UnitFate::Destroyed);
    destroyed.or(outcome.captured.contains(&regiment.id).then_some(UnitFate::Captured))
}

impl<'a> Army<'a> {
    fn career(&mut self, regiment: &'a Regiment) -> &mut Career<'a> {
        let known = self.careers.iter().position(|career| career.regiment.id == regiment.id);
        let index = known.unwrap_or_else(|| {
            self.careers.push(Career { regiment, actions: Vec::new() });
            self.careers.len() - 1
        });
        &mut self.careers[index]
    }

    /// Such as "9 regiments saw action, and lost 121 figures."
    fn summary(&self) -> String {
        let regiments = count(self.careers.len(), "regiment", "regiments");
        let lost: u32 = self.careers.iter().map(Career::lost).sum();
        format!("{regiments} saw action, and lost {}.", amount(lost, self.counted_in))
    }
}

impl Career<'_> {
    /// The fields of its victories.
    fn honours(&self) -> Vec<&str> {
        let victories = self.actions.iter().filter(|action| action.result == Credit::Won);
        victories.map(|action| action.place).unique().collect()
    }

    fn lost(&self) -> u32 {
        self.actions.iter().map(|action| action.lost).sum()
    }
}
