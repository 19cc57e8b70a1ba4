//! The two edges of the table, and what "forward" and "left" mean from each.

use crate::board::{Facing, Spot, Square};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    South,
    North,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::South, Side::North];

    pub fn other(self) -> Side {
        match self {
            Side::South => Side::North,
            Side::North => Side::South,
        }
    }

    pub fn facing(self) -> Facing {
        match self {
            Side::South => Facing::North,
            Side::North => Facing::South,
        }
    }

    /// What a step toward the enemy adds to a row, and a step to the right to a column.
    pub fn sign(self) -> i16 {
        match self {
            Side::South => 1,
            Side::North => -1,
        }
    }

    /// Greater for a stand that is nearer the enemy's edge.
    pub fn advance(self, spot: Spot) -> i16 {
        spot.1 * self.sign()
    }

    /// Greater for a stand that is further to this side's right.
    pub fn rightward(self, spot: Spot) -> i16 {
        spot.0 * self.sign()
    }

    /// A stand of a square, by its file from the left and its rank from the rear.
    pub fn stand(self, square: Square, file: i16, rank: i16) -> Spot {
        let last = Spot::PER_SQUARE - 1;
        match self {
            Side::South => square.spot(file, rank),
            Side::North => square.spot(last - file, last - rank),
        }
    }

    pub fn ahead(self, spot: Spot, stands: i16) -> Spot {
        Spot(spot.0, spot.1 + stands * self.sign())
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
