//! The forms that send a unit, or its fire, at the enemy.

use super::deployments;
use crate::board::{Terrain, Troop};
use crate::games::sweet::orders::{March, Order, Target};
use crate::games::sweet::state::View;
use crate::games::sweet::table::is_gunner;
use crate::words::Mistake;
use crate::words::reader::{
    Built, Clause, Direction, Kind, Link, Manner, Thing, Unfit, Verb, Whose,
};

const AIMED: &[Link] = &[Link::At, Link::None, Link::To];

/// What the clause aims at, if it names anything.
fn target(view: &View, clause: &Clause<'_>) -> Result<Option<Target>, Mistake> {
    let is_at_the_crew = clause.manner(Manner::AtTheCrew);
    clause.is_toward(&[Direction::Forward]);

    if let Some(enemy) = clause.enemy()? {
        enemy.square.inspect(|&square| clause.disregard_the_way(square));
        return Ok(Some(if is_at_the_crew {
            Target::Gunners(enemy.id())
        } else {
            Target::Unit(enemy.id())
        }));
    }

    let Some((terrain, square)) = clause.building()? else {
        let square = clause.square(AIMED)?;
        square.inspect(|&square| clause.disregard_the_way(square));
        return Ok(square.map(Target::Square));
    };

    let land = &view.field.land;
    let standing: Vec<_> =
        land.ground().squares().filter(|&square| land.is(square, terrain)).collect();
    let square = match square {
        Some(square) => square,
        None if standing.is_empty() => {
            return Err(Mistake::new(format!("No {terrain} is standing on this table.")));
        }
        None => clause.choose(&standing),
    };
    Ok(Some(if terrain == Terrain::Bridge {
        Target::Bridge(square)
    } else {
        Target::House(square)
    }))
}

fn has_piece(unit: &Thing) -> bool {
    unit.troop.is_some_and(is_gunner)
}

pub(super) fn fire(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let unit = clause.unit()?;
    let id = unit.id();
    if !has_piece(unit)
        && !clause.has_subject()
        && !clause.is_sequel()
        && clause.has_word(&["shell", "bombard", "round", "ball", "cannonade"])
    {
        return Err(Unfit::OtherForm);
    }

    let Some(target) = target(view, clause)? else {
        clause.any_enemy();
        if let Some(question) = lost_target(view, clause, unit) {
            return Err(question.into());
        }
        // "Fire at 24, boom!" is one order.
        let is_said_again = clause.is_sequel() && clause.follows(&[Verb::Fire, Verb::Engage]);
        return Ok(Vec::from_iter((!is_said_again).then_some(Order::ResumeFire(id))));
    };

    if unit.troop == Some(Troop::Gun)
        && clause.follows(&[Verb::Bare, Verb::Move, Verb::Advance, Verb::Retreat, Verb::Take])
    {
        return Err(Mistake::new("A gun moves or fires in a turn, and cannot do both.").into());
    }
    // To engage is to fire at him already.
    if target.unit().is_some_and(|quarry| {
        clause.is_sequel() && earlier.contains(&Order::Move(id, March::Engage { quarry }))
    }) {
        return Ok(Vec::new());
    }

    let order = if clause.verb() == Verb::Throw { Order::Throw } else { Order::Fire };
    Ok(vec![order(id, target).suited_to(&view.field)])
}

/// The question for an order to fire that seems to mean some target, and has named none.
fn lost_target(view: &View, clause: &Clause<'_>, unit: &Thing) -> Option<Mistake> {
    let (is_at_will, is_first) = (clause.manner(Manner::AtWill), !clause.is_sequel());
    let in_passing = clause.enemy_in_passing().filter(|_| is_first);

    let why = if !is_at_will && (in_passing.is_some() || clause.aims_at_a_stranger()) {
        format!("Say whom {} is to fire at.", unit.label)
    } else if is_first && clause.has_word(&["crew", "crews"]) && clause.has_word(&["at"]) {
        format!("Say whose crew {} is to fire at.", unit.label)
    } else if is_first && clause.has_word(&["same"]) {
        // To fire at will would give up the very target that is meant.
        format!("{} keeps to its target with no order. To be sure, name it.", unit.label)
    } else if !has_piece(unit) && clause.has_subject_like_an_object() && clause.verb() == Verb::Fire
    {
        // "Shoot the cavalry" is no order to our own.
        "Say who is to fire, and at whom.".to_owned()
    } else {
        return None;
    };

    let aimed = in_passing.map(|enemy| Order::Fire(unit.id(), Target::Unit(enemy.id())));
    let suggestion = aimed.map(|order| order.suited_to(&view.field).to_string());
    Some(Mistake { suggestion, ..Mistake::new(why) })
}

pub(super) fn charge(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let unit = clause.unit()?;
    if has_piece(unit) && clause.verb() == Verb::Attack {
        return fire(view, earlier, clause);
    }

    if clause.verb() == Verb::Attack
        && clause.has_word(&[
            "range", "shooting", "firing", "musket", "muskets", "musketry", "volley", "volleys",
        ])
    {
        return engage_with(clause, clause.enemy()?);
    }

    // Riflemen who are to "finish off" somebody may well do it by fire.
    let is_vague = clause.verb() == Verb::Attack && !clause.has_word(&["attack", "attacks"]);
    if is_vague && unit.troop == Some(Troop::Light) && clause.choose(&[false, true]) {
        return engage_with(clause, clause.enemy()?);
    }

    let quarry = match target(view, clause)? {
        Some(target) => target,
        None => Target::Unit(clause.some_enemy()?.id()),
    };
    // To "attack" ground that nobody holds is to march there.
    let is_held = |square| {
        clause
            .names()
            .things()
            .any(|it| it.is(Kind::Unit, Whose::Theirs) && it.square == Some(square))
    };
    if let Target::Square(square) = quarry
        && clause.verb() == Verb::Attack
        && !is_held(square)
    {
        return Ok(vec![Order::march(unit.id(), square).suited_to(&view.field)]);
    }

    let deployments = deployments(clause);
    let deployment = (!deployments.is_empty()).then(|| clause.choose(&deployments));

    // A charge is an advance too.
    clause.manner(Manner::Forced);
    if clause.is_sequel() && clause.follows(&[Verb::Advance]) {
        clause.amend();
    }
    Ok(vec![Order::Move(unit.id(), March::Charge { quarry, deployment }).suited_to(&view.field)])
}

pub(super) fn engage(_: &View, _: &[Order], clause: &Clause<'_>) -> Built<Order> {
    clause.unit()?;
    if !deployments(clause).is_empty() {
        return Err(Unfit::OtherForm);
    }
    match clause.enemy()? {
        None if clause.verb() != Verb::Engage => Err(Unfit::OtherForm),
        enemy => engage_with(clause, enemy),
    }
}

fn engage_with<'a>(clause: &Clause<'a>, enemy: Option<&'a Thing>) -> Built<Order> {
    let id = clause.unit()?.id();
    let enemy = enemy.map_or_else(|| clause.some_enemy(), Ok)?;

    enemy.square.inspect(|&square| clause.disregard_the_way(square));
    // "Stay put and engage 25", and "gun, keep on at the Irish".
    let stays = clause.is_sequel() && clause.follows(&[Verb::Hold])
        || has_piece(clause.unit()?) && clause.has_word(&["keep", "keeps"]);
    if stays {
        return Ok(vec![Order::Fire(id, Target::Unit(enemy.id()))]);
    }
    if clause.is_sequel() && clause.follows(&[Verb::Advance, Verb::Engage]) {
        clause.amend();
    }
    Ok(vec![Order::Move(id, March::Engage { quarry: enemy.id() })])
}

/// A unit is set on an enemy, and the clause does not say with what.
pub(super) fn somehow(view: &View, _: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let unit = clause.unit()?;
    let (id, enemy) = (unit.id(), clause.enemy()?.ok_or(Unfit::OtherForm)?.id());
    let target = if clause.manner(Manner::AtTheCrew) { Target::Gunners } else { Target::Unit };
    let fire = Order::Fire(id, target(enemy)).suited_to(&view.field);

    let readings = match deployments(clause).first() {
        _ if has_piece(unit) || clause.verb() == Verb::Meet => vec![fire],
        None if clause.verb() == Verb::Pursue && unit.troop != Some(Troop::Cavalry) => {
            vec![Order::Move(id, March::Engage { quarry: enemy })]
        }
        Some(&deployment) => vec![Order::charge(id, enemy, Some(deployment))],
        None => {
            vec![Order::Move(id, March::Engage { quarry: enemy }), Order::charge(id, enemy, None)]
        }
    };
    Ok(vec![clause.choose(&readings)])
}
