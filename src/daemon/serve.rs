//! Runs until a signal: one thread fetches, some settle games, and one sends.

use super::wakeup::{Wakeup, locked};
use super::{Daemon, Error, Lock};
use crate::post::{MailSender, Mailbox, PostError};
use anyhow::{Result, bail};
use chrono::{DateTime, Utc};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::{Handle, Signals};
use std::sync::{Arc, Mutex, mpsc};
use std::{thread, time::Duration};

/// The longest wait on the mailbox. It bounds how late a deadline set by another process is noticed.
const LONGEST_LISTEN: Duration = Duration::from_secs(30);
/// After work is handed on, so that the deadlines that it sets are seen.
const SHORT_LISTEN: Duration = Duration::from_secs(2);
const LONGEST_DOZE: Duration = Duration::from_secs(60);
/// How long a stop waits for work in hand. What is cut short is done again at the next start.
const LAST_ORDERS: Duration = Duration::from_secs(3);

struct Service {
    daemon: Daemon,
    /// When the last complete look at the mailbox began.
    polled: Mutex<Option<DateTime<Utc>>>,
    due: Wakeup,
    written: Wakeup,
}

impl Daemon {
    pub fn serve(
        self,
        lock: &Lock,
        mut mailbox: Box<dyn Mailbox>,
        mut sender: Box<dyn MailSender>,
    ) -> Result<()> {
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP])?;
        let service = Arc::new(Service {
            daemon: self,
            polled: Mutex::default(),
            due: Wakeup::default(),
            written: Wakeup::default(),
        });
        let nudged = service.clone();
        let _watcher = lock.on_nudge(move || nudged.ring())?;

        let (working, all_done) = mpsc::channel::<()>();
        let start = |working: Option<mpsc::Sender<()>>, job: Box<dyn FnOnce(&Service) + Send>| {
            let (service, shift) =
                (service.clone(), Shift { signals: signals.handle(), _working: working });
            thread::spawn(move || {
                job(&service);
                drop(shift);
            })
        };
        // Nobody waits for the fetcher, which may be deep in an IDLE.
        start(None, Box::new(move |service| service.fetch(&mut *mailbox)));
        start(Some(working.clone()), Box::new(move |service| service.send(&mut *sender)));
        for _ in 0..service.daemon.workers {
            start(Some(working.clone()), Box::new(Service::settle));
        }
        drop(working);

        let signal = signals.forever().next();
        tracing::info!("stopping");
        service.due.close();
        service.written.close();
        let _ = all_done.recv_timeout(LAST_ORDERS);
        if signal.is_none() {
            bail!("Fieldpost met a bug and stopped; nothing is lost, so start it again");
        }
        Ok(())
    }
}

/// A thread's time at work. If one ends, even by a panic, the daemon stops rather than limp on.
struct Shift {
    signals: Handle,
    _working: Option<mpsc::Sender<()>>,
}

impl Drop for Shift {
    fn drop(&mut self) {
        self.signals.close();
    }
}

impl Service {
    fn ring(&self) {
        self.due.ring();
        self.written.ring();
    }

    fn fetch(&self, mailbox: &mut dyn Mailbox) {
        self.persevere("reading mail", || {
            let polled = self.daemon.collect(mailbox)?;
            let store = self.daemon.referee.store();
            let has_work = !store.due(polled, 1)?.is_empty();
            *locked(&self.polled) = Some(polled);
            self.ring();
            let most = if has_work { SHORT_LISTEN } else { LONGEST_LISTEN };
            Ok(mailbox.wait(self.until(store.next_due(polled)?, most))?)
        });
    }

    fn settle(&self) {
        let mut heard = 0;
        let polled = || locked(&self.polled).filter(|_| !self.due.is_closed());
        self.persevere("refereeing", || {
            self.daemon.settle(&polled, &|| self.written.ring())?;
            self.due.wait(&mut heard, LONGEST_DOZE);
            Ok(())
        });
    }

    fn send(&self, sender: &mut dyn MailSender) {
        let mut heard = 0;
        self.persevere("sending mail", || {
            if self.daemon.deliver_some(sender)? {
                // A late report may have moved a deadline.
                self.due.ring();
                return Ok(());
            }
            // Before first contact the outbox is held, however due its mail.
            let next_try =
                self.daemon.referee.store().next_try()?.filter(|_| locked(&self.polled).is_some());
            self.written.wait(&mut heard, self.until(next_try, LONGEST_DOZE));
            Ok(())
        });
    }

    fn until(&self, time: Option<DateTime<Utc>>, most: Duration) -> Duration {
        time.map_or(most, |time| (time - self.daemon.now()).to_std().unwrap_or_default().min(most))
    }

    /// Does a job again and again until the daemon stops, resting longer after each failure in a row.
    fn persevere(&self, doing: &str, mut job: impl FnMut() -> Result<(), Error>) {
        let mut failures = 0;
        while !self.due.is_closed() {
            let Err(snag) = job() else {
                if std::mem::take(&mut failures) > 0 {
                    tracing::info!("{doing} works again");
                }
                continue;
            };
            // Providers lock an account that keeps offering a wrong password.
            let longest = if matches!(snag, Error::Post(PostError::Login(_))) { 900 } else { 60 };
            let rest = Duration::from_secs(longest.min(1 << failures.min(10)));
            tracing::warn!(
                "{doing} failed, and will be tried again in {}s: {snag:#}",
                rest.as_secs()
            );
            failures += 1;
            // An alert may have been written.
            self.written.ring();
            self.due.rest(rest);
        }
    }
}
