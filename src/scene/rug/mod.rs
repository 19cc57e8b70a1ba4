//! A battle on a patterned rug, as it looks from above the floor.

mod action;
mod key;
mod stands;
mod weave;

use super::{Field, art::legend::Legend, canvas::*, plan::table::Table};

/// The most pixels that the squares take, across and down.
const ROOM: (f64, f64) = (1000.0, 1400.0);
const SQUARE_SIDES: (f64, f64) = (40.0, 125.0);
/// The floor that shows beside the rug.
const SKIRT: f64 = 8.0;

/// A field laid out on the floor.
pub struct Rug<'a> {
    field: &'a Field,
    table: Table<'a>,
    legend: Legend<key::Sign>,
    sheet: Size,
}

impl<'a> Rug<'a> {
    pub fn new(field: &'a Field) -> Self {
        let ground = &field.ground;
        let (across, down) = (f64::from(ground.cols()), f64::from(ground.rows()));
        let square =
            (ROOM.0 / across).min(ROOM.1 / down).floor().clamp(SQUARE_SIDES.0, SQUARE_SIDES.1);
        let width = (across * square).max(ROOM.0) + 2.0 * (weave::BORDER + SKIRT);
        let edging = weave::BORDER + weave::FRINGE;
        let corner = Point::new((width - across * square) / 2.0, key::HEAD + edging).round();
        let (cols, rows) = (0..ground.cols().into(), 0..ground.rows().into());
        let table = Table { ground, cols, rows, corner, square };
        let legend = Legend::new(key::entries(field), width, key::GRAIN);
        let height = (table.area().y1 + edging + key::GAP + legend.height()).ceil();
        Rug { field, table, legend, sheet: Size::new(width, height) }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.sheet.width as u32, self.sheet.height as u32)
    }

    pub fn draw(&self) -> Canvas {
        let Rug { field, table, legend, .. } = self;
        let mut canvas = Canvas::new(self.size(), weave::FLOOR);
        weave::lay(&mut canvas, table);
        key::head(&mut canvas, &field.title, &field.subtitle);
        key::foot(&mut canvas, legend);
        action::lay_fallen(&mut canvas, table, &field.fallen);
        action::beneath(&mut canvas, table, &field.marks);
        stands::set_out(&mut canvas, table, &field.units);
        action::above(&mut canvas, table, &field.marks);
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
