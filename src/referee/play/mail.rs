//! Carries out what an incoming mail asks for, according to who wrote it.

use super::problem::{Topic, all_clear};
use super::{
    Doubt, GameNotice, HostCommand, KeylessMail, MailCommand, PendingConfirmation, PlainNotice,
    Received, Recipient, ReportReason, Transaction, TypedMail, WatcherRequest, Writer,
    apply_host_command, delivery, is_transient, player_mail, table,
};
use crate::post::{Address, Unreadable};
use crate::referee::state::{GameId, LimitedReply, Party};
use anyhow::Result;

pub fn apply_mail(tx: &mut Transaction<'_>, mail: Received) -> Result<()> {
    tx.change.seen = Some(mail.fingerprint);
    tx.change.used_confirmation = mail.confirms;

    if let Some(from) = &mail.from {
        all_clear(tx, Topic::Mail(from.as_str()));
        if mail.proves_delivery {
            all_clear(tx, Topic::Recipient(from.as_str()));
        }
    }

    mail.commands.into_iter().try_for_each(|command| apply(tx, command))
}

fn apply(tx: &mut Transaction<'_>, command: MailCommand) -> Result<()> {
    match command {
        MailCommand::Player(mut party, mail) => {
            player_mail::apply(tx, &mut party, mail)?;
            tx.save(party, tx.now)
        }
        MailCommand::Doubtful { party, writer, typed, forged } => {
            let from = typed.from.clone();
            let doubt = if forged { Doubt::Forged(from) } else { Doubt::UnknownAddress(from) };
            let pending =
                PendingConfirmation::Player { typed, step: writer.step, source: writer.source };
            tx.notify_seat(
                &party,
                writer.game,
                &writer.seat,
                GameNotice::ConfirmSender(doubt, pending),
            )?;
            tx.save(party, tx.now)
        }
        MailCommand::Unreadable(party, writer, why) => answer_unreadable(tx, party, &writer, why),
        MailCommand::Watcher(party, address, request) => {
            answer_watcher(tx, party, &address, request)
        }
        MailCommand::Ruling { mut party, battle, from, ruling } => {
            table::apply_ruling(tx, &mut party, battle, &from, ruling)?;
            tx.save(party, tx.now)
        }
        MailCommand::Keyless(mail) => answer_keyless(tx, mail),
        MailCommand::Host { typed, command, confirmed } => {
            answer_host(tx, typed, command, confirmed)
        }
        MailCommand::HalfConfirmed(to) => {
            tx.notifier.notify_address(&to, PlainNotice::HalfConfirmed)
        }
        MailCommand::LateConfirmation(to) => {
            tx.notifier.notify_address(&to, PlainNotice::LateConfirmation)
        }
        MailCommand::Bounce { mail, address, why } => delivery::give_up(tx, mail, &address, &why),
    }
}

fn answer_unreadable(
    tx: &mut Transaction<'_>,
    mut party: Party,
    writer: &Writer,
    why: Unreadable,
) -> Result<()> {
    let kind =
        if why == Unreadable::TypedBelow { LimitedReply::Blank } else { LimitedReply::Refusal };
    if party[writer.game].progress.reply_limits.allow(kind, writer.seat.as_str()) {
        tx.notify_seat(&party, writer.game, &writer.seat, GameNotice::Unreadable(why))?;
    }
    tx.save(party, tx.now)
}

fn answer_watcher(
    tx: &mut Transaction<'_>,
    mut party: Party,
    address: &Address,
    request: WatcherRequest,
) -> Result<()> {
    let notice = match request {
        WatcherRequest::Quit => {
            party.people.watchers.retain(|watcher| watcher != address);
            Some(GameNotice::StoppedWatching)
        }
        WatcherRequest::Resend => Some(GameNotice::Report(ReportReason::Asked, Vec::new())),
        WatcherRequest::Nothing => {
            let limits = &mut party[GameId::Top].progress.reply_limits;
            limits
                .allow(LimitedReply::Chatter, address.as_str())
                .then_some(GameNotice::OnlyWatching)
        }
    };

    if let Some(notice) = notice {
        tx.notifier.notify(&party, GameId::Top, Recipient::Watcher(address), notice)?;
    }
    tx.save(party, tx.now)
}

/// Nothing is obeyed. The writer gets their own reports to reply to.
fn answer_keyless(tx: &mut Transaction<'_>, mail: KeylessMail) -> Result<()> {
    if mail.parties.is_empty() {
        let notice = PlainNotice::NoSeat { asks_for_help: mail.asks_for_help };
        return tx.notifier.notify_address(&mail.from, notice);
    }

    for (mut party, games) in mail.parties {
        for meant in games {
            let kind =
                if meant.is_only_chatter { LimitedReply::Chatter } else { LimitedReply::Refusal };
            if party[meant.game].progress.reply_limits.allow(kind, meant.seat.as_str()) {
                let report = GameNotice::Report(ReportReason::NoKey(mail.unreadable), Vec::new());
                tx.notify_seat(&party, meant.game, &meant.seat, report)?;
            }
        }
        tx.save(party, tx.now)?;
    }
    Ok(())
}

fn answer_host(
    tx: &mut Transaction<'_>,
    typed: TypedMail,
    command: Result<HostCommand>,
    confirmed: bool,
) -> Result<()> {
    // A dry run finds what is wrong before the confirmation, and a failure leaves nothing half done.
    let command = command.and_then(|command| {
        tx.dry_run(|trial| apply_host_command(trial, &command)).map(|_| command)
    });

    let to = typed.from.clone();
    let notice = match command {
        Ok(command) if confirmed => PlainNotice::HostCommandDone(apply_host_command(tx, &command)?),
        Ok(_) => PlainNotice::ConfirmHostCommand(typed),
        Err(error) if is_transient(&error) => return Err(error),
        Err(error) => PlainNotice::HostCommandRefused { line: typed.lines.concat(), error },
    };
    tx.notifier.notify_address(&to, notice)
}
