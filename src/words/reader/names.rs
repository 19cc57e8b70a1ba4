//! What a game lets its players name: units, places, armies and ground.

use super::results::Table;
use super::spelling;
use super::tokens::{Token, TokenKind, tokens};
use super::vocabulary::{NAME_SYNONYMS, SIDE_SYNONYMS};
use crate::board::{Facing, Ground, Seat, Square, Troop, UnitId};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// What takes orders: a unit, a company, an officer, a war's force.
    Unit,
    /// A regiment within a war's force.
    Regiment,
    Place,
    Army,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    Ours,
    Theirs,
    Nobodys,
}

/// One thing that a line can name. It holds only what the writer's seat may know.
#[derive(Clone, Debug)]
pub struct Thing {
    pub kind: Kind,
    pub whose: Whose,
    /// How the game's canonical orders write it.
    pub key: String,
    pub name: String,
    /// How a question to the player writes it.
    pub label: String,
    pub number: Option<u32>,
    pub troop: Option<Troop>,
    /// Its strength, if the writer knows it.
    pub figures: u32,
    pub square: Option<Square>,
    /// On a map without squares, the game's number for the place where it is.
    pub place: Option<usize>,
    /// The seat whose army it is, or is in.
    pub army: Option<Seat>,
    /// It is named after another unit, or is off the table, so a name means it only if nothing else fits.
    pub is_minor: bool,
    /// An order to "all" is meant for it.
    pub is_in_all: bool,
}

impl Thing {
    pub fn new(kind: Kind, whose: Whose, key: impl ToString, name: &str) -> Self {
        Self {
            kind,
            whose,
            key: key.to_string(),
            name: name.to_owned(),
            label: name.to_owned(),
            number: None,
            troop: None,
            figures: 0,
            square: None,
            place: None,
            army: None,
            is_minor: false,
            is_in_all: kind == Kind::Unit,
        }
    }

    /// A unit or a regiment that wears a number, which is its key.
    pub fn numbered(kind: Kind, whose: Whose, id: UnitId, name: &str, troop: Troop) -> Self {
        let (number, label) = (Some(id.0.into()), format!("{name} ({id})"));
        Self { number, label, troop: Some(troop), ..Self::new(kind, whose, id, name) }
    }

    /// The number of a numbered thing.
    pub fn id(&self) -> UnitId {
        UnitId(self.number.and_then(|number| number.try_into().ok()).unwrap_or(0))
    }

    /// A side, which also answers to the other words of its `name`.
    pub fn army(seat: &Seat, whose: Whose, name: &str) -> Self {
        let label = seat.title();
        Self { army: Some(seat.clone()), label, ..Self::new(Kind::Army, whose, seat, name) }
    }

    pub fn is(&self, kind: Kind, whose: Whose) -> bool {
        self.kind == kind && self.whose == whose
    }
}

/// What a thing is also called by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alias {
    /// The name of a general who is with it.
    Leader,
    /// A war's own word for its kind of troops, which means all of that kind.
    Troops,
}

/// What a game is asking its players about, which decides how some words are taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Orders,
    /// A war's battle that is about to begin: its deployment, and how it is to be fought.
    Stance,
    /// The result of a game on a real table.
    Result,
    /// The same, when the other commander has sent one, or has asked for the dice.
    Claim,
}

/// All that one seat can name in one step.
#[derive(Clone, Debug, Default)]
pub struct Names {
    pub(super) things: Vec<Thing>,
    /// Nothing for a map without squares.
    pub ground: Option<Ground>,
    /// The way that the writer's army faces, if it all faces one way.
    pub forward: Option<Facing>,
    pub topic: Topic,
    /// The battle whose result is wanted, if one is.
    pub table: Option<Table>,
    /// Each word of a name, with the things that have it and its place in their names.
    index: FxHashMap<String, Vec<(usize, usize)>>,
    /// How many words each thing's name has.
    lengths: Vec<usize>,
    /// Each word for a side, and its army.
    sides: FxHashMap<String, usize>,
    /// The things that are only other names, each with the thing that it stands for.
    aliases: FxHashMap<usize, (usize, Alias)>,
}

impl Names {
    pub fn add(&mut self, thing: Thing) {
        let id = self.things.len();
        let words = name_words(&thing.name);
        self.lengths.push(words.len());

        if thing.kind == Kind::Army {
            self.add_side(id, &thing, &words);
        } else {
            for (place, word) in words.iter().enumerate() {
                self.index.entry(word.clone()).or_default().push((id, place));
            }
        }
        self.things.push(thing);
    }

    /// Gives another name to the thing that was added last. Built-in troops have their words already.
    pub fn add_alias(&mut self, alias: Alias, name: &str) {
        let Some(last) = self.things.len().checked_sub(1) else { return };
        if alias == Alias::Troops && name.parse::<Troop>().is_ok() {
            return;
        }

        let meant = self.alias(last).map_or(last, |(meant, _)| meant);
        let thing = self.things[meant].clone();
        self.aliases.insert(self.things.len(), (meant, alias));
        self.add(Thing { name: name.to_owned(), number: None, is_in_all: false, ..thing });
    }

    pub(super) fn alias(&self, thing: usize) -> Option<(usize, Alias)> {
        self.aliases.get(&thing).copied()
    }

    fn add_side(&mut self, id: usize, army: &Thing, words: &[String]) {
        let Some(side) = army.army.as_ref().map(|seat| seat.side()) else { return };
        let own = words.iter().filter(|word| {
            !["army", "troop", "force", "side"].contains(&word.as_str())
                && !word.starts_with(char::is_numeric)
        });

        for word in side_words(&side).into_iter().chain(own.cloned()) {
            self.sides.entry(word).or_insert(id);
        }
    }

    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        let things = self.things.iter().enumerate();
        things.filter(|(id, _)| self.alias(*id).is_none()).map(|(_, thing)| thing)
    }

    /// Whether it is a game on squares in which each unit faces its own way.
    pub(super) fn is_rug(&self) -> bool {
        self.ground.is_some() && self.forward.is_none()
    }

    /// Whether its map has places and roads, and no squares.
    pub(super) fn is_war(&self) -> bool {
        self.ground.is_none()
    }

    pub(super) fn columns(&self) -> u8 {
        self.ground.as_ref().map_or(0, Ground::cols)
    }

    /// The things that have this word in their names, each with the word's place there.
    pub(super) fn with_word(&self, key: &str) -> &[(usize, usize)] {
        self.index.get(key).map_or(&[], Vec::as_slice)
    }

    pub(super) fn name_length(&self, thing: usize) -> usize {
        self.lengths[thing]
    }

    pub(super) fn army_called(&self, key: &str) -> Option<usize> {
        self.sides.get(key).copied()
    }

    /// The word of a name or a side that this one misspells.
    pub(super) fn respell(&self, key: &str) -> Option<&str> {
        let words = self.index.keys().chain(self.sides.keys()).map(String::as_str);
        spelling::nearest(key, words.filter(|word| !word.starts_with(char::is_numeric)))
    }

    /// The words of names that begin with these letters.
    pub(super) fn words_starting<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a str> {
        self.index.keys().map(String::as_str).filter(move |word| word.starts_with(start))
    }

    /// Every word of a name, with the things that have it.
    pub(super) fn words(&self) -> impl Iterator<Item = (&str, &[(usize, usize)])> {
        self.index.iter().map(|(word, things)| (word.as_str(), things.as_slice()))
    }
}

/// The words for a side: those of its name, and any others that people have for it.
pub(super) fn side_words(side: &Seat) -> Vec<String> {
    let row = SIDE_SYNONYMS.iter().find(|row| row.split(' ').next() == Some(side.as_str()));
    let synonyms = row.into_iter().flat_map(|row| row.split(' ')).map(str::to_owned);
    name_words(side.as_str()).into_iter().chain(synonyms).collect()
}

/// The words of a name as they are compared.
pub(super) fn name_words(name: &str) -> Vec<String> {
    tokens_of_name(name).iter().map(name_key).collect()
}

pub(super) fn tokens_of_name(name: &str) -> Vec<Token> {
    let words = tokens(name, 0)
        .into_iter()
        .filter(|token| !token.is_mark() && !token.is_word(&["the", "of"]));
    words.take(32).collect()
}

/// A typed word as names are compared: singular, and the same for "23rd" and "twenty-third".
pub(super) fn name_key(token: &Token) -> String {
    static SYNONYMS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        let rows = NAME_SYNONYMS.iter().filter_map(|row| row.split_once(' '));
        rows.flat_map(|(word, others)| others.split(' ').map(move |other| (other, word))).collect()
    });

    match token.kind {
        TokenKind::Number(number) => number.to_string(),
        TokenKind::Ordinal(number) => format!("{number}th"),
        _ => {
            let word = token.text.as_str();
            let singular =
                word.strip_suffix("es").filter(|stem| stem.ends_with('s')).unwrap_or(word);
            let singular =
                singular.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(singular);
            SYNONYMS.get(word).or(SYNONYMS.get(singular)).copied().unwrap_or(singular).to_owned()
        }
    }
}
