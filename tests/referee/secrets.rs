//! Nobody can foresee the dice unawares, or learn which of the enemy's seats has troops.

use crate::club::*;
use crate::wars::{TINY_WAR, at_alder, war};
use fieldpost::archive;
use fieldpost::games::REGISTRY;
use fieldpost::referee::{NewGame, Override};

#[test]
fn the_opening_mail_of_a_seeded_game_says_that_anyone_can_foresee_its_dice() {
    assert_says(&Club::with(duel()).report(ANN), "anyone can foresee");
    assert!(!Club::with(NewGame { seed: None, ..duel() }).report(ANN).says("foresee"));
}

#[test]
fn a_restored_war_and_its_battle_go_on_under_a_fresh_secret_and_still_verify() {
    let mut club = at_alder();
    club.store().backup(&club.dir.path().join("copy.db")).unwrap();
    club.play_out("g");
    let first_time = club.store().steps("g-alder", 1).unwrap();

    club.restart_from("copy.db");
    let mails = club.host("g", Override::Resume);
    let fresh = club.game("g").fresh_secrets.remove(0).secret;
    assert_eq!(mails.len(), 3);
    for mail in &mails {
        assert!(mail.says(&fresh.commitment()) && !mail.says(&fresh.reveal()));
    }

    club.play_out("g");
    let rolls = |steps: Vec<fieldpost::engine::Step>| {
        steps.into_iter().flat_map(|step| step.rolls).collect::<Vec<_>>()
    };
    assert_ne!(rolls(club.store().steps("g-alder", 1).unwrap()), rolls(first_time));
    assert_says(&club.report_of("g", "british"), &fresh.reveal());

    let export = archive::export(&club.record()).unwrap();
    let checked = archive::verify(&REGISTRY, &export).unwrap();
    assert_eq!(checked.fresh_commitments, [(2, fresh.commitment())]);
    assert!(archive::verify(&REGISTRY, &export.replace(&fresh.reveal(), &"0".repeat(64))).is_err());
}

#[test]
fn the_enemy_is_sent_the_same_whichever_of_a_sides_seats_was_awaited() {
    let sent_to_the_enemy = |orders: &str| {
        // The armies are far apart, so that a stand-in's first marches are not seen.
        let scenario = TINY_WAR.replace("last_turn = 3", "last_turn = 6");
        let scenario = [("Alder", "Dale"), ("Birch", "Elm"), ("Cedar", "Fern")].iter().fold(
            scenario,
            |text, (west, east)| {
                let road = format!("{{ from = '{west}', to = '{east}', turns = 6 }}");
                text.replace(
                    &format!("\"{west}\", \"{east}\""),
                    &format!("'{west}'], {road}, ['{east}'"),
                )
            },
        );
        let mut club = Club::with(war(&scenario, &["american", "british", "british-2"]));
        club.order("g", "british", "ready");
        assert!(club.order("g", "british-2", orders)[0].says("Orders received"));

        club.order("g", "american", "ready");

        for _ in 0..2 {
            club.order("g", "american", "status\nready");
            club.wait(hours(49));
        }
        club.order("g", "american", "status");

        let mails = club.postman.delivered.iter().filter(|mail| mail.to == "american@game.test");
        mails.map(|mail| mail.opened.text.clone()).collect::<Vec<_>>()
    };
    assert_eq!(sent_to_the_enemy("give Fraser to british\nready"), sent_to_the_enemy("ready"));
}

#[test]
fn an_order_to_one_saint_is_no_letter_to_the_enemys() {
    let hudson = fieldpost::games::REGISTRY.built_in("hudson-1777").unwrap();
    let mut club = Club::with(war(hudson, &["american", "british"]));

    for saint in ["St.", "St", "Saint"] {
        let mails = club.order("g", "british", &format!("Tell {saint} Leger to march to Albany"));
        assert!(mails.iter().all(|mail| mail.to == "british@game.test"), "{saint}");
        assert!(mails[0].says("St. Leger marches to Albany"), "{saint}");
    }
}
