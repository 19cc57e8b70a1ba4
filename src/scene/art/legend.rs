//! Lays out a map's legend in centred rows.

use crate::scene::canvas::*;

const ROW: f64 = 42.0;
const SIGN: f64 = 40.0;
const SPACE: f64 = 5.0;
const GAP: f64 = 15.0;
const MARGIN: f64 = 26.0;
const LONGEST_CAPTION: f64 = 420.0;

/// Signs, of whatever kind the map draws, with their captions.
pub struct Legend<Sign> {
    zoom: f64,
    rows: Vec<Vec<LegendItem<Sign>>>,
}

struct LegendItem<Sign> {
    sign: Sign,
    caption: String,
    style: TextStyle,
    width: f64,
}

impl<Sign> Legend<Sign> {
    pub fn new(entries: Vec<(Sign, String)>, sheet_width: f64, zoom: f64) -> Self {
        let entries: Vec<_> = (entries.into_iter())
            .map(|(sign, caption)| {
                let (style, caption) =
                    TextStyle::italic(26.0 * zoom).fit(&caption, LONGEST_CAPTION * zoom);
                let width = (SIGN + SPACE + GAP) * zoom + style.measure(&caption).width;
                LegendItem { sign, caption, style, width }
            })
            .collect();

        let room = sheet_width - (2.0 * MARGIN - GAP) * zoom;
        // Use the narrowest width that needs no extra row, so that the rows come out even.
        let fewest = row_lengths(&entries, room).len();
        let max_widths = (10..20).map(|twentieths| room * f64::from(twentieths) / 20.0);
        let mut even = max_widths.map(|max_width| row_lengths(&entries, max_width));
        let counts =
            even.find(|it| it.len() == fewest).unwrap_or_else(|| row_lengths(&entries, room));

        let mut entries = entries.into_iter();
        let rows = counts.into_iter().map(|count| entries.by_ref().take(count).collect()).collect();
        Legend { zoom, rows }
    }

    /// The height in pixels, including the sheet's bottom margin.
    pub fn height(&self) -> f64 {
        (self.rows.len() as f64 * ROW + 18.0) * self.zoom
    }

    /// Draws it at the foot of the sheet. `draw` puts a sign in its box.
    pub fn draw(&self, canvas: &mut Canvas, mut draw: impl FnMut(&mut Canvas, &Sign, Rect)) {
        let (sheet, zoom) = (canvas.area(), self.zoom);
        let mut y = sheet.y1 - self.height() + ROW * zoom / 2.0;
        for row in &self.rows {
            let width: f64 = row.iter().map(|entry| entry.width).sum();
            let mut x = sheet.center().x - (width - GAP * zoom) / 2.0;

            for LegendItem { sign, caption, style, width } in row {
                let centre = Point::new(x + SIGN * zoom / 2.0, y);
                draw(canvas, sign, Rect::from_center_size(centre, (SIGN * zoom, SIGN * zoom)));
                let middle = x + (width + (SIGN + SPACE - GAP) * zoom) / 2.0;
                canvas.label(caption, Point::new(middle, y), style);
                x += width;
            }

            y += ROW * zoom;
        }
    }
}

/// How many entries go in each row.
fn row_lengths<Sign>(entries: &[LegendItem<Sign>], max_width: f64) -> Vec<usize> {
    let (mut counts, mut used) = (Vec::new(), 0.0);
    for entry in entries {
        used += entry.width;
        match counts.last_mut() {
            Some(count) if used <= max_width => *count += 1,
            _ => {
                counts.push(1);
                used = entry.width;
            }
        }
    }
    counts
}
