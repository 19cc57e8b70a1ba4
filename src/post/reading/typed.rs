//! Tidies what a person typed: drops signatures and footers, and rejoins hard-wrapped lines.
//!
//! A line is kept when in doubt: an extra line is ignored, but a dropped one may have been an order.

use super::{
    Unreadable, original,
    rows::{Cutoff, Row, Rows},
    wrapping,
};

use crate::post::Key;

const MAX_LINES: usize = 1000;
const SENT: &str = "sent ,get outlook,yahoo mail: ,envoyé ,télécharger outlook,von meinem ,gesendet ,\
    diese nachricht wurde ,enviado ,obtener outlook,inviato ,verzonden ,verstuurd ,sendt ,skickat ,\
    wysłane ,lähetetty ,отправлено ";
const DEVICES: &str = "from my ,iphone,ipad,ipod,android,galaxy,samsung,huawei,blackberry,outlook,yahoo,aol,\
    gmail,proton,windows,phone,mobil,móvil,tablet,mail for";
const MAX_FOOTER_BYTES: usize = 100;
const MIN_DISCLAIMER_BYTES: usize = 100;

/// Trimmed lines, with one empty line for each paragraph break or dropped quote between them.
pub type TypedLines = Result<Vec<String>, Unreadable>;

pub fn lines(body: &Rows) -> TypedLines {
    let (rows, cutoff) = original::remove(body);
    let mut lines = without_signatures(rows);
    let count = lines.iter().filter(|line| !line.is_empty()).count();
    if count > MAX_LINES || cutoff == Some(Cutoff::TooMany) {
        return Err(Unreadable::TooManyLines);
    }

    if body.hard_wrapped {
        lines = wrapping::unwrap_lines(lines);
    }
    lines.iter_mut().filter(|line| is_disclaimer(line)).for_each(String::clear);
    lines.iter_mut().for_each(Key::redact_all);

    lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
    lines.pop_if(|last| last.is_empty());
    if lines.first().is_some_and(String::is_empty) {
        lines.remove(0);
    }

    if lines.is_empty() && cutoff == Some(Cutoff::Original) {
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

/// Whether the line is a footer like "Sent from my iPhone".
fn is_footer(line: &str) -> bool {
    let line = line.to_lowercase();
    line.len() <= MAX_FOOTER_BYTES
        && SENT.split(',').any(|sent| line.starts_with(sent))
        && DEVICES.split(',').any(|device| line.contains(device))
}

fn is_disclaimer(line: &str) -> bool {
    let line = line.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| line.contains(word));
    line.len() >= MIN_DISCLAIMER_BYTES
        && !line.starts_with("tell ")
        && has(&["confidential", "privileged"])
        && has(&["intended", "addressee", "in error"])
        && has(&["mail", "message", "communication"])
}
