//! What ten times the input costs.

use crate::folder::Folder;
use crate::host::{SIDES, peak_memory};
use crate::sheet::Sheet;
use itertools::Itertools;
use std::time::{Duration, Instant};

/// The time and peak memory of one `run --once`.
fn round(folder: &Folder) -> (Duration, f64) {
    let (start, mut memory) = (Instant::now(), 0.0);
    let mut process = folder.command(&["run", "--once"]).spawn().unwrap();
    while process.try_wait().unwrap().is_none() {
        memory = peak_memory(process.id()).unwrap_or(memory);
        std::thread::sleep(Duration::from_micros(200));
    }
    (start.elapsed(), memory)
}

/// The dearest of a game's first turns.
fn turn_of(scenario: &str, seed: u64) -> (Duration, f64) {
    let folder = Folder::new();
    std::fs::write(folder.path().join("s.toml"), scenario).unwrap();
    folder.begin("s.toml", "g", &SIDES, seed);
    let turns = (0..8).map(|_| {
        folder.games("g").iter().for_each(|game| folder.answer(game, usize::MAX, "ready"));
        round(&folder)
    });
    turns.max_by_key(|(time, _)| *time).unwrap()
}

fn battle(tenfold: usize) -> String {
    let ground = format!("{}\n", ".".repeat(10 + 5 * tenfold)).repeat(8);
    let units = (0..6 * tenfold)
        .map(|n| format!("{{ name = \"Foot {n}\", troop = \"line\", figures = 20 }}"))
        .join(",");
    let sides = ["south", "north"].iter().zip(SIDES).map(|(edge, seat)| {
        format!("[{edge}]\nseat = \"{seat}\"\nname = \"{seat}\"\nunits = [{units}]\n")
    });
    format!(
        "rules = \"sweet\"\ntitle = \"Scale\"\nground = \"\"\"\n{ground}\"\"\"\nobjectives = [{{ at = \"H4\", name = \"the middle\" }}]\n{}",
        sides.collect::<String>()
    )
}

fn war(tenfold: usize) -> String {
    let (count, wide) = (50 * tenfold, if tenfold > 1 { 25 } else { 10 });
    let places = (0..count).map(|n| {
        format!(
            "{{ name = \"Town{n}\", at = [{:.1}, {:.1}], points = {} }}",
            35.0 + (n / wide) as f64 / 5.0,
            -80.0 + (n % wide) as f64 / 5.0,
            u8::from(n % 7 == 0)
        )
    });
    let chain = |towns: &mut dyn Iterator<Item = usize>| {
        format!("[{}]", towns.map(|n| format!("\"Town{n}\"")).join(","))
    };
    let rows = (0..count / wide).map(|row| chain(&mut (row * wide..(row + 1) * wide)));
    let columns = (0..wide).map(|column| chain(&mut (column..count).step_by(wide)));
    let sides = SIDES.iter().zip([0, count - 1]).map(|(side, base)| {
        let force = format!("{{ name = \"Army{base}\", at = \"Town{base}\", units = [{{ name = \"Foot{base}\", troop = \"line\", figures = 20 }}] }}");
        format!("[[side]]\nname = \"{side}\"\npeople = \"the {side}\"\nbase = \"Town{base}\"\nbriefing = \"March.\"\nforce = [{force}]\n")
    });
    format!(
        "rules = \"campaign\"\ntitle = \"Scale\"\nbattle_rules = \"sweet\"\nbegins = 1777-07-01\nplaces = [{}]\nroads = [{}]\n{}",
        places.format(","),
        rows.chain(columns).format(","),
        sides.collect::<String>()
    )
}

/// The round that reads one reply.
fn reply_of(typed: &str, ballast: usize) -> (Duration, f64) {
    let folder = Folder::new();
    folder.begin("sweet-1969", "g", &SIDES, 1);
    let from = "american@game.test".parse().unwrap();
    let mut reply = fieldpost::post::reply(
        &folder.report("g", "american").unwrap(),
        &from,
        typed,
        chrono::Utc::now(),
    )
    .unwrap();
    reply.extend(
        "> and so on, and so on, and so on, and so on, so\r\n".repeat(ballast / 50).bytes(),
    );
    folder.deliver(&reply);
    round(&folder)
}

pub fn measure(sheet: &Sheet) {
    let compare = |work: &str, cost: &dyn Fn(usize) -> (Duration, f64)| {
        let ((small, little), (large, much)) = (cost(1), cost(10));
        let (time, memory) = (large.div_duration_f64(small), much / little);
        let measured =
            format!("{time:.1} times the time ({large:.0?}), {memory:.1} times the memory");
        sheet.row(work, &measured, "10 times", time.max(memory) <= 10.0);
    };
    compare("2,400 figures against 240", &|tenfold| turn_of(&battle(tenfold), sheet.seed));
    compare("500 places against 50", &|tenfold| turn_of(&war(tenfold), sheet.seed));
    let orders = |lines: usize| {
        (0..lines)
            .map(|n| format!("deploy {} at {}2", 1 + n % 4, char::from(b'E' + (n % 7) as u8)))
            .join("\n")
    };
    compare("990 typed lines against 99", &|tenfold| reply_of(&orders(99 * tenfold), 0));
    compare("A mail of 30 MB against 3 MB", &|tenfold| reply_of("ready", 3_000_000 * tenfold));
}
