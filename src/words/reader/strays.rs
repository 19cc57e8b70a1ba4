//! Judges whether the words of a clause that mean nothing to us can be passed over.
//!
//! The less an order spells out, the more a stray word may be the part that is missing. "Trundle
//! 7 along to H4" can afford one. "7 shoot the yaygers" and "keep 7 out of danger" cannot.

use super::clauses::{Argument, Doubt, ParsedClause};
use super::lexicon::is_everyday;
use super::sense::{Direction, Quantity, Sense, Verb};
use super::terms::{Tagged, Term};

/// With more unknown words than this, even a clause that names its goal may mean anything.
const MAX_UNKNOWN_WORDS: usize = 3;

/// Whether a term could matter, though it has no sense in an order.
pub(super) fn is_stray(line: &Tagged<'_>, term: &Term) -> bool {
    let word = &line.tokens[term.tokens.start].text;
    match term.sense {
        Sense::Unknown | Sense::Past => !word.ends_with("ly"),
        Sense::Filler => term.tokens.len() == 1 && is_everyday(word) && !word.ends_with("ly"),
        _ => false,
    }
}

pub(super) fn doubt(line: &Tagged<'_>, clause: &ParsedClause) -> Option<Doubt> {
    let unknown = || clause.strays.iter().filter(|term| term.sense == Sense::Unknown);
    let most_unknown = if clause.verb == Verb::Bare { 1 } else { MAX_UNKNOWN_WORDS };
    if unknown().count() > most_unknown {
        return Some(Doubt::Strange);
    }

    // A word for anybody, such as "men", is talk's favourite subject, and "the army" of a war may be
    // only its main force.
    let is_one_place =
        |sense| line.noun(sense).is_some_and(|noun| noun.is_named && line.names.is_war());
    let mut everybody = clause.subjects.iter().filter_map(|subject| {
        let noun = line.noun(subject.sense).filter(|noun| noun.is_vague && noun.is_group())?;
        let is_ours = line.tokens[subject.tokens.start].is_word(&["my", "our", "the"])
            && line.tokens[subject.tokens.end - 1].text != "ones";
        let is_some = line.tokens[subject.tokens.end - 1].text == "garrisons";
        let is_all = noun.quantity != Quantity::Plural || is_ours && !clause.has(is_one_place);
        Some((subject, is_all && !is_some))
    });
    if let Some((subject, is_plain)) = everybody.next()
        && (!is_plain || !clause.strays.is_empty())
    {
        return Some(Doubt::Everybody(subject.tokens.clone()));
    }

    if let Some(subject) = clause.subjects.iter().find(|it| is_the_whole_line(line, it)) {
        return Some(Doubt::Some(subject.tokens.clone()));
    }
    if is_aimed_at_its_subject(line, clause) {
        return Some(Doubt::Backwards);
    }

    let later = || clause.strays.iter().filter(|term| term.tokens.start >= clause.verb_tokens.end);
    let has_object = clause.has(|sense| match sense {
        Sense::Square(_) | Sense::NewName => true,
        Sense::Direction(way) => {
            !clause.subjects.is_empty() && way != Direction::Down && later().count() < 2
        }
        _ => line.noun_of(sense).is_some_and(|noun| !noun.is_vague),
    });

    let stray = match () {
        _ if has_object => None,
        _ if has_weak_verb(line, clause) => later().next(),
        _ if wants_an_object(clause.verb) => later().find(|term| term.sense == Sense::Unknown),
        _ => None,
    };
    stray.map(|term| Doubt::Unknown(term.tokens.clone()))
}

/// On a table "the whole line" is the line infantry to some, and to others everybody in the front rank.
fn is_the_whole_line(line: &Tagged<'_>, subject: &Argument) -> bool {
    matches!(&line.tokens[subject.tokens.clone()], [.., whole, last]
        if whole.is_word(&["whole", "entire"]) && last.text == "line")
        && line.names.forward.is_some()
}

/// "Attack the guns" is no order to our own.
fn is_aimed_at_its_subject(line: &Tagged<'_>, clause: &ParsedClause) -> bool {
    matches!(clause.verb, Verb::Attack | Verb::Engage | Verb::Pursue | Verb::Storm)
        && clause.arguments.is_empty()
        && clause.has_subject_like_an_object(line)
}

/// Whether a game would supply a target or a way to go, if the clause has none.
fn wants_an_object(verb: Verb) -> bool {
    use Verb::*;
    verb.is_motion() || matches!(verb, Fire | Throw | Charge | Attack | Engage | Skirmish | Storm)
}

/// Whether its verb, if it has one, takes its meaning from the words round it, as "keep" does.
fn has_weak_verb(line: &Tagged<'_>, clause: &ParsedClause) -> bool {
    let is_loose = |term: &Term| term.tokens == clause.verb_tokens && term.is_loose;
    clause.verb == Verb::Bare && clause.subjects.is_empty()
        || clause.verb.is_everyday()
            && clause.verb_tokens.len() == 1
            && line.terms.iter().any(is_loose)
}
