//! Whether an order can be carried out, given those before it.

use super::{Order, Stop, Task, dispatches, fault_in_force_name, plain_name};
use crate::board::{Seat, UnitId};
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::couriers::Heard;
use crate::games::campaign::force::{Force, Posture};
use crate::games::campaign::view::View;
use crate::games::campaign::{pursuit, staff};
use crate::words::{Mistake, list_or, nearest, sentence};
use itertools::Itertools;
use std::borrow::Cow;

/// Suggests these orders, on one line.
fn mend(mistake: Mistake, orders: &[Order]) -> Mistake {
    let Some(first) = orders.first() else { return mistake };
    let mistake = mistake.suggest(orders.iter().join("; "));
    // The writer may well choose another name for a detachment.
    if matches!(first.task, Task::Detach { .. }) { mistake } else { mistake.about(&first.force) }
}

pub fn check(view: &View, earlier: &[Order], order: &Order) -> Result<(), Mistake> {
    if view.ending.is_some() {
        return Err(Mistake::new("The war is over."));
    }
    if view.side().is_none_or(|side| view.out.contains(side)) {
        return Err(Mistake::new("Your side is out of the war."));
    }

    if let Task::Dispatch(dispatch) = &order.task {
        return dispatches::check(view, earlier, dispatch);
    }

    // Most sheets have only marches, and need no copy of the whole side.
    let is_as_it_stands = earlier.iter().all(|order| order.task.is_a_march())
        && view.forces.iter().all(|force| view.friends().contains(force.side));
    let forces = match is_as_it_stands {
        true => Cow::Borrowed(&view.forces[..]),
        false => Cow::Owned(staff::mustered(view, earlier)),
    };
    let afar = view.heard.iter().map(Heard::outline).collect_vec();
    let find = |name: &str| {
        forces
            .iter()
            .chain(&view.arrivals)
            .chain(&afar)
            .find(|force| force.name == name)
            .ok_or_else(|| {
                Mistake::new(format!("You have already merged {name} into another force."))
                    .suggest(format!("cancel {name}"))
            })
    };
    let force = find(&order.force).map_err(|mistake| mistake.about(order.subject()))?;
    if !view.commands(force) {
        return Err(Mistake::new(format!("{} takes orders from {}.", force.name, force.seat)));
    }
    let checked = match &order.task {
        Task::Detach { .. } | Task::Merge { .. } | Task::Give { .. } if view.is_arriving(force) => {
            Err(not_yet_come(force))
        }
        task if task.is_a_march() && force.shut_in => Err(Mistake::new(format!(
            "{} is besieged, and must beat the besiegers before it can march.",
            force.name
        ))
        .suggest(Task::Posture(Posture::Fight).to(force))),
        Task::March { stops, .. }
            if let Some(halt) = stops.iter().find(|it| is_a_halt(view, it)) =>
        {
            Err(march_to_a_halt(view, &forces, force, halt))
        }
        Task::March { stops, .. }
            if stops.is_empty() || !stops.iter().all(|stop| is_on_map(view, stop)) =>
        {
            Err(Mistake::new("A march goes to a place on the map."))
        }
        Task::Detach { units, .. } if units.is_empty() => Err(Mistake::new("Say which units.")),
        Task::March { stops, forced } => staff::route(&view.setup.country, force, stops, *forced)
            .map(drop)
            .map_err(|stop| no_way(view, force, stop.place)),
        Task::Storm | Task::Besiege if force.shut_in => Err(Mistake::new(format!(
            "{} is inside the fort; it can only fight its way out.",
            force.name
        ))
        .suggest(Task::Posture(Posture::Fight).to(force))),
        Task::Detach { units, name } => {
            check_name(view, earlier, force, units, name)?;
            check_units(&forces, force, units, name)
        }
        Task::Merge { into } => find(into).and_then(|into| check_merger(view, force, into)),
        Task::Pursue { quarry } => check_pursuit(view, force, quarry),
        Task::Join { with } => find(with).and_then(|with| check_joining(view, force, with)),
        Task::RetreatTo { place } if is_on_map(view, place) => Ok(()),
        Task::RetreatTo { .. } => Err(Mistake::new("A retreat goes to a place on the map.")),
        Task::Give { to } => check_gift(view, force, to),
        Task::Halt | Task::Posture(_) | Task::Storm | Task::Besiege | Task::Dispatch(_) => Ok(()),
    };
    checked.map_err(|mistake| mistake.about(order.subject()))
}

fn not_yet_come(force: &Force) -> Mistake {
    Mistake::new(format!("That must wait until {} has taken the field.", force.name))
}

/// The answer is the same for a force that is unseen as for one that does not exist.
fn check_pursuit(view: &View, force: &Force, quarry: &str) -> Result<(), Mistake> {
    let Some(seen) = pursuit::last_seen(&view.sightings, quarry) else {
        let known = list_or(view.sightings.values().flat_map(|seen| seen.all_forces()).unique());
        let who = if view.has_couriers() { "Your staff" } else { "Your side" };
        return Err(Mistake::new(if known.is_empty() {
            format!("{who} has no enemy force on its map by name, so there is none to pursue.")
        } else {
            format!("{who} has no enemy of that name on its map. You can pursue {known}.")
        }));
    };
    check_way(view, force, seen.place)
}

fn check_joining(view: &View, force: &Force, with: &Force) -> Result<(), Mistake> {
    if force.name == with.name {
        return Err(Mistake::new("A force cannot join itself."));
    }
    if view.is_arriving(with) {
        return Err(not_yet_come(with));
    }
    if force.place == with.place && !view.is_arriving(force) && view.heard_of(&with.name).is_none()
    {
        let mistake = Mistake::new(format!("{} is with {} already.", force.name, with.name));
        let merger =
            (force.side == with.side).then(|| Task::Merge { into: with.name.clone() }.to(force));
        return Err(mend(mistake, merger.as_slice()));
    }
    check_way(view, force, with.place)
}

fn check_way(view: &View, force: &Force, to: PlaceId) -> Result<(), Mistake> {
    let route = view.setup.country.route(force.place, to, force.mobility(false));
    route.map(drop).ok_or_else(|| no_way(view, force, to))
}

fn no_way(view: &View, force: &Force, to: PlaceId) -> Mistake {
    let without_guns = view.setup.country.route(force.place, to, force.side.into());
    let why =
        if without_guns.is_some() { " that its guns can take. Detach them first" } else { "" };
    Mistake::new(format!("{} has no way to {}{why}.", force.name, view.name(to)))
}

fn is_a_halt(view: &View, stop: &Stop) -> bool {
    view.setup.country.places.get(stop.place.0).is_some_and(|place| place.stop)
}

/// A line can point at a halt only by naming a force that stands there.
fn march_to_a_halt(view: &View, friends: &[Force], force: &Force, halt: &Stop) -> Mistake {
    let enemy = view.sightings.get(&halt.place).and_then(|seen| seen.forces().first());
    let friend = friends.iter().find(|it| it.place == halt.place && it.name != force.name);
    let pursuit = enemy.map(|quarry| Task::Pursue { quarry: quarry.clone() });
    let task = pursuit.or(friend.map(|friend| Task::Join { with: friend.name.clone() }));

    let why = format!(
        "A march cannot end at {}. Name a place, or pursue or join a force.",
        view.name(halt.place)
    );
    mend(Mistake::new(why), task.map(|task| task.to(force)).as_slice())
}

fn is_on_map(view: &View, stop: &Stop) -> bool {
    view.setup.country.named().any(|place| place == stop.place && view.name(place) == stop.name)
}

/// The names of the alliance's forces, of those to come, and of those detached this turn.
pub fn is_name_taken(view: &View, earlier: &[Order], name: &str) -> bool {
    let forces = view.forces.iter().filter(|force| view.friends().contains(force.side));
    let levies = view.schedule.iter().filter(|levy| view.friends().contains(levy.side));
    let names =
        forces.map(|force| force.name.as_str()).chain(levies.map(|levy| levy.name.as_str()));
    let names = names.chain(view.heard.iter().map(|heard| heard.name.as_str()));
    let squashed = |name: &str| plain_name(name).replace(' ', "");
    let name = squashed(name);
    names.chain(earlier.iter().map(Order::subject)).any(|taken| squashed(taken) == name)
}

/// A name that a detachment could have.
pub fn spare_name(view: &View, earlier: &[Order]) -> String {
    const NAMES: [&str; 6] = ["Vanguard", "Rearguard", "Reserve", "Rangers", "Pickets", "Foragers"];
    let numbered = (1..).map(|number| format!("Brigade {number}"));
    let mut names = NAMES.into_iter().map(String::from).chain(numbered);
    names.find(|name| !is_name_taken(view, earlier, name)).unwrap_or_default()
}

fn check_name(
    view: &View,
    earlier: &[Order],
    force: &Force,
    units: &[UnitId],
    name: &str,
) -> Result<(), Mistake> {
    let taken = || is_name_taken(view, earlier, name).then(|| format!("the name {name} is taken"));
    let Some(fault) = fault_in_force_name(name).or_else(taken) else { return Ok(()) };
    let renamed = Task::Detach { units: units.to_vec(), name: spare_name(view, earlier) };
    Err(Mistake::new(sentence(&fault)).suggest(renamed.to(force)))
}

fn check_units(
    forces: &[Force],
    force: &Force,
    units: &[UnitId],
    name: &str,
) -> Result<(), Mistake> {
    let has = |force: &Force, id: UnitId| force.units.iter().any(|unit| unit.id == id);
    let (present, absent): (Vec<UnitId>, Vec<UnitId>) =
        units.iter().partition(|&&id| has(force, id));
    if present.len() == force.units.len() {
        return Err(Mistake::new(format!("That would leave {} with nobody.", force.name)));
    }
    let Some(&id) = absent.first() else { return Ok(()) };
    let mistake = Mistake::new(match forces.iter().find(|other| has(other, id)) {
        Some(other) => format!("Unit {id} is with {}, not {}.", other.name, force.name),
        None => format!("{} has no unit {id}.", force.name),
    });
    let fewer = (!present.is_empty())
        .then(|| Task::Detach { units: present, name: name.to_owned() }.to(force));
    Err(mend(mistake, fewer.as_slice()))
}

fn check_merger(view: &View, force: &Force, into: &Force) -> Result<(), Mistake> {
    if force.name == into.name {
        return Err(Mistake::new("A force cannot be merged into itself."));
    }
    if view.is_arriving(into) {
        return Err(not_yet_come(into));
    }
    if force.side != into.side {
        let (name, people) = (&into.name, view.setup.people(into.side));
        let why = format!(
            "{name} belongs to {people}. Allies fight side by side, but only forces of one side merge."
        );
        let march = (force.place != into.place && !force.shut_in)
            .then(|| Task::Join { with: name.clone() }.to(force));
        return Err(mend(Mistake::new(why), march.as_slice()));
    }
    if let Some(heard) = view.heard_of(&into.name) {
        return Err(dispatches::too_far_to_merge(view, force, heard));
    }
    if force.place == into.place {
        return Ok(());
    }
    let mistake = Mistake::new(format!(
        "{} is at {} and {} is at {}. Forces merge when they start a turn in one place.",
        force.name,
        view.name(force.place),
        into.name,
        view.name(into.place),
    ));
    let march = (!force.shut_in).then(|| Task::Join { with: into.name.clone() }.to(force));
    Err(mend(mistake, march.as_slice()))
}

fn check_gift(view: &View, force: &Force, to: &Seat) -> Result<(), Mistake> {
    let allies: Vec<&Seat> = view.comrades().collect();
    let meant = match allies[..] {
        _ if allies.contains(&to) => return dispatches::check_gift(view, force, to),
        [] if view.allies().next().is_some() => {
            return Err(Mistake::new("A force can be given only to a commander of its own side."));
        }
        [] => return Err(Mistake::new("You have no ally to give it to.")),
        [only] => Some(only.as_str()),
        _ => nearest(to.as_str(), allies.iter().map(|seat| seat.as_str())),
    };
    let mistake = Mistake::new(format!("A force can be given only to {}.", list_or(&allies)));
    Err(mend(mistake, meant.map(|seat| Task::Give { to: Seat::new(seat) }.to(force)).as_slice()))
}
