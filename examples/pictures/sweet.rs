//! The pictures in Sweet's rulebook.

use anyhow::{Context, Result};
use fieldpost::board::{Audience, Dice, Seat, Secret};
use fieldpost::engine::{Bot, DynGame, DynOrder, Input, play};
use fieldpost::games::REGISTRY;
use fieldpost::page::Map;
use std::{fs, path::Path};

pub fn draw(folder: &Path) -> Result<()> {
    let volley = skirmish(
        "A volley",
        &[("line", 20, "C1"), ("light", 12, "E2")],
        &[("line", 20, "C4"), ("line", 16, "D4")],
        &["1 forward"],
        &[5, 2, 3, 6, 4, 2, 2, 3, 5, 4, 2, 3, 4, 4],
    )?;
    let burst = skirmish(
        "Round shot",
        &[("gun", 5, "B1"), ("gun", 5, "D1")],
        &[("line", 20, "B4"), ("line", 20, "D4")],
        &["fire 1 at 21", "fire 2 at 22"],
        &[3, 4, 4, 4, 1, 3, 3, 4],
    )?;
    let melee = skirmish(
        "A charge",
        &[("cavalry", 12, "C1")],
        &[("line", 12, "C3"), ("gun", 5, "D3"), ("line", 20, "F4")],
        &["charge 1 at 21 in pincers"],
        &[1],
    )?;
    let pictures =
        [("battle", third_turn()?), ("volley", volley), ("burst", burst), ("melee", melee)];
    for (name, map) in pictures {
        fs::write(folder.join(format!("sweet-{name}.png")), map.scene.png())?;
    }
    Ok(())
}

fn third_turn() -> Result<Map> {
    let mut table = crate::start("sweet-1969")?;
    let mut map = None;
    let mut keep = |table: &dyn DynGame, _: &Input<DynOrder>| {
        let mut report = table.report(&Audience::Public);
        if report.moment.starts_with("Turn 3") {
            map = Some(report.maps.remove(0));
        }
    };
    play(&REGISTRY, &mut *table, &Secret::from_seed(3), &|_| Bot::General, &mut keep)?;
    map.context("the battle was over too soon")
}

type Units<'a> = &'a [(&'a str, u32, &'a str)];

/// What the Americans' orders do with these dice, on a small table.
fn skirmish(
    title: &str,
    americans: Units,
    british: Units,
    orders: &[&str],
    dice: &[u32],
) -> Result<Map> {
    let army = |units: Units| -> String {
        let unit = |(troop, figures, at): &(&str, u32, &str)| {
            format!("{{ name = 'Unit', troop = '{troop}', figures = {figures}, at = '{at}' }},")
        };
        units.iter().map(unit).collect()
    };
    let scenario = REGISTRY.scenario(&format!(
        "rules = 'sweet'\ntitle = '{title}'\nfirst = 'american'\n\
         ground = '''\n......\nH.....\n....t.\n.....T\n'''\n\
         south = {{ seat = 'american', units = [{}] }}\nnorth = {{ seat = 'british', units = [{}] }}",
        army(americans),
        army(british)
    ))?;
    let mut table = scenario.start(&scenario.usual_seats(), &scenario.options)?;
    table.resolve(&Input::Orders([].into()), &mut Dice::loaded(&[]))?;
    let orders = crate::orders(&*table, Seat::new("american"), orders);
    table.resolve(&Input::Orders([orders].into()), &mut Dice::loaded(dice))?;
    table.report(&Audience::Public).maps.pop().context("the report has no map")
}
