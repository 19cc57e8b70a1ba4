//! The end of a full turn: points, broken armies and nightfall.

use crate::games::sweet::table::{Cause, Ending, Field, Side};
use std::cmp::Ordering;

/// The points that a side's objectives bring in each turn.
pub fn income(field: &Field, side: Side) -> u32 {
    let objectives = field.terms.objectives.iter().zip(&field.holders);
    objectives.filter(|(_, holder)| **holder == Some(side)).map(|(it, _)| it.points).sum()
}

/// Scores the turn, and says whether it was the last.
pub fn score_turn(field: &mut Field) -> Option<Ending> {
    for side in Side::BOTH {
        field.score[side] += income(field, side);
    }

    let terms = &field.terms;
    let broken = Side::BOTH.map(|side| field.strength(side) < field.steady_at(side));
    let reached = |side: Side| terms.armies[side].wins_at.is_some_and(|it| field.score[side] >= it);

    let (winner, cause) = match (broken, Side::BOTH.map(reached)) {
        ([true, true], _) => {
            (better(|side| (survivor_share(field, side), field.score[side])), Cause::BothBroken)
        }
        ([true, false], _) => (Some(Side::North), Cause::Broken),
        ([false, true], _) => (Some(Side::South), Cause::Broken),
        (_, [true, true]) => (leader(field), Cause::Points),
        (_, [true, false]) => (Some(Side::South), Cause::Points),
        (_, [false, true]) => (Some(Side::North), Cause::Points),
        _ if field.turn >= terms.last_turn => {
            (terms.night_favours.or_else(|| leader(field)), Cause::Nightfall)
        }
        _ => return None,
    };
    Some(Ending { winner, cause })
}

/// The side with more points, or else with the lighter losses.
pub fn leader(field: &Field) -> Option<Side> {
    better(|side| (field.score[side], survivor_share(field, side)))
}

/// Greater for the side that has lost the smaller share of its men.
pub fn survivor_share(field: &Field, side: Side) -> u32 {
    field.strength(side) * field.mustered(side.other())
}

fn better(standing: impl Fn(Side) -> (u32, u32)) -> Option<Side> {
    match standing(Side::South).cmp(&standing(Side::North)) {
        Ordering::Greater => Some(Side::South),
        Ordering::Less => Some(Side::North),
        Ordering::Equal => None,
    }
}
