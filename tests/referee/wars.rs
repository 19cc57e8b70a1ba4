//! Wars by mail, and the three ways to fight their battles.

use crate::club::*;
use fieldpost::board::Seat;
use fieldpost::referee::{NewGame, Override};
use fieldpost::store::GameRow;

pub const TINY_WAR: &str = include_str!("three-fronts.toml");
pub const SIX: [&str; 6] =
    ["american", "american-2", "american-3", "british", "british-2", "british-3"];

pub fn war(scenario: &str, seats: &[&str]) -> NewGame {
    let players: Vec<String> =
        seats.iter().map(|seat| format!("{seat}={seat}@game.test")).collect();
    new_game("g", scenario, &players.iter().map(String::as_str).collect::<Vec<_>>())
}

impl Club {
    pub fn order(&mut self, game: &str, seat: &str, typed: &str) -> Vec<Mail> {
        self.answer(&self.report_of(game, seat), typed)
    }

    pub fn game(&self, name: &str) -> GameRow {
        self.status_of(name).game
    }
}

/// Two players, and a battle that has just begun at Alder.
pub fn at_alder() -> Club {
    let mut club = Club::with(NewGame {
        watchers: vec![address(CY)],
        ..war(TINY_WAR, &["american", "british"])
    });
    club.order("g", "american", "ready");
    club.order("g", "british", "march Howe to Alder\nready");
    club
}

#[test]
fn six_people_fight_two_battles_by_mail_and_one_on_a_table_and_one_drops_out() {
    let mut club = Club::with(war(TINY_WAR, &SIX));
    let marches =
        ["", "", "", "march Howe to Alder", "march Fraser to Birch", "march Baum to Cedar"];
    for (seat, march) in SIX.iter().zip(marches) {
        club.order("g", seat, &format!("{march}\nready"));
    }
    for (seat, battle) in SIX.iter().zip(["g-alder", "g-birch", "g-cedar"].iter().cycle()) {
        club.order(
            battle,
            seat,
            if *battle == "g-cedar" { "tabletop\nready" } else { "By mail\nready" },
        );
    }
    assert_eq!(
        [club.game("g-alder").waiting_for.len(), club.game("g-birch").waiting_for.len()],
        [2, 2]
    );
    assert!(club.game("g-cedar").deadline.unwrap() > club.world.now() + hours(24 * 13));

    club.order("g-cedar", "british-3", "British won\nLost 8 men from the Legion\nready");
    club.wait(hours(1));
    assert_says(&club.report_of("g-cedar", "american-3"), "reports that the British side won");
    club.order("g-cedar", "american-3", "Brunswickers lost 4\nready");
    club.wait(hours(1));
    club.order("g-cedar", "british-3", "confirm\nready");
    assert_eq!(club.game("g-cedar").verdict.unwrap().winners, [Seat::new("british-3")]);
    assert_eq!(club.step(), 1, "the war waits for its other battles");

    let question = club.order("g-birch", "british-2", "quit").remove(0);
    club.answer(&question, "confirm");
    club.play_out("g");
    assert!(club.game("g-alder").step > 3 && club.game("g-birch").step > 3);
    let outcomes = club.outcomes();
    let at_cedar =
        outcomes.iter().find(|outcome| outcome.winner == Some(Seat::new("british-3"))).unwrap();
    assert_eq!(at_cedar.losses.values().collect::<Vec<_>>(), [&8, &4]);
    club.verify();
}

#[test]
fn a_battle_takes_one_mail_and_the_wars_next_report_tells_it() {
    let mut club = at_alder();
    club.order("g-alder", "american", "stance hold\nready");
    let mails = club.order("g-alder", "british", "ready");
    let report = only_to(&mails, "british@game.test");
    assert_says(&report, "The battle of Alder");
    assert!(!only_to(&mails, CY).says("The battle of Alder"), "a watcher follows the war alone");
    assert_eq!(report.opened.html.matches("data:image/png").count(), 2);
    assert!(!report.says(&club.game("g-alder").secret.reveal()));
    assert_eq!(club.step(), 2);

    assert_says(&report, "For the lists of units and places");
    assert_says(&club.order("g", "british", "resend")[0], "Your regiments");
}

#[test]
fn the_battles_last_report_takes_the_wars_orders_and_its_first_is_too_late() {
    let mut club = Club::with(war(TINY_WAR, &["american", "british"]));
    club.order("g", "american", "ready");
    club.order("g", "british", "march Howe to Alder\nmarch Fraser to Birch\nready");
    let opening = club.report_of("g-alder", "american");

    // While the war waits for another battle, this one's last report comes alone.
    club.order("g-alder", "american", "ready");
    club.order("g-alder", "british", "ready");
    let last = club.report_of("g-alder", "american");
    club.all_answer("g", "ready");

    assert_says(&only_to(&club.answer(&opening, "ready"), &opening.to), "Too late");
    assert_eq!(club.waiting_for(), ["american", "british"]);
    club.answer(&last, "Lee avoid\nready");
    assert_eq!(club.waiting_for(), ["american", "british"], "that report awaited nobody");
    club.order("g", "american", "ready");
    club.order("g", "british", "ready");
    assert_eq!(club.orders(3, "american"), ["Lee avoid"]);
}

#[test]
fn resigning_a_battle_loses_that_battle_alone() {
    let mut club = at_alder();
    let question = club.order("g-alder", "american", "resign").remove(0);
    club.answer(&question, "confirm");
    assert_eq!(club.game("g-alder").verdict.unwrap().winners, [Seat::new("british")]);
    assert!(!club.is_over() && club.step() == 2);
}

#[test]
fn one_who_resigns_from_the_war_leaves_a_battle_to_a_bot_and_the_side_fights_on() {
    let mut club = Club::with(war(TINY_WAR, &["american", "american-2", "british"]));
    club.order("g", "british", "march Fraser to Birch\nready");
    ["american", "american-2"].iter().for_each(|seat| drop(club.order("g", seat, "ready")));
    let question = club.order("g", "american-2", "resign").remove(0);
    club.answer(&question, "confirm");
    assert_eq!(club.game("g-birch").waiting_for, [Seat::new("british")]);
    club.play_out("g");
    club.verify();
}

#[test]
fn the_historical_battles_play_by_mail_to_the_end() {
    for battle in ["bunker-hill", "freemans-farm", "camden", "cowpens", "guilford"] {
        let mut club = Club::with(NewGame {
            settings: vec!["turns=together".into()],
            ..war(battle, &["american", "british"])
        });
        club.play_out("g");
        club.verify();
        let turns = club.postman.delivered.iter().filter(|mail| mail.opened.attachments.is_empty());
        assert!(turns.map(|mail| mail.raw.len()).max().unwrap() <= 400_000, "{battle}");
    }
}

#[test]
fn the_host_can_leave_a_battle_to_bots_or_end_the_war_in_the_midst_of_one() {
    let mut club = at_alder();
    club.all_answer("g", "by mail\nready");
    club.host("g-alder", Override::End);
    assert!(club.game("g-alder").verdict.is_some() && !club.is_over());

    let mut club = at_alder();
    club.host("g", Override::End);
    assert!(club.game("g-alder").verdict.is_some() && club.is_over());
    assert!(club.wait(hours(24 * 30)).is_empty());
    club.verify();
}

#[test]
fn a_war_that_uses_every_deadline_ends_by_the_printed_date_within_thirteen_weeks() {
    let mut club = Club::new();
    let start = club.world.now();
    let every = "mon,thu 20:00 Europe/London".parse().unwrap();
    let printed = club.start(NewGame { every, ..war("carolinas-1781", &["american", "british"]) });
    let end: chrono::NaiveDate = printed.rsplit(['(', ')']).nth(1).unwrap().parse().unwrap();
    while !club.is_over() {
        // A forecast holds the step until its deadline.
        club.all_answer("g", "preview");
        let deadlines = club
            .store()
            .statuses(None)
            .unwrap()
            .into_iter()
            .filter_map(|status| status.game.deadline);
        club.wait(deadlines.max().unwrap() - club.world.now());
    }
    assert!(
        club.world.now().date_naive() <= end && end <= (start + hours(24 * 7 * 13)).date_naive(),
        "{printed}"
    );
}
