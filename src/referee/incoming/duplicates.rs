//! Knows a player's mail again when a server has changed its subject or added a banner.

use crate::post::Incoming;
use crate::referee::play::PlayerMail;
use sha2::{Digest, Sha256};

/// Covers the mail's own name and date, and the lines of it that mean something.
pub(super) fn fingerprint(mail: &Incoming, read: &PlayerMail) -> Option<[u8; 32]> {
    let mut hash = Sha256::new();
    hash.update(format!(
        "{} {} {:?}",
        mail.message_id.as_ref()?,
        mail.date?,
        mail.keys.first()?.as_str()
    ));

    let lines = read.typed.lines.iter().map(|line| line.replace('\n', " "));
    for line in lines.filter(|line| !line.is_empty() && !read.content.chatter.contains(line)) {
        hash.update([0]);
        hash.update(line);
    }
    Some(hash.finalize().into())
}
