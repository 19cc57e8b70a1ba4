//! What reports, receipts and forecasts say, and what they keep secret.

use crate::table::{Game, american, british, state, table};
use fieldpost::board::{Audience, Dice, Spot};
use fieldpost::engine::{Bot, DynGame, Role};
use fieldpost::games::REGISTRY;
use fieldpost::page::Block;
use fieldpost::scene::{Mark, Pace, Scene};

fn words(blocks: &[Block]) -> String {
    serde_json::to_string(blocks).unwrap()
}

/// All that the Americans and the public can be shown, and what a bot would do for the Americans.
fn everything_shown(table: &dyn DynGame) -> String {
    let order_entry = table.order_entry(&american());
    let tellings =
        [Audience::Seat(american()), Audience::Public].map(|audience| table.report(&audience));
    let bots = [Bot::General, Bot::Rush, Bot::Random]
        .map(|bot| order_entry.bot(bot, &mut Dice::scratch(1)));
    format!(
        "{tellings:?} {bots:?} {:?} {:?}",
        order_entry.describe_orders(),
        order_entry.forecast()
    )
}

#[test]
fn the_enemys_deployment_changes_nothing_shown_behind_the_screen() {
    let game = Game::standard(&[]);
    let mut other = state(&*game.0);
    let regiment = fieldpost::board::UnitId(21);
    let men = other.field[regiment].men.clone();
    other.field.shift(regiment, &men, Spot(120, 60).square());
    let version = REGISTRY.rules("sweet").unwrap().version;
    let other =
        REGISTRY.load("sweet", version, Role::Top, &serde_json::to_vec(&other).unwrap()).unwrap();
    assert!(everything_shown(&*game.0) == everything_shown(&*other));
    assert_ne!(game.0.report(&Audience::Hindsight), other.report(&Audience::Hindsight));
}

#[test]
fn the_enemys_standing_orders_and_sealed_list_change_nothing_shown() {
    let after = |orders| {
        let mut game = table("9 cavalry 8 D3", "21 line 20 D7; 22 line 20 P8").start();
        game.play("", &[]);
        game.play(orders, &[]);
        (
            everything_shown(&*game.0),
            game.order_entry(&american(), "charge 9 at 21 in line").forecast(),
        )
    };
    assert!(
        after("move 21 to D6") == after("charge 21 at 9 in column; defend square; hold fire 22")
    );
}

#[test]
fn both_sides_and_the_public_get_the_same_maps() {
    Game::standard(&[]).fight(2, [Bot::General; 2], |table, _| {
        let maps = |audience| table.report(&audience).maps;
        assert!(maps(Audience::Seat(american())) == maps(Audience::Seat(british())));
        assert!(maps(Audience::Public) == maps(Audience::Seat(british())));
    });
}

#[test]
fn a_summary_is_three_sentences_at_most_and_a_report_for_the_public_addresses_nobody() {
    for (seed, options) in [(1, "turns=alternate"), (2, "turns=together")] {
        Game::standard(&[options]).fight(seed, [Bot::General, Bot::Random], |table, _| {
            let report = table.report(&Audience::Public);
            assert!((1..=3).contains(&report.summary.split(". ").count()), "{}", report.summary);
            assert!(report.wanted.is_none() && report.examples.is_empty());
            assert!(
                !words(&[report.dispatch, report.forces].concat()).to_lowercase().contains("you")
            );
        });
    }
}

#[test]
fn the_heaviest_blow_leads_the_story_keeps_its_order_and_twelve_rifle_shots_are_one_sentence() {
    let mut game = table("1 line 20 D3; 5 light 12 K3", "21 line 24 D6; 22 line 20 K5").start();
    game.play("1 forward", &[5, 6, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3]);
    let report = game.report(&british());
    assert!(
        report.summary.starts_with("A volley from the U1x (1) killed twelve men of the U21x (21).")
    );
    let story = "The U5x (5) picked off two men of the U22x (22). \
                 The U1x (1) poured in a volley that cut down twelve men of the U21x (21).";
    assert_eq!(report.dispatch[1..], [Block::Paragraph(story.into())]);
}

#[test]
fn the_last_report_tells_the_whole_battle() {
    let mut game = Game::standard(&[]);
    let verdict = game.fight(3, [Bot::General, Bot::Rush], |_, _| {});
    let report = game.report(&american());
    assert!(report.summary.starts_with(&verdict.text));
    for part in ["turning point", "butcher's bill", "average dice"] {
        assert!(words(&report.dispatch).contains(part), "{part}");
    }
    let chart = report
        .dispatch
        .iter()
        .find_map(|block| if let Block::Chart(chart) = block { Some(chart) } else { None });
    let strengths = &chart.unwrap().series[0].values;
    assert_eq!((strengths[0], strengths.len() as u32), (126, game.0.turn() + 1));
}

#[test]
fn a_units_line_offers_the_shot_or_the_charge_that_it_can_make() {
    let game = table("1 line 20 A3; 9 cavalry 8 C4", "21 line 20 A6").start();
    let lines = words(&game.0.prompt(&american(), &game.report(&american())).choices);
    assert!(lines.contains("1 engage 21") && lines.contains("charge 9 at 21"), "{lines}");
}

#[test]
fn a_receipt_says_what_will_come_of_each_order() {
    let game = table("1 line 20 D1; 2 line 20 E1; 3 line 20 F1", "21 line 20 D4").start();
    let recital =
        game.order_entry(&american(), "move 1 to A1; move 2 to F1; fire 3 at 21").describe_orders();
    assert_eq!(
        recital[..3],
        [
            "The U1x (1) will march to A1, reaching C1 this turn.",
            "The U2x (2) will march to F1, but there is no room, so this turn it cannot move.",
            "The U3x (3) will fire on the closest enemy, as muskets must, whether or not that is the U21x (21).",
        ]
    );
}

#[test]
fn a_forecast_shows_the_moves_who_will_bear_and_the_odds() {
    let game = table("1 line 20 D3; 9 cavalry 8 L3", "21 line 20 D6; 22 line 4 L6").start();
    let blocks = game.order_entry(&american(), "1 forward; charge 9 at 22").forecast();
    let Block::Map(map) = &blocks[0] else { panic!("no map") };
    let Scene::Plan(plan) = &*map.scene else { panic!("not a plan") };
    assert_eq!(
        plan.marks
            .iter()
            .filter(|mark| matches!(mark, Mark::Move { pace: Pace::Planned, .. }))
            .count(),
        2
    );
    assert_eq!(plan.marks.iter().filter(|mark| matches!(mark, Mark::Aim { .. })).count(), 1);
    let rows = blocks
        .iter()
        .find_map(|block| if let Block::Table { rows, .. } = block { Some(rows) } else { None });
    let row = &rows.unwrap()[0];
    assert_eq!(row[..2], ["U1x (1)", "21"]);
    assert!((11.5..12.5).contains(&row[2].parse::<f64>().unwrap()));
    assert!(words(&blocks).contains("you win 100% of melees"));
}

#[test]
fn a_melees_deployments_are_told_only_if_they_decided_it() {
    let story = |chargers: &str, attack: &str| {
        let mut game = table(&format!("9 cavalry {chargers} D3"), "21 line 8 D5; 22 line 20 P8")
            .behind_the_screen();
        game.both("", "defend square", &[]);
        let melee = game.play(&format!("charge 9 at 21 in {attack}"), &[]).one("melee").clone();
        (melee, words(&game.report(&british()).dispatch))
    };

    let (mut outmatched, mut decided) = (0, 0);
    for (chargers, attack) in
        itertools::iproduct!(["3", "4", "5", "8"], ["line", "flanking", "pincers", "column"])
    {
        let (melee, told) = story(chargers, attack);
        let has_won = melee["winner"] == melee["side"];
        assert_eq!(told.contains("and won"), has_won, "{told}");

        if has_won && melee["superior"] == "square" {
            assert!(!told.contains("square"), "{told}");
            outmatched += 1;
        }
        decided += usize::from(told.contains("decided it"));
    }
    assert!(outmatched > 0 && decided > 0);
}

#[test]
fn an_army_that_is_set_to_break_is_told_that_the_other_may_too() {
    let mut game = table("1 line 20 D3", "21 line 20 D5").start();
    game.play("", &[5, 6]);
    let warning = "The British, down to 7, are set to break, and lose unless the Americans fall below 10 too.";
    assert!(
        game.report(&british()).summary.ends_with(warning),
        "{}",
        game.report(&british()).summary
    );
}

#[test]
fn a_piece_without_its_crew_is_offered_no_move_and_no_shot() {
    let game = table("7 gun 2 D1; 8 gun 5 F1; 1 line 20 P1", "21 line 20 D6").start();
    let report = game.report(&american());
    let offered =
        format!("{:?} {}", report.examples, words(&game.0.prompt(&american(), &report).choices));
    assert!(offered.contains("fire 8 at 21") && offered.contains("Needs 4 foot"), "{offered}");
    assert!(!offered.contains("fire 7") && !offered.contains("move 7"), "{offered}");
}

#[test]
fn a_lone_man_is_never_called_a_body_of_men() {
    const LETTER_FROM_HOME: u32 = 10;
    const STILL: u32 = 1;
    let mut game = table("5 light 2 D4; 12 commander 1 P7", "21 line 20 A8; 40 militia 1 P8")
        .behind_the_screen();
    game.both("", "hold fire all", &[]);
    let drawn = game.play("", &[1, LETTER_FROM_HOME]);
    let lone = game.field().units.values().find(|unit| unit.parent.is_some()).map(|unit| unit.id);
    let lone = lone.unwrap_or_else(|| panic!("{drawn:?}"));

    game.next_turn(&format!("move {lone} to D5"), &[1, STILL]);
    let told = words(&game.report(&american()).dispatch);
    assert!(
        told.contains(&format!("The man of the U5x ({lone}) and a comrade nosed out")),
        "{told}"
    );
}

#[test]
fn practice_is_praised_only_when_the_shot_tells() {
    const MARKSMEN: u32 = 14;
    let story = |troop: &str| {
        let mut game = table(&format!("1 {troop} D4"), "21 line 20 D5").start();
        assert_eq!(game.play("", &[1, MARKSMEN]).one("card")["number"], MARKSMEN);
        words(&game.report(&american()).dispatch)
    };
    assert!(story("grenadiers 1").contains("practice"));
    assert!(!story("light 1").contains("practice"));
}

#[test]
fn a_burst_just_off_the_table_is_told_as_in_the_square_at_its_edge() {
    let mut game = table("7 gun 4 P2", "21 line 24 P5").start();
    let turn = game.play("fire 7 at 21", &[3, 4, 6, 6]);
    let burst: Spot = serde_json::from_value(turn.one("cannonade")["burst"].clone()).unwrap();
    assert_eq!(burst.square().to_string(), "Q5");

    let story = words(&game.report(&american()).dispatch);
    assert!(story.contains("P5, killing"), "{story}");
}
