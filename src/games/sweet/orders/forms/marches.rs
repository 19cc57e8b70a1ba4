//! The forms that move a unit, or keep it where it is.

use super::is_friend;
use crate::board::{Facing, Square, Troop, UnitId};
use crate::games::sweet::orders::{March, Order, Target};
use crate::games::sweet::state::View;
use crate::games::sweet::table::{Phase, is_gunner};
use crate::words::Mistake;
use crate::words::reader::{
    Built, Clause, Direction, Kind, Link, Manner, Thing, Unfit, Verb, Whose,
};

const MOTIONS: &[Verb] = &[
    Verb::Bare,
    Verb::Deploy,
    Verb::Move,
    Verb::Advance,
    Verb::Retreat,
    Verb::Take,
    Verb::Skirmish,
];

pub(super) fn march(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let unit = clause.unit()?;
    let id = unit.id();
    let Some(here) = unit.square else { return halt(id) };
    clause.manner(Manner::Forced);
    if clause.verb() == Verb::Bare && clause.is_aimed_at_enemy() {
        return Err(Unfit::OtherForm);
    }

    let begun = march_so_far(earlier, clause, id);
    let has_fired = clause.follows(&[Verb::Fire, Verb::Skirmish]);
    // Light infantry who go "to E6 and back to E7" skirmish.
    let is_return =
        unit.troop == Some(Troop::Light) && clause.trial().is_toward(&[Direction::Back]);
    if let Some((to, _)) = begun.filter(|_| has_fired || is_return) {
        let back = match clause.destination()? {
            Some(back) if back == to => here,
            Some(back) => back,
            None if clause.is_toward(&[Direction::Back]) || clause.verb() == Verb::Retreat => here,
            None => return Err(Unfit::OtherForm),
        };
        clause.disregard_the_way(back);
        clause.amend();
        return Ok(vec![Order::Move(id, March::Skirmish { to, back })]);
    }

    let mut via = clause.waypoint();
    let (mut to, is_shift) = match clause.destination()? {
        Some(to) => (to, false),
        None if clause.verb() == Verb::Meet => (friend(clause)?, false),
        None if clause.has_object(|thing| thing.is(Kind::Unit, Whose::Theirs)) => {
            return Err(Unfit::OtherForm);
        }
        None => (shift(view, clause, unit, begun.map_or(here, |(to, _)| to), None)?, true),
    };

    // "The gun can take the Frenchmen at J2", and "mortar on the tavern", may be no march.
    let is_enemys = |thing: &Thing| thing.is(Kind::Unit, Whose::Theirs) && thing.square == Some(to);
    let may_be_aimed = clause.verb() == Verb::Take
        || matches!(clause.verb(), Verb::Bare | Verb::Meet) && clause.has_link(Link::At);
    if may_be_aimed && unit.troop.is_some_and(is_gunner) && clause.names().things().any(is_enemys) {
        let fire = Order::Fire(id, Target::Square(to));
        return Ok(vec![clause.choose(&[fire, Order::march(id, to)]).suited_to(&view.field)]);
    }

    if let Some(later) = via.is_none().then(|| clause.later_square()).flatten() {
        (to, via) = (later, Some(to).filter(|&first| first != here));
    } else if let Some((first, None)) = begun.filter(|_| via.is_none()) {
        // "Onward! To the redoubt" has named no first square.
        let is_a_stop = clause.has_word(&["then", "after", "thence"]) || clause.line_names(first);
        via = (!is_shift && first != to && is_a_stop).then_some(first);
        clause.amend();
    }
    via.take_if(|via| *via == to);
    if clause.is_sequel() && clause.follows(&[Verb::Hold]) {
        clause.amend();
    }
    Ok(vec![Order::Move(id, March::To { to, via }).suited_to(&view.field)])
}

/// The goal and the waypoint that the clause before this one gave the unit.
fn march_so_far(
    earlier: &[Order],
    clause: &Clause<'_>,
    id: UnitId,
) -> Option<(Square, Option<Square>)> {
    let goal = earlier.iter().find_map(|order| match *order {
        Order::Move(unit, March::To { to, via }) if unit == id => Some((to, via)),
        Order::Move(unit, March::Skirmish { to, .. }) if unit == id => Some((to, None)),
        _ => None,
    });
    goal.filter(|_| clause.is_sequel() && clause.follows(MOTIONS))
}

fn friend(clause: &Clause<'_>) -> Result<Square, Unfit> {
    clause
        .thing(&[Link::None, Link::With], is_friend)
        .and_then(|friend| friend.square)
        .ok_or(Unfit::OtherForm)
}

/// The square that a direction leads to: so many squares away, or else `usual`, or else a whole move.
fn shift(
    view: &View,
    clause: &Clause<'_>,
    unit: &Thing,
    from: Square,
    usual: Option<u32>,
) -> Result<Square, Unfit> {
    let (field, ahead) = (&view.field, clause.names().forward.ok_or(Unfit::OtherForm)?);
    let implied = match clause.verb() {
        Verb::Advance | Verb::Skirmish => Some(Direction::Forward),
        Verb::Retreat | Verb::Avoid => Some(Direction::Back),
        _ => None,
    };

    let ways: Vec<Facing> = match (clause.direction(), implied) {
        (Some(Direction::Up | Direction::Down | Direction::Around) | None, Some(way))
        | (Some(way), _) => match way {
            Direction::Diagonal(first, second) => vec![first, second],
            way => vec![clause.facing(way, ahead).ok_or(Unfit::OtherForm)?],
        },
        (None, None) if clause.has_distance() => vec![ahead],
        (None, None) => return Err(Unfit::OtherForm),
    };

    let whole_move = unit
        .troop
        .filter(|_| field.phase != Phase::Deployment)
        .map(|troop| field.terms.numbers.move_of(troop));
    let is_by_road = |squares: u32| {
        let mut lane = std::iter::successors(Some(from), |square| square.toward(ways[0]));
        lane.by_ref().take(squares as usize + 2).all(|square| field.land.is_road(square))
    };
    let whole_move = whole_move.map(|squares| {
        squares + u32::from(clause.manner(Manner::AllTheWay) && is_by_road(squares))
    });
    let squares =
        clause.distance().or(usual).or(whole_move.filter(|_| ways.len() == 1)).unwrap_or(1);
    clause.disregard_directions_of_march();

    let step = |square: &Square| ways.iter().try_fold(*square, |square, &way| square.toward(way));
    let lane = std::iter::successors(step(&from), step)
        .take_while(|&square| field.land.ground().contains(square));
    let lane: Vec<Square> = lane.take(squares as usize).collect();

    let last = lane.iter().rfind(|&&square| field.land.is_passable(square)).or(lane.first());
    Ok(*last.ok_or_else(|| Mistake::new(format!("{} can go no further that way.", unit.label)))?)
}

fn halt(id: UnitId) -> Built<Order> {
    Ok(vec![Order::Move(id, March::Halt)])
}

pub(super) fn hold(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let id = clause.unit()?.id();
    if clause.verb().is_motion() && !clause.manner(Manner::InPlace) {
        return Err(Unfit::OtherForm);
    }

    clause.until();
    if clause.leaves_the_rest_alone() {
        return Ok(Vec::new());
    }

    // "Go to the hill and hold it" says only that the march ends there.
    if let Some((to, _)) = march_so_far(earlier, clause, id) {
        clause.disregard_the_way(to);
        return Ok(Vec::new());
    }

    // "Keep the gun on Stark".
    if clause.unit()?.troop.is_some_and(is_gunner) && clause.is_aimed_at_enemy() {
        return super::attacks::fire(view, earlier, clause);
    }

    // "Keep Arnold with the 1st".
    if view.field.phase != Phase::Deployment
        && let Some(leader) = clause.thing(&[Link::With], is_friend)
    {
        return Ok(vec![Order::Move(id, March::Follow { leader: leader.id() })]);
    }
    // "Knox fire at the 23rd, and we fight on".
    let is_a_cheer = clause.verb() == Verb::Fight && clause.follows(&[Verb::Fire, Verb::Charge]);
    let is_posted = clause.follows(&[Verb::Follow, Verb::Engage, Verb::Deploy]);
    if clause.is_sequel() && (is_posted || is_a_cheer) {
        return Ok(Vec::new());
    }

    clause.disregard_where_it_is();
    match clause.destination()? {
        Some(to) => Ok(vec![Order::march(id, to).suited_to(&view.field)]),
        None if (clause.has_exceptions() || clause.is_for_the_rest())
            && view.field.phase == Phase::Deployment =>
        {
            Ok(Vec::new())
        }
        None => Ok(vec![Order::Move(id, March::Halt).suited_to(&view.field)]),
    }
}

pub(super) fn follow(view: &View, _: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let id = clause.unit()?.id();
    let leader = clause
        .thing(&[Link::None, Link::With, Link::Behind], is_friend)
        .ok_or(Unfit::OtherForm)?
        .id();

    if let Some(to) = clause.square(&[Link::To])? {
        return Ok(vec![Order::march(id, to).suited_to(&view.field)]);
    }

    // "Everyone follow 4" does not mean 4.
    let is_meant = leader != id || !clause.is_for_group();
    Ok(Vec::from_iter(is_meant.then_some(Order::Move(id, March::Follow { leader }))))
}

pub(super) fn swap(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    if clause.has_object(|thing| thing.is(Kind::Unit, Whose::Theirs)) && clause.has_link(Link::To) {
        return super::attacks::fire(view, earlier, clause);
    }

    let mut units = clause.units();
    units.extend(clause.things(&[Link::With, Link::None, Link::To, Link::Of], is_friend));
    let [one, other] = units[..] else {
        return Err(Mistake::new("Name the two units that are to change places.").into());
    };
    if !clause.is_first_unit() {
        return Ok(Vec::new());
    }

    let postings = Order::postings(earlier);
    let square = |unit: &Thing| {
        postings.iter().find(|(id, _)| *id == unit.id()).map(|(_, at)| *at).or(unit.square)
    };
    let go = |unit: &Thing, to| match square(to) {
        Some(to) => Order::march(unit.id(), to).suited_to(&view.field),
        None => Order::Move(to.id(), March::Halt),
    };
    Ok(vec![go(one, other), go(other, one)])
}

pub(super) fn skirmish(view: &View, _: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let unit = clause.unit()?;
    let Some(here) = unit.square else { return halt(unit.id()) };

    let first = clause.square(&[Link::To, Link::At, Link::None])?;
    let back = match first.and_then(|_| clause.later_square()) {
        Some(back) => back,
        None => clause.square(&[Link::None])?.filter(|&back| Some(back) != first).unwrap_or(here),
    };
    let to = match first {
        Some(to) => to,
        None if let Some(to) = clause.square(&[Link::From])? => to,
        None => shift(view, clause, unit, here, Some(1))?,
    };
    clause.disregard_the_way(to);
    let fire = clause.enemy()?.map(|enemy| Order::Fire(unit.id(), Target::Unit(enemy.id())));
    Ok([Order::Move(unit.id(), March::Skirmish { to, back })].into_iter().chain(fire).collect())
}
