//! Wars from end to end: the accounts, the calendar, the bots, and the largest map.

use crate::club;
use crate::war::{BUILT_IN, War, figures, items, number};
use fieldpost::board::{Audience, Seat, Secret};
use fieldpost::engine::{self, Bot, Need, Role};
use fieldpost::games::REGISTRY;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use std::collections::BTreeSet;

const BOTS: &[Bot] = &[Bot::Random, Bot::Random, Bot::Rush, Bot::General];

fn check_accounts(state: &Value, enlisted: [u64; 2]) {
    let forces = items(&state["forces"]);
    for (index, side) in ["first", "second"].into_iter().enumerate() {
        let bill = |head: &str| number(&state["annals"]["bills"][index][head]);
        let in_the_field: u64 =
            forces.iter().filter(|force| force["side"] == side).map(figures).sum();
        assert_eq!(
            bill("raised"),
            in_the_field + bill("fallen") + bill("prisoners") + bill("wasted")
        );
        assert_eq!(bill("raised") + still_to_come(state, side), enlisted[index]);
    }
    let units: Vec<&Value> = forces.iter().flat_map(|force| items(&force["units"])).collect();
    let numbers: BTreeSet<u64> = units.iter().map(|unit| number(&unit["id"])).collect();
    assert!(numbers.len() == units.len() && numbers.iter().all(|&number| number < 100));
    let most = |unit: &Value| if unit["troop"] == "cavalry" { 12 } else { 24 };
    assert!(units.iter().all(|unit| (1..=most(unit)).contains(&number(&unit["figures"]))));
}

fn still_to_come(state: &Value, side: &str) -> u64 {
    items(&state["levies"])
        .iter()
        .map(|levy| &levy["force"])
        .filter(|force| force["side"] == side)
        .map(figures)
        .sum()
}

/// Between turns, enemies share a place only across the walls of a fort.
fn check_no_battle_is_left_unfought(state: &Value) {
    let forces = items(&state["forces"]);
    for (one, other) in forces.iter().flat_map(|one| forces.iter().map(move |other| (one, other))) {
        if one["side"] != other["side"] && one["place"] == other["place"] {
            assert_ne!(one["shut_in"], other["shut_in"], "{one} and {other}");
            assert!(state["sieges"].get(one["place"].to_string()).is_some());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_figure_is_accounted_for_and_every_war_ends_within_thirteen_weeks(
        name in prop::sample::select(&BUILT_IN[..]),
        seats_a_side in 1..=3usize,
        seed: u64,
        bots in (prop::sample::select(BOTS), prop::sample::select(BOTS)),
    ) {
        let mut war = War::built_in(name, seats_a_side, seed);
        let (longest, start) = (war.table.longest(), war.state());
        let enlisted = [(0, "first"), (1, "second")].map(|(index, side)| {
            number(&start["annals"]["bills"][index]["raised"]) + still_to_come(&start, side)
        });
        while war.play_on(bots.0, bots.1) {
            let state = war.state();
            check_accounts(&state, enlisted);
            if !matches!(war.table.need(), Need::Battles(_)) {
                check_no_battle_is_left_unfought(&state);
            }
            prop_assert!(war.step <= longest && longest <= 25);
        }
    }
}

#[test]
fn every_bots_orders_read_back_as_written() {
    let clubs = (0..4)
        .map(|seed| War { secret: Secret::from_seed(seed), ..club::start(club::PENINSULA, &[]) });
    for mut war in BUILT_IN.map(|name| War::built_in(name, 2, 3)).into_iter().chain(clubs) {
        while war.play_on(Bot::General, Bot::Random) {
            for (seat, &bot) in war
                .table
                .need()
                .seats()
                .iter()
                .flat_map(|seat| BOTS[1..].iter().map(move |bot| (seat, bot)))
            {
                let orders =
                    war.table.order_entry(seat).bot(bot, &mut war.secret.bot_rng(war.step, seat));
                let lines = itertools::join(&orders, "\n");
                assert_eq!(war.order_entry(seat.as_str(), &lines).orders(), orders);
            }
        }
    }
}

#[test]
fn the_general_beats_the_random_bot_nine_times_in_ten() {
    let mut won = 0;
    for (name, seed) in BUILT_IN.into_iter().flat_map(|name| (0..6).map(move |seed| (name, seed))) {
        let general = Seat::new(["american", "british"][seed as usize % 2]);
        let bot_for = |seat: &Seat| if *seat == general { Bot::General } else { Bot::Random };
        let War { mut table, secret, .. } = War::built_in(name, 1, seed);
        let verdict =
            engine::play(&REGISTRY, &mut *table, &secret, &bot_for, &mut |_, _| {}).unwrap();
        won += u32::from(verdict.winners.contains(&general));
    }
    assert!(won >= 11, "{won} of 12");
}

#[test]
fn a_saved_war_goes_on_as_if_it_had_not_stopped() {
    let [mut kept, mut reloaded] = [(); 2].map(|()| War::built_in("carolinas-1781", 1, 4));
    let version = REGISTRY.rules("campaign").unwrap().version;
    while kept.play_on(Bot::General, Bot::General) {
        reloaded.table =
            REGISTRY.load("campaign", version, Role::Top, &reloaded.table.save()).unwrap();
        reloaded.play_on(Bot::General, Bot::General);
        assert_eq!(kept.table.save(), reloaded.table.save());
    }
}

/// Plays a war with its real battles, and counts them.
fn fight(text: &str, bot: Bot) -> usize {
    let scenario = REGISTRY.scenario(text).unwrap();
    let mut table = scenario.start(&scenario.seating.seats, &scenario.options).unwrap();
    let mut battles = 0;
    let mut count =
        |table: &dyn engine::DynGame, _: &_| battles += usize::from(table.outcome().is_some());
    engine::play(&REGISTRY, &mut *table, &Secret::from_seed(1), &|_| bot, &mut count).unwrap();
    battles
}

#[test]
fn a_tiny_war_fights_its_battles_on_the_rug() {
    assert!(fight(include_str!("tiny.toml"), Bot::Rush) > 0);
}

#[test]
fn the_built_in_wars_fight_their_battles_under_sweets_rules() {
    for name in BUILT_IN {
        assert!(fight(REGISTRY.built_in(name).unwrap(), Bot::General) > 0);
    }
}

/// A grid 25 places wide, with 49 forces a side.
fn grid(places: usize) -> String {
    let mut text = "rules = 'campaign'\ntitle = 'Grid'\nbattle_rules = 'sweet'\nwinning_lead = 9999\nplaces = [\n".to_owned();
    for n in 0..places {
        text += &format!(
            "{{ name = 'Town {n}', at = [{}, {}], points = {}, fort = {} }},\n",
            n / 25,
            n % 25,
            n % 3,
            n % 7 == 0
        );
    }
    text += "]\nroads = [\n";
    for (from, to) in
        (0..places).flat_map(|n| [(n, n + 25), (n, n + 1)]).filter(|&(_, to)| to < places)
    {
        text += &format!("['Town {from}', 'Town {to}'],\n");
    }
    text += "]\n";
    for (side, first) in [("american", 150), ("british", 300)] {
        text += &format!("[[side]]\nname = '{side}'\nbase = 'Town {}'\n", (first - 150) * 3);
        for n in first..first + 49 {
            let units = "units = [{ name = 'Foot', troop = 'line', figures = 20 }]";
            text += &format!("[[side.force]]\nname = 'Column {n}'\nat = 'Town {n}'\n{units}\n");
        }
    }
    text
}

#[test]
fn a_war_of_five_hundred_places_is_played_and_one_of_more_is_refused() {
    let mut war = War::start(&grid(500), &["american", "british"], &["last_turn=3"]);
    assert!(
        war.order_entry("american", "march Column 150 to Town 499").describe_orders()[0]
            .contains("the war will end before")
    );
    while war.play_on(Bot::General, Bot::General) {
        assert!(!war.table.report(&Audience::Seat(Seat::new("british"))).summary.is_empty());
    }
    assert_eq!(war.table.turn(), 3);
    assert!(REGISTRY.scenario(&grid(501)).err().unwrap().to_string().contains("500 places"));
}
