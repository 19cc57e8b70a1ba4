//! A host's folder on Maildirs, run through the built binary.

use fieldpost::engine::Record;
use fieldpost::post::{self, Kind};
use fieldpost::store::Store;
use std::path::{Path, PathBuf};
use std::{collections::BTreeMap, fs, process::Command};
use tempfile::TempDir;

pub struct Host(TempDir);

impl Host {
    pub fn new() -> Host {
        let host = Host(TempDir::new().unwrap());
        host.run(&["init", "umpire@example.org", "--maildir"]).unwrap();
        host
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    /// What the command printed, or its error.
    pub fn run(&self, arguments: &[&str]) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fieldpost"));
        let output = command.args(arguments).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        match output.status.code() {
            Some(0) => Ok(text(output.stdout)),
            Some(1) => Err(text(output.stderr)),
            _ => panic!("{arguments:?} crashed: {}", text(output.stderr)),
        }
    }

    /// Starts a game, which is played to its end at once if bots have all its seats.
    pub fn start(&self, name: &str, scenario: &str, players: &[&str], more: &[&str]) {
        let mut arguments = vec!["new", scenario, "--name", name];
        arguments.extend(players.iter().flat_map(|player| ["--player", player]));
        arguments.extend(more);
        self.run(&arguments).unwrap();
        self.run(&["run", "--once"]).unwrap();
    }

    /// A game of two turns on the rug, between somebody and a bot.
    pub fn skirmish(&self, name: &str, red: &str) {
        let players = [&format!("red={red}"), "blue=bot"];
        self.start(name, "throw-rug", &players, &["--seed", "1", "--set", "last_turn=2"]);
    }

    /// The oldest first.
    pub fn mails(&self, address: &str) -> Vec<Vec<u8>> {
        files(&self.path("mail").join(address).join("new")).into_values().collect()
    }

    /// Answers the latest report to an address.
    pub fn write(&self, address: &str, typed: &str) {
        let is_report = |raw: &&Vec<u8>| post::open(raw).unwrap().kind == Some(Kind::Report);
        let mails = self.mails(address);
        let report = mails.iter().rfind(is_report).unwrap();
        let reply = post::reply(report, &address.parse().unwrap(), typed, chrono::Utc::now());
        let file = self.path(&format!("mail/inbox/new/{address}-{}", mails.len()));
        fs::write(file, reply.unwrap()).unwrap();
        self.run(&["run", "--once"]).unwrap();
    }

    pub fn record(&self, game: &str) -> Record {
        Store::open(&self.path("fieldpost.db")).unwrap().record(game).unwrap().unwrap()
    }

    /// Answers `ready` until the game is over.
    pub fn finish(&self, game: &str, address: &str) {
        while self.record(game).verdict.is_none() {
            let step = self.record(game).steps.len();
            self.write(address, "ready");
            assert!(self.record(game).steps.len() > step, "the game is stuck");
        }
    }

    /// Brings the archive in `site` up to date.
    pub fn archive(&self) -> String {
        self.run(&["archive", "--out", "site"]).unwrap()
    }
}

/// Every file under a folder, by its path from there.
pub fn files(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            let inner = files(&entry.path()).into_iter();
            found.extend(inner.map(|(path, content)| (name.join(path), content)));
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}
