//! A side's own account of a step: its battles, its marches, and what its scouts have seen.

use super::{adjective, enemy, figures, places, vary};
use crate::board::Way;
use crate::engine::reporting::{bullets, section};
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::event::{
    Army, BattleDetails, Clash, Event, ForceEvent, Halt, RetreatReason,
};
use crate::games::campaign::score::points_for;
use crate::games::campaign::side::Side;
use crate::games::campaign::view::View;
use crate::page::Block;
use crate::words::{count, list, sentence};
use itertools::Itertools;

pub fn dispatch(view: &View, events: &[Event]) -> Vec<Block> {
    let battles = events.iter().filter_map(|event| match event {
        Event::Joined(clash) => Some((clash, joined(view, clash, clash.details.as_ref()?))),
        Event::Fought(clash) => Some((clash, fought(view, clash, clash.details.as_ref()?, events))),
        _ => None,
    });

    // The second paragraph of a battle says what happens next, which only a player needs.
    let told = if view.side().is_some() && view.ending.is_none() { 2 } else { 1 };
    let battles = battles.flat_map(|(clash, paragraphs)| {
        let kind = if clash.storm { "The storming of" } else { "The battle of" };
        section(
            format!("{kind} {}", view.name(clash.place)),
            paragraphs.into_iter().take(told).map(|text| Block::Paragraph(text.join(" "))),
        )
    });

    let marches = Side::BOTH.into_iter().flat_map(|side| {
        let heading = match view.side() {
            Some(_) => "From headquarters".to_owned(),
            None => format!("From {} headquarters", adjective(&view.setup, side)),
        };
        section(heading, bullets(deeds(view, side, events)))
    });

    battles.chain(marches).collect()
}

fn joined(view: &View, clash: &Clash, details: &BattleDetails) -> [Vec<String>; 2] {
    let [attacker, defender] =
        [details.attacker, details.attacker.enemy()].map(|side| &details.armies[side]);
    let [attackers, defenders] = [attacker, defender].map(|army| list(&army.forces));
    let (coming, waiting) = (figures(attacker.figures), figures(defender.figures));
    let meeting = if clash.storm {
        format!(
            "The assault is made by {attackers}, with {coming}. The works are held by {defenders}, with {waiting}."
        )
    } else {
        format!(
            "The attack is made by {attackers}, with {coming}. The ground is held by {defenders}, with {waiting}."
        )
    };

    let commanders = [attacker, defender].map(|army| match &view.own {
        Some((seat, _)) if *seat == army.seat => format!("You command {}'s army.", army.leader),
        _ => format!("The {} seat commands {}'s army.", army.seat.title(), army.leader),
    });

    let commands =
        view.own.as_ref().is_some_and(|(seat, _)| [&attacker.seat, &defender.seat].contains(&seat));
    let next = match (details.way, commands) {
        (Way::AtOnce, _) => "The officers on the spot settle this one at once.",
        (_, true) => {
            "The ground comes in a mail of its own: answer that one. The war goes on when the battle is over."
        }
        (_, false) => "The war goes on when the battle is over.",
    };

    let commanders = commanders.into_iter().filter(|_| details.way != Way::AtOnce);
    [vec![meeting], commanders.chain([next.to_owned()]).collect()]
}

fn fought(
    view: &View,
    clash: &Clash,
    details: &BattleDetails,
    events: &[Event],
) -> [Vec<String>; 2] {
    let first = clash.winner.unwrap_or(details.attacker);
    let [one, other] = [first, first.enemy()].map(|side| &details.armies[side]);
    let result = result(view, clash, details, one, other);
    let losses = format!(
        "The {} loss was {} of {}, and the {} {} of {}.",
        adjective(&view.setup, first),
        one.lost,
        figures(one.figures),
        adjective(&view.setup, first.enemy()),
        other.lost,
        other.figures
    );

    let spoils = events.iter().filter_map(|event| match *event {
        Event::GunsTaken { place, by, pieces } if place == clash.place => {
            Some(format!("{} took {}", view.setup.people(by), count(pieces, "gun", "guns")))
        }
        Event::Surrendered { place, garrison: false, figures: Some(taken), .. }
            if place == clash.place =>
        {
            Some(format!("with no way of retreat, {} surrendered", figures(taken)))
        }
        _ => None,
    });

    let points =
        clash.winner.map(|_| points_for(clash, &view.setup.settings)).filter(|&points| points > 0);
    let points =
        points.map(|points| format!("The victory scores {}.", count(points, "point", "points")));

    let mending = "Half of those lost are back in the ranks and a quarter will follow in two turns, \
                   unless their force is cut off.";
    let account =
        [result, losses].into_iter().chain(spoils.map(|text| sentence(&text))).chain(points);
    [account.collect(), vec![mending.to_owned()]]
}

/// Who won, in a sentence. `one` is the winner's army, or after a draw the attacker's.
fn result(view: &View, clash: &Clash, details: &BattleDetails, one: &Army, other: &Army) -> String {
    let (victor, beaten) = (&one.leader, &other.leader);

    match clash.winner {
        None => format!("{victor} could not shift {beaten}, and the day was drawn."),
        Some(_) if details.withdrew => {
            format!("{beaten} broke off the fight, and left the field to {victor}.")
        }
        Some(_) if one.lost > other.lost => {
            format!("{victor} won the field, but paid more for it than {beaten}.")
        }
        Some(_) if 4 * one.figures <= 3 * other.figures => {
            format!("{victor}, though outnumbered, beat {beaten}.")
        }
        Some(_) => vary(
            view,
            clash.place,
            [
                format!("The day went to {victor}."),
                format!("{victor} had the better of {beaten}."),
                format!("{victor} was left master of the field."),
            ],
        ),
    }
}

/// A line for each force, with all that it did.
fn deeds(view: &View, of: Side, events: &[Event]) -> Vec<String> {
    let mut forces: Vec<(&str, Vec<String>)> = Vec::new();
    let mut others = Vec::new();
    for event in events {
        match event {
            Event::Force { side, force, deed } if *side == of => {
                let clause = clause(view, deed);
                match forces.iter_mut().find(|(name, _)| name == force) {
                    Some((_, clauses)) => clauses.push(clause),
                    None => forces.push((force, vec![clause])),
                }
            }
            &Event::Evaded { side, place } if side == of => {
                let (enemy, place) = (view.setup.people(side.enemy()), view.name(place));
                others.push(sentence(&format!("{enemy} gave way at {place} without a battle")));
            }
            &Event::Surrendered { place, side, garrison: true, figures: Some(taken) } => {
                let whose = adjective(&view.setup, side);
                others.extend((view.side().unwrap_or(side) == of).then(|| {
                    format!(
                        "The {whose} garrison of {} marched out as prisoners: {}.",
                        view.name(place),
                        figures(taken)
                    )
                }));
            }
            _ => {}
        }
    }

    // Forces that did the same share a line.
    let stories = forces.iter().map(|(_, clauses)| clauses).unique();
    let lines = stories.map(|story| {
        let names = forces.iter().filter(|(_, clauses)| clauses == story).map(|(name, _)| name);
        format!("{} {}.", list(names), story.join(", then "))
    });
    lines.chain(others).collect()
}

fn clause(view: &View, deed: &ForceEvent) -> String {
    match *deed {
        ForceEvent::Detached { ref from } => format!("parted from {from}"),
        ForceEvent::Merged { ref into } => format!("joined {into}"),
        ForceEvent::NotMerged { ref into } => {
            format!("could not join {into}, which had itself been merged")
        }
        ForceEvent::Given { ref to } => format!("passed to the command of {to}"),
        ForceEvent::Renamed { ref from } => {
            format!("took that name because an ally also chose {from}")
        }
        ForceEvent::Marched { ref path, lost, halt } => marched(view, path, lost, halt),
        ForceEvent::FellBack { from, to, why, lost } => {
            let (from, to) = (view.name(from), view.name(to));
            let rearguard = (lost > 0)
                .then(|| format!(", losing a rearguard of {} to the enemy's horse", figures(lost)));
            let went = match why {
                RetreatReason::Avoiding => {
                    format!("declined battle at {from} and slipped away to {to}")
                }
                RetreatReason::Beaten => format!("retreated from {from} to {to}"),
                RetreatReason::Checked => format!("drew off from {from} to {to}"),
                RetreatReason::TooWeakToBesiege => {
                    format!("proved too weak to besiege {from} and went back to {to}")
                }
            };
            went + &rearguard.unwrap_or_default()
        }
        ForceEvent::Cornered { place } => {
            format!("found no way out of {} and had to stand", view.name(place))
        }
        ForceEvent::LostTrail { ref quarry } => {
            format!("found the trail of {quarry} cold, and ended the pursuit")
        }
        ForceEvent::GaveUpPursuit { ref quarry } => format!("gave up the pursuit of {quarry}"),
        ForceEvent::NobodyToJoin { ref with } => {
            format!("halted, since nothing is left of {with} to join")
        }
        ForceEvent::Starved { lost: 0 } => {
            "lived off the land, with no road to supplies".to_owned()
        }
        ForceEvent::Starved { lost } => {
            format!("lost {} to hunger, with no road to supplies", figures(lost))
        }
        ForceEvent::Recovered { figures: mended } => {
            format!("got {} back from the surgeons", figures(mended))
        }
        ForceEvent::Mustered { place } => format!("took the field at {}", view.name(place)),
    }
}

fn marched(view: &View, path: &[PlaceId], lost: u32, halt: Halt) -> String {
    let [start, on_the_way @ .., end] = path else {
        return format!("met the enemy on the road, and turned to stand at {}", places(view, path));
    };

    let afloat = path.iter().tuple_windows().all(|(&from, &to)| {
        view.setup.country[from].exits.iter().any(|exit| exit.to == to && exit.by_water)
    });
    let verb = match (afloat, lost) {
        (true, _) => "went by water".to_owned(),
        (false, 0) => vary(view, *end, ["marched", "took the road", "moved"].map(String::from)),
        (false, _) => "made a forced march".to_owned(),
    };

    let through = on_the_way.iter().map(|&place| format!(" through {}", view.name(place))).join("");
    let cost = if lost > 0 {
        format!(", leaving {} by the wayside", figures(lost))
    } else {
        String::new()
    };
    let met = if halt == Halt::Enemy { ", and met the enemy there" } else { "" };

    format!("{verb} from {}{through} to {}{cost}{met}", view.name(*start), view.name(*end))
}

pub fn intelligence(view: &View) -> Vec<Block> {
    if view.side().is_none() || view.ending.is_some() {
        return Vec::new();
    }

    let sightings = view.sightings.iter().sorted_by_key(|(_, sighting)| {
        std::cmp::Reverse((sighting.current, sighting.turn, sighting.size))
    });
    let reports = sightings.map(|(&place, sighting)| {
        let age = if sighting.current {
            String::new()
        } else {
            format!(", as last seen in turn {}", sighting.turn)
        };
        format!("{}: {}{age}.", view.name(place), enemy(sighting))
    });

    section(
        "The enemy",
        [bullets(reports).unwrap_or(Block::Paragraph("No enemy is in sight.".into()))],
    )
}
