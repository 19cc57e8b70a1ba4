//! The two compiled-in faces of Old Standard, and their glyphs' outlines.

use super::heading;
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    charmap::Charmap,
    instance::{LocationRef, Size as Em},
    metrics::GlyphMetrics,
    outline::{OutlineGlyphCollection, OutlinePen},
};
use std::sync::LazyLock;
use vello_common::kurbo::{BezPath, PathEl, Point};

pub static BOLD: LazyLock<Font> =
    LazyLock::new(|| Font::new(include_bytes!("../../../assets/OldStandard-Bold.ttf")));
pub static ITALIC: LazyLock<Font> =
    LazyLock::new(|| Font::new(include_bytes!("../../../assets/OldStandard-Italic.ttf")));

pub struct Font {
    pub letters: Charmap<'static>,
    pub metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
    pub em: f64,
}

impl Font {
    fn new(file: &'static [u8]) -> Font {
        let font = FontRef::new(file).expect("the font is compiled in");
        Font {
            letters: font.charmap(),
            metrics: font.glyph_metrics(Em::unscaled(), LocationRef::default()),
            outlines: font.outline_glyphs(),
            em: f64::from(font.metrics(Em::unscaled(), LocationRef::default()).units_per_em),
        }
    }

    pub fn outline(&self, glyph: GlyphId) -> BezPath {
        let mut pen = PathPen(BezPath::new());
        let drawn = self.outlines.get(glyph).and_then(|g| g.draw(Em::unscaled(), &mut pen).ok());
        drawn.map(|_| pen.0).unwrap_or_default()
    }
}

/// Moves every point of a TrueType outline outwards, which is to the left of its travel.
pub fn thickened(outline: &BezPath, by: f64) -> BezPath {
    let mut steps = outline.elements().to_vec();
    for contour in steps.split_mut(|step| *step == PathEl::ClosePath) {
        let points: Vec<_> = contour.iter_mut().flat_map(points_of).flatten().collect();
        let before: Vec<Point> = points.iter().map(|point| **point).collect();

        for (index, point) in points.into_iter().enumerate() {
            let others = before[index..].iter().chain(&before[..index]);
            let mut others = others.filter(|other| **other != *point);
            if let (Some(&next), Some(&last)) = (others.next(), others.next_back()) {
                let (arriving, leaving) = (heading(*point - last), heading(next - *point));
                let mitre = (1.0 + arriving.dot(leaving)).max(0.5);
                *point += (arriving + leaving).turn_90() * by / mitre;
            }
        }
    }

    BezPath::from_vec(steps)
}

fn points_of(step: &mut PathEl) -> [Option<&mut Point>; 3] {
    match step {
        PathEl::MoveTo(to) | PathEl::LineTo(to) => [Some(to), None, None],
        PathEl::QuadTo(by, to) => [Some(by), Some(to), None],
        PathEl::CurveTo(first, second, to) => [Some(first), Some(second), Some(to)],
        PathEl::ClosePath => [None, None, None],
    }
}

struct PathPen(BezPath);

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to((cx0, cy0), (cx1, cy1), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
