//! Time that we owe is given back.

use crate::club::*;
use chrono::TimeDelta;
use fieldpost::failure::Cause;
use fieldpost::post::{Gap, Kind};

/// Bob's orders are in, and Ann has had her reminder and has eleven hours left.
fn near_the_deadline() -> Club {
    let mut club = Club::at_anns_move();
    club.wait(club.deadline() - club.world.now() - hours(11));
    club
}

#[track_caller]
fn assert_time_left(club: &Club, span: TimeDelta) {
    let left = club.deadline() - club.world.now();
    assert!(club.step() == 1 && (left - span).abs() < TimeDelta::minutes(1), "{left} is left");
}

#[test]
fn a_mail_that_lay_unanswered_through_our_outage_keeps_its_time() {
    for typed in ["2 east", "2 forward\npreview", "resend", "What now?"] {
        let mut club = near_the_deadline();
        club.post(&club.report(ANN), ANN, typed);
        club.sleep(hours(1));
        club.post(&club.report(ANN), ANN, "status");
        club.sleep(hours(20));
        club.restart();

        assert_says(&only_to(&club.run(), BOB), "deadline has moved by 21 hours");
        assert_time_left(&club, hours(11));
    }
}

#[test]
fn an_answer_that_cannot_be_sent_keeps_its_time() {
    let mut club = near_the_deadline();
    club.postman.troubles.insert(String::new(), Cause::Outage.because("over quota"));
    club.post(&club.report(ANN), ANN, "2 east");
    for _ in 0..20 {
        assert!(club.try_run().is_err());
        club.sleep(hours(1));
    }

    club.postman.troubles.clear();
    club.run();
    assert_time_left(&club, hours(11));
}

#[test]
fn the_time_for_second_thoughts_runs_from_when_the_receipt_goes() {
    let mut club = near_the_deadline();
    club.postman.troubles.insert(String::new(), Cause::Outage.because("over quota"));
    club.post(&club.report(ANN), ANN, "2 forward");
    for _ in 0..3 {
        assert!(club.try_run().is_err());
        club.sleep(hours(1));
    }

    club.postman.troubles.clear();
    assert!(only_to(&club.run(), ANN).is(Kind::Receipt));
    assert!(club.wait(TimeDelta::minutes(9)).is_empty());
    assert_eq!(club.wait(TimeDelta::minutes(2)).len(), 2);
}

#[test]
fn an_old_date_or_a_full_mailbox_of_the_players_own_earns_no_time() {
    let mut club = near_the_deadline();
    let (deadline, report) = (club.deadline(), club.report(ANN));
    let backdated = club.compose_skewed(&report, "status", hours(-30));
    club.deliver(backdated);

    club.postman.troubles.insert(ANN.into(), Cause::MailboxBusy.because("452 mailbox full"));
    club.write(ANN, "2 east");
    club.wait(hours(10));
    assert_eq!(club.deadline(), deadline);
    club.wait(hours(2));
    assert_eq!(club.step(), 2);
}

#[test]
fn no_deadline_runs_out_while_the_spam_folder_is_shut() {
    let mut club = near_the_deadline();
    club.inbox.gap = Some(Gap::FolderShut);
    assert_says(&only_to(&club.wait(hours(13)), OWNER), "spam folder");
    assert_eq!(club.step(), 1);

    club.inbox.gap = None;
    club.write(ANN, "2 forward\nready");
    assert_eq!(club.orders(2, "red"), ["2 forward"]);
    assert_eq!(club.store().alerts().unwrap(), []);
}

#[test]
fn after_three_days_of_that_or_when_a_mailbox_is_put_back_everyone_is_told_and_has_time_to_write() {
    for gap in [Gap::FolderShut, Gap::PutBack] {
        let mut club = near_the_deadline();
        club.inbox.gap = Some(gap);
        if gap == Gap::FolderShut {
            club.run();
            club.sleep(hours(72));
        }

        let mails = club.run();
        [ANN, BOB].iter().for_each(|to| assert_says(&only_to(&mails, to), "please write again"));
        assert_time_left(&club, hours(12));

        club.inbox.gap = club.inbox.gap.filter(|gap| *gap == Gap::FolderShut);
        club.wait(hours(13));
        assert_eq!(club.step(), 2);
    }
}

#[test]
fn the_writer_of_a_mail_that_is_set_aside_is_told_and_has_a_full_period() {
    let mut club = near_the_deadline();
    let database = rusqlite::Connection::open(club.dir.path().join("fieldpost.db")).unwrap();
    database
        .execute("UPDATE mails SET held = 'damaged' WHERE key = ?", [club.report(ANN).key()])
        .unwrap();

    let mails = club.write(ANN, "2 forward\nready");
    assert_says(&only_to(&mails, OWNER), "could not be dealt with");
    assert_time_left(&club, hours(48));

    let apology = only_to(&mails, ANN);
    assert_says(&apology, "nothing in it was obeyed");
    club.answer(&apology, "2 forward\nready");
    assert_eq!(club.orders(2, "red"), ["2 forward"]);
}
