//! Applies orders to forces, both to preview a player's orders and to play a turn.

use super::country::{Country, PlaceId};
use super::event::{Event, ForceEvent};
use super::force::{Force, March, Posture};
use super::orders::{Order, Stop, Task, plain_name};
use super::view::View;
use super::war::War;
use crate::board::{Seat, UnitId};
use std::collections::{BTreeMap, BTreeSet};

pub fn issue(war: &mut War, orders: &BTreeMap<Seat, Vec<Order>>, events: &mut Vec<Event>) {
    let orders =
        orders.iter().flat_map(|(seat, orders)| orders.iter().map(move |order| (seat, order)));
    let mut executor = Executor { country: &war.setup.country, forces: &mut war.forces, events };
    executor.carry_out(orders.collect());
    executor.rename_duplicates();
}

/// The forces of the view's side once these orders are given, and before any is handed over.
pub fn planned<'a>(view: &'a View, orders: impl IntoIterator<Item = &'a Order>) -> Vec<Force> {
    let Some((seat, side)) = &view.own else { return Vec::new() };
    let mut forces = view.forces.iter().filter(|force| force.side == *side).cloned().collect();
    let orders = orders.into_iter().filter(|order| !matches!(order.task, Task::Give { .. }));

    let mut executor =
        Executor { country: &view.setup.country, forces: &mut forces, events: &mut Vec::new() };
    executor.carry_out(orders.map(|order| (seat, order)).collect());
    forces
}

/// As `planned`, but without the new marches, whose routes are slow to find.
pub fn mustered<'a>(view: &'a View, orders: impl IntoIterator<Item = &'a Order>) -> Vec<Force> {
    planned(view, orders.into_iter().filter(|order| !matches!(order.task, Task::March { .. })))
}

/// The way through all these stops. If there is none, the first stop that is out of reach.
pub fn route<'a>(
    country: &Country,
    force: &Force,
    stops: &'a [Stop],
    forced: bool,
) -> Result<Vec<PlaceId>, &'a Stop> {
    let mut route: Vec<PlaceId> = Vec::new();
    for stop in stops {
        let from = route.last().copied().unwrap_or(force.place);
        route.extend(country.route(from, stop.place, force.mobility(forced)).ok_or(stop)?);
    }
    Ok(route)
}

struct Executor<'a> {
    country: &'a Country,
    forces: &'a mut Vec<Force>,
    events: &'a mut Vec<Event>,
}

impl Executor<'_> {
    /// Each seat reshapes its own forces first, since it cannot know what its allies are ordering.
    /// Routes come after that, because they depend on who is marching.
    fn carry_out(&mut self, mut orders: Vec<(&Seat, &Order)>) {
        let mut to_allies = Vec::new();
        for &(seat, order) in &orders {
            match (&order.task, self.find(seat, &order.force)) {
                (Task::Detach { units, name }, Some(from)) => self.detach(from, units, name),
                (Task::Merge { into }, Some(from)) => match self.find(seat, into) {
                    Some(into) => self.merge(from, into),
                    None => to_allies.push((seat, &order.force, into)),
                },
                _ => {}
            }
        }

        for (seat, force, into) in to_allies {
            if let Some(from) = self.find(seat, force) {
                self.join_ally(from, into);
            }
        }

        // Marches come after postures, so that "stay in fort" cannot cancel a new march.
        // A force is handed over last.
        orders.sort_by_key(|(_, order)| {
            (matches!(order.task, Task::Give { .. }), matches!(order.task, Task::March { .. }))
        });
        for (seat, order) in orders {
            if let Some(index) = self.find(seat, &order.force) {
                self.instruct(index, &order.task);
            }
        }
    }

    fn find(&self, seat: &Seat, name: &str) -> Option<usize> {
        self.forces.iter().position(|force| force.seat == *seat && force.name == name)
    }

    fn detach(&mut self, from: usize, units: &[UnitId], name: &str) {
        let parent = &mut self.forces[from];
        let units = parent.units.extract_if(.., |unit| units.contains(&unit.id)).collect();
        let force = Force { name: name.to_owned(), units, march: None, ..parent.clone() };
        self.events.push(force.did(ForceEvent::Detached { from: parent.name.clone() }));
        self.forces.push(force);
    }

    fn merge(&mut self, from: usize, into: usize) {
        let deed = ForceEvent::Merged { into: self.forces[into].name.clone() };
        self.events.push(self.forces[from].did(deed));
        let units = std::mem::take(&mut self.forces[from].units);
        self.forces[into].units.extend(units);
        self.forces[into].units.sort_by_key(|unit| unit.id);
        self.forces.remove(from);
    }

    fn join_ally(&mut self, from: usize, into: &str) {
        let force = &self.forces[from];
        match self.forces.iter().position(|ally| ally.side == force.side && ally.name == into) {
            Some(into) => self.merge(from, into),
            None => self.events.push(force.did(ForceEvent::NotMerged { into: into.to_owned() })),
        }
    }

    fn instruct(&mut self, index: usize, task: &Task) {
        let force = &mut self.forces[index];
        match task {
            Task::March { stops, forced } => {
                let route = route(self.country, force, stops, *forced).unwrap_or_default();
                force.march =
                    (!route.is_empty()).then_some(March { route, forced: *forced, waits: false });
            }
            Task::Halt => force.march = None,
            Task::Posture(posture) => {
                force.posture = *posture;
                force
                    .march
                    .take_if(|_| *posture == Posture::Fort && self.country[force.place].fort);
            }
            Task::Storm | Task::Besiege => force.storms = *task == Task::Storm,
            Task::Give { to } => {
                force.seat = to.clone();
                self.events.push(force.did(ForceEvent::Given { to: to.clone() }));
            }
            Task::Detach { .. } | Task::Merge { .. } => {}
        }
    }

    fn rename_duplicates(&mut self) {
        let mut taken = BTreeSet::new();
        for force in self.forces.iter_mut() {
            let from = force.name.clone();
            let mut number = 1;
            while !taken.insert((force.side, plain_name(&force.name))) {
                number += 1;
                force.name = format!("{from} {number}");
            }

            if number > 1 {
                self.events.push(force.did(ForceEvent::Renamed { from }));
            }
        }
    }
}
