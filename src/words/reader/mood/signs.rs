//! The signs by which one part of a sentence shows its own mood.

use super::*;

/// The mood that a part shows by itself. A mere fragment, such as "and 4 to I4", shows none.
pub(super) fn own_mood(line: &Tagged<'_>, part: Range<usize>) -> Option<Mood> {
    let terms = &line.terms[part.clone()];
    let has = |sense| terms.iter().any(|term| term.sense == sense);

    // "Could 3 fall back, please."
    let ends_in_please = matches!(&line.tokens[terms[terms.len() - 1].tokens.end..], [_, please, ..] if please.text == "please")
        && !line.typed.contains('?');
    // "Can the grenadiers start at C1 instead".
    let is_polite = |term: &Term| {
        let word = &line.tokens[term.tokens.start];
        word.is_word(&["kindly", "please", "pls"])
            || word.text == "instead" && line.tokens[0].text == "can" && !line.typed.contains('?')
    };
    let is_request =
        (ends_in_please || terms.iter().any(is_polite)) && !has(Sense::Asking) && !has(Sense::We);
    if is_question(line, terms) && !is_request {
        // "Can we be allies, Yellow?" is an offer, or a question about the rules.
        let is_offer = terms.iter().any(|term| term.sense.verb() == Some(Verb::Ally))
            && has(Sense::Auxiliary)
            && !has(Sense::Asking);
        return Some(if is_offer || is_put_as_request(line, terms) {
            Mood::Doubtful
        } else {
            Mood::Question
        });
    }
    if has(Sense::Hypothetical) || is_prayer(line, terms) {
        return Some(Mood::Musing);
    }
    if has(Sense::Because) || is_reason(line, part.start, terms) {
        return Some(Mood::Statement);
    }

    let is_signed = line.tokens[..terms[0].tokens.start]
        .iter()
        .any(|token| token.is_word(&["servant", "sincerely", "regards", "faithfully"]));
    if is_signed
        && !terms.iter().any(|term| {
            matches!(term.sense, Sense::Square(_) | Sense::Verb(..) | Sense::Link(Link::To))
        })
    {
        return Some(Mood::Statement);
    }

    let first_verb =
        terms.iter().position(|term| term.sense.verb().is_some()).unwrap_or(terms.len());
    let mood = by_tense(line, terms).or_else(|| by_subject(line, part.start, first_verb, terms));
    // A child's orders often come as "Sam says ...". What the enemy's player says is another matter.
    let is_hearsay = has(Sense::Says)
        && (has(Sense::We)
            || has(Sense::Auxiliary)
            || !terms.iter().any(|term| line.tokens[term.tokens.start].text == "says"));
    match mood {
        Some(Mood::Doubtful) if is_request => Some(Mood::Order),
        Some(talk) if talk.is_talk() => Some(talk),
        _ if has(Sense::Not) => Some(denial(line, terms)),
        _ if is_hearsay || has(Sense::Doubt) => Some(Mood::Doubtful),
        None if first_verb < terms.len() || has(Sense::Manner(Manner::Forced)) => Some(Mood::Order),
        None if is_greeting(terms) => Some(Mood::Statement),
        mood => mood,
    }
}

/// "And may God defend the right".
fn is_prayer(line: &Tagged<'_>, terms: &[Term]) -> bool {
    let is_lead = |term: &&Term| {
        is_joint(term.sense) || matches!(term.sense, Sense::Article | Sense::Auxiliary)
    };
    let mut words = terms.iter().skip_while(is_lead);
    let is_power = |term: &Term| {
        line.tokens[term.tokens.start].is_word(&["god", "providence", "heaven", "devil", "fortune"])
    };
    words.next().is_some_and(is_power) && words.next().is_some_and(|it| it.sense.verb().is_some())
}

/// "Could the gun start at G9?" may ask about the rules, or be the politest of orders.
fn is_put_as_request(line: &Tagged<'_>, terms: &[Term]) -> bool {
    // Whoever writes "Can 3 move to H3?" knows the short forms, and only asks.
    if matches!(terms, [_, Term { sense: Sense::Number(_), .. }, .., last] if last.sense == Sense::QuestionMark)
    {
        return false;
    }

    let mut words = terms.iter().skip_while(|term| is_joint(term.sense));
    words
        .next()
        .is_some_and(|first| line.tokens[first.tokens.start].is_word(&["can", "could", "would"]))
        && words.next().and_then(|next| line.noun_of(next.sense)).is_some_and(|noun| {
            noun.is_likely_ours(line.names)
                && (noun.is_named
                    || !noun.is_group()
                    || !terms.iter().any(|term| term.sense == Sense::QuestionMark))
        })
}

/// "It'll have a better view" and "I don't want to hit our own men", after an order, are its reasons.
fn is_reason(line: &Tagged<'_>, start: usize, terms: &[Term]) -> bool {
    let tokens = &line.tokens[terms[0].tokens.start..terms[terms.len() - 1].tokens.end];
    let is_so_worded = match tokens {
        [joint, ..] if !joint.is_mark() => false,
        [_, _, _, not, want, _, rest @ ..] if not.text == "not" && want.text == "want" => {
            rest.iter().all(|token| token.text != "to")
        }
        [_, who, will, ..] => {
            who.is_word(&["it", "that", "you", "we", "they", "he"])
                && will.text == "will"
                && who.span == will.span
        }
        _ => false,
    };

    is_so_worded
        && !terms.iter().any(|term| matches!(term.sense, Sense::Square(_) | Sense::NewName))
        && line.terms[..start].iter().any(|term| whose(line, term.sense) == Some(Whose::Ours))
}

fn is_question(line: &Tagged<'_>, terms: &[Term]) -> bool {
    let words: Vec<&Term> = terms
        .iter()
        .filter(|term| {
            !is_joint(term.sense)
                && !matches!(
                    term.sense,
                    Sense::Filler | Sense::Social | Sense::Apology | Sense::Condition(_)
                )
        })
        .collect();
    let is_helping_verb = |term: &Term| {
        let word = &line.tokens[term.tokens.start];
        matches!(term.sense, Sense::Auxiliary | Sense::Be)
            || word.is_word(&["should", "shall", "will", "did", "was", "were", "has", "must"])
                && term.tokens.len() == 1
    };

    // "Should 3 charge", and "... can they still shoot me". But "and should fall back" goes on with an order.
    let is_inverted = words.windows(2).enumerate().any(|(at, pair)| {
        let is_pronoun = matches!(pair[1].sense, Sense::We | Sense::They | Sense::You);
        let is_name = matches!(
            pair[1].sense,
            Sense::Noun(_)
                | Sense::Number(_)
                | Sense::It
                | Sense::There
                | Sense::Article
                | Sense::Unknown
        );
        is_helping_verb(pair[0])
            && (is_pronoun && pair[0].sense != Sense::Be || at == 0 && (is_pronoun || is_name))
    });
    let has_mark = terms.last().is_some_and(|last| last.sense == Sense::QuestionMark);
    let before_any_verb = words.iter().take_while(|term| {
        has_mark
            || term.sense.verb().is_none()
            || line.tokens[term.tokens.start].is_word(&["ask", "tell"])
    });

    // "That is what happened".
    let is_told = |term: &Term| {
        let before = line.tokens[..term.tokens.start].iter().rev();
        let mut before = before.skip_while(|it| it.is_word(&["exactly", "just", "about"]));
        !has_mark
            && line
                .tokens
                .get(term.tokens.end)
                .is_some_and(|next| next.is_word(&["happened", "it"]))
            && before.next().is_some_and(|it| it.text == "is")
    };
    is_inverted
        || before_any_verb.into_iter().any(|term| term.sense == Sense::Asking && !is_told(term))
}

/// The first word with a tense decides: "3 moved to H4" is talk, and "move the battered 3 to H4" is not.
fn by_tense(line: &Tagged<'_>, terms: &[Term]) -> Option<Mood> {
    let mut is_wanted = false;
    let mut has_subject = false;

    for (at, term) in terms.iter().enumerate() {
        let rest = &terms[at + 1..];
        let next = rest
            .iter()
            .map(|term| term.sense)
            .find(|sense| !matches!(sense, Sense::Filler | Sense::Not | Sense::Article));
        let is_past_later = rest.iter().any(|term| {
            term.sense == Sense::Past && term.tokens.len() > 1
                || line.tokens[term.tokens.start].is_word(&["yesterday", "earlier", "ago"])
        });

        match term.sense {
            Sense::Want | Sense::Modal => is_wanted = true,
            // "There goes my gun".
            Sense::There
                if !has_subject && matches!(next, Some(Sense::Verb(_, Tense::Present))) =>
            {
                return Some(Mood::Statement);
            }
            Sense::Have
                if at == 0
                    && rest
                        .iter()
                        .any(|term| matches!(term.sense, Sense::Verb(_, Tense::Base)))
                    && next != Some(Sense::You) =>
            {
                is_wanted = true
            }
            Sense::Verb(verb, Tense::Past)
                if !is_wanted || matches!(verb, Verb::Fire | Verb::Attack | Verb::Charge) =>
            {
                return Some(Mood::Past);
            }
            // "Well done for taking Wilmington".
            Sense::Verb(_, Tense::Gerund)
                if at > 0
                    && line.tokens[terms[at - 1].tokens.start]
                        .is_word(&["for", "regret", "about"]) =>
            {
                return Some(Mood::Past);
            }
            Sense::Verb(..) if is_past_later => return Some(Mood::Past),
            Sense::Verb(_, tense) => {
                // "Charging 24 was a mistake", "that charge is awesome".
                let is_copula = |sense: Sense| {
                    matches!(sense, Sense::Be | Sense::Past | Sense::Auxiliary | Sense::Stative)
                };
                let is_noun = tense == Tense::Gerund
                    || at > 0 && matches!(terms[at - 1].sense, Sense::Article | Sense::Their);
                let is_judged = tense == Tense::Gerund
                    && rest.iter().any(|term| line.tokens[term.tokens.start].is_word(&["was"]));
                let is_discussed = is_judged
                    || is_noun && !has_subject && rest.iter().any(|term| is_copula(term.sense));
                let is_defined =
                    next == Some(Sense::Be) && rest.iter().any(|term| term.sense.is_value());
                return (is_discussed || next.is_some_and(is_copula) && !is_defined)
                    .then_some(Mood::Statement);
            }
            // An unknown word in "ed" before a name is an adjective.
            Sense::Past
                if matches!(next, Some(Sense::Noun(_)))
                    && at > 0
                    && terms[at - 1].sense == Sense::Article => {}
            Sense::Past
                if is_wanted
                    && term.tokens.len() == 1
                    && line.tokens[term.tokens.start].text.ends_with("ed") => {}
            Sense::Past => return Some(Mood::Past),
            // "Have the hussars ride to the tavern".
            Sense::Have
                if !has_subject
                    && next.is_some_and(|next| whose(line, next) == Some(Whose::Ours))
                    && (is_wanted || !terms[..at].iter().any(|term| term.sense == Sense::We)) =>
            {
                is_wanted = true
            }
            Sense::Be
                if at > 0
                    && matches!(terms[at - 1].sense, Sense::They | Sense::It)
                    && !is_wanted =>
            {
                return Some(Mood::Statement);
            }
            // "3 is going to H4" is an order, and "3 is holding up well" is not.
            Sense::Be
                if matches!(next, Some(Sense::Verb(_, Tense::Gerund)))
                    && rest.iter().any(|term| is_goal(line, term.sense)) => {}
            Sense::Be
                if rest.first().is_some_and(|it| {
                    line.tokens[it.tokens.start].is_word(&["staying", "remaining"])
                }) => {}
            // "The dragoons are placed in F8".
            Sense::Be
                if matches!(
                    next,
                    Some(Sense::Verb(
                        Verb::Deploy | Verb::Move | Verb::Merge | Verb::Split | Verb::Absorb,
                        Tense::Past
                    ))
                ) =>
            {
                is_wanted = true
            }
            Sense::Have
                if !has_subject
                    && next == Some(Sense::It)
                    && !terms[..at].iter().any(|term| term.sense == Sense::We) =>
            {
                is_wanted = true
            }
            // "My orders are 3 to H4".
            Sense::Be if is_wanted && !has_subject => {}
            Sense::Be | Sense::Have | Sense::Stative => return Some(Mood::Statement),
            Sense::We if is_wanted => {}
            Sense::Noun(_) | Sense::Number(_) | Sense::We | Sense::They => has_subject = true,
            // "Morgan to F1 is a bad idea".
            Sense::Square(_) => {
                let is_judged = matches!(rest, [is, _, ..] if is.sense == Sense::Be)
                    && !rest
                        .iter()
                        .any(|term| term.sense.is_value() || term.sense.verb().is_some());
                return is_judged.then_some(Mood::Statement);
            }
            _ => {}
        }
    }
    None
}

/// Who does it: the enemy's doings are talk, and so is what the writer merely could do.
fn by_subject(line: &Tagged<'_>, start: usize, first_verb: usize, terms: &[Term]) -> Option<Mood> {
    let before_verb = &terms[..first_verb];
    let has = |sense| before_verb.iter().any(|term| term.sense == sense);
    let mut unlinked = before_verb
        .iter()
        .take_while(|term| !matches!(term.sense, Sense::Link(link) if link != Link::Of));
    let subject = unlinked.find_map(|term| Some((whose(line, term.sense)?, term.sense)));

    let auxiliary = before_verb
        .iter()
        .find(|term| term.sense == Sense::Auxiliary)
        .map(|term| &line.tokens[term.tokens.start]);
    let is_possibility = auxiliary.is_some_and(|word| {
        word.is_word(&["could", "would"]) || word.is_word(&["can", "may"]) && has(Sense::We)
    });
    let has_antecedent = line.terms[..start + first_verb]
        .iter()
        .any(|term| whose(line, term.sense) == Some(Whose::Ours));

    let is_listed = terms.iter().all(|term| {
        is_joint(term.sense)
            || matches!(term.sense, Sense::Noun(_) | Sense::Stop | Sense::QuestionMark)
    });
    let is_pact =
        matches!(terms.get(first_verb).and_then(|term| term.sense.verb()), Some(Verb::Ally));
    // "Their light infantry will go to L6", though only ours has that name.
    let is_theirs = start == 0
        && has(Sense::Modal)
        && matches!(&line.tokens[..], [whose, next, ..]
            if whose.is_word(&["their", "his"]) && !next.is_word(&["majesty", "lordship", "excellency"]));
    match subject {
        Some(_) if is_listed => None,
        Some(_) if is_theirs => Some(Mood::Musing),
        Some((Whose::Theirs, _))
            if is_pact
                && (has(Sense::We)
                    || before_verb.first().is_some_and(|first| first.sense == Sense::Want)) =>
        {
            None
        }
        Some((Whose::Theirs, sense)) => {
            // "22 to I6" is an order to the wrong unit, which its writer should hear of.
            let is_named = line.noun(sense).is_none_or(|noun| {
                noun.is_named
                    || !noun.is_vague && before_verb.len() == 1 && before_verb[0].tokens.len() == 1
            });
            let verb = terms.get(first_verb).map(|term| term.sense);
            let is_terse = !has(Sense::Modal)
                && auxiliary.is_none()
                && matches!(verb, None | Some(Sense::Verb(_, Tense::Base)));
            (!(is_named && is_terse)).then_some(Mood::Musing)
        }
        Some(_) => is_possibility.then_some(Mood::Doubtful),
        None if has(Sense::They) && !has_antecedent => Some(Mood::Musing),
        None if has(Sense::You)
            && auxiliary.is_none()
            && !has(Sense::Want)
            && !(has_antecedent && has(Sense::Modal)) =>
        {
            Some(Mood::Musing)
        }
        None if is_possibility && !has(Sense::You) => Some(Mood::Musing),
        None => None,
    }
}

/// "Don't charge with 3" is an order of a kind. "I will never charge" is a boast.
fn denial(line: &Tagged<'_>, terms: &[Term]) -> Mood {
    let not = terms.iter().position(|term| term.sense == Sense::Not).unwrap_or(0);
    let is_boast = terms[..not].iter().any(|term| term.sense == Sense::We)
        && !terms.iter().any(|term| term.sense == Sense::Want);
    // "3 to H4, no fire this turn".
    let is_a_rider = terms[0].tokens.start > 0
        && matches!(
            terms.get(not + 1).map(|it| it.sense),
            Some(Sense::Verb(Verb::Fire, Tense::Base) | Sense::Verb(Verb::Fight, _))
        );
    let is_maxim = line.tokens[terms[not].tokens.start].is_word(&["never", "no"])
        && !is_a_rider
        && !terms[..not].iter().any(|term| term.sense.is_value());
    let is_gerund = matches!(terms.get(not + 1).map(|term| term.sense), Some(Sense::Verb(verb, Tense::Gerund)) if verb != Verb::Fire);

    // "It can't hit anything from there".
    let is_inability = not > 0 && line.tokens[terms[not - 1].tokens.start].text == "can";

    if is_boast || is_inability || is_maxim || is_gerund && not == 0 && !is_a_rider {
        Mood::Musing
    } else {
        Mood::Denial
    }
}

/// "Good luck to Greene at Camden" has no verb, and is no march.
fn is_greeting(terms: &[Term]) -> bool {
    let social = terms.iter().position(|term| term.sense == Sense::Social);
    let has_square = terms.iter().any(|term| matches!(term.sense, Sense::Square(_)));
    let is_after_order =
        |social: usize| terms[..social].iter().filter(|term| term.sense.is_value()).count() >= 2;
    social.is_some_and(|social| !has_square && !is_after_order(social))
}

/// Whether a term says where to go, or whom to strike.
fn is_goal(line: &Tagged<'_>, sense: Sense) -> bool {
    match sense {
        Sense::Direction(direction) => {
            !matches!(direction, Direction::Up | Direction::Down | Direction::Around)
        }
        Sense::Square(_) | Sense::Distance(_) | Sense::Manner(Manner::InPlace) => true,
        _ => line.noun_of(sense).is_some_and(|noun| !noun.is_vague),
    }
}
