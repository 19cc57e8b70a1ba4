//! Makes one term of each "if ...", and says which of the conditions that games know it is.

use super::names::{Kind, Whose};
use super::sense::{Condition, Link, Sense, Verb};
use super::terms::{Tagged, Term};

pub(super) fn fold_conditions(line: &mut Tagged<'_>) {
    let mut at = 0;
    while at < line.terms.len() {
        match line.terms[at].sense {
            Sense::If | Sense::Unless => fold(line, at),
            // Outside an "if", these are ordinary words.
            Sense::Condition(_) => line.terms[at].sense = Sense::Stative,
            _ => {}
        }
        at += 1;
    }
}

fn fold(line: &mut Tagged<'_>, at: usize) {
    let end = end_of_condition(line, at);
    let terms = &line.terms[at + 1..end];
    let is_unless = line.tokens[line.terms[at].tokens.start].is_word(&["unless", "except"]);
    let condition = match (line.terms[at].sense, classify(line, terms)) {
        (Sense::If, condition) => condition,
        (_, Condition::Outnumbered) if is_unless => Condition::NotOutnumbered,
        _ => Condition::Other,
    };
    let is_loose = terms.len() != 1 || terms[0].is_loose;

    // "When Clinton arrives, send him ..." needs its Clinton.
    let is_ours = |term: &&Term| {
        line.noun(term.sense).is_some_and(|noun| noun.is_named && noun.is_likely_ours(line.names))
    };
    let is_only_subject = !line.terms[..at]
        .iter()
        .chain(&line.terms[end..])
        .any(|term| is_ours(&term) || matches!(term.sense, Sense::Number(_)));
    let is_kept = condition == Condition::Arrived || is_only_subject && line.names.is_war();
    let kept: Vec<Term> = terms.iter().filter(is_ours).filter(|_| is_kept).cloned().collect();

    let tokens = line.terms[at].tokens.start..line.terms[end - 1].tokens.end;
    // "If that is allowed" waits on nothing.
    let is_polite = line.tokens[tokens.clone()].iter().any(|token| {
        token.is_word(&[
            "allowed",
            "permitted",
            "legal",
            "possible",
            "ok",
            "okay",
            "alright",
            "mind",
            "able",
            "trouble",
            "bother",
            "kind",
        ]) || token.is_word(&["anything", "anybody", "anyone"]) && line.has_verb(&[Verb::Fire])
    });
    // "Stay in Albany in case Clinton comes" gives a reason.
    let is_precaution = line.quote(&line.terms[at].tokens).eq_ignore_ascii_case("in case")
        && line.terms[..at]
            .iter()
            .any(|it| matches!(it.sense.verb(), Some(Verb::Hold | Verb::Fire)));
    // Every order holds "even if outnumbered".
    let is_idle = line.tokens[tokens.start].text == "even"
        || is_precaution
        || tokens.start > 0 && line.tokens[tokens.start - 1].text == "also"
        || is_polite
            && line.terms[at].sense == Sense::If
            && !terms.iter().any(|term| term.sense.is_value());
    let folded = Term {
        sense: if is_idle { Sense::Filler } else { Sense::Condition(condition) },
        tokens,
        is_loose,
    };
    line.terms.splice(at..end, [folded].into_iter().chain(kept));
}

/// A condition ends at a mark, or where the order itself begins.
fn end_of_condition(line: &Tagged<'_>, at: usize) -> usize {
    let starts_sentence = line.terms[..at]
        .iter()
        .rev()
        .take_while(|term| term.sense != Sense::Stop)
        .all(|term| term.sense.verb().is_none());
    let starts_sentence = starts_sentence
        || matches!(line.terms[at - 1].sense, Sense::And | Sense::But | Sense::Comma);
    let mut has_predicate = false;

    for end in at + 1..line.terms.len() {
        let (before, sense) = (line.terms[end - 1].sense, line.terms[end].sense);
        let next = line.terms.get(end + 1).map(|term| term.sense);
        let is_subject =
            matches!(sense, Sense::Noun(_) | Sense::Number(_) | Sense::We | Sense::They)
                && !matches!(before, Sense::Link(_))
                && matches!(
                    next,
                    Some(
                        Sense::Verb(..)
                            | Sense::Modal
                            | Sense::Want
                            | Sense::Link(Link::To)
                            | Sense::Direction(_)
                    )
                );
        let begins_order = is_subject
            || matches!(
                sense,
                Sense::Verb(..) | Sense::Auxiliary | Sense::Modal | Sense::Manner(_)
            );

        match sense {
            Sense::Comma
            | Sense::Colon
            | Sense::Then
            | Sense::So
            | Sense::Stop
            | Sense::QuestionMark => {
                return end;
            }
            Sense::And | Sense::But | Sense::Or if !starts_sentence && has_predicate => return end,
            // "Avoid if outnumbered is a bad idea".
            Sense::Be | Sense::Auxiliary if end == at + 2 && has_predicate && !starts_sentence => {
                return end;
            }
            // "If I get charged".
            Sense::Verb(Verb::Move, _)
                if matches!(next, Some(Sense::Verb(..) | Sense::Condition(_)))
                    && line.tokens[line.terms[end].tokens.start].text.starts_with("ge") => {}
            _ if has_predicate
                && starts_sentence
                && begins_order
                && !matches!(before, Sense::Link(Link::To) | Sense::Not) =>
            {
                return end;
            }
            Sense::Verb(..) | Sense::Condition(_) | Sense::Past => has_predicate = true,
            _ => {}
        }
    }
    line.terms.len()
}

fn classify(line: &Tagged<'_>, terms: &[Term]) -> Condition {
    let has = |is_it: &dyn Fn(Sense) -> bool| terms.iter().any(|term| is_it(term.sense));
    let stated = terms.iter().find_map(|term| match term.sense {
        Sense::Condition(condition) => Some(condition),
        _ => None,
    });

    // One place, or on the table one enemy, is a finer condition than any that a game has.
    let is_particular = |sense: Sense| {
        let is_another =
            line.noun(sense).is_some_and(|noun| noun.is_named && !noun.is_likely_ours(line.names));
        is_another && line.names.ground.is_some()
            || line.noun(sense).is_some_and(|noun| noun.is_likely_a_place(line.names))
            || matches!(sense, Sense::Square(_) | Sense::Not)
    };
    let is_coming = terms.iter().any(|term| {
        line.tokens[term.tokens.start].is_word(&[
            "come",
            "comes",
            "approach",
            "approaches",
            "threatened",
            "pressed",
            "contacted",
            "meets",
            "meet",
        ])
    });
    let names_one_due = line.nouns.iter().any(|noun| {
        noun.is_named
            && noun.is_likely(line.names, |it| it.is(Kind::Unit, Whose::Ours) && !it.is_in_all)
    });
    // "Send Arnold to Saratoga when he comes".
    let is_its_coming = names_one_due
        && matches!(terms, [he, comes] if line.tokens[he.tokens.start].text == "he"
            && line.tokens[comes.tokens.start].text == "comes");
    let is_enemy_arriving = stated == Some(Condition::Arrived)
        && !names_one_due
        && !has(&|sense| line.noun(sense).is_some_and(|noun| noun.is_likely_ours(line.names)));

    match stated {
        Some(Condition::Outnumbered) if has(&|sense| sense == Sense::Not) => {
            Condition::NotOutnumbered
        }
        _ if has(&is_particular) => Condition::Other,
        _ if is_enemy_arriving => Condition::Attacked,
        Some(condition) => condition,
        None if is_its_coming => Condition::Arrived,
        None if is_coming
            || has(&|sense| matches!(sense.verb(), Some(Verb::Charge | Verb::Attack))) =>
        {
            Condition::Attacked
        }
        None => Condition::Other,
    }
}
