//! Does all that is due in a party: steps, reminders, missed deadlines and the pause when all fall silent.

use super::draft::Reader;
use super::every::in_words;
use super::party::{Party, TOP};
use super::people::{Player, Presence};
use super::sitting::Sitting;
use crate::engine::Need;
use crate::page::Block;
use crate::store::{Pause, Purpose};
use anyhow::{Result, ensure};
use chrono::{DateTime, TimeDelta, Utc};

/// A time that has always come.
pub(super) const AT_ONCE: DateTime<Utc> = DateTime::UNIX_EPOCH;
/// Bots can play a whole war at one sitting, but not one without end.
const MOST_STEPS_AT_A_SITTING: u32 = 5_000;

pub(super) fn tick(sitting: &mut Sitting<'_>, name: &str, polled: DateTime<Utc>) -> Result<()> {
    let mut party = Party::load(sitting, name)?;
    // Mail of a later look has come in, and the rest of that look may not have been applied yet.
    if party.row.due.is_none_or(|due| due > polled) {
        return Ok(());
    }
    party.welcome_back(sitting, polled)?;
    let mut steps = 0;
    while party.advance(sitting, polled)? {
        steps += 1;
        ensure!(steps < MOST_STEPS_AT_A_SITTING, "its steps never come to an end");
    }
    party.send_receipts(sitting)?;
    party.save(sitting, polled + TimeDelta::microseconds(1))
}

/// Who is left to play, among the people who still have a part.
#[derive(PartialEq)]
enum Attendance {
    Enough,
    AllAbsent,
    AllQuit,
}

impl Party {
    /// When there is next something to do.
    pub fn due(&self) -> Option<DateTime<Utc>> {
        let owes_receipt = self
            .games
            .iter()
            .flat_map(|game| game.round.sheets.values())
            .any(|sheet| sheet.receipt.is_some());
        let is_silenced = self.row.paused == Some(Pause::Silence) && self.row.trouble.is_none();
        if owes_receipt {
            return Some(AT_ONCE);
        }
        if self.is_halted() && !is_silenced {
            return None;
        }
        match (self.attendance(), is_silenced) {
            (Attendance::AllAbsent, true) => self.people.next_return(),
            (Attendance::Enough, false) => {
                let alarms = |index: usize| {
                    [
                        self.ripe_at(index),
                        self.games[index].round.clock.as_ref().map(|clock| clock.alarm()),
                    ]
                };
                self.running()
                    .into_iter()
                    .flat_map(alarms)
                    .chain([self.people.next_return()])
                    .flatten()
                    .min()
            }
            _ => Some(AT_ONCE),
        }
    }

    fn attendance(&self) -> Attendance {
        let in_play = self.games[TOP].table.in_play();
        let people = || {
            self.people
                .players
                .iter()
                .filter(|player| player.address.is_some() && in_play.contains(&player.seat))
        };
        if people().next().is_none() || people().any(Player::is_here) {
            Attendance::Enough
        } else if people().all(|player| player.presence == Presence::Quit) {
            Attendance::AllQuit
        } else {
            Attendance::AllAbsent
        }
    }

    /// When a game's step can be played without waiting for its deadline.
    fn ripe_at(&self, index: usize) -> Option<DateTime<Utc>> {
        let game = &self.games[index];
        let awaited = self.awaited(index);
        let all_settled = awaited
            .iter()
            .try_fold(AT_ONCE, |latest, seat| Some(latest.max(game.settles_at(seat)?)));
        match game.need {
            Need::Orders(_) => all_settled,
            Need::TabletopResult(_) => {
                let with_word =
                    awaited.iter().filter(|seat| !self.tally(index, seat).desk.orders().is_empty());
                with_word.filter_map(|seat| game.settles_at(seat)).chain(all_settled).min()
            }
            Need::Battles(_) => (self.running() == [TOP]).then_some(AT_ONCE),
            Need::Nothing(_) => None,
        }
    }

    /// Ends absences that have run their time, and the pause that absences caused.
    fn welcome_back(&mut self, sitting: &mut Sitting<'_>, polled: DateTime<Utc>) -> Result<()> {
        for player in &mut self.people.players {
            if matches!(player.presence, Presence::Away { until: Some(until) } if until <= polled) {
                (player.presence, player.missed) = (Presence::Here, None);
            }
        }
        if self.row.paused != Some(Pause::Silence) || self.attendance() == Attendance::AllAbsent {
            return Ok(());
        }
        self.row.paused = None;
        for index in self.running() {
            self.wind_clock(index, sitting.now);
            for player in self.waiting_for(index).iter().filter_map(|seat| self.people.player(seat))
            {
                let preface =
                    vec![Block::Paragraph("Now that you are back, the game goes on.".into())];
                self.send_again(sitting, index, Reader::Player(player), Purpose::Report, preface)?;
            }
        }
        Ok(())
    }

    /// Does one thing that is due, and says whether there was one.
    fn advance(&mut self, sitting: &mut Sitting<'_>, polled: DateTime<Utc>) -> Result<bool> {
        if self.is_halted() {
            return Ok(false);
        }
        match self.attendance() {
            Attendance::Enough => {}
            Attendance::AllQuit => return self.end(sitting, TOP).map(|()| false),
            Attendance::AllAbsent => {
                self.row.paused = Some(Pause::Silence);
                let news = |_: &Player| {
                    "No player is left in command, so the game is paused, and sends no mail until one is back. \
                     Reply with \"resend\" or any order, whenever you like, and it goes on.".to_owned()
                };
                return self.announce(sitting, TOP, None, "Paused", news).map(|()| false);
            }
        }
        for index in self.running() {
            let is_ripe = self.ripe_at(index).is_some_and(|time| time <= polled);
            if is_ripe && matches!(self.games[index].need, Need::Battles(_)) {
                self.hand_back(sitting)?;
            } else if is_ripe {
                self.play_orders(sitting, index)?;
            } else if !self.run_clock(sitting, index, polled)? {
                continue;
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Sends the reminders or closes the step, if it is time; says whether the deadline passed.
    fn run_clock(
        &mut self,
        sitting: &mut Sitting<'_>,
        index: usize,
        polled: DateTime<Utc>,
    ) -> Result<bool> {
        let waiting = self.waiting_for(index);
        let game = &mut self.games[index];
        let Some(clock) = game.round.clock.as_mut().filter(|clock| clock.started < sitting.now)
        else {
            return Ok(false);
        };
        let mut deliveries = sitting.store.deliveries(&game.row.name, clock.started_at_step)?;
        deliveries.retain(|mail| waiting.contains(&mail.seat));
        let mut moved = clock.allow_for(&deliveries, sitting.now);
        let has_rung = clock.alarm() <= polled;
        let must_remind = has_rung && !clock.reminded;
        if must_remind && waiting.is_empty() {
            clock.reminded = true;
            return Ok(true);
        }
        if must_remind {
            moved = moved.into_iter().chain(clock.remind(sitting.now)).reduce(|a, b| a + b);
        }
        let deadline = clock.deadline;
        let apology = moved.map(|by| {
            format!("Our mail was held up, so the deadline has moved by {}.", in_words(by))
        });
        for seat in &self.games[index].round.seats {
            let Some(player) = self.people.player(seat) else { continue };
            if must_remind && waiting.contains(seat) {
                self.remind(sitting, index, player, apology.as_deref())?;
            } else if let Some(apology) = &apology {
                let news = format!("{apology} It is now {}.", player.reads_time(deadline));
                sitting.post(self.notice(index, player, "The deadline has moved", news))?;
            }
        }
        if has_rung && !must_remind {
            self.count_misses(sitting, index)?;
            if self.attendance() == Attendance::Enough {
                self.play_orders(sitting, index)?;
            }
        }
        Ok(has_rung && !must_remind)
    }

    fn count_misses(&mut self, sitting: &mut Sitting<'_>, index: usize) -> Result<()> {
        let game = &self.games[index];
        let Some(clock) = game.round.clock.clone().filter(|_| matches!(game.need, Need::Orders(_)))
        else {
            return Ok(());
        };
        let mut silent = self.waiting_for(index);
        silent.retain(|seat| self.tally(index, seat).is_silent());
        let mut replaced = Vec::new();
        for seat in &silent {
            let Some(player) = self.people.player_mut(seat) else { continue };
            // Two battles that share one period are one miss.
            if player.missed.replace(sitting.now).is_some_and(|missed| missed <= clock.started) {
                player.presence = Presence::Silent;
                replaced.push(player.called());
                continue;
            }
            let who = player.called();
            let game = &mut self.games[index];
            for reader in game.round.seats.clone() {
                let text = if reader == *seat {
                    "No orders came from you, so your troops carried on. If you miss the next deadline too, a bot commands until you write.".into()
                } else {
                    format!("No orders came from {who} by the deadline.")
                };
                game.add_aside(&reader, Block::Note(text));
            }
        }
        if replaced.is_empty() || self.attendance() != Attendance::Enough {
            return Ok(());
        }
        let who = crate::words::list(replaced);
        self.announce(sitting, TOP, None, "A bot stands in", |reader| match reader.presence {
            Presence::Silent => "You have missed two deadlines in a row, so a bot commands for you. Reply with any order, or with \"resend\", to take over again.".into(),
            _ => format!("Nothing has come from {who} for two deadlines. A bot stands in until they write, so you will not be kept waiting."),
        })
    }
}
