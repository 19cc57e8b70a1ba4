//! Reads a campaign's file, and starts a war from it.

mod armies;
mod map;

use super::country::PlaceId;
use super::fog;
use super::force::{Force, Levy};
use super::setup::{Settings, Setup};
use super::side::{BySide, Side};
use super::war::{History, War};
use crate::board::{Engagement, Seat, Troop, Way};
use crate::engine::{Registry, Seating, Section};
use chrono::NaiveDate;
use std::collections::BTreeMap;
use std::sync::Arc;

pub const MAX_TURNS: u32 = 52;
/// The default of the option `last_turn`.
const USUAL_TURNS: u32 = 12;
const SEATS_A_SIDE: u32 = 3;
const MAX_POINTS: u32 = 10_000;

pub struct Scenario {
    setup: Setup,
    briefings: BySide<String>,
    score: BySide<u32>,
    holders: BTreeMap<PlaceId, Side>,
    forces: Vec<Force>,
    levies: Vec<Levy>,
}

pub fn read(file: &Section<'_>, title: &str, registry: &Registry) -> Option<Scenario> {
    let (battle_rules, troops) = battle_rules(file, registry).unzip();
    let settings = settings(file, battle_rules.unwrap_or_default());
    let mut map = map::read(file);
    let armies = armies::read(file, &mut map, troops, last_turn(file))?;

    let setup =
        Setup { title: title.to_owned(), country: map.country, sides: armies.sides, settings };
    map::check_reach(file, &setup);

    let armies::Armies { briefings, score, holders, forces, levies, .. } = armies;
    Some(Scenario { setup, briefings, score, holders, forces, levies })
}

fn battle_rules(file: &Section<'_>, registry: &Registry) -> Option<(String, &'static [Troop])> {
    let name: String = file.need("battle_rules")?;
    let found =
        registry.rules(&name).ok().and_then(|rules| Some((rules.name.to_owned(), rules.troops()?)));
    if found.is_none() {
        let able = registry.rules.iter().filter(|rules| rules.troops().is_some());
        let able = crate::words::list_or(able.map(|rules| rules.name));
        file.fault("battle_rules", format!("no battle rules are called \"{name}\"; use {able}"));
    }
    found
}

fn settings(file: &Section<'_>, battle_rules: String) -> Settings {
    let figures = || 1..=Registry::MAX_FIGURES;
    let medium = file.number("medium_force", figures()).unwrap_or(30);
    let large = file.number("large_force", figures()).unwrap_or(medium * 7 / 3);
    if large <= medium {
        file.fault(
            "large_force",
            format!("a large force is no larger than a medium one; make it over {medium}"),
        );
    }

    Settings {
        battle_rules,
        way: Way::OneMail,
        last_turn: MAX_TURNS,
        table_days: Engagement::usual_table_days(),
        winning_lead: file.number("winning_lead", 1..=MAX_POINTS).unwrap_or(30),
        battle_points: file.number("battle_points", 0..=100).unwrap_or(2),
        medium,
        large,
        men_a_figure: file.number("men_a_figure", 1..=1000),
        begins: date(file, "begins"),
        days_a_turn: file.number("days_a_turn", 1..=366).unwrap_or(7),
    }
}

/// The file's own `last_turn` option. The engine validates options, so no fault is reported here.
fn last_turn(file: &Section<'_>) -> u32 {
    let options: toml::Table = file
        .get::<toml::Value>("options")
        .and_then(|value| value.try_into().ok())
        .unwrap_or_default();
    options
        .get("last_turn")
        .map_or(USUAL_TURNS, |turn| turn.clone().try_into().unwrap_or(MAX_TURNS))
}

/// Reads a date, given either as a string or as a TOML date.
fn date(section: &Section<'_>, key: &str) -> Option<NaiveDate> {
    let date = match section.get(key)? {
        toml::Value::String(text) => text.trim().parse().ok(),
        toml::Value::Datetime(date) => date.to_string().parse().ok(),
        _ => None,
    };

    if date.is_none() {
        section.fault(key, format!("{key} is not a date; write it like 1777-07-01"));
    }
    date
}

/// A side's first seat bears its name, and the others a number too.
fn seat(side: &Seat, number: u32) -> Seat {
    if number == 1 { side.clone() } else { Seat::new(&format!("{side}-{number}")) }
}

impl Scenario {
    pub fn seating(&self) -> Seating {
        let rank = |number| {
            self.setup.sides.0.iter().map(move |side_setup| seat(&side_setup.seat, number))
        };
        Seating {
            seats: (1..=SEATS_A_SIDE).flat_map(rank).collect(),
            required: rank(1).collect(),
            usual: 2,
        }
    }

    pub fn start(&self, seats: &[Seat], way: Way, last_turn: u32, table_days: u32) -> War {
        let settings = Settings { way, last_turn, table_days, ..self.setup.settings.clone() };
        let mut war = War {
            setup: Arc::new(Setup { settings, ..self.setup.clone() }),
            briefings: self.briefings.clone(),
            seats: seats.to_vec(),
            turn: 1,
            forces: self.forces.clone(),
            levies: self
                .levies
                .iter()
                .filter(|levy| levy.can_come_by(last_turn))
                .cloned()
                .collect(),
            holders: self.holders.clone(),
            sieges: BTreeMap::new(),
            score: self.score,
            sightings: BySide::default(),
            pending: Vec::new(),
            clashes: Vec::new(),
            history: History::default(),
            ending: None,
        };

        for force in &war.forces {
            war.history.manpower[force.side].raised += force.figures();
        }

        war.fill_vacancies();
        war.record_totals(Vec::new());
        fog::update(&mut war);
        war
    }
}
