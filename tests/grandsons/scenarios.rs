//! Scenario files for the rug.

use crate::rug::Rug;
use fieldpost::engine::Bot;
use fieldpost::games::REGISTRY;

const HEAD: &str = "rules = 'grandsons'\ntitle = 'Test'\n";

fn faults(body: &str) -> String {
    REGISTRY
        .scenario(&format!("{HEAD}{body}"))
        .err()
        .map(|faults| faults.to_string())
        .unwrap_or_default()
}

#[test]
fn all_faults_come_at_once_with_their_lines() {
    let body = "size = 99\ncompanies = [\n{ troop = 'hussars' },\n{ figures = 0, colour = 'pink' },\n]\nofficer = 5\n";
    let faults = faults(body);
    for fault in [
        "line 3: size cannot be 99; make it from 8 to 16",
        "line 5: troop cannot be \"hussars\"; make it line or grenadiers",
        "line 6: figures cannot be 0; make it from 1 to 6",
        "line 6: there is no key \"colour\"",
        "line 8: officer cannot be 5; make it from 0 to 2",
    ] {
        assert!(faults.contains(fault), "{fault} in {faults}");
    }
}

#[test]
fn armies_must_fit_on_the_rug() {
    for (body, fault) in [
        ("", "\"companies\" is missing"),
        ("companies = []", "takes 1 to 6 companies"),
        ("companies = [{}, {}, {}, {}, {}, {}, {}]", "takes 1 to 6 companies"),
        ("companies = [{ at = 'E5' }]\n[red]\nofficer = 0", "use \"at\" under a seat"),
        ("companies = [{}]\n[red]\ncompanies = [{ at = 'K5' }]", "K5 is off the rug"),
        ("companies = [{}]\n[red]\ncompanies = [{ at = 'E5' }, { at = 'e5' }]", "start at E5"),
    ] {
        let faults = faults(body);
        assert!(faults.contains(fault) && faults.lines().count() == 1, "{body}: {faults}");
    }
}

#[test]
fn the_guides_example_saved_on_windows_gives_a_head_start() {
    let guide = include_str!("../../docs/scenarios/grandsons.md");
    let example = guide.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let rug = Rug::from_file(
        &format!("\u{feff}{}", example.replace('\n', "\r\n")),
        &["red", "blue"],
        &[],
    );
    assert_eq!([rug.company("red 4"), rug.company("blue 4")], ["4 at D4 facing east", "gone"]);
}

#[test]
fn the_smallest_and_largest_rugs_play_to_the_end() {
    for (size, companies) in [(8, 4), (16, 12)] {
        let file = format!("{HEAD}size = {size}\ncompanies = [{}]", "{},".repeat(companies));
        let mut rug = Rug::from_file(&file, &crate::rug::ALL, &["guns=true"]);
        rug.play_out(1, |_| Bot::Rush, |_, _| {});
        rug.report("red").maps.iter().for_each(|map| crate::reports::assert_legible(&map.scene));
    }
}
