//! Smoke, bursts, swords and stars. Each is about twenty units across, centred on the origin.

use crate::scene::{Coat, canvas::*};

pub const FLAME: Ink = Ink::hex(0xe8762a);
const SMOKE_SHADE: Ink = Ink::hex(0xcfccc4);
const SMOKE_EDGE: Ink = Ink::hex(0x77706a);

pub fn smoke() -> Sketch {
    const PUFFS: [(f64, f64, f64); 5] =
        [(1.0, -3.4, 4.8), (-4.2, -1.0, 4.0), (6.0, 0.2, 3.8), (-7.6, 2.4, 2.6), (0.6, 2.4, 4.2)];
    let mut sketch = Sketch::default();
    for (x, y, radius) in PUFFS {
        sketch.fill(&Circle::new((x, y), radius + 0.6), SMOKE_EDGE);
    }
    for (x, y, radius) in PUFFS {
        sketch.fill(&Circle::new((x, y), radius), SMOKE_SHADE);
        sketch.fill(&Circle::new((x - 0.4, y - 0.6), radius - 0.7), Ink::WHITE);
    }
    sketch
}

pub fn burst() -> Sketch {
    let mut sketch = Sketch::default();
    sketch.outline(&star(9, 10.0, 5.0), FLAME, 0.5);
    sketch.fill(&(Affine::rotate(0.35) * star(9, 6.2, 3.2)), Ink::GOLD);
    sketch.fill(&Circle::new(Point::ZERO, 2.0), Ink::WHITE);
    sketch
}

/// Crossed swords, with hilts of this colour.
pub fn swords(hilts: Ink) -> Sketch {
    let mut sword = Sketch::default();
    sword.outline(&path("M-1.3 5V-10L0-13L1.3-10V5Z"), Ink::WHITE, 0.8);
    sword.outline(&path("M-4 4.6H4V6.8H1.2V11.6H-1.2V6.8H-4Z"), hilts, 0.7);
    let mut sketch = Sketch::default();
    sketch.add(sword.clone(), Affine::rotate(-0.75));
    sketch.add(sword, Affine::rotate(0.75));
    sketch
}

/// The star of a place worth points, on its holder's emblem if it has a holder.
pub fn prize(holder: Option<Coat>) -> Sketch {
    let mut sketch = Sketch::default();
    if let Some(coat) = holder {
        sketch.outline(&coat.emblem(Rect::new(-9.5, -10.0, 9.5, 9.0)), coat.ink(), 0.8);
    }
    let reach = if holder.is_some() { 8.6 } else { 10.5 };
    sketch.outline(&star(5, reach, reach * 0.45), Ink::GOLD, 0.8);
    sketch
}
