//! A safe copy of the live database.

use super::columns::{Json, Sql};
use super::{Pause, Result, Store};
use rusqlite::{Connection, backup::Backup};
use std::{path::Path, time::Duration};
use tempfile::NamedTempFile;

impl Store {
    /// Copies the database to `path`, whole or not at all. The copy's games are paused and its
    /// outbox is empty, since play will have moved on by the time that it is needed.
    pub fn backup(&self, path: &Path) -> Result<()> {
        let draft = draft_beside(path)?;
        let mut copy = Connection::open(draft.path())?;
        copy_pages(&self.connection(), &mut copy)?;

        copy.execute_batch("PRAGMA journal_mode = DELETE; PRAGMA foreign_keys = ON;")?;
        copy.run(
            "UPDATE parties SET paused = ?, due = NULL WHERE name IN (SELECT name FROM games WHERE verdict IS NULL)",
            [Json(Pause::Restored)],
        )?;

        // A finished game is never resumed, so its last reports stay.
        copy.run(
            "UPDATE mails SET failure = 'unsent when the backup was made'
             WHERE id IN (SELECT mail FROM outbox) AND party IN (SELECT name FROM parties WHERE paused = ?)",
            [Json(Pause::Restored)],
        )?;
        copy.run(
            "DELETE FROM outbox WHERE (SELECT failure IS NOT NULL FROM mails WHERE id = mail)",
            [],
        )?;

        copy.close().map_err(|(_, error)| error)?;
        draft.persist(path).map_err(|error| error.error)?;
        Ok(())
    }
}

/// A private temporary file that can be renamed to `path`, or to another name in its folder.
pub(super) fn draft_beside(path: &Path) -> Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    Ok(NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?)
}

pub(super) fn copy_pages(from: &Connection, to: &mut Connection) -> Result<()> {
    // In one step, because a write between two would start the copy again.
    Ok(Backup::new(from, to)?.run_to_completion(i32::MAX, Duration::from_millis(10), None)?)
}
