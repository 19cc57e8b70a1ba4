//! Judges whether a clause that cannot be obeyed was meant as an order, and what a denial asks for.

use super::clauses::{Argument, Doubt, ParsedClause};
use super::lexicon::look_up;
use super::names::Topic;
use super::noun::Noun;
use super::sense::{Link, Quantity, Sense, Verb};
use super::terms::Tagged;
use super::vocabulary::LIGHT_VERBS;
use super::weighing::Weight;
use itertools::Itertools;
use std::borrow::Cow;
use std::ops::Range;

/// The order that a denial amounts to: "don't shoot" is to hold fire. Most amount to none.
pub(super) fn without_denial<'a>(
    line: &Tagged<'_>,
    clause: &'a ParsedClause,
) -> Option<Cow<'a, ParsedClause>> {
    let is_nobody = clause
        .subjects
        .iter()
        .any(|it| line.noun(it.sense).is_some_and(|noun| noun.quantity == Quantity::Nobody));
    if !clause.is_denied && !is_nobody {
        return Some(Cow::Borrowed(clause));
    }

    let is_general = clause
        .arguments
        .iter()
        .all(|argument| argument.link == Link::From || !argument.sense.is_value());
    let verb = match clause.verb {
        Verb::Fire | Verb::Throw if is_general => Verb::HoldFire,
        Verb::Fight if is_general => Verb::Avoid,
        Verb::Avoid if is_general => Verb::Fight,
        Verb::Storm if is_general && line.names.is_war() => Verb::Besiege,
        Verb::Ally if line.tokens.iter().any(|it| it.is_word(&["more", "anymore", "longer"])) => {
            Verb::BreakAlliance
        }
        Verb::Move | Verb::Advance if is_general => Verb::Hold,
        Verb::Retreat if is_general && line.names.is_war() => Verb::Defend,
        _ => return None,
    };

    let arguments =
        clause.arguments.iter().map(|argument| Argument { link: Link::At, ..argument.clone() });
    Some(Cow::Owned(ParsedClause {
        verb,
        is_denied: false,
        arguments: arguments.collect(),
        ..clause.clone()
    }))
}

/// The clause as a plain move, if its verb can be one: "ride down the road to D5", "wheel the gun to J8".
pub(super) fn as_motion(line: &Tagged<'_>, clause: &ParsedClause) -> Option<ParsedClause> {
    let first_word = line.tokens[clause.verb_tokens.clone()].get(..1)?;
    let has_goal = |it: &Argument| it.link == Link::To && matches!(it.sense, Sense::Square(_));
    let is_motion = look_up(first_word).sense.verb() == Some(Verb::Move)
        || matches!(clause.verb, Verb::Face | Verb::Close | Verb::Follow | Verb::Give)
            && clause.arguments.iter().any(has_goal);
    (is_motion && clause.verb != Verb::Move)
        .then(|| ParsedClause { verb: Verb::Move, ..clause.clone() })
}

/// What the rest of a clause's line has given so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Company {
    None,
    Command,
    Orders,
}

/// How well the game's forms of order take a clause.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    None,
    Partial,
    Whole,
}

/// Whether a clause that cannot be obeyed was meant as an order all the same. One that is lost
/// beside an order that is obeyed does the most harm, since the line seems to have been understood.
pub(super) fn is_meant_as_order(
    line: &Tagged<'_>,
    clause: &ParsedClause,
    company: Company,
    fit: Fit,
) -> bool {
    let names_a_stranger =
        matches!(clause.doubt, Some(Doubt::Stranger(_))) && clause.has(Sense::is_value);
    let names_ours = clause.subjects.iter().any(|subject| {
        line.noun_of(subject.sense)
            .is_some_and(|noun| !noun.is_vague && noun.is_likely_ours(line.names))
    });
    let is_plain_move = clause.verb == Verb::Move
        && clause.strays.is_empty()
        && clause.arguments.is_empty()
        && matches!(&line.tokens[clause.verb_tokens.clone()], [word] if !word.is_word(LIGHT_VERBS));
    let is_second_order = company == Company::Orders
        && (names_ours && clause.has_predicate()
            || is_plain_move
            || clause.verb == Verb::Follow
            || clause.verb.is_merger()
            || has_pronoun_for_subject(line, clause)
            || fit == Fit::Whole && !clause.verb.is_everyday());

    names_a_stranger
        || is_second_order
        || !is_flourish(line, clause, company, fit)
            && line.weight_of(&clause.tokens()) >= Weight::MEANT
}

/// "And have them hold", "and I shall go with them": a flourish has no subject.
fn has_pronoun_for_subject(line: &Tagged<'_>, clause: &ParsedClause) -> bool {
    let before = line.terms.iter().rev().skip_while(|term| term.tokens != clause.verb_tokens);
    let mut senses = before.skip(1).map(|term| term.sense).filter(|it| *it != Sense::Modal);
    matches!(senses.next(), Some(Sense::We | Sense::They | Sense::It))
        && matches!(senses.next(), Some(Sense::And | Sense::Have))
}

/// A clause that names nothing is a flourish if its verb is an everyday one, as in "and give them a
/// thrashing", or one that this game has no use for, or if it goes with a command or a stance.
fn is_flourish(line: &Tagged<'_>, clause: &ParsedClause, company: Company, fit: Fit) -> bool {
    if names_something(line, &clause.tokens()) {
        return false;
    }

    let says_how =
        |sense| matches!(sense, Sense::Direction(_) | Sense::Distance(_) | Sense::Manner(_));
    let is_empty = clause.verb.is_everyday()
        && !clause.has(says_how)
        && (clause.verb != Verb::Move || clause.strays.iter().all(|it| it.sense != Sense::Unknown));
    let is_speech = line.names.topic == Topic::Stance && clause.condition.is_none();
    let is_aside = match company {
        Company::None => false,
        Company::Command => fit != Fit::Whole,
        Company::Orders => {
            fit == Fit::None && clause.verb != Verb::Unsupported && !clause.verb.is_motion()
        }
    };

    clause.doubt.is_none() && (is_empty || is_speech) || is_aside && clause.subjects.is_empty()
}

/// Whether these tokens name a square, or some particular troops or place.
pub(super) fn names_something(line: &Tagged<'_>, tokens: &Range<usize>) -> bool {
    let mut terms = line.terms.iter().filter(|term| tokens.contains(&term.tokens.start));
    terms.any(|term| is_definite(line, term.sense))
}

fn is_definite(line: &Tagged<'_>, sense: Sense) -> bool {
    let is_particular = |noun: Cow<'_, Noun>| {
        !noun.is_vague && (!noun.candidates.is_empty() || noun.feature.is_some())
    };
    matches!(sense, Sense::Square(_)) || line.noun_of(sense).is_some_and(is_particular)
}

/// Whether a clause only announces those after it: "Both guns on the hills: 27 H7, 28 M7".
pub(super) fn is_heading(line: &Tagged<'_>, clause: &ParsedClause, later: &[ParsedClause]) -> bool {
    let nouns = |clause: &ParsedClause| {
        clause.subjects.iter().filter_map(|it| line.noun_of(it.sense)).collect_vec()
    };
    let members = nouns(clause)
        .iter()
        .filter(|noun| noun.is_group())
        .flat_map(|noun| noun.ours(line.names))
        .collect_vec();
    let named = later
        .iter()
        .flat_map(nouns)
        .filter(|noun| !noun.is_vague)
        .flat_map(|noun| noun.ours(line.names))
        .collect_vec();
    !members.is_empty() && members.iter().all(|unit| named.contains(unit))
}
