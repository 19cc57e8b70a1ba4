//! Offers of a draw, and their acceptance.

use super::{News, Transaction, Writer, steps};
use crate::referee::state::{Party, Remark};
use anyhow::Result;

/// Notes a seat's offer, and ends the game if everyone has now made one. An offer stands for its
/// own turn and the next.
pub(super) fn offer(
    tx: &mut Transaction<'_>,
    party: &mut Party,
    writer: &Writer,
) -> Result<Option<Remark>> {
    let game = &mut party[writer.game];
    let turn = game.position.turn();
    game.progress.draws.retain(|_, offered| turn <= *offered + 1);
    let is_new = game.progress.draws.insert(writer.seat.clone(), turn).is_none();

    // A stand-in cannot agree for its player. A seat that is a bot's for good goes along.
    let mut others = game.position.in_play();
    others.retain(|seat| !game.progress.draws.contains_key(seat));
    others
        .retain(|seat| party.people.player(seat).is_some_and(|player| player.mailbox().is_some()));
    if others.is_empty() {
        return steps::end(tx, party, writer.game).map(|()| None);
    }

    if is_new {
        tx.announce(
            party,
            writer.game,
            Some(&writer.seat),
            News::DrawOffered(writer.seat.clone()),
        )?;
    }
    Ok(Some(Remark::DrawOffered(others)))
}
