//! Reads the reply to a mail that asked for `confirm`.

use super::host;
use super::lines::is_confirmation;
use super::player::{read_player_mail, writer_answering};
use crate::post::Address;
use crate::referee::play::{
    Context, MailCommand, PendingConfirmation, PlayerMail, Received, TypedMail,
};
use crate::store::SentMail;
use crate::words::Line;
use anyhow::{Error, Result};
use chrono::TimeDelta;

/// How long a question can be answered.
const OPEN_FOR: TimeDelta = TimeDelta::days(7);

/// Adds the command that an answer releases. Returns false if the reply is no answer at all.
///
/// Only the registered address has seen the question's key, so the answer counts from anywhere.
pub(super) fn read_answer(
    context: Context<'_>,
    question: &SentMail,
    answer: &TypedMail,
    forged: bool,
    received: &mut Received,
) -> Result<bool> {
    let asked: Address = question.address.parse().map_err(Error::msg)?;
    if !answer.lines.iter().any(|line| is_confirmation(line)) {
        let is_half = is_half_answer(answer);
        received.commands.extend(is_half.then_some(MailCommand::HalfConfirmed(asked)));
        return Ok(is_half);
    }

    // A question that has been answered already holds null.
    let pending = serde_json::from_str(question.pending.as_deref().unwrap_or("null"))?;
    let Some(pending) = pending else { return Ok(true) };
    received.confirms = Some(question.key.clone());

    received.commands.extend(match pending {
        _ if context.now - question.queued > OPEN_FOR => Some(MailCommand::LateConfirmation(asked)),
        PendingConfirmation::Host(typed) => host::confirmed_command(context, typed),
        PendingConfirmation::Player { typed, step } => {
            let question = SentMail { step, ..question.clone() };
            release_lines(context, &question, typed, Some(answer).filter(|_| !forged))?
        }
    });
    Ok(true)
}

/// Whether the reply starts with a "yes", where only "confirm" will do.
fn is_half_answer(answer: &TypedMail) -> bool {
    let first = answer.lines.first().map(|line| Line::new(line));
    first.is_some_and(|line| matches!(line.words()[..], ["yes" | "ok" | "okay" | "sure", ..]))
}

/// The lines that were held, followed by any others in the answer: "confirm" and then "ready" is
/// a natural thing to write.
fn release_lines(
    context: Context<'_>,
    question: &SentMail,
    mut held: TypedMail,
    answer: Option<&TypedMail>,
) -> Result<Option<MailCommand>> {
    let party = context.load(question.party.as_deref().unwrap_or_default())?;
    let Some(player) = question.seat.as_ref().and_then(|seat| party.people.player(seat)) else {
        return Ok(None);
    };

    if let Some(answer) =
        answer.filter(|answer| answer.from == held.from || player.writes_from(&answer.from))
    {
        held.lines.push(String::new());
        held.lines.extend(answer.lines.iter().filter(|line| !is_confirmation(line)).cloned());
    }

    let writer = writer_answering(context, &party, question, player.seat.clone())?;
    let mail = PlayerMail { confirmed: true, ..read_player_mail(context, &party, writer, held) };
    Ok(Some(MailCommand::Player(party, mail)))
}
