//! Tidies what a person typed: drops signatures and footers, and mends hard-wrapped lines.
//!
//! A line kept in doubt is only chatter, and one dropped may have been an order. So little is dropped.

use super::{
    Unreadable, original,
    rows::{Row, Rows, Stop},
    wrapping,
};

use crate::post::Key;

const MOST_LINES: usize = 1000;
const SENT: &str = "sent ,get outlook,yahoo mail: ,envoyé ,télécharger outlook,von meinem ,gesendet ,\
    diese nachricht wurde ,enviado ,obtener outlook,inviato ,verzonden ,verstuurd ,sendt ,skickat ,\
    wysłane ,lähetetty ,отправлено ";
const DEVICES: &str = "from my ,iphone,ipad,ipod,android,galaxy,samsung,huawei,blackberry,outlook,yahoo,aol,\
    gmail,proton,windows,phone,mobil,móvil,tablet,mail for";
const LONGEST_FOOTER: usize = 100;
const SHORTEST_DISCLAIMER: usize = 100;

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
        lines = wrapping::mend(lines);
    }
    lines.iter_mut().filter(|line| is_disclaimer(line)).for_each(String::clear);
    lines.iter_mut().for_each(Key::blot_out);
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
