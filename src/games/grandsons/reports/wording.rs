//! What things are called, so that every part of a report calls them the same.

use crate::board::Troop;
use crate::games::grandsons::action::{Action, Hindrance};
use crate::games::grandsons::rug::{CompanyId, Rug};
use crate::words::{count, list};
use itertools::Itertools;

pub fn soldiers(number: impl Into<u32>) -> String {
    count(number.into(), "soldier", "soldiers")
}

/// "Red 3", as the map has it.
pub fn name(rug: &Rug, tag: CompanyId) -> String {
    format!("{} {}", rug.army(tag.army).name(), tag.number)
}

/// "Red 3", or "Red 6 (grenadiers)".
pub fn full_name(rug: &Rug, tag: CompanyId) -> String {
    match rug.army(tag.army).record_of(tag.number).map(|company| company.troop) {
        Some(Troop::Line) | None => name(rug, tag),
        Some(troop) => format!("{} ({troop})", name(rug, tag)),
    }
}

/// "Red 1, 2 and 5", of one army's companies.
pub fn names(rug: &Rug, tags: &[CompanyId]) -> String {
    let army = tags.first().map(|tag| rug.army(tag.army).name()).unwrap_or_default();
    let numbers = tags.iter().map(|tag| tag.number).sorted().dedup();
    format!("{army} {}", list(numbers))
}

/// An action as it is worded after "could not".
pub fn verb(action: Action) -> String {
    match action {
        Action::Step(way) => format!("step {way}"),
        other => other.to_string(),
    }
}

/// Why an action fails. `is` sets the tense: "is" or "was".
pub fn hindrance(rug: &Rug, why: Hindrance, is: &str) -> String {
    match why {
        Hindrance::Edge => format!("it {is} at the edge of the rug"),
        Hindrance::InTheWay(tag) => format!("{} {is} in the way", name(rug, tag)),
        Hindrance::NobodyAhead => format!("nobody {is} in reach straight ahead"),
        Hindrance::Limbered => format!("the gun {is} limbered"),
        Hindrance::Unlimbered => format!("the gun {is} not limbered"),
        Hindrance::NotAGun => format!("it {is} not a gun"),
        Hindrance::GunsNeverCharge => "guns never charge".to_owned(),
    }
}

/// "a 5 or 6", given the lowest face that hits.
pub fn hitting_faces(lowest: u8) -> String {
    match lowest {
        0 | 1 => "any number".to_owned(),
        5 => "a 5 or 6".to_owned(),
        6 => "a 6".to_owned(),
        _ => format!("a {lowest} or more"),
    }
}
