//! Trees, houses, bridges and the like, in the units of the soldiers. A square is eighty wide.

use crate::scene::canvas::*;

const LEAF: Ink = Ink::hex(0x86a257);
const LEAF_LIGHT: Ink = Ink::hex(0xb3c67a);
const LEAF_SHADE: Ink = Ink::hex(0x557640);
const LEAF_EDGE: Ink = Ink::hex(0x33472a);
const TILES: Ink = Ink::hex(0xa9674a);
const STONE: Ink = Ink::hex(0xd9ccb0);
pub const SHADOW: Ink = Ink::SEPIA.with_opacity(0.28);

/// A broad tree or a pine, with the foot of its trunk at the origin.
pub fn tree(pine: bool) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(&Ellipse::new((4.5, 0.2), (8.0, 2.2), 0.0), SHADOW);
    drawing.fill(&path("M-1.8 .6L-.9-8H.9L1.8 .6Z"), Ink::SEPIA);

    if pine {
        let boughs = path(
            "M0-26L4.6-18L2.8-18.2L7-11L4.6-11.2L9-4Q0-2-9-4L-4.6-11.2L-7-11L-2.8-18.2L-4.6-18Z",
        );
        drawing.fill(&boughs, LEAF_SHADE);
        drawing.fill(
            &path("M0-26L-.4-19L1-12L-1.4-11L.6-4.4L-9-4L-4.6-11.2L-7-11L-2.8-18.2L-4.6-18Z"),
            LEAF,
        );
        drawing.stroke(&boughs, 0.8, LEAF_EDGE);
        return drawing;
    }

    const CLUMPS: [(f64, f64, f64); 5] = [
        (0.0, -18.0, 5.2),
        (5.0, -14.0, 4.8),
        (-5.0, -14.0, 4.8),
        (3.8, -9.2, 4.4),
        (-3.6, -9.4, 4.4),
    ];
    for (x, y, radius) in CLUMPS {
        drawing.fill(&Circle::new((x, y), radius + 0.8), LEAF_EDGE);
    }
    for (x, y, radius) in CLUMPS {
        drawing.fill(&Circle::new((x, y), radius), LEAF_SHADE);
    }
    for (x, y, radius) in CLUMPS {
        drawing.fill(&Circle::new((x - 0.8, y - 1.0), radius - 1.2), LEAF);
    }
    for (x, y, radius) in [(-1.4, -19.2, 2.4), (-6.0, -15.2, 2.0), (-1.0, -13.4, 1.6)] {
        drawing.fill(&Circle::new((x, y), radius), LEAF_LIGHT);
    }

    drawing.stroke(
        &path("M2-15.6L4-13M4.6-16L6.8-13M1.4-9.6L3.4-6.6M4-10.4L6-7.6M-3-8.6L-1.6-6.4"),
        0.5,
        LEAF_EDGE,
    );

    drawing
}

/// A house whose front wall, forty units long, has its middle at the origin.
pub fn house() -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(&path("M-20 0L-16 3H24L28-6L20-12Z"), SHADOW);

    drawing.outline(&path("M9 0L20-3V-17L14.6-26L9-14Z"), STONE, 0.9);
    drawing.outline(&Rect::new(-20.0, -14.0, 9.0, 0.0), Ink::WHITE, 0.9);
    drawing.outline(&path("M-22-13.4H9.6L14.6-26H-16Z"), TILES, 0.9);
    drawing.stroke(&path("M-20-16.6H10.6M-18.6-19.8H12M-17-23H13.2"), 0.5, Ink::SEPIA);
    drawing.outline(&Rect::new(-11.0, -31.0, -7.0, -24.0), TILES, 0.9);

    let openings =
        "M-7.6 0V-9H-3.4V0ZM-16.6-5V-10H-12.4V-5ZM1.4-5V-10H5.6V-5ZM13-8V-13L16-13.8V-8.8Z";
    drawing.fill(&path(openings), Ink::BLACK);
    drawing.stroke(&path("M-14.5-5V-10M-16.6-7.5H-12.4M3.5-5V-10M1.4-7.5H5.6"), 0.5, Ink::WHITE);
    drawing
}

pub fn ruin() -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(&Ellipse::new((1.0, -2.0), (25.0, 7.0), 0.0), SHADOW);
    drawing.stroke(&path("M-14-4L-3-19M-4-3L9-14"), 1.6, Ink::BLACK);
    drawing.outline(&path("M9 0L20-3V-17L16-22L14-14L11-15L9-9Z"), STONE.mix(Ink::SEPIA, 0.3), 0.9);
    drawing.outline(
        &path("M-20 0V-16L-16-14L-14-15L-11-9L-8-10L-6-3L-2-4L0-8L5-6L9-9V0Z"),
        STONE,
        0.9,
    );
    drawing.fill(&path("M-17.4-5V-10H-14V-5ZM13.4-7V-11L16.4-12V-8Z"), Ink::BLACK);
    drawing.outline(&path("M-9 4L-7 1.6L-4 4ZM2 5L3 2H6L7 5ZM14 3L16 .6L19 2.6Z"), STONE, 0.6);
    drawing
}

/// A bridge across a square from left to right, centred on the origin.
pub fn bridge(broken: bool) -> Drawing {
    let mut half = Drawing::default();
    let reach = if broken { -17.0 } else { 0.5 };
    let deck = if broken {
        path("M-42-14H-15L-20-8L-13-3L-21 3L-15 8L-18 14H-42Z")
    } else {
        Rect::new(-42.0, -14.0, reach, 14.0).to_path(0.1)
    };
    half.fill(&deck, Ink::hex(0xd8b87e));

    for x in (0..9).map(|plank| -40.0 + 4.7 * f64::from(plank)).filter(|&x| x < reach - 3.0) {
        half.stroke(&Line::new((x, -14.0), (x, 14.0)), 0.7, Ink::TIMBER);
    }

    for side in [-1.0, 1.0] {
        let parapet = [(-45.0, 20.0), (-38.0, 14.5), (reach, 14.5)];
        let parapet = polyline(parapet.map(|(x, y)| Point::new(x, y * side)));
        half.stroke(&parapet, 4.6, Ink::BLACK);
        half.stroke(&parapet, 2.6, STONE);
    }

    if broken {
        half.stroke(&path("M-9 6L-2 15M-8-13L-3-7"), 2.0, Ink::SEPIA);
    }

    let mut drawing = half.clone();
    drawing.add(half, Affine::scale(-1.0));
    drawing
}

/// Shallows and stepping stones across a square from left to right.
pub fn ford() -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(&path("M-41-19Q0-9 41-19V19Q0 9-41 19Z"), Ink::hex(0xe0e2c8));
    drawing.dash(&path("M-41-19Q0-9 41-19M-41 19Q0 9 41 19"), 1.4, [4.0, 3.0], Ink::DEEP_WATER);

    for stone in 0..9 {
        let at = (f64::from(stone - 4) * 8.4, if stone % 2 == 0 { -4.5 } else { 4.5 });
        drawing.fill(&Ellipse::new(at, (3.6, 2.8), noise(stone, 1)), Ink::SEPIA);
        drawing.fill(&Ellipse::new((at.0 - 0.3, at.1 - 0.4), (2.7, 1.8), noise(stone, 1)), STONE);
    }

    drawing
}

/// Stakes and a bank along a square's side, with the enemy above and the side's middle at the origin.
pub fn breastwork() -> Drawing {
    let mut drawing = Drawing::default();
    let stakes = (-4..=3).flat_map(|stake| {
        let x = f64::from(stake) * 10.0 + 5.0;
        polygon([(x - 3.0, -1.0), (x, -9.0), (x + 3.0, -1.0)].map(Point::from))
    });
    drawing.fill(&stakes.collect::<BezPath>(), Ink::BLACK);
    drawing.outline(&Rect::new(-40.0, -2.6, 40.0, 2.6), Ink::TIMBER, 1.0);
    drawing
}

/// A clump of grass, with its root at the origin.
pub fn tuft(ink: Ink) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(&path("M-.5 0L0-6L.5 0ZM-2 0L-3.4-4.6L-1 0ZM1 0L3.4-4.6L2 0ZM-3.6 0L-5.6-2.6L-2.6 0ZM2.6 0L5.6-2.6L3.6 0Z"), ink);
    drawing
}

/// Reeds standing in water.
pub fn reeds() -> Drawing {
    let mut drawing = Drawing::default();
    drawing.stroke(&path("M-10 .5H10M-6 3.4H7M-2 6.2H3"), 1.0, Ink::DEEP_WATER);
    drawing.add(tuft(LEAF_EDGE), Affine::scale_non_uniform(1.2, 1.7));
    drawing
}

pub fn ripple(ink: Ink) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.stroke(&path("M-16 0Q-12 4-8 0Q-4 4 0 0Q4 4 8 0M-4 7Q0 11 4 7Q8 11 12 7"), 1.2, ink);
    drawing
}
