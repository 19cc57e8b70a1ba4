//! The dice of a step, as a report shows them.

use super::wording::{hitting_faces, name};
use crate::games::grandsons::combat::Bonus;
use crate::games::grandsons::event::{Event, Strike};
use crate::games::grandsons::officer::OFFICER_FALLS_ON;
use crate::games::grandsons::rug::Rug;
use crate::page::{Block, Die, Throw};
use crate::scene::Coat;
use crate::words::{count, list};
use itertools::Itertools;

pub fn all_dice(rug: &Rug, events: &[Event]) -> Vec<Block> {
    let throws = events.iter().flat_map(|event| throws(rug, event)).collect_vec();
    if throws.is_empty() { Vec::new() } else { vec![Block::Dice(throws)] }
}

pub fn throws(rug: &Rug, event: &Event) -> Vec<Throw> {
    match event {
        Event::Fire(shot) | Event::Cannon(shot) => vec![throw(rug, &shot.strike, "fires at")],
        Event::Charge { attack, defence, .. } => {
            vec![throw(rug, attack, "charges"), throw(rug, defence, "fights back against")]
        }
        Event::OfficerRisk { army, die, fell } => vec![Throw {
            what: format!("The {} officer falls on a {OFFICER_FALLS_ON}", rug.army(*army).name()),
            dice: vec![Die { face: *die, hit: *fell }],
            result: if *fell { "he falls" } else { "he is safe" }.to_owned(),
        }],
        Event::Initiative { turn, rolls } => {
            let places = rolls.iter().zip(["first", "second", "third", "fourth"]);
            let roll = |((army, dice), place): (&(Coat, Vec<u8>), &str)| Throw {
                what: format!("{} rolls for turn {turn}", rug.army(*army).title),
                dice: dice.iter().map(|&face| Die { face, hit: false }).collect(),
                result: format!(
                    "goes {place}{}",
                    if dice.len() > 1 { ", after a tie" } else { "" }
                ),
            };
            places.map(roll).collect()
        }
        _ => Vec::new(),
    }
}

fn reasons(bonus: Bonus) -> String {
    let Bonus { grenadiers, officer, charge, flank } = bonus;
    let all =
        [(grenadiers, "grenadiers"), (officer, "officer"), (charge, "charge"), (flank, "flank")];

    match bonus.total() {
        0 => String::new(),
        total => {
            format!(" (+{total} for {})", list(all.iter().filter(|one| one.0).map(|one| one.1)))
        }
    }
}

/// `does` is what the one does to the other: "fires at".
fn throw(rug: &Rug, strike: &Strike, does: &str) -> Throw {
    let lowest = strike.need.saturating_sub(strike.bonus);
    let (by, target) = (name(rug, strike.by), name(rug, strike.target));

    Throw {
        what: format!(
            "{by} {does} {target}, needing {}{}",
            hitting_faces(lowest),
            reasons(strike.bonus_for)
        ),
        dice: strike.dice.iter().map(|&face| Die { face, hit: face >= lowest }).collect(),
        result: if strike.hits == 0 {
            "no hits".to_owned()
        } else {
            count(strike.hits, "hit", "hits")
        },
    }
}
