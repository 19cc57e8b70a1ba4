//! Measures and draws text in Old Standard.

use super::{Canvas, Draw, Ink, Sketch, Stamp, heading};
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    charmap::Charmap,
    instance::{LocationRef, Size as Em},
    metrics::GlyphMetrics,
    outline::{OutlineGlyphCollection, OutlinePen},
};
use std::{collections::BTreeMap, rc::Rc, sync::LazyLock};
use vello_common::kurbo::{Affine, BezPath, PathEl, Point, Rect, Size};

/// How far the baseline lies below the middle of a capital, in ems.
const BASELINE: f64 = 0.34;
/// Text shrinks to this share of its size before it is cut short.
const SMALLEST_FIT: f64 = 0.7;

static BOLD: LazyLock<Font> =
    LazyLock::new(|| Font::new(include_bytes!("../../../assets/OldStandard-Bold.ttf")));
static ITALIC: LazyLock<Font> =
    LazyLock::new(|| Font::new(include_bytes!("../../../assets/OldStandard-Italic.ttf")));

/// A way of lettering. Sizes are in pixels.
#[derive(Clone, Copy)]
pub struct Type {
    italic: bool,
    size: f64,
    ink: Ink,
    /// Added to each side of every stroke, since hairlines vanish on a phone.
    weight: f64,
    spacing: f64,
    halo: Option<Ink>,
}

impl Type {
    pub fn bold(size: f64) -> Type {
        Type { italic: false, size, ink: Ink::BLACK, weight: 0.0, spacing: 0.0, halo: None }
    }

    pub fn italic(size: f64) -> Type {
        Type { italic: true, weight: size / 110.0, ..Type::bold(size) }
    }

    pub fn ink(self, ink: Ink) -> Type {
        Type { ink, ..self }
    }

    pub fn heavy(self) -> Type {
        Type { weight: self.size / 60.0, ..self }
    }

    /// With so many ems between letters.
    pub fn spaced(self, spacing: f64) -> Type {
        Type { spacing, ..self }
    }

    /// With a margin of this colour, to stand clear of what is under it.
    pub fn halo(self, ink: Ink) -> Type {
        Type { halo: Some(ink), ..self }
    }

    pub fn measure(&self, text: &str) -> Size {
        let width: f64 = self.glyphs(text).map(|(_, advance)| advance).sum();
        Size::new((width - self.spacing * self.size).max(0.0), self.size)
    }

    /// Makes text fit a width: smaller first, then cut short.
    pub fn fit(self, text: &str, width: f64) -> (Type, String) {
        let share = width / self.measure(text).width.max(1.0);
        let by = share.clamp(SMALLEST_FIT, 1.0);
        let fitted = Type { size: self.size * by, weight: self.weight * by, ..self };
        if share >= SMALLEST_FIT {
            return (fitted, text.to_owned());
        }
        let mut room = width - fitted.size * (1.0 + self.spacing);
        let kept = text.chars().take_while(|letter| {
            let glyphs = fitted.glyphs(letter.encode_utf8(&mut [0; 4]));
            room -= glyphs.map(|(_, advance)| advance).sum::<f64>();
            room > 0.0
        });
        (fitted, kept.chain(['…']).collect())
    }

    fn font(&self) -> &'static Font {
        if self.italic { &ITALIC } else { &BOLD }
    }

    /// Each glyph and its advance. What the font lacks is spelt in Latin letters.
    fn glyphs(&self, text: &str) -> impl Iterator<Item = (GlyphId, f64)> + use<> {
        let (font, Type { size, spacing, .. }) = (self.font(), *self);
        let mut glyphs = Vec::with_capacity(text.len());
        for letter in text.chars() {
            let letter = match letter {
                '\'' => '’',
                _ if letter.is_whitespace() => ' ',
                _ => letter,
            };
            match font.letters.map(letter) {
                Some(glyph) => glyphs.push(glyph),
                None => {
                    let spelt = deunicode::deunicode_char(letter).unwrap_or("?");
                    glyphs.extend(spelt.chars().filter_map(|letter| font.letters.map(letter)));
                }
            }
        }
        glyphs.into_iter().map(move |glyph| {
            let advance = f64::from(font.metrics.advance_width(glyph).unwrap_or(0.0));
            (glyph, (advance / font.em + spacing) * size)
        })
    }
}

/// The glyphs that a canvas has cut so far: by face, glyph, measures and ink.
#[derive(Default)]
pub(super) struct TypeCase(BTreeMap<(bool, GlyphId, [u64; 3], Ink), Rc<Stamp>>);

impl TypeCase {
    fn cut(&mut self, style: &Type, glyph: GlyphId, spread: f64, ink: Ink) -> Rc<Stamp> {
        let key = (style.italic, glyph, [style.size, style.weight, spread].map(f64::to_bits), ink);
        if let Some(stamp) = self.0.get(&key) {
            return Rc::clone(stamp);
        }
        let stamp = if spread > 0.0 {
            self.cut(style, glyph, 0.0, style.ink).spread(spread, ink)
        } else {
            let (font, mut sketch) = (style.font(), Sketch::default());
            let outline = thickened(&font.outline(glyph), style.weight * font.em / style.size);
            sketch.paint(outline, None, ink);
            sketch.stamp(Affine::FLIP_Y.then_scale(style.size / font.em))
        };
        Rc::clone(self.0.entry(key).or_insert(Rc::new(stamp)))
    }
}

impl Canvas {
    /// Letters text about a point, without claiming the room.
    pub fn write(&mut self, text: &str, centre: Point, style: &Type) {
        let left = centre.x - style.measure(text).width / 2.0;
        let halo = style.halo.map(|ink| ((style.size / 11.0).min(3.0), ink));
        for (spread, ink) in halo.into_iter().chain([(0.0, style.ink)]) {
            let mut pen = Point::new(left, centre.y + style.size * BASELINE);
            for (glyph, advance) in style.glyphs(text) {
                let stamp = self.case.cut(style, glyph, spread, ink);
                self.stamp(&stamp, pen);
                pen.x += advance;
            }
        }
    }

    /// Letters text about a point, and keeps other labels off it.
    pub fn label(&mut self, text: &str, centre: Point, style: &Type) {
        self.labels.claim(text, Rect::from_center_size(centre, style.measure(text)));
        self.write(text, centre, style);
    }
}

struct Font {
    letters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
    em: f64,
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

    fn outline(&self, glyph: GlyphId) -> BezPath {
        let mut pen = Tracing(BezPath::new());
        let drawn = self.outlines.get(glyph).and_then(|g| g.draw(Em::unscaled(), &mut pen).ok());
        drawn.map(|_| pen.0).unwrap_or_default()
    }
}

/// Moves every point of a TrueType outline outwards, which is to the left of its travel.
fn thickened(outline: &BezPath, by: f64) -> BezPath {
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

struct Tracing(BezPath);

impl OutlinePen for Tracing {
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
