//! A mail before it is printed: who it is for, what it is about, and its page.

use super::party::Party;
use super::people::Player;
use super::sitting::Sitting;
use crate::board::{Audience, Seat};
use crate::page::{Block, Page};
use crate::post::{Address, Kind};
use crate::store::Purpose;
use anyhow::Result;
use std::sync::Arc;

/// A mail whose maps are not drawn yet.
pub(super) struct Draft {
    pub to: Address,
    pub to_name: Option<String>,
    pub kind: Kind,
    pub purpose: Purpose,
    pub about: Option<About>,
    pub subject: String,
    pub page: Page,
    pub held: Option<String>,
    /// A file's name and its HTML.
    pub story: Option<Arc<(String, String)>>,
}

/// What a mail's key will stand for.
pub(super) struct About {
    pub party: String,
    pub game: String,
    pub seat: Option<Seat>,
    pub step: u32,
}

/// Somebody who gets a game's mail.
#[derive(Clone, Copy)]
pub(super) enum Reader<'a> {
    Player(&'a Player),
    Watcher(&'a Address),
}

impl Reader<'_> {
    pub fn audience(&self) -> Audience {
        self.seat().cloned().map_or(Audience::Public, Audience::Seat)
    }

    pub fn seat(&self) -> Option<&Seat> {
        match self {
            Reader::Player(player) => Some(&player.seat),
            Reader::Watcher(_) => None,
        }
    }
}

impl Draft {
    /// A mail that concerns no game.
    pub fn plain(
        to: &Address,
        kind: Kind,
        purpose: Purpose,
        title: &str,
        blocks: Vec<Block>,
    ) -> Draft {
        Draft {
            to: to.clone(),
            to_name: None,
            kind,
            purpose,
            about: None,
            subject: format!("Fieldpost: {title}"),
            page: Page { title: title.to_owned(), subtitle: String::new(), blocks },
            held: None,
            story: None,
        }
    }

    /// With a key that stands for no game.
    pub fn unanswerable(self) -> Draft {
        Draft { about: None, ..self }
    }
}

impl Party {
    /// A mail about one of the games; none for a bot, or a player who has quit.
    pub fn draft(
        &self,
        index: usize,
        reader: Reader<'_>,
        (kind, purpose): (Kind, Purpose),
        topic: &str,
        blocks: Vec<Block>,
    ) -> Option<Draft> {
        let game = &self.games[index];
        let (to, to_name, called) = match reader {
            Reader::Player(player) => (player.mailbox()?, player.name.clone(), player.called()),
            Reader::Watcher(address) => (address, None, "the watchers".to_owned()),
        };
        let name = &game.row.name;
        // A report's own topic says where the game stands.
        let turn = match game.table.turn() {
            turn if turn == 0 || kind == Kind::Report => String::new(),
            turn => format!(", turn {turn}"),
        };
        let is_awaited = reader.seat().is_some_and(|seat| self.waiting_for(index).contains(seat));
        let address = if is_awaited && kind == Kind::Report { "over to you," } else { "for" };
        Some(Draft {
            to: to.clone(),
            to_name,
            kind,
            purpose,
            about: Some(About {
                party: self.row.name.clone(),
                game: name.clone(),
                seat: reader.seat().cloned(),
                step: game.row.step,
            }),
            subject: format!("[{name}] {topic}{turn} - {address} {called}"),
            page: Page {
                title: game.row.title.clone(),
                subtitle: format!("{topic}{turn} · for {called}"),
                blocks,
            },
            held: None,
            story: None,
        })
    }

    pub fn notice(
        &self,
        index: usize,
        player: &Player,
        topic: &str,
        news: String,
    ) -> Option<Draft> {
        self.draft(
            index,
            Reader::Player(player),
            (Kind::Notice, Purpose::News),
            topic,
            vec![Block::Lead(news)],
        )
    }

    pub fn readers(&self) -> impl Iterator<Item = Reader<'_>> {
        let players = self.people.players.iter().map(Reader::Player);
        players.chain(self.people.watchers.iter().map(Reader::Watcher))
    }

    /// Tells a game's players, all but one perhaps, a piece of news that each reads in their own time zone.
    pub fn announce(
        &self,
        sitting: &mut Sitting<'_>,
        index: usize,
        except: Option<&Seat>,
        topic: &str,
        news: impl Fn(&Player) -> String,
    ) -> Result<()> {
        let seats = &self.games[index].round.seats;
        for player in &self.people.players {
            if seats.contains(&player.seat) && Some(&player.seat) != except {
                sitting.post(self.notice(index, player, topic, news(player)))?;
            }
        }
        Ok(())
    }
}
