//! Positions to read lines in.

use fieldpost::board::{Seat, Secret};
use fieldpost::engine::{Bot, DynGame, Input, OrderEntry, bot_orders};
use fieldpost::games::REGISTRY;
use fieldpost::words::Reading;

/// A scenario after so many steps between generals, or fewer if a battle or the end comes first.
pub fn after(scenario: &str, steps: u32, seed: u64) -> Box<dyn DynGame> {
    let file = REGISTRY.scenario(REGISTRY.built_in(scenario).unwrap_or(scenario)).unwrap();
    let mut game = file.start(&file.usual_seats(), &file.options).unwrap();
    let secret = Secret::from_seed(seed);

    for step in 1..=steps {
        let need = game.need();
        let orders = need
            .seats()
            .iter()
            .map(|seat| (seat.clone(), bot_orders(&*game, seat, Bot::General, &secret, step)));
        game.resolve(&Input::Orders(orders.collect()), &mut secret.dice(step)).unwrap();
        if game.need().seats().is_empty() {
            return after(scenario, step - 1, seed);
        }
    }
    game
}

pub fn entry(game: &dyn DynGame, seat: &str) -> Box<dyn OrderEntry> {
    game.order_entry(&Seat::new(seat))
}

/// The orders of a line, "chatter", or "ask" and its suggestions.
pub fn verdict(empty: &dyn OrderEntry, line: &str) -> String {
    let mut entry = empty.fork();
    match entry.read(line) {
        Reading::Obey(_) => entry.lines().join("; "),
        Reading::Ask(mistake) => {
            mistake.suggestions().fold("ask".to_owned(), |all, next| format!("{all} | {next}"))
        }
        Reading::Chatter => "chatter".to_owned(),
    }
}

pub fn assert_verdicts(empty: &dyn OrderEntry, cases: &[(&str, &str)]) {
    let got: Vec<(&str, String)> =
        cases.iter().map(|(line, _)| (*line, verdict(empty, line))).collect();
    let wrong: Vec<_> =
        got.iter().zip(cases).filter(|((_, got), (_, wanted))| got != wanted).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
