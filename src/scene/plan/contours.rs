//! Turns sets of squares into the flowing lines of banks, woods, hills, roads and streams.

use super::grid::{Cell, Grid, middle};
use crate::scene::canvas::*;
use std::collections::BTreeSet;

/// Anticlockwise from east.
const STEPS: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONALS: [Cell; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
/// The points on each side and corner of a square.
const FINENESS: u32 = 7;

/// A closed outline round some squares, in pixels: each point with its inward normal.
pub struct Contour(pub Vec<(Point, Vec2)>);

/// How an outline departs from the squares' own edges, in squares.
#[derive(Clone, Copy)]
pub struct OutlineStyle {
    pub rounding: f64,
    pub wander: f64,
    /// Whether squares that touch only at a corner run together.
    pub flows: bool,
}

/// The outlines, moved inwards by `pixels`, as one path.
pub fn inset(contours: &[Contour], pixels: f64) -> BezPath {
    let moved =
        |contour: &Contour| polygon(contour.0.iter().map(|&(at, inward)| at + inward * pixels));
    contours.iter().flat_map(moved).collect()
}

pub fn contours(grid: &Grid, style: OutlineStyle, belongs: impl Fn(Cell) -> bool) -> Vec<Contour> {
    let cells: BTreeSet<Cell> = grid.cells(1).filter(|&cell| belongs(cell)).collect();
    // An edge is a cell and a way to walk along its side, with the cell on the left.
    let mut edges: BTreeSet<(Cell, usize)> = itertools::iproduct!(cells.iter().copied(), 0..4)
        .filter(|&(cell, direction)| !cells.contains(&step(cell, STEPS[(direction + 3) % 4])))
        .collect();

    let mut contours = Vec::new();
    while let Some(&(mut cell, mut direction)) = edges.first() {
        let mut corners = Vec::new();
        while edges.remove(&(cell, direction)) {
            let (ahead, right) = (STEPS[direction], STEPS[(direction + 3) % 4]);
            let mut corner = middle(cell) + (vector(ahead) + vector(right)) / 2.0;
            let (next, across) = (step(cell, ahead), step(step(cell, ahead), right));
            let goes_on = cells.contains(&next);
            if cells.contains(&across) && (goes_on || style.flows) {
                if !goes_on {
                    corner += (vector(right) - vector(ahead)) * 0.16;
                }
                (cell, direction) = (across, (direction + 3) % 4);
            } else if goes_on {
                cell = next;
            } else {
                direction = (direction + 1) % 4;
            }

            corners.push(corner);
        }

        contours.push(rounded(grid, &corners, style));
    }

    contours
}

fn rounded(grid: &Grid, corners: &[Point], style: OutlineStyle) -> Contour {
    let turns =
        around(corners).filter(|&(before, at, after)| (at - before).cross(after - at) != 0.0);
    let turns: Vec<_> = turns.map(|(_, at, _)| at).collect();

    let mut points = Vec::new();
    for (before, corner, after) in around(&turns) {
        let cut = |at: Point, to: Point| at.lerp(to, (style.rounding / at.distance(to)).min(0.5));
        let (leaves, arrives) = (cut(corner, after), cut(after, corner));
        points.extend(curve(cut(corner, before), corner, leaves).take(FINENESS as usize));
        let steps = (leaves.distance(arrives) * f64::from(FINENESS)).round() as u32;
        points.extend(
            (0..steps).map(|step| leaves.lerp(arrives, f64::from(step) / f64::from(steps))),
        );
    }

    let points: Vec<_> =
        points.iter().map(|&at| grid.projection() * wander(at, style.wander)).collect();
    Contour(
        around(&points)
            .map(|(before, at, after)| (at, heading(before - after).turn_90()))
            .collect(),
    )
}

/// Each point of a loop between its two neighbours.
fn around(points: &[Point]) -> impl Iterator<Item = (Point, Point, Point)> {
    let count = points.len();
    (0..count)
        .map(move |at| (points[(at + count - 1) % count], points[at], points[(at + 1) % count]))
}

/// How a square relates to a road or a stream.
#[derive(PartialEq, PartialOrd)]
pub enum LineRole {
    None,
    /// A loose end runs on into it.
    Attracts,
    /// The line goes through it, but is drawn there in some other way.
    Joins,
    Carries,
}

/// The middle lines of the roads or the streams.
pub fn network(grid: &Grid, sway: f64, part: impl Fn(Cell) -> LineRole) -> BezPath {
    let mut lines = BezPath::new();
    for cell in grid.cells(1).filter(|&cell| grid.is_on(cell) && part(cell) == LineRole::Carries) {
        let mut directions = exits(cell, |next| grid.is_on(next) && part(next) >= LineRole::Joins);
        let mut ends: Vec<_> =
            directions.iter().map(|&direction| vector(direction) / 2.0).collect();

        // A loose end runs on to whatever it can reach, or off the table, preferring straight on.
        while directions.len() < 2 {
            let open = |&direction: &Cell| {
                !grid.is_on(step(cell, direction))
                    || part(step(cell, direction)) == LineRole::Attracts
            };
            let bend = |direction: &Cell| {
                directions.first().map_or(0, |from| from.0 * direction.0 + from.1 * direction.1)
            };
            let free =
                STEPS.into_iter().filter(open).filter(|direction| !directions.contains(direction));
            let Some(direction) = free.min_by_key(bend) else { break };
            directions.push(direction);
            ends.push(vector(direction) * 0.72);
        }

        let centre = middle(cell);
        let runs = match ends[..] {
            [] => vec![(Vec2::new(-0.4, 0.0), Vec2::new(0.4, 0.0))],
            [only] => vec![(only, only * -0.5)],
            [from, to] => vec![(from, to)],
            _ => ends.iter().map(|&end| (end, end * -0.1)).collect(),
        };

        for (from, to) in runs {
            // Each piece overlaps the next, so that no seam shows.
            let points = curve(centre + from * 1.06, centre, centre + to * 1.06);
            lines.extend(polyline(points.map(|at| grid.projection() * wander(at, sway))));
        }
    }
    lines
}

/// The neighbours that a line goes on to. It cuts a corner only where it cannot go round.
fn exits(cell: Cell, joins: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let leads = |direction: Cell| joins(step(cell, direction));
    let cuts = DIAGONALS.into_iter().filter(|&(x, y)| !leads((x, 0)) && !leads((0, y)));
    STEPS.into_iter().chain(cuts).filter(|&direction| leads(direction)).collect()
}

fn curve(from: Point, by: Point, to: Point) -> impl Iterator<Item = Point> {
    let shares = (0..=FINENESS).map(|count| f64::from(count) / f64::from(FINENESS));
    shares.map(move |t| from.lerp(by, t).lerp(by.lerp(to, t), t))
}

/// Displaces a point to look natural. It depends only on position, so a close-up has the same banks.
fn wander(at: Point, reach: f64) -> Point {
    let wave =
        |a: f64, b: f64| (a * 4.3 + b * 1.7).sin() * 0.6 + (a * 1.9 - b * 2.9 + 1.0).sin() * 0.4;
    at + Vec2::new(wave(at.y, at.x), wave(at.x + 5.0, at.y)) * reach
}

pub fn step(cell: Cell, by: Cell) -> Cell {
    (cell.0 + by.0, cell.1 + by.1)
}

fn vector((east, north): Cell) -> Vec2 {
    Vec2::new(east.into(), north.into())
}
