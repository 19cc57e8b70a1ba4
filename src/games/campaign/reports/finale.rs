//! The end of a war: the verdict, and the whole story in brief.

use super::{adjective, figures, places};
use crate::engine::reporting::{section, table, turn_label};
use crate::games::campaign::charter::Charter;
use crate::games::campaign::event::{Clash, Ending, Returns};
use crate::games::campaign::side::{BySide, Side};
use crate::games::campaign::view::View;
use crate::games::campaign::war::{Annals, Bill, Tally};
use crate::page::{Block, Chart, Series};
use crate::words::{count, list, sentence};

pub fn verdict(charter: &Charter, ending: Ending, score: BySide<u32>) -> String {
    let people = |side| charter.people(side);
    let margin = |side: Side| {
        format!("{} to {}", count(score[side], "point", "points"), score[side.enemy()])
    };
    sentence(&match ending {
        Ending::BaseTaken(side) => {
            format!(
                "{} have taken {}, and won the war",
                people(side),
                charter.name(charter.sides[side.enemy()].base)
            )
        }
        Ending::Lead(side) => {
            format!("{} have won the war outright, by {}", people(side), margin(side))
        }
        Ending::LastStanding(side) => format!(
            "{} have won the war, since {} have no army left",
            people(side),
            people(side.enemy())
        ),
        Ending::Conceded(side) => {
            format!("{} have given up, and {} have won the war", people(side.enemy()), people(side))
        }
        Ending::Time(Some(side)) => {
            format!("the campaign is over, and {} have won it by {}", people(side), margin(side))
        }
        Ending::Time(None) => format!(
            "the campaign is over, and drawn at {} each",
            count(score[Side::First], "point", "points")
        ),
        Ending::Agreed => "the war was stopped with no victor".to_owned(),
    })
}

pub fn finale(view: &View) -> Vec<Block> {
    let (Some(ending), Some(annals)) = (view.ending, &view.annals) else { return Vec::new() };
    let story =
        [turning_point(view, annals, ending), bloodiest(view), fortune(view), most_honoured(view)];
    let charts = [
        chart(view, annals, "Figures in the field", |tally| tally.figures),
        chart(view, annals, "The score", |tally| tally.score),
    ];
    [
        section(
            "The war in brief",
            story.into_iter().flatten().map(Block::Paragraph).chain(battles(view)),
        ),
        section("The butcher's bill", bill(view, annals).into_iter().chain(charts)),
    ]
    .concat()
}

fn with_returns(view: &View) -> impl Iterator<Item = (&Clash, &Returns)> {
    view.clashes.iter().filter_map(|clash| Some((clash, clash.returns.as_ref()?)))
}

/// The turn from which the winner was never again outscored, and what it won then.
fn turning_point(view: &View, annals: &Annals, ending: Ending) -> Option<String> {
    let winner = ending.winner()?;
    let people = view.charter.people(winner);
    let lead =
        |tally: &Tally| i64::from(tally.score[winner]) - i64::from(tally.score[winner.enemy()]);
    let leads: Vec<i64> = annals.tallies.iter().map(lead).collect();
    let played = leads.len().checked_sub(1).filter(|&played| played > 0)?;
    if leads[played] <= 0 {
        return Some(sentence(&format!(
            "{people} were not ahead on points, and won in spite of the score"
        )));
    }
    let Some(behind) = leads.iter().rposition(|&lead| lead <= 0).filter(|&turn| turn > 0) else {
        return Some(sentence(&format!(
            "{people} were ahead after the first turn, and were never caught"
        )));
    };
    // The tide turned when the gap was widest, since it closed from there on.
    let worst = (0..=behind).rev().min_by_key(|&turn| leads[turn])?;
    let turn = worst + 1;
    let taken: Vec<_> = annals.tallies[turn]
        .taken
        .iter()
        .filter(|(_, by)| *by == winner)
        .map(|(place, _)| *place)
        .collect();
    let won = view
        .clashes
        .iter()
        .filter(|clash| clash.turn as usize == turn && clash.winner == Some(winner));
    let won: Vec<_> = won.map(|clash| clash.place).collect();
    let feats = [("won at", won), ("took", taken)].into_iter().filter(|(_, at)| !at.is_empty());
    let feats = list(feats.map(|(verb, at)| format!("{verb} {}", places(view, &at))));
    let feats = if feats.is_empty() { "began to outscore their enemy".to_owned() } else { feats };
    Some(format!(
        "The turning point came in turn {turn}, when {people} {feats}. They led for good from turn {}.",
        behind + 1
    ))
}

fn bloodiest(view: &View) -> Option<String> {
    let fallen = |returns: &Returns| returns.armies.0.iter().map(|army| army.lost).sum::<u32>();
    let Some((clash, returns)) = with_returns(view).max_by_key(|(_, returns)| fallen(returns))
    else {
        return Some("No battle was fought to a finish.".to_owned());
    };
    let (battles, place) = (count(view.clashes.len(), "battle", "battles"), view.name(clash.place));
    let [one, other] = returns.armies.0.each_ref().map(|army| &army.leader);
    Some(format!(
        "The war saw {battles}. The worst day was at {place} in turn {}, where {one} and {other} lost {} between them.",
        clash.turn,
        figures(fallen(returns))
    ))
}

/// A war has next to no dice of its own, so its luck is in the battles won against the odds.
fn fortune(view: &View) -> Option<String> {
    let upsets = Side::BOTH.into_iter().filter_map(|side| {
        let upsets = with_returns(view).filter(|(clash, returns)| {
            clash.winner == Some(side)
                && returns.armies[side].figures < returns.armies[side.enemy()].figures
        });
        let at: Vec<_> =
            itertools::Itertools::unique_by(upsets.map(|(clash, _)| clash.place), |place| place.0)
                .collect();
        (!at.is_empty()).then(|| format!("{} at {}", view.charter.people(side), places(view, &at)))
    });
    match upsets.collect::<Vec<_>>() {
        _ if view.clashes.is_empty() => None,
        upsets if upsets.is_empty() => {
            Some("Fortune kept to the big battalions: no smaller army won a battle.".to_owned())
        }
        upsets => Some(format!(
            "Fortune smiled on {}: there the smaller army won.",
            upsets.join(", and on ")
        )),
    }
}

fn most_honoured(view: &View) -> Option<String> {
    let units =
        view.forces.iter().flat_map(|force| force.units.iter().map(move |unit| (force.side, unit)));
    let (side, unit) = units.max_by_key(|(_, unit)| (unit.honours.len(), unit.figures))?;
    let (side, honours) = (adjective(&view.charter, side), places(view, &unit.honours));
    (!honours.is_empty()).then(|| {
        format!("No unit in the field has more honours than the {side} {}: {honours}.", unit.name)
    })
}

fn battles(view: &View) -> Option<Block> {
    let [one, other] = Side::BOTH.map(|side| format!("{} loss", adjective(&view.charter, side)));
    let rows = with_returns(view).map(|(clash, returns)| {
        let [one, other] =
            returns.armies.0.each_ref().map(|army| format!("{} of {}", army.lost, army.figures));
        let victor = clash.winner.map_or("drawn", |side| &returns.armies[side].leader);
        [format!("{}, turn {}", view.name(clash.place), clash.turn), victor.to_owned(), one, other]
    });
    table(["Battle", "Victor", &one, &other], rows)
}

fn bill(view: &View, annals: &Annals) -> Option<Block> {
    let row = |name: &str, count: fn(&Bill) -> u32| {
        let [one, other] = annals.bills.0.each_ref().map(|bill| count(bill).to_string());
        [name.to_owned(), one, other]
    };
    let [one, other] = Side::BOTH.map(|side| adjective(&view.charter, side));
    table(
        ["Figures", &one, &other],
        [
            row("Took the field", |bill| bill.raised),
            row("Fell in action", |bill| bill.fallen),
            row("Taken prisoner", |bill| bill.prisoners),
            row("Lost to hunger and the road", |bill| bill.wasted),
            row("Still in the ranks", |bill| {
                bill.raised - bill.fallen - bill.prisoners - bill.wasted
            }),
        ],
    )
}

fn chart(view: &View, annals: &Annals, title: &str, values: fn(&Tally) -> BySide<u32>) -> Block {
    let series = Side::BOTH.map(|side| Series {
        name: adjective(&view.charter, side),
        coat: view.charter.sides[side].coat,
        values: annals.tallies.iter().map(|tally| values(tally)[side]).collect(),
    });
    Block::Chart(Chart {
        title: title.to_owned(),
        labels: (0..annals.tallies.len()).map(turn_label).collect(),
        series: series.into(),
    })
}
