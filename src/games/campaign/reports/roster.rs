//! The lists of a report: forces, key places, and who is still to come.

use super::{adjective, figures, hostile, next_place, places, receipt};
use crate::board::{Troop, Worth};
use crate::engine::StepReport;
use crate::engine::reporting::{Prompt, roster, section};
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::force::{Call, Force, Unit};
use crate::games::campaign::generals::Officer;
use crate::games::campaign::view::View;
use crate::page::{Block, Map, RosterEntry};
use crate::words::{count, list, list_or, sentence, thousands};
use itertools::Itertools;

const OWN_HEADING: &str = "Your forces";

pub fn prompt(view: &View, report: &StepReport) -> Prompt {
    let own = || view.forces.iter().filter(|force| view.commands(force));
    let lines = own().map(|force| {
        let reach = (!force.shut_in).then(|| reach(view, force));
        entry(view, force, doings(view, force).into_iter().chain(reach).collect())
    });
    let musters = own().map(|force| {
        let brief = |unit: &Unit| {
            format!("{} ({}), {}", unit.name, unit.id, men(view, unit, view.turn == 1))
        };
        let units = format!("{}: {}.", force.name, force.units.iter().map(brief).join("; "));
        Block::Note([units].into_iter().chain(quality(view, force)).join(" "))
    });
    let arrivals = view.arrivals.iter().filter(|force| view.commands(force));
    let arrivals = list(arrivals.map(|force| &force.name));
    let arrivals = (!arrivals.is_empty()).then(|| {
        Block::Note(format!("{arrivals} will arrive next turn, and can be given orders now."))
    });

    let units = if view.setup.settings.has_own_rules() { "Your units" } else { "Your regiments" };

    Prompt {
        maps: report.maps.iter().map(|map| Map { caption: String::new(), ..map.clone() }).collect(),
        choices: section(OWN_HEADING, roster(lines).into_iter().chain(arrivals)),
        reference: [section(units, musters), the_rest(view)].concat(),
        ..Prompt::default()
    }
}

pub fn forces(view: &View) -> Vec<Block> {
    [section(OWN_HEADING, listed(view, |force| view.commands(force))), the_rest(view)].concat()
}

fn listed(view: &View, is_listed: impl Fn(&Force) -> bool) -> Option<Block> {
    // In a large war, everybody else's units would bury the reader's own.
    let is_large =
        !view.setup.has_two_sides() || view.seats.iter().any(|it| it.own_name().is_some());
    let is_brief = |force: &Force| is_large && view.own.is_some() && !view.commands(force);

    roster(view.forces.iter().filter(|force| is_listed(force)).map(|force| {
        let units = force.units.iter().filter(|_| !is_brief(force)).map(|unit| muster(view, unit));
        entry(
            view,
            force,
            doings(view, force).into_iter().chain(quality(view, force)).chain(units).collect(),
        )
    }))
}

/// All but the reader's own forces.
fn the_rest(view: &View) -> Vec<Block> {
    let is_hungry = view.ending.is_none() && view.forces.iter().any(|force| force.cut_off);
    let hunger = "A force that is cut off loses a tenth each turn, until a road is open.";
    let mut blocks = Vec::from_iter(is_hungry.then(|| Block::Note(hunger.to_owned())));

    // With couriers, the report's story has all that is known of allies.
    for side in view.setup.all_sides().iter().filter(|_| !view.has_couriers()) {
        let heading = match view.side() {
            Some(own) if own == side && view.friends().len() > 1 => {
                "The rest of your side".to_owned()
            }
            Some(own) if own == side => "Your allies' forces".to_owned(),
            _ if view.friends().contains(side) => {
                format!("Your {} allies", adjective(&view.setup, side))
            }
            _ => format!("The {} forces", adjective(&view.setup, side)),
        };
        let forces = listed(view, |force| force.side == side && !view.commands(force));
        blocks.extend(section(heading, forces));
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
        state: format!("{} at {}", figures(view, force.figures()), view.name(force.place)),
        notes,
        orders: Vec::new(),
    }
}

/// Who commands a force, what ails it, and what it is doing.
fn doings(view: &View, force: &Force) -> Vec<String> {
    let mut notes = Vec::new();
    if view.ending.is_some() {
        return notes;
    }

    if view.side().is_some() && !view.commands(force) {
        notes.push(format!("Commanded by {}.", force.seat.title()));
    }
    if force.cut_off {
        notes.push("Cut off from supply.".to_owned());
    }

    let fighting = view.pending.iter().any(|clash| clash.place == force.place);
    notes.push(if fighting && !force.shut_in {
        "In battle.".to_owned()
    } else {
        sentence(&receipt::intent_here(view, force))
    });
    notes
}

/// Who leads a force, and what it is worth if that is not its number.
fn quality(view: &View, force: &Force) -> Vec<String> {
    let officers = force.generals.officers.iter().map(|Officer { general, due }| {
        let wound = due.filter(|_| view.ending.is_none());
        let wound =
            wound.map(|due| format!(", wounded until turn {}", due + 1)).unwrap_or_default();
        format!("{} (rated {}{wound})", general.name, general.rating)
    });
    let deputy = force.commander().filter(|_| force.generals.senior().is_none());
    let deputy = deputy.map(|deputy| format!("a deputy (rated {})", deputy.rating));
    let leaders = deputy.into_iter().chain(officers).join(", then ");

    let worth = (force.weight() / 10) as u32;
    let worth = (worth != force.figures()).then(|| format!("It fights as {}.", thousands(worth)));
    (!leaders.is_empty()).then(|| format!("Led by {leaders}.")).into_iter().chain(worth).collect()
}

/// The last link of each way that a force can go in one turn, the nearest first.
fn last_links(view: &View, force: &Force) -> Vec<(PlaceId, PlaceId)> {
    let stages = view.setup.country.stages(force.place, force.mobility(false));
    let links =
        stages.iter().sorted_by_key(|stage| stage.len()).filter_map(|stage| match stage[..] {
            [to] => Some((force.place, to)),
            [through, to] => (!view.sightings.contains_key(&through)).then_some((through, to)),
            _ => None,
        });
    links.unique_by(|(_, to)| to.0).collect()
}

/// The places that a force can get to in one turn.
pub fn in_reach(view: &View, force: &Force) -> Vec<PlaceId> {
    last_links(view, force).into_iter().map(|(_, to)| to).collect()
}

fn reach(view: &View, force: &Force) -> String {
    let names = last_links(view, force).into_iter().map(|(from, to)| {
        let enemy = view
            .sightings
            .get(&to)
            .map(|seen| format!(" ({})", hostile(&view.setup, seen.sides())));
        format!("{}{}", next_place(view, from, to), enemy.unwrap_or_default())
    });

    match list_or(names.unique()) {
        none if none.is_empty() => "No road from here will take its guns.".to_owned(),
        names => format!("Can reach {names}."),
    }
}

fn small_print(mut sentences: impl Iterator<Item = String>) -> Option<Block> {
    Some(sentences.join(" ")).filter(|text| !text.is_empty()).map(Block::Note)
}

/// What a unit is worth never changes, so a turn's brief list gives it only once. `rules` has it too.
fn men(view: &View, unit: &Unit, gives_worth: bool) -> String {
    let number = thousands(unit.figures);
    let name = unit.troop_name();
    let men = match name.parse() {
        Ok(Troop::Gun | Troop::Mortar) if unit.kind.is_none() => {
            format!("a {name} and {}", count(unit.figures, "gunner", "gunners"))
        }
        Ok(Troop::Gun | Troop::Mortar) => format!("{} with {name}s", figures(view, unit.figures)),
        Ok(Troop::Light) => format!("{number} light infantry"),
        _ => format!("{number} {name}"),
    };

    let worth =
        (gives_worth && unit.worth() != Worth::ONE).then(|| format!("worth {} each", unit.worth()));
    let wounded: u32 = unit.wounded.iter().map(|wounded| wounded.figures).sum();
    let wounded = (wounded > 0 && view.ending.is_none())
        .then(|| format!("and {} mending", thousands(wounded)));
    [men].into_iter().chain(unit.note.clone()).chain(worth).chain(wounded).join(", ")
}

fn muster(view: &View, unit: &Unit) -> String {
    let mut line = format!("No. {}, {}: {}", unit.id, unit.name, men(view, unit, true));
    if !unit.honours.is_empty() {
        line += &format!(". Honours: {}", places(view, &unit.honours));
    }

    line + "."
}

fn key_places(view: &View) -> Vec<Block> {
    let setup = &view.setup;
    let holdings = setup.all_sides().iter().map(Some).chain([None]).filter_map(|holder| {
        let is_theirs = |place: &PlaceId| {
            (setup.country[*place].points > 0 || holder.is_some())
                && view.holders.get(place).copied() == holder
        };
        let worth = |place| format!("{} ({})", view.name(place), setup.country[place].points);
        let held = list(setup.country.ids().filter(is_theirs).map(worth));
        let who =
            holder.map_or("nobody holds".to_owned(), |side| format!("{} hold", setup.people(side)));
        (!held.is_empty()).then(|| sentence(&format!("{who} {held}")))
    });

    let sources =
        view.side().filter(|&side| view.ending.is_none() && !view.out.contains(side)).map(|side| {
            let is_open =
                |place: &PlaceId| !view.sightings.get(place).is_some_and(|seen| seen.current);
            let sources = setup.sources(side, &view.out).filter(is_open).unique_by(|place| place.0);
            match list_or(sources.map(|place| view.name(place))) {
                none if none.is_empty() => {
                    "The enemy is at every source of your supplies.".to_owned()
                }
                sources => format!("Your supplies come from {sources}."),
            }
        });

    section("Key places, and their points", small_print(holdings.chain(sources)))
}

fn schedule(view: &View) -> Vec<Block> {
    let levies = view.schedule.iter().sorted_by_key(|levy| match levy.call {
        Call::Turn(turn) => turn,
        Call::Invasion(_) => u32::MAX,
    });

    let arrivals = levies.map(|levy| {
        let side = adjective(&view.setup, levy.side);
        let secret = if levy.secret { ", unknown to the enemy" } else { "" };
        let who = format!(
            "{} ({side}, {}) at {}{secret}",
            levy.name,
            figures(view, levy.figures),
            view.name(levy.place)
        );

        let when = match &levy.call {
            Call::Turn(turn) if *turn > view.turn => format!("For turn {turn}"),
            Call::Turn(_) if view.has_couriers() => "Due by now".to_owned(),
            Call::Turn(_) => "Overdue".to_owned(),
            Call::Invasion(region) => {
                let enemies = view.setup.enemies(levy.side).without(view.out.sides());
                let invaders = list_or(enemies.iter().map(|side| view.setup.people(side)));
                let places = list_or(region.iter().map(|&place| view.name(place)));
                format!("If {invaders} enter {places}")
            }
        };
        (when, who)
    });

    let arrivals = arrivals.collect_vec();
    let lines = arrivals.chunk_by(|one, other| one.0 == other.0).map(|together| {
        format!("{}: {}.", together[0].0, together.iter().map(|(_, who)| who).join("; "))
    });
    section("Still to come", small_print(lines))
}
