//! Charges, and falling back.

use crate::rug::Rug;

/// Red 1 charges; its dice come first. Blue does nothing of its own.
fn charge(companies: &[&str], order: &str, dice: &[u32]) -> Rug {
    let mut rug = Rug::set(companies);
    rug.play(&[&format!("red: 1 {order}"), "blue: all hold fire"], dice);
    rug
}

const FACE_TO_FACE: [&str; 2] = ["red 3 line E4 north", "blue 3 line E5 south"];

#[test]
fn the_last_fight_of_the_first_game_leaves_one_soldier() {
    let rug = charge(&["red 2 line E4 north", "blue 1 line E5 south"], "charge", &[2, 5, 6]);
    assert_eq!([rug.company("red 1"), rug.company("blue 1")], ["1 at E4 facing north", "gone"]);
    assert_eq!(rug.result(), "red");
}

#[test]
fn the_charger_hits_on_four_and_the_defender_on_five_and_the_loser_falls_back() {
    let rug = charge(&FACE_TO_FACE, "charge", &[3, 4, 4, 4, 4, 5]);
    assert_eq!(rug.company("red 1"), "2 at E4 facing north");
    assert_eq!(rug.company("blue 1"), "1 at E6 facing south");
}

#[test]
fn a_charger_who_loses_or_ties_falls_back() {
    for dice in [[1, 1, 1, 5, 1, 1], [4, 1, 1, 5, 1, 1]] {
        assert_eq!(charge(&FACE_TO_FACE, "charge", &dice).company("red 1"), "2 at E3 facing north");
    }
}

#[test]
fn both_sides_roll_at_once() {
    let rug = charge(&FACE_TO_FACE, "charge", &[6; 6]);
    assert_eq!(
        [rug.company("red 1"), rug.company("blue 1"), rug.result()],
        ["gone", "gone", "draw"]
    );
}

#[test]
fn a_loser_with_nowhere_to_go_stays() {
    let backed = ["red 3 line E4 north", "blue 3 line E5 south", "blue 6 line E6 south"];
    assert_eq!(charge(&backed, "charge", &[6, 1, 1]).company("blue 1"), "2 at E5 facing south");
    let cornered = ["red 3 line B9 north", "blue 3 line B10 south"];
    assert_eq!(charge(&cornered, "charge", &[6, 1, 1]).company("blue 1"), "2 at B10 facing south");
}

#[test]
fn a_flank_charge_adds_two_and_drives_the_loser_away_from_the_charger() {
    let rug = charge(&["red 3 line E4 north", "blue 3 line E5 east"], "charge", &[2, 3, 3]);
    assert_eq!(rug.company("blue 1"), "1 at E6 facing east");
}

#[test]
fn grenadiers_and_the_officer_count_in_defence() {
    let rug = charge(
        &["red 3 line E4 north", "blue 3 grenadiers E5 south officer"],
        "charge",
        &[1, 1, 1, 2, 3, 3],
    );
    assert_eq!(rug.company("red 1"), "1 at E3 facing north");
}

#[test]
fn a_charge_reaches_two_squares_with_both_actions_and_one_with_one() {
    for (blue, order, reaches) in [
        ("E6", "charge", true),
        ("E6", "forward, charge", true),
        ("E6", "fire, charge", false),
        ("E5", "fire, charge", true),
        ("E7", "charge", false),
        ("E7", "forward, charge", false),
    ] {
        let rug =
            charge(&["red 6 line E4 north", &format!("blue 6 line {blue} south")], order, &[]);
        assert_eq!(rug.events("charge").len(), usize::from(reaches), "{order} at {blue}");
    }
}

#[test]
fn a_long_charge_ends_next_to_its_target() {
    let rug = charge(&["red 3 line E4 north", "blue 3 line E6 south"], "charge", &[6, 1, 1]);
    assert_eq!(
        [rug.company("red 1"), rug.company("blue 1")],
        ["3 at E5 facing north", "2 at E7 facing south"]
    );
}
