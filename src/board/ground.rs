//! The ground of a battlefield, and where its trees and houses stand.

use super::{Facing, Spot, Square};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::EnumIter,
)]
#[strum(serialize_all = "lowercase")]
pub enum Terrain {
    #[strum(to_string = "open ground")]
    Open,
    /// Open ground under the plough.
    Field,
    Road,
    /// Open ground with a few trees on it.
    Copse,
    Wood,
    Hill,
    House,
    Ruin,
    River,
    Bridge,
    #[strum(to_string = "broken bridge")]
    BrokenBridge,
    Ford,
    Stream,
    /// As slow and wet as a stream.
    Marsh,
}

impl Terrain {
    /// How scenario files and character maps write it.
    pub fn sign(self) -> char {
        match self {
            Terrain::Open => '.',
            Terrain::Field => ':',
            Terrain::Road => '=',
            Terrain::Copse => 't',
            Terrain::Wood => 'T',
            Terrain::Hill => '^',
            Terrain::House => 'H',
            Terrain::Ruin => 'h',
            Terrain::River => '~',
            Terrain::Bridge => '#',
            Terrain::BrokenBridge => 'x',
            Terrain::Ford => 'f',
            Terrain::Stream => 's',
            Terrain::Marsh => 'w',
        }
    }

    pub fn from_sign(sign: char) -> Option<Terrain> {
        Terrain::iter().find(|terrain| terrain.sign() == sign)
    }

    pub fn is_passable(self) -> bool {
        !matches!(self, Terrain::River | Terrain::BrokenBridge)
    }

    pub fn is_road(self) -> bool {
        matches!(self, Terrain::Road | Terrain::Bridge)
    }
}

/// A wall, fence or earthwork along one side of a square, which shelters the men in that square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Breastwork {
    pub square: Square,
    pub face: Facing,
}

/// The stands that a house covers, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct House {
    pub south_west: Spot,
    pub north_east: Spot,
}

/// The terrain of every square of a battlefield, and its breastworks.
///
/// ```
/// use fieldpost::board::{Ground, Square, Terrain};
///
/// // The north row comes first, so A1 is the road.
/// let ground = Ground::from_drawing("T . ^\n= . .").unwrap();
/// assert_eq!(ground.at(Square::new(0, 0)), Some(Terrain::Road));
/// assert_eq!(ground.at(Square::new(2, 1)), Some(Terrain::Hill));
/// assert_eq!(ground.at(Square::new(3, 0)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "StoredGround", try_from = "StoredGround")]
pub struct Ground {
    cols: u8,
    rows: u8,
    terrain: Vec<Terrain>,
    pub breastworks: Vec<Breastwork>,
}

impl Ground {
    pub const MAX_SQUARES_A_SIDE: usize = 64;

    pub fn open(cols: u8, rows: u8) -> Self {
        let terrain = vec![Terrain::Open; usize::from(cols) * usize::from(rows)];
        Self { cols, rows, terrain, breastworks: Vec::new() }
    }

    /// Reads rows of signs, north first; spaces are ignored. A fault carries its line's index.
    pub fn from_drawing(drawing: &str) -> Result<Self, Vec<(usize, String)>> {
        let signs = |line: &str| line.chars().filter(|c| !c.is_whitespace()).collect::<Vec<_>>();
        let lines = drawing.lines().map(signs).enumerate();
        let lines: Vec<_> = lines.filter(|(_, signs)| !signs.is_empty()).collect();
        let cols = lines.first().map_or(0, |(_, signs)| signs.len());

        let most = Self::MAX_SQUARES_A_SIDE;
        if !(1..=most).contains(&cols) || lines.len() > most {
            let rows = lines.len();
            let fault = format!(
                "the ground is {cols} x {rows} squares; draw from 1 x 1 to {most} x {most}"
            );
            return Err(vec![(0, fault)]);
        }

        let mut ground = Ground::open(cols as u8, lines.len() as u8);
        let mut faults = Vec::new();
        for ((index, signs), row) in lines.iter().zip((0..ground.rows).rev()) {
            if signs.len() != cols {
                let count = signs.len();
                faults.push((
                    *index,
                    format!("this row has {count} squares; give it {cols}, like the first"),
                ));
            }
            for (&sign, col) in signs.iter().zip(0..ground.cols) {
                match Terrain::from_sign(sign) {
                    Some(terrain) => ground.set(Square::new(col, row), terrain),
                    None => faults.push((*index, unknown_sign(sign))),
                }
            }
        }

        faults.dedup();
        if faults.is_empty() { Ok(ground) } else { Err(faults) }
    }

    pub fn drawing(&self) -> String {
        let rows = self.terrain.chunks(usize::from(self.cols).max(1)).rev();
        rows.flat_map(|row| row.iter().map(|terrain| terrain.sign()).chain(['\n'])).collect()
    }

    pub fn cols(&self) -> u8 {
        self.cols
    }

    pub fn rows(&self) -> u8 {
        self.rows
    }

    pub fn contains(&self, square: Square) -> bool {
        square.col < self.cols && square.row < self.rows
    }

    /// A square's position in [`Ground::squares`], for indexing per-square arrays.
    pub fn index(&self, square: Square) -> Option<usize> {
        (self.contains(square))
            .then(|| usize::from(square.row) * usize::from(self.cols) + usize::from(square.col))
    }

    /// What is in a square, or nothing if it is off the table.
    pub fn at(&self, square: Square) -> Option<Terrain> {
        self.index(square).map(|index| self.terrain[index])
    }

    pub fn set(&mut self, square: Square, terrain: Terrain) {
        if let Some(index) = self.index(square) {
            self.terrain[index] = terrain;
        }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Square::new(col, row)))
    }

    /// The trees of a square, one stand each. Rules and maps both take them from here.
    pub fn trees(&self, square: Square) -> impl Iterator<Item = Spot> + use<> {
        const WOODS: [&[(i16, i16)]; 3] = [
            &[(1, 1), (4, 0), (6, 2), (3, 2), (0, 5), (2, 6), (5, 5), (7, 6)],
            &[(0, 2), (2, 0), (5, 1), (7, 2), (1, 6), (3, 5), (4, 7), (6, 5)],
            &[(1, 2), (3, 1), (6, 0), (5, 2), (0, 7), (2, 5), (4, 6), (7, 5)],
        ];
        let every = match self.at(square) {
            Some(Terrain::Wood) => Some(1),
            Some(Terrain::Copse) => Some(3),
            _ => None,
        };

        let pattern = WOODS[(usize::from(square.col) + 2 * usize::from(square.row)) % WOODS.len()];
        let trees = every.into_iter().flat_map(move |every| pattern.iter().step_by(every));
        trees.map(move |&(east, north)| square.spot(east, north))
    }

    /// Where the house or ruin of a square stands. It leaves room for three ranks on either side.
    pub fn house(&self, square: Square) -> Option<House> {
        matches!(self.at(square)?, Terrain::House | Terrain::Ruin)
            .then(|| House { south_west: square.spot(2, 3), north_east: square.spot(5, 4) })
    }
}

fn unknown_sign(sign: char) -> String {
    let known = Terrain::iter().map(|terrain| format!("{} {terrain}", terrain.sign()));
    format!("\"{sign}\" is no kind of ground; use one of: {}", known.collect::<Vec<_>>().join(", "))
}

/// The stored form, which is short and can be read by eye.
#[derive(Serialize, Deserialize)]
struct StoredGround {
    drawing: String,
    breastworks: Vec<Breastwork>,
}

impl From<Ground> for StoredGround {
    fn from(ground: Ground) -> Self {
        StoredGround { drawing: ground.drawing(), breastworks: ground.breastworks }
    }
}

impl TryFrom<StoredGround> for Ground {
    type Error = &'static str;

    fn try_from(stored: StoredGround) -> Result<Self, Self::Error> {
        let ground = Ground::from_drawing(&stored.drawing).map_err(|_| "the ground is misdrawn")?;
        Ok(Ground { breastworks: stored.breastworks, ..ground })
    }
}
