//! What must hold after every step, however the armies are handled.

use crate::table::{Game, state};
use fieldpost::board::{Audience, Seat, Spot, Square, Terrain};
use fieldpost::engine::{Bot, DynGame, DynOrder, Input, Role};
use fieldpost::games::REGISTRY;
use fieldpost::games::sweet::{Field, Side};
use fieldpost::words::Reading;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use std::collections::BTreeSet;

fn spot(value: &Value) -> Spot {
    serde_json::from_value(value.clone()).unwrap()
}

/// From stand to stand.
fn inches(from: Spot, to: Spot) -> f64 {
    let gap = |a: i16, b: i16| f64::from(((a - b).abs() - 1).max(0)) * 0.75;
    gap(from.0, to.0).hypot(gap(from.1, to.1))
}

/// Walks the line finely, and looks for the heart of a tree or house, or a hill between low ground.
fn passes_through_cover(field: &Field, from: Spot, to: Spot) -> bool {
    let ground = field.land.ground();
    let is_hill = |square: Square| ground.at(square) == Some(Terrain::Hill);
    (1..200).any(|step| {
        let along = |a: i16, b: i16| f64::from(a) + f64::from(b - a) * f64::from(step) / 200.0;
        let (east, north) = (along(from.0, to.0), along(from.1, to.1));
        let spot = Spot(east.round() as i16, north.round() as i16);
        let square = spot.square();
        let in_house = ground.house(square).is_some_and(|house| {
            (house.south_west.0..=house.north_east.0).contains(&spot.0)
                && (house.south_west.1..=house.north_east.1).contains(&spot.1)
        });
        let blocks = ground.trees(square).any(|tree| tree == spot)
            || (in_house && ground.at(square) == Some(Terrain::House))
            || (is_hill(square) && !is_hill(from.square()) && !is_hill(to.square()));
        blocks && (east - east.round()).abs() < 0.2 && (north - north.round()).abs() < 0.2
    })
}

fn check_shots(field: &Field, events: &[Value]) {
    for event in events {
        let (range, to, needs_sight) =
            match (event["event"].as_str().unwrap(), event["arm"].as_str()) {
                ("volley", _) => (12.25, "to", true),
                ("rifle", _) => (16.0, "to", true),
                ("pistol", _) => (7.0, "to", true),
                ("grenade", _) => (6.0, "to", false),
                ("cannonade", Some("gun")) => (40.0, "burst", false),
                ("cannonade", _) => (18.0, "burst", false),
                _ => continue,
            };
        let (from, to) = (spot(&event["from"]), spot(&event[to]));
        assert!(inches(from, to) <= range, "{event}");
        assert!(!needs_sight || !passes_through_cover(field, from, to), "{event}");
    }
}

/// Gives the number who have fallen.
pub fn check_figures(field: &Field) -> usize {
    let fallen = field.figures.iter().filter(|figure| figure.fallen).count();
    let living: BTreeSet<_> = field.units.values().flat_map(|unit| unit.men.clone()).collect();
    assert_eq!(
        living.len() + fallen,
        Side::BOTH.map(|side| field.mustered(side) as usize).iter().sum::<usize>()
    );
    for unit in field.units.values() {
        assert!(unit.men.iter().all(|&man| field[man].unit == unit.id && !field[man].fallen));
    }
    let stands: Vec<Spot> = field.everyone().map(|man| field[man].spot).collect();
    assert_eq!(stands.iter().collect::<BTreeSet<_>>().len(), stands.len(), "two men on a stand");
    for stand in stands {
        let ground = field.land.ground();
        assert!(!matches!(ground.at(stand.square()), None | Some(Terrain::River)), "{stand:?}");
        assert!(ground.trees(stand.square()).all(|tree| tree != stand));
    }
    fallen
}

fn check_orders_read_back(before: &dyn DynGame, input: &Input<DynOrder>) {
    let Input::Orders(orders) = input else { return };
    for (seat, lines) in orders {
        let mut order_entry = before.order_entry(seat);
        for line in lines {
            let reading = order_entry.read(&line.line);
            assert!(matches!(reading, Reading::Obey(_)), "{line}: {reading:?}");
        }
        assert_eq!(order_entry.orders(), *lines);
        assert!(!order_entry.describe_orders().is_empty());
    }
}

fn check_examples(table: &dyn DynGame, seat: &Seat) {
    let examples = table.report(&Audience::Seat(seat.clone())).examples;
    assert!(!examples.is_empty());
    let mut together = table.order_entry(seat);
    for example in &examples {
        let line = &example.order;
        assert!(matches!(table.order_entry(seat).read(line), Reading::Obey(_)), "{example:?}");
        together.read(line);
    }
    assert_eq!(together.lines().len(), examples.len());
}

fn reload(table: &dyn DynGame) -> Box<dyn DynGame> {
    let version = REGISTRY.rules("sweet").unwrap().version;
    REGISTRY.load("sweet", version, Role::Top, &table.save()).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1969), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_invariants_hold_at_every_step(
        seed: u64,
        bots in prop::array::uniform2(prop::sample::select(&[Bot::Random, Bot::Random, Bot::Rush, Bot::General])),
        option in prop::sample::select(&["rows=2", "rows=3", "timer=4", "turns=together"]),
    ) {
        let mut game = Game::standard(&[option]);
        let (mut before, longest) = (reload(&*game.0), game.0.longest());
        let (mut dead, mut steps) = (0, 0);
        game.fight(seed, bots, |table, input| {
            let (field, events) = (state(table).field, table.events());
            check_orders_read_back(&*before, input);
            check_shots(&field, &events);
            dead += events.iter().filter_map(|event| event["fell"].as_array()).map(Vec::len).sum::<usize>();
            dead -= events.iter().filter(|event| event["number"] == 2 && event["struck"].is_object()).count();
            assert_eq!(check_figures(&field), dead);
            table.need().seats().iter().for_each(|seat| check_examples(table, seat));
            (before, steps) = (reload(table), steps + 1);
        });
        prop_assert!(steps <= longest);
    }
}

#[test]
fn the_same_seed_gives_the_same_bytes_even_through_saving_and_loading() {
    let secret = fieldpost::board::Secret::from_seed(5);
    let mut game = Game::standard(&[]);
    let (mut twin, mut step) = (reload(&*game.0), 0);
    game.fight(5, [Bot::General, Bot::Random], |table, input| {
        step += 1;
        twin.resolve(input, &mut secret.dice(step)).unwrap();
        assert!(twin.save() == table.save() && twin.events() == table.events());
        twin = reload(&*twin);
    });
    assert!(step > 3);
}
