//! What cannot be taken back is done only on the word `confirm`, in answer to the mail that asks.

use super::{GameNotice, Irrevocable, PlayerMail, Transaction};
use crate::referee::state::{Game, Instruction, Party};
use anyhow::Result;

/// Says whether the mail confirms this act. If it does not, its writer is asked.
pub(super) fn confirmed_or_asked(
    tx: &mut Transaction<'_>,
    party: &Party,
    mail: &PlayerMail,
    act: Irrevocable,
) -> Result<bool> {
    if mail.confirms.as_ref() == Some(&act) {
        return Ok(true);
    }

    let writer = &mail.writer;
    tx.notify_seat(party, writer.game, &writer.seat, GameNotice::ConfirmAct(act))?;
    Ok(false)
}

/// Puts a hold on the step in place of each line that gives an unconfirmed irrevocable order.
/// Returns the order to ask about.
pub(super) fn hold_back_order(game: &Game, mail: &mut PlayerMail) -> Option<Irrevocable> {
    let mut held = None;
    for instruction in &mut mail.content.instructions {
        let Instruction::Orders(line, orders) = instruction else { continue };
        let order = orders.iter().find(|order| game.position.is_irrevocable(order));
        let act = order.cloned().map(Irrevocable::Order);

        if act.is_some() && act != mail.confirms {
            *instruction = Instruction::Unconfirmed(std::mem::take(line));
            held = act;
        }
    }
    held
}
