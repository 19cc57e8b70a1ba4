//! Lines that are no orders, but were surely meant to be.

use super::vocabulary::{VERBS, number, plain, respell, square};
use super::{MAX_WORDS, Reader, Words};
use crate::board::Facing;
use crate::games::grandsons::order::OFFICER;
use crate::words::Mistake;
use itertools::Itertools;

/// "At 3" is a time, "turn 3" a heading, and "only 3" a head count.
const NOT_BEFORE_A_UNIT: &[&str] = &[
    "at", "by", "in", "until", "after", "before", "around", "about", "turn", "a", "only", "have",
    "has", "got", "lost", "your",
];

impl Reader<'_> {
    /// A line that would be an order with one word mended or added.
    pub fn misspelt(&self, words: Words<'_>) -> Option<Mistake> {
        let (why, mended) = Some(words).filter(|words| words.len() <= MAX_WORDS).and_then(mend)?;
        Some(match self.line(&mended)? {
            Ok(orders) => match &orders[..] {
                [order] => Mistake::new(why).suggest(order).about(order.unit()),
                _ => Mistake::new(why).suggest(mended.join(" ").replace(" ,", ",")),
            },
            Err(mistake) => Mistake { why: format!("{why} {}", mistake.why), ..mistake },
        })
    }

    /// A line that names one of the writer's units together with a square or an order word.
    pub fn garbled(&self, typed: Words<'_>) -> Option<Mistake> {
        if matches!(typed, ["ally", _] | ["ally", "with", _]) {
            return Some(self.no_such_ally());
        }
        (0..typed.len()).find(|&at| is_order_word(&typed[at..]))?;
        let preceding = [""].iter().chain(typed);
        let mut names =
            preceding.zip(typed).filter(|(before, _)| !NOT_BEFORE_A_UNIT.contains(before));
        let forbids = typed.iter().any(|word| ["dont", "not", "never", "except"].contains(word));
        let mistake = names.find_map(|(before, word)| match plain(word) {
            // A number in words is a company only when it is called one.
            name if number(name).is_some() => {
                (name == *word || plain(before) == "company").then(|| self.unread(name))?
            }
            name @ ("grenadiers" | "gun" | OFFICER) => self.unread(name),
            _ => None,
        })?;
        Some(match mistake.unit.clone().filter(|unit| forbids && unit != OFFICER) {
            Some(company) => mistake.suggest(format!("{company} hold")),
            None => mistake,
        })
    }

    fn unread(&self, name: &str) -> Option<Mistake> {
        let why = "I could not read this as an order.";
        if name == OFFICER {
            let why = format!("{why} The officer can join a company or ride to a square.");
            let mistake = Mistake::new(why).suggest(self.officer_stays()).about(OFFICER);
            return self.army.officer.map(|_| mistake);
        }
        let company = self.one_company(&[name])?.ok()?;
        let why = format!("{why} Write the company's number, then one or two things to do.");
        Some(Mistake::new(why).suggest(self.plain_order(&company)).about(company.tag.number))
    }
}

/// What is wrong with the words, and the words as they were probably meant.
fn mend<'w>(words: Words<'w>) -> Option<(String, Vec<&'w str>)> {
    let respelt = words.iter().map(|word| respell(word)).collect_vec();
    if let Some((typed, _)) = words.iter().zip(&respelt).find(|(typed, meant)| typed != meant) {
        return Some((format!("I do not know the word \"{typed}\"."), respelt));
    }
    if let Some(at) = words.iter().position(|word| *word == "attack") {
        let why = "To attack, say \"fire\" or \"charge\".".to_owned();
        return Some((why, [&words[..at], &["charge"], &words[at + 1..]].concat()));
    }
    let at = words.iter().position(|word| word.parse::<Facing>().is_ok())?;
    let why = format!("Say \"face {0}\" to turn, or \"move {0}\" to step that way.", words[at]);
    Some((why, [&words[..at], &["face"], &words[at..]].concat()))
}

/// Whether the first of these words tells a unit what to do or where to go.
fn is_order_word(words: Words<'_>) -> bool {
    match words {
        // "3 March" is a date, and "turn 3" or "your turn" no wheeling.
        [] | ["march", ..] | ["turn"] => false,
        ["turn", next, ..] if number(next).is_some() => false,
        [word, ..] => VERBS.contains(&plain(word)) || square(word).is_some(),
    }
}
