//! A war's battles and regiments, as the fog allows.

use crate::club::*;
use crate::credit::FRONTS;
use crate::generals::PENINSULA;
use crate::published::{assert_has, words};
use fieldpost::referee::Override;

const PLAYERS: [&str; 2] = ["american=Ann <ann@game.test>", "british=Bob <bob@game.test>"];

pub fn say(club: &mut Club, game: &str, seat: &str, typed: &str) {
    club.answer(&club.report_of(game, seat), typed);
}

const UMA: &str = "uma@game.test";

/// Bob attacks Ann at Alder and at Birch, and both battles are on the table.
fn two_battles(settings: &[&str]) -> Club {
    let mut game = new_game("g", FRONTS, &PLAYERS);
    game.settings = settings.iter().map(|setting| setting.to_string()).collect();
    game.umpire = Some(address(UMA));
    let mut club = Club::with(game);

    club.write(ANN, "ready");
    club.write(BOB, "march Howe to Alder\nmarch Fraser to Birch\nready");
    for battle in ["g-alder", "g-birch"] {
        for seat in ["american", "british"] {
            say(&mut club, battle, seat, "tabletop\nready");
        }
    }
    club
}

fn report_alder(club: &mut Club) {
    say(club, "g-alder", "british", "result british won\nlost 8 from 1\nlost 3 from 4\nready");
    say(club, "g-alder", "american", "confirm\nready");
}

fn report_birch(club: &mut Club) {
    say(club, "g-birch", "american", "result american won\nlost 11 from 5\nready");
    say(club, "g-birch", "british", "confirm\nready");
}

#[test]
fn a_battles_result_is_not_published_until_everybody_has_been_told_it() {
    let mut club = two_battles(&["publish_battles=true"]);
    report_alder(&mut club);
    assert!(club.status_of("g-alder").game.verdict.is_some());

    let site = club.site();
    let war = site.page_of("g", "index.html");
    assert_has(&war, "The battle of Alder No word of the result has come yet.");
    assert!(!site.folder("g").join("battle-1.html").exists());
    let rows = words(site.markup("index.html").split_once("<tbody>").unwrap().1);
    assert!(!rows.contains("victory") && !site.markup(".fieldpost-site.json").contains("Won"));

    report_birch(&mut club);
    assert_has(&club.site().page_of("g", "index.html"), "won by the British side");
}

#[test]
fn regiments_and_commanders_stay_under_the_fog_until_the_war_is_over() {
    let mut club = two_battles(&[]);
    report_alder(&mut club);
    report_birch(&mut club);

    let site = club.site();
    let page = site.page_of("g", "regiments.html");
    assert!(page.contains("still under the fog") && !page.contains("Guards"), "{page}");
    assert_eq!(site.league()[1..], ["Ann 0 0 1", "Bob 0 0 1"]);

    club.host("g", Override::End);
    let site = club.site();
    for page in [site.page_of("g", "regiments.html"), words(&club.story("g"))] {
        let head = "Battle Result Strength Losses";
        assert_has(&page, &format!("4 Guards line Alder {head} Alder, turn 1 Won 24 3"));
        assert_has(&page, &format!("1 Marylanders line {head} Alder, turn 1 Lost 24 8"));
        assert_has(&page, "2 regiments saw action, and lost 14 figures.");
    }

    let head = "Player Won Drawn Lost Battles won";
    assert_eq!(site.league(), [head, "Ann 0 1 0 1 of 2", "Bob 0 1 0 1 of 2"]);
    assert_has(&site.record_of("Ann"), "Battles commanded in wars: 1 won and 1 lost");
}

#[test]
fn a_published_battle_is_open_while_the_war_runs_but_its_orders_are_not() {
    let mut club = two_battles(&["publish_battles=true"]);
    report_alder(&mut club);
    report_birch(&mut club);

    let site = club.site();
    assert_has(&site.page_of("g", "regiments.html"), "Guards");
    assert!(!site.page_of("g", "regiments.html").contains("Legion"));

    let battle = site.page_of("g", "battle-1.html");
    assert_has(&battle, "won by the British side");
    assert!(!battle.contains("The orders") && !battle.contains("secret:"));
    assert_has(
        &std::fs::read_to_string(site.folder("g").join("battle-1.html")).unwrap(),
        "data-read=\"all\"",
    );
    assert!(!site.folder("g").join("record.json").exists());
}

#[test]
fn a_battle_stays_with_whoever_fought_it() {
    let mut club = two_battles(&[]);
    report_alder(&mut club);
    report_birch(&mut club);
    club.host("g", Override::Replace("british=Cy <cy@game.test>".parse().unwrap()));
    club.host("g", Override::End);

    let site = club.site();
    let battle = site.page_of("g", "battle-1.html");
    assert!(battle.contains("British Bob") && !battle.contains("Cy"), "{battle}");
    assert_has(&site.record_of("Bob"), "1 won and 1 lost");
    assert!(!site.record_of("Cy").contains("Alder"));
}

#[test]
fn a_battle_that_is_left_to_the_dice_opens_only_once() {
    for asks_for_the_table in [false, true] {
        let players = ["british=Ann <ann@game.test>", "french=Bob <bob@game.test>"];
        let mut game = new_game("g", PENINSULA, &players);
        game.settings = vec!["battles=one-mail".into()];
        let mut club = Club::with(game);
        club.write(ANN, "march Wellesley to Talavera\nready");
        club.write(BOB, "ready");

        let wish = if asks_for_the_table { "tabletop\n" } else { "" };
        say(&mut club, "g-talavera", "british", &format!("stance delay\n{wish}ready"));
        say(&mut club, "g-talavera", "french", "ready");
        if asks_for_the_table {
            say(&mut club, "g-talavera", "french", "ready");
        }
        club.host("g", Override::End);

        let page = club.site().page_of("g", "battle-1.html");
        assert_eq!(page.matches("Before the battle").count(), 2, "listed and headed: {page}");
        assert_eq!(page.matches("did not agree").count(), usize::from(asks_for_the_table));
        assert_has(&page, "stance delay");
        assert_eq!(words(&club.story("g")).matches("Before the battle").count(), 1);
    }
}

#[test]
fn a_battle_that_the_end_of_the_war_broke_off_is_nobodys_draw() {
    let mut club = two_battles(&[]);
    club.host("g", Override::End);

    let site = club.site();
    assert_has(&site.page_of("g", "battle-1.html"), "The war ended before this battle did.");
    assert_eq!(site.league()[1..], ["Ann 0 1 0", "Bob 0 1 0"]);
}

#[test]
fn undone_battles_are_told_and_count_for_nothing() {
    let mut game = new_game("g", FRONTS, &PLAYERS);
    (game.umpire, game.settings) = (Some(address(UMA)), vec!["battles=bots".into()]);
    let mut club = Club::with(game);
    club.write(ANN, "ready");
    club.write(BOB, "march Howe to Alder\nmarch Fraser to Birch\nready");
    club.write(UMA, "undo");
    club.write(ANN, "ready");
    club.write(BOB, "march Baum to Cedar\nready");
    club.host("g", Override::End);

    let site = club.site();
    for page in [site.page_of("g", "index.html"), words(&club.story("g"))] {
        assert_has(&page, "Turn 1, the armies meet (undone) This was later undone by the umpire");
        assert_has(&page, "Acts of the umpire Turn 1 is undone. The umpire has undone turn 1.");
    }
    assert_has(&site.page_of("g", "battle-1.html"), "was undone, so it counts for nothing");

    let regiments = site.page_of("g", "regiments.html");
    assert!(regiments.contains("Brunswickers") && !regiments.contains("Guards"), "{regiments}");
    assert!(site.league()[1..].iter().all(|row| row.ends_with(" of 1")));
    assert!(!site.markup("index.html").contains("Alder"));
}

#[test]
fn a_corrected_result_is_the_one_that_counts() {
    let mut club = two_battles(&[]);
    report_alder(&mut club);
    report_birch(&mut club);
    club.write(UMA, "result Alder: american won\nlost 5 from 1");
    club.host("g", Override::End);

    let site = club.site();
    assert_has(&site.record_of("Ann"), "Battles commanded in wars: 2 won");
    assert_has(&site.page_of("g", "regiments.html"), "Alder, turn 1 Won 24 5");
    for page in [site.page_of("g", "battle-1.html"), site.page_of("g", "index.html")] {
        assert_has(&page, "won by the American side");
        assert_has(&page, "Acts of the umpire");
    }
}

#[test]
fn an_umpires_secret_act_shows_only_when_the_war_is_over() {
    let mut game = new_game("g", FRONTS, &PLAYERS);
    game.umpire = Some(address(UMA));
    let mut club = Club::with(game);

    let before = club.site().files();
    club.sleep(hours(24));
    club.write(UMA, "lost 8 from 4");
    assert_eq!(club.step(), 1);
    assert!(club.site().files() == before);

    club.host("g", Override::End);
    assert_has(&club.site().page_of("g", "index.html"), "Acts of the umpire");
}

#[test]
fn a_seats_view_has_no_lessons_and_no_lines_to_reply_with() {
    let mut club = two_battles(&[]);
    club.start(new_game("battle", "cowpens", &PLAYERS));
    let lessons =
        [("g", "How it is played"), ("g-alder", "How to play"), ("battle", "your first battle")];
    for (game, lesson) in lessons {
        let opening = club.store().steps(game, 0).unwrap().remove(0);
        assert_has(&serde_json::to_string(&opening.pages).unwrap(), lesson);
    }

    club.host("g", Override::End);
    club.host("battle", Override::End);
    for content in crate::host::files(&club.site().0).into_values() {
        let page = String::from_utf8(content).unwrap_or_default();
        assert!(lessons.iter().all(|(_, lesson)| !page.contains(lesson)));
        assert!(!page.contains("class=\"example\""));
    }
}
