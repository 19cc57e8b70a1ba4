//! The first report: a side's briefing, and how the war is won.

use super::gazette::head_start;
use super::{adjective, couriers, figures, manual};
use crate::engine::reporting::{bullets, section};
use crate::games::campaign::force::Force;
use crate::games::campaign::score::prisoners_a_point;
use crate::games::campaign::side::Sides;
use crate::games::campaign::view::View;
use crate::page::Block;
use crate::words::{amount, count, list, list_or, sentence, thousands};
use itertools::Itertools;

/// With more forces than this, a sentence gives only their number.
const MAX_NAMED: usize = 5;

pub fn summary(view: &View) -> String {
    let setup = &view.setup;
    let turns = count(setup.settings.last_turn, "turn", "turns");
    let begins = setup.date(0).map(|date| format!(" on {date}")).unwrap_or_default();
    let opens = format!("The war opens{begins}, and lasts {turns} at most.");

    let Some(side) = view.side() else {
        let based = |sides: Sides| {
            let bases = list(sides.iter().map(|side| view.name(setup.sides[side].base)));
            format!("{}, based at {bases}", setup.peoples(sides))
        };
        let rivals = match &setup.alliances().map(based).collect_vec()[..] {
            [one, other] => format!("{one}, face {other}"),
            many => format!("these are at war, each with all the others: {}", many.join("; ")),
        };
        return format!("{opens} {}", sentence(&rivals));
    };

    let own: Vec<&Force> = view.forces.iter().filter(|force| view.commands(force)).collect();
    let total = figures(view, own.iter().map(|force| force.figures()).sum());
    let command = match own.len() {
        0 => format!("You fight for {}, but have no force in the field yet.", setup.people(side)),
        1..=MAX_NAMED => {
            format!("You command {}: {total} in all.", list(own.iter().map(|force| &force.name)))
        }
        forces => format!("You command {forces} forces: {total} in all."),
    };

    let home = view.name(setup.sides[side].base);
    let stakes = match setup.has_two_sides() {
        true => {
            let goal = list_or(setup.enemy_bases(side, &view.out).map(|base| view.name(base)));
            format!("lose {home} or take {goal}, and the war is over")
        }
        false => format!("lose {home}, and you are out of the war"),
    };
    let friends = match setup.sides[side].allies {
        _ if setup.has_two_sides() => String::new(),
        allies if allies.is_empty() => " Every other side is your enemy.".to_owned(),
        allies => format!(" Your allies are {}.", setup.peoples(allies)),
    };
    format!("{opens} {command}{friends} Score by holding key places; {stakes}.")
}

pub fn briefing(view: &View) -> Vec<Block> {
    let paragraphs = |text: &str| -> Vec<Block> {
        let texts = text.split("\n\n").map(|text| text.split_whitespace().join(" "));
        texts.filter(|text| !text.is_empty()).map(Block::Paragraph).collect()
    };

    let of_sides = view.setup.all_sides().iter().flat_map(|side| {
        let heading = match view.side() {
            Some(_) => "Your instructions".to_owned(),
            None => format!("The {} instructions", adjective(&view.setup, side)),
        };
        section(heading, paragraphs(view.briefings[side].as_deref().unwrap_or_default()))
    });
    let of_seats = view
        .seat_briefings
        .iter()
        .flat_map(|(seat, text)| section(format!("For {} alone", seat.title()), paragraphs(text)));
    let briefings = of_sides.chain(of_seats);

    let primer = view.side().and_then(|_| bullets(primer(view)));
    // With two sides, a player's summary has just named both bases.
    let are_bases_told = view.side().is_some() && view.setup.has_two_sides();
    let victory = victory(view).into_iter().chain((!are_bases_told).then(|| bases(view)));
    briefings
        .chain(section("How the war is won", bullets(victory)))
        .chain(section("How it is played", primer))
        .chain(couriers::primer(view))
        .collect()
}

/// What the loss of a base means.
pub fn bases(view: &View) -> String {
    let sides = view.setup.sides.values();
    let bases =
        sides.map(|side| format!("{} for {}", view.name(side.base), side.people)).join(", ");

    match view.setup.has_two_sides() {
        true => format!("A side that loses its base loses the war: {bases}."),
        false => format!(
            "A side that loses its base is out, and its army goes home: {bases}. Whoever outlasts every enemy wins."
        ),
    }
}

/// How the war is won on points.
pub fn victory(view: &View) -> Vec<String> {
    let (setup, settings) = (&view.setup, &view.setup.settings);
    let alliances = setup.alliances().filter(|sides| sides.len() > 1).map(|sides| {
        sentence(&format!(
            "{} are allies: they add their points together, and win or lose together",
            setup.peoples(sides)
        ))
    });

    let battles = (settings.battle_points > 0).then(|| {
        let points = count(settings.battle_points, "point", "points");
        format!(
            "A victory scores {points} if each army had {} or more.",
            figures(view, settings.medium)
        )
    });

    let prisoners = prisoners_a_point(settings).map(|each| {
        format!(
            "Every {} taken prisoner score a point, or twice as many of a garrison.",
            figures(view, each)
        )
    });

    let keys = "Each key place scores every turn for the last side that ended a turn alone in it."
        .to_owned();
    let end = format!(
        "A lead of {} wins at once. After turn {}, the higher score wins.",
        settings.winning_lead, settings.last_turn
    );

    let fighting = Some(battles.into_iter().chain(prisoners).join(" ")).filter(|it| !it.is_empty());

    [keys]
        .into_iter()
        .chain(fighting)
        .chain(head_start(view))
        .chain(alliances)
        .chain([end])
        .collect()
}

/// Enough of the rules for a first turn.
fn primer(view: &View) -> Vec<String> {
    let settings = &view.setup.settings;
    let scale = settings.men_a_figure.map(|men| {
        format!(
            " {} stands for about {}.",
            figures(view, 1).replacen('1', "One", 1),
            amount(men, "men")
        )
    });

    let rules = [
        format!(
            "{} march at once and in secret: one link a turn, or two by water, on horseback or by a forced march.",
            manual::everyone(view)
        ),
        "Where enemies meet there is a battle, unless one avoids it or keeps to a fort.".to_owned(),
        "Keep a road open to your base or a depot, or lose a tenth of your men each turn."
            .to_owned(),
        format!(
            "You see one link from your forces{}. A small force has under {}, and a large one {} or more.{}",
            if view.has_couriers() { "" } else { " and key places" },
            figures(view, settings.medium),
            thousands(settings.large),
            scale.unwrap_or_default()
        ),
    ];
    rules.into_iter().chain(manual::many_sides(view)).chain(manual::roads(view)).collect()
}
