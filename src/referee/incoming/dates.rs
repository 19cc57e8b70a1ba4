//! Reads the day on which a player will be back.

use chrono::{Datelike, Month, NaiveDate, Weekday};

/// Reads "24 march", "march 24th 2027", "2027-03-24" or "monday" as a day within a year after `today`.
/// Two bare numbers are refused, since either could be the month.
pub(super) fn day_after(today: NaiveDate, typed: &str) -> Option<NaiveDate> {
    let mut coming = today.iter_days().skip(1).take(366);
    if let Ok(date) = typed.parse::<NaiveDate>() {
        return coming.find(|day| *day == date);
    }

    let (mut weekday, mut month, mut day, mut year) = (None, None, None, None);
    for word in typed.split(' ').filter(|word| !["the", "of", ","].contains(word)) {
        let number = word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse::<u32>().ok();
        match (
            number,
            word.parse::<Weekday>(),
            word.replace("sept", "sep").parse::<Month>().or(word.parse()),
        ) {
            (Some(number @ 1..=31), ..) if day.is_none() => day = Some(number),
            (Some(number @ 2000..), ..) => year = Some(number),
            (_, Ok(named), _) => weekday = Some(named),
            (.., Ok(named)) => month = Some(named.number_from_month()),
            _ if word == "tomorrow" => weekday = Some(today.weekday().succ()),
            _ => return None,
        }
    }

    if weekday.is_none() && day.is_none() {
        return None;
    }
    coming.find(|date| {
        weekday.is_none_or(|weekday| weekday == date.weekday())
            && month.is_none_or(|month| month == date.month())
            && day.is_none_or(|day| day == date.day())
            && year.is_none_or(|year| i64::from(year) == i64::from(date.year()))
    })
}
