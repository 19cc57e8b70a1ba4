//! Tells the owner what has gone wrong, once for each thing.

use super::draft::Draft;
use super::sitting::Sitting;
use crate::page::Block;
use crate::post::{Incoming, Kind, PostError};
use crate::store::{Alert, Purpose};
use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Channel {
    Fetching,
    Sending,
}

pub(super) enum Topic<'a> {
    Recipient(&'a str),
    Login(Channel),
    Outage(Channel),
    Game(&'a str),
    /// A mail from this address has been set aside.
    Mail(&'a str),
}

impl Topic<'_> {
    fn key(&self) -> String {
        match self {
            Topic::Recipient(address) => format!("recipient {address}"),
            Topic::Login(channel) => format!("login {channel}"),
            Topic::Outage(channel) => format!("outage {channel}"),
            Topic::Game(name) => format!("game {name}"),
            Topic::Mail(address) => format!("mail {address}"),
        }
    }

    /// An outage is not worth a mail: it would arrive when all is well again.
    fn subject(&self) -> Option<&'static str> {
        match self {
            Topic::Recipient(_) => Some("A player's mail is not getting through"),
            Topic::Login(_) => Some("The mail server refuses our login"),
            Topic::Outage(_) => None,
            Topic::Game(_) => Some("A game has been set aside"),
            Topic::Mail(_) => Some("A mail has been set aside"),
        }
    }
}

impl Sitting<'_> {
    pub fn alert(&mut self, topic: &Topic<'_>, text: String) -> Result<()> {
        let key = topic.key();
        if self.change.raised.iter().any(|alert| alert.topic == key)
            || self.store.has_alert(&key)?
        {
            return Ok(());
        }
        tracing::warn!("{text}");
        let to_owner = self.config.owner.as_ref().zip(topic.subject()).map(|(owner, subject)| {
            Draft::plain(
                owner,
                Kind::Notice,
                Purpose::News,
                subject,
                vec![Block::Paragraph(text.clone())],
            )
        });
        self.change.raised.push(Alert { topic: key, text, raised: self.now });
        self.post(to_owner)
    }

    pub fn all_clear(&mut self, topic: &Topic<'_>) {
        self.change.cleared.push(topic.key());
    }
}

pub(super) fn note_server(
    sitting: &mut Sitting<'_>,
    channel: Channel,
    trouble: Option<&PostError>,
) -> Result<()> {
    let text = |why: &PostError| {
        format!(
            "Mail is not {}: {why}",
            if channel == Channel::Fetching { "being read" } else { "going out" }
        )
    };
    match trouble {
        Some(why @ PostError::Login(_)) => sitting.alert(&Topic::Login(channel), text(why))?,
        Some(why) => sitting.alert(&Topic::Outage(channel), text(why))?,
        None => [Topic::Login(channel), Topic::Outage(channel)]
            .iter()
            .for_each(|topic| sitting.all_clear(topic)),
    }
    Ok(())
}

pub(super) fn set_mail_aside(sitting: &mut Sitting<'_>, mail: &Incoming, why: &str) -> Result<()> {
    sitting.change.seen = Some(mail.fingerprint);
    let from = mail.from.as_ref().map_or("nobody", |from| from.as_str());
    let text = format!(
        "A mail from {from} could not be dealt with: {why}. It is still in the mailbox; ask its writer to send it again."
    );
    sitting.alert(&Topic::Mail(from), text)
}

pub(super) fn set_game_aside(sitting: &mut Sitting<'_>, game: &str, why: &str) -> Result<()> {
    sitting.change.set_aside = Some((game.to_owned(), why.to_owned()));
    let text = format!(
        "The game {game} cannot go on: {why}. Nothing of it is lost, and other games are not affected. `fieldpost resume {game}` tries it again."
    );
    sitting.alert(&Topic::Game(game), text)
}
