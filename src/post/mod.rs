//! Gets mail in and out, and says who wrote a mail and what they typed. It knows no game.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, path::PathBuf, str::FromStr, sync::Arc, time::Duration};

/// A checked mail address, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Address(String);

impl Address {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Reads `address` or `Name <address>`.
    pub fn with_name(_text: &str) -> Result<(Option<String>, Address), String> {
        todo!()
    }

    /// Whether any word of the text looks like a mail address.
    pub fn appears_in(_text: &str) -> bool {
        todo!()
    }
}

impl FromStr for Address {
    type Err = String;
    fn from_str(_text: &str) -> Result<Self, String> {
        todo!()
    }
}

impl TryFrom<String> for Address {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The random token that one mail of ours carries, and that a reply brings back. Its `Debug` hides it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(String);

impl Key {
    pub fn random() -> Key {
        todo!()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key(..)")
    }
}

/// Who we are on the envelope.
#[derive(Clone, Debug)]
pub struct Office {
    pub address: Address,
    pub plus_addressing: bool,
}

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
pub fn read(_raw: &[u8], _office: Option<&Office>) -> Incoming {
    todo!()
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Report,
    Receipt,
    Reminder,
    Confirm,
    Letter,
    Notice,
}

/// A mail to be sent.
pub struct Outgoing<'a> {
    pub to: &'a Address,
    pub to_name: Option<&'a str>,
    pub key: &'a Key,
    pub date: DateTime<Utc>,
    pub subject: &'a str,
    pub kind: Kind,
    pub game: Option<&'a str>,
    pub seat: Option<&'a str>,
    pub text: String,
    /// Refers to picture number `n`, from zero, as `cid:` and [`picture_id`] of `n`.
    pub html: String,
    pub pictures: Vec<Arc<Vec<u8>>>,
    /// The name and content of an HTML file.
    pub attachment: Option<(&'a str, &'a str)>,
}

/// The Content-ID of a mail's picture. It holds no key.
pub fn picture_id(_index: usize) -> String {
    todo!()
}

/// The finished MIME.
pub fn compose(_office: &Office, _mail: Outgoing<'_>) -> anyhow::Result<Vec<u8>> {
    todo!()
}

/// A player's reply to a mail of ours, as a plain mail program would write it. For `demo`, `try` and tests.
pub fn reply(
    _original: &[u8],
    _from: &Address,
    _typed: &str,
    _date: DateTime<Utc>,
) -> anyhow::Result<Vec<u8>> {
    todo!()
}

/// A mail of ours as its reader sees it. For `demo`, `try` and tests.
#[derive(Clone, Debug)]
pub struct Opened {
    pub subject: String,
    pub kind: Option<Kind>,
    pub game: Option<String>,
    pub seat: Option<String>,
    pub text: String,
    /// With its pictures as `data:` addresses, so that a browser can show it.
    pub html: String,
    /// The name and content of each attached file.
    pub attachments: Vec<(String, Vec<u8>)>,
}

pub fn open(_raw: &[u8]) -> anyhow::Result<Opened> {
    todo!()
}

/// How far each folder of the mailbox has been read. Empty before first contact.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark(BTreeMap<String, (u32, u32)>);

/// Why the post is not getting through. Its `Display` is one sentence with the cure, and holds no password or key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    /// The server refused our login.
    #[error("{0}")]
    Login(String),
    /// No mail can pass for now: the network, the server, a quota, a full disk.
    #[error("{0}")]
    Outage(String),
    /// This one mail was put off.
    #[error("{0}")]
    Deferred(String),
    /// This one mail was refused for good.
    #[error("{0}")]
    Refused(String),
}

/// A few mails, and the place to go on from once they are safely stored.
pub struct Batch {
    pub mails: Vec<Incoming>,
    pub bookmark: Bookmark,
    /// Nothing else was waiting when this look began.
    pub complete: bool,
}

pub trait Mailbox: Send {
    /// The next mails after `bookmark`, oldest first, connecting if need be. With an empty bookmark
    /// an IMAP mailbox gives no mail, and a bookmark at its end.
    fn look(&mut self, bookmark: &Bookmark) -> Result<Batch, Trouble>;
    /// The last batch is safely stored.
    fn done(&mut self) -> Result<(), Trouble>;
    /// Returns when mail may have come since the last look, or after `most`.
    fn wait(&mut self, most: Duration) -> Result<(), Trouble>;
}

pub trait Courier: Send {
    /// Sends one mail, connecting if need be.
    fn send(&mut self, to: &Address, mime: &[u8]) -> Result<(), Trouble>;
    /// Makes all that was sent safe, and hangs up. Only then may the outbox forget those mails.
    fn finish(&mut self) -> Result<(), Trouble>;
}

/// The `[imap]` or `[smtp]` table of the config.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Server {
    pub host: String,
    pub ca_file: Option<PathBuf>,
}

/// How mail travels.
#[derive(Clone, Debug)]
pub enum Route {
    Servers {
        imap: Box<Server>,
        smtp: Box<Server>,
    },
    /// The folder that holds `inbox` and a Maildir for each recipient.
    Maildir(PathBuf),
}

impl Route {
    /// Touches no network until it is used.
    pub fn mailbox(&self, _office: &Office) -> Box<dyn Mailbox> {
        todo!()
    }

    /// Touches no network until it is used.
    pub fn courier(&self, _office: &Office) -> Box<dyn Courier> {
        todo!()
    }
}
