//! The rosters: each unit's strength and state.

use super::naming::{Namer, figures, men};
use super::prospects::prospects;
use super::receipt::standing_order;
use crate::board::{Square, Terrain, Troop};
use crate::games::sweet::assessment::Assessment;
use crate::games::sweet::state::View;
use crate::games::sweet::table::{Errand, Field, Figure, Phase, Side, Unit};
use crate::page::{Block, RosterEntry};
use crate::words::{count, list, sentence};
use itertools::Itertools;

pub fn rosters(view: &View) -> Vec<Block> {
    let field = &view.field;
    let first = view.side.unwrap_or(Side::South);
    let to_move =
        view.side.filter(|&side| field.is_to_move(side) && field.phase != Phase::Deployment);
    let assessment = to_move.map(|side| Assessment::new(field, side));

    let mut blocks = Vec::new();
    for side in [first, first.other()] {
        let own = view.side == Some(side) && field.ending().is_none();
        let name = &field.terms.armies[side].name;
        blocks.push(Block::Heading(match view.side {
            Some(reader) if reader == side => "Your army".to_owned(),
            Some(_) => "The enemy".to_owned(),
            None => name.clone(),
        }));
        blocks.push(Block::Note(army_status(field, side)));

        let entry = |unit: &Unit| entry(view, unit, assessment.as_ref());
        let entries: Vec<RosterEntry> = field.army(side).map(entry).collect();
        blocks.extend((!entries.is_empty()).then_some(Block::Roster(entries)));

        if own && !view.plans.defence.is_empty() {
            blocks.push(Block::Note(format!(
                "Your sealed list: {}.",
                view.plans.defence.iter().format(", ")
            )));
        }
    }
    blocks
}

/// The reader's own units also show their standing orders and, given an assessment, their prospects.
fn entry(view: &View, unit: &Unit, assessment: Option<&Assessment<'_>>) -> RosterEntry {
    let field = &view.field;
    let mut notes = card_effects(field, unit);
    if view.side == Some(unit.side) && field.ending().is_none() {
        notes.extend(standing_order(view, unit));
        notes.extend(assessment.iter().flat_map(|assessment| prospects(assessment, unit)));
    }

    RosterEntry {
        badge: unit.id.to_string(),
        coat: Namer(field).coat(unit.side),
        name: unit.name.to_string(),
        state: state(field, unit),
        notes: notes.iter().map(|note| sentence(note)).collect(),
    }
}

fn army_status(field: &Field, side: Side) -> String {
    let (name, strength) = (&field.terms.armies[side].name, field.strength(side));
    let points = count(field.score[side], "point", "points");
    let breaks = if field.ending().is_none() {
        format!(" (it breaks below {})", field.steady_at(side))
    } else {
        String::new()
    };

    sentence(&format!(
        "{name} has {strength} of its {} figures{breaks}, and {points}",
        field.mustered(side)
    ))
}

fn state(field: &Field, unit: &Unit) -> String {
    let troops = figures(unit.troop, unit.men.len());
    let what = match unit.piece {
        Some(piece) if unit.men.is_empty() => format!("a {} with no crew", piece.arm),
        Some(piece) => format!("a {} and {troops}", piece.arm),
        None if unit.troop == Troop::Commander && unit.men.len() == 1 => "the commander".to_owned(),
        None if unit.open && unit.troop != Troop::Light => format!("{troops} in open order"),
        None => troops,
    };

    match (unit.square, unit.arrives, unit.post) {
        (Some(square), ..) => format!("{what} at {square}{}", terrain_note(field, square)),
        (None, Some(turn), Some(post)) => format!("{what}, due at {post} in turn {turn}"),
        (None, Some(_), None) => format!("{what}, waiting for room to come on"),
        (None, None, _) => what,
    }
}

fn terrain_note(field: &Field, square: Square) -> &'static str {
    let ground = field.land.ground();
    match ground.at(square) {
        _ if ground.breastworks.iter().any(|work| work.square == square) => ", behind a breastwork",
        Some(Terrain::Hill) => ", on a hill",
        Some(Terrain::Wood) => ", in a wood",
        _ => "",
    }
}

/// What the cards have done to a unit, which anyone at the table can see.
fn card_effects(field: &Field, unit: &Unit) -> Vec<String> {
    let mut notes = Vec::new();
    let astray: Vec<Square> =
        field.stragglers(unit).map(|man| field[man].spot.square()).sorted().collect();
    if !astray.is_empty() {
        notes.push(format!("{} straggling, at {}", men(astray.len()), list(astray.iter().dedup())));
    }

    type Predicate = fn(&Figure) -> bool;
    let ailments: [(&str, Predicate); 4] = [
        ("out of action", |it| it.disabled > 0),
        ("unable to move", |it| it.rooted > 0),
        ("unable to fire", |it| it.damp > 0),
        ("on a lame horse", |it| it.lame),
    ];
    for (ailment, suffers) in ailments {
        let sufferers = unit.men.iter().filter(|&&man| suffers(&field[man])).count();
        notes.extend((sufferers > 0).then(|| format!("{} {ailment}", men(sufferers))));
    }

    notes.extend(
        unit.piece.filter(|it| it.wet).map(|_| "wet powder: its next shot is halved".to_owned()),
    );
    notes.extend(
        unit.piece.filter(|it| it.unsupplied).map(|_| "it will miss its next shot".to_owned()),
    );

    notes.extend(unit.errand.map(|errand| {
        let feat = match errand {
            Errand::Jilted => "move an extra square",
            Errand::Berserk => "move as light infantry",
            Errand::Ford => "cross the river",
        };
        format!(
            "may {feat} in his next move{}",
            if unit.parent.is_some() { "; with no order, he rejoins" } else { "" }
        )
    }));
    notes
}
