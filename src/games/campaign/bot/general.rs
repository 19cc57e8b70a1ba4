//! The general bot's orders: it follows its plan, a turn at a time, and shuns bad odds.

use super::Sheet;
use super::plan::{Appreciation, Corps, TO_ATTACK, TO_STAND, percent};
use crate::board::{Dice, Troop};
use crate::games::campaign::country::{Gait, PlaceId};
use crate::games::campaign::force::{Force, Posture};
use crate::games::campaign::orders::{self, Task};
use crate::games::campaign::side::Side;
use std::collections::BTreeMap;

/// The strength, as a percentage of the garrison's, at which it storms a fort.
const TO_STORM: u32 = 200;

pub fn command(sheet: &mut Sheet<'_>, side: Side, whims: &mut Dice) {
    let view = sheet.view;
    let lie = Appreciation::new(view, side);
    // Allied bots must come to the same plan, so they cannot each follow a whim.
    let corps = match view.allies().next() {
        Some(_) => lie.plan(&mut Dice::scratch(view.turn.into())),
        None => lie.plan(whims),
    };
    let mut stages: Vec<Vec<PlaceId>> = corps.iter().map(|corps| stage(&lie, corps)).collect();
    // Nobody goes in before enough are there to go in together.
    let gathered = gather(&corps, &stages);
    for stage in &mut stages {
        if stage.last().is_some_and(|&end| gathered[&end] < percent(lie.enemy_at(end), TO_ATTACK)) {
            stage.pop();
        }
    }
    let gathered = gather(&corps, &stages);
    for (index, (moving, stage)) in corps.iter().zip(&stages).enumerate() {
        let mut here = corps
            .iter()
            .zip(&stages)
            .enumerate()
            .filter(|(_, (other, _))| other.place == moving.place);
        let is_last_out = here.all(|(other, (_, stage))| other <= index && !stage.is_empty());
        if is_last_out && lie.is_post(moving.place) {
            leave_a_guard(sheet, moving);
        }
        let strength = gathered[stage.last().unwrap_or(&moving.place)];
        for force in moving.forces.iter().filter(|force| view.commands(force)) {
            instruct(sheet, &lie, force, stage, strength);
        }
    }
}

/// The strength that would stand at each place after these marches.
fn gather(corps: &[Corps<'_>], stages: &[Vec<PlaceId>]) -> BTreeMap<PlaceId, u32> {
    let mut gathered = BTreeMap::new();
    for (corps, stage) in corps.iter().zip(stages) {
        *gathered.entry(stage.last().copied().unwrap_or(corps.place)).or_default() +=
            corps.strength;
    }
    gathered
}

/// This turn's march toward the corps's goal; no places, if it stays.
fn stage(lie: &Appreciation<'_>, corps: &Corps<'_>) -> Vec<PlaceId> {
    let Some(goal) = corps.goal.filter(|&goal| goal != corps.place) else { return Vec::new() };
    let links = lie.distances(goal, corps.strength);
    let home = lie.view.charter.sides[lie.side].base;
    let must_hurry = goal == home && links.get(&corps.place) == Some(&2) && lie.menace(home) > 0;
    let quick = must_hurry || corps.forces.iter().all(|force| force.is_all_horse());
    let stages = lie.view.charter.country.stages(corps.place, Gait { side: lie.side, quick });
    let nearer = stages.into_iter().filter_map(|stage| {
        let (&end, on_the_way) = stage.split_last()?;
        let clear = on_the_way.iter().all(|&place| lie.enemy_at(place) == 0);
        let safe = end == goal || percent(lie.enemy_at(end), TO_ATTACK) <= corps.strength;
        let left = *links
            .get(&end)
            .filter(|&left| clear && safe && Some(left) < links.get(&corps.place))?;
        Some((left, lie.menace(end), stage))
    });
    nearer.min().map(|(.., stage)| stage).unwrap_or_default()
}

/// Detaches the weakest regiment of foot to stay behind.
fn leave_a_guard(sheet: &mut Sheet<'_>, corps: &Corps<'_>) {
    let view = sheet.view;
    let forces = corps.forces.iter().filter(|force| force.units.len() > 1);
    let units = forces.flat_map(|&force| force.units.iter().map(move |unit| (force, unit)));
    let least = units.min_by_key(|(_, unit)| {
        (!matches!(unit.troop, Troop::Line | Troop::Militia), unit.figures)
    });
    let Some((least, unit)) = least else { return };
    let name = Some(format!("{} Guard", view.name(corps.place))).filter(|name| {
        orders::fault_in_force_name(name).is_none()
            && !orders::is_name_taken(view, &sheet.orders, name)
    });
    let name = name.unwrap_or_else(|| orders::spare_name(view, &sheet.orders));
    let stay = orders::Order { force: name.clone(), task: Task::Posture(Posture::Fort) };
    if sheet.write(Task::Detach { units: vec![unit.id], name }.to(least))
        && least.posture != Posture::Fort
    {
        sheet.write(stay);
    }
}

/// Writes whatever differs from the force's standing orders.
fn instruct(
    sheet: &mut Sheet<'_>,
    lie: &Appreciation<'_>,
    force: &Force,
    stage: &[PlaceId],
    strength: u32,
) {
    let view = sheet.view;
    let end = stage.last().copied().unwrap_or(force.place);
    if !stage.is_empty() {
        let forced = !view
            .charter
            .country
            .stages(force.place, force.gait(false))
            .iter()
            .any(|easy| easy == stage);
        sheet.write(Task::march(view, stage, forced).to(force));
    } else if force.march.is_some() {
        sheet.write(Task::Halt.to(force));
    }
    let posture = posture(lie, force, end, strength);
    if posture != force.posture {
        sheet.write(Task::Posture(posture).to(force));
    }
    let garrison = if view.charter.country[end].fort { lie.enemy_at(end) } else { 0 };
    let yields_now = view.sieges.get(&end).is_some_and(|siege| siege.turns_left == 1);
    let storms = garrison > 0 && !yields_now && strength >= percent(garrison, TO_STORM);
    if storms != force.storms {
        sheet.write(if storms { Task::Storm } else { Task::Besiege }.to(force));
    }
}

fn posture(lie: &Appreciation<'_>, force: &Force, place: PlaceId, strength: u32) -> Posture {
    let charter = &lie.view.charter;
    let (enemy, menace) = (lie.enemy_at(place), lie.menace(place));
    if force.shut_in {
        // A garrison that is about to yield has nothing to lose by a sally.
        let last_chance = lie.view.sieges.get(&place).is_some_and(|siege| siege.turns_left == 1);
        let odds = if last_chance { TO_STAND } else { TO_ATTACK };
        return if strength >= percent(enemy, odds) { Posture::Fight } else { Posture::Fort };
    }
    let can_stand = strength >= percent(menace, TO_STAND);
    let is_small = strength < charter.terms.medium;
    match (can_stand, charter.country[place].fort) {
        _ if lie.is_post(place) && is_small => Posture::Fort,
        // An army must not let itself be shut up in a fort.
        (true, true) => Posture::Fight,
        (false, _) if place != charter.sides[lie.side].base => Posture::Avoid,
        _ => Posture::Fort,
    }
}
