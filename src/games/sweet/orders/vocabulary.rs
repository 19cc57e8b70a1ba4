//! The words that orders are made of: verbs and their synonyms, squares, and words that add nothing.

use crate::board::Square;
use crate::games::sweet::table::Field;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Deploy,
    Move,
    Advance,
    Retire,
    Charge,
    Fire,
    Throw,
    Skirmish,
    Engage,
    Follow,
    Hold,
    HoldFire,
    ResumeFire,
    Open,
    Close,
    Split,
    Merge,
    Defend,
}

/// Longer phrases come before the words that they start with. A word may also end in "s".
pub const VERBS: &[(&[&str], Verb)] = &[
    (&["hold", "your", "fire"], Verb::HoldFire),
    (&["hold", "fire"], Verb::HoldFire),
    (&["cease", "fire"], Verb::HoldFire),
    (&["ceasefire"], Verb::HoldFire),
    (&["stop", "firing"], Verb::HoldFire),
    (&["resume", "fire"], Verb::ResumeFire),
    (&["resume", "firing"], Verb::ResumeFire),
    (&["fire", "at", "will"], Verb::ResumeFire),
    (&["open", "fire"], Verb::Fire),
    (&["open", "order"], Verb::Open),
    (&["spread", "out"], Verb::Open),
    (&["close", "order"], Verb::Close),
    (&["close", "ranks"], Verb::Close),
    (&["close", "up"], Verb::Close),
    (&["hold", "position"], Verb::Hold),
    (&["stand", "fast"], Verb::Hold),
    (&["stay", "put"], Verb::Hold),
    (&["fall", "back"], Verb::Retire),
    (&["pull", "back"], Verb::Retire),
    (&["throw", "grenade"], Verb::Throw),
    (&["deploy"], Verb::Deploy),
    (&["place"], Verb::Deploy),
    (&["put"], Verb::Deploy),
    (&["move"], Verb::Move),
    (&["march"], Verb::Move),
    (&["go"], Verb::Move),
    (&["send"], Verb::Move),
    (&["ride"], Verb::Move),
    (&["advance"], Verb::Advance),
    (&["retreat"], Verb::Retire),
    (&["retire"], Verb::Retire),
    (&["withdraw"], Verb::Retire),
    (&["charge"], Verb::Charge),
    (&["attack"], Verb::Charge),
    (&["melee"], Verb::Charge),
    (&["fire"], Verb::Fire),
    (&["shoot"], Verb::Fire),
    (&["bombard"], Verb::Fire),
    (&["throw"], Verb::Throw),
    (&["skirmish"], Verb::Skirmish),
    (&["engage"], Verb::Engage),
    (&["follow"], Verb::Follow),
    (&["hold"], Verb::Hold),
    (&["halt"], Verb::Hold),
    (&["stop"], Verb::Hold),
    (&["stay"], Verb::Hold),
    (&["stand"], Verb::Hold),
    (&["open"], Verb::Open),
    (&["close"], Verb::Close),
    (&["split"], Verb::Split),
    (&["detach"], Verb::Split),
    (&["merge"], Verb::Merge),
    (&["join"], Verb::Merge),
    (&["defend"], Verb::Defend),
];

/// The verb that these words begin with, and the words used.
pub fn verb(words: &[&str]) -> Option<(Verb, usize)> {
    let is =
        |(known, typed): (&&str, &&str)| matches!(typed.strip_prefix(known), Some("" | "s" | "es"));
    let starts = |phrase: &[&str]| phrase.len() <= words.len() && phrase.iter().zip(words).all(is);
    VERBS.iter().find(|(phrase, _)| starts(phrase)).map(|(phrase, verb)| (*verb, phrase.len()))
}

/// A word as a square, even one a little off the table.
pub fn square(field: &Field, word: &str) -> Option<Square> {
    let letters = word.find(|letter: char| letter.is_ascii_digit())?;
    let most_letters = if field.land.ground().cols() > 26 { 2 } else { 1 };
    (1..=most_letters).contains(&letters).then(|| word.parse().ok())?
}

/// Drops the words that add nothing, joins "H 4", and spells "1-4" out.
pub fn tidy<'a>(field: &Field, words: &[&'a str]) -> Vec<Cow<'a, str>> {
    const LONGEST_RUN: u16 = 30;
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut parts: Vec<Cow<'a, str>> = Vec::new();
    for word in words {
        let run = word
            .split_once('-')
            .and_then(|(a, b)| a.parse::<u16>().ok().zip(b.parse::<u16>().ok()));
        match run.filter(|(first, last)| first < last && last - first < LONGEST_RUN) {
            Some((first, last)) => parts.extend((first..=last).map(|it| it.to_string().into())),
            None => parts.extend(word.split('-').filter(|it| !it.is_empty()).map(Cow::from)),
        }
    }
    let mut tidied: Vec<Cow<'a, str>> = Vec::with_capacity(parts.len());
    for word in parts {
        match (tidied.last().map(AsRef::as_ref), word.as_ref()) {
            (_, ":" | "the" | "my" | "our" | "their" | "enemy" | "unit" | "units") => continue,
            (Some("no" | "number" | "numbers"), _) if is_number(&word) => drop(tidied.pop()),
            (Some(letter), _) if letter.len() == 1 && is_number(&word) => {
                let joined = format!("{letter}{word}");
                if square(field, &joined).is_some() {
                    tidied.pop();
                    tidied.push(joined.into());
                    continue;
                }
            }
            _ => {}
        }
        tidied.push(word);
    }
    tidied
}
