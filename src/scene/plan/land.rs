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
pub const MEADOW: [Ink; 2] = [Ink::hex(0xefe8c6), Ink::hex(0xe8e1ba)];
const GRASS: Ink = Ink::hex(0xa9ad72);
const WOOD_FLOOR: Ink = Ink::hex(0xc3cd92);
const PLOUGH: Ink = Ink::hex(0xe9d9a8);
const FURROW: Ink = Ink::hex(0xc2a770);
const SLOPE: Ink = Ink::hex(0xdcc590);
const SUMMIT: Ink = Ink::hex(0xeedcab);

pub const PATCH: Manner = Manner { rounding: 0.3, wander: 0.03, flows: false };
const HILL: Manner = Manner { rounding: 0.42, wander: 0.035, flows: false };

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
    canvas.fill(&table.area(), MEADOW[0]);
    for square in table.squares() {
        let ((col, row), bounds) = (cell(square), table.bounds(square));
        if (col + row) % 2 == 0 {
            canvas.fill(&bounds, MEADOW[1]);
        }
        match table.terrain((col, row)) {
            Terrain::Field => plough(canvas, table, bounds, (col + row) % 2 == 0),
            Terrain::Open | Terrain::Copse | Terrain::House => {
                for count in 0..(table.square / 56.0) as i32 {
                    let share = |salt| 0.12 + 0.76 * scatter(col * 16 + count, row * 2 + salt);
                    let offset = Vec2::new(share(0), share(1)) * table.square;
                    canvas.stamp(&tuft, bounds.origin() + offset);
                }
            }
            _ => {}
        }
    }
}

fn plough(canvas: &mut Canvas, table: &Table, square: Rect, across: bool) {
    let field = square.inset(-table.square * 0.05).round();
    canvas.fill(&field, PLOUGH);
    let (width, apart) = (table.hairline().round().max(1.0), (table.hairline() * 6.0).round());
    let furrows = (0..=(field.width() / apart) as u32).flat_map(|count| {
        let along = f64::from(count) * apart;
        let furrow = match across {
            true => Rect::new(field.x0, field.y0 + along, field.x1, field.y0 + along + width),
            false => Rect::new(field.x0 + along, field.y0, field.x0 + along + width, field.y1),
        };
        furrow.path_elements(0.1)
    });
    canvas.fill(&furrows.collect::<BezPath>(), FURROW);
}

fn hills(canvas: &mut Canvas, table: &Table) {
    let hills = contours(table, HILL, |cell| table.terrain(cell) == Terrain::Hill);
    canvas.fill(&inset(&hills, 0.0), SLOPE);
    canvas.fill(&inset(&hills, table.square * 0.27), SUMMIT);
    for hill in &hills {
        hachure(canvas, table, hill);
    }
}

/// Strokes down the slope, thick at the crest, and heavier on the side away from the light.
fn hachure(canvas: &mut Canvas, table: &Table, hill: &Contour) {
    let (apart, seen) =
        (table.hairline() * 4.4, table.area().inflate(table.square / 3.0, table.square / 3.0));
    let (mut strokes, mut due, mut count) = (BezPath::new(), 0.0, 0);
    for (&(from, inward), &(to, next_inward)) in hill.0.iter().zip(hill.0.iter().cycle().skip(1)) {
        let midway = |at: Point, inward: Vec2| at + inward * table.square * 0.12;
        let length = midway(from, inward).distance(midway(to, next_inward));
        while due < length {
            let (foot, up) = (from.lerp(to, due / length), inward.lerp(next_inward, due / length));
            let shade = 0.62 - 0.22 * (up.x + up.y);
            let half = up.turn_90() * shade * table.hairline();
            let (low, high) = if count % 2 == 0 { (0.0, 0.27) } else { (0.07, 0.25) };
            let at = |share: f64| foot + up * table.square * share;
            let crest = at(high + 0.02 * scatter(count, 0));
            if seen.contains(foot) {
                strokes.extend(polygon([
                    at(low + 0.03 * scatter(count, 1) - 0.02),
                    crest + half,
                    crest - half,
                ]));
            }
            (due, count) = (due + apart, count + 1);
        }
        due -= length;
    }
    canvas.fill(&strokes, Ink::SEPIA);
}

/// Everything that stands up, from the back of the picture to the front.
pub fn furnish(canvas: &mut Canvas, table: &Table) {
    let scale = Affine::scale(table.scale());
    let trees = LazyCell::new(|| [false, true].map(|pine| scenery::tree(pine).stamp(scale)));
    let house = LazyCell::new(|| scenery::house().stamp(scale));
    let ruin = LazyCell::new(|| scenery::ruin().stamp(scale));
    for square in table.squares() {
        let mut spots: Vec<_> = table.ground.trees(square).collect();
        spots.sort_by_key(|spot| -spot.1);
        for spot in spots {
            let pine = scatter(spot.0.into(), spot.1.into()) < 0.25;
            let root = table.spot(spot) + Vec2::new(0.0, table.stand() * 0.5);
            canvas.stamp(&trees[usize::from(pine)], root);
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
