//! The questions that every game answers.

use super::reporting::Prompt;
use super::{
    Amended, Amendment, Bot, Choices, OptionSpec, Options, Registry, ResultReading, Section,
    StepReport,
};
use crate::board::{Audience, Dice, Dispatch, Engagement, Fact, Outcome, Seat, Stance, Troop};
use crate::page::Block;
use crate::words::Mistake;
use crate::words::reader::{Built, Clause, Names};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::{collections::BTreeMap, fmt::Display};

/// A game as it runs. It cannot reach a clock or a file, and all but `resolve` work from a view.
pub trait Game: 'static {
    type State: Serialize + DeserializeOwned + Send;
    type View;
    /// Steps store it as it serialises. Its `Display` is the canonical line, which the reader
    /// must turn back into the same order.
    type Order: Clone + Display + PartialEq + Serialize + DeserializeOwned;
    /// Serialised as an object with its kind under `event`.
    type Event: Serialize + Send;

    fn need(state: &Self::State) -> Need;

    /// Those who have neither resigned nor been wiped out.
    fn in_play(state: &Self::State) -> Vec<Seat>;

    /// The seats that nobody holds, and that an [`Input::Arrival`] can still fill.
    fn empty_seats(_state: &Self::State) -> Vec<Seat> {
        Vec::new()
    }

    /// Whether two seats win or lose together.
    fn are_allied(_state: &Self::State, one: &Seat, other: &Seat) -> bool {
        one.side() == other.side()
    }

    /// Whether the seat is winning as things stand, by facts that everyone knows.
    fn is_ahead(state: &Self::State, seat: &Seat) -> bool;

    /// Whether word between seats must now go by rider, and each knows only what has reached it.
    fn has_couriers(_state: &Self::State) -> bool {
        false
    }

    /// In a game with couriers, the seats that this one can talk to without any.
    fn at_hand(_state: &Self::State, _seat: &Seat) -> Vec<Seat> {
        Vec::new()
    }

    /// The turn being played, or the last one if the game is over.
    fn turn(state: &Self::State) -> u32;

    /// How many periods a game that has just started can take, if every deadline is used.
    fn longest(state: &Self::State) -> u32;

    /// The days that its battles on a real table can add to those periods.
    fn days_at_the_table(_state: &Self::State) -> u32 {
        0
    }

    /// Plays one step, from orders that have passed `check`. It asks no bot, and takes all its
    /// chance from `dice`. A resignation or an agreed end may come whatever the game needs.
    fn resolve(
        state: &mut Self::State,
        input: Input<Self::Order>,
        dice: &mut Dice,
    ) -> Vec<Self::Event>;

    /// Makes an umpire's change to the position, or else changes nothing and says why not.
    fn amend(_state: &mut Self::State, _amendment: &Amendment) -> Result<Amended, Mistake> {
        Err(Mistake::new("An umpire can change the position only in a war."))
    }

    /// All that an umpire's amendments can name.
    fn umpires_names(_state: &Self::State) -> Names {
        Names::default()
    }

    /// What a war handed over, if this is one of its battles.
    fn engagement(_state: &Self::State) -> Option<&Engagement> {
        None
    }

    /// Reads an umpire's result, if this is a war's battle.
    fn read_result(_state: &Self::State, _lines: &[String]) -> Option<ResultReading> {
        None
    }

    /// Whether somebody has reported a game on a real table, which nothing may undo.
    fn has_table_result(_state: &Self::State) -> bool {
        false
    }

    /// What a war gets back. Only the engine's own wrapper for a war's battles has an answer.
    fn hand_back(_state: &Self::State) -> Option<Outcome> {
        None
    }

    fn view(state: &Self::State, audience: &Audience) -> Self::View;

    /// As much of an event as the audience may know.
    fn visible_event(
        state: &Self::State,
        event: &Self::Event,
        audience: &Audience,
    ) -> Option<Self::Event>;

    /// What the view's seat can name, once its `earlier` orders for this step are given.
    fn names(view: &Self::View, earlier: &[Self::Order]) -> Names;

    /// Whether the order changes those names, as a detachment does.
    fn adds_a_name(_order: &Self::Order) -> bool {
        false
    }

    /// The orders that a clause of a line asks for. The reader passes them to `check`.
    fn build(view: &Self::View, earlier: &[Self::Order], clause: &Clause<'_>)
    -> Built<Self::Order>;

    /// The order that reports a fact from a real table. Only a war's battle has one.
    fn order_of_fact(_fact: Fact) -> Option<Self::Order> {
        None
    }

    /// The order that sends a dispatch. Only a game with couriers has one.
    fn order_of_dispatch(_view: &Self::View, _dispatch: Dispatch) -> Option<Self::Order> {
        None
    }

    /// Of the orders that one clause gives to several units, the lowest is entered first.
    fn precedence(_view: &Self::View, _order: &Self::Order) -> i32 {
        0
    }

    /// Whether the view's seat may give this order after the `earlier` ones. The order may come
    /// from a stranger's file, so nothing in it can be trusted.
    fn check(
        view: &Self::View,
        earlier: &[Self::Order],
        order: &Self::Order,
    ) -> Result<(), Mistake>;

    fn replaces(new: &Self::Order, old: &Self::Order) -> bool;

    /// Whether the order gives up the game, so that its writer must confirm it.
    fn is_irrevocable(_order: &Self::Order) -> bool {
        false
    }

    /// The unit that an order is given to, by its key in `names`.
    fn unit_of(order: &Self::Order) -> Option<String>;

    /// The orders, and the standing ones that they leave in force, in plain sentences.
    fn describe_orders(view: &Self::View, orders: &[Self::Order]) -> Vec<String>;

    fn forecast(view: &Self::View, orders: &[Self::Order]) -> Vec<Block>;

    /// The seat's units, and what could be ordered after the `earlier` orders: for the unit with
    /// this key, or with no key for the seat as a whole. The engine drops whatever fails `check`.
    /// Only `try` asks, and it points at the targets on the first map of `forecast`. A game that
    /// offers none is played there by typing.
    fn choices(
        _view: &Self::View,
        _earlier: &[Self::Order],
        _unit: Option<&str>,
    ) -> Choices<Self::Order> {
        Choices::default()
    }

    fn bot(view: &Self::View, bot: Bot, bot_rng: &mut Dice) -> Vec<Self::Order>;

    /// The report of a step, from the view after it. The opening report has no events.
    fn report(view: &Self::View, events: &[Self::Event]) -> StepReport;

    /// What the view's seat, which is awaited, needs to give its orders after this report.
    fn prompt(view: &Self::View, report: &StepReport) -> Prompt;

    /// Every order, and what it does.
    fn help() -> Vec<Block>;

    /// The rules in brief.
    fn rules(view: &Self::View) -> Vec<Block>;
}

/// A game that scenario files can name and set up.
pub trait RuleSet: Game {
    /// What a scenario's `rules` key calls it.
    const NAME: &'static str;
    /// Raised whenever stored orders and the same dice would give other events or another state.
    const VERSION: u32;
    /// What the players of a running game are told when it passes to a newer version.
    const CHANGES: &'static [RulesChange];
    const OPTIONS: &'static [OptionSpec];

    type Scenario: Send + Sync;

    /// Reads a scenario file, noting every fault in it. The engine has taken the keys `rules`,
    /// `title`, `about` and `options`.
    fn scenario(file: &Section<'_>, title: &str, registry: &Registry) -> Option<Self::Scenario>;

    fn seating(scenario: &Self::Scenario) -> Seating;

    fn start(
        scenario: &Self::Scenario,
        seats: &[Seat],
        options: &Options,
    ) -> Result<Self::State, String>;

    /// Turns a state that an older `version` left into one of the present version.
    fn upgrade(version: u32, state: Value) -> serde_json::Result<Self::State>;
}

/// A change of rule that matters to players.
#[derive(Clone, Copy, Debug)]
pub struct RulesChange {
    /// The version that brought it.
    pub version: u32,
    pub text: &'static str,
}

/// A game that can fight a war's battles. Its first step must be both sides' deployment.
pub trait Battle: RuleSet {
    /// What it can field.
    const TROOPS: &'static [Troop];
    /// Whether commanders can deploy its troops and order them turn by turn. If not, it has no
    /// deployment, and is settled in one step by the orders of `command`.
    const HAS_TURNS: bool = true;

    /// Any rosters of those troops, on any ground, must give a playable battle.
    fn engage(engagement: &Engagement) -> Self::State;
    /// The best bot's orders for a commander who has chosen this stance.
    fn command(view: &Self::View, stance: Stance, bot_rng: &mut Dice) -> Vec<Self::Order>;
    /// The seat's army leaves the field, and so loses the battle.
    fn withdraw(state: &mut Self::State, seat: &Seat) -> Vec<Self::Event>;
    /// The losses so far, and the winner once there is one.
    fn outcome(state: &Self::State) -> Outcome;
}

/// The seats that a scenario offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seating {
    pub seats: Vec<Seat>,
    /// Those that must be filled. Every game takes two seats at least.
    pub required: Vec<Seat>,
    /// How many, from the first, play when nobody says.
    pub usual: usize,
}

/// What a game must be given before its next step can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    Orders(Vec<Seat>),
    /// The general's orders for these seats, whoever holds them. The step is played at once, and
    /// nobody gets its report.
    BotOrders(Vec<Seat>),
    /// The word of these commanders on a matter of a war's battle. No bot can give it.
    Agreement(Vec<Seat>, Matter),
    Battles(Vec<Engagement>),
    Nothing(Verdict),
}

/// What the commanders of a war's battle have still to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    /// One has asked for the table or for play by mail, and the other has not said.
    Way,
    /// The result of their game on a real table, for which they have so many days.
    Result { days: u32 },
    /// A result that the other commander has sent.
    Claim,
    /// They cannot agree on the winner, so a `Ruling` is needed.
    Dispute,
}

/// The word of somebody other than the commanders on a battle that is on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// The side that won, or nobody.
    Winner(Option<Seat>),
    /// The claim never reached the other commander, so silence does not confirm it.
    Undelivered,
    /// A bot commands one side, and cannot come to the table.
    NoOpponent,
    /// The referee fights the battle.
    Fight,
}

impl Ruling {
    /// The canonical line that names this side, or nobody, as a battle's winner.
    pub fn line(winner: Option<&Seat>) -> String {
        Fact::Winner(winner.cloned()).to_string()
    }
}

impl Need {
    /// The seats whose holders are asked for orders.
    pub fn seats(&self) -> &[Seat] {
        match self {
            Need::Orders(seats) | Need::Agreement(seats, _) => seats,
            Need::BotOrders(_) | Need::Battles(_) | Need::Nothing(_) => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// Nobody, after a draw.
    pub winners: Vec<Seat>,
    /// One sentence that anyone may read.
    pub text: String,
}

/// What a step is resolved with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input<Order> {
    /// A seat that is missing here carries on.
    Orders(BTreeMap<Seat, Vec<Order>>),
    /// One for each battle needed, in the same order.
    Outcomes(Vec<Outcome>),
    Resignation(Seat),
    /// An empty seat is filled. Like a resignation, it may come whatever the game needs.
    Arrival(Seat),
    Ruling(Ruling),
    /// The players agreed to stop, or the host stopped them. Nobody wins.
    Draw,
}

impl<Order> Input<Order> {
    /// The same input, with each seat's orders put into another form.
    pub fn try_map<New, E>(
        &self,
        convert: impl Fn(&Seat, &[Order]) -> Result<Vec<New>, E>,
    ) -> Result<Input<New>, E> {
        Ok(match self {
            Input::Orders(orders) => Input::Orders(
                orders
                    .iter()
                    .map(|(seat, orders)| Ok((seat.clone(), convert(seat, orders)?)))
                    .collect::<Result<_, E>>()?,
            ),
            Input::Outcomes(outcomes) => Input::Outcomes(outcomes.clone()),
            Input::Resignation(seat) => Input::Resignation(seat.clone()),
            Input::Arrival(seat) => Input::Arrival(seat.clone()),
            Input::Ruling(ruling) => Input::Ruling(ruling.clone()),
            Input::Draw => Input::Draw,
        })
    }
}
