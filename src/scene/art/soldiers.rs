//! The toy soldiers. Each faces right with his feet at the origin, and a stand is ten units wide.

use crate::{
    board::Troop,
    scene::{Coat, canvas::*},
};

/// The width of a stand, in the units of all the figures and scenery.
pub const STAND: f64 = 10.0;

const SKIN: Ink = Ink::hex(0xf4c7a0);
const CHEEK: Ink = Ink::hex(0xe58a76);
const BUFF: Ink = Ink::hex(0xe9d29a);
const BAY: Ink = Ink::hex(0x9c6236);
const PLUME: Ink = Ink::hex(0x4c9a4a);

/// Rasterizes a figure or a gun at `scale` pixels a unit, facing right or left.
pub fn to_sprite(figure: &Drawing, scale: f64, leftward: bool) -> Sprite {
    let across = if leftward { -scale } else { scale };
    let rim = (0.25 + scale * 0.3).min(1.0);
    figure.rasterize(Affine::scale_non_uniform(across, scale)).outlined(rim, Ink::BLACK)
}

/// A figure on his base.
pub fn soldier(coat: Coat, troop: Troop) -> Drawing {
    let mut painter = FigurePainter::new(coat);
    match troop {
        Troop::Cavalry | Troop::Commander => painter.horseman(troop),
        _ => {
            painter.base(4.8);
            painter.footman(troop);
        }
    }
    painter.drawing
}

/// The man who carries a regiment's colours.
pub fn ensign(coat: Coat) -> Drawing {
    let mut painter = FigurePainter::new(coat);
    painter.base(4.8);
    painter.legs();
    painter.body(coat.ink());
    painter.tricorne(Ink::GOLD);
    painter.colours();
    painter.drawing
}

/// A man lying where he fell, centred on the origin.
pub fn fallen(coat: Coat, troop: Troop, scale: f64, leftward: bool) -> Sprite {
    let mut painter = FigurePainter::new(coat);
    painter.legs();
    painter.body(coat.ink());
    painter.hat(troop);
    painter.line("M-2.5-15L-6.5-11.5M2.5-15L6.5-18", 1.9, coat.ink());

    let lying = Affine::translate((0.0, 11.0)).then_rotate(if leftward { -1.35 } else { 1.75 });
    let sprite = painter.drawing.faded(0.3).rasterize(lying.then_scale(scale * 0.85));
    sprite.outlined(0.6, Ink::SEPIA)
}

struct FigurePainter {
    drawing: Drawing,
    coat: Coat,
}

impl FigurePainter {
    fn new(coat: Coat) -> FigurePainter {
        FigurePainter { drawing: Drawing::default(), coat }
    }

    fn part(&mut self, svg: &'static str, ink: Ink) {
        self.drawing.fill(&path(svg), ink);
    }

    fn line(&mut self, svg: &'static str, width: f64, ink: Ink) {
        self.drawing.stroke(&path(svg), width, ink);
    }

    fn dot(&mut self, x: f64, y: f64, radius: f64, ink: Ink) {
        self.drawing.fill(&Circle::new((x, y), radius), ink);
    }

    /// Draws some parts away from their usual place.
    fn moved(&mut self, by: (f64, f64), draw: impl FnOnce(&mut FigurePainter)) {
        let mut parts = FigurePainter::new(self.coat);
        draw(&mut parts);
        self.drawing.add(parts.drawing, Affine::translate(by));
    }

    /// A base has its side's shape.
    fn base(&mut self, reach: f64) {
        let shape = self.coat.emblem(Rect::new(-reach, -1.7, reach, 1.9));
        self.drawing.fill(&shape, self.coat.ink());
    }

    fn footman(&mut self, troop: Troop) {
        match troop {
            Troop::Light => self.rifleman(),
            Troop::Militia => self.militiaman(),
            Troop::Grenadiers => self.grenadier(),
            Troop::Gun | Troop::Mortar => self.gunner(),
            Troop::Line | Troop::Cavalry | Troop::Commander => self.musketeer(),
        }
    }

    /// Redcoats have white breeches and belts, so that they are the paler army in grey too.
    fn breeches(&self) -> Ink {
        if self.coat == Coat::Red { Ink::WHITE } else { BUFF }
    }

    /// The colour of cuffs and turnbacks.
    fn facings(&self) -> Ink {
        if self.coat == Coat::Blue { BUFF } else { Ink::GOLD }
    }

    fn legs(&mut self) {
        self.part("M-2.6-9H2.8L2.8-3.6H.7L.1-6.4L-.6-3.6H-2.8Z", self.breeches());
        self.part("M-2.8-3.8H-.6L-.7-.9L.2 0H-2.7ZM.7-3.8H2.8L2.6-.9L3.9 0H.8Z", Ink::BLACK);
    }

    fn body(&mut self, cloth: Ink) {
        self.part("M-2.6-16.6H2.6Q4.3-16.2 4.2-13L3.4-7.6L.4-9L-2-7.2L-4.6-5.6L-4.2-13Q-4.3-16.2-2.6-16.6Z", cloth);
        self.part("M-2.5-14.2L-2.2-9.6L-4.6-5.6L-4.2-11Z", cloth.mix(Ink::BLACK, 0.3));
        self.part("M-4.5-5.7L-4.2-9L-2.4-7.1Z", self.facings());
        self.dot(0.2, -18.3, 2.35, SKIN);
        self.part("M-1.2-20L-1.3-17.2L-2.6-16.6L-2.6-19.8Z", Ink::WHITE);
        self.dot(0.4, -17.4, 0.7, CHEEK);
        self.dot(1.3, -18.6, 0.42, Ink::BLACK);
    }

    fn belts(&mut self) {
        match self.coat {
            Coat::Red => self.line("M-2.2-16L2.8-9.6M2.6-16L-1.8-9.6", 0.75, Ink::WHITE),
            _ => self.line("M-2-16L2.8-9.6", 0.8, BUFF),
        }
    }

    fn hat(&mut self, troop: Troop) {
        match troop {
            Troop::Line | Troop::Gun | Troop::Mortar => self.tricorne(Ink::WHITE),
            Troop::Commander => {
                self.tricorne(Ink::GOLD);
                self.part("M-.6-22Q-1-26-4-25.4Q-2.6-24-2.4-21.6Z", Ink::WHITE);
            }
            Troop::Militia => {
                self.part("M-4.8-19.3L-2.2-20.6Q-2-22.8.2-22.8T2.5-20.6L5-19.7L.2-19.4Z", BUFF);
                self.line("M-2.2-20.7H2.5", 0.7, Ink::SEPIA);
            }
            Troop::Grenadiers => {
                self.part("M-2.6-19.4Q-3-25 .2-28Q3.3-25 2.9-19.6Z", Ink::BLACK);
                self.part("M-1.4-19.8Q-1.4-24 .5-26.2Q2.6-24 2.5-19.8Z", Ink::GOLD);
                self.dot(0.5, -21.9, 0.8, self.coat.ink());
            }
            Troop::Light => {
                self.part("M-.4-21.6Q-1.4-26.4-5.4-24.6Q-3.2-23.6-2.4-20.6Z", PLUME);
                self.part("M-2.5-19.2Q-2.5-22.2.2-22.2L2.3-22.8L2.8-19.6Z", Ink::BLACK);
            }
            Troop::Cavalry => {
                self.part("M2-22Q0-25.4-3-23Q-4.6-21-5-17.6L-2.4-20Z", self.coat.ink());
                self.part("M-2.5-19.2Q-2.4-22.6.3-22.6Q2.6-22.4 2.7-20.2L4-19.4Z", Ink::GOLD);
            }
        }
    }

    fn tricorne(&mut self, lace: Ink) {
        self.part("M-4-21.6L-1.8-21.5Q0-23.2 2-21.5L4.3-21.6L2.8-19.6H-2.6Z", Ink::BLACK);
        self.line("M-3.6-21.3Q-1-21.4.6-20.2Q2-21.4 3.9-21.3", 0.4, lace);
    }

    fn musketeer(&mut self) {
        self.legs();
        self.body(self.coat.ink());
        self.belts();
        self.hat(Troop::Line);
        self.part("M3.2-8.6H4.9L4.8-22H4.1Z", Ink::TIMBER);
        self.part("M4.2-22H4.8L4.6-26.5Z", Ink::STEEL);
        self.part("M1.9-11.9H3.4V-9.6H1.9Z", self.facings());
        self.dot(3.9, -10.4, 0.9, SKIN);
    }

    fn militiaman(&mut self) {
        self.part("M-2.6-9H2.8L3.1 0H.9L.1-6L-.8 0H-3Z", Ink::TIMBER);
        self.body(self.coat.ink().mix(BUFF, 0.28));
        self.hat(Troop::Militia);
        self.part("M-3.4-8.2L-2.4-7L7-18.2L6.5-18.7Z", Ink::SEPIA);
        self.dot(2.6, -13.4, 0.9, SKIN);
    }

    fn grenadier(&mut self) {
        self.legs();
        self.body(self.coat.ink());
        self.belts();
        self.hat(Troop::Grenadiers);
        self.line("M3-15L5.2-16.4L5.4-19", 1.7, self.coat.ink());
        self.dot(5.4, -20.2, 1.5, Ink::BLACK);
        self.dot(6.1, -22.3, 0.75, Ink::GOLD);
    }

    /// He kneels to aim.
    fn rifleman(&mut self) {
        self.part("M-2.6-6H4.4V-3.6H.6L-.2 0H-2.8Z", self.breeches());
        self.part("M2.4-3.8H4.4L4.2-.9L5.4 0H2.4ZM-5.6-1.8H-1.6V0H-5.6Z", Ink::BLACK);
        self.moved((0.0, 3.6), |painter| {
            painter.body(painter.coat.ink());
            painter.hat(Troop::Light);
            painter.part("M.4-16.2L11.5-16.9V-16.2L3-14.9L.4-14Z", Ink::TIMBER);
            painter.line("M2.4-12.6L5.6-14.8", 1.6, painter.coat.ink());
            painter.dot(5.9, -15.2, 0.9, SKIN);
        });
    }

    /// In shirt sleeves, with his rammer.
    fn gunner(&mut self) {
        self.legs();
        self.body(self.coat.ink());
        self.line("M-3.2-15.6L-3.6-10M3.2-15.6L4.6-12", 1.7, Ink::WHITE);
        self.hat(Troop::Gun);
        self.line("M4.4-1L5.6-20", 0.7, Ink::TIMBER);
        self.line("M5.6-20L5.85-24", 2.2, Ink::STEEL);
        self.dot(4.9, -11.6, 0.9, SKIN);
    }

    fn horseman(&mut self, troop: Troop) {
        let hide = if troop == Troop::Commander { Ink::WHITE } else { BAY };
        self.base(8.5);

        self.part("M-7-12.6Q-11.4-13-10.6-4.6Q-8.6-7-7.4-10.6Z", Ink::BLACK);
        self.line("M-4-8L-3.4-4L-4.2 0M5-8.4L8.6-6.8L7.8-3.4", 1.5, hide.mix(Ink::BLACK, 0.3));
        self.line("M-5.8-9L-7-4.2L-6.8 0M3.8-8L4.2 0", 1.7, hide);
        self.part("M-5-13.6H2.6Q4-18.4 7.2-19.4L7.6-21L8.6-19.2L12-14.8L10.6-13.4L7.8-15.2Q7.4-7 3.6-6.8H-4.6Q-8.2-7.2-8-10.8Q-7.8-13.4-5-13.6Z", hide);
        self.part("M2-13.6Q3-19.6 7.4-20L7-18.6Q4.6-17.4 3.6-13.4Z", Ink::BLACK);
        self.dot(8.8, -17.2, 0.42, Ink::BLACK);

        self.part("M-5-13.8H2.2V-8.8H-5.8Z", self.coat.ink());
        self.line("M-5.8-8.8H2.2", 0.7, Ink::GOLD);

        self.moved((-1.0, -5.0), |painter| {
            painter.body(painter.coat.ink());
            painter.line("M0-9L2.4-6.4", 2.4, painter.breeches());
            painter.part("M1.2-6.6H3.4L2.8-2.4L4-1.4H1Z", Ink::BLACK);
            painter.hat(troop);
            if troop == Troop::Commander {
                painter.line("M-2.4-16L3-9.6", 1.4, Ink::GOLD);
                painter.colours();
            } else {
                painter.belts();
                painter.line("M3-15L5.6-16.6", 1.7, painter.coat.ink());
                painter.part("M5.4-16.6Q8-22 6.2-27Q9.4-22 6.4-16.2Z", Ink::STEEL);
            }
        });
    }

    fn colours(&mut self) {
        self.line("M4.3-7V-34", 0.7, Ink::TIMBER);
        self.part(
            "M4.6-33.4Q8-34.6 10.4-33.2T16-33V-24.6Q13-23.4 10.4-24.8T4.6-25Z",
            self.coat.ink(),
        );

        match self.coat {
            Coat::Red => {
                self.part("M4.6-33.4Q8-34.6 10.8-33V-28.4Q8-29.8 4.6-28.8Z", Coat::Blue.ink());
                self.line("M4.8-33.3L10.7-28.6M4.8-28.9L10.7-33", 0.6, Ink::WHITE);
                self.line("M7.7-33.9V-29.2M4.6-31.2H10.8", 1.6, Ink::WHITE);
                self.line("M7.7-33.9V-29.2M4.6-31.2H10.8", 0.8, Coat::Red.ink());
            }
            _ => self
                .drawing
                .fill(&(Affine::translate((10.2, -28.8)) * star(5, 3.2, 1.3)), Ink::WHITE),
        }

        self.dot(4.3, -34.4, 0.9, Ink::GOLD);
        self.dot(4.2, -12.0, 0.9, SKIN);
    }
}
