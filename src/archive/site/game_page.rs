//! Renders one game's pages: one for each point of view, and the same for a war's battles.

use super::{player_page, slug};
use crate::archive::card::{self, BattleSummary, GameCard};
use crate::archive::chapter::{Chapter, PictureUrls, last_map, widest_audience};
use crate::archive::export;
use crate::board::Audience;
use crate::engine::Record;
use anyhow::Result;
use askama::Template;

const RECORD: &str = "record.json";

#[derive(Template)]
#[template(path = "archive/game.html", whitespace = "minimize")]
struct GamePage<'a> {
    root: &'static str,
    record: &'a Record,
    card: GameCard,
    /// The game itself, unless it is a war's battle.
    top: &'a Record,
    audience: &'a Audience,
    /// The same game from each point of view.
    views: Vec<(&'a Audience, String)>,
    chapters: Vec<Chapter<'a>>,
    /// A war's battles, which a battle's page lists too.
    battles: &'a [BattleSection<'a>],
    /// Which of them this page is about.
    battle: Option<usize>,
}

/// A battle as its war's pages present it. While the war runs there is only the summary.
struct BattleSection<'a> {
    summary: BattleSummary,
    page: Option<String>,
    verdict: Option<&'a str>,
    picture: Option<String>,
}

/// Each file's name and content.
pub(super) fn pages(top: &Record, pictures: PictureUrls<'_>) -> Result<Vec<(String, String)>> {
    let is_over = top.verdict.is_some();
    let seats =
        top.players.iter().filter(|_| is_over).map(|(seat, _)| Audience::Seat(seat.clone()));
    let audiences: Vec<Audience> = [widest_audience(top)].into_iter().chain(seats).collect();

    let shown_battles = top.battles.iter().filter(|_| is_over).enumerate();
    let games = [(None, top)].into_iter().chain(shown_battles.map(|(n, battle)| (Some(n), battle)));

    let mut pages = Vec::new();
    for audience in &audiences {
        let battles = battle_sections(top, audience, pictures);
        for (battle, record) in games.clone() {
            let page = GamePage {
                root: "../../",
                record,
                card: GameCard::of(record),
                top,
                audience,
                views: audiences.iter().map(|view| (view, page_name(battle, view))).collect(),
                chapters: Chapter::all(record, &audience_in(record, audience), pictures),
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

fn battle_sections<'a>(
    war: &'a Record,
    audience: &Audience,
    pictures: PictureUrls<'_>,
) -> Vec<BattleSection<'a>> {
    let mut sections = Vec::new();
    for (index, battle) in war.battles.iter().enumerate() {
        let shown = war.verdict.is_some().then_some(battle);
        sections.push(BattleSection {
            summary: BattleSummary::of(battle),
            page: shown.map(|_| page_name(Some(index), audience)),
            verdict: shown.and_then(|battle| Some(battle.verdict.as_ref()?.text.as_str())),
            picture: shown
                .and_then(|battle| pictures(last_map(battle, &audience_in(battle, audience))?)),
        });
    }
    sections
}

/// A seat that did not command in a battle sees it as its ally did.
fn audience_in(game: &Record, audience: &Audience) -> Audience {
    let Some(seat) = audience.seat() else { return audience.clone() };
    let seats = || game.players.iter().map(|(seat, _)| seat);
    let ally = || seats().find(|other| other.side() == seat.side());
    seats()
        .find(|other| *other == seat)
        .or_else(ally)
        .cloned()
        .map_or(Audience::Public, Audience::Seat)
}

pub(super) fn page_name(battle: Option<usize>, audience: &Audience) -> String {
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

    /// The battles that a step of this game started.
    fn battles_after(&self, step: &u32) -> impl Iterator<Item = &BattleSection<'_>> {
        let battles = if self.battle.is_none() { self.battles } else { &[] };
        battles.iter().filter(move |section| section.summary.step == *step)
    }
}
