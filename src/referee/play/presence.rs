//! Tells a game when one of its players goes away or comes back.

use super::{News, Transaction};
use crate::board::Seat;
use crate::referee::state::{GameId, Party, Presence, Remark};
use anyhow::Result;

/// Tells the others if a mail has changed its writer's presence, and returns what to tell the writer.
pub(super) fn announce_change(
    tx: &mut Transaction<'_>,
    party: &Party,
    seat: &Seat,
    before: Presence,
) -> Result<Option<Remark>> {
    let presence = party.people.player(seat).map_or(before, |player| player.presence);
    let (news, remark) = match presence {
        _ if presence == before || party.is_over() => return Ok(None),
        Presence::Here => (News::Back(seat.clone()), Some(Remark::WelcomeBack)),
        Presence::Away { until } => (News::Away { seat: seat.clone(), until }, None),
        Presence::Silent | Presence::Quit => return Ok(None),
    };

    tx.announce(party, GameId::Top, Some(seat), news)?;
    Ok(remark)
}
