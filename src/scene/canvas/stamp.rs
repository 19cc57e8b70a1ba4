//! Sketches, and the stamps cut from them: a soldier or a tree is drawn once and printed many times.

use super::{
    Draw, Ink,
    ink::{blend, times},
    raster::{Raster, Surface},
};
use std::ops::Range;
use vello_common::{
    geometry::RectU16,
    kurbo::{Affine, BezPath, Rect, Stroke},
};

/// A drawing in units of its own, to be placed or cut at any size.
#[derive(Clone, Default)]
pub struct Sketch {
    pub(super) strokes: Vec<(BezPath, Option<Stroke>, Ink)>,
}

impl Draw for Sketch {
    fn paint(&mut self, path: BezPath, pen: Option<Stroke>, ink: Ink) {
        self.strokes.push((path, pen, ink));
    }
}

impl Sketch {
    /// Draws another sketch into this one.
    pub fn add(&mut self, other: Sketch, place: Affine) {
        for (path, mut pen, ink) in other.strokes {
            if let Some(pen) = &mut pen {
                pen.width *= place.determinant().abs().sqrt();
            }
            self.paint(place * path, pen, ink);
        }
    }

    /// With this share of the paper's colour in every ink.
    pub fn faded(mut self, share: f64) -> Sketch {
        for (_, _, ink) in &mut self.strokes {
            *ink = ink.mix(Ink::PAPER, share);
        }
        self
    }

    /// Cuts a stamp. `place` turns the sketch's units into pixels about the stamp's origin.
    pub fn stamp(&self, place: Affine) -> Stamp {
        let boxes = self.strokes.iter().map(|(path, pen, _)| {
            let reach = pen.as_ref().map_or(0.0, |pen| pen.width);
            place.transform_rect_bbox(path.control_box().inflate(reach, reach))
        });
        let bounds = boxes.reduce(|all, one| all.union(one)).unwrap_or(Rect::ZERO).expand();
        let (width, height) = ((bounds.width() as u16).max(1), (bounds.height() as u16).max(1));
        let mut stamp = Stamp {
            corner: (bounds.x0 as i32, bounds.y0 as i32),
            width: usize::from(width),
            pixels: vec![Ink([0; 4]); usize::from(width) * usize::from(height)],
            inks: Vec::new(),
        };
        let place = place.then_translate(-bounds.origin().to_vec2());
        let mut raster = Raster::new(width, height);
        for (path, pen, ink) in &self.strokes {
            raster.trace(path, pen.as_ref(), place);
            raster.paint(RectU16::new(0, 0, width, height), &mut Inking(&mut stamp, *ink));
            if ink.opacity() == u8::MAX && !stamp.inks.contains(ink) {
                stamp.inks.push(*ink);
            }
        }
        stamp
    }
}

pub struct Stamp {
    /// Where the first pixel lies from the origin.
    pub(super) corner: (i32, i32),
    pub(super) width: usize,
    pub(super) pixels: Vec<Ink>,
    /// The solid colours, which deserve their own places in a palette.
    pub(super) inks: Vec<Ink>,
}

impl Stamp {
    /// The silhouette, grown by so many pixels all round.
    pub fn spread(&self, radius: f64, ink: Ink) -> Stamp {
        let reach = radius.ceil() as usize;
        let width = self.width + 2 * reach;
        let mut shape = vec![0; width * (self.pixels.len() / self.width + 2 * reach)];
        for (from, to) in self.pixels.chunks(self.width).zip(shape.chunks_mut(width)) {
            from.iter().zip(to).for_each(|(pixel, opacity)| *opacity = pixel.opacity());
        }
        // The shape sits in the top left corner, so every shift of it is one run through memory.
        let mut grown = vec![0; shape.len()];
        for (down, right) in itertools::iproduct!(0..=2 * reach, 0..=2 * reach) {
            let away = (down.abs_diff(reach) as f64).hypot(right.abs_diff(reach) as f64);
            let weight = ((radius + 1.0 - away) * 255.0) as u8;
            if weight > 0 {
                for (to, &from) in grown[down * width + right..].iter_mut().zip(&shape) {
                    *to = times(from, weight).max(*to);
                }
            }
        }
        let [red, green, blue, opacity] = ink.0;
        Stamp {
            corner: (self.corner.0 - reach as i32, self.corner.1 - reach as i32),
            width,
            pixels: grown.iter().map(|&a| Ink([red, green, blue, times(a, opacity)])).collect(),
            inks: vec![ink],
        }
    }

    /// With a line round the whole, which is far quicker than outlining each part.
    pub fn rimmed(self, radius: f64, ink: Ink) -> Stamp {
        let mut rimmed = self.spread(radius, ink);
        let reach = (rimmed.width - self.width) / 2;
        let rows = rimmed.pixels.chunks_mut(rimmed.width).skip(reach);
        for (from, to) in self.pixels.chunks(self.width).zip(rows) {
            for (over, under) in from.iter().zip(&mut to[reach..]) {
                lay(under, over.rgb(), over.opacity());
            }
        }
        rimmed.inks.extend(self.inks);
        rimmed
    }
}

struct Inking<'a>(&'a mut Stamp, Ink);

impl Surface for Inking<'_> {
    fn cover(&mut self, row: usize, columns: Range<usize>) {
        let Inking(stamp, ink) = self;
        for pixel in &mut stamp.pixels[row * stamp.width..][columns] {
            lay(pixel, ink.rgb(), ink.opacity());
        }
    }

    #[inline(always)]
    fn touch(&mut self, row: usize, column: usize, coverage: u8) {
        let Inking(stamp, ink) = self;
        if coverage > 0 {
            let pixel = &mut stamp.pixels[row * stamp.width + column];
            lay(pixel, ink.rgb(), times(coverage, ink.opacity()));
        }
    }
}

/// Lays a colour over a pixel that may itself be translucent.
#[inline(always)]
fn lay(under: &mut Ink, rgb: [u8; 3], opacity: u8) {
    if opacity == u8::MAX || under.opacity() == 0 {
        *under = Ink([rgb[0], rgb[1], rgb[2], opacity]);
    } else if opacity > 0 {
        let total = opacity.saturating_add(times(under.opacity(), !opacity));
        let share = u16::from(opacity) * 255 / u16::from(total);
        let [red, green, blue] = blend(under.rgb(), rgb, share as u8);
        *under = Ink([red, green, blue, total]);
    }
}
