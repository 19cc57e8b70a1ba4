//! Plain text, fixed or flowed, becomes rows.

use super::rows::Rows;

pub fn read_fixed(text: &str, rows: &mut Rows) {
    for line in lines(text) {
        if rows.is_full() {
            break;
        }
        rows.line(line);
    }
}

/// Joins the lines of each paragraph, by RFC 3676.
pub fn read_flowed(text: &str, delete_space: bool, rows: &mut Rows) {
    let mut paragraph = String::new();
    let mut lines = lines(text).map(depth_and_text).peekable();

    while let Some((depth, line)) = lines.next().filter(|_| !rows.is_full()) {
        let flows = line.ends_with(' ')
            && line != "-- "
            && !line.trim().is_empty()
            && lines.peek().is_some_and(|&(next_depth, next)| {
                next_depth == depth && next != "-- " && !next.is_empty()
            });

        paragraph.push_str(if flows && delete_space { &line[..line.len() - 1] } else { line });
        if !flows {
            if depth == 0 {
                rows.line(&paragraph);
            } else {
                rows.quoted(&paragraph);
            }
            paragraph.clear();
        }
    }
}

/// How deeply a flowed line is quoted, and its text without the space that may be stuffed before it.
fn depth_and_text(line: &str) -> (usize, &str) {
    let text = line.trim_start_matches('>');
    (line.len() - text.len(), text.strip_prefix(' ').unwrap_or(text))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let breaks = ['\r', '\u{b}', '\u{85}', '\u{2028}', '\u{2029}'];
    text.lines().flat_map(move |line| line.trim_end_matches('\r').split(breaks))
}
