//! Finds the secret answers to the enemy's charges, which are told in any way at all: "meet the
//! first charge in square, and the second in line".

use super::clauses::{Argument, ParsedClause};
use super::mood::Mood;
use super::sense::{Link, Manner, Sense, Tense, Verb};
use super::terms::{Tagged, Term};

/// A line that has deployments and names nobody is such a list, whatever else it says.
pub(super) fn sealed_list(line: &Tagged<'_>) -> Option<ParsedClause> {
    let is_formation = |term: &&Term| matches!(term.sense, Sense::Manner(Manner::Formation(_)));
    let last = line.terms.iter().rposition(|term| is_formation(&term))?;

    let is_unsure = |term: &Term| {
        use Sense::*;
        matches!(term.sense, Not | Or | Correction | Apology | Doubt | Hypothetical | QuestionMark)
    };
    let is_talk = line.parts.iter().any(|part| {
        matches!(part.mood, Mood::Question | Mood::Past | Mood::Musing)
            && line.terms[part.terms.clone()].iter().any(|term| is_formation(&term))
    });
    let is_bidden_to_charge = line.terms[0].sense == Sense::Verb(Verb::Charge, Tense::Base);
    if is_talk
        || is_bidden_to_charge
        || line.has_verb(&[Verb::Advance, Verb::Retreat])
        || line.terms.iter().take(last + 2).any(is_unsure)
        || line.terms.iter().any(|term| names_somebody(line, term))
    {
        return None;
    }

    let answers = line.terms.iter().filter(is_formation).map(|term| Argument {
        link: Link::None,
        sense: term.sense,
        tokens: term.tokens.clone(),
        is_later: false,
    });
    let mut arguments: Vec<_> = answers.collect();
    if arguments.len() == 1 && line.tokens.iter().any(|it| it.is_word(&["two", "both", "twice"])) {
        arguments.extend_from_within(..);
    }
    Some(ParsedClause {
        arguments,
        verb_tokens: 0..line.tokens.len(),
        ..ParsedClause::new(Verb::Defend)
    })
}

/// In "square the first time", no regiment is meant.
fn names_somebody(line: &Tagged<'_>, term: &Term) -> bool {
    let is_a_turn =
        line.tokens[term.tokens.end - 1].is_word(&["first", "second", "third", "one", "two"]);
    let is_named = line.noun_of(term.sense).is_some_and(|noun| {
        noun.is_named || noun.is_group() && noun.is_likely_ours(line.names) && !noun.is_vague
    });
    matches!(term.sense, Sense::Square(_)) || is_named && !is_a_turn
}
