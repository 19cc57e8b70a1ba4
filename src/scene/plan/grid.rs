//! Converts the table's squares and stands to pixels.

use crate::{
    board::{Ground, Spot, Square, Terrain},
    scene::{art::soldiers::STAND, canvas::*},
};
use std::ops::Range;

/// A square's column and row, which may be off the table.
pub type Cell = (i32, i32);

pub struct Grid<'a> {
    pub ground: &'a Ground,
    /// The columns and rows that are shown.
    pub cols: Range<i32>,
    pub rows: Range<i32>,
    /// The top left corner, and a square's side, in pixels.
    pub corner: Point,
    pub square: f64,
}

impl Grid<'_> {
    pub fn area(&self) -> Rect {
        let size = Size::new(self.cols.len() as f64, self.rows.len() as f64) * self.square;
        Rect::from_origin_size(self.corner, size)
    }

    /// From squares east and north of the table's south-west corner to pixels.
    pub fn projection(&self) -> Affine {
        Affine::translate((-f64::from(self.cols.start), -f64::from(self.rows.end)))
            .then_scale_non_uniform(self.square, -self.square)
            .then_translate(self.corner.to_vec2())
    }

    /// Pixels to a unit of the artwork.
    pub fn scale(&self) -> f64 {
        self.stand() / STAND
    }

    pub fn stand(&self) -> f64 {
        self.square / f64::from(Spot::PER_SQUARE)
    }

    /// The width of a fine line, which grows more slowly than the things that it outlines.
    pub fn hairline(&self) -> f64 {
        (self.square / 72.0).sqrt()
    }

    pub fn middle(&self, cell: Cell) -> Point {
        self.projection() * middle(cell)
    }

    pub fn bounds(&self, square: Square) -> Rect {
        Rect::from_center_size(self.middle(cell(square)), (self.square, self.square))
    }

    pub fn spot(&self, Spot(east, north): Spot) -> Point {
        let squares = |stands: i16| (f64::from(stands) + 0.5) / f64::from(Spot::PER_SQUARE);
        self.projection() * Point::new(squares(east), squares(north))
    }

    pub fn shows(&self, square: Square) -> bool {
        self.cols.contains(&square.col.into()) && self.rows.contains(&square.row.into())
    }

    /// The cells shown, plus `margin` more on every side, from the back of the picture to the front.
    pub fn cells(&self, margin: i32) -> impl Iterator<Item = Cell> + use<> {
        let wider = |range: &Range<i32>| range.start - margin..range.end + margin;
        let cols = wider(&self.cols);
        wider(&self.rows).rev().flat_map(move |row| cols.clone().map(move |col| (col, row)))
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.cells(0).map(|(col, row)| Square::new(col as u8, row as u8))
    }

    /// The ground at the table's edge carries on beyond it, so that rivers and roads run off.
    pub fn terrain(&self, (col, row): Cell) -> Terrain {
        let nearest = |at: i32, count: u8| at.min(i32::from(count) - 1).max(0) as u8;
        let square =
            Square::new(nearest(col, self.ground.cols()), nearest(row, self.ground.rows()));
        self.ground.at(square).unwrap_or(Terrain::Open)
    }

    pub fn is_on(&self, (col, row): Cell) -> bool {
        (0..self.ground.cols().into()).contains(&col)
            && (0..self.ground.rows().into()).contains(&row)
    }
}

pub fn cell(square: Square) -> Cell {
    (square.col.into(), square.row.into())
}

/// In squares.
pub fn middle((col, row): Cell) -> Point {
    Point::new(f64::from(col) + 0.5, f64::from(row) + 0.5)
}
