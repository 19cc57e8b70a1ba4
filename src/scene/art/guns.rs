//! Cannon and mortars, in the units of the soldiers, pointing right.

use crate::{
    board::Troop,
    scene::{Coat, canvas::*},
};

const BRASS: Ink = Ink::hex(0xd2a23c);

pub fn piece(coat: Coat, troop: Troop, limbered: bool) -> Drawing {
    let mut drawing = Drawing::default();
    if troop == Troop::Mortar {
        drawing.outline(&path("M-4.6-7.4L1.4-15.6L7.6-11L1.4-3Q-6-.6-4.6-7.4Z"), BRASS, 0.5);
        drawing.stroke(&path("M-3-9.6L3-5M-.4-13.2L5.8-8.6"), 0.6, Ink::SEPIA);
        drawing.fill(&Ellipse::new((4.6, -13.4), (4.6, 2.0), 0.64), BRASS);
        drawing.fill(&Ellipse::new((4.7, -13.5), (3.5, 1.2), 0.64), Ink::BLACK);
        drawing.outline(&path("M-8 1V-2.6H-5Q-2-7 1.4-2.6H8V1Z"), coat.ink(), 0.5);
        drawing.fill(&Circle::new((-1.8, -2.8), 1.0), BRASS);
        return drawing;
    }

    if limbered {
        drawing.stroke(&path("M1-7L-21-6"), 2.2, coat.ink());
        drawing.outline(&Rect::new(-18.0, -13.0, -10.0, -7.0), coat.ink(), 0.5);
        wheel(&mut drawing, Circle::new((-14.0, -3.2), 4.2), coat);
    } else {
        drawing.fill(&path("M3-10.4L-3-10L-14-1.4L-15.4 1H-11.6L3-5.4Z"), coat.ink());
    }

    drawing.fill(&Circle::new((-7.0, -11.2), 1.1), BRASS);
    drawing.outline(
        &path("M-5-13.8L12.6-15L14.4-15.6V-11.4L12.6-12L-5-9Q-7.6-11.2-5-13.8Z"),
        BRASS,
        0.5,
    );
    drawing.stroke(&path("M-3.6-13.9V-9.2M5-14.5V-10.7M12-15V-11.9"), 0.6, Ink::SEPIA);

    wheel(&mut drawing, Circle::new((1.0, -4.8), 5.8), coat);
    drawing
}

fn wheel(drawing: &mut Drawing, rim: Circle, coat: Coat) {
    let spokes = (0..4).flat_map(|spoke| {
        let reach = Vec2::from_angle(0.3 + f64::from(spoke) * std::f64::consts::FRAC_PI_4);
        polyline([rim.center - reach * rim.radius, rim.center + reach * rim.radius])
    });

    drawing.fill(&rim, Ink::BLACK);
    drawing.fill(&Circle::new(rim.center, rim.radius - 0.4), coat.ink());
    drawing.fill(&Circle::new(rim.center, rim.radius - 1.5), Ink::PAPER);
    drawing.stroke(&spokes.collect::<BezPath>(), 0.7, Ink::BLACK);
    drawing.fill(&Circle::new(rim.center, 1.3), BRASS);
}
