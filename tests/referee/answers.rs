//! A person who writes gets an answer.

use crate::club::*;
use crate::unread::multipart;
use fieldpost::post::Kind;

/// Bob has missed two deadlines.
fn with_a_stand_in() -> Club {
    let mut club = Club::in_battle();
    for _ in 0..2 {
        club.write(ANN, "ready");
        club.wait(hours(48));
    }
    assert_eq!(club.waiting_for(), ["red"]);
    club
}

#[test]
fn a_reply_is_obeyed_though_its_header_looks_like_a_lists_or_a_robots() {
    for head in [
        "Precedence: list\nList-Id: <club.game.test>\nList-Unsubscribe: <mailto:leave@game.test>",
        "X-Apple-Action: MOVE_TO_FOLDER/INBOX",
        "Subject: Out of office but here are my orders",
    ] {
        let mut club = Club::in_battle();
        let reply = club.report(ANN).reply_with(head, "2 forward");
        assert_says(&only_to(&club.deliver(reply), ANN), "Company 2 steps forward");
    }
}

#[test]
fn every_new_mail_is_answered_and_only_a_repeated_one_is_not() {
    let mut club = Club::in_battle();
    for typed in ["Thanks!", "Nice map", "What a move that was"] {
        assert_says(&only_to(&club.write(ANN, typed), ANN), "no order or command");
    }
    assert!(club.write(ANN, "What a move that was").is_empty());

    let file = "Content-Type: application/pdf; name=orders.pdf\n\n%PDF";
    let attached = multipart(&club.report(ANN), "mixed", &["\nOrders attached", file]);
    assert_says(&only_to(&club.deliver(attached), ANN), "orders.pdf");
}

#[test]
fn asking_the_same_of_a_report_meets_no_limit() {
    let mut club = Club::in_battle();
    for _ in 0..8 {
        assert!(only_to(&club.write(ANN, "status"), ANN).says("Waiting for"));
    }
}

#[test]
fn whoever_meets_a_limit_is_told_once() {
    let mut club = Club::in_battle();
    let answers: Vec<Mail> =
        (1..20).flat_map(|length| club.write(ANN, &"la".repeat(length))).collect();
    let warned: Vec<bool> =
        answers.iter().map(|mail| mail.says("get no answer until your next report")).collect();

    assert_eq!(warned, [[false; 9].as_slice(), &[true]].concat());
    assert!(only_to(&club.write(ANN, "2 forward"), ANN).is(Kind::Receipt));
}

#[test]
fn any_new_mail_ends_a_silent_players_stand_in() {
    let mut club = with_a_stand_in();
    let mails = club.write(BOB, "Sorry, all. Home again at last");
    assert_says(&only_to(&mails, BOB), "Welcome back");
    assert_says(&only_to(&mails, ANN), "is back");
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}

#[test]
fn a_vacation_reply_that_reads_as_away_hands_no_step_to_a_bot() {
    let mut club = Club::with(duel());
    club.write(ANN, "ready");
    let mut mails = vec![club.report(BOB)];
    for _ in 0..3 {
        mails = club.answer(&only_to(&mails, BOB), "Away until 24 March");
    }

    assert!(mails.is_empty());
    club.wait(hours(1));
    assert_eq!((club.step(), club.waiting_for()), (0, vec!["blue".to_owned()]));
}

#[test]
fn a_persons_away_hands_the_step_to_a_bot_and_chatter_does_not_end_it() {
    let mut club = Club::with(duel());
    club.write(ANN, "ready");
    club.write(BOB, "Away until 24 March");
    club.write(BOB, "I am out of the office");
    club.wait(hours(1));
    assert_eq!((club.step(), club.waiting_for()), (1, vec!["red".to_owned()]));
}

#[test]
fn away_and_a_return_count_in_the_order_that_they_were_written() {
    for (first, second, awaited) in [("away", "status", 2), ("status", "away", 1)] {
        let mut club = Club::in_battle();
        let report = club.report(BOB);
        let mails = [first, second].map(|typed| club.compose(&report, BOB, typed));
        mails.into_iter().rev().for_each(|mail| drop(club.deliver(mail)));
        assert_eq!(club.waiting_for().len(), awaited);
    }
}

#[test]
fn the_reminder_and_the_report_tell_of_orders_that_were_never_confirmed() {
    let mut club = Club::at_anns_move();
    club.post(&club.report(ANN), "a.nn@game.test", "2 forward\nready");
    club.run();

    assert_says(&only_to(&club.wait(hours(40)), ANN), "from a.nn@game.test does not count yet");
    assert_says(&only_to(&club.wait(hours(9)), ANN), "was never confirmed");
}

#[test]
fn a_mail_acts_once_though_a_gateway_tags_its_second_copy() {
    let mut club = Club::in_battle();
    let deadline = club.deadline();
    let head = format!("Message-ID: <1@game.test>\nDate: {}", club.world.now().to_rfc2822());
    let mail = club.report(ANN).reply_with(&head, "extend");

    club.deliver(mail.clone());
    assert!(club.deliver(mail.replace("Subject: ", "Subject: [EXTERNAL] ")).is_empty());
    assert!(
        club.deliver(mail.replace("\n\nextend", "\n\nCaution: this came from outside.\n\nextend"))
            .is_empty()
    );
    assert_eq!(club.deadline(), deadline + hours(48));
}

#[test]
fn a_line_of_a_letter_that_starts_like_a_footer_is_passed_on() {
    let mut club = Club::in_battle();
    let typed =
        "tell blue: Good day.\nSent from my trench, where no phone rings.\nSent from my iPhone";
    let letter = only_to(&club.write(ANN, typed), BOB);
    assert!(letter.says("from my trench") && !letter.says("iPhone"));
}
