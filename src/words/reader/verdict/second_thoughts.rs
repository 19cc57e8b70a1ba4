//! Holds a line's orders against the places that it names, and against what it rules out.
//!
//! People add to an order and take it back in more ways than the clauses can follow. This looks
//! only at what came of the line, and so catches those that they miss.

use super::wording::left_over;
use super::{LineReading, OrderList};
use crate::words::reader::mood::{Mood, Part, is_joint};
use crate::words::reader::names::{Kind, Topic};
use crate::words::reader::sense::{Link, Manner, Sense, Verb};
use crate::words::reader::terms::{Tagged, Term};
use crate::words::{Mistake, fold};
use itertools::Itertools;

pub(super) const CORRECTED: &str = "This takes something back, and I cannot tell what is left. \
                                    Send the order as you now want it.";

impl<L: OrderList> LineReading<L> {
    pub(super) fn second_thoughts(&self, line: &Tagged<'_>) -> Option<Mistake> {
        let is_telling = |term: &Term| {
            matches!(
                term.sense,
                Sense::Correction | Sense::Apology | Sense::Not | Sense::Except | Sense::But
            ) || is_formation(term)
                || term.sense == Sense::Manner(Manner::Forced)
                || is_place(line, term)
                || line.names.topic == Topic::Stance
        };
        if self.orders.is_empty() || !line.terms.iter().any(is_telling) {
            return None;
        }

        let given = Given { line, words: format!(" {} ", fold(&self.orders.iter().join(" "))) };
        let is_overruled = given.has_what_is_denied() || given.lacks_the_last_place();
        if is_overruled || given.lacks_the_last_formation() {
            return Some(Mistake::new(CORRECTED));
        }
        if line.tokens.iter().any(|it| it.text == "stance") && !given.says("stance") {
            return Some(Mistake::new("A stance is attack, hold or delay."));
        }
        let lost = given.lost_place().or_else(|| given.lost_pace());
        lost.map(|term| Mistake::new(left_over(line, &term.tokens)))
    }
}

struct Given<'a> {
    line: &'a Tagged<'a>,
    /// Those of the canonical orders, with a space on either side of each.
    words: String,
}

impl Given<'_> {
    fn is_word(&self, term: &Term, word: &str) -> bool {
        self.line.tokens[term.tokens.end - 1].text == word
    }

    fn is_turning(&self, term: &Term) -> bool {
        matches!(term.sense, Sense::Correction | Sense::Apology) || self.is_word(term, "no")
    }

    fn says(&self, words: &str) -> bool {
        self.words.contains(&format!(" {} ", fold(words)))
    }

    /// Whether the orders name what a term does.
    fn has(&self, term: &Term) -> bool {
        let names = self.line.names;
        match term.sense {
            Sense::Square(square) => self.says(&square.to_string()),
            Sense::Manner(Manner::Formation(name)) => self.says(name),
            Sense::Manner(Manner::Forced) => self.says("forced"),
            sense => self.line.noun(sense).is_some_and(|noun| {
                noun.is_likely(names, |thing| {
                    (noun.is_named || thing.kind == Kind::Army) && self.says(&thing.key)
                })
            }),
        }
    }

    fn is_denied(&self, at: usize) -> bool {
        let is_passed = |term: &&Term| matches!(term.sense, Sense::Link(_) | Sense::Article);
        let Some(before) = self.line.terms[..at].iter().rfind(|term| !is_passed(term)) else {
            return false;
        };

        let words = &self.line.tokens[before.tokens.start.saturating_sub(1)..before.tokens.end];
        let is_rejected = matches!(words, [.., one, two] if one.text == "rather" && two.text == "than" || one.text == "instead" && two.text == "of");
        // In "all hold except 3 to H4", what is left out has an order of its own.
        let is_left_out = (before.sense == Sense::Except
            || before.sense == Sense::But
                && words[0].is_word(&["all", "anything", "everything", "everyone", "everybody"]))
            && self.line.terms[at + 1..].iter().all(|term| {
                !matches!(
                    term.sense,
                    Sense::Verb(..)
                        | Sense::Direction(_)
                        | Sense::Square(_)
                        | Sense::Link(Link::To | Link::At)
                )
            });

        self.is_word(before, "not") || is_rejected || is_left_out
    }

    /// "The dragoons, not the Jägers", and "no, don't force it".
    fn has_what_is_denied(&self) -> bool {
        let mut terms = self.line.terms.iter().enumerate();
        terms.any(|(at, term)| {
            let is_of_pace = self.line.tokens[term.tokens.start].is_word(&["force"]);
            let is_its_number =
                matches!(term.sense, Sense::Number(number) if self.says(&number.to_string()));
            self.is_denied(at)
                && (self.has(term) || is_its_number || is_of_pace && self.says("forced"))
        })
    }

    /// "To Fort Dayton, no, that's too far, just Fort Stanwix".
    fn lacks_the_last_place(&self) -> bool {
        let terms = &self.line.terms;
        let is_place = |term: &Term| is_place(self.line, term);

        let first = terms.iter().position(|term| is_place(term) && self.has(term));
        let turning =
            first.and_then(|first| (first..terms.len()).find(|&at| self.is_turning(&terms[at])));
        let mut later = turning.into_iter().flat_map(|turning| turning..terms.len());
        let last = later.rfind(|&at| is_place(&terms[at]) && self.is_wanted(at));
        last.is_some_and(|at| !self.has(&terms[at]))
    }

    /// A place that the line bids somebody go to, and that its orders have nothing to do with.
    fn lost_place(&self) -> Option<&Term> {
        let (line, names) = (self.line, self.line.names);
        // The rug's orders are steps, and a table's result is no march.
        if names.is_rug() || names.table.is_some() {
            return None;
        }

        let ordered = names.things().filter(|it| it.kind == Kind::Unit && self.says(&it.key));
        let ordered = ordered.collect_vec();
        let is_where_one_is = |term: &Term| match (term.sense, line.noun(term.sense)) {
            (Sense::Square(square), _) => ordered.iter().any(|unit| unit.square == Some(square)),
            (_, noun) => noun.is_some_and(|noun| {
                noun.is_likely(names, |place| {
                    ordered
                        .iter()
                        .any(|unit| (unit.square, unit.place) == (place.square, place.place))
                })
            }),
        };

        // On a table, a named place is more often scenery than a second goal.
        let is_a_goal = |part: &Part, term: &Term| match term.sense {
            Sense::Square(_) => !matches!(part.mood, Mood::Past | Mood::Question),
            _ => {
                let goes_on =
                    line.terms[part.terms.start].sense == Sense::And && part.mood != Mood::Past;
                names.is_war() && (goes_on || !part.mood.is_talk()) && is_place(line, term)
            }
        };
        let mut terms =
            line.parts.iter().flat_map(|part| part.terms.clone().map(move |at| (part, at)));
        // What stands before a correction may have been taken back.
        let kept = line.terms.iter().rposition(|term| self.is_turning(term)).unwrap_or(0);
        let (_, at) = terms.find(|&(part, at)| {
            let term = &line.terms[at];
            at >= kept
                && is_a_goal(part, term)
                && self.is_wanted(at)
                && !self.has(term)
                && !is_where_one_is(term)
        })?;
        Some(&line.terms[at])
    }

    /// "To Saratoga, and don't spare the shoe leather - forced march".
    fn lost_pace(&self) -> Option<&Term> {
        let terms = &self.line.terms;
        let at = terms.iter().rposition(|term| term.sense == Sense::Manner(Manner::Forced))?;
        let is_by_name = self.line.tokens[terms[at].tokens.start].text == "forced";
        let is_lost = self.says("march") && !self.says("forced") && self.is_wanted(at);
        (is_by_name && is_lost && at > 0 && is_joint(terms[at - 1].sense)).then(|| &terms[at])
    }

    /// "Square for the first charge, and the second I'll meet in line".
    fn lacks_the_last_formation(&self) -> bool {
        let terms = &self.line.terms;
        let last = (0..terms.len()).rfind(|&at| is_formation(&terms[at]) && self.is_wanted(at));
        terms.iter().any(|term| is_formation(term) && self.has(term))
            && last.is_some_and(|at| !self.has(&terms[at]))
    }

    /// Whether a term is neither denied, nor a part of a reason.
    fn is_wanted(&self, at: usize) -> bool {
        let before = self.line.terms[..at].iter().rev();
        let mut own_part = before.take_while_inclusive(|term| !is_joint(term.sense));
        !own_part.any(|term| {
            matches!(term.sense, Sense::Because | Sense::Verb(Verb::Avoid, _))
                || term.sense == Sense::Not && !self.is_word(term, "no")
        })
    }
}

fn is_place(line: &Tagged<'_>, term: &Term) -> bool {
    let is_named = line.noun(term.sense).is_some_and(|noun| {
        noun.is_named && noun.is_likely(line.names, |thing| thing.kind == Kind::Place)
    });
    is_named || matches!(term.sense, Sense::Square(_))
}

fn is_formation(term: &Term) -> bool {
    matches!(term.sense, Sense::Manner(Manner::Formation(_)))
}
