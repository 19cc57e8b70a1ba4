//! An order of any game, in the form that sheets and steps store.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct DynOrder {
    /// The canonical line, for people.
    pub line: String,
    /// The game's own type as JSON, for the rules. It is null in a step of format 1.
    pub typed: Value,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    Typed {
        line: String,
        typed: Value,
    },
    /// Format 1 kept only the line.
    Line(String),
}

impl From<Stored> for DynOrder {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Typed { line, typed } => Self { line, typed },
            Stored::Line(line) => Self { line, typed: Value::Null },
        }
    }
}

impl DynOrder {
    pub(super) fn of(order: &(impl Serialize + fmt::Display)) -> Self {
        let typed = serde_json::to_value(order).expect("an order has no map in it");
        Self { line: order.to_string(), typed }
    }
}

impl fmt::Display for DynOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.line)
    }
}
