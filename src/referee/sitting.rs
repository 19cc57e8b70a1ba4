//! The workspace of one command: the time, the change so far, and the mail to be written.

use super::House;
use super::party::Party;
use super::people::Player;
use crate::board::Seat;
use crate::page::{Block, Page};
use crate::post::{self, Address, Key, Kind, Outgoing};
use crate::scene::Scene;
use crate::store::{Change, Purpose, Store, Stub};
use anyhow::Result;
use chrono::{DateTime, TimeDelta, Utc};
use itertools::Itertools;
use rayon::prelude::*;
use std::{collections::HashMap, sync::Arc};

/// The most replies that an address gets in a day, unless a new report comes between.
const REPLY_CAP: u32 = 30;

pub(super) struct Sitting<'a> {
    pub store: &'a Store,
    pub house: &'a House,
    pub now: DateTime<Utc>,
    pub change: Change,
    drafts: Vec<Draft>,
}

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
    party: String,
    game: String,
    seat: Option<Seat>,
    step: u32,
}

/// Somebody who gets a game's mail.
#[derive(Clone, Copy)]
pub(super) enum Reader<'a> {
    Player(&'a Player),
    Watcher(&'a Address),
}

impl Reader<'_> {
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

impl<'a> Sitting<'a> {
    pub fn new(store: &'a Store, house: &'a House, now: DateTime<Utc>) -> Self {
        Self { store, house, now, change: Change::default(), drafts: Vec::new() }
    }

    /// How many replies an address has had that count toward its cap.
    pub fn replies_to(&self, address: &Address) -> Result<u32> {
        let stored = self.store.replies_to(address.as_str(), self.now - TimeDelta::days(1))?;
        let drafted = self
            .drafts
            .iter()
            .filter(|draft| draft.purpose == Purpose::Reply && draft.to == *address);
        Ok(stored + drafted.count() as u32)
    }

    pub fn is_capped(&self, address: &Address) -> Result<bool> {
        Ok(self.replies_to(address)? >= REPLY_CAP)
    }

    /// Queues a mail, unless it is a reply to an address that has had its fill.
    pub fn post(&mut self, draft: Option<Draft>) -> Result<()> {
        let Some(mut draft) = draft else { return Ok(()) };
        if draft.purpose == Purpose::Reply {
            match REPLY_CAP.saturating_sub(self.replies_to(&draft.to)?) {
                0 => {
                    tracing::info!("no reply to {}, who has had {REPLY_CAP} today", draft.to);
                    return Ok(());
                }
                1 => draft.page.blocks.push(Block::Paragraph(
                    "That is a great many replies, so this is the last for a day, or until your next report. \
                     Your orders still count."
                        .into(),
                )),
                _ => {}
            }
        }
        self.drafts.push(draft);
        Ok(())
    }

    /// Finishes the mail, and commits it with everything else.
    pub fn rise(mut self) -> Result<()> {
        let scenes: Vec<&Scene> =
            self.drafts.iter().flat_map(|draft| draft.page.scenes()).unique().collect();
        let pictures: HashMap<&Scene, Arc<Vec<u8>>> =
            in_parallel(&scenes, |&scene| (scene, Arc::new(scene.png()))).into_iter().collect();
        let mails = in_parallel(&self.drafts, |draft| self.finish(draft, &pictures));
        self.change.mails = mails.into_iter().collect::<Result<_>>()?;
        self.store.commit(&self.change)?;
        for row in &self.change.steps {
            tracing::info!("played step {} of {}", row.step.number, row.game);
        }
        Ok(())
    }

    fn finish(
        &self,
        draft: &Draft,
        pictures: &HashMap<&Scene, Arc<Vec<u8>>>,
    ) -> Result<(Stub, Vec<u8>)> {
        let pictures: Vec<_> =
            draft.page.scenes().filter_map(|scene| pictures.get(scene).cloned()).collect();
        let sources: Vec<_> =
            (0..pictures.len()).map(|index| format!("cid:{}", post::picture_id(index))).collect();
        let (key, about) = (Key::random(), draft.about.as_ref());
        let seat = about.and_then(|about| about.seat.as_ref());
        let mail = Outgoing {
            to: &draft.to,
            to_name: draft.to_name.as_deref(),
            key: &key,
            date: self.now,
            subject: &draft.subject,
            kind: draft.kind,
            game: about.map(|about| about.game.as_str()),
            seat: seat.map(Seat::as_str),
            text: draft.page.text(),
            html: draft.page.html(&sources),
            pictures,
            attachment: draft.story.as_deref().map(|(name, html)| (name.as_str(), html.as_str())),
        };
        let mime = post::compose(&self.house.office, mail)?;
        let stub = Stub {
            key: key.as_str().to_owned(),
            address: draft.to.to_string(),
            purpose: draft.purpose,
            party: about.map(|about| about.party.clone()),
            game: about.map(|about| about.game.clone()),
            seat: seat.cloned(),
            step: about.map_or(0, |about| about.step),
            held: draft.held.clone(),
            queued: self.now,
        };
        Ok((stub, mime))
    }
}

/// A lone receipt is not worth waking threads for.
fn in_parallel<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> U + Send + Sync,
) -> Vec<U> {
    if items.len() < 2 {
        items.iter().map(work).collect()
    } else {
        items.par_iter().map(work).collect()
    }
}
