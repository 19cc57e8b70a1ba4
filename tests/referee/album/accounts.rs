//! Where an account begins and ends.

use super::*;
use fieldpost::board::Seat;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

const TALE: &str = "It was a near thing, and the Guards saved it.";

fn account(paragraphs: &[&str]) -> Item {
    Item::Account(paragraphs.iter().map(ToString::to_string).collect())
}

#[track_caller]
fn assert_bob_won(club: &mut Club, typed: &str) {
    club.ann_agrees();
    let Some(outcome) = club.outcomes().into_iter().next() else {
        panic!("{typed}\n\n{}", club.told(BOB, "").last().unwrap().opened.text)
    };
    assert_eq!(outcome.winner, Some(Seat::new("british")), "{typed}");
    assert_eq!(outcome.losses.values().collect::<Vec<_>>(), [&8], "{typed}");
}

#[test]
fn a_result_counts_above_an_account_or_under_it() {
    for typed in [
        format!("{RESULT}\naccount: {TALE}"),
        format!(
            "Hello!\n\nMY ACCOUNT:\n\n{TALE}\n\n{RESULT}\n\nCheers,\nBob\n\nSent from my iPhone"
        ),
        format!("account: {TALE}\n{RESULT}"),
        format!("*Account:* {TALE}\n\nThe British won\nlost 8 from 1\nready"),
        format!(
            "result british won\n\nAccount of the battle \u{2013} {TALE}\n\nlost 8 from 1\nready"
        ),
    ] {
        let mut club = on_the_table(&[]);
        club.bob_sends(&typed, &[]);
        club.wait(hours(1));
        assert_eq!(club.kept(), [account(&[TALE])], "{typed}");
        assert_bob_won(&mut club, &typed);
    }
}

#[test]
fn an_accounts_lines_are_never_obeyed() {
    let lines = [
        "At noon it looked bad.",
        "The Americans won",
        "lost 20 from 1",
        "I resign",
        "away",
        "take down photograph 1",
    ];
    let typed = format!("{RESULT}\n\naccount:\n{}", lines.join("\n\n"));

    let mut club = on_the_table(&[]);
    only_to(&club.bob_sends(&typed, &[]), BOB);
    assert_eq!(club.kept(), [account(&lines)]);
    assert_bob_won(&mut club, &typed);
}

#[test]
fn a_result_that_may_be_part_of_the_account_is_asked_about() {
    let mut club = on_the_table(&[]);
    let typed = format!("account: {TALE}\nBritish won\nlost 8 from 1");
    let receipt = only_to(&club.bob_sends(&typed, &[]), BOB);
    assert_says(&receipt, "This stands in your account, so it was not obeyed");

    club.answer(&receipt, "yes\nready");
    club.wait(hours(1));
    assert_bob_won(&mut club, &typed);
}

#[test]
fn a_letter_or_an_order_for_the_war_is_not_published_with_an_account() {
    let mut club = after_the_battle();
    let typed = format!(
        "account: {TALE}\nFraser should march to Birch\nWrite to bob@game.test for more.\ntell Di: Strike at Cedar."
    );
    let mails = club.write(BOB, &typed);

    assert_eq!(club.kept(), [account(&[TALE, "Write to [address] for more."])]);
    assert_says(&only_to(&mails, DI), "Strike at Cedar");

    let mails =
        club.write(BOB, "account: And so to supper.\nHowe should march to Westby\nWe sang.");
    assert_says(&only_to(&mails, BOB), "neither obeyed nor shown");
    assert_says(&only_to(&mails, ANN), "We sang");
    assert!(!only_to(&mails, ANN).says("Westby"));
}

#[test]
fn a_signature_is_not_published_with_an_account() {
    for (foot, shown) in [
        ("\nKind regards,\nBob Jones\nJones & Son, 4 Mill Lane\n01632 960123", None),
        ("Cheers, Bob\nbob@example.org", None),
        ("\nBob, on +44 (0)1632 960-123", Some("Bob, on [number]")),
        ("Cheers rang along the line.", Some("Cheers rang along the line.")),
        (
            "We lost 1,200, 3,400 and 900 on 28.07.1809",
            Some("We lost 1,200, 3,400 and 900 on 28.07.1809"),
        ),
    ] {
        let mut club = after_the_battle();
        club.bob_sends(&format!("account: {TALE}\n{foot}"), &[]);

        let paragraphs: Vec<&str> = [TALE].into_iter().chain(shown).collect();
        assert_eq!(club.kept(), [account(&paragraphs)], "{foot}");
    }
}

#[test]
fn an_account_stays_text_and_does_nothing_when_it_comes_back() {
    let mut club = after_the_battle();
    let typed =
        "account: <script>alert(1)</script> <img src=x>\nresign\ngazette of lies\nThat was all.";
    let shared = only_to(&club.bob_sends(typed, &[]), ANN);
    assert!(shared.opened.html.contains("alert(1)") && !shared.opened.html.contains("<script"));

    let answer = only_to(&club.answer(&shared, "Ha!"), ANN);
    assert!(answer.opened.subject.contains("No orders found"));
    assert_eq!(club.kept().len(), 1);
}

#[test]
fn an_account_that_is_not_kept_is_answered_with_the_reason() {
    let mut club = after_the_battle();
    club.bob_sends(&format!("account: {TALE}"), &[]);

    let long = format!(
        "account:\n{}",
        "And then the guns spoke again, and again we stood.\n\n".repeat(130)
    );
    for (typed, reason) in [
        ("account:", "it was empty"),
        (&format!("Account: {TALE}"), "already, as account 1"),
        (&long, "over 6,000 characters"),
    ] {
        assert_says(&only_to(&club.bob_sends(typed, &[]), BOB), reason);
    }
    assert_says(&only_to(&club.write(DI, "account: I heard the guns."), DI), "no battle of yours");
    assert_says(&only_to(&Club::in_battle().write(ANN, "account: Fun!"), ANN), "only a campaign");
    assert_eq!(club.kept().len(), 1);
}

#[test]
fn under_a_finished_result_no_account_changes_the_orders() {
    let mut club = on_the_table(&[]);
    let reply =
        club.compose(&club.report_of(BATTLE, "british"), BOB, &format!("{RESULT}\naccount: TALE"));
    let reply = String::from_utf8(camera::with_files(&reply, &[])).unwrap();

    let line = "(result american won|lost 3 from 1|resign|ready|cancel all|yes|account:|:|\u{2014}|\\PC{0,30}|)";
    let config = Config { cases: 60, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));

    let result = runner.run(&proptest::collection::vec(line, 0..8), |lines| {
        let mail = reply.replace("TALE", &lines.join("\r\n"));
        let mail = fieldpost::post::read(mail.as_bytes(), Some(&our_address()));
        let read = club.referee().read_on_trial(&mail, club.world.now()).unwrap().unwrap();

        let orders = read.orders.iter().filter(|line| !line.starts_with("account:"));
        assert_eq!(orders.collect::<Vec<_>>(), RESULT.lines().collect::<Vec<_>>());
        assert!(read.asked.is_empty());
        Ok(())
    });
    result.unwrap();
}
