//! What cannot be taken back needs `confirm`, and bots give no draws away.

use crate::club::*;
use crate::wars::{TINY_WAR, at_alder};
use fieldpost::board::Seat;
use fieldpost::post::Kind;

/// Ann's first move of Sweet's battle, with Bob's orders in.
pub fn sweet_battle() -> Club {
    let mut game =
        new_game("g", "sweet-1969", &["american=ann@game.test", "british=bob@game.test"]);
    game.settings = vec!["turns=together".into()];

    let mut club = Club::with(game);
    club.all_ready(&[ANN, BOB]);
    club.write(BOB, "ready");
    club
}

#[test]
fn withdraw_and_ready_holds_the_step_and_asks() {
    let mut club = sweet_battle();
    let question = only_to(&club.write(ANN, "hold 3\nWithdraw!\nready"), ANN);
    assert!(question.is(Kind::Confirm));
    assert_says(&question, "whole army");

    club.answer(&question, "yes");
    club.wait(hours(1));
    assert_eq!((club.step(), club.is_over()), (1, false));

    club.answer(&question, "confirm");
    assert_eq!(club.status_of("g").game.verdict.unwrap().winners, [Seat::new("british")]);
}

#[test]
fn an_unconfirmed_withdrawal_is_dropped_by_ready_or_the_deadline_and_then_lapses() {
    for says_ready in [true, false] {
        let mut club = sweet_battle();
        let question = only_to(&club.write(ANN, "hold 3\nwithdraw"), ANN);
        let _ = if says_ready { club.answer(&question, "ready") } else { club.wait(hours(49)) };
        assert_eq!(club.orders(2, "american"), ["hold 3"]);

        assert_says(&only_to(&club.answer(&question, "confirm"), ANN), "Too late");
        club.all_ready(&[ANN, BOB]);
        assert!(!club.is_over());
    }
}

#[test]
fn a_confirm_is_good_only_for_the_act_that_was_asked_about() {
    let mut club = Club::in_battle();
    club.post(&club.report(ANN), "ann@work.test", "2 forward\nresign");
    let about_sender = only_to(&club.run(), ANN);

    let mails = club.answer(&about_sender, "confirm\nquit");
    assert_eq!(mails.iter().filter(|mail| mail.is(Kind::Confirm)).count(), 2);
    assert!(!club.is_over() && mails.iter().all(|mail| mail.to == ANN));
}

#[test]
fn quit_does_nothing_until_it_is_confirmed() {
    let mut club = Club::in_battle();
    let mails = club.write(ANN, "Never!\nquit");
    assert!(mails.len() == 1 && mails[0].is(Kind::Confirm));
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}

#[test]
fn orders_count_in_a_confirmation_that_is_used_or_half_given() {
    let mut club = Club::in_battle();
    club.post(&club.report(ANN), "ann@work.test", "2 forward");
    let question = only_to(&club.run(), ANN);

    club.answer(&question, "Yes\n1 forward");
    club.answer(&question, "confirm");
    assert!(only_to(&club.answer(&question, "confirm\n3 forward\nready"), ANN).is(Kind::Receipt));
    club.write(BOB, "ready");
    assert_eq!(club.orders(2, "red"), ["2 forward", "1 forward", "3 forward"]);
}

#[test]
fn a_bot_agrees_to_a_draw_only_while_it_is_not_ahead() {
    let against_a_bot = || new_game("g", SKIRMISH, &["red=ann@game.test", "blue=bot"]);
    let mut club = Club::with(against_a_bot());
    club.write_and_confirm(ANN, "draw");
    assert_eq!(club.status_of("g").game.verdict.unwrap().winners, []);

    // The British hold the richest place, and so lead.
    let mut club = Club::with(new_game(
        "g",
        &TINY_WAR.replace("[43.5, -74.0], points = 1", "[43.5, -74.0], points = 5"),
        &["american=ann@game.test", "british=bot"],
    ));
    while club.step() < 2 {
        club.all_answer("g", "ready");
    }
    assert_says(&only_to(&club.order("g", "american", "draw"), ANN), "refuses a draw");
    assert!(!club.is_over());
}

#[test]
fn no_bot_or_stand_in_agrees_to_a_draw_in_a_wars_battle() {
    for (leaves, answer) in [("quit", "never agrees"), ("away", "needs the word of British")] {
        let mut club = at_alder();
        let question = club.order("g-alder", "british", leaves).remove(0);
        if question.is(Kind::Confirm) {
            club.answer(&question, "confirm");
        }

        let mails = club.order("g-alder", "american", "draw");
        assert_says(&only_to(&mails, "american@game.test"), answer);
        assert_eq!(club.game("g-alder").verdict, None);
    }
}
