//! A battlefield as an engraved plan, with toy soldiers on it.

mod action;
mod contours;
mod grid;
mod key;
mod land;
pub(super) mod table;
mod troops;
mod water;

use super::{
    Field,
    art::{
        furniture::{self, FULL_WIDTH, HEAD, LONGEST_SCALE, Scale},
        legend::Legend,
    },
    canvas::*,
};
use crate::board::Spot;
use std::ops::Range;
use table::Table;

/// The most pixels that the squares take, across and down, unless that would make them too small.
const WHOLE_FIELD: (f64, f64) = (1152.0, 1500.0);
const CLOSE_UP: (f64, f64) = (864.0, 720.0);
const SQUARE_SIDES: (f64, f64) = (32.0, 240.0);
/// A small table is enlarged beyond the usual square only until it has this many pixels, so that its
/// picture still fits in a mail.
const MOST_ENLARGED: f64 = 720_000.0;
const USUAL_SQUARE: f64 = 72.0;
const NARROWEST_SHEET: f64 = 720.0;
const INCHES_A_SQUARE: f64 = 6.0;

/// A field laid out on its sheet.
pub struct Plan<'a> {
    field: &'a Field,
    table: Table<'a>,
    legend: Legend<key::Sign>,
    sheet: Size,
    grain: f64,
}

impl<'a> Plan<'a> {
    pub fn new(field: &'a Field) -> Self {
        let ground = &field.ground;
        let cols = shown(field.window.map(|(from, to)| (from.col, to.col)), ground.cols());
        let rows = shown(field.window.map(|(from, to)| (from.row, to.row)), ground.rows());
        let (across, down) = (cols.len() as f64, rows.len() as f64);
        let room = if field.window.is_some() { CLOSE_UP } else { WHOLE_FIELD };
        // With whole pixels to a stand, every soldier can be printed from one stamp.
        let stands = f64::from(Spot::PER_SQUARE);
        let largest = (MOST_ENLARGED / (across * down)).sqrt().max(USUAL_SQUARE);
        let square = ((room.0 / across).min(room.1 / down).min(largest) / stands).floor() * stands;
        let square = square.clamp(SQUARE_SIDES.0, SQUARE_SIDES.1);
        let width = (across * square * FULL_WIDTH / WHOLE_FIELD.0 / 2.0).round() * 2.0;
        let width = width.max(NARROWEST_SHEET);
        let grain = width / FULL_WIDTH;
        let corner = Point::new(
            (width - across * square) / 2.0,
            (HEAD + grid::MARGIN - 4.0) * grain + grid::headroom(square),
        );
        let table = Table { ground, cols, rows, corner: corner.round(), square };
        let entries = if field.window.is_some() { Vec::new() } else { key::entries(field) };
        let legend = Legend::new(entries, width, grain);
        let height = (table.area().y1 + (grid::MARGIN + 2.0) * grain + legend.height()).ceil();
        Plan { field, table, legend, sheet: Size::new(width, height), grain }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.sheet.width as u32, self.sheet.height as u32)
    }

    pub fn draw(&self) -> Canvas {
        let Plan { field, table, grain, .. } = self;
        let mut canvas = Canvas::new(self.size(), Ink::PAPER);
        canvas.within(table.area(), |canvas| {
            land::lay(canvas, table);
            water::lay(canvas, table);
            grid::rule(canvas, table);
            land::furnish(canvas, table);
            action::beneath(canvas, table, &field.marks);
            troops::lay_fallen(canvas, table, &field.fallen);
        });
        furniture::head(&mut canvas, *grain, &field.title, &field.subtitle, &self.scale());
        furniture::frame(&mut canvas, table.area(), 2.0, Ink::BLACK);
        troops::stand(&mut canvas, table, &field.units);
        grid::name_edges(&mut canvas, table, *grain);
        canvas.within(table.area(), |canvas| action::above(canvas, table, &field.marks));
        let badge =
            (table.square * 0.62).min(table.hairline().max(*grain) * 34.0).min(50.0 * grain);
        troops::number(&mut canvas, table, &field.units, badge.round());
        action::prizes(&mut canvas, table, &field.marks);
        action::names(&mut canvas, table, &field.marks, (badge * 0.76).min(34.0 * grain).round());
        grid::name_squares(&mut canvas, table, *grain);
        self.legend.draw(&mut canvas, key::draw);
        canvas
    }

    fn scale(&self) -> Scale {
        let inch = self.table.square / INCHES_A_SQUARE;
        let fits = |inches: &f64| inches * inch <= LONGEST_SCALE * self.grain;
        let inches = [48.0, 24.0, 12.0, 6.0, 3.0, 2.0].into_iter().find(fits).unwrap_or(1.0);
        let unit = if inches > 1.0 { "inches" } else { "inch" };
        Scale { length: inches * inch, caption: format!("{inches} {unit}") }
    }
}

/// The columns or rows that a window shows: at least one, and none off the table.
pub(super) fn shown(window: Option<(u8, u8)>, count: u8) -> Range<i32> {
    let last = count.saturating_sub(1);
    let (from, to) = window.unwrap_or((0, last));
    i32::from(from.min(to).min(last))..i32::from(from.max(to).min(last)) + 1
}
