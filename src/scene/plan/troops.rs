//! Draws the soldiers, and their units' numbered badges.

use super::grid::Grid;
use crate::{
    board::{Facing, Spot, Square, Troop},
    scene::{
        Coat, Fallen, Unit,
        art::{badges, guns, soldiers},
        canvas::*,
    },
};
use std::collections::BTreeMap;

/// A regiment of this many carries its colours.
const COLOUR_PARTY: usize = 8;
/// What it costs a badge to hide figures, to lie outside its square, and to stray a square away.
const HIDING: u8 = 110;
const OUTSIDE_SQUARE: f64 = 330.0;
const STRAYING: f64 = 45.0;
/// The places tried for a badge, each way from the middle of its square.
const STEPS: i32 = 7;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Model {
    Soldier(Troop),
    Ensign,
    Piece { troop: Troop, limbered: bool },
}

pub fn draw_fallen(canvas: &mut Canvas, grid: &Grid, fallen: &[Fallen]) {
    let mut sprites = BTreeMap::new();
    for &Fallen(coat, troop, spot) in fallen.iter().filter(|man| grid.shows(man.2.square())) {
        let leftward = noise(spot.0.into(), spot.1.into()) < 0.5;
        let sprite = (sprites.entry((coat, troop, leftward)))
            .or_insert_with(|| soldiers::fallen(coat, troop, grid.scale(), leftward));
        canvas.blit(sprite, grid.spot(spot));
        canvas
            .labels
            .avoid(Rect::from_center_size(grid.spot(spot), (grid.stand() * 2.0, grid.stand())), 15);
    }
}

pub fn draw_figures(canvas: &mut Canvas, grid: &Grid, units: &[Unit]) {
    let shown = units.iter().flat_map(models).filter(|(spot, _)| grid.shows(spot.square()));
    let mut models: Vec<_> = shown.collect();
    models.sort_by_key(|&(Spot(east, north), _)| (-i32::from(north), east));

    let mut sprites = BTreeMap::new();
    for (spot, kind @ (coat, model, leftward)) in models {
        let sprite = sprites.entry(kind).or_insert_with(|| {
            let drawing = match model {
                Model::Soldier(troop) => soldiers::soldier(coat, troop),
                Model::Ensign => soldiers::ensign(coat),
                Model::Piece { troop, limbered } => guns::piece(coat, troop, limbered),
            };
            soldiers::to_sprite(&drawing, grid.scale(), leftward)
        });

        let (feet, stand) = (grid.spot(spot) + Vec2::new(0.0, grid.stand() * 0.6), grid.stand());
        canvas.blit(sprite, feet);

        // In stands: half its width, and its height.
        let (reach, height, cost) = match model {
            Model::Piece { .. } => (1.4, 1.6, HIDING * 2),
            Model::Soldier(Troop::Commander) => (1.1, 2.8, HIDING * 2),
            Model::Soldier(Troop::Cavalry) => (1.0, 2.8, HIDING),
            Model::Soldier(Troop::Grenadiers) => (0.4, 2.7, HIDING),
            _ => (0.4, 2.2, HIDING),
        };
        let room = Rect::new(-reach, -height, reach, 0.1).scale_from_origin(stand);
        canvas.labels.avoid(room + feet.to_vec2(), cost);

        if matches!(model, Model::Ensign | Model::Soldier(Troop::Commander)) {
            let flag = feet + Vec2::new(if leftward { -1.0 } else { 1.0 }, -height - 0.7) * stand;
            canvas.labels.avoid(Rect::from_center_size(flag, (stand, stand)), HIDING);
        }
    }
}

/// Each of a unit's figures and its piece: position, coat, model, and whether it faces left.
fn models(unit: &Unit) -> impl Iterator<Item = (Spot, (Coat, Model, bool))> {
    let leftward = matches!(unit.facing, Facing::South | Facing::West);
    let has_colours = unit.troop == Troop::Line && unit.figures.len() >= COLOUR_PARTY;

    // The colours fly from the rank farthest up the picture, where they hide nobody.
    let middle = centre(unit).x;
    let rank = |spot: &&Spot| (spot.1, -((f64::from(spot.0) - middle).abs() as i32));
    let ensign = unit.figures.iter().max_by_key(rank).filter(|_| has_colours);

    let men = unit.figures.iter().map(move |spot| {
        (*spot, if Some(spot) == ensign { Model::Ensign } else { Model::Soldier(unit.troop) })
    });
    let piece =
        unit.piece.map(|it| (it.spot, Model::Piece { troop: unit.troop, limbered: it.limbered }));
    men.chain(piece).map(move |(spot, model)| (spot, (unit.coat, model, leftward)))
}

fn spots(unit: &Unit) -> impl Iterator<Item = Spot> {
    unit.figures.iter().copied().chain(unit.piece.map(|piece| piece.spot))
}

/// The middle of a unit, in stands.
fn centre(unit: &Unit) -> Point {
    let sum: Vec2 = spots(unit).map(|spot| Vec2::new(spot.0.into(), spot.1.into())).sum();
    (sum / spots(unit).count().max(1) as f64).to_point()
}

/// Draws each badge in its unit's square if it fits, and otherwise nearby with a leader line.
pub fn draw_badges(canvas: &mut Canvas, grid: &Grid, units: &[Unit], height: f64) {
    let mut squares = BTreeMap::<Square, Vec<_>>::new();
    for unit in units.iter().filter(|unit| grid.shows(unit.square)) {
        squares.entry(unit.square).or_default().extend(unit.number.map(|number| (unit, number)));
    }

    let mut pinned = Vec::new();
    for mut units_here in squares.into_values() {
        units_here.sort_by(|one, other| centre(one.0).x.total_cmp(&centre(other.0).x));
        let is_tight = units_here.len() > 1 && grid.square < height * 3.0;

        for (index, (unit, number)) in units_here.into_iter().enumerate() {
            let text = number.to_string();
            // Two wide badges fit abreast in a square only if they are a little smaller.
            let shrunk = if is_tight && text.len() > 1 { (height * 0.86).round() } else { height };
            let size = badges::size(&text, shrunk);

            let home = grid.bounds(unit.square);
            // Without a lane each, the first badge would take the middle and leave no room for a second.
            let lane = is_tight
                .then(|| home.center().x + (size.width / 2.0 + 1.0) * [-1.0, 1.0][index % 2]);
            let area = find_room(canvas, grid, unit, size, lane);
            pinned.extend(area.map(|area| (unit.coat, text, area)));
        }
    }

    for (coat, text, area) in pinned {
        badges::draw(canvas, coat, &text, area);
    }
}

fn find_room(
    canvas: &mut Canvas,
    grid: &Grid,
    unit: &Unit,
    size: Size,
    lane: Option<f64>,
) -> Option<Rect> {
    let home = grid.bounds(unit.square);
    let men: Vec<_> = spots(unit).map(|spot| grid.spot(spot)).collect();
    let sum: Vec2 = men.iter().map(|man| man.to_vec2()).sum();
    let middle = if men.is_empty() { home.center() } else { (sum / men.len() as f64).to_point() };

    let cost = |at: Point| {
        let outside = 1.0 - Rect::from_center_size(at, size).intersect(home).area() / size.area();
        let astray = at.distance(middle) + lane.map_or(0.0, |x| (at.x - x).abs() * 12.0);
        (outside * 0.4 + outside * outside) * OUTSIDE_SQUARE + astray / home.width() * STRAYING
    };

    let area = [0.45, 1.4, 3.0, 8.0].into_iter().find_map(|reach| {
        let step = reach * grid.square.max(size.height) / f64::from(STEPS);
        let offsets = itertools::iproduct!(-STEPS..=STEPS, -STEPS..=STEPS);
        let places = offsets.map(|(x, y)| home.center() + Vec2::new(x.into(), y.into()) * step);
        canvas.labels.find(size, grid.area().inset(3.0), places.map(|at| (at, cost(at))))
    })?;
    canvas.labels.reserve(area);

    let apart = |man: &Point| man.distance(area.center());
    let nearest = men.into_iter().min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or(middle);
    if !home.contains(area.center()) || apart(&nearest) > size.height * 0.8 + grid.stand() * 2.5 {
        let leader = Line::new(area.center(), nearest);
        canvas.stroke(&leader, size.height / 7.0, Ink::WHITE);
        canvas.stroke(&leader, size.height / 13.0, unit.coat.ink());
    }

    Some(area)
}
