//! Reports, forecasts and maps.

use crate::rug::{ALL, Rug, assert_accepted};
use fieldpost::board::{Audience, Seat};
use fieldpost::engine::{Bot, StepReport};
use fieldpost::page::Block;
use fieldpost::scene::Scene;
use itertools::Itertools;

fn paragraphs(blocks: &[Block]) -> Vec<&str> {
    let paragraphs = blocks.iter().filter_map(|block| match block {
        Block::Paragraph(text) => Some(text.as_str()),
        _ => None,
    });
    paragraphs.collect()
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator(['.', '!', '?'])
}

/// Red's and the public's report of every step of a game with everything in it.
fn reports(seed: u64) -> Vec<[StepReport; 2]> {
    let audiences = [Audience::Seat(Seat::new("red")), Audience::Public];
    let mut rug = Rug::unbox(&ALL, &["guns=true"]);
    let mut reports = vec![audiences.each_ref().map(|audience| rug.0.report(audience))];
    rug.play_out(
        seed,
        |_| Bot::General,
        |table, _| reports.push(audiences.each_ref().map(|audience| table.report(audience))),
    );
    reports
}

#[test]
fn a_fight_is_told_in_short_sentences_with_its_dice() {
    let mut rug = Rug::set(&["red 3 line E4 north", "blue 4 line E5 south"]);
    rug.play(&["red: 1 charge", "blue: 1 hold fire"], &[4, 6, 1, 5, 1, 1, 1]);
    let report = rug.report("red");
    assert_eq!(
        report.summary,
        "Red 1 knocked down 2 soldiers of Blue 1! You knocked down 2 soldiers and lost 1. Each army has 2 soldiers."
    );
    assert_eq!(
        paragraphs(&report.dispatch)[0],
        "Red 1 charged Blue 1! It knocked down 2, and lost 1. Blue 1 fell back to E6."
    );
    let Block::Dice(throws) = &report.dice[0] else { panic!("{:?}", report.dice) };
    let dice = throws[0].dice.iter().map(|die| (die.face, die.hit)).collect_vec();
    assert_eq!(dice, [(4, true), (6, true), (1, false)]);
}

#[test]
fn the_roster_says_what_each_company_could_do() {
    let rug = Rug::set(&["red 6 line E4 north", "blue 6 line F5 east"]);
    let choices = rug.0.prompt(&Seat::new("red"), &rug.report("red")).choices;
    let Some(Block::Roster(roster)) = choices.last() else { panic!("{choices:?}") };
    assert_eq!(
        roster[0].notes,
        ["Can hit Blue 1 with a 4 or more.", "Can charge Blue 1 with a 3 or more."]
    );
    assert_eq!(roster[0].orders, ["1 right, fire", "1 right, charge"]);
}

#[test]
fn every_report_is_brief_and_all_readers_share_its_maps() {
    for [own, public] in (0..10).flat_map(reports) {
        assert_eq!(own.maps, public.maps);
        assert!(!format!("{public:?}").contains("You"), "{public:?}");
        for report in [own, public] {
            assert!((1..=3).contains(&sentences(&report.summary).count()), "{}", report.summary);
            for sentence in paragraphs(&report.dispatch).into_iter().flat_map(sentences) {
                assert!(sentence.split_whitespace().count() <= 16, "{sentence}");
            }
        }
    }
}

#[test]
fn the_last_report_tells_the_whole_game() {
    let mut rug = Rug::set(&["red 2 line E4 north", "blue 3 line E5 south"]);
    rug.play(&[], &[6, 6, 1]);
    rug.play(&[], &[6, 6]);
    let report = rug.report("blue");
    assert!(report.summary.starts_with("Red wins, with 2 soldiers left!"));
    let told = format!("{:?}", report.dispatch);
    for fact in [
        "Turn 1 was the turning point.",
        "Red was lucky: 4 hits from 4 dice",
        "Red 1, for knocking down 3 soldiers.",
    ] {
        assert!(told.contains(fact), "{fact} in {told}");
    }
    let chart = report
        .dispatch
        .iter()
        .find_map(|block| if let Block::Chart(chart) = block { Some(chart) } else { None });
    assert_eq!(
        chart.unwrap().series.iter().map(|series| &series.values[..]).collect_vec(),
        [[2, 2, 2], [3, 1, 0]]
    );
}

#[test]
fn the_forecast_gives_the_odds_and_changes_nothing() {
    let rug = Rug::set(&["red 6 line E3 north", "blue 6 line E5 east"]);
    let (before, mut order_entry) = (rug.0.save(), rug.order_entry("red"));
    assert_accepted(&mut *order_entry, "1 forward, fire");
    let forecast = order_entry.forecast();
    assert!(matches!(forecast[0], Block::Map(_)));
    let Block::Table { rows, .. } = &forecast[2] else { panic!("{forecast:?}") };
    assert_eq!([&rows[0][1], &rows[0][3]], ["Blue 1", "0.0"]);
    assert!((2.7..=3.3).contains(&rows[0][2].parse::<f64>().unwrap()), "{rows:?}");
    assert_eq!((forecast, before), (order_entry.forecast(), rug.0.save()));
}

#[test]
fn the_forecast_shows_a_new_line_up() {
    let rug = Rug::unbox(&ALL, &[]);
    let mut order_entry = rug.order_entry("red");
    assert_accepted(&mut *order_entry, "deploy 6 at C1");
    assert_ne!(order_entry.forecast(), rug.order_entry("red").forecast());
}

pub fn assert_legible(scene: &Scene) {
    let (Scene::Rug(field), (width, height)) = (scene, scene.size()) else { panic!("{scene:?}") };
    let labels = scene.labels();
    for label in &labels {
        let area = label.area;
        assert!(
            area.x0 >= 0.0 && area.y0 >= 0.0 && area.x1 <= width.into() && area.y1 <= height.into(),
            "{label:?}"
        );
    }
    for [one, other] in labels.iter().array_combinations() {
        assert!(one.area.intersect(other.area).is_zero_area(), "{one:?} and {other:?}");
    }
    for number in
        field.units.iter().filter_map(|unit| unit.number).filter(|_| field.window.is_none())
    {
        assert!(labels.iter().any(|label| label.text == number.to_string()));
    }
}

#[test]
fn maps_are_small_and_their_labels_never_overlap() {
    for map in (0..2).flat_map(reports).flat_map(|[own, _]| own.maps) {
        assert_legible(&map.scene);
        assert!(map.scene.png().len() < 200_000);
    }
}

#[test]
fn the_first_map_does_not_give_the_others_line_up_as_fact() {
    let rug = Rug::unbox(&ALL, &[]);
    let report = rug.report("red");
    assert!(report.maps[0].caption.contains("may yet change"));
    assert!(rug.0.prompt(&Seat::new("red"), &report).maps[0].alt.contains("may yet change"));
}

#[test]
fn a_long_turn_is_cut_to_its_chief_fights() {
    let stories =
        (0..3).flat_map(reports).map(|[own, _]| own).filter(|report| report.wanted.is_some());
    let stories = stories.map(|report| paragraphs(&report.dispatch).join(" ")).collect_vec();
    assert!(stories.iter().any(|story| story.contains("In other fights")));
    assert!(stories.iter().all(|story| story.len() < 1000 && !story.contains("marched")));
}
