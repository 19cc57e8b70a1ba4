//! The forecast: plays the orders out many times with scratch dice, on what the side can see.

use super::map;
use super::voice::{Voice, decimal};
use crate::board::{Dice, Spot, UnitId};
use crate::engine::reporting::{bullets, section, table};
use crate::games::sweet::bots::{Body, Sketch};
use crate::games::sweet::event::Event;
use crate::games::sweet::orders::{March, Order};
use crate::games::sweet::state::{State, View};
use crate::games::sweet::table::{Field, Phase, Side};
use crate::games::sweet::turn::{march, record};
use crate::page::{Block, Map};
use crate::scene::{Mark, Pace, Scene};
use crate::words::{list, sentence};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Shared among the figures on the table, so that a big battle takes no longer than a small one.
const FIGURES_TRIED: usize = 12_600;
const TRIALS: (usize, usize) = (5, 100);

/// One unit's fire over all the trials.
struct Fire {
    line: (Spot, Spot),
    targets: Vec<UnitId>,
    kills: Vec<u32>,
}

#[derive(Default)]
struct Fight {
    enemy: Option<UnitId>,
    fought: u32,
    won: u32,
    dead: [u32; 2],
}

#[derive(Default)]
struct Trials {
    count: u32,
    fire: BTreeMap<UnitId, Fire>,
    fights: BTreeMap<UnitId, Fight>,
    /// The men that each side lost in each trial.
    dead: [Vec<u32>; 2],
    /// The same for this side, if the enemy then stands still and fires.
    reply: Vec<u32>,
}

pub fn forecast(view: &View, orders: &[Order]) -> Vec<Block> {
    let Some(side) = view.side.filter(|_| view.field.ending().is_none()) else {
        return vec![Block::Paragraph("There is nothing left to forecast.".into())];
    };
    let state = view.suppose(side, orders);
    let field = &state.field;
    let mut plan = map::plan(field, "Forecast");
    if field.phase == Phase::Deployment {
        let map =
            Map::new(Scene::Plan(plan), "Your deployment as it now stands", map::describe(field));
        return vec![
            Block::Map(map),
            Block::Note("There are no odds to give while the screen is up.".into()),
        ];
    }
    let trials = Trials::run(&state, side);
    let coat = Voice(field).coat(side);
    let legs = march::plot(field, &state.plans[side], side);
    for leg in &legs {
        let back = match leg.march {
            March::Skirmish { back, .. } if back != leg.end() => Some(vec![leg.end(), back]),
            _ => None,
        };
        let paths = leg.moves().then(|| leg.squares()).into_iter().chain(back);
        plan.marks.extend(paths.map(|path| Mark::Move { coat, path, pace: Pace::Planned }));
    }
    plan.marks.extend(trials.fire.values().map(|fire| Mark::Aim {
        coat,
        from: fire.line.0,
        to: fire.line.1,
    }));
    let map =
        Map::new(Scene::Plan(plan), "Your moves, and who will bear on whom", map::describe(field));
    let mut blocks = vec![Block::Map(map)];
    blocks.extend(trials.odds(field, side));
    blocks.extend(dangers(&state, side, &legs));
    let first = if field.phase == Phase::Move(side) {
        ""
    } else {
        " The enemy may move first; this supposes that he stays put."
    };
    blocks.push(Block::Note(format!(
        "From {} trials with other dice than the game's.{first}",
        trials.count
    )));
    blocks
}

impl Trials {
    fn run(state: &State, side: Side) -> Self {
        let count = (FIGURES_TRIED / state.field.figures.len().max(1)).clamp(TRIALS.0, TRIALS.1);
        let mut trials = Trials::default();
        let mut dice = Dice::scratch(0);
        for _ in 0..count {
            let (mut trial, mut events, mut reply) = (state.clone(), Vec::new(), Vec::new());
            trial.play_sequence(side, &[], &mut dice, &mut events);
            trials.note(&trial.field, side, &events);
            trial.play_sequence(side.other(), &[], &mut dice, &mut reply);
            trials.reply.push(dead(&trial.field, side, reply.iter().flat_map(Event::fell)));
        }
        trials
    }

    fn note(&mut self, field: &Field, side: Side, events: &[Event]) {
        let trial = self.count as usize;
        for event in events {
            let fell = |side| dead(field, side, event.fell().iter());
            let (unit, target, line) = match event {
                Event::Cannonade(it) => (it.unit, it.target, (it.from, it.aim)),
                Event::Volley(it) => (it.unit, Some(it.target), (it.from, it.to)),
                Event::Grenade(it) | Event::Rifle(it) | Event::Pistol(it) => {
                    (it.unit, Some(it.target), (it.from, it.to))
                }
                Event::Melee(melee) => {
                    let fight = self.fights.entry(melee.units[0][0]).or_default();
                    fight.enemy = fight.enemy.or(melee.units[1].first().copied());
                    fight.fought += 1;
                    fight.won += u32::from(melee.winner == Some(side));
                    Side::BOTH.into_iter().for_each(|side| fight.dead[side] += fell(side));
                    continue;
                }
                _ => continue,
            };
            let fire = self.fire.entry(unit).or_insert(Fire {
                line,
                targets: Vec::new(),
                kills: Vec::new(),
            });
            fire.targets.extend(target);
            fire.kills.resize(trial + 1, 0);
            fire.kills[trial] += fell(side.other());
        }
        for side in Side::BOTH {
            self.dead[side].push(dead(field, side, events.iter().flat_map(Event::fell)));
        }
        self.count += 1;
    }

    fn mean(&self, counts: &[u32]) -> String {
        decimal(counts.iter().sum(), self.count)
    }

    fn odds(&self, field: &Field, side: Side) -> Vec<Block> {
        let voice = Voice(field);
        if self.fire.is_empty() && self.fights.is_empty() {
            let quiet = format!("None of your troops will fire or fight. {}", self.answer());
            return vec![Block::Paragraph(quiet)];
        }
        let kills: Vec<u32> = self.dead[side.other()].iter().copied().sorted().collect();
        let (least, most) = (kills[kills.len() / 10], kills[kills.len() - 1 - kills.len() / 10]);
        let (killed, lost) = (self.mean(&kills), self.mean(&self.dead[side]));
        let totals = format!(
            "On average these orders kill {killed} (mostly from {least} to {most}) and cost you {lost}."
        );
        let row = |(id, fire): (&UnitId, &Fire)| {
            let target = record::commonest(fire.targets.iter().copied());
            let target =
                target.map_or_else(|| fire.line.1.square().to_string(), |id| id.to_string());
            let drew_blood = fire.kills.iter().filter(|&&kills| kills > 0).count() as u32;
            [
                field[*id].label(),
                target,
                self.mean(&fire.kills),
                format!("{}%", 100 * drew_blood / self.count),
            ]
        };
        let table = table(["Unit", "Fires on", "Kills", "Any hit"], self.fire.iter().map(row));
        let fights = self.fights.iter().filter_map(|(&id, fight)| {
            let [lost, killed] = [side, side.other()].map(|side| decimal(fight.dead[side], fight.fought));
            let (chargers, enemy, won) = (voice.unit(id), voice.unit(fight.enemy?), 100 * fight.won / fight.fought);
            let odds = format!("{chargers} against {enemy}: you win {won}% of melees, killing {killed} and losing {lost} on average");
            Some(Block::Paragraph(sentence(&odds)))
        });
        [Block::Paragraph(format!("{totals} {}", self.answer()))]
            .into_iter()
            .chain(table)
            .chain(fights)
            .collect()
    }

    fn answer(&self) -> String {
        format!(
            "If the enemy then stands still and fires, you lose about {} more.",
            self.mean(&self.reply)
        )
    }
}

fn dead<'a>(field: &Field, side: Side, fell: impl Iterator<Item = &'a UnitId>) -> u32 {
    fell.filter(|&&unit| field[unit].side == side).count() as u32
}

/// Which enemies could move and then reach each unit where these orders leave it.
fn dangers(state: &State, side: Side, legs: &[march::Leg]) -> Vec<Block> {
    let sketch = Sketch::new(&state.field, side);
    let danger = |body: &Body| {
        let end = match legs.iter().find(|leg| leg.unit == body.id) {
            Some(march::Leg { march: March::Skirmish { back, .. }, .. }) => *back,
            leg => leg.map_or(body.square, march::Leg::end),
        };
        let by = |charge: bool, deed: &str| {
            let threats = sketch.threats(end).iter().filter(|it| {
                if charge { it.can_charge } else { it.bearing.share > 0 && !it.is_distant }
            });
            let foes = list(threats.map(|threat| sketch.foes[threat.foe].id));
            (!foes.is_empty()).then(|| format!("{deed} by {foes}"))
        };
        let deeds =
            [by(false, "fired on"), by(true, "charged")].into_iter().flatten().join(", or ");
        (!deeds.is_empty()).then(|| {
            sentence(&format!("{} at {end} could be {deeds}", Voice(&state.field).unit(body.id)))
        })
    };
    section("If the enemy moves", bullets(sketch.own.iter().filter_map(danger)))
}
