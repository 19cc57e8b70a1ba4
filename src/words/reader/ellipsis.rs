//! Completes the clauses that lean on the one before: corrections, and verbs that are left out.

use super::clauses::{Argument, Doubt, ParsedClause};
use super::names::{Kind, Whose};
use super::sense::{Direction, Link, Manner, Quantity, Sense, Verb};
use super::terms::Tagged;
use itertools::Itertools;
use std::ops::Range;

pub(super) fn complete(line: &Tagged<'_>, clauses: Vec<ParsedClause>) -> Vec<ParsedClause> {
    let mut done: Vec<ParsedClause> = Vec::new();

    for mut clause in clauses.into_iter().flat_map(|clause| respectively(line, clause)) {
        // "To H4, and cover the road" only gives a reason.
        let is_reason = clause.verb == Verb::Guard
            && clause.subjects.is_empty()
            && !clause.has(|sense| matches!(sense, Sense::Square(_)));
        if is_reason && done.last().is_some_and(is_posted) {
            continue;
        }
        settle_verb(line, &mut clause);

        // After a detachment, "the rest" may be only the rest of its force.
        let has_detached = done.iter().any(|it| matches!(it.verb, Verb::Split | Verb::Leave));
        if let Some(rest) = subject_of_a_war(line, &clause, Quantity::Rest).filter(|_| has_detached)
        {
            clause.doubt.get_or_insert(Doubt::Everybody(rest));
        }

        // After "Lee join Greene", "all" may be only those two.
        let has_gathered = done
            .iter()
            .any(|it| it.verb.is_merger() || it.arguments.iter().any(|it| it.link == Link::With));
        if let Some(all) = subject_of_a_war(line, &clause, Quantity::All).filter(|_| has_gathered) {
            clause.doubt.get_or_insert(Doubt::Everybody(all));
        }

        // In "Burgoyne waits, the men need a rest" they are his own.
        if let Some(men) = just_men(line, &clause).filter(|_| !done.is_empty()) {
            clause.doubt.get_or_insert(Doubt::Everybody(men));
        }

        let done_is_first = done.len() == 1;
        let Some(last) = done.last_mut() else {
            done.push(clause);
            continue;
        };

        if clause.verb == Verb::Cancel && clause.subjects.is_empty() && clause.arguments.is_empty()
        {
            // "3 to H4, no, forget it".
            last.doubt = Some(Doubt::Corrected);
        } else if clause.is_denied
            && clause.verb == Verb::Bare
            && !clause.has(|sense| matches!(sense, Sense::Direction(_)))
            && (clause.subjects.is_empty() || !clause.has_predicate())
        {
            // "9 to E5, not D4" says nothing new, and "all forward, not 7" makes an exception.
            let is_ours = |it: &Argument| {
                line.noun_of(it.sense).is_none_or(|noun| !noun.ours(line.names).is_empty())
            };
            last.except.extend(clause.subjects.into_iter().filter(is_ours));
        } else if !clause.has_predicate()
            && clause.corrects.is_none()
            && only_names_again(line, last, &clause)
        {
            // In "combine Lee and Morgan, Morgan commanding" that says who leads. Elsewhere it adds nothing.
            let is_merger = last.verb.is_merger()
                && (last.arguments.is_empty()
                    || line.terms.iter().any(|term| line.puts_in_command(term)));
            let leaders = clause.subjects.into_iter().filter(|_| is_merger);
            last.arguments.extend(leaders.map(|name| Argument { link: Link::Under, ..name }));
        } else if (clause.subjects.is_empty() || !clause.strays.is_empty())
            && clause.verb == Verb::Hold
            && line.quote(&clause.verb_tokens).to_lowercase().starts_with("keep")
            && !names_anything(line, &clause)
            && last.has_predicate()
        {
            // "And keep your ranks".
        } else if last.subjects.is_empty()
            && !clause.has_predicate()
            && clause.corrects.is_none()
            && done_is_first
            && last.has(Sense::is_value)
        {
            // "Storm the fort, St. Leger".
            last.subjects = clause.subjects;
        } else if done_is_first && is_only_a_shout(last, &clause) {
            *last = clause;
        } else if clause.corrects.is_none() && is_same_act(line, last, &clause) {
            unite(last, clause);
        } else if clause.corrects.is_some() {
            correct(line, &mut done, clause);
        } else {
            if is_idiom(line, last, &clause) {
                clause.doubt.get_or_insert(Doubt::Unknown(clause.tokens()));
            }
            if is_second_goal(line, last, &clause) {
                clause.doubt.get_or_insert(Doubt::Alternative);
            }
            if let Some(copies) = the_same_again(line, &done, &clause) {
                done.extend(copies);
            } else if let Some(last) = done.last() {
                fill_in(line, last, &mut clause);
                done.push(clause);
            }
        }
    }

    for at in 1..done.len() {
        // What a route must avoid is checked when the route is whole.
        if done[at - 1].verb == Verb::Avoid
            && done[at - 1].subjects.is_empty()
            && done[at].subjects.is_empty()
            && done[at].verb.is_motion()
            && done[at].arguments.iter().any(|it| it.link == Link::Via)
        {
            done.swap(at - 1, at);
        }
        done[at - 1].has_sequel = done[at].subjects.is_empty();
    }
    done
}

/// Whether a clause and the one before it are two halves of one order: "Grenadiers! Charge!", "fix
/// bayonets and have at 21", "charge 24, in pincers".
fn is_same_act(line: &Tagged<'_>, last: &ParsedClause, clause: &ParsedClause) -> bool {
    let has_same_subject = clause.subjects.is_empty()
        || only_names_again(line, last, clause) && !last.has(Sense::is_value);
    if !has_same_subject
        || last.is_denied != clause.is_denied
        || last.condition.is_some() && clause.condition.is_some()
        || !clause.except.is_empty()
    {
        return false;
    }

    let is_address = last.verb == Verb::Bare
        && !last.has(Sense::is_value)
        && !last.subjects.is_empty()
        && !last.has(|sense| sense == Sense::Manner(Manner::Likewise));
    let is_afterthought =
        clause.verb == Verb::Bare && !clause.has(Sense::is_value) && clause.condition.is_none();
    let is_whole_on_rug = |clause: &ParsedClause| {
        line.names.is_rug() && matches!(clause.verb, Verb::Advance | Verb::Retreat)
    };
    let is_half = |clause: &ParsedClause| {
        !clause.has(Sense::is_value) && !is_whole_on_rug(clause) && clause.condition.is_none()
    };
    is_address
        || is_afterthought
        || is_preamble(last, clause)
        || last.verb.is_akin_to(clause.verb) && (is_half(last) || is_half(clause))
}

/// "Fix bayonets! Jägers charge the rifles", and "limber up and move the gun to H3".
fn is_only_a_shout(last: &ParsedClause, clause: &ParsedClause) -> bool {
    let leads_up =
        last.verb.is_akin_to(clause.verb) || last.verb == Verb::Limber && clause.verb.is_motion();
    leads_up
        && last.subjects.is_empty()
        && last.arguments.is_empty()
        && !last.is_denied
        && last.condition.is_none()
        && !clause.subjects.is_empty()
        && clause.corrects.is_none()
}

/// "1 forward and fire, and 2 does the same" gives 2 all that 1 was told, and not only the last of it.
fn the_same_again(
    line: &Tagged<'_>,
    done: &[ParsedClause],
    clause: &ParsedClause,
) -> Option<Vec<ParsedClause>> {
    let first = done.iter().rposition(|it| !it.subjects.is_empty())?;
    let is_the_same =
        clause.verb == Verb::Bare && first + 1 < done.len() && is_likewise(line, clause);

    is_the_same.then(|| {
        let mut copies = done[first..].to_vec();
        copies[0].subjects = clause.subjects.clone();
        copies
    })
}

/// The words of a war's clause that give it to "all", or to "the rest".
fn subject_of_a_war(
    line: &Tagged<'_>,
    clause: &ParsedClause,
    quantity: Quantity,
) -> Option<Range<usize>> {
    let [subject] = &clause.subjects[..] else { return None };
    let is_it = line.noun(subject.sense)?.quantity == quantity && line.names.is_war();
    is_it.then(|| subject.tokens.clone())
}

/// The words of a subject such as "the men".
fn just_men(line: &Tagged<'_>, clause: &ParsedClause) -> Option<Range<usize>> {
    let [subject] = &clause.subjects[..] else { return None };
    let noun = line.noun(subject.sense)?;
    (noun.is_vague && noun.quantity == Quantity::Plural).then(|| subject.tokens.clone())
}

fn is_likewise(line: &Tagged<'_>, clause: &ParsedClause) -> bool {
    !clause.subjects.is_empty()
        && clause.has(|sense| sense == Sense::Manner(Manner::Likewise))
        && !has_goal(line, clause)
}

fn names_anything(line: &Tagged<'_>, clause: &ParsedClause) -> bool {
    clause.subjects.iter().chain(&clause.arguments).any(|it| {
        matches!(it.sense, Sense::Square(_))
            || line.noun_of(it.sense).is_some_and(|noun| noun.is_named)
    })
}

/// Whether it is a square, a named place or some ground.
fn is_place(line: &Tagged<'_>, argument: &Argument) -> bool {
    matches!(argument.sense, Sense::Square(_))
        || line.noun(argument.sense).is_some_and(|noun| noun.is_likely_a_place(line.names))
}

/// Settles the verbs that mean one thing or another by what follows them.
fn settle_verb(line: &Tagged<'_>, clause: &mut ParsedClause) {
    let has_count = clause.has(|sense| matches!(sense, Sense::Count(_)));
    let place = clause.arguments.iter().position(|it| is_place(line, it));
    let is_direct = |at: usize| clause.arguments[at].link == Link::None;
    let is_enemy = |it: &Argument| {
        line.noun(it.sense).is_some_and(|noun| {
            noun.is_named && noun.is_likely(line.names, |it| it.is(Kind::Unit, Whose::Theirs))
        })
    };

    match clause.verb {
        // "Leave the hill" is not "leave it on the hill".
        Verb::Leave if place == Some(0) && is_direct(0) => {
            (clause.verb, clause.arguments[0].link) = (Verb::Move, Link::From)
        }
        Verb::Leave => {}
        // Whatever has a new name is a detachment.
        _ if clause.has(|sense| sense == Sense::NewName) => clause.verb = Verb::Split,
        // "Send two men from 24".
        verb if verb.is_motion() && has_count && line.names.forward.is_some() => {
            clause.verb = Verb::Split
        }
        // To hide in a wood, or guard it, is to be there. To watch or cover it is not.
        Verb::Guard
            if place.is_some_and(|at| {
                !is_direct(at) || line.tokens[clause.verb_tokens.start].text.starts_with("guard")
            }) =>
        {
            clause.verb = Verb::Hold
        }
        // "Give the Hessians a taste of iron".
        Verb::Give if clause.arguments.first().is_some_and(is_enemy) && is_direct(0) => {
            clause.verb = Verb::Fight
        }
        // "Ask yellow to be allies".
        Verb::Ally | Verb::BreakAlliance => {
            let armies = clause.subjects.drain(..).filter(|it| {
                line.noun(it.sense).is_some_and(|noun| !noun.is_likely_ours(line.names))
            });
            clause.arguments.extend(armies);
        }
        _ => {}
    }
}

/// Whether a clause says where its units are to be.
fn is_posted(clause: &ParsedClause) -> bool {
    clause.verb == Verb::Hold || clause.verb.is_motion() && clause.has(Sense::is_value)
}

/// Whether a move with no goal only leads up to the clause that has one: "get off the bridge, back
/// to D5", "ride over and join Greene".
fn is_preamble(last: &ParsedClause, clause: &ParsedClause) -> bool {
    use Verb::*;
    let is_no_goal = |it: &Argument| {
        matches!(it.link, Link::From | Link::Via)
            || matches!(it.sense, Sense::Direction(Direction::Down | Direction::Around))
    };
    let is_going = clause.verb.is_motion()
        || matches!(clause.verb, Join | Merge | Meet | Follow | Pursue | Attack | Fight | Hold);

    matches!(last.verb, Move | Take)
        && last.arguments.iter().all(is_no_goal)
        && is_going
        && clause.has(Sense::is_value)
}

fn unite(last: &mut ParsedClause, clause: ParsedClause) {
    if last.verb == Verb::Bare {
        // Whatever else was said with the name was only a cheer.
        last.arguments.retain(|argument| argument.sense != Sense::Manner(Manner::AtTheCrew));
        last.strays.clear();
        last.doubt.take_if(|doubt| matches!(doubt, Doubt::Unknown(_)) && clause.verb != Verb::Bare);
    }
    if (matches!(last.verb, Verb::Bare | Verb::Move | Verb::Attack) || clause.verb == Verb::Storm)
        && clause.verb != Verb::Bare
    {
        (last.verb, last.verb_tokens) = (clause.verb, clause.verb_tokens);
    }

    last.arguments.extend(clause.arguments);
    last.strays.extend(clause.strays);
    last.condition = last.condition.take().or(clause.condition);
    last.doubt = last.doubt.take().or(clause.doubt);
}

/// "3 and 4 to H4 and I4" is one square for each.
fn respectively(line: &Tagged<'_>, clause: ParsedClause) -> Vec<ParsedClause> {
    let is_goal = |it: &Argument| {
        is_place(line, it) && !it.is_later && !matches!(it.link, Link::Via | Link::From)
    };
    let is_one = |name: &Argument| line.noun_of(name.sense).is_some_and(|noun| !noun.is_group());
    let goals = clause
        .arguments
        .iter()
        .filter(|it| !matches!(it.sense, Sense::Direction(_)))
        .collect::<Vec<_>>();
    let is_listed = |between: Range<usize>| matches!(line.tokens.get(between), Some([joint] | [joint, _]) if joint.is_mark() || joint.text == "and");
    let is_paired = clause.subjects.len() > 1
        && clause.subjects.len() == goals.len()
        && goals.iter().all(|it| is_goal(it))
        && goals.windows(2).all(|pair| is_listed(pair[0].tokens.end..pair[1].tokens.start))
        && clause.subjects.iter().all(is_one);
    if !is_paired {
        return vec![clause];
    }

    let pairs = clause.subjects.iter().zip(goals);
    pairs
        .map(|(subject, goal)| ParsedClause {
            subjects: vec![subject.clone()],
            arguments: vec![goal.clone()],
            ..clause.clone()
        })
        .collect()
}

/// Whether a clause names only units that the one before it has named.
fn only_names_again(line: &Tagged<'_>, last: &ParsedClause, clause: &ParsedClause) -> bool {
    let units = |name: &Argument| {
        line.noun_of(name.sense).map(|noun| noun.ours(line.names)).unwrap_or_default()
    };
    let named = last
        .subjects
        .iter()
        .chain(&last.arguments)
        .map(units)
        .filter(|units| units.len() == 1)
        .flatten()
        .collect::<Vec<_>>();
    clause
        .subjects
        .iter()
        .map(units)
        .all(|units| !units.is_empty() && units.iter().all(|unit| named.contains(unit)))
}

/// "Fire 27 at 4 and 28 at 1", and "3 forward, 4 too".
fn fill_in(line: &Tagged<'_>, last: &ParsedClause, clause: &mut ParsedClause) {
    if is_likewise(line, clause) {
        // "Rest same" may be the same as this, or as before.
        if let [rest] = &clause.subjects[..]
            && line.noun(rest.sense).is_some_and(|noun| noun.quantity == Quantity::Rest)
            && clause.verb == Verb::Bare
        {
            clause.doubt.get_or_insert(Doubt::Alternative);
        }
        if clause.verb == Verb::Bare || clause.verb.is_motion() && has_goal(line, last) {
            (clause.verb, clause.arguments) = (last.verb, last.arguments.clone());
        }
        return;
    }

    let is_aimed = |argument: &Argument| match line.noun_of(argument.sense) {
        Some(noun) => {
            !noun.is_likely_a_place(line.names) && matches!(argument.link, Link::None | Link::At)
        }
        None => argument.link == Link::At && matches!(argument.sense, Sense::Square(_)),
    };
    let repeats_verb = match last.verb {
        // "29 engage Morgan, 27 on 1" changes to fire.
        Verb::Engage if clause.arguments.first().is_some_and(|it| it.link == Link::At) => false,
        Verb::Fire | Verb::Charge | Verb::Attack | Verb::Throw | Verb::Engage => {
            clause.arguments.first().is_some_and(is_aimed)
        }
        Verb::Skirmish => clause.arguments.iter().filter(|it| is_place(line, it)).count() > 1,
        Verb::Merge => clause.arguments.iter().any(|argument| {
            line.noun_of(argument.sense).is_some_and(|noun| noun.is_likely_ours(line.names))
        }),
        _ => false,
    };
    if clause.verb == Verb::Bare && repeats_verb {
        clause.verb = last.verb;
    }
}

/// In "to Camden and keep Leslie company", or "and take our gun back", the second unit is told nothing.
fn is_idiom(line: &Tagged<'_>, last: &ParsedClause, clause: &ParsedClause) -> bool {
    let follows_and = |verb: usize| verb > 0 && line.tokens[verb - 1].text == "and";
    let comes_first = |clause: &ParsedClause| {
        clause.subjects.first().is_some_and(|it| it.tokens.start < clause.verb_tokens.start)
    };
    comes_first(last)
        && !clause.subjects.is_empty()
        && !comes_first(clause)
        && follows_and(clause.verb_tokens.start)
        && matches!(clause.verb, Verb::Take | Verb::Hold)
        && clause.arguments.iter().all(|it| it.sense == Sense::Direction(Direction::Back))
}

/// Whether a place stands alone after a march: "To Cowpens. Salisbury."
fn is_second_goal(line: &Tagged<'_>, last: &ParsedClause, clause: &ParsedClause) -> bool {
    clause.verb == Verb::Bare
        && clause.subjects.is_empty()
        && matches!(&clause.arguments[..], [it] if is_place(line, it) && it.link == Link::None && !it.is_later)
        && last.verb.is_motion()
        && last.arguments.iter().any(|it| is_place(line, it))
}

/// Whether a clause says where to go or whom to strike.
fn has_goal(line: &Tagged<'_>, clause: &ParsedClause) -> bool {
    let has_squares = line.names.ground.is_some();
    clause.arguments.iter().any(|argument| match argument.sense {
        Sense::Direction(_) => has_squares,
        sense => sense.is_value() && argument.link != Link::From,
    })
}

/// Puts a correction in place of what it corrects.
fn correct(line: &Tagged<'_>, done: &mut Vec<ParsedClause>, mut new: ParsedClause) {
    let is_plain = new.corrects == Some(Sense::Correction);
    let subject_of = |clause: &ParsedClause| {
        let nouns = clause.subjects.iter().filter_map(|subject| line.noun_of(subject.sense));
        nouns.flat_map(|noun| noun.ours(line.names)).collect::<Vec<_>>()
    };
    let Some(first) =
        done.iter().rposition(|clause| !clause.subjects.is_empty()).or(done.len().checked_sub(1))
    else {
        return;
    };
    let (old_subject, new_subject) = (subject_of(&done[first]), subject_of(&new));
    let last = done.len() - 1;

    if !new.has_predicate() {
        // "Fire 7 at 5, correction 6" and "3 to H4, I mean 4".
        let target = done[last]
            .arguments
            .iter_mut()
            .rfind(|argument| matches!(argument.sense, Sense::Number(_) | Sense::Distance(_)));
        match (target, &new.subjects[..]) {
            (Some(_), [_]) => done[last].doubt = Some(Doubt::Corrected),
            // "Sorry my English" puts no army in the place of a unit.
            _ if !is_plain && new_subject.len() > 1 => {}
            _ => done[first].subjects = new.subjects,
        }
    } else if new.verb == Verb::Bare
        && new.subjects.is_empty()
        && first != last
        && line.names.is_rug()
    {
        // There is no telling which of a company's actions it takes back.
        done[last].doubt = Some(Doubt::Corrected);
    } else if new.verb == Verb::Bare && new.subjects.is_empty() {
        // In "I meant D5, the copse", only the first place takes the place of another.
        for argument in
            new.arguments.into_iter().unique_by(|it| (sort_of(line, it), it.link == Link::Via))
        {
            replace_argument(line, &mut done[last], argument);
        }
    } else if new_subject == old_subject || new.subjects.is_empty() {
        if new.subjects.is_empty() {
            new.subjects = done[first].subjects.clone();
        }
        done.truncate(first);
        done.push(new);
    } else {
        // With another unit and another order, it may as well be an afterthought.
        if is_plain {
            done[last].doubt = Some(Doubt::Corrected);
        }
        done.push(new);
    }
}

/// Replaces the clause's last argument of the same sort, or adds this one if it has none.
fn replace_argument(line: &Tagged<'_>, clause: &mut ParsedClause, new: Argument) {
    let sort = |argument: &Argument| sort_of(line, argument);
    let is_same_role = |old: &Argument| {
        sort(old) == sort(&new) && (old.link == Link::Via) == (new.link == Link::Via)
    };

    match clause.arguments.iter().rposition(is_same_role) {
        Some(at) => {
            clause.arguments[at] =
                Argument { link: clause.arguments[at].link, is_later: false, ..new }
        }
        None if sort(&new) == Sort::Direction => {
            clause.arguments.retain(|old| sort(old) != Sort::Place);
            clause.arguments.push(new);
        }
        None => clause.arguments.push(new),
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Sort {
    Place,
    Unit,
    Direction,
    Distance,
    Count,
    Other,
}

fn sort_of(line: &Tagged<'_>, argument: &Argument) -> Sort {
    match argument.sense {
        _ if is_place(line, argument) => Sort::Place,
        Sense::Noun(_) | Sense::Number(_) => Sort::Unit,
        Sense::Direction(_) => Sort::Direction,
        Sense::Distance(_) => Sort::Distance,
        Sense::Count(_) => Sort::Count,
        _ => Sort::Other,
    }
}
