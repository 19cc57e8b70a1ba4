//! A club whose clock and post are in the test's hands.

use chrono::{DateTime, TimeDelta, Utc};
use fieldpost::archive;
use fieldpost::board::{Outcome, Seat};
use fieldpost::daemon::{Daemon, Error};
use fieldpost::engine::{Bot, Input, Record};
use fieldpost::failure::Failure;
use fieldpost::games::REGISTRY;
use fieldpost::post::{self, Address, Batch, Bookmark, Gap, Kind, MailSender, Mailbox, OurAddress};
use fieldpost::referee::{Budget, HostCommand, NewGame, Override, Referee, RefereeConfig};
use fieldpost::store::{GameStatus, Store};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{collections::HashMap, time::Duration};

pub const REFEREE: &str = "umpire@game.test";
pub const OWNER: &str = "owner@game.test";
pub const MEMBER: &str = "member@game.test";
pub const ANN: &str = "ann@game.test";
pub const BOB: &str = "bob@game.test";
pub const CY: &str = "cy@game.test";

/// A game that is quick to play and to draw.
pub const SKIRMISH: &str = r#"
rules = "grandsons"
title = "A skirmish"
size = 8
companies = [{ troop = "line" }, { troop = "line" }, { troop = "grenadiers" }]
officer = 1
options = { last_turn = 6 }
"#;

pub fn address(text: &str) -> Address {
    text.parse().unwrap()
}

pub fn hours(count: i64) -> TimeDelta {
    TimeDelta::hours(count)
}

pub fn our_address() -> OurAddress {
    OurAddress { address: address(REFEREE), plus_addressing: true }
}

/// The time, and a fuse that kills the daemon at one of its next dealings with the world.
#[derive(Clone)]
pub struct World(Arc<Mutex<Moment>>);

struct Moment {
    now: DateTime<Utc>,
    fuse: Option<u32>,
    /// How long each dealing takes.
    tick: TimeDelta,
}

impl World {
    pub fn now(&self) -> DateTime<Utc> {
        self.0.lock().unwrap().now
    }

    pub fn set_fuse(&self, dealings: Option<u32>) {
        self.0.lock().unwrap().fuse = dealings;
    }

    pub fn set_tick(&self, tick: TimeDelta) {
        self.0.lock().unwrap().tick = tick;
    }

    fn deal(&self) -> DateTime<Utc> {
        let mut moment = self.0.lock().unwrap();
        let (now, fuse) = (moment.now + moment.tick, moment.fuse);
        (moment.now, moment.fuse) = (now, fuse.and_then(|left| left.checked_sub(1)));
        drop(moment);

        if fuse == Some(0) {
            std::panic::resume_unwind(Box::new("killed"));
        }
        now
    }
}

#[derive(Clone)]
pub struct Inbox {
    world: World,
    pub mails: Vec<Vec<u8>>,
    pub trouble: Option<Failure>,
    pub gap: Option<Gap>,
    handed_out: usize,
}

impl Mailbox for Inbox {
    fn poll(&mut self, bookmark: &Bookmark) -> Result<Batch, Failure> {
        self.world.deal();
        self.trouble.clone().map_or(Ok(()), Err)?;
        // Small batches, so that a look often takes several.
        self.handed_out = self.mails.len().min(2);
        let mails =
            self.mails[..self.handed_out].iter().map(|raw| post::read(raw, Some(&our_address())));
        Ok(Batch {
            mails: mails.collect(),
            bookmark: bookmark.clone(),
            complete: self.mails.len() <= 2,
            gaps: self.gap.into_iter().collect(),
        })
    }

    fn done(&mut self) -> Result<(), Failure> {
        self.world.deal();
        self.mails.drain(..std::mem::take(&mut self.handed_out));
        Ok(())
    }

    fn wait(&mut self, _: Duration) -> Result<(), Failure> {
        Ok(())
    }
}

#[derive(Clone)]
pub struct Mail {
    pub to: String,
    pub raw: Arc<Vec<u8>>,
    pub at: DateTime<Utc>,
    pub opened: post::Opened,
}

impl Mail {
    pub fn is(&self, kind: Kind) -> bool {
        self.opened.kind == Some(kind)
    }

    /// Whether the text part has these words, however it is wrapped.
    pub fn says(&self, words: &str) -> bool {
        let text = self.opened.text.split_whitespace().collect::<Vec<_>>().join(" ");
        text.to_lowercase().contains(&words.to_lowercase())
    }

    /// A reply with these further header lines and this body. Its subject is the usual one, unless
    /// the header gives another.
    pub fn reply_with(&self, head: &str, body: &str) -> String {
        let (to, key, subject) = (&self.to, self.key(), &self.opened.subject);
        format!(
            "From: {to}\nTo: umpire+{key}@game.test\n{}\nSubject: Re: {subject}\n\n{body}",
            head.trim_end()
        )
    }

    /// The text part as a plain mail program quotes it.
    pub fn quoted(&self) -> String {
        let lines: String = self.opened.text.lines().map(|line| format!("> {line}\n")).collect();
        format!("On 4 Jan 2027, Fieldpost wrote:\n{lines}")
    }

    pub fn key(&self) -> String {
        let reply = post::reply(&self.raw, &address(&self.to), "", self.at).unwrap();
        post::read(&reply, Some(&our_address())).keys[0].as_str().to_owned()
    }
}

pub struct Postman {
    world: World,
    pub delivered: Vec<Mail>,
    /// What happens to mail for an address; under "", to all mail.
    pub troubles: HashMap<String, Failure>,
    /// The mail that met a trouble of its own.
    pub turned_back: Vec<Mail>,
    /// What happens to any mail with a file attached.
    pub refuses_attachments: Option<Failure>,
}

impl MailSender for Postman {
    fn send(&mut self, to: &Address, mime: &[u8]) -> Result<(), Failure> {
        let at = self.world.deal();
        self.troubles.get("").cloned().map_or(Ok(()), Err)?;
        let mail = Mail {
            to: to.to_string(),
            raw: Arc::new(mime.to_vec()),
            at,
            opened: post::open(mime).unwrap(),
        };
        let too_large =
            self.refuses_attachments.as_ref().filter(|_| !mail.opened.attachments.is_empty());
        let trouble = self.troubles.get(to.as_str()).or(too_large).cloned();
        if trouble.is_some() { &mut self.turned_back } else { &mut self.delivered }.push(mail);
        trouble.map_or(Ok(()), Err)
    }

    fn finish(&mut self) -> Result<(), Failure> {
        self.world.deal();
        Ok(())
    }
}

pub struct Club {
    pub world: World,
    pub daemon: Daemon,
    pub inbox: Inbox,
    pub postman: Postman,
    pub dir: tempfile::TempDir,
    /// It takes effect at the next restart.
    pub budget: Budget,
}

pub fn config(budget: Budget) -> RefereeConfig {
    RefereeConfig {
        our_address: our_address(),
        owner: Some(address(OWNER)),
        members: vec![address(MEMBER)],
        budget,
        registry: REGISTRY,
    }
}

fn daemon(database: PathBuf, world: &World, budget: Budget) -> Daemon {
    let world = world.clone();
    Daemon::with_clock(
        Referee::new(Store::open(&database).unwrap(), config(budget)),
        Box::new(move || world.deal()),
    )
}

pub fn new_game(name: &str, scenario: &str, players: &[&str]) -> NewGame {
    NewGame {
        name: name.into(),
        scenario: REGISTRY.built_in(scenario).unwrap_or(scenario).into(),
        backdrop: None,
        players: players.iter().map(|player| player.parse().unwrap()).collect(),
        every: "48h".parse().unwrap(),
        settings: Vec::new(),
        watchers: Vec::new(),
        umpire: None,
        guests: Vec::new(),
        seed: Some(1),
    }
}

/// Ann against Bob, in a game called "g".
pub fn duel() -> NewGame {
    new_game("g", SKIRMISH, &["red=Ann <ann@game.test>", "blue=Bob <bob@game.test>"])
}

impl Club {
    /// It is noon on Monday 4 January 2027.
    pub fn new() -> Club {
        let now = "2027-01-04T12:00:00Z".parse().unwrap();
        let world =
            World(Arc::new(Mutex::new(Moment { now, fuse: None, tick: TimeDelta::zero() })));
        let dir = tempfile::tempdir().unwrap();
        Club {
            daemon: daemon(dir.path().join("fieldpost.db"), &world, Budget::Unstated),
            inbox: Inbox {
                world: world.clone(),
                mails: Vec::new(),
                trouble: None,
                gap: None,
                handed_out: 0,
            },
            postman: Postman {
                world: world.clone(),
                delivered: Vec::new(),
                troubles: HashMap::new(),
                turned_back: Vec::new(),
                refuses_attachments: None,
            },
            world,
            dir,
            budget: Budget::Unstated,
        }
    }

    pub fn with(new_game: NewGame) -> Club {
        let mut club = Club::new();
        club.start(new_game);
        club
    }

    /// The duel, with the deployment behind it: step 1.
    pub fn in_battle() -> Club {
        let mut club = Club::with(duel());
        club.all_ready(&[ANN, BOB]);
        club
    }

    /// The duel at step 1, with Bob's orders in.
    pub fn at_anns_move() -> Club {
        let mut club = Club::in_battle();
        club.write(BOB, "ready");
        club
    }

    pub fn start(&mut self, new_game: NewGame) -> String {
        let done = self.daemon.host_command(&HostCommand::New(new_game)).unwrap();
        self.run();
        done
    }

    pub fn restart(&mut self) {
        self.restart_from("fieldpost.db");
    }

    pub fn restart_from(&mut self, database: &str) {
        self.daemon = daemon(self.dir.path().join(database), &self.world, self.budget);
    }

    /// A second daemon on the same database, as another process would be.
    pub fn rival(&self) -> Daemon {
        daemon(self.dir.path().join("fieldpost.db"), &self.world, self.budget)
    }

    pub fn referee(&self) -> &Referee {
        self.daemon.referee()
    }

    pub fn store(&self) -> &Store {
        self.daemon.referee().store()
    }

    /// How many pictures and attachments the outbox holds.
    pub fn stored_files(&self) -> u32 {
        let database = rusqlite::Connection::open(self.dir.path().join("fieldpost.db")).unwrap();
        database.query_row("SELECT count(*) FROM files", [], |row| row.get(0)).unwrap()
    }

    pub fn host(&mut self, game: &str, action: Override) -> Vec<Mail> {
        self.daemon.host_command(&HostCommand::Override { game: game.into(), action }).unwrap();
        self.run()
    }

    pub fn try_run(&mut self) -> Result<(), Error> {
        self.daemon.once(&mut self.inbox, &mut self.postman)
    }

    /// One round of the daemon, a second later; answers with the mail that it sent.
    pub fn run(&mut self) -> Vec<Mail> {
        self.sleep(TimeDelta::seconds(1));
        let before = self.postman.delivered.len();
        self.try_run().unwrap();
        self.postman.delivered[before..].to_vec()
    }

    /// Time passes with the daemon stopped.
    pub fn sleep(&mut self, span: TimeDelta) {
        self.world.0.lock().unwrap().now += span;
    }

    /// Time passes with the daemon running.
    pub fn wait(&mut self, span: TimeDelta) -> Vec<Mail> {
        let (end, mut mails) = (self.world.now() + span, Vec::new());
        while self.world.now() < end {
            let next = self.store().next_due(self.world.now()).unwrap().unwrap_or(end).min(end);
            self.sleep(next - self.world.now());
            mails.extend(self.run());
        }
        mails
    }

    /// The latest report to an address.
    pub fn report(&self, to: &str) -> Mail {
        self.postman
            .delivered
            .iter()
            .rev()
            .find(|mail| mail.to == to && mail.is(Kind::Report))
            .unwrap()
            .clone()
    }

    /// The latest report of a game to a seat.
    pub fn report_of(&self, game: &str, seat: &str) -> Mail {
        let is_it = |mail: &&Mail| {
            mail.opened.game.as_deref() == Some(game) && mail.opened.seat.as_deref() == Some(seat)
        };
        let mut mails = self.postman.delivered.iter().rev().filter(is_it);
        mails.find(|mail| mail.is(Kind::Report)).unwrap().clone()
    }

    /// Everyone who is awaited in a top game or its battles mails a bot's orders, and then `ending`.
    pub fn all_answer(&mut self, top: &str, ending: &str) {
        let statuses = self.store().statuses(None).unwrap();
        for game in statuses.into_iter().map(|status| status.game).filter(|game| game.party == top)
        {
            for seat in &game.waiting_for {
                let report = self.report_of(&game.name, seat.as_str());
                let typed = format!("{}\n{ending}", self.advice(&game.name, seat).join("\n"));
                self.post(&report, &report.to, &typed);
            }
        }
        self.run();
    }

    pub fn play_out(&mut self, top: &str) {
        for _ in 0..100 {
            if self.status_of(top).game.verdict.is_some() {
                return;
            }
            self.all_answer(top, "ready");
        }
        panic!("{top} has not ended");
    }

    pub fn compose(&mut self, mail: &Mail, from: &str, typed: &str) -> Vec<u8> {
        self.sleep(TimeDelta::seconds(1));
        post::reply(&mail.raw, &address(from), typed, self.world.now()).unwrap()
    }

    /// A reply from a device whose clock is so far ahead.
    pub fn compose_skewed(&mut self, mail: &Mail, typed: &str, skew: TimeDelta) -> Vec<u8> {
        self.sleep(TimeDelta::seconds(1));
        post::reply(&mail.raw, &address(&mail.to), typed, self.world.now() + skew).unwrap()
    }

    /// Puts a mail in the mailbox, and runs the daemon.
    pub fn deliver(&mut self, mail: impl Into<Vec<u8>>) -> Vec<Mail> {
        self.inbox.mails.push(mail.into());
        self.run()
    }

    /// Puts a reply in the mailbox.
    pub fn post(&mut self, mail: &Mail, from: &str, typed: &str) {
        let reply = self.compose(mail, from, typed);
        self.inbox.mails.push(reply);
    }

    pub fn answer(&mut self, mail: &Mail, typed: &str) -> Vec<Mail> {
        self.post(mail, &mail.to, typed);
        self.run()
    }

    /// Answers the writer's latest report.
    pub fn write(&mut self, from: &str, typed: &str) -> Vec<Mail> {
        self.answer(&self.report(from), typed)
    }

    /// Answers the writer's latest report, and then confirms.
    pub fn write_and_confirm(&mut self, from: &str, typed: &str) -> Vec<Mail> {
        let question = only_to(&self.write(from, typed), from);
        assert!(question.is(Kind::Confirm), "{}", question.opened.text);
        self.answer(&question, "confirm")
    }

    /// A new mail, which is a reply to nothing.
    pub fn write_fresh(&mut self, from: &str, typed: &str) -> Vec<Mail> {
        let date = self.world.now().to_rfc2822();
        let mail = format!(
            "From: {from}\r\nTo: {REFEREE}\r\nDate: {date}\r\nSubject: orders\r\n\r\n{typed}\r\n"
        );
        self.inbox.mails.push(mail.into_bytes());
        self.run()
    }

    pub fn all_ready(&mut self, players: &[&str]) -> Vec<Mail> {
        players.iter().for_each(|player| self.post(&self.report(player), player, "ready"));
        self.run()
    }

    pub fn status_of(&self, game: &str) -> GameStatus {
        self.store().statuses(Some(game)).unwrap().remove(0)
    }

    pub fn step(&self) -> u32 {
        self.status_of("g").game.step
    }

    pub fn is_over(&self) -> bool {
        self.status_of("g").game.verdict.is_some()
    }

    pub fn deadline(&self) -> DateTime<Utc> {
        self.status_of("g").game.deadline.unwrap()
    }

    pub fn waiting_for(&self) -> Vec<String> {
        self.status_of("g").game.waiting_for.iter().map(Seat::to_string).collect()
    }

    /// The orders that a seat's troops were given in a step of "g".
    pub fn orders(&self, step: u32, seat: &str) -> Vec<String> {
        self.orders_in("g", step, seat)
    }

    pub fn orders_in(&self, game: &str, step: u32, seat: &str) -> Vec<String> {
        match self.store().steps(game, step).unwrap().remove(0).input {
            Some(Input::Orders(mut orders)) => orders
                .remove(&Seat::new(seat))
                .unwrap()
                .into_iter()
                .map(|order| order.line)
                .collect(),
            other => panic!("step {step} was played with {other:?}"),
        }
    }

    /// What the war "g" has been told of its battles.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let steps = self.store().steps("g", 0).unwrap().into_iter();
        let told = steps.filter_map(|step| match step.input? {
            Input::Outcomes(outcomes) => Some(outcomes),
            _ => None,
        });
        told.flatten().collect()
    }

    pub fn record(&self) -> Record {
        self.store().record("g").unwrap().unwrap()
    }

    /// Brings the archive up to date, and answers with its folder.
    pub fn build_site(&self) -> PathBuf {
        let site = self.dir.path().join("site");
        archive::build(self.store(), &site, |_, _| ()).unwrap();
        site
    }

    /// Fails unless the finished game "g" replays from its export.
    pub fn verify(&self) {
        let record = self.record();
        let checked = archive::verify(&REGISTRY, &archive::export(&record).unwrap()).unwrap();
        assert!(checked.not_replayed.is_empty());
    }

    pub fn advice(&self, game: &str, seat: &Seat) -> Vec<String> {
        self.daemon.referee().advise(game, seat, Bot::General, self.world.now()).unwrap()
    }
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The one mail that went to an address.
#[track_caller]
pub fn only_to(mails: &[Mail], to: &str) -> Mail {
    let theirs: Vec<&Mail> = mails.iter().filter(|mail| mail.to == to).collect();
    let subjects: Vec<_> = mails.iter().map(|mail| &mail.opened.subject).collect();
    assert_eq!(theirs.len(), 1, "mails to {to}, among {subjects:#?}");
    theirs[0].clone()
}

/// Fails, showing the mail, unless it has these words.
#[track_caller]
pub fn assert_says(mail: &Mail, words: &str) {
    assert!(mail.says(words), "no \"{words}\" in:\n{}", mail.opened.text);
}
