//! Cuts a line into who, does what, and the rest, before any name is looked up.

use super::Task;
use crate::games::campaign::force::Posture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    March,
    /// A march that seeks battle.
    Attack,
    Halt,
    Avoid,
    Fight,
    StayInFort,
    Besiege,
    Storm,
    Detach,
    Merge,
    Give,
}

/// Longer phrases come before those that they start with.
const VERBS: &[(Verb, &[&str])] = &[
    (
        Verb::StayInFort,
        &["stay in fort", "stays in fort", "stay inside fort", "remain in fort", "hold fort"],
    ),
    (
        Verb::Avoid,
        &[
            "avoid battle",
            "avoids battle",
            "avoid combat",
            "avoid enemy",
            "avoid",
            "avoids",
            "evade",
        ],
    ),
    (
        Verb::Fight,
        &["stand and fight", "give battle", "fight", "fights", "sally out", "sally", "break out"],
    ),
    (Verb::Besiege, &["besiege", "besieges", "lay siege", "siege"]),
    (Verb::Storm, &["storm", "storms", "assault"]),
    (Verb::Attack, &["attack", "attacks", "relieve"]),
    (
        Verb::March,
        &["march", "marches", "move", "moves", "send", "go", "goes", "advance", "advances"],
    ),
    (
        Verb::March,
        &["retreat", "retreats", "withdraw", "fall back", "return", "sail", "sails", "ride"],
    ),
    (Verb::Halt, &["hold position", "stay put", "stand fast", "halt", "halts", "hold", "holds"]),
    (Verb::Halt, &["stay", "stays", "stop", "wait", "remain"]),
    (Verb::Detach, &["detach", "split off", "split"]),
    (Verb::Merge, &["merge", "merges", "join", "joins", "combine"]),
    (Verb::Give, &["give", "hand over", "transfer"]),
];

pub const TOWARD: &[&str] = &["to", "toward", "towards", "on", "for", "into", "onto"];
pub const VIA: &[&str] = &["via", "through"];
pub const AND: &[&str] = &[",", "and", "then"];
/// Words that give an order its shape, and so cannot be in a name.
pub const JOINTS: &[&str] = &["to", "via", "through", "into", "from", "as", "forced", ",", ":"];

impl Verb {
    /// The order that it makes with no more words.
    pub fn task(self) -> Option<Task> {
        Some(match self {
            Verb::Halt => Task::Halt,
            Verb::Avoid => Task::Posture(Posture::Avoid),
            Verb::Fight => Task::Posture(Posture::Fight),
            Verb::StayInFort => Task::Posture(Posture::Fort),
            Verb::Besiege => Task::Besiege,
            Verb::Storm => Task::Storm,
            Verb::March | Verb::Attack | Verb::Detach | Verb::Merge | Verb::Give => return None,
        })
    }

    /// The verb that these words start with, and the words after it.
    pub fn starting<'a, 'w>(words: &'a [&'w str]) -> Option<(Verb, &'a [&'w str])> {
        Self::phrases().find_map(|(verb, phrase)| {
            let length = phrase.split(' ').count();
            let (start, rest) = words.split_at_checked(length)?;
            phrase.split(' ').eq(start.iter().copied()).then_some((verb, rest))
        })
    }

    pub fn first_in(words: &[&str]) -> Option<Verb> {
        (0..words.len()).find_map(|at| Some(Verb::starting(&words[at..])?.0))
    }

    pub fn phrases() -> impl Iterator<Item = (Verb, &'static str)> {
        VERBS.iter().flat_map(|&(verb, phrases)| phrases.iter().map(move |&phrase| (verb, phrase)))
    }
}

pub struct Clause<'a> {
    /// Who is to do it; empty if the line does not say.
    pub subject: &'a [&'a str],
    pub verb: Verb,
    /// Whether the verb was written: "Greene to Camden" has none.
    pub explicit: bool,
    pub rest: &'a [&'a str],
    /// What was tacked on, as in "... and avoid".
    pub riders: Vec<Task>,
}

/// Takes out the words that make a march a forced one, and says whether there were any.
pub fn take_forced(words: &mut Vec<&str>) -> bool {
    let is_march = |word: Option<&&str>| matches!(word, Some(&"march" | &"marches"));
    let at = (0..words.len()).find(|&at| {
        // "Greene's force marches" is no forced march.
        let possessive = words[..at].last().is_some_and(|word| word.ends_with('s'));
        words[at] == "forced" || words[at] == "force" && !possessive && is_march(words.get(at + 1))
    });
    let Some(at) = at else { return false };
    words.remove(at);
    if at + 1 == words.len() && is_march(words.last()) {
        words.pop();
    }
    while words.pop_if(|word| matches!(*word, "by" | "a" | ",")).is_some() {}
    true
}

impl<'a> Clause<'a> {
    pub fn of(words: &'a [&'a str]) -> Option<Clause<'a>> {
        let (words, riders) = take_riders(words);
        let at = (0..words.len())
            .find(|&at| words[at] == "to" || Verb::starting(&words[at..]).is_some())?;
        let (before, from) = words.split_at(at);
        // "Greene to avoid" has a verb after all.
        let found = Verb::starting(from).or(Verb::starting(&from[1..]).filter(|_| at > 0));
        let (verb, after) = found.unwrap_or((Verb::March, from));
        let (subject, rest) = match verb {
            _ if at > 0 => (trim(before), after),
            Verb::Detach => (before, after),
            Verb::Merge => cut(after, &["into", "with", "to"]),
            _ => cut(after, &[TOWARD, VIA, &["from", "at", "in"]].concat()),
        };
        Some(Clause { subject, verb, explicit: found.is_some(), rest, riders })
    }
}

fn take_riders<'a>(mut words: &'a [&'a str]) -> (&'a [&'a str], Vec<Task>) {
    let mut riders = Vec::new();
    while let Some(at) = words.iter().rposition(|word| AND.contains(word)) {
        let (before, after) = (trim(&words[..at]), &words[at + 1..]);
        let is_order = before.contains(&"to") || Verb::first_in(before).is_some();
        let rider = match Verb::starting(after) {
            Some((verb, [] | ["it" | "there" | "fort"])) if is_order => verb.task(),
            _ => None,
        };
        let Some(rider) = rider else { break };
        // "March to Camden and hold" means only that the march ends there.
        riders.extend((rider != Task::Halt).then_some(rider));
        words = before;
    }
    riders.reverse();
    (words, riders)
}

/// The words before the first of these joints, and the words from it on.
pub fn cut<'a>(words: &'a [&'a str], joints: &[&str]) -> (&'a [&'a str], &'a [&'a str]) {
    let at = words.iter().position(|word| joints.contains(word)).unwrap_or(words.len());
    (trim(&words[..at]), &words[at..])
}

/// Without one of these words at the start.
pub fn skip<'a>(words: &'a [&'a str], joints: &[&str]) -> &'a [&'a str] {
    words.split_first().filter(|(first, _)| joints.contains(first)).map_or(words, |(_, rest)| rest)
}

/// Without commas and the like at either end.
pub fn trim<'a>(mut words: &'a [&'a str]) -> &'a [&'a str] {
    loop {
        words = match words {
            [first, rest @ ..] if AND.contains(first) => rest,
            [rest @ .., last] if AND.contains(last) => rest,
            _ => return words,
        };
    }
}

/// The items of "a, b and c".
pub fn items<'a>(words: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    words.split(|word| AND.contains(word)).filter(|item| !item.is_empty())
}
