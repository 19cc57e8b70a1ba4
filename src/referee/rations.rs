//! Answers that a machine could draw from us for ever, and so are rationed by the step.

use super::letter::Letter;
use super::party::Game;
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const MOST_REPEATS: u8 = 3;
/// A person who asks the same again after so long is not an echo.
const ECHO_DIES: TimeDelta = TimeDelta::hours(1);

#[derive(Clone, Copy, strum::Display)]
pub(super) enum Ration {
    Chatter,
    /// Nothing was typed above the original.
    Blank,
    Refusal,
}

/// A seat's latest letter, and how often it has come in a row.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Echo {
    digest: String,
    heard: DateTime<Utc>,
    times: u8,
}

impl Game {
    /// Takes one of a reader's rationed answers, if any is left.
    pub fn allows(&mut self, ration: Ration, reader: &str) -> bool {
        let most = match ration {
            Ration::Chatter | Ration::Blank => 1,
            Ration::Refusal => 4,
        };
        let given = self.round.answered.entry(format!("{ration} {reader}")).or_default();
        *given = given.saturating_add(1);
        *given <= most
    }

    /// Whether these very words, in answer to this step, have been dealt with often enough.
    pub fn hears_an_echo(&mut self, letter: &Letter, now: DateTime<Utc>) -> bool {
        let digest = hex::encode(Sha256::digest(format!(
            "{} {} {:?}",
            letter.step, letter.confirmed, letter.held.lines
        )));
        let echo = self.round.echoes.entry(letter.seat.clone()).or_default();
        let is_again = echo.digest == digest && now - echo.heard < ECHO_DIES;
        *echo = Echo {
            digest,
            heard: now,
            times: if is_again { echo.times.saturating_add(1) } else { 1 },
        };
        echo.times > MOST_REPEATS
    }
}
