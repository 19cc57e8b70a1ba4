//! A club's own scenario has names that the reader has never met.

use crate::positions::{after, assert_verdicts, entry};
use fieldpost::games::REGISTRY;
use fieldpost::words::{Command, Reading};

fn renamed(scenario: &str, names: &[(&str, &str)]) -> String {
    let text = REGISTRY.built_in(scenario).unwrap().to_owned();
    names.iter().fold(text, |text, (old, new)| text.replace(old, new))
}

#[test]
fn units_and_places_are_found_with_their_accents_or_without() {
    let names =
        [("Delaware Regiment", "Régiment de Béarn"), ("Sweet's tavern", "L'Auberge du Chêne")];
    assert_verdicts(
        &*entry(&*after(&renamed("sweet-1969", &names), 1, 1), "american"),
        &[
            ("Béarn to H4", "move 3 to H4"),
            ("send the regiment de bearn to the chene", "move 3 to L4"),
            ("BÉARN MARCHES ON L'AUBERGE DU CHÊNE", "move 3 to L4"),
            ("Be\u{301}arn, hold your fire", "hold fire 3"),
        ],
    );
}

#[test]
fn so_are_a_wars_forces_and_towns() {
    let names = [
        ("Greene", "Lévis"),
        ("Morgan", "Østergård"),
        ("Marion", "North Patrol"),
        ("Charlotte", "Trois-Rivières"),
        ("Salisbury", "Île d'Orléans"),
    ];
    assert_verdicts(
        &*entry(&*after(&renamed("carolinas-1781", &names), 0, 1), "american"),
        &[
            ("levis to trois rivieres", "march Lévis to Trois-Rivières"),
            ("Have Østergård fall back on Île d’Orléans", "march Østergård to Île d'Orléans"),
            ("ostergard joins Levis", "Østergård join Lévis"),
            (
                "the North Patrol goes to Orleans via Cheraw",
                "march North Patrol to Île d'Orléans via Cheraw",
            ),
            ("detach 3 from Lévis as Écureuils", "detach 3 from Lévis as Écureuils"),
        ],
    );
}

#[test]
fn a_force_can_bear_a_title_or_a_point_of_the_compass() {
    let names = [("Greene", "Duke of York"), ("Morgan", "Army of the North"), ("Marion", "Second")];
    assert_verdicts(
        &*entry(&*after(&renamed("carolinas-1781", &names), 0, 1), "american"),
        &[
            ("march Duke of York to Charlotte", "march Duke of York to Charlotte"),
            ("send the army of the north to Salisbury", "march Army of the North to Salisbury"),
            ("Second halt", "Second halt"),
            ("march Second to Wilmington", "march Second to Wilmington"),
        ],
    );
}

#[test]
fn a_command_never_loses_to_a_name_that_is_like_it() {
    let names = [("Delaware Regiment", "State Troops"), ("Bourbonnais", "Ready Reserve")];
    let game = after(&renamed("sweet-1969", &names), 1, 1);

    for (line, command) in
        [("status", Command::Status), ("Status please", Command::Status), ("Ready", Command::Ready)]
    {
        let reading = entry(&*game, "american").read(line);
        assert!(
            matches!(&reading, Reading::Obey(it) if it.commands == [command]),
            "{line}: {reading:?}"
        );
    }
}
