//! The news of the fighting. All of one unit's single shots make one sentence.

use super::dispatch::{News, NewsTopic};
use super::naming::{Namer, count_in_words, decimal, in_words, men};
use crate::board::{Troop, UnitId};
use crate::games::sweet::event::{Cannonade, Demolition, Event, Gait, Melee, Volley};
use crate::games::sweet::orders::Special;
use crate::games::sweet::table::Side;
use crate::games::sweet::table::{Arm, measure};
use crate::words::{list, sentence};
use itertools::Itertools;

/// A melee's totals are in eighths of a point.
pub const POINT: u32 = 8;

/// `later` is the rest of the step, when the other side has moved too.
pub fn news(namer: Namer<'_>, events: &[Event], later: &[Event]) -> Vec<News> {
    let whole = |event: &Event| match event {
        Event::Cannonade(shot) => Some(cannonade(namer, shot)),
        Event::Demolition(roll) => Some(demolition(namer, roll)),
        Event::Volley(it) if it.firers > 1 => Some(volley(namer, it)),
        Event::Melee(it) => Some(melee(namer, it)),
        _ => None,
    };

    let mut news: Vec<News> = events.iter().filter_map(whole).collect();
    news.extend(single_shots(namer, events));
    news.extend(last_men(namer, events, later));
    news
}

fn weight(fell: &[UnitId]) -> u32 {
    10 * fell.len() as u32
}

fn special(namer: Namer<'_>, target: Special) -> String {
    match target {
        Special::Piece(id) => namer.unit(id),
        Special::Bridge(square) => format!("the bridge at {square}"),
        Special::House(square) => format!("the house at {square}"),
    }
}

/// ", killing ...", with the firer's own men listed separately.
fn killing(namer: Namer<'_>, firer: UnitId, fell: &[UnitId]) -> String {
    let (friends, enemies): (Vec<UnitId>, Vec<UnitId>) =
        fell.iter().partition(|&&id| namer.0[id].side == namer.0[firer].side);
    match (enemies.is_empty(), friends.is_empty()) {
        (true, true) => String::new(),
        (false, true) => format!(", killing {}", namer.toll(&enemies)),
        (true, false) => format!(", killing only friends: {}", namer.toll(&friends)),
        (false, false) => {
            format!(", killing {}, but also {}", namer.toll(&enemies), namer.toll(&friends))
        }
    }
}

fn cannonade(namer: Namer<'_>, shot: &Cannonade) -> News {
    let piece = namer.unit(shot.unit);
    let mark = (shot.special.map(|it| special(namer, it)))
        .or(shot.target.map(|id| namer.unit(id)))
        .unwrap_or_else(|| namer.square(shot.aim.square()));
    let noun = if shot.arm == Arm::Gun { "ball" } else { "shell" };

    if shot.fell.is_empty() {
        let miss = why_missed(shot, noun);
        let fired = namer.vary(shot.unit, ["fired on", "tried the range of", "played on"]);
        return News::aside(NewsTopic::Artillery, &format!("{piece} {fired} {mark}, but {miss}"));
    }

    let at = namer.square(shot.burst.square());
    let deed = match shot.arm {
        Arm::Gun if shot.kills >= 6 => namer
            .vary(shot.unit, ["tore a lane through the ranks at", "sent a ball ploughing through"]),
        Arm::Gun => {
            namer.vary(shot.unit, ["put a ball into", "dropped a shot into", "landed a ball in"])
        }
        _ => namer.vary(shot.unit, ["lobbed a shell into", "burst a shell over"]),
    };

    let halved = if shot.halvings > 0 { ", though at reduced effect," } else { "" };
    let text =
        sentence(&format!("{piece}{halved} {deed} {at}{}", killing(namer, shot.unit, &shot.fell)));
    let headline = format!("a {noun} from {piece} killed {}", namer.toll(&shot.fell));
    News::new(NewsTopic::Artillery, weight(&shot.fell), &headline, text)
}

fn why_missed(shot: &Cannonade, noun: &str) -> String {
    let [length, line] = [shot.dice[0] + shot.dice[1], shot.dice[2] + shot.dice[3]];
    match (shot.stopped_by, length, line) {
        (Some(obstacle), ..) => format!("the {noun} struck a {obstacle}"),
        (_, ..=5, _) => format!("the {noun} fell short"),
        (_, 9.., _) => format!("the {noun} went over"),
        (_, _, ..=5 | 9..) => format!("the {noun} went wide"),
        _ => "hurt nobody".to_owned(),
    }
}

fn demolition(namer: Namer<'_>, roll: &Demolition) -> News {
    let target = special(namer, roll.target);
    if !roll.destroyed {
        return News::aside(
            NewsTopic::Artillery,
            &format!("the burst shook {target}, but did not destroy it"),
        );
    }

    let wrecked = match roll.target {
        Special::Piece(_) => "dismounted",
        Special::Bridge(_) => "broke down",
        Special::House(_) => "demolished",
    };
    let deed = format!("{} {wrecked} {target}", namer.unit(roll.unit));
    let text = sentence(&format!("{deed}{}", killing(namer, roll.unit, &roll.fell)));
    News::new(NewsTopic::Artillery, 39 + weight(&roll.fell), &deed, text)
}

fn volley(namer: Namer<'_>, it: &Volley) -> News {
    let (unit, muskets) =
        (namer.unit(it.unit), count_in_words(it.firers as usize, "musket", "muskets"));
    if it.fell.is_empty() {
        let target = namer.unit(it.target);
        return News::aside(
            NewsTopic::SmallArms,
            &format!("{muskets} of {unit} fired on {target} to no effect"),
        );
    }

    let range = count_in_words(measure::inches(it.from, it.to).max(1) as usize, "inch", "inches");
    let ground = match it.modifier {
        1.. => ", with the ground in their favour",
        0 => "",
        _ => ", with the ground against them",
    };

    let toll = namer.toll(&it.fell);
    let text = match it.kills {
        8.. => namer.vary(it.unit, [
            format!("{unit} levelled {muskets} at {range}{ground}, and the volley swept away {toll}"),
            format!("at {range} {unit} gave fire with {muskets}{ground}, and {toll} went down together"),
            format!("{muskets} of {unit} crashed out at {range}{ground}; when the smoke lifted, {toll} lay dead"),
        ]),
        _ => namer.vary(it.unit, [
            format!("{unit} fired a volley of {muskets}{ground}, killing {toll}"),
            format!("{muskets} of {unit} brought down {toll}{ground}"),
            format!("{unit} gave fire with {muskets}{ground}, and {toll} fell"),
        ]),
    };

    let headline = format!("a volley from {unit} killed {toll}");
    News::new(NewsTopic::SmallArms, weight(&it.fell), &headline, sentence(&text))
}

/// The events of men who fired singly, by unit and arm.
pub fn singles(events: &[Event]) -> Vec<(UnitId, Arm, Vec<&Event>)> {
    let mut groups: Vec<(UnitId, Arm, Vec<&Event>)> = Vec::new();
    let is_single = |event: &&Event| match event {
        Event::Volley(volley) => volley.firers == 1,
        other => matches!(other, Event::Grenade(_) | Event::Rifle(_) | Event::Pistol(_)),
    };

    for event in events.iter().filter(is_single) {
        let Some((unit, arm, ..)) = event.killing() else { continue };
        match groups.last_mut().filter(|group| (group.0, group.1) == (unit, arm)) {
            Some(group) => group.2.push(event),
            None => groups.push((unit, arm, vec![event])),
        }
    }
    groups
}

fn single_shots(namer: Namer<'_>, events: &[Event]) -> Vec<News> {
    let (deadly, idle): (Vec<_>, Vec<_>) = singles(events)
        .into_iter()
        .partition(|(.., shots)| shots.iter().any(|it| !it.fell().is_empty()));
    let hits = deadly.iter().map(|(id, arm, shots)| single_hits(namer, *id, *arm, shots, events));

    let missed = (!idle.is_empty()).then(|| {
        let shots =
            count_in_words(idle.iter().map(|(.., shots)| shots.len()).sum(), "shot", "shots");
        let arms = list(idle.iter().map(|(_, arm, _)| arm).sorted().dedup());
        let units = namer.units(idle.iter().map(|(id, ..)| *id));
        News::aside(
            NewsTopic::SmallArms,
            &format!("{arms} fire from {units} found no mark in {shots}"),
        )
    });
    hits.chain(missed).collect()
}

/// One unit's single shots, of which at least one killed.
fn single_hits(namer: Namer<'_>, id: UnitId, arm: Arm, shots: &[&Event], events: &[Event]) -> News {
    let fell: Vec<UnitId> = shots.iter().flat_map(|shot| shot.fell()).copied().collect();
    let (unit, toll) = (namer.unit(id), namer.toll(&fell));
    let fired = count_in_words(shots.len(), "shot", "shots");

    let retired = events.iter().find_map(|event| match event {
        Event::March { unit, path, gait: Gait::Retire } if *unit == id => path.last(),
        _ => None,
    });
    let then = retired.map(|square| format!(", and slipped away to {square}")).unwrap_or_default();

    let text = match arm {
        Arm::Grenade => {
            let grenades = count_in_words(shots.len(), "grenade", "grenades");
            format!(
                "{unit} {} {grenades}{}",
                namer.vary(id, ["hurled", "lit and threw"]),
                killing(namer, id, &fell)
            )
        }
        Arm::Rifle => format!(
            "{unit} {} {toll} with {fired}{then}",
            namer.vary(id, ["picked off", "marked down", "dropped"])
        ),
        Arm::Pistol => format!(
            "pistol fire from {unit} {} {toll}",
            namer.vary(id, ["killed", "accounted for"])
        ),
        _ => format!("scattered musketry from {unit} killed {toll}"),
    };

    let headline = match arm {
        Arm::Rifle => format!("{unit} picked off {toll}"),
        _ => format!("the {arm}s of {unit} killed {toll}"),
    };
    News::new(NewsTopic::SmallArms, weight(&fell), &headline, sentence(&text))
}

fn melee(namer: Namer<'_>, it: &Melee) -> News {
    let leader = it.units[0][0];
    let [chargers, defenders] = [namer.unit(leader), namer.unit(it.units[1][0])];
    let at = namer.square(it.centres[0].square());
    let onset = match namer.0[leader].troop {
        Troop::Cavalry | Troop::Commander => {
            namer.vary(leader, ["charged", "rode at", "spurred into"])
        }
        _ => namer.vary(leader, ["charged", "fell upon", "closed with"]),
    };

    let others = it.units.iter().flat_map(|units| &units[1..]).copied().collect_vec();
    let drawn_in = if others.is_empty() {
        String::new()
    } else {
        format!(", and the melee drew in men of {}", namer.units(others))
    };

    let [attack, defence] = it.deployments;
    let tactics = match it.superior {
        None => format!("both sides chose {attack}"),
        Some(superior) if superior == attack => {
            format!("the attack in {attack} had the better of {defence}")
        }
        Some(_) => format!("the attack in {attack} was met in {defence}, and outmatched"),
    };

    let [ours, theirs] = it.totals.map(|total| decimal(total, POINT));
    let (result, headline) =
        melee_result(namer, it, &format!("{chargers} charged {defenders} at {at}"));

    let text = [
        format!("{chargers} {onset} {defenders} at {at}{drawn_in}"),
        format!("{tactics}: {ours} points against {theirs}"),
        result,
    ];
    News::new(
        NewsTopic::Melee,
        5 + weight(&it.fell),
        &headline,
        text.iter().map(|it| sentence(it)).join(" "),
    )
}

/// How a melee ended, and its headline, which starts with `charge`.
fn melee_result(namer: Namer<'_>, it: &Melee, charge: &str) -> (String, String) {
    let lost = |side: Side| it.fell.iter().filter(|&&id| namer.0[id].side == side).count();
    let Some(winner) = it.winner else {
        let result = format!("all {} fell", men(it.fell.len()));
        return (result, format!("{charge}, and nobody came out alive"));
    };

    let dead = men(lost(winner.other()));
    let cost = match lost(winner) {
        0 => "without loss".to_owned(),
        own => format!("for the loss of {}", in_words(own)),
    };
    let outcome = if winner == it.side {
        "and won the melee, killing"
    } else {
        "and lost the melee, and with it"
    };

    (
        format!("{} cut down {dead}, {cost}", namer.people(winner)),
        format!("{charge} {outcome} {dead}"),
    )
}

/// Commanders who fell, and units that lost their last man.
fn last_men(namer: Namer<'_>, events: &[Event], later: &[Event]) -> Vec<News> {
    let field = namer.0;
    let stricken = events.iter().flat_map(Event::fell).copied().unique();
    let stricken = stricken.filter(|id| !later.iter().any(|event| event.fell().contains(id)));
    let (commanders, units): (Vec<UnitId>, Vec<UnitId>) = stricken
        .filter(|&id| field[id].men.is_empty() && field[id].parent.is_none())
        .partition(|&id| field[id].troop == Troop::Commander);

    let mourn = |id| {
        let text = format!("{} is dead", namer.unit(id));
        News::new(NewsTopic::Spoils, 39, &text, sentence(&text))
    };
    let gone = (!units.is_empty()).then(|| {
        News::aside(
            NewsTopic::Spoils,
            &format!("the last men of {} have now fallen", namer.units(units)),
        )
    });
    commanders.into_iter().map(mourn).chain(gone).collect()
}
