//! A battle on a patterned rug, as it looks from above the floor.

mod action;
mod key;
mod stands;
mod weave;

use super::{
    Field,
    art::legend::Legend,
    canvas::*,
    plan::{shown, table::Table},
};

/// The most pixels that the squares take, across and down.
const WHOLE_RUG: (f64, f64) = (1000.0, 1400.0);
const CLOSE_UP: (f64, f64) = (640.0, 800.0);
const SQUARE_SIDES: (f64, f64) = (40.0, 160.0);
/// The floor that shows beside the rug.
const SKIRT: f64 = 8.0;

/// A field laid out on the floor.
pub struct Rug<'a> {
    field: &'a Field,
    table: Table<'a>,
    /// A close-up has none, and shows no floor either.
    legend: Option<Legend<key::Sign>>,
    sheet: Size,
}

impl<'a> Rug<'a> {
    pub fn new(field: &'a Field) -> Self {
        let (ground, window) = (&field.ground, field.window);
        let cols = shown(window.map(|(from, to)| (from.col, to.col)), ground.cols());
        let rows = shown(window.map(|(from, to)| (from.row, to.row)), ground.rows());
        let (across, down) = (cols.len() as f64, rows.len() as f64);
        let room = if window.is_some() { CLOSE_UP } else { WHOLE_RUG };
        let square =
            (room.0 / across).min(room.1 / down).floor().clamp(SQUARE_SIDES.0, SQUARE_SIDES.1);
        let mut sheet = Size::new(across, down) * square + Size::new(2.0, 2.0) * weave::BORDER;
        let (mut top, mut legend) = (weave::BORDER, None);
        if window.is_none() {
            sheet.width = sheet.width.max(room.0) + 2.0 * SKIRT;
            let key = legend.insert(Legend::new(key::entries(field), sheet.width, key::GRAIN));
            sheet.height += key::HEAD + 2.0 * weave::FRINGE + key::GAP + key.height().ceil();
            top += key::HEAD + weave::FRINGE;
        }
        let corner = Point::new((sheet.width - across * square) / 2.0, top).round();
        Rug { field, table: Table { ground, cols, rows, corner, square }, legend, sheet }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.sheet.width as u32, self.sheet.height as u32)
    }

    pub fn draw(&self) -> Canvas {
        let Rug { field, table, legend, .. } = self;
        let mut canvas = Canvas::new(self.size(), weave::FLOOR);
        if let Some(legend) = legend {
            weave::floor(&mut canvas, table);
            key::head(&mut canvas, &field.title, &field.subtitle);
            key::foot(&mut canvas, legend);
        }
        weave::border(&mut canvas, table);
        canvas.within(table.area(), |canvas| {
            weave::pattern(canvas, table);
            action::lay_fallen(canvas, table, &field.fallen);
            action::beneath(canvas, table, &field.marks);
        });
        stands::set_out(&mut canvas, table, &field.units);
        canvas.within(table.area(), |canvas| action::above(canvas, table, &field.marks));
        weave::name_squares(&mut canvas, table);
        canvas
    }
}

/// Pixels to a unit of the rug's artwork, in which a square is a hundred across.
fn zoom(table: &Table) -> f64 {
    table.square / 100.0
}

/// From the artwork's units about a point to pixels.
fn about(table: &Table, centre: Point) -> Affine {
    Affine::scale(zoom(table)).then_translate(centre.to_vec2())
}
