//! How each mail program writes a reply.

use crate::{html, mail_of, multipart, plain};
use itertools::Itertools;

const ATTRIBUTION: &str = "On Mon, Jan 4, 2027 at 12:00 PM Fieldpost <umpire@game.test> wrote:";
const GERMAN_HEADER: &str = "Von: Fieldpost <umpire@game.test>\n\
    Gesendet: Montag, 4. Januar 2027 12:00\nAn: Ann\nBetreff: Camden, turn 3";

/// A mail of ours, in the forms from which programs quote it.
#[derive(Debug)]
pub struct Original {
    pub text: String,
    pub html: String,
    /// The HTML, made into text again.
    pub converted: String,
}

#[derive(Clone, Copy, Debug, strum::EnumIter)]
pub enum Program {
    Gmail,
    GmailInPlainText,
    IPhone,
    AppleMailWithPhoto,
    Thunderbird,
    MuttBelow,
    MuttInside,
    OutlookOnTheWeb,
    OutlookInWord,
    OutlookInPlainText,
    OutlookExpress,
    Yahoo,
    YahooInPlainText,
    /// Returns the mail with no mark at all, as some auto-responders do.
    Echo,
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('\n', "<br>")
}

fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("> {line}")).join("\n")
}

impl Program {
    pub fn reply(self, original: &Original, orders: &[String]) -> String {
        let Original { text, html: page, converted } = original;
        let typed = orders.join("\n");
        let each = |open: &str, close: &str| -> String {
            orders.iter().map(|order| format!("{open}{}{close}", escaped(order))).collect()
        };
        let (divs, wrote, header) =
            (each("<div>", "</div>"), escaped(ATTRIBUTION), escaped(GERMAN_HEADER));
        let gmail_text = plain(&format!(
            "{typed}\n\n{}\n\n{}",
            ATTRIBUTION.replace('<', "<\n"),
            quoted(converted)
        ));
        let cited = format!("<blockquote type=\"cite\">{wrote}<br>{page}</blockquote>");
        let part = match self {
            Program::Gmail => {
                let quote = format!(
                    "<div class=gmail_attr>{wrote}<br></div><blockquote>{page}</blockquote>"
                );
                let rich = html(&format!("{divs}<br><div class=gmail_quote>{quote}</div>"));
                multipart("alternative", &[&gmail_text, &rich])
            }
            Program::GmailInPlainText => gmail_text,
            Program::IPhone => html(&format!("{divs}<div>Sent from my iPhone</div>{cited}")),
            Program::AppleMailWithPhoto => multipart(
                "mixed",
                &[&html(&cited), "Content-Type: image/jpeg\n\nJFIF", &html(&divs)],
            ),
            Program::Thunderbird => {
                let flowed = quoted(&textwrap::fill(text, 70));
                let body = format!(
                    "{typed}\n\nAm 04.01.27 um 12:00 schrieb Fieldpost:\n{flowed}\n\n-- \nAnn"
                );
                format!("Content-Type: text/plain; charset=utf-8; format=flowed\n\n{body}")
            }
            Program::MuttBelow => plain(&format!("{ATTRIBUTION}\n{}\n{typed}", quoted(text))),
            Program::MuttInside => {
                let quote = quoted(text);
                let lines: Vec<&str> = quote.lines().collect();
                let pieces = lines
                    .chunks(lines.len().div_ceil(orders.len() + 1))
                    .map(|piece| piece.join("\n"));
                plain(&format!("{ATTRIBUTION}\n{}", pieces.interleave(orders.to_vec()).join("\n")))
            }
            Program::OutlookOnTheWeb => {
                html(&format!("{divs}<hr><div id=divRplyFwdMsg>{header}</div>{page}"))
            }
            Program::OutlookInWord => {
                let paragraphs = each("<p class=MsoNormal>", "<o:p></o:p></p>");
                html(&format!(
                    "{paragraphs}<div style='border-top:solid'><p>{header}</p></div>{page}"
                ))
            }
            Program::OutlookInPlainText => plain(
                &format!("{typed}\n________________\n{GERMAN_HEADER}\n\n{converted}")
                    .replace('\n', "\n\n"),
            ),
            Program::OutlookExpress => {
                let rewrapped = textwrap::fill(&quoted(text), 72);
                plain(&format!(
                    "{typed}\n----- Original Message -----\n{GERMAN_HEADER}\n\n{rewrapped}"
                ))
            }
            Program::Yahoo => {
                html(&format!("{divs}<div class=\"ydp1yahoo_quoted\">{wrote}{page}</div>"))
            }
            Program::YahooInPlainText => plain(&format!("{typed}\n   {ATTRIBUTION}  {converted}")),
            Program::Echo => plain(&format!("{typed}\n{text}")),
        };
        mail_of(&part)
    }
}
