//! A finished game as JSON, with all that it takes to play it again. `docs/dice.md` describes it.

use super::card::Player;
use crate::board::{Roll, Secret};
use crate::engine::{Input, Origin, Record, Step, Verdict};
use anyhow::{Result, ensure};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub(super) const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Export {
    /// The version of this form.
    pub fieldpost: u32,
    pub name: String,
    pub title: String,
    pub rules: String,
    pub rules_version: u32,
    pub commitment: String,
    pub secret: Secret,
    pub players: Vec<Player>,
    pub verdict: Option<Verdict>,
    pub last_step: u32,
    pub origin: Origin,
    pub steps: Vec<Entry>,
    pub battles: Vec<Export>,
}

/// A step without its pages.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub number: u32,
    pub turn: u32,
    pub played: DateTime<Utc>,
    pub input: Option<Input<String>>,
    pub rolls: Vec<Roll>,
    pub events: Vec<serde_json::Value>,
    pub digest: String,
    /// Shows an edit that no replay would, such as an order that made no difference.
    pub seal: String,
}

/// `record` is a top game. It must be over, since the export reveals the dice still to come.
pub fn export(record: &Record) -> Result<String> {
    ensure!(
        record.verdict.is_some(),
        "{} is still being played, and its record would give away its dice and orders; \
         export it when it is over",
        record.name
    );
    Ok(serde_json::to_string_pretty(&Export::of(record)?)? + "\n")
}

impl Export {
    fn of(record: &Record) -> Result<Export> {
        let players = record.players.iter().cloned().map(|(seat, name)| Player { seat, name });
        let mut export = Export {
            fieldpost: FORMAT,
            name: record.name.clone(),
            title: record.title.clone(),
            rules: record.rules.clone(),
            rules_version: record.rules_version,
            commitment: record.secret.commitment(),
            secret: record.secret.clone(),
            players: players.collect(),
            verdict: record.verdict.clone(),
            last_step: record.steps.last().map_or(0, |(_, step)| step.number),
            origin: record.origin.clone(),
            steps: record.steps.iter().map(|(played, step)| Entry::of(*played, step)).collect(),
            battles: record.battles.iter().map(Export::of).collect::<Result<_>>()?,
        };
        let seals = export.seals()?;
        for (entry, seal) in export.steps.iter_mut().zip(seals) {
            entry.seal = seal;
        }
        Ok(export)
    }

    /// What each step's seal should be: a hash of the step and of the seal before it.
    pub(super) fn seals(&self) -> Result<Vec<String>> {
        let mut seal = hash(&(&self.commitment, &self.origin))?;
        let mut seals = Vec::new();
        for Entry { number, turn, input, rolls, events, digest, .. } in &self.steps {
            let verdict = self.verdict.as_ref().filter(|_| *number == self.last_step);
            seal = hash(&(seal, number, turn, input, rolls, events, digest, verdict))?;
            seals.push(seal.clone());
        }
        Ok(seals)
    }
}

impl Entry {
    fn of(played: DateTime<Utc>, step: &Step) -> Entry {
        Entry {
            number: step.number,
            turn: step.turn,
            played,
            input: step.input.clone(),
            rolls: step.rolls.clone(),
            events: step.events.clone(),
            digest: step.digest.clone(),
            seal: String::new(),
        }
    }
}

fn hash(value: &impl Serialize) -> Result<String> {
    Ok(hex::encode(Sha256::digest(serde_json::to_vec(value)?)))
}
