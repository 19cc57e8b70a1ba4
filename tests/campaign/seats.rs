//! Several seats a side, and forces that are split, merged and handed over.

use crate::war::{War, file};
use fieldpost::board::Seat;
use fieldpost::engine::Input;

fn allies() -> War {
    let americans = [
        "Greene at Birch: 10 line, 10 line",
        "Morgan at Birch: 12 line, 9 light; seat = 2",
        "Marion at Ash: 8 light; seat = 3",
    ];
    War::start(
        &file(&americans, &["Howe at Cedar: 20 line"]),
        &["american", "american-2", "british"],
        &[],
    )
}

fn awaited(war: &War) -> Vec<String> {
    war.table.need().seats().iter().map(Seat::to_string).collect()
}

#[test]
fn a_vacant_seats_forces_fall_to_the_sides_first() {
    assert_eq!(allies().force("Marion").unwrap()["seat"], "american");
}

#[test]
fn a_seat_commands_only_its_own_forces() {
    assert_eq!(
        allies().mistake("american", "Morgan avoid").why,
        "Morgan takes orders from american-2."
    );
}

#[test]
fn a_detachment_can_march_at_once() {
    let mut war = allies();
    war.turn("detach 2 from Greene as Lee\nmarch Lee to Elm", "");
    assert_eq!(
        (war.place_of("Lee").as_str(), war.figures("Lee"), war.figures("Greene")),
        ("Elm", 10, 10)
    );
}

#[test]
fn a_merged_force_belongs_to_the_receiving_seat_and_a_seat_with_none_is_not_awaited() {
    let mut war = allies();
    war.turn_of(&[("american", "march Greene to Elm"), ("american-2", "merge Morgan into Greene")]);
    assert_eq!((war.place_of("Greene").as_str(), war.figures("Greene")), ("Elm", 41));
    assert_eq!(awaited(&war), ["american", "british"]);
    assert_eq!(war.report("american-2").wanted, None);

    war.turn("give Marion to american-2\nmarch Marion to Home", "");
    assert_eq!(war.place_of("Marion"), "Home");
    assert_eq!(awaited(&war), ["american", "british", "american-2"]);
}

#[test]
fn allies_who_each_merge_into_the_other_lose_nobody() {
    let mut war = allies();
    war.turn_of(&[
        ("american", "merge Greene into Morgan"),
        ("american-2", "merge Morgan into Greene"),
    ]);
    assert_eq!(war.figures("Morgan"), 41);
}

#[test]
fn allies_who_choose_one_name_each_keep_their_own_orders() {
    let mut war = allies();
    war.turn_of(&[
        ("american", "detach 2 as Lee\nmarch Lee to Ash"),
        ("american-2", "detach 4 as Lee\nmarch Lee to Elm"),
    ]);
    assert_eq!([war.place_of("Lee"), war.place_of("Lee 2")], ["Ash", "Elm"]);
    war.turn_of(&[("american-2", "march Lee 2 to Fen")]);
    assert_eq!(war.place_of("Lee 2"), "Fen");
}

#[test]
fn the_seat_with_the_most_figures_commands() {
    let mut war = allies();
    war.turn("", "march Howe to Birch");
    let [defender, _] = war.battle().sides;
    assert_eq!(
        (defender.seat.as_str(), defender.title.as_str(), defender.figures()),
        ("american-2", "Morgan's army", 41)
    );
    assert!(war.report_text("american-2").contains("You command Morgan's army."));
}

#[test]
fn a_resignation_leaves_a_battle_as_it_is_and_a_side_loses_when_all_have_resigned() {
    let mut war = allies();
    war.turn("", "march Howe to Birch");
    let battles = war.battles();
    war.resolve(Input::Resignation(Seat::new("american-2")));
    assert_eq!(war.battles(), battles);
    war.won_by("american-2", &[]);
    assert_eq!(war.place_of("Howe"), "Cedar");
    assert_eq!(war.force("Morgan").unwrap()["seat"], "american");
    war.resolve(Input::Resignation(Seat::new("american")));
    assert_eq!(war.winners().unwrap(), ["british"]);
}
