//! The README's maps, from games between bots.

use anyhow::{Context, Result};
use fieldpost::board::{Audience, Seat, Secret};
use fieldpost::engine::{Bot, DynGame, play};
use fieldpost::games::REGISTRY;
use fieldpost::scene::Scene;
use std::{path::Path, sync::Arc};

pub fn draw(folder: &Path) -> Result<()> {
    for (file, scenario, seed) in
        [("readme-battle.png", "sweet-1969", 1), ("readme-war.png", "carolinas-1781", 1)]
    {
        std::fs::write(folder.join(file), busiest_map(scenario, seed)?.png())?;
    }
    Ok(())
}

/// Of the whole maps that the American player is sent, the one with the most going on.
fn busiest_map(name: &str, seed: u64) -> Result<Arc<Scene>> {
    let mut table = crate::start(name)?;
    let mut scenes = Vec::new();
    let mut keep = |table: &dyn DynGame, _: &_| {
        let maps = table.report(&Audience::Seat(Seat::new("american"))).maps;
        scenes.extend(maps.into_iter().next().map(|map| map.scene));
    };
    play(&REGISTRY, &mut *table, &Secret::from_seed(seed), &|_| Bot::General, &mut keep)?;
    // A war's own map outranks those of its battles.
    let action = |scene: &Arc<Scene>| match &**scene {
        Scene::Plan(field) | Scene::Rug(field) => (0, field.marks.len() + field.fallen.len() / 8),
        Scene::Theatre(theatre) => (1, 2 * theatre.marches.len() + theatre.battles.len()),
    };
    scenes.into_iter().max_by_key(action).context("the game had no map")
}
