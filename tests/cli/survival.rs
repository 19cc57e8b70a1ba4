//! The real process: one to a folder, woken by the host, stopped, killed, and out of disk.

use crate::folder::{Folder, eventually};
use fieldpost::{board::Dice, post};
use itertools::Itertools;
use serde_json::Value;
use std::process::{Child, Command, Stdio};
use std::{fs, io::Write, path::PathBuf, thread, time::Duration};

const SEATS: [&str; 2] = ["red", "blue"];

fn daemon(folder: &Folder) -> Child {
    folder.command(&["run"]).stderr(Stdio::null()).spawn().unwrap()
}

fn started() -> Folder {
    let folder = Folder::new();
    folder.start("throw-rug", "g", &SEATS, &["--seed", "7", "--set", "last_turn=5"]);
    folder
}

/// Plays the game out, with `trouble` before each orderly round, and answers with its dice and states.
fn play(folder: &Folder, mut trouble: impl FnMut()) -> Vec<(Value, Value)> {
    loop {
        trouble();
        folder.run(&["run", "--once"]);
        if folder.status("g")["over"] == true {
            let export: Value = serde_json::from_str(&folder.run(&["export", "g"])).unwrap();
            let steps = export["steps"].as_array().unwrap().iter();
            return steps.map(|step| (step["rolls"].clone(), step["digest"].clone())).collect();
        }
        for seat in SEATS {
            folder.reply(&folder.report("g", seat).unwrap(), seat, "delegate\nready");
        }
    }
}

#[test]
fn killed_at_any_moment_it_ends_with_the_same_rolls_and_result() {
    let (folder, mut dice) = (started(), Dice::scratch(1));
    let kill = || {
        for most_micros in [10_000, 30_000, 60_000, 120_000] {
            let mut daemon = daemon(&folder);
            thread::sleep(Duration::from_micros(dice.roll(most_micros).into()));
            daemon.kill().unwrap();
            daemon.wait().unwrap();
        }
    };
    let undisturbed = play(&started(), || ());
    assert!(undisturbed.len() > 5 && undisturbed.iter().all(|(_, digest)| digest.is_string()));
    assert_eq!(play(&folder, kill), undisturbed);
}

/// One round, with no file over so many blocks. Says whether it went well, and fails unless the
/// only complaint is of space.
fn run_cramped(folder: &Folder, blocks: Option<u64>) -> bool {
    // With the signal ignored, a write past the limit fails as it does on a full disk.
    let limit = blocks.map_or("unlimited".into(), |blocks| blocks.to_string());
    let script = format!("trap '' XFSZ; ulimit -f {limit}; exec \"$0\" run --once");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_fieldpost")]).current_dir(folder.path());

    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() || said.contains("space"), "{said}");
    output.status.success()
}

/// A small filesystem on a folder, until it is dropped.
struct SmallDisk(PathBuf);

impl SmallDisk {
    fn mount(folder: &Folder) -> Option<SmallDisk> {
        let mut mount = Command::new("mount");
        mount.args(["-t", "tmpfs", "-o", "size=12m", "tmpfs"]).arg(folder.path());
        mount.output().ok()?.status.success().then(|| SmallDisk(folder.path().to_owned()))
    }

    fn fill(&self, bytes_left: u64) -> tempfile::NamedTempFile {
        let mut filler = tempfile::NamedTempFile::new_in(&self.0).unwrap();
        while filler.write_all(&[0; 4096]).is_ok() {}
        let file = filler.as_file();
        file.set_len(file.metadata().unwrap().len() - bytes_left).unwrap();
        filler
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        Command::new("umount").arg(&self.0).status().ok();
    }
}

/// Where nothing may be mounted, a limit on the size of files stands in for the disk.
#[test]
fn a_disk_that_fills_with_mail_in_the_outbox_sends_no_mail_twice() {
    let (folder, elsewhere) = (Folder(tempfile::tempdir().unwrap()), tempfile::tempdir().unwrap());
    let disk = SmallDisk::mount(&folder);
    std::os::unix::fs::symlink(elsewhere.path(), folder.path().join("mail")).unwrap();
    folder.run(&["init", "umpire@game.test", "--maildir"]);
    folder.start("throw-rug", "g", &SEATS, &[]);
    folder.run(&["run", "--once"]);

    let mut went_unrecorded = false;
    for (round, kilobytes) in [0, 40, 80, 120, 160, 200, 280, 400].into_iter().enumerate() {
        folder.run(&["pause", "g"]);
        folder.run(&["resume", "g"]);
        let before = folder.mails("red").len();

        let filler = disk.as_ref().map(|disk| disk.fill(kilobytes * 1024));
        let blocks = disk.is_none().then_some(kilobytes * 2);
        let went_well = [(); 3].map(|()| run_cramped(&folder, blocks));
        went_unrecorded |= !went_well[2] && folder.mails("red").len() > before;
        if disk.is_some() {
            folder.assert_fails(&["status", "--check"], "space");
        }

        drop(filler);
        folder.run(&["run", "--once"]);
        let mails = folder.mails("red").iter().map(|path| fs::read(path).unwrap()).collect_vec();
        assert_eq!((mails.len(), mails.iter().all_unique()), (3 + 2 * round, true));
    }

    assert!(went_unrecorded || disk.is_none());
    folder.run(&["status", "--check"]);
}

#[test]
fn one_damaged_page_stops_only_its_own_game_and_is_shown() {
    let folder = started();
    folder.start("throw-rug", "h", &SEATS, &[]);
    folder.run(&["run", "--once"]);
    folder.run(&["status", "--check"]);

    // Padding gives the state of "g" pages of its own. The first of them then loses its link to the next.
    let path = folder.path().join("fieldpost.db");
    let pad =
        "UPDATE states SET state = CAST(state || printf('%.20000c', '~') AS BLOB) WHERE game = 1";
    rusqlite::Connection::open(&path).unwrap().execute(pad, []).unwrap();
    let mut bytes = fs::read(&path).unwrap();
    let page = bytes.chunks_mut(4096).find(|page| page[4..].iter().all(|byte| *byte == b'~'));
    page.unwrap().fill(0xff);
    fs::write(&path, bytes).unwrap();
    folder.assert_fails(&["status", "--check"], "damaged");

    for step in 1..=2 {
        folder.reply(&folder.report("g", "red").unwrap(), "red", "ready");
        for seat in SEATS {
            folder.reply(&folder.report("h", seat).unwrap(), seat, "delegate\nready");
        }
        folder.run(&["run", "--once"]);
        assert_eq!(folder.status("h")["step"], step);
    }

    assert!(folder.status("g")["trouble"].as_str().unwrap().contains("damaged"));
    let text = |path: &PathBuf| post::open(&fs::read(path).unwrap()).unwrap().text;
    let is_told = |path: &&PathBuf| text(path).contains("has stopped the game g");
    assert_eq!(folder.mails("blue").iter().filter(is_told).count(), 1);
}

#[test]
fn a_monitor_is_told_of_stuck_mail_and_of_a_daemon_that_has_stopped() {
    let folder = started();
    folder.run(&["run", "--once"]);

    let database = rusqlite::Connection::open(folder.path().join("fieldpost.db")).unwrap();
    database.execute("UPDATE mailbox SET polled = polled - 7200000000", []).unwrap();
    folder.assert_fails(&["status", "--check"], "has not been read since");
    folder.run(&["run", "--once"]);
    folder.run(&["status", "--check"]);

    let maildir = folder.path().join("mail/red@game.test");
    fs::remove_dir_all(&maildir).and_then(|()| fs::write(&maildir, "")).unwrap();
    folder.run(&["pause", "g"]);
    folder.run(&["run", "--once"]);
    folder.assert_fails(&["status", "--check", "--json"], "red@game.test is held up");
}

#[test]
fn under_nohup_it_outlives_its_terminal() {
    let folder = started();
    let mut nohup = Command::new("nohup");
    nohup.args([env!("CARGO_BIN_EXE_fieldpost"), "run"]).current_dir(folder.path());
    let mut daemon = nohup.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let report = eventually(|| folder.report("g", "red"));

    assert!(
        Command::new("kill").args(["-HUP", &daemon.id().to_string()]).status().unwrap().success()
    );
    folder.reply(&report, "red", "ready");
    eventually(|| (folder.mails("red").len() == 2).then_some(()));

    assert!(daemon.try_wait().unwrap().is_none());
    daemon.kill().and_then(|()| daemon.wait()).unwrap();
}

#[test]
fn a_full_disk_is_reported_and_loses_nothing() {
    let (folder, mut refusals) = (started(), 0);
    let fill = || {
        for blocks in [1, 70, 250] {
            refusals += u32::from(!run_cramped(&folder, Some(blocks)));
        }
    };
    assert_eq!(play(&folder, fill), play(&started(), || ()));
    assert!(refusals > 10);
}

#[test]
fn one_daemon_runs_notices_the_host_and_stops_on_a_signal() {
    let folder = started();
    let mut daemon = daemon(&folder);
    let report = eventually(|| folder.report("g", "red"));
    let second = folder.command(&["run", "--once"]).output().unwrap();
    assert!(
        !second.status.success()
            && String::from_utf8_lossy(&second.stderr).contains("already running")
    );

    folder.reply(&report, "red", "ready");
    eventually(|| (folder.mails("red").len() == 2).then_some(()));
    folder.run(&["pause", "g"]);
    eventually(|| (folder.mails("red").len() == 3).then_some(()));

    assert!(Command::new("kill").arg(daemon.id().to_string()).status().unwrap().success());
    assert!(daemon.wait().unwrap().success());

    // A host who moves house takes `fieldpost.db`, and may not know of its log.
    let moved = Folder::new();
    fs::copy(folder.path().join("fieldpost.db"), moved.path().join("fieldpost.db")).unwrap();
    assert_eq!(moved.status("g"), folder.status("g"));
    folder.run(&["run", "--once"]);
}
