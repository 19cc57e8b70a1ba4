//! Reads the places in an order: where a force is to go, and by what way.

use super::Task;
use super::grammar::{self, TOWARD, VIA, cut, items, skip};
use super::names::{self, Found};
use super::reading::{Reader, Unread, wrong};
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::force::Force;
use crate::words::list_or;
use itertools::Itertools;

const MAX_STOPS: usize = 12;

impl Reader<'_> {
    pub(super) fn place(&mut self, words: &[&str]) -> Result<PlaceId, Unread> {
        let (view, typed) = (self.view, words.join(" "));
        let unknown = format!("There is no place called \"{typed}\" on the map.");
        match (self.places.find(words), self.by_name.exactly(words)) {
            (Found::One(place), _) => Ok(place),
            (_, Some(force)) => {
                let (name, place) = (&force.name, view.name(force.place));
                self.slip
                    .get_or_insert(format!("A march goes to a place; {name} is now at {place}."));
                Ok(force.place)
            }
            (Found::Misspelt(place), _) => {
                self.slip.get_or_insert(unknown);
                Ok(place)
            }
            (Found::Several(several), _) => {
                let names = list_or(several.iter().take(6).map(|&place| view.name(place)));
                Err(wrong(format!("\"{typed}\" could be {names}; write the whole name.")))
            }
            (Found::Nothing, _) if let Some(place) = self.places.mentioned(words) => {
                self.slip.get_or_insert(unknown);
                Ok(place)
            }
            (Found::Nothing, _) => {
                let seen = view.sightings.iter().find(|(_, sighting)| {
                    sighting.forces().iter().any(|name| names::plain_name(name) == typed)
                });
                let (&place, _) = seen.ok_or_else(|| wrong(unknown))?;
                let why = format!(
                    "A march goes to a place; that force was seen at {}.",
                    view.name(place)
                );
                self.slip.get_or_insert(why);
                Ok(place)
            }
        }
    }

    /// Reads "[from A] to B [via C, D]", with the last two in either order.
    pub(super) fn march(&mut self, force: &Force, words: &[&str]) -> Result<Task, Unread> {
        let mut words =
            skip(skip(grammar::trim(words), &["back", "north", "south", "east", "west"]), &["on"]);
        if let ["from", rest @ ..] = words {
            let (from, rest) = cut(rest, &[&["to"], VIA].concat());
            if self.place(from)? != force.place {
                let place = self.view.name(force.place);
                self.slip.get_or_insert(format!("{} is at {place}.", force.name));
            }
            words = rest;
        }
        let (goal, via) = match cut(words, VIA) {
            ([], [_, rest @ ..]) => {
                let (via, goal) = cut(rest, &["to"]);
                (goal, via)
            }
            (goal, via) => (goal, skip(via, VIA)),
        };
        let goal = skip(goal, TOWARD);
        if goal.is_empty() {
            return Err(wrong(format!("Say where {} is to go.", force.name)));
        }
        let mut stops = self.stops(via)?;
        // "To Cheraw then Camden" is a way to write a via; "to Cheraw and Camden" is unclear.
        for leg in goal.split(|word| *word == "then") {
            stops.push(self.place(skip(grammar::trim(leg), TOWARD))?);
        }
        if stops.len() > MAX_STOPS {
            return Err(wrong(format!("A march names {MAX_STOPS} places at most.")));
        }
        Ok(Task::march(self.view, &stops, self.forced))
    }

    /// Commas part places before "and" does, since a name may have an "and" in it.
    fn stops(&mut self, words: &[&str]) -> Result<Vec<PlaceId>, Unread> {
        let mut stops = Vec::new();
        for part in words.split(|word| *word == ",") {
            match self.places.exactly(part) {
                Some(place) => stops.push(place),
                None => stops.extend(
                    items(part).map(|name| self.place(name)).try_collect::<_, Vec<_>, _>()?,
                ),
            }
        }
        Ok(stops)
    }
}
