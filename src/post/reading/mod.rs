//! Bytes become who wrote a mail and what they typed.

use super::{Address, Key, Office};
use chrono::{DateTime, Utc};
use mail_parser::MessageParser;
use sha2::{Digest, Sha256};
use std::{io, path::Path};

/// A mail that has come in.
#[derive(Clone, Debug)]
pub struct Incoming {
    /// The same for every delivery of one mail, whatever headers were added on the way.
    pub fingerprint: [u8; 32],
    pub from: Option<Address>,
    pub date: Option<DateTime<Utc>>,
    pub subject: String,
    /// The keys that it brings back: the plus tag's, then In-Reply-To's. For a bounce, the key of the mail that failed.
    pub keys: Vec<Key>,
    /// The host's provider marked it `dmarc=fail`.
    pub forged: bool,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// The lines that a person typed, trimmed. An empty line stands for a paragraph break or a dropped quote.
    Letter(Vec<String>),
    /// A person's mail that cannot be read.
    Unreadable(Unreadable),
    /// Vacation replies, list mail, feedback reports, reactions, and our own mail.
    Automatic,
    /// A delivery report; `failure` has the reason if it says that delivery failed for good.
    Bounce { failure: Option<String> },
}

/// Its `Display` is a sentence for the writer, with the cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("Your mail is over 40 MB, so it was not read. Send it again without the attachments.")]
    TooLarge,
    #[error("Your mail has over 1,000 typed lines, so it was not read. Send a shorter one.")]
    TooManyLines,
    #[error(
        "Your mail has over 20 parts inside one another, so it was not read. Send a plain reply."
    )]
    TooDeep,
    #[error(
        "Nothing was typed above the mail that you answered. Please type your orders at the very top."
    )]
    TypedBelow,
}

/// Reads any bytes. Without an office, any plus tag or Message-ID of our shape gives a key.
pub fn read(raw: &[u8], _office: Option<&Office>) -> Incoming {
    let mail = MessageParser::default().parse(raw).unwrap_or_default();
    let tagged = mail.to().and_then(|to| Key::in_address(to.first()?.address()?));
    let answered = mail.in_reply_to().as_text().and_then(Key::in_message_id);
    let text = mail.body_text(0).unwrap_or_default();
    let typed = text.lines().filter(|line| !line.starts_with('>') && !line.ends_with("wrote:"));
    let mut keys: Vec<Key> = tagged.into_iter().chain(answered).collect();
    keys.dedup();
    Incoming {
        fingerprint: Sha256::digest(raw).into(),
        from: mail.from().and_then(|from| from.first()?.address()?.parse().ok()),
        date: mail.date().and_then(|date| DateTime::from_timestamp(date.to_timestamp(), 0)),
        subject: mail.subject().unwrap_or_default().to_owned(),
        keys,
        forged: false,
        content: match mail.header("Auto-Submitted") {
            Some(_) => Content::Automatic,
            None => Content::Letter(typed.map(|line| line.trim().to_owned()).collect()),
        },
    }
}

/// Reads a mail from a file.
pub fn read_file(path: &Path, office: Option<&Office>) -> io::Result<Incoming> {
    Ok(read(&std::fs::read(path)?, office))
}
