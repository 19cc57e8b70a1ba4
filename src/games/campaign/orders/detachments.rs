//! Reads a detachment: its units, and its name as the player typed it.

use super::grammar::{Clause, cut, items, skip};
use super::names::{self, Found, Gazetteer};
use super::reading::{Reader, Unread, wrong};
use super::{Order, Task, check};
use crate::board::{Seat, UnitId};
use crate::games::campaign::force::Force;
use itertools::Itertools;

impl<'a> Reader<'a> {
    /// Reads "detach 3, 4 [from Greene] as Morgan".
    pub(super) fn detach(&mut self, clause: &Clause<'_>) -> Result<Vec<Order>, Unread> {
        let (rest, name) = cut(clause.rest, &["as", "called", "under"]);
        let (units, from) = cut(rest, &["from"]);
        let units = self.units(units).map_err(|unread| match unread {
            Unread::Wrong(_) if name.is_empty() && from.is_empty() => Unread::Unclear,
            unread => unread,
        })?;
        let force = match (skip(from, &["from"]), clause.subject) {
            ([], []) => self.force_with(units[0]).ok_or(Unread::Unclear)?,
            ([], from) | (from, _) => self.one_named(from)?,
        };
        let name = match name {
            [_, name @ ..] if !name.is_empty() => as_typed(self.typed, name),
            _ => {
                self.slip.get_or_insert("A new force needs a name.".to_owned());
                check::spare_name(self.view, self.earlier)
            }
        };
        Ok(vec![Task::Detach { units, name }.to(force)])
    }

    pub(super) fn force_with(&self, id: UnitId) -> Option<&'a Force> {
        self.forces.iter().find(|force| force.units.iter().any(|unit| unit.id == id))
    }

    /// At least one unit of the side, by numbers or names.
    pub(super) fn units(&self, words: &[&str]) -> Result<Vec<UnitId>, Unread> {
        let units = self.forces.iter().flat_map(|force| &force.units).unique_by(|unit| unit.id);
        let by_name = Gazetteer::new(units.map(|unit| (unit.name.as_str(), unit.id)));
        let mut ids = Vec::new();
        for item in items(words).map(|item| skip(item, &["unit", "units", "no"])) {
            let numbers: Result<Vec<UnitId>, _> =
                item.iter().map(|word| word.parse().map(UnitId)).collect();
            match (numbers, by_name.find(item)) {
                (Ok(numbers), _) if numbers.iter().all(|&id| self.force_with(id).is_some()) => {
                    ids.extend(numbers)
                }
                (Err(_), Found::One(id)) => ids.push(id),
                _ => {
                    let typed = item.join(" ");
                    return Err(wrong(format!(
                        "You have no one unit \"{typed}\"; use the numbers in your report."
                    )));
                }
            }
        }
        ids.sort();
        ids.dedup();
        if ids.is_empty() { Err(wrong("Say which units, by their numbers.")) } else { Ok(ids) }
    }
}

/// The end of the line that spells these words, with its own capitals and accents.
fn as_typed(line: &str, words: &[&str]) -> String {
    let plain = words.join(" ");
    let typed = line.split_whitespace().collect_vec();
    let spans = (1..=typed.len())
        .rev()
        .flat_map(|end| (end.saturating_sub(8)..end).rev().map(move |start| start..end));
    let mut spellings = spans
        .map(|span| typed[span].join(" ").trim_matches(|c: char| !c.is_alphanumeric()).to_owned());
    let name = spellings.find(|spelling| names::plain_name(spelling) == plain).unwrap_or(plain);
    if name.chars().any(char::is_uppercase) {
        return name;
    }
    name.split(' ').map(|word| Seat::new(word).title()).join(" ")
}
