//! The forms that say what a force does when it meets the enemy.

use super::marches::{march_so_far, route};
use super::subject;
use crate::games::campaign::force::{Force, Posture};
use crate::games::campaign::orders::{Order, Stop, Task};
use crate::games::campaign::staff;
use crate::games::campaign::view::View;
use crate::words::Mistake;
use crate::words::reader::{Built, Clause, Condition, Feature, Kind, Link, Manner, Unfit, Verb};

/// A task, after a march if the clause names a place that the force is neither at nor bound for.
fn there(
    view: &View,
    earlier: &[Order],
    clause: &Clause<'_>,
    force: &Force,
    task: Task,
) -> Built<Order> {
    let places = route(view, clause, force)?.places;
    let begun = march_so_far(earlier, clause, force);
    let goal = begun.as_ref().and_then(|(stops, _)| stops.last().copied()).unwrap_or(force.place);
    let forced = clause.manner(Manner::Forced);
    clause.disregard_directions();

    let march =
        places.last().filter(|&&place| place != goal).map(|_| Task::march(view, &places, forced));
    let is_under_way = clause.is_sequel()
        && earlier.iter().any(|order| order.force == force.name && order.task != Task::Halt);
    // "March to Camden and hold" says only that the march ends there.
    let task = Some(task).filter(|task| *task != Task::Halt || march.is_none() && !is_under_way);
    Ok(march.into_iter().chain(task).map(|task| task.to(force)).collect())
}

pub(super) fn hold(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let force = subject(view, earlier, clause)?;
    clause.until();
    // "Wait at Albany for Gates".
    if clause.has_word(&["wait", "waits"]) && clause.has_word(&["for"]) {
        clause.thing(&[Link::To], |thing| thing.kind == Kind::Unit);
    }
    let is_still = force.march.is_none() && !earlier.iter().any(|order| order.force == force.name);

    let task = match clause.condition(Condition::Attacked) {
        _ if clause.feature(|feature| feature == Feature::Fort) => Task::Posture(Posture::Fort),
        _ if clause.is_background() && is_still || clause.leaves_the_rest_alone() => {
            return Ok(Vec::new());
        }
        true => Task::Posture(Posture::Fight),
        false if clause.manner(Manner::ToTheLast) || clause.verb() == Verb::Defend => {
            return hold_out(view, earlier, clause, &force);
        }
        false => Task::Halt,
    };
    there(view, earlier, clause, &force, task)
}

/// A force that is to hold at all costs keeps behind walls if it has them, and gives no ground if not.
fn hold_out(view: &View, earlier: &[Order], clause: &Clause<'_>, force: &Force) -> Built<Order> {
    let mut orders = there(view, earlier, clause, force, Task::Halt)?;
    let planned = staff::planned(view, &[earlier, &orders].concat());
    let march = planned.into_iter().find(|it| it.name == force.name).and_then(|it| it.march);
    let place = march.and_then(|march| march.route.last().copied()).unwrap_or(force.place);

    let has_walls = view.setup.country[place].fort;
    orders.retain(|order| order.task != Task::Halt || force.march.is_some());
    orders.push(Task::Posture(if has_walls { Posture::Fort } else { Posture::Fight }).to(force));
    Ok(orders)
}

pub(super) fn fight(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let force = subject(view, earlier, clause)?;
    let task = match clause.verb() {
        Verb::Storm => Task::Storm,
        Verb::Besiege => Task::Besiege,
        _ if clause.condition(Condition::NotOutnumbered) => {
            Task::Posture(Posture::AvoidIfOutnumbered)
        }
        // "Resist inside the fort" is no sally.
        _ if clause.has_word(&["inside", "within", "behind"])
            && clause.feature(|it| it == Feature::Fort) =>
        {
            Task::Posture(Posture::Fort)
        }
        _ => Task::Posture(Posture::Fight),
    };

    if clause.verb() == Verb::Fight {
        clause.manner(Manner::AtWill);
        clause.condition(Condition::Attacked);
    }
    there(view, earlier, clause, &force, task)
}

pub(super) fn avoid(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let force = subject(view, earlier, clause)?;
    let places = clause.stops(&[Link::None, Link::Via], |_| false);
    let Some(shunned) = places.first() else {
        clause.condition(Condition::Attacked);
        clause.until();
        clause.disregard_where_it_is();
        clause.disregard_directions();
        let posture = if clause.condition(Condition::Outnumbered) {
            Posture::AvoidIfOutnumbered
        } else {
            Posture::Avoid
        };
        return Ok(vec![Task::Posture(posture).to(&force)]);
    };

    // A march cannot be told to keep out of a place, so this holds only if its route does anyway.
    let planned = staff::planned(view, earlier).into_iter().find(|it| it.name == force.name);
    let route = planned
        .and_then(|force| force.march)
        .filter(|_| clause.is_sequel())
        .map(|march| march.route);
    match route {
        Some(route) if route.iter().all(|place| Some(place.0) != shunned.thing.place) => {
            Ok(Vec::new())
        }
        _ => Err(Mistake::new(format!(
            "To keep out of {}, name a place on another road after \"via\".",
            shunned.thing.name
        ))
        .into()),
    }
}

/// A move that waits on the enemy: "fall back if attacked", "retreat to Salisbury if beaten".
pub(super) fn fall_back(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let is_retreat = matches!(
        clause.verb(),
        Verb::Retreat | Verb::Move | Verb::Bare | Verb::Leave | Verb::RetreatLine
    );
    let posture = match () {
        _ if !is_retreat => return Err(Unfit::OtherForm),
        _ if clause.condition(Condition::Beaten) || clause.verb() == Verb::RetreatLine => None,
        _ if clause.condition(Condition::Outnumbered) => Some(Posture::AvoidIfOutnumbered),
        _ if clause.condition(Condition::Attacked) => Some(Posture::Avoid),
        // "Retreat toward Albany instead" may be a march, or another line of retreat.
        _ if clause.verb() == Verb::Retreat
            && clause.has_word(&["instead", "rather"])
            && clause.choose(&[false, true]) =>
        {
            None
        }
        _ => return Err(Unfit::OtherForm),
    };

    let force = subject(view, earlier, clause)?;
    let place = match route(view, clause, &force)?.places[..] {
        [] if posture.is_some() && !clause.feature(|feature| feature == Feature::Fort) => None,
        [place] => Some(Stop::at(view, place)),
        _ => {
            return Err(Mistake::new(format!(
                "Name the one place that {} is to fall back on.",
                force.name
            ))
            .into());
        }
    };
    clause.disregard_directions();

    let tasks =
        posture.map(Task::Posture).into_iter().chain(place.map(|place| Task::RetreatTo { place }));
    Ok(tasks.map(|task| task.to(&force)).collect())
}
