//! IMAP servers that say odd things, withhold mail, or lose it.

use crate::club::*;
use crate::script::{HANG_UP, PLAIN, Provider, Quirks};
use chrono::TimeDelta;
use fieldpost::failure::Cause;
use fieldpost::post::Bookmark;
use std::time::Duration;

const SPAM: &str = "From: seller@far.test\nSubject: Bargains\n\nBuy now.\n";

/// Both players answer, Bob into the spam folder.
fn both_answer(club: &mut Club) {
    club.write(ANN, "delegate\nready");
    club.write_to_spam(BOB, "delegate\nready");
    club.run();
}

/// Has the server give this answer to any fetch of these items that names this UID.
fn fail_to_fetch(
    provider: &Provider,
    uid: &'static str,
    items: &'static str,
    answer: &'static str,
) {
    provider.intercept(move |line| {
        let (uids, asked) = line.strip_prefix("UID FETCH ")?.split_once(' ')?;
        (uids.split(',').any(|one| one == uid) && asked.contains(items)).then(|| answer.into())
    });
}

#[test]
fn warnings_unknown_responses_and_raw_utf8_are_passed_over() {
    let quirks = Quirks { spam_folder: ("\\Junk", "Courrier indésirable"), ..PLAIN };
    let mut club = Club::new(quirks, None);
    club.provider.intercept(|_| {
        let odd = "* NO [ALERT] Boîte pleine\n* BAD odd\n* OK déjà vu\n* XNEWS {4}\n* NO today";
        Some(format!("{odd}\nUSUAL"))
    });
    club.daemon.fetch_mail(&mut *club.provider.route().mailbox(&our_address())).unwrap();

    club.provider.answer("EXAMINE", "* NO [ALERT] Mailbox is at 95% of quota\nUSUAL");
    club.run();
    both_answer(&mut club);
    assert_eq!(club.game().step, 1);
    club.assert_all_is_well();
}

#[test]
fn a_server_that_demands_id_is_given_it() {
    let mut club = Club::new(PLAIN, None);
    let mut is_named = false;
    club.provider.intercept(move |line| {
        is_named |= line.starts_with("ID (\"name\" \"Fieldpost\"");
        (line.starts_with("EXAMINE") && !is_named).then(|| "TAG NO EXAMINE Unsafe Login".into())
    });
    club.run();
    assert_eq!(club.reports(ANN).len(), 1);
}

#[test]
fn a_refused_login_blames_the_password_only_if_nothing_else_is_named() {
    for (answer, cause) in [
        ("TAG NO [ALERT] Too many simultaneous connections. (Failure)", Cause::Outage),
        ("TAG NO [UNAVAILABLE] Try later", Cause::Outage),
        ("TAG NO [ALERT] Account exceeded command or bandwidth limits.", Cause::Limit),
        ("TAG NO [AUTHENTICATIONFAILED] Échec", Cause::Account),
    ] {
        let provider = Provider::new(PLAIN);
        provider.answer("LOGIN", answer);
        let polled = provider.route().mailbox(&our_address()).poll(&Bookmark::default());
        assert_eq!(polled.err().unwrap().cause, cause, "{answer}");
    }
}

#[test]
fn an_answer_that_the_library_panics_on_costs_only_the_connection() {
    let provider = Provider::new(PLAIN);
    provider.answer("IDLE", "TAG OK done\nTAG OK done");
    let mut mailbox = provider.route().mailbox(&our_address());

    let bookmark = mailbox.poll(&Bookmark::default()).unwrap().bookmark;
    mailbox.wait(Duration::from_millis(1)).unwrap();
    assert!(mailbox.poll(&bookmark).unwrap().complete);
}

#[test]
fn a_spam_that_the_server_cannot_read_stops_no_game_and_the_owner_is_told() {
    for (items, answer) in [("BODY", HANG_UP), ("UID", HANG_UP), ("BODY", "TAG NO damaged")] {
        let mut club = Club::playing(PLAIN, Some(OWNER));
        club.provider.state().receive(SPAM);
        club.provider.state().receive(SPAM);
        fail_to_fetch(&club.provider, "2", items, answer);
        both_answer(&mut club);
        assert_eq!(club.game().step, 1);

        let logins = club.provider.state().logins;
        club.wait(TimeDelta::minutes(50), TimeDelta::minutes(10));
        assert_eq!(club.provider.state().logins, logins);
        assert!(club.mail(OWNER).is_empty());

        club.wait(hours(60), hours(5));
        assert_eq!(
            (club.told(OWNER, "will not send"), club.told(ANN, "please write again")),
            (1, 1)
        );
        assert_eq!(club.game().step, 2);

        // As from cron, where each round starts with nothing but the bookmark.
        club.write(ANN, "delegate\nready");
        club.daemon.fetch_mail(&mut *club.provider.route().mailbox(&our_address())).unwrap();
        assert_eq!(club.game().waiting_for.len(), 1);
    }
}

#[test]
fn such_a_spam_does_not_prevent_first_contact() {
    let mut club = Club::new(PLAIN, None);
    club.provider.state().receive(SPAM);
    fail_to_fetch(&club.provider, "1", "UID", HANG_UP);
    club.run();
    club.assert_all_is_well();
}

#[test]
fn orders_that_are_withheld_over_the_deadline_still_count() {
    let mut club = Club::playing(PLAIN, Some(OWNER));
    club.write(BOB, "delegate\nready");
    club.wait(hours(47), hours(1));
    club.wait(TimeDelta::minutes(45), TimeDelta::minutes(45));

    club.write(ANN, "delegate\nready");
    fail_to_fetch(&club.provider, "2", "BODY", "TAG NO [UNAVAILABLE] Server error");
    club.wait(TimeDelta::minutes(40), TimeDelta::minutes(10));
    assert_eq!(club.game().step, 0);

    club.provider.mend();
    club.run();
    assert_eq!((club.game().step, club.told(BOB, "missed"), club.mail(OWNER).len()), (1, 0, 0));
    club.assert_all_is_well();
}

#[test]
fn orders_in_a_spam_folder_that_will_not_open_are_waited_for() {
    let mut club = Club::playing(PLAIN, None);
    club.provider.answer("EXAMINE \"Junk", "TAG NO locked");
    both_answer(&mut club);
    club.wait(hours(60), hours(6));
    assert_eq!((club.game().step, club.told(ANN, "cannot open its spam folder")), (0, 1));

    club.provider.mend();
    club.run();
    assert_eq!(club.game().step, 1);
    club.assert_all_is_well();
}

#[test]
fn new_replies_are_read_after_the_mailbox_is_put_back() {
    // Fewer mails than before have come since, or as many.
    for spams in 0..2 {
        let mut club = Club::playing(PLAIN, None);
        club.provider.state().receive(SPAM);
        both_answer(&mut club);

        club.provider.state().inbox.clear();
        (0..spams).for_each(|_| club.provider.state().receive(SPAM));
        both_answer(&mut club);
        assert_eq!(club.game().step, 2);
    }
}

#[test]
fn an_outage_is_told_after_an_hour_to_the_owner_or_else_to_the_players() {
    for (owner, reader, words) in
        [(Some(OWNER), OWNER, "it hung up"), (None, ANN, "cannot read its mailbox")]
    {
        let mut club = Club::playing(PLAIN, owner);
        club.provider.answer("LIST", HANG_UP);
        club.wait(hours(1), TimeDelta::minutes(20));
        assert_eq!(club.provider.state().delivered.len(), 2);

        club.wait(hours(3), TimeDelta::minutes(20));
        assert_eq!(club.told(reader, words), 1);
        assert_eq!(club.mail(BOB).len(), if owner.is_some() { 1 } else { 2 });

        club.provider.mend();
        club.run();
        club.assert_all_is_well();
    }
}
