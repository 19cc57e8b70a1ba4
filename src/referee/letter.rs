//! Applies a player's letter to their seat.

use super::confirm::Held;
use super::draft::Reader;
use super::party::{Game, Party, Round, TOP};
use super::people::Presence;
use super::rations::Ration;
use super::reading::Said;
use super::requests::Answer;
use super::sheet::{Note, Sheet, Written};
use super::sitting::Sitting;
use super::{help, receipt};
use crate::board::Seat;
use crate::page::Block;
use crate::post::{Kind, Unreadable};
use crate::store::{Pause, Purpose, SentMail};
use anyhow::{Context, Result};

const MOST_HABITS: usize = 12;

/// A mail that is known to be a seat's word.
pub(super) struct Letter {
    pub game: usize,
    pub seat: Seat,
    /// The game's step when the mail that this answers was written.
    pub step: u32,
    /// It answers a report from the midst of a battle that is over.
    pub stale: bool,
    pub held: Held,
    pub confirmed: bool,
}

impl Letter {
    pub fn answering(
        sitting: &Sitting<'_>,
        party: &Party,
        stub: &SentMail,
        seat: Seat,
        held: Held,
    ) -> Result<Letter> {
        let name = stub.game.as_deref().unwrap_or_default();
        let letter =
            Letter { game: TOP, seat, step: stub.step, stale: false, held, confirmed: false };
        match party.find(name) {
            Some(game) if game == TOP || !party.games[game].is_over() => {
                Ok(Letter { game, ..letter })
            }
            // A battle's last report comes with the war's next one, and either may get the reply.
            _ => {
                let battle = sitting.store.game(name)?.context("its battle is missing")?;
                let round: Round = serde_json::from_str(&battle.round)?;
                Ok(Letter { step: round.war_step, stale: stub.step < battle.step, ..letter })
            }
        }
    }

    fn is_late(&self, game: &Game) -> bool {
        self.stale
            || game.is_over()
            || game.round.closed.get(&self.seat).is_some_and(|closed| self.step < *closed)
    }
}

impl Party {
    /// `is_answered` says that the writer has a reply coming already, to a line that was taken out.
    pub fn take_letter(
        &mut self,
        sitting: &mut Sitting<'_>,
        letter: &Letter,
        is_answered: bool,
    ) -> Result<()> {
        let (index, seat) = (letter.game, &letter.seat);
        let Some(before) = self.people.player(seat).map(|player| player.presence) else {
            return Ok(());
        };
        let game = &mut self.games[index];
        if before == Presence::Quit || game.hears_an_echo(letter, sitting.now) {
            return Ok(());
        }
        let clean = game.table.order_entry(seat);
        let so_far = game.round.sheets.get(seat).unwrap_or(&Sheet::default()).tally(&*clean);
        let mut said = Said::read(&letter.held.lines, so_far.desk);
        if let Some(player) = self.people.player_mut(seat) {
            // A mistake that comes again under "ready" is a signature, and must not hold every step.
            let is_repeat = |line: &&String| {
                said.written.contains(&Written::Ready)
                    && so_far.mistakes.iter().any(|(open, _)| open == *line)
            };
            player.habits.extend(said.mistakes.iter().filter(is_repeat).cloned());
            player.habits.truncate(MOST_HABITS);
            said.excuse(&player.habits);
        }
        if said.is_only_chatter() {
            let ration = if said.requests.is_empty() { Ration::Chatter } else { Ration::Refusal };
            if is_answered || !game.allows(ration, seat.as_str()) {
                return Ok(());
            }
            return self.answer(
                sitting,
                letter,
                "No orders found",
                help::nothing_read(self, letter, &said),
            );
        }

        let has_orders = !said.written.is_empty();
        let is_late = has_orders && letter.is_late(game);
        if let Some(player) = self.people.player_mut(seat).filter(|_| said.has_valid_line()) {
            (player.presence, player.missed) = (Presence::Here, None);
        }
        if has_orders && !is_late {
            let early = !game.need.seats().contains(seat);
            let note = Note { date: letter.held.date, lines: said.written, early };
            game.round.sheets.entry(seat.clone()).or_default().add(note, &*clean, sitting.now);
        }

        let mut answer = Answer::default();
        for request in itertools::Itertools::dedup(said.requests.iter()).take(Answer::MOST_REQUESTS)
        {
            self.grant(sitting, letter, request, &mut answer)?;
        }
        answer.blocks.extend(self.note_presence(sitting, seat, before)?);
        answer.blocks.extend(receipt::ignored(&said.chatter));
        self.reply(sitting, letter, answer, has_orders && !is_late, is_late)
    }

    fn reply(
        &mut self,
        sitting: &mut Sitting<'_>,
        letter: &Letter,
        answer: Answer,
        has_orders: bool,
        is_late: bool,
    ) -> Result<()> {
        let Answer { mut blocks, topic, resend, quit } = answer;
        if is_late {
            let text = if self.is_over() {
                "The game is over, so there are no more orders to give."
            } else {
                "Your orders answer a step that has been played since, so they were not used. This is how things stand now."
            };
            blocks.insert(0, Block::Callout { title: "Too late".into(), text: text.into() });
        }
        let sheet = self.games[letter.game]
            .round
            .sheets
            .get_mut(&letter.seat)
            .filter(|_| has_orders && !quit);
        if let Some(sheet) = sheet {
            sheet.receipt.get_or_insert_default().append(&mut blocks);
        }
        // Coming back to a game that silence has paused brings its report anyway.
        let is_coming =
            self.row.paused == Some(Pause::Silence) && self.people.is_here(&letter.seat);
        if ((is_late && !self.is_over()) || resend) && !is_coming {
            self.send_current(sitting, &letter.seat, Purpose::Reply, blocks)?;
        } else if topic.is_some()
            || is_late
            || blocks.iter().any(|block| !matches!(block, Block::Note(_)))
        {
            self.answer(sitting, letter, topic.unwrap_or("Your mail"), blocks)?;
        }
        if let Some(player) = self.people.player_mut(&letter.seat).filter(|_| quit) {
            player.presence = Presence::Quit;
        }
        Ok(())
    }

    pub fn refuse(
        &mut self,
        sitting: &mut Sitting<'_>,
        letter: &Letter,
        why: Unreadable,
    ) -> Result<()> {
        let ration = if why == Unreadable::TypedBelow { Ration::Blank } else { Ration::Refusal };
        if !self.games[letter.game].allows(ration, letter.seat.as_str()) {
            return Ok(());
        }
        self.answer(sitting, letter, "Your mail was not read", vec![Block::Lead(why.to_string())])
    }

    fn answer(
        &self,
        sitting: &mut Sitting<'_>,
        letter: &Letter,
        topic: &str,
        blocks: Vec<Block>,
    ) -> Result<()> {
        let Some(player) = self.people.player(&letter.seat).filter(|_| !blocks.is_empty()) else {
            return Ok(());
        };
        sitting.post(self.draft(
            letter.game,
            Reader::Player(player),
            (Kind::Notice, Purpose::Reply),
            topic,
            blocks,
        ))
    }

    /// Tells the others that a player has gone or come back, and answers with what to tell that player.
    fn note_presence(
        &self,
        sitting: &mut Sitting<'_>,
        seat: &Seat,
        before: Presence,
    ) -> Result<Option<Block>> {
        let Some(player) = self.people.player(seat).filter(|_| !self.is_over()) else {
            return Ok(None);
        };
        let who = player.called();
        match player.presence {
            now if now == before => {}
            Presence::Here => {
                self.announce(sitting, TOP, Some(seat), "A player is back", |_| {
                    format!("{who} is back in command.")
                })?;
                return Ok(Some(Block::Paragraph(
                    "Welcome back. The bot has handed you your command.".into(),
                )));
            }
            Presence::Away { until } => {
                self.announce(sitting, TOP, Some(seat), "A player is away", |reader| {
                    let until = until
                        .map(|until| format!(" until {}", reader.reads_time(until)))
                        .unwrap_or_default();
                    format!("{who} is away{until}. A bot commands meanwhile, so the game goes on.")
                })?
            }
            Presence::Silent | Presence::Quit => {}
        }
        Ok(None)
    }
}
