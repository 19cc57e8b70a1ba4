//! One seed's world: the post, the host, and all that goes wrong with the daemon.

use super::comings::Comings;
use super::games::{self, Rules};
use super::history::{History, Intent, Received, Sent, Time};
use super::players::{self, Players, TRUE_RESULT};
use super::umpire::{Meddling, Umpire};
use crate::club::{Club, Mail, OWNER, address, hours};
use crate::umpire::UMA;
use chrono::TimeDelta;
use fieldpost::archive;
use fieldpost::board::Dice;
use fieldpost::daemon::Daemon;
use fieldpost::failure::Cause;
use fieldpost::post::Kind;
use fieldpost::referee::{HostCommand, Override};
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

const MAX_ROUNDS: u32 = 3_000;

enum Event {
    Writes(Box<Mail>, Intent),
    Arrives(Vec<u8>),
    Host(Override),
    HostAsUmpire(String),
}

#[derive(Clone, PartialEq)]
enum Outage {
    Daemon,
    Fetching,
    Sending,
    /// A player's own server puts mail off.
    Mailbox(String),
}

pub struct Run {
    club: Club,
    dice: Dice,
    players: Players,
    comings: Option<Comings>,
    umpire: Umpire,
    is_racing: bool,
    events: Vec<(Time, Event)>,
    outage: Option<(Outage, Time)>,
    /// The keys of the mails that have been offered to a player's server, and of those that it took.
    offered: HashSet<String>,
    read: HashSet<String>,
    history: History,
}

impl Run {
    pub fn new(seed: u64) -> Run {
        let mut dice = Dice::scratch(seed);
        let rules = [Rules::Rug, Rules::Sweet, Rules::War][seed as usize % 3];

        // Every dealing takes time, so that a mail's Date shows whether a step came before it.
        let club = Club::new();
        club.world.set_tick(TimeDelta::seconds(1));
        let mut game = games::new(rules, &mut dice, seed);
        let mut comings = (seed % 4 >= 2).then(|| Comings::new(seed, rules, &mut game));
        game.umpire = (seed % 7 >= 4).then(|| address(UMA));
        club.daemon.host_command(&HostCommand::New(game)).unwrap();

        let plan = comings.iter_mut().flat_map(Comings::hosts_plan);
        let events =
            plan.map(|(after, act)| (club.world.now() + after, Event::Host(act))).collect();

        Run {
            club,
            dice,
            players: Players {
                rules,
                dice: Dice::scratch(!seed),
                loser_sulks: seed.is_multiple_of(2),
                oddities: 0,
            },
            is_racing: seed % 5 == 4,
            comings,
            umpire: Umpire::new(rules, seed),
            events,
            outage: None,
            offered: HashSet::new(),
            read: HashSet::new(),
            history: History {
                seed,
                received: Vec::new(),
                sent: Vec::new(),
                quiet_rounds: Vec::new(),
                hosts_lines: Vec::new(),
                export: ().into(),
            },
        }
    }

    pub fn play(mut self) -> History {
        for _ in 0..MAX_ROUNDS {
            self.run_daemon();
            self.read_mail();
            if self.club.is_over() && self.club.store().unsent().unwrap() == 0 {
                return self.finish();
            }
            self.pass_time();
        }
        panic!("seed {}: the game never ended", self.history.seed);
    }

    fn finish(mut self) -> History {
        let store = self.club.store();
        assert_eq!(
            store.alerts().unwrap().iter().find(|alert| alert.topic.starts_with("mail")),
            None
        );
        self.club.verify();

        let export = archive::export(&self.club.record()).unwrap();
        self.history.export = serde_json::from_str(&export).unwrap();
        if std::env::var("FIELDPOST_TRACE").is_ok() {
            self.history.print();
        }
        self.history
    }

    fn now(&self) -> Time {
        self.club.world.now()
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.dice.roll(odds) == 1
    }

    fn minutes(&mut self, most: u32) -> TimeDelta {
        TimeDelta::minutes(self.dice.roll(most).into())
    }

    /// Goes on to the next thing that happens, or that the daemon has set its timer for.
    fn pass_time(&mut self) {
        let (now, store) = (self.now(), self.club.store());
        let timer = [store.next_due(Time::MIN_UTC).unwrap(), store.next_try().unwrap()]
            .into_iter()
            .flatten()
            .min();
        let timer = match &self.outage {
            Some((_, end)) => Some(timer.map_or(*end, |timer| timer.max(now + hours(2)).min(*end))),
            None => timer,
        };

        self.events.sort_by_key(|(time, _)| *time);
        let Some(next) = self.events.first().map(|(time, _)| *time).into_iter().chain(timer).min()
        else {
            // Everyone has fallen silent, and the host stirs them up.
            return self.events.push((now + hours(24), Event::Host(Override::Resume)));
        };
        self.club.sleep((next - now).max(TimeDelta::seconds(1)));

        let now = self.now();
        for (_, event) in self.events.extract_if(.., |(time, _)| *time <= now).collect::<Vec<_>>() {
            match event {
                Event::Writes(original, intent) => self.write(&original, intent),
                Event::Arrives(mail) => self.arrive(&mail),
                Event::HostAsUmpire(lines) => {
                    self.history.hosts_lines.push((self.now(), lines.clone()));
                    let lines: Vec<String> = lines.lines().map(str::to_owned).collect();
                    // The game may have moved on, so that they are refused.
                    drop(self.club.daemon.umpire("g", &lines));
                }
                // The game may be over, or paused already.
                Event::Host(action) => drop(
                    self.club
                        .daemon
                        .host_command(&HostCommand::Override { game: "g".into(), action }),
                ),
            }
        }
    }

    /// A mail may come from a device with a wrong clock. If not, it may be slow, and so cross another.
    fn write(&mut self, original: &Mail, intent: Intent) {
        let skew = match self.dice.roll(8) {
            1 => hours(1) + self.minutes(1_200),
            2 => -hours(24 * 200),
            _ => TimeDelta::zero(),
        };
        let mail = players::write(original, &intent, self.now() + skew);
        self.history.sent.push(Sent {
            answers: Received::of(original),
            intent,
            arrived: Time::MAX_UTC,
        });

        let numbered =
            [format!("X-Number: {}\r\n", self.history.sent.len() - 1).into_bytes(), mail].concat();
        if self.one_in(8) {
            let again = self.now() + self.minutes(600);
            self.events.push((again, Event::Arrives(numbered.clone())));
        }
        if skew.is_zero() && self.one_in(5) {
            let late = self.now() + self.minutes(600);
            self.events.push((late, Event::Arrives(numbered)));
        } else {
            self.arrive(&numbered);
        }
        self.club.sleep(TimeDelta::seconds(1));
    }

    fn arrive(&mut self, mail: &[u8]) {
        let first_line = String::from_utf8_lossy(mail).lines().next().unwrap().to_owned();
        let sent =
            &mut self.history.sent[first_line["X-Number: ".len()..].parse::<usize>().unwrap()];
        sent.arrived = sent.arrived.min(self.club.world.now());

        let stamp = format!("Received: by mx.game.test; {}\r\n", self.now().to_rfc2822());
        self.club.inbox.mails.push([stamp.as_bytes(), mail].concat());
    }

    fn begin_outage(&mut self, player: &str) {
        let kinds = [
            Outage::Daemon,
            Outage::Daemon,
            Outage::Fetching,
            Outage::Sending,
            Outage::Mailbox(player.into()),
        ];
        let kind = self.dice.pick(&kinds).unwrap().clone();
        let end =
            self.now() + self.minutes(if matches!(kind, Outage::Mailbox(_)) { 600 } else { 2_400 });
        self.outage.get_or_insert((kind, end));
    }

    fn run_daemon(&mut self) {
        let now = self.now();
        self.outage.take_if(|(_, end)| *end <= now);
        self.club.inbox.trouble = None;
        self.club.postman.troubles.clear();

        let troubles = &mut self.club.postman.troubles;
        match self.outage.clone().map(|(kind, _)| kind) {
            Some(Outage::Daemon) => return,
            Some(Outage::Fetching) => self.club.inbox.trouble = Some(Cause::Outage.because("down")),
            Some(Outage::Sending) => {
                drop(troubles.insert(String::new(), Cause::Outage.because("over quota")))
            }
            Some(Outage::Mailbox(player)) => {
                drop(troubles.insert(player, Cause::MailboxBusy.because("greylisted")))
            }
            None if self.is_racing && !self.club.inbox.mails.is_empty() => self.race(),
            None => {}
        }

        let fuse = self.one_in(10).then(|| self.dice.roll(16) - 1);
        self.club.world.set_fuse(fuse);
        let round = catch_unwind(AssertUnwindSafe(|| self.club.try_run()));
        self.club.world.set_fuse(None);

        match round {
            Ok(Ok(())) => self.history.quiet_rounds.push(self.now()),
            Ok(Err(error)) => assert!(self.outage.is_some(), "{error}"),
            Err(death) => {
                assert_eq!(death.downcast_ref(), Some(&"killed"));
                self.club.restart();
                self.read_mail();
                self.run_daemon();
            }
        }
    }

    /// Two threads, each with its own connection, take the same mail and play the same games.
    fn race(&mut self) {
        let work = |daemon: &Daemon| {
            let polled = daemon.fetch_mail(&mut self.club.inbox.clone()).unwrap();
            daemon.run_due_games(&|| Some(polled), &|| ()).unwrap();
        };

        let rival = self.club.rival();
        std::thread::scope(|scope| {
            scope.spawn(|| work(&rival));
            work(&self.club.daemon);
        });
    }

    fn read_mail(&mut self) {
        let postman = &mut self.club.postman;
        let (put_off, delivered) =
            (std::mem::take(&mut postman.turned_back), std::mem::take(&mut postman.delivered));
        for mail in put_off.iter().chain(&delivered).filter(|mail| self.offered.insert(mail.key()))
        {
            self.history.received.push(Received::of(mail));
        }

        for mail in delivered {
            if self.read.insert(mail.key()) {
                self.react(mail);
            }
        }
    }

    fn react(&mut self, mail: Mail) {
        if mail.to == OWNER {
            if mail.says("Your ruling is wanted") && self.one_in(2) {
                self.club.post(&mail, OWNER, TRUE_RESULT);
            }
            return;
        }

        let received = Received::of(&mail);
        if mail.to == UMA {
            let Some((after, meddling)) = self.umpire.react(&received) else { return };
            let event = match meddling {
                Meddling::ByMail(lines) => Event::Writes(Box::new(mail), Intent::Umpire(lines)),
                Meddling::ByCommand(lines) => Event::HostAsUmpire(lines),
            };
            return self.events.push((self.now() + after, event));
        }

        let mut answers =
            if received.seat.is_empty() { Vec::new() } else { self.players.react(&received) };
        answers.extend(self.comings.as_mut().and_then(|comings| comings.react(&received)));
        for (after, intent) in answers {
            self.events.push((self.now() + after, Event::Writes(Box::new(mail.clone()), intent)));
        }

        if self.one_in(if mail.is(Kind::Reminder) { 2 } else { 20 }) {
            self.begin_outage(&mail.to);
        }
        if self.one_in(100) {
            let (from, length) = (self.now() + self.minutes(600), self.minutes(3_000));
            self.events.push((from, Event::Host(Override::Pause)));
            self.events.push((from + length, Event::Host(Override::Resume)));
        }
        if self.one_in(100) {
            self.events.push((self.now() + hours(1), Event::Host(Override::Extend(hours(12)))));
        }
    }
}
