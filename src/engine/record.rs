//! What is kept of a game: enough to tell it without its rules, and to replay it with them.

use super::{DynGame, Input, Options, StepReport, Verdict};
use crate::board::{Audience, Engagement, Roll, Seat, Secret};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// How a game began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Scenario {
        text: String,
        seats: Vec<Seat>,
        options: Options,
    },
    /// The `index`th, from zero, of the battles that a war needed after `step`.
    Battle {
        step: u32,
        index: usize,
        engagement: Box<Engagement>,
    },
}

impl Origin {
    pub fn seats(&self) -> Vec<Seat> {
        match self {
            Origin::Scenario { seats, .. } => seats.clone(),
            Origin::Battle { engagement, .. } => {
                engagement.sides.iter().map(|side| side.seat.clone()).collect()
            }
        }
    }
}

/// One resolution. Step 0 is the opening, which has no input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub number: u32,
    pub turn: u32,
    pub input: Option<Input<String>>,
    pub rolls: Vec<Roll>,
    pub events: Vec<serde_json::Value>,
    /// The SHA-256 of the state that it left.
    pub digest: String,
    pub pages: Vec<(Audience, StepReport)>,
}

impl Step {
    /// Plays step `number` with its own dice, and tells it to every seat, the public and hindsight.
    pub fn play(
        table: &mut dyn DynGame,
        number: u32,
        input: Option<Input<String>>,
        secret: &Secret,
        seats: &[Seat],
    ) -> Step {
        let turn = table.turn();
        let mut dice = secret.dice(number);
        if let Some(input) = &input {
            table.resolve(input, &mut dice);
        }
        let seats = seats.iter().cloned().map(Audience::Seat);
        let audiences = seats.chain([Audience::Public, Audience::Hindsight]);
        Step {
            number,
            turn,
            input,
            rolls: dice.into_rolls(),
            events: table.events(),
            digest: hex::encode(Sha256::digest(table.save())),
            pages: audiences.map(|audience| (audience.clone(), table.report(&audience))).collect(),
        }
    }

    pub fn page(&self, audience: &Audience) -> Option<&StepReport> {
        self.pages.iter().find(|(reader, _)| reader == audience).map(|(_, report)| report)
    }
}

/// A whole game, secrets and all. It holds no address, key or private letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// What the host called it. Unique in a directory.
    pub name: String,
    /// The scenario's or the engagement's.
    pub title: String,
    pub rules: String,
    pub rules_version: u32,
    pub origin: Origin,
    pub secret: Secret,
    /// Each seat and its player's name, or nothing for a bot.
    pub players: Vec<(Seat, Option<String>)>,
    /// Each step and when it was played.
    pub steps: Vec<(DateTime<Utc>, Step)>,
    /// Nothing while it is running.
    pub verdict: Option<Verdict>,
    /// A war's battles, in the order that they began.
    pub battles: Vec<Record>,
}
