//! The key that proves which of our mails a letter answers.

use serde::{Deserialize, Serialize};
use std::fmt;

const BYTES: usize = 12;
const DIGITS: usize = 2 * BYTES;
const MESSAGE_ID_PREFIX: &str = "fieldpost.";

/// The random token that one mail of ours carries, and that a reply brings back. Its `Debug` hides it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(String);

impl Key {
    pub fn random() -> Key {
        Key(hex::encode(rand::random::<[u8; BYTES]>()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn message_id(&self, domain: &str) -> String {
        let domain = if domain.is_ascii() { domain } else { "fieldpost.invalid" };
        format!("<{MESSAGE_ID_PREFIX}{}@{domain}>", self.0)
    }

    /// The key in a Message-ID, given without its brackets, if it has our shape.
    pub(super) fn in_message_id(id: &str) -> Option<Key> {
        Key::parse(id.strip_prefix(MESSAGE_ID_PREFIX)?.split_once('@')?.0)
    }

    /// The key in an address's last plus tag.
    pub(super) fn in_address(address: &str) -> Option<Key> {
        Key::parse(address.rsplit_once('@')?.0.rsplit_once('+')?.1)
    }

    /// Replaces any key in a typed line with "...", since the line may be quoted back or passed on.
    pub(super) fn redact_all(line: &mut String) {
        let runs = line.split(|c: char| !c.is_ascii_alphanumeric());
        let keys: Vec<String> =
            runs.filter(|run| Key::parse(run).is_some()).map(str::to_owned).collect();
        for key in keys {
            *line = line.replace(&key, "...");
        }
    }

    fn parse(text: &str) -> Option<Key> {
        let fits = text.len() == DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        fits.then(|| Key(text.to_ascii_lowercase()))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key(..)")
    }
}
