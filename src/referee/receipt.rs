//! Gives a seat its orders back, in a receipt or a reminder.

use super::draft::Reader;
use super::every::in_words;
use super::party::Party;
use super::people::Player;
use super::sheet::{GRACE, Sheet, Tally};
use super::sitting::Sitting;
use crate::board::Seat;
use crate::engine::Need;
use crate::page::{Block, Example};
use crate::post::Kind;
use crate::store::Purpose;
use crate::words::{Mistake, count};
use anyhow::Result;
use itertools::Itertools;

pub(super) const MOST_MISTAKES_SHOWN: usize = 20;
const MOST_IGNORED_SHOWN: usize = 8;
const LONGEST_QUOTE: usize = 120;

impl Party {
    pub fn tally(&self, index: usize, seat: &Seat) -> Tally {
        let game = &self.games[index];
        let clean = game.table.order_entry(seat);
        match game.round.sheets.get(seat) {
            Some(sheet) => sheet.tally(&*clean),
            None => Sheet::default().tally(&*clean),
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
            (
                topic,
                format!(
                    "It is not your move. Any orders below are kept for when it is, and you will still be asked. {}",
                    self.outlook(index, player)
                ),
            )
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
            let grace = in_words(GRACE);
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
            _ if matches!(game.need, Need::TabletopResult(_)) => {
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
    let mut sentences = tally.desk.describe_orders();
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
