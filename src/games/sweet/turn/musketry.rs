//! Sweet's Musketry Firing Table, and the other rolls that kill.

use crate::board::Troop;

pub const MAX_IN_VOLLEY: usize = 25;
/// What a rifle, a pistol or the roll for a special target must make.
pub const KILLING_ROLL: i8 = 5;

/// A row for one man, then one for each two more. The columns are 2-5, 6-8, 9-10 and 11-12.
pub const TABLE: [[u32; 4]; 13] = [
    [0, 0, 0, 1],
    [0, 0, 1, 1],
    [1, 1, 1, 2],
    [2, 2, 3, 3],
    [3, 3, 4, 4],
    [4, 4, 5, 5],
    [5, 6, 7, 7],
    [6, 7, 8, 9],
    [8, 8, 10, 11],
    [9, 10, 11, 12],
    [10, 11, 12, 13],
    [12, 13, 13, 14],
    [13, 14, 15, 15],
];

/// The ways that two dice can make 2, 3 and so on up to 12.
pub const WAYS: [u32; 11] = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1];

pub fn hits(firers: u32, total: i8) -> u32 {
    let column = match total {
        ..=5 => 0,
        6..=8 => 1,
        9..=10 => 2,
        11.. => 3,
    };
    TABLE[(firers as usize).min(MAX_IN_VOLLEY) / 2][column]
}

/// Rule 9. Militia are a house rule, and go without.
pub fn bonus(troop: Troop, firers: u32) -> i8 {
    if troop == Troop::Line { (firers / 6) as i8 } else { 0 }
}

/// The hits of an average volley, in hundredths.
pub fn expected_of_volley(firers: u32, added: i8) -> u32 {
    let rolls = (2..).zip(WAYS);
    rolls.map(|(roll, ways)| ways * hits(firers, roll + added)).sum::<u32>() * 100 / 36
}

/// The hits of an average rifle or pistol shot, in hundredths.
pub fn expected_of_shot(modifier: i8) -> u32 {
    (1..=6).filter(|die| die + modifier >= KILLING_ROLL).count() as u32 * 100 / 6
}
