//! The pictures in the Grandsons' rulebook.

use anyhow::{Context, Result};
use fieldpost::board::{Audience, Dice, Seat, Secret};
use fieldpost::engine::{Bot, DynGame, DynOrder, Input, play};
use fieldpost::games::REGISTRY;
use fieldpost::page::Map;
use std::{fs, path::Path};

pub fn draw(folder: &Path) -> Result<()> {
    let fire = close_up(
        "{ at = 'E4' }, { at = 'D3' }",
        "{ at = 'E5' }, { at = 'D5' }",
        &["1 fire", "2 fire"],
        &[6, 5, 1, 2, 5, 4, 1, 6, 5, 2, 3, 4],
    )?;
    let charge = close_up(
        "{ at = 'C5', facing = 'east', troop = 'grenadiers' }",
        "{ at = 'E5' }",
        &["1 charge"],
        &[1, 3, 1, 6, 1, 4, 5, 1, 2, 3, 4, 2],
    )?;
    for (name, map) in [("rug", third_turn()?), ("fire", fire), ("charge", charge)] {
        fs::write(folder.join(format!("grandsons-{name}.png")), map.scene.png())?;
    }
    Ok(())
}

fn third_turn() -> Result<Map> {
    let mut table = crate::start("throw-rug")?;
    let mut maps = Vec::new();
    let mut keep = |table: &dyn DynGame, _: &Input<DynOrder>| {
        maps.push(table.report(&Audience::Public).maps.remove(0));
    };
    play(&REGISTRY, &mut *table, &Secret::from_seed(3), &|_| Bot::General, &mut keep)?;
    maps.into_iter().nth(3).context("the game was over too soon")
}

/// What Red's orders do with these dice, while Blue stands and takes it.
fn close_up(red: &str, blue: &str, orders: &[&str], dice: &[u32]) -> Result<Map> {
    let scenario = REGISTRY.scenario(&format!(
        "rules = 'grandsons'\ntitle = 'A close-up'\ncompanies = [{{}}]\nofficer = 0\n\
         red.companies = [{red}]\nblue.companies = [{blue}]"
    ))?;
    let [red, blue] = ["red", "blue"].map(Seat::new);
    let mut table = scenario.start(&[red.clone(), blue.clone()], &scenario.options)?;
    table.resolve(&Input::Orders([].into()), &mut Dice::loaded(&[6, 1]))?;
    let orders =
        [crate::orders(&*table, red, orders), crate::orders(&*table, blue, &["all hold fire"])];
    table.resolve(&Input::Orders(orders.into()), &mut Dice::loaded(dice))?;
    table.report(&Audience::Public).maps.pop().context("the report has no map")
}
