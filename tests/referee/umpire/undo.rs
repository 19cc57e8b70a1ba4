//! `undo`, in each of the games.

use super::*;
use crate::wars::SIX;
use fieldpost::board::Roll;
use fieldpost::engine::Record;
use fieldpost::referee::Override;

fn rolls_of(record: &Record, battle: &str) -> Vec<Roll> {
    let battle = record.battles.iter().find(|it| it.name == battle).unwrap();
    battle.steps.iter().flat_map(|(_, step)| step.rolls.clone()).collect()
}

#[test]
fn a_turn_with_two_battles_is_undone_and_played_again_with_fresh_dice() {
    let mut club = two_battles();
    let opening = club.postman.delivered.iter().find(|mail| mail.to == BRITISH).unwrap().clone();
    let of_battle = club.report_of("g-alder", "british");
    club.all_answer("g", "ready");
    let after_the_battles = club.report_of("g", "british");
    let question = only_to(&club.answer(&after_the_battles, "resign"), BRITISH);
    club.order("g", "american", "march Lee to Westby\nready");

    club.wait(hours(20));
    let mails = club.umpire("Hello,\n\nPlease undo the last turn.\n\nUma");
    for reader in [AMERICAN, BRITISH, CY, UMA] {
        assert_says(&only_to(&mails, reader), "The umpire has undone turn 1.");
    }
    assert_eq!(club.waiting_for(), ["american", "british"]);
    assert!(club.deadline() > club.world.now() + hours(47));

    let undone_at = club.step();
    for (mail, typed) in [
        (&opening, "march Baum to Cedar\nready"),
        (&of_battle, "stance delay\nready"),
        (&after_the_battles, "march Baum to Eastby\nextend\nready"),
        (&question, "confirm"),
    ] {
        let deadline = club.deadline();
        let mails = club.answer(mail, typed);
        assert_says(
            &only_to(&mails, BRITISH),
            "has since been undone, so nothing in yours was obeyed",
        );
        assert_eq!((mails.len(), club.step(), club.deadline()), (1, undone_at, deadline));
        assert_eq!(club.waiting_for(), ["american", "british"]);
    }

    club.order("g", "american", "ready");
    club.order("g", "british", "same again\nready");
    assert_eq!(
        club.orders(undone_at + 1, "british"),
        ["march Howe to Alder", "march Fraser to Birch"]
    );
    assert_eq!(club.orders(undone_at + 1, "american"), [""; 0]);
    club.play_out("g");

    let record = club.record();
    assert_eq!(record.steps[0].1.digest, record.steps[undone_at as usize].1.digest);
    for place in ["alder", "birch"] {
        let [first, second] = ["", "-2"].map(|end| rolls_of(&record, &format!("g-{place}{end}")));
        assert!(!first.is_empty() && first != second);
    }
    let undone = record.battles.iter().filter(|battle| record.is_undone(battle));
    assert_eq!(undone.map(|battle| &battle.name).collect::<Vec<_>>(), ["g-alder", "g-birch"]);

    assert_eq!(club.listed(), ["g: The umpire undid turn 1."]);
    club.assert_history_says(&["The umpire has undone turn 1.", "(undone)"]);
    club.assert_refused("undo", "The game is over");
}

#[test]
fn battles_that_are_still_being_fought_are_called_off() {
    let mut club = two_battles();
    club.order("g-alder", "american", "tabletop\nready");
    club.order("g-alder", "british", "tabletop\nready");
    let on_the_table = club.report_of("g-alder", "british");

    club.umpire("undo");
    assert!(club.game("g-birch").verdict.unwrap().text.contains("called off"));
    assert_says(&only_to(&club.answer(&on_the_table, "result british won"), BRITISH), "undone");

    club.play_out("g");
    let called_off = "The umpire called the battle off, by undoing its turn.";
    assert_eq!(
        club.listed(),
        [
            format!("g-alder: {called_off}"),
            format!("g-birch: {called_off}"),
            "g: The umpire undid turn 1.".into()
        ]
    );
}

#[test]
fn a_result_from_a_real_table_is_never_undone() {
    let mut club = two_battles();
    club.order("g-birch", "american", "tabletop\nready");
    club.order("g-birch", "british", "tabletop\nready");

    for (seat, typed) in
        [("british", "result british won"), ("british", "ready"), ("american", "confirm\nready")]
    {
        club.order("g-birch", seat, typed);
        club.assert_refused("undo", "has a result from a real table");
    }
    assert_eq!(club.game("g-alder").verdict, None);
}

#[test]
fn a_battle_and_a_rug_game_go_back_turn_by_turn() {
    let alternate = vec!["turns=alternate".to_owned()];
    for game in [
        duel(),
        NewGame { settings: alternate, ..duel() },
        new_game("g", "sweet-1969", &["american=ann@game.test", "british=bot"]),
    ] {
        let mut club = umpired(game);
        club.assert_refused("undo", "No turn has been played");
        while club.record().steps.last().unwrap().1.turn < 2 || club.step() < 3 {
            club.all_answer("g", "ready");
        }

        let position_before = |record: &Record, turn| {
            record
                .steps
                .iter()
                .take_while(|(_, step)| step.turn < turn)
                .last()
                .unwrap()
                .1
                .digest
                .clone()
        };
        let played = club.record();
        let last = played.steps.iter().rev().find(|(_, step)| step.turn > 0).unwrap().1.turn;
        club.assert_refused("undo turn 9", "Only the last turn can be undone");

        let stale = club.report(UMA);
        let told = only_to(&club.umpire("take back the last turn"), ANN);
        let record = club.record();
        let undo = &record.steps[played.steps.len()].1;
        assert!(undo.turn >= last - 1);
        assert_says(&told, &format!("The umpire has undone turn {}.", undo.turn));
        assert_eq!(undo.digest, position_before(&played, undo.turn));

        // The same wish, sent twice, takes back one turn.
        assert_says(&only_to(&club.answer(&stale, "undo!"), UMA), "The game has moved on");
        assert_eq!(club.record().steps.len(), record.steps.len());

        club.umpire("undo");
        club.all_answer("g", "ready");
        club.host("g", Override::End);
        assert_eq!(club.listed().len(), 2);
    }
}

#[test]
fn whoever_has_resigned_stays_out() {
    let mut club = umpired(war(TINY_WAR, &SIX));
    SIX.iter().for_each(|seat| drop(club.order("g", seat, "ready")));
    club.write_and_confirm("british-3@game.test", "resign");

    club.umpire("undo");
    assert_eq!(itertools::sorted(club.waiting_for()).collect::<Vec<_>>(), SIX[..5]);
    assert_says(&club.report(BRITISH), "The umpire has undone turn 1");

    club.play_out("g");
    assert_eq!(club.listed().len(), 1);
}

#[test]
fn whoever_has_joined_stays_in() {
    let mut club = tiny_war();
    club.all_ready(&[AMERICAN, BRITISH]);
    club.replace("british-2=Bob <bob@game.test>");

    let told = only_to(&club.umpire("undo"), BOB);
    assert!(told.says("The umpire has undone turn 1") && told.says("Fraser: 24 figures at Elm"));
    assert_eq!(club.waiting_for().len(), 3);

    club.play_out("g");
    assert_eq!(club.listed().len(), 1);
}

#[test]
fn an_undoing_cannot_be_forged_into_an_export() {
    let mut club = umpired(duel());
    (0..3).for_each(|_| club.all_answer("g", "ready"));
    club.umpire("undo");
    club.host("g", Override::End);

    let json = archive::export(&club.record()).unwrap();
    assert!(json.contains("\"to\": 2"));
    for to in [0, 1, 3, 4, u32::MAX] {
        let forged = json.replace("\"to\": 2", &format!("\"to\": {to}"));
        let error = archive::verify(&REGISTRY, &forged).unwrap_err();
        assert!(format!("{error:#}").contains("step 4"), "{error:#}");
    }
}

#[test]
fn an_undo_among_talk_is_asked_about_and_its_battles_are_marked() {
    let mut club = two_battles();
    club.assert_refused("That was a muddle, let's take that turn back.", "meant to be done");

    club.umpire("Sorry folks, let's take that turn back.");
    club.play_out("g");
    club.assert_history_says(&["Alder (undone)"]);
}
