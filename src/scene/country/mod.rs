//! A theatre of war as a campaign map of the period.

mod captions;
mod emblems;
mod geography;
mod key;
mod nature;
mod projection;
mod routes;

use super::{
    Theatre,
    art::{
        furniture::{self, FULL_WIDTH, HEAD, LONGEST_SCALE, Scale},
        legend::Legend,
    },
    canvas::*,
};
use captions::Captions;
use nature::Feature;
use projection::Projection;
use routes::Ways;
use std::collections::BTreeMap;

/// The sheet for up to so many places. More get a larger sheet, and then smaller lettering.
const USUAL_WIDTH: f64 = 1100.0;
const USUAL_PLACES: f64 = 28.0;
const MOST_ENLARGED: f64 = 2.6;
/// The room that a place needs for its name and a force, in pixels.
const SPACING: f64 = 130.0;
const MARGIN: f64 = 24.0;

/// A theatre laid out on its sheet.
pub struct Country<'a> {
    theatre: &'a Theatre,
    projection: Projection,
    legend: Legend<key::Sign>,
    sheet: Size,
    grain: f64,
    /// The size of signs and lettering on the map itself.
    hand: f64,
}

impl<'a> Country<'a> {
    pub fn new(theatre: &'a Theatre) -> Self {
        let crowd = (theatre.places.len() as f64 / USUAL_PLACES).sqrt().max(1.0);
        let width = (USUAL_WIDTH * crowd.min(MOST_ENLARGED)).round();
        let (grain, hand) = (width / FULL_WIDTH, (MOST_ENLARGED / crowd).clamp(0.5, 1.0));
        let corner = Point::new(MARGIN * grain, (HEAD + 4.0) * grain).round();
        let places: Vec<_> = theatre.places.iter().map(|place| place.at).collect();
        let projection = Projection::new(&places, corner, width - 2.0 * corner.x, SPACING * hand);
        let legend = Legend::new(key::entries(theatre), width, grain * 1.08);
        let height = (projection.area.y1 + 10.0 * grain + legend.height()).ceil();
        Country { theatre, projection, legend, sheet: Size::new(width, height), grain, hand }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.sheet.width as u32, self.sheet.height as u32)
    }

    pub fn draw(&self) -> Canvas {
        let Country { theatre, projection, hand, .. } = self;
        let mut canvas = Canvas::new(self.size(), Ink::PAPER);
        let features: Vec<_> =
            theatre.waters.iter().map(|water| Feature::new(water, projection)).collect();
        canvas.within(projection.area, |canvas| {
            nature::waters(canvas, projection.area, &features);
            let ways = Ways::lay(canvas, &projection.places, &theatre.links);
            for march in &theatre.marches {
                ways.march(canvas, &projection.places, march, *hand);
            }
            let captions = Captions::place(canvas, theatre, projection, *hand);
            nature::mountains(canvas, &features);
            geography::name(canvas, theatre, projection, &features, *hand);
            nature::embellish(canvas, projection.area);
            nature::graticule(canvas, theatre, projection);
            self.draw_places(canvas);
            captions.draw(canvas);
        });
        furniture::frame(&mut canvas, projection.area, 2.0, Ink::BLACK);
        furniture::head(&mut canvas, self.grain, &theatre.title, &theatre.subtitle, &self.scale());
        self.legend.draw(&mut canvas, key::draw);
        canvas
    }

    fn draw_places(&self, canvas: &mut Canvas) {
        let mut stamps = BTreeMap::new();
        for (place, &at) in self.theatre.places.iter().zip(&self.projection.places) {
            let kind = (place.holder, place.key, place.fort, place.base, place.besieged);
            let cut = || emblems::place(place).stamp(Affine::scale(self.hand));
            canvas.stamp(stamps.entry(kind).or_insert_with(cut), at);
        }
    }

    /// The map is stretched unevenly, so the scale is that of the middling link.
    fn scale(&self) -> Scale {
        let (places, projection) = (&self.theatre.places, &self.projection);
        let rates = self.theatre.links.iter().filter_map(|link| {
            let (from, to) = link.ends;
            let miles = projection.miles_between(places.get(from)?.at, places.get(to)?.at);
            (miles > 0.0).then(|| projection.places[from].distance(projection.places[to]) / miles)
        });
        let mut rates: Vec<_> = rates.collect();
        rates.sort_by(f64::total_cmp);
        let (longest, rate) = (LONGEST_SCALE * self.grain, rates.get(rates.len() / 2));
        let round_numbers = [1000.0, 500.0, 200.0, 100.0, 50.0, 30.0, 20.0, 10.0, 5.0, 2.0];
        let bar = rate.and_then(|rate| {
            let miles = round_numbers.into_iter().find(|miles| miles * rate <= longest)?;
            Some(Scale { length: miles * rate, caption: format!("about {miles} miles") })
        });
        bar.unwrap_or(Scale { length: longest, caption: "not to scale".to_owned() })
    }
}
