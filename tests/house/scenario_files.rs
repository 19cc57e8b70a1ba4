//! What holds for the scenario files of every rule set.

use crate::seeded;
use fieldpost::board::Audience;
use fieldpost::games::REGISTRY;
use proptest::prelude::*;

fn opening(text: &str) -> Vec<u8> {
    let scenario = REGISTRY.scenario(text).unwrap();
    scenario.start(&scenario.usual_seats(), &scenario.options).unwrap().save()
}

#[test]
fn windows_line_ends_change_nothing() {
    for (name, text) in REGISTRY.scenarios {
        assert!(opening(text) == opening(&text.replace('\n', "\r\n")), "{name}");
    }
}

#[test]
fn a_misspelt_key_is_named_wherever_it_is() {
    for (name, text) in REGISTRY.scenarios {
        for (index, line) in text.lines().enumerate().step_by(3) {
            let Some((key, value)) =
                line.split_once(" = ").filter(|_| !line.trim_start().starts_with('#'))
            else {
                continue;
            };
            let misspelt = format!("{key}q = {value}");
            let lines = text
                .lines()
                .enumerate()
                .map(|(at, line)| if at == index { &misspelt } else { line });
            let faults =
                REGISTRY.scenario(&lines.collect::<Vec<_>>().join("\n")).err().expect(line);
            let word = key.rsplit([' ', '{']).next().unwrap();
            assert!(
                faults.to_string().contains(word.trim_matches('"')),
                "{name}: {line}: {faults}"
            );
        }
    }
}

#[test]
fn all_faults_come_at_once_each_with_its_line() {
    let text = "rules = \"grandsons\"\ntitel = \"x\"\nsize = \"big\"\n[options]\nshort = 3\n";
    let faults = REGISTRY.scenario(text).err().unwrap().to_string();
    for fault in [
        "line 2: there is no key \"titel\"; did you mean \"title\"?",
        "line 3: size",
        "line 5: short cannot be",
    ] {
        assert!(faults.contains(fault), "{faults}");
    }
}

#[test]
fn a_file_over_a_megabyte_is_refused() {
    assert!(REGISTRY.scenario(&"#".repeat(1_000_001)).err().unwrap().to_string().contains("1 MB"));
}

const ODD_VALUES: [&str; 12] = [
    "0",
    "1",
    "255",
    "65535",
    "4294967295",
    "-1",
    "\"\"",
    "[]",
    "{}",
    "\"A1\"",
    "\"BL64\"",
    "1e30",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_mangled_file_opens_or_has_a_fault_to_show(
        which in any::<prop::sample::Index>(),
        place in any::<prop::sample::Index>(),
        odd in prop::sample::select(&ODD_VALUES[..]),
    ) {
        let text = which.get(REGISTRY.scenarios).1;
        let values: Vec<usize> = text.match_indices("= ").map(|(at, _)| at + 2).collect();
        let start = *place.get(&values);
        let end = start + text[start..].find([',', '\n', '}']).unwrap_or(0);
        match REGISTRY.scenario(&[&text[..start], odd, &text[end..]].concat()) {
            Ok(scenario) => match scenario.start(&scenario.usual_seats(), &scenario.options) {
                Ok(game) => prop_assert!(!game.report(&Audience::Hindsight).maps.is_empty()),
                Err(why) => prop_assert!(!why.to_string().is_empty()),
            },
            Err(faults) => prop_assert!(!faults.0.is_empty()),
        }
    }
}
