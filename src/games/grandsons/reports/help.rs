//! The orders and the rules in brief, and the first report's briefing.

use super::wording::hitting_faces;
use crate::board::Troop;
use crate::games::grandsons::View;
use crate::games::grandsons::combat::{GUN_HITS, MELEE_HITS, MUSKET_HITS};
use crate::games::grandsons::officer::OFFICER_FALLS_ON;
use crate::games::grandsons::rug::{CompanyRecord, Rug};
use crate::page::{Block, Example};

const LINING_UP: &[(&str, &str)] = &[
    ("deploy 3 at D1", "company 3 starts there, and swaps with the one that was"),
    ("officer join 6", "the officer starts with company 6"),
];

const FIGHTING: &[(&str, &str)] = &[
    ("3 forward, fire", "one square forward, then fire straight ahead"),
    ("4 fire, back", "fire, then one square back, still facing the same way"),
    ("1 forward, forward", "two squares forward"),
    ("5 left", "one square to the company's own left (or: right), with no turning"),
    ("2 face east, charge", "turn (north, east, south, west, left, right or around), then charge"),
    ("2 charge", "charge an enemy one or two squares ahead"),
    ("move 3 to E2", "the steps that lead to a square, two at most"),
    ("6 hold", "stay still, and fire at an enemy ahead; so does a company with no orders"),
    ("6 hold fire", "stay still, and do not fire"),
    ("1, 2 and 3 forward", "the same order for several"),
    ("all forward", "the same order for all"),
    ("rest forward", "the same order for all that have none yet"),
    ("officer join 6", "he rides up to two squares, and adds 1 to that company's dice"),
    ("officer to C3", "he rides toward a square"),
    ("gun unlimber, fire", "in a game with guns; \"gun limber\" lets it move again"),
    ("ally blue", "offer an alliance, or say yes to one"),
    ("break with blue", "end an alliance"),
];

pub fn help() -> Vec<Block> {
    let examples = |orders: &[(&str, &str)]| {
        Block::Examples(
            orders.iter().map(|(order, meaning)| Example::new(order, *meaning)).collect(),
        )
    };

    vec![
        Block::Heading("Lining up".into()),
        examples(LINING_UP),
        Block::Heading("In the battle".into()),
        Block::Paragraph(
            "Write a line for each company: its number, then one or two things to do. \
             The officer rides first. Then the companies go in the order that you wrote them. \
             Orders last one turn."
                .into(),
        ),
        examples(FIGHTING),
    ]
}

pub fn rules(rug: &Rug) -> Vec<Block> {
    let [close, long] = MUSKET_HITS.map(hitting_faces);
    let mut rules = vec![
        "Each turn, everyone rolls a die. The highest goes first.".to_owned(),
        "A company can do two things in a turn: step one square, turn, fire or charge. It can fire only once.".to_owned(),
        format!("It fires straight ahead, with a die for each soldier. One square away, it needs {close}. Two squares away, it needs {long}. Each hit knocks a soldier down."),
        format!("In a charge both companies roll, and need {}. The one that knocks down fewer falls back. In a tie, the charger does.", hitting_faces(MELEE_HITS)),
        "Add 1 to every die for each of these: grenadiers, the officer, charging, and attacking from the side or behind (the flank).".to_owned(),
        format!("When the officer's company loses soldiers, a die is rolled. On a {OFFICER_FALLS_ON} he falls."),
    ];

    if rug.armies.iter().flat_map(|army| &army.roll).any(|company| company.troop == Troop::Gun) {
        let [close, near, far, _] = GUN_HITS.map(hitting_faces);
        rules.push(format!(
            "A house rule: a gun moves when limbered and fires when unlimbered. Changing is one action. \
             At one square it needs {close}. At two, {near}. At three or four, {far}."
        ));
    }

    if rug.armies.len() > 2 {
        rules.push("Allies only fire at each other if told to. That ends the alliance.".to_owned());
    }

    let last_turn = rug.settings.last_turn;
    rules.push(if rug.settings.short {
        format!("The game ends when one army is out, or after turn {last_turn}. Whoever has the most soldiers wins.")
    } else {
        format!("The last army with line or grenadiers on the rug wins. After turn {last_turn}, whoever has the most soldiers wins.")
    });

    vec![Block::Heading("How to play".into()), Block::List(rules)]
}

pub fn briefing(view: &View) -> Vec<Block> {
    let mut blocks = rules(&view.rug);

    let mut roll = view.rug.armies.iter().flat_map(|army| &army.roll);
    let shrunk = |one: &CompanyRecord| {
        one.draft.as_ref().is_some_and(|draft| draft.men > one.figures.into())
    };
    if roll.any(shrunk) {
        let note = "Some stands hold fewer soldiers than the roster does. Their losses are scaled up afterwards.";
        blocks.push(Block::Note(note.into()));
    }

    blocks.push(Block::Note(
        "The game is from \"Wargaming with the Grandsons\", on the Winser's Wargames blog.".into(),
    ));
    blocks
}
