//! Imports go one way.

use std::path::{Path, PathBuf};

/// From the top down. A module imports only from those after it.
const FLOORS: [&str; 16] = [
    "cli", "daemon", "referee", "archive", "post", "store", "games", "engine", "page", "scene",
    "words", "board", "picture", "mime", "failure", "platform",
];
const REFEREE: [&str; 4] = ["incoming", "outgoing", "play", "state"];
const GAMES: [&str; 4] = ["sweet", "grandsons", "own", "campaign"];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each file under a folder, with its code but not its comments.
fn files(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        if path.is_dir() {
            return files(&path);
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let code: Vec<_> =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        vec![(path, ungrouped(&code.join("\n")))]
    };
    std::fs::read_dir(folder).unwrap().flat_map(read).collect()
}

/// The code with `crate::{a, b::{c}}` spelt out as `crate::{crate::a, crate::b::{c}}`.
fn ungrouped(code: &str) -> String {
    let (mut spelt, mut depth) = (String::new(), 0);
    for c in code.chars() {
        if depth > 0 && c.is_whitespace() {
            continue;
        }
        match c {
            '{' if depth > 0 || spelt.ends_with("crate::") => depth += 1,
            '}' if depth > 0 => depth -= 1,
            _ => {}
        }
        spelt.push(c);
        if depth == 1 && matches!(c, '{' | ',') {
            spelt.push_str("crate::");
        }
    }
    spelt
}

/// Fails if the code under a folder has any of these paths or words.
fn forbid(folder: &str, banned: &[String]) {
    let files = files(&source().join(folder));
    assert!(!files.is_empty());
    for (path, code) in files {
        let found: Vec<_> = banned.iter().filter(|banned| code.contains(banned.as_str())).collect();
        assert!(found.is_empty(), "{} has {found:?}", path.display());
    }
}

#[test]
fn a_module_imports_only_from_below() {
    let folders = std::fs::read_dir(source())
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), FLOORS.len(), "every module has a floor");
    for (floor, module) in FLOORS.iter().enumerate() {
        let paths = FLOORS[..floor].iter().map(|above| format!("crate::{above}"));
        forbid(module, &paths.collect::<Vec<_>>());
    }
}

#[test]
fn games_do_not_know_each_other_and_nothing_above_knows_which_they_are() {
    for game in GAMES {
        let others = GAMES.iter().filter(|other| **other != game);
        let paths =
            others.flat_map(|other| [format!("games::{other}"), format!("super::{other}::")]);
        forbid(&format!("games/{game}"), &paths.collect::<Vec<_>>());
    }
    for module in &FLOORS[..6] {
        forbid(module, &GAMES.map(|game| format!("games::{game}")));
    }
}

#[test]
fn sweets_reports_do_not_import_its_bots() {
    forbid("games/sweet/reports", &["bots::", "::bots"].map(String::from));
}

#[test]
fn only_the_platform_knows_which_system_this_is() {
    let signs = ["os::unix", "os::windows", "(unix)", "(windows)", "target_os", "signal_hook"];
    for module in FLOORS.iter().filter(|module| **module != "platform") {
        forbid(module, &signs.map(String::from));
    }
}

#[test]
fn the_post_knows_no_game() {
    forbid("post", &["crate::games", "crate::engine", "crate::store"].map(String::from));
}

#[test]
fn only_the_store_speaks_sql_and_nothing_below_the_daemon_reads_the_clock_for_games() {
    for module in FLOORS.iter().filter(|module| **module != "store") {
        forbid(module, &["rusqlite".into()]);
    }
    for module in FLOORS[2..].iter().filter(|module| **module != "post") {
        forbid(module, &["Utc::now", "SystemTime::now", "Local::now"].map(String::from));
    }
}

#[test]
fn inside_the_referee_imports_go_one_way_too() {
    let folders = std::fs::read_dir(source().join("referee")).unwrap();
    assert_eq!(
        folders.count(),
        REFEREE.len() + 1,
        "nothing but mod.rs lies outside the four folders"
    );

    for (floor, folder) in REFEREE.iter().enumerate() {
        // The folders name each other in full, so that this test sees every import.
        let mut banned =
            vec!["super::super".to_owned(), "referee::{".to_owned(), "referee::*".to_owned()];
        banned.extend(REFEREE[..floor].iter().map(|above| format!("referee::{above}")));
        banned.extend(('A'..='Z').map(|letter| format!("referee::{letter}")));
        forbid(&format!("referee/{folder}"), &banned);
    }
    forbid("referee/incoming", &["referee::outgoing".into()]);
}

#[test]
fn play_writes_no_sentence_and_state_knows_no_mail() {
    let wording = ["crate::page", "words::list", "words::count", "words::sentence", "Block"];
    forbid("referee/play", &wording.map(String::from));
    forbid("referee/state", &wording.map(String::from));
    forbid("referee/state", &["Incoming", "Outgoing", "SentMail", "post::Kind"].map(String::from));
}
