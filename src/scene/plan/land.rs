//! The dry ground: meadow, plough, hills, woods and what stands on them.

use super::{
    contours::{Contour, OutlineStyle, contours, inset},
    grid::{Grid, cell},
};
use crate::{
    board::{Facing, Terrain},
    scene::{art::scenery, canvas::*},
};
use std::{cell::LazyCell, f64::consts::FRAC_PI_2};

/// The two tones of the chequer that leads the eye along rows and columns.
const MEADOW: [Ink; 2] = [Ink::hex(0xefe8c6), Ink::hex(0xe6dfb6)];
const GRASS: Ink = Ink::hex(0xa9ad72);
pub const WOOD_FLOOR: Ink = Ink::hex(0xc3cd92);
pub const PLOUGH: Ink = Ink::hex(0xe9d9a8);
const FURROW: Ink = Ink::hex(0xc2a770);
const SLOPE: Ink = Ink::hex(0xe2cf9d);
pub const SUMMIT: Ink = Ink::hex(0xf2e2b2);

pub const PATCH: OutlineStyle = OutlineStyle { rounding: 0.38, wander: 0.045, flows: false };
const HILL: OutlineStyle = OutlineStyle { rounding: 0.8, wander: 0.06, flows: false };

/// The rings of hachures: where each starts and ends, in squares from the foot, and its weight.
const TIERS: [(f64, f64, f64); 2] = [(-0.05, 0.12, 0.7), (0.1, 0.29, 1.15)];

/// Draws the flat ground: meadows, fields, woodland floor and hills.
pub fn draw_ground(canvas: &mut Canvas, grid: &Grid) {
    meadows(canvas, grid);

    let woods = contours(grid, PATCH, |cell| grid.terrain(cell) == Terrain::Wood);
    let floor = inset(&woods, grid.square * 0.02);
    canvas.fill(&floor, WOOD_FLOOR);
    canvas.stroke(&floor, grid.hairline(), GRASS);

    hills(canvas, grid);
}

fn meadows(canvas: &mut Canvas, grid: &Grid) {
    let tuft = scenery::tuft(GRASS).rasterize(Affine::scale(grid.hairline()));
    canvas.block(grid.area(), MEADOW[0]);

    for square in grid.squares() {
        let ((col, row), bounds) = (cell(square), grid.bounds(square));
        if (col + row) % 2 == 0 {
            canvas.block(bounds, MEADOW[1]);
        }

        match grid.terrain((col, row)) {
            Terrain::Field => plough(canvas, grid, bounds, (col + row) % 2 == 0),
            Terrain::Open | Terrain::Copse | Terrain::House => {
                for count in 0..(grid.square / 56.0) as i32 {
                    let share = |salt| 0.12 + 0.76 * noise(col * 16 + count, row * 2 + salt);
                    let offset = Vec2::new(share(0), share(1) * 0.75 + 0.05) * grid.square;
                    canvas.blit(&tuft, bounds.origin() + offset);
                }
            }
            _ => {}
        }
    }
}

fn plough(canvas: &mut Canvas, grid: &Grid, square: Rect, across: bool) {
    let field = square.inset(-grid.square * 0.05).round();
    canvas.block(field, PLOUGH);

    let (width, apart) = (grid.hairline().round().max(1.0), (grid.hairline() * 6.0).round());
    for along in (0..=(field.width() / apart) as u32).map(|count| f64::from(count) * apart) {
        let furrow = match across {
            true => Rect { y0: field.y0 + along, y1: field.y0 + along + width, ..field },
            false => Rect { x0: field.x0 + along, x1: field.x0 + along + width, ..field },
        };
        canvas.block(furrow, FURROW);
    }
}

fn hills(canvas: &mut Canvas, grid: &Grid) {
    let hills =
        contours(grid, HILL, |cell| grid.is_on(cell) && grid.terrain(cell) == Terrain::Hill);
    canvas.fill(&inset(&hills, -grid.square * 0.02), SLOPE);
    canvas.fill(&inset(&hills, grid.square * 0.3), SUMMIT);
    for (hill, tier) in itertools::iproduct!(&hills, TIERS) {
        canvas.fill(&hachures(grid, hill, tier), Ink::SEPIA);
    }
}

/// Strokes down the slope, thick at the top, and heavier on the side away from the light.
fn hachures(grid: &Grid, hill: &Contour, (foot, crest, weight): (f64, f64, f64)) -> BezPath {
    let (apart, seen) = (grid.hairline() * 4.2, grid.area().inset(grid.square / 3.0));
    let midway = |at: Point, inward: Vec2| at + inward * grid.square * (foot + crest) / 2.0;

    let (mut strokes, mut due, mut count) = (BezPath::new(), 0.0, 0);
    for (&(from, inward), &(to, next_inward)) in hill.0.iter().zip(hill.0.iter().cycle().skip(1)) {
        let length = (midway(to, next_inward) - midway(from, inward)).dot(heading(to - from));
        while due < length {
            let (edge, up) = (from.lerp(to, due / length), inward.lerp(next_inward, due / length));
            let half = up.turn_90() * (0.66 - 0.32 * (up.x + up.y)) * weight * grid.hairline();

            // Spurs and gullies, so that no two hills are alike.
            let bays = grid.projection().inverse() * edge;
            let spur = 1.0
                + 0.22 * (bays.x * 7.0 + bays.y * 3.0).sin() * (bays.y * 5.0 - bays.x * 2.0).cos();
            let at = |share: f64, salt| {
                edge + up * grid.square * (share * spur + 0.04 * noise(count, salt))
            };

            if seen.contains(edge) {
                strokes.extend(polygon([at(foot, 0), at(crest, 1) + half, at(crest, 1) - half]));
            }
            (due, count) = (due + apart, count + 1);
        }
        due -= length;
    }
    strokes
}

/// Draws trees, houses and breastworks, from the back of the picture to the front.
pub fn draw_scenery(canvas: &mut Canvas, grid: &Grid) {
    let scale = Affine::scale(grid.scale());
    let trees = LazyCell::new(|| {
        [false, true].map(|pine| scenery::tree(pine).rasterize(scale.then_scale(1.12)))
    });
    let house = LazyCell::new(|| scenery::house().rasterize(scale.then_scale(1.1)));
    let ruin = LazyCell::new(|| scenery::ruin().rasterize(scale));

    for square in grid.squares() {
        let mut spots: Vec<_> = grid.ground.trees(square).collect();
        spots.sort_by_key(|spot| -spot.1);
        for spot in spots {
            let pine = noise(spot.0.into(), spot.1.into()) < 0.25;
            let root = grid.spot(spot) + Vec2::new(0.0, grid.stand() * 0.5);
            canvas.blit(&trees[usize::from(pine)], root);
            let crown = root - Vec2::new(0.0, grid.stand() * 1.4);
            canvas
                .labels
                .avoid(Rect::from_center_size(crown, Size::new(2.0, 2.4) * grid.stand()), 12);
        }

        if let Some(walls) = grid.ground.house(square) {
            let walls = Rect::from_points(grid.spot(walls.south_west), grid.spot(walls.north_east));
            let door = Point::new(walls.center().x, walls.y1 + grid.stand() * 0.6);
            let standing = grid.ground.at(square) == Some(Terrain::House);
            canvas.blit(if standing { &house } else { &ruin }, door);
            canvas.labels.avoid(walls.inflate(grid.stand(), grid.stand()), 30);
        }
    }

    breastworks(canvas, grid);
}

fn breastworks(canvas: &mut Canvas, grid: &Grid) {
    let sprites = LazyCell::new(|| {
        Facing::ALL.map(|face| {
            let turn = Affine::rotate(f64::from(face as u8) * FRAC_PI_2);
            let place = turn * Affine::translate((0.0, -38.0));
            scenery::breastwork().rasterize(place.then_scale(grid.scale()))
        })
    });

    for work in grid.ground.breastworks.iter().filter(|work| grid.shows(work.square)) {
        canvas.blit(&sprites[work.face as usize], grid.bounds(work.square).center());
    }
}
