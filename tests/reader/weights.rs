//! Fits the tables by which the reader weighs a line: whether it is meant, what it should give, and
//! whether it only mentions an order.

use crate::corpus::{DATABASES, Positions, rows};
use fieldpost::engine::OrderEntry;
use fieldpost::words::Reading;
use fieldpost::words::reader::{NO_ORDERS, OF_MISGIVINGS, signs_of_line, words_of_orders};
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::BTreeMap;

const ROUNDS: usize = 800;
const STEP: f64 = 0.5;
/// A sign that fewer lines show than this is left out.
const MIN_LINES: usize = 3;
/// So is a word of the orders that fewer lines give than this.
const MIN_LINES_OF_A_WORD: usize = 30;
/// How much an order counts that the reader obeys anyway. They are many, and seldom in doubt.
const OBEYED_SHARE: f64 = 0.2;

/// The labels of a line that mentions an order without giving it.
const MENTION: [&str; 2] = ["chatter", "ask"];
/// How much such a mention counts, and how much other talk does, against an order that is meant.
const MENTION_SHARES: (f64, f64) = (0.5, 0.1);
/// How much a mention counts as talk. It offsets the orders that were written to look like mentions.
const MENTION_AS_TALK: f64 = 0.025;
/// The mentions have far more than their share of commands, so a command that is meant counts for more.
const COMMAND_SHARE: f64 = 2.5;

/// The position decides whether an order has these, and the line does not. So does it for the sides' names.
const UNFORESEEABLE: &str = "move deploy march face forward back left right north east south west \
    at to in with from as of if into by fort american british red blue green yellow";

/// What pulls each weight toward nothing, so that no rare sign counts for much.
#[derive(Clone, Copy)]
struct Penalty {
    /// It grows with the weight.
    soft: f64,
    /// It is the same for all, and so leaves most at nothing.
    hard: f64,
}

struct Line {
    signs: Vec<String>,
    /// Nothing if its labels disagree.
    is_meant: Option<bool>,
    is_obeyed: bool,
    /// Whether it gives no order, and how much that counts. Nothing if it needs a question anyway.
    is_mention: Option<(bool, f64)>,
    /// The canonical orders that it should give. Nothing for a result from a real table, or a bad label.
    orders: Option<String>,
}

/// A line, by the numbers of its signs, with the answer that is to be fitted and how much it counts.
type Example<'a> = (&'a [usize], bool, f64);

/// The orders and commands that some lines give, if all are obeyed.
fn obeyed(entry: &dyn OrderEntry, lines: &str) -> Option<String> {
    let mut entry = entry.fork();
    let commands = lines.split(" ; ").map(|line| match entry.read(line) {
        Reading::Obey(it) => Some(it.commands.iter().map(ToString::to_string).collect_vec()),
        _ => None,
    });
    let commands = commands.collect::<Option<Vec<_>>>()?;
    Some(entry.lines().into_iter().chain(commands.concat()).join("; "))
}

/// Of several fair meanings, the reader should expect the one that it suggests.
fn likeliest<O>(entry: &dyn OrderEntry, labels: &[&str], reading: &Reading<O>) -> Option<String> {
    let suggested = match reading {
        Reading::Ask(mistake) => mistake.suggestion.as_ref().and_then(|it| obeyed(entry, it)),
        _ => None,
    };
    let fair = labels.iter().filter_map(|label| obeyed(entry, label));
    fair.find_or_first(|orders| Some(orders) == suggested.as_ref())
}

fn lines(number: u32) -> Vec<Line> {
    let positions = Positions::open(number);
    let borderline = rows("borderline.tsv").into_iter().filter(|_| number == 5);
    let rows = rows(&format!("{number}.tsv")).into_iter().chain(borderline);

    let mut lines = Vec::new();
    for (position, rows) in rows.into_group_map_by(|row| row[0].clone()).into_iter().sorted() {
        let entry = positions.entry(&format!("{number}/{position}"));
        lines.extend(rows.iter().map(|row| {
            let labels = row[2].split(" | ").collect_vec();
            let reading = entry.fork().read(&row[1]);
            let signs = signs_of_line(&entry.names(), &row[1]);
            let is_mention = match labels[0] {
                _ if labels.starts_with(&MENTION) => Some((true, MENTION_SHARES.0)),
                "chatter" => Some((true, MENTION_SHARES.1)),
                "ask" => None,
                _ if signs.iter().any(|sign| sign == "cue") => Some((false, COMMAND_SHARE)),
                _ => Some((false, 1.0)),
            };
            let orders = match (&reading, row.len() == 3) {
                _ if labels.starts_with(&MENTION) => None,
                (Reading::Obey(_), true) => obeyed(&*entry, &row[1]),
                _ if ["ask", "chatter"].contains(&labels[0]) => Some(NO_ORDERS.to_owned()),
                _ => likeliest(&*entry, &labels, &reading),
            };

            Line {
                signs,
                is_meant: labels.iter().map(|it| *it != "chatter").dedup().exactly_one().ok(),
                is_obeyed: matches!(reading, Reading::Obey(it) if it.commands.is_empty()),
                is_mention,
                orders: orders.filter(|_| entry.names().table.is_none()),
            }
        }));
    }
    lines
}

/// Logistic regression, by gradient descent with a step of its own for each sign. It gives the
/// weights that are worth keeping, in tenths, with their signs.
fn fit<'s>(signs: &[&'s str], examples: &[Example<'_>], penalty: Penalty) -> Vec<(i32, &'s str)> {
    let (mut weights, mut travelled) = (vec![0.0; signs.len()], vec![1e-9; signs.len()]);
    for round in 0..ROUNDS {
        let mut slopes = weights.iter().map(|weight| penalty.soft * weight).collect_vec();
        for &(signs, answer, share) in examples {
            let sum: f64 = signs.iter().map(|&sign| weights[sign]).sum();
            let error = 1.0 / (1.0 + (-sum).exp()) - f64::from(answer);
            signs.iter().for_each(|&sign| slopes[sign] += share * error);
        }

        for (sign, slope) in slopes.into_iter().enumerate() {
            // The first slopes of a rare answer are huge, and must not slow it for good.
            travelled[sign] = 0.95 * travelled[sign] + slope * slope;
            let step = STEP * (1.0 - round as f64 / ROUNDS as f64) / (travelled[sign] + 1.0).sqrt();
            let weight = weights[sign] - step * slope;
            weights[sign] = weight - weight.clamp(-step * penalty.hard, step * penalty.hard);
        }
    }

    let tenths = weights.into_iter().map(|weight| (weight * 10.0).round() as i32);
    tenths.zip(signs.iter().copied()).filter(|(tenths, _)| tenths.abs() > 1).sorted().collect()
}

fn write(name: &str, rows: impl Iterator<Item = String>) {
    let file = format!("{}/src/words/reader/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::write(file, rows.collect::<String>()).unwrap();
}

fn write_weights(name: &str, weights: &[(i32, &str)]) {
    write(name, weights.iter().map(|(tenths, sign)| format!("{tenths}\t{sign}\n")));
}

#[test]
#[ignore = "rewrites the tables in src/words/reader"]
fn fit_the_weights() {
    let lines: Vec<Line> = DATABASES.into_par_iter().flat_map_iter(lines).collect();
    let counts = lines.iter().flat_map(|line| &line.signs).map(String::as_str).counts();
    let common = counts.into_iter().filter(|(_, lines)| *lines >= MIN_LINES).map(|(sign, _)| sign);
    let signs = common.sorted().collect_vec();
    let index: BTreeMap<&str, usize> = signs.iter().copied().zip(0..).collect();
    let number = |sign: &String| index.get(sign.as_str()).copied();
    let numbered =
        lines.iter().map(|line| (line, line.signs.iter().filter_map(number).collect_vec()));
    let mut numbered = numbered.collect_vec();

    let mentions = numbered.iter().filter_map(|(line, signs)| {
        line.is_mention.map(|(answer, share)| (&signs[..], answer, share))
    });
    write_weights(
        "misgivings.tsv",
        &fit(&signs, &mentions.collect_vec(), Penalty { soft: 0.15, hard: 0.28 }),
    );
    for (_, all) in &mut numbered {
        all.retain(|&sign| !signs[sign].starts_with(OF_MISGIVINGS));
    }

    // How much of a game's lines is talk tells of the corpus, and not of players.
    let is_of_the_line = |sign: &usize| !signs[*sign].starts_with("game ");
    let own_signs = numbered
        .iter()
        .map(|(line, all)| (line, all.iter().copied().filter(is_of_the_line).collect_vec()));
    let own_signs = own_signs.collect_vec();
    let meant = own_signs.iter().filter_map(|(line, signs)| {
        Some(match line.is_meant {
            Some(true) if line.is_obeyed => (&signs[..], true, OBEYED_SHARE),
            Some(is_meant) => (&signs[..], is_meant, 1.0),
            None if line.is_mention?.0 => (&signs[..], false, MENTION_AS_TALK),
            None => return None,
        })
    });
    let weights = fit(&signs, &meant.collect_vec(), Penalty { soft: 1.5, hard: 0.0 });
    write_weights("weights.tsv", &weights);

    let given =
        lines.iter().flat_map(|line| &line.orders).flat_map(|it| words_of_orders(it).unique());
    let words = given.counts().into_iter().filter(|(word, lines)| {
        *lines >= MIN_LINES_OF_A_WORD && !UNFORESEEABLE.split(' ').contains(word)
    });
    let words = words.map(|(word, _)| word).chain([NO_ORDERS]).sorted().collect_vec();

    let rows_of = |word: &str| {
        let examples = numbered.iter().filter_map(|(line, signs)| {
            let answer = match (line.orders.as_deref()?, word) {
                (orders, NO_ORDERS) => orders == NO_ORDERS,
                (NO_ORDERS, _) => return None,
                (orders, _) => words_of_orders(orders).contains(&word),
            };
            Some((&signs[..], answer, 1.0))
        });
        let weights = fit(&signs, &examples.collect_vec(), Penalty { soft: 0.05, hard: 1.2 });
        weights.iter().map(|(tenths, sign)| format!("{word}\t{tenths}\t{sign}\n")).join("")
    };
    let rows: Vec<String> = words.into_par_iter().map(rows_of).collect();
    write("expectations.tsv", rows.into_iter());
}
