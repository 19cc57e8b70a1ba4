//! No player or stranger can use up the day's sending, or make one mail cost much.

use crate::club::*;
use crate::wars::{SIX, TINY_WAR, war};
use fieldpost::post::Kind;
use fieldpost::referee::{Budget, Override};

const TALKER: &str = "american@game.test";
const LAST_ANSWER: &str = "The last answer for now";

impl Club {
    fn with_budget(mails_a_day: u32) -> Club {
        let mut club = Club::new();
        club.budget = Budget::MailsADay(mails_a_day);
        club.restart();
        club
    }
}

/// A six-seat war called "g", and a duel between Ann and Bob called "h".
fn war_and_duel(mails_a_day: u32) -> Club {
    let mut club = Club::with_budget(mails_a_day);
    club.start(war(TINY_WAR, &SIX));
    club.start(new_game("h", SKIRMISH, &["red=ann@game.test", "blue=bob@game.test"]));
    club
}

fn reports(mails: &[Mail]) -> usize {
    mails.iter().filter(|mail| mail.is(Kind::Report)).count()
}

fn warnings(mails: &[Mail]) -> usize {
    mails.iter().filter(|mail| mail.says(LAST_ANSWER)).count()
}

/// Sends so many mails, which all lie in the mailbox at once.
fn flood(club: &mut Club, from: &str, count: u32, typed: impl Fn(u32) -> String) -> Vec<Mail> {
    let head = club.report(from).reply_with("Message-ID: <NUMBER@game.test>", "");
    let mail = |number: u32| head.replace("NUMBER", &number.to_string()) + &typed(number);
    club.inbox.mails.extend((0..count).map(|number| mail(number).into_bytes()));
    club.run()
}

#[test]
fn a_thousand_letters_delay_no_report_and_leave_the_others_their_answers() {
    let mut club = war_and_duel(500);
    let mails = flood(&mut club, TALKER, 1_000, |number| format!("tell all: Letter {number}"));
    assert!((60..=90).contains(&mails.len()), "{}", mails.len());
    assert_eq!(warnings(&mails), 1);
    assert_says(mails.iter().find(|mail| mail.says(LAST_ANSWER)).unwrap(), "was not passed on");

    assert_eq!(club.write("british@game.test", "tell all: Hush").len(), 6);
    assert!(only_to(&club.write(ANN, "preview"), ANN).is(Kind::Receipt));
    assert_eq!(reports(&club.all_ready(&[ANN, BOB])), 2);

    let six = SIX.map(|seat| format!("{seat}@game.test"));
    assert_eq!(reports(&club.all_ready(&six.each_ref().map(String::as_str))), 6);
    assert_eq!(club.store().unsent().unwrap(), 0);

    club.sleep(hours(25));
    assert_eq!(club.write(TALKER, "tell all: Good morning").len(), 6);
}

#[test]
fn every_way_of_causing_mail_counts_and_six_talkers_leave_some_for_a_seventh() {
    let floods: [fn(u32) -> String; 3] = [
        |number| ["away", "status"][number as usize % 2].to_owned(),
        |number| format!("preview\n\ntell all: Letter {number}"),
        |number| format!("away until {} March", number % 28 + 1),
    ];

    let mut club = war_and_duel(200);
    for (seat, typed) in SIX.iter().zip(floods.iter().cycle()) {
        let mails = flood(&mut club, &format!("{seat}@game.test"), 30, typed);
        assert!(mails.len() <= 45 && warnings(&mails) == 1, "{seat}: {}", mails.len());
    }

    assert_eq!(club.write(ANN, "tell blue: Noisy lot").len(), 2);
    assert_eq!(reports(&club.all_ready(&[ANN, BOB])), 2);
}

#[test]
fn ordinary_play_meets_no_limit_though_a_whole_game_takes_an_afternoon() {
    let mut club = Club::with_budget(150);
    club.start(duel());
    while !club.is_over() {
        for player in [ANN, BOB] {
            club.write(player, &format!("tell all: Now for step {}", club.step()));
            club.write(player, "preview");
        }
        club.all_ready(&[ANN, BOB]);
    }
    assert!(club.postman.delivered.len() > 50 && warnings(&club.postman.delivered) == 0);
}

#[test]
fn letters_in_one_mail_go_as_one_to_each_reader() {
    let mut club = war_and_duel(500);
    let to_all: String = (1..=20).map(|number| format!("tell all: Point {number}.\n\n")).collect();
    let mails = club.write(TALKER, &format!("{to_all}tell american-2: Between us."));

    assert_eq!(mails.len(), 6);
    let (ally, enemy) =
        (only_to(&mails, "american-2@game.test"), only_to(&mails, "british@game.test"));
    assert!(ally.says("Point 1.") && ally.says("Point 20.") && ally.says("Between us"));
    assert!(enemy.says("Point 20.") && !enemy.says("Between us"));
}

#[test]
fn a_letter_that_is_too_long_goes_to_nobody_and_its_writer_is_told_the_limit() {
    let mut club = Club::in_battle();
    let letter = |length: usize| format!("tell blue: {}", "z".repeat(length));
    only_to(&club.write(ANN, &letter(5_000)), BOB);

    let many_lines = format!("{}\n", "z".repeat(900)).repeat(900);
    for (typed, limit) in [
        (letter(5_001), "5,000 characters"),
        (letter(8_000_000), "5,000 characters"),
        (format!("{}\n\n{}", letter(3_000), letter(3_001)), "5,000 characters"),
        (format!("tell blue: {many_lines}"), "100,000 characters"),
    ] {
        let mails = club.write(ANN, &typed);
        assert!(mails.len() == 1 && mails[0].raw.len() < 50_000);
        assert_says(&only_to(&mails, ANN), limit);
    }
}

#[test]
fn forged_commands_draw_nothing_and_the_owners_real_one_is_obeyed() {
    let mut club = Club::in_battle();
    for number in 0..30 {
        let head = "Authentication-Results: mx.game.test; dmarc=fail header.from=game.test";
        let mail = format!("{head}\nFrom: {OWNER}\nTo: {REFEREE}\nSubject: {number}\n\nend g\n");
        assert!(club.deliver(mail).is_empty());
    }

    let question = only_to(&club.write_fresh(OWNER, "pause g"), OWNER);
    club.answer(&question, "confirm");
    assert!(club.status_of("g").paused.is_some());
}

#[test]
fn forgery_that_no_provider_marks_uses_up_nobodys_share() {
    let mut club = Club::with_budget(500);
    club.start(duel());
    let (report, mut mails) = (club.report(ANN), Vec::new());
    for number in 0..20 {
        mails.extend(club.write_fresh(OWNER, "end g"));
        mails.extend(club.write_fresh(ANN, &format!("ready\n{number}")));
        club.post(&report, "friend@game.test", "ready");
    }
    assert_eq!((mails.len(), warnings(&mails)), (10 + 4 + 10, 3));

    assert!(only_to(&club.write(ANN, "preview"), ANN).is(Kind::Receipt));
    let to_owner = mails.iter().rfind(|mail| mail.to == OWNER).unwrap();
    assert!(only_to(&club.answer(to_owner, "pause g"), OWNER).is(Kind::Confirm));
}

#[test]
fn a_command_that_is_confirmed_was_no_forgery() {
    let mut club = Club::in_battle();
    for _ in 0..12 {
        let question = only_to(&club.write_fresh(OWNER, "extend g 1h"), OWNER);
        assert_eq!(warnings(&club.answer(&question, "confirm")), 0);
    }
}

#[test]
fn the_end_of_the_budget_is_kept_for_reports_and_what_is_held_costs_no_time() {
    let mut club = Club::with_budget(50);
    club.start(duel());
    // The host's own commands are charged to nobody.
    for _ in 0..20 {
        club.host("g", Override::Extend(chrono::TimeDelta::minutes(1)));
    }
    assert_eq!(club.postman.delivered.len(), 40);

    assert_eq!(reports(&club.all_ready(&[ANN, BOB])), 2);
    let deadline = club.deadline();
    assert!(club.write(ANN, "9 forward").is_empty());

    club.sleep(hours(2));
    assert_says(&only_to(&club.run(), OWNER), "mails_a_day");
    club.sleep(hours(23));
    assert!(club.run().iter().any(|mail| mail.to == ANN && mail.is(Kind::Receipt)));
    assert!(club.deadline() > deadline + hours(24));
    club.run();
    assert!(club.store().alerts().unwrap().is_empty());
}

#[test]
fn no_more_than_the_budget_goes_in_any_day() {
    let mut club = Club::with_budget(5);
    for name in ["g", "h", "i", "j"] {
        club.start(new_game(name, SKIRMISH, &["red=ann@game.test", "blue=bob@game.test"]));
    }
    assert_eq!(club.postman.delivered.len(), 5);

    club.sleep(hours(25));
    assert_eq!(reports(&club.run()), 3);
}

#[test]
fn held_mail_goes_at_once_when_the_budget_is_raised_or_lifted() {
    for budget in [Budget::MailsADay(50), Budget::Unstated] {
        let mut club = Club::with_budget(1);
        club.start(duel());
        assert_eq!(club.store().unsent().unwrap(), 1);

        club.budget = budget;
        club.restart();
        assert_eq!(reports(&club.run()), 1);
        club.run();
        assert!(club.store().alerts().unwrap().is_empty());
    }
}

#[test]
fn the_story_follows_the_last_report_as_a_mail_of_its_own() {
    let mut club =
        Club::with(fieldpost::referee::NewGame { watchers: vec![address(CY)], ..duel() });
    let mails = club.write_and_confirm(ANN, "resign");

    for reader in [ANN, BOB, CY] {
        let theirs: Vec<&Mail> = mails.iter().filter(|mail| mail.to == reader).collect();
        let [report, story] = theirs[..] else { panic!("{} mails to {reader}", theirs.len()) };
        assert!(report.is(Kind::Report) && report.opened.attachments.is_empty());
        assert_eq!(story.opened.attachments[0].0, "g.html");
    }
    assert!(club.wait(hours(100)).is_empty());
}

#[test]
fn a_story_that_is_refused_or_bounces_does_no_other_harm() {
    for reply in
        ["552 5.3.4 Message too big", "552 5.2.2 Mailbox full", "550 5.7.1 Looks like spam"]
    {
        let mut club = Club::in_battle();
        let failure = fieldpost::failure::Cause::of_reply(reply).because(reply);
        club.postman.refuses_attachments = Some(failure);

        let mails = club.host("g", Override::End);
        assert_says(&club.report(ANN), &club.status_of("g").game.secret.reveal());
        let story = mails.iter().rfind(|mail| mail.to == BOB).unwrap();
        assert_says(story, "too large for a mail server");
        assert_eq!(club.stored_files(), 0);

        club.deliver(format!(
            "From: MAILER-DAEMON@game.test\nTo: {REFEREE}\nContent-Type: multipart/report; boundary=b\n\n--b\n\
             Content-Type: message/delivery-status\n\nAction: failed\nStatus: 5.1.1\n\n--b\n\
             Content-Type: message/rfc822\n\n{}\n--b--\n",
            String::from_utf8_lossy(&story.raw)
        ));
        assert!(club.wait(hours(24 * 6)).is_empty(), "{reply}");
        assert!(club.store().alerts().unwrap().is_empty() && club.store().unsent().unwrap() == 0);
    }
}

#[test]
fn a_mail_that_asks_too_much_is_read_in_part_and_holds_the_step() {
    let mut club =
        Club::with(new_game("g", "sweet-1969", &["american=ann@game.test", "british=bot"]));
    club.write(ANN, "ready");
    let (step, line) = (club.step(), (1..=8).map(|unit| format!("move {unit} to H{unit}; ")));
    let heavy = format!("{}\n", line.collect::<String>()).repeat(700);

    let stored = |club: &Club| club.status_of("g").game.progress.len();
    assert_says(&only_to(&club.write(ANN, &format!("ready\n{heavy}")), ANN), "too much");
    let after_one = stored(&club);
    assert_eq!(club.step(), step);

    club.write(ANN, &heavy);
    club.write(ANN, "move 3 to H3\npreview");
    assert!(stored(&club) < after_one / 4, "{} of {after_one}", stored(&club));
}
