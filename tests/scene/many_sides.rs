//! The maps of a war of eight sides and forty seats.

use crate::{PHONE, Picture, samples, tidy_labels, unlabelled};
use fieldpost::board::{Audience, Secret};
use fieldpost::engine::{Bot, DynGame, DynOrder, Input, play};
use fieldpost::games::REGISTRY;
use fieldpost::scene::*;
use itertools::Itertools;
use std::{fs, path::Path};

const EIGHT_CROWNS: &str = include_str!("../campaign/eight-crowns.toml");

/// What hindsight and one seat are shown after some of the steps of a war that all rush into.
fn maps(text: &str, settings: &[&str]) -> Vec<Theatre> {
    let scenario = REGISTRY.scenario(text).unwrap();
    let seats = &scenario.seating.seats;
    let mut war = scenario.start(seats, &scenario.options_with(settings).unwrap()).unwrap();

    let mut maps = Vec::new();
    let mut keep = |war: &dyn DynGame| {
        for audience in [Audience::Hindsight, Audience::Seat(seats[2].clone())] {
            let map = war.report(&audience).maps.into_iter().next();
            if let Some(Scene::Theatre(theatre)) = map.as_ref().map(|map| &*map.scene) {
                maps.push(theatre.clone());
            }
        }
    };

    keep(&*war);
    let mut after_step = |war: &dyn DynGame, _: &Input<DynOrder>| keep(war);
    play(&REGISTRY, &mut *war, &Secret::from_seed(1), &|_| Bot::Rush, &mut after_step).unwrap();
    maps
}

/// Checks that every place and force is labelled, in letters that a phone can show.
fn assert_legible(theatre: Theatre, name: &str) {
    // The pictures are kept, so that a fault can be looked at.
    let scene = Scene::Theatre(theatre.clone());
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    fs::write(&file, scene.png()).unwrap();

    let (labels, shrinking) = (tidy_labels(&scene), PHONE / f64::from(scene.size().0));
    let legible = labels.into_iter().filter(|label| label.area.height() * shrinking >= 8.0);
    let missing = unlabelled(&theatre, &legible.collect_vec());
    assert!(missing.is_empty(), "{missing:?} cannot be read in {}", file.display());
}

#[test]
fn every_place_and_force_can_be_read_on_a_phone() {
    for (number, theatre) in maps(EIGHT_CROWNS, &["last_turn=3"]).into_iter().enumerate() {
        assert_legible(theatre, &format!("eight-{number}"));
    }
}

#[test]
fn so_they_can_on_a_clubs_picture() {
    let scan = crate::scan::backdrop().scan;
    for (number, mut theatre) in maps(EIGHT_CROWNS, &["last_turn=1"]).into_iter().enumerate() {
        for Place { at: Position(north, east), .. } in &mut theatre.places {
            (*north, *east) = ((*north - 54_700) * 2 / 7, (*east - 6_300) / 6);
        }
        assert_legible(Theatre { scan: Some(scan), ..theatre }, &format!("eight-scan-{number}"));
    }
}

#[test]
fn so_they_can_at_talavera() {
    let maps = maps(REGISTRY.built_in("talavera-1809").unwrap(), &["last_turn=4"]);
    for (number, theatre) in maps.into_iter().enumerate() {
        assert_legible(theatre, &format!("talavera-{number}"));
    }
}

#[test]
fn the_legend_and_the_characters_name_the_sides_and_their_alliances() {
    let scene = Scene::Theatre(maps(EIGHT_CROWNS, &["last_turn=1"]).remove(0));

    let texts = scene.labels().into_iter().map(|label| label.text).collect_vec();
    for text in ["Prussian", "Bavarian", "P & H allied", "A & F & Sa allied"] {
        assert!(texts.contains(&text.to_owned()), "{text} is not among {texts:?}");
    }

    let characters = scene.characters();
    assert!(
        characters.starts_with("Allies: Prussian, Hanoverian\nAllies: Austrian, French, Saxon")
    );
    assert!(
        characters.contains("Dresden (Saxon, base, fort)\n  * Saxon: Rutowski"),
        "{characters}"
    );
}

/// A side's initial must show wherever its colour does, so a new name changes each of these in grey.
#[test]
fn a_holder_a_force_and_a_victor_each_bear_their_initial() {
    let places = [(43_000, -73_500), (42_000, -74_000)];
    let plain =
        samples::theatre(places.map(|(y, x)| samples::place("Mill", Position(y, x))).into());

    let (mut held, mut manned, mut fought) = (plain.clone(), plain.clone(), plain.clone());
    held.places[0].holder = Some(Coat::Green);
    manned.forces = vec![samples::force(0, Coat::Green, "", "small", Some(2))];
    fought.battles = vec![Clash { place: 0, turn: 1, winner: Some(Coat::Green) }];

    let changes = |theatre: &Theatre| {
        let [one, other] = ["Mohawk", "Irish"].map(|name| {
            let mut theatre = theatre.clone();
            theatre.sides.push(Side { coat: Coat::Green, name: name.to_owned() });
            Picture::of(&Scene::Theatre(theatre))
        });
        one.changes(&other, f64::from(one.size.1) - 150.0)
    };
    assert_eq!(changes(&plain), 0);
    assert!([held, manned, fought].iter().all(|theatre| changes(theatre) > 100));
}
