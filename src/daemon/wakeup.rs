//! Wakes the threads that wait for work.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// No data under these locks can be left half-changed by a panic.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub(super) struct Wakeup {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    rings: u64,
    closed: bool,
}

impl Wakeup {
    pub fn ring(&self) {
        locked(&self.state).rings += 1;
        self.changed.notify_all();
    }

    /// Sends all who wait, now or later, home.
    pub fn close(&self) {
        locked(&self.state).closed = true;
        self.changed.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        locked(&self.state).closed
    }

    /// Waits for a ring later than those `heard`. False once the bell is closed and all are heard.
    pub fn wait(&self, heard: &mut u64, most: Duration) -> bool {
        let is_quiet = |state: &mut State| state.rings == *heard && !state.closed;
        let waited = self.changed.wait_timeout_while(locked(&self.state), most, is_quiet);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let has_rung = std::mem::replace(heard, state.rings) != state.rings;
        has_rung || !state.closed
    }

    /// Waits out a time however much the bell rings, unless it is closed.
    pub fn rest(&self, time: Duration) {
        drop(self.changed.wait_timeout_while(locked(&self.state), time, |state| !state.closed));
    }
}
