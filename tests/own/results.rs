//! Results as they are typed after a game.

use crate::field::{army, engagement, unit};
use fieldpost::board::{Arm, Dice, Engagement, Fate, Muster, Outcome, Seat, UnitId, Way};
use fieldpost::engine::{DynGame, Input, OrderEntry};
use fieldpost::games::REGISTRY;
use fieldpost::words::Reading;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn crecy() -> Box<dyn DynGame> {
    REGISTRY.engage(&at_crecy()).unwrap()
}

fn at_crecy() -> Engagement {
    let english = vec![
        unit(1, "Guards Brigade", "line", Arm::Foot, 2000),
        unit(2, "Cheshire Archers", "longbows", Arm::Foot, 3000),
        unit(3, "Welsh Archers", "longbows", Arm::Foot, 1500),
        unit(4, "Edward's Household", "knights", Arm::Horse, 600),
        unit(5, "Men-at-Arms", "foot knights", Arm::Foot, 900),
    ];
    let french = vec![
        unit(21, "Knights of Alençon", "knights", Arm::Horse, 2500),
        unit(22, "Genoese", "crossbows", Arm::Foot, 4000),
        unit(23, "Siege Train", "bombards", Arm::Guns, 60),
        unit(24, "9e Léger", "light", Arm::Foot, 800),
        unit(25, "2nd Picardy", "spearmen", Arm::Foot, 1200),
    ];
    let with_ways =
        |army, places: [&str; 2]| Muster { retreats: places.map(String::from).into(), ..army };
    let english =
        with_ways(army("english", "Edward", "King Edward", english), ["Calais", "St. Valéry"]);
    let french =
        with_ways(army("french", "Philip", "Philip of Valois", french), ["Amiens", "Abbeville"]);
    engagement(english, french, Way::Tabletop)
}

/// The canonical lines and commands, or "ask" with what is suggested, or "talk".
fn meaning(entry: &mut dyn OrderEntry, typed: &str) -> String {
    match entry.read(typed) {
        Reading::Obey(it) => it
            .orders
            .iter()
            .map(ToString::to_string)
            .chain(it.commands.iter().map(ToString::to_string))
            .join("; "),
        Reading::Ask(it) if it.suggestion.is_none() => "ask".into(),
        Reading::Ask(it) => format!("ask: {}", it.suggestions().join(" | ")),
        Reading::Chatter => "talk".into(),
    }
}

/// Each row is a line that the English commander types, ` => `, and its meaning. A bare "ask" takes any question.
#[track_caller]
fn check(battle: &dyn DynGame, rows: &str) {
    let entry = battle.order_entry(&Seat::new("english"));
    let rows = rows.lines().map(str::trim).filter(|row| !row.is_empty());
    let rows = rows.map(|row| row.split_once(" => ").expect(row));
    let wrong = rows.filter_map(|(typed, meant)| {
        let read = meaning(&mut *entry.fork(), typed);
        let is_right = read == meant || meant == "ask" && read.starts_with("ask");
        (!is_right).then(|| format!("{typed} => {read}, not {meant}"))
    });
    let wrong = wrong.collect_vec();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Plays a step with one commander's lines, all of which must be obeyed.
#[track_caller]
fn send(battle: &mut dyn DynGame, seat: &str, typed: &str) {
    let mut entry = battle.order_entry(&Seat::new(seat));
    for line in typed.lines() {
        assert!(matches!(entry.read(line), Reading::Obey(_)), "{line}");
    }
    let input = Input::Orders([(Seat::new(seat), entry.orders())].into());
    battle.resolve(&input, &mut Dice::scratch(1)).unwrap();
}

#[test]
fn who_won() {
    check(
        &*crecy(),
        "
        result english won => result english won
        Result: English victory! => result english won
        WE WON => result english won
        A narrow win for the French, sadly => result french won
        Winner: Philip => result french won
        The battle was won by the English. => result english won
        I lost => result french won
        We lost badly to the French => result french won
        We thrashed them => result english won
        The French were routed => result english won
        French beaten by the English after a long slog => result english won
        He conceded at about ten => result english won
        France won => result french won
        News from the club: we won => result english won
        It went to the French in the end => result french won
        The French army broke and ran => ask
        Bloody draw => result draw
        A draw => result draw
        draw => draw
        It ended in a stalemate => result draw
        We played last night and the English won => result english won
        English won and the French fled => result english won
        Bob won => ask
        We didn't win => ask
        We won the toss => ask
        We won on the left => ask
        We won, the French won => ask
        I think the English won => result english won
        The English somehow won => ask: result english won
        We nearly won => talk
        If the English had won I'd be happier => talk
        Did the French win? => talk
        I hope we win on Thursday => talk
        I offer a draw => draw
    ",
    );
}

#[test]
fn losses() {
    check(
        &*crecy(),
        "
        lost 8 from 3 => lost 8 from 3
        3 lost 8 => lost 8 from 3
        Unit 3: 8 => lost 8 from 3
        No. 3 lost 8 men => lost 8 from 3
        #22 - 450 => lost 450 from 22
        the Guards lost 400 men => lost 400 from 1
        Guards: 400 => lost 400 from 1
        - Guards – 400 => lost 400 from 1
        Guards -400 => lost 400 from 1
        Guards, 400 lost => lost 400 from 1
        1 Guards Brigade lost 400 => lost 400 from 1
        Guards (1) lost 400 => lost 400 from 1
        2. Guards lost 400 => lost 400 from 1
        lost 400 from 1 (Guards) => lost 400 from 1
        Gaurds lost about 400 => lost 400 from 1
        The Guards took 400 casualties holding the ridge => lost 400 from 1
        Guards suffered 400 killed and wounded => lost 400 from 1
        The Guards lost 400 to the Genoese => lost 400 from 1
        Guards lost 400 out of 2,000 => lost 400 from 1
        Guards down to 1,600 => lost 400 from 1
        Guards have 1600 men left => lost 400 from 1
        Guards lost four hundred and fifty => lost 450 from 1
        Genoese lost two thousand five hundred => lost 2500 from 22
        Genoese lost 1.200 => lost 1200 from 22
        Guards lost 400 not 500 => lost 400 from 1
        Guards lost 400, sorry, I mean 500 => lost 500 from 1
        Guards no losses => lost 0 from 1
        400 Genoese killed => lost 400 from 22
        We killed 400 knights => lost 400 from 21
        his knights lost 300 => lost 300 from 21
        French cavalry lost 300 => lost 300 from 21
        Alencon lost 300 => lost 300 from 21
        the men at arms lost 200 => lost 200 from 5
        Guards lost 400 men at the ford => lost 400 from 1
        9e Leger lost 80 => lost 80 from 24
        2nd Picardy lost 2 => lost 2 from 25
        Edward's Household lost 60 => lost 60 from 4
        I lost 400 Guards and 200 Welsh => lost 400 from 1; lost 200 from 3
        French losses: knights 500, crossbows 1,000 => lost 500 from 21; lost 1000 from 22
        lost 8 from 3 and 5 from 4 => lost 8 from 3; lost 5 from 4
        2 and 3 lost 100 each => lost 100 from 2; lost 100 from 3
        We won. Guards lost 400. ready => result english won; lost 400 from 1; ready
        French losses: => talk
        No other losses. => talk

        The archers lost 200 => ask: lost 200 from 2 | lost 200 from 3
        Guards lost 4000 => ask: lost 2000 from 1
        Guards lost 400 in turn 3 => ask: lost 400 from 1
        Guards lost 400? => ask: lost 400 from 1
        Guards lost maybe 400 => ask: lost 400 from 1
        Edward lost 400 => ask
        The French lost 3000 => ask
        we lost 3 => ask
        2 and 3 lost 100 => ask
        The Guards killed 400 => ask
        Guards lost 25% => ask
        Guards lost 1/2 => ask
        Guards lost 1.5k => ask
        Guards lost 3 bases => ask
        Guards lost half => ask
        Guards lost 300-400 => ask
        Guards lost 300 or 400 => ask
        Guards lost 400 more => ask
        Guards lost 400, 23 captured => ask: captured 23
        Guards lost 400, Guards lost 500 => ask
        The Guards were routed => ask
        Genoese have 2500 => ask
        Genoese are 2500 strong => lost 1500 from 22
        English: Guards 400, Welsh 150 => lost 400 from 1; lost 150 from 3
        The Guards survived => ask
        The Burgundians lost 400 => ask
        Burgundians: 400 => ask
        Burgundians destroyed => ask
        lost 8 from 99 => ask
        Guards => ask
        Survivors: => ask
    ",
    );
}

#[test]
fn units_and_generals_that_are_gone() {
    check(
        &*crecy(),
        "
        3 destroyed => 3 destroyed
        The Genoese were wiped out => 22 destroyed
        22, 24 and 25 destroyed => 22 destroyed; 24 destroyed; 25 destroyed
        The Guards destroyed the Genoese => 22 destroyed
        captured 23 => captured 23
        Captured: 23, 24 => captured 23; captured 24
        We captured the guns and the Genoese => captured 23; captured 22
        We took his bombards => captured 23
        Siege train captured by the Guards => captured 23
        The Genoese surrendered => captured 22
        Genoese lost 1000 and were captured => lost 1000 from 22; captured 22
        lost 8 from 3, 23 captured => lost 8 from 3; captured 23
        23 was not captured => 23 escaped
        Philip killed => Philip of Valois killed
        King Edward was slightly wounded => King Edward wounded
        Philip wounded and taken prisoner => Philip of Valois taken
        We captured Philip => Philip of Valois taken
        my general fell leading the charge => King Edward killed
        The French commander was killed => Philip of Valois killed
        Edward is unhurt => King Edward unhurt
        No generals were hit => talk
        No guns captured => talk

        captured 23 men => ask
        captured 2 guns => ask
        We took 400 prisoners => ask
        The Guards captured the hill => ask
        We lost the Guards => ask
        Household destroyed, guns spiked => ask
        Philip was killed, and so was Edward => ask
        Philip was hit => ask
        Philip surrendered => ask
        The general was killed => ask
        The Guards were nearly destroyed => talk
    ",
    );
}

#[test]
fn what_a_unit_has_left_is_never_taken_for_its_loss() {
    check(&*crecy(), "
        Guards down to 1600, Welsh 1200 => lost 400 from 1; lost 300 from 3
        Guards down to 1600, Welsh lost 200, Genoese 900 => lost 400 from 1; lost 200 from 3; lost 900 from 22
        Survivors: Guards 1600; Welsh 1200 => lost 400 from 1; lost 300 from 3
        Guards 2000 -> 1450 => lost 550 from 1
        Guards finished on 1,450 => lost 550 from 1
        Guards down to 1600, no 1500 => ask
        Guards 2000 1700 => ask: lost 300 from 1 | lost 1700 from 1
        1    Guards Brigade (line)    2,000  300 => ask: lost 300 from 1 | lost 1700 from 1
        1    Guards Brigade (line)    2,000 => ask: lost 0 from 1 | lost 2000 from 1
        Guards lost 2000 => lost 2000 from 1
    ");
}

#[test]
fn a_heading_holds_for_the_rows_under_it() {
    for (typed, meant) in [
        ("Survivors:|Guards 1600||- Welsh: 1200|ready", "lost 400 from 1; lost 300 from 3; ready"),
        (
            "Remaining strengths|1. Guards - 1600|Genoese destroyed|2. Welsh - 1200",
            "lost 400 from 1; 22 destroyed; lost 300 from 3",
        ),
        ("Unit Start End|Guards 2000 1600", "lost 400 from 1"),
        (
            "English survivors|Guards 1600|French losses:|Genoese 900",
            "lost 400 from 1; talk; lost 900 from 22",
        ),
        ("Captured:|Genoese|Siege Train|Guards 400", "captured 22; captured 23; lost 400 from 1"),
        ("Left wing:|Guards 400", "ask; lost 400 from 1"),
        ("A strong showing:|Guards 400", "talk; lost 400 from 1"),
        ("Bob left|Guards 400", "talk; lost 400 from 1"),
    ] {
        let mut entry = crecy().order_entry(&Seat::new("english"));
        let lines = typed.split('|').map(String::from).collect_vec();
        let lines = entry.names().table.as_ref().unwrap().with_headings_carried(&lines);

        let lines = lines.iter().filter(|line| !line.is_empty());
        assert_eq!(lines.map(|line| meaning(&mut *entry, line)).join("; "), meant, "{typed}");
    }
}

#[test]
fn results_from_a_phone_or_a_talker() {
    check(&*crecy(), "
        we won guards lost 400 genoese lost 900 => result english won; lost 400 from 1; lost 900 from 22
        we won Guards -300 Welsh -150 => result english won; lost 300 from 1; lost 150 from 3
        I lost Guards 400 Welsh 200 => ask
        The English carried the day after six turns => result english won
        I beat the French by 3 objectives to 1 => result english won
        Victory is mine! => result english won
        We lost over 3000 => ask
        Guards: 120 killed, 300 wounded => lost 420 from 1
        Guards 120 killed, 300 wounded and 80 captured => lost 500 from 1
        Guards lost 500, 200 wounded => ask
        Guards lost 300, sorry 350 => lost 350 from 1
        Guards lost about 800 or so => lost 800 from 1
        The Guards inflicted 400 casualties on the Genoese => lost 400 from 22
        The Guards inflicted 400 casualties => ask
        The Guards killed 400 of the Genoese => lost 400 from 22
        No losses to the Guards => lost 0 from 1
        - Genoese all => ask
        His guns were overrun => ask
        Philip took a bullet but will live => ask
    ");
}

#[test]
fn a_fort_that_falls_or_holds() {
    let mut storm = at_crecy();
    storm.setting.storm = true;
    check(
        &*REGISTRY.engage(&storm).unwrap(),
        "
        The fort fell => result french won
        Crecy has fallen. Guards lost 600 => result french won; lost 600 from 1
        They stormed the walls and took the town => result french won
        We lost the castle => result french won
        The assault was repulsed => ask: result english won
        The garrison held => ask: result english won
        We took the fort => ask
        The fort nearly fell => talk
        stance attack => stance attack
    ",
    );
    check(&*crecy(), "We took the town => talk");
}

#[test]
fn retreats() {
    check(&*crecy(), "
        retreating to Calais obviously => english retreat to Calais
        retreat to Calais => english retreat to Calais
        We'll fall back on st valery in good order => english retreat to St. Valéry
        If beaten we retreat to Callais => english retreat to Calais
        The French retreat south to Amiens => french retreat to Amiens
        We won, loser retreats to Amiens => result english won; french retreat to Amiens
        French lost and withdrew towards Abbeville => result english won; french retreat to Abbeville
        We retreat to Paris => ask: english retreat to Calais | english retreat to St. Valéry
        The French withdrew => ask
    ");
}

#[test]
fn the_dice_commands_and_talk() {
    check(
        &*crecy(),
        "
        dice => dice
        Dice please. => dice
        Roll the dice => dice
        did we win => talk
        Can't make it, let's leave it to the dice => dice
        Shall we let the dice decide? => ask: dice
        stance delay => stance delay
        Great game, the dice were brutal => talk
        My dice were terrible => talk
        I'll bring the dice => talk
        We're playing on Thursday at 7 => talk
        Thanks for the game, Bob! => talk
        Edward => talk
        Sent from my iPhone => talk
        I lost the sheet, please send it again => resend
        Can I have 2 more days? => extend
        away until 24 March => away
        I'm lost => help
        cancel all => cancel all
        cancel 3 => cancel 3
    ",
    );
}

#[test]
fn answers_to_a_claim() {
    let mut battle = crecy();
    send(&mut *battle, "french", "We won\nlost 500 from 1");
    check(
        &*battle,
        "
        confirm => confirm
        Agreed, well played => confirm
        Agreed. We fall back on Calais => english retreat to Calais; confirm
        Agreed, but the Guards only lost 300 => lost 300 from 1
        Agreed, we won => ask: confirm | result english won
        No, we won => result english won
        That's wrong => ask
        I don't agree => ask
        No => ask
        That's what happened => confirm
        That is exactly what happened. => confirm
        That's not what happened => ask
        What happened to my dice => talk
        That's how it went => confirm
        That's what happened? => talk
        Sadly true => confirm
        Can't argue with that => confirm
        \u{1f44d}\u{1f3fb} => confirm
        I confirm except the Guards lost 100 not 500 => lost 100 from 1
        Confirmed apart from the Guards => ask
        Agreed, but I must check the Guards => ask
        dice => ask
    ",
    );
}

#[test]
fn what_is_clear_in_a_doubtful_line_is_kept() {
    let mut entry = crecy().order_entry(&Seat::new("english"));
    let Reading::Ask(question) = entry.read("We won. Guards lost 400 and the archers 200.") else {
        panic!()
    };
    assert_eq!(question.understood.unwrap(), "result english won; lost 400 from 1");

    let Reading::Ask(question) = entry.read("Guards and Welsh lost 200 and 300 respectively")
    else {
        panic!()
    };
    assert_eq!(question.understood, None);
}

fn settled(mails: &[(&str, &str)]) -> Outcome {
    let mut battle = crecy();
    mails.iter().for_each(|(seat, typed)| send(&mut *battle, seat, typed));
    battle.outcome().unwrap()
}

const CLAIM: (&str, &str) = (
    "english",
    "We won\n22 destroyed\ncaptured 25\nlost 60 from 23\nPhilip killed\nFrench retreat to Amiens",
);

#[test]
fn a_confirmed_result_reaches_the_war_whole_and_the_loser_has_the_last_word_on_the_retreat() {
    let outcome = Outcome {
        winner: Some(Seat::new("english")),
        losses: [(UnitId(22), 4000), (UnitId(23), 60)].into(),
        captured: vec![UnitId(25), UnitId(23)],
        destroyed: vec![UnitId(22)],
        generals: Some([("Philip of Valois".into(), Fate::Killed)].into()),
        retreat: Some("Amiens".into()),
        ..Outcome::default()
    };
    assert_eq!(settled(&[CLAIM, ("french", "confirm")]), outcome);

    let own_way = settled(&[CLAIM, ("french", "confirm\nretreat to Abbeville")]);
    assert_eq!(own_way, Outcome { retreat: Some("Abbeville".into()), ..outcome });
}

#[test]
fn where_the_two_still_differ_they_meet_half_way() {
    let answer = ("french", "lost 1000 from 22\n25 escaped\nPhilip unhurt");
    let outcome = settled(&[CLAIM, answer, ("english", "captured 21\nPhilip killed")]);

    assert_eq!(outcome.losses, [(UnitId(22), 2500), (UnitId(23), 60), (UnitId(25), 600)].into());
    assert_eq!((outcome.captured, outcome.destroyed), (vec![UnitId(23)], vec![]));
    assert_eq!(outcome.generals, Some([("Philip of Valois".into(), Fate::Wounded)].into()));
}

#[test]
fn nothing_that_a_commander_is_told_depends_on_the_enemys_ways_out() {
    let receipt = |place: &str| {
        let mut entry = crecy().order_entry(&Seat::new("english"));
        entry.read(&format!("We won. The French retreat to {place}"));
        entry.describe_orders().join(" ").replace(place, "PLACE")
    };
    assert_eq!(receipt("Amiens"), receipt("Rouen"));
}

const WORDS: &str = "we French Guards archers Philip Genoese guns men 3 23 400 1,200 0 4294967296 3-8 won lost destroyed \
    captured killed wounded left from to of and but not no each retreat Calais Amiens took hundred , . : - ? % ( ) / é \u{2013}";

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_words_are_read_without_panic_and_what_is_obeyed_reads_back_the_same(
        words in prop::collection::vec(prop::sample::select(WORDS.split(' ').collect_vec()), 1..9),
        joint in prop::sample::select(&[" ", " ", " ", ""][..]),
    ) {
        let battle = crecy();
        let [mut entry, mut again] = [(); 2].map(|()| battle.order_entry(&Seat::new("english")));
        entry.read(&words.join(joint));

        entry.lines().iter().for_each(|line| drop(again.read(line)));
        prop_assert_eq!(again.lines(), entry.lines());
    }
}
