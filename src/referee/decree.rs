//! The host's few overrides.

use super::advance::AT_ONCE;
use super::alerts::Topic;
use super::charter::{NewGame, SeatAssignment};
use super::draft::{Draft, Reader};
use super::every::in_words;
use super::party::{Party, TOP};
use super::people::{Player, Presence, in_zone};
use super::sitting::Sitting;
use crate::page::Block;
use crate::store::{Pause, Purpose};
use crate::words::list;
use anyhow::{Context, Result, bail, ensure};
use chrono::TimeDelta;

/// What the host can order, at the command line or by mail.
#[derive(Clone, Debug)]
pub enum HostCommand {
    New(NewGame),
    Override { game: String, action: Override },
}

#[derive(Clone, Debug)]
pub enum Override {
    Pause,
    Resume,
    Extend(TimeDelta),
    Replace(SeatAssignment),
    End,
}

impl HostCommand {
    pub(super) fn enact(&self, sitting: &mut Sitting<'_>) -> Result<String> {
        let (name, action) = match self {
            HostCommand::New(charter) => return charter.enact(sitting),
            HostCommand::Override { game, action } => (game, action),
        };
        let (mut party, index) = Party::holding(sitting, name)?;
        ensure!(party.running().contains(&index), "{name} is over, so it cannot be changed");
        let done = match action {
            Override::Pause => party.pause(sitting),
            Override::Resume => party.resume(sitting),
            Override::Extend(span) => party.extend(sitting, index, *span),
            Override::Replace(sitter) => party.replace(sitting, sitter),
            Override::End => party.stop(sitting, index),
        }?;
        party.save(sitting, AT_ONCE)?;
        Ok(done)
    }
}

impl Party {
    fn pause(&mut self, sitting: &mut Sitting<'_>) -> Result<String> {
        let name = self.row.name.clone();
        if matches!(self.row.paused, Some(Pause::Host | Pause::Restored)) {
            return Ok(format!("{name} is paused already."));
        }
        self.row.paused = Some(Pause::Host);
        self.announce(sitting, TOP, None, "Paused", |_| {
            "The host has paused the game. You can still send orders; no clock runs until it is resumed.".into()
        })?;
        Ok(format!("Paused {name}."))
    }

    fn resume(&mut self, sitting: &mut Sitting<'_>) -> Result<String> {
        let name = self.row.name.clone();
        if !self.is_halted() {
            return Ok(format!("{name} is not paused."));
        }
        if self.row.paused == Some(Pause::Silence) {
            // Otherwise it would pause again at once.
            for player in self.people.players.iter_mut().filter(|player| player.mailbox().is_some())
            {
                (player.presence, player.missed) = (Presence::Here, None);
            }
        }
        (self.row.paused, self.row.trouble) = (None, None);
        sitting.all_clear(&Topic::Game(&name));
        self.running().into_iter().for_each(|index| self.wind_clock(index, sitting.now));
        let preface =
            vec![Block::Paragraph("The host has resumed the game. This is how it stands.".into())];
        for reader in self.readers() {
            match reader {
                Reader::Player(player) => {
                    self.send_current(sitting, &player.seat, Purpose::Report, preface.clone())?
                }
                Reader::Watcher(_) => {
                    self.send_again(sitting, TOP, reader, Purpose::Report, preface.clone())?
                }
            }
        }
        Ok(format!("Resumed {name}, with a full period. The players get their reports again."))
    }

    fn extend(
        &mut self,
        sitting: &mut Sitting<'_>,
        index: usize,
        span: TimeDelta,
    ) -> Result<String> {
        ensure!(
            !self.is_halted(),
            "{} is paused, so no clock is running; `resume` gives a full period",
            self.row.name
        );
        let mut moved = Vec::new();
        for index in if index == TOP { self.running() } else { vec![index] } {
            let game = &mut self.games[index];
            let Some(clock) = &mut game.round.clock else { continue };
            let deadline = clock.deadline.max(sitting.now) + span;
            clock.extend_to(deadline, sitting.now);
            moved.push(format!(
                "The deadline of {} is now {}.",
                game.row.name,
                in_zone(deadline, self.people.every.zone())
            ));
            self.announce(sitting, index, None, "More time", |reader| {
                format!(
                    "The host has added {}. The deadline is now {}.",
                    in_words(span),
                    reader.reads_time(deadline)
                )
            })?;
        }
        ensure!(
            !moved.is_empty(),
            "no clock is running in {} just now; try again after `fieldpost run`",
            self.row.name
        );
        Ok(moved.join("\n"))
    }

    fn replace(&mut self, sitting: &mut Sitting<'_>, sitter: &SeatAssignment) -> Result<String> {
        let seat = &sitter.seat;
        let Some(old) = self.people.player(seat).cloned() else {
            let seats = list(self.people.players.iter().map(|player| &player.seat));
            bail!("{} has no seat \"{seat}\"; its seats are {seats}", self.row.name);
        };
        let mut new = sitter.player(sitting, &self.people.every, &self.people.players)?;
        let is_same_address = new.address.is_some() && new.address == old.address;
        if is_same_address {
            (new.name, new.zone) = (new.name.or(old.name.clone()), old.zone);
        } else {
            self.take_leave(sitting, &old)?;
        }
        sitting.change.voided.push((self.row.name.clone(), seat.clone()));
        old.address
            .iter()
            .for_each(|address| sitting.all_clear(&Topic::Recipient(address.as_str())));
        let who = match (&new.address, &new.name) {
            (None, _) => "a bot".to_owned(),
            (_, name) => name.clone().unwrap_or_else(|| "a new player".to_owned()),
        };
        *self.people.player_mut(seat).context("its seat is missing")? = new;

        for index in self.running() {
            let game = &mut self.games[index];
            if !is_same_address {
                game.round.sheets.remove(seat);
                game.round.draws.remove(seat);
                game.round.asides.remove(seat);
            }
            if self.waiting_for(index).contains(seat) {
                self.wind_clock(index, sitting.now);
            }
        }
        self.announce(sitting, TOP, Some(seat), "A seat has changed hands", |_| {
            format!("The host has given the {} seat to {who}.", seat.title())
        })?;
        let preface = format!(
            "The host has given you the {} seat. Earlier mails of this game can no longer be answered.",
            seat.title()
        );
        self.send_current(sitting, seat, Purpose::Report, vec![Block::Paragraph(preface)])?;
        Ok(format!("The {seat} seat of {} now belongs to {who}.", self.row.name))
    }

    fn take_leave(&self, sitting: &mut Sitting<'_>, player: &Player) -> Result<()> {
        let text =
            "The host has given your seat to someone else. This is your last mail from this game.";
        let draft = self.notice(TOP, player, "Your seat has changed hands", text.into());
        // Its key must not speak for the seat's new holder.
        sitting.post(draft.map(Draft::unanswerable))
    }

    fn stop(&mut self, sitting: &mut Sitting<'_>, index: usize) -> Result<String> {
        let game = &mut self.games[index];
        let name = game.row.name.clone();
        if index != TOP {
            game.round.left_to_bots = true;
            self.announce(sitting, index, None, "Bots take over", |_| {
                "The host has left this battle to bots. Their report follows.".into()
            })?;
            return Ok(format!("Bots will finish {name}."));
        }
        self.announce(sitting, TOP, None, "The game is ended", |_| {
            "The host has ended the game, which counts as a draw. The last report follows.".into()
        })?;
        self.row.trouble = None;
        sitting.all_clear(&Topic::Game(&name));
        self.end(sitting, TOP)?;
        Ok(format!("Ended {name}, as a draw."))
    }
}
