//! Ann and Bob on the rug, with a referee whose mailbox is at the scripted provider.

use crate::script::{Provider, Quirks, REFEREE};
use chrono::{DateTime, TimeDelta, Utc};
use fieldpost::daemon::{Daemon, Error};
use fieldpost::games::REGISTRY;
use fieldpost::post::{self, Kind, MailSender, Mailbox, OurAddress};
use fieldpost::referee::{Budget, HostCommand, NewGame, Referee, RefereeConfig};
use fieldpost::store::{GameRow, Store};
use itertools::Itertools;

pub const OWNER: &str = "owner@home.test";
pub const ANN: &str = "ann@home.test";
pub const BOB: &str = "bob@home.test";
pub const CY: &str = "cy@home.test";

pub fn hours(count: i64) -> TimeDelta {
    TimeDelta::hours(count)
}

pub fn our_address() -> OurAddress {
    OurAddress { address: REFEREE.parse().unwrap(), plus_addressing: true }
}

pub struct Club {
    pub provider: Provider,
    pub daemon: Daemon,
    mailbox: Box<dyn Mailbox>,
    sender: Box<dyn MailSender>,
    _dir: tempfile::TempDir,
}

impl Club {
    /// The game "g" has been started, and none of its mail has been sent.
    pub fn new(quirks: Quirks, owner: Option<&str>) -> Club {
        let (provider, dir) = (Provider::new(quirks), tempfile::tempdir().unwrap());
        let us = OurAddress { plus_addressing: quirks.has_plus_tags, ..our_address() };
        let (mailbox, sender) = (provider.route().mailbox(&us), provider.route().sender(&us));

        let owner = owner.map(|owner| owner.parse().unwrap());
        let config = RefereeConfig {
            our_address: us,
            owner,
            members: vec![],
            budget: Budget::Unstated,
            registry: REGISTRY,
        };
        let referee = Referee::new(Store::open(&dir.path().join("fieldpost.db")).unwrap(), config);
        let daemon = Daemon::with_clock(referee, Box::new(provider.clock()));

        let club = Club { provider, daemon, mailbox, sender, _dir: dir };
        club.start("g", ANN, BOB);
        club
    }

    /// With the first reports sent.
    pub fn playing(quirks: Quirks, owner: Option<&str>) -> Club {
        let mut club = Club::new(quirks, owner);
        club.run();
        club
    }

    pub fn start(&self, name: &str, red: &str, blue: &str) {
        let players = [format!("red={red}"), format!("blue={blue}")];
        let new = NewGame {
            name: name.into(),
            scenario: REGISTRY.built_in("throw-rug").unwrap().into(),
            backdrop: None,
            players: players.iter().map(|player| player.parse().unwrap()).collect(),
            every: "48h".parse().unwrap(),
            settings: vec!["last_turn=3".into()],
            watchers: Vec::new(),
            umpire: None,
            guests: Vec::new(),
            seed: Some(1),
        };
        self.daemon.host_command(&HostCommand::New(new)).unwrap();
    }

    pub fn store(&self) -> &Store {
        self.daemon.referee().store()
    }

    pub fn game(&self) -> GameRow {
        self.store().game("g").unwrap().unwrap()
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.daemon.now()
    }

    pub fn time_left(&self) -> TimeDelta {
        self.game().deadline.unwrap() - self.now()
    }

    /// One round of the daemon, a second later.
    pub fn try_run(&mut self) -> Result<(), Error> {
        self.provider.state().now += TimeDelta::seconds(1);
        self.daemon.once(&mut *self.mailbox, &mut *self.sender)
    }

    #[track_caller]
    pub fn run(&mut self) {
        self.try_run().unwrap();
    }

    /// Time passes. Every so often there is a round that may fail, and one more for any bounces.
    pub fn wait(&mut self, span: TimeDelta, every: TimeDelta) {
        for _ in 0..span.num_minutes() / every.num_minutes() {
            self.provider.state().now += every;
            self.try_run().and_then(|()| self.try_run()).ok();
        }
    }

    /// The mail that an address has had, oldest first.
    pub fn mail(&self, to: &str) -> Vec<String> {
        let state = self.provider.state();
        state.delivered.iter().filter(|mail| mail.0 == to).map(|mail| mail.1.clone()).collect()
    }

    pub fn reports(&self, to: &str) -> Vec<String> {
        let is_report =
            |mail: &String| post::open(mail.as_bytes()).unwrap().kind == Some(Kind::Report);
        self.mail(to).into_iter().filter(is_report).collect()
    }

    /// How many of an address's mails have these words, however they are wrapped.
    pub fn told(&self, to: &str, words: &str) -> usize {
        let text = |mail: &String| post::open(mail.as_bytes()).unwrap().text;
        let says = |mail: &&String| text(mail).split_whitespace().join(" ").contains(words);
        self.mail(to).iter().filter(says).count()
    }

    pub fn reply(&self, from: &str, typed: &str) -> String {
        let report = self.reports(from).pop().unwrap();
        let reply = post::reply(report.as_bytes(), &from.parse().unwrap(), typed, self.now());
        String::from_utf8(reply.unwrap()).unwrap()
    }

    /// Puts an answer to the writer's latest report in the inbox.
    pub fn write(&self, from: &str, typed: &str) {
        let reply = self.reply(from, typed);
        self.provider.state().receive(&reply);
    }

    /// The same, in the spam folder.
    pub fn write_to_spam(&self, from: &str, typed: &str) {
        let reply = self.reply(from, typed);
        let stored = self.provider.state().stamped(&reply, "pass");
        self.provider.state().spam.push(stored);
    }

    #[track_caller]
    pub fn assert_all_is_well(&self) {
        assert_eq!((self.store().alerts().unwrap(), self.store().unsent().unwrap()), (vec![], 0));
    }
}
