//! The news of everything but the fighting: deployments, marches, arrivals, captures and failed orders.

use super::dispatch::{News, NewsTopic};
use super::naming::{Namer, count_in_words, men};
use crate::board::{Square, Terrain, Troop, UnitId};
use crate::games::sweet::event::{Event, Gait, Hindrance, Silence};
use crate::games::sweet::table::{Side, is_foot};
use crate::page::Block;
use crate::words::{list, sentence};
use itertools::Itertools;

/// Marches beyond these are counted, and left to the map.
const MARCHES_TOLD: usize = 8;

/// The headlines and the story of the deployment.
pub fn deployment_story(namer: Namer<'_>, events: &[Event]) -> (Vec<String>, Vec<Block>) {
    let first = events.iter().find_map(|event| match *event {
        Event::Initiative { first, .. } => Some(format!("{} move first", namer.people(first))),
        _ => None,
    });
    let headlines =
        ["the screen is down, and both armies are in view".to_owned()].into_iter().chain(first);

    let story = Side::BOTH.map(|side| Block::Paragraph(dispositions(namer, side)));
    let blocks = [Block::Heading("The screen comes down".into())].into_iter().chain(story);
    (headlines.map(|it| sentence(&it)).collect(), blocks.collect())
}

fn dispositions(namer: Namer<'_>, side: Side) -> String {
    let squares = |troops: &[Troop]| -> Vec<Square> {
        let units = namer.0.present(side).filter(|(unit, _)| troops.contains(&unit.troop));
        units.map(|(_, square)| square).sorted().dedup().collect()
    };

    let arms: [(&str, &[Troop]); 4] = [
        ("line", &[Troop::Line, Troop::Militia]),
        ("guns", &[Troop::Gun]),
        ("riflemen", &[Troop::Light]),
        ("horse", &[Troop::Cavalry]),
    ];
    let mut parts = arms.into_iter().filter_map(|(arm, troops)| match &squares(troops)[..] {
        [] => None,
        [first, _, _, _, .., last] => Some(format!("their {arm} from {first} to {last}")),
        few => Some(format!("their {arm} at {}", list(few))),
    });

    let parts = parts.join("; ");
    let drawn_up =
        if parts.is_empty() { "taken the field".to_owned() } else { format!("drawn up {parts}") };
    sentence(&format!("{} have {drawn_up}", namer.people(side)))
}

pub fn news(namer: Namer<'_>, side: Side, events: &[Event]) -> Vec<News> {
    let mut news: Vec<News> = events.iter().filter_map(|event| incident(namer, event)).collect();
    news.extend(Side::BOTH.into_iter().filter_map(|taker| objectives(namer, taker, events)));
    news.push(marches(namer, side, events));
    news.extend(failed_orders(namer, events));
    news
}

fn incident(namer: Namer<'_>, event: &Event) -> Option<News> {
    let told = |topic, weight, text: String| News::new(topic, weight, &text, sentence(&text));
    Some(match *event {
        Event::Split { unit, from, figures } => {
            let text =
                format!("{} detached {} as unit {unit}", namer.unit(from), men(figures as usize));
            News::aside(NewsTopic::Movement, &text)
        }
        Event::Merge { unit, into } => News::aside(
            NewsTopic::Movement,
            &format!("{} joined {}", namer.unit(unit), namer.unit(into)),
        ),
        Event::Arrival { unit, square } => {
            let came =
                namer.vary(unit, ["came on to the field", "marched in", "reached the field"]);
            told(
                NewsTopic::Movement,
                35,
                format!("{} {came} at {}", namer.unit(unit), namer.square(square)),
            )
        }

        Event::Capture { unit, becomes, square } => {
            let captors = namer.people(namer.0[unit].side.other());
            let deed = format!("{captors} captured {} at {square}", namer.unit(unit));
            let fate = becomes
                .map_or(", and spiked it".to_owned(), |id| format!("; it is now their unit {id}"));
            News::new(NewsTopic::Spoils, 38, &deed, sentence(&format!("{deed}{fate}")))
        }
        _ => return None,
    })
}

fn objectives(namer: Namer<'_>, taker: Side, events: &[Event]) -> Option<News> {
    let taken = events.iter().filter_map(|event| match *event {
        Event::Objective { side, square } if side == taker => Some(namer.square(square)),
        _ => None,
    });

    let taken = Some(list(taken.unique())).filter(|taken| !taken.is_empty())?;
    let text = format!("{} took {taken}", namer.people(taker));
    Some(News::new(NewsTopic::Spoils, 30, &text, sentence(&text)))
}

fn marches(namer: Namer<'_>, side: Side, events: &[Event]) -> News {
    let march = |event: &Event| match event {
        Event::March { unit, path, gait: Gait::March } => {
            Some((*unit, *path.first()?, *path.last()?))
        }
        _ => None,
    };
    let marches: Vec<(UnitId, Square, Square)> = events.iter().filter_map(march).collect();

    let people = namer.people(side);
    if marches.is_empty() {
        let stirred =
            events.iter().any(|it| matches!(it, Event::March { .. } | Event::Arrival { .. }));
        let text = format!("{people} held their ground");
        return match stirred {
            true => News::aside(NewsTopic::Movement, &format!("the rest of {text}")),
            false => News::new(NewsTopic::Movement, 1, &text, sentence(&text)),
        };
    }

    let gain =
        |from: Square, to: Square| (i16::from(to.row) - i16::from(from.row)).signum() * side.sign();
    let told = &marches[..marches.len().min(MARCHES_TOLD)];
    let groups = told
        .iter()
        .sorted_by_key(|&&(id, from, to)| (!is_foot(namer.0[id].troop), -gain(from, to), id));
    let groups = groups.chunk_by(|&&(id, from, to)| (is_foot(namer.0[id].troop), gain(from, to)));
    let mut sentences: Vec<String> = groups
        .into_iter()
        .map(|((_, gain), group)| march_sentence(namer, gain, group.map(|&(id, _, to)| (id, to))))
        .collect();

    if marches.len() > told.len() {
        sentences.push(sentence(&format!(
            "{} moved as the map shows",
            count_in_words(marches.len() - told.len(), "more unit", "more units")
        )));
    }

    let gained: i16 = marches.iter().map(|&(_, from, to)| gain(from, to)).sum();
    let units = count_in_words(marches.len(), "unit", "units");
    let headline = match gained {
        _ if 2 * gained > marches.len() as i16 => format!("{people} advanced with {units}"),
        _ if -2 * gained > marches.len() as i16 => format!("{people} drew back {units}"),
        _ => format!("{people} shifted {units}"),
    };
    News::new(NewsTopic::Movement, 8, &headline, sentences.join(" "))
}

/// One sentence for units that went the same way. Only the first has the verb.
fn march_sentence(
    namer: Namer<'_>,
    gain: i16,
    moves: impl Iterator<Item = (UnitId, Square)>,
) -> String {
    let clauses = moves.enumerate().map(|(index, (id, to))| {
        let verb =
            if index == 0 { format!(" {}", march_verb(namer, id, gain)) } else { String::new() };
        format!("{}{verb} {}", namer.unit(id), destination(namer, to))
    });
    sentence(&list(clauses))
}

/// `gain` is 1 for a march toward the enemy, 0 for one across the field and -1 for one back.
fn march_verb(namer: Namer<'_>, id: UnitId, gain: i16) -> &'static str {
    match (is_foot(namer.0[id].troop), gain) {
        (true, 1) => namer.vary(id, ["advanced", "pushed forward", "marched up", "pressed on"]),
        (true, 0) => namer.vary(id, ["filed off", "moved across", "shifted"]),
        (true, _) => namer.vary(id, ["fell back", "retired", "drew back"]),
        (false, 1) => namer.vary(id, ["rode forward", "trotted up", "rode out"]),
        (false, 0) => namer.vary(id, ["rode across", "wheeled away"]),
        (false, _) => namer.vary(id, ["rode back", "drew off"]),
    }
}

fn destination(namer: Namer<'_>, square: Square) -> String {
    match namer.0.land.ground().at(square).filter(|_| namer.0.terms.place(square).is_none()) {
        Some(Terrain::Wood) => format!("into the wood at {square}"),
        Some(Terrain::Hill) => format!("to the hill at {square}"),
        Some(Terrain::Bridge) => format!("to the bridge at {square}"),
        Some(Terrain::Ford) => format!("to the ford at {square}"),
        Some(Terrain::Stream) => format!("into the stream at {square}"),
        Some(Terrain::Marsh) => format!("into the marsh at {square}"),
        _ => format!("to {}", namer.square(square)),
    }
}

/// Why orders were not carried out, with the units that share a reason in one sentence.
fn failed_orders(namer: Namer<'_>, events: &[Event]) -> Vec<News> {
    let failure = |event: &Event| match *event {
        Event::Delay { unit, why } => Some((delayed(why), unit)),
        Event::Silence { unit, why } => Some((silenced(why), unit)),
        _ => None,
    };
    let failed_orders: Vec<_> = events.iter().filter_map(failure).sorted().collect();

    let tell = |same: &[(&str, UnitId)]| {
        let units = namer.units(same.iter().map(|(_, unit)| *unit));
        News::aside(NewsTopic::FailedOrders, &format!("{units} {}", same[0].0))
    };
    failed_orders.chunk_by(|one, other| one.0 == other.0).map(tell).collect()
}

fn delayed(why: Hindrance) -> &'static str {
    match why {
        Hindrance::Timer => "had not moved when the timer rang",
        Hindrance::NoRoom => "halted short, for want of room",
        Hindrance::NoWay => "found the way barred",
        Hindrance::ShortHanded => "had too few hands to move",
        Hindrance::Unfit => "had nobody fit to march",
        Hindrance::OutOfReach => "could not yet charge home, and closed the distance instead",
    }
}

fn silenced(why: Silence) -> &'static str {
    match why {
        Silence::ShortHanded => "had too few hands to fire",
        Silence::NoGunner => "could not fire without a gunner",
        Silence::NoShot => "had no shot to fire",
        Silence::FriendsAtRisk => "held fire, for fear of hitting friends",
        Silence::TargetLost => "found the target gone or out of range",
        Silence::TargetMasked => {
            "had no clear shot at the target, for friends or ground in the way"
        }
    }
}
