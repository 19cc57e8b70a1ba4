//! Settles the words that have several senses, by the words around them.

mod numbers;
mod words;

use super::lexicon::{Found, look_up};
use super::names::{Kind, Names, Thing, Topic, Whose, name_key};
use super::sense::{Direction, Link, Manner, Quantity, Scope, Sense, Tense, Verb};
use super::spelling::nearest;
use super::tokens::{Token, TokenKind};
use crate::board::{Facing, Troop};

const ALL_FOOT: &[Troop] = &[Troop::Line, Troop::Militia, Troop::Light, Troop::Grenadiers];
const INCHES_A_SQUARE: u32 = 6;

pub(super) fn settle_senses(tokens: &[Token], found: &mut [Found], names: &Names) {
    let has_verb = |verbs: &[Verb]| {
        found.iter().any(|found| found.sense.verb().is_some_and(|verb| verbs.contains(&verb)))
    };
    let has_word = |words: &[&str]| tokens.iter().any(|token| token.is_word(words));
    let drops_off = names.is_war() && has_word(&["drop", "drops"]) && has_word(&["off"]);

    let mut context = Context {
        tokens,
        names,
        is_about_melee: has_verb(&[Verb::Charge, Verb::Attack, Verb::Defend])
            || has_word(&["form", "forms"]),
        is_about_splitting: has_verb(&[Verb::Split, Verb::Leave, Verb::Take, Verb::Move]),
        has_split: has_verb(&[Verb::Split, Verb::Leave]) || drops_off,
        at: 0,
        before: Sense::Stop,
        last_verb: None,
    };

    while context.at < found.len() {
        let at = context.at;
        if let Some(settled) = context.settle(found) {
            found[at] = settled;
        }

        context.before = found[at].sense;
        context.last_verb =
            found[at].sense.verb().or(context.last_verb).filter(|_| found[at].sense != Sense::Stop);
        context.at += found[at].length;
    }
}

struct Context<'a> {
    tokens: &'a [Token],
    names: &'a Names,
    is_about_melee: bool,
    is_about_splitting: bool,
    has_split: bool,
    at: usize,
    /// The sense of the word before.
    before: Sense,
    /// The last verb of the sentence so far.
    last_verb: Option<Verb>,
}

impl Context<'_> {
    fn settle(&self, found: &[Found]) -> Option<Found> {
        let (token, here) = (&self.tokens[self.at], found[self.at]);
        let next = found.get(self.at + here.length).map_or(Sense::Stop, |found| found.sense);

        match token.kind {
            TokenKind::Number(number) if here.length == 1 => self.number(number, found),
            _ if here.length > 1 => self.phrase(here, next),
            _ => self
                .formation(next)
                .or_else(|| self.slip(next))
                .or_else(|| self.word(here, next, found)),
        }
    }

    fn ends_part(next: Sense) -> bool {
        matches!(next, Sense::Stop | Sense::Comma | Sense::And | Sense::Then | Sense::QuestionMark)
    }

    fn starts_part(&self) -> bool {
        matches!(
            self.before,
            Sense::Stop | Sense::Comma | Sense::Colon | Sense::And | Sense::So | Sense::But
        )
    }

    fn next_word_is(&self, words: &[&str]) -> bool {
        self.tokens.get(self.at + 1).is_some_and(|next| next.is_word(words))
    }

    /// Whether this word is one of the last three.
    fn is_after(&self, word: &str) -> bool {
        self.tokens[..self.at].iter().rev().take(3).any(|token| token.text == word)
    }

    fn has_said(&self, words: &[&str]) -> bool {
        self.tokens[..self.at].iter().any(|token| token.is_word(words))
    }

    fn next_is_a_name(&self, length: usize) -> bool {
        let mut rest =
            self.tokens[self.at + length..].iter().filter(|token| !token.is_word(&["the"]));
        rest.next().is_some_and(|next| {
            matches!(next.kind, TokenKind::Square(_))
                || !self.names.with_word(&name_key(next)).is_empty()
        })
    }

    /// One who has not been seen has no name that we know.
    fn is_an_enemy(&self, at: usize) -> bool {
        let things = self.things_called(at);
        let is_a_name = |word: &Token| {
            word.has_capital
                && word.text.len() > 3
                && look_up(&self.tokens[at..]).sense == Sense::Unknown
        };
        (!things.is_empty() || self.tokens.get(at).is_some_and(is_a_name))
            && things.iter().all(|&(thing, _)| self.names.things[thing].whose == Whose::Theirs)
    }

    fn is_a_friend(&self, at: usize) -> bool {
        let things = self.things_called(at);
        !things.is_empty()
            && things.iter().all(|&(thing, _)| self.names.things[thing].whose == Whose::Ours)
    }

    /// The things that have the word of this token in their names.
    fn things_called(&self, at: usize) -> &[(usize, usize)] {
        self.tokens.get(at).map_or(&[], |token| self.names.with_word(&name_key(token)))
    }

    fn phrase(&self, here: Found, next: Sense) -> Option<Found> {
        let shorter = |sense| Some(Found::word(sense, here.is_loose));
        let words = &self.tokens[self.at..self.at + here.length];

        match here.sense {
            // "All right" is a direction only if a distance follows.
            Sense::Filler
                if words[0].text == "all"
                    && words[1].text == "right"
                    && matches!(next, Sense::Number(_) | Sense::Distance(_)) =>
            {
                shorter(Sense::Quantifier(Quantity::All))
            }
            Sense::Verb(Verb::Move, tense) if words[here.length - 1].text == "to" => Some(Found {
                sense: Sense::Verb(Verb::Move, tense),
                length: here.length - 1,
                ..here
            }),
            // "Force march" is a verb as well as a manner, but not in "Greene's force marches".
            Sense::Manner(Manner::Forced)
                if words[0].text == "force"
                    && self.at > 0
                    && self.tokens[self.at - 1].is_possessive =>
            {
                shorter(Sense::Unit(Quantity::One))
            }
            // "The gun moves up one and sets up".
            Sense::Verb(Verb::Deploy, tense)
                if words[0].text.starts_with("set")
                    && self.names.is_rug()
                    && self.last_verb == Some(Verb::Advance) =>
            {
                Some(Found { sense: Sense::Verb(Verb::Unlimber, tense), ..here })
            }
            // "Go for it!"
            Sense::Verb(Verb::Attack, _)
                if words[1].text == "for"
                    && self.tokens.get(self.at + 2).is_some_and(|next| next.text == "it") =>
            {
                Some(Found { sense: Sense::Social, ..here })
            }
            // To go for a place is only to go there.
            Sense::Verb(Verb::Attack, tense)
                if words[1].text == "for"
                    && self.names.is_war()
                    && self.is_a_place(self.at + 2) =>
            {
                shorter(Sense::Verb(Verb::Move, tense))
            }
            // "... so he should fall back" is the order, and no reason.
            Sense::Because
                if words[0].text == "so"
                    && words[1].text != "as"
                    && (next == Sense::Modal
                        || self.last_verb.is_none() && next.verb().is_some()) =>
            {
                shorter(Sense::So)
            }
            // "I would have Cornwallis retire".
            Sense::Past
                if words[0].text == "would"
                    && self.before == Sense::We
                    && self.next_is_a_name(2) =>
            {
                Some(Found { sense: Sense::Want, ..here })
            }
            // "That force must be Cornwallis".
            Sense::Modal
                if words[here.length - 1].text == "be"
                    && self.is_an_enemy(self.at + here.length) =>
            {
                Some(Found { sense: Sense::Stative, ..here })
            }
            Sense::Naming if !self.has_split && words.iter().any(|word| word.text == "new") => {
                Some(Found { sense: Sense::Filler, ..here })
            }
            // "The Jägers, Pausch I mean, fire": it takes back what stands before the last name.
            Sense::Correction
                if words[here.length - 1].text == "mean"
                    && matches!(next, Sense::Comma | Sense::Stop)
                    && matches!(
                        self.before,
                        Sense::Unknown | Sense::Number(_) | Sense::Square(_)
                    ) =>
            {
                Some(Found { sense: Sense::Doubt, ..here })
            }
            // "Hang on in there, Gansevoort!" may be only a cheer.
            Sense::Verb(..)
                if self.at == 0
                    && words[0].text == "hang"
                    && words[1..].iter().take(2).any(|it| it.text == "in") =>
            {
                Some(Found { sense: Sense::Doubt, ..here })
            }
            // "Get him back to G7".
            Sense::Verb(Verb::Attack, tense)
                if words[0].text.starts_with("get")
                    && matches!(next, Sense::Direction(_) | Sense::Link(_)) =>
            {
                shorter(Sense::Verb(Verb::Move, tense))
            }
            // "Ride down to I7".
            Sense::Verb(Verb::Charge, tense)
                if words[1].is_word(&["down", "over"])
                    && matches!(next, Sense::Link(_) | Sense::Square(_)) =>
            {
                shorter(Sense::Verb(Verb::Move, tense))
            }
            Sense::Verb(Verb::Cancel, _)
                if words[0].text == "never" && self.at > 0 && next == Sense::Article =>
            {
                Some(Found { sense: Sense::Because, ..here })
            }
            _ => None,
        }
    }

    /// "Line", "column" and "square" are deployments in a sentence about a melee.
    fn formation(&self, next: Sense) -> Option<Found> {
        let token = &self.tokens[self.at];
        let name = match token.text.as_str() {
            "line" | "lines" | "ln" => "line",
            "column" | "columns" | "colum" | "collum" | "col" => "column",
            "square" | "squares" | "sq" => "square",
            word if self.is_about_melee && word.len() > 5 => {
                nearest(word, ["square", "column"].into_iter())?
            }
            _ => return None,
        };

        let is_troops = matches!(
            self.before,
            Sense::Article
                | Sense::Their
                | Sense::Our
                | Sense::Enemy
                | Sense::Quantifier(_)
                | Sense::Unknown
        ) && name != "square"
            || self.at > 0 && self.tokens[self.at - 1].is_word(&["front", "firing"]);
        let is_subject = matches!(
            next,
            Sense::Verb(..) | Sense::Troops(..) | Sense::Square(_) | Sense::Number(_)
        ) && !self.next_word_is(&["line"]);
        let lead = self.tokens[..self.at].iter().rfind(|it| !it.is_word(&["a"]));
        let is_after_in = lead.is_some_and(|it| {
            it.is_word(&["in", "form"]) || it.text == "then" && self.before == Sense::Article
        }) || self.next_word_is(&["formation"]);
        let is_formation = self.is_about_melee
            && self.names.forward.is_some()
            && (!is_troops && !is_subject || is_after_in && !matches!(next, Sense::Square(_)));
        is_formation
            .then(|| Found::word(Sense::Manner(Manner::Formation(name)), name != token.text))
    }
}
