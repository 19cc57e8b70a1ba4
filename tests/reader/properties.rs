//! What must hold of every order in every position.

use crate::positions::after;
use fieldpost::board::Secret;
use fieldpost::engine::{Bot, DynOrder, OrderEntry, bot_orders};
use fieldpost::games::REGISTRY;
use fieldpost::words::Reading;
use fieldpost::words::reader::{Kind, Whose};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A seat's empty order entry, and orders that it could give one after another.
struct Sheet {
    empty: Box<dyn OrderEntry>,
    orders: Vec<DynOrder>,
    enemy: String,
}

fn sheet(scenario: usize, steps: u32, seed: u64, bot: Bot) -> Sheet {
    let game = after(REGISTRY.scenarios[scenario].0, steps, seed);
    let seats = game.need().seats().to_vec();
    let seat = &seats[seed as usize % seats.len()];
    let empty = game.order_entry(seat);
    let names = empty.names();
    let enemy = names.things().find(|thing| thing.is(Kind::Army, Whose::Theirs)).unwrap();

    let orders = bot_orders(&*game, seat, bot, &Secret::from_seed(seed), steps + 1);
    Sheet { empty, orders, enemy: enemy.army.as_ref().unwrap().side().title() }
}

fn any_position() -> impl Strategy<Value = (usize, u32, u64, Bot)> {
    let bots = prop_oneof![3 => Just(Bot::Random), 1 => Just(Bot::General)];
    (0..REGISTRY.scenarios.len(), 0..5u32, 0..1000u64, bots)
}

/// Ways to speak of an order without giving it.
const TALK: &[&str] = &[
    "Should I {}?",
    "can I {}",
    "What happens if I {}?",
    "Is it legal to {}?",
    "Why did you {}",
    "Don't {}",
    "do not {}",
    "never {}",
    "I am not going to {}",
    "I wouldn't {}",
    "Last turn I said {}",
    "I should have said {}",
    "The enemy will {}",
    "{enemy} is going to {}",
    "He wants to {}",
    "They might {}",
    "did I {}",
    "any point in {}",
    "Dare I {}",
    "{} - is that wise?",
    "{}, yes or no",
    "{}, thoughts",
    "I refuse to {}",
    "I forbid you to {}",
    "no way {}",
    "I doubt we should {}",
    "Too risky to {}",
    "It may be a mistake to {}",
    "{}, not yet",
    "{} no way",
    "{}. Wait. No.",
    "{} nvm",
    "{}, only joking",
    "{}, I don't think so",
    "{}, I'm not sure",
    "{} is a bad idea",
    "{} would be suicide",
    "{}, too dangerous",
    "Bob wants me to {}",
    "My opponent is bound to {}",
];

const SALAD: &[&str] = &[
    "and",
    "then",
    ",",
    ".",
    "to",
    "at",
    "via",
    "with",
    "not",
    "all",
    "except",
    "the rest",
    "forward",
    "back",
    "left",
    "fire",
    "charge",
    "attack",
    "hold",
    "join",
    "follow",
    "if attacked",
    "2",
    "3",
    "7",
    "24",
    "99",
    "H4",
    "Z9",
    "the gun",
    "the hill",
    "them",
    "sorry",
    "as",
    "split",
    "merge",
    "retreat",
    "forced",
    "in line",
    "?",
    "cancel",
    "officer",
    "\u{1f642}",
];

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_canonical_order_reads_as_itself((scenario, steps, seed, bot) in any_position()) {
        let Sheet { empty: mut entry, orders, .. } = sheet(scenario, steps, seed, bot);
        for order in &orders {
            let reading = entry.read(&order.line);
            let is_plain = matches!(&reading, Reading::Obey(obeyed) if !obeyed.is_loose && obeyed.commands.is_empty());
            prop_assert!(is_plain, "{order}: {reading:?}");
        }
        prop_assert_eq!(entry.orders(), orders);
    }

    #[test]
    fn to_ask_about_an_order_or_deny_it_or_put_it_on_the_enemy_is_not_to_give_it((scenario, steps, seed, bot) in any_position()) {
        let Sheet { empty, orders, enemy } = sheet(scenario, steps, seed, bot);
        for (order, talk) in itertools::iproduct!(orders.iter().take(6), TALK) {
            let line = talk.replace("{}", &order.line).replace("{enemy}", &enemy);
            let mut entry = empty.fork();
            entry.read(&line);
            prop_assert!(!entry.orders().contains(order), "{line}");
        }
    }

    #[test]
    fn every_suggestion_is_legal_and_a_line_is_entered_whole_or_not_at_all(
        (scenario, steps, seed, bot) in any_position(),
        slips in prop::collection::vec((0..99usize, 0..9usize, prop::sample::select(SALAD), any::<bool>()), 60),
    ) {
        let Sheet { empty, orders, .. } = sheet(scenario, steps, seed, bot);
        let mut lines: Vec<Vec<&str>> = orders.iter().take(8).map(|order| order.line.split(' ').collect()).collect();
        prop_assume!(!lines.is_empty());

        for (line, place, word, replaces) in slips {
            let index = line % lines.len();
            let words = &mut lines[index];
            let place = place % words.len();
            words.splice(place..place + usize::from(replaces), [word]);

            let (line, mut entry) = (words.join(" "), empty.fork());
            let Reading::Ask(mistake) = entry.read(&line) else { continue };
            prop_assert!(entry.lines().is_empty(), "{line}");
            for suggestion in mistake.suggestions() {
                prop_assert!(matches!(empty.fork().read(suggestion), Reading::Obey(_)), "{line}: {suggestion}");
            }
        }
    }

    #[test]
    fn no_text_is_too_strange(scenario in 0..REGISTRY.scenarios.len(), lines in prop::collection::vec("(\\PC{0,6}|[ ,.:?-]|to |3 |as |if |tell ){0,12}", 50)) {
        let Sheet { empty, .. } = sheet(scenario, 0, 1, Bot::Random);
        for line in lines {
            let mut entry = empty.fork();
            let is_obeyed = matches!(entry.read(&line), Reading::Obey(_));
            prop_assert!(is_obeyed || entry.lines().is_empty(), "{line}");
        }
    }
}
