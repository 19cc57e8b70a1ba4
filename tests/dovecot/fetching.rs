//! IMAP: the bookmark, the spam folder, and servers that come and go.

use crate::{
    note, poll,
    rig::{PASSWORD, Port, Rig, SPAM, eventually, our_address, route},
    typed,
};
use fieldpost::failure::{Cause, Failure};
use fieldpost::post::{Bookmark, Content, Gap, Key, Mailbox, Unreadable};
use std::{fs, os::unix::fs::PermissionsExt, thread, time::Duration};

fn first_contact(rig: &Rig) -> (Box<dyn Mailbox>, Bookmark) {
    let mut mailbox = rig.route().mailbox(&our_address("umpire"));
    let mut bookmark = Bookmark::default();
    assert!(poll(&mut *mailbox, &mut bookmark).is_empty());
    (mailbox, bookmark)
}

#[test]
#[ignore = "needs Dovecot"]
fn reading_starts_at_the_end_and_takes_each_mail_once() {
    let rig = Rig::start();
    rig.send("alice", &note("old"));
    let (mut mailbox, mut bookmark) = first_contact(&rig);
    rig.send("alice", &note("first"));
    rig.send("alice", &note("second"));
    assert_eq!(typed(&mailbox.poll(&bookmark).unwrap()), ["first", "second"], "but never stored");
    assert_eq!(poll(&mut *mailbox, &mut bookmark), ["first", "second"]);
    assert!(poll(&mut *mailbox, &mut bookmark).is_empty());
    let untouched = fs::read_dir(rig.maildir("umpire").join("new")).unwrap().count();
    assert_eq!(untouched, 3, "no mail is marked, moved or deleted");
}

#[test]
#[ignore = "needs Dovecot"]
fn the_spam_folder_is_read_too() {
    let rig = Rig::start();
    rig.save(SPAM, &note("old spam"));
    let (mut mailbox, mut bookmark) = first_contact(&rig);
    rig.save(SPAM, &note("ready"));
    assert_eq!(poll(&mut *mailbox, &mut bookmark), ["ready"]);
    assert!(poll(&mut *mailbox, &mut bookmark).is_empty());
}

#[test]
#[ignore = "needs Dovecot"]
fn a_renumbered_folder_is_read_again_but_not_from_before_first_contact() {
    let rig = Rig::start();
    rig.send("alice", &note("from long before"));
    let (mut mailbox, mut bookmark) = first_contact(&rig);
    rig.send("alice", &note("read"));
    let first = mailbox.poll(&bookmark).unwrap();
    bookmark = first.bookmark;
    rig.send("alice", &note("not yet read"));
    rig.renumber();
    let again = mailbox.poll(&bookmark).unwrap();
    assert_eq!(typed(&again), ["read", "not yet read"]);
    assert_eq!(again.mails[0].fingerprint, first.mails[0].fingerprint);
}

#[test]
#[ignore = "needs Dovecot"]
fn a_mail_that_dovecot_cannot_read_blocks_no_other_and_is_read_when_it_can_be() {
    let rig = Rig::start();
    let (mut mailbox, bookmark) = first_contact(&rig);
    rig.send("alice", &note("unreadable"));
    let file = fs::read_dir(rig.maildir("umpire").join("new")).unwrap().next().unwrap().unwrap();
    fs::set_permissions(file.path(), fs::Permissions::from_mode(0o000)).unwrap();
    rig.send("alice", &note("ready"));

    let batch = mailbox.poll(&bookmark).unwrap();
    assert_eq!(typed(&batch), ["ready"]);
    assert_eq!(batch.gaps, [Gap::Withheld { is_new: true }]);

    fs::set_permissions(file.path(), fs::Permissions::from_mode(0o600)).unwrap();
    let batch = rig.route().mailbox(&our_address("umpire")).poll(&batch.bookmark).unwrap();
    assert_eq!((typed(&batch), batch.gaps), (vec!["unreadable".into()], vec![]));
}

#[test]
#[ignore = "needs Dovecot"]
fn a_backlog_comes_in_batches_and_only_the_last_is_complete() {
    let rig = Rig::start();
    let (mut mailbox, bookmark) = first_contact(&rig);
    for n in 0..250 {
        let file = rig.maildir("umpire").join(format!("new/{}.x", 1000 + n));
        fs::write(file, note(&format!("mail {n}"))).unwrap();
    }
    let first = mailbox.poll(&bookmark).unwrap();
    let second = mailbox.poll(&first.bookmark).unwrap();
    assert_eq!((first.complete, second.complete), (false, true));
    assert_eq!(first.mails.len() + second.mails.len(), 250);
}

#[test]
#[ignore = "needs Dovecot"]
fn an_oversize_mail_is_known_by_its_header() {
    let rig = Rig::start();
    let (mut mailbox, bookmark) = first_contact(&rig);
    let key = Key::random();
    let to = our_address("umpire").tagged(&key).unwrap();
    let photo = format!("{}\r\n", "A".repeat(998)).repeat(41_000);
    rig.save("INBOX", format!("From: alice@game.test\r\nTo: {to}\r\n\r\n{photo}").as_bytes());
    let mail = mailbox.poll(&bookmark).unwrap().mails.remove(0);
    assert_eq!(mail.content, Content::Unreadable(Unreadable::TooLarge));
    assert_eq!((mail.from, mail.keys), (Some(our_address("alice").address), vec![key]));
}

#[test]
#[ignore = "needs Dovecot"]
fn waiting_ends_when_mail_comes() {
    let rig = Rig::start();
    let (mut mailbox, mut bookmark) = first_contact(&rig);
    let found = thread::scope(|scope| {
        scope.spawn(|| rig.send("alice", &note("ready")));
        eventually("the mail", || {
            mailbox.wait(Duration::from_secs(3600)).unwrap();
            poll(&mut *mailbox, &mut bookmark).pop()
        })
    });
    assert_eq!(found, "ready");
}

#[test]
#[ignore = "needs Dovecot"]
fn an_ended_session_is_renewed_without_an_error() {
    let rig = Rig::start();
    let (mut mailbox, mut bookmark) = first_contact(&rig);
    rig.stop();
    rig.resume();
    rig.send("alice", &note("ready"));
    assert_eq!(poll(&mut *mailbox, &mut bookmark), ["ready"]);
}

#[test]
#[ignore = "needs Dovecot"]
fn a_stalled_server_is_given_up_even_after_idle() {
    let rig = Rig::start();
    let login = format!("password_command = \"echo {PASSWORD}\"\ntimeout = \"3s\"");
    let route = route(&(rig.table(Port::Imap) + &login), &(rig.table(Port::Smtp) + &login));
    let (mut mailbox, mut bookmark) = (route.mailbox(&our_address("umpire")), Bookmark::default());
    poll(&mut *mailbox, &mut bookmark);
    mailbox.wait(Duration::from_millis(10)).unwrap();
    rig.stall();
    let sent =
        route.sender(&our_address("umpire")).send(&our_address("bob").address, &note("hello"));
    for error in [mailbox.poll(&bookmark).err(), sent.err()] {
        let is_stall = |why: &String| why.contains("did not answer within 3s");
        assert!(
            matches!(&error, Some(Failure { cause: Cause::Outage, why }) if is_stall(why)),
            "{error:?}"
        );
    }
    rig.wake();
    rig.send("alice", &note("ready"));
    assert_eq!(poll(&mut *mailbox, &mut bookmark), ["ready"]);
}
