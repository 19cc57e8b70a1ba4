//! Finds the force or place that some words mean, and says what can be a name.

use super::grammar::{AND, JOINTS, TOWARD, Verb};
use crate::words::{fold, nearest};
use itertools::Itertools;

const LONGEST_NAME: usize = 30;
/// Shorter beginnings of a word match too much.
const SHORTEST_PART: usize = 3;

/// Words that an order or the referee would take for something else.
const RESERVED: &[&str] = &[
    "all", "everyone", "at", "in", "with", "force", "ready", "preview", "cancel", "delegate",
    "tell", "status", "resend", "help", "rules", "extend", "away", "timezone", "draw", "resign",
    "quit", "confirm", "please", "pls", "thanks", "thx",
];

/// A line's words in the one spelling that names are compared in.
pub fn plain<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let parts = words.iter().flat_map(|word| word.split('-'));
    let spelt = parts.map(|word| match word {
        "ft" => "fort",
        "saint" => "st",
        ":" => ",",
        word => word,
    });
    spelt.filter(|word| !matches!(*word, "" | "the")).collect()
}

pub fn plain_name(name: &str) -> String {
    plain(&fold(name).split(' ').collect_vec()).join(" ")
}

pub enum Found<T> {
    One(T),
    Several(Vec<T>),
    Misspelt(T),
    Nothing,
}

/// Things that go by names.
pub struct Gazetteer<T>(Vec<(String, T)>);

impl<T: Copy + PartialEq> Gazetteer<T> {
    pub fn new<'a>(named: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        Self(named.into_iter().map(|(name, thing)| (plain_name(name), thing)).collect())
    }

    pub fn exactly(&self, typed: &[&str]) -> Option<T> {
        let typed = typed.concat();
        self.matching(|name| name.chars().filter(|&c| c != ' ').eq(typed.chars())).first().copied()
    }

    /// By its whole name; or else by whole words of it, their beginning, or a near spelling.
    pub fn find(&self, typed: &[&str]) -> Found<T> {
        if let Some(thing) = self.exactly(typed) {
            return Found::One(thing);
        }
        let text = typed.join(" ");
        if text.len() < SHORTEST_PART {
            return Found::Nothing;
        }
        for part in [format!(" {text} "), format!(" {text}")] {
            match &self.matching(|name| format!(" {name} ").contains(&part))[..] {
                [] => {}
                &[thing] => return Found::One(thing),
                several => return Found::Several(several.to_vec()),
            }
        }
        let names = || self.0.iter().map(|(name, _)| name.as_str());
        let words =
            names().flat_map(|name| name.split(' ')).filter(|word| word.len() > SHORTEST_PART);
        let near = nearest(&text, names()).or_else(|| nearest(&text, words.unique()));
        match near.map(|near| self.find(&near.split(' ').collect_vec())) {
            Some(Found::One(thing)) => Found::Misspelt(thing),
            _ => Found::Nothing,
        }
    }

    /// The first whose whole name is somewhere among the words.
    pub fn mentioned(&self, words: &[&str]) -> Option<T> {
        let line = format!(" {} ", words.join(" "));
        let mentions = self.0.iter().filter_map(|(name, thing)| {
            let at = line.find(&format!(" {name} ")).or(line.find(&format!(" {name}s ")))?;
            Some((at, std::cmp::Reverse(name.len()), *thing))
        });
        mentions.min_by_key(|&(at, length, _)| (at, length)).map(|(.., thing)| thing)
    }

    /// As `find`, but "General Greene's army" is Greene.
    pub fn find_person(&self, typed: &[&str]) -> Found<T> {
        if let Some(thing) = self.exactly(typed) {
            return Found::One(thing);
        }
        let name = match typed {
            ["general" | "gen" | "colonel" | "col" | "lord" | "my", name @ ..] => name,
            name => name,
        };
        match name {
            [name @ .., "army" | "force" | "forces" | "column" | "men" | "troops" | "corps"] => {
                let owner = name.concat();
                let owner = owner.strip_suffix('s').and_then(|owner| self.exactly(&[owner]));
                owner.map_or_else(|| self.find(name), Found::One)
            }
            name => self.find(name),
        }
    }

    fn matching(&self, test: impl Fn(&str) -> bool) -> Vec<T> {
        self.0.iter().filter(|(name, _)| test(name)).map(|(_, thing)| *thing).collect()
    }
}

/// Why players could not write this name in an order.
pub fn fault_in_place_name(name: &str) -> Option<String> {
    let plain = plain_name(name);
    let words = plain.split(' ').collect_vec();
    if name.chars().count() > LONGEST_NAME {
        return Some(format!("a name has {LONGEST_NAME} letters at most"));
    }
    let is_fit = |c: char| {
        c.is_alphanumeric() || " .-'\u{2019}".contains(c) || ('\u{300}'..='\u{36f}').contains(&c)
    };
    if !plain.starts_with(char::is_alphabetic)
        || !name.starts_with(char::is_alphabetic)
        || !name.chars().all(is_fit)
    {
        return Some("a name starts with a letter, and has no signs but . - and '".to_owned());
    }
    let joint = words.iter().find(|word| JOINTS.contains(word));
    joint.map(|word| format!("\"{word}\" is a word of the orders, so it cannot be in a name"))
}

/// A force's name comes before the verb, so it must not look like one.
pub fn fault_in_force_name(name: &str) -> Option<String> {
    let plain = plain_name(name);
    let words = plain.split(' ').collect_vec();
    let is_taken = |at: &usize| {
        let word = &words[*at];
        RESERVED.contains(word)
            || [TOWARD, AND].concat().contains(word)
            || Verb::starting(&words[*at..]).is_some()
    };
    fault_in_place_name(name).or_else(|| {
        let word = words[(0..words.len()).find(is_taken)?];
        Some(format!("\"{word}\" is a word of the orders, so it cannot be in a name"))
    })
}
