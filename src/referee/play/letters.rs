//! Passes one player's letter on to others.

use super::{GameNotice, Transaction, Writer};
use crate::board::Seat;
use crate::referee::state::{GameId, LetterResult, Party, Player};
use anyhow::Result;

/// Returns what to tell the writer, or nothing if they can be sent no more replies today.
pub(super) fn pass_on(
    tx: &mut Transaction<'_>,
    party: &Party,
    writer: &Writer,
    to: &[Seat],
    lines: &[String],
) -> Result<Option<LetterResult>> {
    if lines.is_empty() {
        return Ok(Some(LetterResult::Empty));
    }

    // Each letter draws a reply, so the limit on replies is a limit on letters too.
    let mailbox = |seat: &Seat| party.people.player(seat).and_then(Player::mailbox);
    let Some(address) = mailbox(&writer.seat) else { return Ok(None) };
    if !tx.notifier.may_reply_to(address)? {
        return Ok(None);
    }

    let (readers, bots): (Vec<Seat>, Vec<Seat>) =
        to.iter().cloned().partition(|seat| mailbox(seat).is_some());
    for reader in &readers {
        let game = if party[writer.game].has_seat(reader) { writer.game } else { GameId::Top };
        let letter = GameNotice::Letter { from: writer.seat.clone(), lines: lines.to_vec() };
        tx.notify_seat(party, game, reader, letter)?;
    }

    Ok(Some(if readers.is_empty() {
        LetterResult::OnlyBots(bots)
    } else {
        LetterResult::Sent(readers)
    }))
}
