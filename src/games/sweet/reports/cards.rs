//! The chance cards, retold. The mishaps are Charles Sweet's; the words are ours.

use super::naming::{Namer, in_words, men};
use crate::engine::reporting::bullets;
use crate::games::sweet::event::{CardDraw, Event};
use crate::games::sweet::table::ChanceCard;
use crate::page::Block;
use crate::words::{list, sentence};

/// What the cards of one side's turn did.
pub fn drawn(namer: Namer<'_>, events: &[Event]) -> Vec<Block> {
    let cards = events
        .iter()
        .filter_map(|event| if let Event::Card(card) = event { Some(card) } else { None });

    let told = |draw: &CardDraw| {
        Some(format!("Chance card {}. {}", draw.card.number(), sentence(&story(namer, draw)?)))
    };
    let stories: Vec<String> = cards.clone().filter_map(told).collect();

    let blanks: Vec<u8> =
        cards.filter(|draw| draw.struck.is_none()).map(|draw| draw.card.number()).collect();
    let blanks = (!blanks.is_empty()).then(|| {
        let cards = if blanks.len() == 1 { "Chance card" } else { "Chance cards" };
        Block::Note(format!("{cards} {} had no effect, there being nobody to fit.", list(blanks)))
    });

    bullets(stories).into_iter().chain(blanks).collect()
}

fn story(namer: Namer<'_>, draw: &CardDraw) -> Option<String> {
    use ChanceCard::*;

    let struck = draw.struck?;
    let (unit, at) = (namer.unit(struck.unit), struck.square);
    let (some, many) = (men(struck.men as usize), in_words(struck.men as usize));

    Some(match draw.card {
        PeabodysStill => format!(
            "{some} of {unit} nosed out Ebenezer Peabody's still, and fetched up at {at} the worse for it"
        ),
        Malingerer => format!(
            "a corpse of {unit} at {at} was seen to scratch itself, and has been sent back to the ranks"
        ),
        BurningTree => format!(
            "a rifleman of {unit} lit his pipe, and with it his tree; he is now in the open"
        ),
        HotDay => {
            format!("the heat sent a gunner of {unit} off in search of a drink; he misses a turn")
        }
        WetPowder => format!(
            "the powder of {unit} has been left in a puddle, and its next shot will be halved"
        ),
        WetFeet => {
            format!("{some} of {unit} splashed their priming at {at}, and cannot fire next turn")
        }
        DampPriming => {
            format!("the damp had got into the pans of {unit}, and that roll killed nobody")
        }
        WigPowder => format!(
            "the cook baked with the officers' wig powder, and {many} of {unit} cannot march for two turns"
        ),
        Barmaid => format!(
            "a barmaid of the other persuasion poured for a man of {unit}, who will sleep for two turns"
        ),
        LetterFromHome => format!(
            "a rifleman of {unit} has had a letter: his wife has left him for a sailor. Rage will carry him three squares next turn"
        ),
        GrenadiersPipe => format!(
            "a grenadier mixed up his pipe and his fuse, and a man of {unit} paid for it with his life"
        ),
        Spy if draw.fell.is_empty() => format!(
            "a man of {unit} was a spy all along! He has gone over to the enemy, and is at {at}"
        ),
        Spy => format!("a man of {unit} was a spy all along, and has made off"),
        LameHorse => format!("the leading horse of {unit} is lame, and goes at a walk from now on"),
        Marksmen => {
            format!("hours of practice told for {unit}, and a wretched roll counted as a good one")
        }
        GreenTroops => format!("raw men of {unit} fired wild, and shot their own officer"),
        ShotLeftBehind => {
            format!("{unit} moved off without its shot, and will miss a round while it is fetched")
        }
        Berserk => format!(
            "a man of {unit} has lost all reason; next turn he runs like a rifleman, grenade in hand"
        ),
        Drowned => format!("a man of {unit} lost his footing at {at}, and was drowned"),
        MisreadSignals => format!(
            "{some}, led by one of {unit}, mistook the drums and marched smartly rearward, to {at}"
        ),
        BoltingHorse => format!("a horse of {unit} took fright, and its rider is now at {at}"),
        CastShoe => format!("a horse of {unit} cast a shoe, and has gone to the forge at {at}"),
        Ford => format!("a man of {unit} has found a way over the river, good for next turn only"),
        Snakebite => {
            format!("a man of {unit} trod on a snake, and is with the surgeon for two turns")
        }
        Bees => format!("a man of {unit} chose a tree with bees in it, and will be busy next turn"),
    })
}
