//! Supply, reinforcements, militia, the score and the end.

use crate::war::{War, file};
use fieldpost::engine::Input;

const SEATS: &[&str] = &["american", "british"];

#[test]
fn a_force_with_no_free_path_to_a_base_loses_a_tenth_a_turn() {
    let mut war = War::new(&["Greene at Fen: 20 line, 20 line"], &["Howe at Elm: 20 line"]);
    war.wait(2);
    assert_eq!([war.figures("Greene"), war.figures("Howe")], [32, 20]);
    war.turn("", "march Howe to Birch");
    assert_eq!(war.figures("Greene"), 32, "the way round by water is open");
}

#[test]
fn a_depot_supplies_like_a_base() {
    let text = file(&["Greene at Fen: 20 line"], &["Howe at Elm: 20 line"])
        .replace("base = \"Home\"", "base = \"Home\"\ndepots = [\"Fen\"]");
    let mut war = War::start(&text, SEATS, &[]);
    war.wait(1);
    assert_eq!(war.figures("Greene"), 20);
}

#[test]
fn a_garrison_under_siege_does_not_bar_the_road() {
    let mut war =
        War::new(&["Greene at Fen: 20 line", "Gates at Birch: 20 line"], &["Howe at Elm: 10 line"]);
    war.turn("march Gates to Elm", "");
    assert_eq!(war.figures("Greene"), 20);
}

#[test]
fn a_force_that_is_cut_off_recovers_nobody() {
    let mut war = War::new(&["Greene at Fen: 22 line"], &["Howe at Elm: 20 line"]);
    war.wait(1);
    war.turn("", "march Howe to Fen");
    war.won_by("american", &[(1, 10)]);
    assert_eq!(war.figures("Greene"), 9, "20 less 10 in battle, less a tenth");
    war.turn("", "march Howe to Dale");
    war.wait(2);
    assert_eq!(war.figures("Greene"), 9);
}

#[test]
fn reinforcements_come_by_a_public_schedule() {
    let mut war = War::new(
        &["Greene at Home: 20 line", "Gates at Ash: 12 line; turn = 3"],
        &["Howe at Keep: 20 line"],
    );
    assert!(
        war.report_text("british").contains("For turn 3: Gates (American, 12 figures) at Ash.")
    );
    war.wait(1);
    assert_eq!(war.force("Gates"), None);
    war.wait(1);
    war.turn("march Gates to Birch", "");
    assert_eq!(war.place_of("Gates"), "Birch");
}

#[test]
fn militia_turn_out_once_when_invaded_and_muster_clear_of_the_enemy() {
    let militia = r#"Stark at Birch: 12 militia; rises = ["Birch", "Ash"]"#;
    let mut war = War::new(&["Greene at Home: 20 line", militia], &["Howe at Dale: 20 line"]);
    war.turn("", "march Howe to Birch");
    assert_eq!(war.force("Stark"), None);
    war.wait(1);
    assert_eq!(war.place_of("Stark"), "Ash");
    war.wait(2);
    assert_eq!(war.state()["annals"]["bills"][0]["raised"], 32);
}

#[test]
fn a_key_place_scores_for_the_last_side_to_end_a_turn_in_it() {
    let mut war = War::new(&["Greene at Birch: 20 line"], &["Howe at Dale: 20 line"]);
    war.turn("march Greene to Cedar", "");
    war.turn("march Greene to Birch", "");
    assert_eq!(war.score(), [4, 0]);
    war.turn("", "march Howe to Cedar");
    assert_eq!(war.score(), [4, 2]);
}

#[test]
fn only_a_big_battle_scores() {
    for (figures, points) in [(9, 0), (10, 2)] {
        let mut war = War::new(
            &[&format!("Greene at Ash: 20 line, {figures} line")],
            &["Howe at Birch: 20 line, 20 line"],
        );
        war.turn("", "march Howe to Ash");
        war.won_by("american", &[]);
        assert_eq!(war.score(), [points, 0]);
    }
}

#[test]
fn taking_the_enemys_base_wins_at_once() {
    let mut war = War::new(&["Greene at Cedar: 20 line"], &["Howe at Ash: 20 line"]);
    war.turn("", "march Howe to Home");
    assert_eq!(war.winners().unwrap(), ["british"]);
}

#[test]
fn a_set_lead_wins_at_once() {
    let text = format!(
        "winning_lead = 6\n{}",
        file(&["Greene at Cedar: 20 line"], &["Howe at Keep: 20 line"])
    );
    let mut war = War::start(&text, SEATS, &[]);
    war.wait(2);
    assert_eq!(war.winners(), None);
    war.wait(1);
    assert_eq!(war.winners().unwrap(), ["american"]);
}

#[test]
fn after_the_last_turn_the_higher_score_wins_and_equal_scores_draw() {
    for (place, winners) in [("Elm", &["british"][..]), ("Keep", &[])] {
        let mut war =
            War::new(&["Greene at Home: 20 line"], &[&format!("Howe at {place}: 20 line")]);
        war.wait(12);
        assert_eq!(war.winners().unwrap(), winners);
        assert_eq!(war.table.turn(), 12);
    }
}

#[test]
fn a_side_with_no_force_left_and_none_to_come_has_lost() {
    let mut war = War::new(&["Greene at Fen: 20 line"], &["Howe at Elm: 20 line"]);
    war.turn("", "march Howe to Fen");
    war.won_by("british", &[]);
    assert_eq!(war.winners().unwrap(), ["british"]);
}

#[test]
fn an_agreed_end_stops_a_war_in_the_middle_of_a_battle() {
    let mut war = War::new(&["Greene at Birch: 20 line"], &["Howe at Cedar: 20 line"]);
    war.turn("", "march Howe to Birch");
    war.resolve(Input::Draw);
    assert!(war.winners().unwrap().is_empty());
    assert_eq!(war.mistake("american", "march Greene to Ash").why, "The war is over.");
}
