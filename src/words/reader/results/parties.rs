//! Finds the sides, units and generals that a result names.

use super::vocabulary::{Word, look_up};
use crate::board::{Arm, Engagement, Muster, Regiment, Seat, UnitId};
use crate::words::reader::lexicon::is_everyday;
use crate::words::reader::names::{name_key, name_words, side_words};
use crate::words::reader::spelling;
use crate::words::reader::tokens::{Token, TokenKind};
use crate::words::reader::vocabulary::TITLES;
use itertools::Itertools;
use std::collections::BTreeSet;

/// No name is found over more tokens than this.
const LONGEST_NAME: usize = 16;
/// What an army of several sides is called, unless some side has such a name itself.
const OF_ALLIES: &[&str] = &["allies", "allied", "coalition"];

/// They may stand before a general's name, as titles do. In an order they can also stand for him.
const RANKS: &str = "colonel captain";

/// All that some words could mean. "Edward" may be a side and its general, and the verb decides.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Party {
    pub sides: Vec<usize>,
    pub units: Vec<UnitId>,
    pub generals: Vec<String>,
}

#[derive(Debug)]
enum Who {
    Side,
    Unit(UnitId),
    General(String),
}

#[derive(Debug)]
struct Entry {
    who: Who,
    side: usize,
    name: Vec<String>,
    /// Other words for it, such as its kind of troops.
    kind: Vec<String>,
    /// The words that can say whose it is.
    owners: Vec<String>,
}

/// How well some words name an entry, the best last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Kind,
    Part,
    Whole,
}

/// Everybody on one field, by the words that they answer to.
#[derive(Debug)]
pub(super) struct Parties {
    entries: Vec<Entry>,
    /// All those words.
    known: BTreeSet<String>,
    own: Option<usize>,
}

impl Parties {
    pub fn of(engagement: &Engagement, own: Option<usize>) -> Self {
        let mut sides = engagement.sides.iter().flat_map(Muster::sides);
        let is_taken = sides.any(|side| OF_ALLIES.contains(&side.as_str()));
        let of_allies = if is_taken { &[] } else { OF_ALLIES };

        let armies = engagement.sides.iter().enumerate();
        let entries = armies.flat_map(|(side, army)| entries(side, army, of_allies)).collect_vec();
        Self { known: entries.iter().flat_map(Entry::words).cloned().collect(), entries, own }
    }

    /// The longest name that these tokens start with: who it is, its length, and whether it is
    /// the whole of some name. There is one of `words` for each token.
    pub fn find(&self, tokens: &[Token], words: &[TypedWord]) -> Option<(Party, usize, bool)> {
        let (side, skipped) = match look_up(tokens) {
            Some((Word::Our, length)) => (self.own, length),
            Some((Word::Their, length)) => (self.own.map(|own| 1 - own), length),
            _ => (None, 0),
        };

        let words = &words[skipped..];
        let first = words.first().filter(|word| self.known.contains(&word.key))?;
        let may_fit = |entry: &&Entry| {
            side.is_none_or(|side| entry.side == side) && entry.words().contains(&first.key)
        };
        let found = self.entries.iter().filter(may_fit).filter_map(|it| Some((it, it.fit(words)?)));
        let found = found.max_set_by_key(|(_, (length, _))| *length);

        let length = skipped + found.first()?.1.0;
        let is_whole = found.iter().any(|(_, (_, fit))| *fit == Fit::Whole);
        Some((party(&found), length, is_whole))
    }

    pub fn word(&self, typed: &str, token: &Token) -> TypedWord {
        let key = if &typed[token.span.clone()] == "US" { "usa".into() } else { name_key(token) };
        let is_number = matches!(token.kind, TokenKind::Number(_));
        let is_plain = is_number || look_up(std::slice::from_ref(token)).is_some() && key != "usa";

        let may_be_a_slip = token.kind == TokenKind::Word
            && key.len() > 4
            && !is_plain
            && !is_everyday(&token.text)
            && !self.known.contains(&key);
        let meant =
            may_be_a_slip.then(|| spelling::nearest(&key, self.known.iter().map(String::as_str)));

        TypedWord { key: meant.flatten().map(str::to_owned).unwrap_or(key), is_plain, is_number }
    }
}

/// A token as names are compared with it.
pub(super) struct TypedWord {
    key: String,
    /// It has a sense of its own, as "men" and "at" have in "men-at-arms".
    is_plain: bool,
    is_number: bool,
}

impl Entry {
    fn words(&self) -> impl Iterator<Item = &String> {
        self.name.iter().chain(&self.kind).chain(&self.owners)
    }

    /// How many of these words name it, and how well.
    fn fit(&self, words: &[TypedWord]) -> Option<(usize, Fit)> {
        let mut unused = self.name.iter().collect_vec();
        let (mut best, mut so_far, mut has_number) = (None, None, false);

        for (word, length) in words.iter().zip(1..=LONGEST_NAME) {
            if let Some(at) = unused.iter().position(|it| **it == word.key) {
                unused.remove(at);
                so_far = so_far.max((!word.is_plain).then_some(Fit::Part));
                has_number |= word.is_number;
                if unused.is_empty() && !(word.is_number && length == 1) {
                    so_far = Some(Fit::Whole);
                } else if word.is_plain {
                    continue;
                }
            } else if self.kind.contains(&word.key) && !word.is_plain {
                so_far = so_far.max(Some(Fit::Kind));
            } else if so_far.is_none() && self.owners.contains(&word.key) && !word.is_plain
                || length > 1 && ["the", "of"].contains(&word.key.as_str())
            {
                continue;
            } else {
                break;
            }

            // Outside a whole name, a number is somebody's loss.
            let fit = so_far.filter(|&fit| fit == Fit::Whole || !has_number);
            best = fit.map(|fit| (length, fit)).or(best);
        }
        best
    }
}

/// The best of each kind.
fn party(found: &[(&Entry, (usize, Fit))]) -> Party {
    let best = |is_it: fn(&Who) -> bool| {
        let of_kind = found.iter().filter(|(entry, _)| is_it(&entry.who));
        of_kind.max_set_by_key(|(_, (_, fit))| *fit)
    };
    let sides = best(|who| matches!(who, Who::Side));
    let generals = best(|who| matches!(who, Who::General(_)));

    // "Edward lost 400" is his army's loss, and not that of Edward's Household.
    let is_a_leader = sides.iter().chain(&generals).any(|(_, (_, fit))| *fit > Fit::Kind);
    let mut units = best(|who| matches!(who, Who::Unit(_)));
    units.retain(|(_, (_, fit))| *fit == Fit::Whole || !is_a_leader);

    let mut party = Party::default();
    for (entry, _) in [sides, generals, units].concat() {
        match &entry.who {
            Who::Side if party.sides.contains(&entry.side) => {}
            Who::Side => party.sides.push(entry.side),
            Who::Unit(unit) => party.units.push(*unit),
            Who::General(name) => party.generals.push(name.clone()),
        }
    }
    party
}

fn entries(side: usize, army: &Muster, of_allies: &[&str]) -> Vec<Entry> {
    let sides = army.sides();
    let mut of_army = sides.iter().flat_map(side_words).collect_vec();
    if sides.len() > 1 {
        of_army.extend(of_allies.iter().map(|&word| word.to_owned()));
        of_army.push(sides.iter().join(" and "));
    }
    let entry = |who, name: &str, kind: Vec<String>, owners: &[String]| Entry {
        who,
        side,
        name: name_words(name),
        kind,
        owners: owners.to_vec(),
    };

    let titles = sides.iter().map(Seat::as_str).chain([army.title.trim_end_matches(" army")]);
    let titles = titles.chain(army.general().map(|general| general.name.as_str()));
    let titles = titles.chain(of_army.iter().map(String::as_str));
    let mut entries = titles.map(|name| entry(Who::Side, name, Vec::new(), &[])).collect_vec();

    for force in &army.contingents {
        let Some(general) = &force.general else { continue };
        let kind = name_words(&format!("general commander {}", force.force));
        let of_side =
            [side_words(&force.seat.side()), name_words(RANKS), name_words(TITLES)].concat();
        entries.push(entry(Who::General(general.name.clone()), &general.name, kind, &of_side));
    }

    for unit in &army.regiments {
        let force = army.contingents.iter().find(|force| force.units.contains(&unit.id));
        let general = force.and_then(|force| force.general.as_ref()).map(|it| it.name.as_str());
        let leaders =
            [force.map_or(army.title.as_str(), |it| &it.force)].into_iter().chain(general);
        let owners =
            leaders.flat_map(name_words).chain(side_words(&army.side_of(unit.id))).collect_vec();
        entries.push(entry(Who::Unit(unit.id), &unit.name, kind_words(unit), &owners));
    }
    entries
}

fn kind_words(unit: &Regiment) -> Vec<String> {
    let arm = match unit.arm() {
        Arm::Foot => "foot infantry",
        Arm::Horse => "horse cavalry",
        Arm::Guns => "guns artillery cannon battery",
    };
    name_words(&format!("{} {arm}", unit.troop_name()))
}
