//! The pixel buffer that every map is drawn on, and its PNG.

mod file;
mod font;
mod full_colour;
mod ink;
mod labels;
mod memo;
mod palette;
mod raster;
mod shapes;
mod sprite;
mod text;

pub use ink::Ink;
pub use labels::{Label, Labels};
pub use memo::Memo;
pub use shapes::*;
pub use sprite::{Drawing, Sprite};
pub use text::TextStyle;
pub use vello_common::kurbo::{
    Affine, BezPath, Circle, Ellipse, Insets, Line, PathEl, Point, Rect, Shape, Size, Vec2,
};

use ink::{blend, times};
use palette::Palette;
use raster::{Raster, Surface};
use std::ops::Range;
use vello_common::{geometry::RectU16, kurbo::Stroke};

/// Ink with less opacity than this cannot be seen, and would only make the file longer.
const FAINTEST: u8 = 12;
/// A translucent fill over a run this long gets an exact colour, because an error would show.
const BROAD: usize = 8;

/// Measured in pixels from the top left corner.
pub struct Canvas {
    pub labels: Labels,
    size: (u16, u16),
    pixels: Vec<u8>,
    palette: Palette,
    clip: RectU16,
    raster: Raster,
}

impl Canvas {
    pub fn new((width, height): (u32, u32), paper: Ink) -> Self {
        let side = |pixels: u32| pixels.clamp(1, i16::MAX as u32) as u16;
        let (width, height) = (side(width), side(height));

        // Its PNG needs one more byte for each row.
        let mut pixels = vec![0; (usize::from(width) + 1) * usize::from(height)];
        pixels.truncate(usize::from(width) * usize::from(height));

        Canvas {
            labels: Labels::new(width, height),
            size: (width, height),
            pixels,
            palette: Palette::new(paper.rgb()),
            clip: RectU16::new(0, 0, width, height),
            raster: Raster::new(width, height),
        }
    }

    /// A copy that is cut short, or has more paper at its foot.
    pub fn with_height(&self, height: u32) -> Canvas {
        let mut canvas = Canvas::new((self.size.0.into(), height), Ink::PAPER);
        let shared = self.pixels.len().min(canvas.pixels.len());
        canvas.pixels[..shared].copy_from_slice(&self.pixels[..shared]);
        canvas.palette = self.palette.clone();
        canvas.labels.copy_costs(&self.labels);
        canvas
    }

    pub fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.0.into(), self.size.1.into())
    }

    /// Draws with everything outside an area masked off.
    pub fn within(&mut self, area: Rect, draw: impl FnOnce(&mut Canvas)) {
        let before = self.clip;
        self.clip = self.clipped(area);
        draw(self);
        self.clip = before;
    }

    /// Fills a rectangle to the nearest pixels, which is crisper and quicker than tracing it.
    pub fn block(&mut self, area: Rect, ink: Ink) {
        let RectU16 { x0, y0, x1, y1 } = self.clipped(area);
        let mut brush = Brush::new(&mut self.pixels, self.size.0, &mut self.palette, ink);
        for row in y0..y1 {
            brush.cover(row.into(), x0.into()..x1.into());
        }
    }

    /// Draws a drawing once. For many copies, rasterize it to a sprite.
    pub fn draw(&mut self, drawing: &Drawing, place: Affine) {
        for (path, pen, ink) in &drawing.strokes {
            self.raster.trace(path, pen.as_ref(), place);
            self.ink_traced(*ink);
        }
    }

    /// Draws a sprite with its origin on the nearest pixel.
    pub fn blit(&mut self, sprite: &Sprite, at: Point) {
        let left = at.x.round() as i64 + i64::from(sprite.corner.0);
        let top = at.y.round() as i64 + i64::from(sprite.corner.1);
        let RectU16 { x0, y0, x1, y1 } = self.clip;
        let (columns, rows) = (i64::from(x0)..i64::from(x1), i64::from(y0)..i64::from(y1));
        if left >= columns.end || left + sprite.width as i64 <= columns.start {
            return;
        }

        for ink in &sprite.inks {
            self.palette.exact(ink.rgb());
        }

        for dot in sprite.dots() {
            let (column, row) = (left + i64::from(dot.column), top + i64::from(dot.row));
            if columns.contains(&column) && rows.contains(&row) {
                let pixel = &mut self.pixels[(row * i64::from(self.size.0) + column) as usize];
                *pixel = self.palette.blend(*pixel, dot.ink.rgb(), dot.ink.opacity());
            }
        }
    }

    /// Whether the pixel at a point has this ink, and is not masked off.
    pub fn has_at(&self, at: Point, ink: Ink) -> bool {
        let index = || at.y as usize * usize::from(self.size.0) + at.x as usize;

        self.open().contains(at) && self.palette.colour(self.pixels[index()]) == ink.rgb()
    }

    /// Whether an area shows nothing but this ink, and is not masked off.
    pub fn is_only(&self, area: Rect, ink: Ink) -> bool {
        let run = |row: usize| {
            &self.pixels[row * usize::from(self.size.0)..][area.x0 as usize..area.x1 as usize]
        };
        // With no early exit, the comparison is vectorized.
        let is_plain = |run: &[u8]| {
            run.first().is_none_or(|&first| {
                self.palette.colour(first) == ink.rgb()
                    && run.iter().fold(0, |differs, index| differs | (index ^ first)) == 0
            })
        };

        self.open().contains_rect(area)
            && (area.y0 as usize..area.y1 as usize).map(run).all(is_plain)
    }

    pub fn into_labels(self) -> Vec<Label> {
        self.labels.placed
    }

    pub fn png(self) -> Vec<u8> {
        file::encode(self.pixels, self.size, self.palette.bytes())
            .expect("a canvas has pixels to match its size, and memory takes any write")
    }

    /// What is not masked off.
    fn open(&self) -> Rect {
        let RectU16 { x0, y0, x1, y1 } = self.clip;
        Rect::new(x0.into(), y0.into(), x1.into(), y1.into())
    }

    fn clipped(&self, area: Rect) -> RectU16 {
        let (clip, area) = (self.clip, area.abs().round());
        let across = |x: f64| (x as u16).clamp(clip.x0, clip.x1);
        let down = |y: f64| (y as u16).clamp(clip.y0, clip.y1);
        RectU16::new(across(area.x0), down(area.y0), across(area.x1), down(area.y1))
    }

    fn ink_traced(&mut self, ink: Ink) {
        let mut brush = Brush::new(&mut self.pixels, self.size.0, &mut self.palette, ink);
        self.raster.paint(self.clip, &mut brush);
    }
}

impl Draw for Canvas {
    fn paint(&mut self, path: BezPath, pen: Option<Stroke>, ink: Ink) {
        self.raster.trace(&path, pen.as_ref(), Affine::IDENTITY);
        self.ink_traced(ink);
    }
}

struct Brush<'a> {
    pixels: &'a mut [u8],
    width: usize,
    palette: &'a mut Palette,
    ink: Ink,
    /// The ink's index, if nothing shows through it.
    solid: Option<u8>,
}

impl<'a> Brush<'a> {
    fn new(pixels: &'a mut [u8], width: u16, palette: &'a mut Palette, ink: Ink) -> Self {
        let solid = (ink.opacity() == u8::MAX).then(|| palette.exact(ink.rgb()));
        Brush { pixels, width: width.into(), palette, ink, solid }
    }
}

impl Surface for Brush<'_> {
    fn cover(&mut self, row: usize, columns: Range<usize>) {
        let run = &mut self.pixels[row * self.width..][columns];
        match self.solid {
            Some(index) => run.fill(index),
            None => {
                for same in run.chunk_by_mut(|a, b| a == b) {
                    let (over, opacity) = (self.ink.rgb(), self.ink.opacity());
                    same.fill(match same.len() {
                        ..BROAD => self.palette.blend(same[0], over, opacity),
                        _ => self.palette.exact(blend(self.palette.colour(same[0]), over, opacity)),
                    });
                }
            }
        }
    }

    #[inline(always)]
    fn touch(&mut self, row: usize, column: usize, coverage: u8) {
        let opacity = times(coverage, self.ink.opacity());
        if opacity < FAINTEST {
            return;
        }

        let pixel = &mut self.pixels[row * self.width + column];
        match self.solid {
            Some(index) if !opacity < FAINTEST => *pixel = index,
            _ => *pixel = self.palette.blend(*pixel, self.ink.rgb(), opacity),
        }
    }
}
