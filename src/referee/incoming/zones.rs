//! Finds the time zone that a line asks for.

use crate::referee::state::zone;
use chrono_tz::Tz;

/// What people call some zones. "EST" is a zone of its own too, but one with no summer time.
const COMMON_NAMES: &[(&[&str], Tz)] = &[
    (&["eastern", "est", "edt"], Tz::America__New_York),
    (&["cst", "cdt"], Tz::America__Chicago),
    (&["mountain", "mst", "mdt"], Tz::America__Denver),
    (&["pacific", "pst", "pdt", "california"], Tz::America__Los_Angeles),
    (&["uk", "bst", "england", "britain", "scotland", "wales"], Tz::Europe__London),
    (&["cest", "france"], Tz::Europe__Paris),
    (&["germany"], Tz::Europe__Berlin),
];

pub(super) fn zone_in(typed: &str) -> Result<Tz, String> {
    let is_mark = |letter: char| !letter.is_alphanumeric();
    let words: Vec<&str> = typed
        .split([' ', ':', '\u{a0}'])
        .map(|word| word.trim_matches(is_mark))
        .filter(|word| !word.is_empty())
        .collect();

    let common = |name: &str| {
        COMMON_NAMES
            .iter()
            .find(|(names, _)| names.contains(&name.to_lowercase().as_str()))
            .map(|(_, zone)| *zone)
    };
    let runs = (1..=3).rev().flat_map(|length| words.windows(length).map(|run| run.join(" ")));
    let found = runs.take(60).find_map(|name| common(&name).or_else(|| zone(&name).ok()));

    // What follows "zone" is the likeliest misspelling.
    let after =
        words.iter().position(|word| word.to_lowercase().ends_with("zone")).map_or(0, |at| at + 1);
    found.map_or_else(|| zone(&words[after..].join(" ")), Ok)
}
