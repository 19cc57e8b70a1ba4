//! Sets a map's legend in centred rows.

use crate::scene::canvas::*;

const ROW: f64 = 42.0;
const SIGN: f64 = 40.0;
const SPACE: f64 = 5.0;
const GAP: f64 = 15.0;
const MARGIN: f64 = 26.0;
const LONGEST_CAPTION: f64 = 420.0;

/// Signs, of whatever kind the map draws, with their captions.
pub struct Legend<Sign> {
    grain: f64,
    rows: Vec<Vec<Entry<Sign>>>,
}

struct Entry<Sign> {
    sign: Sign,
    caption: String,
    style: Type,
    width: f64,
}

impl<Sign> Legend<Sign> {
    pub fn new(entries: Vec<(Sign, String)>, sheet_width: f64, grain: f64) -> Self {
        let entries: Vec<_> = (entries.into_iter())
            .map(|(sign, caption)| {
                let (style, caption) =
                    Type::italic(26.0 * grain).fit(&caption, LONGEST_CAPTION * grain);
                let width = (SIGN + SPACE + GAP) * grain + style.measure(&caption).width;
                Entry { sign, caption, style, width }
            })
            .collect();
        let room = sheet_width - (2.0 * MARGIN - GAP) * grain;
        // The narrowest measure that needs no more rows leaves no stub for the last.
        let fewest = breaks(&entries, room).len();
        let measures = (10..20).map(|twentieths| room * f64::from(twentieths) / 20.0);
        let mut even = measures.map(|measure| breaks(&entries, measure));
        let counts = even.find(|it| it.len() == fewest).unwrap_or_else(|| breaks(&entries, room));
        let mut entries = entries.into_iter();
        let rows = counts.into_iter().map(|count| entries.by_ref().take(count).collect()).collect();
        Legend { grain, rows }
    }

    /// With the sheet's bottom margin.
    pub fn height(&self) -> f64 {
        (self.rows.len() as f64 * ROW + 18.0) * self.grain
    }

    /// Draws it at the foot of the sheet. `draw` puts a sign in its box.
    pub fn draw(&self, canvas: &mut Canvas, mut draw: impl FnMut(&mut Canvas, &Sign, Rect)) {
        let (sheet, grain) = (canvas.area(), self.grain);
        let mut y = sheet.y1 - self.height() + ROW * grain / 2.0;
        for row in &self.rows {
            let width: f64 = row.iter().map(|entry| entry.width).sum();
            let mut x = sheet.center().x - (width - GAP * grain) / 2.0;
            for Entry { sign, caption, style, width } in row {
                let centre = Point::new(x + SIGN * grain / 2.0, y);
                draw(canvas, sign, Rect::from_center_size(centre, (SIGN * grain, SIGN * grain)));
                let middle = x + (width + (SIGN + SPACE - GAP) * grain) / 2.0;
                canvas.label(caption, Point::new(middle, y), style);
                x += width;
            }
            y += ROW * grain;
        }
    }
}

/// How many entries go in each row.
fn breaks<Sign>(entries: &[Entry<Sign>], measure: f64) -> Vec<usize> {
    let (mut counts, mut used) = (Vec::new(), 0.0);
    for entry in entries {
        used += entry.width;
        match counts.last_mut() {
            Some(count) if used <= measure => *count += 1,
            _ => {
                counts.push(1);
                used = entry.width;
            }
        }
    }
    counts
}
