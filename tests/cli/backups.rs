//! No command destroys the last good copy of the data.

use crate::folder::{Folder, eventually};
use chrono::{TimeDelta, Utc};
use fieldpost::store::Store;
use std::{fs, process::Stdio};

fn started() -> Folder {
    let folder = Folder::new();
    folder.start("throw-rug", "g", &["red", "blue"], &[]);
    folder.run(&["run", "--once"]);
    folder
}

impl Folder {
    fn bytes(&self, file: &str) -> Vec<u8> {
        fs::read(self.path().join(file)).unwrap()
    }

    fn write(&self, file: &str, bytes: &[u8]) {
        fs::write(self.path().join(file), bytes).unwrap();
    }

    fn remove(&self, file: &str) {
        fs::remove_file(self.path().join(file)).unwrap();
    }

    /// The names in a folder that start so, in order.
    fn files(&self, folder: &str, start: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path().join(folder)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<String> = names.filter(|name| name.starts_with(start)).collect();
        names.sort();
        names
    }

    fn store(&self) -> Store {
        Store::open_hosted(&self.path().join("fieldpost.db")).unwrap()
    }

    fn answer(&self, seat: &str, typed: &str) {
        self.reply(&self.report("g", seat).unwrap(), seat, typed);
        self.run(&["run", "--once"]);
    }

    /// The database with one bit of a stored state changed, which SQLite's own check cannot see.
    fn with_a_wrong_bit(&self) -> Vec<u8> {
        let database = rusqlite::Connection::open(self.path().join("fieldpost.db")).unwrap();
        let state: Vec<u8> =
            database.query_row("SELECT state FROM states", [], |row| row.get(0)).unwrap();
        drop(database);

        let mut bytes = self.bytes("fieldpost.db");
        let at = bytes.windows(64).position(|run| *run == state[..64]).unwrap();
        bytes[at + 60] ^= 1;
        bytes
    }
}

#[test]
fn a_good_copy_outlives_a_database_that_is_emptied_damaged_or_deleted() {
    let folder = started();
    folder.run(&["backup", "copy.db"]);
    folder.run(&["backup", "copy.db"]);
    let good = folder.bytes("copy.db");

    let mut torn = folder.bytes("fieldpost.db");
    let end = torn.len();
    torn[end - 8192..].fill(0xee);
    for (spoilt, cause) in
        [(folder.with_a_wrong_bit(), "damaged"), (torn, "database"), (Vec::new(), "is empty")]
    {
        folder.write("fieldpost.db", &spoilt);
        folder.assert_fails(&["backup", "copy.db"], cause);
    }

    folder.remove("fieldpost.db");
    folder.assert_fails(&["backup", "copy.db"], "is missing");

    // Even a fresh start with a game of the same name is no successor.
    fs::remove_dir_all(folder.path().join("backups")).unwrap();
    folder.start("throw-rug", "g", &["red", "blue"], &[]);
    folder.assert_fails(&["backup", "copy.db"], "holds the game \"g\"");
    assert!(folder.bytes("copy.db") == good);
}

#[test]
fn a_database_that_has_vanished_is_an_error_that_names_the_way_back() {
    let folder = started();
    folder.remove("fieldpost.db");
    for command in [&["run", "--once"][..], &["run"], &["status"], &["pause", "g"]] {
        folder.assert_fails(command, "fieldpost restore ./backups/daily-");
    }
    assert!(folder.files(".", "fieldpost.db").is_empty());
    folder.write("fieldpost.db", b"Junk, where the database should be.");
    folder.assert_fails(&["status"], "fieldpost restore ./backups/daily-");

    let copy = folder.files("backups", "daily").remove(0);
    assert!(folder.run(&["restore", &format!("backups/{copy}")]).contains("fieldpost resume g"));
    folder.run(&["resume", "g"]);
    assert_eq!(folder.status("g")["paused"], false);
}

#[test]
fn one_copy_is_made_each_day_and_the_last_seven_are_kept() {
    let folder = started();
    folder.write("backups/mine.db", b"not ours to delete");
    let (store, today) = (folder.store(), Utc::now());
    let day = |count| today + TimeDelta::days(count);

    // One round is made by a clock that is a year ahead.
    for count in [1, 1, 2, 365, 3, 4, 5, 6, 7, 8, 9] {
        store.back_up_daily(day(count)).unwrap();
    }

    let kept = [3, 4, 5, 6, 7, 8, 9, 365].map(|count| day(count).format("daily-%F.db").to_string());
    assert_eq!(folder.files("backups", "daily"), kept);
    assert_eq!(folder.files("backups", "mine"), ["mine.db"]);
}

#[test]
fn a_damaged_database_pushes_out_no_daily_copy() {
    let folder = started();
    folder.write("fieldpost.db", &folder.with_a_wrong_bit());
    let (store, before) = (folder.store(), folder.files("backups", ""));

    for days in 1..10 {
        assert!(store.back_up_daily(Utc::now() + TimeDelta::days(days)).is_err());
    }
    assert_eq!(folder.files("backups", ""), before);
}

#[test]
fn a_daily_backup_that_fails_is_told_to_the_owner_once_and_stops_no_game() {
    let folder = Folder::new();
    let config = [b"owner = \"owner@game.test\"\n".to_vec(), folder.bytes("fieldpost.toml")];
    folder.write("fieldpost.toml", &config.concat());
    folder.write("backups", b"a file, where the folder should be");

    folder.start("throw-rug", "g", &["red", "blue"], &[]);
    (0..3).for_each(|_| drop(folder.run(&["run", "--once"])));
    assert!(folder.mails("owner").len() == 1 && folder.report("g", "red").is_some());
    assert!(folder.run(&["status"]).contains("backup has failed"));
    assert!(folder.run(&["status"]).contains("See that the disk has room"));

    folder.remove("backups");
    folder.run(&["run", "--once"]);
    assert!(!folder.run(&["status"]).contains("backup"));
}

#[test]
fn a_daemon_whose_database_is_deleted_or_replaced_plays_no_more_saves_it_and_says_so() {
    for (is_replaced, is_stopped) in [(false, false), (true, false), (false, true)] {
        let folder = started();
        folder.run(&["backup", "old.db"]);
        let mut daemon = folder.command(&["run"]).stderr(Stdio::piped()).spawn().unwrap();
        folder.reply(&folder.report("g", "red").unwrap(), "red", "ready");
        eventually(|| (folder.mails("red").len() == 2).then_some(()));

        match is_replaced {
            true => fs::rename(folder.path().join("old.db"), folder.path().join("fieldpost.db"))
                .unwrap(),
            false => folder.remove("fieldpost.db"),
        }
        folder.reply(&folder.report("g", "blue").unwrap(), "blue", "ready");
        if is_stopped {
            std::process::Command::new("kill").arg(daemon.id().to_string()).status().unwrap();
        }

        assert_eq!(eventually(|| daemon.try_wait().unwrap()).code(), Some(1));
        let said = String::from_utf8(daemon.wait_with_output().unwrap().stderr).unwrap();
        assert!(said.contains("has been saved") && !said.contains("played step"), "{said}");
        assert_eq!(folder.mails("blue").len(), 1);

        let copy = format!("backups/{}", folder.files("backups", "daily").pop().unwrap());
        assert!(said.contains(&copy), "{said}");
        folder.run(&["restore", &copy]);
        assert_eq!(folder.status("g")["waiting_for"], serde_json::json!(["blue"]));
    }
}

#[test]
fn backup_replaces_no_file_of_another_kind_unless_it_is_empty() {
    let folder = started();
    folder.write("minutes.txt", b"The club met.");
    let other = rusqlite::Connection::open(folder.path().join("chess.db")).unwrap();
    other.execute_batch("CREATE TABLE games (name); PRAGMA user_version = 1").unwrap();

    for file in ["minutes.txt", "chess.db"] {
        let before = folder.bytes(file);
        folder.assert_fails(&["backup", file], "not a Fieldpost database");
        assert!(folder.bytes(file) == before);
    }
    folder.write("empty", b"");
    folder.run(&["backup", "empty"]);
}

#[test]
fn a_check_fails_on_a_config_that_run_could_not_use() {
    let folder = started();
    folder.write("fieldpost.toml", b"address = ");
    folder.assert_fails(&["status", "--check"], "fieldpost.toml, line 1");
    folder.remove("fieldpost.toml");
    folder.assert_fails(&["status", "--check"], "there is no ./fieldpost.toml");
    folder.run(&["status"]);
}

#[test]
fn a_restore_is_explained_to_the_monitor_and_to_whoever_answers_an_undone_mail() {
    let folder = started();
    folder.run(&["backup", "copy.db"]);
    folder.answer("red", "resend");
    let undone = folder.report("g", "red").unwrap();
    folder.run(&["restore", "copy.db"]);
    folder.assert_fails(&["status", "--check"], "fieldpost resume g");

    for typed in ["ready", "delegate"] {
        folder.reply(&undone, "red", typed);
        folder.run(&["run", "--once"]);
        let answer = fieldpost::post::open(&folder.report("g", "red").unwrap()).unwrap();
        assert!(answer.text.contains("put the game back"), "{}", answer.text);

        folder.run(&["resume", "g"]);
        folder.run(&["run", "--once"]);
        folder.run(&["status", "--check"]);
    }
}

#[test]
fn restore_refuses_a_bad_copy_and_a_running_daemon_and_changes_nothing() {
    let folder = started();
    let (live, empty) = (folder.bytes("fieldpost.db"), Folder::new());
    empty.run(&["backup", "copy.db"]);

    for (copy, cause) in [
        (folder.with_a_wrong_bit(), "damaged"),
        (live[..live.len() / 2].to_vec(), "damaged"),
        (Vec::new(), "not a Fieldpost database"),
        (folder.bytes("fieldpost.toml"), "not a Fieldpost database"),
        (empty.bytes("copy.db"), "no games"),
    ] {
        folder.write("copy.db", &copy);
        folder.assert_fails(&["restore", "copy.db"], cause);
    }
    folder.assert_fails(&["restore", "nothing.db"], "cannot restore nothing.db");

    folder.write("copy.db", &live);
    let _daemon = fieldpost::daemon::Lock::take(folder.path()).unwrap();
    folder.assert_fails(&["restore", "copy.db"], "stop the daemon");
    assert!(folder.bytes("fieldpost.db") == live && folder.files(".", ".tmp").is_empty());
}

#[test]
fn restore_pauses_a_raw_copy_with_its_log_and_keeps_both_it_and_the_old_database() {
    let folder = started();
    // While this is open, the latest changes are only in the log.
    let store = folder.store();
    folder.start("throw-rug", "h", &["red", "blue"], &[]);
    for suffix in ["", "-wal"] {
        folder.write(&format!("raw.db{suffix}"), &folder.bytes(&format!("fieldpost.db{suffix}")));
    }
    drop(store);
    folder.start("throw-rug", "later", &["red", "blue"], &[]);

    let raw = folder.bytes("raw.db");
    assert!(folder.run(&["restore", "raw.db"]).contains("The copy lacks later,"));
    assert!(folder.bytes("raw.db") == raw && folder.status("h")["paused"] == true);
    folder.assert_fails(&["status", "later"], "no game");

    folder.run(&["resume", "g"]);
    assert_eq!(folder.store().game("g").unwrap().unwrap().fresh_secrets.len(), 1);

    // The restore itself can be undone, and the folder's own database can be named.
    folder.run(&["restore", &folder.files(".", "replaced").remove(0)]);
    folder.run(&["restore", "fieldpost.db"]);
    assert_eq!(folder.status("later")["paused"], true);
    assert_eq!(folder.files(".", "replaced").len(), 3);
}

#[test]
fn orders_that_came_to_a_maildir_after_the_backup_are_read_again_and_no_others() {
    for by_hand in [false, true] {
        let folder = started();
        folder.answer("blue", "tell red: Good luck");
        folder.run(&["backup", "copy.db"]);
        folder.answer("red", "ready");

        match by_hand {
            true => folder.write("fieldpost.db", &folder.bytes("copy.db")),
            false => drop(folder.run(&["restore", "copy.db"])),
        }
        assert_eq!(folder.status("g")["waiting_for"], serde_json::json!(["red", "blue"]));

        let before = folder.mails("blue").len();
        folder.run(&["run", "--once"]);
        assert_eq!(folder.status("g")["waiting_for"], serde_json::json!(["blue"]));
        assert_eq!(folder.mails("blue").len(), before);
    }
}
