//! The general: starts from "all stand" and from "all advance", betters each a unit at a time,
//! and gives the orders of the better plan.

use super::choices::{Choice, Chooser};
use super::reckoning::Reckoner;
use super::sketch::Sketch;
use super::temper::Temper;
use crate::board::{Dice, Stance};
use crate::games::sweet::orders::{Deployment, March, Order, Target};
use crate::games::sweet::state::View;
use crate::games::sweet::table::{Arm, Crowd, Side, is_line, measure};
use itertools::Itertools;

const PASSES: usize = 2;

/// A great army is planned a wing at a time, each against the enemies nearest to it.
const MOST_IN_WING: usize = 32;
const MOST_FOES: usize = 48;

pub fn orders(view: &View, side: Side, stance: Option<Stance>, bot_rng: &mut Dice) -> Vec<Order> {
    let field = &view.field;
    let temper = Temper::new(field, side, stance);
    let mut units = field.present(side).collect_vec();
    let wings = units.len().div_ceil(MOST_IN_WING).max(1);
    if wings > 1 {
        units.sort_by_key(|&(_, square)| square);
    }
    let (mut crowd, mut moves_left) = (Crowd::of(field), field.terms.timer.unwrap_or(units.len()));
    let mut orders = Vec::new();
    for wing in units.chunks(units.len().div_ceil(wings).max(1)) {
        let gap = |at| wing.iter().map(|&(_, square)| measure::squares_apart(at, square)).min();
        let nearest =
            field.present(side.other()).sorted_by_cached_key(|&(_, at)| gap(at)).take(MOST_FOES);
        let foes = nearest.sorted_by_key(|(unit, _)| unit.id).collect_vec();
        let sketch = Sketch::of_part(field, side, crowd, wing, &foes);
        let chooser = Chooser::new(&sketch, &temper);
        let choices = sketch.own.iter().map(|body| chooser.choices(body, bot_rng)).collect_vec();
        let plan = Plan::new(&sketch, &choices, moves_left).bettered(&temper);
        orders.extend(plan.orders(view, bot_rng));
        (crowd, moves_left) = (plan.crowd, plan.moves_left);
    }
    orders
}

#[derive(Clone)]
struct Plan<'a> {
    sketch: &'a Sketch<'a>,
    choices: &'a [Vec<Choice>],
    chosen: Vec<&'a Choice>,
    /// Where the plan leaves everyone.
    crowd: Crowd,
    /// The moves that the kitchen timer still allows.
    moves_left: usize,
}

impl<'a> Plan<'a> {
    fn new(sketch: &'a Sketch<'a>, choices: &'a [Vec<Choice>], moves_left: usize) -> Self {
        let chosen = choices.iter().map(|choices| &choices[0]).collect();

        Self { sketch, choices, chosen, crowd: sketch.crowd.clone(), moves_left }
    }

    fn bettered(mut self, temper: &Temper) -> Self {
        let mut reckoner = Reckoner::new(self.sketch, temper);
        let mut advancing = self.clone();
        advancing.advance_the_line();
        if advancing.improve(&mut reckoner) > self.improve(&mut reckoner) {
            advancing
        } else {
            self
        }
    }

    /// Changes one unit's choice, if there is room and time for it.
    fn adopt(&mut self, unit: usize, new: &'a Choice) -> bool {
        let (side, old) = (self.sketch.side, self.chosen[unit]);
        let moves_left = self.moves_left + usize::from(old.march.is_some());
        let Some(moves_left) = moves_left.checked_sub(usize::from(new.march.is_some())) else {
            return false;
        };
        if new.end != old.end && !self.crowd.has_room(side, new.end, new.load) {
            return false;
        }
        self.crowd.remove(side, old.end, old.load);
        self.crowd.add(side, new.end, new.load);
        (self.chosen[unit], self.moves_left) = (new, moves_left);
        true
    }

    /// No regiment would step into range alone, so the whole line has to be tried at once.
    fn advance_the_line(&mut self) {
        for _ in 0..PASSES {
            for (unit, choices) in self.choices.iter().enumerate() {
                let marches = choices.iter().filter(|choice| choice.quarry.is_none());
                let best = marches.max_by_key(|choice| choice.merit);
                if let Some(best) = best.filter(|_| is_line(self.sketch.own[unit].troop)) {
                    self.adopt(unit, best);
                }
            }
        }
    }

    fn improve(&mut self, reckoner: &mut Reckoner<'_>) -> i32 {
        let mut best = reckoner.worth(&self.chosen);
        for _ in 0..PASSES {
            let before = best;
            for (unit, choices) in self.choices.iter().enumerate() {
                for choice in choices {
                    let kept = std::mem::replace(&mut self.chosen[unit], choice);
                    let worth = reckoner.worth(&self.chosen);
                    self.chosen[unit] = kept;
                    if worth > best && self.adopt(unit, choice) {
                        best = worth;
                    }
                }
            }
            if best == before {
                break;
            }
        }
        best
    }

    /// It may be standing in for a player, so it also undoes whatever he left in force.
    fn orders(&self, view: &View, bot_rng: &mut Dice) -> Vec<Order> {
        let mut orders = Vec::new();
        for (body, choice) in self.sketch.own.iter().zip(&self.chosen) {
            let (id, unit) = (body.id, &view.field[body.id]);
            let march = match choice.march {
                Some(March::Charge { quarry, .. }) => {
                    Some(March::Charge { quarry, deployment: Some(Deployment::at_random(bot_rng)) })
                }
                None => view.plans.march(id).map(|_| March::Halt),
                march => march,
            };
            orders.extend(march.map(|march| Order::Move(id, march)));
            match choice.shots.first().filter(|_| body.arm == Some(Arm::Rifle)) {
                Some(&(foe, _)) => {
                    orders.push(Order::Fire(id, Target::Unit(self.sketch.foes[foe].id)))
                }
                None if view.plans.holding_fire.contains(&id) => orders.push(Order::ResumeFire(id)),
                None => {}
            }
            if unit.open && is_line(unit.troop) {
                orders.push(Order::Close(id));
            }
        }
        orders
    }
}
