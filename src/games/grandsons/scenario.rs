//! Reads a scenario file for the rug, and starts a game from it.

use super::muster::{ArmySetup, CompanySetup, edge_square};
use super::rug::{FULL_COMPANY, Rug, Settings};
use crate::board::{Facing, Seat, Square, Troop};
use crate::engine::{OptionSpec, Options, Section, Values};
use crate::scene::Coat;
use itertools::Itertools;
use std::ops::RangeInclusive;

/// Each seat, its coat, and the way that it faces from its edge.
pub const SEATS: [(&str, Coat, Facing); 4] = [
    ("red", Coat::Red, Facing::North),
    ("blue", Coat::Blue, Facing::South),
    ("green", Coat::Green, Facing::East),
    ("yellow", Coat::Yellow, Facing::West),
];

pub const OPTIONS: &[OptionSpec] = &[TURNS, LAST_TURN, SHORT, GUNS];

const TURNS: OptionSpec = OptionSpec {
    name: "turns",
    values: Values::OneOf(&["together", "alternate"]),
    default: "together",
    meaning: "whether all write their orders at once, or each waits for the one before",
};
const LAST_TURN: OptionSpec = OptionSpec {
    name: "last_turn",
    values: Values::Number(1, 100),
    default: "15",
    meaning: "after this turn, whoever has the most soldiers wins",
};
const SHORT: OptionSpec = OptionSpec {
    name: "short",
    values: Values::Flag,
    default: "false",
    meaning: "the game ends as soon as one player is out",
};
const GUNS: OptionSpec = OptionSpec {
    name: "guns",
    values: Values::Flag,
    default: "false",
    meaning: "each player has a gun and limber (a house rule)",
};

const SIZES: RangeInclusive<u8> = 8..=16;
const USUAL_SIZE: u8 = 10;
const USUAL_GUNNERS: u8 = 4;
/// Squares left free at each end of an edge: the corner, and a place for the gun.
const MARGIN: u8 = 2;

pub struct Scenario {
    title: String,
    size: u8,
    /// Each seat's army, with the gun that the `guns` option adds as its last company.
    setups: Vec<ArmySetup>,
}

#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Infantry {
    Line,
    Grenadiers,
}

/// A company as the file lists it.
#[derive(Clone)]
struct CompanySpec {
    troop: Troop,
    figures: u8,
    square: Option<Square>,
    facing: Option<Facing>,
}

impl Scenario {
    pub fn read(file: &Section<'_>, title: &str) -> Option<Scenario> {
        let size = file.number("size", SIZES).unwrap_or(USUAL_SIZE);
        let gunners = file.number("gunners", 1..=FULL_COMPANY).unwrap_or(USUAL_GUNNERS);

        file.require("companies");
        let mut common = companies(file, size);
        if common.iter_mut().filter_map(|company| company.square.take()).count() > 0 {
            file.fault(
                "companies",
                "every seat shares this list; use \"at\" under a seat, like [red]",
            );
        }

        let common_officer = officer(file, &common, None);

        let setups = SEATS.map(|(name, coat, facing)| {
            let own = file.section(name);
            let listed = own.as_ref().map(|own| companies(own, size)).unwrap_or_default();
            let listed = if listed.is_empty() { common.clone() } else { listed };
            let escort =
                own.map_or(common_officer, |own| officer(&own, &listed, Some(common_officer)));
            let seat = Seat::new(name);
            ArmySetup {
                title: seat.title(),
                seat,
                coat,
                recruits: line_up(&listed, gunners, size, facing),
                officer: Some(escort).filter(|number| *number > 0),
                commander: None,
            }
        });

        check_room(file, &setups);
        Some(Scenario { title: title.to_owned(), size, setups: setups.into() })
    }

    pub fn start(&self, seats: &[Seat], options: &Options) -> Rug {
        let mut setups = self.setups.clone();
        setups.retain(|setup| seats.contains(&setup.seat));
        if !options.get::<bool>(&GUNS) {
            for setup in &mut setups {
                setup.recruits.pop();
            }
        }

        let settings = Settings {
            alternate: options.get::<String>(&TURNS) == "alternate",
            short: options.get(&SHORT),
            last_turn: options.get(&LAST_TURN),
        };
        Rug::new(&self.title, (self.size, self.size), settings, setups)
    }
}

/// Reports stands that share a square. The fault goes on a seat that the file lists, since the
/// default line-ups never collide.
fn check_room(file: &Section<'_>, setups: &[ArmySetup]) {
    let squares = setups.iter().flat_map(|setup| &setup.recruits).map(|recruit| recruit.square);
    for square in squares.duplicates() {
        let there =
            setups.iter().filter(|setup| setup.recruits.iter().any(|one| one.square == square));
        let seats = there.map(|setup| setup.seat.to_string()).collect_vec();
        let what =
            format!("two stands ({}) would start at {square}; move one", seats.join(" and "));

        let key = seats.into_iter().find(|seat| file.keys().contains(seat));
        file.fault(&key.unwrap_or_default(), what);
    }
}

/// The number of the officer's company, or zero for no officer.
fn officer(section: &Section<'_>, companies: &[CompanySpec], inherited: Option<u8>) -> u8 {
    let last = companies.len().max(1) as u8;
    section.number("officer", 0..=last).or(inherited).unwrap_or(last / 2 + 1).min(last)
}

fn companies(section: &Section<'_>, size: u8) -> Vec<CompanySpec> {
    let mut listed =
        section.sections("companies").iter().map(|one| company(one, size)).collect_vec();
    let most = usize::from(size - 2 * MARGIN);
    if section.keys().iter().any(|key| key == "companies") && !(1..=most).contains(&listed.len()) {
        let what = format!("an edge of {size} squares takes 1 to {most} companies; list so many");
        section.fault("companies", what);
    }

    listed.truncate(most);
    listed
}

fn company(section: &Section<'_>, size: u8) -> CompanySpec {
    let square = section.get::<Square>("at");
    if let Some(square) = square.filter(|square| square.col >= size || square.row >= size) {
        let corner = Square::new(size - 1, size - 1);
        section.fault("at", format!("{square} is off the rug; use a square from A1 to {corner}"));
    }

    let facing = section.one_of("facing", &["north", "east", "south", "west"]);
    let troop = match section.word("troop") {
        Some(Infantry::Grenadiers) => Troop::Grenadiers,
        Some(Infantry::Line) | None => Troop::Line,
    };
    let figures = section.number("figures", 1..=FULL_COMPANY).unwrap_or(FULL_COMPANY);
    CompanySpec { troop, figures, square, facing }
}

/// The companies in the middle of their edge, and the gun on their right.
fn line_up(listed: &[CompanySpec], gunners: u8, size: u8, inward: Facing) -> Vec<CompanySetup> {
    let gun = CompanySpec { troop: Troop::Gun, figures: gunners, square: None, facing: None };
    let first_file = (size - listed.len() as u8) / 2;

    let recruit = |(company, file): (&CompanySpec, u8)| CompanySetup {
        troop: company.troop,
        figures: company.figures,
        square: company.square.unwrap_or(edge_square((size, size), inward, file, 0)),
        facing: company.facing.unwrap_or(inward),
        draft: None,
    };

    listed.iter().chain([&gun]).zip(first_file..).map(recruit).collect()
}
