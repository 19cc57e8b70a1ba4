//! Fighting a war's battles.

use crate::random_play::check_figures;
use crate::table::Game;
use fieldpost::board::{
    Dice, Engagement, Ground, Muster, Regiment, Seat, Stance, Terrain, Troop, UnitId, Way,
};
use fieldpost::engine::{Battle, Bot, Game as _, Input};
use fieldpost::games::REGISTRY;
use fieldpost::games::sweet::{Order, Sweet};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use strum::IntoEnumIterator;

fn engagement(ground: Ground, armies: [&[(Troop, u32)]; 2], stance: Stance) -> Engagement {
    let muster = |side: usize, seat: &str, stance| {
        let regiments = armies[side].iter().enumerate().map(|(index, &(troop, figures))| {
            let id = UnitId(2 * index as u16 + side as u16 + 1);
            Regiment::new(id, format!("{troop} {index}"), troop, figures)
        });
        Muster::new(Seat::new(seat), format!("The {seat} force"), regiments.collect(), stance)
    };
    Engagement {
        rules: "sweet".into(),
        title: "The battle of Somewhere".into(),
        place: "Somewhere".into(),
        objectives: vec![fieldpost::board::Square::new(ground.cols() / 2, ground.rows() / 2)],
        ground,
        sides: [muster(0, "american", stance), muster(1, "british-2", Stance::Attack)],
        way: Way::AtOnce,
        last_turn: 8,
        table_days: 14,
        setting: Default::default(),
    }
}

#[test]
fn losses_of_split_men_come_back_under_their_regiment_and_pieces_are_accounted_for() {
    let armies: [&[_]; 2] = [&[(Troop::Line, 6), (Troop::Gun, 1)], &[(Troop::Cavalry, 12)]];
    let mut state = Sweet::engage(&engagement(Ground::open(1, 2), armies, Stance::Hold));
    let step = |state: &mut _, seat: &str, order: Order| {
        let orders = Input::Orders([(Seat::new(seat), vec![order])].into());
        Sweet::resolve(state, orders, &mut Dice::loaded(&[6, 1]))
    };
    step(&mut state, "american", Order::Split { figures: 2, from: UnitId(1), number: UnitId(4) });
    step(&mut state, "british-2", Order::charge(UnitId(2), UnitId(1), None));
    let outcome = Sweet::outcome(&state);
    assert_eq!(outcome.winner, Some(Seat::new("british-2")));
    assert_eq!(outcome.losses, [(UnitId(1), 6), (UnitId(3), 1)].into());
    assert_eq!((outcome.captured, outcome.destroyed), (vec![UnitId(3)], vec![]));
}

fn any_ground() -> impl Strategy<Value = Ground> {
    let terrains: Vec<Terrain> = Terrain::iter().chain([Terrain::Open; 20]).collect();
    (1..17u8, 2..9u8, prop::collection::vec(prop::sample::select(terrains), 128)).prop_map(
        |(cols, rows, terrains)| {
            let mut ground = Ground::open(cols, rows);
            ground
                .squares()
                .zip(terrains)
                .for_each(|(square, terrain)| ground.set(square, terrain));
            ground
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1781), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_rosters_on_any_ground_give_a_battle_and_an_outcome(
        seed: u64,
        ground in any_ground(),
        armies in prop::array::uniform2(prop::collection::vec((prop::sample::select(Sweet::TROOPS), 0..30u32), 0..10)),
        stance in prop::sample::select(&[Stance::Attack, Stance::Hold, Stance::Delay]),
    ) {
        let engagement = engagement(ground, [&armies[0], &armies[1]], stance);
        prop_assert_eq!(check_figures(&Sweet::engage(&engagement).field), 0);
        let mut game = Game(REGISTRY.engage(&engagement).unwrap());
        let verdict = game.fight(seed, [Bot::General; 2], |table, _| {
            assert!(!table.report(&fieldpost::board::Audience::Public).summary.is_empty());
        });
        let outcome = game.0.outcome().unwrap();
        prop_assert_eq!(outcome.winner.as_slice(), verdict.winners);
        for (id, lost) in outcome.losses {
            let mut regiments = engagement.sides.iter().flat_map(|side| &side.regiments);
            prop_assert!(regiments.any(|regiment| regiment.id == id && lost <= regiment.figures));
        }
    }
}
