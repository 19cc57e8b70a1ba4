//! What must hold after every step of any game.

use crate::rug::{ALL, Rug, assert_accepted, companies, state};
use fieldpost::board::{Audience, Dice};
use fieldpost::engine::{Bot, DynGame, Role};
use fieldpost::games::REGISTRY;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn assert_sound(table: &dyn DynGame) {
    let (state, companies) = (state(table), companies(table));
    assert!(companies.iter().map(|company| company["square"].as_str()).all_unique());
    for company in &companies {
        let square: fieldpost::board::Square = company["square"].as_str().unwrap().parse().unwrap();
        assert!(square.col < 10 && square.row < 10);
        let army = state["armies"]
            .as_array()
            .unwrap()
            .iter()
            .find(|army| army["coat"] == company["tag"]["army"]);
        let books = &army.unwrap()["roll"][number(&company["tag"]["number"]) as usize - 1];
        assert_eq!(number(&company["figures"]) + number(&books["lost"]), number(&books["figures"]));
    }
    for army in state["armies"].as_array().unwrap() {
        let host = companies.iter().find(|company| company["square"] == army["officer"]["square"]);
        assert!(host.is_none_or(|company| company["tag"]["army"] == army["coat"]));
    }
    let volleys = table.events().into_iter().filter(|event| event["event"] == "fire").collect_vec();
    assert!(
        volleys.iter().map(|fire| fire["by"].to_string()).all_unique(),
        "a company fired twice"
    );
    for fire in volleys {
        let hits =
            |die: &&Value| number(die) + number(&fire["bonus"]) >= 4 + number(&fire["range"]);
        assert_eq!(fire["hits"], fire["dice"].as_array().unwrap().iter().filter(hits).count());
    }
    let version = REGISTRY.rules("grandsons").unwrap().version;
    assert_eq!(
        REGISTRY.load("grandsons", version, Role::Top, &table.save()).unwrap().save(),
        table.save()
    );
}

/// Every bot's orders and every example must be accepted as they stand.
pub fn assert_answerable(table: &dyn DynGame) {
    for seat in table.need().seats() {
        for bot in [Bot::General, Bot::Rush, Bot::Random] {
            let mut order_entry = table.order_entry(seat);
            let orders = order_entry.bot(bot, &mut Dice::scratch(1));
            orders.iter().for_each(|order| assert_accepted(&mut *order_entry, &order.line));
            assert_eq!(order_entry.orders(), orders);
            assert!(!order_entry.describe_orders().is_empty());
        }
        let report = table.report(&Audience::Seat(seat.clone()));
        assert!(report.wanted.is_some() && !report.examples.is_empty());
        let mut together = table.order_entry(seat);
        for example in &report.examples {
            assert_accepted(&mut *table.order_entry(seat), &example.order);
            assert_accepted(&mut *together, &example.order);
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn any_game_keeps_the_rules_and_ends_in_time(
        seed: u64,
        seats in prop::sample::subsequence(&ALL, 2..=4),
        options in prop::sample::subsequence(&["turns=alternate", "short=true", "guns=true", "last_turn=6"], 0..=4),
        bots in prop::array::uniform2(prop::sample::select(&[Bot::General, Bot::Rush, Bot::Random])),
    ) {
        let mut rug = Rug::unbox(&seats, &options);
        assert_answerable(&*rug.0);
        let (longest, mut steps) = (rug.0.longest(), 0);
        let verdict = rug.play_out(seed, |seat| bots[seat.len() % 2], |table, _| {
            steps += 1;
            assert_sound(table);
            assert_answerable(table);
        });
        prop_assert!(steps <= longest && verdict.winners.len() <= 1);
    }
}
