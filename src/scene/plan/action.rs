//! The marks of a turn: moves, fire, bursts and melees, with objectives, zones and names.

use super::{
    contours::{Manner, contours, inset},
    table::Table,
};
use crate::{
    board::{Spot, Square},
    scene::{
        Coat, Mark, Pace,
        art::{
            arrows::{Course, arrow},
            signs,
        },
        canvas::*,
    },
};
use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
};

/// What lies on the ground, under the soldiers.
pub fn beneath(canvas: &mut Canvas, table: &Table, marks: &[Mark]) {
    let line = table.hairline();
    zones(canvas, table, marks);
    for mark in marks {
        match *mark {
            Mark::Objective { square, .. } => {
                let bounds = table.bounds(square).inset(-line * 2.5);
                canvas.stroke(&bounds, line * 5.0, Ink::SEPIA);
                canvas.stroke(&bounds, line * 3.0, Ink::GOLD);
                canvas.labels.avoid(bounds.inflate(0.0, -table.square * 0.3), 25);
            }
            Mark::Burst { at, radius } | Mark::Melee { at, radius } => {
                canvas.fill(&circle(table, at, radius), signs::FLAME.thin(0.3));
            }
            _ => {}
        }
    }
    for mark in marks {
        if let Mark::Move { coat, path, pace } = mark
            && *pace != Pace::Planned
        {
            march(canvas, table, *coat, path, *pace);
        }
    }
}

/// All of a side's blocks of squares get one outline.
fn zones(canvas: &mut Canvas, table: &Table, marks: &[Mark]) {
    const CORNERS: Manner = Manner { rounding: 0.12, wander: 0.0, flows: false };
    let mut blocks = BTreeMap::<Coat, Vec<Rect>>::new();
    for mark in marks {
        if let Mark::Zone { coat, from, to } = *mark {
            blocks.entry(coat).or_default().push(table.bounds(from).union(table.bounds(to)));
        }
    }
    for (coat, blocks) in blocks {
        let is_in = |cell| blocks.iter().any(|block| block.contains(table.middle(cell)));
        let edges = contours(table, CORNERS, is_in);
        zone(canvas, |pixels| inset(&edges, pixels), coat, table.hairline());
    }
}

/// A broken line with a band of colour inside it, as boundaries were tinted by hand. `edge` gives
/// the outline so many pixels in.
pub fn zone(canvas: &mut Canvas, edge: impl Fn(f64) -> BezPath, coat: Coat, line: f64) {
    canvas.stroke(&edge(line * 5.0), line * 10.0, coat.ink().thin(0.2));
    canvas.dash(&edge(line * 1.5), line * 3.0, [line * 12.0, line * 6.0], coat.ink());
}

fn march(canvas: &mut Canvas, table: &Table, coat: Coat, path: &[Square], pace: Pace) {
    let route: Vec<_> = path.iter().map(|&square| table.bounds(square).center()).collect();
    // The soldiers stand at the start of a plan, and at the end of anything else.
    let (start, end) = if pace == Pace::Planned { (0.3, 0.0) } else { (0.0, 0.34) };
    let gaps = (start * table.square, end * table.square);
    canvas.draw(&arrow(&route, gaps, table.hairline() * 11.0, coat, pace), Affine::IDENTITY);
    let course = Course::new(route.clone());
    for along in course.stations(gaps.0, course.length() - gaps.1, table.stand()) {
        canvas
            .labels
            .avoid(Rect::from_center_size(course.at(along), (table.stand(), table.stand())), 25);
    }
    if let [.., before, last] = route[..] {
        let tip = last + heading(before - last) * (gaps.1 + table.stand());
        canvas
            .labels
            .avoid(Rect::from_center_size(tip, (table.stand() * 2.5, table.stand() * 2.5)), 70);
    }
}

/// What hangs in the air, over the soldiers. Plans do too, since they lead through friends.
pub fn above(canvas: &mut Canvas, table: &Table, marks: &[Mark]) {
    let line = table.hairline();
    let cut = |sketch: Sketch, size: f64| sketch.stamp(Affine::scale(size));
    let smoke = LazyCell::new(|| cut(signs::smoke(), table.scale() * 1.15));
    let hit = LazyCell::new(|| cut(signs::burst(), line * 0.6));
    let burst = LazyCell::new(|| cut(signs::burst(), table.scale() * 1.5));
    let swords = LazyCell::new(|| cut(signs::swords(Ink::GOLD), line * 1.5));
    let mut lines = BTreeSet::new();
    for mark in marks {
        match *mark {
            Mark::Volley { coat, from, to, kills } => {
                let (muzzle, target) = (table.spot(from), table.spot(to));
                let cloud = muzzle + heading(target - muzzle) * table.stand() * 2.0;
                // One line stands for all the shots from one square into another.
                if lines.insert((from.square(), to.square())) {
                    shot(canvas, Line::new(cloud, target), coat, line);
                }
                canvas.stamp(&smoke, cloud - Vec2::new(0.0, table.stand() * 0.5));
                canvas
                    .labels
                    .avoid(Rect::from_center_size(cloud, Size::new(2.4, 2.4) * table.stand()), 35);
                if kills > 0 {
                    canvas.stamp(&hit, target);
                }
            }
            Mark::Move { coat, ref path, pace: Pace::Planned } => {
                march(canvas, table, coat, path, Pace::Planned)
            }
            Mark::Aim { coat, from, to } => {
                aim(canvas, Line::new(table.spot(from), table.spot(to)), coat, line)
            }
            Mark::Burst { at, radius } => {
                canvas.stroke(&circle(table, at, radius), line * 1.4, signs::FLAME);
                canvas.stamp(&burst, table.spot(at));
                canvas.labels.avoid(circle(table, at, radius).bounding_box(), 60);
            }
            Mark::Melee { at, radius } => {
                let ring = circle(table, at, radius);
                canvas.stroke(&ring, line * 4.4, Ink::BLACK);
                canvas.stroke(&ring, line * 2.4, signs::FLAME);
                let top = ring.center - Vec2::new(0.0, ring.radius + line * 4.0);
                canvas.stamp(&swords, top);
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
pub fn prizes(canvas: &mut Canvas, table: &Table, marks: &[Mark]) {
    let side = table.hairline() * 27.0;
    for mark in marks {
        let &Mark::Objective { square, holder } = mark else { continue };
        let corners =
            [(0.45, 0.0), (0.0, 25.0), (-0.3, 60.0)].into_iter().flat_map(|(within, cost)| {
                let Rect { x0, y0, x1, y1 } = table.bounds(square).inset(-side * within);
                [(x1, y0), (x0, y0), (x1, y1), (x0, y1)].map(|corner| (corner.into(), cost))
            });
        if table.shows(square)
            && let Some(area) =
                canvas.labels.find(Size::new(side, side) * 0.8, table.area(), corners)
        {
            let place = Affine::scale(side / 20.0).then_translate(area.center().to_vec2());
            canvas.draw(&signs::prize(holder), place);
            canvas.labels.reserve(area);
        }
    }
}

/// Letters the names of features, where that hides no soldiers to speak of.
pub fn names(canvas: &mut Canvas, table: &Table, marks: &[Mark], size: f64) {
    const MOST_HIDDEN: f64 = 9.0;
    for mark in marks {
        let Mark::Name { square, text } = mark else { continue };
        let (style, text) = Type::italic(size).heavy().halo(Ink::PAPER).fit(text, size * 11.0);
        let (centre, room) = (table.bounds(*square).center(), style.measure(&text));
        let places = itertools::iproduct!(-3..=3, -5..=5).map(|(x, y)| {
            let by = Vec2::new(f64::from(x) * room.width / 5.0, f64::from(y) * table.square / 6.0);
            (centre + by, by.length() / table.square * 8.0)
        });
        if table.shows(*square)
            && let Some(area) = canvas.labels.find(room, table.area().inset(-3.0), places)
            && canvas.labels.cost(area).is_some_and(|hidden| hidden <= MOST_HIDDEN)
        {
            canvas.label(&text, area.center(), &style);
        }
    }
}

fn circle(table: &Table, at: Spot, quarter_inches: u16) -> Circle {
    let stands = f64::from(quarter_inches) / f64::from(Spot::QUARTER_INCHES);
    Circle::new(table.spot(at), stands * table.stand())
}
