//! Orders, receipts, grace, mistakes and the commands of every game.

use crate::club::*;
use chrono::TimeDelta;
use fieldpost::board::Secret;
use fieldpost::post::Kind;

#[test]
fn two_players_who_only_ever_say_ready_reach_the_end() {
    for (scenario, players) in [
        (SKIRMISH, ["red=ann@game.test", "blue=bob@game.test"]),
        ("sweet-1969", ["american=ann@game.test", "british=bob@game.test"]),
    ] {
        let mut club = Club::with(new_game("g", scenario, &players));
        let (opening, secret) = (club.report(ANN), Secret::from_seed(1));
        assert_says(&opening, &secret.commitment());
        while !club.is_over() {
            let (step, last) = (club.step(), club.report(ANN));
            assert!(!last.says(&secret.reveal()));
            let reports = club.all_ready(&[ANN, BOB]);
            assert_eq!(club.step(), step + 1);
            assert_eq!(reports.iter().filter(|mail| mail.is(Kind::Report)).count(), 2);
            assert_ne!(club.report(ANN).opened.subject, last.opened.subject);
        }
        assert_says(&club.report(BOB), &secret.reveal());
        assert_eq!(club.postman.delivered.last().unwrap().opened.attachments.len(), 1);
    }
}

#[test]
fn orders_get_a_receipt_and_ten_minutes_of_grace() {
    let mut club = Club::at_anns_move();
    let receipt = only_to(&club.write(ANN, "Hello!\n2 forward"), ANN);
    assert!(receipt.is(Kind::Receipt));
    assert_says(&receipt, "Company 2 steps forward");
    assert_says(&receipt, "Ignored, as not orders: \u{201c}Hello!");
    assert!(club.wait(TimeDelta::minutes(9)).is_empty());
    assert_eq!(club.wait(TimeDelta::minutes(2)).len(), 2);
    assert_eq!(club.orders(2, "red"), ["2 forward"]);
}

#[test]
fn the_receipt_of_the_last_orders_rides_in_the_report() {
    let mut club = Club::at_anns_move();
    let report = only_to(&club.write(ANN, "2 forward\nready"), ANN);
    assert!(report.is(Kind::Report));
    assert_says(&report, "Your orders were: 2 forward.");
}

#[test]
fn the_later_mail_by_date_wins_whichever_comes_first() {
    let mut club = Club::in_battle();
    let report = club.report(ANN);
    let first = club.compose(&report, ANN, "2 forward\n3 forward");
    let second = club.compose(&report, ANN, "2 left\nready");
    for mail in [second, first] {
        club.inbox.mails.push(mail);
        club.run();
    }
    club.write(BOB, "ready");
    assert_eq!(club.orders(2, "red"), ["3 forward", "2 left"]);
}

#[test]
fn all_fetched_mail_is_applied_before_a_step_is_played() {
    let mut club = Club::in_battle();
    club.post(&club.report(BOB), BOB, "ready");
    club.post(&club.report(ANN), ANN, "2 forward\nready");
    club.post(&club.report(ANN), ANN, "2 left\nready");
    club.run();
    assert_eq!(club.orders(2, "red"), ["2 left"]);
}

#[test]
fn a_mistake_holds_the_step_until_its_own_unit_is_mended() {
    let mut club = Club::at_anns_move();
    assert_says(&only_to(&club.write(ANN, "2 east\nready"), ANN), "2 east");
    club.write(ANN, "3 forward");
    club.wait(hours(1));
    assert_eq!(club.waiting_for(), ["red"]);
    club.write(ANN, "2 forward");
    club.wait(hours(1));
    assert_eq!(club.orders(2, "red"), ["3 forward", "2 forward"]);
}

#[test]
fn a_later_ready_or_the_deadline_goes_on_with_the_clean_lines() {
    for says_ready in [true, false] {
        let mut club = Club::at_anns_move();
        let receipt = only_to(&club.write(ANN, "2 east\n3 forward"), ANN);
        let _ = if says_ready { club.answer(&receipt, "ready") } else { club.wait(hours(49)) };
        assert_eq!(club.orders(2, "red"), ["3 forward"]);
    }
}

#[test]
fn preview_holds_the_step_and_rolls_none_of_its_dice() {
    let play = |previews: bool| {
        let mut club = Club::at_anns_move();
        if previews {
            let forecast = only_to(&club.write(ANN, "2 forward\npreview"), ANN);
            assert!(forecast.is(Kind::Receipt) && forecast.opened.html.contains("data:image/png"));
            assert!(club.wait(hours(1)).is_empty());
        }
        club.write(ANN, "2 forward\nready");
        club.store().steps("g", 2).unwrap().remove(0)
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn cancel_strikes_out_one_unit_or_all() {
    for (cancel, left) in [
        ("cancel 2", vec!["3 forward"]),
        ("Cancel all.", vec![]),
        ("cancel that", vec!["2 forward", "3 forward"]),
    ] {
        let mut club = Club::in_battle();
        club.write(ANN, "2 forward\n3 forward");
        let receipt = only_to(&club.write(ANN, cancel), ANN);
        club.answer(&receipt, "ready");
        club.write(BOB, "ready");
        assert_eq!(club.orders(2, "red"), left);
    }
}

#[test]
fn a_line_may_hold_several_orders_and_its_ready() {
    let mut club = Club::at_anns_move();
    club.write(ANN, "I am not sure. Ready");
    assert_eq!(club.step(), 1);
    club.write(ANN, "2 forward. 3 face east; 1 forward, ready");
    assert_eq!(club.orders(2, "red"), ["2 forward", "3 face east", "1 forward"]);
}

#[test]
fn orders_for_a_step_that_is_past_are_too_late_but_commands_never_are() {
    let mut club = Club::in_battle();
    let old = club.report(ANN);
    club.all_ready(&[ANN, BOB]);
    let answer = only_to(&club.answer(&old, "2 forward\nready"), ANN);
    assert!(answer.is(Kind::Report));
    assert_says(&answer, "Too late");
    assert_eq!(club.waiting_for(), ["red", "blue"]);
    assert_says(&only_to(&club.answer(&old, "status"), ANN), "Waiting for you and Bob (Blue)");
}

#[test]
fn early_orders_are_kept_and_complete_nothing() {
    let mut club = Club::with(fieldpost::referee::NewGame {
        settings: vec!["turns=alternate".into()],
        ..duel()
    });
    club.all_ready(&[ANN, BOB]);
    let (first, second, seat) =
        if club.waiting_for() == ["red"] { (ANN, BOB, "blue") } else { (BOB, ANN, "red") };
    assert_says(&only_to(&club.write(second, "2 face east\nready"), second), "not your move");
    club.write(first, "ready");
    assert_says(&club.report(second), "Company 2 faces east");
    club.wait(hours(1));
    assert_eq!(club.waiting_for(), [seat]);
    club.write(second, "ready");
    assert_eq!(club.orders(3, seat), ["2 face east"]);
}

#[test]
fn delegate_leaves_to_the_bot_what_the_player_has_not_ordered() {
    let mut club = Club::at_anns_move();
    club.write(ANN, "2 face south\ndelegate\nready");
    let orders = club.orders(2, "red");
    assert_eq!(
        orders.iter().filter(|order| order.starts_with("2 ")).collect::<Vec<_>>(),
        ["2 face south"]
    );
    assert!(orders.len() > 1, "{orders:?}");
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}

#[test]
fn a_command_must_be_its_whole_line() {
    let mut club = Club::in_battle();
    let answer = only_to(
        &club.write(ANN, "Thanks, I won't resign yet\nAre you ready?\nI might quit my job"),
        ANN,
    );
    assert_says(&answer, "nothing has changed");
    assert_says(&only_to(&club.write(ANN, "Draw?"), ANN), "You could send: draw");
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}

#[test]
fn a_letter_is_relayed_with_no_address_and_acts_as_no_order() {
    let mut club = Club::in_battle();
    let letter = only_to(&club.write(ANN, "Tell Bob: <b>resign</b>\nor else\n\n2 forward"), BOB);
    assert!(letter.is(Kind::Letter) && letter.says("or else") && !letter.says("forward"));
    assert!(
        !String::from_utf8_lossy(&letter.raw).contains(ANN)
            && !letter.opened.html.contains("<b>resign")
    );
    assert_eq!(club.waiting_for(), ["blue"]);
    let letter = only_to(&club.write(ANN, "tell blue: resign"), BOB);
    assert!(club.answer(&letter, "Never!").iter().all(|mail| !mail.is(Kind::Confirm)));
}

#[test]
fn a_letter_that_runs_into_orders_or_holds_an_address_is_not_relayed() {
    for typed in [
        "tell blue: good luck\n2 forward",
        "tell blue: write to ann@game.test",
        "tell blue: hi\nI am ann@game.test",
    ] {
        let mut club = Club::in_battle();
        let mails = club.write(ANN, typed);
        assert_eq!(mails.iter().map(|mail| mail.to.as_str()).collect::<Vec<_>>(), [ANN], "{typed}");
        assert_eq!(club.waiting_for(), ["red", "blue"]);
    }
}

#[test]
fn an_order_under_a_long_line_is_neither_relayed_nor_lost_in_silence() {
    let mut club = Club::in_battle();
    let mails = club.write(ANN, "tell blue: You will never take this rug from me, so give it all up now, Bob\nofficer join two");
    assert_says(&only_to(&mails, ANN), "blank line");
    assert_eq!(mails.len(), 1);
    let mails = club.write(
        BOB,
        "Sorry for the delay everyone, work has been busy and the kids were all ill\nready",
    );
    assert_says(&only_to(&mails, BOB), "wrapped");
    club.answer(&only_to(&mails, BOB), "Here are my orders for this turn, sorry that they are a little late again,\n2 forward\nready");
    club.write(ANN, "ready");
    club.wait(hours(49));
    assert_eq!(club.orders(2, "blue"), ["2 forward"]);
}

#[test]
fn a_mistake_above_ready_is_never_taken_for_a_signature() {
    let (mut club, typed) = (Club::in_battle(), "9 fire\nready");
    for step in [1, 2] {
        club.write(BOB, "ready");
        club.write(ANN, typed);
        assert_eq!(club.step(), step);
        club.write(ANN, typed);
        assert_eq!(club.step(), step + 1);
    }
}

#[test]
fn a_signature_that_looks_like_a_mistake_holds_one_step_at_most() {
    let (mut club, typed) = (Club::in_battle(), "ready\n\n9 fire");
    club.write(BOB, "ready");
    club.write(ANN, typed);
    assert_eq!(club.step(), 1);
    for step in [2, 3] {
        club.write(ANN, typed);
        assert_eq!(club.step(), step);
        club.write(BOB, "ready");
    }
}

#[test]
fn a_line_that_just_misses_a_command_is_answered_even_after_chatter() {
    let mut club = Club::in_battle();
    club.write(ANN, "Thanks!");
    for (typed, meant) in [
        ("OK ready", "is how I read"),
        ("redy", "is how I read"),
        ("tell blue hello", "has gone to"),
    ] {
        assert_says(&only_to(&club.write(ANN, typed), ANN), meant);
    }
    let key = club.report(BOB).key();
    assert!(
        !only_to(&club.write(BOB, &format!("I wrote to umpire+{key}@game.test")), BOB).says(&key)
    );
}

#[test]
fn help_rules_and_resend_are_answered() {
    let mut club = Club::in_battle();
    assert_says(&only_to(&club.write(ANN, "help"), ANN), "away until");
    assert_says(&only_to(&club.write(ANN, "Rules"), ANN), "charge");
    let report = club.report(ANN);
    let again = only_to(&club.write(ANN, "resend"), ANN);
    assert_eq!(again.opened.subject, report.opened.subject);
    assert_ne!(again.key(), report.key());
}

#[test]
fn a_draw_needs_every_player_and_lapses() {
    let mut club = Club::in_battle();
    assert_says(&only_to(&club.write(ANN, "draw"), BOB), "offers a draw");
    club.all_ready(&[ANN, BOB]);
    club.all_ready(&[ANN, BOB]);
    club.write(BOB, "draw");
    assert!(!club.is_over());
    club.write_and_confirm(ANN, "draw");
    assert_eq!(club.status_of("g").game.verdict.unwrap().winners, []);
}

#[test]
fn one_address_can_hold_several_seats_and_games() {
    let mut club = Club::with(new_game(
        "g",
        SKIRMISH,
        &["red=Tom <ann@game.test>", "blue=Sam <ann@game.test>"],
    ));
    club.start(new_game("h", SKIRMISH, &["red=ann@game.test", "blue=bot"]));
    let reports = club.postman.delivered.clone();
    assert!(reports[0].opened.subject.contains("Tom") && reports[1].opened.subject.contains("Sam"));
    club.answer(&reports[1], "ready");
    assert_eq!((club.waiting_for(), club.status_of("h").game.step), (vec!["red".to_owned()], 0));
    club.answer(&reports[2], "ready");
    assert_eq!((club.step(), club.status_of("h").game.step), (0, 1));
}

#[test]
fn a_mail_of_too_many_lines_is_refused_with_the_reason() {
    let mut club = Club::in_battle();
    assert_says(&only_to(&club.write(ANN, &"2 forward\n".repeat(1001)), ANN), "1,000");
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}
