//! Reads a scenario file's two lists of units.

use super::MAX_TURNS;
use super::file::{name, post};
use crate::board::{Ground, Troop, UnitId};
use crate::engine::{Registry, Section};
use crate::games::sweet::table::{Numbers, Side, Unit};
use std::collections::BTreeSet;

const MAX_UNITS: usize = 250;
const HIGHEST_NUMBER: u32 = 999;
/// The second army is numbered from the next multiple of this, plus one: 21 in the usual case.
const NUMBERS_PER_ARMY: u32 = 20;

/// Each unit, and its figures. The army whose seat comes first in the alphabet is numbered from 1.
pub fn read(
    sections: &[Option<Section<'_>>; 2],
    ground: Option<&Ground>,
    numbers: &Numbers,
) -> Vec<(Unit, u32)> {
    let mut armies: Vec<_> =
        Side::BOTH.into_iter().filter_map(|side| Some((side, sections[side].as_ref()?))).collect();
    armies.sort_by_key(|(_, army)| army.get::<String>("seat").map(|seat| seat.to_lowercase()));

    let mut units = Vec::new();
    let mut used = BTreeSet::new();
    for (side, army) in armies {
        let entries = army.sections("units");
        if !(1..=MAX_UNITS).contains(&entries.len()) {
            army.fault(
                "units",
                format!("this army has {} units; list 1 to {MAX_UNITS}", entries.len()),
            );
        }

        let mut last =
            used.last().map_or(0, |&highest: &u32| highest.next_multiple_of(NUMBERS_PER_ARMY));
        for entry in &entries {
            last = entry.number("number", 1..=HIGHEST_NUMBER).unwrap_or(last + 1);
            if !used.insert(last) {
                entry.fault(
                    "number",
                    format!("two units have the number {last}; give this one another"),
                );
            }
            units.extend(unit(entry, UnitId(last as u16), side, ground, numbers));
        }

        let figures: u32 = units.iter().map(|(_, figures)| figures).sum();
        if figures > Registry::MAX_FIGURES {
            army.fault(
                "units",
                format!("there are {figures} figures; keep to {}", Registry::MAX_FIGURES),
            );
        }
    }
    units
}

fn unit(
    entry: &Section<'_>,
    id: UnitId,
    side: Side,
    ground: Option<&Ground>,
    numbers: &Numbers,
) -> Option<(Unit, u32)> {
    let name = entry.require("name").then(|| name(entry, "name")).flatten();
    let troop = entry.require("troop").then(|| entry.word::<Troop>("troop")).flatten();
    let most = troop.map_or(u32::MAX, |troop| numbers.most_in_unit(troop));
    let figures = entry.number("figures", 1..=most);
    if troop != Some(Troop::Commander) {
        entry.require("figures");
    }

    let post = post(entry, ground);
    let arrives = entry.number("arrives", 1..=MAX_TURNS);
    let fixed = entry.get("fixed").unwrap_or(false);
    let open: Option<bool> = entry.get("open");
    if fixed || arrives.is_some() {
        entry.require("at");
    }

    let usual = Unit::new(id, side, &name?, troop?);
    let unit = Unit { post, arrives, fixed, open: open.unwrap_or(usual.open), ..usual };
    Some((unit, figures.unwrap_or(1)))
}
