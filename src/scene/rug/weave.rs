//! The floorboards, and the rug with its fringe, border and pattern.

use super::{about, zoom};
use crate::{
    board::Square,
    scene::{canvas::*, plan::table::Table},
};

pub const BORDER: f64 = 58.0;
pub const FRINGE: f64 = 22.0;
pub const FLOOR: Ink = Ink::hex(0xc8935a);

// No army wears any of these.
pub const PLUM: Ink = Ink::hex(0x5e2a55);
const ROSE: Ink = Ink::hex(0xd98a7c);
const WOOL: Ink = Ink::hex(0xf8eed6);
const OATMEAL: Ink = Ink::hex(0xeedfbd);
const THREAD: Ink = Ink::hex(0xdcc59c);
const NAMES: Ink = Ink::hex(0x876a4e);
const PLANK: f64 = 62.0;
/// Squares smaller than this have no room for their own names.
const SMALLEST_NAMED: f64 = 60.0;

/// All that shows around the rug.
pub fn floor(canvas: &mut Canvas, table: &Table) {
    let rug = table.area().inflate(BORDER, BORDER);
    floorboards(canvas);
    canvas.fill(&(rug + Vec2::new(4.0, 5.0)), FLOOR.mix(Ink::BLACK, 0.35));
    fringe(canvas, rug);
}

fn floorboards(canvas: &mut Canvas) {
    let (sheet, crack) = (canvas.area(), FLOOR.mix(Ink::BLACK, 0.3));
    for board in 0..=(sheet.height() / PLANK) as i32 {
        let top = f64::from(board) * PLANK - PLANK / 3.0;
        let plank = Rect::new(0.0, top, sheet.x1, top + PLANK).round();
        if board % 2 == 0 {
            canvas.fill(&plank, FLOOR.mix(WOOL, 0.12));
        }
        let joint = (scatter(board, 1) * sheet.x1).round();
        canvas.fill(&Rect::new(joint, plank.y0, joint + 2.0, plank.y1), crack);
        canvas.fill(&Rect::new(0.0, plank.y0, sheet.x1, plank.y0 + 2.0), crack);
    }
}

fn fringe(canvas: &mut Canvas, rug: Rect) {
    const SPACING: f64 = 18.0;
    let mut tassel = Sketch::default();
    tassel.stroke(&path("M0 3Q-4 10-6 20M0 3V22M0 3Q4 10 6 20"), 3.0, WOOL);
    tassel.fill(&Circle::new((0.0, 3.0), 4.5), OATMEAL);
    let count = (rug.width() / SPACING).floor();
    for (y, flip) in [(rug.y0, Affine::FLIP_Y), (rug.y1, Affine::IDENTITY)] {
        let stamp = tassel.stamp(flip);
        for index in 0..count as u32 {
            canvas.stamp(
                &stamp,
                Point::new(rug.x0 + (f64::from(index) + 0.5) * rug.width() / count, y),
            );
        }
    }
}

/// The names of the columns and rows are woven into it, with a flower between each and the next.
pub fn border(canvas: &mut Canvas, table: &Table) {
    let area = table.area();
    let rug = area.inflate(BORDER, BORDER);
    canvas.fill(&rug, PLUM);
    canvas.stroke(&rug.inset(-5.0), 2.0, ROSE);
    canvas.fill(&area.inflate(6.0, 6.0), Ink::GOLD);
    canvas.fill(&area.inflate(2.0, 2.0), PLUM);

    let track = area.inflate(BORDER / 2.0, BORDER / 2.0);
    let small = flower(ROSE, Ink::GOLD).stamp(Affine::scale((zoom(table) - 0.3).clamp(0.2, 0.7)));
    let style = Type::bold(table.square.min(80.0) / 2.0).heavy().ink(WOOL);
    let mut weave_in = |name: &str, places: [Point; 2], to_flower: Option<Vec2>| {
        let (style, name) = style.fit(name, table.square.min(BORDER) - 8.0);
        for place in places {
            canvas.label(&name, place, &style);
            to_flower.into_iter().for_each(|step| canvas.stamp(&small, place + step));
        }
    };
    for col in table.cols.clone() {
        let x = table.middle((col, 0)).x;
        let to_flower = (col > table.cols.start).then_some(Vec2::new(-table.square / 2.0, 0.0));
        weave_in(
            &Square::column_name(col as u8),
            [track.y0, track.y1].map(|y| Point::new(x, y)),
            to_flower,
        );
    }
    for row in table.rows.clone() {
        let y = table.middle((0, row)).y;
        let to_flower = (row > table.rows.start).then_some(Vec2::new(0.0, table.square / 2.0));
        weave_in(&(row + 1).to_string(), [track.x0, track.x1].map(|x| Point::new(x, y)), to_flower);
    }
    let large = flower(Ink::GOLD, ROSE).stamp(Affine::IDENTITY);
    for corner in itertools::iproduct!([track.x0, track.x1], [track.y0, track.y1]) {
        canvas.stamp(&large, corner.into());
    }
}

fn flower(petals: Ink, heart: Ink) -> Sketch {
    let mut sketch = Sketch::default();
    sketch.fill(&star(8, 20.0, 11.0), petals);
    sketch.fill(&star(4, 9.0, 6.4), PLUM);
    sketch.fill(&star(4, 5.0, 3.5), heart);
    sketch
}

/// A chequer, so that squares can be counted, under a medallion too pale to hide anything.
pub fn pattern(canvas: &mut Canvas, table: &Table) {
    canvas.fill(&table.area(), WOOL);
    for square in table.squares().filter(|square| square.col % 2 == square.row % 2) {
        canvas.fill(&table.bounds(square), OATMEAL);
    }
    let half = Size::new(table.ground.cols().into(), table.ground.rows().into()) / 2.0;
    let reach = 100.0 * half.min_side();
    let mut medallion = Sketch::default();
    for (size, ink) in [(0.8, ROSE.thin(0.3)), (0.5, PLUM.thin(0.12))] {
        medallion.stroke(&star(8, reach * size, reach * size * 0.765), 22.0, ink);
    }
    medallion.fill(&star(8, reach * 0.24, reach * 0.13), ROSE.thin(0.3));
    canvas.draw(&medallion, about(table, table.projection() * half.to_vec2().to_point()));

    let mut knot = Sketch::default();
    knot.fill(&star(4, 13.0, 5.0), THREAD);
    let knot = knot.stamp(Affine::scale(zoom(table)));
    for square in table.squares().filter(|square| {
        i32::from(square.col) > table.cols.start && i32::from(square.row) > table.rows.start
    }) {
        let bounds = table.bounds(square);
        canvas.stamp(&knot, Point::new(bounds.x0, bounds.y1));
    }
}

/// Letters each square's own name in it, wherever that hides nothing.
pub fn name_squares(canvas: &mut Canvas, table: &Table) {
    let style = Type::bold((32.0 * zoom(table)).min(38.0)).ink(NAMES);
    for square in table.squares().filter(|_| table.square >= SMALLEST_NAMED) {
        let (name, centre) = (square.to_string(), table.bounds(square).center());
        let area = Rect::from_center_size(centre, style.measure(&name));
        if canvas.labels.cost(area).is_some_and(|cost| cost < 1.0) {
            canvas.label(&name, centre, &style);
        }
    }
}
