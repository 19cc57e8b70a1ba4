//! The general bot's orders: it follows its plan, a turn at a time, and shuns bad odds.

use super::plan::{Appreciation, Corps, TO_ATTACK, TO_STAND, percent};
use super::{Sheet, leash};
use crate::board::{Dice, Troop};
use crate::games::campaign::country::{Gait, PlaceId};
use crate::games::campaign::force::{Force, Posture, Unit};
use crate::games::campaign::orders::{self, Task};
use crate::games::campaign::side::Side;
use std::collections::BTreeMap;

/// The strength, as a percentage of the garrison's, at which it storms a fort.
const TO_STORM: u32 = 200;

/// Where a corps will end the turn, and with whom.
struct Stand {
    place: PlaceId,
    strength: u32,
    /// Some are marching in, and would be caught outside a fort.
    is_joined: bool,
}

pub fn command(sheet: &mut Sheet<'_>, side: Side, bot_rng: &mut Dice) {
    let view = sheet.view;
    let lie = Appreciation::new(view, side);
    // Allied bots must come to the same plan, so they cannot each follow a whim.
    let corps = match view.allies().next() {
        Some(_) => lie.plan(&mut Dice::scratch(
            view.forces.iter().map(Force::figures).chain([view.turn]).map(u64::from).sum(),
        )),
        None => lie.plan(bot_rng),
    };
    let toward_goal = |corps: &Corps<'_>| corps.goal.map(|goal| stage(&lie, corps, goal, false));
    let mut stages: Vec<_> =
        corps.iter().map(|corps| toward_goal(corps).unwrap_or_default()).collect();
    wait_for_each_other(&lie, &corps, &mut stages);
    keep_near_home(&lie, &corps, &mut stages);
    wait_for_each_other(&lie, &corps, &mut stages);
    let gathered = gather(&corps, &stages);
    for (index, (moving, stage)) in corps.iter().zip(&stages).enumerate() {
        let mut here = corps
            .iter()
            .zip(&stages)
            .enumerate()
            .filter(|(_, (other, _))| other.place == moving.place);
        let is_last_out = here.all(|(other, (_, stage))| other <= index && !stage.is_empty());
        if is_last_out && lie.is_post(moving.place) {
            leave_a_guard(sheet, moving.force);
        }
        let end = *stage.last().unwrap_or(&moving.place);
        let is_joined = stages.iter().any(|stage| stage.last() == Some(&end));
        let stand = Stand { place: end, strength: gathered[&end], is_joined };
        if view.commands(moving.force) {
            instruct(sheet, &lie, moving.force, stage, &stand);
        }
    }
}

/// Nobody attacks before enough are there to go in together, unless the base is at stake.
fn wait_for_each_other(lie: &Appreciation<'_>, corps: &[Corps<'_>], stages: &mut [Vec<PlaceId>]) {
    let gathered = gather(corps, stages);
    for stage in stages {
        stage.pop_if(|&mut end| {
            end != lie.home() && gathered[&end] < percent(lie.enemy_at(end), TO_ATTACK)
        });
    }
}

fn keep_near_home(lie: &Appreciation<'_>, corps: &[Corps<'_>], stages: &mut [Vec<PlaceId>]) {
    let from_home = lie.view.charter.country.distances([lie.home()], lie.side, |_| true);
    let leashes = leash::leashes(lie, corps, stages);
    for (corps, planned, leash) in itertools::izip!(corps, stages, leashes) {
        if from_home.get(planned.last().unwrap_or(&corps.place)).is_some_and(|&links| links > leash)
        {
            *planned = match corps.links_to(lie.home()) {
                Some(links) if links > leash => {
                    stage(lie, corps, lie.home(), links > leash + 1 && leash <= 1)
                }
                _ => Vec::new(),
            };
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

/// This turn's march toward a goal; no places, if the corps stays.
fn stage(lie: &Appreciation<'_>, corps: &Corps<'_>, goal: PlaceId, forced: bool) -> Vec<PlaceId> {
    let links = lie.distances(goal, corps.strength);
    let quick = forced || corps.force.is_all_horse();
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
fn leave_a_guard(sheet: &mut Sheet<'_>, force: &Force) {
    let view = sheet.view;
    let is_foot = |unit: &Unit| matches!(unit.troop, Troop::Line | Troop::Militia);
    let Some(unit) = force.units.iter().min_by_key(|unit| (!is_foot(unit), unit.figures)) else {
        return;
    };
    let name = Some(format!("{} Guard", view.name(force.place))).filter(|name| {
        orders::fault_in_force_name(name).is_none()
            && !orders::is_name_taken(view, &sheet.orders, name)
    });
    let name = name.unwrap_or_else(|| orders::spare_name(view, &sheet.orders));
    let stay = orders::Order { force: name.clone(), task: Task::Posture(Posture::Fort) };
    if sheet.write(Task::Detach { units: vec![unit.id], name }.to(force))
        && force.posture != Posture::Fort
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
    stand: &Stand,
) {
    let (view, end, strength) = (sheet.view, stand.place, stand.strength);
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
    let posture = posture(lie, force, stand);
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

fn posture(lie: &Appreciation<'_>, force: &Force, stand: &Stand) -> Posture {
    let (charter, place, strength) = (&lie.view.charter, stand.place, stand.strength);
    let (enemy, menace) = (lie.enemy_at(place), lie.menace(place));
    if force.shut_in {
        // A garrison that is about to yield has nothing to lose by a sally.
        let last_chance = lie.view.sieges.get(&place).is_some_and(|siege| siege.turns_left == 1);
        let odds = if last_chance { TO_STAND } else { TO_ATTACK };
        return if strength >= percent(enemy, odds) { Posture::Fight } else { Posture::Fort };
    }
    let (is_home, is_fort) = (place == lie.home(), charter.country[place].fort);
    let is_guard = lie.is_post(place) && strength < charter.terms.medium;
    if !is_home && !is_guard && strength < percent(menace, TO_STAND) {
        return Posture::Avoid;
    }
    // Walls are worth having, but not if a stronger enemy could shut a whole army up in them.
    let may_be_shut_up = strength < menace && !is_home && !is_guard;
    if is_fort && (stand.is_joined || may_be_shut_up) { Posture::Fight } else { Posture::Fort }
}
