//! How well the general plays.

use crate::table::{Game, american, british, table};
use fieldpost::board::Dice;
use fieldpost::engine::Bot::{self, General, Random, Rush};

const GAMES: u64 = 20;

/// The general's wins in each seat.
fn wins_against(other: Bot) -> [usize; 2] {
    [(american(), [General, other]), (british(), [other, General])].map(|(seat, bots)| {
        (0..GAMES)
            .filter(|&seed| {
                Game::standard(&[]).fight(seed, bots, |_, _| {}).winners == [seat.clone()]
            })
            .count()
    })
}

fn orders(game: &Game) -> String {
    itertools::join(game.0.order_entry(&american()).bot(General, &mut Dice::scratch(1)), "; ")
}

#[test]
fn the_general_beats_random_from_either_side() {
    assert!(wins_against(Random).iter().all(|&wins| wins >= 19));
}

#[test]
fn the_general_beats_rush_from_either_side() {
    assert!(wins_against(Rush).iter().all(|&wins| wins >= 14));
}

#[test]
fn the_general_takes_the_first_volley_and_does_not_offer_it() {
    assert_eq!(orders(&table("1 line 20 D3", "21 line 20 D6").start()), "move 1 to D4");
    assert!(!orders(&table("1 line 20 D2", "21 line 20 D6").start()).contains("D3"));
}

#[test]
fn the_general_charges_when_the_odds_favour_it_and_not_otherwise() {
    assert!(orders(&table("9 cavalry 8 D2", "27 gun 5 D5").start()).starts_with("charge 9 at 27"));
    assert!(!orders(&table("9 cavalry 4 D2", "21 line 24 D5").start()).contains("charge"));
}

#[test]
fn the_general_takes_an_objective_that_is_there_for_the_taking() {
    let game = table("9 cavalry 8 D2", "21 line 20 P8").key("objectives = [{ at = 'D4' }]").start();
    assert_eq!(orders(&game), "move 9 to D4");
}

#[test]
fn the_general_skirmishes_from_beyond_the_reach_of_muskets() {
    assert_eq!(
        orders(&table("5 light 12 D2", "21 line 20 D6").start()),
        "skirmish 5 to D3 back to D2; fire 5 at 21"
    );
}

#[test]
fn standing_in_for_a_player_the_general_undoes_what_he_left_in_force() {
    let mut game = table("1 line 20 D4", "21 line 4 D6").start();
    game.play("hold fire 1; open 1", &[]);
    game.play("", &[]);
    assert!(orders(&game).contains("resume fire 1; close 1"));
}

#[test]
fn the_general_keeps_to_the_kitchen_timer() {
    Game::standard(&["timer=2"]).fight(1, [General, General], |table, _| {
        assert!(table.events().iter().all(|event| event["why"] != "timer"));
    });
}
