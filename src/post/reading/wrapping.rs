//! Joins the lines that a mail program broke without leaving a sign.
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

pub fn mend(lines: Vec<String>) -> Vec<String> {
    if lines.iter().any(|line| line.chars().count() > WIDEST && !line.contains("://")) {
        return lines;
    }
    let mut mended: Vec<String> = Vec::new();
    let mut before = "";
    for line in &lines {
        match mended.last_mut() {
            Some(start) if goes_on(before, line) => start.extend([" ", line]),
            _ => mended.push(line.clone()),
        }
        before = line;
    }
    mended
}

/// Whether it was the mail program, and not the writer, who ended `line`.
fn goes_on(line: &str, next: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (Some(last), Some(first)) = (words.last(), next.split_whitespace().next()) else {
        return false;
    };
    let needed = line.chars().count() + 1 + first.chars().count();
    if line.ends_with(['.', '!', '?', ':', ')']) {
        false
    } else if line.ends_with(',') || is_joining(&last.to_lowercase()) || is_joining(first) {
        needed > NARROWEST
    } else {
        let has_figures = line.contains(|c: char| c.is_ascii_digit());
        needed > USUAL && (words.len() >= WORDS_OF_PROSE || !has_figures) && !starts_afresh(next)
    }
}

fn is_joining(word: &str) -> bool {
    let word = word.replace('\u{2019}', "'");
    JOINING.split(' ').any(|joining| joining == word)
}

/// Like an item of a list, "3 forward", "move 3 to H4" or "tell blue: ...".
fn starts_afresh(line: &str) -> bool {
    let mut start = line.split_whitespace().take(2);
    start.any(|word| !word.starts_with(char::is_alphabetic) || word.ends_with(':'))
}
