//! A theatre of war as a campaign map of the period.

mod captions;
mod emblems;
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
use std::collections::BTreeMap;

/// The sheet for up to so many places. More get a larger sheet, and then smaller lettering.
const USUAL_WIDTH: f64 = 1100.0;
const USUAL_PLACES: f64 = 28.0;
const MOST_ENLARGED: f64 = 2.6;
/// The room that a place needs for its name and a force, in pixels.
const SPACING: f64 = 112.0;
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
            routes::links(canvas, &projection.places, &theatre.links);
            nature::mountains(canvas, &features);
            self.places_and_forces(canvas);
            captions::geography(canvas, theatre, projection, &features, *hand);
            nature::embellish(canvas, projection.area);
            nature::graticule(canvas, theatre, projection);
        });
        furniture::frame(&mut canvas, projection.area, 2.0, Ink::BLACK);
        furniture::head(&mut canvas, self.grain, &theatre.title, &theatre.subtitle, &self.scale());
        self.legend.draw(&mut canvas, key::draw);
        canvas
    }

    fn places_and_forces(&self, canvas: &mut Canvas) {
        let Country { theatre, projection, hand, .. } = self;
        routes::marches(canvas, &projection.places, &theatre.marches, *hand);
        let (mut stamps, mut signs, mut rooms) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (place, at) in theatre.places.iter().zip(&projection.places) {
            let kind = (place.holder, place.key, place.fort, place.base, place.besieged);
            let (_, room) = stamps.entry(kind).or_insert_with(|| {
                let (sketch, room) = emblems::place(place);
                (sketch.stamp(Affine::scale(*hand)), room.scale_from_origin(*hand))
            });
            canvas.labels.reserve(*room + at.to_vec2());
            rooms.push(*room + at.to_vec2());
            signs.push((kind, *at));
        }
        let mut captions = Captions::new(projection, &rooms, *hand);
        captions.place(canvas, theatre);
        for (kind, at) in signs {
            canvas.stamp(&stamps[&kind].0, at);
        }
        captions.draw(canvas);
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
