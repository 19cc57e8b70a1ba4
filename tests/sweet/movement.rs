//! Deployment and the move.

use crate::table::{Game, american, table};
use fieldpost::board::Terrain::{Bridge, Ford, Marsh, Road, Stream, Wood};
use fieldpost::board::UnitId;

const FAR_OFF: &str = "21 line 20 P8";

#[test]
fn foot_move_one_square_light_infantry_two_and_horse_three() {
    let mut game = table(
        "1 line 20 A1; 5 light 12 B1; 6 grenadiers 6 C1; 9 cavalry 8 D1; 12 commander 1 E1",
        FAR_OFF,
    )
    .start();
    game.play("move 1 to A8; move 5 to B8; move 6 to C8; move 9 to D8; move 12 to E8", &[]);
    assert_eq!([1, 5, 6, 9, 12].map(|unit| game.at(unit)), ["A2", "B3", "C2", "D4", "E4"]);
}

#[test]
fn a_march_goes_on_until_it_arrives_or_is_halted() {
    let mut game = table("1 line 20 A1; 2 line 20 C1", FAR_OFF).start();
    game.play("move 1 to A3; move 2 to C8", &[]);
    game.next_turn("", &[]);
    game.next_turn("hold 2", &[]);
    game.next_turn("", &[]);
    assert_eq!([game.at(1), game.at(2)], ["A3", "C3"]);
}

#[test]
fn a_diagonal_costs_one_and_a_half() {
    let mut game = table("1 line 20 A1; 5 light 12 D1; 9 cavalry 8 H1", FAR_OFF).start();
    game.play("move 1 to B2; move 5 to F3; move 9 to K4", &[]);
    assert_eq!([game.at(5), game.at(9)], ["E2", "J3"]);
    assert_ne!(game.at(1), "B2");
    game.next_turn("", &[]);
    assert_eq!(game.at(1), "B2");
}

#[test]
fn a_move_wholly_on_a_road_gains_a_square() {
    let mut game =
        table("1 line 20 A1; 2 line 20 C1", FAR_OFF).with(Road, "A1 A2 A3 A4 C2 C3 C4").start();
    game.play("move 1 to A8; move 2 to C8", &[]);
    assert_eq!([game.at(1), game.at(2)], ["A3", "C2"]);
}

#[test]
fn a_split_move_gains_nothing_from_a_road() {
    let game = table("5 light 12 A1", FAR_OFF).with(Road, "A1 A2 A3 A4").start();
    assert!(game.mistake("skirmish 5 to A3").why.contains("half a move"));
}

#[test]
fn a_wood_ends_the_move_of_all_but_light_infantry() {
    let mut game =
        table("5 light 12 A1; 9 cavalry 8 C1", FAR_OFF).with(Wood, "A2 B2 C2 D2 E2").start();
    game.play("move 5 to A3; move 9 to C4", &[]);
    assert_eq!([game.at(5), game.at(9)], ["A3", "C2"]);
}

#[test]
fn a_stream_or_marsh_ends_any_move() {
    let setup = table("5 light 12 A1; 9 cavalry 8 F1", FAR_OFF);
    let mut game = setup.with(Stream, "A2 B2 C2").with(Marsh, "D2 E2 F2 G2 H2").start();
    game.play("move 5 to A3; move 9 to F4", &[]);
    assert_eq!([game.at(5), game.at(9)], ["A2", "F2"]);
}

#[test]
fn rivers_are_crossed_at_bridges_and_fords() {
    for crossing in [Bridge, Ford] {
        let mut game = table("1 line 20 A2", FAR_OFF).river(3).with(crossing, "B3").start();
        game.play("move 1 to A4", &[]);
        let route = [(); 3].map(|()| (game.at(1), game.next_turn("", &[])).0);
        assert_eq!(route, ["B2", "B3", "B4"]);
        assert_eq!(game.at(1), "A4");
    }
}

#[test]
fn a_river_with_no_crossing_is_a_mistake() {
    let game = table("1 line 20 A1", FAR_OFF).river(3).start();
    assert_eq!(game.mistake("move 1 to A5").suggestion.unwrap(), "move 1 to A2");
    assert!(game.mistake("move 1 to B3").why.contains("river"));
}

#[test]
fn nobody_passes_through_enemies_or_between_two_on_a_diagonal() {
    let mut game = table("9 cavalry 8 A1", "21 line 1 A2; 22 line 1 B1").start();
    let turn = game.play("hold fire 9; move 9 to B2", &[]);
    assert_eq!(game.at(9), "A1");
    assert_eq!(turn.one("delay")["why"], "no_way");
}

#[test]
fn a_march_may_go_by_way_of_a_square() {
    let mut game = table("9 cavalry 8 A1", FAR_OFF).start();
    let turn = game.play("move 9 to C3 via A3", &[]);
    assert_eq!(turn.one("march")["path"], serde_json::json!(["A1", "A2", "A3", "B3"]));
    game.next_turn("", &[]);
    assert_eq!(game.at(9), "C3");
}

#[test]
fn a_square_holds_twenty_four_foot_with_a_piece_its_crew_and_a_commander() {
    let americans =
        "1 line 20 B2; 2 line 4 A2; 3 line 1 C2; 7 gun 5 B1; 8 gun 5 B3; 12 commander 1 D2";
    let mut game = table(americans, FAR_OFF).start();
    game.play("move 2, 3, 7, 8, 12 to B2", &[]);
    assert_eq!([2, 3, 7, 8, 12].map(|unit| game.at(unit)), ["B2", "C2", "B2", "B3", "B2"]);
    let mut stands = [1, 2, 7, 12].map(|unit| game.stands(unit)).concat();
    stands.sort();
    stands.dedup();
    assert_eq!(stands.len(), 30);
}

#[test]
fn a_square_holds_twelve_horse() {
    let mut game = table("9 cavalry 8 A1; 10 cavalry 7 B1", FAR_OFF).start();
    game.play("move 9, 10 to A3", &[]);
    assert_eq!(game.at(9), "A3");
    assert_ne!(game.at(10), "A3");
}

#[test]
fn regiments_follow_one_another_and_change_places_whatever_the_order_of_the_orders() {
    let mut game = table("1 line 20 A1; 2 line 20 A2; 3 line 20 D1; 4 line 20 E1", FAR_OFF).start();
    game.play("move 1 to A2; move 2 to A3; move 3 to E1; move 4 to D1", &[]);
    assert_eq!([1, 2, 3, 4].map(|unit| game.at(unit)), ["A2", "A3", "E1", "D1"]);
}

#[test]
fn a_march_goes_round_a_regiment_that_is_standing_in_its_way() {
    let mut game = table("1 line 20 B1; 2 line 20 B2", FAR_OFF).start();
    game.play("move 1 to B3", &[]);
    (0..3).for_each(|_| drop(game.next_turn("", &[])));
    assert_eq!(game.at(1), "B3");
}

#[test]
fn the_kitchen_timer_stops_all_but_the_first_units_ordered() {
    let mut game =
        table("1 line 20 A1; 2 line 20 B1; 3 line 20 C1", FAR_OFF).option("timer=2").start();
    let turn = game.play("3 forward; 1 forward; 2 forward", &[]);
    assert_eq!([1, 2, 3].map(|unit| game.at(unit)), ["A2", "B1", "C2"]);
    assert_eq!(turn.one("delay")["why"], "timer");
}

#[test]
fn a_party_is_split_off_under_a_new_number_and_may_march_at_once() {
    let mut game = table("1 line 20 B1", FAR_OFF).start();
    game.play("split 6 from 1; move 2 to C1", &[]);
    assert_eq!((game.men(1), game.men(2), game.at(2)), (14, 6, "C1".into()));
    game.next_turn("merge 2 into 1", &[]);
    assert_eq!((game.men(1), game.stragglers(1)), (20, String::new()));
    assert_eq!(game.reads("split 6 from 1"), "split 6 from 1 as 3");
}

#[test]
fn late_arrivals_come_on_in_their_turn_and_as_near_as_there_is_room() {
    let mut game = table("1 line 20 A1; 2 line 20 A1 arrives=2", FAR_OFF).start();
    assert!(game.mistake("move 2 to A2").why.contains("turn 2"));
    game.play("", &[]);
    assert_eq!(game.at(2), "nowhere");
    assert_eq!(game.next_turn("", &[]).count("arrival"), 1);
    assert_eq!(game.at(2), "B1");
}

#[test]
fn a_side_deploys_in_its_own_first_two_rows_or_three_by_option() {
    assert_eq!(Game::standard(&[]).mistake("deploy 3 at H3").suggestion.unwrap(), "deploy 3 at H2");
    assert_eq!(Game::standard(&["rows=3"]).reads("deploy 3 at H3"), "deploy 3 at H3");
}

#[test]
fn a_unit_that_was_not_given_a_square_makes_room_for_one_that_was() {
    let mut game = Game::standard(&[]);
    let square = game.at(1);
    let orders = format!("deploy 2 at {square}");
    assert!(game.order_entry(&american(), &orders).describe_orders()[0].contains("make room"));
    assert!(game.mistake(&format!("{orders}; deploy 3 at {square}")).why.contains("no room"));
    game.both(&orders, "", &[]);
    assert_eq!(game.at(2), square);
    assert!(game.field()[UnitId(1)].at().is_some_and(|at| at.row < 2 && at.to_string() != square));
}

#[test]
fn a_fixed_unit_cannot_be_deployed_elsewhere() {
    let game = table("1 line 20 D4 fixed=true", FAR_OFF).behind_the_screen();
    assert!(game.mistake("deploy 1 at D2").why.contains("must start at D4"));
}

#[test]
fn a_die_decides_who_moves_first() {
    for (die, seat) in [(3, "american"), (4, "british")] {
        let mut game = Game::standard(&[]);
        game.both("", "", &[die]);
        assert_eq!(game.0.need().seats().iter().map(|it| it.as_str()).collect::<Vec<_>>(), [seat]);
    }
}

#[test]
fn when_both_write_at_once_a_die_decides_whose_whole_turn_comes_first() {
    let mut game = table("1 line 20 D3", "21 line 20 D6").option("turns=together").start();
    let turn = game.both("1 forward", "21 forward", &[6]);
    let volleys = turn.all("volley");
    assert_eq!((&volleys[0]["unit"], &volleys[0]["firers"]), (&21.into(), &20.into()));
    assert_eq!((&volleys[1]["unit"], &volleys[1]["firers"]), (&1.into(), &8.into()));
}

#[test]
fn a_charge_follows_the_unit_that_it_names() {
    let mut game = table("9 cavalry 8 D3", "21 line 4 D6").option("turns=together").start();
    let turn = game.both("charge 9 at 21", "hold fire 21; 21 forward", &[6]);
    assert_eq!((game.at(9), turn.count("melee")), ("D5".into(), 1));
}
