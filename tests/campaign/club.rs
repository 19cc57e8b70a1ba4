//! A club's own war: its troops, its roads, its words, and what its table's results do.

use crate::war::{War, faults, items, number, outcome};
use fieldpost::board::{Audience, Coat, Facing, Outcome, Secret, UnitId, Way};
use fieldpost::engine::Bot;
use fieldpost::games::REGISTRY;
use std::collections::BTreeMap;

pub const PENINSULA: &str = include_str!("peninsula.toml");

pub fn start(text: &str, settings: &[&str]) -> War {
    War::start(text, &["british", "french"], settings)
}

pub fn turn(war: &mut War, british: &str, french: &str) {
    war.turn_of(&[("british", british), ("french", french)]);
}

/// A result from the table, in which no general was hit.
pub fn result(winner: &str, losses: &[(u16, u32)]) -> Outcome {
    Outcome { generals: Some(BTreeMap::new()), ..outcome(winner, losses) }
}

fn at_talavera(settings: &[&str]) -> War {
    let mut war = start(PENINSULA, settings);
    turn(&mut war, "Wellesley to Talavera", "");
    war
}

#[test]
fn a_battle_is_told_the_troops_the_generals_the_roads_and_the_period() {
    let battle = at_talavera(&["publish_battles=true"]).battle();
    let [french, british] = &battle.sides;

    assert_eq!((battle.rules.as_str(), battle.way), ("own", Way::Tabletop));
    assert_eq!([french.coat, british.coat], [Some(Coat::White), Some(Coat::Green)]);
    assert_eq!(british.weight(), 185_000);
    assert_eq!(british.regiments[0].note.as_deref(), Some("elite"));
    assert_eq!(french.regiments[1].troop_name(), "lancers");
    assert_eq!(british.general().unwrap().name, "Sir Arthur Wellesley");
    assert_eq!(british.contingents[0].approach.as_ref().unwrap().from, "Plasencia");
    assert_eq!([&french.retreats[..], &british.retreats[..]], [["Madrid"], ["Plasencia"]]);

    let setting = &battle.setting;
    assert_eq!((setting.counted_in.as_str(), setting.attack_from), ("men", Facing::West));
    assert_eq!(setting.rulebook.as_deref(), Some("Black Powder"));
    assert!(setting.published);
}

#[test]
fn the_table_gets_a_battle_that_would_otherwise_be_settled_at_once() {
    for (battles, way) in [("battles=tabletop", Way::Tabletop), ("battles=one-mail", Way::AtOnce)] {
        let mut war = start(&PENINSULA.replace("men = 12000", "men = 90000"), &[battles]);
        turn(&mut war, "Wellesley to Talavera", "");
        assert_eq!(war.battle().way, way);
    }
}

#[test]
fn worth_and_not_number_decides_who_is_the_stronger() {
    let mut war = start(&PENINSULA.replace("rating = 1", "rating = 3"), &[]);
    assert!(war.figures("Victor") > war.figures("Wellesley"));

    turn(&mut war, "Wellesley to Talavera", "Victor avoid if outnumbered");
    assert_eq!(war.place_of("Victor"), "Madrid");
}

#[test]
fn the_share_of_losses_that_recover_is_an_option() {
    for (recovery, at_once, later) in
        [("75", 11_400, 11_700), ("0", 10_800, 10_800), ("100%", 11_600, 12_000)]
    {
        let mut war = at_talavera(&[&format!("recovery={recovery}")]);
        let guards = |war: &War| number(&war.force("Wellesley").unwrap()["units"][0]["figures"]);

        war.settle(result("british", &[(1, 1200)]));
        assert_eq!(guards(&war), at_once);
        (0..2).for_each(|_| turn(&mut war, "", ""));
        assert_eq!(guards(&war), later);
    }
}

#[test]
fn units_that_are_captured_or_destroyed_are_gone_and_prisoners_score() {
    let mut war = at_talavera(&[]);
    let (captured, destroyed) = (vec![UnitId(2), UnitId(4)], vec![UnitId(3)]);
    war.settle(Outcome { captured, destroyed, ..result("french", &[(2, 500), (3, 1000)]) });

    assert_eq!(items(&war.force("Wellesley").unwrap()["units"]).len(), 1);
    let report = war.report_text("french");
    assert!(report.contains("took 1,500 men prisoner. That scores 1 point."), "{report}");
    assert!(report.contains("Captured Lawson's: 100 foot artillery"), "{report}");
}

#[test]
fn the_loser_retreats_where_the_result_says_if_that_way_is_open() {
    let long_road = "the first Plasencia–Salamanca halt";
    for (chosen, place, units) in [("Salamanca", long_road, 3), ("Talavera", "Abrantes", 4)] {
        let mut war = start(PENINSULA, &[]);
        turn(&mut war, "", "Victor to Plasencia");
        assert_eq!(war.battle().sides[0].retreats, ["Abrantes", "Salamanca"]);

        war.settle(Outcome { retreat: Some(chosen.into()), ..result("french", &[]) });
        assert_eq!(war.place_of("Wellesley"), place);
        assert_eq!(items(&war.force("Wellesley").unwrap()["units"]).len(), units);
        assert_eq!(war.report_text("british").contains("left its guns behind"), units == 3);
    }
}

#[test]
fn a_long_road_takes_its_turns_and_its_halts_need_no_naming() {
    let mut war = start(PENINSULA, &[]);
    let entry = war.order_entry("british", "light division to salamanca");
    let told = entry.describe_orders().join(" ");
    assert!(told.contains("Light Division marches to Salamanca, to arrive in turn 3."), "{told}");

    turn(&mut war, "light division to salamanca", "");
    turn(&mut war, "", "");
    assert_eq!(war.place_of("Light Division"), "the second Plasencia–Salamanca halt");

    turn(&mut war, "", "");
    assert_eq!(war.battle().sides[1].contingents[0].approach.as_ref().unwrap().from, "Plasencia");
}

#[test]
fn enemies_meet_on_a_long_road_and_a_friend_there_is_joined() {
    let mut war = start(PENINSULA, &[]);
    turn(&mut war, "light division to salamanca", "Soult to Plasencia");
    let mistake = war.mistake("french", "Victor go to Second Corps");
    assert!(mistake.suggestion.unwrap().starts_with("Victor"));

    turn(&mut war, "", "");
    assert_eq!(war.battle().title, "The battle at the first Plasencia–Salamanca halt");
    assert_eq!(war.battle().sides[0].retreats, ["Plasencia"]);
}

#[test]
fn guns_go_round_a_road_that_is_closed_to_them() {
    let mut war = start(PENINSULA, &[]);
    let told = war.order_entry("british", "Wellesley to Salamanca").describe_orders().join(" ");
    assert!(told.contains("through Talavera, Madrid and Burgos"), "{told}");

    let orders = "detach the artillery from Wellesley as Train\nWellesley to Salamanca";
    turn(&mut war, orders, "");
    assert_eq!(war.place_of("Wellesley"), "the first Plasencia–Salamanca halt");

    let cut_off = PENINSULA.replace("turns = 2 }", "no_guns = true }");
    let why = start(&cut_off, &[]).mistake("british", "Wellesley to Salamanca").why;
    assert!(why.contains("that its guns can take"), "{why}");
}

#[test]
fn a_march_finds_another_road_when_guns_join_it() {
    let mut war = start(&PENINSULA.replace("at = \"Plasencia\"", "at = \"Abrantes\""), &[]);
    turn(&mut war, "light division to salamanca\nWellesley to Plasencia", "");
    turn(&mut war, "merge Wellesley into Light Division", "");
    assert_eq!(war.battle().place, "Talavera");
}

#[test]
fn a_fort_holds_out_as_long_as_its_file_says_and_a_third_less_against_guns() {
    for (force, turns) in [("Light Division", 6), ("Wellesley", 4)] {
        let mut war =
            start(&PENINSULA.replace("at = \"Plasencia\"", "at = \"Lisbon\""), &["last_turn=9"]);
        turn(&mut war, &format!("{force} to Badajoz"), "");
        (2..turns).for_each(|_| turn(&mut war, "", ""));
        assert!(war.force("Girard").is_some());

        turn(&mut war, "", "");
        assert!(war.force("Girard").is_none());
    }
}

#[test]
fn each_large_unit_gives_its_own_tenth_to_a_forced_march() {
    let mut war = start(PENINSULA, &[]);
    turn(&mut war, "Wellesley to Lisbon forced", "");

    let force = war.force("Wellesley").unwrap();
    let left: Vec<u64> =
        items(&force["units"]).iter().map(|unit| number(&unit["figures"])).collect();
    assert_eq!(left, [10_800, 1800, 900, 180]);
}

#[test]
fn orders_may_use_the_files_own_words_for_troops() {
    let war = start(PENINSULA, &[]);
    for (seat, line, read) in [
        (
            "british",
            "detach the cacadores from Wellesley as Screen",
            "detach 2,3 from Wellesley as Screen",
        ),
        (
            "british",
            "Split off Wellesley's caçadores as Screen",
            "detach 2,3 from Wellesley as Screen",
        ),
        ("british", "detach the foot artillery as Train", "detach 4 from Wellesley as Train"),
        ("british", "detach the guns from Wellesley as Train", "detach 4 from Wellesley as Train"),
        ("french", "detach the lancers from Victor as Screen", "detach 7 from Victor as Screen"),
        (
            "french",
            "detach the light cavalry from Victor as Screen",
            "detach 8 from Victor as Screen",
        ),
        ("french", "detach the cavalry from Victor as Screen", "detach 7,8 from Victor as Screen"),
        ("french", "detach conscripts from Victor as Depot", "detach 6 from Victor as Depot"),
    ] {
        assert_eq!(war.order_entry(seat, line).lines(), [read], "{line}");
    }
}

#[test]
fn a_secret_force_is_on_no_schedule_but_its_own_and_musters_unannounced() {
    let mut war = start(PENINSULA, &[]);
    for _ in 0..3 {
        let public = serde_json::to_string(&war.table.report(&Audience::Public)).unwrap();
        assert!(!public.contains("Ney") && !war.report_text("british").contains("Ney"));
        assert!(war.report_text("french").contains("Ney"));
        turn(&mut war, "", "");
    }
    assert_eq!(war.place_of("Ney"), "Burgos");
}

#[test]
fn whole_wars_keep_every_man_and_say_nothing_of_figures_or_of_1777() {
    for seed in 0..6 {
        let mut war =
            War { secret: Secret::from_seed(seed), ..start(PENINSULA, &["battles=one-mail"]) };
        let bot = if seed < 3 { Bot::General } else { Bot::Random };

        while war.play_on(bot, bot) {
            let entry = war.order_entry("british", "");
            let manual = serde_json::to_string(&[entry.help(), entry.rules()]).unwrap();
            let text = (war.report_text("british") + &manual).to_lowercase();
            for word in
                ["figure", "musket", "redcoat", "continental", "american", "greene", "cornwallis"]
            {
                assert!(!text.contains(word), "{word} in {text}");
            }
        }

        let state = war.state();
        let raised: u64 =
            items(&state["annals"]["bills"]).iter().map(|it| number(&it["raised"])).sum();
        let gone = items(&state["annals"]["bills"])
            .iter()
            .flat_map(|it| ["fallen", "prisoners", "wasted"].map(|key| number(&it[key])));
        let left = items(&state["forces"]).iter().map(crate::war::figures);
        assert_eq!(gone.chain(left).sum::<u64>(), raised);
    }
}

#[test]
fn the_largest_armies_that_a_file_allows_overflow_nothing() {
    let host = "  { name = \"Host\", troop = \"line\", men = 1000000 },\n".repeat(494);
    let text = (PENINSULA.replacen("units = [\n  {", &format!("units = [{host}  {{"), 2))
        .replace("men = 200 }", "men = 100000 }");
    let mut war = start(&text, &["battles=one-mail"]);

    turn(&mut war, "Wellesley to Madrid forced", "");
    let losses: Vec<_> = (1..=999).map(|unit| (unit, u32::MAX / 4000)).collect();
    war.settle(result("british", &losses));
    assert_eq!(war.figures("Wellesley") / 1_000_000, 247, "half came back");
    assert!(war.play_on(Bot::General, Bot::General));

    let one_more =
        text.replacen("units = [", "units = [{ name = \"X\", troop = \"line\", men = 1 },", 1);
    assert!(faults(&one_more).contains("999 units at most"));
}

#[test]
fn a_file_may_be_spelt_as_a_club_would_spell_it() {
    let natural = PENINSULA
        .replace("battle_rules = \"own\"\nrulebook = ", "battle_rules = ")
        .replace("counted_in = \"men\"\n", "")
        .replace("turns = 3, guns = false", "days = 20, no_guns = true")
        .replace("colour", "color")
        .replace("note =", "quality =")
        .replace("secret", "hidden")
        .replace("rating = 3", "rating = 9")
        .replace("ground = \"town\"", "ground = \"City\"")
        .replace("\"table\"", "\"tabletop\"");
    assert_eq!(start(&natural, &[]).table.save(), start(PENINSULA, &[]).table.save());

    let in_figures = PENINSULA.replace("counted_in = \"men\"", "men_a_figure = 100");
    assert_eq!(start(&in_figures, &[]).figures("Wellesley"), 152);
}

#[test]
fn each_fault_of_a_clubs_file_says_how_to_mend_it() {
    for (sound, faulty, told) in [
        ("troop = \"lancers\"", "troop = \"camels\"", "add { name = \"camels\", arm = \"foot\" }"),
        ("troop = \"cacadores\"", "troop = \"cacadors\"", "did you mean cacadores?"),
        ("\"conscripts\", arm = \"foot\"", "\"conscripts\"", "\"arm\" is missing"),
        ("\"conscripts\", arm", "\"Lancers\", arm", "two kinds of troops are called Lancers"),
        ("worth = 3", "worth = 0", "make it from 0.1 to 1000"),
        ("worth = 3", "worth = nan", "make it from 0.1 to 1000"),
        ("worth = 3", "fights_as = \"gun\"", "horse cannot fight as gun"),
        ("men = 200 }", "men = 200000 }", "worth over 1,000,000"),
        ("men = 200 }", "men = 200, figures = 2 }", "means the same as"),
        ("\"own\"", "\"sweet\"", "a rulebook names a club's own rules"),
        ("\"own\"", "\"Swet\"", "no battle rules are called"),
        ("turns = 3", "turns = 30", "make it from 1 to 8"),
        ("to = \"Burgos\"", "to = \"Plasencia\"", "joined already"),
        ("{ from = \"Salamanca\", to = \"Burgos\", turns = 2 }", "7", "this is no road"),
        ("\"white\"", "\"green\"", "side has this colour too"),
        ("\"white\"", "\"tartan\"", "make it blue, red"),
        ("rating = 1", "rating = 4", "from 1, the poorest, to 3"),
        ("\"Robert Craufurd\"", "\"Rowland Hill\"", "two generals are called Rowland Hill"),
        ("siege_turns = 6", "garrison = 3000", "give it a [[side.force]]"),
        ("colour = \"green\"", "allies = [\"spanish\"]", "no side is called \"spanish\""),
    ] {
        let faults = faults(&PENINSULA.replacen(sound, faulty, 1));
        assert!(faults.contains(told), "{faulty}: {faults}");
    }
}

#[test]
fn the_rug_and_sweets_rules_field_a_clubs_troops_in_its_colours() {
    for rules in ["grandsons", "sweet"] {
        let text = include_str!("tiny.toml")
            .replace(
                "\"grandsons\"",
                &format!("\"{rules}\"\ntroops = [{{ name = \"billmen\", worth = 2 }}]"),
            )
            .replace("\"line\"", "\"billmen\"")
            .replace("base = \"Shed\"", "base = \"Shed\"\ncolour = \"purple\"");
        let mut war = War::start(&text, &["blue", "red"], &[]);
        war.turn_of(&[("blue", "Ann to Mill"), ("red", "Bob to Mill")]);

        let battle = REGISTRY.engage(&war.battle()).unwrap();
        let report = serde_json::to_string(&battle.report(&Audience::Hindsight)).unwrap();
        assert!(
            report.contains("\"coat\":\"purple\"") && !report.contains("\"coat\":\"blue\""),
            "{report}"
        );
    }
}

#[test]
fn a_war_may_be_fought_across_the_date_line_or_near_a_pole() {
    for (plasencia, talavera, edge) in [
        ("[-17.0, 179.5]", "[-17.1, -179.5]", Facing::West),
        ("[78.0, 15.0]", "[79.0, 18.0]", Facing::South),
    ] {
        let moved = PENINSULA.lines().map(|line| match line.split_once("at = [") {
            Some((head, rest)) => {
                let at = if head.contains("Talavera") { talavera } else { plasencia };
                format!("{head}at = {at}{}\n", rest.split_once(']').unwrap().1)
            }
            None => format!("{line}\n"),
        });

        let mut war = start(&moved.collect::<String>(), &[]);
        turn(&mut war, "Wellesley to Talavera", "");
        assert_eq!(war.battle().setting.attack_from, edge);
    }
}

fn with_named_seats() -> String {
    let seats = "[[side.seat]]\nname = \"Wellesley\"\nbriefing = \"Bring Victor to battle.\"\n\
        [[side.seat]]\nname = \"craufurd\"\nbriefing = \"Watch the passes.\"\n";
    let text = PENINSULA.replace("seat = 4", "seat = \"Craufurd\"");
    text.replacen("[[side.force]]", &format!("{seats}[[side.force]]"), 1)
}

#[test]
fn a_named_seat_has_its_own_forces_and_briefing_which_fall_to_the_senior_if_it_is_empty() {
    let war =
        War::start(&with_named_seats(), &["british-craufurd", "british-wellesley", "french"], &[]);
    let told = |war: &War, seat| {
        ["Bring Victor", "Watch the passes"].map(|words| war.report_text(seat).contains(words))
    };
    assert_eq!(told(&war, "british-wellesley"), [true, false]);
    assert_eq!(told(&war, "british-craufurd"), [false, true]);
    assert_eq!(told(&war, "french"), [false, false]);

    for line in ["give Light Division to wellesley", "give Light Division to british-wellesley"] {
        let lines = war.order_entry("british-craufurd", line).lines();
        assert_eq!(lines, ["give Light Division to british-wellesley"], "{line}");
    }

    let alone = War::start(&with_named_seats(), &["british-wellesley", "french"], &[]);
    assert_eq!(told(&alone, "british-wellesley"), [true, true]);
    assert_eq!(alone.force("Light Division").unwrap()["seat"], "british-wellesley");
}

#[test]
fn a_seat_that_is_misnamed_is_a_fault() {
    for (sound, faulty, told) in [
        ("seat = \"Craufurd\"", "seat = \"Hill\"", "make it wellesley or craufurd"),
        ("name = \"craufurd\"", "name = \"wellesley\"", "two seats are called"),
        ("name = \"craufurd\"", "name = \"2\"", "use one short word"),
        ("name = \"Wellesley\"", "name = \"french\"", "a seat and a side are both called"),
    ] {
        let faults = faults(&with_named_seats().replacen(sound, faulty, 1));
        assert!(faults.contains(told), "{faulty}: {faults}");
    }
}

#[test]
fn a_march_takes_the_long_road_to_its_goal_unless_via_names_a_quicker_way() {
    let war = start(&PENINSULA.replace("turns = 3", "turns = 8"), &[]);
    for (line, turn) in [("Craufurd to Salamanca", 8), ("Craufurd to Salamanca via Madrid", 5)] {
        let told = war.order_entry("british", line).describe_orders().join(" ");
        assert!(told.contains(&format!("to arrive in turn {turn}.")), "{told}");
    }
}
