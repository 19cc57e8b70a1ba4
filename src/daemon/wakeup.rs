//! Wakes the threads that wait for work.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Locks a mutex and ignores poisoning: a panic cannot leave the daemon's shared data half-changed.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A condition variable that counts notifications, so that a busy thread misses none.
#[derive(Default)]
pub(super) struct Wakeup {
    state: Mutex<WakeupState>,
    changed: Condvar,
}

#[derive(Default)]
struct WakeupState {
    notifications: u64,
    closed: bool,
}

impl Wakeup {
    /// Wakes every waiting thread.
    pub fn notify(&self) {
        locked(&self.state).notifications += 1;
        self.changed.notify_all();
    }

    /// Wakes every waiting thread for shutdown, and makes later waits return at once.
    pub fn close(&self) {
        locked(&self.state).closed = true;
        self.changed.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        locked(&self.state).closed
    }

    /// Waits for a notification after the `seen` count, and updates that count. Returns false once
    /// this is closed and no notification is left.
    pub fn wait(&self, seen: &mut u64, timeout: Duration) -> bool {
        let is_quiet = |state: &mut WakeupState| state.notifications == *seen && !state.closed;
        let waited = self.changed.wait_timeout_while(locked(&self.state), timeout, is_quiet);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);

        let was_notified = std::mem::replace(seen, state.notifications) != state.notifications;
        was_notified || !state.closed
    }

    /// Sleeps for `time`, ignoring notifications, or until this is closed.
    pub fn sleep(&self, time: Duration) {
        drop(self.changed.wait_timeout_while(locked(&self.state), time, |state| !state.closed));
    }
}
