//! The forms that divide forces, unite them and hand them over.

use super::marches::{march_so_far, meet, route};
use super::{force_with, is_friend, place_of, subject, whole_force};
use crate::board::Seat;
use crate::games::campaign::force::Force;
use crate::games::campaign::orders::{Order, Task, plain_name, spare_name};
use crate::games::campaign::view::View;
use crate::words::reader::{Built, Clause, Kind, Link, Manner, Thing, Unfit, Verb, Whose};
use crate::words::{Mistake, capitalized};
use itertools::Itertools;

fn is_force(thing: &Thing) -> bool {
    thing.is(Kind::Unit, Whose::Ours)
}

fn is_regiment(thing: &Thing) -> bool {
    thing.kind == Kind::Regiment
}

pub(super) fn detach(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let (mut regiments, forces): (Vec<_>, Vec<_>) =
        clause.units().into_iter().partition(|thing| is_regiment(thing));
    if !clause.is_first_unit() {
        return Ok(Vec::new());
    }

    // A detachment that is made anew starts from the force as it was, and keeps its orders.
    let name = clause.new_name().map(with_capitals);
    let is_its_own = |order: &Order| {
        name.as_ref().is_some_and(|name| plain_name(order.subject()) == plain_name(name))
    };
    let (own, earlier): (Vec<Order>, Vec<Order>) = earlier.iter().cloned().partition(is_its_own);

    let named = clause.thing(&[Link::From, Link::Of], is_force).or(forces.first().copied());
    let named = named.or_else(|| clause.leading_object(is_force));
    let from = named.map(|thing| force_with(view, &earlier, thing)).transpose()?;
    let is_in_it = |thing: &Thing| {
        is_regiment(thing)
            && from.iter().all(|force| force.units.iter().any(|unit| unit.id == thing.id()))
    };
    if clause.is_for_group() {
        regiments.retain(|thing| is_in_it(thing));
    }
    regiments.extend(clause.things(&[Link::None, Link::Of], is_in_it));
    regiments.extend(clause.things(&[Link::None, Link::Of, Link::From], is_regiment));

    let Some(&first) = regiments.first().filter(|_| !clause.has_number()) else {
        return Err(
            Mistake::new("Say which units are to go, by the numbers in your report.").into()
        );
    };
    let from = from.map_or_else(|| force_with(view, &earlier, first), Ok)?;
    let units = regiments.iter().map(|thing| thing.id()).sorted().dedup().collect();

    let new =
        Force { name: name.clone().unwrap_or_else(|| spare_name(view, &earlier)), ..from.clone() };
    let places = route(view, clause, &new)?.places;
    let march = places.last().filter(|&&goal| goal != from.place);
    let march = march.map(|_| Task::march(view, &places, clause.manner(Manner::Forced)).to(&new));
    clause.disregard_directions();

    let kept = own.into_iter().filter(|order| !matches!(order.task, Task::Detach { .. }));
    let orders = [Task::Detach { units, name: new.name.clone() }.to(&from)]
        .into_iter()
        .chain(kept)
        .chain(march)
        .collect_vec();
    match name {
        Some(_) => {}
        None if clause.has_word(&["call", "called", "name", "named"]) => {
            return Err(Mistake::new("I could not tell what the new force is to be called.")
                .suggest(orders.iter().join("; "))
                .into());
        }
        None => clause.infer(),
    }
    Ok(orders)
}

/// "Take the Rifles out of Gates's force".
pub(super) fn take_out(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let is_part =
        is_regiment(clause.unit()?) && clause.has_link(Link::From) && clause.has_object(is_force);
    if is_part { detach(view, earlier, clause) } else { Err(Unfit::OtherForm) }
}

/// "Send the Rangers to Fort Anne on their own".
pub(super) fn send_off(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let is_alone = clause.has_word(&["own", "alone", "themselves", "itself"]);
    let is_part = is_alone && whole_force(view, earlier, clause.unit()?).is_err();
    if is_part { detach(view, earlier, clause) } else { Err(Unfit::OtherForm) }
}

fn with_capitals(name: &str) -> String {
    if name.contains(char::is_uppercase) {
        return name.to_owned();
    }
    name.split(' ').map(capitalized).join(" ")
}

/// "Leave the guns at Cheraw" detaches them, and "leave Greene where he is" halts him.
pub(super) fn leave(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    if !clause.has_object(is_friend) {
        return Err(Unfit::OtherForm);
    }
    if !clause.has_object(is_force) {
        return detach(view, earlier, clause);
    }

    let things = clause.things(&[Link::None], is_force);
    let stops = clause.stops(&[Link::At], |_| false);
    let task = |thing: &Thing| match stops.first().filter(|stop| stop.thing.place != thing.place) {
        Some(stop) => Task::march(view, &Vec::from_iter(place_of(stop.thing)), false),
        None => Task::Halt,
    };
    Ok(things
        .into_iter()
        .map(|thing| Order { force: thing.key.clone(), task: task(thing) })
        .collect())
}

/// "Put Rawdon under Cornwallis".
pub(super) fn put_under(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let links: &[Link] =
        if clause.verb() == Verb::Deploy { &[Link::Under, Link::With] } else { &[Link::Under] };
    let head = clause.thing(links, is_friend).ok_or(Unfit::OtherForm)?;
    clause.disregard_directions();
    let (force, head) = (subject(view, earlier, clause)?, force_with(view, earlier, head)?);
    let is_one_of_them = force.name == head.name && clause.units().len() > 1;
    Ok(Vec::from_iter((!is_one_of_them).then(|| unite(view, &force, &head))))
}

/// A merger if they stand together, and else a march to one.
fn unite(view: &View, force: &Force, head: &Force) -> Order {
    let name = head.name.clone();
    let is_together =
        force.place == head.place && !view.is_arriving(force) && view.heard_of(&name).is_none();
    if is_together { Task::Merge { into: name } } else { Task::Join { with: name } }.to(force)
}

pub(super) fn merge(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let force = subject(view, earlier, clause)?;
    if clause.verb() == Verb::Absorb && !clause.has_link(Link::To) {
        let others = clause.things(&[Link::None, Link::Of], is_friend).into_iter();
        let orders: Vec<Order> = others
            .map(|other| Ok(unite(view, &whole_force(view, earlier, other)?, &force)))
            .collect::<Built<_>>()?;
        return if orders.is_empty() { Err(Unfit::OtherForm) } else { Ok(orders) };
    }

    let is_elsewhere =
        |thing: &Thing| thing.kind == Kind::Place && thing.place != Some(force.place.0);
    // "Go with the ship to Wilmington", where there is a Wilmington Party too.
    if clause.has_word(&["go", "goes"])
        && clause.has_link(Link::To)
        && !clause.has_object(is_friend)
        && clause.has_object(is_elsewhere)
    {
        return meet(view, earlier, clause);
    }
    let head = [Link::Under, Link::To, Link::With, Link::None, Link::At]
        .into_iter()
        .find_map(|link| clause.thing(&[link], is_friend));
    let head = match (head, &clause.units()[..]) {
        (Some(head), _) => force_with(view, earlier, head)?,
        (None, _) if clause.has_object(is_elsewhere) => return meet(view, earlier, clause),
        (None, [_, _, ..]) if !clause.is_first_unit() => return Ok(Vec::new()),
        (None, all @ [_, _, ..]) => {
            let head = force_with(view, earlier, clause.choose(all))?;
            let others = all.iter().filter(|other| other.key != head.name);
            return others
                .map(|other| Ok(unite(view, &whole_force(view, earlier, other)?, &head)))
                .collect();
        }
        (None, _) => {
            return Err(Mistake::new(format!("Say which force {} is to join.", force.name)).into());
        }
    };

    // "March to Cheraw and join Greene" is one march, if he is there.
    if march_so_far(earlier, clause, &force)
        .is_some_and(|(stops, forced)| stops == [head.place] && !forced)
    {
        clause.amend();
    }
    clause.any_party(|thing| {
        thing.key == head.name || thing.kind == Kind::Place && thing.place == Some(head.place.0)
    });
    clause.disregard_directions();
    Ok(match clause.verb() {
        _ if head.name == force.name && clause.units().len() > 1 => Vec::new(),
        Verb::Merge if !clause.is_sequel() => vec![Task::Merge { into: head.name }.to(&force)],
        _ => vec![unite(view, &force, &head)],
    })
}

/// "Give the guns to Morgan" detaches them, and has them join him.
pub(super) fn transfer(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let regiment = clause.unit()?;
    if whole_force(view, earlier, regiment).is_ok() || clause.units().len() > 1 {
        return Err(Unfit::OtherForm);
    }
    let head = clause.thing(&[Link::To], is_force).ok_or(Unfit::OtherForm)?;
    let (from, head) = (force_with(view, earlier, regiment)?, force_with(view, earlier, head)?);
    clause.any_party(|thing| thing.key == from.name);
    clause.infer();

    let name = spare_name(view, earlier);
    let party = Force { name: name.clone(), ..from.clone() };
    Ok(vec![
        Task::Detach { units: vec![regiment.id()], name }.to(&from),
        unite(view, &party, &head),
    ])
}

pub(super) fn give(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let force = subject(view, earlier, clause)?;
    let seat = clause.army(&[Link::To, Link::None]).map(|army| Seat::new(&army.key));
    if let Some(head) = seat.is_none().then(|| clause.thing(&[Link::To], is_force)).flatten() {
        let head = force_with(view, earlier, head)?;
        let task = Task::Give { to: head.seat.clone() };
        return Ok(vec![if view.commands(&head) {
            unite(view, &force, &head)
        } else {
            task.to(&force)
        }]);
    }

    // The check says whom it can be given to.
    let to =
        seat.unwrap_or_else(|| Seat::new(clause.unknown_name(&[Link::To]).unwrap_or_default()));
    Ok(vec![Task::Give { to: to.among(&view.seats) }.to(&force)])
}
