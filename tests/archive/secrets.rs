//! What the site, the story and an export must never give away, or take for markup.

use crate::club::{self, Club};
use crate::games::WAR;
use crate::host::Host;
use crate::site::{ANN, readable};
use fieldpost::board::Audience;
use fieldpost::engine::{Input, Record};
use fieldpost::post;

const BOB: &str = "bob@example.org";
const SCRIPT: &str = "<script>alert(1)</script>";

impl Host {
    fn site_text(&self) -> String {
        self.pages().into_values().collect()
    }

    fn attached_story(&self, address: &str) -> String {
        let mut mail = post::open(self.mails(address).last().unwrap()).unwrap();
        String::from_utf8(mail.attachments.remove(0).1).unwrap()
    }
}

fn summaries<'a>(game: &'a Record, audience: &'a Audience) -> impl Iterator<Item = &'a str> {
    game.steps.iter().map(|(_, step)| step.page(audience).unwrap().summary.as_str())
}

#[test]
fn a_hidden_order_or_secret_changes_nothing_in_a_running_wars_site() {
    let site = |seed: u64, order: &str| {
        let players = ["american=Ann <ann@game.test>", "british=Bob <bob@game.test>"];
        let mut game = club::new_game("war", WAR, &players);
        game.seed = Some(seed);
        let mut club = Club::with(game);
        club.write(club::ANN, &format!("{order}\nready"));
        club.write(club::BOB, "ready");

        let record = club.store().record("war").unwrap().unwrap();
        (record.steps[1].1.digest.clone(), club.site().files())
    };
    let (one, other) = (site(1, ""), site(2, "Schuyler avoid"));
    assert_ne!(one.0, other.0);
    assert!(one.1 == other.1);
}

#[test]
fn a_wars_battles_orders_and_secret_are_kept_until_it_is_over() {
    let host = Host::new();
    let players = [&format!("american={ANN}"), "british=bot"];
    host.start("war", WAR, &players, &["--seed", "1", "--set", "battles=bots"]);
    while host.record("war").battles.is_empty() {
        let step = host.record("war").steps.len();
        host.write(ANN, "delegate\nready");
        assert!(host.record("war").steps.len() > step, "the war is stuck");
    }
    let war = host.record("war");
    let battle = &war.battles[0];
    assert!(war.verdict.is_none() && battle.verdict.is_some());
    let orders = war.steps.iter().filter_map(|(_, step)| match &step.input {
        Some(Input::Orders(orders)) => {
            orders.values().flatten().next().map(|order| order.line.clone())
        }
        _ => None,
    });
    let mut hidden: Vec<String> = orders.chain([war.secret.reveal()]).collect();
    hidden.extend(summaries(battle, &Audience::Hindsight).map(String::from));

    host.archive();
    host.assert_links_hold();
    let site = readable(&host.site_text());
    assert!(site.contains(&battle.title));
    assert_eq!(hidden.iter().find(|fact| site.contains(*fact)), None);
    for game in [&war.name, &battle.name] {
        assert!(host.run(&["export", game]).unwrap_err().contains("still being played"));
    }

    host.run(&["end", "war"]).unwrap();
    host.archive();
    host.assert_links_hold();
    let site = readable(&host.site_text());
    assert_eq!(hidden.iter().find(|fact| !site.contains(*fact)), None);
    for (seat, _) in &war.players {
        assert!(summaries(&war, &Audience::Seat(seat.clone())).all(|told| site.contains(told)));
    }
    std::fs::write(host.path("war.json"), host.run(&["export", &battle.name]).unwrap()).unwrap();
    assert!(host.run(&["verify", "war.json"]).unwrap().contains("of the war"));
}

#[test]
fn no_address_key_or_letter_is_published() {
    let host = Host::new();
    let players = [format!("red=Ann <{ANN}>"), format!("blue={BOB}")];
    host.start("rug", "throw-rug", &[&players[0], &players[1]], &["--watch", "cy@example.org"]);
    host.write(ANN, "tell blue: the password is swordfish\n\nready");
    host.write(BOB, "ready");
    assert!(host.mails(BOB).iter().any(|raw| post::open(raw).unwrap().text.contains("swordfish")));
    host.archive();
    let running = host.site_text();
    host.run(&["end", "rug"]).unwrap();
    host.run(&["run", "--once"]).unwrap();
    host.archive();

    let key = |raw: Vec<u8>| {
        let mail = String::from_utf8(raw).unwrap();
        mail.split_once("umpire+").unwrap().1.split_once('@').unwrap().0.to_owned()
    };
    let mut private: Vec<String> =
        [ANN, BOB].iter().flat_map(|to| host.mails(to)).map(key).collect();
    private.extend(["example.org", "bob@", "swordfish"].map(String::from));
    let export = host.run(&["export", "rug"]).unwrap();
    for published in [running, host.site_text(), host.attached_story(ANN), export] {
        assert_eq!(private.iter().find(|text| published.contains(*text)), None);
    }
}

#[test]
fn a_name_that_looks_like_markup_is_shown_as_just_that() {
    let host = Host::new();
    host.skirmish(SCRIPT, &format!("{SCRIPT} <{ANN}>"));
    host.finish(SCRIPT, ANN);
    host.archive();
    let mut pages = host.pages();
    pages.retain(|path, _| path.extension().is_some_and(|kind| kind == "html"));
    let report = post::open(&host.mails(ANN)[0]).unwrap().html;
    for page in pages.into_values().chain([host.attached_story(ANN), report]) {
        assert!(!page.contains("<script>") && readable(&page).contains(SCRIPT));
    }
}
