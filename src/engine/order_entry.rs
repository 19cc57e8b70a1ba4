//! One seat's orders for one step, kept legal as more are added.

use super::{Bot, DynOrder, Game};
use crate::board::Dice;
use crate::page::Block;
use crate::words::{Line, Mistake, Reading};
use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use std::rc::Rc;

/// One seat's orders for one step, each legal after those before it. It knows only that seat's view.
pub trait OrderEntry {
    /// Reads a line, and enters the orders that it gives.
    fn read(&mut self, line: &Line) -> Reading<DynOrder>;

    /// Enters an order, in place of any that it replaces.
    fn enter(&mut self, order: &DynOrder) -> Result<(), Mistake>;

    /// The unit that an order is given to.
    fn unit_of(&self, order: &DynOrder) -> Option<String>;

    /// Strikes out a unit's orders, and returns the unit if the words name one.
    fn cancel(&mut self, words: &[&str]) -> Option<String>;

    /// A copy to try lines on.
    fn fork(&self) -> Box<dyn OrderEntry>;

    fn orders(&self) -> Vec<DynOrder>;

    /// The orders as canonical lines.
    fn lines(&self) -> Vec<String>;

    fn describe_orders(&self) -> Vec<String>;

    fn forecast(&self) -> Vec<Block>;

    /// What a bot would order if nothing had been entered.
    fn bot(&self, bot: Bot, bot_rng: &mut Dice) -> Vec<DynOrder>;

    fn help(&self) -> Vec<Block>;

    fn rules(&self) -> Vec<Block>;
}

pub(super) struct TypedEntry<G: Game> {
    view: Rc<G::View>,
    orders: Vec<G::Order>,
}

impl<G: Game> TypedEntry<G> {
    pub(super) fn new(view: G::View) -> Self {
        Self { view: Rc::new(view), orders: Vec::new() }
    }

    /// The typed form of a step's orders, provided that every one of them can be carried out.
    pub(super) fn accept_all(mut self, orders: &[DynOrder]) -> Result<Vec<G::Order>> {
        for order in orders {
            let refuse =
                |mistake: Mistake| anyhow!("{:?} cannot be obeyed: {}", order.line, mistake.why);
            let typed = decode::<G>(order).map_err(refuse)?;
            ensure!(
                typed.to_string() == order.line,
                "{:?} is not the order that was stored",
                order.line
            );
            ensure!(
                !self.orders.iter().any(|old| G::replaces(&typed, old)),
                "{:?} countermands an order beside it",
                order.line
            );

            G::check(&self.view, &self.orders, &typed).map_err(refuse)?;
            self.orders.push(typed);
        }

        Ok(self.orders)
    }

    fn add(&mut self, order: G::Order) -> Result<(), Mistake> {
        // Saying the same again must not strike out the orders that depend on it.
        if self.orders.contains(&order) {
            return Ok(());
        }

        let mut orders = self.without(|old| G::replaces(&order, old));
        G::check(&self.view, &orders, &order)?;
        orders.push(order);
        self.orders = orders;
        Ok(())
    }

    /// The orders less some, and less any that depended on those, like the march of a detachment.
    fn without(&self, is_struck: impl Fn(&G::Order) -> bool) -> Vec<G::Order> {
        let first = self.orders.iter().position(&is_struck).unwrap_or(self.orders.len());
        let (before, after) = self.orders.split_at(first);

        let mut kept = before.to_vec();
        for order in after.iter().filter(|order| !is_struck(order)) {
            if G::check(&self.view, &kept, order).is_ok() {
                kept.push(order.clone());
            }
        }
        kept
    }

    fn copy(&self) -> Self {
        Self { view: self.view.clone(), orders: self.orders.clone() }
    }
}

fn decode<G: Game>(order: &DynOrder) -> Result<G::Order, Mistake> {
    G::Order::deserialize(&order.typed).map_err(|_| Mistake::new("These rules have no such order."))
}

impl<G: Game> OrderEntry for TypedEntry<G> {
    fn read(&mut self, line: &Line) -> Reading<DynOrder> {
        let read = |line: &Line| G::read(&self.view, &self.orders, line);
        let reading = match (read(line), line.with_number_as_word().as_ref().map(read)) {
            (first @ Reading::Orders(_), _) => first,
            (_, Some(second @ Reading::Orders(_))) | (Reading::Chatter, Some(second)) => second,
            (first, _) => first,
        };
        let orders = match reading {
            Reading::Orders(orders) => orders,
            Reading::Mistake(mistake) => return Reading::Mistake(mistake),
            Reading::Chatter => return Reading::Chatter,
        };

        // A line is entered whole or not at all.
        let mut trial = self.copy();
        if let Err(mistake) = orders.iter().try_for_each(|order| trial.add(order.clone())) {
            return Reading::Mistake(mistake);
        }
        *self = trial;
        Reading::Orders(orders.iter().map(DynOrder::of).collect())
    }

    fn enter(&mut self, order: &DynOrder) -> Result<(), Mistake> {
        self.add(decode::<G>(order)?)
    }

    fn unit_of(&self, order: &DynOrder) -> Option<String> {
        G::unit_of(&decode::<G>(order).ok()?)
    }

    fn cancel(&mut self, words: &[&str]) -> Option<String> {
        let named = words.join(" ");
        let mut ordered = self.orders.iter().filter_map(G::unit_of);
        let unit = G::find_unit(&self.view, words)
            .or_else(|| ordered.find(|unit| crate::words::fold(unit) == named))?;

        self.orders = self.without(|order| G::unit_of(order).as_ref() == Some(&unit));
        Some(unit)
    }

    fn fork(&self) -> Box<dyn OrderEntry> {
        Box::new(self.copy())
    }

    fn orders(&self) -> Vec<DynOrder> {
        self.orders.iter().map(DynOrder::of).collect()
    }

    fn lines(&self) -> Vec<String> {
        self.orders.iter().map(ToString::to_string).collect()
    }

    fn describe_orders(&self) -> Vec<String> {
        G::describe_orders(&self.view, &self.orders)
    }

    fn forecast(&self) -> Vec<Block> {
        G::forecast(&self.view, &self.orders)
    }

    fn bot(&self, bot: Bot, bot_rng: &mut Dice) -> Vec<DynOrder> {
        G::bot(&self.view, bot, bot_rng).iter().map(DynOrder::of).collect()
    }

    fn help(&self) -> Vec<Block> {
        G::help()
    }

    fn rules(&self) -> Vec<Block> {
        G::rules(&self.view)
    }
}
