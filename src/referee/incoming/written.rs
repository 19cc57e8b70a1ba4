//! Decides when a mail was written and when it came, and so which of two mails is the later.

use crate::post::Incoming;
use crate::store::SentMail;
use chrono::{DateTime, SubsecRound, Utc};

/// A mail's Date is believed only between our sending of the mail that it answers and its own
/// arrival. Otherwise it is dated by its arrival.
///
/// The result is never before that sending, so the answer to a receipt is always later than the
/// mail that drew the receipt.
pub(super) fn written_at(
    mail: &Incoming,
    answered: Option<&SentMail>,
    now: DateTime<Utc>,
) -> DateTime<Utc> {
    let Some(answered) = answered else { return now };
    let sent = answered.sent.unwrap_or(answered.queued).min(now);

    // Headers give whole seconds.
    let believe = |time: Option<DateTime<Utc>>, latest: DateTime<Utc>| {
        let possible = time.filter(|time| (sent.trunc_subsecs(0)..=latest).contains(time));
        possible.map_or(latest, |time| time.max(sent))
    };
    believe(mail.date, believe(mail.arrived, now))
}

/// Since when a mail may have lain in the mailbox. It was not there when that was last `polled`,
/// whatever its Date says.
pub(super) fn waiting_since(
    mail: &Incoming,
    polled: Option<DateTime<Utc>>,
    now: DateTime<Utc>,
) -> DateTime<Utc> {
    let stated = mail.arrived.or(mail.date).filter(|time| *time <= now);
    stated.max(polled).unwrap_or(now).min(now)
}
