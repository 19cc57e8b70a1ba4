//! Tags a line: each word or phrase becomes one term with one sense.

use super::commands::{Cue, cue_in, is_word_of_a_cue};
use super::conditions::fold_conditions;
use super::context::settle_senses;
use super::lexicon::{Found, look_up, order_words};
use super::mood::{Part, parts};
use super::names::{Names, name_key, tokens_of_name};
use super::noun::Noun;
use super::noun_phrases::noun_phrase;
use super::qualifiers::apply_qualifiers;
use super::sense::{Direction, Link, Quantity, Sense, Tense, Verb};
use super::spelling::nearest;
use super::tokens::{Token, TokenKind, run, set_off_asides, tokens};
use super::weighing::Signs;
use itertools::Itertools;
use std::cell::OnceCell;
use std::ops::Range;

/// The most words in a new force's name.
const MAX_NEW_NAME_WORDS: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub sense: Sense,
    /// Which of the line's tokens it stands for.
    pub tokens: Range<usize>,
    pub is_loose: bool,
}

/// A line with its words tagged.
pub(super) struct Tagged<'a> {
    pub typed: &'a str,
    pub names: &'a Names,
    pub tokens: Vec<Token>,
    pub terms: Vec<Term>,
    pub nouns: Vec<Noun>,
    pub parts: Vec<Part>,
    cues: OnceCell<Vec<Option<Cue>>>,
    pub signs: OnceCell<Signs>,
}

/// Respells the word after the start of a name, if it is near to the name's next: "Ten Broke".
fn mend_second_words(tokens: &mut [Token], names: &Names) {
    for at in 1..tokens.len() {
        let firsts = names.with_word(&name_key(&tokens[at - 1]));
        let is_in_use = || {
            !names.with_word(&name_key(&tokens[at])).is_empty()
                || !matches!(
                    look_up(&tokens[at..]).sense,
                    Sense::Unknown | Sense::Feature(_) | Sense::Verb(_, Tense::Past)
                )
        };
        if firsts.is_empty() || tokens[at - 1].is_possessive || is_in_use() {
            continue;
        }

        let seconds = firsts.iter().filter_map(|&(thing, place)| {
            let words = tokens_of_name(&names.things[thing].name);
            words.into_iter().nth(place + 1)
        });
        let text = &tokens[at].text;
        let is_near = |word: &Token| {
            text.get(..1) == word.text.get(..1)
                && strsim::damerau_levenshtein(text, &word.text) <= word.text.len().div_ceil(3)
        };
        if let Some(word) = seconds.into_iter().find(is_near) {
            (tokens[at].text, tokens[at].kind) = (word.text, word.kind);
        }
    }
}

/// Spells out a nickname that is the start of a name: "Old Put".
fn mend_nicknames(tokens: &mut [Token], names: &Names) {
    for at in 1..tokens.len() {
        if tokens[at - 1].text == "old"
            && tokens[at].text.len() > 2
            && let Ok(name) = names
                .words_starting(&tokens[at].text)
                .exactly_one()
                .map(str::to_owned)
                .map_err(drop)
        {
            tokens[at].text = name;
        }
    }
}

impl<'a> Tagged<'a> {
    pub fn new(typed: &'a str, names: &'a Names) -> Self {
        let mut tokens = tokens(typed, names.columns());
        set_off_asides(&mut tokens, typed);
        mend_second_words(&mut tokens, names);
        mend_nicknames(&mut tokens, names);
        let mut found: Vec<Found> = (0..tokens.len()).map(|at| look_up(&tokens[at..])).collect();
        settle_senses(&tokens, &mut found, names);

        let mut line = Tagged {
            typed,
            names,
            tokens,
            terms: Vec::new(),
            nouns: Vec::new(),
            parts: Vec::new(),
            cues: OnceCell::new(),
            signs: OnceCell::new(),
        };

        let mut at = 0;
        while at < found.len() {
            at += line.tag(at, &mut found);
        }

        apply_qualifiers(&mut line);
        fold_conditions(&mut line);
        line.parts = parts(&line);
        line
    }

    /// The words of some tokens, as they were typed.
    pub fn quote(&self, tokens: &Range<usize>) -> &'a str {
        &self.typed[self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end]
    }

    pub fn tokens_of(&self, part: &Part) -> Range<usize> {
        self.terms[part.terms.start].tokens.start..self.terms[part.terms.end - 1].tokens.end
    }

    /// For each part, the command that it gives, if any.
    pub fn cues(&self) -> &[Option<Cue>] {
        self.cues.get_or_init(|| self.parts.iter().map(|part| cue_in(self, part)).collect())
    }

    pub fn noun(&self, sense: Sense) -> Option<&Noun> {
        match sense {
            Sense::Noun(index) => Some(&self.nouns[index]),
            _ => None,
        }
    }

    fn push(&mut self, sense: Sense, at: usize, length: usize, is_loose: bool) -> usize {
        self.terms.push(Term { sense, tokens: at..at + length, is_loose });
        length
    }

    /// Adds the term that starts at a token, and returns how many tokens it takes.
    fn tag(&mut self, at: usize, found: &mut [Found]) -> usize {
        if let TokenKind::Pair(from, to) = self.tokens[at].kind {
            return self.tag_pair(at, from, to);
        }
        if found[at].sense == Sense::Naming {
            return self.tag_new_name(at, found);
        }

        let is_mid_sentence = self.terms.last().is_some_and(|last| last.sense != Sense::Stop)
            && self.typed.contains(char::is_lowercase);
        if let Some(phrase) =
            noun_phrase(self.names, &self.tokens[at..], &found[at..], is_mid_sentence)
        {
            // "Unit" in "unit 17", when there is no such unit, and "companies" in "companies 1-3".
            let next = self.tokens.get(at + phrase.length).map(|token| token.kind);
            let is_before_number = matches!(next, Some(TokenKind::Number(_) | TokenKind::Pair(..)))
                && found[at + phrase.length - 1].sense == Sense::Numbered;
            if is_before_number && phrase.noun.is_vague && phrase.noun.is_likely_ours(self.names) {
                return self.push(Sense::Filler, at, phrase.length, false);
            }

            self.nouns.push(phrase.noun);
            return self.push(
                Sense::Noun(self.nouns.len() - 1),
                at,
                phrase.length,
                phrase.is_loose,
            );
        }

        if found[at].sense == Sense::Unknown && self.respell(at, found) {
            return self.tag(at, found);
        }
        // "The Baron" is somebody, though it names nobody whom we know.
        let is_somebody = found[at].sense == Sense::Title
            && self.terms.last().is_some_and(|last| last.sense == Sense::Article)
            && self.tokens[at].has_capital
            && self.tokens.get(at + 1).is_none_or(|next| !next.has_capital && next.text != "of");
        let Found { sense, length, is_loose } = found[at];
        self.push(if is_somebody { Sense::Unknown } else { sense }, at, length, is_loose)
    }

    /// Takes an unknown word for the word of the orders that it misspells.
    fn respell(&mut self, at: usize, found: &mut [Found]) -> bool {
        let token = &self.tokens[at];
        let is_name = token.has_capital
            && self.typed.contains(char::is_lowercase)
            && self
                .terms
                .last()
                .is_some_and(|last| matches!(last.sense, Sense::Link(_) | Sense::Social));
        if is_name || is_word_of_a_cue(&token.text) {
            return false;
        }
        // "Wet" is a word of its own far more often than it is "west".
        let is_long = token.text.len() > 3;
        let words = order_words()
            .iter()
            .filter(|(_, sense)| {
                let is_wild =
                    matches!(sense, Sense::Direction(Direction::Compass(_)) | Sense::Troops(..));
                // A nickname must not be taken for a word that means every force.
                let is_anybody = matches!(sense, Sense::Numbered | Sense::Unit(_));
                (is_long || !is_wild) && !(is_anybody && token.has_capital && self.names.is_war())
            })
            .map(|(word, _)| *word);
        let singular = token.text.strip_suffix('s').unwrap_or(&token.text);
        let Some(word) = nearest(&token.text, words.clone()).or_else(|| nearest(singular, words))
        else {
            return false;
        };

        // "Closer" is a word of its own, and no slip for "close".
        if token
            .text
            .strip_prefix(word)
            .is_some_and(|end| ["r", "er", "n", "en", "y"].contains(&end))
        {
            return false;
        }

        self.tokens[at].text = word.to_owned();
        let mut respelt: Vec<Found> = found.to_vec();
        respelt[at] = look_up(&self.tokens[at..]);
        settle_senses(&self.tokens, &mut respelt, self.names);

        // After "chrage", "in line" is a deployment.
        if matches!(respelt[at].sense.verb(), Some(Verb::Charge | Verb::Defend)) {
            found[at..].copy_from_slice(&respelt[at..]);
        }
        found[at] = Found { is_loose: true, ..respelt[at] };
        found[at].sense != Sense::Unknown
    }

    /// "3-5" is a run of units.
    fn tag_pair(&mut self, at: usize, from: u32, to: u32) -> usize {
        let Some(numbers) = run(from, to) else { return self.push(Sense::Unknown, at, 1, true) };
        let noun = Noun::of(self.names, |thing| {
            thing.number.is_some_and(|number| numbers.contains(&number))
        });
        self.nouns.push(Noun { quantity: Quantity::Plural, is_named: true, ..noun });
        self.push(Sense::Noun(self.nouns.len() - 1), at, 1, false)
    }

    /// "As Scouts", "as a new force called Scouts", "as 13".
    fn tag_new_name(&mut self, at: usize, found: &[Found]) -> usize {
        let start = at + found[at].length;
        let ends_name = |at: usize| {
            let is_joint = matches!(
                found[at].sense,
                Sense::And | Sense::Then | Sense::Naming | Sense::Link(Link::To | Link::From)
            );
            is_joint
                || self.tokens[at].is_mark()
                    && self
                        .tokens
                        .get(at + 1)
                        .is_none_or(|next| next.span.start > self.tokens[at].span.end)
        };
        let end = (start..found.len())
            .take(MAX_NEW_NAME_WORDS)
            .find(|&at| ends_name(at))
            .unwrap_or(found.len().min(start + MAX_NEW_NAME_WORDS));

        let is_named_later = found.get(end).is_some_and(|next| next.sense == Sense::Naming);
        // "Its name is the Advance Corps".
        let is_lead_in = |at: usize| self.tokens[at].is_word(&["a", "an", "the", "is", "be"]);
        let start = (start..end).find(|&at| !is_lead_in(at)).unwrap_or(end);
        let end_of_name = (start..end)
            .rfind(|&at| !self.tokens[at].is_word(&["please", "pls", "thanks"]))
            .map_or(start, |last| last + 1);
        let is_description = (start..end).any(|at| {
            self.tokens[at].is_word(&["force", "separate", "independent"])
                && !self.tokens[at].has_capital
        });
        if is_named_later || start == end_of_name || is_description {
            return self.push(Sense::Filler, at, end - at, true);
        }

        self.push(Sense::NewName, start, end_of_name - start, found[at].is_loose);
        end - at
    }

    /// "In command", "in charge", "commanding".
    pub fn puts_in_command(&self, term: &Term) -> bool {
        term.sense == Sense::Filler
            && self.tokens[term.tokens.end - 1].is_word(&["command", "commanding", "charge"])
    }

    pub fn has_verb(&self, verbs: &[Verb]) -> bool {
        self.terms.iter().any(|term| term.sense.verb().is_some_and(|verb| verbs.contains(&verb)))
    }
}
