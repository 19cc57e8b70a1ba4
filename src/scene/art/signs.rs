//! Smoke, bursts, swords and stars. Each is about twenty units across, centred on the origin.

use crate::scene::{Coat, canvas::*};

pub const FLAME: Ink = Ink::hex(0xe8762a);
const SMOKE_SHADE: Ink = Ink::hex(0xcfccc4);
const SMOKE_EDGE: Ink = Ink::hex(0x77706a);

pub fn smoke() -> Drawing {
    const PUFFS: [(f64, f64, f64); 5] =
        [(1.0, -3.4, 4.8), (-4.2, -1.0, 4.0), (6.0, 0.2, 3.8), (-7.6, 2.4, 2.6), (0.6, 2.4, 4.2)];
    let mut drawing = Drawing::default();

    for (x, y, radius) in PUFFS {
        drawing.fill(&Circle::new((x, y), radius + 0.6), SMOKE_EDGE);
    }
    for (x, y, radius) in PUFFS {
        drawing.fill(&Circle::new((x, y), radius), SMOKE_SHADE);
        drawing.fill(&Circle::new((x - 0.4, y - 0.6), radius - 0.7), Ink::WHITE);
    }

    drawing
}

pub fn burst() -> Drawing {
    let mut drawing = Drawing::default();
    drawing.outline(&star(9, 10.0, 5.0), FLAME, 0.5);
    drawing.fill(&(Affine::rotate(0.35) * star(9, 6.2, 3.2)), Ink::GOLD);
    drawing.fill(&Circle::new(Point::ZERO, 2.0), Ink::WHITE);
    drawing
}

/// Crossed swords, with hilts of this colour.
pub fn swords(hilts: Ink) -> Drawing {
    let mut sword = Drawing::default();
    sword.outline(&path("M-1.3 5V-10L0-13L1.3-10V5Z"), Ink::WHITE, 0.8);
    sword.outline(&path("M-4 4.6H4V6.8H1.2V11.6H-1.2V6.8H-4Z"), hilts, 0.7);

    let mut drawing = Drawing::default();
    drawing.add(sword.clone(), Affine::rotate(-0.75));
    drawing.add(sword, Affine::rotate(0.75));
    drawing
}

/// The star of a place worth points, on its holder's emblem if it has a holder.
pub fn prize(holder: Option<Coat>) -> Drawing {
    let mut drawing = Drawing::default();
    if let Some(coat) = holder {
        drawing.outline(&coat.emblem(Rect::new(-9.5, -10.0, 9.5, 9.0)), coat.ink(), 0.8);
    }
    let reach = if holder.is_some() { 8.6 } else { 10.5 };
    drawing.outline(&star(5, reach, reach * 0.45), Ink::GOLD, 0.8);
    drawing
}
