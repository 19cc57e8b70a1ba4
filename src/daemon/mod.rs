//! Keeps the referee at work: fetches mail, minds the time, and sends what is written.

mod lock;
mod rounds;
mod serve;
mod wakeup;

pub use lock::{Lock, nudge};

use crate::post::PostError;
use crate::referee::{Command, HostCommand, Referee};
use chrono::{DateTime, Utc};
use std::{collections::HashSet, sync::Mutex};

/// Where the time comes from. Tests pass their own.
pub type Clock = Box<dyn Fn() -> DateTime<Utc> + Send + Sync>;

pub struct Daemon {
    referee: Referee,
    clock: Clock,
    /// How many games are worked on at once.
    workers: usize,
    /// The games that are being worked on.
    claimed: Mutex<HashSet<String>>,
}

/// What stopped a piece of work. Nothing is lost, and it can be tried again.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Post(#[from] PostError),
    #[error(transparent)]
    Store(#[from] crate::store::Error),
    #[error(transparent)]
    Referee(#[from] anyhow::Error),
}

impl Daemon {
    /// On the system's clock, and all of its cores.
    pub fn new(referee: Referee) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // Two at least, so that one long game holds up no other.
        Self { workers: cores.max(2), ..Self::with_clock(referee, Box::new(Utc::now)) }
    }

    /// On the caller's clock and thread, so that a run can be repeated exactly.
    pub fn with_clock(referee: Referee, clock: Clock) -> Self {
        Self { referee, clock, workers: 1, claimed: Mutex::default() }
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn now(&self) -> DateTime<Utc> {
        (self.clock)()
    }

    /// Carries out one of the host's commands, and says what was done. Its mail is only queued.
    pub fn host_command(&self, host_command: &HostCommand) -> anyhow::Result<String> {
        self.execute(Command::Host(host_command))
    }

    fn execute(&self, command: Command<'_>) -> anyhow::Result<String> {
        self.referee.execute(command, self.now())
    }
}
