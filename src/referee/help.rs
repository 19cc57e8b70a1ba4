//! Help, for those who ask and for those who wrote nothing that could be read.

use super::letter::Letter;
use super::party::{Party, TOP};
use super::reading::{Request, Said};
use super::receipt::{MOST_MISTAKES_SHOWN, ignored, mistake};
use crate::page::{Block, Example};

/// The answer to a mail with no order or command in it.
pub(super) fn nothing_read(party: &Party, letter: &Letter, said: &Said) -> Vec<Block> {
    let mut blocks =
        vec![Block::Lead("Your mail held no order or command, so nothing has changed.".into())];
    blocks.extend(said.requests.iter().take(MOST_MISTAKES_SHOWN).filter_map(
        |request| match request {
            Request::Puzzle(line, why) => Some(mistake(line, why)),
            _ => None,
        },
    ));
    blocks.extend(
        party
            .people
            .player(&letter.seat)
            .map(|player| Block::Paragraph(party.outlook(letter.game, player))),
    );
    if letter.game != TOP {
        blocks.push(Block::Paragraph(
            "This is a battle's mail. Orders for the map go in reply to the war's own report."
                .into(),
        ));
    }
    if !party.is_over() {
        blocks.push(Block::Paragraph(
            "Type orders at the top of a reply, one to a line. These always work:".into(),
        ));
        blocks.push(Block::Examples(vec![
            Example::new("ready", "carry on as things are"),
            Example::new("help", "every order, with examples"),
        ]));
    }
    blocks.extend(ignored(&said.chatter));
    blocks
}

pub(super) fn commands() -> Vec<Block> {
    let commands = [
        ("ready", "carry on; with orders, do not wait for second thoughts"),
        ("preview", "a map of your plan and its odds; the step waits"),
        ("cancel all", "strike out this step's orders; or name one unit"),
        ("delegate", "a bot plays this one step for you"),
        ("tell all: good luck", "a letter to everyone, or name one player"),
        ("status", "who is awaited, and your orders so far"),
        ("resend", "your current report again"),
        ("rules", "the rules in brief"),
        ("extend", "one more period, twice a game"),
        ("away until 24 March", "a bot commands until then, or until you write"),
        ("timezone Europe/Paris", "deadlines in your own time"),
        ("draw", "offer or accept a draw"),
        ("resign", "give up; you are asked to confirm"),
        ("quit", "hand your seat to a bot for good, and get no more mail"),
    ];
    vec![
        Block::Heading("In any game".into()),
        Block::Paragraph("Each command stands alone on its line.".into()),
        Block::Examples(commands.map(|(command, meaning)| Example::new(command, meaning)).into()),
    ]
}
