//! `invite` and `join`.

use crate::club::*;
use crate::wars::{TINY_WAR, at_alder, war};
use fieldpost::board::Seat;
use fieldpost::post::Kind;
use fieldpost::referee::{HostCommand, NewGame, Override, guests};
use fieldpost::store::Pause;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const DI: &str = "di@game.test";

impl Club {
    pub fn invite(&mut self, list: &str) -> Vec<Mail> {
        self.host("g", Override::Invite(guests(list).unwrap()))
    }

    fn refusal(&self, action: Override) -> String {
        let command = HostCommand::Override { game: "g".into(), action };
        self.daemon.host_command(&command).unwrap_err().to_string()
    }

    fn seats_of(&self, name: &str) -> Vec<String> {
        let held =
            self.tenures("g").into_iter().filter(|it| it.contains(name) && it.ends_with(".."));
        held.map(|tenure| tenure.split(' ').next().unwrap().to_owned()).collect()
    }
}

fn ann_against_a_bot() -> Club {
    Club::with(new_game("g", SKIRMISH, &["red=Ann <ann@game.test>", "blue=bot"]))
}

/// A war with a bot and four empty seats, and Di's invitation to it.
fn invited_to_a_war() -> (Club, Mail) {
    let mut club =
        Club::with(new_game("g", TINY_WAR, &["american=Ann <ann@game.test>", "british=bot"]));
    let invitation = only_to(&club.invite("Di <di@game.test>"), DI);
    (club, invitation)
}

#[test]
fn a_late_joiner_takes_over_from_a_bot_in_turn_4() {
    let mut club = ann_against_a_bot();
    (0..4).for_each(|_| drop(club.write(ANN, "ready")));

    let question = only_to(&club.write_fresh(OWNER, "Please invite g Cy <cy@game.test>."), OWNER);
    let invitation = only_to(&club.answer(&question, "confirm"), CY);
    assert_says(&invitation, "It is in turn 4");

    let mails = club
        .answer(&invitation, "Hi!\n\nYes please, I\u{2019}d love to join.\n\nSent from my iPhone");
    assert_says(&only_to(&mails, ANN), "Cy has taken the Blue seat");
    let hash = club.game("g").secret.commitment();
    for words in ["Orders due by", "The story so far", "Turn 3.", "miss two and a bot", &hash] {
        assert_says(&only_to(&mails, CY), words);
    }

    club.write(ANN, "ready");
    assert_eq!(club.waiting_for(), ["blue"]);
    club.write(CY, "2 face east\nready");
    assert_eq!(club.orders(5, "blue"), ["2 face east"]);

    club.play_out("g");
    club.verify();
    assert_eq!(club.tenures("g"), ["red Ann 0..", "blue bot 0..4 Replaced", "blue Cy 4.."]);
    for page in club.story_and_page(CY) {
        assert!(page.contains("Cy takes over the Blue seat from a bot"));
        assert!(page.contains("from turn 4") && !page.contains(CY));
    }
}

#[test]
fn an_empty_seat_of_a_war_gets_its_own_force_back_and_the_senior_keeps_the_rest() {
    let mut club = Club::with(war(TINY_WAR, &["american", "british"]));
    club.all_ready(&["american@game.test", "british@game.test"]);
    club.order("g", "british", "Howe avoid\nFraser avoid");
    let before = club.report_of("g", "american");

    let invitation = only_to(&club.invite(DI), DI);
    let welcome = only_to(&club.answer(&invitation, "join British 2 as Di"), DI);
    for words in ["Fraser", "Attack.", "Turn 1."] {
        assert_says(&welcome, words);
    }

    assert_says(&club.report_of("g", "british"), "passed to the command of british-2");
    assert!(!club.report_of("g", "american").says("passed to the command"));

    club.answer(&welcome, "march Fraser to Eastby\nready");
    club.order("g", "british", "ready");
    club.answer(&before, "Lee avoid\nready");
    assert_eq!(club.orders(3, "british-2"), ["march Fraser to Eastby"]);
    assert_eq!(club.orders(3, "british"), ["Howe avoid"]);
    assert_eq!(club.orders(3, "american"), ["Lee avoid"]);

    club.write_and_confirm(DI, "resign");
    club.play_out("g");
    club.verify();
    assert_eq!(club.tenures("g")[2], "british-2 Di 2..4 Resigned");
    assert!(club.story_and_page(DI).iter().all(|page| page.contains("Di joins")));
}

#[test]
fn replace_fills_an_empty_seat_even_while_the_war_waits_for_a_battle() {
    let mut club = at_alder();
    let deadline = club.game("g-alder").deadline;
    only_to(&club.replace("american-3=Di <di@game.test>"), DI);
    assert_eq!(club.game("g-alder").deadline, deadline);

    club.all_answer("g", "ready");
    assert!(club.waiting_for().contains(&"american-3".to_owned()));
    club.play_out("g");
    club.verify();

    let rug = Club::in_battle().refusal(Override::Replace("green=bot".parse().unwrap()));
    assert!(rug.contains("no seat \"green\""), "{rug}");
}

#[test]
fn a_resigned_seat_can_be_taken_up_again() {
    let mut club = Club::with(war(TINY_WAR, &["american", "british", "british-2"]));
    club.write_and_confirm("british-2@game.test", "resign");
    let mails = club.replace("british-2=Di <di@game.test>");

    assert_says(&only_to(&mails, "british-2@game.test"), "last mail");
    assert_eq!(club.tenures("g")[2..], ["british-2 Player 3 0..1 Resigned", "british-2 Di 2.."]);
    assert!(club.waiting_for().contains(&"british-2".to_owned()));
}

#[test]
fn a_latecomer_keeps_the_seat_when_the_turn_before_is_undone() {
    let umpire = Some(address(CY));
    let mut club = Club::with(NewGame { umpire, ..war(TINY_WAR, &["american", "british"]) });
    club.all_ready(&["american@game.test", "british@game.test"]);
    let mails = club.replace("british-2=Di <di@game.test>");
    assert!(mails.iter().any(|mail| mail.to == CY && mail.says("seat to Di")));

    club.write(CY, "undo");
    assert_says(&club.report(DI), "turn 1 of 3");
    assert_eq!(club.waiting_for(), ["american", "british", "british-2"]);

    club.play_out("g");
    club.verify();
    assert_eq!(club.seats_of("Di"), ["british-2"]);
}

#[test]
fn a_club_signs_up_before_the_war_begins() {
    let guests =
        guests("Ann <ann@game.test>; Bob <bob@game.test>, cy@game.test ann@game.test").unwrap();
    let mut club = Club::new();
    let done = club.start(NewGame { guests, ..new_game("g", TINY_WAR, &[]) });
    assert!(done.contains("invited 3 people"), "{done}");

    let invitations = club.postman.delivered.clone();
    for guest in [ANN, BOB, CY] {
        club.answer(&only_to(&invitations, guest), "Join");
    }
    let told = club.postman.delivered.iter().rfind(|mail| mail.to == OWNER).unwrap().clone();
    assert_says(&told, "cy@game.test has taken the American-2 seat of g");
    club.wait(hours(100));
    assert_eq!(club.status_of("g").paused, Some(Pause::Host));

    let question = only_to(&club.answer(&told, "resume g"), OWNER);
    club.answer(&question, "confirm");
    assert_eq!(club.waiting_for(), ["american", "british", "american-2"]);
    club.play_out("g");
    club.verify();
}

#[test]
fn a_seat_is_asked_for_in_many_ways() {
    for (typed, seat) in [
        ("JOIN", "british"),
        ("join british-3, please", "british-3"),
        ("I'll join the Americans!", "american-2"),
        ("Thanks for asking. Join as American 3.", "american-3"),
        ("I would like to join the Brittish side", "british"),
        ("join. See you on Friday", "british"),
        ("join american2 as Di", "american-2"),
        ("Ooh yes please! I'd like to play the Americans if nobody minds.\n\nDi", "american-2"),
        ("Count me in, I\u{2019}ll take the British.", "british"),
        ("Sorry I'm late! Can I join on Ann's side?", "american-2"),
        ("join Ann", "american-2"),
        ("Join british-2. See you on Friday, but not before 8", "british-2"),
        ("I'd love to join. I'll take the Americans.", "american-2"),
        ("Count me in! Can't wait.", "british"),
    ] {
        let (mut club, invitation) = invited_to_a_war();
        club.answer(&invitation, typed);
        assert_eq!(club.seats_of("Di"), [seat], "{typed}");
    }
}

#[test]
fn a_name_is_taken_without_the_manners_round_it() {
    for (typed, name) in [
        ("Join british as Bob please\n\nCheers", "Bob"),
        ("join as Bob, and thank you for asking", "Bob"),
        ("join as Col. J. Smith. See you on Friday!", "Col. J. Smith"),
        ("Count me in, I'll take the British. Call me Bob.", "Bob"),
        ("join\nCall me tomorrow", "Di"),
    ] {
        let (mut club, invitation) = invited_to_a_war();
        let told = only_to(&club.answer(&invitation, typed), ANN);
        assert_says(&told, &format!("{name} has taken the British seat"));
    }
}

#[test]
fn whatever_is_not_a_plain_join_takes_no_seat_and_is_answered() {
    let (mut club, invitation) = invited_to_a_war();
    let echo = format!("Your message:\n\n{}", invitation.opened.text);
    for (typed, answer) in [
        ("Sorry, I can\u{2019}t join", "need do nothing more"),
        ("Can I join next month?", "need do nothing more"),
        ("I'll join if Bob does", "no seat called"),
        ("join british as Di if Bob does", "no seat called"),
        ("join american", "The American seat is taken"),
        ("join vs british", "no seat called"),
        ("join british-7", "no seat called"),
        ("join as di@game.test", "no address"),
        (&echo, "need do nothing more"),
    ] {
        assert_says(&only_to(&club.answer(&invitation, typed), DI), answer);
    }

    let keyless = only_to(&club.write_fresh(DI, "join"), DI);
    assert_says(&keyless, "only a reply counts");
    assert!(club.seats_of("Di").is_empty());

    club.answer(&keyless, "join");
    assert_says(&only_to(&club.answer(&invitation, "join british-2"), DI), "Not obeyed");
    assert_eq!(club.seats_of("Di"), ["british"]);
}

#[test]
fn other_words_than_join_take_no_seat_where_they_leave_a_doubt() {
    let (mut club, invitation) = invited_to_a_war();
    for typed in [
        "Count me in! Not this month, though.",
        "Count me in. The Americans are my favourites.",
        "I'll take on the British",
        "I'd like to play Ann",
        "I'll take the British. I'll take the Americans.",
        "I'll take a rain check. Take care!",
    ] {
        assert_says(&only_to(&club.answer(&invitation, typed), DI), "You have not joined");
    }
    assert!(club.seats_of("Di").is_empty());
}

#[test]
fn a_forwarded_invitation_seats_nobody_unless_its_guest_confirms() {
    let (mut club, invitation) = invited_to_a_war();
    club.post(&invitation, "di@work.test", "join");
    let question = only_to(&club.run(), DI);
    assert!(question.is(Kind::Confirm) && club.seats_of("Di").is_empty());

    club.answer(&question, "confirm");
    assert_eq!(club.seats_of("Di"), ["british"]);
    assert!(club.postman.delivered.iter().all(|mail| mail.to != "di@work.test"));
}

#[test]
fn the_second_to_ask_for_a_seat_is_told_that_it_is_taken() {
    let mut club = ann_against_a_bot();
    let invitations = club.invite("bob@game.test and cy@game.test");
    club.post(&only_to(&invitations, BOB), BOB, "join blue");
    assert_says(&only_to(&club.answer(&only_to(&invitations, CY), "join blue"), CY), "is taken");

    club.host("g", Override::End);
    assert_says(&only_to(&club.answer(&only_to(&invitations, CY), "join"), CY), "is over");
}

#[test]
fn brothers_at_one_address_say_who_is_joining() {
    let (mut club, _) = invited_to_a_war();
    let invitation = club.invite("Tom <mum@game.test>, Sam <mum@game.test>").remove(0);

    assert_says(&club.answer(&invitation, "join")[0], "join as Sam");
    club.answer(&invitation, "join as sam");
    club.answer(&invitation, "join");
    assert_eq!([club.seats_of("Sam"), club.seats_of("Tom")], [["british"], ["british-2"]]);
}

#[test]
fn a_stand_ins_seat_is_not_open_and_a_quitters_is() {
    let mut club = Club::in_battle();
    club.write(BOB, "away");
    assert!(club.refusal(Override::Invite(guests(CY).unwrap())).contains("no open seat"));

    club.write(BOB, "status");
    club.write_and_confirm(BOB, "quit");
    assert_says(&only_to(&club.invite(CY), CY), "join blue");
}

#[test]
fn nobody_joins_against_a_side_whose_secrets_they_have_seen() {
    let (mut club, invitation) = invited_to_a_war();
    club.answer(&invitation, "join british");
    let question =
        only_to(&club.write_and_confirm(DI, "address di.lee@gmail.com"), "di.lee@gmail.com");
    club.answer(&question, "confirm");
    club.write_and_confirm("di.lee@gmail.com", "quit");

    for address in [DI, "dilee+again@googlemail.com"] {
        let invitation = only_to(&club.invite(address), address);
        assert!(!invitation.says("join american"));
        assert_says(
            &only_to(&club.answer(&invitation, "join american-2"), address),
            "would be facing",
        );
    }

    let mut rug = ann_against_a_bot();
    assert!(rug.refusal(Override::Invite(guests(ANN).unwrap())).contains("has had the reports"));
    assert!(rug.run().is_empty());
}

#[test]
fn the_umpire_gets_no_seat() {
    let club = Club::with(NewGame {
        umpire: Some(address(CY)),
        ..war(TINY_WAR, &["american", "british"])
    });
    for action in [
        Override::Invite(guests(CY).unwrap()),
        Override::Replace("british=cy@game.test".parse().unwrap()),
    ] {
        assert!(club.refusal(action).contains("umpire"));
    }
}

#[test]
fn an_invitation_is_the_same_whatever_the_fog_hides() {
    let invitation_after = |orders: &str| {
        let mut club = Club::with(war(TINY_WAR, &["american", "british"]));
        club.order("g", "american", "ready");
        club.order("g", "british", orders);
        assert_eq!(club.game("g").waiting_for, [Seat::new("american"), Seat::new("british")]);
        only_to(&club.invite(DI), DI).opened.text
    };
    assert_eq!(invitation_after("ready"), invitation_after("march Fraser to Eastby\nready"));
}

#[test]
fn a_list_of_guests_is_read_as_it_is_pasted_or_else_refused() {
    let read = guests("\"Lee, Ann\" <Ann@game.test>;bob@game.test ,\n cy@game.test,").unwrap();
    assert_eq!(read.iter().map(|guest| guest.address.as_str()).collect::<Vec<_>>(), [ANN, BOB, CY]);
    assert_eq!(read[0].name.as_deref(), Some("Lee, Ann"));

    for list in [
        "bob.game.test cy@game.test",
        "bob.game.test, Cy <cy@game.test>",
        "cy@game.test bob.game.test",
    ] {
        assert!(guests(list).unwrap_err().contains("bob.game.test"), "{list}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_list_gives_back_each_guest_whatever_stands_between_them(
        people in vec(("([A-Z][a-z]{1,6} ){0,2}", "[a-z]{1,8}", "( |,|, |; |\n| and |, and )"), 1..6),
    ) {
        let typed = people.iter().map(|(name, user, joint)| match name.as_str() {
            "" => format!("{user}@game.test{joint}"),
            name => format!("{name}<{user}@game.test>{joint}"),
        });
        let read = guests(&typed.collect::<String>()).unwrap();

        prop_assert_eq!(read.len(), people.len());
        for (guest, (name, user, _)) in read.iter().zip(&people) {
            prop_assert_eq!(guest.name.as_deref().unwrap_or_default(), name.trim());
            prop_assert_eq!(guest.address.user(), user);
        }
    }
}
