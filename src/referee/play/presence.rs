//! Tells a game when one of its players goes away or comes back.

use super::{GameNotice, News, Transaction};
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

    // Only those who were told of a stand-in hear of its end.
    let ends_stand_in = before == Presence::Silent && presence == Presence::Here;
    for reader in party[GameId::Top].progress.seats.iter().filter(|reader| *reader != seat) {
        if !ends_stand_in || party.may_know_awaited(Some(reader), seat) {
            tx.notify_seat(party, GameId::Top, reader, GameNotice::News(news.clone()))?;
        }
    }
    Ok(remark)
}

pub(super) fn announce_stand_ins(
    tx: &mut Transaction<'_>,
    party: &Party,
    silent: &[Seat],
) -> Result<()> {
    for reader in &party[GameId::Top].progress.seats {
        let mut known = silent.to_vec();
        known.retain(|seat| party.may_know_awaited(Some(reader), seat));
        if !known.is_empty() {
            tx.notify_seat(party, GameId::Top, reader, GameNotice::News(News::StandIn(known)))?;
        }
    }
    Ok(())
}
