//! Musket fire.

use crate::rug::Rug;
use serde_json::{Value, json};

const EVERY_FACE: [u32; 6] = [1, 2, 3, 4, 5, 6];

/// Red 1 fires with one die of each face.
fn volley(companies: &[&str]) -> Value {
    let mut rug = Rug::set(companies);
    rug.play(&["red: 1 fire", "blue: all hold fire"], &EVERY_FACE);
    rug.events("fire").pop().unwrap_or_default()
}

#[test]
fn fives_and_sixes_hit_at_close_range() {
    let fire = volley(&["red 6 line E4 north", "blue 6 line E5 south"]);
    let public = ["range", "dice", "bonus", "hits"].map(|key| fire[key].clone());
    assert_eq!(public, [json!(1), json!(EVERY_FACE), json!(0), json!(2)]);
}

#[test]
fn only_sixes_hit_at_long_range() {
    let fire = volley(&["red 6 line E4 north", "blue 6 line E6 south"]);
    assert_eq!([&fire["range"], &fire["hits"]], [2, 1]);
}

#[test]
fn fire_goes_only_straight_ahead_and_two_squares() {
    for blue in [
        "blue 6 line E7 south",
        "blue 6 line F5 south",
        "blue 6 line F4 west",
        "blue 6 line E3 north",
    ] {
        assert_eq!(volley(&["red 6 line E4 north", blue]), Value::Null, "{blue}");
    }
}

#[test]
fn friends_block_fire_and_the_nearer_enemy_takes_it() {
    assert_eq!(
        volley(&["red 6 line E4 north", "red 6 line E5 east", "blue 6 line E6 south"]),
        Value::Null
    );
    let fire = volley(&["red 6 line E4 north", "blue 6 line E6 south", "blue 6 line E5 south"]);
    assert_eq!(fire["at"], "E5");
}

#[test]
fn grenadiers_the_officer_and_a_flank_each_add_one() {
    for (red, blue, bonus) in [
        ("red 6 grenadiers E4 north", "blue 6 line E5 south", 1),
        ("red 6 line E4 north officer", "blue 6 line E5 south", 1),
        ("red 6 line E4 north", "blue 6 line E5 east", 1),
        ("red 6 line E4 north", "blue 6 line E5 north", 1),
        ("red 6 grenadiers E4 north officer", "blue 6 line E5 west", 3),
    ] {
        let fire = volley(&[red, blue]);
        assert_eq!([&fire["bonus"], &fire["hits"]], [bonus, 2 + bonus], "{red} at {blue}");
    }
}

#[test]
fn a_company_rolls_a_die_for_each_figure_that_it_has_left() {
    let mut rug = Rug::set(&["red 6 line E4 north", "blue 6 line E5 south"]);
    rug.play(&[], &EVERY_FACE);
    assert_eq!(rug.company("blue 1"), "4 at E5 facing south");
    assert_eq!(rug.events("fire")[1]["dice"].as_array().unwrap().len(), 4);
}

#[test]
fn hits_beyond_the_last_figure_are_wasted() {
    let fire = volley(&["red 6 line E4 north", "blue 1 line E5 south", "blue 6 line E6 south"]);
    assert_eq!([&fire["hits"], &fire["kills"]], [2, 1]);
}

#[test]
fn firing_and_retiring_leaves_the_enemy_a_long_shot() {
    let mut rug = Rug::set(&["red 6 line E4 north", "blue 6 line E5 south"]);
    rug.play(&["red: 1 fire, back"], &[]);
    let ranges: Vec<_> = rug.events("fire").iter().map(|fire| fire["range"].clone()).collect();
    assert_eq!(ranges, [1, 2]);
}

#[test]
fn a_company_fires_unbidden_only_if_it_has_no_orders_or_holds() {
    for (order, fires) in
        [("2 hold", true), ("1 hold", true), ("1 hold fire", false), ("1 face north", false)]
    {
        let mut rug =
            Rug::set(&["red 6 line E4 north", "red 6 line B2 north", "blue 6 line E5 north"]);
        rug.play(&[&format!("red: {order}")], &[]);
        assert_eq!(!rug.events("fire").is_empty(), fires, "{order}");
    }
}
