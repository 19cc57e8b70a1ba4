//! Tells orders from talk: questions, the past, wishes, reported speech and the enemy's doings.

mod signs;

use super::names::Whose;
use super::noun::Noun;
use super::sense::{Direction, Link, Manner, Sense, Tense, Verb};
use super::terms::{Tagged, Term};
use signs::own_mood;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
pub(super) enum Mood {
    Order,
    /// It has the shape of an order, and may or may not be meant as one.
    Doubtful,
    /// It forbids something.
    Denial,
    Question,
    /// It tells how things are, or gives a reason.
    Statement,
    Past,
    /// It is about what might be, or what somebody else does.
    Musing,
}

impl Mood {
    pub fn is_talk(self) -> bool {
        !matches!(self, Mood::Order | Mood::Doubtful | Mood::Denial)
    }
}

/// The terms between two joints, such as commas, starting with the first joint.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub terms: Range<usize>,
    pub mood: Mood,
    pub has_condition: bool,
}

pub(super) fn parts(line: &Tagged<'_>) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut start = 0;
    for sentence in
        line.terms.split_inclusive(|term| matches!(term.sense, Sense::Stop | Sense::QuestionMark))
    {
        parts.extend(sentence_parts(line, start..start + sentence.len()));
        start += sentence.len();
    }
    parts
}

pub(super) fn is_joint(sense: Sense) -> bool {
    use Sense::*;
    matches!(sense, Comma | Colon | And | Then | But | So | Because | Or | Correction)
}

fn sentence_parts(line: &Tagged<'_>, sentence: Range<usize>) -> Vec<Part> {
    let terms = &line.terms[sentence.clone()];
    let has_condition = terms.iter().any(|term| matches!(term.sense, Sense::Condition(_)));
    let has_question_mark = terms.last().is_some_and(|last| last.sense == Sense::QuestionMark);

    let mut parts: Vec<Part> = Vec::new();
    let mut own_moods = Vec::new();
    let mut start = sentence.start;
    while start < sentence.end {
        let first_word = (start..sentence.end)
            .find(|&at| !is_joint(line.terms[at].sense))
            .unwrap_or(sentence.end);
        let mut end = (first_word..sentence.end)
            .find(|&at| is_joint(line.terms[at].sense))
            .unwrap_or(sentence.end);

        end = fresh_remark(line, first_word..end)
            .or(closing_ready(line, first_word..end))
            .unwrap_or(end);
        let own = own_mood(line, start..end);
        if own == Some(Mood::Statement) {
            end = fresh_order(line, first_word..end).unwrap_or(end);
        }

        let mood = mood_after(parts.last().map(|part| part.mood), own, &line.terms[start..end]);
        parts.push(Part { terms: start..end, mood, has_condition });
        own_moods.push(own);
        start = end;
    }

    // In "3, 4 and 5 moved up", the first two are a part of the talk.
    for at in (1..parts.len()).rev() {
        if own_moods[at - 1].is_none()
            && is_only_names(line, &parts[at - 1])
            && parts[at].mood.is_talk()
            && starts_with_name(line, &parts[at])
        {
            parts[at - 1].mood = parts[at].mood;
        }
    }

    // "3 to H4?" has no other sign of a question, and may be an order with a doubt.
    let is_polite = terms.iter().any(|term| {
        term.sense == Sense::Want && line.tokens[term.tokens.end - 1].is_word(&["you", "please"])
    });
    // "Or would that be silly?" is about the order itself.
    let is_another_question = |part: &Part| {
        part.mood == Mood::Question
            && line.terms[part.terms.clone()].iter().take(2).all(|it| it.sense != Sense::Or)
    };
    if has_question_mark && !is_polite && !parts.iter().any(is_another_question) {
        parts
            .iter_mut()
            .filter(|part| part.mood == Mood::Order)
            .for_each(|part| part.mood = Mood::Doubtful);
    }
    parts
}

fn is_only_names(line: &Tagged<'_>, part: &Part) -> bool {
    let mut senses = line.terms[part.terms.clone()].iter().map(|term| term.sense);
    senses.all(|sense| {
        sense.is_idle() || is_joint(sense) || matches!(sense, Sense::Noun(_) | Sense::Number(_))
    })
}

fn starts_with_name(line: &Tagged<'_>, part: &Part) -> bool {
    let mut senses = line.terms[part.terms.clone()].iter().map(|term| term.sense);
    matches!(senses.find(|sense| !is_joint(*sense)), Some(Sense::Noun(_) | Sense::Number(_)))
}

/// A part's mood, given the one before it and any sign of its own.
fn mood_after(before: Option<Mood>, own: Option<Mood>, terms: &[Term]) -> Mood {
    let Some(before) = before else { return own.unwrap_or(Mood::Order) };
    let has = |sense| terms.iter().any(|term| term.sense == sense);
    let joint = terms[0].sense;

    let has_subject =
        terms.iter().any(|term| matches!(term.sense, Sense::Noun(_) | Sense::Number(_)));
    let has_predicate = terms.iter().any(|term| {
        matches!(term.sense, Sense::Square(_) | Sense::Direction(_) | Sense::Link(Link::To))
    });
    let is_fresh = matches!(joint, Sense::So | Sense::But | Sense::Correction)
        || !is_joint(joint)
        || has(Sense::Want)
        || has(Sense::So);
    let goes_on = match before {
        Mood::Order => false,
        _ if is_fresh => false,
        Mood::Question | Mood::Doubtful => true,
        Mood::Musing if joint == Sense::Colon => true,
        Mood::Statement => own.is_none() && !(has_subject && has_predicate),
        Mood::Past | Mood::Musing | Mood::Denial => {
            !matches!(joint, Sense::Comma | Sense::Colon)
                || has(Sense::And)
                || own.is_none() && !(has_subject && has_predicate)
        }
    };

    match own {
        // "Phillips to H7 and the Fusiliers shifted to F7".
        Some(Mood::Past)
            if before == Mood::Order && joint == Sense::And && has_subject && has_predicate =>
        {
            Mood::Doubtful
        }
        Some(own) if own.is_talk() => own,
        _ if goes_on => before,
        own => own.unwrap_or(Mood::Order),
    }
}

/// "Go back to Stanwix he is starving": where a remark starts after an order, with no comma.
fn fresh_remark(line: &Tagged<'_>, part: Range<usize>) -> Option<usize> {
    // "Attack they won't expect it".
    if let [verb, they, will, ..] = &line.terms[part.clone()]
        && matches!(
            (verb.sense, they.sense, will.sense),
            (Sense::Verb(_, Tense::Base), Sense::They, Sense::Modal)
        )
    {
        return Some(part.start + 1);
    }

    let first_value = part
        .clone()
        .filter(|&at| line.terms[at].sense.is_value() || line.terms[at].sense.verb().is_some())
        .nth(1)?;
    (first_value + 1..part.end.saturating_sub(1)).find(|&at| {
        let is_pronoun = matches!(line.terms[at].sense, Sense::They | Sense::We)
            || line.tokens[line.terms[at].tokens.start].is_word(&["it", "there", "that"]);
        let next = line.terms[at + 1].sense;
        // "Just shoot don't move".
        let is_warning =
            line.tokens[line.terms[at].tokens.start].text == "do" && next == Sense::Not;
        is_warning || is_pronoun && matches!(next, Sense::Be | Sense::Have | Sense::Stative)
    })
}

/// "3 to H4 ready": where the word that ends a turn follows an order with no comma.
fn closing_ready(line: &Tagged<'_>, part: Range<usize>) -> Option<usize> {
    let [.., order, last] = &line.terms[part.clone()] else { return None };
    let has_verb =
        line.terms[part.clone()].iter().any(|term| term.sense.verb() == Some(Verb::Join));
    let is_whole = order.sense.is_value()
        && (has_verb || whose(line, order.sense) != Some(Whose::Ours))
        || order.sense.verb().is_some_and(|verb| !verb.is_everyday() || verb == Verb::Hold);
    (is_whole
        && part.len() > 2
        && line.tokens[last.tokens.start].is_word(&["ready", "rdy", "done"]))
    .then_some(part.end - 1)
}

/// "3 is too exposed move it to H1": where an order starts in a statement that has no comma.
fn fresh_order(line: &Tagged<'_>, part: Range<usize>) -> Option<usize> {
    let first = part
        .clone()
        .find(|&at| matches!(line.terms[at].sense, Sense::Be | Sense::Have | Sense::Stative))?;

    (first + 2..part.end.saturating_sub(1)).find(|&at| {
        let [before, here, next] = [at - 1, at, at + 1].map(|at| line.terms[at].sense);
        let is_bound = matches!(
            before,
            Sense::Modal
                | Sense::Auxiliary
                | Sense::Not
                | Sense::Link(Link::To)
                | Sense::Article
                | Sense::We
                | Sense::They
                | Sense::You
                | Sense::Want
        );
        matches!(here, Sense::Verb(_, Tense::Base))
            && !is_bound
            && (next == Sense::It || whose(line, next) == Some(Whose::Ours))
    })
}

/// Whose unit a term names, if it names one.
fn whose(line: &Tagged<'_>, sense: Sense) -> Option<Whose> {
    let of_noun = |noun: &Noun| match noun {
        _ if noun.is_likely_ours(line.names) => Some(Whose::Ours),
        _ if noun.is_likely_a_place(line.names) || noun.candidates.is_empty() => None,
        _ => Some(Whose::Theirs),
    };

    match sense {
        Sense::Noun(noun) => of_noun(&line.nouns[noun]),
        Sense::Number(number) => of_noun(&Noun::numbered(line.names, number)),
        _ => None,
    }
}
