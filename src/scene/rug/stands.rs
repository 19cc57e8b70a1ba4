//! The companies, each on a numbered stand that points the way it faces.

use super::{about, zoom};
use crate::{
    board::{Facing, Troop},
    scene::{
        Coat, Unit,
        art::{badges, guns, soldiers},
        canvas::*,
        plan::grid::Grid,
    },
};
use std::collections::BTreeMap;

const BADGE: f64 = 43.0;
const SOLDIER_SCALE: f64 = 1.7;
const GUN_SCALE: f64 = 1.75;
const OFFICER_SCALE: f64 = 1.5;
const LONE_OFFICER_SCALE: f64 = 2.3;
/// Where each soldier's feet go. A company loses them from the end of this list.
const FILES: [(f64, f64); 6] =
    [(3.0, 10.0), (-13.0, 10.0), (19.0, 10.0), (-3.0, -9.0), (13.0, -9.0), (-19.0, -9.0)];
const GUN_CREW: [(f64, f64); 6] =
    [(-9.0, -9.0), (7.0, -9.0), (-24.0, -9.0), (22.0, -9.0), (-16.0, 0.0), (0.0, 0.0)];
const GUN_PLACE: (f64, f64) = (3.0, 11.0);

/// What goes where on a stand, in hundredths of a square from its middle.
struct Layout {
    soldiers: Point,
    badge: Point,
    officer: Point,
}

impl Layout {
    fn of(facing: Facing) -> Layout {
        let (soldiers, badge, officer) = match facing {
            Facing::North => ((19.0, 32.0), (-27.0, 27.0), (-31.0, 4.0)),
            Facing::South => ((19.0, 6.0), (-27.0, -27.0), (-32.0, 38.0)),
            Facing::East => ((-11.0, -2.0), (-27.0, 27.0), (8.0, 47.0)),
            Facing::West => ((11.0, -2.0), (27.0, 27.0), (-8.0, 47.0)),
        };
        Layout { soldiers: soldiers.into(), badge: badge.into(), officer: officer.into() }
    }
}

/// Rasterizes each kind of figure only once.
struct SpriteCache {
    zoom: f64,
    sprites: BTreeMap<(Coat, Troop, bool), Sprite>,
}

impl SpriteCache {
    fn soldier(&mut self, unit: &Unit) -> &Sprite {
        let leftward = unit.facing == Facing::West;
        self.sprites.entry((unit.coat, unit.troop, leftward)).or_insert_with(|| {
            soldiers::to_sprite(
                &soldiers::soldier(unit.coat, unit.troop),
                SOLDIER_SCALE * self.zoom,
                leftward,
            )
        })
    }
}

pub fn draw_units(canvas: &mut Canvas, grid: &Grid, units: &[Unit]) {
    let mut shown: Vec<&Unit> = units.iter().filter(|unit| grid.shows(unit.square)).collect();
    shown.sort_by_key(|unit| std::cmp::Reverse(unit.square.row));
    let (officers, companies): (Vec<&Unit>, Vec<&Unit>) =
        shown.into_iter().partition(|unit| unit.troop == Troop::Commander);
    let place = |unit: &Unit| about(grid, grid.bounds(unit.square).center());

    let mut cache = SpriteCache { zoom: zoom(grid), sprites: BTreeMap::new() };
    for company in &companies {
        canvas.draw(&stand(company.coat, company.facing), place(company));

        let body =
            pointing(company.facing).transform_rect_bbox(Rect::new(-44.0, -22.0, 44.0, 44.0));
        canvas.labels.avoid(place(company).transform_rect_bbox(body), 60);
        let nose =
            pointing(company.facing).transform_rect_bbox(Rect::new(-17.0, -48.0, 17.0, -28.0));
        canvas.labels.reserve(place(company).transform_rect_bbox(nose));

        draw_figures(canvas, &mut cache, company, place(company));
    }

    for officer in officers {
        let escort = companies.iter().copied().find(|company| company.square == officer.square);
        draw_officer(canvas, officer, escort, place(officer), cache.zoom);
    }

    for company in companies {
        canvas.draw(&chevron(company.coat, company.facing), place(company));
        draw_badge(canvas, company, place(company), cache.zoom);
    }
}

/// Turns artwork that points north.
fn pointing(facing: Facing) -> Affine {
    Affine::rotate(f64::from(facing as u8) * std::f64::consts::FRAC_PI_2)
}

/// A pale card with a bold arrowhead for a front.
pub fn stand(coat: Coat, facing: Facing) -> Drawing {
    let turned = |svg| pointing(facing) * path(svg);
    let outline = turned("M0-50L47-20V47H-47V-20Z");
    let mut drawing = Drawing::default();
    drawing.fill(&(Affine::translate((2.5, 3.0)) * outline.clone()), Ink::SEPIA.with_opacity(0.45));
    drawing.outline(&outline, coat.ink(), 1.6);
    drawing.fill(&turned("M43-17V43H-43V-17Z"), coat.ink().mix(Ink::WHITE, 0.8));
    drawing
}

/// The mark on a stand's front. It is drawn last, so that no hat or flag can hide it.
pub fn chevron(coat: Coat, facing: Facing) -> Drawing {
    let chevron = pointing(facing) * path("M0-44L24-28L17-21L0-32L-17-21L-24-28Z");
    let mut drawing = Drawing::default();
    drawing.stroke(&chevron, 3.0, coat.ink());
    drawing.fill(&chevron, coat.text_ink());
    drawing
}

/// Draws a company's figures on its stand, the rear rank first.
fn draw_figures(canvas: &mut Canvas, cache: &mut SpriteCache, company: &Unit, place: Affine) {
    let leftward = company.facing == Facing::West;
    let mirror = if leftward { Affine::FLIP_X } else { Affine::IDENTITY };
    let place = place * Affine::translate(Layout::of(company.facing).soldiers.to_vec2()) * mirror;

    let files = if company.piece.is_some() { GUN_CREW } else { FILES };
    let mut files = files[..company.figures.len().min(files.len())].to_vec();
    files.sort_by(|one, other| one.1.total_cmp(&other.1));
    for feet in files {
        canvas.blit(cache.soldier(company), place * Point::from(feet));
    }

    if let Some(piece) = company.piece {
        let gun = guns::piece(company.coat, company.troop, piece.limbered);
        canvas.blit(
            &soldiers::to_sprite(&gun, GUN_SCALE * cache.zoom, leftward),
            place * Point::from(GUN_PLACE),
        );
    }
}

/// An officer stands beside the company in his square, or is drawn larger if he is alone.
fn draw_officer(
    canvas: &mut Canvas,
    officer: &Unit,
    escort: Option<&Unit>,
    place: Affine,
    zoom: f64,
) {
    let (feet, scale) = match escort {
        Some(company) => (Layout::of(company.facing).officer, OFFICER_SCALE),
        None => (Point::new(-4.0, 38.0), LONE_OFFICER_SCALE),
    };

    let figure = soldiers::soldier(officer.coat, Troop::Commander);
    let figure = soldiers::to_sprite(&figure, scale * zoom, officer.facing == Facing::West);
    canvas.blit(&figure, place * feet);
    let room = Rect::new(-11.0, -34.0, 15.0, 2.0).scale_from_origin(scale) + feet.to_vec2();
    canvas.labels.avoid(place.transform_rect_bbox(room), 120);
}

fn draw_badge(canvas: &mut Canvas, company: &Unit, place: Affine, zoom: f64) {
    let Some(number) = company.number.map(|number| number.to_string()) else { return };
    let size = badges::size(&number, (BADGE * zoom).round());

    // A badge of two figures grows toward the middle, to stay in its square.
    let centre = Layout::of(company.facing).badge;
    let inward = Vec2::new(-centre.x.signum() * (size.width - size.height) / 2.0, 0.0);

    badges::draw(
        canvas,
        company.coat,
        &number,
        Rect::from_center_size(place * centre + inward, size),
    );
}
