//! The commands that every game has.

use super::confirm::{self, Held};
use super::every::{self, local};
use super::letter::Letter;
use super::party::{Party, TOP};
use super::people::{Player, Presence};
use super::reading::Request;
use super::sitting::Sitting;
use super::{help, receipt, status};
use crate::engine::Input;
use crate::page::Block;
use crate::words::{count, list, sentence};
use anyhow::{Context, Result};
use chrono::{DateTime, Datelike, Month, NaiveDate, NaiveTime, TimeDelta, Utc, Weekday};

const MOST_EXTENSIONS: u8 = 2;

/// What a letter's requests come to.
#[derive(Default)]
pub(super) struct Answer {
    pub blocks: Vec<Block>,
    pub topic: Option<&'static str>,
    pub resend: bool,
    /// Takes effect once the answer is written, since it stops all mail.
    pub quit: bool,
}

impl Answer {
    pub const MOST_REQUESTS: usize = 12;

    pub fn add(&mut self, topic: &'static str, blocks: impl IntoIterator<Item = Block>) {
        self.topic.get_or_insert(topic);
        self.blocks.extend(blocks);
    }

    pub fn say(&mut self, topic: &'static str, text: impl Into<String>) {
        self.add(topic, [Block::Paragraph(text.into())]);
    }
}

impl Party {
    pub fn grant(
        &mut self,
        sitting: &mut Sitting<'_>,
        letter: &Letter,
        request: &Request,
        answer: &mut Answer,
    ) -> Result<()> {
        let game = &self.games[letter.game];
        match request {
            Request::Status => {
                answer.add("Status", status::status(self, letter.game, self.writer(letter)?))
            }
            Request::Resend => answer.resend = true,
            Request::Help => answer.add(
                "Help",
                [game.table.order_entry(&letter.seat).help(), help::commands()].concat(),
            ),
            Request::Rules => answer.add("The rules", game.table.order_entry(&letter.seat).rules()),
            Request::Tell { to, lines } => self.tell(sitting, letter, to, lines, answer)?,
            Request::Puzzle(line, mistake) => {
                answer.add("Your mail", [receipt::mistake(line, mistake)])
            }
            Request::Confirm => answer.say(
                "Nothing to confirm",
                "Nothing was waiting for a \"confirm\" in answer to that mail.",
            ),
            Request::Timezone(name) => self.set_zone(letter, name, sitting.now, answer)?,
            _ if game.is_over() => answer.say("The game is over", "The game is over."),
            Request::Extend => self.extend_by_request(sitting, letter, answer)?,
            Request::Away(until) => self.go_away(letter, until.as_deref(), sitting.now, answer)?,
            Request::Quit => {
                let who = self.writer(letter)?.called();
                let news = |_: &Player| {
                    format!("{who} has left the game for good. A bot takes over the seat.")
                };
                self.announce(sitting, TOP, Some(&letter.seat), "A player has left", news)?;
                answer.say("You have left the game", "You have left the game, and a bot takes your seat. This is your last mail from it.");
                answer.quit = true;
            }
            _ if !game.table.in_play().contains(&letter.seat) => {
                answer.say("Out of the fight", "You are already out of the fight.")
            }
            Request::Draw => self.offer_draw(sitting, letter, answer)?,
            Request::Resign if letter.confirmed => {
                self.play(sitting, letter.game, Input::Resignation(letter.seat.clone()))?
            }
            Request::Resign => {
                let what = if letter.game == TOP {
                    "the whole game"
                } else {
                    "this battle, though not the war"
                };
                let held = Held { lines: vec!["resign".into()], ..letter.held.clone() };
                confirm::ask(
                    sitting,
                    self,
                    letter,
                    held,
                    format!("Do you really give up {what}? It cannot be undone."),
                )?;
            }
        }
        Ok(())
    }

    pub fn writer(&self, letter: &Letter) -> Result<&Player> {
        self.people.player(&letter.seat).context("its seat is missing")
    }

    fn writer_mut(&mut self, letter: &Letter) -> Result<&mut Player> {
        self.people.player_mut(&letter.seat).context("its seat is missing")
    }

    fn set_zone(
        &mut self,
        letter: &Letter,
        name: &str,
        now: DateTime<Utc>,
        answer: &mut Answer,
    ) -> Result<()> {
        let deadline = self.deadline(letter.game);
        let player = self.writer_mut(letter)?;
        let text = match every::zone(name) {
            Ok(zone) => {
                player.zone = zone;
                let (what, time) =
                    deadline.map_or(("It is now", now), |deadline| ("The deadline is", deadline));
                format!("Your times are now given for {zone}. {what} {}.", player.reads_time(time))
            }
            Err(why) => sentence(&why),
        };
        answer.say("Time zone", text);
        Ok(())
    }

    fn extend_by_request(
        &mut self,
        sitting: &mut Sitting<'_>,
        letter: &Letter,
        answer: &mut Answer,
    ) -> Result<()> {
        let mut games =
            if letter.game == TOP { self.current_for(&letter.seat) } else { vec![letter.game] };
        games.retain(|&index| self.deadline(index).is_some());
        let player = self.writer_mut(letter)?;
        if games.is_empty() {
            answer.say(
                "No extension",
                "No clock is running for you just now, so no extension was used.",
            );
            return Ok(());
        }
        if player.extensions >= MOST_EXTENSIONS {
            answer.say("No extension", "You have used both of your extensions. \"away\" or \"delegate\" lets a bot play for you.");
            return Ok(());
        }
        player.extensions += 1;
        let player = player.clone();
        let left = count(MOST_EXTENSIONS - player.extensions, "extension", "extensions");
        for index in games {
            let Some(clock) = &mut self.games[index].round.clock else { continue };
            let deadline = self.people.every.deadline_after(clock.deadline.max(sitting.now));
            clock.extend_to(deadline, sitting.now);
            self.announce(sitting, index, Some(&letter.seat), "More time", |reader| {
                format!(
                    "{} has asked for more time. The deadline is now {}.",
                    player.called(),
                    reader.reads_time(deadline)
                )
            })?;
            answer.say(
                "More time",
                format!(
                    "The deadline is now {}. You have {left} left.",
                    player.reads_time(deadline)
                ),
            );
        }
        Ok(())
    }

    fn go_away(
        &mut self,
        letter: &Letter,
        date: Option<&str>,
        now: DateTime<Utc>,
        answer: &mut Answer,
    ) -> Result<()> {
        let player = self.writer_mut(letter)?;
        let today = now.with_timezone(&player.zone).date_naive();
        let until = match date.map(|date| day_after(today, date)) {
            Some(None) => {
                let example = (today + TimeDelta::weeks(2)).format("%-d %B");
                let why = format!(
                    "You are not marked as away. Give a day within the next year, with its month in words, like \"away until {example}\"."
                );
                answer.say("Which day you are back", why);
                return Ok(());
            }
            day => day.flatten().map(|day| local(player.zone, day, NaiveTime::MIN)),
        };
        player.presence = Presence::Away { until };
        let end = until
            .map(|until| format!(" until {}, or", player.reads_time(until)))
            .unwrap_or_default();
        answer.say("Away", format!("A bot commands for you{end} until you send any order or command. Your reports will keep coming."));
        Ok(())
    }

    fn offer_draw(
        &mut self,
        sitting: &mut Sitting<'_>,
        letter: &Letter,
        answer: &mut Answer,
    ) -> Result<()> {
        let game = &mut self.games[letter.game];
        let turn = game.table.turn();
        game.round.draws.retain(|_, offered| turn <= *offered + 1);
        let is_new = game.round.draws.insert(letter.seat.clone(), turn).is_none();
        // A stand-in cannot agree for its player; a seat that is a bot's for good goes along.
        let mut others = game.table.in_play();
        others.retain(|seat| !game.round.draws.contains_key(seat));
        others.retain(|seat| {
            self.people.player(seat).is_some_and(|player| player.mailbox().is_some())
        });
        if others.is_empty() {
            return self.end(sitting, letter.game);
        }
        if is_new {
            let who = self.writer(letter)?.called();
            self.announce(sitting, letter.game, Some(&letter.seat), "A draw is offered", |_| {
                format!("{who} offers a draw. To agree, reply with the word \"draw\". The offer stands for this turn and the next.")
            })?;
        }
        let others = list(others.iter().map(|seat| self.people.called(seat)));
        answer.say("A draw is offered", format!("Your offer stands for this turn and the next, and needs the word of {others}. Play goes on meanwhile."));
        Ok(())
    }
}

/// Reads "24 march", "march 24th 2027", "2027-03-24" or "monday" as a day within a year after `today`.
/// Two bare numbers are refused, since either could be the month.
fn day_after(today: NaiveDate, typed: &str) -> Option<NaiveDate> {
    let mut coming = today.iter_days().skip(1).take(366);
    if let Ok(date) = typed.parse::<NaiveDate>() {
        return coming.find(|day| *day == date);
    }
    let (mut weekday, mut month, mut day, mut year) = (None, None, None, None);
    for word in typed.split(' ').filter(|word| !["the", "of", ","].contains(word)) {
        let number = word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse::<u32>().ok();
        match (
            number,
            word.parse::<Weekday>(),
            word.replace("sept", "sep").parse::<Month>().or(word.parse()),
        ) {
            (Some(number @ 1..=31), ..) if day.is_none() => day = Some(number),
            (Some(number @ 2000..), ..) => year = Some(number),
            (_, Ok(named), _) => weekday = Some(named),
            (.., Ok(named)) => month = Some(named.number_from_month()),
            _ if word == "tomorrow" => weekday = Some(today.weekday().succ()),
            _ => return None,
        }
    }
    if weekday.is_none() && day.is_none() {
        return None;
    }
    coming.find(|date| {
        weekday.is_none_or(|weekday| weekday == date.weekday())
            && month.is_none_or(|month| month == date.month())
            && day.is_none_or(|day| day == date.day())
            && year.is_none_or(|year| i64::from(year) == i64::from(date.year()))
    })
}
