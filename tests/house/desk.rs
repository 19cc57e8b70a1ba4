//! Orders that lean on other orders.

use fieldpost::board::Seat;
use fieldpost::games::SHELF;
use fieldpost::words::{Line, Reading};

#[test]
fn the_march_of_a_struck_detachment_passes_to_no_force_of_a_like_name() {
    let scenario = SHELF.scenario(SHELF.built_in("carolinas-1781").unwrap()).unwrap();
    let table = scenario.start(&scenario.usual_seats(), &scenario.options).unwrap();
    let mut desk = table.desk(&Seat::new("american"));
    for line in [
        "detach 2 from Greene as Old Guard",
        "detach 4,5 from Morgan as Scouts",
        "detach 5 from Scouts as Guard",
        "march Guard to Charlotte",
    ] {
        assert!(matches!(desk.read(&Line::new(line)), Reading::Orders(_)), "{line}");
    }
    assert_eq!(desk.orders().len(), 4);
    desk.cancel(&["scouts"]);
    assert_eq!(desk.orders(), ["detach 2 from Greene as Old Guard"]);
}
