//! Tells a botched order from chatter, and guesses what it meant for a suggestion.

use super::grammar::{Clause, TOWARD, VIA, Verb, cut, skip};
use super::names::{Found, Gazetteer};
use super::reading::{Reader, Unread, wrong};
use super::{Order, Task, check};
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::force::Force;
use crate::words::{Mistake, list, nearest};

/// A longer subject is part of a sentence, and no name.
const LONGEST_SUBJECT: usize = 3;

impl Reader<'_> {
    /// A line that names one of the writer's forces, with a place or an order word, is a mistake.
    pub(super) fn salvage(&self, words: &[&str]) -> Option<Mistake> {
        let own = Gazetteer::new(self.own().map(|force| (force.name.as_str(), force)));
        let force = own.mentioned(words)?;
        let name = super::plain_name(&force.name);
        let line = format!(" {} ", words.join(" ")).replacen(&format!(" {name} "), " ", 1);
        let others: Vec<&str> = line.split_whitespace().collect();
        let place =
            self.places.mentioned(cut(&others, &["to"]).1).or(self.places.mentioned(&others));
        let verb = Verb::first_in(&others).or_else(|| misspelt_verb(&others));
        if place.is_none() && verb.is_none() {
            return None;
        }
        let denied =
            others.iter().any(|word| matches!(*word, "not" | "dont" | "never" | "no" | "wont"));
        let mistake = Mistake::new(format!(
            "This names {}, but is not an order that I can read.",
            force.name
        ));
        let guess = self.guess(force, verb, place).filter(|_| !denied);
        Some(check::mend(mistake, guess.as_slice()).about(&force.name))
    }

    /// A legal order made of these parts.
    fn guess(&self, force: &Force, verb: Option<Verb>, place: Option<PlaceId>) -> Option<Order> {
        let task = match (verb, place) {
            (None | Some(Verb::March | Verb::Attack), Some(place)) => {
                Task::march(self.view, &[place], self.forced)
            }
            _ => verb?.task()?,
        };
        check::admit(self.view, self.earlier, vec![task.to(force)]).ok()?.into_iter().next()
    }

    /// What to make of a clause whose subject is none of the side's forces.
    pub(super) fn stranger(&self, clause: &Clause<'_>) -> Unread {
        let Clause { subject, verb, explicit, rest, .. } = *clause;
        let goal = skip(cut(rest, VIA).0, TOWARD);
        // "Send my love to Ann" is no march to Fort Anne.
        let goal = match self.places.find(goal) {
            Found::One(place) if subject.len() <= 1 => Some(place),
            _ => self.places.exactly(goal),
        };
        let is_order = match verb {
            Verb::March | Verb::Attack => goal.is_some(),
            Verb::Merge => self.by_name.mentioned(rest).is_some(),
            Verb::Give => {
                self.view.seats.iter().any(|seat| seat.as_str() == skip(rest, &["to"]).join("-"))
            }
            _ => rest.is_empty() || goal.is_some(),
        };
        if !is_order || subject.len() > LONGEST_SUBJECT || self.by_name.mentioned(subject).is_some()
        {
            return Unread::Unclear;
        }
        let unit = self.units(subject).ok().and_then(|units| self.force_with(units[0]));
        let is_unit =
            unit.is_some() && subject.iter().any(|word| word.starts_with(char::is_numeric));
        // "Good fight" and "welcome to Albany" have the shape of orders too.
        let is_martial =
            explicit && !matches!(verb, Verb::Fight | Verb::Halt | Verb::Storm | Verb::Attack);
        if let (true, Some(force)) = (is_unit, unit) {
            let why = format!(
                "That is a unit of {}. Orders go to whole forces; detach it to send it alone.",
                force.name
            );
            Unread::Wrong(check::mend(
                Mistake::new(why),
                self.guess(force, Some(verb), goal).as_slice(),
            ))
        } else if is_martial || self.is_known_name(subject) {
            let only = self.own().next().filter(|_| self.own().count() == 1 && subject.is_empty());
            let guess = only.and_then(|force| self.guess(force, Some(verb), goal));
            Unread::Wrong(check::mend(Mistake::new(self.roll_call(subject)), guess.as_slice()))
        } else {
            Unread::Unclear
        }
    }

    /// Whether the words name a force that is the enemy's, or still to come.
    fn is_known_name(&self, words: &[&str]) -> bool {
        let view = self.view;
        let seen = view.sightings.values().flat_map(|sighting| sighting.forces());
        let details = view.clashes.iter().filter_map(|clash| clash.details.as_ref());
        let fought = details.flat_map(|details| &details.armies.0).flat_map(|army| &army.forces);
        let names = seen.chain(fought).chain(view.schedule.iter().map(|levy| &levy.name));
        Gazetteer::new(names.map(|name| (name.as_str(), ()))).exactly(words).is_some()
    }

    pub(super) fn roll_call(&self, named: &[&str]) -> String {
        let own = list(self.own().map(|force| &force.name));
        match (named, own.is_empty()) {
            (_, true) => "You have no force in the field.".to_owned(),
            ([], _) => format!("Say which force you mean. You command {own}."),
            _ => format!(
                "You have no force \"{}\" in the field. You command {own}.",
                named.join(" ")
            ),
        }
    }

    /// "Merge Morgan and Greene" does not say whose name and seat the merged force takes.
    pub(super) fn merge_unclear(&mut self, clause: &Clause<'_>) -> Result<Vec<Order>, Unread> {
        match self.named(clause.subject)?.as_deref() {
            Some(&[one, other]) => {
                self.slip.get_or_insert("Say which force joins which.".to_owned());
                let (from, into) =
                    if one.figures() > other.figures() { (other, one) } else { (one, other) };
                Ok(vec![Task::Merge { into: into.name.clone() }.to(from)])
            }
            Some(_) => Err(wrong("Say which force it is to be merged into.")),
            None => Err(Unread::Unclear),
        }
    }
}

/// Only in a line that has little else, since many words are one letter from a verb.
fn misspelt_verb(words: &[&str]) -> Option<Verb> {
    const VERBS: [&str; 8] =
        ["march", "avoid", "fight", "besiege", "storm", "detach", "merge", "halt"];
    let [word] = words else { return None };
    Verb::first_in(&[nearest(word, VERBS)?])
}
