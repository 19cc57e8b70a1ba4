//! The forms of order: how `help` shows each, and how a clause of a line becomes one.

use super::actions::act;
use super::check::commanded;
use super::{OFFICER, Order};
use crate::board::Seat;
use crate::games::grandsons::View;
use crate::games::grandsons::rug::Phase;
use crate::words::Mistake;
use crate::words::reader::{Built, Clause, Form, Kind, Link, Thing, Unfit, Verb, Whose};
use itertools::Itertools;

const ANY_LINK: &[Link] = &[Link::None, Link::To, Link::At, Link::With, Link::Beside, Link::From];

/// How many of the forms, from the first, are for lining up.
pub const LINING_UP: usize = 2;

/// Of the forms that have a verb, the first that fits is taken.
pub const FORMS: &[Form<View, Order>] = &[
    Form {
        help: &[("deploy 3 at D1", "company 3 starts there, and swaps with the one that was")],
        verbs: &[Verb::Bare, Verb::Deploy, Verb::Move, Verb::Swap],
        build: deploy,
    },
    Form {
        help: &[
            (
                "officer join 6",
                "he goes with that company, and adds 1 to its dice; in the battle he rides two squares a turn",
            ),
            ("officer to C3", "he rides toward a square"),
        ],
        verbs: &[
            Verb::Bare,
            Verb::Deploy,
            Verb::Move,
            Verb::Advance,
            Verb::Retreat,
            Verb::Take,
            Verb::Join,
            Verb::Merge,
            Verb::Follow,
            Verb::Meet,
            Verb::Give,
            Verb::Hold,
            Verb::Leave,
        ],
        build: officer,
    },
    Form {
        help: &[
            ("3 forward, fire", "one square forward, then fire straight ahead"),
            ("4 fire, back", "fire, then one square back, still facing the same way"),
            ("1 forward, forward", "two squares forward"),
            ("5 left", "one square to the company's own left (or: right), with no turning"),
            (
                "2 face east, charge",
                "turn (north, east, south, west, left, right or around), then charge",
            ),
            ("2 charge", "charge an enemy one or two squares ahead"),
            ("move 3 to E2", "the steps that lead to a square, two at most"),
            ("6 hold", "stay still, and fire at an enemy ahead; so does a company with no orders"),
            ("6 hold fire", "stay still, and do not fire"),
            ("1, 2 and 3 forward", "the same order for several"),
            ("all forward", "the same order for all"),
            ("rest forward", "the same order for all that have none yet"),
            ("gun unlimber, fire", "in a game with guns; \"gun limber\" lets it move again"),
        ],
        verbs: &[
            Verb::Bare,
            Verb::Deploy,
            Verb::Move,
            Verb::Advance,
            Verb::Retreat,
            Verb::Avoid,
            Verb::Take,
            Verb::Face,
            Verb::Hold,
            Verb::Leave,
            Verb::Defend,
            Verb::Fight,
            Verb::HoldFire,
            Verb::Fire,
            Verb::Charge,
            Verb::Attack,
            Verb::Engage,
            Verb::Limber,
            Verb::Unlimber,
        ],
        build: act,
    },
    Form {
        help: &[
            ("ally blue", "offer an alliance, or say yes to one"),
            ("break with blue", "end an alliance"),
        ],
        verbs: &[Verb::Ally, Verb::BreakAlliance],
        build: pact,
    },
];

pub(super) fn number(company: &Thing) -> u8 {
    company.id().0.try_into().unwrap_or(0)
}

fn is_own_company(thing: &Thing) -> bool {
    thing.is(Kind::Unit, Whose::Ours) && thing.key != OFFICER
}

fn deploy(view: &View, _: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let company = clause.unit()?;
    if view.rug.phase != Phase::Deploying || !is_own_company(company) {
        return Err(Unfit::OtherForm);
    }

    let square = match (clause.verb(), &clause.units()[..]) {
        (Verb::Swap, [_, _]) if !clause.is_first_unit() => return Ok(Vec::new()),
        (Verb::Swap, [_, other]) => other.square,
        (Verb::Swap, _) => clause.thing(ANY_LINK, is_own_company).and_then(|other| other.square),
        _ => match clause.square(ANY_LINK)? {
            None => clause.thing(&[Link::To], is_own_company).and_then(|other| other.square),
            square => square,
        },
    };
    Ok(vec![Order::Deploy(number(company), square.ok_or(Unfit::OtherForm)?)])
}

fn officer(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    if clause.unit()?.key != OFFICER {
        return Err(Unfit::OtherForm);
    }

    // In "from 4 to 2" the first is only where he is now.
    clause.thing(&[Link::From], is_own_company);
    if let Some(company) = clause.thing(ANY_LINK, is_own_company) {
        company.square.inspect(|&square| clause.disregard_the_way(square));
        return Ok(vec![Order::Join(number(company))]);
    }

    // "Take him off 4, and give him to 5".
    if clause.verb() == Verb::Take && clause.has_sequel() {
        return Ok(Vec::new());
    }

    let army = commanded(view)?;
    let escort = view.rug.escort(army.coat).map(|company| Order::Join(company.tag.number));
    let order = match clause.destination()? {
        // "Grenadiers at C1, and the officer with them".
        Some(square)
            if let Some(&Order::Deploy(company, _)) =
                earlier.iter().find(|it| matches!(it, Order::Deploy(_, at) if *at == square)) =>
        {
            Order::Join(company)
        }
        Some(square) => Order::Ride(square),
        None if matches!(clause.verb(), Verb::Hold | Verb::Leave) => escort
            .or(army.officer.map(|officer| Order::Ride(officer.square)))
            .unwrap_or(Order::Join(1)),
        None => {
            return Err(
                Mistake::new("Name the company that the officer is to join, or a square.").into()
            );
        }
    };
    Ok(vec![order])
}

fn pact(view: &View, _: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let own = commanded(view)?;
    let others = view
        .rug
        .standing()
        .filter(|army| army.coat != own.coat)
        .map(|army| army.seat.clone())
        .collect_vec();

    // "Team up with blue against yellow".
    let foe = clause.has_word(&["against"]).then(|| clause.army(&[Link::At])).flatten();
    let named = clause
        .armies_in_line()
        .into_iter()
        .filter(|army| foe.is_none_or(|foe| foe.key != army.key));
    let mut seats =
        std::iter::from_fn(|| clause.army(ANY_LINK)).map(|army| Seat::new(&army.key)).collect_vec();
    if let ([], [army]) = (&seats[..], &named.collect_vec()[..]) {
        seats.push(Seat::new(&army.key));
    } else if seats.is_empty() {
        // The check refuses one's own army, and says who else there is.
        seats.push(if others.len() > 1 { clause.choose(&others) } else { own.seat.clone() });
    }
    Ok(seats
        .into_iter()
        .map(if clause.verb() == Verb::Ally { Order::Ally } else { Order::Break })
        .collect())
}
