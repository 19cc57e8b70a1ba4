//! The pace of a game: so long for each step, or fixed times of the week.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, TimeDelta, TimeZone, Utc, Weekday};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

const LONGEST_SPAN: TimeDelta = TimeDelta::days(366);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Every {
    Span(TimeDelta),
    Calendar { days: Vec<Weekday>, time: NaiveTime, zone: Tz },
}

impl Default for Every {
    fn default() -> Self {
        Every::Span(TimeDelta::hours(48))
    }
}

impl Every {
    /// The usual gap between deadlines.
    pub fn period(&self) -> TimeDelta {
        match self {
            Every::Span(span) => *span,
            Every::Calendar { days, .. } => TimeDelta::weeks(1) / days.len().max(1) as i32,
        }
    }

    /// The deadline of a report written at `start`. A calendar gives at least half a period.
    pub fn deadline_after(&self, start: DateTime<Utc>) -> DateTime<Utc> {
        let Every::Calendar { days, time, zone } = self else { return start + self.period() };

        let soonest = start + self.period() / 2;
        let dates = soonest.with_timezone(zone).date_naive().iter_days().take(15);
        let mut slots = dates
            .filter(|date| days.contains(&date.weekday()))
            .map(|date| local_time(*zone, date, *time));
        slots.find(|slot| *slot >= soonest).unwrap_or(start + self.period())
    }

    /// Where players are taken to live until they say otherwise.
    pub fn zone(&self) -> Tz {
        match self {
            Every::Span(_) => Tz::UTC,
            Every::Calendar { zone, .. } => *zone,
        }
    }
}

/// The moment of a local time. If the clocks go back over it, the later one; if they skip it, an hour later.
pub fn local_time(zone: Tz, date: NaiveDate, time: NaiveTime) -> DateTime<Utc> {
    let wall = date.and_time(time);
    let at = |wall| zone.from_local_datetime(&wall).latest();
    at(wall).or_else(|| at(wall + TimeDelta::hours(1))).map_or(wall.and_utc(), |time| time.to_utc())
}

/// Reads `48h`, `3d`, `90m` or `2 days`.
pub fn span(text: &str) -> Result<TimeDelta, String> {
    let text = text.trim().to_lowercase();
    let counted = if matches!(text.as_str(), "hour" | "day" | "week") {
        format!("1{text}")
    } else {
        text.clone()
    };

    let span =
        humantime::parse_duration(&counted).ok().and_then(|span| TimeDelta::from_std(span).ok());
    match span {
        Some(span) if (TimeDelta::seconds(1)..=LONGEST_SPAN).contains(&span) => Ok(span),
        Some(_) => Err(format!("\"{text}\" is out of range; give from a second to a year")),
        None => Err(format!("\"{text}\" is not a span of time; write one like 48h, 3d or 90m")),
    }
}

pub fn zone(typed: &str) -> Result<Tz, String> {
    let name = typed.trim().replace(' ', "_");
    let city = |zone: &&Tz| {
        zone.name().rsplit('/').next().is_some_and(|city| city.eq_ignore_ascii_case(&name))
    };
    let by_city = || {
        let mut zones = chrono_tz::TZ_VARIANTS.iter().filter(city);
        zones.next().filter(|_| zones.next().is_none()).copied()
    };

    Tz::from_str_insensitive(&name).ok().or_else(by_city).ok_or_else(|| {
        let names = chrono_tz::TZ_VARIANTS.iter().map(|zone| zone.name());
        let example = crate::words::nearest(&name, names).unwrap_or("Europe/Paris or America/Los_Angeles");
        format!("\"{typed}\" is not a time zone; write a continent and the city that sets its time, like {example}")
    })
}

impl FromStr for Every {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = text.split([' ', ',', '\u{a0}']).filter(|word| !word.is_empty());
        let words: Vec<&str> =
            words.filter(|word| !["and", "at"].contains(&word.to_lowercase().as_str())).collect();

        let mut days: Vec<Weekday> = words.iter().map_while(|word| weekday(word)).collect();
        if days.is_empty() {
            return span(text).map(Every::Span).map_err(|why| {
                format!("{why}, or a calendar like \"mon,thu 20:00 Europe/London\"")
            });
        }

        let [time, place @ ..] = &words[days.len()..] else {
            return Err(
                "a calendar needs a time and a zone, as in \"mon,thu 20:00 Europe/London\"".into(),
            );
        };
        let time = NaiveTime::parse_from_str(time, "%H:%M").map_err(|_| {
            format!("\"{time}\" is neither a day nor a time; write them like mon,thu 20:00")
        })?;
        if place.is_empty() {
            return Err(
                "a calendar needs a time zone at its end, such as Europe/London or UTC".into()
            );
        }

        days.sort_by_key(Weekday::num_days_from_monday);
        days.dedup();
        Ok(Every::Calendar { days, time, zone: zone(&place.join(" "))? })
    }
}

fn weekday(word: &str) -> Option<Weekday> {
    match word.to_lowercase().trim_end_matches('s') {
        "thur" => Some(Weekday::Thu),
        word => word.parse().ok(),
    }
}
