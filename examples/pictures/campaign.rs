//! The pictures in the campaigns' rulebooks.

use anyhow::{Context, Result};
use fieldpost::board::{Audience, Seat, Secret};
use fieldpost::engine::{Bot, DynGame, DynOrder, Input, play};
use fieldpost::games::REGISTRY;
use fieldpost::scene::Scene;
use std::{fs, path::Path};

const TURN: u32 = 6;

pub fn draw(folder: &Path) -> Result<()> {
    carolinas(folder)?;
    talavera(folder)
}

fn talavera(folder: &Path) -> Result<()> {
    let war = crate::start("talavera-1809")?;
    let maps = war.report(&Audience::Hindsight).maps;
    let opening = maps.first().context("the war has no map")?;
    Ok(fs::write(folder.join("campaign-talavera.png"), opening.scene.png())?)
}

fn carolinas(folder: &Path) -> Result<()> {
    let mut table = crate::start("carolinas-1781")?;
    let mut picture = None;
    let mut keep = |table: &dyn DynGame, _: &Input<DynOrder>| {
        if picture.is_none() && table.turn() == TURN {
            let maps = table.report(&Audience::Seat(Seat::new("american"))).maps;
            // The war's battles pass through here too.
            picture = maps.into_iter().find(|map| matches!(*map.scene, Scene::Theatre(_)));
        }
    };
    play(&REGISTRY, &mut *table, &Secret::from_seed(1), &|_| Bot::General, &mut keep)?;
    let picture = picture.context("the war was over too soon")?;
    Ok(fs::write(folder.join("campaign-carolinas.png"), picture.scene.png())?)
}
