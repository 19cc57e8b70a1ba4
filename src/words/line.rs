//! One typed line, with all that phones and lists add to it taken off.

/// A line and its words: lower-case ASCII, with each comma and colon a word of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    typed: String,
    words: Vec<String>,
    list_number: Option<String>,
}

impl Line {
    pub fn new(typed: &str) -> Self {
        let typed = typed.trim();
        let body = typed.trim_start_matches(|c: char| !c.is_alphanumeric());
        let (list_number, body) = split_list_number(body);
        let mut words = words_of(body);
        // "move 3 to H4, please" and "ready, thanks" are the same orders with manners.
        const MANNERS: [&str; 6] = ["please", "pls", "thanks", "thx", ",", ":"];
        while words.len() > 1 && words.last().is_some_and(|word| MANNERS.contains(&word.as_str())) {
            words.pop();
        }
        while words.len() > 1 && matches!(words[0].as_str(), "please" | ",") {
            words.remove(0);
        }
        Self { typed: typed.to_owned(), words, list_number: list_number.map(str::to_owned) }
    }

    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// The words, ready for a slice pattern.
    pub fn words(&self) -> Vec<&str> {
        self.words.iter().map(String::as_str).collect()
    }

    /// A question asks; it never orders.
    pub fn is_question(&self) -> bool {
        self.typed.ends_with('?')
    }

    /// The other reading of "3. forward": the 3 names a unit, and numbers no list.
    pub fn with_number_as_word(&self) -> Option<Line> {
        let words = [self.list_number.clone()?].into_iter().chain(self.words.clone()).collect();
        Some(Line { typed: self.typed.clone(), words, list_number: None })
    }
}

/// A name in the form that a line's words have, joined by spaces: "St. John's" is "st johns".
pub fn fold(name: &str) -> String {
    words_of(name).join(" ")
}

fn split_list_number(body: &str) -> (Option<&str>, &str) {
    let (digits, rest) = body.split_at(body.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    match rest.strip_prefix(['.', ')']) {
        Some(rest) if !digits.is_empty() && rest.contains(char::is_alphabetic) => {
            (Some(digits), rest)
        }
        _ => (None, body),
    }
}

fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(text.len() + 8);
    let mut letters = text.chars().peekable();
    while let Some(c) = letters.next() {
        let starts_a_square = !c.is_ascii() && letters.peek().is_some_and(char::is_ascii_digit);
        match if starts_a_square { by_shape(c) } else { c } {
            '\'' | '\u{2018}' | '\u{2019}' | '\u{2bc}' => {}
            // Invisible marks and loose accents must not part a word.
            '\u{ad}'
            | '\u{300}'..='\u{36f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2060}'
            | '\u{feff}' => {}
            ',' | ';' | '\u{ff0c}' => spaced.push_str(" , "),
            ':' => spaced.push_str(" : "),
            '&' => spaced.push_str(" and "),
            '-' | '\u{2010}' | '\u{2011}' => spaced.push('-'),
            c if c.is_ascii_alphanumeric() => spaced.push(c.to_ascii_lowercase()),
            c if c.is_alphanumeric() => {
                let plain = deunicode::deunicode_char(c).unwrap_or_default().chars();
                spaced.extend(
                    plain.filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()),
                );
            }
            _ => spaced.push(' '),
        }
    }
    let words = spaced.split_whitespace().map(|word| word.trim_matches('-'));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A square is copied from the map by eye, so a Cyrillic "Н4" is H4, though its letter sounds as N.
fn by_shape(letter: char) -> char {
    const LOOKALIKES: [(&str, &str); 3] =
        [("АВСЕНКМОР", "abcehkmop"), ("авсенкмор", "abcehkmop"), ("ΑΒΕΗΙΚΜΝΟΡ", "abehikmnop")];
    let mut pairs =
        LOOKALIKES.iter().flat_map(|(foreign, latin)| foreign.chars().zip(latin.chars()));
    pairs.find(|(foreign, _)| *foreign == letter).map_or(letter, |(_, latin)| latin)
}
