//! One step's deadline and reminder, and how they allow for our own lateness.

use crate::store::{Delivery, Purpose};
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

/// While a report is stuck, how long before the clock looks again unprompted.
const STALL: TimeDelta = TimeDelta::minutes(15);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Clock {
    pub started: DateTime<Utc>,
    pub started_at_step: u32,
    pub deadline: DateTime<Utc>,
    /// A quarter of the period.
    notice: TimeDelta,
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
            notice: period / 4,
            reminded: false,
            allowed: [TimeDelta::zero(); 2],
            stalled_until: None,
        }
    }

    /// When it next has something to do.
    pub fn alarm(&self) -> DateTime<Utc> {
        let next = if self.reminded { self.deadline } else { self.deadline - self.notice };
        next.max(self.stalled_until.unwrap_or(next))
    }

    /// An hour's lateness is let pass, or less in a game so fast that it would cost the turn.
    fn tolerance(&self) -> TimeDelta {
        TimeDelta::hours(1).min(self.notice / 2)
    }

    /// Moves the deadline by as much as these mails were late, and answers by how much.
    pub fn allow_for(&mut self, deliveries: &[Delivery], now: DateTime<Utc>) -> Option<TimeDelta> {
        let (before, tolerance) = (self.deadline, self.tolerance());
        let ours = || {
            deliveries
                .iter()
                .filter(|mail| mail.queued.timestamp_micros() >= self.started.timestamp_micros())
        };
        for (purpose, allowed) in
            [Purpose::Report, Purpose::Reminder].into_iter().zip(&mut self.allowed)
        {
            let delays = ours()
                .filter(|mail| mail.purpose == purpose)
                .filter_map(|mail| Some(mail.sent? - mail.queued));
            if let Some(delay) = delays.max().filter(|delay| *delay > tolerance && delay > allowed)
            {
                self.deadline += delay - *allowed;
                *allowed = delay;
            }
        }
        self.stalled_until =
            ours().any(|mail| mail.sent.is_none()).then(|| now + STALL.min(tolerance));
        (self.deadline > before).then(|| self.deadline - before)
    }

    /// Notes that reminders go out now. If that is late, the deadline moves; the answer is by how much.
    pub fn remind(&mut self, now: DateTime<Utc>) -> Option<TimeDelta> {
        self.reminded = true;
        let late = now - (self.deadline - self.notice);
        (late > self.tolerance()).then(|| {
            self.deadline += late;
            late
        })
    }

    /// Sets a later deadline, which earns a reminder of its own if there is time for one.
    pub fn extend_to(&mut self, deadline: DateTime<Utc>, now: DateTime<Utc>) {
        self.deadline = deadline;
        self.reminded &= deadline - self.notice <= now;
    }
}
