//! One game's pages and maps: one page for each point of view, and the same for a war's battles.

use super::folder::{Folder, INDEX};
use super::{EDITION, player_page, short_hash, slug};
use crate::archive::card::{self, Bulletin, Card};
use crate::archive::chapter::{Chapter, Pictures, last_map, widest_audience};
use crate::archive::export;
use crate::board::Audience;
use crate::engine::Record;
use crate::page::Map;
use crate::scene::Scene;
use anyhow::Result;
use askama::Template;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::{cell::RefCell, collections::HashMap, sync::Arc};

const RECORD: &str = "record.json";

/// A top game as the index needs it. It is kept in the site, so it holds nothing that is not shown.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Volume {
    pub card: Card,
    /// These addresses are all from the top of the site.
    pub page: String,
    pub picture: Option<String>,
    /// Each with its own card and page, once the war is over.
    pub battles: Vec<(Bulletin, Option<Card>, String)>,
    pub files: Vec<String>,
    /// Changes whenever the game does.
    pub stamp: String,
}

#[derive(Template)]
#[template(path = "archive/game.html", whitespace = "minimize")]
struct GamePage<'a> {
    root: &'static str,
    record: &'a Record,
    card: Card,
    /// The game itself, unless it is a war's battle.
    top: &'a Record,
    audience: &'a Audience,
    /// The same game from each point of view.
    views: Vec<(&'a Audience, String)>,
    chapters: Vec<Chapter<'a>>,
    /// A war's battles, which a battle's page lists too.
    battles: &'a [Passage<'a>],
    /// Which of them this page is about.
    battle: Option<usize>,
}

/// A battle as its war's pages present it. While the war runs there is only the bulletin.
struct Passage<'a> {
    bulletin: Bulletin,
    page: Option<String>,
    verdict: Option<&'a str>,
    picture: Option<String>,
}

/// The file of each different scene that a page has asked for.
#[derive(Default)]
struct Plates(RefCell<HashMap<Arc<Scene>, String>>);

impl Plates {
    fn file(&self, map: &Map) -> Option<String> {
        let mut files = self.0.borrow_mut();
        if !files.contains_key(&map.scene) {
            let content = serde_json::to_vec(&(EDITION, &map.scene)).ok()?;
            files.insert(map.scene.clone(), format!("maps/{}.png", short_hash(content, 10)));
        }
        files.get(&map.scene).cloned()
    }
}

pub(super) fn publish(record: &Record, stamp: String, folder: &Folder) -> Result<Volume> {
    let home = format!("games/{}", slug(&record.name));
    let at_home = |file: &str| format!("{home}/{file}");
    let plates = Plates::default();
    let pages = pages(record, &|map| plates.file(map))?;
    let picture = last_map(record, &widest_audience(record)).and_then(|map| plates.file(map));
    let plates = plates.0.into_inner();
    let missing = plates.par_iter().filter(|(_, file)| !folder.has(&at_home(file)));
    missing.try_for_each(|(scene, file)| folder.write(&at_home(file), &scene.png()))?;
    for (file, content) in &pages {
        folder.write(&at_home(file), content.as_bytes())?;
    }
    let files = pages.iter().map(|(file, _)| file).chain(plates.values());
    let mut files: Vec<String> = files.map(|file| at_home(file)).collect();
    files.sort();
    let battles = record.battles.iter().enumerate().map(|(index, battle)| {
        let bulletin = Bulletin::of(battle);
        let (card, page) = match record.verdict {
            Some(_) => (Some(Card::of(battle)), page_name(Some(index), &Audience::Hindsight)),
            None => (None, format!("{INDEX}#step-{}", bulletin.step)),
        };
        (bulletin, card, at_home(&page))
    });
    Ok(Volume {
        card: Card::of(record),
        page: at_home(INDEX),
        picture: picture.as_deref().map(at_home),
        battles: battles.collect(),
        files,
        stamp,
    })
}

/// Each file's name and content.
fn pages(top: &Record, pictures: Pictures<'_>) -> Result<Vec<(String, String)>> {
    let is_over = top.verdict.is_some();
    let seats =
        top.players.iter().filter(|_| is_over).map(|(seat, _)| Audience::Seat(seat.clone()));
    let audiences: Vec<Audience> = [widest_audience(top)].into_iter().chain(seats).collect();
    let told_battles = top.battles.iter().filter(|_| is_over).enumerate();
    let games = [(None, top)].into_iter().chain(told_battles.map(|(n, battle)| (Some(n), battle)));
    let mut pages = Vec::new();
    for audience in &audiences {
        let battles = passages(top, audience, pictures);
        for (battle, record) in games.clone() {
            let page = GamePage {
                root: "../../",
                record,
                card: Card::of(record),
                top,
                audience,
                views: audiences.iter().map(|view| (view, page_name(battle, view))).collect(),
                chapters: Chapter::all(record, &present_at(record, audience), pictures),
                battles: &battles,
                battle,
            };
            pages.push((page_name(battle, audience), page.to_string()));
        }
    }
    if is_over {
        pages.push((RECORD.to_owned(), export(top)?));
    }
    Ok(pages)
}

fn passages<'a>(war: &'a Record, audience: &Audience, pictures: Pictures<'_>) -> Vec<Passage<'a>> {
    let passage = |(index, battle): (usize, &'a Record)| {
        let told = war.verdict.is_some().then_some(battle);
        Passage {
            bulletin: Bulletin::of(battle),
            page: told.map(|_| page_name(Some(index), audience)),
            verdict: told.and_then(|battle| Some(battle.verdict.as_ref()?.text.as_str())),
            picture: told.and_then(|told| pictures(last_map(told, &present_at(told, audience))?)),
        }
    };
    war.battles.iter().enumerate().map(passage).collect()
}

/// A seat that did not command in a battle sees it as its ally did.
fn present_at(game: &Record, audience: &Audience) -> Audience {
    let Some(seat) = audience.seat() else { return audience.clone() };
    let seats = || game.players.iter().map(|(seat, _)| seat);
    let ally = || seats().find(|other| other.side() == seat.side());
    seats()
        .find(|other| *other == seat)
        .or_else(ally)
        .cloned()
        .map_or(Audience::Public, Audience::Seat)
}

fn page_name(battle: Option<usize>, audience: &Audience) -> String {
    let game = battle.map_or("index".to_owned(), |index| format!("battle-{}", index + 1));
    match audience.seat() {
        Some(seat) => format!("{game}-as-{}.html", slug(seat.as_str())),
        None => format!("{game}.html"),
    }
}

impl GamePage<'_> {
    fn war_page(&self) -> String {
        page_name(None, self.audience)
    }

    /// The battles that a step of this game brought on.
    fn battles_after(&self, step: &u32) -> impl Iterator<Item = &Passage<'_>> {
        let battles = if self.battle.is_none() { self.battles } else { &[] };
        battles.iter().filter(move |passage| passage.bulletin.step == *step)
    }
}
