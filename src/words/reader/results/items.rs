//! Cuts a result into pieces that each tell one thing, and gives their words a sense.

use super::Table;
use super::parties::{Party, TypedWord};
use super::vocabulary::{Word, at_a_storm, look_up};
use crate::board::UnitId;
use crate::words::reader::names::{name_key, name_words};
use crate::words::reader::tokens::{Token, TokenKind, tokens};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Item {
    Word(Word),
    Party(Party),
    /// A unit's number, or so many men.
    Number(u32),
    /// A number that can only be men.
    Count(u32),
    /// "4-3".
    Pair(u32, u32),
    /// A figure that cannot be entered as it is, such as "25%" or "2k".
    Odd,
    /// Where somebody retreats to, as typed.
    Place(String),
    Colon,
    Unknown,
}

#[derive(Debug, Default)]
pub(super) struct Piece {
    pub items: Vec<Item>,
    /// Where it is in the line.
    pub span: Range<usize>,
    /// Nothing before it in the line bears on it.
    pub starts_afresh: bool,
    /// It follows a "but".
    pub is_exception: bool,
    pub is_question: bool,
}

impl Item {
    /// Whether it could change a result, and so cannot be passed over.
    pub fn matters(&self) -> bool {
        let is_weighty =
            |word: &Word| word.tells() || matches!(word, Word::Vague | Word::Hedge | Word::Not);
        self.is_figure() || matches!(self, Item::Word(word) if is_weighty(word))
    }

    pub fn is_figure(&self) -> bool {
        matches!(self, Item::Number(_) | Item::Count(_) | Item::Pair(..) | Item::Odd)
    }
}

pub(super) fn pieces(table: &Table, typed: &str) -> Vec<Piece> {
    let mut tokens = tokens(typed, 0);
    if let Some(note) = roster_note(table, typed) {
        tokens.retain(|token| !note.contains(&token.span.start));
    }
    let words: Vec<_> = tokens.iter().map(|token| table.parties.word(typed, token)).collect();
    let mut pieces = Vec::new();
    let mut piece = Piece { starts_afresh: true, ..Piece::default() };

    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let (item, length) = match piece.items.last() {
            Some(Item::Word(Word::Retreat)) if let Some(place) = place(typed, &tokens[at..]) => {
                place
            }
            _ => item(table, typed, &tokens[at..], &words[at..]),
        };
        at += length;

        // "Guards - 400", and "3. lost 8".
        let row = piece.items.strip_prefix(&[Item::Word(Word::Left)]).unwrap_or(&piece.items);
        let is_label = matches!(piece.items[..], [.., Item::Party(_) | Item::Number(_)])
            && !row.iter().any(|it| matches!(it, Item::Word(word) if word.tells()))
            && (typed[token.span.clone()].contains(['-', '\u{2013}', '\u{2014}'])
                || token.kind == TokenKind::Stop && at == 2 && piece.items[0].is_figure());

        // "We won Guards -400".
        let is_minus = matches!(piece.items[..], [.., Item::Party(_)])
            && &typed[token.span.clone()] == "-"
            && typed[token.span.end..].starts_with(|c: char| c.is_ascii_digit());
        // "Guards 2000 -> 1600".
        let is_fall = token.kind == TokenKind::Arrow
            && matches!(piece.items[..], [.., Item::Party(_), Item::Number(_) | Item::Count(_)]);

        let is_stop = matches!(token.kind, TokenKind::Stop | TokenKind::Question);
        if is_fall {
            piece.items.push(Item::Word(Word::DownTo));
        } else if token.is_mark() && is_label || is_minus {
            piece.items.push(Item::Colon);
        } else if is_stop || matches!(item, Item::Word(Word::And | Word::But)) {
            piece.is_question = token.kind == TokenKind::Question;
            let is_exception = item == Item::Word(Word::But);
            let next =
                Piece { starts_afresh: is_stop || is_exception, is_exception, ..Piece::default() };
            pieces.push(std::mem::replace(&mut piece, next));
        } else {
            let start = if piece.items.is_empty() { token.span.start } else { piece.span.start };
            piece.span = start..tokens[at - 1].span.end;
            piece.items.push(item);
        }
    }
    pieces.push(piece);

    // A question mark is for its whole sentence.
    for at in (1..pieces.len()).rev() {
        pieces[at - 1].is_question |= pieces[at].is_question && !pieces[at].starts_afresh;
    }
    for piece in &mut pieces {
        tidy(table, &mut piece.items);

        // "Did we win" needs no question mark.
        let first = tokens.iter().find(|token| token.span.start == piece.span.start);
        piece.is_question |= piece.starts_afresh
            && first.is_some_and(|word| word.is_word(&["did", "was", "is"]))
            && matches!(piece.items[..], [Item::Party(_) | Item::Number(_), Item::Word(_), ..]);
    }
    pieces
}

/// The "(infantry, elite)" of a row that is copied from the sheet.
fn roster_note(table: &Table, typed: &str) -> Option<Range<usize>> {
    let mut units = table.engagement.sides.iter().flat_map(|side| &side.regiments);
    units.find_map(|unit| {
        let start = typed.find(&format!("{} ({}", unit.name, unit.troop_name()))? + unit.name.len();
        Some(start..start + typed[start..].find(')')?)
    })
}

/// What the tokens start with, and how many of them that takes.
fn item(table: &Table, typed: &str, tokens: &[Token], words: &[TypedWord]) -> (Item, usize) {
    let token = &tokens[0];
    let word = look_up(tokens);
    let is_longer = |length: usize, is_whole: bool| {
        word.is_none_or(|(_, other)| length > other || length == other && is_whole)
    };
    if let Some((party, length, _)) =
        table.parties.find(tokens, words).filter(|it| is_longer(it.1, it.2))
    {
        return (Item::Party(party), length);
    }

    let side = |side: Option<usize>| match side {
        Some(side) => Item::Party(Party { sides: vec![side], ..Party::default() }),
        None => Item::Unknown,
    };
    let is_measure = name_words(&table.engagement.setting.counted_in).contains(&name_key(token));
    let is_before_a_number = tokens.get(1).is_some_and(Token::is_in_figures);

    match (token.kind, word) {
        (TokenKind::Colon | TokenKind::Arrow, _) => (Item::Colon, 1),
        _ if token.is_mark() => (Item::Word(Word::And), 1),
        (TokenKind::Number(first), _) => number(typed, first, tokens),
        (TokenKind::Pair(unit, lost), _) => (Item::Pair(unit, lost), 1),
        _ if token.is_word(&["hundred", "thousand"]) => number_in_words(1, 0, tokens),
        _ if token.is_in_figures() && token.kind == TokenKind::Word => (Item::Odd, 1),
        _ if is_measure => (Item::Word(Word::Measure), 1),

        (_, Some((Word::We | Word::Our, length))) => (side(table.own), length),
        (_, Some((Word::They | Word::Their, length))) => (side(table.own.map(|it| 1 - it)), length),
        (_, Some((Word::No, _)))
            if is_before_a_number && typed[token.span.end..].starts_with('.') =>
        {
            (Item::Word(Word::Numbered), 1)
        }
        (_, Some((Word::Hedge, _)))
            if token.is_word(&["will", "shall"])
                && matches!(look_up(&tokens[1..]), Some((Word::Retreat, _))) =>
        {
            (Item::Word(Word::Filler), 1)
        }
        (_, Some((word, length))) => (Item::Word(word), length),
        _ if table.engagement.setting.storm
            && let Some((word, length)) = storm_word(table, tokens) =>
        {
            (Item::Word(word), length)
        }
        // "Badly", "narrowly", "sadly". Those that hedge are in the vocabulary.
        _ if token.text.ends_with("ly") && !token.is_possessive => (Item::Word(Word::Filler), 1),
        _ => (Item::Unknown, 1),
    }
}

/// The fort also goes by its own name.
fn storm_word(table: &Table, tokens: &[Token]) -> Option<(Word, usize)> {
    let name = name_words(&table.engagement.place);
    if !name.is_empty() && tokens.iter().map(name_key).take(name.len()).eq(name.iter().cloned()) {
        return Some((Word::Fort, name.len()));
    }
    Some((at_a_storm(&tokens[0])?, 1))
}

/// The tokens with each number as one, however it is written. A fraction or a percentage becomes a word.
pub(in crate::words::reader) fn with_whole_numbers(typed: &str, tokens: &[Token]) -> Vec<Token> {
    let (mut joined, mut rest) = (Vec::new(), tokens);
    while let Some(first) = rest.first() {
        let (kind, length) = match first.kind {
            TokenKind::Number(value) => match number(typed, value, rest) {
                (Item::Number(value) | Item::Count(value), length) => {
                    (TokenKind::Number(value), length)
                }
                (_, length) => (TokenKind::Word, length),
            },
            kind => (kind, 1),
        };

        joined.push(Token {
            kind,
            span: first.span.start..rest[length - 1].span.end,
            ..first.clone()
        });
        rest = &rest[length..];
    }
    joined
}

/// Reads "1,200" and "1.200" as one number, and refuses a fraction or a percentage.
fn number(typed: &str, first: u32, tokens: &[Token]) -> (Item, usize) {
    if tokens.get(1).is_some_and(|next| next.is_word(&["hundred", "thousand"])) {
        return number_in_words(first, 1, tokens);
    }

    let (mut value, mut length) = (first, 1);
    while let [last, mark, next, ..] = &tokens[length - 1..]
        && next.is_in_figures()
        && (last.span.end, mark.span.end) == (mark.span.start, next.span.start)
        && last.is_in_figures()
    {
        match (&typed[mark.span.clone()], next.kind) {
            ("," | ".", TokenKind::Number(more)) if next.text.len() == 3 => {
                value = value.saturating_mul(1000).saturating_add(more)
            }
            ("." | "/", _) => return (Item::Odd, length + 2),
            _ => break,
        }
        length += 2;
    }

    let is_percentage = typed[tokens[length - 1].span.end..].trim_start().starts_with('%');
    match length {
        _ if is_percentage => (Item::Odd, length),
        1 => (Item::Number(value), 1),
        _ => (Item::Count(value), length),
    }
}

/// "Two thousand four hundred and fifty", of which `length` tokens have given `first`.
fn number_in_words(first: u32, mut length: usize, tokens: &[Token]) -> (Item, usize) {
    let (mut thousands, mut rest) = (0, first);

    loop {
        let is_after_a_scale = length > 0 && tokens[length - 1].is_word(&["hundred", "thousand"]);
        let joint = usize::from(tokens.get(length).is_some_and(|it| it.text == "and"));

        match tokens.get(length + joint).map(|token| (token, token.kind)) {
            Some((token, _)) if joint == 0 && token.text == "hundred" => {
                rest = rest.saturating_mul(100)
            }
            Some((token, _)) if joint == 0 && token.text == "thousand" => {
                thousands = std::mem::take(&mut rest).saturating_mul(1000)
            }
            Some((token, TokenKind::Number(more)))
                if is_after_a_scale && !token.is_in_figures() =>
            {
                rest = rest.saturating_add(more)
            }
            _ => return (Item::Count(thousands.saturating_add(rest)), length),
        }
        length += joint + 1;
    }
}

/// "To Amiens", after a word for retreating. An army's ways out are its own secret, so the name is
/// taken as it is typed.
fn place(typed: &str, tokens: &[Token]) -> Option<(Item, usize)> {
    const LINKS: &[&str] =
        &["to", "on", "upon", "onto", "into", "towards", "toward", "for", "via", ":", ">"];
    const WAYS: &[&str] = &["back", "north", "south", "east", "west"];
    const ENDS: &[&str] = &["and", "but", "in", "with", "after", "under", "if", "please", "then"];

    let start = tokens.iter().position(|it| !it.is_word(WAYS) && !it.is_word(LINKS))?;
    let start = tokens[..start].iter().rposition(|it| it.is_word(LINKS))? + 1;
    let length = tokens[start..]
        .iter()
        .take_while(|it| {
            !it.is_mark() && !it.is_word(ENDS) && (it.has_capital || !it.text.ends_with("ly"))
        })
        .count();

    let (first, last) = (&tokens[start], tokens[start..start + length].last()?);
    Some((Item::Place(typed[first.span.start..last.span.end].to_owned()), start + length))
}

/// Drops the words that add nothing, and makes one item of those that go together.
fn tidy(table: &Table, items: &mut Vec<Item>) {
    use {self::Word::*, Item::*};
    let unit = |number: u32| {
        let units = u16::try_from(number).ok().map(UnitId).into_iter().collect();
        Party(self::Party { units, ..self::Party::default() })
    };
    let is_unit = |party: &self::Party, number: u32| {
        party.units.iter().any(|unit| u32::from(unit.0) == number) && table.unit(number).is_some()
    };

    items.retain(|item| *item != Word(Filler));
    if !matches!(items[..], [.., Party(_), Word(Has), _] | [.., Party(_), Word(Has), _, Word(Measure)] if items.iter().any(Item::is_figure))
    {
        items.retain(|item| *item != Word(Has));
    }

    // "News from the club: we won".
    if let Some(colon) = items.iter().position(|item| *item == Colon)
        && let (lead, told) = items.split_at(colon)
        && lead.contains(&Unknown)
        && !lead.iter().any(Item::matters)
        && told.iter().any(|item| matches!(item, Party(_) | Word(Draw)))
    {
        items.drain(..=colon);
    }

    let mut at = 0;
    while at < items.len() {
        let before = at.checked_sub(1).map(|before| &items[before]);
        let is_object = matches!(before, Some(Word(From | Captured | Destroyed)));

        let (length, item) = match &items[at..] {
            [Word(Numbered), Number(number), ..] => (2, Some(unit(*number))),
            [Number(count) | Count(count), Word(Measure), ..] => (2, Some(Count(*count))),
            [Word(Took), Number(count) | Count(count), Word(Losses), ..] => {
                items.splice(at..at + 3, [Word(Lost), Count(*count)]);
                continue;
            }
            [Word(Lost), Word(Losses | From), ..]
            | [Word(Losses), Word(From), Number(_) | Count(_), ..] => (2, Some(Word(Lost))),

            // A unit as the roster has it: "3 Guards", "Guards (3)".
            [Number(number), Party(party), rest @ ..]
            | [Number(number), Colon, Party(party), rest @ ..]
            | [Party(party), Number(number), rest @ ..]
                if is_unit(party, *number) && (is_object || goes_on(rest)) =>
            {
                (items.len() - at - rest.len(), Some(unit(*number)))
            }
            // "English: Guards 400".
            [Party(whose), Colon, Party(_), _, ..] if at == 0 && whose.units.is_empty() => {
                (2, None)
            }
            // An item of a numbered list.
            [Number(_), Colon, rest @ ..] if at == 0 && rest.len() > 1 && !goes_on(rest) => {
                (2, None)
            }
            [Number(number), Colon, _, ..] => (2, Some(unit(*number))),

            [Word(Numbered | Measure), ..] | [Colon, _, ..] => (1, None),
            _ => {
                at += 1;
                continue;
            }
        };
        items.splice(at..at + length, item);
    }
}

/// Whether these items say something of a unit that stands before them.
fn goes_on(rest: &[Item]) -> bool {
    use self::Word::*;
    match rest {
        [Item::Word(Lost | Losses | DownTo), figure] => figure.is_figure(),
        [Item::Word(Lost | Losses | DownTo), figure, Item::Word(Measure), ..] => figure.is_figure(),
        [
            Item::Number(_) | Item::Count(_),
            Item::Word(From | Lost | Destroyed | Captured),
            _,
            ..,
        ] => false,
        [Item::Number(_) | Item::Count(_) | Item::Colon, ..] => true,
        _ => matches!(rest, [Item::Word(Destroyed | Captured | Unhurt | Escaped)]),
    }
}
