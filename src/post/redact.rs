//! Makes another machine's words fit to log.

use super::address::one_line;

/// In characters.
const LONGEST: usize = 240;
/// A run of letters and digits this long may be a key, or a login echoed in base64.
const SHORTEST_TOKEN: usize = 20;

/// One short line with no key or token in it.
pub fn redact(said: &str) -> String {
    let said = one_line(said);
    let pieces = said.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).flat_map(|piece| {
        let run = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        let is_token = run.len() >= SHORTEST_TOKEN && run.contains(|c: char| c.is_ascii_digit());
        [if is_token { "..." } else { run }, &piece[run.len()..]]
    });
    let line: String = pieces.flat_map(str::chars).take(LONGEST).collect();
    line.trim_end_matches(['.', ' ']).to_owned()
}
