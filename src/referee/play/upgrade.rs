//! Moves a running party on to the present version of its rules.

use super::schedule::AT_ONCE;
use super::{GameNotice, News, Transaction};
use crate::referee::state::{GameId, Party, Remark};
use anyhow::Result;

/// The states were upgraded as they were loaded. This deals with the orders in hand, the clocks
/// and the players.
pub fn upgrade(tx: &mut Transaction<'_>, name: &str) -> Result<()> {
    let mut party = tx.context.load(name)?;

    for game in party.running() {
        let rules = tx.context.config.registry.rules(&party[game].row.rules)?;
        let from = std::mem::replace(&mut party[game].row.rules_version, rules.version);
        if from < rules.version {
            let matters = rules.changes.iter().any(|change| change.version > from);
            read_orders_again(&mut party, game);
            party.restart_clock(game, tx.now);
            tell_players(tx, &mut party, game, matters.then_some(from))?;
        }
    }

    tx.save(party, AT_ONCE)
}

fn read_orders_again(party: &mut Party, game: GameId) {
    let game = &mut party[game];
    for (seat, sheet) in &mut game.progress.sheets {
        sheet.read_again(&*game.position.order_entry(seat));
    }
}

/// Whoever has orders in hand gets a fresh receipt. `changed_from` is the old version, if the
/// rules have changed since in a way that matters.
fn tell_players(
    tx: &mut Transaction<'_>,
    party: &mut Party,
    id: GameId,
    changed_from: Option<u32>,
) -> Result<()> {
    let is_halted = party.is_halted();

    for seat in party[id].progress.seats.clone() {
        let game = &mut party[id];
        let sheet = game.progress.sheets.get_mut(&seat).filter(|sheet| !sheet.mails().is_empty());
        let change = changed_from.map(|from| Remark::RulesChanged { from });

        match (sheet, changed_from) {
            // A paused game sends nothing. The report that resumes it shows the orders in hand.
            _ if is_halted => {
                change.into_iter().for_each(|change| game.add_to_next_report(&seat, change))
            }
            (Some(sheet), _) => {
                let remarks = sheet.receipt_due.get_or_insert_default();
                remarks.extend([Remark::OrdersReadAgain].into_iter().chain(change));
            }
            (None, Some(from)) => {
                tx.notify_seat(party, id, &seat, GameNotice::News(News::RulesChanged { from }))?
            }
            (None, None) => {}
        }
    }
    Ok(())
}
