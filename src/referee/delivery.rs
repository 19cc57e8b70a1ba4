//! What the fate of a sent mail means for the outbox, the clock and the owner.

use super::alerts::Topic;
use super::sitting::Sitting;
use crate::post::PostError;
use crate::store::{Fate, Queued, SentMail};
use anyhow::Result;
use chrono::{DateTime, TimeDelta, Utc};

/// After so long of being put off, a recipient counts as silent.
const PATIENCE: TimeDelta = TimeDelta::days(1);
/// After so long the mail is dropped, as a mail server would drop it.
const LAST_HOPE: TimeDelta = TimeDelta::days(5);
/// A mail that goes within this time cannot have held a clock up.
const PROMPT: TimeDelta = TimeDelta::minutes(1);

pub struct Attempt {
    pub mail: Queued,
    pub result: Result<(), PostError>,
}

pub(super) fn note(sitting: &mut Sitting<'_>, attempts: &[Attempt]) -> Result<()> {
    let now = sitting.now;
    for Attempt { mail, result } in attempts {
        let fate = match result {
            Ok(()) => {
                if mail.tries > 0 || now - mail.queued > PROMPT {
                    sitting.change.delayed.push(mail.id);
                }
                Fate::Sent(now)
            }
            Err(PostError::Login(why) | PostError::Outage(why)) => Fate::Outage(why.clone()),
            Err(PostError::Refused(why)) => {
                give_up(sitting, mail.id, &mail.address, why)?;
                Fate::Dropped
            }
            Err(PostError::Deferred(why)) => {
                let since = mail.deferred_since.unwrap_or(now);
                if now - since >= PATIENCE {
                    give_up(sitting, mail.id, &mail.address, why)?;
                }
                match now - since {
                    waited if waited >= LAST_HOPE => Fate::Dropped,
                    _ => Fate::Deferred {
                        why: why.clone(),
                        since,
                        next_try: next_try(now, mail.tries),
                    },
                }
            }
        };
        sitting.change.fates.push((mail.id, fate));
    }
    Ok(())
}

/// A minute, then two, and so on up to about an hour.
fn next_try(now: DateTime<Utc>, tries: u32) -> DateTime<Utc> {
    now + TimeDelta::minutes(1 << tries.min(6))
}

pub(super) fn bounced(
    sitting: &mut Sitting<'_>,
    id: i64,
    stub: &SentMail,
    why: &str,
) -> Result<()> {
    give_up(sitting, id, &stub.address, &why.replace(&stub.key, "..."))
}

fn give_up(sitting: &mut Sitting<'_>, id: i64, address: &str, why: &str) -> Result<()> {
    sitting.change.fates.push((id, Fate::Failed(why.to_owned())));
    sitting.change.delayed.push(id);
    let text = format!(
        "Mail to {address} is not getting through ({}). Their deadlines run all the same, and a bot will stand in. If the address is wrong, \
         mend it with `fieldpost replace GAME SEAT=ADDRESS`.",
        why.trim_end_matches('.')
    );
    sitting.alert(&Topic::Recipient(address), text)
}
