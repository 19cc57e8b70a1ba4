//! The chance cards, retold. The mishaps are Charles Sweet's; the words are ours.

use super::voice::{Voice, men, spelt};
use crate::engine::reporting::bullets;
use crate::games::sweet::event::{Card, Event};
use crate::games::sweet::turn::CARDS;
use crate::page::Block;
use crate::words::{list, sentence};

/// Each card's name and effect, as the rules give them.
pub const DECK: [(&str, &str); CARDS as usize] = [
    ("Peabody's still", "The two foremost light infantry go back 4 squares."),
    ("The malingerer", "The rearmost dead line figure gets up."),
    ("The burning tree", "The foremost light infantryman behind a tree steps into the open."),
    ("A hot day", "The rightmost gunner is out for a turn."),
    ("Wet powder", "The rightmost gun's next shot is halved."),
    ("Wet feet", "Two line figures in or over water cannot fire for a turn."),
    ("Damp priming", "This roll kills nobody."),
    ("Wig powder", "The three rearmost line figures cannot move for two turns."),
    ("The barmaid", "One man of the second line is out for two turns."),
    ("A letter from home", "The foremost light infantryman may move 3 squares next turn."),
    ("The grenadier's pipe", "The line figure nearest the leftmost grenadier dies."),
    ("The spy", "The leftmost line figure changes sides and runs 3 squares."),
    ("A lame horse", "The leading cavalryman moves as foot from now on."),
    ("Marksmen", "A 1 counts as 4; a 2, 3 or 4 on two dice counts as 9."),
    ("Green troops", "The foremost line figure dies."),
    ("Shot left behind", "A mortar that has ever moved misses its next shot."),
    ("Berserk", "The foremost grenadier moves as light infantry next turn."),
    ("Drowned", "The leftmost figure in or over water dies."),
    ("Misread signals", "The four foremost line figures go back 2 squares."),
    ("A bolting horse", "The leftmost cavalryman goes a whole move to the right."),
    ("A cast shoe", "The leading cavalryman goes back 3 squares."),
    ("A ford", "The man nearest the river may cross it next turn."),
    ("Snakebite", "The rightmost line figure is out for two turns."),
    ("Bees", "The second foremost man behind a tree is out for a turn."),
];

pub fn name(number: u8) -> &'static str {
    DECK[usize::from(number - 1)].0
}

/// What the cards of one side's turn did.
pub fn drawn(voice: Voice<'_>, events: &[Event]) -> Vec<Block> {
    let cards = events
        .iter()
        .filter_map(|event| if let Event::Card(card) = event { Some(card) } else { None });
    let told = |card: &Card| {
        Some(format!("Chance card {}. {}", card.number, sentence(&story(voice, card)?)))
    };
    let stories: Vec<String> = cards.clone().filter_map(told).collect();
    let blanks: Vec<u8> =
        cards.filter(|card| card.struck.is_none()).map(|card| card.number).collect();
    let blanks = (!blanks.is_empty()).then(|| {
        let cards = if blanks.len() == 1 { "Chance card" } else { "Chance cards" };
        Block::Note(format!("{cards} {} had no effect, there being nobody to fit.", list(blanks)))
    });
    bullets(stories).into_iter().chain(blanks).collect()
}

fn story(voice: Voice<'_>, card: &Card) -> Option<String> {
    let struck = card.struck?;
    let (unit, at) = (voice.unit(struck.unit), struck.square);
    let (some, many) = (men(struck.men as usize), spelt(struck.men as usize));
    Some(match card.number {
        1 => format!(
            "{some} of {unit} nosed out Ebenezer Peabody's still, and fetched up at {at} the worse for it"
        ),
        2 => format!(
            "a corpse of {unit} at {at} was seen to scratch itself, and has been sent back to the ranks"
        ),
        3 => format!(
            "a rifleman of {unit} lit his pipe, and with it his tree; he is now in the open"
        ),
        4 => format!("the heat sent a gunner of {unit} off in search of a drink; he misses a turn"),
        5 => format!(
            "the powder of {unit} has been left in a puddle, and its next shot will be halved"
        ),
        6 => format!("{some} of {unit} splashed their priming at {at}, and cannot fire next turn"),
        7 => format!("the damp had got into the pans of {unit}, and that roll killed nobody"),
        8 => format!(
            "the cook baked with the officers' wig powder, and {many} of {unit} cannot march for two turns"
        ),
        9 => format!(
            "a barmaid of the other persuasion poured for a man of {unit}, who will sleep for two turns"
        ),
        10 => format!(
            "a rifleman of {unit} has had a letter: his wife has left him for a sailor. Rage will carry him three squares next turn"
        ),
        11 => format!(
            "a grenadier mixed up his pipe and his fuse, and a man of {unit} paid for it with his life"
        ),
        12 if card.fell.is_empty() => format!(
            "a man of {unit} was a spy all along! He has gone over to the enemy, and is at {at}"
        ),
        12 => format!("a man of {unit} was a spy all along, and has made off"),
        13 => format!("the leading horse of {unit} is lame, and goes at a walk from now on"),
        14 => {
            format!("hours of practice told for {unit}, and a wretched roll counted as a good one")
        }
        15 => format!("raw men of {unit} fired wild, and shot their own officer"),
        16 => {
            format!("{unit} moved off without its shot, and will miss a round while it is fetched")
        }
        17 => format!(
            "a man of {unit} has lost all reason; next turn he runs like a rifleman, grenade in hand"
        ),
        18 => format!("a man of {unit} lost his footing at {at}, and was drowned"),
        19 => format!(
            "{some}, led by one of {unit}, mistook the drums and marched smartly rearward, to {at}"
        ),
        20 => format!("a horse of {unit} took fright, and its rider is now at {at}"),
        21 => format!("a horse of {unit} cast a shoe, and has gone to the forge at {at}"),
        22 => format!("a man of {unit} has found a way over the river, good for next turn only"),
        23 => format!("a man of {unit} trod on a snake, and is with the surgeon for two turns"),
        _ => format!("a man of {unit} chose a tree with bees in it, and will be busy next turn"),
    })
}
