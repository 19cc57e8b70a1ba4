//! The dice of a step, roll by roll.

use super::fighting::{POINT, singles};
use super::naming::{Namer, decimal};
use crate::games::sweet::event::{Event, Melee, Volley};
use crate::games::sweet::table::{Arm, Field};
use crate::page::{Block, Die, Throw};
use crate::words::count;

pub fn throws(field: &Field, events: &[Event]) -> Vec<Block> {
    let groups = singles(events);
    let throw =
        |event: &Event| match groups.iter().find(|(.., shots)| std::ptr::eq(shots[0], event)) {
            Some((unit, arm, shots)) => Some(of_singles(&field[*unit].label(), *arm, shots)),
            None => of_event(field, event),
        };

    let throws: Vec<Throw> = events.iter().filter_map(throw).collect();
    if throws.is_empty() { Vec::new() } else { vec![Block::Dice(throws)] }
}

fn dice(faces: &[u8], hit: bool) -> Vec<Die> {
    faces.iter().map(|&face| Die { face, hit }).collect()
}

fn killed(number: usize) -> String {
    if number == 0 { "nobody killed".to_owned() } else { format!("{number} killed") }
}

fn of_event(field: &Field, event: &Event) -> Option<Throw> {
    let namer = Namer(field);
    let (what, dice, result) = match event {
        &Event::Initiative { die, first } => {
            ("First move".to_owned(), dice(&[die?], false), format!("to {}", namer.people(first)))
        }
        Event::Cannonade(shot) => {
            let [a, b, c, d] = shot.dice;
            let result = format!(
                "length {}, line {} (7 is true): {}",
                a + b,
                c + d,
                killed(shot.fell.len())
            );
            (field[shot.unit].label(), dice(&shot.dice, shot.kills > 0), result)
        }
        Event::Demolition(roll) => {
            let result = format!(
                "counts {}, needs 5: {}",
                roll.total,
                if roll.destroyed { "destroyed" } else { "it stands" }
            );
            (
                format!("{}, special target", field[roll.unit].label()),
                dice(&[roll.die], roll.destroyed),
                result,
            )
        }
        Event::Volley(volley) if volley.firers > 1 => {
            let what = format!("{}, {} muskets", field[volley.unit].label(), volley.firers);
            (what, dice(&volley.dice, volley.kills > 0), of_volley(volley))
        }
        Event::Card(draw) => (
            format!("Card {}", draw.card.number()),
            Vec::new(),
            format!("{}, drawn by {}", draw.card.name(), draw.drawn_by),
        ),
        Event::Melee(melee) => {
            (format!("Melee at {}", melee.centres[0].square()), Vec::new(), of_melee(melee))
        }
        _ => return None,
    };
    Some(Throw { what, dice, result })
}

fn of_volley(volley: &Volley) -> String {
    let mut result = String::new();
    for (added, reason) in [(volley.bonus, "numbers"), (volley.modifier, "ground")] {
        if added != 0 {
            result += &format!("{added:+} for {reason}, ");
        }
    }

    let table = if volley.hits == volley.kills {
        String::new()
    } else {
        format!("the table gives {}, ", volley.hits)
    };
    format!("{result}counts {}: {table}{}", volley.total, killed(volley.fell.len()))
}

fn of_melee(melee: &Melee) -> String {
    let side = |own: usize| {
        let bonus =
            if melee.superior == Some(melee.deployments[own]) { " with the bonus" } else { "" };
        let (men, points) =
            (count(melee.figures[own], "man", "men"), decimal(melee.totals[own], POINT));
        format!("{men} in {}, worth {points}{bonus}", melee.deployments[own])
    };
    format!("{}, against {}", side(0), side(1))
}

fn of_singles(unit: &str, arm: Arm, shots: &[&Event]) -> Throw {
    let thrown = |event: &&Event| match event {
        Event::Volley(shot) => (dice(&shot.dice, shot.kills > 0), shot.modifier),
        Event::Grenade(shot) | Event::Rifle(shot) | Event::Pistol(shot) => {
            (dice(&[shot.die], shot.kills > 0), shot.modifier)
        }
        _ => (Vec::new(), 0),
    };
    let (dice, modifiers): (Vec<Vec<Die>>, Vec<i8>) = shots.iter().map(thrown).unzip();

    let ground = match itertools::Itertools::all_equal_value(&mut modifiers.iter()) {
        Ok(0) => String::new(),
        Ok(modifier) => format!("{modifier:+} for ground, "),
        Err(_) => "the ground counted for some, ".to_owned(),
    };
    let each = if arm == Arm::Musket { ", two dice each" } else { "" };

    Throw {
        what: format!("{unit}, {}{each}", count(shots.len(), &arm.to_string(), &format!("{arm}s"))),
        dice: dice.concat(),
        result: format!("{ground}{}", killed(shots.iter().map(|shot| shot.fell().len()).sum())),
    }
}
