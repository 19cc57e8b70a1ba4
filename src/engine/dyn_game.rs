//! The one adapter that erases a game's types: orders are text from here up.

use super::{Bot, Game, Input, Need, StepReport};
use crate::board::{Audience, Dice, Outcome, Seat};
use crate::page::Block;
use crate::words::{Line, Reading};
use std::rc::Rc;

/// A game in progress, of any rule set.
pub trait DynGame: Send {
    fn need(&self) -> Need;
    fn in_play(&self) -> Vec<Seat>;
    fn turn(&self) -> u32;
    fn longest(&self) -> u32;
    /// What a war's battle hands back.
    fn outcome(&self) -> Option<Outcome>;
    /// The state as JSON. The same orders and dice always give the same bytes.
    fn save(&self) -> Vec<u8>;
    /// Plays a step. A line that does not read as an order is left out.
    fn resolve(&mut self, input: &Input<String>, dice: &mut Dice);
    /// The events of the step that was just played.
    fn events(&self) -> Vec<serde_json::Value>;
    /// The report of the step that was just played, or of the opening.
    fn report(&self, audience: &Audience) -> StepReport;
    /// A clean sheet for a seat's orders.
    fn order_entry(&self, seat: &Seat) -> Box<dyn OrderEntry>;
}

/// One seat's orders for one step. It knows only that seat's view.
pub trait OrderEntry {
    /// Reads a line and enters its orders, answering with the unit that each is for.
    fn read(&mut self, line: &Line) -> Reading<Option<String>>;
    /// Strikes out a unit's orders, answering with the unit if the words name one.
    fn cancel(&mut self, words: &[&str]) -> Option<String>;
    /// A copy to try lines on.
    fn fork(&self) -> Box<dyn OrderEntry>;
    /// The orders as canonical text.
    fn orders(&self) -> Vec<String>;
    fn describe_orders(&self) -> Vec<String>;
    fn forecast(&self) -> Vec<Block>;
    /// What a bot would write on a clean sheet.
    fn bot(&self, bot: Bot, bot_rng: &mut Dice) -> Vec<String>;
    fn help(&self) -> Vec<Block>;
    fn rules(&self) -> Vec<Block>;
}

pub(super) struct Erased<G: Game> {
    state: G::State,
    events: Vec<G::Event>,
}

impl<G: Game> Erased<G> {
    pub(super) fn table(state: G::State) -> Box<dyn DynGame> {
        Box::new(Self { state, events: Vec::new() })
    }

    fn sheet(&self, seat: &Seat) -> Sheet<G> {
        Sheet {
            view: Rc::new(G::view(&self.state, &Audience::Seat(seat.clone()))),
            orders: Vec::new(),
        }
    }
}

impl<G: Game> DynGame for Erased<G> {
    fn need(&self) -> Need {
        G::need(&self.state)
    }

    fn in_play(&self) -> Vec<Seat> {
        G::in_play(&self.state)
    }

    fn turn(&self) -> u32 {
        G::turn(&self.state)
    }

    fn longest(&self) -> u32 {
        G::longest(&self.state)
    }

    fn outcome(&self) -> Option<Outcome> {
        G::hand_back(&self.state)
    }

    fn save(&self) -> Vec<u8> {
        serde_json::to_vec(&self.state).expect("a state's maps have keys that JSON can hold")
    }

    fn resolve(&mut self, input: &Input<String>, dice: &mut Dice) {
        let typed = |(seat, lines): (&Seat, &Vec<String>)| {
            let mut sheet = self.sheet(seat);
            for line in lines {
                sheet.read(&Line::new(line));
            }
            (seat.clone(), sheet.orders)
        };
        let input = match input {
            Input::Orders(orders) => Input::Orders(orders.iter().map(typed).collect()),
            Input::Outcomes(outcomes) => Input::Outcomes(outcomes.clone()),
            Input::Resignation(seat) => Input::Resignation(seat.clone()),
            Input::Draw => Input::Draw,
        };
        self.events = G::resolve(&mut self.state, input, dice);
    }

    fn events(&self) -> Vec<serde_json::Value> {
        let json = |event| serde_json::to_value(event).expect("an event is a JSON object");
        self.events.iter().map(json).collect()
    }

    fn report(&self, audience: &Audience) -> StepReport {
        let seen =
            self.events.iter().filter_map(|event| G::visible_event(&self.state, event, audience));
        G::report(&G::view(&self.state, audience), &seen.collect::<Vec<_>>())
    }

    fn order_entry(&self, seat: &Seat) -> Box<dyn OrderEntry> {
        Box::new(self.sheet(seat))
    }
}

struct Sheet<G: Game> {
    view: Rc<G::View>,
    orders: Vec<G::Order>,
}

impl<G: Game> Sheet<G> {
    fn enter(&mut self, order: G::Order) {
        // Saying the same again must not strike out what leans on it.
        if !self.orders.contains(&order) {
            self.strike(|old| G::replaces(&order, old));
            self.orders.push(order);
        }
    }

    /// Strikes orders out, and with them any that leaned on them, like the march of a detachment.
    fn strike(&mut self, struck: impl Fn(&G::Order) -> bool) {
        let Some(first) = self.orders.iter().position(&struck) else { return };
        for order in self.orders.split_off(first).into_iter().filter(|order| !struck(order)) {
            let line = Line::new(&order.to_string());
            // With its own unit gone, an order's words may fit another's name.
            if matches!(G::read(&self.view, &self.orders, &line), Reading::Orders(again) if again.contains(&order))
            {
                self.orders.push(order);
            }
        }
    }
}

impl<G: Game> OrderEntry for Sheet<G> {
    fn read(&mut self, line: &Line) -> Reading<Option<String>> {
        let read = |line: &Line| G::read(&self.view, &self.orders, line);
        let reading = match (read(line), line.with_number_as_word().as_ref().map(read)) {
            (first @ Reading::Orders(_), _) => first,
            (_, Some(second @ Reading::Orders(_))) | (Reading::Chatter, Some(second)) => second,
            (first, _) => first,
        };
        match reading {
            Reading::Orders(orders) => {
                let units = orders.iter().map(G::unit_of).collect();
                for order in orders {
                    self.enter(order);
                }
                Reading::Orders(units)
            }
            Reading::Mistake(mistake) => Reading::Mistake(mistake),
            Reading::Chatter => Reading::Chatter,
        }
    }

    fn cancel(&mut self, words: &[&str]) -> Option<String> {
        let ordered = || {
            let named = words.join(" ");
            self.orders.iter().filter_map(G::unit_of).find(|unit| crate::words::fold(unit) == named)
        };
        let unit = G::find_unit(&self.view, words).or_else(ordered)?;
        self.strike(|order| G::unit_of(order).as_ref() == Some(&unit));
        Some(unit)
    }

    fn fork(&self) -> Box<dyn OrderEntry> {
        Box::new(Sheet::<G> { view: self.view.clone(), orders: self.orders.clone() })
    }

    fn orders(&self) -> Vec<String> {
        self.orders.iter().map(ToString::to_string).collect()
    }

    fn describe_orders(&self) -> Vec<String> {
        G::describe_orders(&self.view, &self.orders)
    }

    fn forecast(&self) -> Vec<Block> {
        G::forecast(&self.view, &self.orders)
    }

    fn bot(&self, bot: Bot, bot_rng: &mut Dice) -> Vec<String> {
        G::bot(&self.view, bot, bot_rng).iter().map(ToString::to_string).collect()
    }

    fn help(&self) -> Vec<Block> {
        G::help()
    }

    fn rules(&self) -> Vec<Block> {
        G::rules(&self.view)
    }
}
