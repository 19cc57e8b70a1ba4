//! Words the questions that the reader itself asks.

use super::second_thoughts::CORRECTED;
use super::*;

pub(super) fn offering<'a, L: OrderList + 'a>(
    mistake: Mistake,
    readings: impl Iterator<Item = &'a Attempt<L>>,
) -> Mistake {
    let mut lines = readings
        .filter(|attempt| !attempt.orders.is_empty())
        .map(|attempt| attempt.orders.iter().join("; "))
        .take(MAX_SUGGESTIONS);
    Mistake { suggestion: lines.next(), alternatives: lines.collect(), ..mistake }
}

pub(super) fn could_mean<'a>(labels: impl Iterator<Item = &'a String>) -> Mistake {
    Mistake::new(format!("That could mean {}.", list_or(labels.take(8))))
}

pub(super) fn left_over(line: &Tagged<'_>, words: &std::ops::Range<usize>) -> String {
    let quoted = line.quote(words);
    match line.terms.iter().find(|term| term.tokens == *words).map(|term| term.sense) {
        Some(Sense::Condition(_)) => format!(
            "No order can wait on a condition like \"{quoted}\". This would be carried out whatever happens."
        ),
        _ => format!("I could not fit \"{quoted}\" into the order."),
    }
}

pub(super) fn unreadable(line: &Tagged<'_>, clause: &ParsedClause) -> Mistake {
    let subject = clause.subjects.first().and_then(|subject| {
        line.noun_of(subject.sense).filter(|noun| !noun.is_vague)?.ours(line.names).first().copied()
    });
    let subject = subject.map(|unit| &line.names.things[unit]);

    let why = match (clause.verb_tokens.is_empty(), subject) {
        (true, Some(unit)) => {
            format!("This names {}, but does not say what it is to do.", unit.label)
        }
        (true, None) => "This is not a whole order.".to_owned(),
        (false, _) => {
            format!("There is no order like \"{}\" here.", line.quote(&clause.verb_tokens))
        }
    };
    Mistake {
        unit: subject.map(|unit| unit.key.clone()),
        ..Mistake::new(format!("{why} Write \"help\" for a list of orders."))
    }
}

pub(super) fn doubt(line: &Tagged<'_>, clause: &ParsedClause) -> Option<Mistake> {
    let why = match clause.doubt.clone().or_else(|| strays::doubt(line, clause))? {
        Doubt::Strange => "There is much in this line that I do not know.".to_owned(),
        Doubt::Everybody(words) => {
            format!("I cannot tell whether \"{}\" means all of your units.", line.quote(&words))
        }
        Doubt::Hedged => HEDGED.to_owned(),
        Doubt::Alternative => "This leaves a choice open. Say which you want.".to_owned(),
        Doubt::Number(number) => format!("The {number} could be a unit or a distance."),
        Doubt::Unknown(words) => {
            format!("I do not know what \"{}\" means here.", line.quote(&words))
        }
        Doubt::Some(words) => {
            let (words, units) = (line.quote(&words), roll_call(line.names));
            format!("I cannot tell which units \"{words}\" picks out. {units}")
        }
        Doubt::Stranger(words) => return Some(no_such_unit(line.names, line.quote(&words))),
        Doubt::Backwards => "Say who is to attack, and whom.".to_owned(),
        Doubt::Corrected => CORRECTED.to_owned(),
    };
    Some(Mistake::new(why))
}
