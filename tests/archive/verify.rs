//! `verify` accepts what `export` writes, and names the first step of a record that was altered.

use crate::games::{BATTLE, CAMPAIGN, RUG};
use crate::host::Host;
use fieldpost::archive::{Checked, export, verify};
use fieldpost::board::Seat;
use fieldpost::engine::{DynOrder, Input, Record};
use fieldpost::games::REGISTRY;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use std::fs;

fn exported(record: &Record) -> Value {
    serde_json::from_str(&export(record).unwrap()).unwrap()
}

fn check(file: &Value) -> Result<Checked, String> {
    verify(&REGISTRY, &file.to_string()).map_err(|error| format!("{error:#}"))
}

#[track_caller]
fn assert_caught(record: &Record, said: &str, alter: impl FnOnce(&mut Value)) {
    let mut file = exported(record);
    alter(&mut file);
    let error = check(&file).unwrap_err();
    assert!(error.contains(said), "{error}");
}

/// As a forger would do it, with seals to match.
#[track_caller]
fn assert_forgery_caught(record: &Record, said: &str, alter: impl FnOnce(&mut Record)) {
    let mut forged = record.clone();
    alter(&mut forged);
    assert_caught(&forged, said, |_| ());
}

fn steps(game: &mut Value) -> &mut Vec<Value> {
    game["steps"].as_array_mut().unwrap()
}

/// The first step with rolls, after the armies have had time to move.
fn lively_step(record: &Record) -> usize {
    (2..).find(|number| !record.steps[*number].1.rolls.is_empty()).unwrap()
}

#[test]
fn every_kind_of_game_replays() {
    for record in [&*RUG, &*BATTLE, &*CAMPAIGN] {
        let checked = check(&exported(record)).unwrap();
        assert_eq!(checked.commitment, record.secret.commitment());
        assert_eq!((checked.battles, checked.not_replayed.len()), (record.battles.len(), 0));
    }
}

#[test]
fn a_changed_roll_is_caught_at_its_step() {
    for record in [&*RUG, &*BATTLE] {
        let step = lively_step(record);
        assert_forgery_caught(record, &format!("step {step} "), |forged| {
            let roll = &mut forged.steps[step].1.rolls[0];
            roll.value = roll.value % roll.sides + 1;
        });
        assert_forgery_caught(record, &format!("step {step} "), |forged| {
            forged.steps[step].1.rolls.pop();
        });
    }
}

#[test]
fn changed_orders_or_events_are_caught_at_their_step() {
    for record in [&*RUG, &*BATTLE, &*CAMPAIGN] {
        let has_orders = |number: &usize| match &record.steps[*number].1.input {
            Some(Input::Orders(orders)) => orders.values().any(|lines| !lines.is_empty()),
            _ => false,
        };
        let step = (1..).find(has_orders).unwrap();
        assert_forgery_caught(record, &format!("step {step} "), |forged| {
            forged.steps[step].1.input = Some(Input::Orders([].into()));
        });
        assert_forgery_caught(record, "step 3 ", |forged| {
            forged.steps[3].1.events.push(json!({"event": "miracle"}));
        });
    }
}

#[test]
fn an_order_that_made_no_difference_is_caught_too() {
    assert_caught(&RUG, "step 2 ", |file| {
        file["steps"][2]["input"]["orders"]["red"].as_array_mut().unwrap().push("hurrah".into());
    });
}

#[test]
fn a_changed_secret_is_caught_with_or_without_its_hash() {
    assert_caught(&RUG, "the secret is not", |file| file["secret"] = "07".repeat(32).into());
    assert_forgery_caught(&RUG, "the secret gives", |forged| {
        forged.secret = fieldpost::board::Secret::from_seed(2);
    });
}

#[test]
fn a_dropped_step_is_named() {
    let last = RUG.steps.len() - 1;
    for step in [0, 3, last] {
        assert_caught(&RUG, &format!("step {step} is missing"), |file| {
            steps(file).remove(step);
        });
    }
    assert_forgery_caught(&RUG, "does not end there", |forged| forged.steps.truncate(last));
}

#[test]
fn a_changed_verdict_is_caught() {
    assert_forgery_caught(&RUG, "does not end there", |forged| {
        forged.verdict.as_mut().unwrap().text = "Everybody won.".into();
    });
}

#[test]
fn a_wars_battles_are_held_to_what_the_war_asked_and_heard() {
    let battle = &CAMPAIGN.battles[0];
    let step = lively_step(battle);
    assert_forgery_caught(&CAMPAIGN, &format!("{:?}: step {step} ", battle.name), |forged| {
        forged.battles[0].steps[step].1.rolls[0].value += 1;
    });
    assert_forgery_caught(&CAMPAIGN, "missing", |forged| drop(forged.battles.remove(0)));
    assert_caught(&CAMPAIGN, "asks for no such battle", |file| {
        file["battles"][0]["origin"]["battle"]["engagement"]["last_turn"] = 4_000_000.into();
    });
    assert_forgery_caught(&CAMPAIGN, "did not end as it says", |forged| {
        let outcomes = forged.steps.iter_mut().find_map(|(_, step)| match &mut step.input {
            Some(Input::Outcomes(outcomes)) => Some(outcomes),
            _ => None,
        });
        outcomes.unwrap()[0].withdrew ^= true;
    });
}

#[test]
fn under_other_rules_the_dice_and_seals_alone_are_checked() {
    let mut newer = RUG.clone();
    newer.steps.iter_mut().for_each(|(_, step)| step.rules_version = 999);
    let mut file = exported(&newer);
    let not_replayed = check(&file).unwrap().not_replayed;
    assert_eq!(not_replayed, [(("grandsons".into(), 999), RUG.steps.len())].into());

    let step = lively_step(&RUG);
    file["steps"][step]["rolls"][0]["value"] = 0.into();
    assert!(check(&file).unwrap_err().contains(&format!("step {step} ")));
}

#[test]
fn an_order_that_the_rules_would_not_take_is_never_dropped_in_silence() {
    let forge = |line: &str, typed: Value| {
        let order = DynOrder { line: line.into(), typed };
        move |forged: &mut Record| {
            let Some(Input::Orders(orders)) = &mut forged.steps[2].1.input else { panic!() };
            orders.get_mut(&Seat::new("red")).unwrap().push(order.clone());
        }
    };

    assert_forgery_caught(
        &RUG,
        "You have no company 99",
        forge("99 fire", json!({"act": [99, ["fire"]]})),
    );
    assert_forgery_caught(&RUG, "no such order", forge("hurrah", json!("hurrah")));
    assert_forgery_caught(&RUG, "is not the order", forge("ally green", json!({"ally": "blue"})));
    assert_forgery_caught(&RUG, "not the orders stored", forge("1 fire", Value::Null));
}

#[test]
fn a_scenario_or_option_that_new_would_refuse_is_refused() {
    assert_caught(&RUG, "over 1 MB", |file| {
        file["origin"]["scenario"]["text"] = "#".repeat(1_000_001).into();
    });
    assert_caught(&RUG, "last_turn cannot be", |file| {
        file["origin"]["scenario"]["options"]["last_turn"] = "4000000000".into();
    });
}

#[test]
fn the_command_needs_only_the_file_and_prints_the_hash() {
    let (host, stranger) = (Host::new(), Host::new());
    host.skirmish("short", "bot");
    let json = host.run(&["export", "short"]).unwrap();
    let saved_on_windows = format!("\u{feff}{}", json.replace('\n', "\r\n"));
    fs::write(stranger.path("short.json"), saved_on_windows).unwrap();
    let said = stranger.run(&["verify", "short.json"]).unwrap();
    assert!(said.contains(&host.record("short").secret.commitment()), "{said}");

    for junk in ["", "[]", "{}", &json[..json.len() / 2], &"[".repeat(100_000)] {
        fs::write(stranger.path("junk.json"), junk).unwrap();
        assert!(
            stranger.run(&["verify", "junk.json"]).unwrap_err().contains("not a game's record")
        );
    }
}

/// The address of every value in the file that is not a list or an object.
fn leaves(value: &Value, at: String) -> Vec<String> {
    let within = |key: String, inner| leaves(inner, format!("{at}/{key}"));
    match value {
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(n, item)| within(n.to_string(), item)).collect()
        }
        Value::Object(map) => {
            map.iter().flat_map(|(key, item)| within(key.clone(), item)).collect()
        }
        _ => vec![at],
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_value_of_a_step_can_be_changed_unnoticed(
        leaf: prop::sample::Index,
        value in prop::sample::select(vec![json!(0), json!(u32::MAX), json!("é"), json!(null)]),
    ) {
        let mut file = exported(&RUG);
        let mut places = leaves(&file["steps"], "/steps".into());
        places.retain(|place| file.pointer(place) != Some(&value));
        *file.pointer_mut(leaf.get::<String>(&places)).unwrap() = value;
        prop_assert!(check(&file).is_err());
    }
}
