//! The opening report: the scene, how the day is won, and what a newcomer most needs to know.

use super::voice::{Voice, several};
use crate::games::sweet::state::View;
use crate::games::sweet::table::{Field, Side};
use crate::page::Block;
use crate::words::{count, list, sentence};

/// The summary and the dispatch.
pub fn opening(view: &View) -> (String, Vec<Block>) {
    let (field, terms) = (&view.field, &view.field.terms);
    let voice = Voice(field);
    let army = |side: Side| {
        format!("{} ({})", voice.people(side), count(field.mustered(side), "figure", "figures"))
    };
    let summary = match view.side {
        Some(side) => format!(
            "You command {} against {}. Each side sets up in secret; you may use {}.",
            army(side),
            army(side.other()),
            list(&terms.armies[side].zones)
        ),
        None => sentence(&format!(
            "{} and {} are setting up, behind a screen",
            army(Side::South),
            army(Side::North)
        )),
    };
    let own = view.side.map(|side| terms.armies[side].briefing.as_str());
    let briefings =
        [terms.briefing.as_str()].into_iter().chain(own).flat_map(|text| text.split("\n\n"));
    let paragraph = |text: &str| Block::Paragraph(itertools::join(text.split_whitespace(), " "));
    let mut blocks: Vec<Block> =
        briefings.filter(|text| !text.trim().is_empty()).map(paragraph).collect();
    if !blocks.is_empty() {
        blocks.insert(0, Block::Heading("The situation".into()));
    }
    blocks.extend([Block::Heading("How the day is won".into()), Block::List(victory_terms(field))]);
    if view.side.is_some() {
        blocks.extend([
            Block::Heading("If this is your first battle".into()),
            Block::List(advice(field)),
        ]);
    }
    (summary, blocks)
}

pub fn victory_terms(field: &Field) -> Vec<String> {
    let (voice, terms) = (Voice(field), &field.terms);
    let mut lines = vec![match Side::BOTH.map(|side| field.steady_at(side)) {
        [south, north] if south == north => {
            format!("an army breaks if it ends a turn with fewer than {south} figures")
        }
        [south, north] => format!(
            "{} break if they end a turn with fewer than {south} figures, {} with fewer than {north}",
            voice.people(Side::South),
            voice.people(Side::North)
        ),
    }];
    if !terms.objectives.is_empty() {
        let objectives = terms.objectives.iter().map(|it| match it.points {
            1 => voice.square(it.square),
            points => format!("{}, worth {points}", voice.square(it.square)),
        });
        lines.push(format!(
            "each objective scores every turn for the last side to have been alone in it: {}",
            itertools::join(objectives, "; ")
        ));
    }
    for side in Side::BOTH {
        let (army, people) = (&terms.armies[side], voice.people(side));
        lines.extend(
            (army.points > 0)
                .then(|| format!("{people} start with {}", count(army.points, "point", "points"))),
        );
        lines.extend(
            army.wins_at.map(|points| format!("{people} win at once on reaching {points} points")),
        );
    }
    let decides = match terms.night_favours {
        Some(side) => format!("if it comes to that, {} win", voice.people(side)),
        None => "then the score decides, or else the smaller share of men lost".to_owned(),
    };
    lines.push(format!("night falls after turn {}; {decides}", terms.last_turn));
    lines.iter().map(|line| sentence(line)).collect()
}

fn advice(field: &Field) -> Vec<String> {
    let numbers = &field.terms.numbers;
    vec![
        format!(
            "Foot move {}, light infantry {} and horse {}. A diagonal counts one and a half.",
            several(numbers.foot_move as usize, "square", "squares"),
            numbers.light_move,
            numbers.horse_move
        ),
        "Grenades and pistols reach about one square, muskets two, rifles and mortars three, guns seven.".into(),
        "You move and then fire, and a full volley kills about half as many men as fire it. Try to get yours in first.".into(),
        "Troops pick their own targets and a march goes on until it arrives, so a few lines a turn are enough.".into(),
    ]
}
