//! The daemon's three jobs, and one round of all three.

use super::wakeup::{Wakeup, locked};
use super::{Daemon, Error};
use crate::post::{Bookmark, MailSender, Mailbox, PostError};
use crate::referee::{Attempt, Channel, Command};
use crate::store::Queued;
use chrono::{DateTime, Utc};
use std::{thread, time::Duration};

/// Mails sent between two notes of it in the database, and so the most that a crash sends twice.
const MAILS_AT_A_TIME: u32 = 16;

impl Daemon {
    /// Reads the mail, does all that is due, and sends.
    pub fn once(
        &self,
        mailbox: &mut dyn Mailbox,
        sender: &mut dyn MailSender,
    ) -> Result<(), Error> {
        let polled = match self.collect(mailbox) {
            Ok(polled) => polled,
            Err(snag) => {
                // The owner may still be told, and the mailbox's fault is the one to report.
                let _ = self.deliver(sender);
                return Err(snag);
            }
        };
        loop {
            let due = self.referee.store().due(polled, 2)?.len();
            if due > 1 && self.workers > 1 {
                self.settle_all(polled, sender)?;
            } else {
                self.settle(&|| Some(polled), &|| ())?;
                self.deliver(sender)?;
            }
            // A report that went late moves a deadline, and the players are told.
            if self.referee.store().due(polled, 1)?.is_empty() {
                return Ok(());
            }
        }
    }

    /// Settles on every core, and sends meanwhile, so that the outbox stays small.
    fn settle_all(&self, polled: DateTime<Utc>, sender: &mut dyn MailSender) -> Result<(), Error> {
        let written = Wakeup::default();
        written.ring();
        thread::scope(|scope| {
            let sending = scope.spawn(|| {
                let mut heard = 0;
                while written.wait(&mut heard, Duration::from_secs(60)) {
                    self.deliver(sender)?;
                }
                Ok(())
            });
            let work = || self.settle(&|| Some(polled), &|| written.ring());
            let workers: Vec<_> = (0..self.workers).map(|_| scope.spawn(work)).collect();
            let settled: Vec<_> = workers.into_iter().map(|worker| worker.join()).collect();
            written.close();
            let mut results = settled.into_iter().chain([sending.join()]);
            results.try_for_each(|result| {
                result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    /// Applies all the mail that is waiting, and answers with a time by which nothing more had come.
    pub fn collect(&self, mailbox: &mut dyn Mailbox) -> Result<DateTime<Utc>, Error> {
        let store = self.referee.store();
        let mut place: Option<Bookmark> = store.bookmark()?;
        loop {
            let began = self.now();
            let batch = mailbox.poll(&place.clone().unwrap_or_default());
            self.execute(Command::Server(Channel::Fetching, batch.as_ref().err()))?;
            let batch = batch?;
            for mail in &batch.mails {
                // As of the look's start, so that no step can close on half of a look's mail.
                self.referee.execute(Command::Mail(mail), began)?;
            }
            if place.as_ref() != Some(&batch.bookmark) {
                store.set_bookmark(&batch.bookmark)?;
                place = Some(batch.bookmark);
            }
            mailbox.done()?;
            if batch.complete {
                return Ok(began);
            }
        }
    }

    /// Works on one due game after another, for as long as `polled` gives the last complete look.
    pub fn settle(
        &self,
        polled: &dyn Fn() -> Option<DateTime<Utc>>,
        after_each: &dyn Fn(),
    ) -> Result<(), Error> {
        while let Some(polled) = polled() {
            let due = self.referee.store().due(polled, self.workers as u32)?;
            let Some(game) =
                due.into_iter().find(|game| locked(&self.claimed).insert(game.clone()))
            else {
                break;
            };
            let done = self.execute(Command::Clock { game: &game, polled });
            locked(&self.claimed).remove(&game);
            done?;
            after_each();
        }
        Ok(())
    }

    /// Sends all that can be sent now.
    pub fn deliver(&self, sender: &mut dyn MailSender) -> Result<(), Error> {
        while self.deliver_some(sender)? {}
        Ok(())
    }

    /// Sends a few mails, and says whether there were any.
    pub(super) fn deliver_some(&self, sender: &mut dyn MailSender) -> Result<bool, Error> {
        let store = self.referee.store();
        // Until we know where the mailbox ends, an answer could fall on the wrong side of it.
        if store.bookmark::<Bookmark>()?.is_none() {
            return Ok(false);
        }
        let mails = store.outbox(self.now(), MAILS_AT_A_TIME)?;
        if mails.is_empty() {
            return Ok(false);
        }
        let (attempts, stoppage) = send(sender, mails);
        self.execute(Command::Sent(&attempts))?;
        self.execute(Command::Server(Channel::Sending, stoppage.as_ref()))?;
        stoppage.map_or(Ok(true), |trouble| Err(trouble.into()))
    }
}

/// Tries each mail in turn, up to a trouble that would stop them all.
fn send(sender: &mut dyn MailSender, mails: Vec<Queued>) -> (Vec<Attempt>, Option<PostError>) {
    let (mut attempts, mut stoppage) = (Vec::new(), None);
    for mail in mails {
        let to = mail.address.parse().map_err(PostError::Refused);
        let result = to.and_then(|to| sender.send(&to, &mail.mime));
        match &result {
            Ok(()) => tracing::info!("sent mail to {}", mail.address),
            Err(why @ (PostError::Deferred(_) | PostError::Refused(_))) => {
                tracing::warn!("could not send to {}: {why}", mail.address);
            }
            Err(why) => stoppage = Some(why.clone()),
        }
        attempts.push(Attempt { mail, result });
        if stoppage.is_some() {
            break;
        }
    }
    if let Err(trouble) = sender.finish() {
        attempts.retain(|attempt| attempt.result.is_err());
        stoppage.get_or_insert(trouble);
    }
    (attempts, stoppage)
}
