//! What a unit of the side to move can reach, fire on or charge, and what threatens it.

use crate::board::{Spot, Square, UnitId};
use crate::games::sweet::assessment::{Assessment, Coverage, UnitModel};
use crate::games::sweet::event::Silence;
use crate::games::sweet::table::{Arm, Field, Load, Unit, is_line};
use crate::games::sweet::turn::{artillery, small_arms};
use crate::words::{list, list_or};
use itertools::Itertools;

/// More squares than this are not worth listing.
const SQUARES_LISTED: usize = 6;

pub fn prospects(assessment: &Assessment<'_>, unit: &Unit) -> Vec<String> {
    let Some(body) = assessment.own.iter().find(|body| body.id == unit.id) else {
        return Vec::new();
    };
    let mut notes = Vec::new();

    let load = Load::of_body(assessment.field, unit);
    let squares = body.reach.iter().map(|step| step.square).filter(|&square| square != body.square);
    let (hostile, open): (Vec<Square>, Vec<Square>) =
        squares.partition(|&it| assessment.crowd.is_hostile(unit.side, it));
    let open: Vec<Square> = open
        .into_iter()
        .filter(|&it| assessment.crowd.has_room(unit.side, it, load))
        .sorted()
        .collect();

    match open.len() {
        0 => {}
        1..=SQUARES_LISTED => notes.push(format!("can move to {}", list_or(&open))),
        _ => notes.push(format!(
            "can move {} squares",
            assessment.field.terms.numbers.move_of(unit.troop)
        )),
    }

    notes.extend(if unit.piece.is_some() {
        artillery_note(assessment.field, unit)
    } else {
        fields_of_fire(assessment, body, &open)
    });
    let quarry =
        assessment.foes.iter().filter(|foe| unit.piece.is_none() && hostile.contains(&foe.square));
    notes.extend(unit_numbers(quarry.map(|foe| foe.id)).map(|ids| format!("can charge {ids}")));

    let threats = assessment
        .threats(body.square)
        .iter()
        .filter(|threat| !threat.is_distant)
        .map(|threat| assessment.foes[threat.foe].id);
    let threats = list(threats);
    notes.extend((!threats.is_empty()).then(|| format!("within reach of {threats}")));

    // One line a unit keeps the roster short on a phone.
    if notes.is_empty() { notes } else { vec![notes.join("; ")] }
}

fn unit_numbers(ids: impl Iterator<Item = UnitId>) -> Option<String> {
    Some(list_or(ids.sorted().dedup())).filter(|ids| !ids.is_empty())
}

fn artillery_note(field: &Field, unit: &Unit) -> Option<String> {
    Some(match artillery::crew(field, unit, |_| true) {
        Err(Silence::NoGunner) => "cannot fire without a gunner".to_owned(),
        Err(_) => format!("needs {} foot in its square to fire", unit.arm().hands()),
        Ok(crew) => {
            let marks = artillery::marks(field, unit.side, unit.piece?)
                .into_iter()
                .filter_map(|mark| mark.target);
            let half = if crew.half_effect { " at half effect" } else { "" };
            unit_numbers(marks)
                .map_or("has no target".to_owned(), |ids| format!("can fire{half} on {ids}"))
        }
    })
}

/// Whom it bears on where it stands; or else the nearest square from which it would bear.
fn fields_of_fire(
    assessment: &Assessment<'_>,
    body: &UnitModel,
    open: &[Square],
) -> Option<String> {
    let (field, arm) = (assessment.field, body.arm?);
    let unit = &field[body.id];
    let bears_from = |from: Square| {
        let coverage = |foe: &&UnitModel| {
            foe.men > 0
                && Coverage::new(&field.land, assessment.side, body.arm, from, foe.square).share > 1
        };
        unit_numbers(assessment.foes.iter().filter(coverage).map(|foe| foe.id))
    };

    let stands: Vec<Spot> = field.body(unit).map(|man| field[man].spot).collect();
    let near =
        small_arms::in_range(field, assessment.side.other(), &stands, arm.range()).into_iter();
    let seen = near.filter(|&man| {
        arm == Arm::Grenade || stands.iter().any(|&it| field.land.sees(it, field[man].spot))
    });

    let standing = unit_numbers(seen.map(|man| field[man].unit))
        .or_else(|| bears_from(body.square).filter(|_| !is_line(unit.troop)));
    standing.map(|ids| format!("bears on {ids}")).or_else(|| {
        let nearest_first =
            body.reach.iter().map(|step| step.square).filter(|square| open.contains(square));
        nearest_first
            .filter_map(|from| Some(format!("would bear on {} from {from}", bears_from(from)?)))
            .next()
    })
}
