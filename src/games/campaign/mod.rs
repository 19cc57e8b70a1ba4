//! A war on a map, which makes its own battles and hands them to a battle game.

mod battle;
mod battlefield;
mod bot;
mod casualties;
mod contact;
mod country;
mod couriers;
mod crowding;
mod downfall;
mod engagement;
mod event;
mod fog;
mod force;
mod generals;
mod legal_orders;
mod march;
mod orders;
mod pursuit;
mod rendezvous;
mod reports;
mod retreat;
mod scenario;
mod score;
mod setup;
mod side;
mod siege;
mod staff;
mod storm;
mod umpire;
mod upgrade;
mod upkeep;
mod view;
mod war;

pub use orders::fault_in_place_name;
pub use scenario::{MAX_ROAD_TURNS, place_key};

use crate::board::{Audience, Dice, Dispatch, Seat, Way};
use crate::engine::reporting::Prompt;
use crate::engine::{
    Amended, Amendment, Bot, Choices, Game, Input, Need, OptionSpec, Options, Registry, RuleSet,
    RulesChange, Seating, Section, StepReport, Values, Verdict,
};
use crate::page::Block;
use crate::words::Mistake;
use crate::words::reader::{self, Built, Clause, Names};
use event::{Ending, Event};
use orders::Order;
use scenario::Scenario;
use serde_json::Value;
use setup::Settings;
use view::View;
use war::War;

pub struct Campaign;

impl Game for Campaign {
    type State = War;
    type View = View;
    type Order = Order;
    type Event = Event;

    fn need(war: &War) -> Need {
        if let Some(ending) = war.ending {
            let winners = ending.winner().into_iter().flat_map(|side| war.seats_of_alliance(side));
            let text = reports::verdict(&war.setup, ending, &war.standings());
            Need::Nothing(Verdict { winners: winners.cloned().collect(), text })
        } else if war.pending.is_empty() {
            let commands = |seat: &&Seat| war.forces.iter().any(|force| force.seat == **seat);
            Need::Orders(war.seats.iter().filter(commands).cloned().collect())
        } else {
            Need::Battles(war.pending.iter().map(|battle| battle.engagement.clone()).collect())
        }
    }

    fn in_play(war: &War) -> Vec<Seat> {
        war.seats.iter().filter(|seat| war.is_in_play(seat)).cloned().collect()
    }

    fn empty_seats(war: &War) -> Vec<Seat> {
        war.empty_seats()
    }

    fn are_allied(war: &War, one: &Seat, other: &Seat) -> bool {
        let sides = war.setup.side_of(one).zip(war.setup.side_of(other));
        sides.is_some_and(|(one, other)| war.setup.are_allied(one, other))
    }

    fn is_ahead(war: &War, seat: &Seat) -> bool {
        let known = View::of(war, &Audience::Public).standings();
        let leader = known.leader().zip(war.setup.side_of(seat));
        leader.is_some_and(|(leader, side)| leader.contains(side))
    }

    fn has_couriers(war: &War) -> bool {
        war.has_couriers()
    }

    fn at_hand(war: &War, seat: &Seat) -> Vec<Seat> {
        war.knowledge(seat).map(|knowledge| knowledge.at_hand.clone()).unwrap_or_default()
    }

    fn turn(war: &War) -> u32 {
        war.turn
    }

    fn longest(war: &War) -> u32 {
        let for_battles = match war.setup.settings.way {
            Way::AtOnce => 0,
            Way::OneMail | Way::Tabletop => 1,
            Way::ByMail => 1 + engagement::LAST_TURN,
        };
        war.setup.settings.last_turn * (1 + for_battles)
    }

    fn days_at_the_table(war: &War) -> u32 {
        let settings = &war.setup.settings;
        if settings.way == Way::Tabletop { settings.last_turn * settings.table_days } else { 0 }
    }

    fn resolve(war: &mut War, input: Input<Order>, dice: &mut Dice) -> Vec<Event> {
        war.out.grow_old();
        match input {
            _ if war.ending.is_some() => Vec::new(),
            Input::Orders(orders) if war.pending.is_empty() => war.open_turn(&orders, dice),
            Input::Outcomes(outcomes) if !war.pending.is_empty() => {
                war.apply_outcomes(&outcomes, dice)
            }
            Input::Orders(_) | Input::Outcomes(_) | Input::Ruling(_) => Vec::new(),
            Input::Resignation(seat) => war.resign(&seat),
            Input::Arrival(seat) => war.fill_seat(&seat),
            Input::Draw => vec![war.end(Ending::Agreed)],
        }
    }

    fn amend(war: &mut War, amendment: &Amendment) -> Result<Amended, Mistake> {
        umpire::amend(war, amendment)
    }

    fn umpires_names(war: &War) -> Names {
        umpire::names(war)
    }

    fn view(war: &War, audience: &Audience) -> View {
        View::of(war, downfall::audience(war, audience))
    }

    fn visible_event(war: &War, event: &Event, audience: &Audience) -> Option<Event> {
        let audience = downfall::audience(war, audience);
        let seat = audience.seat();
        match (event, &war.couriers) {
            _ if *audience == Audience::Hindsight => Some(event.clone()),
            (Event::Rider(news), _) => (Some(news.known_to()?) == seat).then(|| event.clone()),
            (_, Some(couriers)) if war.ending.is_none() => {
                couriers::visible_event(war, couriers, event, seat)
            }
            _ => event.visible_to(&war.setup, seat.and_then(|seat| war.setup.side_of(seat))),
        }
    }

    fn names(view: &View, earlier: &[Order]) -> Names {
        orders::names(view, earlier)
    }

    fn adds_a_name(order: &Order) -> bool {
        matches!(order.task, orders::Task::Detach { .. })
    }

    fn build(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
        reader::build(orders::FORMS, view, earlier, clause)
    }

    fn order_of_dispatch(view: &View, dispatch: Dispatch) -> Option<Order> {
        view.has_couriers().then(|| Order::dispatch(view, dispatch))
    }

    fn check(view: &View, earlier: &[Order], order: &Order) -> Result<(), Mistake> {
        orders::check(view, earlier, order)
    }

    fn replaces(new: &Order, old: &Order) -> bool {
        new.replaces(old)
    }

    fn unit_of(order: &Order) -> Option<String> {
        Some(order.subject().to_owned())
    }

    fn describe_orders(view: &View, orders: &[Order]) -> Vec<String> {
        reports::describe_orders(view, orders)
    }

    fn forecast(view: &View, orders: &[Order]) -> Vec<Block> {
        reports::forecast(view, orders)
    }

    fn choices(view: &View, earlier: &[Order], unit: Option<&str>) -> Choices<Order> {
        reports::choices(view, earlier, unit)
    }

    fn bot(view: &View, bot: Bot, bot_rng: &mut Dice) -> Vec<Order> {
        bot::orders(view, bot, bot_rng)
    }

    fn report(view: &View, events: &[Event]) -> StepReport {
        reports::report(view, events)
    }

    fn prompt(view: &View, report: &StepReport) -> Prompt {
        reports::prompt(view, report)
    }

    fn help() -> Vec<Block> {
        reports::help()
    }

    fn rules(view: &View) -> Vec<Block> {
        reports::rules(view)
    }
}

const BATTLES: OptionSpec = OptionSpec {
    name: "battles",
    values: Values::OneOf(&["one-mail", "mail", "table", "tabletop", "bots"]),
    default: "one-mail",
    meaning: "how battles are fought: one mail and then bots, turn by turn, on a real table, or by bots alone",
};
const LAST_TURN: OptionSpec = OptionSpec {
    name: "last_turn",
    values: Values::Number(1, scenario::MAX_TURNS),
    default: "12",
    meaning: "the turn after which the score decides",
};
const TABLE_DAYS: OptionSpec = OptionSpec {
    name: "table_days",
    values: Values::Number(1, 120),
    default: "14",
    meaning: "how many days two commanders have to fight a battle on a real table",
};
const PUBLISH_BATTLES: OptionSpec = OptionSpec {
    name: "publish_battles",
    values: Values::Flag,
    default: "false",
    meaning: "whether a finished battle is public while the war runs",
};
const RECOVERY: OptionSpec = OptionSpec {
    name: "recovery",
    values: Values::Number(0, 100),
    default: "75",
    meaning: "the percentage of a battle's losses that come back to their units",
};
const COURIERS: OptionSpec = OptionSpec {
    name: "couriers",
    values: Values::Flag,
    default: "false",
    meaning: "whether each seat sees only what its own forces see, and all else travels by rider",
};

impl RuleSet for Campaign {
    const NAME: &'static str = "campaign";
    const VERSION: u32 = 2;
    const CHANGES: &'static [RulesChange] = &[
        RulesChange {
            version: 2,
            text: "A force can now be sent after another: \"Greene pursue Cornwallis\" follows an enemy, and \"Lee join Greene\" marches to a friend and merges with him.",
        },
        RulesChange {
            version: 2,
            text: "You can now say \"Greene avoid if outnumbered\", and give a line of retreat with \"Greene retreat to Salisbury if beaten\".",
        },
        RulesChange {
            version: 2,
            text: "A force that arrives next turn can now be given its orders beforehand.",
        },
        RulesChange {
            version: 2,
            text: "Prisoners now score, and a storm now begins with a die that can cost many men or throw it back. Write \"rules\" for both.",
        },
    ];
    const OPTIONS: &'static [OptionSpec] =
        &[BATTLES, LAST_TURN, TABLE_DAYS, PUBLISH_BATTLES, RECOVERY, COURIERS];

    type Scenario = Scenario;

    fn scenario(file: &Section<'_>, title: &str, registry: &Registry) -> Option<Scenario> {
        scenario::read(file, title, registry)
    }

    fn upgrade(_: u32, state: Value) -> serde_json::Result<War> {
        upgrade::from_version_1(state)
    }

    fn seating(scenario: &Scenario) -> Seating {
        scenario.seating()
    }

    fn start(scenario: &Scenario, seats: &[Seat], options: &Options) -> Result<War, String> {
        let way = match options.get::<String>(&BATTLES).as_str() {
            "mail" => Way::ByMail,
            "table" | "tabletop" => Way::Tabletop,
            "bots" => Way::AtOnce,
            _ => Way::OneMail,
        };
        let settings = Settings {
            way,
            last_turn: options.get(&LAST_TURN),
            table_days: options.get(&TABLE_DAYS),
            publish_battles: options.get(&PUBLISH_BATTLES),
            recovery: options.get(&RECOVERY),
            couriers: options.get(&COURIERS),
            ..scenario.settings().clone()
        };
        Ok(scenario.start(seats, settings))
    }
}
