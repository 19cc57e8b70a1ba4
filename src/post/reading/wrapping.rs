//! Rejoins the lines that a mail program wrapped without marking them.
//!
//! It is a guess, and can go wrong both ways: the end of "I won't / resign" must not stand alone,
//! and an order must not be joined to a long line above it.

/// Programs wrap between these columns, and most at the middle one or later.
const NARROWEST: usize = 72;
const USUAL: usize = 76;
const WIDEST: usize = 80;
/// A line with figures in it and fewer words than this is an order, not a sentence.
const WORDS_OF_PROSE: usize = 10;
/// No line that a person has finished ends in one of these, and no order starts with one.
const JOINING: &str = "a an and as at but by can't could don't every for from i if in into is may \
    might never not of on or shall should that the to via we will with won't would you";

pub fn unwrap_lines(lines: Vec<String>) -> Vec<String> {
    let is_wide = |line: &str| line.chars().count() > WIDEST && !line.contains("://");
    // A wide line may be a footer that a server added, so it rules out only the guesses.
    let may_guess = !lines.iter().any(|line| is_wide(line));

    let mut joined: Vec<String> = Vec::new();
    let mut before = "";
    for line in &lines {
        match (joined.last_mut(), line_break(before, line)) {
            (Some(start), LineBreak::Wrapped) if !is_wide(before) => start.extend([" ", line]),
            (Some(start), LineBreak::Doubtful) if may_guess => start.extend(["\n", line]),
            _ => joined.push(line.clone()),
        }
        before = line;
    }

    joined
}

/// What caused a line break.
enum LineBreak {
    Typed,
    Wrapped,
    /// Probably the mail program. The break is kept inside the line, for the order parser to decide.
    Doubtful,
}

fn line_break(line: &str, next: &str) -> LineBreak {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (Some(last), Some(first)) = (words.last(), next.split_whitespace().next()) else {
        return LineBreak::Typed;
    };

    let needed = line.chars().count() + 1 + first.chars().count();
    let is_prose = words.len() >= WORDS_OF_PROSE || !line.contains(|c: char| c.is_ascii_digit());
    if needed <= NARROWEST || line.ends_with(['.', '!', '?', ':', ')']) {
        LineBreak::Typed
    } else if is_joining(&last.to_lowercase()) || is_joining(first) {
        LineBreak::Wrapped
    } else if line.ends_with(',') || needed > USUAL && is_prose && !starts_new_item(next) {
        LineBreak::Doubtful
    } else {
        LineBreak::Typed
    }
}

fn is_joining(word: &str) -> bool {
    let word = word.replace('\u{2019}', "'");
    JOINING.split(' ').any(|joining| joining == word)
}

/// Like an item of a list, "3 forward", "move 3 to H4" or "tell blue: ...".
fn starts_new_item(line: &str) -> bool {
    let mut start = line.split_whitespace().take(2);
    start.any(|word| !word.starts_with(char::is_alphabetic) || word.ends_with(':'))
}
