//! Asks bots for their orders, and plays whole games between them.

use super::{Bot, DynGame, DynOrder, Input, Need, Registry, Verdict};
use crate::board::{Engagement, Outcome, Seat, Secret};
use anyhow::{Context, Result, bail};

/// No game is this long, so reaching it means that the rules have a dead end.
const MAX_STEPS: u32 = 10_000;

/// What a bot orders for a seat when `step` is the next to be played.
pub fn bot_orders(
    game: &dyn DynGame,
    seat: &Seat,
    bot: Bot,
    secret: &Secret,
    step: u32,
) -> Vec<DynOrder> {
    let mut entry = game.order_entry(seat);
    for order in entry.bot(bot, &mut secret.bot_rng(step, seat)) {
        // A bot's mistake costs it that order, and must not stop the game.
        if let Err(mistake) = entry.enter(&order) {
            tracing::debug!("a bot's order \"{order}\" was refused: {}", mistake.why);
        }
    }
    entry.orders()
}

/// Plays a game to its end. `after_step` sees the game and the input of every step, those of a
/// war's battles included.
pub fn play(
    registry: &Registry,
    game: &mut dyn DynGame,
    secret: &Secret,
    bot_for: &dyn Fn(&Seat) -> Bot,
    after_step: &mut dyn FnMut(&dyn DynGame, &Input<DynOrder>),
) -> Result<Verdict> {
    for step in 1..MAX_STEPS {
        let input = match game.need() {
            Need::Nothing(verdict) => return Ok(verdict),
            Need::Orders(seats) | Need::Agreement(seats, _) => {
                input_from_bots(game, &seats, bot_for, secret, step)
            }
            Need::BotOrders(seats) => {
                input_from_bots(game, &seats, &|_| Bot::General, secret, step)
            }
            Need::Battles(engagements) => {
                let outcomes = engagements.iter().enumerate().map(|(index, engagement)| {
                    let secret = secret.for_battle(step - 1, index);
                    fight(registry, engagement, &secret, bot_for, after_step)
                });
                Input::Outcomes(outcomes.collect::<Result<_>>()?)
            }
        };

        game.resolve(&input, &mut secret.dice(step))?;
        after_step(game, &input);
    }

    bail!("the game had not ended after {MAX_STEPS} steps")
}

fn input_from_bots(
    game: &dyn DynGame,
    seats: &[Seat],
    bot_for: &dyn Fn(&Seat) -> Bot,
    secret: &Secret,
    step: u32,
) -> Input<DynOrder> {
    let orders = seats
        .iter()
        .map(|seat| (seat.clone(), bot_orders(game, seat, bot_for(seat), secret, step)));
    Input::Orders(orders.collect())
}

fn fight(
    registry: &Registry,
    engagement: &Engagement,
    secret: &Secret,
    bot_for: &dyn Fn(&Seat) -> Bot,
    after_step: &mut dyn FnMut(&dyn DynGame, &Input<DynOrder>),
) -> Result<Outcome> {
    let mut battle = registry.engage(engagement)?;
    play(registry, &mut *battle, secret, bot_for, after_step)?;
    battle.outcome().context("a battle ended with no outcome")
}
