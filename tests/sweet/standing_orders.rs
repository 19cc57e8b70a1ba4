//! Orders that go on from turn to turn: engage, follow, named targets and skirmishes.

use crate::table::{DEAD_ON, Events, Game, american, british, table};
use fieldpost::board::Dice;
use fieldpost::board::Terrain::Hill;
use fieldpost::engine::Bot;

const FAR_OFF: &str = "21 line 20 P8";
/// An army that a few shots from a gun will not break.
const IN_GUNSHOT: &str = "22 light 12 D6; 21 line 20 P8";
/// Rifles miss with this, and draw no card.
const MISSES: [u32; 12] = [2; 12];

fn receipt(game: &Game, orders: &str) -> String {
    game.order_entry(&american(), orders).describe_orders().join(" ")
}

fn roster(game: &Game) -> String {
    serde_json::to_string(&game.report(&american()).forces).unwrap()
}

/// The unit that the first shot of this kind was aimed at.
fn target(turn: &Events, kind: &str) -> Option<u64> {
    turn.all(kind).first()?["target"].as_u64()
}

#[test]
fn a_regiment_closes_until_it_bears_and_again_if_the_enemy_draws_off() {
    let mut game = table("3 line 8 D2", "22 line 24 D6").start();
    game.play("hold fire 3; 3 engage 22", &[]);
    game.play("hold fire 22", &[]);
    assert_eq!(game.play("", &[3, 3]).count("volley"), 1);
    assert_eq!(game.next_turn("", &[3, 3]).count("march"), 0);
    assert_eq!(game.at(3), "D4");

    game.play("move 22 to D7", &[]);
    assert_eq!(game.play("", &[3, 3]).count("volley"), 1);
    assert_eq!(game.at(3), "D5");
}

#[test]
fn horse_that_engage_stop_at_pistol_shot_and_never_charge() {
    let mut game = table("9 cavalry 4 D2", "22 line 20 D5").start();
    let turn = game.play("9 engage 22", &MISSES);
    assert_eq!((game.at(9).as_str(), turn.count("melee"), turn.count("pistol")), ("D4", 0, 4));
}

#[test]
fn rifles_that_engage_pick_their_quarry_until_it_is_gone() {
    let mut game = table("5 light 2 D3", "21 line 20 C4; 22 line 1 E5").start();
    assert_eq!(target(&game.play("5 engage 22", &[6, 2]), "rifle"), Some(22));
    assert_eq!(game.men(22), 0);
    assert!(!roster(&game).contains("Engaging"));
}

#[test]
fn regiments_that_engage_one_enemy_each_find_a_square() {
    let mut game = table("1 line 20 C3; 2 line 20 D3; 3 line 20 E3", "22 line 24 D7").start();
    let turn = game.play("1, 2, 3 engage 22", &[]);
    assert_eq!((turn.count("march"), turn.count("delay")), (3, 0));
}

#[test]
fn a_gun_that_engages_moves_only_while_it_cannot_bear() {
    let mut game = table("7 gun 5 D2", "22 line 24 D6").with(Hill, "C3 D3 E3").start();
    assert_eq!(game.play("7 engage 22", &[]).count("cannonade"), 0);
    let turn = game.next_turn("", &DEAD_ON);
    assert_eq!((game.at(7).as_str(), target(&turn, "cannonade")), ("D3", Some(22)));
}

#[test]
fn a_unit_that_already_bears_takes_no_time_from_the_timer() {
    let mut game = table("3 line 8 D4; 4 line 8 A1", "22 line 24 D6").option("timer=1").start();
    game.play("3 engage 22; move 4 to A2", &[3, 3]);
    assert_eq!(game.at(4), "A2");
}

#[test]
fn a_chain_of_followers_keeps_up_in_whatever_order_it_is_written() {
    let mut game =
        table("1 line 20 D3; 2 line 20 D2; 3 line 20 D1; 12 commander 1 A3", FAR_OFF).start();
    game.play("3 follow 2; 2 follow 1; 12 follow 1; move 1 to D5", &[]);
    game.next_turn("", &[]);
    assert_eq!([1, 2, 3, 12].map(|unit| game.at(unit)), ["D5", "D4", "D3", "D5"]);

    let turn = game.next_turn("", &[]);
    assert_eq!((turn.count("march"), turn.count("delay")), (0, 0));
}

#[test]
fn a_follower_makes_way_for_a_leader_that_falls_back() {
    let mut game = table("1 line 20 D3; 2 line 20 D2", FAR_OFF).start();
    game.play("2 follow 1; move 1 to D2", &[]);
    assert_eq!(game.at(1), "D2");
}

#[test]
fn a_follower_stays_with_a_leader_that_is_held_back() {
    let mut game = table("1 line 20 D3; 2 line 20 E4; 12 commander 1 D3", FAR_OFF).start();
    game.play("move 2 to D4; move 1 to D4; 12 follow 1", &[]);
    assert_eq!([game.at(1), game.at(12)], ["D3", "D3"]);
}

#[test]
fn foot_that_follow_a_gun_help_to_haul_it() {
    let mut game = table("7 gun 2 D2; 3 line 8 D2", FAR_OFF).start();
    game.play("move 7 to D3; 3 follow 7", &[]);
    assert_eq!([game.at(7), game.at(3)], ["D3", "D3"]);
}

#[test]
fn a_follower_goes_on_with_the_unit_that_its_leader_joins() {
    let mut game = table("1 line 8 D3; 2 line 8 D3; 9 cavalry 4 A1", FAR_OFF).start();
    game.play("9 follow 2; merge 2 into 1", &[]);
    assert!(roster(&game).contains("Following the U1x (1)"), "{}", roster(&game));
}

#[test]
fn a_circle_is_refused_in_one_mail_and_stands_still_across_turns() {
    let mut game = table("1 line 20 A1; 2 line 20 H1; 3 line 20 P1", FAR_OFF).start();
    assert!(game.mistake("1 follow 2; 2 follow 3; 3 follow 1").why.contains("circle"));
    for line in ["1 follow 1", "1 follow 21", "1 follow 99", "1 engage 2", "1 engage 99"] {
        game.mistake(line);
    }

    game.play("1 follow 2", &[]);
    assert!(receipt(&game, "2 follow 1").contains("nobody leads"));
    assert_eq!(game.next_turn("2 follow 1", &[]).count("march"), 0);
}

#[test]
fn a_named_target_stands_until_fire_is_resumed() {
    let mut game = table("5 light 2 D3", "21 line 20 C4; 22 line 20 E5").start();
    game.play("fire 5 at 22", &MISSES);
    game.play("hold fire 21, 22", &[]);
    assert!(roster(&game).contains("Aiming at"));
    assert_eq!(target(&game.play("", &MISSES), "rifle"), Some(22));
    assert_eq!(target(&game.next_turn("resume fire 5", &MISSES), "rifle"), Some(21));
}

#[test]
fn a_standing_target_is_spared_while_friends_mask_it_unless_it_is_named_again() {
    let mut game = table("7 gun 5 D1; 9 cavalry 8 G3", IN_GUNSHOT).start();
    game.play("fire 7 at 22", &DEAD_ON);
    assert_eq!(target(&game.next_turn("", &DEAD_ON), "cannonade"), Some(22));

    game.play("hold fire 22", &[]);
    let turn = game.play("move 9 to D3", &[]);
    assert_eq!(turn.count("cannonade"), 0);
    assert_eq!(turn.all("silence")[0]["why"], "target_masked");
    assert_eq!(game.next_turn("fire 7 at 22", &DEAD_ON).count("cannonade"), 1);
}

#[test]
fn a_gun_does_not_go_on_shelling_an_empty_square_and_a_march_ends_its_target() {
    let mut game = table("7 gun 5 D1", IN_GUNSHOT).start();
    assert_eq!(target(&game.play("fire 7 at H4", &DEAD_ON), "cannonade"), None);
    assert_eq!(target(&game.next_turn("", &DEAD_ON), "cannonade"), Some(22));

    game.next_turn("move 7 to D2", &[]);
    assert!(!roster(&game).contains("Aiming at"));
}

#[test]
fn a_skirmish_is_repeated_until_it_is_held() {
    let mut game = table("5 light 2 D2", "21 line 20 D6").start();
    game.play("skirmish 5 to D3 back to D2", &MISSES);
    let turn = game.next_turn("", &MISSES);
    assert_eq!((turn.count("march"), turn.count("rifle"), game.at(5).as_str()), (2, 2, "D2"));
    assert_eq!(game.next_turn("hold 5", &[]).count("march"), 0);
}

#[test]
fn a_skirmish_ends_when_the_enemy_takes_its_square() {
    let mut game = table("5 light 2 D2", "29 cavalry 8 D6").start();
    game.play("skirmish 5 to D3 back to D2", &MISSES);
    assert!(roster(&game).contains("Skirmishing to D3"));
    game.play("move 29 to D3; hold fire 29", &[]);
    assert_eq!(game.play("", &MISSES).count("march"), 0);
}

#[test]
fn the_receipt_tells_what_will_come_of_them_and_the_enemy_is_told_nothing() {
    let mut game = table("3 line 20 D2; 4 line 20 D1", "22 line 24 D8").start();
    let said = receipt(&game, "3 engage 22; 4 follow 3");
    assert!(said.contains("close until it bears on") && said.contains("reaching D2"), "{said}");

    game.play("3 engage 22; 4 follow 3", &[]);
    let seen = serde_json::to_string(&game.report(&british())).unwrap();
    assert!(roster(&game).contains("Engaging") && !seen.contains("Engaging"));
}

#[test]
fn the_general_countermands_a_target_that_it_did_not_choose() {
    let mut game = table("7 gun 5 D1", IN_GUNSHOT).start();
    game.play("fire 7 at 22", &DEAD_ON);
    game.play("", &[]);
    let orders = game.0.order_entry(&american()).bot(Bot::General, &mut Dice::scratch(1));
    assert!(orders.iter().any(|order| order.line == "resume fire 7"));
}
