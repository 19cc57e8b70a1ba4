//! A theatre of war as a list of places: who holds each, who is there, and where its roads lead.

use super::{push_list, push_sentence, side_name};
use crate::scene::{Place, Theatre};
use itertools::Itertools;

const INDENT: &str = "  ";

pub fn theatre(theatre: &Theatre) -> String {
    let ways = theatre.links.iter().flat_map(|link| {
        let (a, b) = link.ends;
        [((a, link.by_water), b), ((b, link.by_water), a)]
    });
    let ways = ways.into_group_map();
    let forces = theatre.forces.iter().into_group_map_by(|force| force.place);

    let mut text = String::new();
    for (index, place) in theatre.places.iter().enumerate() {
        push_sentence(&mut text, "", &heading(theatre, place));
        for force in forces.get(&index).into_iter().flatten() {
            let side = side_name(&theatre.sides, force.coat);
            push_sentence(&mut text, INDENT, &format!("* {side}: {}", force.caption()));
        }
        for (name, by_water) in [("Roads", false), ("By water", true)] {
            let ends = ways.get(&(index, by_water)).into_iter().flatten();
            let ends = ends.filter_map(|&end| theatre.places.get(end));
            push_list(&mut text, INDENT, name, ends.map(|end| end.name.clone()));
        }
    }
    text
}

fn heading(theatre: &Theatre, place: &Place) -> String {
    let holder = place.holder.map(|coat| side_name(&theatre.sides, coat));
    let traits = [
        (place.base, "base"),
        (place.key, "key"),
        (place.fort, "fort"),
        (place.besieged, "besieged"),
    ];
    let traits = traits.into_iter().filter_map(|(holds, name)| holds.then_some(name));

    match holder.as_deref().into_iter().chain(traits).join(", ").as_str() {
        "" => place.name.clone(),
        notes => format!("{} ({notes})", place.name),
    }
}
