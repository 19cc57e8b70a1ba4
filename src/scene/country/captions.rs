//! The lettering of a campaign map: towns, battles and forces first, then waters and regions.

use super::{
    nature::{Feature, LAND, SEA},
    projection::Projection,
};
use crate::{
    board::Troop,
    scene::{
        Clash, Coat, Force, Theatre, WaterKind,
        art::{signs, soldiers},
        canvas::*,
    },
};
use std::collections::BTreeMap;

const LONGEST_NAME: f64 = 290.0;
const PLAQUE: f64 = 36.0;
/// The width of the soldier who stands beside a force's plaque.
const SENTRY: f64 = 20.0;
const REGION: Ink = Ink::hex(0x9a8356);

/// Finds every caption its room before any is drawn, so that threads pass under them all.
pub struct Captions<'a> {
    projection: &'a Projection,
    /// The room that each place's sign takes.
    signs: &'a [Rect],
    /// The size of the lettering; 1 unless there are very many places.
    hand: f64,
    placed: Vec<(Rect, Caption<'a>)>,
}

enum Caption<'a> {
    Name(String, Type),
    Battle(&'a Clash),
    Force(&'a Force, String, Type),
}

impl<'a> Captions<'a> {
    pub fn new(projection: &'a Projection, signs: &'a [Rect], hand: f64) -> Self {
        Captions { projection, signs, hand, placed: Vec::new() }
    }

    pub fn place(&mut self, canvas: &mut Canvas, theatre: &'a Theatre) {
        let hand = self.hand;
        for (index, place) in theatre.places.iter().enumerate() {
            let style = Type::bold(28.0 * hand).halo(LAND);
            let (style, name) = style.fit(&place.name, LONGEST_NAME * hand);
            self.beside(
                canvas,
                index,
                style.measure(&name),
                Caption::Name(name, style),
                Ink::BLACK,
            );
        }
        for force in &theatre.forces {
            let style = match force.seen {
                Some(_) => Type::italic(27.0 * hand).heavy(),
                None => Type::bold(27.0 * hand).heavy().ink(force.coat.lettering()),
            };
            let (style, text) = style.fit(&force.caption(), LONGEST_NAME * hand);
            let size = Size::new(
                style.measure(&text).width + (SENTRY + 22.0) * hand,
                (PLAQUE + 6.0) * hand,
            );
            self.beside(
                canvas,
                force.place,
                size,
                Caption::Force(force, text, style),
                force.coat.ink(),
            );
        }
        let latest: BTreeMap<_, _> =
            theatre.battles.iter().map(|clash| (clash.place, clash)).collect();
        for (place, clash) in latest {
            self.beside(
                canvas,
                place,
                Size::new(38.0, 38.0) * hand,
                Caption::Battle(clash),
                Ink::SEPIA,
            );
        }
    }

    /// Finds room by a place, and runs a thread to it if it might seem to belong to another.
    fn beside(
        &mut self,
        canvas: &mut Canvas,
        place: usize,
        size: Size,
        caption: Caption<'a>,
        thread: Ink,
    ) {
        let (Some(&sign), Some(&town)) = (self.signs.get(place), self.projection.places.get(place))
        else {
            return;
        };
        let reach = 420.0 * self.hand;
        let others = self
            .projection
            .places
            .iter()
            .filter(|&&other| other != town && other.distance(town) < reach);
        let others: Vec<_> = others.collect();
        let gap = |area: Rect, to: Point| nearest(area, to).distance(to);
        let misleads =
            |area: Rect| others.iter().any(|&&other| gap(area, other) < gap(area, town) + 12.0);
        let spots =
            [4.0, 12.0, 24.0, 40.0, 60.0, 85.0, 115.0, 150.0, 200.0].into_iter().flat_map(|away| {
                round_about(sign, size, away * self.hand)
                    .map(move |(at, cost)| (at, cost + away * 0.9))
            });
        let spots = spots.map(|(at, cost)| {
            (at, cost + if misleads(Rect::from_center_size(at, size)) { 30.0 } else { 0.0 })
        });
        let Some(area) = canvas.labels.find(size, self.projection.area.inset(-4.0), spots) else {
            return;
        };
        canvas.labels.reserve(area);
        let is_force = matches!(caption, Caption::Force(..));
        if is_force || !area.overlaps(sign.inflate(18.0, 18.0)) {
            let end = nearest(area.inset(if is_force { -size.height / 2.0 } else { 0.0 }), town);
            canvas.stroke(&Line::new(town, end), if is_force { 3.4 } else { 1.4 }, thread);
            for share in [0.3, 0.5, 0.7, 0.9] {
                canvas
                    .labels
                    .avoid(Rect::from_center_size(town.lerp(end, share), (14.0, 14.0)), 250);
            }
        }
        self.placed.push((area, caption));
    }

    pub fn draw(self, canvas: &mut Canvas) {
        let mut sentries = BTreeMap::new();
        for (area, caption) in self.placed {
            match caption {
                Caption::Name(name, style) => canvas.label(&name, area.center(), &style),
                Caption::Battle(clash) => battle(canvas, area, clash.winner),
                Caption::Force(force, text, style) => {
                    canvas.labels.claim(&text, area);
                    let plate = Rect { x0: area.x0 + SENTRY * self.hand, ..area }
                        .inflate(0.0, -3.0 * self.hand);
                    plaque(canvas, plate, force.coat, force.seen.is_some());
                    canvas.write(&text, plate.center(), &style);
                    let sentry =
                        sentries.entry((force.coat, force.seen.is_some())).or_insert_with(|| {
                            let fading = if force.seen.is_some() { 0.45 } else { 0.0 };
                            let toy = soldiers::soldier(force.coat, Troop::Line).faded(fading);
                            soldiers::cast(&toy, 1.7 * self.hand, false)
                        });
                    canvas.stamp(
                        sentry,
                        Point::new(area.x0 + SENTRY * self.hand / 2.0, area.y1 - 3.0),
                    );
                }
            }
        }
    }
}

/// Solid for a force that is there now, hollow for an old sighting.
pub fn plaque(canvas: &mut Canvas, area: Rect, coat: Coat, is_old: bool) {
    let area = area.round();
    if is_old {
        canvas.fill(&coat.emblem(area), Ink::WHITE);
        canvas.dash(&coat.emblem(area.inset(-1.0)), 2.4, [7.0, 4.0], coat.ink());
    } else {
        coat.plate(canvas, area);
    }
}

/// Crossed swords, on the winner's emblem.
pub fn battle(canvas: &mut Canvas, area: Rect, winner: Option<Coat>) {
    if let Some(coat) = winner {
        canvas.fill(&coat.emblem(area.inset(-area.width() * 0.1)), coat.ink().mix(LAND, 0.35));
    }
    let place = Affine::scale(area.width() / 22.0).then_translate(area.center().to_vec2());
    canvas.draw(&signs::swords(Ink::GOLD), place);
}

fn nearest(area: Rect, to: Point) -> Point {
    Point::new(to.x.max(area.x0).min(area.x1), to.y.max(area.y0).min(area.y1))
}

/// Centres for a label all round a sign, so far off. Level with it reads best.
fn round_about(sign: Rect, size: Size, away: f64) -> impl Iterator<Item = (Point, f64)> {
    let orbit = sign.inflate(size.width / 2.0 + away, size.height / 2.0 + away);
    let (centre, across, down) = (orbit.center(), orbit.width() / 2.0, orbit.height() / 2.0);
    [0.0_f64, -0.3, 0.3, -0.6, 0.6, -0.85, 0.85].into_iter().flat_map(move |slide| {
        let sides = [(1.0, slide, 0.0), (-1.0, slide, 1.0), (slide, -1.0, 3.0), (slide, 1.0, 4.0)];
        sides.map(|(x, y, cost)| {
            (centre + Vec2::new(x * across, y * down), cost + slide.abs() * 9.0)
        })
    })
}

/// Names the waters, ridges and regions, wherever there is room to spare.
pub fn geography(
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
        let away = if water.kind == WaterKind::Sea { 70.0 } else { 6.0 };
        let spots = along.flat_map(|(index, &&at)| {
            round_about(Rect::from_points(at, at), size, away)
                .take(4)
                .map(move |(at, _)| (at, middle(index)))
        });
        let is_on = |at: Point, ink| canvas.is_bare(Rect::from_center_size(at, size), ink);
        let mut spots: Vec<_> = spots.collect();
        let afloat: Vec<_> = spots.iter().copied().filter(|&(at, _)| is_on(at, SEA)).collect();
        let on_water = matches!(water.kind, WaterKind::Sea | WaterKind::Lake) && !afloat.is_empty();
        if on_water || water.kind == WaterKind::Sea {
            spots = afloat;
        }
        letter(canvas, area, &water.name, style.halo(if on_water { SEA } else { LAND }), spots);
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
