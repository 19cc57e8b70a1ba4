//! The careers of a war's generals.

use crate::club::*;
use crate::published::{assert_has, words};
use crate::wars::say;
use fieldpost::referee::Override;

pub const PENINSULA: &str = include_str!("../campaign/peninsula.toml");
const PLAYERS: [&str; 2] = ["british=Ann <ann@game.test>", "french=Bob <bob@game.test>"];

fn turn(club: &mut Club, british: &str) {
    say(club, "g", "british", &format!("{british}\nready"));
    say(club, "g", "french", "ready");
}

/// Wellesley is wounded in beating Victor, who is killed.
fn after_talavera() -> Club {
    let mut club = Club::with(new_game("g", PENINSULA, &PLAYERS));
    turn(&mut club, "merge Light Division into Wellesley\nmarch Wellesley to Talavera");

    let result = "result british won\nSir Arthur Wellesley wounded\nMarshal Victor killed";
    say(&mut club, "g-talavera", "british", &format!("{result}\nlost 900 from 1\nready"));
    say(&mut club, "g-talavera", "french", "confirm\nready");
    club
}

#[test]
fn each_generals_commands_battles_wounds_and_fate_are_told_once_the_war_is_over() {
    let mut club = after_talavera();
    (0..3).for_each(|_| turn(&mut club, ""));
    assert!(!club.site().folder("g").join("generals.html").exists());

    club.host("g", Override::End);
    let site = club.site();
    assert_has(&site.page_of("g", "index.html"), "The generals and their careers");

    for page in [site.page_of("g", "generals.html"), words(&club.story("g"))] {
        for told in [
            "Sir Arthur Wellesley ★★★ One battle, won. Wounded.",
            "Outset Took the field at Plasencia with 15,200 men.",
            "commanded 18,200 men against 21,600. Won. Turn 1 Wounded at Talavera.",
            "Turn 4 Recovered, and led",
            "Outset Took the field at Plasencia, under Sir Arthur Wellesley.",
            "from Sir Arthur Wellesley at Talavera. Turn 4 Handed the command back to Sir Arthur",
            "Turn 1 Came under the orders of Sir Arthur Wellesley.",
            "Marshal Victor ★ One battle, lost. Killed.",
            "Turn 1 Killed at Talavera. Nicolas Soult ★★★ No battle.",
            "The end At Salamanca with 9,000 men.",
        ] {
            assert_has(&page, told);
        }
    }
}

#[test]
fn a_turn_that_was_undone_is_no_part_of_a_career() {
    let mut game = new_game("g", PENINSULA, &PLAYERS);
    game.umpire = Some(address("uma@game.test"));
    let mut club = Club::with(game);
    turn(&mut club, "merge Light Division into Wellesley");
    club.write("uma@game.test", "undo");
    club.host("g", Override::End);

    let page = club.site().page_of("g", "generals.html");
    assert!(page.contains("Robert Craufurd") && !page.contains("Came under"), "{page}");
}
