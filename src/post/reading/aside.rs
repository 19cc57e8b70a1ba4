//! Text of a mail that is not taken as typed, though a player may have typed it.

use crate::post::Key;
use itertools::Itertools;

/// How many words of a line that look like our own may really be the start of what was typed.
const MAX_OVERLAP: usize = 3;
/// Only a line of at least this many letters and digits would have been wrapped.
const MIN_WRAPPED: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aside {
    pub place: Place,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Marked as a quote, above the mail that is answered.
    Indented,
    /// Marked as a quote, in a mail that does not show where ours begins.
    Quoted,
    /// In the mail that is answered.
    Original,
    /// Straight under a quoted line. It is among the typed lines too, but may be that line's end.
    UnderQuote,
    Signature,
    Subject,
}

impl Aside {
    pub(super) fn new(place: Place, text: &str) -> Self {
        let mut text = text.trim_start_matches(['>', '|', ' ']).to_owned();
        Key::redact_all(&mut text);
        Self { place, text }
    }
}

/// What one of our mails said, kept so that a player's words can be told from ours in its quote.
/// It holds only letters and digits, which is all that survives every mail program.
///
/// ```
/// use fieldpost::post::OurWords;
///
/// let ours = OurWords::of("Turn 3", "For example: move 3 to H4", "<p>The ford is held.</p>");
/// assert!(ours.has("> For example: *move 3") && ours.has("the ford"));
/// assert!(!ours.has("move 3 to H5"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OurWords(pub String);

impl OurWords {
    pub fn of(subject: &str, text: &str, html: &str) -> Self {
        let shown =
            html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
        let without_entities = shown.flat_map(|text| {
            let mut pieces = text.split('&');
            let first = pieces.next();
            first
                .into_iter()
                .chain(pieces.map(|piece| piece.split_once(';').map_or(piece, |(_, rest)| rest)))
        });

        let html: String = without_entities.collect();
        Self([subject, text, &html].map(letters_and_digits).join("\n"))
    }

    pub fn has(&self, text: &str) -> bool {
        self.0.contains(&letters_and_digits(text))
    }

    /// Our subject alone.
    pub fn subject(&self) -> Self {
        Self(self.0.lines().next().unwrap_or_default().to_owned())
    }

    /// What a player may have typed on a line that is not all ours: the whole of it, or what
    /// follows our words. The longest comes first.
    pub fn typed_on(&self, line: &str) -> Vec<String> {
        if self.has(line) {
            return Vec::new();
        }

        let words = line.split_whitespace().collect_vec();
        let ours = (1..words.len()).take_while(|count| self.has(&words[..*count].concat())).count();
        let starts = [0].into_iter().chain(ours.saturating_sub(MAX_OVERLAP)..=ours).dedup();
        starts.map(|start| words[start..].join(" ")).filter(|typed| !self.has(typed)).collect()
    }

    /// Takes out of the typed `lines` those that are only the ends of our own, which a mail program
    /// wrapped and left with no quote mark.
    pub fn remove_wrapped_ends(&self, lines: &mut Vec<String>, asides: &[Aside]) {
        let is_under = |aside: &Aside| aside.place == Place::UnderQuote;
        let runs = asides.chunk_by(|one, next| is_under(one) == is_under(next)).collect_vec();

        for (at, run) in runs.iter().enumerate().skip(1).filter(|(_, run)| is_under(&run[0])) {
            let above = runs[at - 1].last().map_or("", |aside| &aside.text);
            let below =
                runs.get(at + 1).and_then(|run| run.first()).map_or("", |aside| &aside.text);
            let ends = run.iter().map(|aside| aside.text.as_str()).join(" ");

            let is_plausible = !below.is_empty() || letters_and_digits(above).len() >= MIN_WRAPPED;
            if is_plausible && self.has(&[above, &ends, below].concat()) {
                run.iter().for_each(|end| remove_last(lines, &end.text));
            }
        }
    }
}

fn remove_last(lines: &mut Vec<String>, unwanted: &str) {
    if let Some(at) = lines.iter().rposition(|line| line == unwanted) {
        lines.remove(at);
    }
}

pub(super) fn letters_and_digits(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
