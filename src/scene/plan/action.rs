//! The marks of a turn: moves, fire, bursts and melees, with objectives, zones and names.

use super::{
    contours::{OutlineStyle, contours, inset},
    grid::Grid,
};
use crate::{
    board::{Spot, Square},
    scene::{
        Coat, Mark, Pace,
        art::{
            arrows::{MeasuredPath, arrow},
            signs,
        },
        canvas::*,
    },
};
use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
};

/// Draws the marks that go under the soldiers.
pub fn beneath(canvas: &mut Canvas, grid: &Grid, marks: &[Mark]) {
    let line = grid.hairline();
    zones(canvas, grid, marks);
    for mark in marks {
        match *mark {
            Mark::Objective { square, .. } => {
                let bounds = grid.bounds(square).inset(-line * 2.5);
                canvas.stroke(&bounds, line * 5.0, Ink::SEPIA);
                canvas.stroke(&bounds, line * 3.0, Ink::GOLD);
                canvas.labels.avoid(bounds.inflate(0.0, -grid.square * 0.3), 25);
            }
            Mark::Burst { at, radius } | Mark::Melee { at, radius } => {
                canvas.fill(&circle(grid, at, radius), signs::FLAME.with_opacity(0.3));
            }
            _ => {}
        }
    }

    for mark in marks {
        if let Mark::Move { coat, path, pace } = mark
            && *pace != Pace::Planned
        {
            march(canvas, grid, *coat, path, *pace);
        }
    }
}

/// All of a side's blocks of squares get one outline.
fn zones(canvas: &mut Canvas, grid: &Grid, marks: &[Mark]) {
    const CORNERS: OutlineStyle = OutlineStyle { rounding: 0.12, wander: 0.0, flows: false };
    let mut blocks = BTreeMap::<Coat, Vec<Rect>>::new();
    for mark in marks {
        if let Mark::Zone { coat, from, to } = *mark {
            blocks.entry(coat).or_default().push(grid.bounds(from).union(grid.bounds(to)));
        }
    }

    for (coat, blocks) in blocks {
        let is_in = |cell| blocks.iter().any(|block| block.contains(grid.middle(cell)));
        let edges = contours(grid, CORNERS, is_in);
        zone(canvas, |pixels| inset(&edges, pixels), coat, grid.hairline());
    }
}

/// Draws a dashed line with a band of colour inside it. `edge` gives the zone's outline, inset by
/// a number of pixels.
pub fn zone(canvas: &mut Canvas, edge: impl Fn(f64) -> BezPath, coat: Coat, line: f64) {
    canvas.stroke(&edge(line * 5.0), line * 10.0, coat.ink().with_opacity(0.2));
    canvas.dash(&edge(line * 1.5), line * 3.0, [line * 12.0, line * 6.0], coat.ink());
}

fn march(canvas: &mut Canvas, grid: &Grid, coat: Coat, path: &[Square], pace: Pace) {
    let route: Vec<_> = path.iter().map(|&square| grid.bounds(square).center()).collect();
    // The soldiers stand at the start of a plan, and at the end of anything else.
    let (start, end) = if pace == Pace::Planned { (0.3, 0.0) } else { (0.0, 0.34) };
    let gaps = (start * grid.square, end * grid.square);
    canvas.draw(&arrow(&route, gaps, grid.hairline() * 11.0, coat, pace), Affine::IDENTITY);

    let course = MeasuredPath::new(route.clone());
    for along in course.samples(gaps.0, course.length() - gaps.1, grid.stand()) {
        canvas
            .labels
            .avoid(Rect::from_center_size(course.at(along), (grid.stand(), grid.stand())), 25);
    }

    if let [.., before, last] = route[..] {
        let tip = last + heading(before - last) * (gaps.1 + grid.stand());
        canvas
            .labels
            .avoid(Rect::from_center_size(tip, (grid.stand() * 2.5, grid.stand() * 2.5)), 70);
    }
}

/// Draws the marks that go over the soldiers. Planned moves do, since they pass through friends.
pub fn above(canvas: &mut Canvas, grid: &Grid, marks: &[Mark]) {
    let line = grid.hairline();
    let rasterize = |drawing: Drawing, size: f64| drawing.rasterize(Affine::scale(size));
    let smoke = LazyCell::new(|| rasterize(signs::smoke(), grid.scale() * 1.15));
    let hit = LazyCell::new(|| rasterize(signs::burst(), line * 0.6));
    let burst = LazyCell::new(|| rasterize(signs::burst(), grid.scale() * 1.5));
    let swords = LazyCell::new(|| rasterize(signs::swords(Ink::GOLD), line * 1.5));

    let mut lines = BTreeSet::new();

    for mark in marks {
        match *mark {
            Mark::Volley { coat, from, to, kills } => {
                let (muzzle, target) = (grid.spot(from), grid.spot(to));
                let cloud = muzzle + heading(target - muzzle) * grid.stand() * 2.0;
                // One line stands for all the shots from one square into another.
                if lines.insert((from.square(), to.square())) {
                    shot(canvas, Line::new(cloud, target), coat, line);
                }

                canvas.blit(&smoke, cloud - Vec2::new(0.0, grid.stand() * 0.5));
                canvas
                    .labels
                    .avoid(Rect::from_center_size(cloud, Size::new(2.4, 2.4) * grid.stand()), 35);
                if kills > 0 {
                    canvas.blit(&hit, target);
                }
            }
            Mark::Move { coat, ref path, pace: Pace::Planned } => {
                march(canvas, grid, coat, path, Pace::Planned)
            }
            Mark::Aim { coat, from, to } => {
                aim(canvas, Line::new(grid.spot(from), grid.spot(to)), coat, line)
            }
            Mark::Burst { at, radius } => {
                canvas.stroke(&circle(grid, at, radius), line * 1.4, signs::FLAME);
                canvas.blit(&burst, grid.spot(at));
                canvas.labels.avoid(circle(grid, at, radius).bounding_box(), 60);
            }
            Mark::Melee { at, radius } => {
                let ring = circle(grid, at, radius);
                canvas.stroke(&ring, line * 4.4, Ink::BLACK);
                canvas.stroke(&ring, line * 2.4, signs::FLAME);
                let top = ring.center - Vec2::new(0.0, ring.radius + line * 4.0);
                canvas.blit(&swords, top);
                canvas.labels.avoid(Rect::from_center_size(top, (line * 28.0, line * 28.0)), 160);
            }
            _ => {}
        }
    }
}

fn shot(canvas: &mut Canvas, flight: Line, coat: Coat, line: f64) {
    canvas.dash(&flight, line * 1.7, [line * 4.0, line * 4.0], coat.ink());
}

pub fn aim(canvas: &mut Canvas, flight: Line, coat: Coat, line: f64) {
    canvas.dash(&flight, line * 2.4, [line * 7.0, line * 4.0], coat.ink());
    for (radius, ink) in [(8.0, coat.ink()), (5.6, Ink::WHITE), (2.6, coat.ink())] {
        canvas.fill(&Circle::new(flight.p1, line * radius), ink);
    }
}

/// An objective's star goes at whichever corner of its square hides least.
pub fn objective_stars(canvas: &mut Canvas, grid: &Grid, marks: &[Mark]) {
    let side = grid.hairline() * 27.0;
    for mark in marks {
        let &Mark::Objective { square, holder } = mark else { continue };

        let corners =
            [(0.45, 0.0), (0.0, 25.0), (-0.3, 60.0)].into_iter().flat_map(|(within, cost)| {
                let Rect { x0, y0, x1, y1 } = grid.bounds(square).inset(-side * within);
                [(x1, y0), (x0, y0), (x1, y1), (x0, y1)].map(|corner| (corner.into(), cost))
            });

        if grid.shows(square)
            && let Some(area) =
                canvas.labels.find(Size::new(side, side) * 0.8, grid.area(), corners)
        {
            let place = Affine::scale(side / 20.0).then_translate(area.center().to_vec2());
            canvas.draw(&signs::prize(holder), place);
            canvas.labels.reserve(area);
        }
    }
}

/// Labels named features, where that hides few soldiers.
pub fn names(canvas: &mut Canvas, grid: &Grid, marks: &[Mark], size: f64) {
    const MAX_HIDDEN: f64 = 9.0;
    for mark in marks {
        let Mark::Name { square, text } = mark else { continue };
        let (style, text) = TextStyle::italic(size).heavy().halo(Ink::PAPER).fit(text, size * 11.0);
        let (centre, room) = (grid.bounds(*square).center(), style.measure(&text));

        let places = itertools::iproduct!(-3..=3, -5..=5).map(|(x, y)| {
            let by = Vec2::new(f64::from(x) * room.width / 5.0, f64::from(y) * grid.square / 6.0);
            (centre + by, by.length() / grid.square * 8.0)
        });

        if grid.shows(*square)
            && let Some(area) = canvas.labels.find(room, grid.area().inset(-3.0), places)
            && canvas.labels.cost(area).is_some_and(|hidden| hidden <= MAX_HIDDEN)
        {
            canvas.label(&text, area.center(), &style);
        }
    }
}

fn circle(grid: &Grid, at: Spot, quarter_inches: u16) -> Circle {
    let stands = f64::from(quarter_inches) / f64::from(Spot::QUARTER_INCHES);
    Circle::new(grid.spot(at), stands * grid.stand())
}
