//! The orders that a player can give, and their canonical text.

mod actions;
mod check;
mod forms;
mod names;

pub use actions::place_in_column;
pub use check::check;
pub use forms::{FORMS, LINING_UP};
pub use names::names;

use super::action::Action;
use crate::board::{Seat, Square};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::fmt;

pub const OFFICER: &str = "officer";

/// Companies go by their numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Deploy(u8, Square),
    /// A company's whole turn.
    Act(u8, Vec<Action>),
    Join(u8),
    Ride(Square),
    /// Offers an alliance, or accepts one.
    Ally(Seat),
    Break(Seat),
}

impl Order {
    pub fn replaces(&self, old: &Order) -> bool {
        use Order::*;
        match (self, old) {
            (Deploy(new, here), Deploy(old, there)) => new == old || here == there,
            (Act(new, _), Act(old, _)) => new == old,
            (Join(_) | Ride(_), Join(_) | Ride(_)) => true,
            (Ally(new) | Break(new), Ally(old) | Break(old)) => new == old,
            _ => false,
        }
    }

    /// What `cancel` calls it by.
    pub fn unit(&self) -> String {
        match self {
            Order::Deploy(number, _) | Order::Act(number, _) => number.to_string(),
            Order::Join(_) | Order::Ride(_) => OFFICER.to_owned(),
            Order::Ally(seat) | Order::Break(seat) => seat.to_string(),
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Order::Deploy(number, square) => write!(f, "deploy {number} at {square}"),
            Order::Act(number, actions) => write!(f, "{number} {}", actions.iter().join(", ")),
            Order::Join(number) => write!(f, "{OFFICER} join {number}"),
            Order::Ride(square) => write!(f, "{OFFICER} to {square}"),
            Order::Ally(seat) => write!(f, "ally {seat}"),
            Order::Break(seat) => write!(f, "break with {seat}"),
        }
    }
}
