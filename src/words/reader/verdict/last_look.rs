//! Weighs a line that has been read, lest talk be obeyed or an order be lost.

use super::second_thoughts::CORRECTED;
use super::tangles::TANGLED;
use super::{HEDGED, LineReading, OrderList};
use crate::words::Mistake;
use crate::words::reader::commands::hinted_at;
use crate::words::reader::cues::COURTESY;
use crate::words::reader::evidence::names_something;
use crate::words::reader::expectation::{Surprise, surprise};
use crate::words::reader::letterhead::is_letterhead;
use crate::words::reader::mood::{Mood, Part};
use crate::words::reader::sense::Sense;
use crate::words::reader::terms::Tagged;
use crate::words::reader::tokens::{Token, TokenKind};
use crate::words::reader::weighing::Weight;
use crate::words::reader::{Command, Kind, Whose, find, letter_opening};
use itertools::Itertools;
use std::ops::Range;

const UNREAD: &str =
    "This may be an order, but I cannot make it out. Write \"help\" for a list of orders.";

impl<L: OrderList> LineReading<L> {
    pub fn weigh(&mut self, line: &Tagged<'_>) {
        if !self.is_empty() && has_a_letter(line) {
            self.question =
                Some(Mistake::new("A letter needs a line of its own, so this one was not sent."));
            return;
        }

        if self.is_obeyed() && self.is_tangled(line) {
            (self.question, self.offers_nothing) = (Some(Mistake::new(TANGLED)), true);
            return;
        }

        // After a game on a table all is told in the past, and the weights say nothing of that.
        if self.is_obeyed() && (!self.is_loose || line.names.table.is_some()) {
            return;
        }

        let weight = self.weight(line);
        if self.is_talk(line, weight) {
            (self.orders, self.commands, self.question) = (Vec::new(), Vec::new(), None);
        } else if self.is_empty()
            && let Some(command) =
                hinted_at(line).filter(|_| !names_something(line, &(0..line.tokens.len())))
        {
            (self.question, self.offers_nothing) =
                (Some(Mistake::new(UNREAD).suggest(command)), false);
        } else if self.question.is_none() {
            self.question = self.late_question(line, weight);
        }
    }

    /// No amount of talk round it spoils an order that is plainly meant by itself.
    fn weight(&self, line: &Tagged<'_>) -> Weight {
        let whole = line.weight();
        if self.orders.is_empty() || whole >= Weight::TALK {
            return whole;
        }

        let own = self.heeded.iter().map(|tokens| line.weight_of(tokens)).min();
        let is_definite = |tokens: &Range<usize>| names_something(line, tokens);
        let is_plain =
            |own: &Weight| *own >= Weight::LIKELY_MEANT && self.heeded.iter().any(is_definite);
        own.filter(is_plain).unwrap_or(whole)
    }

    fn is_talk(&self, line: &Tagged<'_>, weight: Weight) -> bool {
        if self.is_empty() {
            let is_bidden = hinted_at(line).is_some_and(|it| line.tokens[0].text == it.to_string());
            weight < least_meant(line) && !is_plain(line) && !is_bidden || is_letterhead(line)
        } else {
            weight < Weight::PLAINLY_TALK && !is_plain(line)
        }
    }

    /// What the weight alone gives cause to ask.
    fn late_question(&mut self, line: &Tagged<'_>, weight: Weight) -> Option<Mistake> {
        // A command has no use for units and places, so that to name them is a sign of talk.
        let is_beside_the_point = self.orders.is_empty()
            && names_something(line, &(0..line.tokens.len()))
            && self
                .commands
                .iter()
                .all(|it| !matches!(it, Command::Cancel(_) | Command::Repeat(_)));
        let least_obeyed =
            if is_beside_the_point { Weight::MEANT_NAMING_NOTHING } else { Weight::TALK };

        if self.is_empty() {
            let is_unread = weight >= least_meant(line) && self.heeded.is_empty();
            self.passed_over.take().or(is_unread.then(|| Mistake::new(UNREAD)))
        } else if weight < least_obeyed && self.commands != [Command::Yes] {
            Some(Mistake::new(HEDGED).suggest(self.commands.iter().join("; ")))
        } else {
            let question = self.second_thoughts(line).or_else(|| self.lost_part(line));
            self.offers_nothing |= question.as_ref().is_some_and(|it| it.why == CORRECTED);
            question.or_else(|| self.second_opinion(line))
        }
    }

    fn second_opinion(&self, line: &Tagged<'_>) -> Option<Mistake> {
        if is_plain(line) || is_set_phrase(line) {
            return None;
        }

        let why = match surprise(line, &self.given())? {
            Surprise::Lacking(word) => {
                format!("I may have missed a part of this, such as an order with \"{word}\".")
            }
            Surprise::LackingASecond => {
                "I may have missed a second thing that this asks for.".to_owned()
            }
            Surprise::Added => "I am not sure that I have read this as you meant it.".to_owned(),
        };
        Some(Mistake::new(why).suggest(self.given()))
    }

    /// A question about a part that has given no order, though it has every sign of one.
    fn lost_part(&self, line: &Tagged<'_>) -> Option<Mistake> {
        let is_reason = |part: &&Part| {
            line.terms[part.terms.clone()].iter().take(2).any(|term| term.sense == Sense::Because)
        };
        let is_heeded = |tokens: &Range<usize>| {
            self.heeded.iter().any(|heeded| heeded.start < tokens.end && tokens.start < heeded.end)
        };
        let parts = line
            .parts
            .iter()
            .filter(|part| part.mood.is_talk() && !is_reason(part))
            .map(|part| line.tokens_of(part));
        let mut lost = parts.filter(|tokens| !is_heeded(tokens) && names_something(line, tokens));

        // A unit of ours that the line names, and gives no order, is the likeliest to have been missed.
        let is_left_out = |tokens: &Range<usize>| {
            let terms = line.terms.iter().filter(|term| tokens.contains(&term.tokens.start));
            let nouns = terms
                .filter_map(|term| line.noun_of(term.sense))
                .filter(|noun| noun.is_named && noun.is_likely_ours(line.names));
            nouns
                .flat_map(|noun| noun.ours(line.names))
                .any(|unit| !self.verbs.contains_key(&line.names.things[unit].key))
        };
        let least = |tokens: &Range<usize>| {
            let is_square = |token: &Token| matches!(token.kind, TokenKind::Square(_));
            let is_pointed =
                is_left_out(tokens) || line.tokens[tokens.clone()].iter().any(is_square);
            if is_pointed { Weight::MEANT } else { Weight::PLAINLY_MEANT }
        };

        let tokens = lost.find(|tokens| line.weight_of(tokens) >= least(tokens))?;
        let words = line.quote(&tokens).trim_matches(|c: char| !c.is_alphanumeric());
        Some(Mistake::new(format!("I could not make an order of \"{words}\".")))
    }
}

/// "3 to H4. Tell british: good luck".
fn has_a_letter(line: &Tagged<'_>) -> bool {
    let is_to_troops = |to| find(line.names, to, |it| it.is(Kind::Unit, Whose::Ours)).is_some();
    let later = line.terms.iter().skip(1).map(|term| &line.tokens[term.tokens.start]);
    let openings = later.filter(|token| token.text == "tell");
    openings
        .filter_map(|token| letter_opening(&line.typed[token.span.start..], |_| false))
        .any(|letter| !is_to_troops(letter.to))
}

/// The weight from which a line that gave no order is asked about.
fn least_meant(line: &Tagged<'_>) -> Weight {
    if is_question(line) {
        Weight::PLAINLY_MEANT
    } else if line.tokens.first().is_some_and(|first| first.text == "stance") {
        Weight::PLAINLY_TALK
    } else if names_something(line, &(0..line.tokens.len())) {
        Weight::MEANT
    } else {
        Weight::MEANT_NAMING_NOTHING
    }
}

/// Whether each part of the line is a command's phrase or a courtesy, and nothing more.
pub(super) fn is_set_phrase(line: &Tagged<'_>) -> bool {
    line.parts.iter().zip(line.cues()).all(|(part, cue)| match cue {
        Some(cue) => !cue.is_padded,
        None => {
            line.tokens[line.tokens_of(part)].iter().all(|it| it.is_mark() || it.is_word(COURTESY))
        }
    })
}

/// Whether the line keeps to the manual's own words. A mistake in those is never talk.
fn is_plain(line: &Tagged<'_>) -> bool {
    let senses = || line.terms.iter().map(|term| &term.sense);
    let has_subject = names_something(line, &(0..line.tokens.len()))
        || matches!(senses().next(), Some(Sense::Number(_)))
        || senses().filter(|sense| sense.is_value()).count() > 1;

    line.terms.iter().all(|term| !term.is_loose)
        && senses().filter(|sense| !sense.is_idle() && **sense != Sense::Stop).count() > 1
        && has_subject
        && !is_question(line)
}

fn is_question(line: &Tagged<'_>) -> bool {
    line.parts.iter().all(|part| part.mood == Mood::Question)
}
