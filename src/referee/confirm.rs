//! Confirmation: what is doubtful or grave is held until the registered address answers for it.

use super::draft::{Draft, Reader};
use super::letter::Letter;
use super::office;
use super::party::Party;
use super::reading::{Said, is_confirmation};
use super::sitting::Sitting;
use crate::page::{Block, Example};
use crate::post::{Address, Kind};
use crate::store::{Purpose, SentMail};
use crate::words::Line;
use anyhow::Result;
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

const HOLDS_FOR: TimeDelta = TimeDelta::days(7);
/// The most lines of a held mail that the question shows.
const MOST_SHOWN: usize = 60;

/// A person's mail, as much of it as can be acted on.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Held {
    pub from: Address,
    pub date: DateTime<Utc>,
    pub lines: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Hold {
    /// A player's lines, which answered a mail of this step.
    Letter { held: Held, step: u32 },
    /// The owner's or a member's line.
    HostCommand(Held),
}

/// The blocks that ask for a "confirm".
pub(super) fn question(why: String, lines: &[String]) -> Vec<Block> {
    let shown = lines.iter().filter(|line| !line.is_empty()).take(MOST_SHOWN);
    vec![
        Block::Lead(why),
        Block::Heading("What is held".into()),
        Block::List(shown.map(|line| line.replace('\n', " ")).collect()),
        Block::Paragraph(
            "To go ahead, reply to this very mail with one word. To drop it, do nothing.".into(),
        ),
        Block::Examples(vec![Example::new("confirm", "go ahead")]),
    ]
}

impl Draft {
    pub fn holding(self, hold: &Hold) -> Result<Draft> {
        Ok(Draft { held: Some(serde_json::to_string(hold)?), ..self })
    }
}

/// Holds a player's lines, and asks the seat's own address about them.
pub(super) fn ask(
    sitting: &mut Sitting<'_>,
    party: &Party,
    letter: &Letter,
    held: Held,
    why: String,
) -> Result<()> {
    let Some(player) = party.people.player(&letter.seat) else { return Ok(()) };
    let blocks = question(why, &held.lines);
    let draft = party.draft(
        letter.game,
        Reader::Player(player),
        (Kind::Confirm, Purpose::Reply),
        "Please confirm",
        blocks,
    );
    let hold = Hold::Letter { held, step: letter.step };
    sitting.post(draft.map(|draft| draft.holding(&hold)).transpose()?)
}

/// A seat's key has come back from somewhere that we cannot trust.
pub(super) fn doubt(
    sitting: &mut Sitting<'_>,
    party: &Party,
    letter: &Letter,
    forged: bool,
) -> Result<()> {
    let held = &letter.held;
    if Said::read(&held.lines, party.games[letter.game].table.order_entry(&letter.seat))
        .is_only_chatter()
    {
        return Ok(());
    }
    let why = if forged {
        format!(
            "A mail for your seat claims to be from {}, but its provider does not vouch for it. Was it yours?",
            held.from
        )
    } else {
        format!(
            "A mail for your seat came from {}, which is not the address that you play from. If it was yours, \
             confirm it, and you can write from there too.",
            held.from
        )
    };
    ask(sitting, party, letter, held.clone(), why)
}

/// Whether this is a "confirm" in answer to a mail that asked for one.
pub(super) fn is_answered(stub: &SentMail, answer: &Held) -> bool {
    stub.held.is_some() && answer.lines.iter().any(|line| is_confirmation(line))
}

/// Whether this is a "yes" to a mail that asked for "confirm".
pub(super) fn is_half_answered(stub: &SentMail, answer: &Held) -> bool {
    let first = answer.lines.first().map(|line| Line::new(line));
    stub.held.is_some()
        && first
            .is_some_and(|line| matches!(line.words()[..], ["yes" | "ok" | "okay" | "sure", ..]))
}

pub(super) fn ask_for_the_word(sitting: &mut Sitting<'_>, stub: &SentMail) -> Result<()> {
    tell_asked(
        sitting,
        stub,
        "Not confirmed yet",
        "Nothing has been done yet. Reply again to the mail that asked, with the one word \"confirm\".",
    )
}

fn tell_asked(sitting: &mut Sitting<'_>, stub: &SentMail, topic: &str, text: &str) -> Result<()> {
    let asked: Address = stub.address.parse().map_err(anyhow::Error::msg)?;
    sitting.post(Some(Draft::plain(
        &asked,
        Kind::Notice,
        Purpose::Reply,
        topic,
        vec![Block::Lead(text.into())],
    )))
}

/// Only the registered address has seen this key, so the answer counts from anywhere.
pub(super) fn release(
    sitting: &mut Sitting<'_>,
    stub: &SentMail,
    answer: Held,
    forged: bool,
) -> Result<()> {
    let hold: Option<Hold> = serde_json::from_str(stub.held.as_deref().unwrap_or("null"))?;
    let Some(hold) = hold else { return Ok(()) };
    sitting.change.released = Some(stub.key.clone());
    if sitting.now - stub.queued > HOLDS_FOR {
        let text = "That question is over a week old, so nothing was done. Send your mail again.";
        return tell_asked(sitting, stub, "Too late to confirm", text);
    }
    let (mut held, step) = match hold {
        Hold::HostCommand(held) => return office::enact(sitting, &held),
        Hold::Letter { held, step } => (held, step),
    };
    let mut party = Party::load(sitting, stub.party.as_deref().unwrap_or_default())?;
    let Some(player) = stub.seat.as_ref().and_then(|seat| party.people.player_mut(seat)) else {
        return Ok(());
    };
    if !player.writes_from(&held.from) {
        player.aliases.push(held.from.clone());
    }
    let seat = player.seat.clone();
    // "confirm" and then "ready" is a natural thing to write.
    if player.writes_from(&answer.from) && !forged {
        held.lines.push(String::new());
        held.lines.extend(answer.lines.into_iter().filter(|line| !is_confirmation(line)));
    }
    let letter =
        Letter::answering(sitting, &party, &SentMail { step, ..stub.clone() }, seat, held)?;
    party.take_letter(sitting, &Letter { confirmed: true, ..letter }, false)?;
    party.save(sitting, sitting.now)
}
