//! One round of the daemon's jobs, for `run --once`, `demo`, `try` and tests.

use super::{Daemon, Error, wakeup::Wakeup};
use crate::post::{MailSender, Mailbox};
use chrono::{DateTime, Utc};
use std::{thread, time::Duration};

impl Daemon {
    /// Reads the mail, does all that is due, and sends.
    pub fn once(
        &self,
        mailbox: &mut dyn Mailbox,
        sender: &mut dyn MailSender,
    ) -> Result<(), Error> {
        let polled = match self.fetch_mail(mailbox) {
            Ok(polled) => polled,
            Err(error) => {
                // An alert to the owner may still get out, but the mailbox's error is the one to return.
                let _ = self.send_all(sender);
                return Err(error);
            }
        };

        loop {
            let due = self.referee.store().due(polled, 2)?.len();
            if due > 1 && self.workers > 1 {
                self.run_in_parallel(polled, sender)?;
            } else {
                self.run_due_games(&|| Some(polled), &|| ())?;
                self.send_all(sender)?;
            }

            // Sending a report late moves its deadline, which makes the game due again.
            if self.referee.store().due(polled, 1)?.is_empty() {
                return Ok(());
            }
        }
    }

    /// Runs due games on every worker, and sends meanwhile so that the outbox stays small.
    fn run_in_parallel(
        &self,
        polled: DateTime<Utc>,
        sender: &mut dyn MailSender,
    ) -> Result<(), Error> {
        let outbox = Wakeup::default();
        outbox.notify();

        thread::scope(|scope| {
            let sending = scope.spawn(|| {
                let mut seen = 0;
                while outbox.wait(&mut seen, Duration::from_secs(60)) {
                    self.send_all(sender)?;
                }
                Ok(())
            });

            let work = || self.run_due_games(&|| Some(polled), &|| outbox.notify());
            let workers: Vec<_> = (0..self.workers).map(|_| scope.spawn(work)).collect();
            let joined: Vec<_> = workers.into_iter().map(|worker| worker.join()).collect();
            outbox.close();

            let mut results = joined.into_iter().chain([sending.join()]);
            results.try_for_each(|result| {
                result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}
