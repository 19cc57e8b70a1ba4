//! Dice that anyone can check once the game's secret is out.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fmt;

/// What all of a game's luck derives from. It is always hashed as its 64 hex digits.
///
/// ```
/// use fieldpost::board::Secret;
///
/// let secret = Secret::from_seed(7);
/// let mut dice = secret.dice(3);
/// // Anyone who has the secret can work out the first roll of step 3.
/// assert_eq!(dice.roll(6), secret.roll(3, 1, 6));
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Secret(#[serde(with = "hex")] [u8; 32]);

impl Secret {
    pub fn random() -> Self {
        Self(rand::random())
    }

    pub fn from_seed(seed: u64) -> Self {
        Self(Sha256::digest(format!("seed:{seed}")).into())
    }

    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }

    /// The hash that the opening mail carries.
    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.reveal()))
    }

    /// The secret of a war's battle: the `index`th, from zero, of those that `step` brought on.
    pub fn for_battle(&self, step: u32, index: usize) -> Secret {
        Secret(self.derive(format_args!("battle:{step}:{index}")))
    }

    /// The secret of a step, in a game that began with this one and passed to the `fresh` ones.
    pub fn at_step<'a>(&'a self, fresh: &'a [FreshSecret], step: u32) -> &'a Secret {
        fresh.iter().rfind(|fresh| fresh.from_step <= step).map_or(self, |fresh| &fresh.secret)
    }

    /// The `number`th roll, from one, of a step.
    pub fn roll(&self, step: u32, number: usize, sides: u32) -> u32 {
        let [a, b, c, d, e, f, g, h, ..] = self.derive(format_args!("{step}:{number}"));
        let value = u64::from_be_bytes([a, b, c, d, e, f, g, h]);
        (value % u64::from(sides.max(1))) as u32 + 1
    }

    /// The dice of one step, which keep a record.
    pub fn dice(&self, step: u32) -> Dice {
        Dice(Source::Game { secret: self.clone(), step, rolls: Vec::new() })
    }

    /// Random numbers for a bot's choices. They reveal nothing of the game's own rolls.
    pub fn bot_rng(&self, step: u32, seat: &super::Seat) -> Dice {
        let seed = self.derive(format_args!("bot:{step}:{seat}"));
        Dice(Source::Scratch(Box::new(ChaCha8Rng::from_seed(seed))))
    }

    fn derive(&self, label: fmt::Arguments<'_>) -> [u8; 32] {
        Sha256::digest(format!("{}:{label}", self.reveal())).into()
    }
}

/// A secret that a game's dice passed to, because the one before it may have got out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FreshSecret {
    pub from_step: u32,
    pub secret: Secret,
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub sides: u32,
    pub value: u32,
}

pub struct Dice(Source);

enum Source {
    Game { secret: Secret, step: u32, rolls: Vec<Roll> },
    Scratch(Box<ChaCha8Rng>),
    Loaded(std::vec::IntoIter<u32>),
}

impl Dice {
    /// Many rolls from one that is on the record. The rules use these, and never `scratch`, whose
    /// faces may change with the `rand` crate.
    pub fn derived(roll: u64) -> Self {
        Secret::from_seed(roll).dice(0)
    }

    /// Dice for forecasts and bots, which no replay depends on.
    pub fn scratch(seed: u64) -> Self {
        Self(Source::Scratch(Box::new(ChaCha8Rng::seed_from_u64(seed))))
    }

    /// Dice for worked examples: they show these faces in turn, and a middling one ever after.
    pub fn loaded(faces: &[u32]) -> Self {
        Self(Source::Loaded(Vec::from(faces).into_iter()))
    }

    /// From one to `sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        let sides = sides.max(1);
        match &mut self.0 {
            Source::Game { secret, step, rolls } => {
                let value = secret.roll(*step, rolls.len() + 1, sides);
                rolls.push(Roll { sides, value });
                value
            }
            Source::Scratch(rng) => rng.random_range(1..=sides),
            Source::Loaded(faces) => faces.next().unwrap_or(sides.div_ceil(2)).clamp(1, sides),
        }
    }

    pub fn d6(&mut self) -> u8 {
        self.roll(6) as u8
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        if choices.is_empty() {
            return None;
        }
        choices.get(self.roll(choices.len() as u32) as usize - 1)
    }

    pub fn into_rolls(self) -> Vec<Roll> {
        match self.0 {
            Source::Game { rolls, .. } => rolls,
            Source::Scratch(_) | Source::Loaded(_) => Vec::new(),
        }
    }
}
