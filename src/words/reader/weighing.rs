//! Weighs whether some words are meant for the referee, or are only talk.
//!
//! No rule tells "work round their flank" from "nice work on the flank", but many small signs do
//! together: which senses a line has, in what order, and in which words. `weights.tsv` gives each
//! sign its weight, as fitted to the lines of the test corpus. The sum can hold an order back, or
//! have a line asked about. It never makes an order.

use super::mood::Part;
use super::names::{Names, Topic};
use super::sense::Sense;
use super::terms::{Tagged, Term};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ops::Range;
use std::sync::LazyLock;

/// In tenths of the logarithm of the odds: here, that the words are meant for the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Weight(pub i32);

impl Weight {
    /// Below this, words are talk though they make a whole order.
    pub const PLAINLY_TALK: Weight = Weight(-25);
    /// Below this, such words are asked about.
    pub const TALK: Weight = Weight(-5);
    /// From here on, words that make no order are asked about.
    pub const MEANT: Weight = Weight(0);
    /// The same if they name nothing in the game, as most greetings and signatures do not.
    pub const MEANT_NAMING_NOTHING: Weight = Weight(5);
    /// From here on, an order is obeyed whatever talk stands round it.
    pub const LIKELY_MEANT: Weight = Weight(10);
    /// From here on, so are a question, and words that stand beside an order that is obeyed.
    pub const PLAINLY_MEANT: Weight = Weight(25);
}

pub(super) type Weights = FxHashMap<&'static str, i32>;

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| weights(include_str!("weights.tsv")));

pub(super) fn weights(table: &'static str) -> Weights {
    let rows = table.lines().filter_map(|row| row.split_once('\t'));
    let mut weights = FxHashMap::with_capacity_and_hasher(table.len() / 14, FxBuildHasher);
    weights.extend(rows.filter_map(|(weight, sign)| Some((sign, weight.parse::<i32>().ok()?))));
    weights
}

/// The names of some signs, end to end.
pub(super) struct Signs {
    text: String,
    names: Vec<Range<usize>>,
}

impl Signs {
    pub fn new() -> Self {
        Self { text: String::with_capacity(1024), names: Vec::with_capacity(64) }
    }

    pub fn add(&mut self, pieces_of_name: &[&str]) {
        let start = self.text.len();
        self.text.extend(pieces_of_name.iter().copied());
        self.names.push(start..self.text.len());
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| &self.text[name.clone()])
    }

    /// What a table has for them. A sign counts once, however often it shows.
    pub fn look_up<'t, T>(&self, table: &'t FxHashMap<&str, T>) -> std::vec::IntoIter<&'t T> {
        let mut found = Vec::with_capacity(self.names.len());
        found.extend(self.names().filter_map(|name| table.get(name)));

        found.sort_unstable_by_key(|&entry| std::ptr::from_ref(entry));
        found.dedup_by(|one, other| std::ptr::eq(*one, *other));
        found.into_iter()
    }
}

/// The signs that a line shows, for fitting the weights.
pub fn signs_of_line(names: &Names, typed: &str) -> Vec<String> {
    let line = Tagged::new(typed, names);
    let of_misgivings = line.signs_of_misgivings();
    line.signs().names().chain(of_misgivings.names()).unique().map(str::to_owned).collect()
}

impl Tagged<'_> {
    pub fn weight(&self) -> Weight {
        Weight(self.signs().look_up(&WEIGHTS).sum())
    }

    /// The weight of the parts that have any of these tokens.
    pub fn weight_of(&self, tokens: &Range<usize>) -> Weight {
        Weight(self.signs_in(tokens).look_up(&WEIGHTS).sum())
    }

    pub fn signs(&self) -> &Signs {
        self.signs.get_or_init(|| self.signs_in(&(0..self.tokens.len())))
    }

    fn signs_in(&self, tokens: &Range<usize>) -> Signs {
        let mut signs = Signs::new();
        let mut show = |pieces: &[&str]| signs.add(pieces);

        let terms_of = |part: &Part| &self.terms[part.terms.clone()];
        let parts = self.parts.iter().zip(self.cues()).filter(|(part, _)| {
            terms_of(part).iter().any(|term| tokens.contains(&term.tokens.start))
        });
        show(&["game ", self.kind_of_game()]);
        for (part, cue) in parts.clone() {
            show(&["mood ", part.mood.into()]);
            if let Some(cue) = cue {
                show(&["cue"]);
                show(&["cue ", cue.fit.into()]);
            }
        }

        let terms = parts.flat_map(|(part, _)| terms_of(part));
        let terms =
            terms.skip_while(|term| matches!(term.sense, Sense::Comma | Sense::And | Sense::Colon));
        for term in terms.clone() {
            if let Some(verb) = term.sense.verb() {
                show(&["verb ", verb.into()]);
            }
            if !matches!(term.sense, Sense::Noun(_) | Sense::Number(_) | Sense::Square(_)) {
                self.tokens[term.tokens.clone()]
                    .iter()
                    .for_each(|it| show(&["\"", &it.text, "\""]));
            }
        }

        let classes =
            terms.filter(|term| term.sense != Sense::Article).map(|term| self.class(term));
        let mut before = ["start", ""];
        show(&before);
        for class in classes.chain([["end", ""]]) {
            show(&class);
            show(&[before[0], before[1], " + ", class[0], class[1]]);
            before = class;
        }
        signs
    }

    fn kind_of_game(&self) -> &'static str {
        match self.names.topic {
            Topic::Stance => "stance",
            Topic::Result | Topic::Claim => "result",
            Topic::Orders if self.names.is_war() => "war",
            Topic::Orders if self.names.is_rug() => "rug",
            Topic::Orders => "table",
        }
    }

    /// A term's sense, without whatever is particular to one game or line.
    pub fn class(&self, term: &Term) -> [&'static str; 2] {
        match (self.noun_of(term.sense), term.sense) {
            (Some(noun), sense) => {
                let whose = match () {
                    _ if noun.is_likely_a_place(self.names) => "Place",
                    _ if noun.is_likely_ours(self.names) => "Ours",
                    _ if noun.candidates.is_empty() => "Nobody's",
                    _ => "Theirs",
                };
                let form = match sense {
                    Sense::Number(_) => " by number",
                    _ if noun.is_vague => " vaguely",
                    _ => "",
                };
                [whose, form]
            }
            (None, Sense::Verb(_, tense)) => ["Verb ", tense.into()],
            (None, Sense::Link(link)) => ["Link ", link.into()],
            (None, sense) => [sense.into(), ""],
        }
    }
}
