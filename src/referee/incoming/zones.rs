//! Finds the time zone that a line asks for.

use crate::referee::state::Zone;
use itertools::Itertools;

/// What people call some zones. "EST" is a zone of its own too, but one with no summer time.
const COMMON_NAMES: &[(&[&str], &str)] = &[
    (&["eastern", "est", "edt"], "America/New_York"),
    (&["cst", "cdt"], "America/Chicago"),
    (&["mountain", "mst", "mdt"], "America/Denver"),
    (&["pacific", "pst", "pdt", "california"], "America/Los_Angeles"),
    (&["uk", "bst", "england", "britain", "scotland", "wales"], "Europe/London"),
    (&["cest", "france"], "Europe/Paris"),
    (&["germany"], "Europe/Berlin"),
];

const NO_OFFSETS: &str = "hours from GMT do not say when your summer time begins; \
    write a continent and the city that sets your time, like America/New_York";

pub(super) fn zone_in(typed: &str) -> Result<Zone, String> {
    let is_mark = |letter: char| !letter.is_alphanumeric();
    let words: Vec<&str> = typed
        .split([' ', ':', '\u{a0}'])
        .map(|word| word.trim_matches(is_mark))
        .filter(|word| !word.is_empty())
        .collect();

    let is_offset = |words: &[&str]| {
        let rest = words.concat().to_lowercase();
        let hours = rest.strip_prefix("gmt").or(rest.strip_prefix("utc"));
        hours.is_some_and(|it| it.trim_start_matches(is_mark).starts_with(char::is_numeric))
    };
    if words.windows(2).chain(words.last().map(std::slice::from_ref)).any(is_offset) {
        return Err(NO_OFFSETS.to_owned());
    }

    let common = |name: &str| {
        COMMON_NAMES
            .iter()
            .find(|(names, _)| names.contains(&name.to_lowercase().as_str()))
            .map(|(_, zone)| *zone)
    };
    let runs = (1..=3).rev().flat_map(|length| words.windows(length).map(|run| run.join(" ")));
    // "Eastern time, I'm in Toronto": a city says more than a common name does.
    let runs = runs.take(60).sorted_by_key(|name| common(name).is_some());
    let found = runs.into_iter().find_map(|name| Zone::find(common(&name).unwrap_or(&name)));

    // What follows "zone" is the likeliest misspelling.
    let after =
        words.iter().position(|word| word.to_lowercase().ends_with("zone")).map_or(0, |at| at + 1);
    found.map_or_else(|| words[after..].join(" ").parse(), Ok)
}
