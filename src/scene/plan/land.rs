//! The dry ground: meadow, plough, hills, woods and what stands on them.

use super::{
    contours::{Contour, Manner, contours, inset},
    table::{Table, cell},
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

pub const PATCH: Manner = Manner { rounding: 0.38, wander: 0.045, flows: false };
const HILL: Manner = Manner { rounding: 0.8, wander: 0.06, flows: false };

/// The rings of hachures: where each starts and ends, in squares from the foot, and its weight.
const TIERS: [(f64, f64, f64); 2] = [(-0.05, 0.12, 0.7), (0.1, 0.29, 1.15)];

/// Everything that lies flat.
pub fn lay(canvas: &mut Canvas, table: &Table) {
    meadows(canvas, table);
    let woods = contours(table, PATCH, |cell| table.terrain(cell) == Terrain::Wood);
    let floor = inset(&woods, table.square * 0.02);
    canvas.fill(&floor, WOOD_FLOOR);
    canvas.stroke(&floor, table.hairline(), GRASS);
    hills(canvas, table);
}

fn meadows(canvas: &mut Canvas, table: &Table) {
    let tuft = scenery::tuft(GRASS).stamp(Affine::scale(table.hairline()));
    canvas.block(table.area(), MEADOW[0]);
    for square in table.squares() {
        let ((col, row), bounds) = (cell(square), table.bounds(square));
        if (col + row) % 2 == 0 {
            canvas.block(bounds, MEADOW[1]);
        }
        match table.terrain((col, row)) {
            Terrain::Field => plough(canvas, table, bounds, (col + row) % 2 == 0),
            Terrain::Open | Terrain::Copse | Terrain::House => {
                for count in 0..(table.square / 56.0) as i32 {
                    let share = |salt| 0.12 + 0.76 * scatter(col * 16 + count, row * 2 + salt);
                    let offset = Vec2::new(share(0), share(1) * 0.75 + 0.05) * table.square;
                    canvas.stamp(&tuft, bounds.origin() + offset);
                }
            }
            _ => {}
        }
    }
}

fn plough(canvas: &mut Canvas, table: &Table, square: Rect, across: bool) {
    let field = square.inset(-table.square * 0.05).round();
    canvas.block(field, PLOUGH);
    let (width, apart) = (table.hairline().round().max(1.0), (table.hairline() * 6.0).round());
    for along in (0..=(field.width() / apart) as u32).map(|count| f64::from(count) * apart) {
        let furrow = match across {
            true => Rect { y0: field.y0 + along, y1: field.y0 + along + width, ..field },
            false => Rect { x0: field.x0 + along, x1: field.x0 + along + width, ..field },
        };
        canvas.block(furrow, FURROW);
    }
}

fn hills(canvas: &mut Canvas, table: &Table) {
    let hills =
        contours(table, HILL, |cell| table.is_on(cell) && table.terrain(cell) == Terrain::Hill);
    canvas.fill(&inset(&hills, -table.square * 0.02), SLOPE);
    canvas.fill(&inset(&hills, table.square * 0.3), SUMMIT);
    for (hill, tier) in itertools::iproduct!(&hills, TIERS) {
        canvas.fill(&hachures(table, hill, tier), Ink::SEPIA);
    }
}

/// Strokes down the slope, thick at the top, and heavier on the side away from the light.
fn hachures(table: &Table, hill: &Contour, (foot, crest, weight): (f64, f64, f64)) -> BezPath {
    let (apart, seen) = (table.hairline() * 4.2, table.area().inset(table.square / 3.0));
    let midway = |at: Point, inward: Vec2| at + inward * table.square * (foot + crest) / 2.0;
    let (mut strokes, mut due, mut count) = (BezPath::new(), 0.0, 0);
    for (&(from, inward), &(to, next_inward)) in hill.0.iter().zip(hill.0.iter().cycle().skip(1)) {
        let length = (midway(to, next_inward) - midway(from, inward)).dot(heading(to - from));
        while due < length {
            let (edge, up) = (from.lerp(to, due / length), inward.lerp(next_inward, due / length));
            let half = up.turn_90() * (0.66 - 0.32 * (up.x + up.y)) * weight * table.hairline();
            // Spurs and gullies, so that no two hills are alike.
            let bays = table.projection().inverse() * edge;
            let spur = 1.0
                + 0.22 * (bays.x * 7.0 + bays.y * 3.0).sin() * (bays.y * 5.0 - bays.x * 2.0).cos();
            let at = |share: f64, salt| {
                edge + up * table.square * (share * spur + 0.04 * scatter(count, salt))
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

/// Everything that stands up, from the back of the picture to the front.
pub fn furnish(canvas: &mut Canvas, table: &Table) {
    let scale = Affine::scale(table.scale());
    let trees = LazyCell::new(|| {
        [false, true].map(|pine| scenery::tree(pine).stamp(scale.then_scale(1.12)))
    });
    let house = LazyCell::new(|| scenery::house().stamp(scale.then_scale(1.1)));
    let ruin = LazyCell::new(|| scenery::ruin().stamp(scale));
    for square in table.squares() {
        let mut spots: Vec<_> = table.ground.trees(square).collect();
        spots.sort_by_key(|spot| -spot.1);
        for spot in spots {
            let pine = scatter(spot.0.into(), spot.1.into()) < 0.25;
            let root = table.spot(spot) + Vec2::new(0.0, table.stand() * 0.5);
            canvas.stamp(&trees[usize::from(pine)], root);
            let crown = root - Vec2::new(0.0, table.stand() * 1.4);
            canvas
                .labels
                .avoid(Rect::from_center_size(crown, Size::new(2.0, 2.4) * table.stand()), 12);
        }
        if let Some(walls) = table.ground.house(square) {
            let walls =
                Rect::from_points(table.spot(walls.south_west), table.spot(walls.north_east));
            let door = Point::new(walls.center().x, walls.y1 + table.stand() * 0.6);
            let standing = table.ground.at(square) == Some(Terrain::House);
            canvas.stamp(if standing { &house } else { &ruin }, door);
            canvas.labels.avoid(walls.inflate(table.stand(), table.stand()), 30);
        }
    }
    breastworks(canvas, table);
}

fn breastworks(canvas: &mut Canvas, table: &Table) {
    let stamps = LazyCell::new(|| {
        Facing::ALL.map(|face| {
            let turn = Affine::rotate(f64::from(face as u8) * FRAC_PI_2);
            let place = turn * Affine::translate((0.0, -38.0));
            scenery::breastwork().stamp(place.then_scale(table.scale()))
        })
    });
    for work in table.ground.breastworks.iter().filter(|work| table.shows(work.square)) {
        canvas.stamp(&stamps[work.face as usize], table.bounds(work.square).center());
    }
}
