//! Orders as families really type them.

use crate::rug::{ALL, Rug, assert_accepted};
use fieldpost::engine::OrderEntry;
use fieldpost::page::Block;
use fieldpost::words::Reading;
use proptest::prelude::*;

/// Red's line stands on row 2, at turn 2, with its gun at I2.
fn marching() -> Rug {
    let mut rug = Rug::lined_up(&ALL, &["guns=true"]);
    rug.play(&["red: all forward"], &[]);
    rug
}

fn sheet(rug: &Rug, lines: &str) -> Box<dyn OrderEntry> {
    let mut order_entry = rug.order_entry("red");
    lines.lines().for_each(|line| assert_accepted(&mut *order_entry, line));
    order_entry
}

fn assert_reads(rug: &Rug, cases: &[(&str, &str)]) {
    for (typed, canonical) in cases {
        assert_eq!(sheet(rug, typed).lines().join(" / "), *canonical, "{typed}");
    }
}

/// Each line is a mistake with that suggestion, which is itself accepted.
fn assert_suggests(rug: &Rug, cases: &[(&str, Option<&str>)]) {
    for (typed, suggestion) in cases {
        let reading = rug.order_entry("red").read(typed);
        let Reading::Ask(mistake) = reading else { panic!("{typed}: {reading:?}") };
        assert_eq!(mistake.suggestion.as_deref(), *suggestion, "{typed}: {}", mistake.why);
        if let Some(order) = suggestion {
            sheet(rug, order);
        }
    }
}

#[test]
fn an_order_may_be_put_in_many_ways() {
    assert_reads(
        &marching(),
        &[
            ("3 forward, fire", "3 forward, fire"),
            ("3: Forward and FIRE!", "3 forward, fire"),
            ("Company three advances then shoots.", "3 forward, fire"),
            ("#3 - forward/fire please", "3 forward, fire"),
            ("3. forward 2", "3 forward, forward"),
            ("1. 3 forward", "3 forward"),
            ("Turn 2: red 3 go ahead", "3 forward"),
            ("move unit 3 forward two squares", "3 forward, forward"),
            ("3 move 2 forward", "3 forward, forward"),
            ("move 3 to F 3", "3 forward, right"),
            ("3 to E1", "3 back"),
            ("3 move south", "3 back"),
            ("4 fire and fall back", "4 fire, back"),
            ("4 stand and fire straight ahead", "4 fire"),
            ("turn 2 left", "2 face west"),
            ("2 right face, charge", "2 face east, charge"),
            ("2 about-face", "2 face south"),
            ("2 face east, move north", "2 face east, left"),
            ("3 foward, fire", "3 forward, fire"),
            ("ally bleu", "ally blue"),
            ("hold 6", "6 hold"),
            ("the grenadiers stay put", "6 hold"),
            ("6 fire at will", "6 hold"),
            ("hold fire 6", "6 hold fire"),
            ("6 don’t shoot", "6 hold fire"),
            ("cannon unlimber & fire", "7 unlimber, fire"),
            ("1, 2 and 3 forward", "1 forward / 2 forward / 3 forward"),
            ("1-3 back", "1 back / 2 back / 3 back"),
            ("1 2 right", "2 right / 1 right"),
            ("1 forward; 2 fire. 3 back", "1 forward / 2 fire / 3 back"),
            (
                "1-5 fire, the rest back",
                "1 fire / 2 fire / 3 fire / 4 fire / 5 fire / 6 back / 7 back",
            ),
            ("all charge", "1 charge / 2 charge / 3 charge / 4 charge / 5 charge / 6 charge"),
            ("attach the general to the grenadiers", "officer join 6"),
            ("officer join 6, 6 fire", "officer join 6 / 6 fire"),
            ("officer stay", "officer join 4"),
            ("move officer to c3", "officer to C3"),
            ("offer an alliance to Blue", "ally blue"),
            ("end the alliance with green", "break with green"),
        ],
    );
}

#[test]
fn a_later_line_replaces_a_companys_order_unless_two_lone_actions_fit_together() {
    assert_reads(
        &marching(),
        &[
            ("3 forward, fire\n3 back", "3 back"),
            ("3 forward\n3 back", "3 back"),
            ("3 forward\n3 hold", "3 hold"),
            ("3 charge\n3 fire", "3 fire"),
            ("3 forward\n3 fire", "3 forward, fire"),
            ("3 face east\n3 charge", "3 face east, charge"),
            ("officer join 6\nofficer to C3", "officer to C3"),
        ],
    );
}

#[test]
fn a_mistake_comes_with_the_nearest_legal_order() {
    assert_suggests(
        &marching(),
        &[
            ("3 forward, forward, fire", Some("3 forward, forward")),
            ("3 forward 3", Some("3 forward, forward")),
            ("3 fire, fire", Some("3 fire")),
            ("3 charge, fire", Some("3 fire, charge")),
            ("3 charge, back", Some("3 charge")),
            ("3 east", Some("3 face east")),
            ("3 attack", Some("3 charge")),
            ("3 forward 1 fire", Some("3 forward; 1 fire")),
            ("move 3 to E8", Some("3 forward, forward")),
            ("3 fire at blue 2", None),
            ("3 unlimber", Some("3 fire")),
            ("gun fire", Some("7 unlimber, fire")),
            ("gun charge", Some("7 unlimber, fire")),
            ("officer forward", None),
            ("move 3 to Z9", None),
            ("9 forward", None),
            ("blue 3 forward", None),
            ("officer join 12", None),
            ("ally red", None),
            ("ally with Tom", Some("ally blue")),
        ],
    );
}

#[test]
fn a_company_turns_to_the_target_that_is_named() {
    let rug = Rug::set(&["red 6 line E4 north", "blue 6 line E6 south", "blue 6 line F4 west"]);
    assert_reads(&rug, &[("1 fire at blue 1", "1 fire"), ("charge 1 at E6", "1 charge")]);
    assert_reads(&rug, &[("1 fire at Blue 2", "1 face east, fire")]);
}

#[test]
fn while_lining_up_only_deployments_and_alliances_are_taken() {
    let rug = Rug::unbox(&ALL, &[]);
    assert_reads(
        &rug,
        &[
            ("put the grenadiers on e1", "deploy 6 at E1"),
            ("3 at D1, 4 at C1", "deploy 3 at D1 / deploy 4 at C1"),
            ("deploy 3 at D1\ndeploy 4 at D1", "deploy 4 at D1"),
            ("deploy officer at D1\nally green", "officer to D1 / ally green"),
        ],
    );
    assert_suggests(
        &rug,
        &[
            ("deploy 3 at D2", Some("deploy 3 at D1")),
            ("deploy 3 at A1", Some("deploy 3 at C1")),
            ("officer to C3", Some("officer to C1")),
            ("3 forward", None),
        ],
    );
}

#[test]
fn talk_is_not_taken_for_orders() {
    let rug = marching();
    for talk in [
        "See you at 3",
        "I'll be back at 3",
        "Thanks, I won't resign yet",
        "Sent from my iPhone",
        "Should 3 charge?",
        "Turn 2",
        "Orders for turn 2:",
        "That one was a great charge!",
        "Go Red!",
        "Tom is 6 today",
        "He has 2 left",
        "All right, Grandpa",
        "All right!",
    ] {
        assert_eq!(rug.order_entry("red").read(talk), Reading::Chatter, "{talk}");
    }
}

#[test]
fn cancel_strikes_out_a_units_orders() {
    let mut order_entry = sheet(&marching(), "6 forward\nofficer join 6\nally blue\n1 fire");
    for line in ["cancel the grenadiers", "cancel officer", "cancel ally blue"] {
        assert!(matches!(order_entry.read(line), Reading::Obey(_)), "{line}");
    }
    assert_eq!(order_entry.lines(), ["1 fire"]);
}

#[test]
fn the_receipt_says_every_order_back_and_warns_of_what_will_fail() {
    let order_entry = sheet(&marching(), "3 forward, fire\n5 left\nofficer to F9");
    assert_eq!(
        order_entry.describe_orders(),
        [
            "The officer rides to F4. He cannot reach F9 this turn.",
            "Company 3 steps forward to E3, then fires if anyone is in reach straight ahead. For that, an enemy has to come into its path.",
            "Company 5 tries to step left. Careful: it cannot step left while Red 4 is in the way.",
            "Companies 1, 2, 4, 6 and 7 stay still, and fire if an enemy is ahead.",
        ]
    );
}

#[test]
fn every_order_in_the_help_and_the_rulebook_is_accepted() {
    let rulebook = include_str!("../../docs/rules/grandsons.md");
    let blocks = rulebook.split("```orders\n").skip(1).filter_map(|rest| rest.split("```").next());
    let mut orders: Vec<String> = blocks.flat_map(str::lines).map(String::from).collect();
    assert!(orders.len() > 10);
    let (lining_up, fighting) = (Rug::unbox(&ALL, &["guns=true"]), marching());
    for block in fighting.order_entry("red").help() {
        if let Block::Examples(examples) = block {
            orders.extend(examples.into_iter().map(|example| example.order));
        }
    }
    for order in orders {
        sheet(if order.starts_with("deploy") { &lining_up } else { &fighting }, &order);
    }
}

const WORDS: &[&str] = &[
    "1",
    "3",
    "7",
    "0",
    "256",
    "99999999999",
    "1-3",
    "6-2",
    ",",
    ":",
    "all",
    "rest",
    "forward",
    "back",
    "left",
    "right",
    "fire",
    "charge",
    "hold",
    "face",
    "turn",
    "move",
    "to",
    "at",
    "east",
    "E3",
    "Z99",
    "gun",
    "unlimber",
    "officer",
    "join",
    "deploy",
    "ally",
    "blue",
    "line",
    "company",
    "foward",
    "é",
];

proptest! {
    #![proptest_config(crate::random_play::config(1500))]

    #[test]
    fn whatever_is_read_or_suggested_reads_back_the_same(
        words in prop::collection::vec(prop::sample::select(WORDS), 1..6),
        lining_up: bool,
    ) {
        let rug = if lining_up { Rug::unbox(&ALL, &["guns=true"]) } else { marching() };
        let mut order_entry = rug.order_entry("red");
        match order_entry.read(&words.join(" ")) {
            Reading::Obey(_) => prop_assert_eq!(sheet(&rug, &order_entry.lines().join("\n")).lines(), order_entry.lines()),
            Reading::Ask(mistake) => {
                mistake.suggestion.iter().filter(|order| *order != "ready").for_each(|order| drop(sheet(&rug, order)));
            }
            Reading::Chatter => prop_assert!(order_entry.lines().is_empty()),
        }
    }
}
