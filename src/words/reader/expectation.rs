//! A second opinion on a line that has been read: do its orders have the words that such lines give?
//!
//! The clauses can drop the end of a line, or make an order of a flourish, in more ways than rules
//! can list. But a line with "and the second too" nearly always gives a list, and one with
//! "relieve" seldom gives `fight`. `expectations.tsv` says how much each sign of a line speaks for
//! each word of the orders, as fitted to the test corpus. It never makes an order.

use super::terms::Tagged;
use super::weighing::Weight;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Stands for the orders of a line that should give none.
pub const NO_ORDERS: &str = "?";

/// Stands for a list of formations, and for a company's second action.
const LIST: &str = ",";

/// The same English gives any word of each of these, and the position decides which.
const ALIKE: [&[&str]; 2] = [&["hold", "halt", "stay"], &["join", "merge"]];

/// From here on, a word is missed if the orders lack it.
const EXPECTED: Weight = Weight(4);
/// Below this, a word is a surprise if they have it.
const UNEXPECTED: Weight = Weight(-21);

/// From here on, the line should have given nothing.
const HOPELESS: Weight = Weight(15);

/// A shorter line has no room for a second meaning, and too few signs to go by.
const MIN_TOKENS: usize = 5;

struct Table {
    words: Vec<&'static str>,
    /// Each sign's weights, with their words' places in `words`.
    by_sign: FxHashMap<&'static str, Vec<(usize, i32)>>,
}

/// The rows of one word stand together.
static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table { words: Vec::new(), by_sign: FxHashMap::default() };
    let rows = include_str!("expectations.tsv").lines();

    for (word, weight, sign) in rows.filter_map(|row| row.split('\t').collect_tuple()) {
        if table.words.last() != Some(&word) {
            table.words.push(word);
        }
        let weight = (table.words.len() - 1, weight.parse().unwrap_or_default());
        table.by_sign.entry(sign).or_default().push(weight);
    }
    table
});

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Surprise {
    /// The line seems to call for this word, which its orders lack.
    Lacking(&'static str),
    /// It seems to call for a second formation, or a company's second action.
    LackingASecond,
    /// The orders seem to say more than their line does.
    Added,
}

/// The words of some canonical orders, without their names.
pub fn words_of_orders(orders: &str) -> impl Iterator<Item = &str> {
    let words = orders.split([' ', ',', ';']).filter(|word| word.starts_with(char::is_lowercase));
    let has_list = orders.split(", ").skip(1).any(|rest| rest.starts_with(char::is_lowercase));
    words.chain(has_list.then_some(LIST))
}

/// How the canonical orders and commands that a line has given differ from what it led us to expect.
pub(super) fn surprise(line: &Tagged<'_>, given: &str) -> Option<Surprise> {
    if line.tokens.len() < MIN_TOKENS {
        return None;
    }

    let mut sums = vec![0; TABLE.words.len()];
    for weights in line.signs().look_up(&TABLE.by_sign) {
        weights.iter().for_each(|&(word, weight)| sums[word] += weight);
    }

    let given = words_of_orders(given).collect_vec();
    let is_as_good = |word: &&str| {
        ALIKE.iter().any(|alike| alike.contains(word) && alike.iter().any(|it| given.contains(it)))
    };
    let mut weights = TABLE.words.iter().zip(sums.into_iter().map(Weight));
    weights.find_map(|(word, weight)| match given.contains(word) {
        // A company may have to turn before it can fire.
        true if *word == LIST => None,
        true => (weight < UNEXPECTED).then_some(Surprise::Added),
        false if *word == NO_ORDERS => (weight >= HOPELESS).then_some(Surprise::Added),
        false if weight < EXPECTED || is_as_good(word) => None,
        false if *word == LIST => Some(Surprise::LackingASecond),
        false => Some(Surprise::Lacking(word)),
    })
}
