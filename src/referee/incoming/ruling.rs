//! Reads the owner's ruling on a disputed result from a real table.

use crate::engine::Ruling;
use crate::referee::play::{MailCommand, TypedMail};
use crate::referee::state::{Game, Party};
use crate::store::SentMail;

pub(super) fn read(party: Party, asked: &SentMail, typed: TypedMail) -> MailCommand {
    let battle = party.find(asked.game.as_deref().unwrap_or_default());
    let ruling = battle.and_then(|battle| winner_named(&party[battle], &typed.lines));
    MailCommand::Ruling { party, battle, from: typed.from, ruling }
}

/// The owner writes a result as a commander does, so the battle's own reader reads it.
fn winner_named(battle: &Game, lines: &[String]) -> Option<Ruling> {
    let seats = &battle.progress.seats;
    let mut entry = battle.position.order_entry(seats.first()?);
    for line in lines {
        entry.read(line);
    }

    let read = entry.lines();
    let mut endings = seats.iter().map(|seat| Some(seat.side())).chain([None]);
    let named = endings.find(|winner| read.contains(&Ruling::line(winner.as_ref())))?;
    Some(Ruling::Winner(named))
}
