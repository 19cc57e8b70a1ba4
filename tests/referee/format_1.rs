//! A folder that the first release left in mid-step goes on under this one.
//! `tests/formats/format-1/make.py` says what is in it.

use crate::club::*;
use fieldpost::archive;
use fieldpost::board::Seat;
use fieldpost::games::REGISTRY;
use fieldpost::post::{self, Kind};
use std::io::Read;
use std::{fs, path::PathBuf, sync::Arc};

fn data(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/formats/format-1").join(name)
}

/// The old folder, before this release has run in it. Most deadlines are two hours off.
fn old_club() -> Club {
    let mut club = Club::new();
    fs::copy(data("fieldpost.db"), club.dir.path().join("old.db")).unwrap();
    club.restart_from("old.db");
    club
}

/// A mail that the first release sent, such as "rug.ann.report".
fn old_mail(club: &Club, name: &str) -> Mail {
    let raw = fs::read(data(&format!("mails/{name}.eml"))).unwrap();
    let to = if name.contains(".ann.") { ANN } else { BOB };
    Mail {
        to: to.into(),
        at: club.world.now(),
        opened: post::open(&raw).unwrap(),
        raw: Arc::new(raw),
    }
}

fn answer_old(club: &mut Club, name: &str, typed: &str) -> Vec<Mail> {
    club.answer(&old_mail(club, name), typed)
}

fn receipt(mails: &[Mail], game: &str, to: &str) -> Mail {
    let is_it = |mail: &&Mail| mail.is(Kind::Receipt) && mail.opened.game.as_deref() == Some(game);
    only_to(&mails.iter().filter(is_it).cloned().collect::<Vec<_>>(), to)
}

/// Plays a top game to its end, and checks that it verifies and has a page in the archive.
/// Its first `old_steps` steps, those of its battles included, were played under version 1.
fn finish(club: &mut Club, game: &str, old_steps: usize) {
    club.play_out(game);

    let record = club.store().record(game).unwrap().unwrap();
    let checked = archive::verify(&REGISTRY, &archive::export(&record).unwrap()).unwrap();
    assert_eq!(checked.not_replayed.values().sum::<usize>(), old_steps);
    assert!(checked.steps > old_steps);

    let site = club.build_site();
    let mut pages = fs::read_dir(site.join("games")).unwrap().map(|entry| entry.unwrap().path());
    let is_its = |page: &PathBuf| page.file_name().unwrap().to_str().unwrap().starts_with(game);
    let exported = fs::read_to_string(pages.find(is_its).unwrap().join("record.json")).unwrap();
    archive::verify(&REGISTRY, &exported).unwrap();
}

#[test]
fn the_database_is_copied_aside_as_it_was() {
    let club = old_club();
    let copy = rusqlite::Connection::open(club.dir.path().join("old.db.format-1")).unwrap();
    let number = |sql| copy.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap();

    assert_eq!(number("PRAGMA user_version"), 1);
    assert_eq!(number("SELECT count(*) FROM states"), 12);
    assert_eq!(number("SELECT count(*) FROM bodies"), 3);
}

#[test]
fn orders_on_file_get_a_fresh_receipt_and_every_game_a_full_period_once() {
    let mut club = old_club();
    let began = club.world.now();
    let mails = club.run();

    assert_says(&receipt(&mails, "battle", ANN), "has read your orders again");
    assert_says(&receipt(&mails, "battle", BOB), "move 23 to Z99");
    assert_says(
        &receipt(&mails, "rug", ANN),
        "a bot commands every unit that you have given no order",
    );
    assert_says(&receipt(&mails, "war", ANN), "Scouts");
    for game in ["battle", "rug", "war", "by-mail-fort-edward", "unsent"] {
        assert!(club.status_of(game).game.deadline.unwrap() >= began + hours(48), "{game}");
    }
    assert!(club.status_of("tabletop-alder").game.deadline.unwrap() > began + hours(24 * 12));

    club.restart_from("old.db");
    assert!(club.run().is_empty());
}

#[test]
fn orders_that_were_ready_wait_until_their_writer_has_seen_how_they_are_now_read() {
    let mut club = old_club();
    answer_old(&mut club, "battle.bob.report", "ready");
    assert_eq!(club.status_of("battle").game.waiting_for, [Seat::new("american")]);

    club.wait(hours(49));
    assert_eq!(club.orders_in("battle", 3, "american"), ["move 3 to L3", "fire 7 at 22"]);
}

#[test]
fn a_battle_goes_on() {
    let mut club = old_club();
    answer_old(&mut club, "battle.bob.report", "move 23 to J6\nready");
    answer_old(&mut club, "battle.ann.report", "ready");

    assert_eq!(club.orders_in("battle", 3, "american"), ["move 3 to L3", "fire 7 at 22"]);
    assert_eq!(club.orders_in("battle", 3, "british"), ["move 22 to I6", "move 23 to J6"]);
    finish(&mut club, "battle", 3);
}

#[test]
fn a_rug_game_goes_on_and_an_old_question_can_be_confirmed() {
    let mut club = old_club();
    answer_old(&mut club, "rug.bob.report", "ready");
    answer_old(&mut club, "rug.ann.report", "ready");
    let orders = club.orders_in("rug", 3, "red");
    assert_eq!(orders[0], "1 forward, fire");
    assert!(orders.len() > 1, "the rest were delegated");

    answer_old(&mut club, "rug.bob.confirm", "confirm");
    assert_says(&club.report_of("rug", "red"), "Blue gave up");
    finish(&mut club, "rug", 3);
}

#[test]
fn a_war_goes_on() {
    let mut club = old_club();
    answer_old(&mut club, "war.bob.report", "ready");
    answer_old(&mut club, "war.ann.report", "ready");

    let orders = ["detach 6 from Morgan as Scouts", "march Scouts to Charlotte", "Greene avoid"];
    assert_eq!(club.orders_in("war", 2, "american"), orders);
    finish(&mut club, "war", 2);
}

#[test]
fn a_turn_can_be_undone_only_if_this_release_played_it() {
    let mut club = old_club();
    club.run();
    let undo = |club: &Club| club.daemon.umpire("war", &["undo".into()]);
    assert!(undo(&club).unwrap_err().to_string().contains("an older version of the rules"));

    let before = club.status_of("war").game.step;
    club.wait(hours(49));
    assert!(club.status_of("war").game.step > before);
    undo(&club).unwrap();
    club.run();
    finish(&mut club, "war", 2);
}

#[test]
fn a_battle_by_mail_goes_on_and_so_does_its_war() {
    let mut club = old_club();
    answer_old(&mut club, "by-mail-fort-edward.ann.report", "ready");
    answer_old(&mut club, "by-mail-fort-edward.bob.report", "ready");

    assert_eq!(club.status_of("by-mail-fort-edward").game.step, 2);
    finish(&mut club, "by-mail", 4 + 2);
}

#[test]
fn a_tabletop_result_can_be_confirmed() {
    let mut club = old_club();
    answer_old(&mut club, "tabletop-alder.ann.report", "confirm\nready");

    let verdict = club.status_of("tabletop-alder").game.verdict.unwrap();
    assert_eq!(verdict.winners, [Seat::new("british")]);
    finish(&mut club, "tabletop", 2 + 3);
}

#[test]
fn mail_in_the_outbox_goes_out_and_can_be_answered() {
    let mut club = old_club();
    let mails = club.run();

    assert_eq!(mails.iter().filter(|mail| mail.says("The host has added 1 day")).count(), 2);
    finish(&mut club, "unsent", 1);
}

#[test]
fn old_exports_verify_and_are_still_held_to_their_dice_and_seals() {
    let club = old_club();
    for game in ["old-battle", "old-rug", "old-war"] {
        let mut json = String::new();
        let file = fs::File::open(data(&format!("{game}.json.gz"))).unwrap();
        flate2::read::GzDecoder::new(file).read_to_string(&mut json).unwrap();

        let checked = archive::verify(&REGISTRY, &json).unwrap();
        assert_eq!(checked.not_replayed.values().sum::<usize>(), checked.steps);
        assert!(checked.rolls > 50, "{game}");

        let edited = json.replacen("\"turn\": 2", "\"turn\": 3", 1);
        assert!(
            format!("{:#}", archive::verify(&REGISTRY, &edited).unwrap_err()).contains("altered")
        );

        // The same game, exported afresh from the migrated database.
        let record = club.store().record(game).unwrap().unwrap();
        let again = archive::verify(&REGISTRY, &archive::export(&record).unwrap()).unwrap();
        assert_eq!((again.steps, again.rolls), (checked.steps, checked.rolls));
    }
}

#[test]
fn its_players_become_persons_who_have_held_their_seats_from_the_start() {
    let mut club = old_club();
    assert_eq!(club.persons(), ["Ann", "Bob"]);
    assert_eq!(club.tenures("rug"), ["red Ann 0..", "blue Bob 0..", "green bot 0.."]);
    assert_eq!(club.tenures("old-war"), ["american bot 0..", "british bot 0.."]);
    for game in ["battle", "war", "by-mail-fort-edward", "tabletop-alder"] {
        assert_eq!(club.tenures(game), ["american Ann 0..", "british Bob 0.."], "{game}");
    }

    assert!(club.write_fresh(BOB, "ready").iter().any(|mail| mail.says("Not obeyed")));
    club.start(new_game("g", SKIRMISH, &["red=bob@game.test", "blue=Cy <cy@game.test>"]));
    assert_eq!(club.persons(), ["Ann", "Bob", "Cy"]);
}

#[test]
fn a_player_whom_the_first_release_wrote_out_of_a_game_gets_their_steps_back() {
    let mut club = Club::new();
    let path = club.dir.path().join("old.db");
    fs::copy(data("fieldpost.db"), &path).unwrap();

    // As its `replace` would have left things, had Cy held the seat until step 1.
    let sql = "UPDATE mails SET address = 'cy@game.test', void = 1
               WHERE game = 'battle' AND address = 'bob@game.test' AND step < 1";
    rusqlite::Connection::open(&path).unwrap().execute(sql, []).unwrap();

    club.restart_from("old.db");
    let tenures = ["american Ann 0..", "british Player 3 0..1 Replaced", "british Bob 1.."];
    assert_eq!(club.tenures("battle"), tenures);
}

#[test]
fn its_war_takes_a_latecomer() {
    let mut club = old_club();
    let seat = "british-2=Cy <cy@game.test>".parse().unwrap();
    let mails = club.host("war", fieldpost::referee::Override::Replace(seat));
    assert_says(&only_to(&mails, CY), "How it began");
    finish(&mut club, "war", 2);
}
