//! The mounted officer.

use crate::rug::Rug;

const FAR_BLUE: &str = "blue 6 line B9 north";

#[test]
fn he_rides_two_squares_toward_where_he_is_sent() {
    for (goal, end) in [("F5", "F5"), ("E9", "E6")] {
        let mut rug = Rug::set(&["red 6 line E4 north officer", FAR_BLUE]);
        rug.play(&[&format!("red: officer to {goal}")], &[]);
        assert_eq!(rug.officer("red"), end);
    }
}

#[test]
fn he_cannot_ride_through_an_enemy() {
    let mut rug = Rug::set(&["red 6 line E4 north officer", "blue 6 line E5 north"]);
    rug.play(&["red: officer to E6", "red: 1 hold fire"], &[]);
    assert_eq!(rug.officer("red"), "E4");
}

#[test]
fn he_goes_wherever_his_company_goes() {
    let mut rug = Rug::set(&["red 6 line E4 north officer", FAR_BLUE]);
    rug.play(&["red: 1 forward, right"], &[]);
    assert_eq!(rug.officer("red"), "F5");
}

#[test]
fn he_rides_before_the_companies_act() {
    let mut rug =
        Rug::set(&["red 6 line C4 north officer", "red 6 line E4 north", "blue 6 line E6 south"]);
    rug.play(&["red: 2 forward, fire", "red: officer join 2"], &[]);
    assert_eq!(rug.events("fire")[0]["bonus"], 1);
}

#[test]
fn he_helps_only_one_company_in_a_turn() {
    let mut rug = Rug::set(&[
        "red 1 line C4 north",
        "red 1 line E4 north",
        "blue 6 line C5 south officer",
        "blue 6 line E5 south",
    ]);
    let bonus = |rug: &Rug| rug.events("fire").pop().unwrap()["bonus"].clone();
    let orders = ["red: 1 charge", "red: 2 hold fire", "blue: officer join 2", "blue: 1 hold fire"];
    rug.play(&orders, &[1; 7]);
    assert_eq!(rug.events("charge")[0]["defence"]["bonus"], 1);
    assert_eq!(bonus(&rug), 0);
    rug.play(&["red: all hold fire", "blue: 1 hold fire"], &[]);
    assert_eq!(bonus(&rug), 1);
}

#[test]
fn a_six_removes_him_when_his_company_takes_losses() {
    for (dice, officer, rolls) in [([6, 6], "gone", 1), ([6, 5], "E5", 1), ([1, 6], "E5", 0)] {
        let mut rug = Rug::set(&["red 1 line E4 north", "blue 6 line E5 south officer"]);
        rug.play(&["blue: 1 hold fire"], &dice);
        assert_eq!(
            (rug.officer("blue").as_str(), rug.events("officer_risk").len()),
            (officer, rolls)
        );
    }
}

#[test]
fn alone_he_cannot_be_shot_and_blocks_nobody() {
    let mut rug = Rug::set(&["red 6 line E4 north", "blue 1 line E5 south officer", FAR_BLUE]);
    rug.play(&[], &[6, 1, 1, 1, 1, 1, 5]);
    assert_eq!([rug.company("blue 1"), rug.officer("blue")], ["gone", "E5"]);
    rug.play(&["red: 1 fire, forward"], &[]);
    assert!(rug.events("fire").is_empty());
    assert_eq!([rug.company("red 1"), rug.officer("blue")], ["6 at E5 facing north", "D5"]);
}
