//! The lines between the squares, and the letters and numbers that name them.

use super::{
    land::{PLOUGH, SUMMIT, WOOD_FLOOR},
    table::Table,
    water::WET_GROUND,
};
use crate::{
    board::{Square, Terrain},
    scene::canvas::*,
};

/// The depth of the margin that holds the names, at a grain of 1.
pub const MARGIN: f64 = 38.0;
const FAINT: Ink = Ink::hex(0xa4946a);
/// Squares smaller than this have no room for their own names.
const SMALLEST_NAMED: f64 = 56.0;

/// What large soldiers in the top row need above the table, beyond the usual margin.
pub fn headroom(square: f64) -> f64 {
    (square / 6.0 - 12.0).max(0.0).round()
}

pub fn rule(canvas: &mut Canvas, table: &Table) {
    let (area, width) = (table.area(), table.hairline().round().max(1.0));
    let ink = Ink::SEPIA.thin(0.45);
    for x in (1..table.cols.len()).map(|col| area.x0 + col as f64 * table.square) {
        canvas.block(Rect::new(x, area.y0, x + width, area.y1), ink);
    }
    for y in (1..table.rows.len()).map(|row| area.y0 + row as f64 * table.square) {
        canvas.block(Rect::new(area.x0, y, area.x1, y + width), ink);
    }
}

/// Names the columns and rows on all four sides.
pub fn name_edges(canvas: &mut Canvas, table: &Table, grain: f64) {
    let area = table.area();

    let size = (32.0 * grain).min(table.square * 0.62);
    let out = MARGIN * grain / 2.0 + 2.0;
    for col in table.cols.clone() {
        let x = table.middle((col, 0)).x;
        let (style, name) =
            Type::bold(size).heavy().fit(&Square::column_name(col as u8), table.square - 3.0);
        for y in [area.y0 - out - headroom(table.square), area.y1 + out] {
            canvas.label(&name, Point::new(x, y), &style);
        }
    }
    for row in table.rows.clone() {
        let (y, name) = (table.middle((0, row)).y, (row + 1).to_string());
        let (style, name) = Type::bold(size).heavy().fit(&name, (MARGIN - 10.0) * grain);
        for x in [area.x0 - out, area.x1 + out] {
            canvas.label(&name, Point::new(x, y), &style);
        }
    }
}

/// Letters each square's own name in a corner of it, wherever that hides nothing.
pub fn name_squares(canvas: &mut Canvas, table: &Table, grain: f64) {
    if table.square < SMALLEST_NAMED {
        return;
    }
    let plain = Type::bold((table.square * 0.28).min(30.0 * grain)).ink(FAINT);
    for square in table.squares() {
        let (name, bounds) = (square.to_string(), table.bounds(square));
        let size = plain.measure(&name);
        let Rect { x0, y0, y1, .. } =
            bounds.inflate(-size.width / 2.0 - 4.0, -size.height / 2.0 - 2.0);
        let corners = [Point::new(x0, y1), Point::new(x0, y0)];
        let (style, places) = match table.ground.at(square) {
            Some(Terrain::Hill) => (plain.ink(Ink::SEPIA).halo(SUMMIT), &[bounds.center()][..]),
            Some(Terrain::Wood) => (plain.ink(Ink::SEPIA).halo(WOOD_FLOOR), &corners[..]),
            Some(Terrain::Field) => (plain.halo(PLOUGH), &corners[..]),
            Some(Terrain::Marsh) => (plain.halo(WET_GROUND), &corners[..]),
            Some(Terrain::River | Terrain::Bridge | Terrain::BrokenBridge | Terrain::Ford) => {
                continue;
            }
            _ => (plain, &corners[..]),
        };
        let hidden = |at: Point| canvas.labels.cost(Rect::from_center_size(at, size));
        if let Some(&at) = places.iter().find(|&&at| hidden(at).is_some_and(|cost| cost < 2.5)) {
            canvas.label(&name, at, &style);
        }
    }
}
