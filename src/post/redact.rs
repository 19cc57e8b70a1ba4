//! Makes a server's response safe to log.

use super::address::one_line;

/// In characters.
const MAX_CHARS: usize = 240;
/// A run of letters and digits this long may be a key, or a login echoed in base64.
const MIN_TOKEN_CHARS: usize = 20;

/// One short line with no key or token in it.
pub fn redact(response: &str) -> String {
    let response = one_line(response);
    let pieces = response.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).flat_map(|piece| {
        let run = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        let is_token = run.len() >= MIN_TOKEN_CHARS && run.contains(|c: char| c.is_ascii_digit());
        [if is_token { "..." } else { run }, &piece[run.len()..]]
    });

    let line: String = pieces.flat_map(str::chars).take(MAX_CHARS).collect();
    line.trim_end_matches(['.', ' ']).to_owned()
}
