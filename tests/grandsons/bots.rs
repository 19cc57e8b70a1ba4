//! How the bots play, and whether the edges are fair. The rulebook has figures from longer runs.

use crate::rug::{ALL, Rug};
use fieldpost::board::{Dice, Seat};
use fieldpost::engine::Bot;
use itertools::Itertools;

fn general(rug: &Rug) -> Vec<String> {
    rug.order_entry("red")
        .bot(Bot::General, &mut Dice::scratch(1))
        .into_iter()
        .map(|order| order.line)
        .collect()
}

/// The percent of games that `bot` wins against `other`, changing edges each game.
fn ladder(bot: Bot, other: Bot) -> u64 {
    let wins = (0..100).filter(|&seed| {
        let own = ALL[seed as usize % 2];
        let pick = |seat: &str| if seat == own { bot } else { other };
        Rug::unbox(&ALL[..2], &[]).play_out(seed, pick, |_, _| {}).winners == [Seat::new(own)]
    });
    wins.count() as u64
}

#[test]
fn the_general_beats_the_rusher_who_beats_the_random_bot() {
    assert!(ladder(Bot::General, Bot::Random) >= 95);
    assert!(ladder(Bot::General, Bot::Rush) >= 70);
    assert!(ladder(Bot::Rush, Bot::Random) >= 80);
}

#[test]
fn no_edge_is_favoured_and_most_games_end_before_the_last_turn() {
    const GAMES: usize = 200;
    // The aim is five points over 1,000 games. So few games add up to five more by chance alone.
    const POINTS_OVER_SHARE: usize = 10;
    for seats in [&ALL[..2], &ALL[..3], &ALL[..]] {
        let games = (0..GAMES as u64).map(|seed| {
            let mut rug = Rug::unbox(seats, &[]);
            (rug.play_out(seed, |_| Bot::General, |_, _| {}).winners, rug.0.turn())
        });
        let (winners, turns): (Vec<_>, Vec<_>) = games.unzip();
        let wins = winners.concat().into_iter().counts();
        let most = GAMES / seats.len() + GAMES * POINTS_OVER_SHARE / 100;
        assert!(wins.values().all(|wins| *wins <= most), "{wins:?}");
        assert!(turns.iter().filter(|turn| **turn == 15).count() < GAMES / 4, "{seats:?}");
    }
}

#[test]
fn the_general_keeps_his_grenadiers_behind_the_line_at_first() {
    let orders = general(&Rug::lined_up(&ALL[..2], &[]));
    let doubles = |number: &str| orders.contains(&format!("{number} forward, forward"));
    assert!(doubles("3") && !doubles("6"), "{orders:?}");
}

#[test]
fn the_general_fires_and_retires_from_a_stronger_enemy() {
    let rug = Rug::set(&["red 3 line E4 north", "blue 6 grenadiers E5 south officer"]);
    assert_eq!(general(&rug), ["1 fire, back"]);
}

#[test]
fn the_general_goes_for_a_flank() {
    let rug = Rug::set(&["red 6 line E4 north", "blue 6 line D5 south", "blue 6 line F5 east"]);
    assert!(general(&rug)[0].starts_with("1 right, "), "{:?}", general(&rug));
}

#[test]
fn the_general_accepts_an_alliance_and_keeps_it_until_no_enemy_is_left() {
    let mut rug =
        Rug::set(&["red 6 line E4 north", "blue 6 line E5 south", "green 6 line B9 north"]);
    rug.play(&["blue: ally red"], &[]);
    let orders = general(&rug).iter().map(|order| format!("red: {order}")).collect_vec();
    rug.play(&orders.iter().map(String::as_str).collect_vec(), &[]);
    assert_eq!((rug.events("alliance").len(), rug.events("betrayal").len()), (1, 0));
    rug.resign("green");
    assert_eq!(general(&rug)[0], "break with blue");
}
