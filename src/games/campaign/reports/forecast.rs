//! What a seat's orders mean: in plain words for a receipt, and turn by turn for a forecast.

use super::{enemy, figures, map, places};
use crate::engine::reporting::section;
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::force::{Force, Posture};
use crate::games::campaign::orders::{Order, Task};
use crate::games::campaign::view::View;
use crate::games::campaign::{fog, staff};
use crate::page::{Block, RosterEntry};
use crate::words::{count, list, sentence};

pub fn describe_orders(view: &View, orders: &[Order]) -> Vec<String> {
    if view.ending.is_some() {
        return Vec::new();
    }
    let forces = staff::planned(view, orders);
    let changes = orders.iter().filter_map(|order| match &order.task {
        Task::Detach { units, name } => {
            let all = forces.iter().flat_map(|force| &force.units);
            let named = all
                .filter(|unit| units.contains(&unit.id))
                .map(|unit| format!("{} ({})", unit.name, unit.id));
            Some(format!("A new force, {name}, takes {} from {}.", list(named), order.force))
        }
        Task::Besiege => {
            Some(format!("{} will besiege an enemy fort, and not storm it.", order.force))
        }
        Task::Posture(Posture::Fort) => Some(format!(
            "{} will keep behind the walls when it is in a fort, and fight elsewhere.",
            order.force
        )),
        Task::Merge { into } => Some(format!("{} becomes part of {into}.", order.force)),
        Task::Give { to } => Some(format!("{} passes to the command of {to}.", order.force)),
        _ => None,
    });
    let own = forces.iter().filter(|force| view.commands(force));
    changes.chain(own.map(|force| format!("{} {}.", force.name, intent(view, force)))).collect()
}

/// The turn that orders are now given for.
fn next_turn(view: &View) -> u32 {
    view.turn + u32::from(!view.pending.is_empty())
}

/// Whether its march is put off until a siege is over.
fn waits(view: &View, force: &Force) -> bool {
    force.march.as_ref().is_some_and(|march| march.waits) && view.sieges.contains_key(&force.place)
}

/// What a force will do, to follow its name: "marches to Camden ..., and avoids battle".
pub fn intent(view: &View, force: &Force) -> String {
    let here = view.name(force.place);
    let route = force.march.as_ref().and_then(|march| march.route.split_last());
    let besieges =
        view.is_besieging(force.place, force.side) && (route.is_none() || waits(view, force));
    let siege = if force.storms {
        format!("storms {here}")
    } else {
        format!("keeps up the siege of {here}")
    };
    let in_fort = view.charter.country[force.place].fort && force.posture == Posture::Fort;
    let doing = match route {
        _ if force.shut_in && force.posture == Posture::Fight => {
            return format!("sallies out of {here} against the besiegers");
        }
        _ if force.shut_in => return format!("holds out in {here}"),
        Some((&goal, _)) if besieges => format!("{siege}, then goes on to {}", view.name(goal)),
        None if besieges => siege,
        Some((&goal, via)) => march(view, force, goal, via),
        None if in_fort => format!("stays in the fort at {here}"),
        None => format!("stays at {here}"),
    };
    let end = route.map_or(force.place, |(&goal, _)| goal);
    let posture = match force.posture {
        Posture::Avoid => Some("avoids battle"),
        Posture::Fight if view.charter.country[end].fort && !besieges => Some("fights in the open"),
        Posture::Fight => Some("fights any enemy that it meets"),
        Posture::Fort => None,
    };
    let storms = (force.storms && !besieges).then_some("storms the next fort that it meets");
    match list(posture.into_iter().chain(storms)) {
        also if also.is_empty() => doing,
        also => format!("{doing}, and {also}"),
    }
}

fn march(view: &View, force: &Force, goal: PlaceId, via: &[PlaceId]) -> String {
    let stages: Vec<_> = force.itinerary(&view.charter.country).collect();
    let arrival = next_turn(view) + stages.len() as u32 - 1;
    let via =
        if via.is_empty() { String::new() } else { format!(" through {}", places(view, via)) };
    let pace = match stages.iter().filter(|stage| stage.forced).count() as u32 {
        0 => String::new(),
        1 => ", by a forced march that costs a tenth of its men".to_owned(),
        marches => format!(", by {marches} forced marches that each cost a tenth of its men"),
    };
    let when = match arrival {
        _ if arrival > view.charter.terms.last_turn => {
            "but the war will end before it arrives".to_owned()
        }
        _ => format!("to arrive in turn {arrival}"),
    };
    format!("marches to {}{via}{pace}, {when}", view.name(goal))
}

pub fn forecast(view: &View, orders: &[Order]) -> Vec<Block> {
    let forces = staff::planned(view, orders);
    let own = forces.iter().filter(|force| view.commands(force)).map(|force| RosterEntry {
        badge: String::new(),
        coat: view.charter.sides[force.side].coat,
        name: force.name.clone(),
        state: format!("{} at {}", figures(force.figures()), view.name(force.place)),
        notes: [vec![sentence(&intent(view, force))], timetable(view, force), hazards(view, force)]
            .concat(),
    });
    let caveat = "This goes by what your side has seen. The enemy marches when you do, and may be anywhere else.";
    let blocks = [Block::Roster(own.collect()), Block::Note(caveat.to_owned())];
    [vec![Block::Map(map::planned(view, &forces))], section("If nothing stops them", blocks)]
        .concat()
}

fn timetable(view: &View, force: &Force) -> Vec<String> {
    if force.march.as_ref().is_none_or(|march| march.route.len() == 1) {
        return Vec::new();
    }
    let mut marching = force.clone();
    let stages = force.itinerary(&view.charter.country).filter(|_| !waits(view, force));
    let turns = (next_turn(view)..=view.charter.terms.last_turn).zip(stages);
    let lines = turns.map(|(turn, stage)| {
        let cost = stage.forced.then(|| format!(", losing {}", figures(marching.lose_a_tenth())));
        let names: Vec<&str> = stage.places.iter().map(|&place| view.name(place)).collect();
        format!("Turn {turn}: {}{}.", names.join(", then "), cost.unwrap_or_default())
    });
    lines.collect()
}

/// Where it may meet the enemy, and whether it will be fed.
fn hazards(view: &View, force: &Force) -> Vec<String> {
    let country = &view.charter.country;
    let route =
        force.march.as_ref().filter(|_| !waits(view, force)).map_or(&[][..], |march| &march.route);
    let this_turn = force.itinerary(country).next().filter(|_| !route.is_empty());
    let this_turn = this_turn.map(|stage| stage.places).unwrap_or_default();
    let blocked = this_turn.iter().find(|place| view.sightings.contains_key(place));
    let end = blocked.or(this_turn.last()).copied().unwrap_or(force.place);
    let mut notes = Vec::new();
    for (&place, sighting) in &view.sightings {
        let (who, at) = (enemy(sighting), view.name(place));
        let when =
            if sighting.current { String::new() } else { format!(" in turn {}", sighting.turn) };
        let is_free = !view.is_besieging(place, force.side);
        if route.contains(&place) {
            let walls = if country[place].fort {
                " If he is in the fort, it takes more figures than his to besiege him."
            } else {
                ""
            };
            notes.push(format!("In its way: {who}, seen at {at}{when}.{walls}"));
        } else if is_free && country.neighbours(place, force.side.enemy()).any(|next| next == end) {
            notes.push(format!("One link from {}: {who}, seen at {at}{when}.", view.name(end)));
        }
    }
    let side = view.forces.iter().filter(|other| other.side == force.side);
    let in_sight = fog::in_sight(&view.charter, force.side, side, &view.holders);
    let unseen = route.iter().filter(|place| !in_sight.contains(place)).count();
    if unseen > 0 {
        notes.push(format!(
            "Its route has {} that you cannot see.",
            count(unseen, "place", "places")
        ));
    }
    notes.push(match (view.supplied(force.side).contains(&end), force.cut_off) {
        (false, _) => format!(
            "At {} it would be cut off, and lose {}.",
            view.name(end),
            figures(force.tenth())
        ),
        (true, true) => format!(
            "It was cut off last turn, though no enemy that you have seen bars the road from {}.",
            view.name(end)
        ),
        (true, false) => format!("At {} it would be in supply.", view.name(end)),
    });
    notes
}
