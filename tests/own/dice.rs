//! The dice that settle a battle which nobody plays.

use crate::field::{army, engagement, unit};
use fieldpost::board::{
    Arm, Audience, Dice, Engagement, Land, Muster, Outcome, Seat, Stance, Way, Worth,
};
use fieldpost::engine::{Bot, DynGame, Input, Need};
use fieldpost::games::REGISTRY;
use fieldpost::words::thousands;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const BATTLES: u64 = 1000;

/// The French attack in open farmland.
fn armies(english: &[u32], french: &[u32]) -> Engagement {
    let units = |first: u16, sizes: &[u32]| {
        let units =
            (first..).zip(sizes).map(|(id, &men)| unit(id, "Levy", "spears", Arm::Foot, men));
        units.collect()
    };
    let english = army("english", "Edward", "King Edward", units(1, english));
    engagement(english, army("french", "Philip", "King Philip", units(101, french)), Way::AtOnce)
}

fn fight(engagement: &Engagement, dice: &mut Dice) -> Box<dyn DynGame> {
    let mut battle = REGISTRY.engage(engagement).unwrap();
    let Need::BotOrders(seats) = battle.need() else { panic!("nobody plays it") };

    let orders = |seat: Seat| {
        (seat.clone(), battle.order_entry(&seat).bot(Bot::General, &mut Dice::loaded(&[])))
    };
    let input = Input::Orders(seats.into_iter().map(orders).collect());
    battle.resolve(&input, dice).unwrap();
    battle
}

fn outcomes(engagement: &Engagement) -> impl Iterator<Item = Outcome> {
    (0..BATTLES).map(|seed| fight(engagement, &mut Dice::scratch(seed)).outcome().unwrap())
}

/// How many in a hundred the English win, and the French.
fn wins(engagement: &Engagement) -> [usize; 2] {
    let winners: Vec<_> = outcomes(engagement).map(|outcome| outcome.winner).collect();
    engagement.sides.each_ref().map(|side| {
        let won = winners.iter().filter(|winner| winner.as_ref() == Some(&side.seat));
        100 * won.count() / winners.len()
    })
}

#[test]
fn the_odds_are_even_then_three_in_four_then_nine_in_ten_at_any_scale() {
    for weaker in [20, 40_000] {
        for (stronger, share) in
            [(weaker, 45..=52), (weaker * 3 / 2, 72..=79), (weaker * 2, 86..=92)]
        {
            let attacking = wins(&armies(&[weaker], &[stronger]))[1];
            let defending = wins(&armies(&[stronger], &[weaker]))[0];
            println!("{stronger} against {weaker}: {attacking}% attacking, {defending}% defending");
            assert!(share.contains(&attacking) && share.contains(&defending));
        }
    }
}

#[test]
fn worth_counts_as_numbers_do() {
    let mut knights = armies(&[3000], &[1000]);
    knights.sides[1].regiments[0].kind.as_mut().unwrap().worth = Worth { tenths: 30 };
    assert_eq!(wins(&knights), wins(&armies(&[3000], &[3000])));
}

#[test]
fn a_good_general_close_country_and_walls_each_help_and_an_attacking_defender_gives_up_the_ground()
{
    let english_wins = |change: fn(&mut Engagement)| {
        let mut engagement = armies(&[1000], &[1000]);
        change(&mut engagement);
        wins(&engagement)[0]
    };

    let even = english_wins(|_| ());
    let general =
        english_wins(|it| it.sides[0].contingents[0].general.as_mut().unwrap().rating = 3);
    let hills = english_wins(|it| it.setting.land = Land::Hills);
    let walls = english_wins(|it| it.setting.storm = true);
    assert!(even < general && general < hills && hills < walls, "{even} {general} {hills} {walls}");

    let sally = english_wins(|it| (it.setting.storm, it.sides[0].stance) = (true, Stance::Attack));
    assert!(sally.abs_diff(even) < 3);
}

#[test]
fn an_outnumbered_army_that_delays_loses_fewer_men() {
    let lost = |stance| {
        let mut engagement = armies(&[1000], &[2500]);
        engagement.sides[0].stance = stance;
        outcomes(&engagement).map(|outcome| outcome.lost_by(&engagement.sides[0])).sum::<u32>()
    };
    assert!(10 * lost(Stance::Delay) < 8 * lost(Stance::Hold));
}

#[test]
fn a_worked_example() {
    let faces =
        [[6, 5, 1, 1], [5, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [6, 6, 5, 1], [6, 1, 1, 1]];
    let battle = fight(&armies(&[2000], &[3000]), &mut Dice::loaded(faces.as_flattened()));

    // Five hits of 100 against two of 150.
    assert_eq!(
        battle.report(&Audience::Public).summary,
        "The battle of Crécy was settled by the dice, and won by Edward's army. \
         Philip's army lost 500 of 3,000 men, and Edward's army lost 300 of 2,000 men."
    );
}

#[test]
fn own_rules_are_for_a_war_and_a_file_that_takes_them_for_a_game_is_told_so() {
    let faults = REGISTRY.scenario("rules = \"own\"\ntitle = \"Crécy\"").err().unwrap();
    assert!(faults.to_string().contains("battle_rules = \"own\""));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_armies_come_to_an_end_that_the_dispatch_tells_truly(
        english in prop::collection::vec(prop_oneof![0..30u32, 0..1_000_000u32], 1..6),
        french in prop::collection::vec(prop_oneof![0..30u32, 0..1_000_000u32], 1..6),
        seed: u64,
    ) {
        let engagement = armies(&english, &french);
        let battle = fight(&engagement, &mut Dice::scratch(seed));
        let (outcome, summary) = (battle.outcome().unwrap(), battle.report(&Audience::Public).summary);

        for Muster { seat, title, regiments, .. } in &engagement.sides {
            let lost = regiments.iter().map(|unit| outcome.losses.get(&unit.id).copied().unwrap_or(0));
            prop_assert!(lost.clone().zip(regiments).all(|(lost, unit)| lost <= unit.figures));

            let (toll, victory) = (format!("{title} lost {} of", thousands(lost.sum())), format!("won by {title}"));
            prop_assert!(summary.contains(&toll));
            prop_assert_eq!(summary.contains(&victory), outcome.winner.as_ref() == Some(seat));
        }
    }
}
