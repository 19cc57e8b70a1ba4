//! Knows "On Monday, Ann wrote:" in any language, by its shape more than by its words.

use super::rows::Row;
use crate::post::Address;

const MOST_ROWS: usize = 4;
const LONGEST: usize = 400;
/// A shorter line would not have been wrapped.
const SHORTEST_WRAPPED: usize = 40;
const OPENERS: &str = "on am le el il em op den dne dnia w på at în";
const WROTE: &str = "wrote,writes,schrieb,écrit,escribió,escriure,escreveu,scritto,schreef,\
    geschreven,skrev,skreiv,kirjoitti,napisał,pisze,napsal,napísal,írta,scris,yazdı,έγραψε,\
    написал,написав,пишет,пише,写道,寫道,書きました,작성,menulis,đã viết,כתב,كتب";

/// The marks of an attribution or of a returned header that a piece of text has.
pub struct Signs {
    /// An address, or our own name.
    pub sender: bool,
    pub address: bool,
    pub date: bool,
    pub time: bool,
    verb: bool,
    /// It ends in a colon or in dashes.
    leads_on: bool,
    /// It starts as "tell blue: " does, and so was typed.
    labelled: bool,
    /// "As I wrote on Monday:" is the writer's own.
    first_person: bool,
}

impl Signs {
    pub fn of(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(LONGEST)];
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
            leads_on: text.trim_end_matches(['*', ' ']).ends_with([':', '\u{ff1a}'])
                || text.ends_with("--"),
            labelled: label.is_some_and(|label| label.split(' ').count() <= 3),
        }
    }

    /// Enough, where a quote follows.
    fn suggest_attribution(&self) -> bool {
        let dated = self.date && self.time;
        self.leads_on
            && !self.labelled
            && (self.verb || self.sender && (self.date || self.time) || dated)
    }

    /// Enough to take all that follows for the original.
    pub fn prove_attribution(&self) -> bool {
        let signs = [self.verb, self.sender, self.date];
        let is_heading = !self.verb && !self.time && !self.address;
        self.suggest_attribution()
            && !self.first_person
            && !is_heading
            && signs.into_iter().filter(|sign| *sign).count() >= 2
    }
}

/// A year of our own times that is not part of a name such as "sweet-1969".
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
    let lines: Vec<&str> = rows.iter().take(MOST_ROWS).map_while(Row::text).collect();
    let first = *lines.first()?;
    let count = lines.iter().position(|line| Signs::of(line).leads_on).map(|last| last + 1);
    let whole = count.map(|count| &lines[..count]).filter(|lines| is_one_line_wrapped(lines));
    if let Some(lines) = whole {
        let signs = Signs::of(&lines.join(" "));
        let named = lines.len() == 1 && signs.sender && signs.leads_on && first.contains('<');
        let suggested = signs.suggest_attribution() || named && !signs.labelled;
        if signs.prove_attribution() || suggested && quoted(lines.len()) {
            return Some(lines.len());
        }
    }
    is_bare(first).then_some(1)
}

/// Gmail once wrote only "2016-03-03 17:21 GMT+01:00 Ann", or a date and an address.
fn is_bare(line: &str) -> bool {
    let signs = Signs::of(line);
    let dated = line.split(' ').next().is_some_and(|word| word.len() > 5 && Signs::of(word).date);
    dated && (line.ends_with('>') && signs.sender || signs.time && line.contains(" GMT"))
        || line.starts_with("Quoting ") && signs.date && signs.time
}

/// Keeps an order typed just above an attribution from being taken for the start of it.
fn is_one_line_wrapped(lines: &[&str]) -> bool {
    let [first, middle @ .., last] = lines else { return true };
    let (start, end) = (Signs::of(first), Signs::of(last));
    let first_word = first.split(' ').next().unwrap_or_default().to_lowercase();
    let opens = OPENERS.split(' ').any(|opener| opener == first_word);
    let long = first.chars().count() >= SHORTEST_WRAPPED;
    let in_address = first.ends_with('<') || lines[1].starts_with('<');
    let begun = start.date && (opens || in_address || long && start.time)
        || start.sender && start.verb
        || start.address && long && (start.date || start.time) && last.split(' ').count() <= 2
        || first.ends_with('<');
    begun && !(start.date && end.date) && middle.iter().all(|line| line.contains(['<', '@', '>']))
}
