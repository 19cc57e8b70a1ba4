//! One step's deadline and reminder, and how they allow for our own lateness.

use crate::store::{Delivery, Purpose};
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

/// While a report is stuck, how long before the clock looks again unprompted.
const STALL: TimeDelta = TimeDelta::minutes(15);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clock {
    pub started: DateTime<Utc>,
    pub started_at_step: u32,
    pub deadline: DateTime<Utc>,
    /// How long before the deadline the reminder goes: a quarter of the period.
    #[serde(rename = "notice")]
    warning: TimeDelta,
    pub reminded: bool,
    /// How far the deadline has moved already for a late report, and for a late reminder.
    allowed: [TimeDelta; 2],
    /// A report or reminder is unsent, so nothing runs out; look again then.
    stalled_until: Option<DateTime<Utc>>,
}

impl Clock {
    pub fn new(
        started: DateTime<Utc>,
        step: u32,
        deadline: DateTime<Utc>,
        period: TimeDelta,
    ) -> Self {
        Self {
            started,
            started_at_step: step,
            deadline,
            warning: period / 4,
            reminded: false,
            allowed: [TimeDelta::zero(); 2],
            stalled_until: None,
        }
    }

    /// When it next has something to do.
    pub fn next_action(&self) -> DateTime<Utc> {
        let next = if self.reminded { self.deadline } else { self.deadline - self.warning };
        next.max(self.stalled_until.unwrap_or(next))
    }

    /// An hour's lateness is let pass, or less in a game so fast that it would cost the turn.
    fn tolerance(&self) -> TimeDelta {
        TimeDelta::hours(1).min(self.warning / 2)
    }

    /// Moves the deadline by as much as these mails were late, and returns by how much.
    pub fn allow_for(&mut self, deliveries: &[Delivery], now: DateTime<Utc>) -> Option<TimeDelta> {
        let (before, tolerance) = (self.deadline, self.tolerance());
        // The database keeps times to the microsecond.
        let started = self.started.timestamp_micros();
        let ours: Vec<&Delivery> =
            deliveries.iter().filter(|mail| mail.queued.timestamp_micros() >= started).collect();

        for (purpose, allowed) in
            [Purpose::Report, Purpose::Reminder].into_iter().zip(&mut self.allowed)
        {
            let of_purpose = ours.iter().filter(|mail| mail.purpose == purpose);
            let longest = of_purpose.filter_map(|mail| Some(mail.sent? - mail.queued)).max();
            if let Some(delay) = longest.filter(|delay| *delay > tolerance && delay > allowed) {
                self.deadline += delay - *allowed;
                *allowed = delay;
            }
        }

        let is_stalled = ours.iter().any(|mail| mail.sent.is_none());
        self.stalled_until = is_stalled.then(|| now + STALL.min(tolerance));
        (self.deadline > before).then(|| self.deadline - before)
    }

    /// Notes that reminders go out now. If that is late, the deadline moves; returns by how much.
    pub fn remind(&mut self, now: DateTime<Utc>) -> Option<TimeDelta> {
        self.reminded = true;
        let late = now - (self.deadline - self.warning);
        (late > self.tolerance()).then(|| {
            self.deadline += late;
            late
        })
    }

    /// Sets a later deadline, which earns a reminder of its own if there is time for one.
    pub fn extend_to(&mut self, deadline: DateTime<Utc>, now: DateTime<Utc>) {
        self.deadline = deadline;
        self.reminded &= deadline - self.warning <= now;
    }
}
