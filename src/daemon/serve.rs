//! Runs until a signal: one thread fetches mail, several run games, and one sends mail.

use super::wakeup::{Wakeup, locked};
use super::{Daemon, Error, Job, Lock};
use crate::platform::{self, Hangup};
use crate::post::{MailSender, Mailbox};
use anyhow::{Result, bail};
use chrono::{DateTime, Utc};
use std::sync::{Arc, Mutex, mpsc};
use std::{thread, time::Duration};

/// The longest wait on the mailbox. It bounds how late a deadline set by another process is noticed.
const MAX_MAILBOX_WAIT: Duration = Duration::from_secs(30);
/// The wait after games fall due. It is short so that the deadlines they set are noticed.
const SHORT_MAILBOX_WAIT: Duration = Duration::from_secs(2);
/// The longest that an idle worker or sender sleeps before it checks the database.
const MAX_IDLE_WAIT: Duration = Duration::from_secs(60);
/// How often to see whether today's backup has been made.
const BACKUP_INTERVAL: Duration = Duration::from_secs(20 * 60);
/// How often to see that the database is still there. Nothing is played or sent without it.
const DATABASE_INTERVAL: Duration = Duration::from_secs(1);
/// How long shutdown waits for running work. Anything cut short is redone at the next start.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(3);

/// The state that the daemon's threads share.
struct Service {
    daemon: Daemon,
    /// When the last complete poll of the mailbox began.
    polled: Mutex<Option<DateTime<Utc>>>,
    /// Notified when a game may be due.
    due: Wakeup,
    /// Notified when the outbox may hold new mail.
    outbox: Wakeup,
}

/// Why the daemon stops.
#[derive(PartialEq)]
enum Stop {
    Asked,
    ThreadEnded,
}

impl Daemon {
    /// Runs the three jobs until it is asked to stop, or until a thread panics or the database goes.
    pub fn serve(
        self,
        lock: &Lock,
        mut mailbox: Box<dyn Mailbox>,
        mut sender: Box<dyn MailSender>,
    ) -> Result<()> {
        let (stop, stopped) = mpsc::channel();
        let asked = stop.clone();
        platform::on_stop(Hangup::Inherited, move || _ = asked.send(Stop::Asked))?;

        let service = Arc::new(Service {
            daemon: self,
            polled: Mutex::default(),
            due: Wakeup::default(),
            outbox: Wakeup::default(),
        });
        let woken = service.clone();
        let _watcher = lock.on_wake(move || woken.notify())?;

        // Nothing is sent on this channel: it disconnects when the last of its threads ends.
        let (working, all_done) = mpsc::channel::<()>();
        let guard = |working| ThreadGuard { stop: stop.clone(), _working: working };

        // Shutdown does not wait for the fetcher, which may be blocked in IDLE.
        service.spawn(guard(None), move |service| service.fetch(&mut *mailbox));
        service.spawn(guard(Some(working.clone())), move |service| service.send(&mut *sender));
        for _ in 0..service.daemon.workers {
            service.spawn(guard(Some(working.clone())), Service::run_due_games);
        }
        service.spawn(guard(Some(working)), Service::back_up);
        service.spawn(guard(None), Service::watch_database);

        let why = stopped.recv()?;
        tracing::info!("stopping");
        service.due.close();
        service.outbox.close();
        let _ = all_done.recv_timeout(SHUTDOWN_TIMEOUT);

        let store = service.daemon.referee.store();
        store.rescue_if_gone(service.daemon.now())?;
        // The fetcher still holds the store, so it is never closed.
        if let Err(error) = store.checkpoint() {
            tracing::warn!("the database still needs its -wal file: {error}");
        }

        if why == Stop::ThreadEnded {
            bail!("Fieldpost met a bug and stopped; nothing is lost, so start it again");
        }
        Ok(())
    }
}

/// Stops the whole daemon when its thread ends, even by a panic.
struct ThreadGuard {
    stop: mpsc::Sender<Stop>,
    _working: Option<mpsc::Sender<()>>,
}

impl Drop for ThreadGuard {
    fn drop(&mut self) {
        let _ = self.stop.send(Stop::ThreadEnded);
    }
}

impl Service {
    fn spawn(self: &Arc<Self>, guard: ThreadGuard, job: impl FnOnce(&Service) + Send + 'static) {
        let service = self.clone();
        thread::spawn(move || {
            job(&service);
            drop(guard);
        });
    }

    fn notify(&self) {
        self.due.notify();
        self.outbox.notify();
    }

    fn fetch(&self, mailbox: &mut dyn Mailbox) {
        self.repeat_with_backoff(Job::Fetching, || {
            let polled = self.daemon.fetch_mail(mailbox)?;
            let store = self.daemon.referee.store();
            let has_work = !store.due(polled, 1)?.is_empty();

            *locked(&self.polled) = Some(polled);
            self.notify();

            let timeout = if has_work { SHORT_MAILBOX_WAIT } else { MAX_MAILBOX_WAIT };
            Ok(mailbox.wait(self.until(store.next_due(polled)?, timeout))?)
        });
    }

    fn run_due_games(&self) {
        let mut seen = 0;
        let polled = || locked(&self.polled).filter(|_| !self.due.is_closed());
        self.repeat_with_backoff(Job::Refereeing, || {
            self.daemon.run_due_games(&polled, &|| self.outbox.notify())?;
            self.due.wait(&mut seen, MAX_IDLE_WAIT);
            Ok(())
        });
    }

    fn send(&self, sender: &mut dyn MailSender) {
        let mut seen = 0;
        self.repeat_with_backoff(Job::Sending, || {
            if self.daemon.send_batch(sender)? {
                // A late report may have moved a deadline.
                self.due.notify();
                return Ok(());
            }

            // The outbox is held until the first poll, even if its mail is due.
            let next_try =
                self.daemon.referee.store().next_try()?.filter(|_| locked(&self.polled).is_some());
            self.outbox.wait(&mut seen, self.until(next_try, MAX_IDLE_WAIT));
            Ok(())
        });
    }

    fn back_up(&self) {
        while !self.due.is_closed() {
            self.daemon.back_up();
            self.due.sleep(BACKUP_INTERVAL);
        }
    }

    fn watch_database(&self) {
        while !self.due.is_closed() && self.daemon.referee.store().ensure_in_place().is_ok() {
            self.due.sleep(DATABASE_INTERVAL);
        }
    }

    fn until(&self, time: Option<DateTime<Utc>>, timeout: Duration) -> Duration {
        time.map_or(timeout, |time| {
            (time - self.daemon.now()).to_std().unwrap_or_default().min(timeout)
        })
    }

    /// Repeats a job until shutdown, and sleeps longer after each consecutive failure.
    fn repeat_with_backoff(&self, job_name: Job, mut job: impl FnMut() -> Result<(), Error>) {
        let mut failures = 0;
        while !self.due.is_closed() {
            let Err(error) = job() else {
                if std::mem::take(&mut failures) > 0 {
                    tracing::info!("{job_name} works again");
                }
                continue;
            };

            let delay = error.cause().retry_after(failures);
            tracing::warn!(
                "{job_name} failed, and will be tried again in {}: {error:#}",
                humantime::format_duration(delay)
            );

            failures += 1;
            // The failure may have queued an alert.
            self.outbox.notify();
            self.due.sleep(delay);
        }
    }
}
