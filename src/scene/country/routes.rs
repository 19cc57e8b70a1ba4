//! Roads, waterways and the marches along them.

use crate::scene::{
    Link, March,
    art::arrows::{Course, arrow},
    canvas::*,
};
use itertools::Itertools;

const ROAD: Ink = Ink::hex(0xfaf1d8);

/// The way from one place to another, bowed a little, and the same in both directions.
fn way(places: &[Point], from: usize, to: usize) -> Vec<Point> {
    const STEPS: u32 = 8;
    let (first, last) = (from.min(to), from.max(to));
    let (Some(&start), Some(&end)) = (places.get(first), places.get(last)) else {
        return Vec::new();
    };
    let bow = (end - start).turn_90() * (scatter(first as i32, last as i32) - 0.5) * 0.5;
    let shares = (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
    let mut way: Vec<_> = shares.map(|t| start.lerp(end, t) + bow * t * (1.0 - t)).collect();
    if from > to {
        way.reverse();
    }
    way
}

pub fn links(canvas: &mut Canvas, places: &[Point], links: &[Link]) {
    for link in links {
        let way = way(places, link.ends.0, link.ends.1);
        link_line(canvas, &polyline(way.iter().copied()), link.by_water);
        keep_in_sight(canvas, way, 9.0, 90);
    }
}

pub fn link_line(canvas: &mut Canvas, line: &BezPath, by_water: bool) {
    if by_water {
        canvas.stroke(line, 7.0, Ink::WHITE);
        canvas.dash(line, 4.6, [9.0, 5.0], Ink::DEEP_WATER);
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
        keep_in_sight(canvas, route, 22.0 * hand, 150);
    }
}

fn keep_in_sight(canvas: &mut Canvas, line: Vec<Point>, width: f64, cost: u8) {
    let course = Course::new(line);
    for along in course.stations(0.0, course.length(), width * 0.7) {
        canvas.labels.avoid(Rect::from_center_size(course.at(along), (width, width)), cost);
    }
}
