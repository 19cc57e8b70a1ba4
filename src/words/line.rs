//! Text as plain words, for comparing names and for the few replies that must be exact.

/// A line's words, without the manners round them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line(Vec<String>);

impl Line {
    pub fn new(typed: &str) -> Self {
        const MANNERS: [&str; 6] = ["please", "pls", "thanks", "thx", ",", ":"];
        let mut words = words_of(typed.trim_start_matches(|c: char| !c.is_alphanumeric()));

        while words.len() > 1 && words.last().is_some_and(|word| MANNERS.contains(&word.as_str())) {
            words.pop();
        }
        while words.len() > 1 && matches!(words[0].as_str(), "please" | ",") {
            words.remove(0);
        }
        Self(words)
    }

    /// Lower-case ASCII, with each comma and colon a word of its own.
    pub fn words(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }
}

/// A name in the form that a line's words have, joined by spaces: "St. John's" is "st johns".
pub fn fold(name: &str) -> String {
    words_of(name).join(" ")
}

fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(text.len() + 8);
    let mut letters = text.chars().peekable();

    while let Some(letter) = letters.next() {
        match letter {
            ',' | ';' | '\u{ff0c}' => spaced.push_str(" , "),
            ':' => spaced.push_str(" : "),
            '&' => spaced.push_str(" and "),
            '-' | '\u{2010}' | '\u{2011}' => spaced.push('-'),
            _ if continues_word(letter) => {
                fold_letter(letter, letters.peek().copied(), &mut spaced)
            }
            _ => spaced.push(' '),
        }
    }

    let words = spaced.split_whitespace().map(|word| word.trim_matches('-'));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

pub(super) fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '\u{2018}' | '\u{2019}' | '\u{2bc}' | '`')
}

/// Invisible marks and loose accents must not part a word.
pub(super) fn continues_word(letter: char) -> bool {
    letter.is_alphanumeric()
        || is_apostrophe(letter)
        || matches!(letter, '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Adds a letter or a figure as lower-case ASCII, and drops anything else.
pub(super) fn fold_letter(letter: char, next: Option<char>, folded: &mut String) {
    if letter.is_ascii() {
        return folded.extend(letter.is_ascii_alphanumeric().then(|| letter.to_ascii_lowercase()));
    }

    let starts_a_square = next.is_some_and(|next| next.is_ascii_digit());
    let letter = if starts_a_square { by_shape(letter) } else { letter };

    let plain = deunicode::deunicode_char(letter).filter(|_| letter.is_alphanumeric());
    let plain = plain.unwrap_or_default().chars().filter(char::is_ascii_alphanumeric);
    folded.extend(plain.map(|letter| letter.to_ascii_lowercase()));
}

/// A square is copied from the map by eye, so a Cyrillic "Н4" is H4, though its letter sounds as N.
fn by_shape(letter: char) -> char {
    const LOOKALIKES: [(&str, &str); 3] =
        [("АВСЕНКМОР", "abcehkmop"), ("авсенкмор", "abcehkmop"), ("ΑΒΕΗΙΚΜΝΟΡ", "abehikmnop")];
    let mut pairs =
        LOOKALIKES.iter().flat_map(|(foreign, latin)| foreign.chars().zip(latin.chars()));
    pairs.find(|(foreign, _)| *foreign == letter).map_or(letter, |(_, latin)| latin)
}
