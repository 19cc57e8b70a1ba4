//! Words the short mails that answer somebody's own, where no receipt or report does.

use super::draft::{Addressing, Message};
use super::receipt::MAX_MISTAKES_SHOWN;
use super::{help, remarks, status};
use crate::page::{Block, Example};
use crate::post::{Address, Kind, Unreadable};
use crate::referee::play::{Doubt, PendingConfirmation, TypedMail};
use crate::referee::state::{GameId, RefereeConfig, Remark};
use crate::store::Purpose;

/// The most lines of a held mail that the question shows.
const MAX_LINES_SHOWN: usize = 60;

pub(super) fn to_requests(mail: Addressing<'_>, remarks: &[Remark]) -> Message {
    let topic = remarks.iter().find_map(remarks::topic).unwrap_or("Your mail");
    Message::reply(topic, remarks::blocks(mail, remarks))
}

pub(super) fn to_chatter(mail: Addressing<'_>, remarks: &[Remark]) -> Message {
    let (ignored, mistakes): (Vec<Remark>, Vec<Remark>) =
        remarks.iter().cloned().partition(|remark| matches!(remark, Remark::Ignored(_)));

    let mut blocks =
        vec![Block::Lead("Your mail held no order or command, so nothing has changed.".into())];
    blocks.extend(remarks::blocks(mail, &mistakes[..mistakes.len().min(MAX_MISTAKES_SHOWN)]));
    blocks.push(Block::Paragraph(status::outlook(mail)));

    if mail.id != GameId::Top {
        blocks.push(Block::Paragraph(
            "This is a battle's mail. Orders for the map go in reply to the war's own report."
                .into(),
        ));
    }
    if !mail.party.is_over() {
        blocks.push(Block::Paragraph(
            "Type orders at the top of a reply, one to a line. These always work:".into(),
        ));
        blocks.push(Block::Examples(vec![
            Example::new("ready", "carry on as things are"),
            Example::new("help", "every order, with examples"),
        ]));
    }

    blocks.extend(remarks::blocks(mail, &ignored));
    Message::reply("No orders found", blocks)
}

pub(super) fn to_unreadable(why: Unreadable) -> Message {
    plain_reply("Your mail was not read", &why.to_string())
}

pub(super) fn ask_player_to_confirm(
    mail: Addressing<'_>,
    doubt: &Doubt,
    pending: PendingConfirmation,
) -> Message {
    let why = match doubt {
        Doubt::Resignation if mail.id == GameId::Top => {
            "Do you really give up the whole game? It cannot be undone.".to_owned()
        }
        Doubt::Resignation => {
            "Do you really give up this battle, though not the war? It cannot be undone.".to_owned()
        }
        Doubt::Forged(from) => format!(
            "A mail for your seat claims to be from {from}, but its provider does not vouch for it. Was it yours?"
        ),
        Doubt::UnknownAddress(from) => format!(
            "A mail for your seat came from {from}, which is not the address that you play from. If it was yours, \
             confirm it, and you can write from there too."
        ),
    };
    ask_to_confirm(why, pending)
}

pub(super) fn ask_host_to_confirm(typed: TypedMail) -> Message {
    let why = "Anyone can put your address on a mail, so this waits for your word. One such order is taken from each mail.";
    ask_to_confirm(why.into(), PendingConfirmation::Host(typed))
}

fn ask_to_confirm(why: String, pending: PendingConfirmation) -> Message {
    let (PendingConfirmation::Player { typed, .. } | PendingConfirmation::Host(typed)) = &pending;
    let shown = typed.lines.iter().filter(|line| !line.is_empty()).take(MAX_LINES_SHOWN);

    let blocks = vec![
        Block::Lead(why),
        Block::Heading("What is held".into()),
        Block::List(shown.map(|line| line.replace('\n', " ")).collect()),
        Block::Paragraph(
            "To go ahead, reply to this very mail with one word. To drop it, do nothing.".into(),
        ),
        Block::Examples(vec![Example::new("confirm", "go ahead")]),
    ];
    Message {
        pending: Some(pending),
        ..Message::new(Kind::Confirm, Purpose::Reply, "Please confirm", blocks)
    }
}

pub(super) fn half_confirmed() -> Message {
    let text = "Nothing has been done yet. Reply again to the mail that asked, with the one word \"confirm\".";
    plain_reply("Not confirmed yet", text)
}

pub(super) fn late_confirmation() -> Message {
    let text = "That question is over a week old, so nothing was done. Send your mail again.";
    plain_reply("Too late to confirm", text)
}

pub(super) fn only_watching() -> Message {
    let text = "You are watching this game, so you have no orders to give. Write \"resend\" for the latest report, \
                or \"quit\" to get no more of them.";
    plain_reply("Watching", text)
}

pub(super) fn stopped_watching() -> Message {
    plain_reply("Watching", "You will get no more reports of this game.")
}

pub(super) fn no_seat(config: &RefereeConfig, to: &Address, asks_for_help: bool) -> Message {
    let mut blocks = vec![Block::Lead("You have no seat in a running game.".into())];
    blocks.extend(help::host_commands(config, to));
    Message::reply(if asks_for_help { "Help" } else { "Nothing was done" }, blocks)
}

fn plain_reply(topic: &str, text: &str) -> Message {
    Message::reply(topic, vec![Block::Lead(text.into())])
}
