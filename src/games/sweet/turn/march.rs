//! The move. All of a side's units go at once, so that the order of its orders hardly matters.

use super::{Charge, Turn};
use crate::board::{Square, Troop, UnitId};
use crate::games::sweet::event::{Event, Gait, Hindrance};
use crate::games::sweet::orders::{March, Plans};
use crate::games::sweet::table::measure::{self, Circle};
use crate::games::sweet::table::ranks::{self, Posture};
use crate::games::sweet::table::{
    Arm, Crowd, Distances, Field, Load, Man, Mover, Reach, Side, Step, is_foot,
};

/// How far a unit gets this turn.
pub struct Leg {
    pub unit: UnitId,
    pub march: March,
    /// From the square that it starts in.
    pub path: Vec<Step>,
    pub hindrance: Option<Hindrance>,
    men: Vec<Man>,
    load: Load,
}

impl Leg {
    fn last(&self) -> Step {
        self.path[self.path.len() - 1]
    }

    pub fn end(&self) -> Square {
        self.last().square
    }

    pub fn squares(&self) -> Vec<Square> {
        self.path.iter().map(|step| step.square).collect()
    }

    pub fn moves(&self) -> bool {
        self.path.len() > 1
    }

    /// Whether it is a charge that gets home.
    pub fn declares(&self) -> bool {
        matches!(self.march, March::Charge { .. }) && self.hindrance.is_none()
    }

    fn stop(&mut self, why: Hindrance) {
        self.path.truncate(1);
        self.hindrance = Some(why);
    }
}

/// Where a side's orders will take its units. No dice come into it.
pub fn plot(field: &Field, plans: &Plans, side: Side) -> Vec<Leg> {
    let ordered = plans.marches.iter().filter(|(_, march)| *march != March::Halt);
    let mut legs: Vec<Leg> = ordered.filter_map(|&(id, march)| start(field, id, march)).collect();
    let mut crowd = Crowd::of(field);
    let timer = field.terms.timer.unwrap_or(usize::MAX);
    for leg in legs.iter_mut().filter(|leg| leg.hindrance.is_none()).skip(timer) {
        leg.stop(Hindrance::Timer);
    }
    for leg in &legs {
        if leg.hindrance.is_none() {
            crowd.remove(side, leg.end(), leg.load);
        }
    }
    for leg in legs.iter_mut().filter(|leg| leg.hindrance.is_none()) {
        find_way(field, &crowd, leg);
        if !leg.moves() {
            crowd.add(side, leg.end(), leg.load);
        }
    }
    while hold_back_one(field, &mut crowd, side, &mut legs) {}
    legs
}

fn start(field: &Field, id: UnitId, march: March) -> Option<Leg> {
    let (square, unit) = (field.square_of(id)?, &field[id]);
    let men: Vec<Man> = field.body(unit).filter(|&man| field[man].can_move()).collect();
    Some(Leg {
        unit: id,
        march,
        path: vec![Step::start(&field.land, square)],
        hindrance: (men.is_empty() && unit.piece.is_none()).then_some(Hindrance::Unfit),
        load: Load::of(&field.terms.numbers, unit, men.len()),
        men,
    })
}

/// `crowd` has those who are standing still.
fn find_way(field: &Field, crowd: &Crowd, leg: &mut Leg) {
    let (land, from) = (&*field.land, leg.end());
    let mut mover = Mover::of(field, &field[leg.unit]);
    let (via, goal) = match leg.march {
        March::To { to, via } => (via, to),
        March::Charge { quarry, .. } => (None, quarry.square(field).unwrap_or(from)),
        March::Skirmish { to, .. } => {
            mover = mover.halved();
            (None, to)
        }
        March::Halt => (None, from),
    };
    let mut reach = Reach::new(land, crowd, mover, from);
    let mut aim = goal;
    if let Some(via) = via {
        match reach.to(via).filter(|step| !step.hostile) {
            Some(step) => reach = reach.onward(land, crowd, mover, step),
            None => aim = via,
        }
    }
    let charging = matches!(leg.march, March::Charge { .. });
    let fits = |step: &Step| step.spent == 0 || crowd.has_room(mover.side, step.square, leg.load);
    let direct = reach.to(aim).filter(|step| land.is_passable(step.square) || step.spent == 0);
    let last = match direct.filter(|step| fits(step) && (charging || !step.hostile)) {
        Some(step) => Some(step),
        None => {
            let nearest = nearest_step(field, crowd, mover, &reach, aim, leg.load);
            let stuck = nearest.is_none_or(|step| step.square == from);
            leg.hindrance = match direct {
                Some(step) if !fits(&step) => Some(Hindrance::NoRoom),
                _ if charging && !stuck => Some(Hindrance::OutOfReach),
                _ if stuck => Some(Hindrance::NoWay),
                _ => None,
            };
            nearest
        }
    };
    if let Some(last) = last {
        leg.path = reach.path(last);
    }
    if charging && leg.hindrance.is_none() && !crowd.is_hostile(mover.side, leg.end()) {
        // Only an abandoned piece is there, and taking it needs no melee.
        leg.march = March::To { to: goal, via: None };
    }
}

/// The end of this move that leaves least of the way to go.
pub fn nearest_step(
    field: &Field,
    crowd: &Crowd,
    mover: Mover,
    reach: &Reach,
    goal: Square,
    load: Load,
) -> Option<Step> {
    let barred =
        |square| crowd.is_hostile(mover.side, square) || !crowd.has_room(mover.side, square, load);
    let distances = Distances::to(&field.land, mover, [goal], barred);
    let open = reach.ends(&field.land).filter(|step| step.spent == 0 || !barred(step.square));
    let left = |step: Step| {
        let as_the_crow_flies = measure::apart(measure::middle(step.square), measure::middle(goal));
        Some(((distances.from(step.square)?, as_the_crow_flies, step.spent), step))
    };
    open.filter_map(left).min_by_key(|(left, _)| *left).map(|(_, step)| step)
}

/// Cuts short one move that cannot be made as plotted, and says whether there was one.
fn hold_back_one(field: &Field, standing: &mut Crowd, side: Side, legs: &mut [Leg]) -> bool {
    let mut crowd = standing.clone();
    for index in 0..legs.len() {
        let leg = &legs[index];
        if !leg.moves() {
            continue;
        }
        let needed = field[leg.unit].piece.map_or(0, |piece| piece.arm.hands());
        let short_handed = needed > 0 && haulers(field, leg, legs).len() < needed;
        let fits = crowd.has_room(side, leg.end(), leg.load) && field.land.is_passable(leg.end());
        if fits && !short_handed {
            crowd.add(side, leg.end(), leg.load);
            continue;
        }
        let leg = &mut legs[index];
        leg.path.pop();
        leg.hindrance = Some(Hindrance::NoRoom);
        if short_handed {
            leg.stop(Hindrance::ShortHanded);
        }
        if !leg.moves() {
            standing.add(side, leg.end(), leg.load);
        }
        return true;
    }
    false
}

/// A piece's own men, and then any foot who make the same move, as many as it needs.
fn haulers(field: &Field, piece: &Leg, legs: &[Leg]) -> Vec<Man> {
    let alongside = legs.iter().filter(|leg| {
        leg.unit != piece.unit
            && is_foot(field[leg.unit].troop)
            && (leg.path[0].square, leg.end()) == (piece.path[0].square, piece.end())
    });
    let men = piece.men.iter().chain(alongside.flat_map(|leg| &leg.men));
    men.copied().take(field[piece.unit].arm().hands()).collect()
}

impl Turn<'_> {
    pub(super) fn make_moves(&mut self) {
        self.recall_errand_men();
        let legs = plot(self.field, &self.plans[self.side], self.side);
        let moved: Vec<Man> = legs.iter().flat_map(|leg| self.go(leg, &legs)).collect();
        self.walk_stragglers(&moved);
        self.bring_on_arrivals();
        self.find_skirmishers(&legs);
        let posture = |id: UnitId| match legs.iter().find(|leg| leg.unit == id && leg.declares()) {
            Some(leg) => Posture::Contact(leg.path[leg.path.len().saturating_sub(2)].square),
            None if self.skirmishers.iter().any(|&(unit, _)| unit == id) => Posture::Firing,
            None => Posture::Usual,
        };
        ranks::dress(self.field, self.side, posture);
        self.charges = legs.iter().filter_map(|leg| self.declare(leg)).collect();
        legs.iter().for_each(|leg| self.plans[self.side].tick_off(leg));
        self.take_prizes();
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
