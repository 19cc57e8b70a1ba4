//! Thousands of lines as players type them. `corpus/README.md` says where they come from.

use fieldpost::engine::{OrderEntry, Role};

use fieldpost::games::REGISTRY;
use fieldpost::post::{self, OurAddress};
use fieldpost::referee::{Budget, Referee, RefereeConfig};
use fieldpost::store::Store;
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Obey(BTreeSet<String>),
    Ask,
    Chatter,
}

/// From the repository's root, where both the tests and the fuzzer run.
fn path(name: &str) -> PathBuf {
    Path::new("tests/reader/corpus").join(name)
}

pub const DATABASES: std::ops::RangeInclusive<u32> = 1..=30;

pub fn rows(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(path(name)).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}

/// The games of one database, each waiting for a reply to its last report.
pub struct Positions {
    referee: Referee,
    /// By position, the headers of a reply.
    heads: HashMap<String, String>,
    _folder: tempfile::TempDir,
}

impl Positions {
    pub fn open(number: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let database = folder.path().join("fieldpost.db");
        let mut packed =
            zstd::Decoder::new(fs::File::open(path(&format!("{number}.db.zst"))).unwrap()).unwrap();
        io::copy(&mut packed, &mut fs::File::create(&database).unwrap()).unwrap();

        let our_address =
            OurAddress { address: "umpire@game.test".parse().unwrap(), plus_addressing: true };
        let config = RefereeConfig {
            our_address,
            owner: None,
            members: Vec::new(),
            budget: Budget::Unstated,
            registry: REGISTRY,
        };
        let head = |row: Vec<String>| {
            (
                row[0].clone(),
                format!(
                    "From: {}\nIn-Reply-To: {}\nContent-Type: text/plain; charset=utf-8\n",
                    row[2], row[3]
                ),
            )
        };

        Self {
            referee: Referee::new(Store::open_read_only(&database).unwrap(), config),
            heads: rows("positions.tsv").into_iter().map(head).collect(),
            _folder: folder,
        }
    }

    /// The empty sheet of a position's player.
    pub fn entry(&self, position: &str) -> Box<dyn OrderEntry> {
        let mail = post::read(self.heads[position].as_bytes(), None);
        let store = self.referee.store();
        let (_, sent) = store.sent_mail(mail.keys[0].as_str()).unwrap().unwrap();

        let (_, games) = store.party(&sent.party.unwrap()).unwrap().unwrap();
        let game = games.iter().find(|game| Some(&game.row.name) == sent.game.as_ref()).unwrap();
        let role = if game.row.is_battle() { Role::Battle } else { Role::Top };
        let position = REGISTRY.load(&game.row.rules, game.state_version, role, &game.state);
        position.unwrap().order_entry(&sent.seat.unwrap())
    }

    pub fn read(&self, position: &str, text: &str) -> Verdict {
        let mail = post::read(format!("{}\n{text}\n", self.heads[position]).as_bytes(), None);
        let reading = self
            .referee
            .read_on_trial(&mail, "2027-01-02T12:00:00Z".parse().unwrap())
            .unwrap()
            .unwrap();
        match (&reading.asked[..], &reading.orders[..]) {
            ([], []) => Verdict::Chatter,
            ([], orders) => Verdict::Obey(gist(orders)),
            _ => Verdict::Ask,
        }
    }

    /// Nothing if the line is read as one of its meanings, or else what went wrong.
    fn fault(&self, position: &str, line: &str, meanings: &str) -> &'static str {
        let meant = |meaning: &str| match meaning {
            "ask" => Some(Verdict::Ask),
            "chatter" => Some(Verdict::Chatter),
            orders => Some(self.read(position, &orders.replace(" ; ", "\n")))
                .filter(|it| matches!(it, Verdict::Obey(_))),
        };

        match self.read(position, line) {
            verdict if meanings.split(" | ").filter_map(meant).contains(&verdict) => "",
            Verdict::Ask => "asked",
            Verdict::Chatter => "ignored",
            Verdict::Obey(_) => "misread",
        }
    }
}

/// Orders without what a writer leaves open: a letter's words, a date, a detachment's name, and
/// firing at will.
fn gist(orders: &[String]) -> BTreeSet<String> {
    let detached = orders
        .iter()
        .filter(|order| order.starts_with("detach "))
        .filter_map(|order| order.rsplit_once(" as "));
    let names = detached.map(|(_, name)| name).collect_vec();

    let plain = orders.iter().map(|order| match order.split_once(':') {
        Some((addressee, _)) => addressee.to_owned(),
        None if order.starts_with("away") => "away".to_owned(),
        None => names.iter().fold(order.clone(), |order, name| order.replace(name, "NEW")),
    });
    let (at_will, others): (BTreeSet<_>, BTreeSet<_>) =
        plain.partition(|order| order.starts_with("resume fire"));
    if others.is_empty() { at_will } else { others }
}

fn changed_lines(number: u32) -> Vec<String> {
    let positions = Positions::open(number);
    let changed = rows(&format!("{number}.tsv")).into_iter().filter_map(|row| {
        let fault = positions.fault(&format!("{number}/{}", row[0]), &row[1], &row[2]);
        let known = row.get(3).map_or("", String::as_str);
        (fault != known)
            .then(|| format!("{number}/{}\t{}\t{fault:?}, not {known:?}", row[0], row[1]))
    });
    changed.collect()
}

/// Each line is read as labelled, or else has just the fault that its last column admits.
#[test]
fn every_line_is_read_as_the_corpus_says() {
    use rayon::prelude::*;

    let changed: Vec<_> = DATABASES.into_par_iter().flat_map_iter(changed_lines).collect();
    assert_eq!(changed.join("\n"), "");
}
