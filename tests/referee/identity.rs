//! Only the right person gives orders, and what is private stays so.

use crate::club::*;
use fieldpost::board::Seat;
use fieldpost::post::Kind;
use fieldpost::referee::NewGame;

const WORK: &str = "ann@work.test";

#[test]
fn a_mail_delivered_twice_acts_once() {
    let mut club = Club::in_battle();
    let mail = club.compose(&club.report(ANN), ANN, "extend");
    let deadline = club.deadline();
    club.inbox.mails.extend([mail.clone(), mail.clone()]);
    assert_eq!(club.run().len(), 2);
    club.restart();
    club.inbox.mails.push([b"Received: by another road\r\n".as_slice(), &mail].concat());
    assert!(club.run().is_empty());
    assert_eq!(club.deadline(), deadline + hours(48));
}

#[test]
fn a_stranger_is_neither_obeyed_nor_answered() {
    let mut club = Club::in_battle();
    assert!(
        club.write_fresh("eve@else.test", "ready\nhelp\nnew throw-rug with ann@game.test")
            .is_empty()
    );
}

#[test]
fn a_players_address_with_no_key_or_another_players_gets_their_own_report_back() {
    let mut club = Club::in_battle();
    let fresh = club.write_fresh(ANN, "2 forward\nready");
    club.post(&club.report(BOB), ANN, "ready");
    for mails in [fresh, club.run()] {
        assert_eq!(mails.len(), 1);
        assert_says(&only_to(&mails, ANN), "nothing in it was obeyed");
        assert_eq!(mails[0].opened.seat.as_deref(), Some("red"));
    }
    assert_eq!(club.waiting_for(), ["red", "blue"]);
    club.write(ANN, "ready");
    assert_eq!(club.waiting_for(), ["blue"]);
}

#[test]
fn a_second_address_is_confirmed_from_the_first_and_then_registered() {
    let mut club = Club::in_battle();
    club.post(&club.report(ANN), WORK, "2 forward\nready");
    let question = only_to(&club.run(), ANN);
    assert!(question.is(Kind::Confirm));
    club.post(&club.report(ANN), WORK, "confirm");
    club.run();
    assert_eq!(club.waiting_for(), ["red", "blue"], "only the question's own key confirms");

    club.post(&question, WORK, "Confirm.");
    club.write(BOB, "ready");
    assert_eq!(club.orders(2, "red"), ["2 forward"]);
    club.post(&club.report(ANN), WORK, "ready");
    club.run();
    assert_eq!(club.waiting_for(), ["blue"]);
    assert!(club.postman.delivered.iter().all(|mail| mail.to != WORK));
}

#[test]
fn held_orders_lapse_with_their_step() {
    let mut club = Club::in_battle();
    club.post(&club.report(ANN), WORK, "2 forward\nready");
    let question = only_to(&club.run(), ANN);
    club.all_ready(&[ANN, BOB]);
    assert_says(&only_to(&club.answer(&question, "confirm"), ANN), "Too late");
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}

#[test]
fn a_mail_that_fails_dmarc_is_held() {
    let mut club = Club::in_battle();
    let mail = club.compose(&club.report(ANN), ANN, "ready");
    let verdict = b"Authentication-Results: mx.game.test; dmarc=fail header.from=game.test\r\n";
    club.inbox.mails.push([verdict.as_slice(), &mail].concat());
    let question = only_to(&club.run(), ANN);
    assert_eq!(club.waiting_for(), ["red", "blue"]);
    club.answer(&question, "confirm");
    assert_eq!(club.waiting_for(), ["blue"]);
}

#[test]
fn resigning_needs_confirming() {
    let mut club = Club::in_battle();
    let question = only_to(&club.write(ANN, "resign"), ANN);
    club.answer(&question, "No, on second thoughts");
    assert_says(&only_to(&club.answer(&question, "Yes"), ANN), "the one word");
    assert!(!club.is_over());
    club.answer(&question, "confirm");
    assert_eq!(club.status_of("g").game.verdict.unwrap().winners, [Seat::new("blue")]);
    assert_says(&only_to(&club.answer(&question, "confirm"), ANN), "Nothing was waiting");
}

#[test]
fn one_of_three_resigning_leaves_the_others_their_orders_and_their_deadline() {
    let mut club = Club::with(new_game(
        "g",
        SKIRMISH,
        &["red=ann@game.test", "blue=bob@game.test", "green=cy@game.test"],
    ));
    club.all_ready(&[ANN, BOB, CY]);
    let (deadline, bobs) = (club.deadline(), club.report(BOB));
    club.write(ANN, "2 forward\nready");
    let question = only_to(&club.write(CY, "resign"), CY);
    club.answer(&question, "confirm");
    assert_eq!(club.deadline(), deadline);
    club.answer(&bobs, "ready");
    assert_eq!(club.orders(3, "red"), ["2 forward"]);
}

#[test]
fn no_mail_shows_a_key_or_another_persons_address() {
    let players = ["red=\"ann@game.test\" <ann@game.test>", "blue=bob@game.test"];
    let mut club =
        Club::with(NewGame { watchers: vec![address(CY)], ..new_game("g", SKIRMISH, &players) });
    club.write(ANN, "tell all: hello\n\nstatus\nextend\ndraw\naway");
    club.wait(hours(24 * 7));
    club.host("g", fieldpost::referee::Override::End);
    for mail in &club.postman.delivered {
        let attached =
            mail.opened.attachments.iter().map(|(_, file)| String::from_utf8_lossy(file));
        let shown = format!(
            "{} {} {} {}",
            mail.opened.subject,
            mail.opened.text,
            mail.opened.html,
            attached.collect::<String>()
        );
        assert!(
            !shown.contains(&mail.key()) && !shown.contains("@game.test"),
            "{}",
            mail.opened.text
        );
    }
}

#[test]
fn a_secret_deployment_changes_nothing_that_the_others_are_sent() {
    let seen_by_others = |orders: &str| {
        let mut club = Club::with(NewGame { watchers: vec![address(CY)], ..duel() });
        club.write(ANN, orders);
        club.write(BOB, "preview\nstatus");
        club.write(BOB, "resend");
        club.write(CY, "resend");
        let others = club.postman.delivered.iter().filter(|mail| mail.to != ANN);
        others.map(|mail| (mail.opened.text.clone(), mail.opened.html.clone())).collect::<Vec<_>>()
    };
    assert!(seen_by_others("officer join 2\nready") == seen_by_others("officer join 3\nready"));
}

#[test]
fn a_watcher_gets_reports_gives_no_orders_and_can_leave() {
    let mut club = Club::with(NewGame { watchers: vec![address(CY)], ..duel() });
    assert_says(&only_to(&club.write(CY, "ready"), CY), "You are watching");
    assert!(only_to(&club.all_ready(&[ANN, BOB]), CY).is(Kind::Report));
    club.write(CY, "quit");
    assert!(club.all_ready(&[ANN, BOB]).iter().all(|mail| mail.to != CY));
}
