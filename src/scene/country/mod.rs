//! A theatre of war as a campaign map: engraved from its coasts and rivers, or laid over a scan.

mod captions;
mod emblems;
mod geography;
mod initials;
mod legend;
mod nature;
mod part;
mod plaques;
mod projection;
mod routes;
mod scanned;
mod stack;

use super::{
    Period, Place, Theatre,
    art::{
        legend::Legend,
        margins::{self, FULL_WIDTH, HEAD, LONGEST_SCALE, ScaleBar},
    },
    canvas::*,
};
use crate::picture::{Picture, PictureId, Pictures};
use captions::Captions;
use initials::Initials;
use nature::{Feature, LAND};
use part::Part;
use projection::Projection;
use routes::Routes;
use scanned::ScanView;
use std::collections::BTreeMap;

/// The sheet's width for up to `USUAL_PLACES`. More places get a larger sheet, then smaller text.
const USUAL_WIDTH: f64 = 1100.0;
const USUAL_PLACES: f64 = 28.0;
const MAX_ENLARGED: f64 = 2.6;
/// The room that a place needs for its name and a force, in pixels.
const SPACING: f64 = 130.0;
/// Many sides have many plaques, and on a phone only height can give them room.
const TALLER_A_SIDE: f64 = 0.09;
const MARGIN: f64 = 24.0;
/// The scale of the sign of a place that there is no room to name.
const UNNAMED_SIGN: f64 = 0.55;
/// The scale of the sign of a place that bears its holder's letter.
const LETTERED_SIGN: f64 = 1.3;

/// A theatre laid out on its sheet.
pub struct TheatreMap<'a> {
    theatre: &'a Theatre,
    underlay: Underlay,
    /// What the country takes up of the sheet.
    area: Rect,
    /// Where each place lies, which may be off the sheet.
    pub(super) places: Vec<Point>,
    /// Whether each place has its name shown.
    named: Vec<bool>,
    initials: Initials,
    legend: Legend<legend::Sign>,
    sheet: Size,
    zoom: f64,
    /// The scale of the signs and text on the map itself.
    symbol_zoom: f64,
}

/// What lies under the roads and armies.
enum Underlay {
    Engraved(Box<Projection>),
    Scanned(ScanView),
}

impl<'a> TheatreMap<'a> {
    pub fn new(theatre: &'a Theatre) -> Self {
        let part = Part::of(theatre);
        let crowd = (part.places.len() as f64 / USUAL_PLACES).sqrt().max(1.0);
        let width = (USUAL_WIDTH * crowd.min(MAX_ENLARGED)).round();
        let (zoom, symbol_zoom) = (width / FULL_WIDTH, (MAX_ENLARGED / crowd).clamp(0.5, 1.0));

        let corner = Point::new(MARGIN * zoom, (HEAD + 4.0) * zoom).round();
        let (room, spacing) = (width - 2.0 * corner.x, SPACING * symbol_zoom);
        let positions: Vec<_> = part.places.iter().map(|&index| theatre.places[index].at).collect();
        let taller = if theatre.sides.len() > 2 {
            1.0 + TALLER_A_SIDE * theatre.sides.len() as f64
        } else {
            1.0
        };
        let underlay = match theatre.scan {
            Some(scan) => Underlay::Scanned(ScanView::new(scan, &positions, corner, room, spacing)),
            None => Underlay::Engraved(
                Projection::new(&positions, corner, room, spacing, taller).into(),
            ),
        };

        let all = theatre.places.iter().map(|place| place.at);
        let (area, mut places, spread): (_, Vec<_>, _) = match &underlay {
            Underlay::Engraved(it) => (it.area, all.map(|at| it.project(at)).collect(), &it.places),
            Underlay::Scanned(it) => (it.area, all.map(|at| it.project(at)).collect(), &it.places),
        };
        part.places.iter().zip(spread).for_each(|(&index, &at)| places[index] = at);
        let named = part.named(|index| area.contains(places[index]));

        let initials = Initials::of(&theatre.sides);
        let legend = Legend::new(legend::entries(theatre, &initials), width, zoom * 1.08);
        let sheet = Size::new(width, (area.y1 + 10.0 * zoom + legend.height()).ceil());
        TheatreMap {
            theatre,
            underlay,
            area,
            places,
            named,
            initials,
            legend,
            sheet,
            zoom,
            symbol_zoom,
        }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.sheet.width as u32, self.sheet.height as u32)
    }

    pub fn tiles(&self) -> Vec<PictureId> {
        match &self.underlay {
            Underlay::Engraved(_) => Vec::new(),
            Underlay::Scanned(view) => view.tiles(),
        }
    }

    /// The finished map, if it has a scan.
    pub fn draw_over_scan(&self, stored: &Pictures) -> Option<Picture> {
        let Underlay::Scanned(view) = &self.underlay else { return None };
        Some(self.draw().over(&view.picture(stored), self.area, LAND))
    }

    /// Where a scan would show, it has bare land.
    pub fn draw(&self) -> Canvas {
        let mut canvas = Canvas::new(self.size(), Ink::PAPER);
        canvas.within(self.area, |canvas| {
            canvas.block(self.area, LAND);
            let captions = match &self.underlay {
                Underlay::Engraved(projection) => self.engrave(canvas, projection),
                Underlay::Scanned(_) => self.draw_routes(canvas),
            };

            self.draw_places(canvas);
            captions.draw(canvas);
        });

        margins::frame(&mut canvas, self.area, 2.0, Ink::BLACK);
        self.draw_head(&mut canvas);
        self.legend.draw(&mut canvas, |canvas, sign, area| {
            legend::draw(canvas, sign, area, &self.initials)
        });
        canvas
    }

    /// The routes lie over the waters, and the rest of the scenery keeps clear of them.
    fn engrave(&self, canvas: &mut Canvas, projection: &Projection) -> Captions<'_> {
        let theatre = self.theatre;
        let features: Vec<_> =
            theatre.waters.iter().map(|water| Feature::new(water, projection)).collect();

        nature::waters(canvas, self.area, &features);
        let captions = self.draw_routes(canvas);

        nature::mountains(canvas, &features);
        geography::name(canvas, theatre, projection, &features, self.symbol_zoom);
        nature::forests(canvas, self.area);
        if theatre.period == Period::Musket {
            nature::ship(canvas, self.area);
        }
        nature::graticule(canvas, theatre, projection);
        captions
    }

    /// Draws the roads and marches, and finds room among them for the captions.
    fn draw_routes(&self, canvas: &mut Canvas) -> Captions<'_> {
        let routes = Routes::draw(canvas, &self.places, self.theatre);
        for march in &self.theatre.marches {
            routes.march(canvas, &self.places, march, self.symbol_zoom);
        }
        Captions::place(canvas, self)
    }

    fn sign_zoom(&self, place: usize) -> f64 {
        let Place { holder, stop, .. } = self.theatre.places[place];
        let is_whole = self.named[place] || stop;
        let is_lettered = holder.is_some_and(|coat| self.initials.get(coat).is_some());

        self.symbol_zoom
            * if is_whole { 1.0 } else { UNNAMED_SIGN }
            * if is_lettered { LETTERED_SIGN } else { 1.0 }
    }

    fn draw_places(&self, canvas: &mut Canvas) {
        let mut sprites = BTreeMap::new();
        for (index, (place, &at)) in self.theatre.places.iter().zip(&self.places).enumerate() {
            let traits = [place.key, place.fort, place.base, place.besieged, place.stop];
            let rasterize = || {
                let scale = Affine::scale(self.sign_zoom(index));
                emblems::place(place, self.theatre.period).rasterize(scale)
            };

            if self.area.contains(at) {
                let kind = (place.holder, traits, self.named[index]);
                canvas.blit(sprites.entry(kind).or_insert_with(rasterize), at);
                if let Some(holder) = place.holder {
                    self.initials.draw(canvas, holder, at, self.sign_zoom(index) / LETTERED_SIGN);
                }
            }
        }
    }

    /// A part of a theatre shows where it lies in the whole. Only an engraved map knows its scale.
    fn draw_head(&self, canvas: &mut Canvas) {
        let (Theatre { title, subtitle, .. }, zoom) = (self.theatre, self.zoom);
        let is_whole = self.places.iter().all(|&at| self.area.contains(at));

        match &self.underlay {
            Underlay::Engraved(projection) if is_whole => {
                margins::head(canvas, zoom, title, subtitle, &self.scale(projection));
            }
            _ => margins::head_without_scale(canvas, zoom, title, subtitle),
        }
        if !is_whole {
            let is_shown = |index: usize| self.area.contains(self.places[index]);
            part::draw_locator(canvas, margins::corner(canvas, zoom), self.theatre, is_shown);
        }
    }

    /// The map is stretched unevenly, so the bar shows the median scale of the links.
    fn scale(&self, projection: &Projection) -> ScaleBar {
        let places = &self.theatre.places;
        let rates = self.theatre.links.iter().filter_map(|link| {
            let (from, to) = link.ends;
            let miles = projection.miles_between(places.get(from)?.at, places.get(to)?.at);
            (miles > 0.0).then(|| self.places[from].distance(self.places[to]) / miles)
        });
        let mut rates: Vec<_> = rates.collect();
        rates.sort_by(f64::total_cmp);

        let (longest, rate) = (LONGEST_SCALE * self.zoom, rates.get(rates.len() / 2));
        let round_numbers = [1000.0, 500.0, 200.0, 100.0, 50.0, 30.0, 20.0, 10.0, 5.0, 2.0];
        let bar = rate.and_then(|rate| {
            let miles = round_numbers.into_iter().find(|miles| miles * rate <= longest)?;
            Some(ScaleBar { length: miles * rate, caption: format!("about {miles} miles") })
        });
        bar.unwrap_or(ScaleBar { length: longest, caption: "not to scale".to_owned() })
    }
}
