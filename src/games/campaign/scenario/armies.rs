//! Reads the two sides of a campaign's file, with their forces and reinforcements.

use super::map::MapReader;
use super::{MAX_POINTS, MAX_TURNS, SEATS_A_SIDE, seat};
use crate::board::{Seat, Troop, UnitId};
use crate::engine::Section;
use crate::engine::reporting::opposing_coats;
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::force::{Call, Force, Levy, Unit};
use crate::games::campaign::orders::{fault_in_force_name, plain_name};
use crate::games::campaign::setup::SideSetup;
use crate::games::campaign::side::{BySide, Side};
use crate::scene::Coat;
use crate::words::list_or;
use std::collections::{BTreeMap, BTreeSet};

/// A unit's number has two digits on a map. No army of so many can pass the limit on figures.
const MAX_UNITS: usize = 99;
const LONGEST_NAME: usize = 40;
const LONGEST_BRIEFING: usize = 5_000;

pub struct Armies {
    pub sides: BySide<SideSetup>,
    pub briefings: BySide<String>,
    pub score: BySide<u32>,
    pub holders: BTreeMap<PlaceId, Side>,
    pub forces: Vec<Force>,
    pub levies: Vec<Levy>,
}

struct SideReader<'a> {
    map: &'a mut MapReader,
    /// What the battle rules can field, if they are known.
    troops: Option<&'static [Troop]>,
    last_turn: u32,
    units: usize,
    names: BTreeSet<(Side, String)>,
    /// Where a side starts with a force, a base or a holding.
    claims: BTreeMap<PlaceId, Side>,
    forces: Vec<Force>,
    levies: Vec<Levy>,
}

pub fn read(
    file: &Section<'_>,
    map: &mut MapReader,
    troops: Option<&'static [Troop]>,
    last_turn: u32,
) -> Option<Armies> {
    let sections = file.sections("side");
    let mut reader = SideReader {
        map,
        troops,
        last_turn,
        units: 0,
        names: BTreeSet::new(),
        claims: BTreeMap::new(),
        forces: Vec::new(),
        levies: Vec::new(),
    };

    let sides = sections.iter().zip(Side::BOTH.into_iter().cycle());
    let read: Vec<_> = sides.map(|(section, side)| reader.side(section, side)).collect();
    let Ok([first, second]) = <[_; 2]>::try_from(read) else {
        file.fault(
            "side",
            format!("a war has two sides, not {}; write two [[side]] tables", sections.len()),
        );
        return None;
    };

    let ((mut first, first_briefing, first_score), (mut second, briefing, score)) =
        (first?, second?);
    if first.seat == second.seat {
        sections[1].fault("name", format!("both sides are called {}; rename one", first.seat));
    }
    [first.coat, second.coat] = opposing_coats([&first.seat, &second.seat]);

    let SideReader { map, mut claims, forces, levies, .. } = reader;
    claims.retain(|&place, _| {
        map.country[place].points > 0 || [first.base, second.base].contains(&place)
    });

    Some(Armies {
        sides: BySide([first, second]),
        briefings: BySide([first_briefing, briefing]),
        score: BySide([first_score, score]),
        holders: claims,
        forces,
        levies,
    })
}

/// As many as fit one square of a battlefield.
fn most_figures(troop: Troop) -> u32 {
    match troop {
        Troop::Line | Troop::Militia | Troop::Grenadiers | Troop::Light => 24,
        Troop::Cavalry => 12,
        Troop::Gun | Troop::Mortar => 6,
        Troop::Commander => 1,
    }
}

impl SideReader<'_> {
    /// A side's setup, briefing and opening score.
    fn side(&mut self, section: &Section<'_>, side: Side) -> Option<(SideSetup, String, u32)> {
        let name = section.require("name").then(|| section.text("name", LONGEST_NAME)).flatten();
        let first_seat = Seat::new(&crate::words::fold(name.as_deref().unwrap_or("nameless")));
        if first_seat.as_str().is_empty() || !first_seat.as_str().chars().all(char::is_alphabetic) {
            section
                .fault("name", "a side's name is that of its seat; make it one word, like british");
        }

        let people = section.text("people", LONGEST_NAME);
        let briefing = section.text("briefing", LONGEST_BRIEFING).unwrap_or_default();
        let score = section.number("score", 0..=MAX_POINTS).unwrap_or(0);

        let base = self.map.place(section, "base");
        let depots = self.map.places(section, "depots");
        base.into_iter().for_each(|base| self.claim(section, "base", base, side));
        for place in self.map.places(section, "holds") {
            self.claim(section, "holds", place, side);
            if self.map.country[place].points == 0 && Some(place) != base {
                let name = &self.map.country[place].name;
                section.fault(
                    "holds",
                    format!("only key places are held; give {name} points, or take it out"),
                );
            }
        }

        self.map.add_links(section, Some(side));
        let forces = section.sections("force");
        if forces.is_empty() {
            section.fault("force", "this side has no army; add a [[side.force]] table");
        }
        forces.iter().for_each(|force| self.force(force, side, &first_seat));

        let people = people.unwrap_or_else(|| format!("the {} forces", first_seat.title()));
        Some((
            SideSetup { seat: first_seat, people, coat: Coat::Blue, base: base?, depots },
            briefing,
            score,
        ))
    }

    fn claim(&mut self, section: &Section<'_>, key: &str, place: PlaceId, side: Side) {
        if *self.claims.entry(place).or_insert(side) != side {
            let name = &self.map.country[place].name;
            section.fault(key, format!("both sides start at {name}; leave it to one of them"));
        }
    }

    fn force(&mut self, section: &Section<'_>, side: Side, first_seat: &Seat) {
        let name = section.need::<String>("name").map(|name| name.trim().to_owned());
        let place = self.map.place(section, "at");
        let seat = seat(first_seat, section.number("seat", 1..=SEATS_A_SIDE).unwrap_or(1));
        let posture = section.word("posture").unwrap_or_default();

        let turn = section.number("turn", 1..=MAX_TURNS).filter(|&turn| turn > 1);
        if let Some(turn) = turn.filter(|&turn| turn > self.last_turn) {
            section.fault("turn", format!("the war is over before turn {turn}; bring this force sooner, or raise last_turn"));
        }

        let region = self.map.places(section, "rises");
        let units = section.sections("units");
        if units.is_empty() {
            section.fault("units", "this force has nobody in it; list its units");
        }
        let units = units.iter().filter_map(|unit| self.unit(unit)).collect();

        let (Some(name), Some(place)) = (name, place) else { return };
        if let Some(fault) = fault_in_force_name(&name) {
            section.fault("name", format!("{fault}; rename \"{name}\""));
        } else if !self.names.insert((side, plain_name(&name).replace(' ', ""))) {
            section.fault("name", format!("this side has two forces called {name}; rename one"));
        }

        let force = Force { posture, ..Force::new(name, side, seat, place, units) };
        match (turn, region.is_empty()) {
            (None, true) => {
                self.claim(section, "at", place, side);
                self.forces.push(force);
            }
            (Some(turn), true) => self.levies.push(Levy { force, call: Call::Turn(turn) }),
            (None, false) => self.levies.push(Levy { force, call: Call::Invasion(region) }),
            (Some(_), false) => {
                section.fault("rises", "a force has a turn or rises, not both; take one out")
            }
        }
    }

    fn unit(&mut self, section: &Section<'_>) -> Option<Unit> {
        self.units += 1;
        if self.units == MAX_UNITS + 1 {
            let limit =
                format!("a war has {MAX_UNITS} units at most, so its figures stay under 5,000");
            section.fault("name", format!("{limit}; take some out"));
        }

        let name = section.require("name").then(|| section.text("name", LONGEST_NAME)).flatten();
        let troop = section.require("troop").then(|| section.word("troop")).flatten();
        let most = troop.map_or(most_figures(Troop::Line), most_figures);
        let figures =
            section.require("figures").then(|| section.number("figures", 1..=most)).flatten();
        let troop = troop?;

        if let Some(fielded) = self.troops.filter(|fielded| !fielded.contains(&troop)) {
            section.fault(
                "troop",
                format!("these battle rules cannot field {troop}; use {}", list_or(fielded)),
            );
        }

        let id = UnitId(u16::try_from(self.units).ok()?);
        Some(Unit {
            id,
            name: name?,
            troop,
            figures: figures?,
            honours: Vec::new(),
            wounded: Vec::new(),
        })
    }
}
