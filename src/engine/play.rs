//! Plays a game to its end with bots in every seat.

use super::{Bot, DynGame, Input, Need, Registry, Verdict};
use crate::board::{Seat, Secret};
use anyhow::{Context, Result, bail};

/// No game is this long, so reaching it means that the rules have a dead end.
const MOST_STEPS: u32 = 10_000;

/// What a bot writes for a seat when `step` is the next to be played.
pub fn bot_orders(
    table: &dyn DynGame,
    seat: &Seat,
    bot: Bot,
    secret: &Secret,
    step: u32,
) -> Vec<String> {
    table.order_entry(seat).bot(bot, &mut secret.bot_rng(step, seat))
}

/// `after_step` sees the table and the input of every step, those of a war's battles included.
pub fn play(
    registry: &Registry,
    table: &mut dyn DynGame,
    secret: &Secret,
    bot_for: &dyn Fn(&Seat) -> Bot,
    after_step: &mut dyn FnMut(&dyn DynGame, &Input<String>),
) -> Result<Verdict> {
    for step in 1..MOST_STEPS {
        let input = match table.need() {
            Need::Nothing(verdict) => return Ok(verdict),
            Need::Orders(seats) | Need::TabletopResult(seats) => {
                let write = |seat: &Seat| bot_orders(table, seat, bot_for(seat), secret, step);
                Input::Orders(seats.iter().map(|seat| (seat.clone(), write(seat))).collect())
            }
            Need::Battles(engagements) => {
                let mut outcomes = Vec::new();
                for (index, engagement) in engagements.iter().enumerate() {
                    let mut battle = registry.engage(engagement)?;
                    play(
                        registry,
                        &mut *battle,
                        &secret.for_battle(step - 1, index),
                        bot_for,
                        after_step,
                    )?;
                    outcomes.push(battle.outcome().context("a battle ended with no outcome")?);
                }
                Input::Outcomes(outcomes)
            }
        };
        table.resolve(&input, &mut secret.dice(step));
        after_step(table, &input);
    }
    bail!("the game had not ended after {MOST_STEPS} steps")
}
