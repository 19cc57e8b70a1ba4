//! The host's overrides, at the command line and by mail; backups; the stored format.

use crate::club::*;
use fieldpost::engine::Holder;
use fieldpost::failure::Cause;
use fieldpost::post::Kind;
use fieldpost::referee::{HostCommand, NewGame, Override};
use fieldpost::store::{Error, Pause, Store};

#[test]
fn a_paused_game_keeps_orders_and_resumes_with_a_full_period() {
    let mut club = Club::in_battle();
    assert_eq!(club.host("g", Override::Pause).len(), 2);
    assert_says(&only_to(&club.write(ANN, "2 forward\nready"), ANN), "paused");
    assert!(club.wait(hours(24 * 30)).is_empty());
    let mails = club.host("g", Override::Resume);
    assert!(!mails.is_empty() && mails.iter().all(|mail| mail.is(Kind::Report)));
    assert!(club.deadline() > club.world.now() + hours(47));
    club.write(BOB, "ready");
    assert_eq!(club.orders(2, "red"), ["2 forward"]);
}

#[test]
fn extend_moves_the_deadline_and_tells_the_players() {
    let mut club = Club::in_battle();
    let deadline = club.deadline();
    assert_says(&only_to(&club.host("G", Override::Extend(hours(72))), BOB), "added 3 days");
    assert_eq!(club.deadline(), deadline + hours(72));
}

#[test]
fn replace_voids_the_seats_keys() {
    let mut club = Club::in_battle();
    let old = club.report(BOB);
    let mails = club.host("g", Override::Replace("blue=Cy <cy@game.test>".parse().unwrap()));
    assert_says(&only_to(&mails, ANN), "Blue seat to Cy");
    club.post(&old, BOB, "ready");
    club.post(&old, CY, "ready");
    assert!(club.answer(&only_to(&mails, BOB), "ready").iter().all(|mail| mail.to != BOB));
    assert_eq!(club.waiting_for(), ["red", "blue"]);
    club.all_ready(&[ANN, CY]);
    assert_eq!(club.step(), 2);
}

#[test]
fn end_stops_a_game_and_reveals_its_secret() {
    let mut club = Club::in_battle();
    club.host("g", Override::End);
    assert_says(&club.report(ANN), &club.status_of("g").game.secret.reveal());
    assert_says(&only_to(&club.write(ANN, "ready"), ANN), "game is over");
    let again = club
        .daemon
        .host_command(&HostCommand::Override { game: "g".into(), action: Override::Pause });
    assert!(again.unwrap_err().to_string().contains("is over"));
}

#[test]
fn a_game_that_cannot_start_says_why_and_leaves_nothing() {
    let club = Club::with(duel());
    for (new_game, cause) in [
        (duel(), "already"),
        (new_game("h", SKIRMISH, &["red=bot"]), "two seats"),
        (new_game("h", SKIRMISH, &["red=bot", "red=bot"]), "twice"),
        (new_game("h", SKIRMISH, &["red=bot", "pink=bot"]), "no seat \"pink\""),
        (new_game("h", SKIRMISH, &["red=bot", "blue=umpire@game.test"]), "referee's own"),
        (new_game("h", SKIRMISH, &["red=bot", "blue=postmaster@game.test"]), "a machine's"),
        (NewGame { name: "a\nb".into(), ..duel() }, "one line"),
        (
            NewGame { name: "h".into(), settings: vec!["short=maybe".into()], ..duel() },
            "true or false",
        ),
    ] {
        let error = club.daemon.host_command(&HostCommand::New(new_game)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(club.store().statuses(None).unwrap().len(), 1);
}

#[test]
fn a_member_starts_a_game_by_mail_once_it_is_confirmed() {
    let mut club = Club::new();
    let question = only_to(
        &club.write_fresh(MEMBER, "New throw-rug with ann@game.test,\nbot every 3d."),
        MEMBER,
    );
    assert!(question.is(Kind::Confirm) && club.store().statuses(None).unwrap().is_empty());
    let mails = club.answer(&question, "confirm");
    assert_eq!(only_to(&mails, ANN).opened.seat.as_deref(), Some("blue"));
    let status = club.status_of("throw-rug");
    assert_eq!((status.names.len(), status.game.deadline), (3, Some(club.world.now() + hours(72))));
    club.answer(&question, "confirm");
    assert_eq!(club.store().statuses(None).unwrap().len(), 1);
    assert_says(
        &only_to(&club.write_fresh(MEMBER, "new /etc/passwd with ann@game.test"), MEMBER),
        "no scenario",
    );
}

#[test]
fn only_the_owner_overrides_by_mail() {
    let mut club = Club::in_battle();
    for writer in [MEMBER, ANN] {
        assert!(club.write_fresh(writer, "pause g").iter().all(|mail| !mail.is(Kind::Confirm)));
    }
    let question = only_to(&club.write_fresh(OWNER, "Pause g"), OWNER);
    assert_eq!(club.status_of("g").paused, None);
    club.answer(&question, "confirm");
    assert_eq!(club.status_of("g").paused, Some(Pause::Host));
    assert_says(&only_to(&club.write_fresh(OWNER, "end h"), OWNER), "no game \"h\"");
}

#[test]
fn a_nameless_player_keeps_one_number_from_game_to_game() {
    let mut club =
        Club::with(new_game("g", SKIRMISH, &["red=ann@game.test", "blue=bob@game.test"]));
    club.start(new_game("h", SKIRMISH, &["red=cy@game.test", "blue=ann@game.test", "green=bot"]));
    let names = |game| {
        let people =
            club.status_of(game).names.into_iter().filter_map(|(_, holder)| match holder {
                Holder::Person(name) => Some(name),
                _ => None,
            });
        people.collect::<Vec<_>>()
    };
    assert_eq!([names("g"), names("h")], [["Player 1", "Player 2"], ["Player 3", "Player 1"]]);
}

#[test]
fn the_opening_mail_says_whether_the_owner_plays() {
    assert_says(&Club::with(duel()).report(ANN), "holds no seat");
    let club = Club::with(new_game("g", SKIRMISH, &["red=ann@game.test", "blue=owner@game.test"]));
    assert_says(&club.report(ANN), "The host holds a seat");
}

#[test]
fn a_backup_starts_paused_and_resumes_with_the_current_reports() {
    let mut club = Club::in_battle();
    club.store().backup(&club.dir.path().join("copy.db")).unwrap();
    assert_eq!(club.status_of("g").paused, None);
    club.sleep(hours(24 * 10));
    club.restart_from("copy.db");
    assert!(club.wait(hours(24 * 10)).is_empty());
    assert_eq!(club.status_of("g").paused, Some(Pause::Restored));
    assert_eq!(club.host("g", Override::Resume).len(), 2);
    club.all_ready(&[ANN, BOB]);
    assert_eq!(club.step(), 2);
}

#[test]
fn a_database_from_a_later_release_is_refused_untouched() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("later.db");
    rusqlite::Connection::open(&path).unwrap().execute_batch("PRAGMA user_version = 99").unwrap();
    assert!(matches!(Store::open(&path), Err(Error::Newer)));
}

#[test]
fn sent_bodies_are_cleared_from_the_database() {
    let club = Club::in_battle();
    let database = rusqlite::Connection::open(club.dir.path().join("fieldpost.db")).unwrap();
    let count = |sql: &str| database.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap();
    let kept = ["bodies", "files"].map(|table| count(&format!("SELECT count(*) FROM {table}")));
    assert_eq!((kept, count("PRAGMA freelist_count")), ([0, 0], 0));
}

#[test]
fn resuming_takes_back_no_extension() {
    let mut club = Club::in_battle();
    club.write(ANN, "extend");
    let deadline = club.deadline();

    club.host("g", Override::Pause);
    club.host("g", Override::Resume);
    assert_eq!(club.deadline(), deadline);
}

#[test]
fn an_owners_mail_that_is_not_understood_is_told_how_to_write_it_each_time() {
    let mut club = Club::in_battle();
    let mut answer = only_to(&club.write_fresh(OWNER, "Could we stop for Christmas?"), OWNER);
    assert_says(&answer, "no command that I know");
    assert_says(&answer, "Now running: g.");

    for (typed, cause) in [
        ("Could we stop for Christmas?", "no command that I know"),
        ("puase g", "write \"pause g\""),
        ("pause the game g", "write \"pause g\""),
        ("pause h", "no game \"h\""),
        ("invite cy@game.test to g", "write \"invite g ADDRESS"),
        ("invite g cy", "not a mail address"),
        ("announce g", "nothing to announce"),
        ("replace g blue", "SEAT=WHO"),
        ("Please pause \u{201c}g\u{201d} now, thanks.", "confirm"),
        ("replace g blue with Cy <cy@game.test>", "confirm"),
    ] {
        answer = only_to(&club.answer(&answer, typed), OWNER);
        assert_says(&answer, cause);
    }
    assert_says(&only_to(&club.write_fresh(MEMBER, "pause g"), MEMBER), "only the owner");
}

#[test]
fn a_map_is_stored_once_and_kept_until_its_last_reader_has_it() {
    let mut club = Club::new();
    let watchers = ["early@game.test", "late@game.test"];
    for watcher in watchers {
        club.postman
            .troubles
            .insert(watcher.into(), Cause::MailboxBusy.because("452 mailbox full"));
    }
    club.start(NewGame { watchers: watchers.map(address).into(), ..duel() });

    let mut kept = vec![club.stored_files()];
    for watcher in watchers {
        club.postman.troubles.remove(watcher);
        let report = only_to(&club.wait(hours(6)), watcher);
        assert!(report.opened.html.contains("data:image/png;base64,iVBOR"));
        kept.push(club.stored_files());
    }
    assert_eq!(kept, [1, 1, 0]);
}

#[test]
fn a_bounced_report_goes_again_with_its_map_and_leaves_no_file() {
    let mut club = Club::in_battle();
    let report = club.report(BOB);
    let raw = String::from_utf8_lossy(&report.raw);
    let id = raw.lines().find_map(|line| line.strip_prefix("Message-ID: ")).unwrap();

    club.deliver(format!(
        "From: mailer-daemon@game.test\nIn-Reply-To: {id}\nSubject: Re: your mail\n\n\
         You have reached a limit for sending mail. Your message was not sent.\n"
    ));
    assert_eq!(only_to(&club.wait(hours(3)), BOB).raw, report.raw);
    assert_eq!((club.store().unsent().unwrap(), club.stored_files()), (0, 0));
}
