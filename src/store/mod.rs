//! Every SQL statement. One connection serves all of a process's threads.

mod alerts;
mod backup;
mod budget;
mod change;
mod columns;
mod contributions;
mod copies;
mod first_players;
mod held;
mod mailbox;
mod mails;
mod migrations;
mod mime;
mod outbox;
mod parties;
mod persons;
mod pictures;
mod records;
mod states;
mod threads;

pub use alerts::Alert;
pub use backup::Restored;
pub use budget::{Charge, Limit, Trigger};
pub use change::{Change, Packed};
pub use contributions::{ContributionUpdate, PendingUpload, Upload};
pub use copies::SentCopy;
pub use mailbox::MailboxHistory;
pub use mails::{Delivery, NewMail, Purpose, SentMail};
pub use outbox::{Queued, SendUpdate, Stuck};
pub use parties::{CLOCK_TOLERANCE, GameRow, GameStatus, PartyRow, Pause, SavedGame};
pub use persons::{Enrolment, PersonRow};
pub use records::{Listing, StepRow};
pub use threads::LatestMail;

use crate::failure::Cause;
use crate::platform::{file_id, private_file};
use columns::FORMAT;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the game changed while it was being worked on; try again")]
    Changed,
    /// What is stored is not what we wrote, and trying again will not help.
    #[error("the database is damaged ({0}); restore a backup")]
    Damaged(String),
    #[error("the database was deleted, emptied or replaced while it was in use")]
    Gone,
    #[error("a newer Fieldpost wrote this database; upgrade this one")]
    Newer,
    #[error("the database cannot be used ({0}); check the disk's space and the file's owner")]
    Unavailable(String),
}

impl Error {
    /// Damage is taken to be that of the game in hand, since the others' pages may be sound.
    pub fn cause(&self) -> Cause {
        match self {
            Error::Changed | Error::Gone | Error::Unavailable(_) => Cause::Outage,
            Error::Damaged(_) | Error::Newer => Cause::Game,
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error {
            rusqlite::Error::FromSqlConversionFailure(.., cause) => {
                Error::Damaged(cause.to_string())
            }
            error
                if matches!(
                    error.sqlite_error_code(),
                    Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
                ) =>
            {
                Error::Damaged(error.to_string())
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

/// The database of one host's folder.
///
/// ```
/// use fieldpost::store::Store;
///
/// let folder = tempfile::tempdir()?;
/// let store = Store::open(&folder.path().join("fieldpost.db"))?;
/// assert!(store.statuses(None)?.is_empty());
/// # anyhow::Ok(())
/// ```
pub struct Store {
    connection: Mutex<Connection>,
    path: PathBuf,
    /// The file that `path` named when it was opened.
    inode: Option<u64>,
}

/// How long to wait for another process to finish writing.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

impl Store {
    /// Opens the database, making it if need be. One of an older format is copied aside and migrated.
    pub fn open(path: &Path) -> Result<Store> {
        if !path.exists() {
            // SQLite gives its journal files the mode of the database.
            private_file().append(true).create(true).open(path)?;
        }

        let mut connection = Connection::open(path)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.set_prepared_statement_cache_capacity(64);

        match migrations::format(&connection)? {
            // So that the file shrinks again when mail has been sent. It cannot be asked for later.
            0 => connection.execute_batch("PRAGMA auto_vacuum = FULL")?,
            format if format < FORMAT => migrations::copy_aside(&connection, path, format)?,
            _ => {}
        }

        // Without `fullfsync`, macOS leaves a commit in the drive's cache. Other systems ignore it.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
             PRAGMA journal_size_limit = 8000000; PRAGMA fullfsync = ON;",
        )?;
        migrations::migrate(&mut connection)?;
        Ok(Store::new(connection, path))
    }

    /// Opens the database so that nothing in it can change. One of an older format is migrated in memory.
    pub fn open_read_only(path: &Path) -> Result<Store> {
        let mut connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;

        if migrations::format(&connection)? != FORMAT {
            let mut copy = Connection::open_in_memory()?;
            backup::copy_pages(&connection, &mut copy)?;
            migrations::migrate(&mut copy)?;
            connection = copy;
        }

        // A connection that is opened read-only would leave its journal files behind.
        connection.execute_batch("PRAGMA query_only = ON")?;
        Ok(Store::new(connection, path))
    }

    fn new(connection: Connection, path: &Path) -> Store {
        Store { connection: Mutex::new(connection), path: path.to_owned(), inode: inode(path) }
    }

    /// SQLite goes on writing to a file that has been deleted, and all of that would be lost.
    pub fn ensure_in_place(&self) -> Result<()> {
        if inode(&self.path) == self.inode { Ok(()) } else { Err(Error::Gone) }
    }

    /// Brings the file up to date from its log, as closing would, so that it can be moved alone.
    pub fn checkpoint(&self) -> Result<()> {
        Ok(self.connection().execute_batch("PRAGMA wal_checkpoint(PASSIVE)")?)
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        // A transaction that a panic cut short has been rolled back, so the connection is sound.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads from one moment of the database, whatever other processes write meanwhile.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        work(&*self.connection().transaction()?)
    }

    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.ensure_in_place()?;
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = work(&transaction)?;

        match transaction.commit().map_err(Error::from) {
            // A commit moves pages to shrink the file, and one game's damaged page would fail them all.
            Err(Error::Damaged(_)) => {
                connection.execute_batch("PRAGMA auto_vacuum = INCREMENTAL")?;
                Err(Error::Changed)
            }
            committed => committed.map(|()| result),
        }
    }
}

/// Nothing for a file that is missing or empty.
fn inode(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|file| file.len() > 0).as_ref().map(file_id)
}
