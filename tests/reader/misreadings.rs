//! Lines that are easily taken for an order that they do not give.

use crate::positions::{after, assert_verdicts, entry, verdict};

#[test]
fn on_the_table() {
    assert_verdicts(
        &*entry(&*after("sweet-1969", 1, 1), "american"),
        &[
            ("Enemy infantry will advance.", "chatter"),
            ("Their cavalry advances", "chatter"),
            ("The grenadiers are holding up well.", "chatter"),
            ("Head of Reserve Planning, Delaware Mutual", "chatter"),
            ("Ouch, those Jägers! Have Knox shoot at them.", "fire 7 at 25"),
            ("All right!", "chatter"),
            ("advance 9 2", "ask | move 9 to M4"),
            ("everyone at H1 go to F3", "ask"),
            ("5 to E3, fire at 24, move to E2", "fire 5 at 24; skirmish 5 to E3 back to E2"),
            ("everyone at H2 go to F3", "move 2 to F3"),
            ("7 move to G3 and fire at 24", "ask | move 7 to G3"),
            ("9 to M6 and charge 31", "ask | charge 9 at 31 | move 9 to M6"),
            ("4 retire 6 inches", "move 4 to K1"),
            ("if his cavalry charges, 2 falls back", "ask | move 2 to H1"),
            ("Fire seven at twenty-one", "fire 7 at 21"),
            ("3 to H4 and dig in", "ask | move 3 to H4"),
            ("12) MOVE 3 TO H4!", "move 3 to H4"),
            ("3 and 4 to H4 and I4", "move 3 to H4; move 4 to I4"),
            ("cavalry to K4 except 10", "move 9 to K4"),
        ],
    );
}

#[test]
fn on_the_rug() {
    assert_verdicts(
        &*entry(&*after("throw-rug", 1, 1), "red"),
        &[
            ("All right!", "chatter"),
            ("3 forward and stop", "3 forward"),
            ("4 North Street", "chatter"),
            ("Flat 3, Rug Lane, London E1", "chatter"),
            ("Chief Fire Officer, Company 3", "chatter"),
            ("3 Forward", "3 forward"),
            ("My 5 year old wants to charge.", "chatter"),
            ("3 fire, back", "3 fire, back"),
            ("officer join 1", "ask | officer join 2"),
        ],
    );
}

#[test]
fn in_a_war() {
    assert_verdicts(
        &*entry(&*after("carolinas-1781", 0, 1), "american"),
        &[
            ("Leave Lawson's Militia at Dan Crossings", "detach 10 from Carrington as Vanguard"),
            (
                "Greene to Charlotte. No wait, that's the wrong way. Cross Creek.",
                "march Greene to Cross Creek",
            ),
            ("Greene to Charlotte; the Baron to Salisbury", "ask"),
            ("Greene take ship to Savannah", "ask | march Greene to Savannah"),
            (
                "Morgan to Charlotte, and Greene follows him",
                "march Morgan to Charlotte; march Greene to Charlotte",
            ),
            ("Cancel Greene's march", "Greene halt"),
            ("Greene Transport, Charlotte", "chatter"),
            ("8 Salisbury Road", "chatter"),
            ("Camden, SC 29020", "chatter"),
            ("Greene, Charlotte", "march Greene to Charlotte"),
            ("Morgan can stay put. Send Greene north a bit.", "ask"),
            ("Morgan retreat", "ask | Morgan avoid"),
            ("Greene and Butler concentrate at Hillsborough", "ask"),
            (
                "Greene and Morgan concentrate at Charlotte",
                "march Greene to Charlotte; march Morgan to Charlotte",
            ),
            (
                "Greene to Charlotte, the rest stay in their forts",
                "march Greene to Charlotte; Morgan stay in fort; Marion stay in fort; Carrington stay in fort",
            ),
        ],
    );
}

#[test]
fn a_general_advance_is_everybodys() {
    let empty = entry(&*after("sweet-1969", 1, 1), "american");
    assert_eq!(verdict(&*empty, "General advance").matches("move").count(), 12);
}

#[test]
fn an_order_that_leaves_something_open_may_have_no_stray_words() {
    assert_verdicts(
        &*entry(&*after("sweet-1969", 1, 1), "american"),
        &[
            ("Knox trundles along to G3", "move 7 to G3"),
            ("7 shoot the yaygers", "ask | resume fire 7"),
            ("Keep Washington out of danger", "ask | hold 12"),
            ("Knox, shift your fire to the Jägers", "fire 7 at 25"),
        ],
    );
}

#[test]
fn a_vague_word_does_not_order_the_whole_army() {
    let empty = entry(&*after("sweet-1969", 1, 1), "american");
    for line in ["Two volleys, boys", "Right wing to exert pressure", "put my men in the trees"] {
        assert!(
            !verdict(&*empty, line).contains("; ") || verdict(&*empty, line).starts_with("ask"),
            "{line}"
        );
    }
    assert_eq!(verdict(&*empty, "Send the french infantry, number 4, to K3"), "move 4 to K3");
}

#[test]
fn no_second_order_is_lost_beside_the_first() {
    assert_verdicts(
        &*entry(&*after("sweet-1969", 1, 1), "american"),
        &[
            ("4 to the tavern, and 6 behind them", "ask"),
            ("3 fire and move", "ask | resume fire 3"),
            ("3 to H4, with Washington beside it at G3", "move 3 to H4; move 12 to G3"),
            ("3 to H4, Washington rides with them", "move 3 to H4; 12 follow 3"),
        ],
    );
}

#[test]
fn a_refusal_or_a_doubt_gives_no_order_and_suggests_none() {
    let empty = entry(&*after("sweet-1969", 1, 1), "american");
    for line in [
        "No cavalry forward.",
        "Please, no guns forward",
        "No infantry to the tavern.",
        "It may be a mistake to send Morgan to the crossroads.",
        "It may be too early to move the guns forward.",
        "Morgan to F3 is a bad idea",
        "3 to H4 not now",
        "3 to H4 makes no sense",
        "3 to H4 \u{1f44e}",
        "I forbid the Delaware to take the tavern",
        "I resign, just kidding",
        "I'll die before I resign",
        "I decline your offer of a draw",
        "I can't accept a draw",
        "Their cavalry will go to L6",
    ] {
        let verdict = verdict(&*empty, line);
        assert!(["ask", "chatter"].contains(&verdict.as_str()), "{line}: {verdict}");
    }
}

#[test]
fn an_order_with_a_question_or_a_letter_after_it_is_asked_about() {
    assert_verdicts(
        &*entry(&*after("sweet-1969", 1, 1), "american"),
        &[
            ("Move 3 to H4, or would that be silly?", "ask | move 3 to H4"),
            ("move 3 to H4. tell british: Good luck, sir", "ask | move 3 to H4"),
        ],
    );
}

#[test]
fn a_denial_that_goes_with_its_order_does_not_hold_it_back() {
    assert_verdicts(
        &*entry(&*after("throw-rug", 1, 1), "red"),
        &[("3 just shoot dont move", "3 fire"), ("3 stay there and dont move", "3 hold")],
    );
}

#[test]
fn a_unit_that_is_left_out_is_not_the_one_that_is_sent() {
    assert_verdicts(
        &*entry(&*after("sweet-1969", 1, 1), "american"),
        &[
            ("send the cavalry except 10 to E5", "move 9 to E5"),
            ("move the cavalry except 9 forward", "move 10 to E4"),
            ("advance the cavalry but not 9", "move 10 to E4"),
            ("move the cavalry, all but 9, to E5", "move 10 to E5"),
            ("cavalry hold except 9 to E5", "hold 10; move 9 to E5"),
        ],
    );

    let empty = entry(&*after("hudson-1777", 0, 1), "american");
    for verb in ["Send", "March", "Get", "Advance"] {
        for word in ["except", "but", "bar", "apart from"] {
            let verdict = verdict(&*empty, &format!("{verb} everyone {word} Gansevoort to Albany"));
            assert!(
                verdict.contains("Clair to Albany") && !verdict.contains("Gansevoort"),
                "{verb} {word}: {verdict}"
            );
        }
    }
}

#[test]
fn a_construction_that_is_not_followed_is_asked_about() {
    let table = [
        "defend with anything but square",
        "defend with line rather than square",
        "instead of square, defend in line",
        "1 advances and also 2",
        "advance units 1 to 4",
        "split 6 men from 3 and send the rest to J3",
        "1 and 2 follow 3 and 4 respectively",
        "7 fires at 21 before 8 fires at 22",
    ];
    let rug = [
        "1 and 2 go left and right respectively",
        "1 and 2 move forward, the latter twice",
        "1 fires but first moves forward",
    ];
    let war = [
        "detach all but 27 from Cornwallis",
        "detach the infantry from Cornwallis but not 26",
        "if outnumbered, Tarleton avoids battle and Rawdon too",
        "if beaten, Cornwallis retreats to Camden and Tarleton to Fort Granby",
        "Cornwallis marches to Cheraw before Tarleton marches to Charlotte",
    ];

    let mut obeyed: Vec<&str> = Vec::new();
    for (scenario, steps, seat, lines) in [
        ("sweet-1969", 1, "american", &table[..]),
        ("throw-rug", 1, "red", &rug),
        ("carolinas-1781", 0, "british", &war),
    ] {
        let empty = entry(&*after(scenario, steps, 1), seat);
        obeyed.extend(lines.iter().filter(|line| !verdict(&*empty, line).starts_with("ask")));
    }
    assert!(obeyed.is_empty(), "{obeyed:#?}");
}

#[test]
fn a_row_is_no_square_and_no_unit() {
    let verdict = verdict(&*entry(&*after("sweet-1969", 1, 1), "british"), "21 advance to row 6");
    assert!(verdict.starts_with("ask"), "{verdict}");
}

#[test]
fn a_company_that_is_told_twice_to_hold_its_fire_holds_it_once() {
    assert_verdicts(
        &*entry(&*after("throw-rug", 1, 1), "red"),
        &[("3 hold fire, and do not fire", "3 hold fire")],
    );
}

#[test]
fn a_line_that_is_asked_about_is_offered_back_with_its_commands() {
    assert_verdicts(
        &*entry(&*after("throw-rug", 1, 1), "red"),
        &[
            ("3 forward, ready, hmm", "ask | 3 forward; ready"),
            ("cancel 3, 3 forward, hmm", "ask | cancel 3; 3 forward"),
            ("3 east, fire. Ready", "ask | 3 face east, fire; ready | 3 right, fire; ready"),
            ("3 forward, away until 9 January, hmm", "ask"),
        ],
    );
}
