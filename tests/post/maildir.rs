//! Mail through folders.

use crate::{address, mail, our_address};
use fieldpost::failure::{Cause, Failure};
use fieldpost::post::{Bookmark, Route};
use std::{fs, os::unix::fs::PermissionsExt, path::Path, time::Duration};

fn files(folder: &Path) -> Vec<std::path::PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn mail_is_offered_in_batches_until_it_is_stored() {
    let root = tempfile::tempdir().unwrap();
    let route = Route::Maildir(root.path().into());
    let (mut mailbox, mut sender) = (route.mailbox(&our_address()), route.sender(&our_address()));
    for n in 0..300 {
        sender
            .send(&our_address().address, mail(&format!("Subject: {n}"), "ready").as_bytes())
            .unwrap();
    }
    let bookmark = Bookmark::default();
    assert_eq!(mailbox.poll(&bookmark).unwrap().mails[0].subject, "0", "but never stored");
    let mut subjects = Vec::new();
    loop {
        let batch = mailbox.poll(&bookmark).unwrap();
        subjects.extend(batch.mails.iter().map(|mail| mail.subject.parse::<u32>().unwrap()));
        mailbox.done().unwrap();
        if batch.complete {
            break;
        }
    }
    assert_eq!(subjects, Vec::from_iter(0..300));
    assert_eq!(files(&root.path().join("inbox/cur")).len(), 300);
}

#[test]
fn waiting_ends_when_mail_has_come() {
    let root = tempfile::tempdir().unwrap();
    let route = Route::Maildir(root.path().into());
    let mut mailbox = route.mailbox(&our_address());
    mailbox.wait(Duration::ZERO).unwrap();
    assert!(mailbox.poll(&Bookmark::default()).unwrap().mails.is_empty());
    route
        .sender(&our_address())
        .send(&our_address().address, mail("Subject: x", "ready").as_bytes())
        .unwrap();
    mailbox.wait(Duration::from_secs(3600)).unwrap();
    assert_eq!(mailbox.poll(&Bookmark::default()).unwrap().mails.len(), 1);
}

#[test]
fn delivery_is_private_and_stays_inside_its_folder() {
    let root = tempfile::tempdir().unwrap();
    let mut sender = Route::Maildir(root.path().into()).sender(&our_address());
    sender.send(&address("/tmp/ann@game.test"), b"hello").unwrap();
    sender.finish().unwrap();
    let folder = root.path().join("%2ftmp%2fann@game.test");
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&folder), mode(&files(&folder.join("new"))[0])), (0o700, 0o600));
}

#[test]
fn one_broken_folder_puts_off_only_its_own_mail() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("ann@game.test"), "not a folder").unwrap();
    let mut sender = Route::Maildir(root.path().into()).sender(&our_address());
    assert!(matches!(
        sender.send(&address("ann@game.test"), b"hello"),
        Err(Failure { cause: Cause::MailboxBusy, .. })
    ));
    assert_eq!(sender.send(&address("bob@game.test"), b"hello"), Ok(()));
}
