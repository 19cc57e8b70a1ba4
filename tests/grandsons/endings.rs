//! Going out, giving up, and winning.

use crate::rug::{ALL, Rug};
use fieldpost::board::{Dice, Seat};
use fieldpost::engine::Input;

const BLUE_DOOMED: [&str; 3] =
    ["red 2 line E4 north", "blue 1 line E5 south", "green 6 line B9 north"];

#[test]
fn a_beaten_player_is_no_longer_awaited_but_still_gets_the_news() {
    let mut rug = Rug::set(&BLUE_DOOMED);
    rug.play(&[], &[6]);
    assert_eq!(rug.awaited(), "red green");
    let report = rug.report("blue");
    assert!(report.summary.starts_with("Blue is out of the game."));
    assert_eq!((report.wanted, report.examples.len(), report.maps.is_empty()), (None, 0, false));
}

#[test]
fn a_short_game_ends_with_the_first_elimination_and_the_most_soldiers_win() {
    let mut rug = Rug::set_with(&BLUE_DOOMED, &["short=true"]);
    rug.play(&[], &[6]);
    assert_eq!(rug.result(), "green");
}

#[test]
fn after_the_last_turn_the_most_soldiers_win_and_a_tie_is_a_draw() {
    for (red, result) in [("red 5 line E4 east", "blue"), ("red 6 line E4 east", "draw")] {
        let mut rug = Rug::set_with(&[red, "blue 6 line B9 north"], &["last_turn=2"]);
        rug.play(&[], &[]);
        assert_eq!(rug.result(), "still playing");
        rug.play(&[], &[]);
        assert_eq!((rug.result().as_str(), rug.0.turn()), (result, 2));
    }
}

#[test]
fn one_seat_of_several_resigns_and_the_rest_play_on() {
    let mut rug = Rug::lined_up(&ALL, &["short=true"]);
    rug.resign("blue");
    assert_eq!([rug.company("blue 1"), rug.officer("blue")], ["gone", "gone"]);
    assert_eq!((rug.awaited().as_str(), rug.0.turn()), ("red green yellow", 1));
    rug.resign("red");
    rug.resign("yellow");
    assert_eq!((rug.result().as_str(), rug.0.in_play()), ("green", vec![Seat::new("green")]));
}

#[test]
fn resigning_while_lining_up_leaves_the_others_to_line_up() {
    let mut rug = Rug::unbox(&ALL, &[]);
    rug.resign("red");
    rug.play(&["blue: deploy 1 at C10"], &[]);
    assert_eq!(rug.company("blue 1"), "6 at C10 facing south");
}

#[test]
fn the_turn_moves_on_if_the_last_to_go_resigns() {
    let mut rug = Rug::lined_up(&["red", "blue", "green"], &["turns=alternate"]);
    rug.play(&[], &[]);
    rug.play(&[], &[]);
    rug.resign("green");
    assert_eq!((rug.awaited().as_str(), rug.0.turn()), ("red", 2));
}

#[test]
fn an_agreed_end_is_a_draw_whoever_leads() {
    let mut rug = Rug::set(&BLUE_DOOMED);
    rug.0.resolve(&Input::Draw, &mut Dice::loaded(&[])).unwrap();
    assert_eq!(rug.result(), "draw");
}
