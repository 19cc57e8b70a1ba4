//! Orders that lean on other orders.

use fieldpost::board::Seat;
use fieldpost::games::REGISTRY;
use fieldpost::words::Reading;

#[test]
fn the_march_of_a_struck_detachment_passes_to_no_force_of_a_like_name() {
    let scenario = REGISTRY.scenario(REGISTRY.built_in("carolinas-1781").unwrap()).unwrap();
    let war = scenario.start(&scenario.usual_seats(), &scenario.options).unwrap();
    let mut order_entry = war.order_entry(&Seat::new("american"));
    for line in [
        "detach 2 from Greene as Old Guard",
        "detach 4,5 from Morgan as Scouts",
        "detach 5 from Scouts as Guard",
        "march Guard to Charlotte",
    ] {
        assert!(matches!(order_entry.read(line), Reading::Obey(_)), "{line}");
    }
    assert_eq!(order_entry.lines().len(), 4);
    order_entry.read("cancel scouts");
    assert_eq!(order_entry.lines(), ["detach 2 from Greene as Old Guard"]);
}
