//! The names of waters, ridges and regions, which give way to everything else.

use super::{
    captions::round_about,
    nature::{Feature, LAND, SEA, is_sea},
    projection::Projection,
};
use crate::scene::{Theatre, WaterKind, canvas::*};

const REGION: Ink = Ink::hex(0x9a8356);

/// Names the waters, ridges and regions, wherever there is room to spare.
pub fn name(
    canvas: &mut Canvas,
    theatre: &Theatre,
    projection: &Projection,
    features: &[Feature],
    hand: f64,
) {
    let area = projection.area.inset(-8.0);
    for (name, at) in &theatre.regions {
        let style = Type::bold(27.0 * hand).spaced(0.28).ink(REGION).halo(LAND);
        let at = projection.project(*at);
        let spots =
            itertools::iproduct!(-6..=6, -6..=6).map(|(x, y)| Vec2::new(x.into(), y.into()) * 26.0);
        letter(
            canvas,
            area,
            &name.to_uppercase(),
            style,
            spots.map(|by| (at + by, by.length() / 30.0)),
        );
    }
    for Feature { water, line } in features {
        let ink = if water.kind == WaterKind::Mountains { Ink::SEPIA } else { Ink::DEEP_WATER };
        let style = Type::italic(25.0 * hand).ink(ink);
        let size = style.measure(&water.name);
        let seen: Vec<_> = line.iter().filter(|&&at| area.contains(at)).collect();
        let middle = |index: usize| (index as f64 / seen.len() as f64 - 0.5).abs() * 6.0;
        let along = seen.iter().enumerate().step_by(seen.len() / 24 + 1);
        let away = match water.kind {
            WaterKind::Sea => 70.0,
            WaterKind::Mountains => 30.0,
            WaterKind::Lake | WaterKind::River => 8.0,
        };
        let spots = along.flat_map(|(index, &&at)| {
            round_about(Rect::from_points(at, at), size, away)
                .take(4)
                .map(move |(at, _)| (at, middle(index)))
        });
        let wetness = |at: Point| {
            let across = [-0.5, -0.3, -0.1, 0.1, 0.3, 0.5].into_iter();
            across.filter(|share| is_sea(canvas, at + Vec2::new(size.width * share, 0.0))).count()
        };
        let (ashore, mut afloat): (Vec<_>, Vec<_>) = spots.partition(|&(at, _)| wetness(at) == 0);
        afloat.retain(|&(at, _)| canvas.is_bare(Rect::from_center_size(at, size), SEA));
        let (spots, ground) = match water.kind {
            WaterKind::Sea | WaterKind::Lake if !afloat.is_empty() => (afloat, SEA),
            _ => (ashore, LAND),
        };
        letter(canvas, area, &water.name, style.halo(ground), spots);
    }
}

fn letter(
    canvas: &mut Canvas,
    area: Rect,
    text: &str,
    style: Type,
    spots: impl IntoIterator<Item = (Point, f64)>,
) {
    const MOST_HIDDEN: f64 = 9.0;
    let (style, text) = style.fit(text, area.width() / 2.0);
    if let Some(room) = canvas.labels.find(style.measure(&text), area, spots)
        && canvas.labels.cost(room).is_some_and(|hidden| hidden <= MOST_HIDDEN)
    {
        canvas.label(&text, room.center(), &style);
    }
}
