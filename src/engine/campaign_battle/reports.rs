//! What a war's battle adds to its game's reports and receipts.

use super::orders::{self, Word};
use super::tabletop::{Ending, Tabletop};
use super::{Phase, View};
use crate::board::{Engagement, Outcome, Stance, UnitId, Way};
use crate::engine::StepReport;
use crate::page::{Block, Example};
use crate::words::count;
use std::collections::BTreeMap;

pub(super) fn retell<V>(view: &View<V>, mut report: StepReport) -> StepReport {
    let engagement = &view.engagement;
    match &view.phase {
        Phase::ByMail => {}
        Phase::Choosing if view.own.is_none() => {}
        Phase::Choosing => {
            let one_mail = engagement.way == Way::OneMail;
            if one_mail {
                report.wanted = Some(
                    "Deploy and pick a stance. Your officers then fight the whole battle, \
                     unless you both ask to fight it by mail or on a table."
                        .into(),
                );
                let stance = view.own.map_or(Stance::Hold, |(_, stance)| stance);
                report.examples.push(Example::new(format!("stance {stance}"), meaning(stance)));
            }
            report.forces.extend(choices());
        }
        Phase::Bots => (report.wanted, report.examples) = (None, Vec::new()),
        Phase::Tabletop(table) => return at_table(view, table, report),
        Phase::Agreed(outcome) => {
            return StepReport {
                moment: "The result".into(),
                summary: agreed(engagement, outcome),
                dispatch: rosters(engagement, &outcome.losses),
                ..StepReport::default()
            };
        }
    }
    report
}

fn at_table<V>(view: &View<V>, table: &Tabletop, battle: StepReport) -> StepReport {
    let engagement = &view.engagement;
    let own = view.own.map_or(0, |(side, _)| side);
    let result = Example::new(
        format!("result {} won", engagement.sides[own].seat.side()),
        "who won; or: result draw",
    );
    let loss = engagement.sides[own].regiments.iter().find(|unit| unit.figures > 0).map(|unit| {
        let meaning = format!(
            "a line like this for each unit, of either side, that lost figures ({})",
            unit.name
        );
        Example::new(format!("lost {} from {}", unit.figures.div_ceil(3), unit.id), meaning)
    });
    let (summary, wanted, examples) = match (table.claimant(), &table.claim.result) {
        (Some(side), Some(ending)) => (
            format!(
                "The {} commander reports {}, with the losses below.",
                engagement.sides[side].seat.side().title(),
                match ending {
                    Ending::Won(side) => format!("that the {} side won", side.title()),
                    Ending::Drawn => "a draw".to_owned(),
                }
            ),
            "Confirm this result, or send the lines that should be different. With no agreement, bots fight the battle.",
            if side == own {
                Vec::new()
            } else {
                vec![Example::new("confirm", "this is what happened")]
            },
        ),
        _ => (
            format!(
                "{} is to be fought on your own table. Here are the ground and both rosters.",
                engagement.title
            ),
            "When you have fought, one of you sends the result and the losses, and the other confirms them.",
            [result].into_iter().chain(loss).collect(),
        ),
    };
    StepReport {
        moment: if table.claimant().is_some() { "A result to confirm" } else { "On the table" }
            .into(),
        summary,
        wanted: view.own.map(|_| wanted.to_owned()),
        maps: battle.maps.into_iter().take(1).collect(),
        forces: rosters(engagement, &table.claim.losses),
        examples: if view.own.is_some() { examples } else { Vec::new() },
        ..StepReport::default()
    }
}

fn rosters(engagement: &Engagement, losses: &BTreeMap<UnitId, u32>) -> Vec<Block> {
    let roster = |side: &crate::board::Muster| {
        let rows = side.regiments.iter().map(|unit| {
            let lost = losses.get(&unit.id).map(u32::to_string).unwrap_or_default();
            vec![
                unit.id.to_string(),
                format!("{} ({})", unit.name, unit.troop),
                unit.figures.to_string(),
                lost,
            ]
        });
        let head = ["No.", "Unit", "Figures", "Lost"].map(String::from).into();
        [Block::Heading(side.title.clone()), Block::Table { head, rows: rows.collect() }]
    };
    engagement.sides.iter().flat_map(roster).collect()
}

pub(super) fn agreed(engagement: &Engagement, outcome: &Outcome) -> String {
    let end = outcome
        .winner
        .as_ref()
        .map_or("drawn".to_owned(), |seat| format!("won by the {} side", seat.side().title()));
    format!("{} was fought on a real table, and {end}.", engagement.title)
}

pub(super) fn describe_orders<V>(view: &View<V>, said: &[Word]) -> Vec<String> {
    let standing =
        view.own.map(|(_, stance)| stance).filter(|_| matches!(view.phase, Phase::Choosing));
    let stance = standing.map(|standing| orders::stance(said).unwrap_or(standing));
    let stance = stance.map(|stance| format!("Your stance is {stance}: {}.", meaning(stance)));
    let name = |id: &UnitId| {
        let mut regiments = view.engagement.sides.iter().flat_map(|side| &side.regiments);
        regiments.find(|unit| unit.id == *id).map_or("", |unit| unit.name.as_str())
    };
    let others = said.iter().filter_map(|word| {
        Some(match word {
            Word::Stance(_) => return None,
            Word::ByMail => "You ask to fight this battle by mail, turn by turn.".to_owned(),
            Word::Tabletop => "You ask to fight this battle on a real table.".to_owned(),
            Word::EitherWay => "You will fight by mail if the other commander asks to.".to_owned(),
            Word::Result(Some(side)) => format!("You report that the {} side won.", side.title()),
            Word::Result(None) => "You report a draw.".to_owned(),
            Word::Lost(figures, unit) => {
                format!("{} ({unit}) lost {}.", name(unit), count(*figures, "figure", "figures"))
            }
            Word::Confirm => "You confirm the other commander's result.".to_owned(),
        })
    });
    stance.into_iter().chain(others).collect()
}

fn meaning(stance: Stance) -> &'static str {
    match stance {
        Stance::Attack => "your officers press forward for a decision",
        Stance::Hold => "your officers stand on good ground and let the enemy come",
        Stance::Delay => "your officers hold, and withdraw once a quarter of the men are lost",
    }
}

fn choices() -> [Block; 2] {
    let stances = [Stance::Attack, Stance::Hold, Stance::Delay];
    let stances = stances.map(|stance| Example::new(format!("stance {stance}"), meaning(stance)));
    let ways = [
        Example::new("by mail", "if you both say so, you fight it yourselves, turn by turn"),
        Example::new("either way", "by mail if the other commander asks for it"),
        Example::new(
            "tabletop",
            "if you both say so, you have two weeks to fight it on a real table",
        ),
    ];
    [
        Block::Heading("How the battle is fought".into()),
        Block::Examples(stances.into_iter().chain(ways).collect()),
    ]
}

pub(super) fn help() -> Vec<Block> {
    let results = Block::Paragraph(
        "After a game on a real table, one commander sends \"result\" with the side that won, or \"result draw\", \
         and a line like \"lost 8 from 3\" for each unit that lost figures. The other sends \"confirm\"."
            .into(),
    );
    choices().into_iter().chain([results]).collect()
}
