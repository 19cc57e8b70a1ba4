//! Squares, ground and dice.

use fieldpost::board::{Ground, Secret, Square, Terrain};

#[test]
fn every_square_reads_back_from_its_name_in_either_case() {
    for square in Ground::open(64, 64).squares() {
        assert_eq!(square.to_string().to_lowercase().parse(), Ok(square));
    }
    assert_eq!(Square::new(26, 0).to_string(), "AA1");
    for name in ["", "A", "4", "A0", "A256", "ZZ1", "ABC1", "é1", "A1x"] {
        assert!(name.parse::<Square>().is_err(), "{name}");
    }
}

#[test]
fn ground_is_drawn_north_first() {
    let ground = Ground::from_drawing("\n  T . ^\r\n  ~ # ~\r\n").unwrap();
    assert_eq!(ground.at("A2".parse().unwrap()), Some(Terrain::Wood));
    assert_eq!(ground.at("B1".parse().unwrap()), Some(Terrain::Bridge));
    assert_eq!(ground.drawing(), "T.^\n~#~\n");
}

#[test]
fn every_misdrawn_row_is_named() {
    let faults = Ground::from_drawing("...\n..\n.?.").unwrap_err();
    assert_eq!(faults.iter().map(|(row, _)| *row).collect::<Vec<_>>(), [1, 2]);
    assert!(Ground::from_drawing(&".".repeat(65)).unwrap_err()[0].1.contains("64 x 64"));
}

#[test]
fn the_dice_are_fair_and_differ_from_step_to_step() {
    let secret = Secret::from_seed(1);
    let roll = |step, count| {
        let mut dice = secret.dice(step);
        (0..count).map(|_| dice.d6()).collect::<Vec<_>>()
    };
    let rolls = roll(1, 6000);
    for face in 1..=6 {
        assert!((900..1100).contains(&rolls.iter().filter(|roll| **roll == face).count()));
    }
    assert_eq!(roll(1, 20), rolls[..20]);
    assert_ne!(roll(2, 20), rolls[..20]);
}
