//! Forecasts a seat's orders by playing the real turn many times with scratch dice.

use super::map::{self, middle};
use super::receipt::DryRun;
use super::wording::name;
use crate::board::Dice;
use crate::games::grandsons::action::Preview;
use crate::games::grandsons::event::Event;
use crate::games::grandsons::orders::Order;
use crate::games::grandsons::rug::{CompanyId, Phase, Rug};
use crate::games::grandsons::turn::Resolver;
use crate::page::{Block, Map};
use crate::scene::{Coat, Mark, Pace, Scene};
use crate::words::{list, one_decimal};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

const TRIES: u32 = 200;

/// One company's results, summed over all the tries.
#[derive(Default)]
struct CompanyTotals {
    foes: BTreeSet<CompanyId>,
    kills: u32,
    losses: u32,
}

pub fn forecast(rug: &Rug, coat: Coat, orders: &[Order]) -> Vec<Block> {
    let dry_run = DryRun::of(rug, coat, orders);
    let picture = |rug: &Rug, marks, caption: &str| {
        Block::Map(Map::new(
            Scene::Rug(map::field(rug, "Your plan", marks)),
            caption,
            map::alt(rug),
        ))
    };

    if rug.phase == Phase::Deploying {
        let caption = "Your line-up. The other players may be changing theirs.";
        return vec![picture(&dry_run.rug, Vec::new(), caption)];
    }

    let marks = dry_run.turns.iter().flat_map(|previews| plan_marks(coat, previews)).collect();
    let mut blocks =
        vec![picture(&dry_run.rug, marks, "Where your companies will be, and whom they aim at.")];

    let (totals, officer_falls) = simulate(rug, coat, orders);
    if totals.is_empty() {
        blocks.push(Block::Paragraph(
            "If the others stand still, none of your companies will be in a fight.".into(),
        ));
        return blocks;
    }

    let row = |(number, own): (&u8, &CompanyTotals)| {
        let foes = list(own.foes.iter().map(|tag| name(rug, *tag)));
        vec![number.to_string(), foes, average(own.kills), average(own.losses)]
    };
    let head = ["Company", "Fights", "Knocks down", "Loses"].map(String::from).into();

    let (kills, losses) =
        totals.values().fold((0, 0), |sum, own| (sum.0 + own.kills, sum.1 + own.losses));
    let mut outlook = format!(
        "You would knock down about {} and lose about {}.",
        average(kills),
        average(losses)
    );
    if officer_falls > 0 {
        outlook += &format!(
            " Your officer falls about {} times in 100.",
            (100 * officer_falls).div_ceil(TRIES)
        );
    }

    blocks.extend([
        Block::Paragraph(outlook),
        Block::Table { head, rows: totals.iter().map(row).collect() },
        Block::Note(format!(
            "These are averages of {TRIES} tries with spare dice, with the other armies standing still and firing. They may well move!"
        )),
    ]);
    blocks
}

fn average(total: u32) -> String {
    one_decimal(total, TRIES)
}

/// Each company's totals, and how often the officer fell.
fn simulate(rug: &Rug, coat: Coat, orders: &[Order]) -> (BTreeMap<u8, CompanyTotals>, u32) {
    let mut start = rug.clone();
    start.settings.alternate = false;
    // Early orders, from one who has gone already, are tried as if he went last.
    start.queue = rug.queue.iter().copied().chain([coat]).unique().collect();
    let orders_by_seat = BTreeMap::from([(rug.army(coat).seat.clone(), orders.to_vec())]);

    let (mut totals, mut officer_falls) = (BTreeMap::<u8, CompanyTotals>::new(), 0);
    let mut dice = Dice::scratch(rug.turn.into());

    for _ in 0..TRIES {
        let mut rug = start.clone();
        let mut resolver = Resolver::new(&mut rug, &mut dice);
        resolver.carry_out(&orders_by_seat);
        for strike in resolver.events.iter().flat_map(Event::strikes) {
            if strike.by.army == coat {
                let own = totals.entry(strike.by.number).or_default();
                own.foes.insert(strike.target);
                own.kills += u32::from(strike.kills);
            } else if strike.target.army == coat {
                let own = totals.entry(strike.target.number).or_default();
                own.foes.insert(strike.by);
                own.losses += u32::from(strike.kills);
            }
        }

        officer_falls += u32::from(rug.army(coat).officer_fell && !start.army(coat).officer_fell);
    }

    (totals, officer_falls)
}

fn plan_marks(coat: Coat, previews: &[Preview]) -> Vec<Mark> {
    let squares =
        previews.iter().flat_map(|preview| [preview.before.square, preview.after().square]);
    let path = squares.dedup().collect_vec();

    let attacks = previews.iter().filter_map(|preview| {
        Some(Mark::Aim {
            coat,
            from: middle(preview.after().square),
            to: middle(preview.target()?.square),
        })
    });

    (path.len() > 1)
        .then_some(Mark::Move { coat, path, pace: Pace::Planned })
        .into_iter()
        .chain(attacks)
        .collect()
}
