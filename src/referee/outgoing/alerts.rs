//! Words what has gone wrong, for the owner and for `status`.

use super::draft::Message;
use crate::page::Block;
use crate::post::Kind;
use crate::referee::play::{Channel, Problem};
use crate::store::Purpose;

pub(super) fn text(problem: &Problem<'_>) -> String {
    match problem {
        Problem::Undeliverable { address, why } => format!(
            "Mail to {address} is not getting through ({}). Their deadlines run all the same, and a bot will stand in. If the address is wrong, \
             mend it with `fieldpost replace GAME SEAT=ADDRESS`.",
            why.trim_end_matches('.')
        ),
        Problem::Login(channel, error) | Problem::Outage(channel, error) => match channel {
            Channel::Fetching => format!("Mail is not being read: {error}"),
            Channel::Sending => format!("Mail is not going out: {error}"),
        },
        Problem::FolderShut => "The IMAP server will not open the spam folder, where players' mail may be lying. No deadline runs out \
             for three days; then the players are told, and the games go on without it."
            .into(),
        Problem::GameSetAside { game, why } => format!(
            "The game {game} cannot go on: {why}. Nothing of it is lost, and other games are not affected. `fieldpost resume {game}` tries it again."
        ),
        Problem::MailSetAside { from, why } => format!(
            "A mail from {from} could not be dealt with: {why}. It is still in the mailbox. If it answered a game, its writer is asked to send it again."
        ),
    }
}

/// An outage gets no mail, since that would arrive when all is well again.
pub(super) fn to_owner(problem: &Problem<'_>) -> Option<Message> {
    let topic = match problem {
        Problem::Undeliverable { .. } => "A player's mail is not getting through",
        Problem::Login(..) => "The mail server refuses our login",
        Problem::Outage(..) => return None,
        Problem::FolderShut => "The spam folder will not open",
        Problem::GameSetAside { .. } => "A game has been set aside",
        Problem::MailSetAside { .. } => "A mail has been set aside",
    };
    Some(Message::new(Kind::Notice, Purpose::News, topic, vec![Block::Paragraph(text(problem))]))
}
