//! What a whole plan is worth: its charges and volleys, the enemy's best reply, and the objectives.

use super::choices::Choice;
use super::sketch::{Body, MAN, Sketch};
use super::temper::Temper;
use crate::board::{Square, Troop};
use crate::games::sweet::orders::March;
use crate::games::sweet::table::{is_line, measure};
use crate::games::sweet::turn::melee::{PLAIN, SUPERIOR, price};

const WHOLE: i32 = 1000;
/// The thousandths of a neighbouring square's men that a melee circle takes in.
const DRAWN_IN: i32 = 450;
/// The percentage chance that the enemy has two moves before our next.
const MOVES_TWICE: i32 = 25;
/// One in so many of the threats that the enemy should not choose is reckoned all the same.
const STRAY_THREATS: i32 = 20;
const ELBOW_TO_ELBOW: i32 = 30;

/// The thousandths that each side of a melee can expect to lose, over all the pairs of deployments.
fn melee_losses(own: i32, enemy: i32) -> (i32, i32) {
    const RATES: [(u32, u32, i32); 3] =
        [(SUPERIOR, PLAIN, 2), (PLAIN, PLAIN, 1), (PLAIN, SUPERIOR, 2)];
    let share = |own: u32, enemy: u32| {
        (u64::from(price(own, enemy)) * WHOLE as u64 / u64::from(own.max(1))) as i32
    };
    let add = |(lost, killed), (own_rate, enemy_rate, ways): (u32, u32, i32)| {
        let (own, enemy) = (own.max(0) as u32 * own_rate, enemy.max(0) as u32 * enemy_rate);
        (lost + ways * share(own, enemy) / 5, killed + ways * share(enemy, own) / 5)
    };
    RATES.into_iter().fold((0, 0), add)
}

fn share_drawn_in(melee: Square, at: Square) -> i32 {
    match (melee.col.abs_diff(at.col), melee.row.abs_diff(at.row)) {
        (0, 0) => WHOLE,
        (0 | 1, 0 | 1) => DRAWN_IN,
        _ => 0,
    }
}

/// Scratch paper, kept from one plan to the next.
pub struct Reckoner<'a> {
    sketch: &'a Sketch<'a>,
    temper: &'a Temper,
    /// The men left in each unit.
    own: Vec<i32>,
    foes: Vec<i32>,
    /// For each foe: the most that it can gain, from which unit, the men it kills, and its own cost.
    replies: Vec<(i32, usize, i32, i32)>,
}

impl<'a> Reckoner<'a> {
    pub fn new(sketch: &'a Sketch<'a>, temper: &'a Temper) -> Self {
        Self { sketch, temper, own: Vec::new(), foes: Vec::new(), replies: Vec::new() }
    }

    /// The plan has one choice for each of the sketch's own units.
    pub fn worth(&mut self, plan: &[&Choice]) -> i32 {
        let sketch = self.sketch;
        self.own.clear();
        self.own.extend(sketch.own.iter().map(|body| body.men));
        self.foes.clear();
        self.foes.extend(sketch.foes.iter().map(|body| body.men));
        let merit: i32 = plan.iter().map(|choice| choice.merit).sum();
        let struck = self.charges(plan) + self.volleys(plan);
        merit + struck + self.prizes(plan) + self.order(plan)
            - self.reply(plan) * self.temper.caution / 100
    }

    fn charges(&mut self, plan: &[&Choice]) -> i32 {
        let Sketch { own, foes, .. } = self.sketch;
        let charges = || plan.iter().enumerate().filter(|(_, choice)| choice.quarry.is_some());
        let mut worth = 0;
        for (index, charge) in charges() {
            let joins = |other: &Choice| measure::squares_apart(other.end, charge.end) <= 1;
            if charges().any(|(earlier, other)| earlier < index && joins(other)) {
                continue;
            }
            let share = |at: Square| {
                let melee = charges().filter(|(_, other)| joins(other));
                melee.map(|(_, other)| share_drawn_in(other.end, at)).max().unwrap_or(0)
            };
            let ours: Vec<i32> =
                plan.iter().zip(&self.own).map(|(it, men)| men * share(it.end) / WHOLE).collect();
            let theirs: Vec<i32> = foes
                .iter()
                .zip(&self.foes)
                .map(|(it, men)| men * share(it.square) / WHOLE)
                .collect();
            let total = |bodies: &[Body], men: &[i32]| {
                bodies.iter().zip(men).map(|(it, men)| it.value * men).sum()
            };
            let (lost, killed) = melee_losses(total(own, &ours), total(foes, &theirs));
            worth +=
                thin(foes, &mut self.foes, &theirs, killed) - thin(own, &mut self.own, &ours, lost);
        }
        worth
    }

    fn volleys(&mut self, plan: &[&Choice]) -> i32 {
        let Sketch { own, foes, .. } = self.sketch;
        let in_melee = |at: Square| {
            plan.iter().any(|it| it.quarry.is_some() && share_drawn_in(it.end, at) > 0)
        };
        let mut worth = 0;
        for (body, choice) in
            own.iter().zip(plan).filter(|(_, it)| !it.shots.is_empty() && !in_melee(it.end))
        {
            let mut spent = 0;
            for &(foe, bearing) in
                choice.shots.iter().filter(|(foe, _)| !in_melee(foes[*foe].square))
            {
                let kills = (body.fire(body.men, bearing) - spent).clamp(0, self.foes[foe]);
                self.foes[foe] -= kills;
                spent += kills;
                worth += kills * foes[foe].worth / MAN;
            }
        }
        worth
    }

    /// A line is worth keeping: each regiment likes another at its elbow.
    fn order(&self, plan: &[&Choice]) -> i32 {
        let line = plan.iter().zip(&self.sketch.own).filter(|(_, body)| is_line(body.troop));
        let ends = line.map(|(choice, _)| choice.end);
        let beside =
            |one: Square, other: Square| one.row == other.row && one.col.abs_diff(other.col) == 1;
        let dressed = ends.clone().filter(|&end| ends.clone().any(|other| beside(end, other)));
        dressed.count() as i32 * ELBOW_TO_ELBOW
    }

    /// An objective counts if it will be occupied, or is ours and beyond the enemy's next move.
    fn prizes(&self, plan: &[&Choice]) -> i32 {
        let Sketch { field, side, own, .. } = self.sketch;
        let worth = |square: Square, held: bool| {
            let keepers = plan.iter().zip(own).zip(&self.own).filter(|((choice, body), men)| {
                choice.end == square && body.troop != Troop::Commander && **men >= MAN
            });
            let visited = plan
                .iter()
                .any(|it| matches!(it.march, Some(March::Skirmish { to, .. }) if to == square));
            let held = held || visited;
            let mut takers = self.sketch.threats(square).iter().filter(|it| it.can_charge);
            match (keepers.count() > 0, held, takers.any(|it| self.foes[it.foe] >= MAN)) {
                (true, ..) | (_, true, false) => self.temper.prize,
                (false, true, true) => self.temper.prize * 2 / 3,
                (false, false, _) => 0,
            }
        };
        let objectives = field.terms.objectives.iter().zip(&field.holders);
        objectives
            .map(|(it, holder)| it.points as i32 * worth(it.square, *holder == Some(*side)))
            .sum()
    }

    /// Each foe shoots at or charges whichever unit pays it best.
    fn reply(&mut self, plan: &[&Choice]) -> i32 {
        let Sketch { own, foes, .. } = self.sketch;
        self.replies.clear();
        self.replies.resize(foes.len(), (0, 0, 0, 0));
        let mut exposure = 0;
        for (index, (body, choice)) in own.iter().zip(plan).enumerate() {
            let men = self.own[index];
            let mut support = None;
            for threat in self.sketch.threats(choice.end) {
                let (foe, foe_men) = (&foes[threat.foe], self.foes[threat.foe]);
                let chance = if threat.is_distant { MOVES_TWICE } else { 100 };
                let shot = foe.fire(foe_men, threat.bearing).min(men) * chance / 100;
                let gain = shot * body.worth / MAN;
                let risk = threat.risk.min(gain * 4 / 5);
                let mut best = (gain - risk, index, shot, risk);
                if threat.can_charge {
                    let support = *support.get_or_insert_with(|| self.support(plan, choice.end));
                    let (lost, killed) = melee_losses(foe.value * foe_men, support);
                    let (cut_down, cost) =
                        (men * killed / WHOLE, foe_men * lost / WHOLE * foe.worth / MAN);
                    best = best.max((cut_down * body.worth / MAN - cost, index, cut_down, cost));
                }
                exposure += best.0;
                self.replies[threat.foe] = self.replies[threat.foe].max(best);
            }
        }
        let mut worth = 0;
        for &(_, index, kills, cost) in self.replies.iter().filter(|reply| reply.0 > 0) {
            let kills = kills.min(self.own[index]);
            self.own[index] -= kills;
            worth += (kills * own[index].worth / MAN - cost).max(0);
        }

        worth + exposure / STRAY_THREATS
    }

    /// The combat value that a charge on this square would meet.
    fn support(&self, plan: &[&Choice], square: Square) -> i32 {
        let units = plan.iter().zip(&self.sketch.own).zip(&self.own);
        let counted = units.map(|((choice, body), men)| {
            let beside = choice.end.row == square.row;
            if beside { body.value * men * share_drawn_in(square, choice.end) / WHOLE } else { 0 }
        });
        counted.sum()
    }
}

/// Takes a share of the engaged men from each unit, and gives their worth.
fn thin(bodies: &[Body], left: &mut [i32], engaged: &[i32], share: i32) -> i32 {
    let mut worth = 0;
    for ((body, left), engaged) in bodies.iter().zip(left).zip(engaged) {
        let dead = engaged * share / WHOLE;
        *left -= dead;
        worth += dead * body.worth / MAN;
    }
    worth
}
