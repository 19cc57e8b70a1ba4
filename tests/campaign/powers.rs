//! Wars of more than two sides: allies, third parties, and sides that are knocked out.

use crate::crossroads::file;
use crate::war::{War, assert_told, faults, items, number};
use fieldpost::board::{Audience, Coat, Seat};
use fieldpost::engine::{Amendment, Input, Need};
use fieldpost::games::REGISTRY;
use itertools::Itertools;

const ALLIED: &str = "allies = [\"spanish\"]";

fn start(sides: &[&[&str]]) -> War {
    let seats = ["french", "british", "spanish", "austrian"];
    War::start(&file(sides), &seats[..sides.len()], &[])
}

/// Plays a turn with the orders of the French, the British, and so on.
fn turn(war: &mut War, orders: &[&str]) {
    let seats = ["french", "british", "spanish", "austrian"].into_iter();
    war.turn_of(&seats.zip(orders.iter().copied()).collect_vec());
}

/// The forces of the one battle: the defenders, then the attackers.
fn armies(war: &War) -> [String; 2] {
    war.battle().sides.map(|army| army.contingents.iter().map(|it| &it.force).join(" "))
}

#[test]
fn either_ally_may_name_the_other_in_any_case_and_with_or_without_a_list() {
    let (soult, moore, cuesta) =
        ("Soult at Ash: 9 line", "Moore at Birch: 9 line", "Cuesta at Birch: 9 line");
    let both = "allies = [\"British\", \"spanish\"]";

    for (british, spanish) in [(ALLIED, ""), ("", "allies = \"BRITISH\""), (both, both)] {
        let war = start(&[&[soult], &[british, moore], &[spanish, cuesta]]);
        let [french, british, spanish] = ["french", "british-2", "spanish"].map(Seat::new);
        assert!(
            war.table.are_allied(&british, &spanish) && war.table.are_allied(&spanish, &british)
        );
        assert!(!war.table.are_allied(&french, &spanish));
    }
}

#[test]
fn alliances_that_make_no_war_are_faults() {
    let (soult, moore) = ("Soult at Ash: 9 line", "Moore at Birch: 9 line");
    let (cuesta, mack) = ("Cuesta at Cedar: 9 line", "Mack at Dale: 9 line");

    let cases: [(&[&[&str]], &str); 6] = [
        (
            &[&[soult], &[ALLIED, moore], &[cuesta], &[ALLIED, mack]],
            "british and austrian are both allies of spanish, but at war with each other; add \"austrian\" to the allies of british",
        ),
        (&[&["allies = [\"british\"]", soult], &[moore]], "every side is allied to every other"),
        (
            &[&[soult], &["allies = [\"spansih\"]", moore], &[cuesta]],
            "no side is called \"spansih\"; make it spanish",
        ),
        (
            &[&[soult], &[ALLIED, moore], &["Moore at Cedar: 9 line"]],
            "the allied british side has a force called Moore too",
        ),
        (
            &[&[soult], &[moore], &["Cuesta at Birch: 9 line"]],
            "the british side starts at Birch too, and is an enemy",
        ),
        (
            &[&[soult], &[ALLIED, "holds = [\"Elm\"]", moore], &["holds = [\"Elm\"]", cuesta]],
            "the british side holds Elm already",
        ),
    ];
    for (sides, fault) in cases {
        let found = faults(&file(sides));
        assert!(found.contains(fault) && found.matches("line ").count() == 1, "{found}");
    }
}

#[test]
fn eight_sides_have_eight_colours_and_a_ninth_is_refused() {
    let text = crate::crossroads::random(6);
    let seats = REGISTRY.scenario(&text).unwrap().usual_seats();
    let state = War::start(&text, &seats.iter().map(Seat::as_str).collect_vec(), &[]).state();

    let coats = items(&state["charter"]["sides"]).iter().map(|side| side["coat"].clone());
    let coats: Vec<Coat> = coats.map(|coat| serde_json::from_value(coat).unwrap()).collect();
    assert!(coats.len() == 8 && coats.iter().all_unique() && coats[1] == Coat::Red);

    let fault = REGISTRY.scenario(&format!("{text}[[side]]\nname = \"ninth\"\n")).err().unwrap();
    assert!(fault.to_string().contains("two to eight sides, not 9"), "{fault}");
}

#[test]
fn allies_fight_as_one_army_under_the_strongest_seat_and_each_bears_its_own_losses() {
    let mut war = start(&[
        &["Soult at Cross: 50 line"],
        &[ALLIED, "Moore at Birch: 20 line"],
        &["Cuesta at Cedar: 40 line"],
    ]);
    turn(&mut war, &["", "Moore to Cross", "Cuesta to Cross"]);
    assert_eq!(armies(&war), ["Soult", "Cuesta Moore"]);
    assert_told(&war, "british", "The Spanish seat commands Cuesta's army");

    war.won_by("spanish", &[(2, 8), (3, 4)]);
    let bills = war.state()["annals"]["bills"].clone();
    assert_eq!([1, 2].map(|side| number(&bills[side]["fallen"])), [4, 2]);
    assert_told(&war, "french", "The British and Spanish loss was 12 of 60 figures");
    assert_told(&war, "french", "The British and the Spanish lead by 4 points to 0");
}

#[test]
fn allies_pass_each_other_and_share_sight_and_supply_but_take_nothing_from_each_other() {
    let mut war = start(&[
        &["Soult at Birch: 20 line", "Ney at Vienna: 20 line"],
        &[ALLIED, "Moore at Cedar: 20 line"],
        &["Cuesta at Cross: 20 line", "Blake at Dale: 20 line"],
    ]);
    assert_told(&war, "british", "Vienna: a small French force");

    turn(&mut war, &["", "Moore to Cross", "Cuesta to Cedar"]);
    assert_eq!([war.place_of("Moore"), war.place_of("Cuesta")], ["Cross", "Cedar"]);
    assert_eq!(war.figures("Moore"), 20, "the road to London is barred, but Madrid feeds him");
    assert_told(&war, "british", "The Spanish hold Madrid (0) and Cross (2)");
}

#[test]
fn a_force_joins_an_allys_and_halts_beside_it_but_neither_merges_nor_changes_hands() {
    let mut war = start(&[
        &["Soult at Paris: 20 line"],
        &[ALLIED, "Moore at London: 20 line"],
        &["Cuesta at Cedar: 20 line"],
    ]);
    turn(&mut war, &["", "Moore join Cuesta"]);
    turn(&mut war, &[]);
    assert_eq!((war.place_of("Moore"), war.figures("Cuesta")), ("Cedar".into(), 20));
    assert_told(&war, "british", "Moore came up with Cuesta, and halted.");

    for (line, why) in [
        ("merge Moore into Cuesta", "only forces of one side merge"),
        ("give Moore to spanish", "only to a commander of its own side"),
        ("Cuesta to Cross", "takes orders from spanish"),
        ("detach 2 from Moore as Cuesta", "the name Cuesta is taken"),
    ] {
        let mistake = war.mistake("british", line);
        assert!(mistake.why.to_lowercase().contains(&why.to_lowercase()), "{line}: {mistake:?}");
    }
}

#[test]
fn the_defender_fights_the_strongest_to_arrive_and_the_others_wait_and_try_again() {
    let mut war = start(&[
        &["Soult at Cross: 10 line"],
        &["Moore at Birch: 20 line"],
        &["Cuesta at Cedar: 30 line"],
        &["Mack at Dale: 25 line"],
    ]);
    turn(&mut war, &["", "Moore to Cross", "Cuesta to Cross", "Mack to Cross"]);
    assert_eq!(armies(&war), ["Soult", "Cuesta"]);
    assert_eq!([war.place_of("Moore"), war.place_of("Mack")], ["Birch", "Dale"]);
    assert_told(
        &war,
        "british",
        "Moore had to wait, since the French and the Spanish met at Cross",
    );

    war.won_by("spanish", &[]);
    assert_eq!(war.place_of("Soult"), "Ash");
    turn(&mut war, &[]);
    assert_eq!(armies(&war), ["Cuesta", "Mack"]);
}

#[test]
fn of_three_that_arrive_together_the_two_strongest_fight_not_counting_those_who_would_slip_away() {
    for (posture, expected) in [("", ["Moore", "Cuesta"]), ("\nCuesta avoid", ["Soult", "Moore"])] {
        let mut war = start(&[
            &["Soult at Ash: 10 line"],
            &["Moore at Birch: 20 line"],
            &["Cuesta at Cedar: 30 line"],
        ]);
        turn(&mut war, &["Soult to Cross", "Moore to Cross", &format!("Cuesta to Cross{posture}")]);
        assert_eq!(armies(&war), expected);
    }
}

#[test]
fn one_who_waits_pays_for_no_forced_march_and_defends_the_place_that_he_waits_at() {
    let mut war = start(&[
        &["Soult at Cross: 10 line"],
        &["Moore at London: 20 line"],
        &["Cuesta at Cedar: 30 line"],
    ]);
    turn(&mut war, &["", "Moore to Cross forced", "Cuesta to Cross"]);
    assert_eq!((war.place_of("Moore"), war.figures("Moore")), ("Birch".into(), 20));

    let mut war = start(&[
        &["Soult at Cross: 10 line", "Ney at Ash: 10 line"],
        &["Moore at Birch: 20 line"],
        &["Cuesta at Cedar: 30 line"],
    ]);
    turn(&mut war, &["Ney to Birch", "Moore to Cross", "Cuesta to Cross"]);
    let battles = war.battles().into_iter().map(|it| (it.place, it.sides[0].seat.to_string()));
    assert_eq!(
        battles.collect_vec(),
        [("Birch".into(), "british".into()), ("Cross".into(), "french".into())]
    );
}

#[test]
fn allies_on_one_road_are_weighed_together_against_an_enemy_who_comes_the_other_way() {
    let mut war = start(&[
        &["Soult at Ash: 30 line"],
        &[ALLIED, "Moore at Birch: 20 line"],
        &["Cuesta at Birch: 20 line"],
    ]);
    turn(&mut war, &["Soult to Birch", "Moore to Ash", "Cuesta to Ash"]);
    assert_eq!(
        (war.battle().place, armies(&war)),
        ("Ash".into(), ["Soult".into(), "Moore Cuesta".into()])
    );
}

#[test]
fn a_third_party_learns_who_won_a_battle_and_nothing_more() {
    let mut war = start(&[
        &["Soult at Cross: 37 line"],
        &["Moore at Birch: 41 line"],
        &["Cuesta at Cedar: 30 line"],
    ]);
    turn(&mut war, &["", "Moore to Cross"]);
    war.won_by("british", &[(1, 13)]);

    assert_told(&war, "spanish", "the French were worsted by the British in an action at Cross");
    let report = war.report_text("spanish");
    assert!(
        !report.contains("Soult") && !report.contains("Moore") && !report.contains("41 fig"),
        "{report}"
    );
}

/// The French hold Elm, and the British have lain before it for a turn.
fn besieged(spanish: &str) -> War {
    let mut war = start(&[
        &["Soult at Elm: 20 line", "Ney at Ash: 15 line"],
        &["Moore at Birch: 30 line"],
        &[spanish],
    ]);
    turn(&mut war, &["", "Moore to Elm"]);
    war
}

#[test]
fn a_third_party_attacks_the_besiegers_and_must_begin_the_siege_anew() {
    let mut war = besieged("Cuesta at Cedar: 40 line");
    assert_told(&war, "spanish", "Elm: a medium British force, facing a small French force.");

    turn(&mut war, &["Soult fight", "", "Cuesta to Elm"]);
    assert_eq!(armies(&war), ["Moore", "Cuesta"]);
    assert_told(&war, "french", "Soult had to wait, since the British and the Spanish met at Elm");

    war.won_by("spanish", &[]);
    assert_told(&war, "french", "The Spanish besiege Elm, which can hold out for 2 more turns");
}

#[test]
fn a_relief_and_a_sally_that_are_stronger_together_keep_a_third_party_out() {
    let mut war = besieged("Cuesta at Cedar: 30 line");
    turn(&mut war, &["Soult fight\nNey to Elm", "", "Cuesta to Elm"]);
    assert_eq!(armies(&war), ["Moore", "Soult Ney"]);
    assert_eq!(war.place_of("Cuesta"), "Cedar");
}

#[test]
fn allies_besiege_together_and_a_garrison_of_allies_is_charged_to_each() {
    let mut war = start(&[
        &["allies = [\"austrian\"]", "Soult at Elm: 20 line"],
        &[ALLIED, "Moore at Birch: 20 line"],
        &["Cuesta at Cedar: 15 line"],
        &["Mack at Elm: 10 line"],
    ]);
    turn(&mut war, &["", "Moore to Elm", "Cuesta to Elm"]);
    (0..2).for_each(|_| turn(&mut war, &[]));

    assert_told(
        &war,
        "spanish",
        "The French and Austrian garrison of Elm marched out as prisoners: 30 figures",
    );
    let bills = war.state()["annals"]["bills"].clone();
    assert_eq!([0, 3].map(|side| number(&bills[side]["prisoners"])), [20, 10]);
}

#[test]
fn a_retreat_may_end_with_an_ally_but_not_with_any_enemy() {
    let sides = |alliance| {
        start(&[
            &[alliance, "Soult at Birch: 20 line"],
            &["Moore at London: 40 line", "Hill at Cross: 5 line", "Hope at Elm: 5 line"],
            &["Cuesta at Cedar: 5 line", "Blake at Ash: 5 line"],
        ])
    };

    for (alliance, survives) in [(ALLIED, true), ("", false)] {
        let mut war = sides(alliance);
        turn(&mut war, &["", "Moore to Birch"]);
        war.won_by("british", &[]);
        assert_eq!(war.force("Soult").is_some(), survives);
    }
}

/// The French are about to take Madrid.
fn madrid_open(alliance: &str) -> War {
    start(&[
        &["Soult at Cedar: 30 line"],
        &[alliance, "Moore at Ash: 20 line"],
        &["Cuesta at Cross: 24 line", "Blake at Madrid: 9 line; turn = 5"],
    ])
}

#[test]
fn a_side_whose_base_falls_goes_home_and_then_only_watches() {
    let mut war = madrid_open("");
    turn(&mut war, &["Soult to Madrid"]);
    assert_told(
        &war,
        "british",
        "The French have taken Madrid, and the Spanish are out of the war.",
    );
    assert_told(&war, "spanish", "22 figures went home");
    assert!(!war.report_text("british").contains("went home"));
    assert_told(&war, "british", "Nobody holds Cross (2)");

    assert_eq!(war.table.need(), Need::Orders(["french", "british"].map(Seat::new).into()));
    assert!(war.table.empty_seats().iter().all(|seat| seat.side() != Seat::new("spanish")));
    assert!(items(&war.state()["levies"]).is_empty());

    turn(&mut war, &[]);
    assert_eq!(war.report("spanish"), war.table.report(&Audience::Public));

    turn(&mut war, &["", "Moore to Paris"]);
    assert_eq!(war.winners().unwrap(), ["british"]);
    assert_told(&war, "spanish", "The British have won the war, since no enemy is left in it.");
}

#[test]
fn a_fallen_side_keeps_its_points_for_its_allies_and_shares_their_victory() {
    let mut war = madrid_open(ALLIED);
    turn(&mut war, &["Soult to Madrid"]);
    assert_told(&war, "spanish", "If the British win it, you share their victory.");
    assert!(war.table.is_ahead(&Seat::new("british")));

    turn(&mut war, &["", "Moore to Paris"]);
    assert_eq!(war.winners().unwrap(), ["british", "spanish"]);
}

#[test]
fn a_side_that_is_out_cannot_win_on_points() {
    let text = file(&[
        &["Soult at Cedar: 30 line"],
        &["score = 1", "Moore at Ash: 20 line"],
        &["score = 20", "Cuesta at Cross: 24 line"],
    ]);
    let mut war = War::start(&text, &["french", "british", "spanish"], &["last_turn=1"]);
    turn(&mut war, &["Soult to Madrid"]);
    assert_eq!(war.winners().unwrap(), ["british"]);
}

#[test]
fn if_every_base_falls_at_once_the_score_decides() {
    let mut war = start(&[
        &["Soult at Birch: 9 line"],
        &["score = 3", "Moore at Cedar: 9 line"],
        &["Cuesta at Ash: 9 line"],
    ]);
    turn(&mut war, &["Soult to London", "Moore to Madrid", "Cuesta to Paris"]);
    assert_eq!(war.winners().unwrap(), ["british"]);
}

#[test]
fn a_side_that_gives_up_is_out_at_once_or_when_the_battles_are_over() {
    let mut war = besieged("Cuesta at Cedar: 30 line");
    war.resolve(Input::Resignation(Seat::new("british")));
    assert_told(&war, "french", "The British have given up, and are out of the war.");
    turn(&mut war, &["Soult to Birch"]);
    assert_eq!(war.place_of("Soult"), "Birch");

    let mut war = besieged("Cuesta at Cedar: 30 line");
    turn(&mut war, &["", "", "Cuesta to Elm"]);
    war.resolve(Input::Resignation(Seat::new("british")));
    war.won_by("british", &[]);
    assert!(war.force("Moore").is_none() && war.winners().is_none());

    war.resolve(Input::Resignation(Seat::new("spanish")));
    assert_eq!(war.winners().unwrap(), ["french"]);
}

#[test]
fn an_umpire_puts_a_force_with_its_allies_but_not_with_any_enemy() {
    let mut war = madrid_open(ALLIED);
    let put = |place: &str| Amendment::Move {
        side: Seat::new("british"),
        force: "Moore".into(),
        place: place.into(),
    };

    assert!(war.table.amend(&put("Cedar")).is_err());
    let privy = war.table.amend(&put("Cross")).unwrap().privy.unwrap();
    assert_eq!(privy, ["british", "spanish"].map(Seat::new));
}
