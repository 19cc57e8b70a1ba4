//! The bots of a war. Each works from its seat's view alone.

mod general;
mod leash;
mod plan;

use super::force::{Force, Posture};
use super::orders::{self, Order, Task};
use super::staff;
use super::view::View;
use crate::board::Dice;
use crate::engine::Bot;

pub fn orders(view: &View, bot: Bot, bot_rng: &mut Dice) -> Vec<Order> {
    let mut sheet = Sheet { view, orders: Vec::new() };
    match (view.side(), bot) {
        (None, _) => {}
        (Some(side), Bot::General) => general::command(&mut sheet, side, bot_rng),
        (Some(_), Bot::Rush) => rush(&mut sheet),
        (Some(_), Bot::Random) => random(&mut sheet, bot_rng),
    }
    sheet.orders
}

/// Orders that are legal one after another, none of which replaces an earlier one.
pub struct Sheet<'a> {
    pub view: &'a View,
    pub orders: Vec<Order>,
}

impl Sheet<'_> {
    /// Enters the order if it is legal, and says whether it was.
    pub fn write(&mut self, order: Order) -> bool {
        let fresh = !self.orders.iter().any(|old| order.replaces(old));
        let legal = fresh && orders::admit(self.view, &self.orders, vec![order.clone()]).is_ok();
        self.orders.extend(legal.then_some(order));
        legal
    }

    pub fn own_forces(&self) -> Vec<Force> {
        let mut forces = staff::mustered(self.view, &self.orders);
        forces.retain(|force| self.view.commands(force));
        forces
    }
}

/// Everyone makes for the enemy's base, and storms whatever is in the way.
fn rush(sheet: &mut Sheet<'_>) {
    for force in sheet.own_forces() {
        let base = sheet.view.charter.sides[force.side.enemy()].base;
        for task in
            [Task::march(sheet.view, &[base], false), Task::Posture(Posture::Fight), Task::Storm]
        {
            sheet.write(task.to(&force));
        }
    }
}

fn random(sheet: &mut Sheet<'_>, bot_rng: &mut Dice) {
    let view = sheet.view;
    let allies: Vec<_> = view.allies().collect();
    for force in sheet.own_forces() {
        let beside = view.forces.iter().filter(|other| other.place == force.place);
        let task = match bot_rng.roll(12) {
            1 => bot_rng.pick(&force.units).map(|unit| Task::Detach {
                units: vec![unit.id],
                name: orders::spare_name(view, &sheet.orders),
            }),
            2 | 3 => bot_rng
                .pick(&beside.collect::<Vec<_>>())
                .map(|into| Task::Merge { into: into.name.clone() }),
            4 => bot_rng.pick(&allies).map(|&to| Task::Give { to: to.clone() }),
            _ => None,
        };
        task.map(|task| sheet.write(task.to(&force)));
    }
    let places: Vec<_> = view.charter.country.ids().collect();
    let postures = [Posture::Fight, Posture::Avoid, Posture::Fort].map(Task::Posture);
    let others = [&postures[..], &[Task::Storm, Task::Besiege, Task::Halt]].concat();
    for force in sheet.own_forces() {
        let forced = bot_rng.roll(8) == 1;
        let march = bot_rng.pick(&places).map(|&place| Task::march(view, &[place], forced));
        for task in [march, bot_rng.pick(&others).cloned()].into_iter().flatten() {
            if bot_rng.roll(2) == 1 {
                sheet.write(task.to(&force));
            }
        }
    }
}
