//! Outages, dead addresses and broken games delay nobody unfairly, and fail in nobody's silence.

use crate::club::*;
use chrono::TimeDelta;
use fieldpost::failure::Cause;
use fieldpost::post::Kind;
use fieldpost::referee::{HostCommand, Override};
use itertools::Itertools;

#[test]
fn nothing_runs_out_while_the_mailbox_cannot_be_read() {
    let mut club = Club::in_battle();
    club.wait(hours(40));
    club.post(&club.report(ANN), ANN, "2 forward");
    club.inbox.trouble = Some(Cause::Account.because("the password is wrong"));
    for _ in 0..3 {
        club.sleep(hours(24));
        assert!(club.try_run().is_err());
    }
    assert_eq!(club.step(), 1);
    assert_says(&only_to(&club.postman.delivered, OWNER), "the password is wrong");
    club.inbox.trouble = None;
    club.run();
    assert_eq!(club.orders(2, "red"), ["2 forward"]);
    assert_eq!(club.store().alerts().unwrap(), []);
}

#[test]
fn nothing_is_sent_before_first_contact_with_the_mailbox() {
    let mut club = Club::new();
    club.daemon.host_command(&HostCommand::New(duel())).unwrap();
    club.inbox.trouble = Some(Cause::Outage.because("down"));
    assert!(club.try_run().is_err());
    assert!(club.postman.delivered.is_empty());
}

#[test]
fn a_report_that_goes_late_moves_the_deadline_by_as_much() {
    let mut club = Club::new();
    club.daemon.host_command(&HostCommand::New(duel())).unwrap();
    club.postman.troubles.insert(String::new(), Cause::Outage.because("over quota"));
    for _ in 0..10 {
        club.sleep(hours(12));
        assert!(club.try_run().is_err());
    }
    assert_eq!((club.step(), club.store().stuck().unwrap().is_empty()), (0, false));
    club.postman.troubles.clear();
    let mails = club.run();
    assert_eq!(club.deadline(), club.world.now() + hours(48));
    assert_eq!(mails.iter().filter(|mail| mail.says("deadline has moved by 5 days")).count(), 2);
}

#[test]
fn a_reminder_that_goes_late_moves_the_deadline_too() {
    let mut club = Club::in_battle();
    club.wait(hours(35));
    club.postman.troubles.insert(String::new(), Cause::Outage.because("down"));
    for _ in 0..30 {
        club.sleep(hours(1));
        assert!(club.try_run().is_err());
    }
    club.postman.troubles.clear();
    club.run();
    assert_eq!(club.step(), 1);
    assert!((club.deadline() - club.world.now() - hours(12)).abs() < TimeDelta::minutes(1));
}

#[test]
fn no_clock_waits_for_a_refused_recipient_and_the_owner_is_told_once() {
    let mut club = Club::new();
    club.postman.troubles.insert(BOB.into(), Cause::NoSuchAddress.because("550 no such user"));
    club.start(duel());
    for step in 1..=2 {
        club.write(ANN, "ready");
        club.wait(hours(48));
        assert_eq!(club.step(), step);
    }
    assert_says(&only_to(&club.postman.delivered, OWNER), "550 no such user");
}

#[test]
fn a_deferred_recipient_is_retried_ever_less_often_and_after_a_day_counts_as_silent() {
    let mut club = Club::new();
    club.postman.troubles.insert(BOB.into(), Cause::MailboxBusy.because("452 mailbox full"));
    club.start(duel());
    club.write(ANN, "ready");
    for _ in 0..60 {
        club.wait(TimeDelta::minutes(1));
    }
    assert_eq!(club.postman.turned_back.len(), 6);
    for _ in 0..64 {
        club.wait(hours(1));
    }
    assert_eq!(club.step(), 1);

    let alerts: Vec<_> = club.postman.delivered.iter().filter(|mail| mail.to == OWNER).collect();
    assert_eq!(alerts.len(), 2);
    assert_says(alerts[0], "is held up: 452 mailbox full");
    assert_says(alerts[1], "is not getting through: 452 mailbox full");
}

#[test]
fn a_bounce_is_traced_to_its_recipient_and_not_answered() {
    let mut club = Club::in_battle();
    let original =
        String::from_utf8_lossy(&club.report(BOB).raw).split("\r\n\r\n").next().unwrap().to_owned();
    let bounce = format!(
        "From: MAILER-DAEMON@game.test\r\nTo: {REFEREE}\r\nSubject: Undelivered\r\n\
         Content-Type: multipart/report; report-type=delivery-status; boundary=b\r\n\r\n\
         --b\r\nContent-Type: text/plain\r\n\r\nready\r\n--b\r\nContent-Type: message/delivery-status\r\n\r\n\
         Final-Recipient: rfc822; {BOB}\r\nAction: failed\r\nStatus: 5.1.1\r\n\r\n\
         --b\r\nContent-Type: text/rfc822-headers\r\n\r\n{original}\r\n\r\n--b--\r\n"
    );
    club.inbox.mails.push(bounce.into_bytes());
    let mails = club.run();
    assert_eq!(mails.len(), 1);
    assert_says(&only_to(&mails, OWNER), BOB);
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}

#[test]
fn a_broken_game_is_set_aside_and_the_others_go_on() {
    let mut club = Club::in_battle();
    club.start(new_game("h", SKIRMISH, &["red=cy@game.test", "blue=bot"]));
    let database = rusqlite::Connection::open(club.dir.path().join("fieldpost.db")).unwrap();
    let state: Vec<u8> = database
        .query_row("SELECT state FROM states WHERE game = 1", [], |row| row.get(0))
        .unwrap();
    database.execute("UPDATE states SET state = x'00' WHERE game = 1", []).unwrap();

    club.post(&club.report(ANN), ANN, "ready");
    let mails = club.write(CY, "ready");
    assert!(only_to(&mails, CY).is(Kind::Report));
    assert!(mails.iter().any(|mail| mail.to == OWNER && mail.says("The game g cannot go on")));
    assert_says(&only_to(&mails, ANN), "nothing in it was obeyed");
    assert!(club.wait(hours(24 * 9)).iter().all(|mail| mail.to == CY));
    assert!(club.status_of("g").trouble.is_some());

    database.execute("UPDATE states SET state = ? WHERE game = 1", [state]).unwrap();
    club.host("g", Override::Resume);
    club.all_ready(&[ANN, BOB]);
    assert_eq!(club.step(), 2);
}

#[test]
fn a_database_that_takes_no_writes_is_told_after_an_hour_and_no_mail_goes_twice() {
    let mut club = Club::in_battle();
    club.daemon
        .host_command(&HostCommand::Override { game: "g".into(), action: Override::Pause })
        .unwrap();
    let database = rusqlite::Connection::open(club.dir.path().join("fieldpost.db")).unwrap();
    let trigger =
        "CREATE TRIGGER broken BEFORE UPDATE ON mails BEGIN SELECT RAISE(ABORT, 'no room'); END";
    database.execute_batch(trigger).unwrap();

    let before = club.postman.delivered.len();
    for (rounds, mails) in [(3, 2), (6, 3)] {
        for _ in 0..rounds {
            assert!(club.try_run().is_err());
            club.sleep(TimeDelta::minutes(20));
        }
        assert_eq!(club.postman.delivered.len() - before, mails);
    }
    assert_says(&only_to(&club.postman.delivered, OWNER), "no room");

    database.execute_batch("DROP TRIGGER broken").unwrap();
    assert!(club.run().is_empty());
    assert_eq!(club.store().unsent().unwrap(), 0);
}

#[test]
fn an_answer_names_the_mail_that_it_answers_and_no_two_maps_share_an_id() {
    let mut club = Club::in_battle();
    let header = |mail: &Mail, name: &'static str| {
        let parsed = mail_parser::MessageParser::default().parse(&*mail.raw).unwrap();
        parsed.header_raw(name).map(|value| value.trim().to_owned())
    };

    let report = club.report(ANN);
    assert_eq!(header(&report, "Auto-Submitted").unwrap(), "auto-generated");
    let ids = club.postman.delivered.iter().flat_map(|mail| {
        let text = String::from_utf8_lossy(&mail.raw);
        assert!(text.contains(r#"type="text/html""#));
        text.lines().filter(|line| line.starts_with("Content-ID")).map(str::to_owned).collect_vec()
    });
    assert!(ids.clone().count() >= 4 && ids.clone().all_unique());

    for (id, answered) in [("<1@game.test>", true), ("<2@game.test>\n <3@game.test>", false)] {
        let mail = report.reply_with(
            &format!("Message-ID: {id}"),
            &format!("{} forward", 1 + u8::from(answered)),
        );
        let receipt = only_to(&club.deliver(mail), ANN);
        assert_eq!(header(&receipt, "In-Reply-To").as_deref(), answered.then_some(id));
        assert_eq!(header(&receipt, "Auto-Submitted").unwrap() == "auto-replied", answered);
    }
}

#[test]
fn a_death_at_any_point_of_a_step_loses_nothing_and_repeats_only_whole_mails() {
    let undisturbed = {
        let mut club = Club::in_battle();
        club.post(&club.report(ANN), ANN, "2 forward\nready");
        club.write(BOB, "ready");
        club.store().steps("g", 0).unwrap()
    };
    for dealings in 0.. {
        let mut club = Club::in_battle();
        club.post(&club.report(ANN), ANN, "2 forward\nready");
        club.post(&club.report(BOB), BOB, "ready");
        let before = club.postman.delivered.len();
        club.world.set_fuse(Some(dealings));
        let survived =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| club.run())).is_ok();
        club.world.set_fuse(None);
        club.restart();
        club.run();
        assert!(club.store().steps("g", 0).unwrap() == undisturbed);
        let sent: std::collections::HashSet<_> =
            club.postman.delivered[before..].iter().map(|mail| mail.raw.clone()).collect();
        assert_eq!(sent.len(), 2, "after {dealings} dealings");
        if survived {
            return assert!(dealings > 8);
        }
    }
}

#[test]
fn a_mail_whose_game_changes_under_it_starts_again_and_acts_once() {
    // The trigger has a party's update find no row, as it does after a rival's commit. Its count of
    // the connection's changes survives each rollback.
    let lose_races = |count: u32| {
        let mut club = Club::in_battle();
        let database = rusqlite::Connection::open(club.dir.path().join("fieldpost.db")).unwrap();
        let trigger = format!(
            "CREATE TABLE races (lost); CREATE TRIGGER race BEFORE UPDATE ON parties
             BEGIN INSERT INTO races VALUES (1); SELECT RAISE(IGNORE) WHERE total_changes() <= {count}; END"
        );
        database.execute_batch(&trigger).unwrap();

        club.restart();
        club.post(&club.report(ANN), ANN, "extend");
        (club.deadline(), club)
    };

    let (deadline, mut club) = lose_races(5);
    assert_eq!(club.run().len(), 2);
    assert_eq!(club.deadline(), deadline + hours(48));

    let (deadline, mut club) = lose_races(1000);
    assert!(club.try_run().is_err());
    assert_eq!((club.deadline(), club.inbox.mails.len()), (deadline, 1));
}
