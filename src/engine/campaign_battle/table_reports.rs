//! The reports of a battle that is fought on a real table.

use super::orders::Word;
use super::tabletop::{Settlement, Tabletop};
use super::{History, View};
use crate::board::{Engagement, Muster, Outcome, Seat, UnitId};
use crate::engine::StepReport;
use crate::page::{Block, Example};
use itertools::Itertools;
use std::collections::BTreeMap;

type Losses = BTreeMap<UnitId, u32>;

pub(super) fn at_table<V>(view: &View<V>, table: &Tabletop, battle: StepReport) -> StepReport {
    let mut report = match table.claimant() {
        None => before_the_game(view, table),
        Some(claimant) => with_a_claim(view, table, claimant),
    };

    if view.own.is_none() {
        (report.wanted, report.examples) = (None, Vec::new());
    }
    StepReport { maps: battle.maps.into_iter().take(1).collect(), ..report }
}

fn before_the_game<V>(view: &View<V>, table: &Tabletop) -> StepReport {
    let engagement = &view.engagement;
    let own = &engagement.sides[view.own.map_or(0, |(side, _)| side)];

    let result =
        Example::new(format!("result {} won", own.seat.side()), "who won; or: result draw");
    let loss = own.regiments.iter().find(|unit| unit.figures > 0).map(|unit| {
        let meaning = format!(
            "a line like this for each unit, of either side, that lost figures ({})",
            unit.name
        );
        Example::new(format!("lost {} from {}", unit.figures.div_ceil(3), unit.id), meaning)
    });

    let wanted = "When you have fought, one of you sends who won and the losses, and the other confirms them. \
                  With no result by then, bots fight the battle.";
    StepReport {
        moment: "On the table".into(),
        summary: format!(
            "{} is to be fought on your own table. Here are the ground and both rosters.",
            engagement.title
        ),
        wanted: Some(wanted.into()),
        forces: rosters(engagement, &[("Lost".into(), &table.claim.losses)]),
        examples: [result].into_iter().chain(loss).collect(),
        ..StepReport::default()
    }
}

fn with_a_claim<V>(view: &View<V>, table: &Tabletop, claimant: usize) -> StepReport {
    let engagement = &view.engagement;
    let heading =
        |side: usize| format!("Lost, says {}", engagement.sides[side].seat.side().title());
    let earlier = table.earlier.iter().map(|claim| (heading(1 - claimant), &claim.losses));
    let columns = earlier.chain([(heading(claimant), &table.claim.losses)]).collect_vec();

    let wanted = match &table.earlier {
        None => {
            "Reply \"confirm\", or send the lines that should be different. If you do neither, this result stands."
        }
        Some(earlier) if earlier.result == table.claim.result => {
            "Reply \"confirm\" to accept the other commander's losses. If you send your own again, or nothing, the two are averaged."
        }
        Some(_) => {
            "Reply \"confirm\" to accept the other commander's result. If you send your own again, or nothing, \
             the host rules on it, or else bots fight the battle."
        }
    };

    let is_asked = !table.is_disputed && view.own.is_some_and(|(side, _)| side != claimant);
    StepReport {
        moment: if table.is_disputed { "A disputed result" } else { "A result to confirm" }.into(),
        summary: format!("{} The losses are below.", claims_in_words(&table.claims(engagement))),
        wanted: is_asked.then(|| wanted.into()),
        forces: rosters(engagement, &columns),
        examples: Vec::from_iter(
            is_asked.then(|| Example::new("confirm", "this is what happened")),
        ),
        ..StepReport::default()
    }
}

pub(super) fn result<V>(view: &View<V>, outcome: &Outcome) -> StepReport {
    let how = match view.history {
        History::Settled(Settlement::Silence) => {
            Some("The result was not disputed in time, and so stands.")
        }
        History::Settled(Settlement::Averaged) => {
            Some("Where the commanders' losses differed, they are averaged.")
        }
        History::Settled(Settlement::Ruled) => {
            Some("The host ruled on the winner. Any losses that differed are averaged.")
        }
        History::Settled(Settlement::Conceded) => {
            Some("The loser resigned. The losses are those that were reported.")
        }
        _ => None,
    };

    let how = how.map(|text| Block::Paragraph(text.into()));
    StepReport {
        moment: "The result".into(),
        summary: verdict(&view.engagement, outcome),
        dispatch: how
            .into_iter()
            .chain(rosters(&view.engagement, &[("Lost".into(), &outcome.losses)]))
            .collect(),
        ..StepReport::default()
    }
}

pub(super) fn verdict(engagement: &Engagement, outcome: &Outcome) -> String {
    let winner = outcome.winner.as_ref();
    let end = winner
        .map_or("drawn".to_owned(), |seat| format!("won by the {} side", seat.side().title()));
    format!("{} was fought on a real table, and {end}.", engagement.title)
}

pub(super) fn why_bots_fought(claims: &[(Seat, Option<Seat>)]) -> String {
    if claims.is_empty() {
        return "No result came from the table, so bots fought the battle.".into();
    }
    format!("{} With no agreement, bots fought the battle.", claims_in_words(claims))
}

/// For a receipt, if these words do not yet settle anything.
pub(super) fn what_is_lacking(table: &Tabletop, said: &[Word]) -> Option<String> {
    let names_winner = said.iter().any(|word| matches!(word, Word::Result(_)));
    let text = match table.claimant() {
        None if !names_winner => "You have not said who won, so there is no result yet.",
        Some(_) if said.is_empty() => "You have neither confirmed the result nor sent another.",
        _ => return None,
    };
    Some(text.into())
}

fn claims_in_words(claims: &[(Seat, Option<Seat>)]) -> String {
    let mut sentences = claims.iter().map(|(by, winner)| {
        let end = winner.as_ref().map(|side| format!("that the {} side won", side.title()));
        format!(
            "The {} commander reports {}.",
            by.side().title(),
            end.as_deref().unwrap_or("a draw")
        )
    });
    sentences.join(" ")
}

/// Both rosters, with a column for each list of losses.
fn rosters(engagement: &Engagement, columns: &[(String, &Losses)]) -> Vec<Block> {
    let roster = |side: &Muster| {
        let rows = side.regiments.iter().map(|unit| {
            let cells = [
                unit.id.to_string(),
                format!("{} ({})", unit.name, unit.troop),
                unit.figures.to_string(),
            ];
            let lost = columns
                .iter()
                .map(|(_, losses)| losses.get(&unit.id).map(u32::to_string).unwrap_or_default());
            cells.into_iter().chain(lost).collect()
        });

        let head = ["No.", "Unit", "Figures"].map(String::from).into_iter();
        let head = head.chain(columns.iter().map(|(heading, _)| heading.clone())).collect();
        [Block::Heading(side.title.clone()), Block::Table { head, rows: rows.collect() }]
    };
    engagement.sides.iter().flat_map(roster).collect()
}
