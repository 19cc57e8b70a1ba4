//! Tells the lines of a signature from orders, which they can be very like: "4 North Street".

use super::sense::{Link, Sense, Tense};
use super::terms::{Tagged, Term};
use super::tokens::{Token, TokenKind};

const STREETS: &[&str] = &[
    "street",
    "st",
    "road",
    "rd",
    "lane",
    "avenue",
    "ave",
    "drive",
    "parade",
    "terrace",
    "crescent",
    "court",
    "way",
    "boulevard",
    "gardens",
];
/// No unit has so long a number, but a postcode or a telephone has.
const MIN_CODE: u32 = 10_000;

/// Whether a line is an address, a firm or a job: capitals throughout, and words that no order has.
pub(super) fn is_letterhead(line: &Tagged<'_>) -> bool {
    let is_bidden =
        matches!(line.terms.first().map(|term| term.sense), Some(Sense::Verb(_, Tense::Base)));
    let has_link =
        line.terms.iter().any(|term| matches!(term.sense, Sense::Link(link) if link != Link::Of));
    let words = || line.tokens.iter().filter(|token| token.kind == TokenKind::Word);
    let has_capitals = line.typed.contains(char::is_lowercase)
        && words().all(|word| word.has_capital || word.is_word(&["of", "and", "the"]));
    let is_title = has_capitals && line.tokens.get(1).is_some_and(|second| second.text == "of");
    let squares = line.terms.iter().filter(|term| matches!(term.sense, Sense::Square(_)));
    // A postcode has one word that is like a square, and no more.
    if has_link || squares.count() > 1 || is_bidden && !is_title {
        return has_capitals && is_day_in_march(line);
    }

    let is_number =
        |token: &Token| matches!(token.kind, TokenKind::Number(_)) && token.is_in_figures();
    let is_street = matches!(&line.tokens[..], [number, _, street, ..] if is_number(number) && street.is_word(STREETS) && (has_capitals || line.tokens.len() == 3));
    let has_code =
        line.tokens.iter().any(|token| matches!(token.kind, TokenKind::Number(MIN_CODE..)));
    let is_foreign = |term: &Term| {
        term.sense == Sense::Unknown
            || term.sense == Sense::Filler && term.is_loose && term.tokens.start > 0
    };
    let has_title = line.terms.iter().any(|term| {
        line.tokens[term.tokens.start].is_word(&["chief", "head", "director", "manager"])
    });

    // A player may well have the name of a town or a king.
    let is_first_name = matches!((&line.tokens[..], &line.terms[..]), ([_], [name])
        if has_capitals && line.noun(name.sense).is_some_and(|noun| noun.is_vague || noun.is_likely_a_place(line.names)));

    is_street
        || matches!(&line.tokens[..], [only] if is_number(only))
        || is_first_name
        || has_capitals
            && words().count() > 1
            && (has_code || has_title || line.terms.iter().any(is_foreign))
}

/// "March 24", unless the writer has a unit 24.
fn is_day_in_march(line: &Tagged<'_>) -> bool {
    let [month, day] = &line.terms[..] else { return false };
    line.tokens[month.tokens.start].is_word(&["march"])
        && matches!(day.sense, Sense::Number(1..=31))
        && !line.noun_of(day.sense).is_some_and(|noun| noun.is_likely_ours(line.names))
}
