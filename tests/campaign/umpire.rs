//! An umpire's amendments, tried on every position of bots' wars.

use fieldpost::board::{Audience, Dice, Seat, Secret, Troop, UnitId};
use fieldpost::engine::{Amendment, Bot, DynGame, Role, play};
use fieldpost::games::REGISTRY;
use fieldpost::words::Reading;
use fieldpost::words::reader::{Kind, UmpireOrder, read_umpire};
use proptest::proptest;
use proptest::test_runner::{Config, RngSeed};

/// The war's positions in which it is still running.
fn positions(scenario: &str, seed: u64) -> Vec<Box<dyn DynGame>> {
    let scenario = REGISTRY.scenario(REGISTRY.built_in(scenario).unwrap()).unwrap();
    let options = scenario.options_with(&["last_turn=4"]).unwrap();
    let mut war = scenario.start(&scenario.usual_seats(), &options).unwrap();

    let mut states = vec![war.save()];
    let mut keep = |game: &dyn DynGame, _: &_| {
        states.extend(game.umpires_names().things().next().is_some().then(|| game.save()));
    };
    play(&REGISTRY, &mut *war, &Secret::from_seed(seed), &|_| Bot::Ensign, &mut keep).unwrap();

    states.pop();
    let load =
        |state: Vec<u8>| REGISTRY.load("campaign", scenario.rules.version, Role::Top, &state);
    states.into_iter().map(|state| load(state).unwrap()).collect()
}

#[test]
fn taking_a_man_and_giving_him_back_shows_nobody_anything_new() {
    let mut tried = 0;
    for mut war in positions("carolinas-1781", 1) {
        let sides = ["american", "british"].map(|side| Audience::Seat(Seat::new(side)));
        let before = sides.clone().map(|side| war.position(&side));

        let names = war.umpires_names();
        let mut foot = names.things().filter(|it| it.troop == Some(Troop::Line));
        let lose = |unit: UnitId| Amendment::Lose { unit, figures: 1 };
        let Some(unit) = foot.find(|unit| war.amend(&lose(unit.id())).is_ok()) else { continue };

        war.amend(&Amendment::Add { unit: unit.id(), figures: 1 }).unwrap();
        assert!(sides.map(|side| war.position(&side)) == before, "in turn {}", war.turn());
        tried += 1;
    }
    assert!(tried >= 4);
}

#[test]
fn every_force_place_and_unit_can_be_named() {
    for scenario in ["hudson-1777", "carolinas-1781"] {
        let scenario = REGISTRY.scenario(REGISTRY.built_in(scenario).unwrap()).unwrap();
        let names =
            scenario.start(&scenario.usual_seats(), &scenario.options).unwrap().umpires_names();
        let all = |kind| {
            names.things().filter(move |thing| thing.kind == kind).collect::<Vec<_>>().into_iter()
        };

        let moves = all(Kind::Unit).cycle().zip(all(Kind::Place)).map(|(force, place)| {
            let side = force.army.clone().unwrap();
            let order =
                UmpireOrder::Move { side, force: force.name.clone(), place: place.name.clone() };
            (format!("Move {} to {}.", force.name, place.name), order)
        });
        let losses = all(Kind::Regiment)
            .map(|unit| (format!("Take 2 from {}", unit.label), UmpireOrder::Lose(2, unit.id())));

        for (typed, order) in moves.chain(losses) {
            for line in [typed, order.to_string()] {
                match read_umpire(&names, &line) {
                    Reading::Obey(obeyed) => {
                        assert_eq!(obeyed.orders, std::slice::from_ref(&order))
                    }
                    other => panic!("{line}: {other:?}"),
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_line_that_says_not_is_obeyed(
        before in "(please |I would |\\PC{0,6} )?",
        order in "(undo|move Stark to Albany|lost [0-9]{1,11} from 1|score -?[0-9]{1,11} to british)",
        after in "( \\PC{0,6})?",
    ) {
        let scenario = REGISTRY.scenario(REGISTRY.built_in("hudson-1777").unwrap()).unwrap();
        let names = scenario.start(&scenario.usual_seats(), &scenario.options).unwrap().umpires_names();

        // Without the word it may well be obeyed, and must only not panic.
        read_umpire(&names, &format!("{before}{order}{after}"));
        let reading = read_umpire(&names, &format!("{before}do not {order}{after}"));
        assert!(!matches!(reading, Reading::Obey(_)), "{reading:?}");
    }
}

#[test]
fn a_war_plays_on_wherever_its_forces_are_put() {
    for (seed, mut war) in (0..).zip(positions("hudson-1777", 2)) {
        let (names, mut dice) = (war.umpires_names(), Dice::scratch(seed));
        let places: Vec<_> = names.things().filter(|thing| thing.kind == Kind::Place).collect();

        let moved = names.things().filter(|thing| thing.kind == Kind::Unit).filter(|force| {
            let (side, place) =
                (force.army.clone().unwrap(), dice.pick(&places).unwrap().name.clone());
            war.amend(&Amendment::Move { side, force: force.name.clone(), place }).is_ok()
        });
        assert!(moved.count() > 0);

        play(&REGISTRY, &mut *war, &Secret::from_seed(seed), &|_| Bot::Ensign, &mut |_, _| {})
            .unwrap();
    }
}
