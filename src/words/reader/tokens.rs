//! Cuts a line into words, numbers, squares and marks, however a phone or a dictation spelt them.

use crate::board::Square;
use crate::words::line::{continues_word, fold_letter, is_apostrophe};
use std::ops::Range;

/// A run of numbers such as "3-5" names no more units than this.
const MAX_RUN: u32 = 30;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Token {
    pub kind: TokenKind,
    /// Lower-case ASCII, without any "'s".
    pub text: String,
    /// Where it is in the typed line.
    pub span: Range<usize>,
    pub has_capital: bool,
    pub is_possessive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TokenKind {
    Word,
    /// In figures or in words; its text says which.
    Number(u32),
    Ordinal(u32),
    /// "3-5", with no spaces.
    Pair(u32, u32),
    Square(Square),
    /// Also a dash or a slash.
    Comma,
    Colon,
    Arrow,
    /// The end of a sentence, or a semicolon.
    Stop,
    Question,
}

impl Token {
    pub fn is_word(&self, words: &[&str]) -> bool {
        words.contains(&self.text.as_str())
    }

    pub fn is_in_figures(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn is_mark(&self) -> bool {
        use TokenKind::*;
        matches!(self.kind, Comma | Colon | Arrow | Stop | Question)
    }
}

/// `columns` is how many the game's map has, and zero for a map with no squares.
pub(super) fn tokens(typed: &str, columns: u8) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(typed.len() / 4 + 2);
    let mut rest = typed.char_indices().peekable();

    while let Some((start, letter)) = rest.next() {
        if !letter.is_alphanumeric() {
            let mark = mark(letter, &typed[..start], &typed[start + letter.len_utf8()..], &tokens);
            tokens.extend(
                mark.map(|(kind, text)| plain(kind, text, start..start + letter.len_utf8())),
            );
            continue;
        }

        let mut end = start + letter.len_utf8();
        while let Some((at, next)) = rest.next_if(|&(_, next)| continues_word(next)) {
            end = at + next.len_utf8();
        }
        push_word(&typed[start..end], start, &mut tokens);
    }

    join_tokens(tokens, typed, columns)
}

fn plain(kind: TokenKind, text: &str, span: Range<usize>) -> Token {
    Token { kind, text: text.to_owned(), span, has_capital: false, is_possessive: false }
}

fn mark(
    letter: char,
    before: &str,
    after: &str,
    so_far: &[Token],
) -> Option<(TokenKind, &'static str)> {
    const ABBREVIATIONS: &[&str] = &[
        "st", "ft", "gen", "genl", "lt", "col", "capt", "maj", "brig", "mr", "mrs", "sgt", "regt",
        "rgt", "coy", "co", "bn", "inf", "cav", "vs", "v", "mt", "sq", "adv", "ste", "gds",
    ];
    // Bullets and arrows at the start of a line belong to a list.
    let last = so_far.last()?;
    let is_spaced = before.ends_with(char::is_whitespace) || after.starts_with(char::is_whitespace);

    Some(match letter {
        '.' if last.is_word(ABBREVIATIONS) && !before.ends_with(char::is_whitespace) => {
            return None;
        }
        // "No. 3", and "2nd Conn. to the farm".
        '.' if last.text == "no" && after.trim_start().starts_with(char::is_numeric) => {
            return None;
        }
        '.' if last.has_capital
            && last.text.len() <= 4
            && after.trim_start().starts_with("to ") =>
        {
            return None;
        }
        '.' | '!' | ';' | '\u{2026}' | '\u{3002}' => (TokenKind::Stop, "."),
        '?' => (TokenKind::Question, "?"),
        ':' | '=' if !after.starts_with('>') => (TokenKind::Colon, ":"),
        '>' | '\u{2192}' | '\u{21d2}' | '\u{27a1}' | '\u{2794}'
            if last.kind != TokenKind::Arrow =>
        {
            (TokenKind::Arrow, ">")
        }
        '&' | '+' => (TokenKind::Word, "and"),
        '@' if is_spaced => (TokenKind::Word, "at"),
        '-' if !is_spaced || after.trim_start_matches('-').starts_with('>') => return None,
        ',' | '\u{ff0c}' | '/' | '|' | '-' | '\u{2013}' | '\u{2014}' if !last.is_mark() => {
            (TokenKind::Comma, ",")
        }
        _ => return None,
    })
}

/// Puts commas round each aside in brackets. The 21 of "the Fusiliers (21)" is too short to be one.
pub(super) fn set_off_asides(tokens: &mut Vec<Token>, typed: &str) {
    for (open, _) in typed.match_indices('(') {
        let Some((inside, _)) = typed[open..].split_once(')') else { return };
        if inside.split_whitespace().count() < 3 {
            continue;
        }

        for bracket in [open, open + inside.len()] {
            let at = tokens.partition_point(|token| token.span.start < bracket);
            if at > 0 && !tokens[at - 1].is_mark() && tokens.get(at).is_some_and(|it| !it.is_mark())
            {
                tokens.insert(at, plain(TokenKind::Comma, ",", bracket..bracket + 1));
            }
        }
    }
}

/// Adds a word, as two if it is a contraction.
fn push_word(raw: &str, start: usize, tokens: &mut Vec<Token>) {
    let (head, tail) = match raw.rsplit_once(is_apostrophe) {
        // "L'Auberge" is the Auberge.
        Some(("l" | "L" | "d" | "D", name)) if name.len() > 2 => (name, None),
        Some((head, tail)) if tail.len() <= 2 => (head, Some(tail.to_ascii_lowercase())),
        _ => (raw, None),
    };
    let mut text = fold_word(head);
    if let Some(word) = spelt_out(&text) {
        text = word.to_owned();
    }
    let mut is_possessive = false;

    let second = match (text.as_str(), tail.as_deref()) {
        (_, None) => None,
        ("let", Some("s")) => Some("us"),
        (
            "it" | "that" | "he" | "she" | "what" | "who" | "there" | "here" | "where" | "how"
            | "when",
            Some("s"),
        ) => Some("is"),
        (_, Some("s" | "")) => {
            is_possessive = true;
            None
        }
        (_, Some("t")) => {
            text = match text.as_str() {
                "won" => "will".to_owned(),
                "shan" => "shall".to_owned(),
                "can" => text,
                _ => text.trim_end_matches('n').to_owned(),
            };
            Some("not")
        }
        (_, Some("ll")) => Some("will"),
        (_, Some("m")) => Some("am"),
        (_, Some("re")) => Some("are"),
        (_, Some("ve")) => Some("have"),
        (_, Some("d")) => Some("would"),
        (_, Some(other)) => {
            text.push_str(&fold_word(other));
            None
        }
    };

    let (text, second) =
        without_apostrophe(&text).map_or((text, second), |(one, two)| (one.to_owned(), Some(two)));
    let span = start..start + raw.len();
    if !text.is_empty() {
        let has_capital = raw.starts_with(char::is_uppercase);
        tokens.push(Token {
            kind: kind_of(&text),
            text,
            span: span.clone(),
            has_capital,
            is_possessive,
        });
    }
    tokens.extend(second.map(|word| plain(TokenKind::Word, word, span)));
}

fn fold_word(raw: &str) -> String {
    if raw.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return raw.to_ascii_lowercase();
    }

    let mut folded = String::with_capacity(raw.len());
    let mut letters = raw.chars().peekable();
    while let Some(letter) = letters.next() {
        fold_letter(letter, letters.peek().copied(), &mut folded);
    }
    folded
}

/// The short words that thumbs abbreviate or scramble. They are too short to be found by their spelling.
fn spelt_out(word: &str) -> Option<&'static str> {
    Some(match word {
        "u" => "you",
        "ur" => "your",
        "shoud" | "shuld" | "shld" => "should",
        "bc" | "becuase" | "becasue" | "becos" => "because",
        "wat" | "wot" | "wht" => "what",
        "teh" | "hte" | "th" => "the",
        "adn" | "nad" | "nd" => "and",
        "wiht" | "wth" | "wit" => "with",
        "ot" => "to",
        "aftr" | "afer" => "after",
        "thn" | "tehn" => "then",
        _ => return None,
    })
}

/// The two words of a contraction that was typed with no apostrophe.
fn without_apostrophe(word: &str) -> Option<(&'static str, &'static str)> {
    Some(match word {
        "dont" => ("do", "not"),
        "doesnt" => ("does", "not"),
        "didnt" => ("did", "not"),
        "cant" | "cannot" => ("can", "not"),
        "wont" => ("will", "not"),
        "isnt" => ("is", "not"),
        "arent" => ("are", "not"),
        "wasnt" => ("was", "not"),
        "havent" => ("have", "not"),
        "hasnt" => ("has", "not"),
        "mustnt" => ("must", "not"),
        "shouldnt" => ("should", "not"),
        "wouldnt" => ("would", "not"),
        "couldnt" => ("could", "not"),
        "im" => ("i", "am"),
        "ive" => ("i", "have"),
        "youre" => ("you", "are"),
        "theyre" => ("they", "are"),
        "hes" => ("he", "is"),

        "theres" => ("there", "is"),
        "thats" => ("that", "is"),
        "whats" => ("what", "is"),
        "whos" => ("who", "is"),
        "wheres" => ("where", "is"),

        "gimme" => ("give", "me"),
        "lemme" => ("let", "me"),
        "gonna" => ("going", "to"),
        "wanna" => ("want", "to"),
        _ => return None,
    })
}

fn kind_of(word: &str) -> TokenKind {
    const NUMBERS: [&str; 21] = [
        "zero",
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve",
        "thirteen",
        "fourteen",
        "fifteen",
        "sixteen",
        "seventeen",
        "eighteen",
        "nineteen",
        "twenty",
    ];
    const ORDINALS: [&str; 20] = [
        "first",
        "second",
        "third",
        "fourth",
        "fifth",
        "sixth",
        "seventh",
        "eighth",
        "ninth",
        "tenth",
        "eleventh",
        "twelfth",
        "thirteenth",
        "fourteenth",
        "fifteenth",
        "sixteenth",
        "seventeenth",
        "eighteenth",
        "nineteenth",
        "twentieth",
    ];
    const TENS: [&str; 7] = ["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

    let figures = word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len());
    if figures > 0 {
        let number = word[..figures].parse().unwrap_or(u32::MAX);
        return match &word[figures..] {
            "" => TokenKind::Number(number),
            "st" | "nd" | "rd" | "th" | "d" => TokenKind::Ordinal(number),
            _ => TokenKind::Word,
        };
    }

    let place_in =
        |words: &[&str]| words.iter().position(|known| *known == word).map(|index| index as u32);
    (place_in(&NUMBERS).map(TokenKind::Number))
        .or_else(|| place_in(&TENS).map(|index| TokenKind::Number(30 + 10 * index)))
        .or_else(|| place_in(&ORDINALS).map(|index| TokenKind::Ordinal(index + 1)))
        .unwrap_or(TokenKind::Word)
}

/// Makes one token of "twenty two", "3-5", "H 4" and "aitch four", and finds the squares.
fn join_tokens(tokens: Vec<Token>, typed: &str, columns: u8) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut tokens = tokens.into_iter().peekable();

    while let Some(mut token) = tokens.next() {
        if let Some(square) = square(&token.text, columns).filter(|_| token.kind == TokenKind::Word)
        {
            token.kind = TokenKind::Square(square);
        }

        let kind = joined.last().and_then(|last| {
            let between = typed.get(last.span.end..token.span.start).unwrap_or_default();
            joint_kind(last, &token, between, tokens.peek(), columns)
        });
        match (joined.last_mut(), kind) {
            (Some(last), Some(kind)) => {
                last.kind = kind;
                last.text.push_str(&token.text);
                last.span.end = token.span.end;
            }
            _ => joined.push(token),
        }
    }
    joined
}

fn joint_kind(
    first: &Token,
    second: &Token,
    between: &str,
    next: Option<&Token>,
    columns: u8,
) -> Option<TokenKind> {
    use TokenKind::*;
    let is_tens = |number: u32| number >= 20 && number.is_multiple_of(10) && !first.is_in_figures();

    match (first.kind, second.kind) {
        (Number(tens), Number(units @ 1..=9)) if is_tens(tens) && !second.is_in_figures() => {
            Some(Number(tens + units))
        }
        (Number(tens), Ordinal(units @ 1..=9)) if is_tens(tens) && !second.is_in_figures() => {
            Some(Ordinal(tens + units))
        }
        (Number(from), Number(to)) if between == "-" => Some(Pair(from, to)),
        (Word, Number(row)) if !first.is_possessive => {
            // "A 2 square advance", "30 v 9" and "N 2 squares" name no square.
            let counts = next.is_some_and(|next| {
                next.is_word(&["square", "squares", "step", "steps", "man", "day", "turn"])
            });
            let is_word = first.is_word(&["a", "v"])
                && !first.has_capital
                && next.is_some_and(|next| !next.is_mark());
            let column = column_letter(&first.text).filter(|_| !counts && !is_word)?;
            square(&format!("{column}{row}"), columns)
                .filter(|square| square.col < columns)
                .map(Square)
        }
        _ => None,
    }
}

/// A letter as it is typed, dictated or spelt over a radio.
fn column_letter(word: &str) -> Option<char> {
    const SPOKEN: [&str; 16] = [
        "alpha alfa",
        "bravo bee",
        "charlie see sea cee",
        "delta dee",
        "echo ee",
        "foxtrot eff",
        "golf gee",
        "hotel aitch haitch",
        "india eye aye",
        "juliet juliett jay",
        "kilo kay",
        "lima el ell",
        "mike em",
        "november en",
        "oscar oh",
        "papa pee pea",
    ];

    match word.as_bytes() {
        [letter] => Some(char::from(*letter)),
        _ => ('a'..)
            .zip(SPOKEN)
            .find(|(_, names)| names.split(' ').any(|name| name == word))
            .map(|(letter, _)| letter),
    }
}

/// A word as a square, even one that is off the map.
fn square(word: &str, columns: u8) -> Option<Square> {
    let letters = word.find(|letter: char| letter.is_ascii_digit())?;
    let most_letters = match columns {
        0 => 0,
        1..=26 => 1,
        _ => 2,
    };
    ((1..=most_letters).contains(&letters) && word != "x2").then(|| word.parse().ok())?
}

/// The numbers of a run such as "3-5", if that is what the pair is.
pub(super) fn run(from: u32, to: u32) -> Option<std::ops::RangeInclusive<u32>> {
    (from < to && to - from < MAX_RUN).then_some(from..=to)
}
