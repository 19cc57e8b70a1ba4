//! Machines that answer mail can neither keep a loop going nor give an order.

use crate::club::*;

/// Answers all that comes to Bob from these mails on, until the mail stops; says how many rounds that took.
fn respond(club: &mut Club, mut mails: Vec<Mail>, answer: impl Fn(&Mail) -> String) -> usize {
    for round in 0..100 {
        mails.retain(|mail| mail.to == BOB);
        if mails.is_empty() {
            return round;
        }
        mails.iter().for_each(|mail| club.post(mail, BOB, &answer(mail)));
        mails = club.run();
    }
    panic!("the loop never ended");
}

#[test]
fn an_unmarked_auto_responder_gets_one_reply_a_step() {
    let mut club = Club::in_battle();
    let report = club.report(BOB);
    assert_eq!(
        respond(&mut club, vec![report], |_| "I am out of the office until 24 March.".into()),
        2
    );
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}

#[test]
fn one_that_echoes_our_mail_gives_no_order() {
    let mut club = Club::in_battle();
    let mut mails = club.write(BOB, "help");
    mails.push(club.report(BOB));
    assert_eq!(
        respond(&mut club, mails, |mail| format!("Your message:\n\n{}", mail.opened.text)),
        2
    );
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}

#[test]
fn one_that_happens_to_say_a_command_meets_the_cap_which_stops_no_report_or_order() {
    let mut club = Club::in_battle();
    let report = club.report(BOB);
    assert_eq!(respond(&mut club, vec![report.clone()], |_| "Help".into()), 5);
    let never_the_same =
        |mail: &Mail| format!("Help\nTra{}", "la".repeat(mail.at.timestamp() as usize % 99));
    assert_eq!(respond(&mut club, vec![report], never_the_same), 30);
    assert!(club.write(BOB, "2 forward\nready\ntell red: hello").is_empty());
    only_to(&club.write(ANN, "ready"), BOB);
    assert_eq!(club.orders(2, "blue"), ["2 forward"]);
}

#[test]
fn one_whose_words_look_like_a_mistake_still_counts_as_silent() {
    let mut club = Club::in_battle();
    for _ in 0..2 {
        let report = club.report(BOB);
        respond(&mut club, vec![report], |_| "Please forward your mail to desk 2".into());
        club.write(ANN, "ready");
        club.wait(hours(49));
    }
    assert_eq!((club.step(), club.waiting_for()), (3, vec!["red".to_owned()]));
}

#[test]
fn marked_automatic_mail_and_our_own_are_dropped() {
    let mut club = Club::in_battle();
    let reply = club.compose(&club.report(BOB), BOB, "ready");
    let own = club.report(BOB).raw.to_vec();
    club.inbox
        .mails
        .extend([[b"Auto-Submitted: auto-replied\r\n".as_slice(), &reply].concat(), own]);
    assert!(club.run().is_empty());
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}

#[test]
fn a_flood_of_forged_mail_draws_few_answers_and_leaves_the_player_their_receipts() {
    let mut club = Club::in_battle();
    let answers: usize =
        (0..40).map(|number| club.write_fresh(ANN, &format!("ready\n{number}")).len()).sum();
    assert_eq!(answers, 4);
    only_to(&club.write(ANN, "2 forward"), ANN);
}

#[test]
fn the_other_player_can_finish_a_game_against_an_auto_responder() {
    let mut club = Club::with(duel());
    for _ in 0..20 {
        if !club.is_over() && club.write(ANN, "ready").len() < 2 {
            let mails = club.wait(hours(49));
            respond(&mut club, mails, |_| "Gone fishing.".into());
        }
    }
    assert!(club.is_over());
}
