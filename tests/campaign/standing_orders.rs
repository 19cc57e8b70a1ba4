//! Pursuing, joining, avoiding bad odds, lines of retreat, and orders for a force still to come.

use crate::war::War;
use fieldpost::engine::DynOrder;
use serde_json::json;

const FAR: &[&str] = &["Howe at Keep: 20 line"];
/// It has the scouts to learn an enemy's name.
const GREENE: &[&str] = &["Greene at Ash: 20 line, 4 light"];

fn receipt(war: &War, orders: &str) -> String {
    war.order_entry("american", orders).describe_orders().join(" ")
}

#[test]
fn a_pursuer_follows_its_quarry_from_turn_to_turn_and_after_a_victory() {
    let mut war = War::new(GREENE, &["Howe at Birch: 20 line"]);
    assert!(receipt(&war, "Greene pursue Howe").contains("pursues Howe, last seen at Birch"));
    war.turn("Greene pursue Howe", "march Howe to Cedar");
    war.wait(1);
    assert_eq!(war.battle().place, "Cedar");

    war.won_by("american", &[]);
    war.wait(1);
    assert_eq!(war.battle().place, "Dale");
}

#[test]
fn a_pursuit_ends_when_the_quarry_beats_the_pursuer() {
    let mut war = War::new(GREENE, &["Howe at Birch: 20 line"]);
    war.turn("Greene pursue Howe", "");
    war.won_by("british", &[]);
    assert!(war.report_text("american").contains("gave up the pursuit of Howe"));
    war.wait(1);
    assert_eq!(war.place_of("Greene"), "Ash");
}

#[test]
fn the_trail_goes_cold_wherever_the_quarry_has_really_gone() {
    let reports =
        ["march Howe to Dale via Cedar forced", "march Howe to Fen forced"].map(|orders| {
            let mut war = War::new(GREENE, &["Howe at Birch: 20 line"]);
            war.turn("Greene pursue Howe", orders);
            assert!(war.report_text("american").contains("found the trail of Howe cold"));
            war.wait(1);
            assert_eq!(war.place_of("Greene"), "Birch");
            war.report("american")
        });
    assert_eq!(reports[0], reports[1]);
}

#[test]
fn a_pursuer_besieges_a_quarry_that_takes_to_a_fort() {
    let mut war = War::new(&["Greene at Birch: 20 line, 4 light"], &["Howe at Elm: 20 line"]);
    war.turn("Greene pursue Howe", "");
    assert!(receipt(&war, "").contains("pursues Howe, last seen at Elm: it keeps up the siege"));
}

#[test]
fn an_unseen_enemy_cannot_be_pursued_or_told_from_one_that_does_not_exist() {
    let war = War::new(GREENE, FAR);
    let [unseen, unreal] =
        ["Howe", "Nobody"].map(|name| war.mistake("american", &format!("Greene pursue {name}")));
    assert_eq!(unseen, unreal);
}

#[test]
fn a_halt_or_a_march_ends_a_pursuit() {
    for orders in ["Greene halt", "march Greene to Ash"] {
        let mut war = War::new(GREENE, &["Howe at Birch: 20 line"]);
        war.turn("Greene pursue Howe", "march Howe to Cedar");
        war.turn(orders, "");
        war.wait(1);
        assert!(war.battles().is_empty() && !receipt(&war, "").contains("pursues"));
    }
}

#[test]
fn a_force_joins_another_wherever_it_goes() {
    let mut war = War::new(&["Lee at Home: 8 line", "Greene at Birch: 20 line"], FAR);
    war.turn("Lee join Greene", "");
    war.turn("march Greene to Cedar", "");
    war.wait(1);
    assert_eq!((war.force("Lee"), war.figures("Greene")), (None, 28));
    assert!(war.report_text("american").contains("joined Greene"));
}

#[test]
fn forces_that_march_toward_each_other_do_not_pass_on_the_road() {
    for orders in ["march Greene to Home", "Greene join Lee"] {
        let mut war = War::new(&["Lee at Ash: 8 line", "Greene at Birch: 20 line"], FAR);
        war.turn(&format!("Lee join Greene\n{orders}"), "");
        assert_eq!((war.force("Lee"), war.figures("Greene")), (None, 28), "{orders}");
    }
}

#[test]
fn a_joiner_goes_on_to_the_force_that_its_host_has_merged_into() {
    let forces = ["Lee at Home: 8 line", "Morgan at Birch: 4 line", "Greene at Birch: 20 line"];
    let mut war = War::new(&forces, FAR);
    war.turn("Lee join Morgan\nmerge Morgan into Greene", "");
    war.wait(1);
    assert_eq!(war.figures("Greene"), 32);
}

#[test]
fn a_joiner_halts_when_its_host_is_destroyed() {
    let mut war =
        War::new(&["Lee at Home: 8 line", "Greene at Cedar: 1 line"], &["Howe at Dale: 20 line"]);
    war.turn("Lee join Greene", "march Howe to Cedar");
    war.won_by("british", &[(2, 1)]);
    assert!(war.report_text("american").contains("nothing is left of Greene to join"));
}

#[test]
fn a_wary_force_avoids_only_an_enemy_with_more_figures_than_its_side_has_there() {
    let stands = |american: &[&str]| {
        let mut war = War::new(american, &["Howe at Dale: 21 line"]);
        war.turn("Greene avoid if outnumbered", "march Howe to Cedar");
        war.place_of("Greene") == "Cedar"
    };
    assert!(!stands(&["Greene at Cedar: 20 line"]));
    assert!(stands(&["Greene at Cedar: 21 line"]));
    assert!(stands(&["Greene at Cedar: 20 line", "Lee at Cedar: 1 line"]));
    assert!(!stands(&["Greene at Cedar: 20 line", "Lee at Cedar: 9 line; posture = 'avoid'"]));
}

#[test]
fn a_wary_garrison_that_is_not_outnumbered_stays_behind_its_walls() {
    let garrison = "Greene at Elm: 20 line; posture = 'avoid if outnumbered'";
    let mut war = War::new(&[garrison], &["Howe at Dale: 20 line"]);
    war.turn("", "march Howe to Elm");
    assert_eq!([war.place_of("Greene"), war.place_of("Howe")], ["Elm", "Dale"]);
}

#[test]
fn a_force_takes_its_line_of_retreat_if_it_is_open() {
    let beaten = |place: &str| {
        let mut war = War::new(&["Greene at Birch: 20 line"], &["Howe at Cedar: 20 line"]);
        war.turn(&format!("Greene retreat to {place} if beaten"), "");
        war.turn("", "march Howe to Birch");
        war.won_by("british", &[]);
        war.place_of("Greene")
    };
    assert_eq!(beaten("Fen"), "Elm");
    assert_eq!(beaten("Cedar"), "Ash", "the attacker came that way");
}

#[test]
fn a_force_avoids_battle_along_its_line_of_retreat_but_not_past_an_enemy_that_it_ran_into() {
    let orders = "Greene avoid\nGreene retreat to Fen if beaten";
    let mut war = War::new(&["Greene at Birch: 20 line"], &["Howe at Cedar: 20 line"]);
    war.turn(orders, "march Howe to Birch");
    assert_eq!(war.place_of("Greene"), "Elm");

    let mut war = War::new(&["Greene at Ash: 20 line"], &["Howe at Birch: 20 line"]);
    war.turn(&format!("{orders}\nmarch Greene to Birch"), "");
    assert_eq!(war.place_of("Greene"), "Ash");
}

#[test]
fn orders_for_a_force_that_arrives_next_turn_are_kept_until_it_does() {
    let mut war = War::new(&["Greene at Ash: 20 line", "Lee at Home: 8 line; turn = 2"], FAR);
    let orders = "march Lee to Birch\nLee avoid";
    let said = receipt(&war, orders);
    assert!(
        said.contains("Lee takes the field for turn 2") && said.contains("in turn 3"),
        "{said}"
    );
    assert!(war.mistake("american", "merge Lee into Greene").why.contains("taken the field"));

    war.turn(orders, "");
    assert_eq!(war.place_of("Lee"), "Home");
    war.wait(2);
    assert_eq!(war.place_of("Lee"), "Birch");
    assert_eq!(war.force("Lee").unwrap()["posture"], "avoid");
}

#[test]
fn an_arriving_force_marches_from_wherever_it_musters_and_the_enemy_learns_nothing() {
    let wars = ["march Lee to Home", ""].map(|orders| {
        let american = ["Greene at Home: 20 line", "Lee at Cedar: 8 line; turn = 2"];
        let mut war = War::new(&american, &["Howe at Dale: 20 line"]);
        war.turn(orders, "march Howe to Cedar");
        war
    });
    assert_eq!(wars[0].report("british"), wars[1].report("british"));

    let [mut war, _] = wars;
    war.wait(1);
    assert_eq!(war.place_of("Lee"), "Ash");
}

#[test]
fn an_arriving_force_can_join_one_in_the_field_but_a_later_one_takes_no_orders() {
    let forces = [
        "Greene at Home: 20 line",
        "Lee at Home: 8 line; turn = 2",
        "Wayne at Home: 8 line; turn = 3",
    ];
    let mut war = War::new(&forces, FAR);
    war.mistake("american", "march Wayne to Ash");
    war.turn("Lee join Greene", "");
    assert_eq!(war.figures("Greene"), 28);
}

#[test]
fn typed_orders_that_name_nothing_real_are_refused() {
    let war = War::new(GREENE, FAR);
    for task in [
        json!({ "retreat_to": { "place": { "place": 999, "name": "Ash" } } }),
        json!({ "join": { "with": "Greene" } }),
        json!({ "join": { "with": "Howe" } }),
        json!({ "pursue": { "quarry": "" } }),
    ] {
        let order =
            DynOrder { line: String::new(), typed: json!({ "force": "Greene", "task": task }) };
        assert!(war.order_entry("american", "").enter(&order).is_err());
    }
}
