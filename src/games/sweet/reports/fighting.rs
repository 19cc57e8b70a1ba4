//! The news of the fighting. All of one unit's single shots make one sentence.

use super::dispatch::{News, Topic};
use super::voice::{Voice, decimal, men, several, spelt};
use crate::board::{Troop, UnitId};
use crate::games::sweet::event::{Cannonade, Demolition, Event, Gait, Melee, Volley};
use crate::games::sweet::orders::Special;
use crate::games::sweet::table::{Arm, measure};
use crate::words::{list, sentence};
use itertools::Itertools;

/// A melee's totals are in eighths of a point.
pub const POINT: u32 = 8;

/// `later` is the rest of the step, when the other side has moved too.
pub fn news(voice: Voice<'_>, events: &[Event], later: &[Event]) -> Vec<News> {
    let whole = |event: &Event| match event {
        Event::Cannonade(shot) => Some(cannonade(voice, shot)),
        Event::Demolition(roll) => Some(demolition(voice, roll)),
        Event::Volley(it) if it.firers > 1 => Some(volley(voice, it)),
        Event::Melee(it) => Some(melee(voice, it)),
        _ => None,
    };
    let mut news: Vec<News> = events.iter().filter_map(whole).collect();
    news.extend(single_shots(voice, events));
    news.extend(last_men(voice, events, later));
    news
}

fn weight(fell: &[UnitId]) -> u32 {
    10 * fell.len() as u32
}

fn special(voice: Voice<'_>, target: Special) -> String {
    match target {
        Special::Piece(id) => voice.unit(id),
        Special::Bridge(square) => format!("the bridge at {square}"),
        Special::House(square) => format!("the house at {square}"),
    }
}

/// ", killing ...", with the firer's own men told apart.
fn killing(voice: Voice<'_>, firer: UnitId, fell: &[UnitId]) -> String {
    let (friends, enemies): (Vec<UnitId>, Vec<UnitId>) =
        fell.iter().partition(|&&id| voice.0[id].side == voice.0[firer].side);
    match (enemies.is_empty(), friends.is_empty()) {
        (true, true) => String::new(),
        (false, true) => format!(", killing {}", voice.toll(&enemies)),
        (true, false) => format!(", killing only friends: {}", voice.toll(&friends)),
        (false, false) => {
            format!(", killing {}, but also {}", voice.toll(&enemies), voice.toll(&friends))
        }
    }
}

fn cannonade(voice: Voice<'_>, shot: &Cannonade) -> News {
    let piece = voice.unit(shot.unit);
    let mark = (shot.special.map(|it| special(voice, it)))
        .or(shot.target.map(|id| voice.unit(id)))
        .unwrap_or_else(|| voice.square(shot.aim.square()));
    let [length, line] = [shot.dice[0] + shot.dice[1], shot.dice[2] + shot.dice[3]];
    let noun = if shot.arm == Arm::Gun { "ball" } else { "shell" };
    if shot.fell.is_empty() {
        let miss = match (shot.stopped_by, length, line) {
            (Some(obstacle), ..) => format!("the {noun} struck a {obstacle}"),
            (_, ..=5, _) => format!("the {noun} fell short"),
            (_, 9.., _) => format!("the {noun} went over"),
            (_, _, ..=5 | 9..) => format!("the {noun} went wide"),
            _ => "hurt nobody".to_owned(),
        };
        let fired = voice.vary(shot.unit, ["fired on", "tried the range of", "played on"]);
        return News::aside(Topic::Artillery, &format!("{piece} {fired} {mark}, but {miss}"));
    }
    let at = voice.square(shot.burst.square());
    let deed = match shot.arm {
        Arm::Gun if shot.kills >= 6 => voice
            .vary(shot.unit, ["tore a lane through the ranks at", "sent a ball ploughing through"]),
        Arm::Gun => {
            voice.vary(shot.unit, ["put a ball into", "dropped a shot into", "landed a ball in"])
        }
        _ => voice.vary(shot.unit, ["lobbed a shell into", "burst a shell over"]),
    };
    let halved = if shot.halvings > 0 { ", though at reduced effect," } else { "" };
    let text =
        sentence(&format!("{piece}{halved} {deed} {at}{}", killing(voice, shot.unit, &shot.fell)));
    let headline = format!("a {noun} from {piece} killed {}", voice.toll(&shot.fell));
    News::new(Topic::Artillery, weight(&shot.fell), &headline, text)
}

fn demolition(voice: Voice<'_>, roll: &Demolition) -> News {
    let target = special(voice, roll.target);
    if !roll.destroyed {
        return News::aside(
            Topic::Artillery,
            &format!("the burst shook {target}, but did not destroy it"),
        );
    }
    let wrecked = match roll.target {
        Special::Piece(_) => "dismounted",
        Special::Bridge(_) => "broke down",
        Special::House(_) => "demolished",
    };
    let deed = format!("{} {wrecked} {target}", voice.unit(roll.unit));
    let text = sentence(&format!("{deed}{}", killing(voice, roll.unit, &roll.fell)));
    News::new(Topic::Artillery, 39 + weight(&roll.fell), &deed, text)
}

fn volley(voice: Voice<'_>, it: &Volley) -> News {
    let (unit, muskets) = (voice.unit(it.unit), several(it.firers as usize, "musket", "muskets"));
    if it.fell.is_empty() {
        let target = voice.unit(it.target);
        return News::aside(
            Topic::SmallArms,
            &format!("{muskets} of {unit} fired on {target} to no effect"),
        );
    }
    let range = several(measure::inches(it.from, it.to).max(1) as usize, "inch", "inches");
    let ground = match it.modifier {
        1.. => ", with the ground in their favour",
        0 => "",
        _ => ", with the ground against them",
    };
    let toll = voice.toll(&it.fell);
    let text = match it.kills {
        8.. => voice.vary(it.unit, [
            format!("{unit} levelled {muskets} at {range}{ground}, and the volley swept away {toll}"),
            format!("at {range} {unit} gave fire with {muskets}{ground}, and {toll} went down together"),
            format!("{muskets} of {unit} crashed out at {range}{ground}; when the smoke lifted, {toll} lay dead"),
        ]),
        _ => voice.vary(it.unit, [
            format!("{unit} fired a volley of {muskets}{ground}, killing {toll}"),
            format!("{muskets} of {unit} brought down {toll}{ground}"),
            format!("{unit} gave fire with {muskets}{ground}, and {toll} fell"),
        ]),
    };
    let headline = format!("a volley from {unit} killed {toll}");
    News::new(Topic::SmallArms, weight(&it.fell), &headline, sentence(&text))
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

fn single_shots(voice: Voice<'_>, events: &[Event]) -> Vec<News> {
    let (telling, idle): (Vec<_>, Vec<_>) = singles(events)
        .into_iter()
        .partition(|(.., shots)| shots.iter().any(|it| !it.fell().is_empty()));
    let tell = |(id, arm, shots): (UnitId, Arm, Vec<&Event>)| {
        let fell: Vec<UnitId> = shots.iter().flat_map(|shot| shot.fell()).copied().collect();
        let (unit, toll) = (voice.unit(id), voice.toll(&fell));
        let fired = several(shots.len(), "shot", "shots");
        let retired = events.iter().find_map(|event| match event {
            Event::March { unit, path, gait: Gait::Retire } if *unit == id => path.last(),
            _ => None,
        });
        let then =
            retired.map(|square| format!(", and slipped away to {square}")).unwrap_or_default();
        let text = match arm {
            Arm::Grenade => {
                let grenades = several(shots.len(), "grenade", "grenades");
                format!(
                    "{unit} {} {grenades}{}",
                    voice.vary(id, ["hurled", "lit and threw"]),
                    killing(voice, id, &fell)
                )
            }
            Arm::Rifle => format!(
                "{unit} {} {toll} with {fired}{then}",
                voice.vary(id, ["picked off", "marked down", "dropped"])
            ),
            Arm::Pistol => format!(
                "pistol fire from {unit} {} {toll}",
                voice.vary(id, ["killed", "accounted for"])
            ),
            _ => format!("scattered musketry from {unit} killed {toll}"),
        };
        let headline = format!("the {arm}s of {unit} killed {toll}");
        let headline =
            if arm == Arm::Rifle { format!("{unit} picked off {toll}") } else { headline };
        News::new(Topic::SmallArms, weight(&fell), &headline, sentence(&text))
    };
    let missed = (!idle.is_empty()).then(|| {
        let shots = several(idle.iter().map(|(.., shots)| shots.len()).sum(), "shot", "shots");
        let arms = list(idle.iter().map(|(_, arm, _)| arm).sorted().dedup());
        let units = voice.units(idle.iter().map(|(id, ..)| *id));
        News::aside(Topic::SmallArms, &format!("{arms} fire from {units} found no mark in {shots}"))
    });
    telling.into_iter().map(tell).chain(missed).collect()
}

fn melee(voice: Voice<'_>, it: &Melee) -> News {
    let sides = [it.side, it.side.other()];
    let leader = it.units[0][0];
    let [chargers, defenders] = [voice.unit(leader), voice.unit(it.units[1][0])];
    let at = voice.square(it.centres[0].square());
    let onset = match voice.0[leader].troop {
        Troop::Cavalry | Troop::Commander => {
            voice.vary(leader, ["charged", "rode at", "spurred into"])
        }
        _ => voice.vary(leader, ["charged", "fell upon", "closed with"]),
    };
    let others = it.units.iter().flat_map(|units| &units[1..]).copied().collect_vec();
    let drawn_in = if others.is_empty() {
        String::new()
    } else {
        format!(", and the melee drew in men of {}", voice.units(others))
    };
    let [attack, defence] = it.deployments;
    let wits = match it.superior {
        None => format!("both sides chose {attack}"),
        Some(superior) if superior == attack => {
            format!("the attack in {attack} had the better of {defence}")
        }
        Some(_) => format!("the attack in {attack} was met in {defence}, and outmatched"),
    };
    let [ours, theirs] = it.totals.map(|total| decimal(total, POINT));
    let lost = sides.map(|side| it.fell.iter().filter(|&&id| voice.0[id].side == side).count());
    let (result, headline) = match it.winner.map(|winner| usize::from(winner != it.side)) {
        None => (
            format!("all {} fell", men(lost[0] + lost[1])),
            format!("{chargers} charged {defenders} at {at}, and nobody came out alive"),
        ),
        Some(won) => {
            let cost = if lost[won] == 0 {
                "without loss".to_owned()
            } else {
                format!("for the loss of {}", spelt(lost[won]))
            };
            let result =
                format!("{} cut down {}, {cost}", voice.people(sides[won]), men(lost[1 - won]));
            let outcome = if won == 0 {
                "and won the melee, killing"
            } else {
                "and lost the melee, and with it"
            };
            (
                result,
                format!("{chargers} charged {defenders} at {at} {outcome} {}", men(lost[1 - won])),
            )
        }
    };
    let text = [
        format!("{chargers} {onset} {defenders} at {at}{drawn_in}"),
        format!("{wits}: {ours} points against {theirs}"),
        result,
    ];
    News::new(
        Topic::Melee,
        5 + weight(&it.fell),
        &headline,
        text.iter().map(|it| sentence(it)).join(" "),
    )
}

/// Commanders who fell, and units that lost their last man.
fn last_men(voice: Voice<'_>, events: &[Event], later: &[Event]) -> Vec<News> {
    let field = voice.0;
    let stricken = events.iter().flat_map(Event::fell).copied().unique();
    let stricken = stricken.filter(|id| !later.iter().any(|event| event.fell().contains(id)));
    let (commanders, units): (Vec<UnitId>, Vec<UnitId>) = stricken
        .filter(|&id| field[id].men.is_empty() && field[id].parent.is_none())
        .partition(|&id| field[id].troop == Troop::Commander);
    let mourn = |id| {
        let text = format!("{} is dead", voice.unit(id));
        News::new(Topic::Spoils, 39, &text, sentence(&text))
    };
    let gone = (!units.is_empty()).then(|| {
        News::aside(
            Topic::Spoils,
            &format!("the last men of {} have now fallen", voice.units(units)),
        )
    });
    commanders.into_iter().map(mourn).chain(gone).collect()
}
