//! Roads, waterways and the marches along them.

use crate::scene::{
    Link, March,
    art::arrows::{Course, arrow},
    canvas::*,
};
use itertools::Itertools;

const ROAD: Ink = Ink::hex(0xfaf1d8);
const WATERWAY: Ink = Ink::hex(0x24586c);

/// How far a way may bow out, as a share of its length; the first that passes no town is taken.
const BOWS: [f64; 7] = [0.0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3];
const CLEARANCE: f64 = 42.0;

/// The way from one place to another, the same in both directions.
fn way(places: &[Point], from: usize, to: usize) -> Vec<Point> {
    let (first, last) = (from.min(to), from.max(to));
    let (Some(&start), Some(&end)) = (places.get(first), places.get(last)) else {
        return Vec::new();
    };
    let (length, whim) = (start.distance(end), (scatter(first as i32, last as i32) - 0.5) * 0.1);
    let steps = (length / 16.0).clamp(8.0, 40.0) as u32;
    let bowed = |bow: f64| -> Vec<Point> {
        let out = (end - start).turn_90() * (bow + whim) * 4.0;
        let shares = (0..=steps).map(|step| f64::from(step) / f64::from(steps));
        shares.map(|t| start.lerp(end, t) + out * t * (1.0 - t)).collect()
    };
    let is_between = |at: &&Point| (**at - start).dot(end - **at) > 0.0;
    let between: Vec<_> = places.iter().filter(is_between).collect();
    let is_clear = |way: &Vec<Point>| {
        between
            .iter()
            .all(|town| way.iter().all(|at| at.distance_squared(**town) > CLEARANCE.powi(2)))
    };
    let mut way = BOWS.into_iter().map(bowed).find(is_clear).unwrap_or_else(|| bowed(0.0));
    if from > to {
        way.reverse();
    }
    way
}

pub fn links(canvas: &mut Canvas, places: &[Point], links: &[Link]) {
    for link in links {
        let way = way(places, link.ends.0, link.ends.1);
        link_line(canvas, &polyline(way.iter().copied()), link.by_water);
        keep_in_sight(canvas, way, 12.0, 220);
    }
}

pub fn link_line(canvas: &mut Canvas, line: &BezPath, by_water: bool) {
    if by_water {
        canvas.stroke(line, 6.4, Ink::WHITE);
        canvas.dash(line, 4.4, [9.0, 5.0], WATERWAY);
    } else {
        canvas.stroke(line, 6.4, Ink::SEPIA);
        canvas.stroke(line, 2.6, ROAD);
    }
}

pub fn marches(canvas: &mut Canvas, places: &[Point], marches: &[March], hand: f64) {
    for march in marches {
        let legs = march.path.iter().tuple_windows().flat_map(|(&from, &to)| way(places, from, to));
        // Armies keep to the right, so that two that meet on a road both show.
        let route: Vec<_> = (legs.dedup().tuple_windows())
            .map(|(at, next): (Point, Point)| next + heading(next - at).turn_90() * 7.0 * hand)
            .collect();
        let sketch = arrow(&route, (4.0 * hand, 20.0 * hand), 14.0 * hand, march.coat, march.pace);
        canvas.draw(&sketch, Affine::IDENTITY);
        keep_in_sight(canvas, route, 24.0 * hand, 230);
    }
}

fn keep_in_sight(canvas: &mut Canvas, line: Vec<Point>, width: f64, cost: u8) {
    let course = Course::new(line);
    for along in course.stations(0.0, course.length(), width * 0.7) {
        canvas.labels.avoid(Rect::from_center_size(course.at(along), (width, width)), cost);
    }
}
