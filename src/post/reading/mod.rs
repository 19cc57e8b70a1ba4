//! Bytes become who wrote a mail and what they typed.
//!
//! `parts` finds the body; `plain` and `html` turn it into `rows`, each typed or quoted; `original`
//! takes off the mail that is answered, and `typed` tidies what is left.

mod attribution;
mod automatic;
mod bounce;
mod headers;
mod html;
mod html_tag;
mod original;
mod parts;
mod plain;
mod rows;
mod typed;
mod wrapping;

use super::{Address, Key, OurAddress};
use chrono::{DateTime, Utc};
use headers::Headers;
use parts::{MimePart, TextBody, TextFormat};
use rows::Rows;
use sha2::{Digest, Sha256};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};
use typed::TypedLines;

/// In bytes, before decoding.
pub(super) const MAX_MAIL_BYTES: usize = 40_000_000;

/// A mail that has come in.
#[derive(Clone, Debug)]
pub struct Incoming {
    /// The same for every delivery of one mail, whatever headers were added on the way.
    pub fingerprint: [u8; 32],
    pub from: Option<Address>,
    /// When it was written, by the writer's clock.
    pub date: Option<DateTime<Utc>>,
    /// When it reached the mailbox, if the server says.
    pub arrived: Option<DateTime<Utc>>,
    pub subject: String,
    /// The keys that it brings back: the plus tag's, then In-Reply-To's. For a bounce, the key of the
    /// mail that failed. A mail of our own also gives the key in its Message-ID.
    pub keys: Vec<Key>,
    /// The host's provider marked it `dmarc=fail`.
    pub forged: bool,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// The lines that a person typed, trimmed. An empty line stands for a paragraph break or a dropped quote.
    /// A line break inside a line is one that the mail program probably made, but the writer may have.
    Letter(Vec<String>),
    /// A person's mail that cannot be read.
    Unreadable(Unreadable),
    /// Vacation replies, list mail, feedback reports, reactions, and our own mail.
    Automatic,
    /// A delivery report; `failure` has the reason if it says that delivery failed permanently.
    Bounce { failure: Option<String> },
}

/// Why a person's mail was not read. Its `Display` tells the writer what to do.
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

/// Reads any bytes as a mail, and never fails. Without `our_address`, a key is taken from the plus
/// tag of any recipient.
///
/// ```
/// use fieldpost::post::{self, Content};
///
/// let raw = "From: Ann <ann@example.org>\n\n3 forward\nready\n\n> Your orders, please.\n";
/// let mail = post::read(raw.as_bytes(), None);
///
/// assert_eq!(mail.from.unwrap().as_str(), "ann@example.org");
/// assert_eq!(mail.content, Content::Letter(vec!["3 forward".into(), "ready".into()]));
/// ```
pub fn read(raw: &[u8], our_address: Option<&OurAddress>) -> Incoming {
    if raw.len() > MAX_MAIL_BYTES {
        return read_oversize(raw, our_address);
    }

    if !raw.contains(&b'\n') && raw.contains(&b'\r') {
        // Old Mac programs save a mail with a carriage return alone at each line's end.
        let fixed = raw.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte });
        return read(&fixed.collect::<Vec<u8>>(), our_address);
    }

    let raw = without_preamble(raw);
    match MimePart::parse(raw) {
        Ok(mail) => {
            let bodies = mail.bodies();
            let content =
                automatic::classify(&mail, our_address).unwrap_or_else(|| letter(&mail, &bodies));
            incoming(&mail, &bodies, content, our_address)
        }
        Err(why) => read_headers(raw, why, our_address),
    }
}

/// Reads a mail from a file, but of an oversize one only the start.
pub fn read_file(path: &Path, our_address: Option<&OurAddress>) -> io::Result<Incoming> {
    let file = File::open(path)?;
    let oversize = file.metadata()?.len() > MAX_MAIL_BYTES as u64;

    let mut raw = Vec::new();
    let most = if oversize { headers::MAX_BYTES } else { MAX_MAIL_BYTES + 1 };
    file.take(most as u64).read_to_end(&mut raw)?;
    Ok(if oversize { read_oversize(&raw, our_address) } else { read(&raw, our_address) })
}

/// Reads the header of a mail that is too large to fetch.
pub(super) fn read_oversize(start: &[u8], our_address: Option<&OurAddress>) -> Incoming {
    read_headers(without_preamble(start), Unreadable::TooLarge, our_address)
}

fn read_headers(raw: &[u8], why: Unreadable, our_address: Option<&OurAddress>) -> Incoming {
    let mail = MimePart::without_body(raw);
    let content = automatic::classify(&mail, our_address).unwrap_or(Content::Unreadable(why));
    incoming(&mail, &[], content, our_address)
}

/// An editor may have saved the mail with a byte order mark or empty lines on top.
fn without_preamble(raw: &[u8]) -> &[u8] {
    raw.strip_prefix("\u{feff}".as_bytes()).unwrap_or(raw).trim_ascii_start()
}

fn letter(mail: &MimePart, bodies: &[TextBody]) -> Content {
    let mut lines = typed::lines(&Rows::of(bodies));
    if bodies.iter().any(|body| body.format == TextFormat::Html) {
        lines = better_reading(lines, &Rows::of(&mail.plain_bodies()));
    }

    match lines {
        Ok(lines) if automatic::is_reaction(&lines) => Content::Automatic,
        Ok(lines) => Content::Letter(lines),
        Err(why) => Content::Unreadable(why),
    }
}

/// HTML alone shows where the writer ended each line: Gmail wraps its text part, and Yahoo runs
/// lines together in it. So the text part is taken only if it holds a letter that the HTML lacks.
fn better_reading(html: TypedLines, plain: &Rows) -> TypedLines {
    let Ok(lines) = typed::lines(plain) else { return html };

    // Outlook starts its text part with a picture's description, in brackets.
    let typed = lines.iter().filter_map(|line| line.rsplit(']').next());
    let mut words = typed.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
    let Some(first_word) = words.find(|word| !word.is_empty()) else { return html };

    match &html {
        Ok(html) if html.is_empty() => Ok(lines),
        // A text part with no original in it may say only "This mail is in HTML".
        Ok(html) if original::is_in(plain) && !html.concat().contains(first_word) => Ok(lines),
        _ => html,
    }
}

fn incoming(
    mail: &MimePart,
    bodies: &[TextBody],
    content: Content,
    our_address: Option<&OurAddress>,
) -> Incoming {
    let headers = &mail.headers;
    let returned = matches!(content, Content::Bounce { .. }).then(|| bounce::returned_key(mail));
    Incoming {
        fingerprint: fingerprint(headers, bodies),
        from: headers.from(),
        date: headers.date(),
        arrived: headers.arrived(),
        subject: headers.subject(),
        keys: returned.flatten().map_or_else(|| headers.keys(our_address), |key| vec![key]),
        forged: headers.fails_dmarc(),
        content,
    }
}

/// Covers only what the writer's program wrote, and only as decoded: servers on the way add
/// headers, fold them afresh, change line ends and encodings, and tag the subject as spam.
fn fingerprint(headers: &Headers, bodies: &[TextBody]) -> [u8; 32] {
    let mut hash = Sha256::new();
    for name in ["Message-ID", "Date", "From", "To", "Cc", "In-Reply-To", "References"] {
        headers.raw(name).unwrap_or_default().split_whitespace().for_each(|word| hash.update(word));
        hash.update([0]);
    }

    let subject = headers.subject().to_lowercase();
    subject.split(' ').filter(|word| !word.contains("spam")).for_each(|word| hash.update(word));
    for line in bodies.iter().flat_map(|body| body.text.trim().lines()) {
        hash.update([0]);
        hash.update(line.trim_end());
    }

    hash.finalize().into()
}
