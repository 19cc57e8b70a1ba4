//! Removes the original: the mail that a reply answers. Its introduction is always removed, and its
//! text too if it has no quote marks.

use super::{
    attribution::{self, Evidence},
    rows::{Cutoff, Row, Rows},
};

/// As in "-----Original Message-----".
const BANNERS: &str = "original message,forwarded message,reply message,ursprüngliche nachricht,\
    original-nachricht,originalnachricht,weitergeleitete nachricht,message d'origine,\
    message original,message transféré,mensaje original,mensaje reenviado,mensagem original,\
    mensagem encaminhada,messaggio originale,messaggio inoltrato,oorspronkelijk bericht,\
    doorgestuurd bericht,ursprungligt meddelande,originalmeddelande,oprindelig meddelelse,\
    opprinnelig melding,alkuperäinen viesti,oryginalna wiadomość,wiadomość oryginalna,\
    původní zpráva,исходное сообщение,пересылаемое сообщение,原始邮件,原始郵件,元のメッセージ,원본 메시지";
const FROM: &str = "from,von,de,da,van,från,fra,frá,od,lähettäjä,feladó,kimden,de la,από,от,від,\
    发件人,寄件者,差出人,送信元,보낸 사람,보낸사람,מאת,من,dari,từ,จาก";
/// Other fields that some programs put first.
const FIRST_FIELDS: &str = "date,sent,subject,to,datum,betreff,sujet,objet,fecha,asunto,\
    gesendet,envoyé,enviado,inviato,verzonden,sendt,skickat";
const MAX_HEADER_ROWS: usize = 24;
const MAX_LABEL_CHARS: usize = 24;
/// A line of this length may have been wrapped.
const LONG_FIELD: usize = 60;

/// The rows that the writer may have typed, and why they end early, if they do.
pub fn remove(body: &Rows) -> (Vec<Row>, Option<Cutoff>) {
    let ends_at_original = body.cutoff == Some(Cutoff::Original);
    let answers_us = ends_at_original || body.rows.contains(&Row::Quote { ours: true });
    let reply = Reply { rows: &body.rows, ends_at_original, answers_us };

    let mut kept = Vec::new();
    let mut at = 0;
    while let Some(row) = body.rows.get(at) {
        let Some((introduction, end)) = reply.introduction(at) else {
            kept.push(row.clone());
            at += 1;
            continue;
        };

        // People type between "Fieldpost wrote:" and the quote, or delete the quote to type there.
        let typed_below = || {
            let typed_above = kept.iter().any(|row: &Row| row.text().is_some());
            reply.comes_to_our_quote(end) || !typed_above && !ends_at_original
        };
        if !(reply.quoted(end) || introduction == Introduction::Attribution && typed_below()) {
            return (kept, Some(Cutoff::Original));
        }

        kept.push(Row::Gap);
        at = end;
    }
    (kept, body.cutoff)
}

/// Whether the body holds the mail that it answers, quoted or not.
pub fn is_in(body: &Rows) -> bool {
    let (rows, cutoff) = remove(body);
    cutoff == Some(Cutoff::Original) || rows.iter().any(|row| matches!(row, Row::Quote { .. }))
}

#[derive(PartialEq, Eq)]
enum Introduction {
    Attribution,
    /// A banner, a returned header, or both.
    Header,
}

struct Reply<'a> {
    rows: &'a [Row],
    ends_at_original: bool,
    answers_us: bool,
}

impl Reply<'_> {
    /// The introduction that starts at this row, and the row after it.
    fn introduction(&self, at: usize) -> Option<(Introduction, usize)> {
        let rows = &self.rows[at..];
        let quoted = |length| self.quoted(at + length);
        let (line, next) = (rows.first()?.text()?, self.past_gap(at + 1));
        let header = || header_length(&self.rows[next..], |_| true);

        // In a language that is not listed, a banner is known by the header under it.
        if is_banner(line) || line.starts_with("---") && line.ends_with("---") && header().is_some()
        {
            let attribution =
                || attribution::length(&self.rows[next..], |length| self.quoted(next + length));
            Some((Introduction::Header, next + header().or_else(attribution).unwrap_or(0)))
        } else if let Some(length) = header_length(rows, |rows| !self.answers_us || quoted(rows)) {
            Some((Introduction::Header, at + length))
        } else {
            attribution::length(rows, quoted).map(|length| (Introduction::Attribution, at + length))
        }
    }

    /// Whether an original is known to begin at this row.
    fn quoted(&self, at: usize) -> bool {
        match self.rows.get(self.past_gap(at)) {
            Some(row) => matches!(row, Row::Quote { .. }),
            None => self.ends_at_original,
        }
    }

    /// Whether our own mail is the next thing quoted, with no other introduction before it.
    fn comes_to_our_quote(&self, from: usize) -> bool {
        let mut rows = self.rows.iter().enumerate().skip(from);
        let next = rows
            .find(|(at, row)| matches!(row, Row::Quote { .. }) || self.introduction(*at).is_some());
        next.is_some_and(|(_, row)| *row == Row::Quote { ours: true })
    }

    fn past_gap(&self, at: usize) -> usize {
        at + usize::from(self.rows.get(at) == Some(&Row::Gap))
    }
}

/// Samsung runs its banner and the returned header together. If this is such a line, what stands before it.
pub fn before_glued_banner(line: &str) -> Option<&str> {
    let (before, rest) = line.split_once("-----")?;
    let (words, after) = rest.trim_start_matches('-').split_once("-----")?;

    let is_glued = !after.trim_matches(['-', ' ']).is_empty();
    (is_glued && is_among(&words.trim().to_lowercase(), BANNERS)).then_some(before.trim_end())
}

fn is_banner(line: &str) -> bool {
    let line = line.to_lowercase();
    let words = line.trim_matches(|c: char| !c.is_alphanumeric());
    let ruled = line.contains("--") || line.contains("__") || line.contains("==");
    words == "begin forwarded message" || ruled && is_among(words, BANNERS)
}

/// How many rows a returned "From: Sent: To: Subject:" block takes, if one starts here.
///
/// Players write "Greene: avoid", and may head a letter "From: General Howe" for fun. So the block
/// must name an address or us, unless it is dated and `likely` for a block of its length.
fn header_length(rows: &[Row], likely: impl Fn(usize) -> bool) -> Option<usize> {
    let first = rows.first()?.text()?;
    let first_label = label(first)?;
    let from = is_among(&first_label, FROM);
    let from_in_any_language = Evidence::of(first).sender && !first_label.starts_with("tell ");
    if !from && !from_in_any_language && !is_among(&first_label, FIRST_FIELDS) {
        return None;
    }

    let (length, fields) = fields(rows);
    let evidence: Vec<Evidence> = fields.iter().map(|field| Evidence::of(field)).collect();
    // We are never the addressee of a mail that is being answered.
    let is_to = |field: &str| label(field).is_some_and(|label| label == "to");
    let sender = evidence
        .iter()
        .zip(&fields)
        .any(|(evidence, field)| evidence.address || evidence.sender && !is_to(field));
    let dated = evidence.iter().any(|evidence| evidence.date || evidence.time);
    let has_from = fields.iter().filter_map(|field| label(field)).any(|it| is_among(&it, FROM));

    let is_header = match fields.len() {
        0 | 1 => false,
        2 => {
            from && sender
                && (dated || label(fields[1]).is_some_and(|it| is_among(&it, FIRST_FIELDS)))
        }
        _ if has_from => sender || dated && likely(length),
        _ => from_in_any_language && (dated || likely(length) && fields.len() > 3),
    };
    is_header.then_some(length)
}

/// The labelled lines at the start of these rows, and how many rows they take.
fn fields(rows: &[Row]) -> (usize, Vec<&str>) {
    // Outlook may double every line break.
    let doubled = rows.get(1) == Some(&Row::Gap);
    let mut fields: Vec<&str> = Vec::new();
    let mut length = 0;
    let first_label = rows.first().and_then(Row::text).and_then(label);

    for (at, row) in rows.iter().enumerate().take(MAX_HEADER_ROWS) {
        let wrapped = at == length && fields.last().is_some_and(|last| last.len() >= LONG_FIELD);
        match row {
            Row::Gap if doubled => continue,
            // A second From starts another block.
            Row::Text(line) if at > 0 && label(line) == first_label => break,
            Row::Text(line) if label(line).is_some() => fields.push(line),
            Row::Text(line) if wrapped || line.contains('@') => {}
            _ => break,
        }
        length = at + 1;
    }
    (length, fields)
}

/// The few words before a colon, in lower case and without the stars that stand for bold.
fn label(line: &str) -> Option<String> {
    let label = line.split_once([':', '\u{ff1a}'])?.0.trim_matches(['*', ' ']);
    let wordy = !label.contains(|c: char| c.is_ascii() && !c.is_alphabetic() && !" -.".contains(c));
    let short = (1..=MAX_LABEL_CHARS).contains(&label.chars().count());
    (wordy && short).then(|| label.to_lowercase())
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(',').any(|listed| listed == word)
}
