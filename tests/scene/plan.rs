//! The battle plan.

use crate::{PHONE, Picture, samples::*, tidy_labels};
use fieldpost::{
    board::{Ground, Square, Terrain, Troop},
    scene::*,
};
use itertools::Itertools;
use strum::IntoEnumIterator;

fn standard(units: Vec<Unit>) -> Field {
    field(Ground::open(16, 8), units)
}

fn find<'a>(labels: &'a [Label], text: &str) -> &'a Label {
    labels.iter().find(|label| label.text == text).unwrap_or_else(|| panic!("no label {text}"))
}

/// The square that a player would read off the margins for a label.
fn read_off(labels: &[Label], text: &str) -> String {
    let at = find(labels, text).area.center();
    let columns = ('A'..='P').map(|name| find(labels, &name.to_string()));
    let column = columns.min_by_key(|name| (name.area.center().x - at.x).abs() as u32).unwrap();
    let rows = (1..=8).map(|name| find(labels, &name.to_string()));
    let row = rows.min_by_key(|name| (name.area.center().y - at.y).abs() as u32).unwrap();
    format!("{}{}", column.text, row.text)
}

/// Checks that every two of some small plans differ above their legends, even in grey.
fn assert_all_differ<Kind: std::fmt::Debug>(plans: impl Iterator<Item = (Kind, Field)>) {
    let drawn = plans.map(|(kind, field)| {
        let scene = Scene::Plan(field);
        (kind, Picture::of(&scene), find(&scene.labels(), "American").area.y0 - 20.0)
    });
    for [(one, picture, legend), (other, second, _)] in
        drawn.collect_vec().iter().array_combinations()
    {
        assert!(picture.changes(second, *legend) > 30, "{one:?} looks like {other:?}");
    }
}

#[test]
fn each_number_lies_in_its_units_square() {
    let homes = ["A1", "B1", "P8", "H4", "H4", "H5", "I4", "A8"];
    let units = homes
        .iter()
        .zip(21..)
        .map(|(home, number)| unit(number, Coat::Red, Troop::Line, 24, square(home)));
    let labels = tidy_labels(&Scene::Plan(standard(units.collect())));
    for (home, number) in homes.iter().zip(21..) {
        assert_eq!(read_off(&labels, &number.to_string()), *home);
    }
}

#[test]
fn every_unit_of_a_crowded_corner_keeps_its_number() {
    let units = (21..33).map(|number| unit(number, Coat::Blue, Troop::Line, 4, square("A1")));
    let labels = tidy_labels(&Scene::Plan(standard(units.collect())));
    for number in 21..33 {
        find(&labels, &number.to_string());
    }
}

#[test]
fn numbers_and_the_margins_are_ten_pixels_high_on_a_phone() {
    let scene = Scene::Plan(standard(vec![unit(21, Coat::Red, Troop::Line, 20, square("H4"))]));
    let (labels, shrink) = (scene.labels(), PHONE / f64::from(scene.size().0));
    for text in ["21", "H", "4"] {
        assert!(find(&labels, text).area.height() * shrink > 9.9, "{text} is too small");
    }
}

#[test]
fn a_close_up_names_only_what_it_shows() {
    let units = [(21, "D3"), (22, "K7")]
        .map(|(number, at)| unit(number, Coat::Red, Troop::Line, 8, square(at)));
    let window = Some((square("C2"), square("F4")));
    let labels = tidy_labels(&Scene::Plan(Field { window, ..standard(units.to_vec()) }));
    let shown = |text| labels.iter().any(|label| label.text == text);
    assert_eq!(["21", "C", "F", "2", "4"].map(shown), [true; 5]);
    assert_eq!(["22", "B", "G", "1", "5"].map(shown), [false; 5]);
}

#[test]
fn every_kind_of_ground_looks_different() {
    assert_all_differ(Terrain::iter().map(|terrain| {
        let mut ground = Ground::open(8, 3);
        ground.set(square("D2"), terrain);
        (terrain, field(ground, Vec::new()))
    }));
}

#[test]
fn every_arm_and_side_looks_different() {
    let arms = [
        Troop::Line,
        Troop::Militia,
        Troop::Grenadiers,
        Troop::Light,
        Troop::Cavalry,
        Troop::Gun,
        Troop::Commander,
    ];
    let kinds = arms.map(|troop| (Coat::Blue, troop)).into_iter().chain([(Coat::Red, Troop::Line)]);
    assert_all_differ(kinds.map(|(coat, troop)| {
        let men = Unit { number: None, ..unit(1, coat, troop, 4, square("D2")) };
        ((coat, troop), field(Ground::open(8, 3), vec![men]))
    }));
}

#[test]
fn the_largest_table_numbers_every_unit() {
    let units = (0..250).map(|count: u16| {
        let home = Square::new((count % 50) as u8 + 7, (count / 50) as u8 + 30);
        unit(count + 101, Coat::Blue, Troop::Line, 20, home)
    });
    let labels = tidy_labels(&Scene::Plan(field(Ground::open(64, 64), units.collect())));
    assert!((101..351).all(|number: u16| labels.iter().any(|it| it.text == number.to_string())));
}

#[test]
fn a_long_title_is_cut_short_and_a_foreign_one_is_kept() {
    let titled = |title: &str| {
        tidy_labels(&Scene::Plan(Field { title: title.to_owned(), ..standard(Vec::new()) }))
    };
    assert!(titled(&"Waterloo ".repeat(40)).iter().any(|label| label.text.ends_with('…')));
    find(&titled("Бородино, 関ヶ原"), "Бородино, 関ヶ原");
}
