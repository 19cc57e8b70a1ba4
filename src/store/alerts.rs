//! What is wrong at present.

use super::columns::{Sql, time};
use super::{Result, Store};
use chrono::{DateTime, Utc};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alert {
    /// One alert stands for each topic, until it is cleared.
    pub topic: String,
    pub text: String,
    pub raised: DateTime<Utc>,
}

impl Store {
    pub fn alerts(&self) -> Result<Vec<Alert>> {
        self.connection().all("SELECT * FROM alerts ORDER BY raised", [], |row| {
            Ok(Alert {
                topic: row.get("topic")?,
                text: row.get("text")?,
                raised: time(row, "raised")?,
            })
        })
    }

    pub fn has_alert(&self, topic: &str) -> Result<bool> {
        Ok(self
            .connection()
            .one("SELECT 1 FROM alerts WHERE topic = ?", [topic], |_| Ok(()))?
            .is_some())
    }
}
