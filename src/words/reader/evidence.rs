//! Judges whether a clause that cannot be obeyed was meant as an order, and what a denial asks for.

use super::clauses::{Argument, Doubt, ParsedClause};
use super::letterhead::is_letterhead;
use super::names::{Kind, Topic, Whose};
use super::sense::{Link, Manner, Quantity, Sense, Tense, Verb};
use super::terms::{Tagged, Term};
use itertools::Itertools;
use std::borrow::Cow;

/// The order that a denial amounts to: "don't shoot" is to hold fire. Most amount to none.
pub(super) fn without_denial<'a>(
    line: &Tagged<'_>,
    clause: &'a ParsedClause,
) -> Option<Cow<'a, ParsedClause>> {
    let is_nobody = clause
        .subjects
        .iter()
        .any(|it| line.noun(it.sense).is_some_and(|noun| noun.quantity == Quantity::Nobody));
    if !clause.is_denied && !is_nobody || line.names.is_result() {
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
        Verb::Move | Verb::Advance if is_general => Verb::Hold,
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

/// `is_alone` says that the line has given no order so far.
pub(super) fn is_meant_as_order(line: &Tagged<'_>, clause: &ParsedClause, is_alone: bool) -> bool {
    let names = line.names;
    let is_definite = |argument: &Argument| match argument.sense {
        Sense::Square(_) => true,
        sense => line.noun_of(sense).is_some_and(|noun| {
            !noun.is_vague
                && (!noun.candidates.is_empty() || noun.feature.is_some() && names.ground.is_some())
        }),
    };
    let has_object = clause.arguments.iter().any(is_definite);
    let has_way = clause.has(|sense| {
        matches!(
            sense,
            Sense::Direction(_) | Sense::Distance(_) | Sense::Manner(_) | Sense::NewName
        )
    });
    let has_verb = clause.verb != Verb::Bare;

    if names.is_result() {
        let has_count = clause.has(|sense| matches!(sense, Sense::Count(_)));
        let is_told = matches!(
            clause.verb,
            Verb::Win | Verb::Beat | Verb::Lose | Verb::Destroyed | Verb::Tie | Verb::Unsupported
        );
        let has_unit = clause.subjects.iter().any(is_definite) || has_object;
        let is_objection = clause.verb == Verb::Unsupported && names.topic == Topic::Claim;
        return is_told && (has_unit || has_count || !clause.subjects.is_empty())
            || has_unit && (has_count || has_verb && clause.leads)
            || is_objection;
    }

    let is_ours = |subject: &Argument| {
        line.noun_of(subject.sense).is_some_and(|noun| {
            !noun.ours(names).is_empty()
                || noun.is_likely(names, |thing| thing.whose == Whose::Ours)
        })
    };
    let has_own_subject = clause.subjects.iter().any(is_ours);
    let is_named = clause
        .subjects
        .iter()
        .any(|subject| is_definite(subject) || matches!(subject.sense, Sense::Number(_)));
    let has_unknown_goal = clause
        .arguments
        .iter()
        .any(|argument| argument.sense == Sense::Unknown && argument.link == Link::To);

    // "Spread them out", "somebody ought to block the road".
    let is_small_talk = line.terms.iter().any(|term| {
        matches!(
            term.sense,
            Sense::We
                | Sense::You
                | Sense::Social
                | Sense::Past
                | Sense::Hypothetical
                | Sense::QuestionMark
        )
    });
    let first_word = line.terms.iter().find(|term| term.sense != Sense::Want);
    let is_imperative =
        first_word.is_some_and(|first| {
            matches!(first.sense, Sense::Verb(_, Tense::Base)) && first.tokens == clause.verb_tokens
        }) && line.terms.iter().any(|term| matches!(term.sense, Sense::It | Sense::Noun(_)));
    // "Go Red!"
    let is_army = |it: &Argument| {
        line.noun(it.sense)
            .is_some_and(|noun| noun.is_likely(names, |thing| thing.kind == Kind::Army))
    };
    if clause.verb == Verb::Move
        && clause.arguments.is_empty()
        && clause.subjects.iter().any(is_army)
    {
        return false;
    }

    let is_bidden = has_verb
        && !is_small_talk
        && (is_imperative
            || line
                .terms
                .iter()
                .any(|term| term.sense == Sense::Modal || term.sense == Sense::Want));
    let has_formation = clause.has(|sense| matches!(sense, Sense::Manner(Manner::Formation(_))));
    if (is_bidden || has_formation) && is_alone && clause.doubt.is_none() {
        return true;
    }

    match clause.doubt {
        Some(Doubt::Stranger(_)) => {
            return has_own_subject
                || has_object
                    && (!is_alone || clause.unknown_words <= 1 && (clause.leads || has_verb));
        }
        Some(Doubt::Some(_)) if has_verb || has_object || has_way => return true,
        Some(Doubt::Unknown(_)) if has_own_subject && clause.leads && is_named => return true,
        _ => {}
    }

    if has_own_subject {
        let has_unknown_goal = has_unknown_goal && clause.unknown_words == 0;
        let is_martial =
            has_verb && (is_named || is_bidden || clause.leads && clause.unknown_words == 0);
        is_martial
            || has_object
            || (has_way || has_unknown_goal) && clause.leads
            || !is_alone && has_verb
            || !is_alone && is_named && clause.leads && clause.unknown_words == 0
    } else if is_named
        || clause.subjects.iter().any(|it| line.noun(it.sense).is_some_and(|noun| !noun.is_vague))
    {
        // An enemy's name, or a number or a kind of troops that we do not have.
        clause.leads && (has_object || has_way && has_verb || has_verb && clause.unknown_words == 0)
            || has_way && clause.leads && line.terms.len() <= 3
    } else if has_verb {
        if is_alone
            && line.terms.iter().any(|term| term.sense == Sense::Social)
            && is_everyday(clause.verb)
            && !clause.has(|sense| matches!(sense, Sense::Square(_)))
        {
            return false;
        }

        let is_army = clause.arguments.iter().any(|it| {
            line.noun(it.sense)
                .is_some_and(|noun| noun.is_likely(names, |thing| thing.whose == Whose::Theirs))
        });
        let is_hostile = matches!(
            clause.verb,
            Verb::Attack
                | Verb::Charge
                | Verb::Fire
                | Verb::Pursue
                | Verb::Ally
                | Verb::BreakAlliance
                | Verb::Engage
        );
        let is_whole_line = line.terms.iter().all(|term| {
            !matches!(
                term.sense,
                Sense::Comma | Sense::Social | Sense::We | Sense::They | Sense::You | Sense::Be
            )
        });
        let is_to_a_stranger = matches!(clause.verb, Verb::Fire | Verb::Charge)
            && clause.unknown_words > 0
            && is_whole_line;
        has_object
            || is_army && (is_hostile || clause.leads && is_whole_line)
            || is_to_a_stranger
            || clause.condition.is_some() && clause.leads && names.topic != Topic::Stance
            || clause.verb == Verb::Avoid
                && line.terms.iter().all(|term| {
                    !matches!(term.sense, Sense::We | Sense::They | Sense::You | Sense::Social)
                })
            || clause.has(|sense| matches!(sense, Sense::Count(_) | Sense::NewName))
            || is_bare_command(line, clause)
            || clause.verb == Verb::Ally
                && (clause.leads && is_whole_line
                    || line.terms.iter().any(|term| term.sense == Sense::Want))
            || !is_alone && clause.leads && (has_way || !is_everyday(clause.verb))
    } else {
        // "To H4", with no unit.
        !is_alone
            && clause.has(|sense| matches!(sense, Sense::Direction(_)))
            && clause.unknown_words == 0
            || has_object
                && clause.leads
                && clause.unknown_words == 0
                && clause
                    .arguments
                    .iter()
                    .any(|it| it.link == Link::To || matches!(it.sense, Sense::Square(_)))
    }
}

/// The last guard against a lost order: some stretch of the line has something for troops to do,
/// and no sign of talk.
pub(super) fn may_be_an_order(line: &Tagged<'_>) -> bool {
    let sentences =
        line.terms.split_inclusive(|term| matches!(term.sense, Sense::Stop | Sense::QuestionMark));
    let is_order = |sentence: &[Term]| {
        is_request(line, sentence)
            || sentence.iter().all(|term| term.sense != Sense::QuestionMark)
                && sentence
                    .split(|term| term.sense == Sense::Comma)
                    .any(|stretch| is_like_an_order(line, stretch))
    };
    !line.names.is_result() && !is_letterhead(line) && sentences.into_iter().any(is_order)
}

/// Whether the first troops that these terms name are ours, if they name any.
fn starts_with_ours(line: &Tagged<'_>, terms: &[Term]) -> Option<bool> {
    let mut nouns = terms.iter().filter_map(|term| line.noun(term.sense));
    let first = nouns.find(|noun| !noun.is_vague && !noun.is_likely_a_place(line.names))?;
    Some(first.is_likely_ours(line.names))
}

/// "Can the grenadiers begin in J8 instead?"
fn is_request(line: &Tagged<'_>, sentence: &[Term]) -> bool {
    let has_word = |words| line.tokens.iter().any(|token| token.is_word(words));
    sentence.first().is_some_and(|first| first.sense == Sense::Auxiliary)
        && starts_with_ours(line, sentence) == Some(true)
        && has_word(&["instead", "rather", "thanks"])
        && sentence.iter().any(|term| matches!(term.sense, Sense::Square(_)))
}

fn is_like_an_order(line: &Tagged<'_>, terms: &[Term]) -> bool {
    use Sense::{
        Asking, Be, Have, Hypothetical, Not, Past, Social, Square, Stative, They, We, You,
    };
    let has = |is_it: &dyn Fn(Sense) -> bool| terms.iter().any(|term| is_it(term.sense));
    let is_talk = has(&|sense| {
        matches!(
            sense,
            Past | Hypothetical
                | Social
                | Not
                | Stative
                | Asking
                | Be
                | Have
                | Sense::Verb(_, Tense::Past)
        )
    });

    let is_ours = starts_with_ours(line, terms);
    let has_troops = is_ours.unwrap_or_else(|| {
        let is_somebody = line.tokens.first().is_some_and(|first| first.text == "one");
        (is_somebody || has(&|sense| sense == They))
            && line.tokens.iter().any(|token| token.text == "should")
    });
    let has_act = has(&|sense| {
        matches!(sense, Sense::Verb(_, Tense::Base) | Square(_) | Sense::Link(Link::At | Link::To))
    });

    // "Drop some roundshot on the Marylanders": the verb is unknown, but the aim is plain.
    let lead = terms.iter().take_while(|term| line.noun(term.sense).is_none()).collect_vec();
    let is_aimed = is_ours == Some(false)
        && lead.iter().any(|term| term.sense == Sense::Link(Link::At))
        && !has(&|sense| matches!(sense, We | You | They));
    let is_sent = is_ours.is_none()
        && terms.iter().tuple_windows().any(|(link, goal)| {
            link.sense == Sense::Link(Link::To) && matches!(goal.sense, Square(_))
        })
        && !has(&|sense| matches!(sense, We | You | They));
    !is_talk && (has_troops && has_act || is_aimed || is_sent)
}

/// Whether talk is full of the verb, so that it is no order without something to act on.
fn is_everyday(verb: Verb) -> bool {
    use Verb::*;
    matches!(verb, Move | Deploy | Take | Leave | Give | Face | Meet | Follow | Open | Close)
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

/// "Charge!", "merge them", "defend wedge": a word of command with next to nothing else in its line.
fn is_bare_command(line: &Tagged<'_>, clause: &ParsedClause) -> bool {
    let is_everyday = is_everyday(clause.verb) || clause.verb == Verb::Unsupported;
    let others = line.terms.iter().filter(|term| {
        let is_part_of_it = matches!(
            term.sense,
            Sense::Verb(..)
                | Sense::It
                | Sense::Stop
                | Sense::Want
                | Sense::Direction(_)
                | Sense::Article
                | Sense::Condition(_)
                | Sense::Link(Link::At)
                | Sense::Manner(_)
        );
        let is_let_us = line.tokens[term.tokens.start].text == "us" && term.tokens.start == 1;
        !is_part_of_it && !is_let_us
    });

    let has_way = clause.has(|sense| matches!(sense, Sense::Direction(_)));
    let is_hold_on =
        clause.verb == Verb::Hold && line.tokens.last().is_some_and(|last| last.text == "on");
    let allowed = usize::from(
        matches!(clause.verb, Verb::Defend | Verb::Ally)
            && clause.unknown_words + clause.arguments.len() == 1
            && line.terms.len() <= 3,
    );
    (!is_everyday || has_way) && !is_hold_on && others.count() <= allowed
}
