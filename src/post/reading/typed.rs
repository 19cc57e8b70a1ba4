//! Tidies what a person typed: drops signatures and footers, and mends hard-wrapped lines.
//!
//! A line kept in doubt is only chatter, and one dropped may have been an order. So little is dropped.

use super::{
    Unreadable, original,
    rows::{Row, Rows, Stop},
};

const MOST_LINES: usize = 1000;
/// Programs that wrap text do so between these columns.
const NARROWEST_WRAP: usize = 72;
const WIDEST_WRAP: usize = 80;
const SENT: &str = "sent ,get outlook,envoyé ,télécharger outlook,von meinem ,gesendet ,\
    diese nachricht wurde ,enviado ,obtener outlook,inviato ,verzonden ,verstuurd ,sendt ,skickat ,\
    wysłane ,lähetetty ,отправлено ";
const DEVICES: &str = "from my ,iphone,ipad,ipod,android,galaxy,samsung,huawei,blackberry,outlook,yahoo,aol,\
    gmail,proton,windows,phone,mobil,móvil,tablet,mail for";
const LONGEST_FOOTER: usize = 100;
const SHORTEST_DISCLAIMER: usize = 100;
/// No line that a person has finished ends in one of these.
const DANGLING: &str = "a an and as at but by could for from i if in into is may might not of on \
    or shall should that the to via we will with won't would you";

/// Trimmed lines, with one empty line for each paragraph break or dropped quote between them.
pub type Typed = Result<Vec<String>, Unreadable>;

pub fn lines(body: &Rows) -> Typed {
    let (rows, stop) = original::remove(body);
    let mut lines = without_signatures(rows);
    let count = lines.iter().filter(|line| !line.is_empty()).count();
    if count > MOST_LINES || stop == Some(Stop::TooMany) {
        return Err(Unreadable::TooManyLines);
    }
    if body.hard_wrapped {
        lines = unwrap(lines);
    }
    lines.iter_mut().filter(|line| is_disclaimer(line)).for_each(String::clear);
    lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
    lines.pop_if(|last| last.is_empty());
    if lines.first().is_some_and(String::is_empty) {
        lines.remove(0);
    }
    if lines.is_empty() && stop == Some(Stop::Original) {
        return Err(Unreadable::TypedBelow);
    }
    Ok(lines)
}

/// A signature ends with its paragraph, since people also type below it.
fn without_signatures(rows: Vec<Row>) -> Vec<String> {
    let mut in_signature = false;
    let line = |row| match row {
        Row::Text(line) if !in_signature && !is_footer(&line) => line,
        Row::Text(_) => String::new(),
        other => {
            in_signature = other == Row::SignatureMark;
            String::new()
        }
    };
    rows.into_iter().map(line).collect()
}

/// "Sent from my iPhone" and its kin.
fn is_footer(line: &str) -> bool {
    let line = line.to_lowercase();
    line.len() <= LONGEST_FOOTER
        && SENT.split(',').any(|sent| line.starts_with(sent))
        && DEVICES.split(',').any(|device| line.contains(device))
}

fn is_disclaimer(line: &str) -> bool {
    let line = line.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| line.contains(word));
    line.len() >= SHORTEST_DISCLAIMER
        && !line.starts_with("tell ")
        && has(&["confidential", "privileged"])
        && has(&["intended", "addressee", "in error"])
        && has(&["mail", "message", "communication"])
}

fn unwrap(lines: Vec<String>) -> Vec<String> {
    if lines.iter().any(|line| line.chars().count() > WIDEST_WRAP && !line.contains("://")) {
        return lines;
    }
    let mut mended: Vec<String> = Vec::new();
    let mut before = "";
    for line in &lines {
        match mended.last_mut() {
            Some(start) if goes_on(before, line) => start.extend([" ", line]),
            _ => mended.push(line.clone()),
        }
        before = line;
    }
    mended
}

/// Whether it was the mail program, and not the writer, who ended `line`.
fn goes_on(line: &str, next: &str) -> bool {
    let Some(next_word) = next.split_whitespace().next() else { return false };
    let would_have_fitted = line.chars().count() + 1 + next_word.chars().count() <= NARROWEST_WRAP;
    if would_have_fitted || line.is_empty() || line.ends_with(['.', '!', '?', ':', ')']) {
        return false;
    }
    let last_word =
        line.rsplit(' ').next().unwrap_or_default().to_lowercase().replace('\u{2019}', "'");
    line.ends_with(',') || DANGLING.split(' ').any(|word| word == last_word) || !starts_afresh(next)
}

/// Like an item of a list, "3 forward", "move 3 to H4" or "tell blue: ...".
fn starts_afresh(line: &str) -> bool {
    let mut start = line.split_whitespace().take(2).peekable();
    let goes_on = start.peek().is_some_and(|first| DANGLING.split(' ').any(|word| word == *first));
    let numbered = |word: &str| !word.starts_with(char::is_alphabetic) || word.ends_with(':');
    !goes_on && start.any(numbered)
}
