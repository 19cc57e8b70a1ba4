//! The orders and the rules in brief, and the first report's briefing.

use super::wording::hitting_faces;
use crate::board::Troop;
use crate::engine::reporting::examples;
use crate::games::grandsons::View;
use crate::games::grandsons::combat::{GUN_HITS, MELEE_HITS, MUSKET_HITS};
use crate::games::grandsons::officer::OFFICER_FALLS_ON;
use crate::games::grandsons::orders::{FORMS, LINING_UP};
use crate::games::grandsons::rug::{CompanyRecord, Rug};
use crate::page::Block;

pub fn help() -> Vec<Block> {
    let (lining_up, fighting) = FORMS.split_at(LINING_UP);

    vec![
        Block::Heading("Lining up".into()),
        examples(lining_up),
        Block::Heading("In the battle".into()),
        Block::Paragraph(
            "Write a line for each company: its number, then one or two things to do. \
             The officer rides first. Then the companies go in the order that you wrote them. \
             Orders last one turn."
                .into(),
        ),
        examples(fighting),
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
