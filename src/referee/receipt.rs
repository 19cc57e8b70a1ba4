//! The short mails: receipts, reminders, status and help.

use super::letter::Letter;
use super::party::{Party, TOP};
use super::people::{Player, Presence};
use super::reading::{Request, Said};
use super::sheet::Tally;
use super::sitting::{Reader, Sitting};
use crate::board::Seat;
use crate::engine::Need;
use crate::page::{Block, Example};
use crate::post::Kind;
use crate::store::{Pause, Purpose};
use crate::words::{Mistake, count, list};
use anyhow::Result;
use itertools::Itertools;

const MOST_MISTAKES_SHOWN: usize = 20;
const MOST_IGNORED_SHOWN: usize = 8;
const LONGEST_QUOTE: usize = 120;

impl Party {
    pub fn tally(&self, index: usize, seat: &Seat) -> Tally {
        let game = &self.games[index];
        let clean = game.table.desk(seat);
        match game.round.sheets.get(seat) {
            Some(sheet) => sheet.tally(&*clean),
            None => super::sheet::Sheet::default().tally(&*clean),
        }
    }

    /// Sends the receipts that no report has carried.
    pub fn send_receipts(&mut self, sitting: &mut Sitting<'_>) -> Result<()> {
        for index in 0..self.games.len() {
            let sheets = self.games[index].round.sheets.iter_mut();
            let owed: Vec<_> = sheets
                .filter_map(|(seat, sheet)| Some((seat.clone(), sheet.receipt.take()?)))
                .collect();
            for (seat, additions) in owed {
                let Some(player) = self.people.player(&seat) else { continue };
                let (topic, mut blocks) = self.receipt(index, player);
                blocks.extend(additions);
                sitting.post(self.draft(
                    index,
                    Reader::Player(player),
                    (Kind::Receipt, Purpose::Reply),
                    topic,
                    blocks,
                ))?;
            }
        }
        Ok(())
    }

    fn receipt(&self, index: usize, player: &Player) -> (&'static str, Vec<Block>) {
        let tally = self.tally(index, &player.seat);
        let by = self
            .deadline(index)
            .map(|deadline| format!(" The deadline is {}.", player.reads_time(deadline)))
            .unwrap_or_default();
        let faults = tally.mistakes.len() + tally.lapsed.len();
        let (topic, text) = if !self.games[index].need.seats().contains(&player.seat) {
            let topic = if tally.previewing { "Forecast" } else { "Orders kept" };
            (topic, "It is not your move. Any orders below are kept for when it is, and you will still be asked.".to_owned())
        } else if !tally.mistakes.is_empty() {
            let lines = count(faults as u32, "line", "lines");
            (
                "Orders to mend",
                format!(
                    "{lines} could not be obeyed, so the step waits. Reply with the right order, or with \"ready\" to go on without it.{by}"
                ),
            )
        } else if tally.previewing {
            (
                "Forecast",
                format!(
                    "The step waits while you think. Reply with any changes, or with \"ready\".{by}"
                ),
            )
        } else if !tally.is_complete() {
            ("Orders wanted", format!("Reply with orders, or with \"ready\" to carry on.{by}"))
        } else if tally.ready {
            ("Orders received", self.outlook(index, player))
        } else {
            let grace = super::every::in_words(super::sheet::GRACE);
            (
                "Orders received",
                format!(
                    "You have {grace} for second thoughts; \"ready\" waives them. {}",
                    self.outlook(index, player)
                ),
            )
        };
        let mut blocks = vec![Block::Callout { title: topic.into(), text }];
        blocks.extend(orders(&tally, "Your orders"));
        if tally.previewing {
            blocks.extend(tally.desk.forecast());
        }
        (topic, blocks)
    }

    /// What the game is waiting for, as one of its players may know it.
    pub fn outlook(&self, index: usize, reader: &Player) -> String {
        // Which of the other side's commanders is awaited can be a secret of the war.
        let name = |seat: &Seat| {
            let allies = self
                .people
                .players
                .iter()
                .filter(|player| player.seat.side() == seat.side())
                .count();
            match allies {
                _ if *seat == reader.seat => "you".to_owned(),
                2.. if seat.side() != reader.seat.side() => {
                    format!("the {} side", seat.side().title())
                }
                _ => self.people.called(seat),
            }
        };
        let waiting: Vec<String> = self.waiting_for(index).iter().map(name).unique().collect();
        match (&self.games[index].need, self.row.paused, self.deadline(index)) {
            (Need::Nothing(verdict), ..) => verdict.text.clone(),
            (_, Some(Pause::Silence), _) => "The game is paused until a player comes back.".into(),
            (_, Some(Pause::Host | Pause::Restored), _) => "The host has paused the game. Orders are kept, and no clock runs.".into(),
            _ if self.row.trouble.is_some() => "The game has met a fault, and waits for the host. Orders are kept, and no clock runs.".into(),
            (Need::Battles(_), ..) => "The war waits while its battles are fought.".into(),
            (.., Some(deadline)) if !waiting.is_empty() => {
                format!("Waiting for {}, until {} at the latest.", list(waiting), reader.reads_time(deadline))
            }
            _ => "All orders are in, and the next report will follow shortly.".into(),
        }
    }

    pub fn remind(
        &self,
        sitting: &mut Sitting<'_>,
        index: usize,
        player: &Player,
        apology: Option<&str>,
    ) -> Result<()> {
        let Some(deadline) = self.deadline(index) else { return Ok(()) };
        let game = &self.games[index];
        let tally = self.tally(index, &player.seat);
        let otherwise = match player.missed {
            _ if matches!(game.need, Need::Word(_)) => {
                "With no word by then, bots fight the battle."
            }
            _ if !tally.is_silent() => "Otherwise the orders below are used.",
            Some(_) => {
                "You missed the last deadline too, so after this one a bot commands until you write."
            }
            None => "Otherwise your troops carry on as they are.",
        };
        let text = format!(
            "Reply to this mail with your orders, or with \"ready\" to carry on. {otherwise}"
        );
        let mut blocks = vec![Block::Callout {
            title: format!("Orders due by {}", player.reads_time(deadline)),
            text,
        }];
        blocks.extend(apology.map(|apology| Block::Paragraph(apology.to_owned())));
        blocks.extend(orders(&tally, "As things stand"));
        blocks.push(Block::Examples(vec![
            Example::new("resend", "the report and its map again"),
            Example::new("delegate", "a bot plays this one step for you"),
            Example::new("extend", "more time, twice a game"),
        ]));
        sitting.post(self.draft(
            index,
            Reader::Player(player),
            (Kind::Reminder, Purpose::Reminder),
            "Reminder",
            blocks,
        ))
    }
}

/// A seat's mistakes, and then its orders in plain words.
pub(super) fn orders(tally: &Tally, heading: &str) -> Vec<Block> {
    let faults = || tally.mistakes.iter().chain(&tally.lapsed);
    let mut blocks: Vec<Block> =
        faults().take(MOST_MISTAKES_SHOWN).map(|(line, why)| mistake(line, why)).collect();
    if let unshown @ 1.. = faults().count().saturating_sub(MOST_MISTAKES_SHOWN) {
        blocks.push(Block::Note(format!("{unshown} more could not be obeyed either.")));
    }
    let mut sentences = tally.desk.recite();
    if tally.delegated {
        sentences.retain(|_| !tally.units.is_empty());
        sentences
            .push("For this step a bot commands every unit that you have given no order.".into());
    }
    if !sentences.is_empty() {
        blocks.extend([Block::Heading(heading.to_owned()), Block::List(sentences)]);
    }
    blocks
}

pub(super) fn mistake(line: &str, mistake: &Mistake) -> Block {
    Block::Mistake {
        line: clip(line),
        why: mistake.why.clone(),
        suggestion: mistake.suggestion.clone(),
    }
}

pub(super) fn ignored(chatter: &[String]) -> Option<Block> {
    let shown = chatter
        .iter()
        .take(MOST_IGNORED_SHOWN)
        .map(|line| format!("\u{201c}{}\u{201d}", clip(line)))
        .join(", ");
    let more = match chatter.len().saturating_sub(MOST_IGNORED_SHOWN) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    (!chatter.is_empty()).then(|| Block::Note(format!("Ignored, as not orders: {shown}{more}")))
}

fn clip(line: &str) -> String {
    match line.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}\u{2026}", &line[..end]),
        None => line.to_owned(),
    }
}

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

pub(super) fn status(party: &Party, index: usize, reader: &Player) -> Vec<Block> {
    let mut blocks = vec![Block::Lead(party.outlook(index, reader))];
    for battle in party
        .current_for(&reader.seat)
        .into_iter()
        .filter(|&battle| battle != index && battle != TOP)
    {
        blocks.push(Block::Paragraph(format!(
            "{}: {}",
            party.games[battle].row.title,
            party.outlook(battle, reader)
        )));
    }
    if !party.games[index].is_over() {
        blocks.extend(orders(&party.tally(index, &reader.seat), "Your orders"));
    }
    blocks.extend([Block::Heading("The players".into()), players(party, reader)]);
    blocks
}

pub(super) fn players(party: &Party, reader: &Player) -> Block {
    let describe = |player: &Player| {
        let how = match (&player.address, player.presence) {
            (None, _) | (_, Presence::Quit) => ": a bot".to_owned(),
            _ if player.seat == reader.seat => ": you".to_owned(),
            (_, Presence::Here) => String::new(),
            (_, Presence::Away { until: Some(until) }) => {
                format!(": away until {}", reader.reads_time(until))
            }
            (_, Presence::Silent | Presence::Away { .. }) => ": a bot is standing in".to_owned(),
        };
        format!("{}{how}", player.called())
    };
    Block::List(party.people.players.iter().map(describe).collect())
}

pub(super) fn help() -> Vec<Block> {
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
