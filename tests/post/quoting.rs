//! Every kind of mail that the referee writes comes back through every mail program.

use crate::programs::{Original, Program};
use crate::{address, our_address, read, seeded};
use chrono::{DateTime, TimeDelta, Utc};
use fieldpost::daemon::Daemon;
use fieldpost::games::REGISTRY;
use fieldpost::post::{self, Aside, Content, Opened, OurWords, Place, Route, Unreadable};
use fieldpost::referee::{Budget, HostCommand, NewGame, Override, Referee, RefereeConfig};
use fieldpost::store::Store;
use itertools::Itertools;
use proptest::{prelude::*, test_runner::TestRunner};
use std::fs;
use std::sync::{Arc, LazyLock, Mutex};
use strum::IntoEnumIterator;

const PLAYERS: [&str; 2] = ["ann@game.test", "bob@game.test"];
const ORDERS: [&str; 14] = [
    "move 3 to H4",
    "3 move H4",
    "1. Move 3,4 to h4 via G3.",
    "- fire 5 at 22",
    "3 forward, fire",
    "Greene: avoid",
    "march Greene to Camden via Cheraw forced",
    "tell blue: you wrote that you'd hold <the> bridge & mill",
    "away until 24 March 2027",
    "timezone Europe/Paris",
    "new sweet-1969 with cy@game.test every mon,thu 20:00 Europe/London",
    "ready",
    "READY",
    "help",
];

static ORIGINALS: LazyLock<Vec<Original>> = LazyLock::new(|| {
    let games = [
        ("sweet-1969", ["american", "british"]),
        ("throw-rug", ["red", "blue"]),
        ("hudson-1777", ["american", "british"]),
    ];
    let mails = games.into_iter().flat_map(|(scenario, seats)| correspondence(scenario, seats));
    let mails: Vec<Opened> = mails.collect();
    let kinds = mails.iter().filter_map(|mail| mail.kind).map(|kind| kind.to_string()).sorted();
    assert_eq!(kinds.dedup().join(" "), "confirm letter notice receipt reminder report");
    mails.into_iter().map(original).collect()
});

fn original(mail: Opened) -> Original {
    // A quoted picture goes back by its cid, and not as data.
    let mut pieces = mail.html.split("data:image/png;base64,");
    let start = pieces.next().unwrap_or_default();
    let html = start.to_owned() + &pieces.map(|piece| &piece[piece.find('"').unwrap()..]).join("");
    let converted = html2text::config::plain().raw_mode(true).string_from_read(html.as_bytes(), 76);
    Original { text: mail.text, converted: converted.unwrap(), html }
}

/// All that Ann is sent in a short game in which much is asked.
fn correspondence(scenario: &str, seats: [&str; 2]) -> Vec<Opened> {
    let dir = tempfile::tempdir().unwrap();
    let now = Arc::new(Mutex::new("2027-01-04T12:00:00Z".parse::<DateTime<Utc>>().unwrap()));
    let config = RefereeConfig {
        our_address: our_address(),
        owner: None,
        members: Vec::new(),
        budget: Budget::Unstated,
        registry: REGISTRY,
    };
    let referee = Referee::new(Store::open(&dir.path().join("db")).unwrap(), config);
    let clock = now.clone();
    let daemon = Daemon::with_clock(referee, Box::new(move || *clock.lock().unwrap()));
    let route = Route::Maildir(dir.path().into());
    let run_after = |hours| {
        *now.lock().unwrap() += TimeDelta::hours(hours);
        daemon
            .once(&mut *route.mailbox(&our_address()), &mut *route.sender(&our_address()))
            .unwrap();
    };
    let mails = |player: &str| -> Vec<Vec<u8>> {
        let files = fs::read_dir(dir.path().join(player).join("new")).unwrap();
        files
            .map(|file| file.unwrap().path())
            .sorted()
            .map(|path| fs::read(path).unwrap())
            .collect()
    };
    let write = |player: &str, typed: &str| {
        let reply =
            post::reply(&mails(player).pop().unwrap(), &address(player), typed, daemon.now());
        route.sender(&our_address()).send(&our_address().address, &reply.unwrap()).unwrap();
        run_after(1);
    };

    let players =
        seats.iter().zip(PLAYERS).map(|(seat, who)| format!("{seat}={who}").parse().unwrap());
    let new_game = NewGame {
        name: "g".into(),
        scenario: REGISTRY.built_in(scenario).unwrap().into(),
        backdrop: None,
        players: players.collect(),
        every: "48h".parse().unwrap(),
        settings: Vec::new(),
        watchers: Vec::new(),
        umpire: None,
        guests: Vec::new(),
        seed: Some(1),
    };
    daemon.host_command(&HostCommand::New(new_game)).unwrap();
    run_after(0);
    run_after(40);
    PLAYERS.iter().for_each(|player| write(player, "ready"));
    write(PLAYERS[1], &format!("tell {}: resign", seats[0]));
    for typed in ["help", "rules", "preview\nstatus", "move 99 to Z99\nSee you!", "resign"] {
        write(PLAYERS[0], typed);
    }
    for action in [Override::Pause, Override::End] {
        daemon.host_command(&HostCommand::Override { game: "g".into(), action }).unwrap();
        run_after(1);
    }
    mails(PLAYERS[0]).iter().map(|mail| post::open(mail).unwrap()).collect()
}

fn lines_read(reply: String) -> Vec<String> {
    match read(reply).content {
        Content::Letter(lines) => lines.into_iter().filter(|line| !line.is_empty()).collect(),
        Content::Unreadable(Unreadable::TypedBelow) => Vec::new(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn with_no_orders_added_nothing_is_read() {
    for (original, program) in ORIGINALS.iter().cartesian_product(Program::iter().collect_vec()) {
        assert_eq!(lines_read(program.reply(original, &[])), [""; 0], "{program:?}");
    }
}

#[test]
fn exactly_the_orders_added_are_read() {
    let orders = prop::collection::vec(prop::sample::select(&ORDERS).prop_map(String::from), 1..5);
    let checked = TestRunner::new(seeded(1500)).run(
        &(0..ORIGINALS.len(), prop::sample::select(Program::iter().collect_vec()), orders),
        |(original, program, orders)| {
            prop_assert_eq!(lines_read(program.reply(&ORIGINALS[original], &orders)), orders);
            Ok(())
        },
    );
    checked.unwrap();
}

#[test]
fn every_line_that_any_program_returns_of_our_mail_is_known_as_ours() {
    let is_heading = |line: &str| line.contains([':', '<']) || line.contains("Original Message");

    for (original, program) in ORIGINALS.iter().cartesian_product(Program::iter().collect_vec()) {
        let ours = OurWords::of("", &original.text, &original.html);
        let asides = read(program.reply(original, &["ready".into()])).asides;

        let returned = asides
            .iter()
            .filter(|aside| !matches!(aside.place, Place::UnderQuote | Place::Signature));
        let strange = returned.filter(|aside| !ours.has(&aside.text) && !is_heading(&aside.text));
        assert_eq!(strange.collect_vec(), [] as [&Aside; 0], "{program:?}");
    }
}
