//! HTML becomes rows, in one pass over its tokens.
//!
//! No tree is built: that takes quadratic time on deep nesting, and all that matters here is where
//! lines end and what is quoted.

use super::rows::{LONGEST_LINE, Rows};
use html5gum::{
    Span, Tokenizer,
    emitters::callback::{CallbackEmitter, CallbackEvent},
};

const BLOCKS: [&str; 26] = [
    "address",
    "article",
    "aside",
    "blockquote",
    "center",
    "dd",
    "div",
    "dl",
    "dt",
    "figure",
    "footer",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "li",
    "ol",
    "p",
    "pre",
    "section",
    "tr",
    "ul",
];
/// Ids and classes at which Outlook, Hotmail, Yahoo and Zimbra begin an original that is not quoted.
const ORIGINALS: [&str; 6] = [
    "divrplyfwdmsg",
    "mail-editor-reference-message-container",
    "olk_src_body_section",
    "stopspelling",
    "yahoo_quoted",
    "zwchr",
];
const DEEPEST_LIST: usize = 32;

pub fn read(html: &str, rows: &mut Rows) {
    let mut reader = Reader::new(rows);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
        reader.take(event);
        reader.rows.stop.map(|_| ())
    });
    emitter.naively_switch_states(true);
    // The only token that comes out is the signal to stop.
    Tokenizer::new_with_emitter(html, emitter).next();
    reader.end_line();
}

/// A start tag, with the attributes that matter, in lower case.
#[derive(Default)]
struct Tag {
    name: String,
    /// The attribute whose value comes next.
    attribute: Vec<u8>,
    /// Its id and classes.
    labels: String,
    /// Without spaces.
    style: String,
    cites: bool,
    /// A list's start, or an item's value.
    number: Option<u32>,
}

impl Tag {
    fn set(&mut self, value: &[u8]) {
        let value = || String::from_utf8_lossy(value).to_lowercase();
        match self.attribute.as_slice() {
            b"id" | b"class" => self.labels.extend([" ", &value()]),
            b"style" => self.style = value().split_whitespace().collect(),
            b"type" => self.cites = value() == "cite",
            b"start" | b"value" => self.number = value().trim().parse().ok(),
            _ => {}
        }
    }

    /// Gmail's and Outlook's "indent more" buttons make a blockquote too, but one with no bar.
    fn is_quote(&self) -> bool {
        let is_plain = self.style.contains("border:none")
            || self.style.trim_end_matches(';') == "margin-top:0;margin-bottom:0";
        let indents = is_plain && !self.style.contains("border-left");
        self.name == "blockquote" && (self.cites || !indents)
    }

    /// What is struck out was taken back.
    fn is_hidden(&self) -> bool {
        match self.name.as_str() {
            "style" | "script" | "title" | "xml" | "s" | "strike" | "del" => true,
            "div" | "span" | "table" => {
                self.style.contains("display:none") || self.style.contains("line-through")
            }
            _ => false,
        }
    }

    fn keeps_line_breaks(&self) -> bool {
        self.name == "pre" || self.style.contains("white-space:pre")
    }

    /// Outlook makes a paragraph of each line, with no space between them.
    fn is_spaced(&self) -> bool {
        let tight = ["margin:0", "margin-bottom:0"].iter().any(|rule| self.style.contains(rule));
        self.name == "p" && !tight && !self.labels.contains("mso")
    }
}

/// Whether we are inside an element, found by counting the tags of its name.
#[derive(Default)]
struct Inside {
    name: String,
    depth: usize,
}

impl Inside {
    fn now(&self) -> bool {
        self.depth > 0
    }

    fn open(&mut self, name: &str, begins: bool) {
        if !self.now() && begins {
            name.clone_into(&mut self.name);
            self.depth = 1;
        } else if self.now() && name == self.name {
            self.depth += 1;
        }
    }

    fn close(&mut self, name: &str) {
        if self.now() && name == self.name {
            self.depth -= 1;
        }
    }
}

struct Reader<'a> {
    rows: &'a mut Rows,
    line: String,
    tag: Tag,
    quote: Inside,
    hidden: Inside,
    signature: Inside,
    preformatted: Inside,
    in_spaced_paragraph: bool,
    /// The next number of each open list, if it is numbered.
    lists: Vec<Option<u32>>,
    /// Outlook makes a list of typed numbers, and "3. forward" needs its number back.
    item_number: Option<u32>,
}

impl<'a> Reader<'a> {
    fn new(rows: &'a mut Rows) -> Self {
        Self {
            rows,
            line: String::new(),
            tag: Tag::default(),
            quote: Inside::default(),
            hidden: Inside::default(),
            signature: Inside::default(),
            preformatted: Inside::default(),
            in_spaced_paragraph: false,
            lists: Vec::new(),
            item_number: None,
        }
    }

    fn take(&mut self, event: CallbackEvent<'_>) {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = Tag { name: String::from_utf8_lossy(name).into(), ..Tag::default() };
            }
            CallbackEvent::AttributeName { name } => name.clone_into(&mut self.tag.attribute),
            CallbackEvent::AttributeValue { value } => self.tag.set(value),
            CallbackEvent::CloseStartTag { self_closing } => {
                let tag = std::mem::take(&mut self.tag);
                self.open(&tag);
                if self_closing && tag.name != "br" {
                    self.close(&tag.name);
                }
            }
            CallbackEvent::EndTag { name } => self.close(&String::from_utf8_lossy(name)),
            CallbackEvent::String { value } if !self.hidden.now() => {
                self.write(&String::from_utf8_lossy(value));
            }
            _ => {}
        }
    }

    fn open(&mut self, tag: &Tag) {
        let name = tag.name.as_str();
        if BLOCKS.contains(&name) {
            self.end_line();
        }
        match name {
            "br" => self.break_line(),
            "td" | "th" => self.write(" "),
            "p" => self.in_spaced_paragraph = tag.is_spaced(),
            "ol" | "ul" if self.lists.len() < DEEPEST_LIST => {
                self.lists.push((name == "ol").then(|| tag.number.unwrap_or(1)));
            }
            "li" => {
                if let Some(Some(next)) = self.lists.last_mut() {
                    let number = tag.number.unwrap_or(*next);
                    self.item_number = Some(number);
                    *next = number.saturating_add(1);
                }
            }
            _ => {}
        }
        let signs = name == "div" && tag.labels.contains("signature");
        if name == "hr" || signs {
            self.rows.gap();
        }
        if !self.quote.now() && ORIGINALS.iter().any(|label| tag.labels.contains(label)) {
            self.end_line();
            self.rows.stop_at_original();
        }
        self.quote.open(name, tag.is_quote());
        self.hidden.open(name, tag.is_hidden());
        self.signature.open(name, signs);
        self.preformatted.open(name, tag.keeps_line_breaks());
    }

    fn close(&mut self, name: &str) {
        if BLOCKS.contains(&name) {
            self.end_line();
        }
        match name {
            "br" => self.break_line(),
            "p" if self.in_spaced_paragraph => self.break_line(),
            "li" => self.item_number = None,
            "ol" | "ul" => drop(self.lists.pop()),
            _ => {}
        }
        let was_signing = self.signature.now();
        for inside in
            [&mut self.quote, &mut self.hidden, &mut self.signature, &mut self.preformatted]
        {
            inside.close(name);
        }
        if was_signing && !self.signature.now() {
            self.rows.gap();
        }
    }

    fn write(&mut self, text: &str) {
        for c in text.chars() {
            let in_space = self.line.is_empty() || self.line.ends_with(' ');
            match c {
                '\n' if self.preformatted.now() => self.break_line(),
                '\u{2028}' | '\u{2029}' => self.break_line(),
                '\r' => {}
                _ if self.line.len() > LONGEST_LINE => {}
                c if c.is_ascii_whitespace() && in_space => {}
                c if c.is_ascii_whitespace() => self.line.push(' '),
                c => self.line.push(c),
            }
        }
    }

    fn end_line(&mut self) {
        if !self.line.is_empty() {
            self.break_line();
        }
    }

    fn break_line(&mut self) {
        if self.quote.now() {
            self.rows.quoted(&self.line);
        } else if let Some(number) = self.item_number.take_if(|_| !self.line.trim().is_empty()) {
            self.rows.line(&format!("{number}. {}", self.line));
        } else {
            self.rows.line(&self.line);
        }
        self.line.clear();
    }
}
