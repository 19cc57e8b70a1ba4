//! Maps: their pictures, their labels and their characters.

mod any_scene;
mod bot_games;
mod characters;
mod many_sides;
mod plan;
mod samples;
mod scan;
mod theatre;

use fieldpost::scene::{Force, Label, Scene, Theatre};
use fieldpost::words::thousands;
use itertools::Itertools;
use std::io::Cursor;

/// The width of a phone's screen, in pixels.
const PHONE: f64 = 390.0;

/// Checks that no label lies on another or leaves the picture, and gives them back.
fn tidy_labels(scene: &Scene) -> Vec<Label> {
    let (labels, (width, height)) = (scene.labels(), scene.size());
    for Label { text, area } in &labels {
        let is_inside =
            area.x0 >= 0.0 && area.y0 >= 0.0 && area.x1 <= width.into() && area.y1 <= height.into();
        assert!(is_inside, "{text:?} at {area:?} leaves a map of {width} x {height}");
    }
    for [one, other] in labels.iter().array_combinations() {
        assert!(one.area.intersect(other.area).is_zero_area(), "{one:?} lies on {other:?}");
    }
    labels
}

/// The places and forces that have no label. Among three sides or more, a force may be counted in
/// with its neighbours, or go without its name.
fn unlabelled(theatre: &Theatre, labels: &[Label]) -> Vec<String> {
    let has = |text: &str| labels.iter().any(|label| label.text == text);
    let is_counted = |force: &Force| {
        let key = |it: &Force| (it.place, it.coat, it.seen);
        let stack = theatre.forces.iter().filter(|other| key(other) == key(force));
        let total: Result<u32, _> =
            stack.map(|it| it.strength.replace(',', "").parse::<u32>()).sum();
        let strength = total.map_or(force.strength.clone(), thousands);
        let short = Force { name: String::new(), strength, ..force.clone() }.caption();
        theatre.sides.len() > 2 && labels.iter().any(|label| label.text.ends_with(&short))
    };

    let towns = theatre.places.iter().filter(|place| !place.stop).map(|place| place.name.clone());
    let forces = theatre.forces.iter().filter(|force| !is_counted(force)).map(Force::caption);
    towns.chain(forces).filter(|text| !has(text)).collect()
}

/// A PNG as a mail program would show it.
struct Picture {
    size: (u32, u32),
    pixels: Vec<u8>,
}

impl Picture {
    fn of(scene: &Scene) -> Picture {
        let mut decoder = png::Decoder::new(Cursor::new(scene.png()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        Picture { size: (frame.width, frame.height), pixels }
    }

    /// How many pixels plainly differ from another picture's in grey, above a row.
    fn changes(&self, other: &Picture, above: f64) -> usize {
        let grey =
            |rgb: &[u8]| (3 * i32::from(rgb[0]) + 6 * i32::from(rgb[1]) + i32::from(rgb[2])) / 10;
        let pairs = self.pixels.chunks(3).zip(other.pixels.chunks(3));
        let pairs = pairs.take(above as usize * self.size.0 as usize);
        pairs.filter(|(one, other)| (grey(one) - grey(other)).abs() > 16).count()
    }
}
