//! Boils a line's words down to the few that the grammar knows.

use crate::board::Square;
use crate::words::nearest;

/// Each word of the grammar, and the others that mean the same.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("forward", &["forwards", "fwd", "advance", "advances"]),
    ("back", &["backward", "backwards", "retreat", "retreats", "retire", "retires"]),
    ("fire", &["fires", "shoot", "shoots", "volley"]),
    ("charge", &["charges"]),
    ("hold", &["holds", "stay", "stays", "stand", "stands", "wait", "waits", "halt", "stop"]),
    ("face", &["faces", "facing", "turn", "turns", "wheel", "rotate"]),
    (
        "move",
        &["moves", "go", "goes", "step", "steps", "sidestep", "march", "marches", "ride", "rides"],
    ),
    ("limber", &["limbers", "hitch"]),
    ("unlimber", &["unlimbers", "unhitch"]),
    ("deploy", &["deploys", "place", "put"]),
    ("join", &["joins", "attach", "attaches"]),
    ("ally", &["allies", "alliance"]),
    ("officer", &["general", "commander", "colonel", "captain"]),
    ("grenadiers", &["grenadier"]),
    ("gun", &["guns", "cannon", "cannons", "artillery"]),
    ("company", &["companies", "unit", "units", "co", "coy"]),
    ("all", &["everyone", "everybody"]),
    ("rest", &["others"]),
    ("square", &["squares", "space", "spaces", "times"]),
    ("around", &["about", "round"]),
    (",", &["and", "then"]),
    ("1", &["one", "1st", "once"]),
    ("2", &["two", "2nd"]),
    ("3", &["three", "3rd"]),
    ("4", &["four", "4th"]),
    ("5", &["five", "5th"]),
    ("6", &["six", "6th"]),
    ("7", &["seven", "7th"]),
];

const FILLERS: &[&str] = &[
    ":", "the", "my", "our", "an", "number", "will", "should", "now", "straight", "fall", "falls",
];

/// The words that tell a unit to do something.
pub const VERBS: &[&str] = &[
    "forward", "ahead", "back", "left", "right", "fire", "charge", "hold", "face", "move",
    "limber", "unlimber", "deploy", "join", "attack",
];

const OTHER_SPELLINGS: &[&str] = &[
    "north",
    "east",
    "south",
    "west",
    "officer",
    "grenadiers",
    "company",
    "ally",
    "advance",
    "retreat",
    "shoot",
    "turn",
    "red",
    "blue",
    "green",
    "yellow",
    "gun",
    "cannon",
];

pub fn plain(word: &str) -> &str {
    let entry = SYNONYMS.iter().find(|(_, others)| others.contains(&word));
    entry.map_or(word, |(plain, _)| plain)
}

pub fn tidy(words: &[&str]) -> Vec<String> {
    let mut tidy: Vec<String> = Vec::new();
    for word in words.iter().flat_map(|word| pieces(word)) {
        let word = plain(word);
        match tidy.last_mut() {
            _ if FILLERS.contains(&word) => {}
            Some(last) if last == "," && word == "," => {}
            // "H 4" is a square, and "no. 4" a company.
            Some(last) if number(word).is_some() && is_column(last) => last.push_str(word),
            Some(last) if number(word).is_some() && last == "no" => *last = word.to_owned(),
            _ => tidy.push(word.to_owned()),
        }
    }
    tidy
}

/// "about-face" and "3-forward" are two words each; "1-3" and "un-limber" are one.
fn pieces(word: &str) -> Vec<&str> {
    match word.split_once('-') {
        Some(("un", "limber")) => vec!["unlimber"],
        Some((first, second)) if number(first).is_none() || number(second).is_none() => {
            vec![first, second]
        }
        _ => vec![word],
    }
}

fn is_column(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'p'])
}

pub fn number(word: &str) -> Option<u32> {
    word.parse().ok()
}

pub fn square(word: &str) -> Option<Square> {
    word.parse::<Square>().ok().filter(|square| square.col < 26)
}

/// The word of the grammar that this one is a slip for, or else itself.
pub fn respell(word: &str) -> &str {
    let known = SYNONYMS.iter().any(|(plain, _)| *plain == word) || VERBS.contains(&word);
    if known || word.len() < 3 || word.contains(|c: char| c.is_ascii_digit()) {
        return word;
    }
    nearest(word, VERBS.iter().chain(OTHER_SPELLINGS)).map_or(word, |meant| plain(meant))
}
