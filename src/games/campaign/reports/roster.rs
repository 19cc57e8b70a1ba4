//! The lists of a report: forces, key places, and who is still to come.

use super::{adjective, figures, places, receipt};
use crate::board::Troop;
use crate::engine::reporting::{bullets, section, table};
use crate::games::campaign::force::{Call, Force, Unit};
use crate::games::campaign::side::Side;
use crate::games::campaign::view::View;
use crate::page::{Block, RosterEntry};
use crate::words::{count, list_or, sentence};
use itertools::Itertools;

pub fn forces(view: &View) -> Vec<Block> {
    let roster = |heading: String, listed: &dyn Fn(&Force) -> bool| {
        let entries = view
            .forces
            .iter()
            .filter(|force| listed(force))
            .map(|force| entry(view, force, notes(view, force)));
        section(
            heading,
            Some(entries.collect_vec()).filter(|entries| !entries.is_empty()).map(Block::Roster),
        )
    };

    let mut blocks = roster("Your forces".to_owned(), &|force| view.commands(force));
    for side in Side::BOTH {
        let heading = match view.side() {
            Some(own) if own == side => "Your allies' forces".to_owned(),
            _ => format!("The {} forces", adjective(&view.setup, side)),
        };
        blocks.extend(roster(heading, &|force| force.side == side && !view.commands(force)));
    }

    blocks.extend(key_places(view));
    if view.ending.is_none() {
        blocks.extend(schedule(view));
    }
    blocks
}

pub fn entry(view: &View, force: &Force, notes: Vec<String>) -> RosterEntry {
    RosterEntry {
        badge: String::new(),
        coat: view.setup.sides[force.side].coat,
        name: force.name.clone(),
        state: format!("{} at {}", figures(force.figures()), view.name(force.place)),
        notes,
    }
}

fn notes(view: &View, force: &Force) -> Vec<String> {
    let mut notes = Vec::new();
    if view.ending.is_none() {
        if view.side().is_some() && !view.commands(force) {
            notes.push(format!("Commanded by {}.", force.seat));
        }
        if force.cut_off {
            notes.push(
                "Cut off from supply: it loses a tenth each turn until a road is open.".to_owned(),
            );
        }

        let fighting = view.pending.iter().any(|clash| clash.place == force.place);
        notes.push(if fighting && !force.shut_in {
            "In battle.".to_owned()
        } else {
            sentence(&receipt::intent(view, force))
        });
        notes.extend(
            (view.commands(force) && !force.shut_in && !fighting).then(|| reach(view, force)),
        );
    }

    notes.extend(force.units.iter().map(|unit| muster(view, unit)));
    notes
}

fn reach(view: &View, force: &Force) -> String {
    let stages = view.setup.country.stages(force.place, force.mobility(false));
    let clear =
        stages.iter().filter(|stage| stage.len() == 1 || !view.sightings.contains_key(&stage[0]));
    let ends = clear.sorted_by_key(|stage| stage.len()).filter_map(|stage| stage.last().copied());

    let names = ends.unique_by(|place| place.0).map(|place| {
        let enemy = if view.sightings.contains_key(&place) { " (enemy)" } else { "" };
        format!("{}{enemy}", view.name(place))
    });
    format!("In one turn it can reach {}.", list_or(names))
}

fn muster(view: &View, unit: &Unit) -> String {
    let men = match unit.troop {
        Troop::Gun | Troop::Mortar => {
            format!("a {} and {}", unit.troop, count(unit.figures, "gunner", "gunners"))
        }
        Troop::Light => format!("{} light infantry", unit.figures),
        troop => format!("{} {troop}", unit.figures),
    };

    let mut line = format!("No. {}, {}: {men}", unit.id, unit.name);
    let wounded: u32 = unit.wounded.iter().map(|wounded| wounded.figures).sum();
    if wounded > 0 && view.ending.is_none() {
        line += &format!(", and {wounded} mending");
    }
    if !unit.honours.is_empty() {
        line += &format!(". Honours: {}", places(view, &unit.honours));
    }

    line + "."
}

fn key_places(view: &View) -> Vec<Block> {
    let setup = &view.setup;
    let rows = setup.country.ids().filter(|&place| setup.is_holdable(place)).map(|place| {
        let site = &setup.country[place];
        let marks = [
            (setup.is_base(place), "base"),
            (site.fort, "fort"),
            (view.sieges.contains_key(&place), "besieged"),
        ];
        let marks = marks.iter().filter(|(is, _)| *is).map(|(_, mark)| mark).join(", ");
        let name =
            if marks.is_empty() { site.name.clone() } else { format!("{} ({marks})", site.name) };
        let holder =
            view.holders.get(&place).map_or("nobody".to_owned(), |&side| adjective(setup, side));
        [name, site.points.to_string(), holder]
    });

    let sources = view.side().filter(|_| view.ending.is_none()).map(|side| {
        let sources = list_or(setup.sides[side].sources().map(|place| view.name(place)));
        Block::Note(format!("Your supplies come from {sources}."))
    });

    section("Key places", table(["Place", "Points", "Held by"], rows).into_iter().chain(sources))
}

fn schedule(view: &View) -> Vec<Block> {
    let levies = view.schedule.iter().sorted_by_key(|levy| match levy.call {
        Call::Turn(turn) => turn,
        Call::Invasion(_) => u32::MAX,
    });

    let lines = levies.map(|levy| {
        let side = adjective(&view.setup, levy.side);
        let who = format!(
            "{} ({side}, {}) at {}",
            levy.name,
            figures(levy.figures),
            view.name(levy.place)
        );
        let mut own = view.arrivals.iter().filter(|force| view.commands(force));
        let takes_orders = own.any(|force| force.side == levy.side && force.name == levy.name);

        match &levy.call {
            Call::Turn(turn) if *turn > view.turn && takes_orders => {
                format!("For turn {turn}: {who}. You may give it orders now.")
            }
            Call::Turn(turn) if *turn > view.turn => format!("For turn {turn}: {who}."),
            Call::Turn(_) => format!("Overdue: {who}."),
            Call::Invasion(region) => {
                let invaders = view.setup.people(levy.side.enemy());
                format!(
                    "If {invaders} enter {}: {who}.",
                    list_or(region.iter().map(|&place| view.name(place)))
                )
            }
        }
    });

    section("Still to come", bullets(lines))
}
