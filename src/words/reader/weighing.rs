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

static WEIGHTS: LazyLock<FxHashMap<&str, i32>> = LazyLock::new(|| {
    let rows = include_str!("weights.tsv").lines().filter_map(|row| row.split_once('\t'));
    let mut weights = FxHashMap::with_capacity_and_hasher(2_500, FxBuildHasher);
    weights.extend(rows.filter_map(|(weight, sign)| Some((sign, weight.parse::<i32>().ok()?))));
    weights
});

/// The signs that a line shows, for fitting the weights.
pub fn signs_of_line(names: &Names, typed: &str) -> Vec<String> {
    let line = Tagged::new(typed, names);
    let mut signs = Vec::new();
    line.signs(&(0..line.tokens.len()), |pieces| signs.push(pieces.concat()));
    signs.into_iter().unique().collect()
}

impl Tagged<'_> {
    pub fn weight(&self) -> Weight {
        self.weight_of(&(0..self.tokens.len()))
    }

    /// The weight of the parts that have any of these tokens.
    pub fn weight_of(&self, tokens: &Range<usize>) -> Weight {
        Weight(self.look_up_signs(tokens, &WEIGHTS).sum())
    }

    /// What a table has for the signs of those parts. A sign counts once, however often it shows.
    pub fn look_up_signs<'t, T>(
        &self,
        tokens: &Range<usize>,
        table: &'t FxHashMap<&str, T>,
    ) -> impl Iterator<Item = &'t T> + use<'t, T> {
        let (mut sign, mut found) = (String::with_capacity(64), Vec::with_capacity(64));
        self.signs(tokens, |pieces| {
            sign.clear();
            sign.extend(pieces.iter().copied());
            found.extend(table.get(sign.as_str()));
        });

        found.sort_unstable_by_key(|&entry| std::ptr::from_ref(entry));
        found.dedup_by(|one, other| std::ptr::eq(*one, *other));
        found.into_iter()
    }

    /// Shows each sign of the parts that have any of these tokens, in the pieces of its name.
    fn signs(&self, tokens: &Range<usize>, mut show: impl FnMut(&[&str])) {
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
    fn class(&self, term: &Term) -> [&'static str; 2] {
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
