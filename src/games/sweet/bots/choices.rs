//! What each of the general's units might do this turn, and what each square is worth to it.

use super::sketch::{Bearing, Body, MAN, Sketch, Threat};
use super::temper::Temper;
use crate::board::{Dice, Spot, Square, Troop};
use crate::games::sweet::orders::{March, Target};
use crate::games::sweet::table::{Arm, Distances, Load, Mover, Reach, is_foot, is_line, measure};
use crate::games::sweet::turn::artillery;
use itertools::Itertools;

pub struct Choice {
    /// Nothing, for standing still.
    pub march: Option<March>,
    pub end: Square,
    /// The foe that it charges.
    pub quarry: Option<usize>,
    /// The foes that its fire would fall on, in turn.
    pub shots: Vec<(usize, Bearing)>,
    pub load: Load,
    /// Whatever does not depend on what the other units do.
    pub merit: i32,
}

pub struct Chooser<'a> {
    sketch: &'a Sketch<'a>,
    temper: &'a Temper,
    on_foot: Distances,
    on_horse: Distances,
}

impl<'a> Chooser<'a> {
    const WHIM: u32 = 12;
    /// A move must gain this much, or the army would never stop fidgeting.
    const RELUCTANCE: i32 = 40;

    const SHELTER: i32 = 3;
    const ABANDONED_PIECE: i32 = 300;

    pub fn new(sketch: &'a Sketch<'a>, temper: &'a Temper) -> Self {
        let (field, side) = (sketch.field, sketch.side);
        let prizes = field.terms.objectives.iter().zip(&field.holders);
        let wanted = prizes.filter(|(_, holder)| !temper.presses || **holder != Some(side));
        let mut goals: Vec<Square> = wanted.map(|(objective, _)| objective.square).collect();
        if temper.presses {
            let largest = sketch.foes.iter().map(|foe| foe.men).max().unwrap_or(0);
            goals.extend(
                sketch.foes.iter().filter(|foe| 2 * foe.men >= largest).map(|foe| foe.square),
            );
        }
        let ways = |troop| {
            Distances::to(
                &field.land,
                Mover::new(field, side, troop),
                goals.iter().copied(),
                |_| false,
            )
        };
        Self { sketch, temper, on_foot: ways(Troop::Line), on_horse: ways(Troop::Cavalry) }
    }

    /// Standing still comes first.
    pub fn choices(&self, body: &Body, bot_rng: &mut Dice) -> Vec<Choice> {
        let (field, unit) = (self.sketch.field, &self.sketch.field[body.id]);
        let hands = field.body(unit).filter(|&man| field[man].can_move()).count();
        let mobile = hands >= unit.piece.map_or(1, |piece| piece.arm.hands());
        let mut choices = vec![self.choice(body, None, body.square, body.square)];
        for step in body.reach.iter().filter(|_| mobile) {
            let to = step.square;
            if self.sketch.crowd.is_hostile(unit.side, to) {
                choices.extend(self.charge(body, to));
            } else if to != body.square {
                choices.push(self.choice(body, Some(March::To { to, via: None }), to, to));
            }
        }
        if mobile && unit.may_skirmish() {
            choices.extend(self.skirmishes(body));
        }
        let ponderous = is_line(body.troop) || unit.piece.is_some();
        let reluctance = if ponderous { Self::RELUCTANCE } else { Self::RELUCTANCE / 2 };
        for choice in &mut choices[1..] {
            choice.merit += bot_rng.roll(Self::WHIM) as i32 - reluctance;
        }
        choices
    }

    fn choice(&self, body: &Body, march: Option<March>, fires_from: Square, end: Square) -> Choice {
        let field = self.sketch.field;
        let load = Load::of_body(field, &field[body.id]);
        let merit = self.merit(body, end);
        Choice { march, end, quarry: None, shots: self.shots(body, fires_from), load, merit }
    }

    fn charge(&self, body: &Body, square: Square) -> Option<Choice> {
        body.arm.filter(|_| body.troop != Troop::Commander)?;
        let there = self.sketch.foes.iter().enumerate().filter(|(_, foe)| foe.square == square);
        let (index, foe) = there.max_by_key(|(_, foe)| foe.men)?;
        let march = March::Charge { quarry: Target::Unit(foe.id), deployment: None };
        let choice = self.choice(body, Some(march), square, square);
        Some(Choice { quarry: Some(index), shots: Vec::new(), ..choice })
    }

    fn skirmishes(&self, body: &Body) -> Vec<Choice> {
        let (field, crowd) = (self.sketch.field, &self.sketch.crowd);
        let unit = &field[body.id];
        let mover = Mover::of(field, unit).halved();
        let load = Load::of_body(field, unit);
        let half_moves = |from: Square| -> Vec<Square> {
            let reach = Reach::new(&field.land, crowd, mover, from);
            let ends = reach.ends(&field.land).filter(|step| !step.hostile).map(|step| step.square);
            ends.filter(|&square| field.land.is_passable(square)).sorted().dedup().collect()
        };
        let stands = half_moves(body.square).into_iter().filter(|&to| {
            let open = crowd.has_room(unit.side, to, load) && !mover.is_halted_by(&field.land, to);
            (to == body.square || open)
                && (!self.shots(body, to).is_empty()
                    || field.terms.objectives.iter().any(|it| it.square == to))
        });
        let both_halves =
            stands.flat_map(|to| half_moves(to).into_iter().map(move |back| (to, back)));
        let skirmish = |(to, back)| self.choice(body, Some(March::Skirmish { to, back }), to, back);
        both_halves.filter(|(to, back)| to != back).map(skirmish).collect()
    }

    fn shots(&self, body: &Body, from: Square) -> Vec<(usize, Bearing)> {
        let Sketch { field, side, foes, .. } = self.sketch;
        let bearings =
            foes.iter().map(|foe| Bearing::new(&field.land, *side, body.arm, from, foe.square));
        let mut shots: Vec<_> =
            bearings.enumerate().filter(|(foe, it)| it.share > 0 && foes[*foe].men > 0).collect();
        shots.sort_by_key(|&(foe, bearing)| match body.arm {
            Some(Arm::Rifle | Arm::Grenade) => {
                -body.fire(body.men, bearing).min(foes[foe].men) * foes[foe].worth
            }
            _ => measure::apart(measure::middle(from), measure::middle(foes[foe].square)),
        });
        shots
    }

    fn merit(&self, body: &Body, square: Square) -> i32 {
        let Sketch { field, side, crowd, .. } = self.sketch;
        let men = body.men / MAN;
        let ways = if is_foot(body.troop) { &self.on_foot } else { &self.on_horse };
        let off = ways.from(square).unwrap_or(0) as i32;
        let pull = |weight: i32| -off * weight * self.temper.eagerness / Distances::SQUARE as i32;
        let ahead = square.toward(side.facing()).unwrap_or(square);
        let sheltered = field.land.shelters(square, ahead)
            || (body.troop == Troop::Light && field.land.has_cover(square));
        let has_prize = !crowd.is_vacant(side.other(), square) && !crowd.is_hostile(*side, square);
        let danger = || {
            let harm = |it: &Threat| {
                self.sketch.foes[it.foe].fire(self.sketch.foes[it.foe].men, it.bearing) - it.risk
            };
            self.sketch
                .threats(square)
                .iter()
                .filter(|it| !it.is_distant)
                .map(harm)
                .max()
                .unwrap_or(0)
                .clamp(0, body.men)
                / 2
        };
        let placed = match (body.troop, field[body.id].piece) {
            (Troop::Commander, _) => self.at_headquarters(square) - danger(),
            (_, Some(_)) => self.as_battery(body, square, pull(8)) - danger(),
            (Troop::Cavalry, _) => pull(men) / 2,
            _ => pull(men.max(4)) + i32::from(sheltered) * men * Self::SHELTER,
        };
        placed + i32::from(has_prize) * Self::ABANDONED_PIECE
    }

    /// The commander's place is just behind the middle of his foot.
    fn at_headquarters(&self, square: Square) -> i32 {
        let foot = self.sketch.own.iter().filter(|body| is_foot(body.troop) && body.arm.is_some());
        let men = foot.flat_map(|body| std::iter::repeat_n(body.square, (body.men / MAN) as usize));
        let Some(centre) = measure::centre_of(men.map(measure::middle)) else { return 0 };
        let post = self.sketch.side.ahead(centre, -8);
        -3 * measure::apart(post, measure::middle(square)).isqrt()
    }

    /// A piece is worth what it could shoot at from there. With nothing to shoot at, it follows the army.
    fn as_battery(&self, body: &Body, square: Square, pull: i32) -> i32 {
        let Sketch { field, side, own, .. } = self.sketch;
        let Some(mut piece) = field[body.id].piece else { return 0 };
        let moves = square != body.square;
        if moves {
            piece.spot = side.stand(square, 3, 7);
        }
        let is_masked = |aim| {
            let friends = own.iter().filter(|friend| friend.men > 0 && friend.square != square);
            friends
                .map(|friend| measure::middle(friend.square))
                .any(|at| in_the_line(piece.spot, aim, at))
        };
        let marks = artillery::marks(field, *side, piece);
        let Some(mark) = marks.iter().find(|mark| !is_masked(mark.aim)) else { return pull };
        let men = mark.target.map_or(0, |id| field[id].men.len().min(16)) as i32;
        let promise = 600 * men / (measure::apart(piece.spot, mark.aim).isqrt() + 8);
        // A gun that moves gives up a shot, and it has only so many left.
        if moves && piece.arm == Arm::Gun { promise / 2 + pull / 4 } else { promise + pull / 4 }
    }
}

/// Whether men about this stand could be hit by a shot that falls short, long or wide.
fn in_the_line(from: Spot, aim: Spot, at: Spot) -> bool {
    let (shot, friend) = (measure::offset(from, aim), measure::offset(from, at));
    let length = measure::apart(from, aim).isqrt().max(1);
    let along = (shot.0 * friend.0 + shot.1 * friend.1) / length;
    let aside = (shot.0 * friend.1 - shot.1 * friend.0).abs() / length;
    (2 * length / 5 - 4..=8 * length / 5 + 4).contains(&along) && aside <= length / 5 + 5
}
