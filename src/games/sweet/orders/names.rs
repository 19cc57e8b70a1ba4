//! How players point at units and places: by number, by name or part of one, or by kind of troop.

use crate::board::{Square, Troop, UnitId};
use crate::games::sweet::table::{Field, Side};
use crate::words::{Mistake, fold, list_or};
use std::cell::OnceCell;

/// Words that say nothing by themselves, though names have them.
const JOINTS: [&str; 9] = ["of", "and", "to", "at", "in", "on", "from", "a", ","];

/// What some words point at.
#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Number(u32),
    /// More than one, if the name could mean several.
    Name(Vec<UnitId>),
    /// Every unit that fits, as with "guns" or "all".
    Every(Vec<UnitId>),
}

pub struct Names<'a> {
    pub field: &'a Field,
    pub side: Side,
    /// Most lines use numbers, and never need these.
    folded: OnceCell<Vec<Vec<String>>>,
}

pub fn name_words(name: &str) -> Vec<String> {
    let folded = fold(name).replace('-', " ");
    folded.split(' ').filter(|word| *word != "the").map(str::to_owned).collect()
}

/// How many of the typed words run along inside a name.
fn overlap(typed: &[&str], name: &[String]) -> usize {
    let same =
        |(typed, word): &(&&str, &String)| *typed == word || word.strip_suffix('s') == Some(typed);
    let run = |start: usize| typed.iter().zip(&name[start..]).take_while(same).count();
    let longest = (0..name.len()).map(run).max().unwrap_or(0);
    let meant = typed[..longest].iter().rposition(|word| !JOINTS.contains(word));
    meant.filter(|_| !JOINTS.contains(&typed[0])).map_or(0, |last| last + 1)
}

/// The troops that a word means, the words used, and whether it means all of them.
fn troop_words(typed: &[&str]) -> Option<(&'static [Troop], usize, bool)> {
    Some(match typed {
        ["light", "infantry", ..] => (&[Troop::Light], 2, false),
        ["lights" | "rifles" | "riflemen" | "skirmishers", ..] => (&[Troop::Light], 1, false),
        ["grenadiers", ..] => (&[Troop::Grenadiers], 1, false),
        ["gun" | "cannon", ..] => (&[Troop::Gun], 1, false),
        ["mortar", ..] => (&[Troop::Mortar], 1, false),
        ["commander" | "general", ..] => (&[Troop::Commander], 1, false),
        ["guns" | "cannons", ..] => (&[Troop::Gun], 1, true),
        ["artillery", ..] => (&[Troop::Gun, Troop::Mortar], 1, true),
        ["cavalry" | "horse", ..] => (&[Troop::Cavalry], 1, true),
        ["infantry", ..] => (&[Troop::Line, Troop::Militia], 1, true),
        ["militia", ..] => (&[Troop::Militia], 1, true),
        _ => return None,
    })
}

impl<'a> Names<'a> {
    pub fn new(field: &'a Field, side: Side) -> Self {
        Self { field, side, folded: OnceCell::new() }
    }

    /// The unit that these words begin with, and the words used. One side is searched first.
    pub fn unit(&self, typed: &[&str], likelier: Side) -> Option<(Named, usize)> {
        let first = *typed.first()?;
        let is_ordinal =
            |word: &&str| word.starts_with(char::is_numeric) && word.ends_with(char::is_alphabetic);
        let number =
            first.bytes().all(|it| it.is_ascii_digit()).then(|| first.parse().unwrap_or(u32::MAX));
        let number = number.map(|number| (Named::Number(number), 1));
        if number.is_some() && !typed.get(1).is_some_and(is_ordinal) {
            return number;
        }
        let named =
            [likelier.other(), likelier].into_iter().filter_map(|side| self.named(typed, side));
        named.chain(number).max_by_key(|(_, used)| *used)
    }

    fn named(&self, typed: &[&str], side: Side) -> Option<(Named, usize)> {
        let by_name = self.by_name(typed, side);
        let by_troop = troop_words(typed).and_then(|(troops, used, all)| {
            let units = self.field.army(side).filter(|unit| troops.contains(&unit.troop));
            let ids: Vec<UnitId> = units.map(|unit| unit.id).collect();
            (!ids.is_empty())
                .then_some((if all { Named::Every(ids) } else { Named::Name(ids) }, used))
        });
        match (by_name, by_troop) {
            (Some((ids, used, whole)), Some((_, other)))
                if used > other || (whole && used == other) =>
            {
                Some((Named::Name(ids), used))
            }
            (Some((ids, used, _)), None) => Some((Named::Name(ids), used)),
            (_, by_troop) => by_troop,
        }
    }

    /// The units whose names fit best, the words used, and whether they are a whole name.
    fn by_name(&self, typed: &[&str], side: Side) -> Option<(Vec<UnitId>, usize, bool)> {
        let all = || self.field.units.values().map(|unit| name_words(&unit.name)).collect();
        let names = self.field.units.values().zip(self.folded.get_or_init(all));
        let names = names.filter(|(unit, _)| unit.side == side);
        let fits = names.map(|(unit, name)| {
            let used = overlap(typed, name);
            // A regiment's name means the regiment, not the parties that are named after it.
            let borrowed =
                name.get(1).is_some_and(|word| word == "of") && !typed.starts_with(&[&name[0]]);
            ((used, unit.exists(), used == name.len(), !borrowed), unit.id)
        });
        let best = itertools::Itertools::max_set_by_key(fits, |(fit, _)| *fit);
        let &((used, _, whole, _), _) = best.first().filter(|((used, ..), _)| *used > 0)?;
        Some((best.into_iter().map(|(_, id)| id).collect(), used, whole))
    }

    /// Whether these words begin with more of a unit's name than plain talk would have.
    pub fn is_distinctive(&self, typed: &[&str], side: Side) -> bool {
        const COMMON: [&str; 12] = [
            "new", "light", "foot", "line", "man", "party", "royal", "regiment", "left", "right",
            "first", "second",
        ];
        self.by_name(typed, side).is_some_and(|(_, used, _)| {
            troop_words(typed).is_none_or(|(_, kind, _)| used > kind)
                && (used > 1 || !COMMON.contains(&typed[0]))
        })
    }

    /// The one named square that these words begin with, and the words used.
    pub fn place(&self, typed: &[&str]) -> Option<(Square, usize)> {
        let fits = self
            .field
            .terms
            .places
            .iter()
            .map(|it| (it.square, overlap(typed, &name_words(&it.name))));
        match itertools::Itertools::max_set_by_key(fits, |(_, used)| *used)[..] {
            [(square, used)] if used > 0 => Some((square, used)),
            _ => None,
        }
    }

    /// The units meant, if they exist and there is no doubt about them.
    pub fn resolve(&self, named: &Named) -> Result<Vec<UnitId>, Mistake> {
        match named {
            Named::Number(number) => {
                let id = u16::try_from(*number).map(UnitId).ok();
                let known = id.filter(|id| self.field.units.contains_key(id));
                known.map(|id| vec![id]).ok_or_else(|| {
                    let own = itertools::join(
                        self.field.army(self.side).map(|unit| unit.id).take(40),
                        ", ",
                    );
                    Mistake::new(format!("No unit has that number. Yours are {own}."))
                })
            }
            Named::Name(ids) if ids.len() > 1 => Err(self.which_of(ids)),
            Named::Name(ids) | Named::Every(ids) => Ok(ids.clone()),
        }
    }

    pub fn resolve_one(&self, named: &Named) -> Result<UnitId, Mistake> {
        match self.resolve(named)?[..] {
            [id] => Ok(id),
            ref several => Err(self.which_of(several)),
        }
    }

    fn which_of(&self, ids: &[UnitId]) -> Mistake {
        let choices = list_or(ids.iter().take(8).map(|&id| self.field[id].label()));
        Mistake::new(format!("That could mean {choices}. Use its number."))
    }
}

/// The one unit of this side that the words name.
pub fn find_unit(field: &Field, side: Side, words: &[&str]) -> Option<UnitId> {
    let words = super::vocabulary::tidy(field, words);
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    let names = Names::new(field, side);
    let (named, _) = names.unit(&words, side).filter(|(_, used)| *used == words.len())?;
    names.resolve_one(&named).ok().filter(|&id| field[id].side == side)
}
