//! Orders as people type them, their mistakes, and their receipts.

use crate::war::{BUILT_IN, War};
use fieldpost::board::Seat;
use fieldpost::words::Reading;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn hudson() -> War {
    War::built_in("hudson-1777", 1, 0)
}

#[test]
fn an_order_may_be_written_in_many_ways() {
    let war = hudson();
    let forms = [
        ("MARCH ST CLAIR TO FT EDWARD", "march St. Clair to Fort Edward"),
        ("1. Saint Clair: move to Edward, please", "march St. Clair to Fort Edward"),
        ("clair to albany by forced march", "march St. Clair to Albany forced"),
        ("force-march General Schuyler to Albany", "march Schuyler to Albany forced"),
        ("Schuyler's army marches on Saratoga", "march Schuyler to Saratoga"),
        ("march Schuyler Saratoga", "march Schuyler to Saratoga"),
        ("march Schuyler via Cambridge to Albany", "march Schuyler to Albany via Cambridge"),
        ("Schuyler to Cambridge then Albany", "march Schuyler to Albany via Cambridge"),
        (
            "send Schuyler from Fort Edward to Albany through Saratoga and Cambridge",
            "march Schuyler to Albany via Saratoga, Cambridge",
        ),
        (
            "Schuyler and Ten Broeck to Saratoga",
            "march Schuyler to Saratoga|march Ten Broeck to Saratoga",
        ),
        (
            "march Schuyler to Saratoga and avoid battle",
            "march Schuyler to Saratoga|Schuyler avoid",
        ),
        ("march Schuyler to Albany; Gansevoort fight", "march Schuyler to Albany|Gansevoort fight"),
        ("Schuyler storm Ticonderoga", "march Schuyler to Ticonderoga|Schuyler storm"),
        ("march Schuyler to Ticonderga", "march Schuyler to Ticonderoga"),
        ("marhc Schuylr to Saratoga and avod", "march Schuyler to Saratoga|Schuyler avoid"),
        ("march Schuyler to St. Clair", "march Schuyler to Ticonderoga"),
        ("avoid Schuyler", "Schuyler avoid"),
        ("hold Schuyler", "Schuyler halt"),
        ("Gansevoort, stay in the fort.", "Gansevoort stay in fort"),
        ("detach #3 and #4 from St Clair as warner", "detach 3,4 from St. Clair as Warner"),
        (
            "detach 3 from St Clair, name is Advance Corps",
            "detach 3 from St. Clair as Advance Corps",
        ),
        (
            "split off Warner's Rangers as de Fermoy-Élan.",
            "detach 4 from St. Clair as de Fermoy-Élan",
        ),
    ];
    for (typed, orders) in forms {
        assert_eq!(war.order_entry("american", typed).lines().join("|"), orders, "{typed}");
    }
}

#[test]
fn a_mistake_comes_with_the_nearest_legal_order() {
    let war = hudson();
    let slips = [
        ("march Schuyler to Albany?", "march Schuyler to Albany"),
        ("merge Schuyler into St. Clair", "Schuyler join St. Clair"),
        ("detach 3,5 from St. Clair as Warner", "detach 3 from St. Clair as Warner"),
        ("detach 3 from St. Clair as Arnold", "detach 3 from St. Clair as Vanguard"),
        ("detach 3 from St. Clair as ann@example.org", "detach 3 from St. Clair as Vanguard"),
        ("detach 3 from St. Clair as Resign", "detach 3 from St. Clair as Vanguard"),
    ];
    for (typed, meant) in slips {
        assert_eq!(war.mistake("american", typed).suggestion.as_deref(), Some(meant), "{typed}");
        war.order_entry("american", meant);
    }
}

#[test]
fn a_mistake_says_why() {
    let war = hudson();
    let mistakes = [
        ("march Schuyler to Fort", "Say where"),
        ("march Schuyler to Paris", "no place called \"Paris\""),
        ("march to Saratoga", "which of your units"),
        ("march Burgoyne to Albany", "You command St. Clair, Schuyler"),
        ("Arnold to Saratoga", "no \"Arnold\" in the field"),
        ("don't march Schuyler to Albany", "what not to do"),
        ("detach 7 from Gansevoort as Willett", "with nobody"),
        ("give Schuyler to american-2", "no ally"),
    ];
    for (typed, why) in mistakes {
        let mistake = war.mistake("american", typed);
        assert!(mistake.why.contains(why), "{typed}: {mistake:?}");
    }
}

#[test]
fn talk_is_no_order() {
    let war = hudson();
    let talk = [
        "Good fight",
        "Welcome to Albany",
        "See you in Saratoga",
        "Send my love to Ann",
        "Give my regards to Bob",
        "Schuyler is a fine fellow",
        "Should Schuyler march to Albany?",
        "Sent from my iPhone",
        "Join us on Tuesday",
        "Split the difference",
        "Stay safe",
        "March 24",
        "Go for it",
    ];
    for line in talk {
        assert_eq!(war.order_entry("american", "").read(line), Reading::Chatter, "{line}");
    }
}

#[test]
fn a_later_order_replaces_only_one_of_its_kind() {
    let order_entry = hudson().order_entry(
        "american",
        "Schuyler to Albany\nSchuyler avoid\nSchuyler storm\nSchuyler to Saratoga\nSchuyler fight",
    );
    assert_eq!(
        order_entry.lines(),
        ["Schuyler storm", "march Schuyler to Saratoga", "Schuyler fight"]
    );
}

#[test]
fn a_detachment_keeps_its_march_when_made_anew_and_loses_it_when_cancelled() {
    let orders = "detach 3,4 from St. Clair as Warner\nWarner to Castleton\ndetach 4 from St. Clair as Warner";
    let mut order_entry = hudson().order_entry("american", orders);
    assert_eq!(
        order_entry.lines(),
        ["detach 4 from St. Clair as Warner", "march Warner to Castleton"]
    );
    order_entry.read("cancel warner");
    assert!(order_entry.lines().is_empty());
}

#[test]
fn staying_in_the_fort_ends_an_older_march() {
    let mut war = War::new(&["Greene at Birch: 20 line"], &["Howe at Keep: 20 line"]);
    war.turn("march Greene to Fen", "");
    war.turn("Greene stay in fort", "");
    assert_eq!(war.place_of("Greene"), "Elm");
}

#[test]
fn a_receipt_gives_back_new_and_standing_orders() {
    let mut war = War::new(
        &["Greene at Home: 20 line, 6 cavalry", "Allen at Elm: 9 line"],
        &["Howe at Keep: 20 line"],
    );
    war.turn("march Greene to Cedar", "");
    assert_eq!(
        war.order_entry("american", "detach 2 as Lee\nLee to Gull and avoid\nGreene besiege")
            .describe_orders(),
        [
            "A new force, Lee, takes Old cavalry (2) from Greene.",
            "Greene will besiege an enemy fort, and not storm it.",
            "Greene marches to Cedar through Birch, to arrive in turn 3.",
            "Allen stays in the fort at Elm.",
            "Lee marches to Gull through Home, to arrive in turn 2, and avoids battle.",
        ]
    );
}

#[test]
fn a_forecast_shows_arrivals_contacts_and_supply() {
    let war = War::new(
        &["Greene at Elm: 20 line, 20 line"],
        &["Howe at Birch: 20 line", "Gage at Dale: 20 line"],
    );
    let forecast = |orders| format!("{:?}", war.order_entry("american", orders).forecast());
    let home = forecast("march Greene to Home via Birch forced");
    for line in [
        "Turn 1: Birch, then Ash, losing 4 figures.",
        "Turn 2: Home.",
        "In its way: a small enemy force at Birch.",
    ] {
        assert!(home.contains(line), "{line}: {home}");
    }
    assert!(
        forecast("march Greene to Fen").contains("At Fen it would be cut off, and lose 4 figures.")
    );
    assert!(forecast("").contains("One link from Elm: a small enemy force at Dale."));
}

#[test]
fn every_order_in_the_rulebook_is_accepted() {
    let rulebook = include_str!("../../docs/rules/campaign.md");
    let blocks: Vec<_> =
        rulebook.split("```orders\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(blocks.len() > 2);
    let text = fieldpost::games::REGISTRY.built_in(BUILT_IN[1]).unwrap();
    let war = War::start(text, &["american", "british", "american-3"], &[]);
    for orders in blocks {
        assert!(!war.order_entry("american", orders).lines().is_empty());
    }
}

const WORDS: &[&str] = &[
    "march",
    "to",
    "via",
    "forced",
    "force",
    "and",
    ",",
    "then",
    "detach",
    "from",
    "as",
    "merge",
    "into",
    "give",
    "avoid",
    "fight",
    "storm",
    "stay in fort",
    "all",
    "St. Clair",
    "Schuyler",
    "Warner",
    "Albany",
    "Fort",
    "Saratoga",
    "Ticonderoga",
    "3",
    "4",
    "99999",
    "american-2",
    "é",
    "'",
    "-",
    "?",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_accepted_or_suggested_reads_back_the_same(
        start in prop::sample::select(&["", "march", "Schuyler", "march St. Clair to", "detach 3 as", "detach 4 from St. Clair"][..]),
        words in prop::collection::vec(prop::sample::select(WORDS), 0..6),
    ) {
        thread_local!(static WAR: War = hudson());
        WAR.with(|war| {
            let mut order_entry = war.table.order_entry(&Seat::new("american"));
            match order_entry.read(&format!("{start} {}", words.join(" "))) {
                Reading::Ask(mistake) => drop(war.order_entry("american", &mistake.suggestion.unwrap_or_default())),
                _ => assert_eq!(war.order_entry("american", &order_entry.lines().join("\n")).lines(), order_entry.lines()),
            }
        });
    }
}
