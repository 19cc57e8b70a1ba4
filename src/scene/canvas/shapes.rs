//! Helpers for making paths, and the `Draw` trait that canvases and drawings share.

use super::Ink;
use vello_common::kurbo::{self, BezPath, Cap, Join, Point, Shape, Stroke, Vec2};

/// How closely circles are followed, in the units that they are given in.
const TOLERANCE: f64 = 0.05;

pub trait Draw {
    /// Fills a path or, given a pen, draws its line.
    fn paint(&mut self, path: BezPath, pen: Option<Stroke>, ink: Ink);

    fn fill(&mut self, shape: &impl Shape, ink: Ink) {
        self.paint(shape.to_path(TOLERANCE), None, ink);
    }

    fn stroke(&mut self, shape: &impl Shape, width: f64, ink: Ink) {
        self.paint(shape.to_path(TOLERANCE), Some(pen(width)), ink);
    }

    /// Strokes a dashed line. `pattern` is the length of a dash, then of a gap.
    fn dash(&mut self, shape: &impl Shape, width: f64, pattern: [f64; 2], ink: Ink) {
        let dashes = kurbo::dash(shape.to_path(TOLERANCE).into_iter(), 0.0, &pattern).collect();
        self.paint(dashes, Some(pen(width)), ink);
    }

    /// Fills a shape, and outlines it in black.
    fn outline(&mut self, shape: &impl Shape, ink: Ink, width: f64) {
        self.fill(shape, ink);
        self.stroke(shape, width, Ink::BLACK);
    }
}

fn pen(width: f64) -> Stroke {
    Stroke::new(width).with_join(Join::Miter).with_miter_limit(2.0).with_caps(Cap::Butt)
}

/// A path in SVG's notation.
pub fn path(svg: &'static str) -> BezPath {
    BezPath::from_svg(svg).expect("the artwork's paths are well formed")
}

pub fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    path
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = polyline(points);
    if !path.elements().is_empty() {
        path.close_path();
    }
    path
}

/// A star about the origin, with one ray pointing up.
pub fn star(rays: u32, outer: f64, inner: f64) -> BezPath {
    polygon((0..rays * 2).map(|corner| {
        let angle = std::f64::consts::PI * (f64::from(corner) / f64::from(rays) - 0.5);
        (Vec2::from_angle(angle) * if corner % 2 == 0 { outer } else { inner }).to_point()
    }))
}

/// Rounds a line's corners by `times` passes of Chaikin's method, keeping its two ends.
pub fn smooth(points: &[Point], times: u32) -> Vec<Point> {
    (0..times).fold(points.to_vec(), |points, _| {
        let cuts = points.windows(2).flat_map(|leg| [0.25, 0.75].map(|t| leg[0].lerp(leg[1], t)));
        points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
    })
}

/// A vector scaled to length 1. Zero stays zero.
pub fn heading(step: Vec2) -> Vec2 {
    step / step.length().max(1e-9)
}

/// Hashes two seeds to a number from 0 to 1, for repeatable randomness.
pub fn noise(a: i32, b: i32) -> f64 {
    let mixed = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    f64::from((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 16) / 65536.0
}
