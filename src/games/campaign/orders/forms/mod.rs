//! The forms of order: how `help` shows each, and how a clause of a line becomes one.

mod marches;
mod postures;
mod reshaping;

use super::names::known_forces;
use super::{Order, Task};
use crate::board::Troop;
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::force::Force;
use crate::games::campaign::view::View;
use crate::words::Mistake;
use crate::words::reader::{Clause, Condition, Form, Kind, Thing, Unfit, Verb, Whose};

const MOTIONS: &[Verb] = &[
    Verb::Bare,
    Verb::Deploy,
    Verb::Move,
    Verb::Advance,
    Verb::Retreat,
    Verb::Take,
    Verb::Attack,
    Verb::Charge,
    Verb::Engage,
    Verb::Fire,
    Verb::Leave,
    Verb::RetreatLine,
];

/// Of the forms that have a verb, the first that fits is taken.
pub const FORMS: &[Form<View, Order>] = &[
    Form { help: &[], verbs: &[Verb::Leave], build: reshaping::leave },
    Form { help: &[], verbs: &[Verb::Take], build: reshaping::take_out },
    Form { help: &[], verbs: &[Verb::Move], build: reshaping::send_off },
    Form { help: &[], verbs: &[Verb::Bare, Verb::Deploy, Verb::Move], build: reshaping::put_under },
    Form { help: &[], verbs: MOTIONS, build: postures::fall_back },
    Form {
        help: &[
            (
                "march Talbot to Newbridge",
                "the route is found for you, and the march goes on until it arrives",
            ),
            ("march Talbot to Newbridge via Oakham", "choose the route"),
            (
                "march Talbot to Newbridge forced",
                "two links a turn, for a tenth of the men each time",
            ),
        ],
        verbs: MOTIONS,
        build: marches::march,
    },
    Form {
        help: &[("Talbot pursue Moreau", "march each turn to where he was last seen")],
        verbs: &[Verb::Pursue, Verb::Follow],
        build: marches::pursue,
    },
    Form { help: &[], verbs: &[Verb::Meet, Verb::Follow], build: marches::meet },
    Form {
        help: &[
            ("Talbot halt", "give up a march"),
            (
                "Talbot stay in fort",
                "fight in open country, but keep behind walls where there are some; this is the default",
            ),
        ],
        verbs: &[Verb::Hold, Verb::Defend],
        build: postures::hold,
    },
    Form {
        help: &[
            ("Talbot avoid", "fall back when the enemy comes"),
            ("Talbot avoid if outnumbered", "fall back only before a larger enemy"),
            ("Talbot retreat to Kingsford if beaten", "choose the line of retreat"),
        ],
        verbs: &[Verb::Avoid],
        build: postures::avoid,
    },
    Form {
        help: &[
            ("Talbot fight", "fight, even outside a fort; a besieged garrison sallies"),
            ("Talbot storm", "assault the next fort that it meets, or the one that it besieges"),
            ("Talbot besiege", "wait for a fort to yield; this is the default"),
        ],
        verbs: &[Verb::Fight, Verb::Storm, Verb::Besiege],
        build: postures::fight,
    },
    Form {
        help: &[("detach 3,4 from Talbot as Lacy", "make a new force, which can march at once")],
        verbs: &[Verb::Split],
        build: reshaping::detach,
    },
    Form {
        help: &[
            ("merge Lacy into Talbot", "make one force of two that stand in one place"),
            ("Lacy join Talbot", "march to him, and merge"),
        ],
        verbs: &[Verb::Merge, Verb::Join, Verb::Absorb],
        build: reshaping::merge,
    },
    Form { help: &[], verbs: &[Verb::Give], build: reshaping::transfer },
    Form {
        help: &[("give Lacy to blue-2", "hand a force to an ally")],
        verbs: &[Verb::Give],
        build: reshaping::give,
    },
];

/// One of our forces, or a regiment in one.
fn is_friend(thing: &Thing) -> bool {
    thing.whose == Whose::Ours && thing.kind != Kind::Army
}

fn place_of(thing: &Thing) -> Option<PlaceId> {
    thing.place.map(PlaceId)
}

/// The force that a thing is, or is in.
fn force_with(view: &View, earlier: &[Order], thing: &Thing) -> Result<Force, Unfit> {
    let is_it = |force: &Force| match thing.kind {
        Kind::Regiment => force.units.iter().any(|unit| unit.id == thing.id()),
        _ => force.name == thing.key,
    };
    // Most sheets reshape nothing, and need no copy of the whole side.
    let mut own = view.forces.iter().filter(|force| {
        view.friends().contains(force.side) && !earlier.iter().any(Order::reshapes)
    });
    let force = own.find(|force| is_it(force)).cloned();
    force.or_else(|| known_forces(view, earlier).into_iter().find(is_it)).ok_or(Unfit::OtherForm)
}

/// The same, but a regiment stands for its force only if it commands it, or is all there is of it.
fn whole_force(view: &View, earlier: &[Order], thing: &Thing) -> Result<Force, Unfit> {
    let force = force_with(view, earlier, thing)?;
    let mut others =
        force.units.iter().filter(|unit| unit.id != thing.id() && unit.troop != Troop::Commander);
    if thing.kind == Kind::Unit || thing.troop == Some(Troop::Commander) || others.next().is_none()
    {
        return Ok(force);
    }

    let why = format!(
        "{} is only a part of {}. Give the order to {1}, or detach it first.",
        thing.label, force.name
    );
    Err(Mistake::new(why).into())
}

/// The force that a clause is for.
fn subject(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Result<Force, Unfit> {
    clause.condition(Condition::Arrived);
    let force = whole_force(view, earlier, clause.unit()?)?;

    // In "merge Lee into Greene and march to Camden" it is Greene who marches.
    let head = earlier
        .iter()
        .filter(|order| order.force == force.name && clause.is_sequel())
        .find_map(|order| match &order.task {
            Task::Merge { into } => {
                known_forces(view, earlier).into_iter().find(|head| head.name == *into)
            }
            _ => None,
        });
    Ok(head.unwrap_or(force))
}
