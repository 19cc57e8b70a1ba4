//! Reads the orders to pursue, to join, to avoid bad odds and to retreat, in their canonical form.

use super::names::Gazetteer;
use super::reading::Reader;
use super::{Order, Stop, Task};
use crate::games::campaign::force::Posture;

impl Reader<'_> {
    pub(super) fn standing_order(&self, words: &[&str]) -> Option<Order> {
        let view = self.view;
        let at =
            words.iter().position(|word| ["pursue", "join", "avoid", "retreat"].contains(word))?;
        let force = self.by_name.exactly(&words[..at])?;

        let task = match &words[at..] {
            ["pursue", name @ ..] => {
                let seen = view.sightings.values().flat_map(|sighting| sighting.forces());
                let known = Gazetteer::new(seen.map(|name| (name.as_str(), name))).exactly(name);
                Task::Pursue { quarry: known.cloned().unwrap_or_else(|| name.join(" ")) }
            }
            ["join", name @ ..] => {
                let is_apart = |place| place != force.place || view.is_arriving(force);
                let with = self.by_name.exactly(name).filter(|with| is_apart(with.place))?;
                Task::Join { with: with.name.clone() }
            }
            ["avoid", "if", "outnumbered"] => Task::Posture(Posture::AvoidIfOutnumbered),
            ["retreat", "to", place @ .., "if", "beaten"] => {
                Task::RetreatTo { place: Stop::at(view, self.places.exactly(place)?) }
            }
            _ => return None,
        };
        Some(task.to(force))
    }
}
