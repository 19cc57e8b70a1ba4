//! What the page's script is told: the map of the orders in the box, and what can be tapped next.

use super::reply::ReplyBox;
use crate::engine::{OwnUnit, Target};
use crate::page::Block;
use crate::picture::data_url;
use crate::scene::Area;
use crate::store::Store;
use anyhow::{Context, Result};
use serde::Serialize;

/// A change that a tap makes to the box.
pub(super) struct Tap<'a> {
    /// The unit that is selected.
    pub unit: Option<&'a str>,
    /// The lines of the orders to take out.
    pub strike: Vec<&'a str>,
    /// The line of one of the unit's choices.
    pub give: Option<&'a str>,
}

#[derive(Serialize)]
pub(super) struct Menu {
    /// The text of the box.
    typed: String,
    orders: Vec<GivenOrder>,
    units: Vec<OwnUnit>,
    choices: Vec<OfferedOrder>,
}

#[derive(Serialize)]
struct GivenOrder {
    line: String,
    unit: Option<String>,
}

#[derive(Serialize)]
struct OfferedOrder {
    line: String,
    label: String,
    target: Option<Target>,
}

impl Menu {
    pub fn after(mut reply: ReplyBox<'_>, tap: &Tap<'_>) -> Result<Menu> {
        let chosen = tap.give.map(|line| {
            let mut offered = reply.entry.choices(tap.unit).offered.into_iter();
            offered.find(|choice| choice.order.line == line).context("that order is not open now")
        });

        reply.strike(&tap.strike);
        if let Some(choice) = chosen {
            reply.give(&choice?.order)?;
        }

        let (entry, choices) = (&reply.entry, reply.entry.choices(tap.unit));
        let orders = entry.orders().into_iter();
        let orders =
            orders.map(|order| GivenOrder { unit: entry.unit_of(&order), line: order.line });
        let offered = choices.offered.into_iter().map(|choice| OfferedOrder {
            line: choice.order.line,
            label: choice.label,
            target: choice.target,
        });
        Ok(Menu {
            typed: reply.text(),
            orders: orders.collect(),
            units: choices.units,
            choices: offered.collect(),
        })
    }
}

#[derive(Serialize)]
pub(super) struct TapMap {
    source: String,
    alt: String,
    width: u32,
    height: u32,
    areas: Vec<Area>,
}

impl TapMap {
    /// The map of the forecast, if the step has one.
    pub fn of(reply: &ReplyBox<'_>, store: &Store) -> Result<Option<TapMap>> {
        let map = reply.entry.forecast().into_iter().find_map(|block| match block {
            Block::Map(map) => Some(map),
            _ => None,
        });
        let Some(map) = map else { return Ok(None) };

        let scene = map.scene.whole();
        let (width, height) = scene.size();
        let source = data_url(&scene.picture(&store.pictures(scene.tiles())?));
        Ok(Some(TapMap { source, alt: map.alt, width, height, areas: scene.areas() }))
    }
}
