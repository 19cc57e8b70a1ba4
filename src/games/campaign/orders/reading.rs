//! Reads a typed line as orders to a seat's forces.

use super::grammar::{self, AND, Clause, Verb, items, skip};
use super::names::{self, Found, Gazetteer};
use super::{Order, Task, check};
use crate::board::Seat;
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::force::{Force, Posture};
use crate::games::campaign::staff;
use crate::games::campaign::view::View;
use crate::words::{Line, Mistake, Reading, list_or};
use itertools::Itertools;

/// No order is longer, even one that detaches every unit by number.
const MAX_WORDS: usize = 250;
const MAX_JOINTS: usize = 12;

pub(super) struct Reader<'a> {
    pub view: &'a View,
    pub earlier: &'a [Order],
    /// The side's forces after the earlier orders, then those that they merged away or await.
    pub forces: &'a [Force],
    pub by_name: Gazetteer<&'a Force>,
    pub places: Gazetteer<PlaceId>,
    pub typed: &'a str,
    pub forced: bool,
    /// The first misspelling met. The line is read on as if it were right, for a suggestion.
    pub slip: Option<String>,
}

/// Why a line gave no orders.
pub(super) enum Unread {
    Wrong(Mistake),
    /// It may be no order at all.
    Unclear,
}

pub(super) fn wrong(why: impl Into<String>) -> Unread {
    Unread::Wrong(Mistake::new(why))
}

pub fn find_force(view: &View, words: &[&str]) -> Option<String> {
    let own = view.forces.iter().chain(&view.arrivals).filter(|force| view.commands(force));
    match Gazetteer::new(own.map(|force| (force.name.as_str(), force)))
        .find_person(&names::plain(words))
    {
        Found::One(force) => Some(force.name.clone()),
        _ => None,
    }
}

pub fn read(view: &View, earlier: &[Order], line: &Line) -> Reading<Order> {
    let words = names::plain(&line.words());
    if words.len() > MAX_WORDS {
        return Reading::Chatter;
    }
    match read_one(view, earlier, line, &words) {
        orders @ Reading::Orders(_) => orders,
        unread => read_several(view, earlier, line, &words).map_or(unread, Reading::Orders),
    }
}

/// Whole orders, one after another on a line: "Greene to Camden, Morgan avoid".
fn read_several(view: &View, earlier: &[Order], line: &Line, words: &[&str]) -> Option<Vec<Order>> {
    let (mut sheet, mut orders, mut rest) = (earlier.to_vec(), Vec::new(), words);
    let joints = |words: &[&str]| words.iter().positions(|word| AND.contains(word)).collect_vec();
    if !(1..=MAX_JOINTS).contains(&joints(words).len()) {
        return None;
    }
    while !rest.is_empty() {
        let mut ends = joints(rest).into_iter().chain([rest.len()]).rev();
        let (end, next) =
            ends.find_map(|end| match read_one(view, &sheet, line, &rest[..end]) {
                Reading::Orders(next) => Some((end, next)),
                _ => None,
            })?;
        sheet.retain(|old| !next.iter().any(|new| new.replaces(old)));
        sheet.extend(next.iter().cloned());
        orders.extend(next);
        rest = grammar::trim(&rest[end..]);
    }
    Some(orders)
}

fn read_one(view: &View, earlier: &[Order], line: &Line, words: &[&str]) -> Reading<Order> {
    let mut words = words.to_vec();
    let is_merger = |order: &&Order| matches!(order.task, Task::Merge { .. });
    let mut forces = staff::mustered(view, earlier);
    let unmerged = staff::mustered(view, earlier.iter().filter(|order| !is_merger(order)));
    let merged =
        |force: &Force| earlier.iter().filter(is_merger).any(|order| order.force == force.name);
    forces.extend(unmerged.into_iter().filter(merged));
    forces.extend(staff::arriving(view));
    let mut reader = Reader {
        view,
        earlier,
        forces: &forces,
        by_name: Gazetteer::new(forces.iter().map(|force| (force.name.as_str(), force))),
        places: Gazetteer::new(view.setup.country.ids().map(|place| (view.name(place), place))),
        typed: line.typed(),
        forced: grammar::take_forced(&mut words),
        slip: None,
    };
    let orders = match reader.standing_order(&words) {
        Some(order) => Ok(vec![order]),
        None => Clause::of(&words).ok_or(Unread::Unclear).and_then(|clause| reader.clause(&clause)),
    };
    let checked =
        orders.and_then(|orders| check::admit(view, earlier, orders).map_err(Unread::Wrong));
    if line.is_question() {
        if checked.is_err() {
            return Reading::Chatter;
        }
        reader.slip.get_or_insert("A question is not an order.".to_owned());
    }
    match (checked, reader.slip.take()) {
        (Ok(orders), None) => Reading::Orders(orders),
        (Ok(orders), Some(slip)) => Reading::Mistake(check::mend(Mistake::new(slip), &orders)),
        (Err(Unread::Wrong(mistake)), _) => Reading::Mistake(mistake),
        (Err(Unread::Unclear), _) => {
            reader.salvage(&words).map_or(Reading::Chatter, Reading::Mistake)
        }
    }
}

impl<'a> Reader<'a> {
    fn clause(&mut self, clause: &Clause<'_>) -> Result<Vec<Order>, Unread> {
        match clause.verb {
            Verb::Detach => return self.detach(clause),
            Verb::Merge if clause.rest.is_empty() => return self.merge_unclear(clause),
            _ => {}
        }
        let (forces, rest) = self.subject(clause)?;
        let mut orders = Vec::new();
        for force in forces {
            let tasks = self.tasks(force, clause.verb, rest).map_err(|unread| match unread {
                Unread::Wrong(mistake) if clause.explicit || rest.len() <= 3 => {
                    Unread::Wrong(mistake.about(&force.name))
                }
                _ => Unread::Unclear,
            })?;
            orders
                .extend(tasks.into_iter().chain(clause.riders.clone()).map(|task| task.to(force)));
        }
        Ok(orders)
    }

    pub(super) fn own(&self) -> impl Iterator<Item = &'a Force> + use<'a> {
        let view = self.view;
        self.forces.iter().filter(move |force| view.commands(force) && !view.is_arriving(force))
    }

    /// The forces that are spoken to, and the words that are left to read.
    fn subject<'w>(
        &mut self,
        clause: &Clause<'w>,
    ) -> Result<(Vec<&'a Force>, &'w [&'w str]), Unread> {
        if let ["all" | "everyone"] | ["all", "forces"] = clause.subject {
            let free = |force: &&Force| clause.verb != Verb::March || !force.shut_in;
            let forces = self.own().filter(free).collect_vec();
            return if forces.is_empty() {
                Err(Unread::Unclear)
            } else {
                Ok((forces, clause.rest))
            };
        }
        if let Some(forces) = self.named(clause.subject)? {
            return Ok((forces, clause.rest));
        }
        // "march Greene Camden" has no word between the names.
        for (name, rest) in (1..clause.subject.len()).map(|at| clause.subject.split_at(at)) {
            let is_place = matches!(self.places.find(rest), Found::One(_));
            if let (Some(force), true, []) = (self.by_name.exactly(name), is_place, clause.rest) {
                return Ok((vec![force], rest));
            }
        }
        Err(self.stranger(clause))
    }

    /// One force or a list of them; nothing if any name is unknown.
    pub(super) fn named(&mut self, words: &[&str]) -> Result<Option<Vec<&'a Force>>, Unread> {
        let mut forces = Vec::new();
        for name in items(words) {
            forces.push(match self.by_name.find_person(name) {
                Found::One(force) => force,
                Found::Misspelt(force) => {
                    self.slip
                        .get_or_insert(format!("You have no force called \"{}\".", name.join(" ")));
                    force
                }
                Found::Several(several) => {
                    let names = list_or(several.iter().map(|force| &force.name));
                    return Err(wrong(format!("That could be {names}; write the whole name.")));
                }
                Found::Nothing => return Ok(None),
            });
        }
        forces.dedup();
        Ok(Some(forces).filter(|forces| !forces.is_empty()))
    }

    pub(super) fn one_named(&mut self, words: &[&str]) -> Result<&'a Force, Unread> {
        match self.named(words)?.as_deref() {
            Some(&[force]) => Ok(force),
            _ => Err(wrong(self.roll_call(words))),
        }
    }

    fn tasks(&mut self, force: &Force, verb: Verb, rest: &[&str]) -> Result<Vec<Task>, Unread> {
        match (verb, rest) {
            (Verb::Merge, _) => {
                let into = self.one_named(skip(rest, &["into", "with", "to"]))?;
                Ok(vec![Task::Merge { into: into.name.clone() }])
            }
            (Verb::Give, _) => {
                Ok(vec![Task::Give { to: Seat::new(&skip(rest, &["to"]).join("-")) }])
            }
            (Verb::March | Verb::Attack, []) => {
                let mistake = Mistake::new(format!("Say where {} is to go.", force.name));
                let next = self.view.setup.country.neighbours(force.place, force.side).next();
                let example =
                    next.map(|next| Task::march(self.view, &[next], self.forced).to(force));
                Err(Unread::Wrong(check::mend(mistake, example.as_slice())))
            }
            (Verb::March, _) => Ok(vec![self.march(force, rest)?]),
            (Verb::Attack, _) => {
                let march = self.march(force, rest)?;
                let fight =
                    (force.posture == Posture::Avoid).then_some(Task::Posture(Posture::Fight));
                Ok([march].into_iter().chain(fight).collect())
            }
            (_, [] | ["fort" | "it" | "here"] | ["to", "fort"]) => Ok(Vec::from_iter(verb.task())),
            (_, place) => {
                let place = self.place(skip(place, &["at", "in", "to"]));
                let place = place.ok().filter(|_| verb != Verb::Avoid).ok_or(Unread::Unclear)?;
                if place == force.place {
                    return Ok(Vec::from_iter(verb.task()));
                }
                let march = Task::march(self.view, &[place], self.forced);

                Ok([march]
                    .into_iter()
                    .chain(verb.task().filter(|task| *task != Task::Halt))
                    .collect())
            }
        }
    }
}
