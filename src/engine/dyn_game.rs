//! The adapter that erases a game's types, so that the modules above can run any game.

use super::order_entry::TypedEntry;
use super::reporting::Prompt;
use super::{
    Amended, Amendment, DynOrder, Game, Input, Need, OrderEntry, ResultReading, StepReport,
};
use crate::board::{Audience, Dice, Engagement, Outcome, Seat};
use crate::words::Mistake;
use crate::words::reader::Names;
use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

/// A game in progress, of any rule set.
///
/// ```
/// use fieldpost::board::{Audience, Secret};
/// use fieldpost::engine::Input;
/// use fieldpost::games::REGISTRY;
///
/// let scenario = REGISTRY.scenario(REGISTRY.built_in("sweet-1969")?)?;
/// let mut game = scenario.start(&scenario.usual_seats(), &scenario.options)?;
///
/// let seat = game.need().seats()[0].clone();
/// let mut entry = game.order_entry(&seat);
/// entry.read("put 5 at B2");
/// assert_eq!(entry.lines(), ["deploy 5 at B2"]);
///
/// let input = Input::Orders([(seat, entry.orders())].into());
/// game.resolve(&input, &mut Secret::from_seed(1).dice(1))?;
/// assert!(!game.report(&Audience::Public).summary.is_empty());
/// # anyhow::Ok(())
/// ```
pub trait DynGame: Send {
    fn need(&self) -> Need;

    fn in_play(&self) -> Vec<Seat>;

    fn empty_seats(&self) -> Vec<Seat>;

    fn are_allied(&self, one: &Seat, other: &Seat) -> bool;

    fn is_ahead(&self, seat: &Seat) -> bool;

    fn has_couriers(&self) -> bool;

    fn at_hand(&self, seat: &Seat) -> Vec<Seat>;

    fn is_irrevocable(&self, order: &DynOrder) -> bool;

    fn turn(&self) -> u32;

    fn longest(&self) -> u32;

    fn days_at_the_table(&self) -> u32;

    /// What a war's battle hands back.
    fn outcome(&self) -> Option<Outcome>;

    /// The state as JSON with its keys sorted, so that the order of a struct's fields has no effect.
    fn save(&self) -> Vec<u8>;

    /// Plays a step. If any order is illegal, it is an error and nothing is played.
    fn resolve(&mut self, input: &Input<DynOrder>, dice: &mut Dice) -> Result<()>;

    /// Makes an umpire's change, or else changes nothing and says why not.
    fn amend(&mut self, amendment: &Amendment) -> Result<Amended, Mistake>;

    fn umpires_names(&self) -> Names;

    fn engagement(&self) -> Option<&Engagement>;

    fn read_result(&self, lines: &[String]) -> Option<ResultReading>;

    fn has_table_result(&self) -> bool;

    /// A report of how things stand, which tells of no step.
    fn position(&self, audience: &Audience) -> StepReport;

    /// The events of the step that was just played.
    fn events(&self) -> Vec<Value>;

    /// The report of the step that was just played, or of the opening.
    fn report(&self, audience: &Audience) -> StepReport;

    /// What an awaited seat needs to give its orders, given its latest report.
    fn prompt(&self, seat: &Seat, report: &StepReport) -> Prompt;

    /// An empty list of a seat's orders for the next step.
    fn order_entry(&self, seat: &Seat) -> Box<dyn OrderEntry>;
}

pub(super) struct Erased<G: Game> {
    state: G::State,
    events: Vec<G::Event>,
}

impl<G: Game> Erased<G> {
    pub(super) fn boxed(state: G::State) -> Box<dyn DynGame> {
        Box::new(Self { state, events: Vec::new() })
    }

    fn entry(&self, seat: &Seat) -> TypedEntry<G> {
        TypedEntry::new(G::view(&self.state, &Audience::Seat(seat.clone())))
    }
}

impl<G: Game> DynGame for Erased<G> {
    fn need(&self) -> Need {
        G::need(&self.state)
    }

    fn in_play(&self) -> Vec<Seat> {
        G::in_play(&self.state)
    }

    fn empty_seats(&self) -> Vec<Seat> {
        G::empty_seats(&self.state)
    }

    fn are_allied(&self, one: &Seat, other: &Seat) -> bool {
        G::are_allied(&self.state, one, other)
    }

    fn is_ahead(&self, seat: &Seat) -> bool {
        G::is_ahead(&self.state, seat)
    }

    fn has_couriers(&self) -> bool {
        G::has_couriers(&self.state)
    }

    fn at_hand(&self, seat: &Seat) -> Vec<Seat> {
        G::at_hand(&self.state, seat)
    }

    fn is_irrevocable(&self, order: &DynOrder) -> bool {
        G::Order::deserialize(&order.typed).is_ok_and(|order| G::is_irrevocable(&order))
    }

    fn turn(&self) -> u32 {
        G::turn(&self.state)
    }

    fn longest(&self) -> u32 {
        G::longest(&self.state)
    }

    fn days_at_the_table(&self) -> u32 {
        G::days_at_the_table(&self.state)
    }

    fn outcome(&self) -> Option<Outcome> {
        G::hand_back(&self.state)
    }

    fn save(&self) -> Vec<u8> {
        let sorted = serde_json::to_value(&self.state).and_then(|state| serde_json::to_vec(&state));
        sorted.expect("a state's maps have keys that JSON can hold")
    }

    fn resolve(&mut self, input: &Input<DynOrder>, dice: &mut Dice) -> Result<()> {
        let input = input.try_map(|seat, orders| match orders {
            [] => Ok(Vec::new()),
            orders => self.entry(seat).accept_all(orders),
        })?;

        self.events = G::resolve(&mut self.state, input, dice);
        Ok(())
    }

    fn amend(&mut self, amendment: &Amendment) -> Result<Amended, Mistake> {
        G::amend(&mut self.state, amendment)
    }

    fn umpires_names(&self) -> Names {
        G::umpires_names(&self.state)
    }

    fn engagement(&self) -> Option<&Engagement> {
        G::engagement(&self.state)
    }

    fn read_result(&self, lines: &[String]) -> Option<ResultReading> {
        G::read_result(&self.state, lines)
    }

    fn has_table_result(&self) -> bool {
        G::has_table_result(&self.state)
    }

    fn position(&self, audience: &Audience) -> StepReport {
        G::report(&G::view(&self.state, audience), &[])
    }

    fn events(&self) -> Vec<Value> {
        let json = |event| serde_json::to_value(event).expect("an event is a JSON object");
        self.events.iter().map(json).collect()
    }

    fn report(&self, audience: &Audience) -> StepReport {
        let seen =
            self.events.iter().filter_map(|event| G::visible_event(&self.state, event, audience));
        G::report(&G::view(&self.state, audience), &seen.collect::<Vec<_>>())
    }

    fn prompt(&self, seat: &Seat, report: &StepReport) -> Prompt {
        G::prompt(&G::view(&self.state, &Audience::Seat(seat.clone())), report)
    }

    fn order_entry(&self, seat: &Seat) -> Box<dyn OrderEntry> {
        Box::new(self.entry(seat))
    }
}
