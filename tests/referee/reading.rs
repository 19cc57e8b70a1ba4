//! Ordinary English by mail: `yes`, loose readings, `same again`, and commands in any words.

use crate::club::*;
use chrono::TimeDelta;
use fieldpost::post::Kind;

#[test]
fn yes_takes_the_first_suggestion_for_each_line() {
    let mut club = Club::at_anns_move();
    let receipt = only_to(&club.write(ANN, "1 fire\n2 east\n3 forward 3\nready"), ANN);
    assert_says(&receipt, "2 lines could not be obeyed");
    assert_says(&receipt, "Or: 2 right");

    club.answer(&receipt, "Yes please\nready");
    assert_eq!(club.orders(2, "red"), ["1 fire", "2 face east", "3 forward, forward"]);
}

#[test]
fn a_correction_is_not_undone_by_an_ok_or_a_yes_under_it() {
    for word in ["OK", "yes"] {
        let mut club = Club::at_anns_move();
        let receipt = only_to(&club.write(ANN, "2 east"), ANN);
        club.answer(&receipt, &format!("2 left\n{word}\nready"));
        assert_eq!(club.orders(2, "red"), ["2 left"]);
    }
}

#[test]
fn yes_answers_only_the_mail_that_it_replies_to() {
    let mut club = Club::at_anns_move();
    let first = only_to(&club.write(ANN, "2 east"), ANN);
    assert_says(&only_to(&club.write(ANN, "yes"), ANN), "no suggestion to say yes to");

    club.write(ANN, "3 forward 3");
    let still_open = only_to(&club.answer(&first, "yes"), ANN);
    assert_says(&still_open, "1 line could not be obeyed");
    assert_eq!(club.step(), 1);

    club.answer(&still_open, "ready");
    assert_eq!(club.orders(2, "red"), ["2 face east"]);
}

#[test]
fn ready_that_was_written_before_our_question_does_not_go_on_without_the_line() {
    let mut club = Club::at_anns_move();
    let report = club.report(ANN);
    club.post(&report, ANN, "2 east");
    club.post(&report, ANN, "ready");
    assert_says(&only_to(&club.run(), ANN), "could not be obeyed");
    assert_eq!(club.step(), 1);
}

#[test]
fn a_loose_reading_is_shown_and_has_its_ten_minutes_despite_ready() {
    let mut club = Club::at_anns_move();
    let receipt = only_to(&club.write(ANN, "I'd like company two to walk up one\nready"), ANN);
    assert!(receipt.is(Kind::Receipt));
    assert_says(&receipt, "is how I read");
    assert!(club.wait(TimeDelta::minutes(9)).is_empty());

    club.wait(TimeDelta::minutes(2));
    assert_eq!(club.orders(2, "red"), ["2 forward"]);
}

#[test]
fn same_again_repeats_the_last_orders_or_those_of_some_units() {
    let mut club = Club::at_anns_move();
    assert_says(&only_to(&club.write(ANN, "same again"), ANN), "no earlier orders");
    club.write(ANN, "1 forward\n2 left\n3 forward\ncancel 2\nready");

    for (step, line, orders) in
        [(3, "same again", &["1 forward", "3 forward"][..]), (4, "3 same again", &["3 forward"])]
    {
        club.write(BOB, "ready");
        club.write(ANN, &format!("{line}\nready"));
        assert_eq!(club.orders(step, "red"), orders);
    }
}

#[test]
fn a_question_gets_a_pointer_and_chatter_is_listed_even_when_no_receipt_goes() {
    let mut club = Club::at_anns_move();
    assert_says(&only_to(&club.write(ANN, "Would 2 reach him?"), ANN), "send it with \"preview\"");
    let report = only_to(&club.write(ANN, "Love to Mum\n2 forward\nready"), ANN);
    assert!(report.is(Kind::Report));
    assert_says(&report, "Ignored, as not orders: \u{201c}Love to Mum");
}

#[test]
fn commands_may_be_in_any_words() {
    for (line, answer) in [
        ("Can I have two more days?", "The deadline is now"),
        ("who are we waiting for", "waiting for"),
        ("I'm in Chicago, can you use my time zone", "America/Chicago"),
        ("We're on holiday for a week", "11 Jan"),
        ("Please stop sending me these", "confirm"),
        ("unsubscribe", "confirm"),
        ("I give up", "confirm"),
        ("pause", "Only the host can pause"),
        ("let Blue know that I am coming", "Your letter has gone to"),
    ] {
        assert_says(&only_to(&Club::in_battle().write(ANN, line), ANN), answer);
    }
}

#[test]
fn nothing_in_our_own_mails_acts_as_an_order_when_it_comes_back() {
    let games = [
        ("throw-rug", "red", "blue", "deploy 3 at D1\n2 east"),
        ("sweet-1969", "american", "british", "please put the rifles at G2\ngun to H1"),
        ("hudson-1777", "american", "british", "Have Schuyler go to Albany\nmarch to Saratoga"),
    ];
    for (scenario, own, other, typed) in games {
        let players = [format!("{own}={ANN}"), format!("{other}={BOB}")];
        let mut club = Club::with(new_game("g", scenario, &[&players[0], &players[1]]));
        let mut ours = vec![club.report(ANN)];
        for text in ["help", "rules", typed, "status", "preview", "cancel all"] {
            ours.extend(club.write(ANN, text));
        }

        for mail in ours {
            for echo in [
                mail.quoted(),
                mail.opened.text.clone(),
                format!("Your message:\n\n{}", mail.opened.text),
            ] {
                let reply = club.compose(&mail, ANN, &echo);
                let reply = fieldpost::post::read(&reply, Some(&our_address()));
                let reading =
                    club.referee().read_on_trial(&reply, mail.at).unwrap().unwrap_or_default();
                assert!(
                    reading.orders.is_empty() && reading.asked.is_empty(),
                    "{reading:?}\n{echo}"
                );
            }
        }
    }
}
