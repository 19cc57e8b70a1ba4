//! Marches, meetings and avoiding battle.

use crate::war::{War, file};

const FAR: &[&str] = &["Howe at Keep: 20 line"];

#[test]
fn a_force_marches_one_link_a_turn_until_it_arrives() {
    let mut war = War::new(&["Greene at Home: 20 line"], FAR);
    war.turn("march Greene to Birch", "");
    assert_eq!(war.place_of("Greene"), "Ash");
    war.wait(2);
    assert_eq!(war.place_of("Greene"), "Birch");
}

#[test]
fn a_halt_ends_a_march() {
    let mut war = War::new(&["Greene at Home: 20 line"], FAR);
    war.turn("march Greene to Cedar", "");
    war.turn("Greene halt", "");
    assert_eq!(war.place_of("Greene"), "Ash");
}

#[test]
fn horse_make_two_links_unless_foot_go_with_them() {
    let mut war = War::new(&["Lee at Home: 8 cavalry", "Greene at Home: 8 cavalry, 1 line"], FAR);
    war.turn("Lee and Greene to Cedar", "");
    assert_eq!([war.place_of("Lee"), war.place_of("Greene")], ["Birch", "Ash"]);
}

#[test]
fn two_links_by_water_take_one_turn_but_water_and_road_take_two() {
    let mut war = War::new(&["Greene at Home: 20 line"], FAR);
    war.turn("march Greene to Dale", "");
    assert_eq!(war.place_of("Greene"), "Heron", "the quickest route is by water");
    war.wait(1);
    assert_eq!((war.place_of("Greene").as_str(), war.figures("Greene")), ("Ivy", 20));
}

#[test]
fn a_forced_march_costs_a_tenth_only_when_it_gains_a_link() {
    let mut war = War::new(&["Greene at Home: 20 line, 20 line"], FAR);
    war.turn("march Greene to Cedar forced", "");
    assert_eq!((war.place_of("Greene").as_str(), war.figures("Greene")), ("Birch", 36));
    war.wait(1);
    assert_eq!((war.place_of("Greene").as_str(), war.figures("Greene")), ("Cedar", 36));
}

#[test]
fn via_chooses_the_route() {
    let mut war = War::new(&["Greene at Birch: 20 line", "Gates at Birch: 20 line"], FAR);
    war.turn("march Greene to Dale\nmarch Gates to Dale via Elm", "");
    assert_eq!([war.place_of("Greene"), war.place_of("Gates")], ["Cedar", "Elm"]);
}

#[test]
fn a_side_may_have_links_that_the_other_cannot_use() {
    let text = file(&["Greene at Home: 20 line"], &["Howe at Keep: 20 line"])
        .replace("base = \"Keep\"", "base = \"Keep\"\nwaterways = [[\"Keep\", \"Fen\", \"Home\"]]");
    let mut war = War::start(&text, &["american", "british"], &[]);
    war.turn("march Greene to Fen", "march Howe to Fen");
    assert_eq!([war.place_of("Greene"), war.place_of("Howe")], ["Ash", "Fen"]);
}

#[test]
fn a_march_stops_at_the_first_enemy_and_goes_on_after_a_victory() {
    let mut war = War::new(&["Lee at Ash: 12 cavalry"], &["Howe at Birch: 20 line"]);
    war.turn("march Lee to Fen", "");
    assert_eq!(war.battle().place, "Birch");
    war.won_by("american", &[]);
    war.wait(1);
    assert_eq!(war.place_of("Lee"), "Fen");
}

#[test]
fn forces_that_swap_places_meet_where_the_smaller_started_and_it_defends() {
    for (figures, place, defender) in [(19, "Birch", "american"), (21, "Cedar", "british")] {
        let mut war =
            War::new(&[&format!("Greene at Birch: {figures} line")], &["Howe at Cedar: 20 line"]);
        war.turn("march Greene to Cedar", "march Howe to Birch");
        let battle = war.battle();
        assert_eq!((battle.place.as_str(), battle.sides[0].seat.as_str()), (place, defender));
    }
}

#[test]
fn a_die_settles_a_swap_of_equal_forces_and_the_report_shows_it() {
    let mut war = War::new(&["Greene at Birch: 20 line"], &["Howe at Cedar: 20 line"]);
    war.turn("march Greene to Cedar", "march Howe to Birch");
    let low = war.secret.roll(1, 1, 6) <= 3;
    assert_eq!(war.battle().place, if low { "Birch" } else { "Cedar" });
    assert_eq!(war.report("british").dice.len(), 1);
}

#[test]
fn a_force_that_follows_another_does_not_catch_it() {
    let mut war = War::new(&["Greene at Birch: 20 line"], &["Howe at Cedar: 20 line"]);
    war.turn("march Greene to Ash", "march Howe to Birch");
    assert_eq!(war.table.turn(), 2);
}

#[test]
fn the_first_to_arrive_defends_and_of_two_together_the_smaller() {
    let mut war = War::new(&["Greene at Ash: 24 line"], &["Tarleton at Dale: 12 cavalry"]);
    war.turn("march Greene to Birch", "march Tarleton to Birch");
    assert_eq!(war.battle().sides[0].seat.as_str(), "american");

    let mut war = War::new(&["Greene at Birch: 24 line"], &["Howe at Dale: 20 line"]);
    war.turn("march Greene to Cedar", "march Howe to Cedar");
    assert_eq!(war.battle().sides[0].seat.as_str(), "british");
}

#[test]
fn a_force_that_avoids_battle_falls_back_and_loses_a_tenth_if_out_horsed() {
    for (horse, left) in [(4, 24), (5, 22)] {
        let howe = format!("Howe at Cedar: 20 line, {horse} cavalry");
        let mut war = War::new(&["Greene at Birch: 20 line, 4 cavalry"], &[&howe]);
        war.turn("Greene avoid", "march Howe to Birch");
        assert_eq!((war.place_of("Greene").as_str(), war.figures("Greene")), ("Ash", left));
        assert!(war.report_text("british").contains("The American forces gave way at Birch"));
    }
}

#[test]
fn of_two_that_avoid_battle_the_newcomer_goes_back() {
    let mut war = War::new(&["Greene at Birch: 20 line"], &["Howe at Cedar: 20 line"]);
    war.turn("Greene avoid", "march Howe to Ash and avoid");
    war.wait(1);
    assert_eq!([war.place_of("Greene"), war.place_of("Howe")], ["Birch", "Cedar"]);
}

#[test]
fn a_force_with_no_way_out_must_fight() {
    let mut war = War::new(&["Greene at Fen: 20 line"], &["Howe at Elm: 20 line"]);
    war.turn("Greene avoid", "march Howe to Fen");
    assert_eq!(war.battle().place, "Fen");
}
