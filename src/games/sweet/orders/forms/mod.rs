//! The forms of order: how `help` shows each, and how a clause of a line becomes one.

mod attacks;
mod marches;

use super::{Deployment, March, Order, free_number};
use crate::board::UnitId;
use crate::games::sweet::state::View;
use crate::games::sweet::table::{Phase, is_gunner, measure};
use crate::words::reader::{Built, Clause, Condition, Form, Kind, Link, Thing, Unfit, Verb, Whose};
use crate::words::{Mistake, list_or};

/// Of the forms that have a verb, the first that fits is taken.
pub const FORMS: &[Form<View, Order>] = &[
    Form {
        help: &[],
        verbs: &[Verb::Bare, Verb::Deploy, Verb::Hold, Verb::Meet, Verb::Fight],
        build: defend,
    },
    Form {
        help: &[
            ("deploy 3 at H2", "before the battle: where a unit starts"),
            ("move 3, 4 to H4", "march there, over as many turns as it takes"),
            ("move 9 to K5 via K3", "the same, by a way of your choosing"),
            ("3 forward", "one move ahead; also back, left and right"),
        ],
        verbs: &[
            Verb::Bare,
            Verb::Deploy,
            Verb::Move,
            Verb::Advance,
            Verb::Retreat,
            Verb::Avoid,
            Verb::Take,
            Verb::Meet,
        ],
        build: marches::march,
    },
    Form {
        help: &[("3 follow 4", "go where that unit of yours goes")],
        verbs: &[Verb::Follow],
        build: marches::follow,
    },
    Form {
        help: &[("swap 3 and 4", "each goes to the other's square")],
        verbs: &[Verb::Swap],
        build: marches::swap,
    },
    Form {
        help: &[("3 engage 22", "close until it bears, then stand and fire")],
        verbs: &[Verb::Engage, Verb::Advance, Verb::Move, Verb::Deploy],
        build: attacks::engage,
    },
    Form {
        help: &[(
            "charge 9 at 24 in pincers",
            "declare a melee, in line, flanking, column, pincers or square",
        )],
        verbs: &[Verb::Charge, Verb::Attack, Verb::Storm],
        build: attacks::charge,
    },
    Form {
        help: &[],
        verbs: &[
            Verb::Bare,
            Verb::Take,
            Verb::Fight,
            Verb::Pursue,
            Verb::Follow,
            Verb::Meet,
            Verb::Move,
            Verb::Advance,
            Verb::Engage,
            Verb::Deploy,
        ],
        build: attacks::somehow,
    },
    Form {
        help: &[("defend square, line", "your secret answers to the enemy's next charges")],
        verbs: &[Verb::Defend],
        build: defend,
    },
    Form {
        help: &[("hold 3", "stop marching; it still fires")],
        verbs: &[Verb::Hold, Verb::Leave, Verb::Defend, Verb::Fight, Verb::Bare, Verb::Deploy],
        build: marches::hold,
    },
    Form {
        help: &[(
            "skirmish 5 to G4 back to G3",
            "light infantry move a square, fire, and move another, each turn",
        )],
        verbs: &[Verb::Skirmish],
        build: marches::skirmish,
    },
    Form {
        help: &[
            ("fire 5 at 22", "rifles, guns and mortars pick a unit or a square, and keep at it"),
            ("fire 7 at 27", "a gun tries to destroy that piece; also: at bridge J4, at house F5"),
            ("fire 7 at gunners of 27", "aim at the men instead"),
            ("throw 6 at 22", "grenadiers pick a target, even with friends close by"),
        ],
        verbs: &[Verb::Fire, Verb::Throw],
        build: attacks::fire,
    },
    Form {
        help: &[
            ("hold fire 3", "until you say: resume fire 3"),
            ("open 3", "spread out: safer from bursts, but no volleys"),
            ("close 3", "stand to stand again"),
        ],
        verbs: &[Verb::HoldFire, Verb::ResumeFire, Verb::Open, Verb::Close],
        build: drill,
    },
    Form { help: &[], verbs: &[Verb::Limber, Verb::Unlimber], build: limber },
    Form {
        help: &[("split 6 from 3", "make a new unit of six men; the receipt gives its number")],
        verbs: &[Verb::Split],
        build: split,
    },
    Form {
        help: &[("merge 13 into 3", "join like troops in the same or the next square")],
        verbs: &[Verb::Merge, Verb::Join, Verb::Absorb],
        build: merge,
    },
    Form {
        help: &[("withdraw", "the whole army leaves the field, and loses")],
        verbs: &[Verb::Withdraw],
        build: |_, _, _| Ok(vec![Order::Withdraw]),
    },
];

fn is_friend(thing: &Thing) -> bool {
    thing.is(Kind::Unit, Whose::Ours)
}

fn deployments(clause: &Clause<'_>) -> Vec<Deployment> {
    clause.formations().into_iter().filter_map(|name| name.parse().ok()).collect()
}

fn defend(_: &View, _: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let list = deployments(clause);
    if !list.is_empty() && !clause.has_object(|thing| thing.whose == Whose::Theirs) {
        clause.any_enemy();
        // A sealed list answers any charge, whoever makes it.
        clause.condition(Condition::Attacked);
        if clause.has_word(&["charge", "charges", "charged"]) {
            clause.condition(Condition::Other);
        }
        let times = clause.distance().unwrap_or(1).min(2);
        return Ok(vec![Order::Defend(list.repeat(times as usize))]);
    }
    if clause.verb() != Verb::Defend || clause.subject().is_some() {
        return Err(Unfit::OtherForm);
    }

    let why = format!("Defend with a list of {}.", list_or(Deployment::ALL));
    Err(Mistake::new(why).suggest("defend square, line").into())
}

/// A gun needs no telling to limber or unlimber, so only where it goes is of any account.
fn limber(view: &View, _: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let id = clause.unit()?.id();
    match clause.destination()? {
        Some(to) => Ok(vec![Order::march(id, to).suited_to(&view.field)]),
        None if clause.has_sequel() || clause.is_sequel() => Ok(Vec::new()),
        None => Err(Unfit::OtherForm),
    }
}

fn drill(_: &View, _: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let order = match clause.verb() {
        Verb::HoldFire => Order::HoldFire,
        Verb::ResumeFire => Order::ResumeFire,
        Verb::Open => Order::Open,
        _ => Order::Close,
    };
    Ok(vec![order(clause.unit()?.id())])
}

fn split(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let whole = clause.thing(&[Link::From, Link::Of, Link::None], is_friend).or(clause.subject());
    let from = whole.ok_or(Unfit::NoUnit)?.id();
    let free = free_number(view, earlier, from).unwrap_or(from);

    let Some(figures) = clause.count() else {
        let half = view.field.units.get(&from).map_or(1, |unit| unit.men.len() as u32 / 2);
        let split = Order::Split { figures: half, from, number: free };
        return Err(Mistake::new("Say how many men are to go.").suggest(split).into());
    };

    let number = clause.new_name().map_or(free, |typed| UnitId(typed.parse().unwrap_or(0)));
    let march = clause.destination()?.map(|to| Order::march(number, to).suited_to(&view.field));
    Ok([Order::Split { figures, from, number }].into_iter().chain(march).collect())
}

fn merge(view: &View, _: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let unit = clause.unit()?;
    let other = clause.thing(&[Link::To, Link::With, Link::None, Link::Under], is_friend);

    // "Go with the Fusiliers to I5".
    if clause.verb() == Verb::Join
        && other.is_some()
        && let Some(to) = clause.square(&[Link::To])?
    {
        return Ok(vec![Order::march(unit.id(), to).suited_to(&view.field)]);
    }

    // To join unlike or distant troops is to go to them.
    let is_apart = |other: &&Thing| {
        other.troop != unit.troop
            || unit
                .square
                .zip(other.square)
                .is_some_and(|(here, there)| measure::squares_apart(here, there) > 1)
    };
    let is_of_guns =
        |other: &&Thing| [unit, other].iter().all(|it| it.troop.is_some_and(is_gunner));
    if let Some(to) = other
        .filter(|other| clause.verb() == Verb::Join && is_apart(other) && !is_of_guns(other))
        .and_then(|other| other.square)
    {
        clause.infer();
        clause.disregard_the_way(to);
        if let Some(leader) = other.filter(|_| {
            clause.has_word(&["attach", "attached", "with"])
                && view.field.phase != Phase::Deployment
        }) {
            return Ok(vec![Order::Move(unit.id(), March::Follow { leader: leader.id() })]);
        }
        return Ok(vec![Order::march(unit.id(), to).suited_to(&view.field)]);
    }

    let (is_detached, unit, other) = (unit.is_minor, unit.id(), other.map(Thing::id));

    let (unit, into) = match (other, &clause.units()[..]) {
        (Some(other), _) if clause.verb() == Verb::Absorb => (other, unit),
        (Some(other), _) => (unit, other),
        (None, [_, _]) if !clause.is_first_unit() => return Ok(Vec::new()),
        (None, [one, other]) => clause.choose(&[(other.id(), one.id()), (one.id(), other.id())]),
        (None, _) => {
            // "Rejoin his company": the position rules out all but like troops close by.
            let friends = clause
                .names()
                .things()
                .filter(|thing| is_friend(thing) && thing.id() != unit)
                .map(Thing::id)
                .collect::<Vec<_>>();
            if friends.is_empty() || !is_detached {
                return Err(Mistake::new("Say which unit it is to join.").into());
            }
            (unit, clause.choose(&friends))
        }
    };
    Ok(vec![Order::Merge { unit, into }])
}
