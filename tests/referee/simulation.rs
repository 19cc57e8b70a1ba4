//! A seeded simulation of the whole service, with unruly players, bad post and a daemon that keeps dying.
//!
//! `FIELDPOST_SEEDS=0..2000` runs more seeds, and `FIELDPOST_SEEDS=17..18` replays one.

use crate::club::*;
use crate::wars::TINY_WAR;
use chrono::{DateTime, TimeDelta, Utc};
use fieldpost::board::{Dice, Seat};
use fieldpost::engine::{Input, Record};

use fieldpost::post::{Kind, PostError};
use fieldpost::referee::{HostCommand, NewGame, Override};
use fieldpost::store::{GameStatus, Purpose, SentMail};
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

const PERIOD: TimeDelta = TimeDelta::hours(24);
const ROUNDS_WITH_FAULTS: u32 = 60;
const MAX_ROUNDS: u32 = 600;

#[test]
fn whatever_goes_wrong_every_game_ends_and_no_order_or_report_is_lost() {
    let seeds = std::env::var("FIELDPOST_SEEDS").unwrap_or_else(|_| "0..32".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let seeds = first.parse::<u64>().unwrap()..end.parse().unwrap();
    let failed: Vec<u64> = seeds
        .into_par_iter()
        .filter(|&seed| catch_unwind(|| Run::new(seed).play()).is_err())
        .collect();
    assert_eq!(failed, [0; 0], "these seeds failed");
}

#[test]
fn a_seed_replays() {
    let trace = || {
        Run::new(3)
            .play()
            .iter()
            .map(|mail| (mail.at, mail.opened.text.clone()))
            .collect::<Vec<_>>()
    };
    assert!(trace() == trace());
}

/// Orders that must count if they reach the mailbox before their step is played.
struct Sent {
    sent_mail: SentMail,
    orders: Vec<String>,
    arrives: DateTime<Utc>,
}

struct Run {
    club: Club,
    dice: Dice,
    has_faults: bool,
    in_the_post: Vec<(DateTime<Utc>, String, Vec<u8>)>,
    sent: Vec<Sent>,
    /// What the key of each delivered mail stands for.
    stubs: Vec<SentMail>,
    /// When each player's mails reached the mailbox.
    arrivals: Vec<(String, DateTime<Utc>)>,
}

impl Run {
    fn new(seed: u64) -> Run {
        let mut dice = Dice::scratch(seed);
        let rug = ["red=ann@game.test", "blue=bob@game.test", "green=cy@game.test", "yellow=bot"];
        let turns = *dice.pick(&["turns=together", "turns=alternate"]).unwrap();
        let new_game = match seed % 16 {
            0 => new_game("g", TINY_WAR, &["american=ann@game.test", "british=bob@game.test"]),
            1 => NewGame {
                settings: vec!["last_turn=2".into(), turns.into()],
                ..new_game("g", "sweet-1969", &["american=ann@game.test", "british=bob@game.test"])
            },
            _ => NewGame {
                settings: vec!["last_turn=4".into(), turns.into()],
                ..new_game("g", SKIRMISH, &rug[..1 + dice.roll(3) as usize])
            },
        };
        let club = Club::new();
        club.daemon
            .host_command(&HostCommand::New(NewGame {
                every: "24h".parse().unwrap(),
                seed: Some(seed),
                ..new_game
            }))
            .unwrap();
        Run {
            club,
            dice,
            has_faults: true,
            in_the_post: Vec::new(),
            sent: Vec::new(),
            stubs: Vec::new(),
            arrivals: Vec::new(),
        }
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.has_faults && self.dice.roll(odds) == 1
    }

    fn play(mut self) -> Vec<Mail> {
        for round in 0..MAX_ROUNDS {
            self.has_faults = round < ROUNDS_WITH_FAULTS;
            self.round();
            if self.club.is_over() && self.club.store().unsent().unwrap() == 0 {
                self.check();
                return self.club.postman.delivered;
            }
        }
        panic!("the game never ended: {:#?}", self.club.store().statuses(None));
    }

    fn round(&mut self) {
        let most_minutes = if self.one_in(25) { 14_400 } else { 360 };
        self.club.sleep(TimeDelta::minutes(self.dice.roll(most_minutes).into()));
        self.stir_trouble();
        let now = self.club.world.now();
        for (_, from, mail) in self.in_the_post.extract_if(.., |(arrives, ..)| *arrives <= now) {
            self.arrivals.push((from, now));
            self.club.inbox.mails.push(mail);
        }
        let before = self.club.store().statuses(None).unwrap();
        let fuse = self.one_in(4).then(|| self.dice.roll(16) - 1);
        self.club.world.set_fuse(fuse);
        if let Err(death) = catch_unwind(AssertUnwindSafe(|| self.club.try_run())) {
            assert_eq!(death.downcast_ref(), Some(&"killed"));
            self.club.restart();
        }
        self.club.world.set_fuse(None);
        let fresh = self.club.postman.delivered[self.stubs.len()..].to_vec();
        self.stubs.extend(
            fresh.iter().map(|mail| self.club.store().sent_mail(&mail.key()).unwrap().unwrap().1),
        );
        before.iter().for_each(|status| self.check_that_nobody_was_rushed(status));
        for (mail, sent_mail) in
            fresh.iter().zip(self.stubs[self.stubs.len() - fresh.len()..].to_vec())
        {
            self.react(mail, sent_mail);
        }
        if !self.has_faults && !self.club.is_over() && self.club.status_of("g").paused.is_some() {
            self.club
                .daemon
                .host_command(&HostCommand::Override { game: "g".into(), action: Override::Resume })
                .unwrap();
        }
    }

    /// Troubles tend to last a few rounds.
    fn stir_trouble(&mut self) {
        if self.one_in(2) {
            return;
        }
        self.club.inbox.trouble = self.one_in(6).then(|| PostError::Outage("IMAP is down".into()));
        self.club.postman.troubles.clear();
        for (odds, address, trouble) in [
            (6, "", PostError::Outage("over quota".into())),
            (20, "", PostError::Login("wrong password".into())),
            (8, ANN, PostError::Deferred("greylisted".into())),
            (20, BOB, PostError::Refused("no such user".into())),
        ] {
            if self.one_in(odds) {
                self.club.postman.troubles.insert(address.into(), trouble);
            }
        }
    }

    fn react(&mut self, mail: &Mail, sent_mail: SentMail) {
        let (Some(game), Some(seat)) = (&sent_mail.game, &sent_mail.seat) else { return };
        let status = self.club.status_of(game).game;
        let is_asked = (mail.is(Kind::Report) || mail.is(Kind::Reminder))
            && status.step == sent_mail.step
            && status.waiting_for.contains(seat);
        if self.one_in(12) {
            let aside = [
                "Thanks!",
                "status",
                "extend",
                "away",
                "resend",
                "tell all: hello",
                "preview",
                "1 forwrad",
            ];
            let typed = *self.dice.pick(&aside).unwrap();
            self.send(mail, typed);
        }
        if !is_asked || self.one_in(4) {
            return;
        }
        let orders = self.club.advice(game, seat);
        let typed = format!(
            "{}\n{}",
            orders.join("\n"),
            if self.one_in(2) && !orders.is_empty() { "" } else { "ready" }
        );
        for _ in 0..if self.one_in(5) { 2 } else { 1 } {
            let arrives = self.send(mail, &typed);
            self.sent.push(Sent { sent_mail: sent_mail.clone(), orders: orders.clone(), arrives });
        }
    }

    /// Mail may be slow, and so out of order, and may come twice.
    fn send(&mut self, original: &Mail, typed: &str) -> DateTime<Utc> {
        let mail = self.club.compose(original, &original.to, typed);
        let mut first = DateTime::<Utc>::MAX_UTC;
        for _ in 0..if self.one_in(5) { 2 } else { 1 } {
            let most_minutes = if self.one_in(4) { 2_400 } else { 30 };
            let arrives =
                self.club.world.now() + TimeDelta::minutes(self.dice.roll(most_minutes).into());
            self.in_the_post.push((arrives, original.to.clone(), mail.clone()));
            first = first.min(arrives);
        }
        first
    }

    fn reports(&self, game: &str, seat: &Seat, step: u32) -> impl Iterator<Item = &Mail> {
        let is_it = move |sent_mail: &SentMail| {
            sent_mail.purpose == Purpose::Report
                && sent_mail.game.as_deref() == Some(game)
                && sent_mail.seat.as_ref() == Some(seat)
                && sent_mail.step == step
        };
        let mails = self.club.postman.delivered.iter().zip(&self.stubs);
        mails
            .filter(|(_, sent_mail)| is_it(sent_mail))
            .map(|(mail, _)| mail)
            .collect::<Vec<_>>()
            .into_iter()
    }

    fn was_turned_back(&self, game: &str, seat: &Seat, step: u32) -> bool {
        self.club.postman.turned_back.iter().any(|mail| {
            let (_, sent_mail) = self.club.store().sent_mail(&mail.key()).unwrap().unwrap();
            sent_mail.game.as_deref() == Some(game)
                && sent_mail.seat.as_ref() == Some(seat)
                && sent_mail.step == step
        })
    }

    /// A step that closed on a silent player had been in their hands for the period, less the hour allowed.
    fn check_that_nobody_was_rushed(&self, before: &GameStatus) {
        let (game, now) = (&before.game, self.club.world.now());
        if self.club.status_of(&game.name).game.step == game.step {
            return;
        }
        let opened = self.club.store().record("g").unwrap().unwrap();
        let opened = family(&opened).find(|record| record.name == game.name).unwrap().steps
            [game.step as usize]
            .0;
        for seat in game
            .waiting_for
            .iter()
            .filter(|seat| !self.was_turned_back(&game.name, seat, game.step))
        {
            let address = match seat.as_str() {
                "red" | "american" => ANN,
                "blue" | "british" => BOB,
                _ => CY,
            };
            if self.arrivals.iter().all(|(from, at)| from != address || *at < opened) {
                let report = self
                    .reports(&game.name, seat, game.step)
                    .next()
                    .expect("a step closed on an unsent report");
                assert!(
                    now - report.at >= PERIOD - hours(1),
                    "{seat} had only {}",
                    now - report.at
                );
            }
        }
    }

    fn check(&self) {
        let record = self.club.store().record("g").unwrap().unwrap();
        // Replaying it from its orders gives the same dice and states, so no step ran twice.
        self.club.verify();
        for Sent { sent_mail, orders, arrives } in &self.sent {
            let game =
                family(&record).find(|game| Some(&game.name) == sent_mail.game.as_ref()).unwrap();
            let (played, step) = &game.steps[sent_mail.step as usize + 1];
            if let Some(Input::Orders(given)) = step.input.as_ref().filter(|_| arrives <= played) {
                let given = &given[sent_mail.seat.as_ref().unwrap()];
                assert!(
                    orders.iter().all(|order| given.iter().any(|given| given.line == *order)),
                    "{orders:?} became {given:?}"
                );
            }
        }
        for (seat, _) in record.players.iter().filter(|(_, name)| name.is_some()) {
            for step in 0..record.steps.len() as u32 {
                let has_come = self.reports("g", seat, step).next().is_some();
                assert!(
                    has_come || self.was_turned_back("g", seat, step),
                    "{seat} never got step {step}"
                );
            }
        }
        assert!(
            self.club.store().statuses(None).unwrap().iter().all(|status| status.trouble.is_none())
        );
        assert!(
            self.club
                .store()
                .alerts()
                .unwrap()
                .iter()
                .all(|alert| !alert.topic.starts_with("mail"))
        );
    }
}

fn family(record: &Record) -> impl Iterator<Item = &Record> {
    std::iter::once(record).chain(&record.battles)
}
