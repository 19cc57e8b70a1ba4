//! Vector drawings and their sprites: a soldier or a tree is rasterized once and copied many times.

use super::{
    Draw, FAINTEST, Ink,
    ink::{blend, times},
    raster::{Raster, Surface},
};
use std::{cell::RefCell, ops::Range, sync::OnceLock};
use vello_common::{
    geometry::RectU16,
    kurbo::{Affine, BezPath, Rect, Stroke},
};

thread_local! {
    /// A map has hundreds of sprites, which share these buffers.
    static RASTER: RefCell<Raster> = RefCell::new(Raster::new(1, 1));
}

/// A vector drawing in its own units, which can be drawn or rasterized at any size.
#[derive(Clone, Default)]
pub struct Drawing {
    pub(super) strokes: Vec<(BezPath, Option<Stroke>, Ink)>,
}

impl Draw for Drawing {
    fn paint(&mut self, path: BezPath, pen: Option<Stroke>, ink: Ink) {
        self.strokes.push((path, pen, ink));
    }
}

impl Drawing {
    /// Appends another drawing, transformed by `place`.
    pub fn add(&mut self, other: Drawing, place: Affine) {
        for (path, mut pen, ink) in other.strokes {
            if let Some(pen) = &mut pen {
                pen.width *= place.determinant().abs().sqrt();
            }
            self.paint(place * path, pen, ink);
        }
    }

    /// Mixes a share of the paper's colour into every ink.
    pub fn faded(mut self, share: f64) -> Drawing {
        for (_, _, ink) in &mut self.strokes {
            *ink = ink.mix(Ink::PAPER, share);
        }
        self
    }

    /// `place` maps the drawing's units to pixels about the sprite's origin.
    pub fn rasterize(&self, place: Affine) -> Sprite {
        let boxes = self.strokes.iter().map(|(path, pen, _)| {
            let reach = pen.as_ref().map_or(0.0, |pen| pen.width);
            place.transform_rect_bbox(path.control_box().inflate(reach, reach))
        });
        let bounds = boxes.reduce(|all, one| all.union(one)).unwrap_or(Rect::ZERO).expand();
        let (width, height) = ((bounds.width() as u16).max(1), (bounds.height() as u16).max(1));

        let mut sprite = Sprite {
            corner: (bounds.x0 as i32, bounds.y0 as i32),
            width: usize::from(width),
            pixels: vec![Ink([0; 4]); usize::from(width) * usize::from(height)],
            inks: Vec::new(),
            dots: OnceLock::new(),
        };

        let place = place.then_translate(-bounds.origin().to_vec2());
        RASTER.with_borrow_mut(|raster| {
            raster.resize(width, height);
            for (path, pen, ink) in &self.strokes {
                raster.trace(path, pen.as_ref(), place);
                raster
                    .paint(RectU16::new(0, 0, width, height), &mut SpriteBrush(&mut sprite, *ink));
                if ink.opacity() == u8::MAX && !sprite.inks.contains(ink) {
                    sprite.inks.push(*ink);
                }
            }
        });

        sprite
    }
}

pub struct Sprite {
    /// Where the first pixel lies from the origin.
    pub(super) corner: (i32, i32),
    pub(super) width: usize,
    pixels: Vec<Ink>,
    /// The opaque colours, which get exact entries in a canvas's palette.
    pub(super) inks: Vec<Ink>,
    dots: OnceLock<Vec<Dot>>,
}

/// A pixel of a sprite that can be seen.
pub(super) struct Dot {
    pub column: u16,
    pub row: u16,
    pub ink: Ink,
}

impl Sprite {
    /// The opaque ones come first, so that the loop which copies them seldom guesses a branch wrong.
    pub(super) fn dots(&self) -> &[Dot] {
        self.dots.get_or_init(|| {
            let (mut opaque, mut translucent) = (Vec::new(), Vec::new());
            for (inks, row) in self.pixels.chunks(self.width).zip(0..=u16::MAX) {
                for (&ink, column) in inks.iter().zip(0..=u16::MAX) {
                    match ink.opacity() {
                        u8::MAX => opaque.push(Dot { column, row, ink }),
                        FAINTEST.. => translucent.push(Dot { column, row, ink }),
                        _ => {}
                    }
                }
            }
            opaque.append(&mut translucent);
            opaque
        })
    }

    /// The silhouette, grown by `radius` pixels on every side.
    pub fn spread(&self, radius: f64, ink: Ink) -> Sprite {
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
        Sprite {
            corner: (self.corner.0 - reach as i32, self.corner.1 - reach as i32),
            width,
            pixels: grown.iter().map(|&a| Ink([red, green, blue, times(a, opacity)])).collect(),
            inks: vec![ink],
            dots: OnceLock::new(),
        }
    }

    /// Outlines the whole sprite, which is far quicker than outlining each part.
    pub fn outlined(self, radius: f64, ink: Ink) -> Sprite {
        let mut outlined = self.spread(radius, ink);
        let reach = (outlined.width - self.width) / 2;

        let rows = outlined.pixels.chunks_mut(outlined.width).skip(reach);
        for (from, to) in self.pixels.chunks(self.width).zip(rows) {
            for (over, under) in from.iter().zip(&mut to[reach..]) {
                composite(under, over.rgb(), over.opacity());
            }
        }

        outlined.inks.extend(self.inks);
        outlined
    }
}

struct SpriteBrush<'a>(&'a mut Sprite, Ink);

impl Surface for SpriteBrush<'_> {
    fn cover(&mut self, row: usize, columns: Range<usize>) {
        let SpriteBrush(sprite, ink) = self;
        for pixel in &mut sprite.pixels[row * sprite.width..][columns] {
            composite(pixel, ink.rgb(), ink.opacity());
        }
    }

    #[inline(always)]
    fn touch(&mut self, row: usize, column: usize, coverage: u8) {
        let SpriteBrush(sprite, ink) = self;
        if coverage > 0 {
            let pixel = &mut sprite.pixels[row * sprite.width + column];
            composite(pixel, ink.rgb(), times(coverage, ink.opacity()));
        }
    }
}

/// Composites a colour over a pixel that may itself be translucent.
#[inline(always)]
fn composite(under: &mut Ink, rgb: [u8; 3], opacity: u8) {
    if opacity == u8::MAX || under.opacity() == 0 {
        *under = Ink([rgb[0], rgb[1], rgb[2], opacity]);
    } else if opacity > 0 {
        let total = opacity.saturating_add(times(under.opacity(), !opacity));
        let share = u16::from(opacity) * 255 / u16::from(total);
        let [red, green, blue] = blend(under.rgb(), rgb, share as u8);
        *under = Ink([red, green, blue, total]);
    }
}
