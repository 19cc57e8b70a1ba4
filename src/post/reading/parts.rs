//! The tree of a mail's parts, and which of them are its body.
//!
//! mail-parser reads each header and decodes each text. The tree is walked here, because that
//! library would build all of it, to any depth and with every photo decoded, before we could refuse.

use super::{Unreadable, head::Head};
use mail_parser::{MessageParser, PartType};
use memchr::memmem;
use std::borrow::Cow;

const DEEPEST: usize = 20;
const MOST_PARTS: usize = 1000;
/// The bytes that the headers of all the parts may take together.
const MOST_HEADER_BYTES: usize = 2_000_000;

pub struct Part<'a> {
    pub head: Head<'a>,
    /// Such as `text/plain`, in lower case.
    pub media: String,
    /// What follows the header, still encoded.
    pub content: &'a [u8],
    raw: &'a [u8],
    children: Vec<Part<'a>>,
}

/// One decoded piece of a mail's body.
pub struct Body<'a> {
    pub text: Cow<'a, str>,
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Html,
    Fixed,
    /// RFC 3676: a line that ends in a space goes on, and that space may be there only to say so.
    Flowed {
        delete_space: bool,
    },
}

#[derive(Default)]
struct Spent {
    parts: usize,
    header_bytes: usize,
}

impl<'a> Part<'a> {
    pub fn parse(raw: &'a [u8]) -> Result<Self, Unreadable> {
        Self::parse_at(raw, 0, &mut Spent::default())
    }

    pub fn without_body(raw: &'a [u8]) -> Self {
        Self { content: &[], raw: &[], ..Self::alone(raw) }
    }

    fn alone(raw: &'a [u8]) -> Self {
        let (head, content) = Head::split(raw);
        let media = head.media().unwrap_or_else(|| "text/plain".to_owned());
        Self { head, media, content, raw, children: Vec::new() }
    }

    fn parse_at(raw: &'a [u8], depth: usize, spent: &mut Spent) -> Result<Self, Unreadable> {
        let mut part = Self::alone(raw);
        spent.parts += 1;
        spent.header_bytes += raw.len() - part.content.len();
        if depth > DEEPEST || spent.parts > MOST_PARTS || spent.header_bytes > MOST_HEADER_BYTES {
            return Err(Unreadable::TooDeep);
        }
        let inside = match part.head.parameter("boundary") {
            Some(boundary) if part.is_multipart() => between_boundaries(part.content, boundary),
            _ if part.media == "message/rfc822" => vec![part.content],
            _ => Vec::new(),
        };
        for raw in inside {
            part.children.push(Self::parse_at(raw, depth + 1, spent)?);
        }
        Ok(part)
    }

    fn is_multipart(&self) -> bool {
        self.media.starts_with("multipart/")
    }

    /// Every part that holds no others. An attached mail is one part.
    pub fn leaves(&self) -> Vec<&Self> {
        if self.is_multipart() && !self.children.is_empty() {
            self.children.iter().flat_map(Self::leaves).collect()
        } else {
            vec![self]
        }
    }

    /// The body as a mail program shows it: in HTML, where there is a choice.
    pub fn bodies(&self) -> Vec<Body<'a>> {
        self.shown("text/html").into_iter().map(Self::body).collect()
    }

    pub fn plain_bodies(&self) -> Vec<Body<'a>> {
        self.shown("text/plain").into_iter().map(Self::body).collect()
    }

    /// Apple Mail splits a body around each picture, so there may be several.
    fn shown(&self, wanted: &str) -> Vec<&Self> {
        let children = self.children.iter().map(|child| child.shown(wanted));
        match self.media.as_str() {
            _ if self.head.token("Content-Disposition") == "attachment" => Vec::new(),
            "text/plain" | "text/html" => vec![self],
            _ if !self.is_multipart() => Vec::new(),
            // Its boundary never comes, so it is all text.
            _ if self.children.is_empty() => vec![self],
            "multipart/alternative" => children
                .filter(|parts| !parts.is_empty())
                .max_by_key(|parts| parts.iter().any(|part| part.media == wanted))
                .unwrap_or_default(),
            _ => {
                // After the body, a text with a file name is a file, though it be marked inline.
                let is_file = |part: &Self| {
                    part.head.raw("Content-Disposition").is_some_and(|it| it.contains("filename"))
                };
                children
                    .flatten()
                    .enumerate()
                    .filter(|(index, part)| *index == 0 || !is_file(part))
                    .map(|(_, part)| part)
                    .collect()
            }
        }
    }

    fn body(&self) -> Body<'a> {
        let is =
            |name, value| self.head.parameter(name).is_some_and(|it| value == it.to_lowercase());
        let format = match self.media.as_str() {
            "text/html" => Format::Html,
            _ if is("format", "flowed") => Format::Flowed { delete_space: is("delsp", "yes") },
            _ => Format::Fixed,
        };
        Body { text: self.text(), format }
    }

    /// The content as text, decoded if it is a `text/*` part.
    pub fn text(&self) -> Cow<'a, str> {
        let is_text = self.media.starts_with("text/") && self.head.is_sound();
        let parsed = is_text.then(|| MessageParser::default().parse(self.raw)).flatten();
        match parsed.and_then(|parsed| parsed.parts.into_iter().next()).map(|part| part.body) {
            Some(PartType::Text(text) | PartType::Html(text)) => text,
            _ => String::from_utf8_lossy(self.content),
        }
    }
}

/// Gives up just past [`MOST_PARTS`]. A last part that is never closed still counts.
fn between_boundaries<'a>(content: &'a [u8], boundary: &str) -> Vec<&'a [u8]> {
    let delimiter = format!("--{boundary}");
    let mut parts = Vec::new();
    let mut start = None;
    for at in memmem::find_iter(content, &delimiter) {
        if at > 0 && content[at - 1] != b'\n' {
            continue;
        }
        let rest = &content[at + delimiter.len()..];
        let line = rest.split_inclusive(|byte| *byte == b'\n').next().unwrap_or_default();
        let closes = line.trim_ascii() == b"--";
        if closes || line.trim_ascii().is_empty() {
            parts.extend(start.and_then(|start| content.get(start..at)));
            if closes || parts.len() > MOST_PARTS {
                return parts;
            }
            start = Some(at + delimiter.len() + line.len());
        }
    }
    parts.extend(start.map(|start| &content[start..]));
    parts
}
