//! The steps that have been played, and whole games for the archive.

use super::columns::{Sql, json, time, unpack};
use super::{Error, GameRow, Result, Store};
use crate::board::Seat;
use crate::engine::{Origin, Record, Step, Verdict};
use chrono::{DateTime, Utc};
use rusqlite::{Connection, Row, params};

/// A top game, cheaply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub name: String,
    pub title: String,
    pub rules: String,
    /// Each seat and its player's name, or nothing for a bot.
    pub players: Vec<(Seat, Option<String>)>,
    pub verdict: Option<Verdict>,
    pub started: DateTime<Utc>,
    /// When its last step was played.
    pub updated: DateTime<Utc>,
    /// Changes whenever a step is played, in the game or in one of its battles.
    pub revision: u32,
    pub battles: u32,
}

#[derive(Clone, Debug)]
pub struct StepRow {
    pub game: String,
    pub played: DateTime<Utc>,
    pub step: Step,
}

/// A blob and its format, to be unpacked once the connection is free again.
type Packed = (u32, Vec<u8>);

fn packed(row: &Row<'_>) -> rusqlite::Result<Packed> {
    Ok((row.get("format")?, row.get("blob")?))
}

fn packed_steps(db: &Connection, game: &str, from: u32) -> Result<Vec<(DateTime<Utc>, Packed)>> {
    db.all(
        "SELECT played, format, body AS blob FROM steps JOIN games ON game = id
         WHERE name = ? AND number >= ? ORDER BY number",
        params![game, from],
        |row| Ok((time(row, "played")?, packed(row)?)),
    )
}

impl Store {
    /// The top games, oldest first.
    pub fn catalogue(&self) -> Result<Vec<Listing>> {
        self.connection().all(
            "SELECT top.*, names,
                 (SELECT played FROM steps WHERE game = top.id AND number = 0) AS started,
                 (SELECT played FROM steps WHERE game = top.id AND number = top.step) AS updated,
                 (SELECT sum(step + 1) FROM games WHERE party = top.name) AS steps,
                 (SELECT count(*) - 1 FROM games WHERE party = top.name) AS battles
             FROM parties JOIN games AS top ON top.name = parties.name ORDER BY top.id",
            [],
            |row| {
                Ok(Listing {
                    name: row.get("name")?,
                    title: row.get("title")?,
                    rules: row.get("rules")?,
                    players: json(row, "names")?,
                    verdict: json(row, "verdict")?,
                    started: time(row, "started")?,
                    updated: time(row, "updated")?,
                    revision: row.get("steps")?,
                    battles: row.get("battles")?,
                })
            },
        )
    }

    /// A game's steps from one number on.
    pub fn steps(&self, game: &str, from: u32) -> Result<Vec<Step>> {
        let steps = packed_steps(&self.connection(), game, from)?;
        steps.iter().map(|(_, (format, blob))| unpack(*format, blob)).collect()
    }

    /// A top game with its battles. For a battle's name, it is that battle's war.
    pub fn record(&self, name: &str) -> Result<Option<Record>> {
        let games = self.read(|db| {
            let games = db.all(
                "SELECT games.*, names, format, origin AS blob
                 FROM games JOIN parties ON party = parties.name JOIN origins ON game = id
                 WHERE party = (SELECT party FROM games WHERE name = ?) ORDER BY id",
                [name],
                |row| Ok((GameRow::read(row)?, json(row, "names")?, packed(row)?)),
            )?;
            let with_steps = |(game, names, origin): (GameRow, Vec<_>, Packed)| {
                let steps = packed_steps(db, &game.name, 0)?;
                Ok((game, names, origin, steps))
            };
            games.into_iter().map(with_steps).collect::<Result<Vec<_>>>()
        })?;
        let records = games.into_iter().map(|(game, names, (format, origin), steps)| {
            let steps =
                steps.iter().map(|(played, (format, blob))| Ok((*played, unpack(*format, blob)?)));
            Ok::<_, Error>(Record {
                steps: steps.collect::<Result<_>>()?,
                ..game.record(unpack(format, &origin)?, &names)
            })
        });
        let mut records = records.collect::<Result<Vec<_>>>()?.into_iter();
        Ok(records.next().map(|top| Record { battles: records.collect(), ..top }))
    }
}

impl GameRow {
    /// Its record, with no steps or battles yet. `names` are those of the whole party.
    pub fn record(&self, origin: Origin, names: &[(Seat, Option<String>)]) -> Record {
        let seats = origin.seats();
        Record {
            name: self.name.clone(),
            title: self.title.clone(),
            rules: self.rules.clone(),
            rules_version: self.rules_version,
            origin,
            secret: self.secret.clone(),
            players: names.iter().filter(|(seat, _)| seats.contains(seat)).cloned().collect(),
            steps: Vec::new(),
            verdict: self.verdict.clone(),
            battles: Vec::new(),
        }
    }
}
