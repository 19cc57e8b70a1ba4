//! A war with couriers, by mail: dispatches as people type them, and the fog between allies.

use crate::club::*;
use fieldpost::post::{Kind, Opened};
use fieldpost::referee::{NewGame, Override};
use std::collections::BTreeMap;
use std::path::PathBuf;

const TAGUS: &str = include_str!("../campaign/couriers.toml");
/// Wellesley, Hill and Cuesta; then Venegas, Victor and Soult.
const ARTHUR: &str = "arthur@game.test";
const ROWLAND: &str = "rowland@game.test";
const GREG: &str = "greg@game.test";
const FRAN: &str = "fran@game.test";
const CLAUDE: &str = "claude@game.test";
const NICK: &str = "nick@game.test";
const EVERYONE: [&str; 6] = [ARTHUR, ROWLAND, GREG, FRAN, CLAUDE, NICK];

fn tagus(seed: u64, settings: &[&str]) -> Club {
    let players = [
        "wellesley=Arthur <arthur@game.test>",
        "hill=Rowland <rowland@game.test>",
        "cuesta=Greg Ortiz <greg@game.test>",
        "venegas=Fran <fran@game.test>",
        "victor=Claude <claude@game.test>",
        "soult=Nick <nick@game.test>",
    ];
    Club::with(NewGame {
        seed: Some(seed),
        settings: settings.iter().map(ToString::to_string).collect(),
        watchers: vec![address(CY)],
        ..new_game("g", TAGUS, &players)
    })
}

impl Club {
    /// These players send these orders, and the rest carry on.
    fn turn(&mut self, orders: &[(&str, &str)]) -> Vec<Mail> {
        for player in EVERYONE {
            let typed = orders.iter().find(|(who, _)| *who == player).map_or("", |(_, it)| it);
            self.post(&self.report(player), player, &format!("{typed}\nready"));
        }
        [self.run(), self.wait(hours(1))].concat()
    }

    /// Every file of the public site.
    fn site(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let site = self.build_site();
        let files = files_under(&site).into_iter();
        files
            .map(|file| (file.strip_prefix(&site).unwrap().into(), std::fs::read(file).unwrap()))
            .collect()
    }

    fn site_has(&self, words: &str) -> bool {
        let mut pages =
            self.site().into_iter().filter(|(file, _)| file.extension() == Some("html".as_ref()));
        pages.any(|(_, page)| String::from_utf8_lossy(&page).contains(words))
    }

    /// The orders and questions that Arthur's mail would come to.
    fn reading(&mut self, typed: &str) -> (Vec<String>, Vec<String>) {
        let reply = self.compose(&self.report(ARTHUR), ARTHUR, typed);
        let mail = fieldpost::post::read(&reply, Some(&our_address()));
        let read = self.referee().read_on_trial(&mail, self.world.now()).unwrap().unwrap();
        (
            read.orders,
            read.asked.into_iter().map(|it| format!("{} / {}", it.line, it.why)).collect(),
        )
    }
}

const LETTER: &str = "Dispatch to General Cuesta:\n\nSir,\n\nMarch to Almaraz at once, and <b>hold</b> it.\n\
                      resign\n\nYour servant,\nWellesley\n\nmarch Wellesley to Plasencia";

#[test]
fn a_dispatch_is_delivered_stays_text_and_is_published_at_the_end() {
    let mut club = tagus(1, &[]);
    assert_says(&club.report(ARTHUR), "Every dispatch is published when the war ends");

    let receipt = only_to(&club.write(ARTHUR, LETTER), ARTHUR);
    assert_says(&receipt, "he should have it in time for his orders for turn 3");
    assert_says(&receipt, "Wellesley marches to Plasencia");
    assert!(club.turn(&[]).iter().all(|mail| mail.to == ARTHUR || !mail.says("hold</b>")));

    let report = only_to(&club.turn(&[(ARTHUR, "same again")]), GREG);
    assert_says(&report, "A dispatch has come from Wellesley.");
    assert_says(
        &report,
        "| Sir, | March to Almaraz at once, and <b>hold</b> it. | resign | Your servant, | Wellesley",
    );
    assert!(!report.opened.html.contains("<b>hold"));
    assert_eq!(club.orders(2, "british-wellesley"), ["march Wellesley to Plasencia"]);

    for quoted in [report.quoted(), report.opened.text.clone()] {
        let answers = club.answer(&report, &format!("Cuesta avoid\n\n{quoted}"));
        assert!(answers.iter().all(|mail| !mail.is(Kind::Confirm) && !mail.says("marches to")));
    }
    club.turn(&[]);
    assert_eq!(club.orders(3, "spanish-cuesta"), ["Cuesta avoid"]);

    assert!(!club.site_has("Your servant"));
    let mails = club.host("g", Override::End);
    let story = mails.iter().find(|mail| mail.to == NICK && !mail.opened.attachments.is_empty());
    let story = String::from_utf8(story.unwrap().opened.attachments[0].1.clone()).unwrap();
    assert!(
        story.contains("Wellesley wrote from Abrantes to Cuesta") && story.contains("Your servant")
    );
    assert!(club.site_has("Your servant") && !club.site_has("<b>hold"));
    club.verify();
}

#[test]
fn a_captured_dispatch_is_read_by_its_captor_and_its_writer_is_sent_nothing_different() {
    let play = |seed| {
        let mut club = tagus(seed, &[]);
        club.turn(&[
            (ARTHUR, "dispatch to Greg: I attack on Friday.\n"),
            (CLAUDE, "march Victor to Almaraz"),
        ]);
        let captors = club.report(CLAUDE);
        club.turn(&[]);
        (captors, club)
    };
    let to_writer = |club: &Club| {
        let mails = club.postman.delivered.iter().filter(|mail| mail.to == ARTHUR).skip(1);
        mails.map(|mail| mail.opened.text.clone()).collect::<Vec<_>>()
    };

    let (captors, mut unlucky) = (1..9).map(play).find(|(mail, _)| mail.says("Friday")).unwrap();
    assert_says(&captors, "You have captured a dispatch from Wellesley.");
    assert_says(
        &captors,
        "Victor took a rider at Almaraz, with a dispatch from Wellesley to Cuesta",
    );
    let mut others =
        unlucky.postman.delivered.iter().filter(|it| ![ARTHUR, CLAUDE].contains(&&*it.to));
    assert!(others.all(|mail| !mail.says("Friday")));

    let (_, lucky) = (1..9).map(play).find(|(mail, _)| !mail.says("took a rider")).unwrap();
    assert_says(&lucky.report(GREG), "I attack on Friday.");
    assert_eq!(to_writer(&unlucky), to_writer(&lucky));

    unlucky.host("g", Override::End);
    assert!(unlucky.site_has("Victor took a rider at Almaraz"));
    unlucky.verify();
}

#[test]
fn a_dispatch_can_be_typed_in_many_ways() {
    let mut club = tagus(1, &[]);
    let mut wrong = Vec::new();
    for typed in [
        "dispatch to Cuesta: March to Almaraz",
        "DISPATCH TO CUESTA:March to Almaraz",
        "Despatch for Greg - March to Almaraz",
        "Dispatch to greg ortiz, March to Almaraz",
        "Please send a dispatch to General Cuesta: March to Almaraz",
        "Send a rider to Cuesta saying March to Almaraz",
        "dispatch Cuesta: March to Almaraz",
        "Dispatch to Gen. Cuesta at Merida: March to Almaraz",
        "2. Dispatch to spanish-cuesta; March to Almaraz",
        "*Dispatch to Cuesta:* March to Almaraz",
        "Dispatch to Cuesta\nMarch to Almaraz",
        "Dispatch to Cuesta.\n\nMarch to Almaraz\n",
        "courier to Cuesta \u{2014} March to Almaraz",
        "dispatch to Cuesta March to Almaraz",
        "Evening all. Dispatch to Cuesta: March to Almaraz",
    ] {
        let read = club.reading(typed);
        if read != (vec!["dispatch to spanish-cuesta: March to Almaraz".to_owned()], vec![]) {
            wrong.push((typed, read));
        }
    }

    for (typed, expected) in [
        (
            "dispatch to Hill and Venegas: Hurry",
            &["dispatch to british-hill, spanish-venegas: Hurry"][..],
        ),
        (
            "dispatch to Second Division: Hurry\nready",
            &["dispatch to british-hill: Hurry", "ready"],
        ),
        (
            "dispatch to Marshal Soult: Go home\nready\nThanks",
            &["dispatch to french-soult: Go home", "ready"],
        ),
        ("dispatch to the Spanish: Hurry", &["dispatch to spanish-cuesta, spanish-venegas: Hurry"]),
        (
            "dispatch to allies: Hurry",
            &["dispatch to spanish-cuesta, british-hill, spanish-venegas: Hurry"],
        ),
        (
            "dispatch to Hill: One\ndispatch to Fran: Two",
            &["dispatch to british-hill: One", "dispatch to spanish-venegas: Two"],
        ),
        (
            "dispatch to Hill: Come.\nHold Plasencia.\nHelp!\nYour servant, Wellesley",
            &[
                "dispatch to british-hill: Come. ¶ Hold Plasencia. ¶ Help! ¶ Your servant, Wellesley",
            ],
        ),
        (
            "dispatch to Hill: Come\n\nWellesley halt",
            &["dispatch to british-hill: Come", "Wellesley halt"],
        ),
        (
            "Wellesley halt. Dispatch to Hill: march to Lisbon",
            &["Wellesley halt", "dispatch to british-hill: march to Lisbon"],
        ),
        (
            "gazette: Rise!\ndispatch to Hill: Come",
            &["dispatch to british-hill: Come", "gazette: Rise!"],
        ),
        (
            "dispatch to Hill: Ring 07700 900123 or a@home.test\nRegards,\nArthur Smith\n4 Mill Lane",
            &["dispatch to british-hill: Ring [number] or [address]"],
        ),
        ("dispatch Wellesley to Plasencia", &["march Wellesley to Plasencia"]),
        ("dispatch to the umpire: May I?", &["tell umpire: May I?"]),
    ] {
        let read = club.reading(typed);
        if read.0 != expected || !read.1.is_empty() {
            wrong.push((typed, read));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_dispatch_that_cannot_go_holds_the_turn_and_none_of_it_is_obeyed() {
    let mut club = tagus(1, &[]);
    for (typed, why) in [
        ("dispatch to Napoleon: March to Plasencia\nHalt", "not clear who \"Napoleon\" is"),
        ("dispatch to Wellesley: March to Plasencia", "You command Wellesley yourself"),
        ("dispatch to everyone: March to Plasencia", "would go to the enemy too"),
        ("dispatch to Cuesta:", "was empty"),
        (&format!("dispatch to Cuesta: {}", "Sir. ".repeat(1100)), "5,000 characters"),
    ] {
        let (orders, asked) = club.reading(typed);
        assert!(
            orders.is_empty() && asked.len() == 1 && asked[0].contains(why),
            "{orders:?} {asked:?}"
        );
    }
}

#[test]
fn an_order_straight_under_a_dispatch_is_asked_about() {
    let mut club = tagus(1, &[]);
    let typed = "dispatch to Cuesta: I am coming.\nmarch Wellesley to Plasencia\nready";
    let question = only_to(&club.write(ARTHUR, typed), ARTHUR);
    assert_says(&question, "neither obeyed nor sent");
    assert!(club.waiting_for().contains(&"british-wellesley".to_owned()));

    club.answer(&question, "yes");
    club.turn(&[]);
    let orders = ["dispatch to spanish-cuesta: I am coming.", "march Wellesley to Plasencia"];
    assert_eq!(club.orders(1, "british-wellesley"), orders);
}

#[test]
fn a_dispatch_alone_does_not_finish_a_turn_and_can_be_cancelled() {
    let mut club = tagus(1, &[]);
    club.write(ARTHUR, "dispatch to Cuesta: I am coming.");
    assert!(club.waiting_for().contains(&"british-wellesley".to_owned()));

    club.write(ARTHUR, "Wellesley avoid\nPlease cancel my dispatch");
    club.turn(&[]);
    assert_eq!(club.orders(1, "british-wellesley"), ["Wellesley avoid"]);
}

#[test]
fn tell_reaches_only_the_umpire_and_those_at_hand_and_offers_a_dispatch_for_the_rest() {
    let mut club = tagus(1, &["battles=table"]);
    let letters = |mails: &[Mail]| {
        mails
            .iter()
            .filter(|mail| mail.is(Kind::Letter))
            .map(|mail| mail.to.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(letters(&club.write(ARTHUR, "tell Hill: Dinner at six.")), [ROWLAND]);
    assert_eq!(letters(&club.write(ARTHUR, "tell umpire: Is this fair?")), [OWNER]);
    assert!(letters(&club.write(ARTHUR, "tell all: Good luck")).is_empty());

    let mails = club.write(ARTHUR, "Tell Cuesta that I am coming\n\nready");
    assert!(letters(&mails).is_empty());
    let refusal = only_to(&mails, ARTHUR);
    assert_says(&refusal, "word goes by rider");
    assert_says(&refusal, "dispatch to Cuesta: I am coming");
    club.answer(&refusal, "yes");

    club.turn(&[(FRAN, "march Venegas to Toledo"), (ROWLAND, "march Hill to Lisbon")]);
    assert_eq!(club.orders(1, "british-wellesley"), ["dispatch to spanish-cuesta: I am coming"]);
    assert!(letters(&club.write(ARTHUR, "tell Hill: Come back.")).is_empty());

    // Two who are to meet at a real table must be able to fix a day.
    assert_eq!(letters(&club.write(FRAN, "tell Claude: Is Friday good?")), [CLAUDE]);
    assert!(letters(&club.write(FRAN, "tell Nick: Is Friday good?")).is_empty());
    assert_says(
        &only_to(&club.write(FRAN, "dispatch to Cuesta: We won"), FRAN),
        "answering a battle",
    );

    club.host("g", Override::End);
    assert_eq!(letters(&club.write(ARTHUR, "tell Soult: Well played.")), [NICK]);
}

#[test]
fn a_proclamation_and_a_battle_are_public_a_turn_late() {
    let mut club = tagus(1, &["battles=bots", "publish_battles=true"]);
    let mails = club.turn(&[(FRAN, "gazette: Rise, Spain!\n\nmarch Venegas to Toledo")]);
    assert!(mails.iter().all(|mail| mail.to == FRAN || !mail.says("Rise, Spain")));
    assert!(!club.site_has("Rise, Spain") && !club.site_has("battle of Toledo"));

    club.turn(&[]);
    assert_says(&club.report(CY), "Rise, Spain!");
    assert!(club.site_has("Rise, Spain") && club.site_has("battle of Toledo"));
}

/// All that one player is sent for a turn of these orders and for asking everything, and the site.
fn shown_to(player: &str, orders: &[(&str, &str)]) -> (Vec<Opened>, BTreeMap<PathBuf, Vec<u8>>) {
    let mut club = tagus(1, &["battles=bots"]);
    club.turn(orders);
    assert_says(&club.report(player), "It is turn 2");

    let everybody = "Cuesta Venegas Wellesley Hill Victor Soult Sebastiani Vanguard".split(' ');
    let fishing = everybody.map(|name| format!("everyone join {name}\neveryone pursue {name}\n"));
    for typed in ["status", "suggest", "resend", &(fishing.collect::<String>() + "preview"), "draw"]
    {
        club.write(player, typed);
    }

    let mails = club.postman.delivered.iter().filter(|mail| mail.to == player);
    (mails.map(|mail| mail.opened.clone()).collect(), club.site())
}

#[test]
fn what_is_done_far_off_changes_none_of_a_players_mails_and_nothing_in_the_archive() {
    let south = [
        (GREG, "march Cuesta to Seville"),
        (FRAN, "detach 9 from Venegas as Vanguard\n\ndispatch to Soult: Hello\n"),
    ];
    let north =
        [(ROWLAND, "merge Second Division into Wellesley"), (NICK, "march Soult to Valladolid")];

    // A war must wait for its battles, so only where they are, and how they go, can be hidden.
    let at_toledo = [(FRAN, "march Venegas to Toledo")];
    let at_cordoba = [(CLAUDE, "march Sebastiani to Cordoba")];

    for (player, one, other) in
        [(ARTHUR, &south[..], &[][..]), (GREG, &north, &[]), (NICK, &at_toledo, &at_cordoba)]
    {
        let ((mails, site), (other_mails, other_site)) =
            (shown_to(player, one), shown_to(player, other));
        assert!(mails.len() > 6 && mails.len() == other_mails.len());
        for (mail, other) in mails.iter().zip(&other_mails) {
            assert_eq!(mail.text, other.text);
            assert!(mail.html == other.html, "the maps of {:?} differ", mail.subject);
        }

        let changed = site.iter().filter(|(file, content)| other_site.get(*file) != Some(content));
        assert_eq!(changed.map(|(file, _)| file).collect::<Vec<_>>(), [] as [&PathBuf; 0]);
    }
}
