//! The real process: one to a folder, woken by the host, stopped, killed, and out of disk.

use crate::folder::{Folder, eventually};
use fieldpost::board::Dice;
use serde_json::Value;
use std::process::{Child, Command, Stdio};
use std::{thread, time::Duration};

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

#[test]
fn a_full_disk_is_reported_and_loses_nothing() {
    let (folder, mut refusals) = (started(), 0);
    let fill = || {
        for blocks in [1, 70, 250] {
            // With the signal ignored, a write past the limit fails as it does on a full disk.
            let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" run --once");
            let mut command = Command::new("sh");
            let output = command
                .args(["-c", &script, env!("CARGO_BIN_EXE_fieldpost")])
                .current_dir(folder.path())
                .output()
                .unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success() || said.contains("space"), "{said}");
            refusals += u32::from(!output.status.success());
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
    folder.run(&["run", "--once"]);
}
