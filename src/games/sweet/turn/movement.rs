//! Carries out the plotted moves, the split moves of light infantry, and charges.

use super::march::{Leg, haulers, plot, start};
use super::{Charge, Turn};
use crate::board::{Square, Troop, UnitId};
use crate::games::sweet::event::{Event, Gait, Hindrance};
use crate::games::sweet::orders::March;
use crate::games::sweet::table::measure::{self, Circle};
use crate::games::sweet::table::ranks::{self, Formation};
use crate::games::sweet::table::{Arm, Crowd, Man, Mover, Reach};

impl Turn<'_> {
    pub(super) fn make_moves(&mut self) {
        self.recall_errand_men();
        let legs = plot(self.field, &self.plans[self.side], self.side);
        let moved: Vec<Man> = legs.iter().flat_map(|leg| self.go(leg, &legs)).collect();
        self.walk_stragglers(&moved);
        self.bring_on_arrivals();
        self.find_skirmishers(&legs);

        let formation = |id: UnitId| match legs.iter().find(|leg| leg.unit == id && leg.declares())
        {
            Some(leg) => Formation::Contact(leg.path[leg.path.len().saturating_sub(2)].square),
            None if self.skirmishers.iter().any(|&(unit, _)| unit == id) => Formation::Firing,
            None => Formation::Usual,
        };
        ranks::dress(self.field, self.side, formation);

        self.charges = legs.iter().filter_map(|leg| self.declare(leg)).collect();
        legs.iter().for_each(|leg| self.plans[self.side].tick_off(leg));
        self.make_captures();
    }

    /// Moves a unit to the end of its leg, and gives the men who went.
    fn go(&mut self, leg: &Leg, legs: &[Leg]) -> Vec<Man> {
        if let Some(why) = leg.hindrance {
            self.events.push(Event::Delay { unit: leg.unit, why });
        }
        if !leg.moves() {
            return Vec::new();
        }

        if self.field[leg.unit].piece.is_some() {
            self.served.extend(haulers(self.field, leg, legs));
            self.hauled.push(leg.unit);
        }

        let walk = Mover::new(self.field, self.side, Troop::Line);
        let all_lame = leg.men.iter().all(|&man| self.field[man].lame);
        let keeps_up =
            |man: &Man| !self.field[*man].lame || all_lame || leg.last().spent <= walk.allowance;
        let men: Vec<Man> = leg.men.iter().copied().filter(keeps_up).collect();
        self.field.shift(leg.unit, &men, leg.end());

        let gait = if leg.declares() { Gait::Charge } else { Gait::March };
        self.events.push(Event::March { unit: leg.unit, path: leg.squares(), gait });
        men
    }

    /// Light infantry with half their move in hand step out to fire, and then go back to cover.
    fn find_skirmishers(&mut self, legs: &[Leg]) {
        for (unit, square) in self.field.present(self.side).filter(|(unit, _)| unit.may_skirmish())
        {
            let leg = legs.iter().find(|leg| leg.unit == unit.id);
            let mover = Mover::of(self.field, unit);
            let spent = leg.map_or(0, |leg| leg.last().spent);
            let bogged = spent > 0 && mover.is_halted_by(&self.field.land, square);

            let back = match leg {
                _ if bogged || spent > mover.halved().allowance => continue,
                Some(leg) if leg.declares() || leg.hindrance == Some(Hindrance::Timer) => continue,
                Some(Leg { march: March::Skirmish { back, .. }, .. }) => *back,
                _ => square,
            };
            self.skirmishers.push((unit.id, back));
        }
    }

    /// The second half of the split move. Men caught in a melee circle stay for it.
    pub(super) fn retire_skirmishers(&mut self) {
        for (id, back) in std::mem::take(&mut self.skirmishers) {
            let Some(from) = self.field.square_of(id) else { continue };
            let unit = &self.field[id];
            if self.field.body(unit).any(|man| self.is_engaged(self.field[man].spot)) {
                continue;
            }

            if back != from {
                self.retire(id, from, back);
            }
            ranks::dress_unit(self.field, id);
        }
    }

    fn retire(&mut self, id: UnitId, from: Square, back: Square) {
        let Some(leg) = start(self.field, id, March::Halt) else { return };
        let crowd = Crowd::of(self.field);
        let mover = Mover::of(self.field, &self.field[id]).halved();
        let reach = Reach::new(&self.field.land, &crowd, mover, from);

        let why = match reach.to(back).filter(|step| !step.hostile) {
            _ if leg.men.is_empty() => Hindrance::Unfit,
            None => Hindrance::NoWay,
            Some(_) if !crowd.has_room(self.side, back, leg.load) => Hindrance::NoRoom,
            Some(step) => {
                let path = reach.path(step).iter().map(|step| step.square).collect();
                self.field.shift(id, &leg.men, back);
                return self.events.push(Event::March { unit: id, path, gait: Gait::Retire });
            }
        };
        self.events.push(Event::Delay { unit: id, why });
    }

    /// Rule 12: the circle goes over the head of the charger who is closest to an enemy.
    fn declare(&self, leg: &Leg) -> Option<Charge> {
        let March::Charge { deployment, .. } = leg.march else { return None };
        let field = &*self.field;
        let enemies = field.men(self.side.other()).map(|man| field[man].spot);
        let enemies: Vec<_> = enemies.filter(|spot| spot.square() == leg.end()).collect();
        let gap = |spot| enemies.iter().map(|&enemy| measure::apart(spot, enemy)).min();

        let chargers = field.body(&field[leg.unit]).map(|man| field[man].spot);
        let centre = chargers.min_by_key(|&spot| gap(spot)).filter(|_| leg.declares())?;
        let circle = Circle { centre, radius: Arm::Melee.radius() };
        Some(Charge { unit: leg.unit, circle, deployment })
    }
}
