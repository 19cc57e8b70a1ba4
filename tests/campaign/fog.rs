//! What a side sees.

use crate::war::{War, file};
use fieldpost::board::Audience;

#[test]
fn a_side_sees_one_link_from_its_forces_and_the_places_that_it_holds() {
    let british = ["Howe at Dale: 20 line", "Gage at Gull: 20 line", "Grey at Fen: 20 line"];
    let report = War::new(&["Greene at Cedar: 20 line"], &british).report_text("american");
    assert!(report.contains("Dale: a small enemy force.") && report.contains("Gull: a small"));
    assert!(["Fen: a", "Howe", "Gage", "Grey"].iter().all(|secret| !report.contains(secret)));
}

#[test]
fn enemies_show_as_small_medium_or_large() {
    let sizes = [
        ("20 line, 9 line", "small"),
        ("20 line, 10 line", "medium"),
        ("24 line, 24 line, 22 line", "large"),
    ];
    for (units, size) in sizes {
        let war = War::new(&["Greene at Birch: 20 line"], &[&format!("Howe at Cedar: {units}")]);
        assert!(war.report_text("american").contains(&format!("Cedar: a {size} enemy force.")));
    }
}

#[test]
fn the_side_with_more_horse_and_light_infantry_counts_exactly() {
    let war =
        War::new(&["Greene at Birch: 3 cavalry, 4 light"], &["Howe at Cedar: 20 line, 6 cavalry"]);
    assert!(war.report_text("american").contains("Cedar: Howe with 26 figures."));
    assert!(war.report_text("british").contains("Birch: a small enemy force."));
}

#[test]
fn an_old_sighting_stays_with_its_date_until_the_place_is_seen_again() {
    let mut war = War::new(&["Greene at Birch: 20 line"], &["Howe at Elm: 20 line"]);
    war.wait(2);
    war.turn("march Greene to Ash", "march Howe to Keep");
    war.wait(1);
    assert!(
        war.report_text("american").contains("Elm: a small enemy force, as last seen in turn 2.")
    );
    war.turn("march Greene to Birch", "");
    assert!(war.report_text("american").contains("No enemy is in sight."));
}

#[test]
fn allies_share_what_they_see() {
    let text = file(
        &["Greene at Home: 20 line", "Lee at Cedar: 6 cavalry; seat = 2"],
        &["Howe at Dale: 20 line"],
    );
    let war = War::start(&text, &["american", "american-2", "british"], &[]);
    assert!(war.report_text("american").contains("Dale: Howe with 20 figures."));
}

#[test]
fn the_public_hears_where_a_battle_is_and_who_won_and_no_more() {
    let mut war = War::new(&["Greene at Birch: 23 line"], &["Howe at Cedar: 21 line"]);
    let public = |war: &War| {
        let report = war.table.report(&Audience::Public);
        let all = serde_json::to_string(&report).unwrap();
        assert!(["Greene", "Howe", "figures"].iter().all(|secret| !all.contains(secret)), "{all}");
        report.summary
    };
    war.turn("", "march Howe to Birch");
    assert_eq!(public(&war), "A battle is on at Birch.");
    war.won_by("american", &[(2, 11)]);
    assert!(public(&war).starts_with("The American forces won at Birch."));
}
