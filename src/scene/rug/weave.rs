//! The floorboards, and the rug with its fringe, border and pattern.

use super::{about, zoom};
use crate::{
    board::Square,
    scene::{canvas::*, plan::grid::Grid},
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

/// Draws everything around the rug: floorboards, shadow and fringe.
pub fn floor(canvas: &mut Canvas, grid: &Grid) {
    let rug = grid.area().inflate(BORDER, BORDER);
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

        let joint = (noise(board, 1) * sheet.x1).round();
        canvas.fill(&Rect::new(joint, plank.y0, joint + 2.0, plank.y1), crack);
        canvas.fill(&Rect::new(0.0, plank.y0, sheet.x1, plank.y0 + 2.0), crack);
    }
}

fn fringe(canvas: &mut Canvas, rug: Rect) {
    const SPACING: f64 = 18.0;
    let mut tassel = Drawing::default();
    tassel.stroke(&path("M0 3Q-4 10-6 20M0 3V22M0 3Q4 10 6 20"), 3.0, WOOL);
    tassel.fill(&Circle::new((0.0, 3.0), 4.5), OATMEAL);

    let count = (rug.width() / SPACING).floor();
    for (y, flip) in [(rug.y0, Affine::FLIP_Y), (rug.y1, Affine::IDENTITY)] {
        let sprite = tassel.rasterize(flip);
        for index in 0..count as u32 {
            canvas.blit(
                &sprite,
                Point::new(rug.x0 + (f64::from(index) + 0.5) * rug.width() / count, y),
            );
        }
    }
}

/// Draws the border, with the names of the columns and rows and a flower between each pair.
pub fn border(canvas: &mut Canvas, grid: &Grid) {
    let area = grid.area();
    let rug = area.inflate(BORDER, BORDER);
    canvas.fill(&rug, PLUM);
    canvas.stroke(&rug.inset(-5.0), 2.0, ROSE);
    canvas.fill(&area.inflate(6.0, 6.0), Ink::GOLD);
    canvas.fill(&area.inflate(2.0, 2.0), PLUM);

    let track = area.inflate(BORDER / 2.0, BORDER / 2.0);
    let small =
        flower(ROSE, Ink::GOLD).rasterize(Affine::scale((zoom(grid) - 0.3).clamp(0.2, 0.7)));
    let style = TextStyle::bold(grid.square.min(80.0) / 2.0).heavy().ink(WOOL);

    let mut draw_name = |name: &str, places: [Point; 2], to_flower: Option<Vec2>| {
        let (style, name) = style.fit(name, grid.square.min(BORDER) - 8.0);
        for place in places {
            canvas.label(&name, place, &style);
            to_flower.into_iter().for_each(|step| canvas.blit(&small, place + step));
        }
    };

    for col in grid.cols.clone() {
        let x = grid.middle((col, 0)).x;
        let to_flower = (col > grid.cols.start).then_some(Vec2::new(-grid.square / 2.0, 0.0));
        draw_name(
            &Square::column_name(col as u8),
            [track.y0, track.y1].map(|y| Point::new(x, y)),
            to_flower,
        );
    }

    for row in grid.rows.clone() {
        let y = grid.middle((0, row)).y;
        let to_flower = (row > grid.rows.start).then_some(Vec2::new(0.0, grid.square / 2.0));
        draw_name(
            &(row + 1).to_string(),
            [track.x0, track.x1].map(|x| Point::new(x, y)),
            to_flower,
        );
    }

    let large = flower(Ink::GOLD, ROSE).rasterize(Affine::IDENTITY);
    for corner in itertools::iproduct!([track.x0, track.x1], [track.y0, track.y1]) {
        canvas.blit(&large, corner.into());
    }
}

fn flower(petals: Ink, middle: Ink) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(&star(8, 20.0, 11.0), petals);
    drawing.fill(&star(4, 9.0, 6.4), PLUM);
    drawing.fill(&star(4, 5.0, 3.5), middle);
    drawing
}

/// A chequer, so that squares can be counted, under a medallion too pale to hide anything.
pub fn pattern(canvas: &mut Canvas, grid: &Grid) {
    canvas.fill(&grid.area(), WOOL);
    for square in grid.squares().filter(|square| square.col % 2 == square.row % 2) {
        canvas.fill(&grid.bounds(square), OATMEAL);
    }

    let half = Size::new(grid.ground.cols().into(), grid.ground.rows().into()) / 2.0;
    let reach = 100.0 * half.min_side();
    let mut medallion = Drawing::default();
    for (size, ink) in [(0.8, ROSE.with_opacity(0.3)), (0.5, PLUM.with_opacity(0.12))] {
        medallion.stroke(&star(8, reach * size, reach * size * 0.765), 22.0, ink);
    }
    medallion.fill(&star(8, reach * 0.24, reach * 0.13), ROSE.with_opacity(0.3));
    canvas.draw(&medallion, about(grid, grid.projection() * half.to_vec2().to_point()));

    let mut knot = Drawing::default();
    knot.fill(&star(4, 13.0, 5.0), THREAD);
    let knot = knot.rasterize(Affine::scale(zoom(grid)));
    for square in grid.squares().filter(|square| {
        i32::from(square.col) > grid.cols.start && i32::from(square.row) > grid.rows.start
    }) {
        let bounds = grid.bounds(square);
        canvas.blit(&knot, Point::new(bounds.x0, bounds.y1));
    }
}

/// Labels each square with its name, wherever that hides nothing.
pub fn name_squares(canvas: &mut Canvas, grid: &Grid) {
    let style = TextStyle::bold((32.0 * zoom(grid)).min(38.0)).ink(NAMES);
    for square in grid.squares().filter(|_| grid.square >= SMALLEST_NAMED) {
        let (name, centre) = (square.to_string(), grid.bounds(square).center());
        let area = Rect::from_center_size(centre, style.measure(&name));
        if canvas.labels.cost(area).is_some_and(|cost| cost < 1.0) {
            canvas.label(&name, centre, &style);
        }
    }
}
