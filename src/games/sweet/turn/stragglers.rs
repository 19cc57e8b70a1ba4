//! Those who move without orders: stragglers, men detached by a card, and late arrivals.

use super::Turn;
use super::march::nearest_step;
use crate::board::{Square, Troop, UnitId};
use crate::games::sweet::event::Event;
use crate::games::sweet::setup::nearest_room;
use crate::games::sweet::table::{Crowd, Load, Man, Mover, Reach, measure};

impl Turn<'_> {
    /// Everyone apart from his unit, who has not just marched, walks toward it.
    pub(super) fn walk_stragglers(&mut self, marched: &[Man]) {
        let mut crowd = Crowd::of(self.field);
        for id in self.units() {
            let field = &*self.field;
            let free = |man: &Man| field[*man].can_move() && !marched.contains(man);
            let men: Vec<Man> = field.stragglers(&field[id]).filter(free).collect();

            // Men who set out from one square go to the same square, for as long as it has room.
            let mut last: Option<(Square, bool, Square)> = None;
            for man in men {
                let (from, lame) = (self.field[man].spot.square(), self.field[man].lame);
                let load = Load::of_man(&self.field.terms.numbers, self.field[id].troop);
                let to = match last {
                    Some((square, slow, to))
                        if (square, slow) == (from, lame)
                            && crowd.has_room(self.side, to, load) =>
                    {
                        to
                    }
                    _ => self.way_home(&crowd, man, load).unwrap_or(from),
                };

                last = Some((from, lame, to));
                crowd.remove(self.side, from, load);
                crowd.add(self.side, to, load);
                self.field[man].spot = measure::middle(to);
            }
        }
    }

    fn way_home(&self, crowd: &Crowd, man: Man, load: Load) -> Option<Square> {
        let (field, unit) = (&*self.field, self.field.unit_of(man));
        let home = unit.square?;
        let troop = if field[man].lame { Troop::Line } else { unit.troop };
        let mover = Mover::new(field, self.side, troop);
        let reach = Reach::new(&field.land, crowd, mover, field[man].spot.square());

        let open = crowd.has_room(self.side, home, load);
        let direct = reach.to(home).filter(|step| open && !step.hostile);
        Some(direct.or_else(|| nearest_step(field, crowd, mover, &reach, home, load))?.square)
    }

    pub(super) fn bring_on_arrivals(&mut self) {
        let due = |turn: u32| turn <= self.field.turn;
        let army = self.field.army(self.side).filter(|unit| unit.arrives.is_some_and(due));
        for id in army.map(|unit| unit.id).collect::<Vec<_>>() {
            let Some(square) = nearest_room(self.field, &Crowd::of(self.field), id) else {
                continue;
            };

            let men = self.field[id].men.clone();
            self.field.shift(id, &men, square);
            self.field[id].arrives = None;
            self.events.push(Event::Arrival { unit: id, square });
        }
    }

    /// A detached man with no orders belongs to his old unit again.
    pub(super) fn recall_errand_men(&mut self) {
        for id in self.units() {
            let unit = &self.field[id];
            let parent = unit.parent.filter(|&parent| self.field.square_of(parent).is_some());
            if let (Some(parent), None) = (parent, self.plans[self.side].march(id)) {
                for man in unit.men.clone() {
                    self.field.transfer(man, parent);
                }
            }
        }
    }

    pub(super) fn detach_errand_men(&mut self) {
        for id in self.units() {
            self.field[id].errand = None;
        }
        for (man, errand) in std::mem::take(&mut self.errands) {
            if let Some(id) = self.detach(man) {
                self.field[id].errand = Some(errand);
            }
        }
    }

    fn detach(&mut self, man: Man) -> Option<UnitId> {
        let parent = self.field.unit_of(man);
        if self.field[man].fallen || parent.side != self.side {
            return None;
        }
        if parent.men.len() == 1 && parent.piece.is_none() {
            return Some(parent.id);
        }

        let (parent, name) = (parent.id, format!("Man of {}", parent.in_prose()));
        let id = self.field.raise(self.side, None, parent)?;
        self.field.transfer(man, id);

        let square = self.field[man].spot.square();
        let unit = &mut self.field[id];
        (unit.name, unit.square, unit.parent) = (name.into(), Some(square), Some(parent));
        Some(id)
    }

    /// Counts down the effects of cards by one turn.
    pub(super) fn recover(&mut self) {
        for man in self.field.men(self.side).collect::<Vec<_>>() {
            let figure = &mut self.field[man];
            for turns in [&mut figure.disabled, &mut figure.rooted, &mut figure.damp] {
                *turns = turns.saturating_sub(1);
            }
        }
    }
}
