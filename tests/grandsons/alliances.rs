//! Offers, alliances and betrayal.

use crate::rug::Rug;

/// Red and Blue are nose to nose, and Green is far off.
fn neighbours() -> Rug {
    Rug::set(&["red 6 line E4 north", "blue 6 line E5 south", "green 6 line B9 north"])
}

fn allies() -> Rug {
    let mut rug = neighbours();
    rug.play(&["red: ally blue", "blue: ally red"], &[]);
    rug
}

#[test]
fn an_offer_is_public_and_spares_nobody_until_it_is_accepted() {
    let mut rug = neighbours();
    rug.play(&["red: ally blue"], &[]);
    assert_eq!(rug.events("fire").len(), 2);
    assert!(format!("{:?}", rug.report("green")).contains("Red asked Blue to be allies."));
    rug.play(&["blue: ally red"], &[]);
    assert_eq!((rug.events("alliance").len(), rug.events("fire").len()), (1, 0));
}

#[test]
fn an_offer_lapses_after_the_next_turn() {
    let mut rug = neighbours();
    rug.play(&["red: ally blue"], &[]);
    rug.play(&[], &[]);
    rug.play(&["blue: ally red"], &[]);
    assert_eq!((rug.events("alliance").len(), rug.events("offer").len()), (0, 1));
}

#[test]
fn allies_are_spared_by_companies_that_hold_or_have_no_orders() {
    let mut rug = allies();
    rug.play(&["red: 1 hold"], &[]);
    assert!(rug.events("fire").is_empty());
}

#[test]
fn an_ordered_attack_ends_the_alliance_and_the_victim_fires_back() {
    for attack in ["red: 1 fire", "red: 1 charge"] {
        let mut rug = allies();
        rug.play(&[attack], &[]);
        assert_eq!(rug.events("fire").pop().unwrap()["by"]["army"], "blue");
        assert!(
            rug.report("green").summary.starts_with("Red attacked Blue and broke their alliance!")
        );
    }
}

#[test]
fn the_receipt_warns_of_a_betrayal() {
    let mut order_entry = allies().order_entry("red");
    crate::rug::assert_accepted(&mut *order_entry, "1 fire");
    assert!(
        order_entry.describe_orders()[0].ends_with("Careful: that breaks your alliance with Blue!")
    );
}

#[test]
fn an_alliance_can_be_ended_openly() {
    let mut rug = allies();
    rug.play(&["blue: break with red"], &[]);
    assert_eq!(
        [rug.events("parting").len(), rug.events("betrayal").len(), rug.events("fire").len()],
        [1, 0, 2]
    );
}
