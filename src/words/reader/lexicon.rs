//! Looks words up in the vocabulary, allowing for inflection.

use super::everyday::EVERYDAY;
use super::index::{Index, first_word, phrases};
use super::sense::{Sense, Tense};
use super::tokens::{Token, TokenKind};
use super::vocabulary::{VERBS, WORDS};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::sync::LazyLock;

/// The past tenses that do not end in "ed", each with its base form.
const IRREGULAR_PASTS: &str = "went go, gone go, sent send, rode ride, ran run, brought bring, came come, took take, taken take, \
    held hold, stood stand, sat sit, kept keep, fell fall, fallen fall, shot shoot, threw throw, thrown throw, gave give, \
    given give, fought fight, met meet, led lead, fled flee, withdrew withdraw, withdrawn withdraw, drove drive, struck strike, \
    broke break, broken break, got get, blew blow, swung swing, dug dig, built build, hid hide, began begin, laid lay, drew draw, \
    drawn draw";

/// These may stand anywhere in a verb's phrase: "hold your fire" is "hold fire".
const DETERMINERS: &[&str] = &["the", "my", "our", "your", "his", "her", "its", "their"];

/// One phrase of the vocabulary.
struct Phrase {
    /// Its words after the first.
    rest: &'static str,
    sense: Sense,
    is_loose: bool,
}

static ORDERS: LazyLock<Index<Phrase>> = LazyLock::new(|| {
    let verbs = VERBS.iter().map(|&(verb, row)| (Sense::Verb(verb, Tense::Base), row));
    let mut index = Index::with_capacity(3_000);

    for (sense, row) in WORDS.iter().copied().chain(verbs) {
        for (phrase, is_loose) in phrases(row) {
            let (first, rest) = first_word(phrase);
            index.add(first, Phrase { rest, sense, is_loose });
        }
    }
    index
});

static EVERYDAY_WORDS: LazyLock<FxHashSet<&'static str>> = LazyLock::new(|| {
    let mut words = FxHashSet::with_capacity_and_hasher(1_000, FxBuildHasher);
    words.extend(EVERYDAY.split_ascii_whitespace());
    words
});

/// What the words at some point of a line mean, and how many they are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub sense: Sense,
    pub length: usize,
    pub is_loose: bool,
}

impl Found {
    pub fn word(sense: Sense, is_loose: bool) -> Self {
        Self { sense, length: 1, is_loose }
    }
}

/// The longest phrase that starts with `first` and goes on as the tokens do. Of two as long, the
/// one that is listed first.
fn longest(first: &str, following: &[Token], wanted: impl Fn(Sense) -> bool) -> Option<Found> {
    let fitting = ORDERS.get(first).filter(|phrase| wanted(phrase.sense)).filter_map(|phrase| {
        let mut length = 1;
        for word in phrase.rest.split_ascii_whitespace() {
            let next = following.get(length - 1)?;
            let is_passed =
                phrase.sense.verb().is_some() && next.text != word && next.is_word(DETERMINERS);
            length += usize::from(is_passed);

            following.get(length - 1).filter(|token| token.text == word)?;
            length += 1;
        }
        Some(Found { sense: phrase.sense, length, is_loose: phrase.is_loose })
    });
    fitting.max_by_key(|found| found.length)
}

/// The meaning of the words that the tokens start with.
pub(super) fn look_up(tokens: &[Token]) -> Found {
    let (token, following) = (&tokens[0], &tokens[1..]);
    let mark = match token.kind {
        TokenKind::Square(square) => Some(Sense::Square(square)),
        TokenKind::Comma => Some(Sense::Comma),
        TokenKind::Colon => Some(Sense::Colon),
        TokenKind::Arrow => Some(Sense::Link(super::sense::Link::To)),
        TokenKind::Stop => Some(Sense::Stop),
        TokenKind::Question => Some(Sense::QuestionMark),
        TokenKind::Number(number) if token.is_in_figures() => Some(Sense::Number(number)),
        _ => None,
    };
    if let Some(sense) = mark {
        return Found::word(sense, false);
    }

    let exact = longest(&token.text, following, |_| true);
    // Of those as long, the last here is taken.
    let found = [inflected(&token.text, following), exact]
        .into_iter()
        .flatten()
        .max_by_key(|found| found.length);

    found.unwrap_or_else(|| match token.kind {
        TokenKind::Number(number) => Found::word(Sense::Number(number), false),
        _ if is_everyday(&token.text) => Found::word(Sense::Filler, true),
        _ if (token.text.len() > 4 && token.text.ends_with("ed") || token.text == "used") => {
            Found::word(Sense::Past, true)
        }
        _ => Found::word(Sense::Unknown, true),
    })
}

fn inflected(word: &str, following: &[Token]) -> Option<Found> {
    let (stems, tense) = stems(word)?;
    let is_verb = |sense| matches!(sense, Sense::Verb(..));
    let found = stems
        .iter()
        .filter_map(|stem| longest(stem, following, is_verb))
        .max_by_key(|found| found.length)?;

    let sense = Sense::Verb(found.sense.verb()?, tense);
    Some(Found { sense, is_loose: found.is_loose || tense != Tense::Present, ..found })
}

/// The base forms that a word could be an inflection of.
fn stems(word: &str) -> Option<(Vec<String>, Tense)> {
    if word == "has" {
        return Some((vec!["have".to_owned()], Tense::Present));
    }
    if let Some(stem) = word.strip_suffix('s').filter(|stem| stem.len() > 1) {
        let mut stems = vec![stem.to_owned()];
        stems.extend(stem.strip_suffix('e').map(str::to_owned));
        stems.extend(stem.strip_suffix("ie").map(|stem| format!("{stem}y")));
        return Some((stems, Tense::Present));
    }

    let regular = (word.strip_suffix("ing").map(|stem| (stem, Tense::Gerund)))
        .or(word.strip_suffix("ed").map(|stem| (stem, Tense::Past)))
        .filter(|(stem, _)| stem.len() > 1);
    let Some((stem, tense)) = regular else {
        static PASTS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
            IRREGULAR_PASTS.split(", ").filter_map(|pair| pair.split_once(' ')).collect()
        });
        return PASTS.get(word).map(|base| (vec![(*base).to_owned()], Tense::Past));
    };

    // "Moved", "stopped" and "sallied".
    let mut stems = vec![stem.to_owned(), format!("{stem}e")];
    let (head, last) = stem.split_at(stem.len() - 1);
    stems.extend(head.ends_with(last).then(|| head.to_owned()));
    stems.extend((last == "i").then(|| format!("{head}y")));
    Some((stems, tense))
}

pub(super) fn is_everyday(word: &str) -> bool {
    let is_present = |(stems, tense): (Vec<String>, Tense)| {
        tense != Tense::Past && stems.iter().any(|stem| EVERYDAY_WORDS.contains(stem.as_str()))
    };
    EVERYDAY_WORDS.contains(word) || stems(word).is_some_and(is_present)
}

/// What a table has for a word, or else for a base form of it.
pub(super) fn entry_for<T: Copy>(word: &str, table: &FxHashMap<&str, T>) -> Option<T> {
    let by_stem = || stems(word)?.0.iter().find_map(|stem| table.get(stem.as_str()));
    table.get(word).or_else(by_stem).copied()
}

/// The single words whose misspellings are worth mending, each with its sense.
pub(super) fn order_words() -> &'static [(&'static str, Sense)] {
    static WORDS: LazyLock<Vec<(&str, Sense)>> = LazyLock::new(|| {
        const ALSO: [&str; 9] = [
            "friends",
            "cavalry",
            "infantry",
            "artillery",
            "everybody",
            "dragoons",
            "retreat",
            "against",
            "through",
        ];
        let phrases =
            ORDERS.words().flat_map(|word| ORDERS.get(word).map(move |phrase| (word, phrase)));
        let single = phrases.filter(|(word, phrase)| phrase.rest.is_empty() && word.len() > 3);
        let plain = single.filter(|(word, phrase)| {
            (!phrase.is_loose || ALSO.contains(word)) && !phrase.sense.is_idle()
        });

        let mut words: Vec<_> = plain.map(|(word, phrase)| (word, phrase.sense)).collect();
        words.sort_by_key(|(word, _)| *word);
        words
    });
    &WORDS
}
