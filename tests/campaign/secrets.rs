//! Changing what a side cannot know changes nothing that it is shown.

use crate::war::{BUILT_IN, War, items, number};
use fieldpost::board::{Audience, Dice, Seat};
use fieldpost::engine::{Bot, DynGame, Input, Need, Role};
use fieldpost::games::REGISTRY;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const SIDES: [(&str, &str); 2] = [("american", "first"), ("british", "second")];

pub fn load(state: &Value) -> Box<dyn DynGame> {
    let version = REGISTRY.rules("campaign").unwrap().version;
    REGISTRY.load("campaign", version, Role::Top, &serde_json::to_vec(state).unwrap()).unwrap()
}

/// Changes all of one side's secrets: where it is, what it has, plans, has seen and was told.
fn scramble(state: &mut Value, side: usize, dice: &mut Dice) {
    let places = items(&state["charter"]["country"]["places"]).len() as u32;
    let forces = state["forces"].as_array_mut().unwrap();
    for force in forces.iter_mut().filter(|force| force["side"] == SIDES[side].1) {
        force["name"] = json!(format!("Secret {}", dice.roll(1_000_000)));
        force["place"] = json!(dice.roll(places) - 1);
        force["units"][0]["figures"] = json!(dice.roll(6));
        force["units"][0]["name"] = json!("Secret");
        force["posture"] = json!(dice.pick(&["fort", "fight", "avoid"]));
        force["march"] =
            json!({ "route": [dice.roll(places) - 1], "forced": true, "waits": false });
        force["cut_off"] = json!(dice.roll(2) == 1);
    }
    state["briefings"][side] = json!("Secret");
    state["sightings"][side] = json!({});
    state["annals"]["bills"][side]["fallen"] = json!(dice.roll(99));
    state["annals"]["tallies"][0]["figures"][side] = json!(dice.roll(99));
}

/// A seat's report, and its readings, receipt, forecast, rules and bots' orders.
pub fn shown(table: &dyn DynGame, seat: &Seat, lines: &[String]) -> String {
    let mut order_entry = table.order_entry(seat);
    let bots = [Bot::General, Bot::Rush, Bot::Random]
        .map(|bot| order_entry.bot(bot, &mut Dice::scratch(1)));
    let lines = lines.iter().chain(bots[2].iter().map(|order| &order.line));
    let readings: Vec<_> = lines.map(|line| order_entry.read(line)).collect();
    let report = table.report(&Audience::Seat(seat.clone()));
    format!(
        "{:?}",
        (
            report,
            bots,
            readings,
            order_entry.describe_orders(),
            order_entry.forecast(),
            order_entry.rules()
        )
    )
}

/// Lines that fish for the enemy's names and units.
pub fn probes(state: &Value, own: &str) -> Vec<String> {
    let forces = items(&state["forces"]);
    let own = forces
        .iter()
        .find(|force| force["seat"] == own)
        .map_or("Nobody", |force| force["name"].as_str().unwrap());
    let probes = forces.iter().flat_map(|force| {
        let (name, unit) = (force["name"].as_str().unwrap(), &force["units"][0]["id"]);
        [
            format!("{name} fight"),
            format!("march {own} to {name}"),
            format!("merge {own} into {name}"),
            format!("{own} pursue {name}"),
            format!("{own} join {name}"),
            format!("detach {unit} from {own} as {name}"),
        ]
    });
    probes.collect()
}

fn under_way(scenario: usize, seed: u64, steps: u32) -> Option<War> {
    let mut war = War::built_in(BUILT_IN[scenario], 2, seed);
    let played = (0..steps).all(|_| war.play_on(Bot::General, Bot::Random));
    (played && war.winners().is_none()).then_some(war)
}

/// The places within a link of a side's forces and holdings.
fn near(state: &Value, side: &str) -> BTreeSet<u64> {
    let forces = items(&state["forces"]).iter().filter(|force| force["side"] == side);
    let held = state["holders"].as_object().unwrap().iter().filter(|(_, holder)| *holder == side);
    let mut near: BTreeSet<u64> = forces.map(|force| number(&force["place"])).collect();
    near.extend(held.map(|(place, _)| place.parse::<u64>().unwrap()));
    let exits = near
        .iter()
        .flat_map(|&place| items(&state["charter"]["country"]["places"][place as usize]["exits"]));
    near.extend(exits.map(|exit| number(&exit["to"])).collect::<Vec<_>>());
    near
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_enemys_secrets_change_nothing_that_a_seat_is_shown(scenario in 0..2usize, seed: u64, steps in 0..14u32, side in 0..2usize) {
        let war = under_way(scenario, seed, steps);
        prop_assume!(war.is_some());
        let state = war.unwrap().state();
        let mut other = state.clone();
        scramble(&mut other, 1 - side, &mut Dice::scratch(seed));
        prop_assert_ne!(&state, &other);
        let (seat, lines) = (Seat::new(SIDES[side].0), probes(&state, SIDES[side].0));
        prop_assert_eq!(shown(&*load(&state), &seat, &lines), shown(&*load(&other), &seat, &lines));

        scramble(&mut other, side, &mut Dice::scratch(seed));
        prop_assert_eq!(load(&state).report(&Audience::Public), load(&other).report(&Audience::Public));
    }

    #[test]
    fn what_the_enemy_does_out_of_sight_changes_no_report_of_the_turn(scenario in 0..2usize, seed: u64, steps in 0..10u32, side in 0..2usize) {
        let war = under_way(scenario, seed, steps).filter(|war| matches!(war.table.need(), Need::Orders(_)));
        prop_assume!(war.is_some());
        let state = war.unwrap().state();
        let [seat, enemy] = [side, 1 - side].map(|side| Seat::new(SIDES[side].0));
        let play = |orders: Vec<String>| {
            let mut table = load(&state);
            let mut entry = table.order_entry(&enemy);
            orders.iter().for_each(|line| drop(entry.read(line)));
            table.resolve(&Input::Orders([(enemy.clone(), entry.orders())].into()), &mut Dice::scratch(seed)).unwrap();
            table
        };
        let quiet = play(Vec::new());
        let after: Value = serde_json::from_slice(&quiet.save()).unwrap();
        // A force may be seen from wherever the side began or ended the turn, or passed between.
        let watched = &near(&state, SIDES[side].1) | &near(&after, SIDES[side].1);
        let unseen = items(&state["forces"]).iter().filter(|force| {
            force["seat"] == enemy.as_str() && force["march"].is_null() && !watched.contains(&number(&force["place"]))
        });
        let orders: Vec<String> = unseen.flat_map(|force| {
            let (name, unit) = (force["name"].as_str().unwrap(), &force["units"][0]["id"]);
            [format!("{name} storm"), format!("detach {unit} from {name} as Secret {unit}"), format!("give {name} to {enemy}-2")]
        }).collect();
        prop_assume!(!orders.is_empty() && !matches!(quiet.need(), Need::Nothing(_)));
        let busy = play(orders);
        prop_assert_ne!(quiet.save(), busy.save());
        prop_assert_eq!(shown(&*quiet, &seat, &[]), shown(&*busy, &seat, &[]));
        prop_assert_eq!(quiet.report(&Audience::Public), busy.report(&Audience::Public));
    }
}

#[test]
fn an_unseen_march_changes_no_report() {
    let reports = ["", "march Howe to Ivy forced"].map(|orders| {
        let mut war = War::new(&["Greene at Ash: 20 line"], &["Howe at Keep: 20 line"]);
        war.turn("march Greene to Birch", orders);
        (war.report("american"), war.table.report(&Audience::Public))
    });
    assert_eq!(reports[0], reports[1]);
}
