//! Squares, the stands within them, and the four ways to face.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// A six-inch square. A1 is the south-west corner; both counts start at zero.
///
/// ```
/// use fieldpost::board::{Facing, Square};
///
/// let square: Square = "h4".parse().unwrap();
/// assert_eq!(square, Square::new(7, 3));
/// assert_eq!(square.toward(Facing::North).unwrap().to_string(), "H5");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Square {
    pub col: u8,
    pub row: u8,
}

impl Square {
    pub const fn new(col: u8, row: u8) -> Self {
        Self { col, row }
    }

    /// The square this many columns east and rows north, if it has a name. It may be off the table.
    pub fn offset(self, east: i32, north: i32) -> Option<Square> {
        let col = u8::try_from(i32::from(self.col) + east).ok()?;
        let row = u8::try_from(i32::from(self.row) + north).ok()?;
        Some(Square { col, row })
    }

    pub fn toward(self, facing: Facing) -> Option<Square> {
        let (east, north) = facing.step();
        self.offset(east, north)
    }

    /// The stand this many stands east and north of the square's south-west stand.
    pub fn spot(self, east: i16, north: i16) -> Spot {
        let start = |count: u8| i16::from(count) * Spot::PER_SQUARE;
        Spot(start(self.col) + east, start(self.row) + north)
    }

    /// `A` to `Z`, then `AA`.
    pub fn column_name(col: u8) -> String {
        let letter = |index: u8| char::from(b'A' + index);
        let first = (col / 26).checked_sub(1).map(letter);
        first.into_iter().chain([letter(col % 26)]).collect()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = u16::from(self.row) + 1;
        write!(f, "{}{row}", Square::column_name(self.col))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        parse_square(name.trim()).ok_or_else(|| {
            format!("\"{name}\" is not a square; write a letter and a number, like H4")
        })
    }
}

fn parse_square(name: &str) -> Option<Square> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);

    let index =
        |letter: u8| letter.is_ascii_alphabetic().then(|| letter.to_ascii_uppercase() - b'A');
    let col = match *letters.as_bytes() {
        [only] => index(only)?,
        [first, second] => (index(first)? + 1).checked_mul(26)?.checked_add(index(second)?)?,
        _ => return None,
    };
    let row = digits.parse::<u8>().ok()?.checked_sub(1)?;

    Some(Square::new(col, row))
}

impl From<Square> for String {
    fn from(square: Square) -> String {
        square.to_string()
    }
}

impl TryFrom<String> for Square {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

/// A three-quarter-inch stand, counted east and north from the table's south-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Spot(pub i16, pub i16);

impl Spot {
    pub const PER_SQUARE: i16 = 8;
    pub const QUARTER_INCHES: i32 = 3;

    /// The square that holds this stand; a spot south or west of the table gives the nearest one.
    pub fn square(self) -> Square {
        let count = |stands: i16| (stands / Self::PER_SQUARE).clamp(0, 255) as u8;
        Square::new(count(self.0), count(self.1))
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Facing {
    North,
    East,
    South,
    West,
}

impl Facing {
    pub const ALL: [Facing; 4] = [Facing::North, Facing::East, Facing::South, Facing::West];

    /// The offset of one square in this direction, as (east, north).
    pub fn step(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }

    pub fn right(self) -> Facing {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub fn about(self) -> Facing {
        self.right().right()
    }

    pub fn left(self) -> Facing {
        self.about().right()
    }
}
