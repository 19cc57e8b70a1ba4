//! The questions that every game answers.

use super::{OptionSpec, Options, Registry, Section, StepReport};
use crate::board::{Audience, Dice, Engagement, Outcome, Seat, Stance, Troop};
use crate::page::Block;
use crate::words::{Line, Reading};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{collections::BTreeMap, fmt::Display};

/// A game as it runs. It cannot reach a clock or a file, and all but `resolve` work from a view.
pub trait Game: 'static {
    type State: Serialize + DeserializeOwned + Send;
    type View;
    /// Its `Display` is the canonical text, which `read` must turn back into the same order.
    type Order: Clone + Display + PartialEq;
    /// Serialised as an object with its kind under `event`.
    type Event: Serialize + Send;

    fn need(state: &Self::State) -> Need;
    /// Those who have neither resigned nor been wiped out.
    fn in_play(state: &Self::State) -> Vec<Seat>;
    /// The turn being played, or the last one if the game is over.
    fn turn(state: &Self::State) -> u32;
    /// How many periods a game that has just started can take, if every deadline is used.
    fn longest(state: &Self::State) -> u32;
    /// Plays one step. A resignation or an agreed end may come whatever the game needs.
    fn resolve(
        state: &mut Self::State,
        input: Input<Self::Order>,
        dice: &mut Dice,
    ) -> Vec<Self::Event>;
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

    /// Reads a line of the view's seat, whose `earlier` orders for this step stand unless replaced.
    fn read(view: &Self::View, earlier: &[Self::Order], line: &Line) -> Reading<Self::Order>;
    fn replaces(new: &Self::Order, old: &Self::Order) -> bool;
    /// The unit that an order is given to, spelt as `Mistake::unit` and `find_unit` spell it.
    fn unit_of(order: &Self::Order) -> Option<String>;
    /// The seat's unit that these words name.
    fn find_unit(view: &Self::View, words: &[&str]) -> Option<String>;
    /// The orders, and the standing ones that they leave in force, in plain sentences.
    fn describe_orders(view: &Self::View, orders: &[Self::Order]) -> Vec<String>;
    fn forecast(view: &Self::View, orders: &[Self::Order]) -> Vec<Block>;
    fn bot(view: &Self::View, bot: Bot, bot_rng: &mut Dice) -> Vec<Self::Order>;

    /// The report of a step, from the view after it. The opening report has no events.
    fn report(view: &Self::View, events: &[Self::Event]) -> StepReport;
    /// Every order, and what it does.
    fn help() -> Vec<Block>;
    /// The rules in brief.
    fn rules(view: &Self::View) -> Vec<Block>;
}

/// A game that scenario files can name and set up.
pub trait RuleSet: Game {
    /// What a scenario's `rules` key calls it.
    const NAME: &'static str;
    /// Raised whenever the same orders and dice would give another state.
    const VERSION: u32;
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
}

/// A game that can fight a war's battles. Its first step must be both sides' deployment.
pub trait Battle: RuleSet {
    /// What it can field.
    const TROOPS: &'static [Troop];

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// With no seats, the step is played at once and nobody is troubled with its report.
    Orders(Vec<Seat>),
    /// Word from a real table: the first of these seats to give orders closes the step.
    TabletopResult(Vec<Seat>),
    Battles(Vec<Engagement>),
    Nothing(Verdict),
}

impl Need {
    pub fn seats(&self) -> &[Seat] {
        match self {
            Need::Orders(seats) | Need::TabletopResult(seats) => seats,
            Need::Battles(_) | Need::Nothing(_) => &[],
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
    /// The players agreed to stop, or the host stopped them. Nobody wins.
    Draw,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Bot {
    General,
    Rush,
    Random,
}
