//! The rules of couriers: what each seat knows and when, and how dispatches ride.

use crate::war::{War, assert_told, items};
use fieldpost::board::{Audience, Seat, Secret};
use fieldpost::engine::{Amendment, Input};
use serde_json::Value;

pub const TAGUS: &str = include_str!("couriers.toml");
pub const WELLESLEY: &str = "british-wellesley";
pub const HILL: &str = "british-hill";
pub const CUESTA: &str = "spanish-cuesta";
pub const VENEGAS: &str = "spanish-venegas";
pub const VICTOR: &str = "french-victor";
pub const SOULT: &str = "french-soult";
pub const SEATS: [&str; 6] = [WELLESLEY, CUESTA, VICTOR, HILL, VENEGAS, SOULT];

pub fn tagus(seed: u64) -> War {
    War { secret: Secret::from_seed(seed), ..War::start(TAGUS, &SEATS, &[]) }
}

#[track_caller]
fn assert_not_told(war: &War, seat: &str, words: &str) {
    assert!(!war.report_text(seat).contains(words), "{seat} is told {words}");
}

fn riders(war: &War, fate: &str) -> Vec<Value> {
    war.table.events().into_iter().filter(|event| event["fate"] == fate).collect()
}

#[test]
fn news_of_an_ally_takes_a_turn_for_every_three_links() {
    let mut war = tagus(0);
    assert_told(&war, WELLESLEY, "Cuesta: 20,000 men at Merida at the outset.");

    war.turn_of(&[(CUESTA, "march Cuesta to Trujillo"), (HILL, "march Hill to Plasencia")]);
    assert_told(&war, WELLESLEY, "Cuesta: 20,000 men at Merida at the outset.");
    assert_told(&war, WELLESLEY, "Rowland Hill with 4,500 men at Plasencia, in sight.");

    war.turn_of(&[]);
    assert_told(&war, WELLESLEY, "Cuesta: 20,000 men at Trujillo in turn 1.");
    assert_told(&war, WELLESLEY, "Venegas: 12,000 men at Cordoba at the outset.");

    war.turn_of(&[]);
    assert_told(&war, WELLESLEY, "Venegas: 12,000 men at Cordoba in turn 1.");
}

#[test]
fn what_an_ally_sees_comes_with_his_name_and_its_date_and_never_undoes_newer_news() {
    let mut war = tagus(0);
    war.turn_of(&[(CUESTA, "march Cuesta to Trujillo"), (VICTOR, "march Victor to Almaraz")]);
    assert_told(&war, CUESTA, "Almaraz: Victor (French) with 19,000 men.");
    assert_not_told(&war, WELLESLEY, "Almaraz: ");

    war.turn_of(&[(HILL, "march Hill to Plasencia"), (VICTOR, "march Victor to Talavera")]);
    assert_told(&war, HILL, "Cuesta: 20,000 men at Trujillo in turn 1.");
    assert_not_told(&war, HILL, "Almaraz: ");
    assert_told(&war, WELLESLEY, "Victor (French) with 19,000 men, as Cuesta saw it in turn 1.");

    war.turn_of(&[]);
    assert_not_told(&war, WELLESLEY, "Almaraz: ");
}

#[test]
fn the_gazette_is_a_turn_late_but_not_for_what_a_seat_has_seen() {
    let mut war = tagus(0);
    war.turn_of(&[(CUESTA, "march Cuesta to Trujillo")]);
    let public = |war: &War| format!("{:?}", war.table.report(&Audience::Public));
    assert_told(&war, CUESTA, "The Spanish have taken Trujillo.");
    assert_told(&war, SOULT, "Nobody holds Plasencia (1), Madrid (2) and Trujillo (1)");
    assert!(!public(&war).contains("Spanish have taken"));

    war.turn_of(&[]);
    assert_told(&war, SOULT, "News of turn 1: the Spanish have taken Trujillo.");
    assert_told(&war, SOULT, "In turn 1 the British and the Spanish scored");
    assert!(public(&war).contains("the Spanish have taken Trujillo"));
    assert_not_told(&war, CUESTA, "News of turn 1");
}

#[test]
fn a_battle_is_known_in_full_only_to_those_who_were_there() {
    let mut war = tagus(0);
    war.turn_of(&[(VENEGAS, "march Venegas to Toledo")]);
    assert_told(&war, VENEGAS, "Venegas attacks Sebastiani at Toledo");
    assert_eq!(war.report(CUESTA).summary, "A quiet turn.");
    assert_eq!(war.report(CUESTA).wanted, None);

    war.won_by(VICTOR, &[(8, 1234)]);
    assert_told(&war, VENEGAS, "1,234");
    for seat in [CUESTA, SOULT] {
        assert_not_told(&war, seat, "at Toledo.");
    }

    war.turn_of(&[]);
    assert_told(&war, SOULT, "the French beat the Spanish at Toledo");
    assert_not_told(&war, SOULT, "1,234");
}

#[test]
fn a_rider_goes_three_links_a_turn_and_finds_a_reader_who_has_moved() {
    let mut war = tagus(0);
    let line = "dispatch to Cuesta: Meet me at Almaraz.";
    let receipt = war.order_entry(WELLESLEY, line).describe_orders().join(" ");
    assert!(
        receipt.contains("near Merida, he should have it in time for his orders for turn 3"),
        "{receipt}"
    );

    war.turn_of(&[(WELLESLEY, line), (CUESTA, "march Cuesta to Seville")]);
    assert_not_told(&war, CUESTA, "Meet me");
    war.turn_of(&[(CUESTA, "march Cuesta to Cordoba")]);
    assert_told(&war, CUESTA, "from Wellesley, written at Abrantes in turn 1.");
    assert_told(&war, CUESTA, "Meet me at Almaraz.");
    assert_not_told(&war, VENEGAS, "Meet me");

    war.turn_of(&[]);
    assert_not_told(&war, CUESTA, "Meet me");
}

#[test]
fn an_enemy_on_the_road_takes_half_the_riders_and_the_writer_cannot_tell() {
    let mut writers_reports = Vec::new();
    let mut taken = 0;
    for seed in 0..24 {
        let mut war = tagus(seed);
        war.turn_of(&[
            (WELLESLEY, "dispatch to Cuesta: Attack!"),
            (VICTOR, "march Victor to Almaraz"),
        ]);

        let is_taken = match (&riders(&war, "taken")[..], &riders(&war, "got_past")[..]) {
            ([event], []) => event["die"].as_u64() <= Some(3),
            ([], [event]) if event["die"].as_u64() > Some(3) => false,
            other => panic!("{other:?}"),
        };
        assert_eq!(war.report_text(VICTOR).contains("Attack!"), is_taken);
        assert_eq!(war.report(VICTOR).dice.is_empty(), !is_taken);
        assert_not_told(&war, SOULT, "Attack!");
        taken += u32::from(is_taken);

        let first = war.report(WELLESLEY);
        war.turn_of(&[]);
        assert_eq!(war.report_text(CUESTA).contains("Attack!"), !is_taken);
        writers_reports.push((first, war.report(WELLESLEY)));
    }

    assert!((6..=18).contains(&taken), "{taken}");
    assert!(writers_reports.iter().all(|it| *it == writers_reports[0]));
}

#[test]
fn scouts_patrol_the_next_place_unless_a_friend_of_the_rider_is_there() {
    let risks = |hill: &str| {
        let mut war = tagus(0);
        let dispatch = "dispatch to Cuesta: Attack!";
        war.turn_of(&[(WELLESLEY, dispatch), (SOULT, "march Soult to Banos"), (HILL, hill)]);
        let throws = [riders(&war, "taken"), riders(&war, "got_past")].concat();
        throws.iter().map(|event| event["risk"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(risks(""), [1]);
    assert!(risks("march Hill to Plasencia").is_empty());
}

#[test]
fn a_dispatch_to_an_enemy_passes_his_friends_under_a_flag_of_truce() {
    let mut war = tagus(0);
    war.turn_of(&[(WELLESLEY, "dispatch to Victor: Go home."), (SOULT, "march Soult to Banos")]);
    assert_told(&war, VICTOR, "A dispatch has come from Wellesley.");
    assert!(riders(&war, "got_past").is_empty());
}

#[test]
fn a_dispatch_needs_a_reader_and_some_words_and_has_a_limit() {
    let war = tagus(0);
    let why = |line: &str| war.mistake(WELLESLEY, line).why;
    assert!(why("dispatch to Napoleon: Hello").contains("called Napoleon"));
    assert!(why("dispatch to Wellesley: Hello").contains("No other commander"));
    assert!(why("dispatch to Cuesta:").contains("empty"));
    assert!(why(&format!("dispatch to Cuesta: {}", "x".repeat(5001))).contains("5,000"));
}

#[test]
fn a_force_joins_an_ally_by_what_its_own_seat_has_heard() {
    let mut war = tagus(0);
    war.turn_of(&[(VENEGAS, "Venegas join Cuesta"), (CUESTA, "march Cuesta to Almaraz")]);
    let goal = |war: &War| items(&war.force("Venegas").unwrap()["march"]["route"]).len();
    assert_eq!((war.place_of("Venegas").as_str(), goal(&war)), ("Seville", 1));

    assert!(
        war.mistake(VENEGAS, "merge Venegas into Cuesta").why.contains("last heard of at Merida")
    );
    assert!(war.mistake(VENEGAS, "Cuesta halt").why.contains("takes orders from"));

    // He merges where he comes up with Cuesta, who has halted.
    (0..3).for_each(|_| war.turn_of(&[]));
    assert_eq!(war.figures("Cuesta"), 32_000);
    war.turn_of(&[]);
    assert_not_told(&war, CUESTA, "Venegas: ");
}

#[test]
fn a_force_is_given_only_where_its_new_commander_has_one() {
    let mut war = tagus(0);
    let refusal = war.mistake(VENEGAS, "give Venegas to Cuesta");
    assert_eq!(refusal.suggestion.as_deref(), Some("Venegas join Cuesta"));

    war.turn_of(&[(HILL, "give Second Division to Wellesley")]);
    for seat in [HILL, WELLESLEY] {
        assert_told(&war, seat, "Second Division passed to the command of");
    }
    assert_not_told(&war, CUESTA, "passed to the command");
}

#[test]
fn a_newcomer_knows_what_the_senior_knew_and_a_senior_sees_through_the_forces_left_to_him() {
    let mut war = War::start(TAGUS, &SEATS[..3], &[]);
    war.turn_of(&[(VICTOR, "march Victor to Almaraz"), (CUESTA, "march Cuesta to Trujillo")]);
    war.resolve(Input::Arrival(Seat::new(VENEGAS)));
    assert_told(&war, VENEGAS, "Almaraz: Victor (French) with 19,000 men");
    assert_told(&war, VENEGAS, "Cuesta: 20,000 men at Trujillo in turn 1.");
    assert_told(&war, CUESTA, "Venegas: 12,000 men at Cordoba in turn 1.");

    war.turn_of(&[(VICTOR, "march Sebastiani to Madrid")]);
    assert_told(&war, CUESTA, "Toledo: ");
    war.resolve(Input::Resignation(Seat::new(VENEGAS)));
    assert_not_told(&war, CUESTA, "Toledo: ");
}

#[test]
fn an_umpires_change_to_a_force_is_for_its_own_commander_alone() {
    let mut war = tagus(0);
    let (force, place) = ("Venegas".into(), "Seville".into());
    let moved = war.table.amend(&Amendment::Move { side: Seat::new("spanish"), force, place });
    assert_eq!(moved.unwrap().privy, Some(vec![Seat::new(VENEGAS)]));

    war.turn_of(&[]);
    let scored = war.table.amend(&Amendment::Score { side: Seat::new("french"), points: 5 });
    assert_eq!(scored.unwrap().deed, "given 5 points to the French");
    assert!(war.table.is_ahead(&Seat::new(SOULT)));
}
