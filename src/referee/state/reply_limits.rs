//! Counts the answers that an automatic reply could otherwise draw from us for ever.

use crate::board::Seat;
use crate::post::Address;
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::cmp::Ordering;
use std::collections::BTreeMap;

const MAX_REPEATS: u8 = 3;
/// A person who asks the same again after so long is not repeating automatically.
const REPEAT_WINDOW: TimeDelta = TimeDelta::hours(1);

/// The kinds of answer that each writer gets only so often in one step.
pub enum LimitedReply {
    /// The mail held no order or command.
    NoOrders(Seat),
    /// Anyone can forge these, so they are counted apart.
    NoKey(Seat),
    Watcher(Address),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Allowance {
    Within,
    Last,
    Over,
}

impl Allowance {
    fn of(count: u8, most: u8) -> Self {
        match count.cmp(&most) {
            Ordering::Less => Allowance::Within,
            Ordering::Equal => Allowance::Last,
            Ordering::Greater => Allowance::Over,
        }
    }
}

/// How often in this step each writer has had each kind of limited reply.
#[derive(Default, Serialize, Deserialize)]
pub struct ReplyLimits(BTreeMap<String, u8>);

impl ReplyLimits {
    /// Counts one more reply of this kind.
    pub fn allow(&mut self, kind: &LimitedReply) -> Allowance {
        let (key, most) = match kind {
            LimitedReply::NoOrders(seat) => (format!("no orders {seat}"), 10),
            LimitedReply::NoKey(seat) => (format!("no key {seat}"), 4),
            LimitedReply::Watcher(address) => (format!("watcher {address}"), 2),
        };

        let given = self.0.entry(key).or_default();
        *given = given.saturating_add(1);
        Allowance::of(*given, most)
    }
}

/// Each seat's latest mail, and how often it has come in a row.
#[derive(Default, Serialize, Deserialize)]
pub struct RepeatGuard(BTreeMap<Seat, LatestMail>);

#[derive(Default, Serialize, Deserialize)]
struct LatestMail {
    digest: String,
    heard: DateTime<Utc>,
    times: u8,
}

impl RepeatGuard {
    /// Counts one more mail of a seat with this `content`.
    pub fn allow(&mut self, seat: &Seat, content: &str, now: DateTime<Utc>) -> Allowance {
        let digest = hex::encode(Sha256::digest(content));
        let latest = self.0.entry(seat.clone()).or_default();

        let is_same = latest.digest == digest && now - latest.heard < REPEAT_WINDOW;
        let times = if is_same { latest.times.saturating_add(1) } else { 1 };
        *latest = LatestMail { digest, heard: now, times };
        Allowance::of(times, MAX_REPEATS)
    }

    pub fn forget(&mut self, seat: &Seat) {
        self.0.remove(seat);
    }
}
