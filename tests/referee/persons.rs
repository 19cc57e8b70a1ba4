//! Who is who, and who held which seat when.

use crate::club::*;
use crate::wars::at_alder;
use fieldpost::engine::Holder;
use fieldpost::post::Kind;
use fieldpost::referee::Override;
use itertools::Itertools;

impl Club {
    pub fn replace(&mut self, assignment: &str) -> Vec<Mail> {
        self.host("g", Override::Replace(assignment.parse().unwrap()))
    }

    /// Each as "SEAT WHO FROM..TO HOW".
    pub fn tenures(&self, game: &str) -> Vec<String> {
        let top = self.store().record(game).unwrap().unwrap();
        let record = top.battles.iter().find(|battle| battle.name == game).unwrap_or(&top);

        let lines = record.tenures.iter().map(|tenure| {
            let who = match &tenure.holder {
                Holder::Person(name) => name,
                _ => "bot",
            };
            let end = tenure.end.map(|end| format!("{} {:?}", end.step, end.how));
            format!("{} {who} {}..{}", tenure.seat, tenure.from, end.unwrap_or_default())
        });
        lines.collect()
    }

    pub fn persons(&self) -> Vec<String> {
        self.store().persons().unwrap().into_iter().map(|person| person.name).collect()
    }

    /// The story that was mailed to an address, and the game's page in the archive.
    pub fn story_and_page(&self, to: &str) -> [String; 2] {
        let mut mails = self.postman.delivered.iter().filter(|mail| mail.to == to);
        let story = mails.find_map(|mail| mail.opened.attachments.first()).unwrap();

        let site = self.build_site();
        let folder = std::fs::read_dir(site.join("games")).unwrap().next().unwrap().unwrap().path();
        let page = std::fs::read_to_string(folder.join("index.html")).unwrap();
        [String::from_utf8_lossy(story.1.as_ref()).into_owned(), page]
    }
}

fn start(club: &mut Club, name: &str, red: &str, blue: &str) {
    club.start(new_game(name, SKIRMISH, &[&format!("red={red}"), &format!("blue={blue}")]));
}

#[test]
fn one_mailbox_and_one_name_are_one_person_however_they_are_typed() {
    let mut club = Club::new();
    start(&mut club, "g", "ann.lee@gmail.com", "John <john@game.test>");
    start(&mut club, "h", "ann <AnnLee+war@googlemail.com>", "John <smith@game.test>");
    start(&mut club, "i", "Ann <annlee@gmail.com>", "JOHN <john@game.test>");

    assert_eq!(club.persons(), ["Ann", "John", "John"]);
    assert_eq!(club.tenures("g"), ["red Ann 0..", "blue John 0.."]);
}

#[test]
fn two_brothers_can_share_an_address() {
    let mut club = Club::new();
    start(&mut club, "g", "Tom <mum@game.test>", "Sam <mum@game.test>");
    start(&mut club, "h", "sam <mum@game.test>", "mum@game.test");
    assert_eq!(club.persons(), ["Tom", "Sam", "Player 3"]);
}

#[test]
fn any_spelling_of_a_gmail_address_plays_and_only_the_named_one_is_written_to() {
    let mut club = Club::new();
    start(&mut club, "g", "ann.lee@gmail.com", "bot");
    club.post(&club.report("ann.lee@gmail.com"), "annlee@googlemail.com", "ready");
    club.run();
    assert_eq!(club.step(), 1);

    assert_says(
        &only_to(&club.write_fresh("a.nnlee+x@gmail.com", "ready"), "ann.lee@gmail.com"),
        "Not obeyed",
    );
    assert!(club.postman.delivered.iter().all(|mail| mail.to == "ann.lee@gmail.com"));
}

#[test]
fn replace_leaves_a_battle_to_whoever_fought_it() {
    let mut club = at_alder();
    club.all_answer("g", "ready");
    let step = club.step();
    let mails = club.replace("british=Di <di@game.test>");

    assert_says(&only_to(&mails, "british@game.test"), "stays yours");
    assert_eq!(club.tenures("g-alder"), ["american Player 1 0..", "british Player 2 0.."]);
    assert_eq!(
        club.tenures("g")[1..],
        [format!("british Player 2 0..{step} Replaced"), format!("british Di {step}..")]
    );
}

#[test]
fn a_replacement_in_the_midst_of_a_battle_gets_it_and_the_war_with_all_that_the_opening_said() {
    let mut club = at_alder();
    let mails = club.replace("british=Di <di@game.test>");
    assert_eq!(mails.iter().filter(|mail| mail.to == "di@game.test").count(), 2);

    let war = club.report_of("g", "british");
    let hash = club.game("g").secret.commitment();
    for words in ["The story so far", "Attack.", "miss two and a bot", &hash] {
        assert_says(&war, words);
    }
    assert!(!war.says("Hold. "), "the enemy's briefing");

    club.play_out("g");
    club.verify();
    assert_eq!(club.tenures("g-alder")[1..], ["british Player 2 0..0 Replaced", "british Di 0.."]);
}

#[test]
fn quitting_and_resigning_end_a_tenure_and_a_stand_in_does_not() {
    let players =
        ["red=Ann <ann@game.test>", "blue=Bob <bob@game.test>", "green=Cy <cy@game.test>"];
    let mut club = Club::with(new_game("g", SKIRMISH, &players));
    club.write_and_confirm(CY, "quit");
    club.write(BOB, "away");
    club.wait(hours(1));
    club.write(ANN, "ready");
    club.write_and_confirm(ANN, "resign");

    let tenures = ["red Ann 0..2 Resigned", "blue Bob 0..", "green Cy 0..0 Quit", "green bot 0.."];
    assert_eq!(club.tenures("g"), tenures);
}

#[test]
fn the_others_are_told_when_the_host_seats_the_host_or_somebody_who_knows_secrets() {
    let mut club = Club::in_battle();
    assert_says(
        &only_to(&club.replace("blue=Al <owner@game.test>"), ANN),
        "the host's own address",
    );

    let mails = club.replace("blue=Tom <ann@game.test>");
    let news = mails.iter().filter(|mail| mail.to == ANN && !mail.is(Kind::Report)).collect_vec();
    assert_says(news[0], "has also had the Red reports");
}
