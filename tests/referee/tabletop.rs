//! A result from a real table is never lost, and cannot be gamed.

use crate::club::*;
use crate::wars::{TINY_WAR, at_alder};
use fieldpost::board::Seat;
use fieldpost::failure::Cause;
use fieldpost::post::Kind;
use fieldpost::referee::{NewGame, Override};

const BATTLE: &str = "g-alder";
const AMERICAN: &str = "american@game.test";
const CLAIM: &str = "result british won\nlost 8 from 1\nready";

fn on_the_table() -> Club {
    let mut club = at_alder();
    club.order(BATTLE, "american", "tabletop\nready");
    club.order(BATTLE, "british", "tabletop\nready");
    club
}

fn claimed() -> Club {
    let mut club = on_the_table();
    club.wait(hours(24 * 13));
    club.order(BATTLE, "british", CLAIM);
    club
}

/// A battle at Alder, in a war with these two players and this option.
fn at_alder_with(players: [&str; 2], setting: &str) -> Club {
    let mut club =
        Club::with(NewGame { settings: vec![setting.into()], ..new_game("g", TINY_WAR, &players) });
    club.order("g", "american", "ready");
    club.order("g", "british", "march Howe to Alder\nready");
    club
}

impl Club {
    #[track_caller]
    fn assert_table_result(&self, winner: &str, losses: &[u32]) {
        let outcome = self.outcomes().remove(0);
        assert!(self.game(BATTLE).verdict.unwrap().text.contains("real table"));
        assert_eq!(outcome.winner, Some(Seat::new(winner)));
        assert_eq!(outcome.losses.into_values().collect::<Vec<_>>(), losses);
    }
}

#[test]
fn silence_confirms_a_claim_after_a_full_period_and_a_reminder() {
    for answer in [None, Some("Hmm, let me look at my notes\nready")] {
        let mut club = claimed();
        if let Some(typed) = answer {
            assert_says(
                &only_to(&club.order(BATTLE, "american", typed), AMERICAN),
                "Reply \"confirm\"",
            );
        }

        assert!(only_to(&club.wait(hours(47)), AMERICAN).is(Kind::Reminder));
        assert_eq!(club.game(BATTLE).verdict, None);
        club.wait(hours(1));
        club.assert_table_result("british", &[8]);
        assert_eq!(club.waiting_for(), ["american", "british"], "nobody has missed a turn");
    }
}

#[test]
fn away_gives_one_period_more_and_no_escape() {
    for is_before_the_claim in [true, false] {
        let mut club = on_the_table();
        let mut mails = [("british", CLAIM), ("american", "away")];
        if is_before_the_claim {
            mails.reverse();
        }
        mails.into_iter().for_each(|(seat, typed)| drop(club.order(BATTLE, seat, typed)));
        club.order(BATTLE, "american", "away until 1 March");

        club.wait(hours(95));
        assert_eq!(club.game(BATTLE).verdict, None);
        club.wait(hours(2));
        club.assert_table_result("british", &[8]);
    }
}

#[test]
fn quitting_or_resigning_wipes_out_no_claim() {
    for typed in ["quit", "resign"] {
        let mut club = claimed();
        let question = club.order(BATTLE, "american", typed).remove(0);
        club.answer(&question, "confirm");
        club.assert_table_result("british", &[8]);
    }
}

#[test]
fn whoever_resigns_before_the_winner_has_reported_still_bears_the_losses() {
    for first in [None, Some("result british won\nready")] {
        let mut club = on_the_table();
        club.wait(hours(24 * 13 + 20));
        first.map(|typed| club.order(BATTLE, "american", typed));
        let question = club.order(BATTLE, "american", "resign").remove(0);
        club.answer(&question, "confirm");

        club.wait(hours(40));
        club.order(BATTLE, "british", "lost 8 from 1\nready");
        club.assert_table_result("british", &[8]);
    }
}

#[test]
fn a_resignation_stands_if_the_winner_has_nothing_to_add() {
    let mut club = on_the_table();
    let question = club.order(BATTLE, "american", "resign").remove(0);
    club.answer(&question, "confirm");
    club.order(BATTLE, "american", "result american won\nready");

    club.wait(hours(24 * 5));
    assert_eq!(club.outcomes()[0].winner, Some(Seat::new("british")));
}

#[test]
fn a_battle_that_was_resigned_cannot_be_drawn() {
    let mut club = on_the_table();
    let question = club.order(BATTLE, "american", "resign").remove(0);
    club.answer(&question, "confirm");

    let answer = club.order(BATTLE, "british", "draw").remove(0);
    assert_says(&answer, "cannot be drawn");
    club.answer(&answer, "confirm");

    club.wait(hours(24 * 5));
    assert_eq!(club.outcomes()[0].winner, Some(Seat::new("british")));
}

#[test]
fn losses_that_stay_disputed_are_averaged_and_a_second_claim_cannot_move_the_average() {
    for (answer, lost) in
        [(None, 5), (Some("lost 24 from 1\nready"), 5), (Some("confirm\nready"), 2)]
    {
        let mut club = claimed();
        club.order(BATTLE, "american", "lost 2 from 1\nready");
        let _ = match answer {
            Some(typed) => club.order(BATTLE, "british", typed),
            None => club.wait(hours(49)),
        };
        club.assert_table_result("british", &[lost]);
    }
}

#[test]
fn a_result_that_crosses_the_others_is_kept_and_confirms_nothing_unseen() {
    let mut club = on_the_table();
    let rosters = club.report_of(BATTLE, "american");
    club.order(BATTLE, "british", CLAIM);
    club.answer(&rosters, "result british won\nready");
    club.wait(hours(1));
    assert_eq!(club.game(BATTLE).verdict, None);

    club.order(BATTLE, "american", "ready");
    club.assert_table_result("british", &[8]);
}

fn dispute(club: &mut Club) -> Vec<Mail> {
    club.order(BATTLE, "american", "result american won\nlost 4 from 1\nready");
    club.order(BATTLE, "british", "result british won\nready")
}

#[test]
fn an_owner_with_no_seat_rules_on_a_disputed_winner() {
    let mut club = claimed();
    let request = only_to(&dispute(&mut club), OWNER);
    assert_says(&request, "Your ruling is wanted");

    assert_says(&only_to(&club.answer(&request, "What a pair!"), OWNER), "named no winner");
    club.post(&request, "eve@else.test", "result british won");
    club.answer(&request, "Result: American won");
    club.assert_table_result("american", &[6]);
    assert_says(&only_to(&club.answer(&request, "result draw"), OWNER), "has been settled");

    club.host("g", Override::End);
    club.verify();
}

#[test]
fn with_no_ruling_bots_fight_and_the_gazette_prints_both_claims() {
    let mut silent_owner = claimed();
    dispute(&mut silent_owner);
    silent_owner.wait(hours(49));

    let mut playing_owner =
        at_alder_with(["american=owner@game.test", "british=bob@game.test"], "last_turn=3");
    playing_owner.all_answer("g", "tabletop\nready");
    playing_owner.order(BATTLE, "british", CLAIM);
    dispute(&mut playing_owner);

    for mut club in [silent_owner, playing_owner] {
        let gazette = club.report_of("g", "british");
        assert_says(&gazette, "With no agreement, bots fought");
        assert_says(&gazette, "British commander claims that the British won");
        assert_says(&gazette, "American commander claims that the Americans won");

        club.host("g", Override::End);
        club.verify();
    }
}

#[test]
fn a_claim_that_cannot_be_delivered_is_not_confirmed_by_silence() {
    let mut club = on_the_table();
    club.postman.troubles.insert(AMERICAN.into(), Cause::NoSuchAddress.because("550 no such user"));
    club.order(BATTLE, "british", CLAIM);

    assert_says(&only_to(&club.wait(hours(49)), OWNER), "Your ruling is wanted");
    assert_eq!(club.game(BATTLE).verdict, None);
}

#[test]
fn bots_fight_after_table_days_with_no_result_whoever_says_ready() {
    let mut club =
        at_alder_with(["american=ann@game.test", "british=bob@game.test"], "table_days=5");
    club.all_answer("g", "tabletop\nready");
    club.all_answer("g", "ready");
    club.wait(hours(24 * 5 - 1));
    assert_eq!(club.game(BATTLE).verdict, None);

    club.wait(hours(2));
    assert_says(&club.report_of("g", "british"), "No result came from the table");
}

#[test]
fn a_commander_who_has_not_said_is_asked() {
    for (wish, next) in [("tabletop", "your own table"), ("by mail", "Orders due")] {
        let mut club = at_alder();
        club.order(BATTLE, "british", &format!("{wish}\nready"));
        let asked = only_to(&club.order(BATTLE, "american", "See you Thursday\nready"), AMERICAN);
        assert_says(&asked, &format!("To agree, reply \"{wish}\""));

        club.answer(&asked, &format!("{wish}\nready"));
        assert_says(&club.report_of(BATTLE, "british"), next);
        assert_eq!(club.game(BATTLE).waiting_for.len(), 2);
    }
}

#[test]
fn a_wish_that_a_person_or_a_bot_declines_is_explained() {
    for typed in ["ready", "away"] {
        let mut club = at_alder();
        club.order(BATTLE, "american", typed);
        club.order(BATTLE, "british", "tabletop\nready");
        if typed == "ready" {
            club.order(BATTLE, "american", typed);
        }
        assert_says(
            &club.report_of("g", "british"),
            "on a real table, but the other did not agree",
        );
    }
}

#[test]
fn under_built_in_rules_bots_fight_a_battle_that_both_leave_to_the_dice() {
    let mut club =
        at_alder_with(["american=ann@game.test", "british=bob@game.test"], "battles=table");
    assert_says(&club.report_of(BATTLE, "american"), "is to be fought on your own table");

    club.order(BATTLE, "american", "dice\nready");
    club.order(BATTLE, "british", "Dice.\nready");
    assert_says(&club.report_of("g", "british"), "Both commanders said \"dice\", so bots fought");

    club.host("g", Override::End);
    club.verify();
}
