//! A war whose file names its seats.

use crate::club::*;
use fieldpost::referee::Override;

/// Twenty seats a side, `alfa` to `alft` and `bravoa` to `bravot`, each with a force and a briefing.
fn forty_seats() -> String {
    let tiny = include_str!("../campaign/tiny.toml");
    let mut text = tiny[..tiny.find("[[side]]").unwrap()].to_owned();

    for (side, base, stem) in [("blue", "Shed", "Alf"), ("red", "Porch", "Bravo")] {
        text += &format!("[[side]]\nname = \"{side}\"\nbase = \"{base}\"\n");
        for name in ('a'..='t').map(|letter| format!("{stem}{letter}")) {
            text += &format!(
                "[[side.seat]]\nname = \"{name}\"\nbriefing = \"The secret of {name}.\"\n\
                 [[side.force]]\nname = \"{name}\"\nseat = \"{name}\"\nat = \"{base}\"\n\
                 units = [{{ name = \"Foot\", troop = \"line\", figures = 12 }}]\n"
            );
        }
    }
    text
}

#[test]
fn seats_are_given_replaced_and_written_to_by_their_short_names() {
    let text = forty_seats();
    let players = ["alfa=ann@game.test", "Alft=bob@game.test", "red=bot"];
    let mut club = Club::with(new_game("g", &text, &players));
    assert_eq!(club.waiting_for(), ["blue-alfa", "blue-alft"]);

    let opening = club.report(BOB);
    assert_says(&opening, "The secret of Alft.");
    assert!(!opening.says("The secret of Alfa") && !opening.says("The secret of Bravo"));

    assert_says(&only_to(&club.write(ANN, "tell alft: meet me at the mill"), BOB), "at the mill");
    let mails = club.host("g", Override::Replace("bravok=cy@game.test".parse().unwrap()));
    assert_says(&only_to(&mails, CY), "The secret of Bravok.");

    club.write(BOB, "Alft to Mill\nready");
    club.play_out("g");
    club.verify();
}

#[test]
fn a_guest_joins_a_seat_by_its_short_name_and_gets_only_its_briefing() {
    let text = forty_seats();
    let mut club = Club::with(new_game("g", &text, &["alfa=ann@game.test", "red=bot"]));
    let invitations = club.invite("bob@game.test, cy@game.test");

    let welcome = only_to(&club.answer(&only_to(&invitations, BOB), "Join Alfc as Bob"), BOB);
    assert_says(&welcome, "The secret of Alfc.");
    assert!(!welcome.says("The secret of Alfa"));

    let invitation = only_to(&invitations, CY);
    assert_says(&only_to(&club.answer(&invitation, "join as Alfc"), CY), "is taken");
    club.answer(&invitation, "I'll take Alfd, please");
    assert_eq!(club.waiting_for(), ["blue-alfa", "blue-alfc", "blue-alfd"]);
}
