//! Recognises an attribution ("On Monday, Ann wrote:") in any language, mostly by its shape.

use super::rows::Row;
use crate::post::Address;

const MAX_ROWS: usize = 4;
const MAX_BYTES: usize = 400;
/// A shorter line would not have been wrapped.
const MIN_WRAPPED_CHARS: usize = 40;
const OPENERS: &str = "on am le el il em op den dne dnia w på at în";
const WROTE: &str = "wrote,writes,schrieb,écrit,escribió,escriure,escreveu,scritto,schreef,\
    geschreven,skrev,skreiv,kirjoitti,napisał,pisze,napsal,napísal,írta,scris,yazdı,έγραψε,\
    написал,написав,пишет,пише,写道,寫道,書きました,작성,menulis,đã viết,כתב,كتب";

/// The features of a piece of text that suggest an attribution or a quoted header.
pub struct Evidence {
    /// An address, or our own name.
    pub sender: bool,
    pub address: bool,
    pub date: bool,
    pub time: bool,
    verb: bool,
    /// It ends in a colon or in dashes.
    introduces: bool,
    /// It starts with a label, like "tell blue: ", and so was typed.
    labelled: bool,
    /// It is the writer's own sentence, like "As I wrote on Monday:".
    first_person: bool,
}

impl Evidence {
    pub fn of(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        let lower = text.to_lowercase();
        let shape: String =
            text.chars().map(|c| if c.is_ascii_digit() { '9' } else { c }).collect();
        let dates = ["9/9/99", "9/99/99", "9.99.99", "9-99-99", "9/99/9"];
        let label = text.split_once(": ").map(|(label, _)| label);
        let address = Address::appears_in(text);

        Self {
            address,
            first_person: text.contains("I wrote") && !text.starts_with("On "),
            sender: address || text.contains("Fieldpost"),
            date: has_year(text) || dates.iter().any(|date| shape.contains(date)),
            time: shape.contains("9:99"),
            verb: WROTE.split(',').any(|verb| lower.contains(verb)),
            introduces: text.trim_end_matches(['*', ' ']).ends_with([':', '\u{ff1a}'])
                || text.ends_with("--"),
            labelled: label.is_some_and(|label| label.split(' ').count() <= 3),
        }
    }

    /// Whether it could be a piece of an attribution or of a returned header.
    pub fn may_be_heading(&self) -> bool {
        self.sender || self.date
    }

    /// Weak evidence, which is enough only if a quote follows.
    fn suggests_attribution(&self) -> bool {
        let dated = self.date && self.time;
        self.introduces
            && !self.labelled
            && (self.verb || self.sender && (self.date || self.time) || dated)
    }

    /// Strong evidence, which is enough to treat all that follows as the original.
    pub fn proves_attribution(&self) -> bool {
        let evidence = [self.verb, self.sender, self.date];
        let is_heading = !self.verb && !self.time && !self.address;
        self.suggests_attribution()
            && !self.first_person
            && !is_heading
            && evidence.into_iter().filter(|sign| *sign).count() >= 2
    }
}

/// Whether the text has a recent year that is not part of a name such as "sweet-1969".
fn has_year(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.any(|word| {
        let year = word.split('-').next().unwrap_or_default();
        year.len() == 4 && year.parse().is_ok_and(|year: u32| (1990..2200).contains(&year))
    })
}

/// How many rows an attribution takes, if one starts here. `quoted` says whether an original is
/// known to begin after so many rows.
pub fn length(rows: &[Row], quoted: impl Fn(usize) -> bool) -> Option<usize> {
    let lines: Vec<&str> = rows.iter().take(MAX_ROWS).map_while(Row::text).collect();
    let first = *lines.first()?;

    let count = lines.iter().position(|line| Evidence::of(line).introduces).map(|last| last + 1);
    let whole = count.map(|count| &lines[..count]).filter(|lines| is_one_line_wrapped(lines));
    if let Some(lines) = whole {
        let evidence = Evidence::of(&lines.join(" "));
        let named =
            lines.len() == 1 && evidence.sender && evidence.introduces && first.contains('<');
        let suggested = evidence.suggests_attribution() || named && !evidence.labelled;
        if evidence.proves_attribution() || suggested && quoted(lines.len()) {
            return Some(lines.len());
        }
    }
    is_bare(first).then_some(1)
}

/// Gmail once wrote only "2016-03-03 17:21 GMT+01:00 Ann", or a date and an address.
fn is_bare(line: &str) -> bool {
    let evidence = Evidence::of(line);
    let dated =
        line.split(' ').next().is_some_and(|word| word.len() > 5 && Evidence::of(word).date);
    dated && (line.ends_with('>') && evidence.sender || evidence.time && line.contains(" GMT"))
        || line.starts_with("Quoting ") && evidence.date && evidence.time
}

/// Keeps an order typed just above an attribution from being taken for the start of it.
fn is_one_line_wrapped(lines: &[&str]) -> bool {
    let [first, middle @ .., last] = lines else { return true };
    let (start, end) = (Evidence::of(first), Evidence::of(last));
    let first_word = first.split(' ').next().unwrap_or_default().to_lowercase();
    let opens = OPENERS.split(' ').any(|opener| opener == first_word);
    let long = first.chars().count() >= MIN_WRAPPED_CHARS;
    let in_address = first.ends_with('<') || lines[1].starts_with('<');

    let begun = start.date && (opens || in_address || long && start.time)
        || start.sender && start.verb
        || start.address && long && (start.date || start.time) && last.split(' ').count() <= 2
        || first.ends_with('<');
    begun && !(start.date && end.date) && middle.iter().all(|line| line.contains(['<', '@', '>']))
}
