//! A war's battles on the rug.

use crate::random_play::{assert_answerable, config};
use crate::rug::{Rug, assert_accepted, companies};
use fieldpost::board::{Engagement, Ground, Muster, Regiment, Seat, Stance, Troop, UnitId, Way};
use fieldpost::engine::Bot;
use fieldpost::games::REGISTRY;
use proptest::prelude::*;

/// The defender's regiments are numbered from 1, and the attacker's from 101.
fn engagement(seats: [&str; 2], rosters: [&[(Troop, u32)]; 2], way: Way) -> Engagement {
    let muster = |side: usize| {
        let regiments = rosters[side].iter().zip(1_u16..).map(|(&(troop, figures), number)| {
            let name =
                if number == 1 { "1st Maryland".to_owned() } else { format!("Regiment {number}") };
            Regiment::new(UnitId(100 * side as u16 + number), name, troop, figures)
        });
        let (seat, stance) = (seats[side], [Stance::Hold, Stance::Attack][side]);
        Muster::new(Seat::new(seat), format!("The {seat} army"), regiments.collect(), stance)
    };
    Engagement {
        rules: "grandsons".into(),
        title: "The battle of Camden".into(),
        place: "Camden".into(),
        ground: Ground::open(16, 8),
        objectives: Vec::new(),
        sides: [muster(0), muster(1)],
        way,
        last_turn: 8,
        table_days: 14,
        setting: Default::default(),
    }
}

fn camden(way: Way) -> Rug {
    let american = [(Troop::Militia, 20), (Troop::Gun, 6), (Troop::Commander, 1)];
    let british = [(Troop::Grenadiers, 60), (Troop::Commander, 1)];
    Rug(REGISTRY
        .engage(&engagement(["american", "british-2"], [&american, &british], way))
        .unwrap())
}

#[test]
fn a_regiment_is_broken_into_even_companies_that_answer_to_its_name() {
    let mut rug = camden(Way::ByMail);
    let american = companies(&*rug.0);
    let figures: Vec<_> =
        american.iter().take(5).map(|company| company["figures"].clone()).collect();
    assert_eq!(figures, [4, 5, 5, 5, 5]);
    rug.play(&[], &[]);
    let mut order_entry = rug.order_entry("american");
    assert_accepted(&mut *order_entry, "1st Maryland forward, left");
    assert_accepted(&mut *order_entry, "Maryland forward");
    assert_eq!(order_entry.lines(), ["2 forward", "3 forward", "4 forward", "5 forward"]);
}

#[test]
fn losses_come_back_under_the_rosters_numbers() {
    let mut rug = camden(Way::AtOnce);
    rug.play_out(1, |_| Bot::General, |_, _| {});
    let outcome = rug.0.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.withdrew), (Some(Seat::new("british-2")), false));
    assert_eq!(outcome.losses[&UnitId(1)], 20);
    assert_eq!([outcome.captured, outcome.destroyed].concat(), [UnitId(2)]);
}

#[test]
fn withdrawing_loses_the_battle() {
    let mut rug = camden(Way::ByMail);
    rug.resign("british-2");
    let outcome = rug.0.outcome().unwrap();
    assert_eq!(
        (outcome.winner, outcome.withdrew, outcome.losses.len()),
        (Some(Seat::new("american")), true, 0)
    );
}

fn roster() -> impl Strategy<Value = Vec<(Troop, u32)>> {
    let troop = prop::sample::select(REGISTRY.rules("grandsons").unwrap().troops().unwrap());
    let regiment = (troop, prop_oneof![4 => 0..25_u32, 1 => 0..5000_u32]);
    prop_oneof![
        prop::collection::vec(regiment.clone(), 0..5),
        prop::collection::vec(regiment, 0..50)
    ]
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn any_two_rosters_make_a_battle(
        rosters in [roster(), roster()],
        seats in prop::sample::select(&[["british", "american-3"], ["whig", "tory"], ["tory", "american"]]),
        seed: u64,
    ) {
        let engagement = engagement(seats, [&rosters[0], &rosters[1]], Way::ByMail);
        let mut rug = Rug(REGISTRY.engage(&engagement).unwrap());
        crate::reports::assert_legible(&rug.report(seats[0]).maps[0].scene);
        rug.play_out(seed, |_| Bot::General, |table, _| if table.turn() == 4 { assert_answerable(table) });
        prop_assert!(!rug.report(seats[1]).summary.is_empty());
        let outcome = rug.0.outcome().unwrap();
        for (id, lost) in outcome.losses {
            let mut regiments = engagement.sides.iter().flat_map(|side| &side.regiments);
            prop_assert!(regiments.any(|regiment| regiment.id == id && lost <= regiment.figures));
        }
    }
}
