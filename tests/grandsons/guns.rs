//! The house rule for the gun and limber. Red's gun starts beside a lone company, at F1.

use crate::rug::Rug;

fn battery(blue: &str) -> Rug {
    Rug::set_with(&["red 6 line B5 north", blue], &["guns=true"])
}

#[test]
fn only_with_the_option_is_there_a_gun() {
    assert_eq!(Rug::unbox(&["red", "blue"], &[]).company("red 7"), "gone");
    assert_eq!(
        Rug::unbox(&["red", "blue"], &["guns=true"]).company("red 7"),
        "4 at I1 facing north"
    );
}

#[test]
fn a_gun_hits_on_four_then_five_then_six_out_to_four_squares() {
    for (square, hits) in
        [("F2", Some(3)), ("F3", Some(2)), ("F4", Some(1)), ("F5", Some(1)), ("F6", None)]
    {
        let mut rug = battery(&format!("blue 6 line {square} south"));
        rug.play(&["red: gun unlimber, fire"], &[3, 4, 5, 6]);
        assert_eq!(
            rug.events("cannon").pop().and_then(|shot| shot["hits"].as_u64()),
            hits,
            "{square}"
        );
    }
}

#[test]
fn a_gun_moves_limbered_and_fires_unlimbered() {
    let mut rug = battery("blue 6 line F5 north");
    rug.play(&[], &[]);
    assert!(rug.events("cannon").is_empty());
    rug.play(&["red: gun forward, unlimber"], &[]);
    rug.play(&[], &[]);
    assert_eq!(rug.events("cannon").len(), 1);
    rug.play(&["red: gun limber, left"], &[]);
    assert_eq!(rug.company("red 2"), "4 at E2 facing north");
}

#[test]
fn an_unlimbered_gun_cannot_fall_back() {
    let mut rug = battery("blue 1 line F4 south");
    rug.play(&["red: gun forward, unlimber", "blue: 1 charge"], &[6]);
    assert_eq!(rug.company("red 2"), "3 at F2 facing north");
}

#[test]
fn a_gun_alone_does_not_keep_an_army_in_the_game() {
    let mut rug = battery("blue 1 line B6 south");
    rug.play(&[], &[6]);
    assert_eq!([rug.result(), rug.company("blue 2")], ["red", "gone"]);
}
