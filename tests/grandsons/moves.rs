//! Lining up, initiative and movement.

use crate::rug::{ALL, Rug};
use serde_json::json;

#[test]
fn each_army_starts_on_the_middle_six_squares_of_its_edge() {
    let rug = Rug::unbox(&ALL, &[]);
    let ends = ALL.map(|seat| [1, 6].map(|number| rug.company(&format!("{seat} {number}"))));
    assert_eq!(ends[0], ["6 at C1 facing north", "6 at H1 facing north"]);
    assert_eq!(ends[1], ["6 at H10 facing south", "6 at C10 facing south"]);
    assert_eq!(ends[2], ["6 at A8 facing east", "6 at A3 facing east"]);
    assert_eq!(ends[3], ["6 at J3 facing west", "6 at J8 facing west"]);
}

#[test]
fn a_company_that_deploys_swaps_with_the_one_there_and_keeps_its_officer() {
    let mut rug = Rug::unbox(&["red", "blue"], &[]);
    rug.play(&["red: deploy 4 at C1", "red: deploy 6 at F1", "blue: officer join 6"], &[]);
    assert_eq!(rug.company("red 4"), "6 at C1 facing north");
    assert_eq!(rug.company("red 6"), "6 at F1 facing north");
    assert_eq!(rug.company("red 1"), "6 at H1 facing north");
    assert_eq!([rug.officer("red"), rug.officer("blue")], ["C1", "C10"]);
}

#[test]
fn the_highest_roll_goes_first_and_only_those_who_tie_roll_again() {
    let mut rug = Rug::unbox(&ALL, &[]);
    rug.play(&[], &[2, 5, 2, 1, 3, 3, 1, 6]);
    let order = json!([["blue", [5]], ["green", [2, 3, 6]], ["red", [2, 3, 1]], ["yellow", [1]]]);
    assert_eq!(rug.events("initiative")[0]["rolls"], order);
}

#[test]
fn whoever_goes_first_gets_the_square() {
    let mut rug = Rug::set(&["red 6 line E4 north", "blue 6 line E6 south"]);
    rug.play(&["blue: 1 forward", "red: 1 forward"], &[]);
    assert_eq!(rug.company("red 1"), "6 at E5 facing north");
    assert_eq!(rug.company("blue 1"), "6 at E6 facing south");
    let story = format!("{:?}", rug.report("blue").dispatch);
    assert!(story.contains("Blue 1 could not step forward. Red 1 was in the way."), "{story}");
}

#[test]
fn a_step_in_any_direction_keeps_the_facing() {
    for (order, end) in [
        ("1 forward, forward", "6 at G5 facing east"),
        ("1 back", "6 at D5 facing east"),
        ("1 left", "6 at E6 facing east"),
        ("1 right, forward", "6 at F4 facing east"),
        ("1 face south, forward", "6 at E4 facing south"),
        ("1 forward, face west", "6 at F5 facing west"),
    ] {
        let mut rug = Rug::set(&["red 6 line E5 east", "blue 6 line B9 north"]);
        rug.play(&[&format!("red: {order}")], &[]);
        assert_eq!(rug.company("red 1"), end, "{order}");
    }
}

#[test]
fn companies_act_in_the_order_written() {
    let column = ["red 6 line E4 north", "red 6 line E5 north", "blue 6 line B9 north"];
    for (orders, rear) in [
        (&["red: 2 forward", "red: 1 forward"][..], "6 at E5 facing north"),
        (&["red: 1 forward", "red: 2 forward"], "6 at E4 facing north"),
        (&["red: all forward"], "6 at E5 facing north"),
    ] {
        let mut rug = Rug::set(&column);
        rug.play(orders, &[]);
        assert_eq!(rug.company("red 1"), rear, "{orders:?}");
    }
}

#[test]
fn a_step_off_the_rug_is_skipped() {
    let mut rug = Rug::set(&["red 6 line B5 west", "blue 6 line B9 north"]);
    rug.play(&["red: 1 forward, forward"], &[]);
    assert_eq!(rug.company("red 1"), "6 at A5 facing west");
    assert_eq!(rug.events("skip")[0]["why"], "edge");
}

#[test]
fn orders_last_one_turn() {
    let mut rug = Rug::lined_up(&["red", "blue"], &[]);
    rug.play(&["red: 3 forward"], &[]);
    rug.play(&[], &[]);
    assert_eq!(rug.company("red 3"), "6 at E2 facing north");
}

#[test]
fn with_alternate_turns_each_player_is_awaited_in_order_of_initiative() {
    let mut rug = Rug::unbox(&["red", "blue", "green"], &["turns=alternate"]);
    assert_eq!(rug.awaited(), "red blue green");
    rug.play(&[], &[1, 6, 3]);
    for seat in ["blue", "green", "red"] {
        assert_eq!((rug.awaited().as_str(), rug.0.turn()), (seat, 1));
        assert_eq!(rug.company("red 3"), "6 at E1 facing north");
        rug.play(&["red: 3 forward"], &[6, 2, 1]);
    }
    assert_eq!(rug.company("red 3"), "6 at E2 facing north");
    assert_eq!((rug.awaited().as_str(), rug.0.turn()), ("red", 2));
}
