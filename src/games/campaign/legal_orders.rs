//! Builds a list of orders that a seat could send, for the bots and for a report's examples.

use super::force::Force;
use super::orders::{self, Order};
use super::staff;
use super::view::View;

/// Orders that are legal one after another, none of which replaces an earlier one.
pub struct LegalOrders<'a> {
    pub view: &'a View,
    pub orders: Vec<Order>,
}

impl<'a> LegalOrders<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, orders: Vec::new() }
    }

    /// Adds the order if it is legal, and returns whether it was.
    pub fn try_add(&mut self, order: Order) -> bool {
        let fresh = !self.orders.iter().any(|old| order.replaces(old));
        let legal = fresh && orders::check(self.view, &self.orders, &order).is_ok();
        self.orders.extend(legal.then_some(order));
        legal
    }

    /// The seat's forces, after the detachments and mergers ordered so far.
    pub fn own_forces(&self) -> Vec<Force> {
        let mut forces = staff::mustered(self.view, &self.orders);
        forces.retain(|force| self.view.commands(force));
        forces
    }
}
