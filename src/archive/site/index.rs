//! The pages that span games: the index, and each player's record.

use super::folder::INDEX;
use super::game::Volume;
use super::player_page;
use crate::archive::card::{self, Card, Fortune, Player};
use crate::words::count;
use askama::Template;
use std::{cmp::Reverse, collections::BTreeMap};

/// How many of the latest games are shown with their maps.
const PICTURED: usize = 3;

#[derive(Template)]
#[template(path = "archive/index.html", whitespace = "minimize")]
struct IndexPage<'a> {
    root: &'static str,
    /// The latest first.
    volumes: &'a [&'a Volume],
    careers: &'a [Career<'a>],
}

#[derive(Template)]
#[template(path = "archive/player.html", whitespace = "minimize")]
struct PlayerPage<'a> {
    root: &'static str,
    career: &'a Career<'a>,
}

/// Every seat that somebody has held.
struct Career<'a> {
    name: &'a str,
    seats: Vec<(&'a Volume, &'a Player)>,
}

impl Career<'_> {
    fn tally(&self, fortune: Fortune) -> usize {
        let fortunes = self.seats.iter().map(|(game, player)| game.card.fortune(&player.seat));
        fortunes.filter(|found| *found == fortune).count()
    }

    fn tallies(&self) -> [(Fortune, usize); 4] {
        let fortunes = [Fortune::Won, Fortune::Drawn, Fortune::Lost, Fortune::Playing];
        fortunes.map(|fortune| (fortune, self.tally(fortune)))
    }
}

/// Each file's name and content.
pub(super) fn pages(volumes: &[Volume]) -> Vec<(String, String)> {
    let mut volumes: Vec<&Volume> = volumes.iter().rev().collect();
    volumes.sort_by_key(|volume| Reverse(volume.card.last_played));
    let careers = careers(&volumes);
    let index = IndexPage { root: "", volumes: &volumes, careers: &careers }.to_string();
    let players = careers
        .iter()
        .map(|career| (player_page(career.name), PlayerPage { root: "../", career }.to_string()));
    players.chain([(INDEX.to_owned(), index)]).collect()
}

/// The most victorious first.
fn careers<'a>(volumes: &[&'a Volume]) -> Vec<Career<'a>> {
    let mut seats: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for volume in volumes {
        for player in &volume.card.players {
            if let Some(name) = &player.name {
                seats.entry(name).or_default().push((*volume, player));
            }
        }
    }
    let mut careers: Vec<_> =
        seats.into_iter().map(|(name, seats)| Career { name, seats }).collect();
    careers.sort_by_cached_key(|career| Reverse(career.tally(Fortune::Won)));
    careers
}

impl IndexPage<'_> {
    /// Such as "2 wars and 14 battles".
    fn holdings(&self) -> String {
        let wars = self.volumes.iter().filter(|volume| volume.card.is_war).count();
        let in_wars: usize = self.volumes.iter().map(|volume| volume.battles.len()).sum();
        let battles = count(self.volumes.len() - wars + in_wars, "battle", "battles");
        if wars == 0 { battles } else { format!("{} and {battles}", count(wars, "war", "wars")) }
    }
}

/// The words that the index's filter knows a row by.
fn kinds(card: &Card) -> String {
    let kind = if card.is_war { "war" } else { "battle" };
    format!("{kind} {}", if card.winners.is_some() { "finished" } else { "running" })
}
