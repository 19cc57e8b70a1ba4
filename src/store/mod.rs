//! Every SQL statement. One connection serves all of a process's threads.

mod alerts;
mod backup;
mod change;
mod columns;
mod mails;
mod outbox;
mod parties;
mod records;

pub use alerts::Alert;
pub use change::{Change, Packed};
pub use mails::{Delivery, Purpose, SentMail};
pub use outbox::{Fate, Queued, Stuck};
pub use parties::{GameRow, GameStatus, PartyRow, Pause};
pub use records::{Listing, StepRow};

use rusqlite::{Connection, TransactionBehavior};
use rusqlite_migration::{M, Migrations};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("../../migrations/01-first.sql"))];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the game changed while it was being worked on; try again")]
    Changed,
    /// What is stored is not what we wrote, and trying again will not help.
    #[error("a stored game cannot be read: {0}")]
    Damaged(String),
    #[error("a newer Fieldpost wrote this database; upgrade this one")]
    Newer,
    #[error("the database cannot be used ({0}); check the disk's space and the file's owner")]
    Unavailable(String),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error {
            rusqlite::Error::FromSqlConversionFailure(.., cause) => {
                Error::Damaged(cause.to_string())
            }
            error => Error::Unavailable(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Error::Unavailable(error.to_string())
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub struct Store(Mutex<Connection>);

impl Store {
    /// Opens the database, making it or bringing it up to date if need be.
    pub fn open(path: &Path) -> Result<Store> {
        if !path.exists() {
            // SQLite gives its journal files the mode of the database.
            private_file().append(true).create(true).open(path)?;
        }
        let mut connection = Connection::open(path)?;
        connection.busy_timeout(Duration::from_secs(30))?;
        connection.set_prepared_statement_cache_capacity(64);
        if version(&connection)? == 0 {
            // So that the file shrinks again when mail has been sent. It cannot be asked for later.
            connection.execute_batch("PRAGMA auto_vacuum = FULL")?;
        }
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
             PRAGMA journal_size_limit = 8000000;",
        )?;
        migrate(&mut connection)?;
        Ok(Store(Mutex::new(connection)))
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        // A transaction that a panic cut short has been rolled back, so the connection is sound.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads from one moment of the database, whatever other processes write meanwhile.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        work(&*self.connection().transaction()?)
    }

    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }
}

fn version(connection: &Connection) -> Result<usize> {
    Ok(connection.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0))? as usize)
}

fn migrate(connection: &mut Connection) -> Result<()> {
    match version(connection)? {
        current if current == MIGRATIONS.len() => Ok(()),
        current if current > MIGRATIONS.len() => Err(Error::Newer),
        _ => {
            connection.set_transaction_behavior(TransactionBehavior::Immediate);
            let migrated = Migrations::from_slice(MIGRATIONS).to_latest(connection);
            connection.set_transaction_behavior(TransactionBehavior::Deferred);
            match migrated {
                // Another process may have got there first.
                Err(error) if version(connection)? != MIGRATIONS.len() => {
                    Err(Error::Unavailable(error.to_string()))
                }
                _ => Ok(()),
            }
        }
    }
}

/// Opens files that only their owner can read.
pub fn private_file() -> std::fs::OpenOptions {
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
