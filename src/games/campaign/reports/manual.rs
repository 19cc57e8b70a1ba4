//! The answers to `help` and `rules`.

use super::{couriers, figures, opening};
use crate::board::{Way, Worth};
use crate::engine::reporting::{bullets, examples, section};
use crate::games::campaign::casualties::TURNS_TO_MEND;
use crate::games::campaign::country::{Place, PlaceId};
use crate::games::campaign::engagement::{HOPELESS_ODDS, fewest_for_a_battle};
use crate::games::campaign::generals::TURNS_TO_HEAL;
use crate::games::campaign::orders::FORMS;
use crate::games::campaign::setup::Settings;
use crate::games::campaign::siege::holds_out;
use crate::games::campaign::storm::{TO_LOSE_NOBODY, TO_REACH_THE_WALLS};
use crate::games::campaign::view::View;
use crate::page::Block;
use crate::words::{count, list, thousands};
use itertools::Itertools;

pub fn help() -> Vec<Block> {
    let note = Block::Note("Orders stand until you change them.".into());
    section("Orders in a campaign", [examples(FORMS), note])
}

pub fn rules(view: &View) -> Vec<Block> {
    let settings = &view.setup.settings;

    let held = if view.has_couriers() { "" } else { ", the key places that you hold," };
    let marching = [
        format!("{} march at once. A force goes one link a turn; two if it is all horse, if both links are by water, or by a forced march that costs a tenth of its men.", everyone(view)),
        "A march stops at the first enemy. Forces that swap places meet where the smaller started, and it defends.".to_owned(),
        format!("You see your forces' places{held} and those next to them. An enemy is small under {} and large from {}. With more scouts near him than he has, you count him exactly. Horse and light troops are the usual scouts.", figures(view, settings.medium), thousands(settings.large)),
        "A pursuer marches to where its side last saw that enemy by name. It gives up if he beats it, or if it gets there and has no news of him.".to_owned(),
        "A force that joins another marches to meet it, and merges into it when they end a turn together.".to_owned(),
        "A force that arrives next turn can be given its orders now.".to_owned(),
        "A force with no path free of the enemy to its base or a depot loses a tenth a turn, and its wounded do not come back.".to_owned(),
    ];

    let battles = [
        "A force that avoids battle falls back a link, and loses a tenth if the enemy has more horse. It may be told to do so only if outnumbered.".to_owned(),
        fighting(view),
        "A beaten defender retreats a link, not the way that the attacker came, or surrenders if it cannot. A beaten attacker goes back, as it does after a draw.".to_owned(),
        "A force with a line of retreat takes it, if it is open, when it is beaten or avoids battle.".to_owned(),
        format!("{} Abandoned guns go to the winner.", recovery(settings)),
    ];

    [
        section("Marching", bullets(marching.into_iter().chain(roads(view)))),
        couriers::rules(view),
        section("Battles", bullets(battles.into_iter().chain(worths(view)))),
        section("Allies and enemies", bullets(many_sides(view))),
        section("Generals", bullets(generals(view))),
        section("Forts", bullets(forts(view))),
        section("Winning", bullets([opening::victory(view), vec![opening::bases(view)]].concat())),
    ]
    .concat()
}

pub fn everyone(view: &View) -> &'static str {
    if view.setup.has_two_sides() { "Both sides" } else { "All sides" }
}

/// What there is to say of allies, and of a third party to a battle.
pub fn many_sides(view: &View) -> Vec<String> {
    let has_allies = view.setup.alliances().any(|sides| sides.len() > 1);
    let allies = has_allies.then_some(
        "Allies share what they see, their supplies and their battles. A force can join an ally's, but merges only with its own side's.",
    );
    let crowds = (view.setup.alliances().count() > 2).then_some(
        "A battle is between the defender and the strongest enemy to arrive. Any other enemy waits where it came from, and tries again next turn unless you halt it.",
    );
    allies.into_iter().chain(crowds).map(String::from).collect()
}

fn fighting(view: &View) -> String {
    let settings = &view.setup.settings;
    let rules = match &settings.rulebook {
        Some(rulebook) => rulebook.clone(),
        None if settings.has_own_rules() => "your own rules".to_owned(),
        None => format!("the {} rules", settings.battle_rules),
    };

    let how = match settings.way {
        Way::Tabletop => "Every battle goes to the table, whatever the odds.".to_owned(),
        _ => {
            let fewest = figures(view, fewest_for_a_battle(settings));
            format!(
                "At {HOPELESS_ODDS} to 1, or with a side under {fewest}, it is settled at once."
            )
        }
    };
    format!("Otherwise there is a battle under {rules}. The strongest seat commands. {how}")
}

pub fn recovery(settings: &Settings) -> String {
    let later = format!("{TURNS_TO_MEND} turns later");
    match settings.recovery {
        0 => "In this war no losses come back.".to_owned(),
        75 => format!(
            "In a force that is fed, half of the losses rejoin at once, and a quarter {later}."
        ),
        percent => format!(
            "In a force that is fed, {percent}% of the losses rejoin: two in three of those at once, and the rest {later}."
        ),
    }
}

/// What there is to say of this map's long roads, and of those that are closed to guns.
pub fn roads(view: &View) -> Vec<String> {
    let country = &view.setup.country;
    let long = country.ids().any(|place| country[place].stop).then(|| {
        "A long road has halts on it, each a link from the last. March to the place at its end."
            .to_owned()
    });

    let closed_from = |from: PlaceId| {
        let exits = country[from].exits.iter().filter(|exit| exit.closed_to_guns);
        let ends =
            exits.map(move |exit| country.road_end(from, exit.to)).filter(move |&to| from < to);
        ends.map(move |to| format!("from {} to {}", view.name(from), view.name(to)))
    };
    let closed = list(country.named().flat_map(closed_from));
    let closed = (!closed.is_empty())
        .then(|| format!("Guns cannot take the road {closed}. A beaten force with no other way leaves them behind."));

    long.into_iter().chain(closed).collect()
}

/// What the kinds of troops that the reader knows count for, if that is not one each.
fn worths(view: &View) -> Option<String> {
    let units = view.forces.iter().flat_map(|force| &force.units);
    let kinds = units.filter(|unit| unit.worth() != Worth::ONE);
    let kinds = list(kinds.map(|unit| format!("{} {}", unit.troop_name(), unit.worth())).unique());

    (!kinds.is_empty()).then(|| {
        format!("Strength is numbers times worth. Common troops are worth 1 each, {kinds}.")
    })
}

fn generals(view: &View) -> Vec<String> {
    if !view.setup.settings.has_generals {
        return Vec::new();
    }

    vec![
        "A general is rated from 1 to 3, and a force that never had one counts as 2. Forces at one place act under the general of the strongest.".to_owned(),
        "One who avoids a better general is caught if a die shows no more than the difference.".to_owned(),
        "Whoever gives way before a better general with any horse loses a tenth. Before a worse one he loses nothing.".to_owned(),
        format!("In battle a general may be killed, taken, or wounded for {TURNS_TO_HEAL} turns. The next senior with the force takes over, or else a deputy rated 1."),
        "Generals follow their force when it merges. To send one with a detachment, name it after him.".to_owned(),
    ]
}

fn forts(view: &View) -> Vec<String> {
    let forts = view.setup.country.places.iter().filter(|place| place.fort);
    let turns = |fort: &Place| (holds_out(fort, false), holds_out(fort, true));
    let alike = forts.sorted_by_key(|fort| turns(fort)).chunk_by(|fort| turns(fort));
    let sieges = alike.into_iter().map(|((turns, against_guns), forts)| {
        let (forts, turns) = (list(forts.map(|fort| &fort.name)), count(turns, "turn", "turns"));
        format!("{forts} can stand {turns} of siege, or {against_guns} against guns, and will yield in the last unless relieved.")
    });

    let storm = (view.setup.settings.way != Way::Tabletop).then(|| {
        format!("A storm begins with a die, adding 1 for guns and 1 for each turn of siege so far. For each point short of {TO_LOSE_NOBODY} it loses a tenth of the garrison's strength. Under {TO_REACH_THE_WALLS} it is thrown back with no battle.")
    });

    let rules = [
        "A garrison stays in its fort unless it is told to fight or to avoid battle.".to_owned(),
        "An enemy who arrives besieges it if he is stronger, and falls back if not; or he may storm it.".to_owned(),
    ];
    rules.into_iter().chain(sieges).chain(storm).collect()
}
