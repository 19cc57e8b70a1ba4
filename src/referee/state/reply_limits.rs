//! Counts the answers that an automatic reply could otherwise draw from us for ever.

use crate::board::Seat;
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

const MAX_REPEATS: u8 = 3;
/// A person who asks the same again after so long is not repeating automatically.
const REPEAT_WINDOW: TimeDelta = TimeDelta::hours(1);

/// The kinds of answer that each writer gets only so often in one step.
#[derive(Clone, Copy, strum::Display)]
pub enum LimitedReply {
    /// The mail held no order or command.
    Chatter,
    /// Nothing was typed above the original.
    Blank,
    Refusal,
}

/// How often in this step each writer has had each kind of limited reply.
#[derive(Default, Serialize, Deserialize)]
pub struct ReplyLimits(BTreeMap<String, u8>);

impl ReplyLimits {
    /// Counts one more reply of this kind, and says whether it may be sent.
    pub fn allow(&mut self, kind: LimitedReply, writer: &str) -> bool {
        let most = match kind {
            LimitedReply::Chatter | LimitedReply::Blank => 1,
            LimitedReply::Refusal => 4,
        };

        let given = self.0.entry(format!("{kind} {writer}")).or_default();
        *given = given.saturating_add(1);
        *given <= most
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
    /// Notes a seat's mail, and says whether the same `content` has now come too often.
    pub fn is_repeat(&mut self, seat: &Seat, content: &str, now: DateTime<Utc>) -> bool {
        let digest = hex::encode(Sha256::digest(content));
        let latest = self.0.entry(seat.clone()).or_default();

        let is_same = latest.digest == digest && now - latest.heard < REPEAT_WINDOW;
        let times = if is_same { latest.times.saturating_add(1) } else { 1 };
        *latest = LatestMail { digest, heard: now, times };
        times > MAX_REPEATS
    }
}
