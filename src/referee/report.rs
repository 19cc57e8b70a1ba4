//! A game's telling and its clock become a report.

use super::draft::Reader;
use super::party::{Party, TOP};
use super::people::{Player, Presence};
use super::sitting::Sitting;
use super::{receipt, status};
use crate::archive;
use crate::board::Seat;
use crate::engine::{Record, Step, StepReport};
use crate::page::{Block, Example};
use crate::post::Kind;
use crate::store::Purpose;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::sync::Arc;

/// What is the same in every copy of one step's report.
struct Edition<'a> {
    index: usize,
    step: &'a Step,
    /// The steps before it that bots played without a report.
    untold: Vec<Step>,
    story: Option<Arc<(String, String)>>,
}

impl Party {
    /// Sends the report of a game's latest step to all who follow that game.
    pub fn send_reports(&mut self, sitting: &mut Sitting<'_>, index: usize) -> Result<()> {
        let mut asides = std::mem::take(&mut self.games[index].round.asides);
        let seats = &self.games[index].round.seats;
        let follows = |reader: &Reader<'_>| match reader {
            Reader::Player(player) => player.mailbox().is_some() && seats.contains(&player.seat),
            Reader::Watcher(_) => index == TOP,
        };
        let copies = self.readers().filter(follows).map(|reader| {
            (reader, reader.seat().and_then(|seat| asides.remove(seat)).unwrap_or_default())
        });
        self.send(sitting, index, Purpose::Report, &[], copies.collect())
    }

    pub fn send_again(
        &self,
        sitting: &mut Sitting<'_>,
        index: usize,
        reader: Reader<'_>,
        purpose: Purpose,
        preface: Vec<Block>,
    ) -> Result<()> {
        self.send(sitting, index, purpose, &preface, vec![(reader, Vec::new())])
    }

    /// Sends a seat the reports that it should be answering.
    pub fn send_current(
        &self,
        sitting: &mut Sitting<'_>,
        seat: &Seat,
        purpose: Purpose,
        preface: Vec<Block>,
    ) -> Result<()> {
        let Some(player) = self.people.player(seat).filter(|player| player.mailbox().is_some())
        else {
            return Ok(());
        };
        let mut games = self.current_for(seat).into_iter();
        games.try_for_each(|index| {
            self.send_again(sitting, index, Reader::Player(player), purpose, preface.clone())
        })
    }

    fn send(
        &self,
        sitting: &mut Sitting<'_>,
        index: usize,
        purpose: Purpose,
        preface: &[Block],
        copies: Vec<(Reader<'_>, Vec<Block>)>,
    ) -> Result<()> {
        if copies.is_empty() {
            return Ok(());
        }
        let game = &self.games[index];
        let first = game.round.untold_from.filter(|_| game.is_over()).unwrap_or(game.row.step);
        let mut steps = steps_from(sitting, &game.row.name, first)?;
        let step = steps.pop().context("its last step is missing")?;
        let story = (index == TOP && game.is_over()).then(|| self.story(sitting)).transpose()?;
        let edition = Edition { index, step: &step, untold: steps, story };
        for (reader, asides) in copies {
            let audience = reader.audience();
            let telling = step.page(&audience).context("a report is missing")?;
            let blocks =
                [preface.to_vec(), self.report(sitting, &edition, reader, telling, asides)]
                    .concat();
            let topic =
                format!("{}{}", telling.moment, if game.is_over() { ", and the end" } else { "" });
            let mut draft = self.draft(index, reader, (Kind::Report, purpose), &topic, blocks);
            if let Some(draft) = &mut draft {
                draft.story = edition.story.clone();
            }
            sitting.post(draft)?;
        }
        Ok(())
    }

    fn report(
        &self,
        sitting: &Sitting<'_>,
        edition: &Edition<'_>,
        reader: Reader<'_>,
        telling: &StepReport,
        asides: Vec<Block>,
    ) -> Vec<Block> {
        let game = &self.games[edition.index];
        let player = match reader {
            Reader::Player(player) => Some(player),
            Reader::Watcher(_) => None,
        };
        let mut blocks = vec![Block::Lead(telling.summary.clone())];
        blocks.extend(player.and_then(|player| self.wanted(edition.index, player, telling)));
        let maps = if edition.untold.is_empty() { telling.maps.len() } else { 2 };
        blocks.extend(telling.maps.iter().take(maps).cloned().map(Block::Map));
        blocks.extend(chronicle(&edition.untold, reader));
        blocks.extend(telling.dispatch.iter().cloned());
        blocks.extend(asides);
        blocks.extend(telling.forces.iter().cloned());
        if let Some(player) = player.filter(|player| game.need.seats().contains(&player.seat)) {
            if game.round.sheets.get(&player.seat).is_some_and(|sheet| !sheet.is_blank()) {
                blocks.extend(receipt::orders(
                    &self.tally(edition.index, &player.seat),
                    "Orders that you have sent",
                ));
            }
            blocks.extend(how_to_reply(telling));
        }
        if !telling.dice.is_empty() {
            blocks.push(Block::Heading("The dice".into()));
            blocks.extend(telling.dice.iter().cloned());
        }
        if edition.index == TOP && edition.step.number == 0 {
            blocks.extend(self.terms(sitting, player));
        }
        if edition.story.is_some() {
            blocks.extend([
                Block::Heading("For the record".into()),
                Block::Paragraph("The whole story is attached, as one page to keep.".into()),
                Block::Note("Every roll derived from this secret. Its SHA-256 is the one in the opening mail, so nothing was rolled twice.".into()),
                Block::Code(game.row.secret.reveal()),
            ]);
        }
        blocks
    }

    fn wanted(&self, index: usize, player: &Player, telling: &StepReport) -> Option<Block> {
        let game = &self.games[index];
        let is_awaited = self.waiting_for(index).contains(&player.seat);
        let (title, text) = match self.deadline(index) {
            _ if game.is_over() => return None,
            _ if player.presence != Presence::Here => (
                "A bot commands for you".into(),
                "Reply with any order, or with \"ready\", to take your command back.".into(),
            ),
            Some(deadline) if is_awaited => (
                format!("Orders due by {}", player.reads_time(deadline)),
                telling.wanted.clone().unwrap_or_else(|| {
                    "Reply with your orders, or with \"ready\" to carry on.".into()
                }),
            ),
            None if is_awaited => ("No clock is running".into(), self.outlook(index, player)),
            _ if self.current_for(&player.seat) != [index] && index == TOP => (
                "A battle awaits you".into(),
                "Answer the battle's own mail. This one needs no reply.".into(),
            ),
            _ => ("Nothing is wanted of you now".into(), self.outlook(index, player)),
        };
        Some(Block::Callout { title, text })
    }

    /// What the opening mail says of the players, the pace and the dice.
    fn terms(&self, sitting: &Sitting<'_>, reader: Option<&Player>) -> Vec<Block> {
        let mut blocks = vec![Block::Heading("About this game".into())];
        if let Some(reader) = reader {
            blocks.push(status::players(self, reader));
            blocks.push(Block::Paragraph(format!(
                "There is {}; a step is played as soon as everyone has answered. Miss one deadline and your troops carry on; miss two and a bot \
                 stands in until you write. Times are for {}: a line like \"timezone America/New_York\" changes that.",
                self.people.every.describe(),
                reader.zone
            )));
        }
        let host = match &sitting.config.owner {
            Some(owner) if self.people.players.iter().any(|player| player.writes_from(owner)) => {
                "The host holds a seat in this game, and could read its database."
            }
            Some(_) => "The host holds no seat in this game.",
            None => "The host has named no address, and may hold a seat.",
        };
        let seeded = if self.people.seeded {
            " The host chose the seed of these dice, as for a test, and so can foresee them."
        } else {
            ""
        };
        blocks.push(Block::Note(format!(
            "{host}{seeded} Every roll derives from a secret that the last mail reveals. Keep this mail: here is the secret's SHA-256."
        )));
        blocks.push(Block::Code(self.games[TOP].row.secret.commitment()));
        blocks
    }

    /// The whole game as one file, the steps of this sitting included.
    fn story(&self, sitting: &Sitting<'_>) -> Result<Arc<(String, String)>> {
        let mut records: Vec<Record> = Vec::new();
        if let Some(mut top) = sitting.store.record(&self.row.name)? {
            let battles = std::mem::take(&mut top.battles);
            records.extend([top].into_iter().chain(battles));
        }
        let row = |name: &str| self.find(name).map(|index| &self.games[index].row);
        let begun = sitting.change.origins.iter();
        records.extend(
            begun.filter_map(|(name, origin)| {
                Some(row(name)?.record(origin.clone(), &self.names()))
            }),
        );
        for record in &mut records {
            let played = sitting.change.steps.iter().filter(|row| row.game == record.name);
            record.steps.extend(played.map(|row| (row.played, row.step.clone())));
            if let Some(row) = row(&record.name) {
                record.verdict = row.verdict.clone();
            }
        }
        let mut records = records.into_iter();
        let top = records.next().context("its record is missing")?;
        let story = archive::story(&Record { battles: records.collect(), ..top });
        Ok(Arc::new((format!("{}.html", crate::words::slug(&self.row.name)), story)))
    }
}

/// A game's steps from one on, whether stored or played in this sitting.
fn steps_from(sitting: &Sitting<'_>, game: &str, first: u32) -> Result<Vec<Step>> {
    let fresh =
        sitting.change.steps.iter().filter(|row| row.game == game && row.step.number >= first);
    let fresh: Vec<Step> = fresh.map(|row| row.step.clone()).collect();
    let stored = match fresh.first() {
        Some(step) if step.number == first => Vec::new(),
        _ => sitting.store.steps(game, first)?,
    };
    Ok(stored.into_iter().chain(fresh).collect())
}

fn chronicle(untold: &[Step], reader: Reader<'_>) -> Vec<Block> {
    let audience = reader.audience();
    let fought =
        untold.iter().filter(|step| step.number > 1).filter_map(|step| step.page(&audience));
    let lines =
        fought.map(|telling| format!("{}. {}", telling.moment, telling.summary)).collect_vec();
    if lines.is_empty() {
        Vec::new()
    } else {
        vec![Block::Heading("Turn by turn".into()), Block::List(lines)]
    }
}

fn how_to_reply(telling: &StepReport) -> [Block; 5] {
    [
        Block::Heading("How to reply".into()),
        Block::Paragraph(
            "Reply to this mail and type your orders at the top, one to a line. For example:"
                .into(),
        ),
        Block::Examples(telling.examples.clone()),
        Block::Paragraph("And in any game:".into()),
        Block::Examples(vec![
            Example::new(
                "ready",
                "on a line of its own when you have finished; alone, it means carry on",
            ),
            Example::new("preview", "see your plan on a map before you commit to it"),
            Example::new("help", "every order, and what to do if you will be away"),
        ]),
    ]
}
