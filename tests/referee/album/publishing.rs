//! What the archive and the story show, and taking things down.

use super::*;
use crate::camera::{photograph, pictures_in};
use fieldpost::referee::{HostCommand, Override};
use std::fs;

const ACCOUNT: &str = "account: A <b>famous</b> victory.";

impl Club {
    /// Whether the site, brought up to date, has Bob's account; and how many photographs it has.
    fn site_shows(&self) -> (bool, usize) {
        let files = files_under(&self.build_site());
        let text: String = files.iter().filter_map(|file| fs::read_to_string(file).ok()).collect();
        let photographs =
            files.iter().filter(|file| file.parent().unwrap().ends_with("photos")).count();

        assert!(!text.contains("<b>famous"));
        (text.contains("famous"), photographs)
    }
}

#[test]
fn the_fog_holds_until_the_war_is_over_and_then_the_story_has_them() {
    let mut club = on_the_table(&[]);
    club.bob_sends(&format!("{RESULT}\n{ACCOUNT}"), &[("a.jpg", &photograph(1))]);
    club.ann_agrees();
    assert_eq!(club.site_shows(), (false, 0));

    club.host("g", Override::End);
    assert_eq!(club.site_shows(), (true, 1));
    let story = only_to(&club.told(DI, "is attached"), DI).opened.attachments.remove(0).1;
    let story = String::from_utf8(story).unwrap();
    assert!(story.contains("famous") && story.contains("data:image/jpeg"));

    club.bob_sends("One more", &[("b.jpg", &photograph(2))]);
    assert_eq!(club.site_shows(), (true, 2));
}

#[test]
fn a_published_battle_is_shown_once_it_is_over_until_things_are_taken_down() {
    let mut club = on_the_table(&["publish_battles=true"]);
    let files = [("a.jpg", &photograph(1)[..]), ("b.jpg", &photograph(2))];
    let mails = club.bob_sends(&format!("{RESULT}\n{ACCOUNT}"), &files);
    assert_says(&only_to(&mails, BOB), "from then on, while the war runs");
    assert_eq!(club.site_shows(), (false, 0));

    club.ann_agrees();
    assert_eq!(club.site_shows(), (true, 2));

    let Item::Photograph { id, .. } = club.kept()[1] else { panic!() };
    assert_says(
        &only_to(&club.write(BOB, "Please take photo 2 down"), BOB),
        "taken down photograph 2",
    );
    assert_eq!(club.site_shows(), (true, 1));
    assert_eq!(club.store().picture(id).unwrap(), None);

    let by_host = HostCommand::TakeDown { game: BATTLE.into(), number: 1 };
    club.daemon.host_command(&by_host).unwrap();
    assert_says(&only_to(&club.run(), BOB), "The host has taken down your account 1");
    assert_eq!(club.site_shows(), (false, 1));
    assert!(club.daemon.host_command(&by_host).unwrap_err().to_string().contains("has no"));
}

#[test]
fn only_its_sender_takes_a_thing_down_and_a_quoted_copy_does_not_bring_it_back() {
    let mut club = after_the_battle();
    let files = [("a.jpg", &photograph(1)[..]), ("b.jpg", &photograph(2))];
    let shared = only_to(&club.bob_sends(ACCOUNT, &files), ANN);

    for (writer, typed) in
        [(ANN, "take down photograph 2"), (BOB, "take down photograph 1"), (BOB, "remove my photo")]
    {
        assert_says(&only_to(&club.write(writer, typed), writer), "Nothing was taken down");
    }
    club.write(BOB, "Take down my account.\ntake down 2 and 3");
    assert_eq!(club.kept(), []);

    let mails =
        club.answer_with(&shared, "Nice", &[("image001.jpg", &pictures_in(&shared.raw)[0])]);
    assert_says(&only_to(&mails, ANN), "it has been taken down");
    assert_eq!(club.kept(), []);
}

#[test]
fn what_is_taken_down_before_the_battle_ends_goes_to_nobody() {
    let mut club = on_the_table(&[]);
    club.bob_sends("", &[("a.jpg", &photograph(1))]);
    club.bob_sends(&format!("take down photograph 1\n{RESULT}"), &[]);
    club.ann_agrees();
    assert!(club.game(BATTLE).verdict.is_some() && club.told(ANN, "Photograph 1").is_empty());
}

#[test]
fn a_newcomer_cannot_take_down_what_the_seat_sent_before() {
    let mut club = after_the_battle();
    club.bob_sends(ACCOUNT, &[]);
    club.replace("british=Ed <ed@game.test>");

    let mails = club.write("ed@game.test", "take down account 1");
    assert_says(&only_to(&mails, "ed@game.test"), "Nothing was taken down");
    assert_eq!(club.kept().len(), 1);
}
