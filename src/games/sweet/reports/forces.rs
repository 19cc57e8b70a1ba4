//! The rosters: each unit's strength and state and, for the side to move, what it can reach or hit.

use super::recital::standing_order;
use super::voice::{Voice, figures, men};
use crate::board::{Spot, Square, Terrain, Troop, UnitId};
use crate::games::sweet::bots::{Bearing, Body, Sketch};
use crate::games::sweet::event::Silence;
use crate::games::sweet::state::View;
use crate::games::sweet::table::{Arm, Errand, Field, Figure, Load, Phase, Side, Unit, is_line};
use crate::games::sweet::turn::{artillery, small_arms};
use crate::page::{Block, RosterEntry};
use crate::words::{count, list, list_or, sentence};
use itertools::Itertools;

/// More squares than this are not worth listing.
const SQUARES_LISTED: usize = 6;

pub fn rosters(view: &View) -> Vec<Block> {
    let field = &view.field;
    let first = view.side.unwrap_or(Side::South);
    let to_move =
        view.side.filter(|&side| field.is_to_move(side) && field.phase != Phase::Deployment);
    let sketch = to_move.map(|side| Sketch::new(field, side));
    let mut blocks = Vec::new();
    for side in [first, first.other()] {
        let own = view.side == Some(side) && field.ending().is_none();
        let name = &field.terms.armies[side].name;
        blocks.push(Block::Heading(match view.side {
            Some(reader) if reader == side => "Your army".to_owned(),
            Some(_) => "The enemy".to_owned(),
            None => name.clone(),
        }));
        blocks.push(Block::Note(fortunes(field, side)));
        let entry = |unit: &Unit| {
            let mut notes = troubles(field, unit);
            if own {
                notes.extend(standing_order(view, unit));
                notes.extend(sketch.iter().flat_map(|sketch| prospects(sketch, unit)));
            }
            let notes = notes.iter().map(|note| sentence(note)).collect();
            let (badge, coat) = (unit.id.to_string(), Voice(field).coat(side));
            RosterEntry {
                badge,
                coat,
                name: unit.name.to_string(),
                state: state(field, unit),
                notes,
            }
        };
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

fn fortunes(field: &Field, side: Side) -> String {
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
        (Some(square), ..) => format!("{what} at {square}{}", footing(field, square)),
        (None, Some(turn), Some(post)) => format!("{what}, due at {post} in turn {turn}"),
        (None, Some(_), None) => format!("{what}, waiting for room to come on"),
        (None, None, _) => what,
    }
}

fn footing(field: &Field, square: Square) -> &'static str {
    let ground = field.land.ground();
    match ground.at(square) {
        _ if ground.breastworks.iter().any(|work| work.square == square) => ", behind a breastwork",
        Some(Terrain::Hill) => ", on a hill",
        Some(Terrain::Wood) => ", in a wood",
        _ => "",
    }
}

/// What the cards have done to a unit, which anyone at the table can see.
fn troubles(field: &Field, unit: &Unit) -> Vec<String> {
    let mut notes = Vec::new();
    let astray: Vec<Square> =
        field.stragglers(unit).map(|man| field[man].spot.square()).sorted().collect();
    if !astray.is_empty() {
        notes.push(format!("{} straggling, at {}", men(astray.len()), list(astray.iter().dedup())));
    }
    type Test = fn(&Figure) -> bool;
    let ailments: [(&str, Test); 4] = [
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

fn prospects(sketch: &Sketch<'_>, unit: &Unit) -> Vec<String> {
    let Some(body) = sketch.own.iter().find(|body| body.id == unit.id) else { return Vec::new() };
    let mut notes = Vec::new();
    let load = Load::of_body(sketch.field, unit);
    let squares = body.reach.iter().map(|step| step.square).filter(|&square| square != body.square);
    let (hostile, open): (Vec<Square>, Vec<Square>) =
        squares.partition(|&it| sketch.crowd.is_hostile(unit.side, it));
    let open: Vec<Square> = open
        .into_iter()
        .filter(|&it| sketch.crowd.has_room(unit.side, it, load))
        .sorted()
        .collect();
    match open.len() {
        0 => {}
        1..=SQUARES_LISTED => notes.push(format!("can move to {}", list_or(&open))),
        _ => notes
            .push(format!("can move {} squares", sketch.field.terms.numbers.move_of(unit.troop))),
    }
    notes.extend(if unit.piece.is_some() {
        battery(sketch.field, unit)
    } else {
        fields_of_fire(sketch, body, &open)
    });
    let quarry =
        sketch.foes.iter().filter(|foe| unit.piece.is_none() && hostile.contains(&foe.square));
    notes.extend(numbers(quarry.map(|foe| foe.id)).map(|ids| format!("can charge {ids}")));
    let threats = sketch
        .threats(body.square)
        .iter()
        .filter(|threat| !threat.is_distant)
        .map(|threat| sketch.foes[threat.foe].id);
    let threats = list(threats);
    notes.extend((!threats.is_empty()).then(|| format!("within reach of {threats}")));
    // One line a unit keeps the roster short on a phone.
    if notes.is_empty() { notes } else { vec![notes.join("; ")] }
}

fn numbers(ids: impl Iterator<Item = UnitId>) -> Option<String> {
    Some(list_or(ids.sorted().dedup())).filter(|ids| !ids.is_empty())
}

fn battery(field: &Field, unit: &Unit) -> Option<String> {
    Some(match artillery::crew(field, unit, |_| true) {
        Err(Silence::NoGunner) => "cannot fire without a gunner".to_owned(),
        Err(_) => format!("needs {} foot in its square to fire", unit.arm().hands()),
        Ok(crew) => {
            let marks = artillery::marks(field, unit.side, unit.piece?)
                .into_iter()
                .filter_map(|mark| mark.target);
            let half = if crew.half_effect { " at half effect" } else { "" };
            numbers(marks)
                .map_or("has no target".to_owned(), |ids| format!("can fire{half} on {ids}"))
        }
    })
}

/// Whom it bears on where it stands; or else the nearest square from which it would bear.
fn fields_of_fire(sketch: &Sketch<'_>, body: &Body, open: &[Square]) -> Option<String> {
    let (field, arm) = (sketch.field, body.arm?);
    let unit = &field[body.id];
    let bears_from = |from: Square| {
        let bearing = |foe: &&Body| {
            foe.men > 0
                && Bearing::new(&field.land, sketch.side, body.arm, from, foe.square).share > 1
        };
        numbers(sketch.foes.iter().filter(bearing).map(|foe| foe.id))
    };
    let stands: Vec<Spot> = field.body(unit).map(|man| field[man].spot).collect();
    let near = small_arms::in_range(field, sketch.side.other(), &stands, arm.range()).into_iter();
    let seen = near.filter(|&man| {
        arm == Arm::Grenade || stands.iter().any(|&it| field.land.sees(it, field[man].spot))
    });
    let standing = numbers(seen.map(|man| field[man].unit))
        .or_else(|| bears_from(body.square).filter(|_| !is_line(unit.troop)));
    standing.map(|ids| format!("bears on {ids}")).or_else(|| {
        let nearest_first =
            body.reach.iter().map(|step| step.square).filter(|square| open.contains(square));
        nearest_first
            .filter_map(|from| Some(format!("would bear on {} from {from}", bears_from(from)?)))
            .next()
    })
}
