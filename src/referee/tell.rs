//! Relays one player's letter to another, with no address shown.

use super::draft::Reader;
use super::letter::Letter;
use super::party::{Party, TOP};
use super::people::Player;
use super::requests::Answer;
use super::sitting::Sitting;
use crate::page::{Block, Example};
use crate::post::Kind;
use crate::store::Purpose;
use crate::words::{fold, list, list_or};
use anyhow::Result;

const TOPIC: &str = "Your letter";

impl Party {
    pub fn tell(
        &self,
        sitting: &mut Sitting<'_>,
        letter: &Letter,
        to: &str,
        lines: &[String],
        answer: &mut Answer,
    ) -> Result<()> {
        let writer = self.writer(letter)?;
        let others: Vec<&Player> =
            self.people.players.iter().filter(|player| player.seat != writer.seat).collect();
        let named = addressees(&others, &fold(to));
        if named.is_empty() {
            let seats = list_or(others.iter().map(|player| player.seat.as_str()).chain(["all"]));
            answer.say(TOPIC, format!("Your letter was not passed on, since it is not clear who \"{to}\" is. You can tell {seats}."));
            return Ok(());
        }
        if lines.is_empty() {
            answer.say(TOPIC, "Your letter was empty. Type it straight after the colon.");
            return Ok(());
        }
        // Each letter draws a reply, so the cap on those is a cap on letters too.
        if writer.mailbox().map_or(Ok(true), |address| sitting.is_capped(address))? {
            return Ok(());
        }
        let (readers, deaf): (Vec<&Player>, Vec<&Player>) =
            named.into_iter().partition(|player| player.mailbox().is_some());
        for reader in &readers {
            let blocks = vec![
                Block::Letter { from: writer.called(), lines: lines.to_vec() },
                Block::Paragraph("To answer, reply with a line like this:".into()),
                Block::Examples(vec![Example::new(
                    format!("tell {}: your words", writer.seat),
                    "passed on as this was",
                )]),
            ];
            let game = if self.games[letter.game].round.seats.contains(&reader.seat) {
                letter.game
            } else {
                TOP
            };
            let topic = format!("A letter from {}", writer.called());
            sitting.post(self.draft(
                game,
                Reader::Player(reader),
                (Kind::Letter, Purpose::News),
                &topic,
                blocks,
            ))?;
        }
        let called = |players: &[&Player]| list(players.iter().map(|player| player.called()));
        if readers.is_empty() {
            answer.say(
                TOPIC,
                format!("A bot commands for {}, and bots read no letters.", called(&deaf)),
            );
        } else {
            answer.say(TOPIC, format!("Your letter has gone to {}.", called(&readers)));
        }
        Ok(())
    }
}

/// Everyone, a seat, or the one player of that name; failing those, the seats of a side.
fn addressees<'a>(others: &[&'a Player], named: &str) -> Vec<&'a Player> {
    let named = named.strip_prefix("the ").unwrap_or(named);
    let those = |is_meant: &dyn Fn(&Player) -> bool| {
        others.iter().copied().filter(|player| is_meant(player)).collect::<Vec<_>>()
    };
    let by_name = those(&|player| {
        let name = player.name.as_deref().map(fold);
        name.is_some_and(|name| name == named || name.split(' ').next() == Some(named))
    });
    let by_seat = those(&|player| player.seat.as_str() == named.replace(' ', "-"));
    match named {
        "all" | "everyone" | "everybody" => others.to_vec(),
        _ if !by_seat.is_empty() => by_seat,
        _ if by_name.len() == 1 => by_name,
        _ => those(&|player| {
            [named, named.trim_end_matches('s')].contains(&player.seat.side().as_str())
        }),
    }
}
