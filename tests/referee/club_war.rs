//! A club's own war: medieval, on a picture, counted in men, and fought on the club's table.

use crate::camera::{photograph, pictures_in};
use crate::club::*;
use fieldpost::board::{Fate, Outcome, Seat, UnitId};
use fieldpost::engine::Record;
use fieldpost::picture::Backdrop;
use fieldpost::post::Kind;
use fieldpost::referee::{NewGame, Override};
use fieldpost::scene::{Period, Scene};
use image::{ImageFormat, Rgb, RgbImage};
use std::{fs, io::Cursor, path::Path};

const NORMANDY: &str = include_str!("normandy.toml");
const POISSY: &str = "g-poissy";

/// Words that belong to the built-in wars.
const OF_1777: [&str; 9] = [
    "musket",
    "tricorn",
    "volley",
    "bayonet",
    "grenadier",
    "militia",
    "redcoat",
    "1777",
    "figures",
];

fn parchment() -> Backdrop {
    let shade = |x, y| Rgb([225, 215 - (y / 40) as u8, 170 + (x / 40) as u8]);
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(1200, 900, shade).write_to(&mut file, ImageFormat::Png).unwrap();
    Backdrop::prepare(file.get_ref()).unwrap()
}

pub fn normandy(french: &str, settings: &[&str]) -> NewGame {
    let players = ["english=Ann <ann@game.test>", "english-2=Cy <cy@game.test>", french];
    NewGame {
        backdrop: Some(parchment()),
        settings: settings.iter().map(|setting| setting.to_string()).collect(),
        ..new_game("g", NORMANDY, &players)
    }
}

/// Ann and Cy have marched on the French at Poissy, by different roads. Ann commands.
fn at_poissy_against(french: &str, settings: &[&str]) -> Club {
    let mut club = Club::with(normandy(french, settings));

    club.write(CY, "march Warwick to Poissy\nready");
    club.write(ANN, "march Edward to Poissy\nready");
    if club.step() == 0 {
        club.write(BOB, "ready");
    }
    club
}

fn at_poissy() -> Club {
    at_poissy_against("french=Bob <bob@game.test>", &[])
}

impl Club {
    /// Answers the writer's latest report, and lets the time for second thoughts pass.
    fn say(&mut self, from: &str, typed: &str) -> Vec<Mail> {
        [self.write(from, typed), self.wait(hours(1))].concat()
    }
}

fn attached_page(mail: &Mail) -> String {
    String::from_utf8(mail.opened.attachments[0].1.clone()).unwrap()
}

fn pages_under(folder: &Path) -> Vec<String> {
    let files = files_under(folder).into_iter();
    let pages = files.filter(|file| file.extension().is_some_and(|ending| ending == "html"));
    pages.map(|page| fs::read_to_string(page).unwrap()).collect()
}

#[track_caller]
fn assert_says_nothing_of_1777(page: &str) {
    // A picture or a hash can have any letters in it.
    let words = page.split([' ', '\n', '<', '>', '"']).filter(|word| word.len() < 30);
    for word in words.map(str::to_lowercase) {
        assert!(!OF_1777.iter().any(|it| word.starts_with(it)), "\"{word}\" in:\n{page:.3000}");
    }
}

/// Soldiers are drawn only for a plan's units, and on a war's map of that period.
fn assert_shows_nothing_of_1777(record: &Record) {
    let pages = record.steps.iter().flat_map(|(_, step)| &step.pages);
    for map in pages.flat_map(|(_, page)| &page.maps) {
        match &*map.scene {
            Scene::Plan(field) => assert!(field.units.is_empty() && field.fallen.is_empty()),
            Scene::Theatre(theatre) => assert!(theatre.period == Period::Any),
            Scene::Rug(_) => panic!("a rug"),
        }
    }
    record.battles.iter().for_each(assert_shows_nothing_of_1777);
}

const ANNS_RESULT: &str = "Hi all,

What a game! English victory.
The Household lost 400 men, Cheshire Archers 250, and the Welsh spears were wiped out.
French losses:
Knights - 1,200
Genoese: 2000
We captured the levy. King Philip was wounded.

account: The knights came on three times, and three times the archers sent them back.";

#[test]
fn a_medieval_war_is_fought_to_its_end_on_the_table_in_dispute_and_by_the_dice() {
    let mut club = at_poissy();
    for typed in ["help", "rules", "status"] {
        club.write(BOB, typed);
    }

    // On the table, with photographs.
    let photographs = [("IMG_1.jpg", &photograph(1)[..]), ("IMG_2.jpg", &photograph(2))];
    let receipt = only_to(&club.answer_with(&club.report(ANN), ANNS_RESULT, &photographs), ANN);
    assert_says(&receipt, "Knights of Alençon (7) lost 1,200 of 2,500 men");

    let claim = only_to(&club.wait(hours(1)), BOB);
    assert_says(&claim, "Edward's army lost 1,650 men, and Philip's army lost 3,200 men");
    assert_says(
        &claim,
        "Destroyed: Welsh Spears (5). Captured: Paris Levy (9). King Philip was wounded",
    );

    let mails = club.say(BOB, "Agreed. We fall back on St Denis");
    for reader in [BOB, CY] {
        let album = mails.iter().find(|mail| mail.to == reader && mail.is(Kind::Letter)).unwrap();
        assert_says(album, "The knights came on three times");
        assert_eq!(pictures_in(&album.raw).len(), 2);
    }

    // In dispute.
    for typed in ["help", "rules", "suggest", "march Edward to Paris\npreview", "cancel all\nready"]
    {
        club.write(ANN, typed);
    }
    club.write(CY, "ready");
    club.write(BOB, "march Bohemia to Evreux\nready");
    club.say(BOB, "We won! Kentish Men lost 500, my knights lost 100");
    club.say(CY, "No, the English won. The Kentish men lost 300 not 500");
    club.say(BOB, "I still say\nresult french won");
    club.say(OWNER, "I watched it: a draw.");

    // By the dice.
    club.write(BOB, "Philip fight\nready");
    club.write(CY, "ready");
    club.write(ANN, "march Edward to Saint-Denis\nready");
    let asked = only_to(&club.say(BOB, "Can't make Thursday, shall we let the dice decide?"), ANN);
    assert_says(&asked, "The French commander asks to leave this battle to the dice");
    club.say(ANN, "Fine by me");
    assert_says(&club.report(ANN), "The battle of Saint-Denis was settled by the dice");

    let [poissy, evreux, saint_denis] = &club.outcomes()[..] else { panic!() };
    let losses = [(1, 400), (2, 250), (5, 1000), (7, 1200), (8, 2000)];
    let as_told = Outcome {
        winner: Some(Seat::new("english")),
        losses: losses.map(|(unit, lost)| (UnitId(unit), lost)).into(),
        captured: vec![UnitId(9)],
        destroyed: vec![UnitId(5)],
        generals: Some([("King Philip".into(), Fate::Wounded)].into()),
        retreat: Some("Saint-Denis".into()),
        ..Outcome::default()
    };
    assert_eq!(*poissy, as_told);
    assert_eq!((&evreux.winner, evreux.losses[&UnitId(6)]), (&None, 400));
    assert!(!saint_denis.losses.is_empty());
    assert!(club.is_over());
    club.verify();

    let site = club.build_site();
    let mails = &club.postman.delivered;
    let files = mails.iter().filter(|mail| !mail.opened.attachments.is_empty()).map(attached_page);
    let (files, site) = (files.collect::<Vec<_>>(), pages_under(&site));

    let story = files.last().unwrap();
    assert!(story.contains("three times the archers") && story.contains("settled by the dice"));
    assert!(site.iter().any(|page| page.contains("three times the archers")));

    let texts = mails.iter().flat_map(|mail| [&mail.opened.text, &mail.opened.html]);
    texts.chain(&files).chain(&site).for_each(|page| assert_says_nothing_of_1777(page));
    assert_shows_nothing_of_1777(&club.record());
}

#[test]
fn everybody_present_gets_a_sheet_that_can_be_shown_to_the_enemy() {
    let mut club = at_poissy();
    let again = club.write(CY, "resend").pop().unwrap();

    for mail in [club.report(ANN), club.report(BOB), again] {
        let sheet = attached_page(&mail).replace("&#39;", "'");
        for words in [
            "by Lion Rampant",
            "Result due by Monday 18 January",
            "Royal Household (men-at-arms, elite)",
            "Philip, under King Philip (rating 1), is already on the field",
            "comes from the north by the road from Rouen",
            "Edward's army has the west edge, and Philip's army the east",
            "data:image/png",
        ] {
            assert!(sheet.contains(words), "{words}");
        }
        assert!(!sheet.contains("stance") && !sheet.contains("Saint-Denis"));
    }

    assert_says(&only_to(&club.write(CY, "The English won"), CY), "Only the two who command");
    club.wait(hours(1));
    assert_eq!(club.game(POISSY).step, 0);
}

#[test]
fn the_dice_settle_a_battle_against_a_bot_at_once_and_one_that_nobody_reports_on_its_day() {
    let mut club = at_poissy();
    club.host("g", Override::Replace("french=bot".parse().unwrap()));
    assert_says(&club.report(ANN), "A bot cannot come to the table, so the dice settled it");

    let mut club = at_poissy();
    let reminders = club.wait(hours(24 * 14 - 1));
    assert_says(&only_to(&reminders, ANN), "Result due by Monday 18 January");
    club.wait(hours(2));
    for reader in [ANN, BOB, CY] {
        assert_says(&club.report(reader), "No result came from the table, so the dice settled it");
    }
}

#[test]
fn one_commander_cannot_force_the_dice_and_the_first_sheet_still_takes_the_result() {
    let mut club = at_poissy();
    let sheet = club.report(BOB);

    club.write(BOB, "dice\nready");
    let declined = only_to(&club.say(ANN, "tabletop"), BOB);
    assert_says(&declined, "would rather play");

    club.answer(&sheet, "result french won\nlost 300 from 2\nready");
    club.write(ANN, "confirm\nready");
    assert_eq!(club.outcomes()[0].winner, Some(Seat::new("french")));
}

#[test]
fn a_stance_for_the_dice_is_kept_from_the_enemy_and_earns_no_time_without_end() {
    let mut club = at_poissy();
    let mails = club.write(BOB, "stance delay\nready");
    assert_says(&only_to(&mails, BOB), "your stance is delay");
    assert_eq!(mails.len(), 1);

    club.wait(hours(24 * 13));
    for stance in ["hold", "delay", "hold"] {
        club.write(BOB, &format!("stance {stance}\nready"));
        club.wait(hours(25));
    }
    assert!(club.game(POISSY).verdict.is_some());
}

#[test]
fn no_part_of_a_result_is_lost_to_a_question_an_afterthought_or_a_polite_ending() {
    let mut club = at_poissy();
    let question =
        only_to(&club.write(ANN, "We won, the Genoese lost 900 and the archers 200."), ANN);
    assert_says(&question, "That could be Cheshire Archers (2) or Welsh Archers (4)");
    club.answer(&question, "Sorry, the Welsh archers lost 200");
    club.wait(hours(1));

    let first_claim = club.report(BOB);
    assert_says(
        &only_to(&club.write(ANN, "PS forgot: King Philip was captured"), BOB),
        "Philip was taken",
    );
    club.answer(&first_claim, "confirm\nready");
    assert_eq!(club.game(POISSY).verdict, None, "Bob has confirmed only what he had seen");

    club.say(BOB, "The Genoese only lost 700.\nOtherwise agreed.");
    club.write(ANN, "confirm\nready");
    let outcome = club.outcomes().remove(0);
    assert_eq!(outcome.losses, [(UnitId(4), 200), (UnitId(8), 700)].into());
    assert_eq!(outcome.generals, Some([("King Philip".into(), Fate::Taken)].into()));

    club.host("g", Override::End);
    club.verify();
}

#[test]
fn without_the_table_own_rules_ask_only_for_a_stance() {
    let mut club = at_poissy_against("french=Bob <bob@game.test>", &["battles=one-mail"]);
    let opening = club.report(ANN);
    assert_eq!(opening.opened.text.matches("stance attack").count(), 1);
    assert!(!opening.says("by mail") && !opening.says("deploy and"));
    assert_says(&only_to(&club.write(ANN, "suggest"), ANN), "stance attack");

    club.write(ANN, "ready");
    club.write(BOB, "stance delay\nready");
    assert_says(&club.report(BOB), "Philip's army played for time by the river");
}

#[test]
fn a_result_can_name_the_players_and_list_the_survivors() {
    let mut club = at_poissy();
    club.say(ANN, "Bob thrashed me.\n\nSurvivors:\nRoyal Household 1,600");
    club.say(BOB, "That's what happened");

    let outcome = club.outcomes().remove(0);
    assert_eq!(outcome.winner, Some(Seat::new("french")));
    assert_eq!(outcome.losses, [(UnitId(1), 400)].into());
}
