//! The forms that send a force somewhere.

use super::{force_with, is_friend, place_of, subject};
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::force::{Force, Posture};
use crate::games::campaign::orders::{Order, Task};
use crate::games::campaign::staff;
use crate::games::campaign::view::View;
use crate::words::Mistake;
use crate::words::reader::{Built, Clause, Feature, Kind, Link, Manner, Thing, Unfit, Verb, Whose};
use itertools::Itertools;

const MAX_STOPS: usize = 12;
const ANY_LINK: &[Link] = &[Link::None, Link::To, Link::At, Link::Via, Link::From, Link::Of];

/// The places that a clause names, in the order of a march. An enemy stands for where he was seen.
#[derive(Default)]
pub(super) struct Route {
    pub places: Vec<PlaceId>,
    /// The last of them is a goal, and not only on the way to one.
    has_goal: bool,
}

pub(super) fn route(view: &View, clause: &Clause<'_>, force: &Force) -> Result<Route, Mistake> {
    if let Some(typed) = clause.unknown_name(ANY_LINK) {
        return Err(Mistake::new(format!("There is no place called \"{typed}\" on the map.")));
    }

    let mut route = Route::default();
    for stop in clause.stops(ANY_LINK, |thing| thing.whose == Whose::Theirs) {
        let Some(place) = place_of(stop.thing) else { continue };
        let is_at_start = route.places == [force.place];

        match stop.link {
            Link::From if place == force.place => {}
            Link::From => {
                return Err(Mistake::new(format!(
                    "{} is at {}.",
                    force.name,
                    view.name(force.place)
                )));
            }
            Link::Via => {
                route.places.insert(route.places.len() - usize::from(route.has_goal), place)
            }
            // "Attack Cornwallis at Camden" names one place twice.
            _ if route.places.last() == Some(&place) => route.has_goal = true,
            _ if is_at_start => route.places = vec![place],
            _ if route.has_goal && !stop.is_later => {
                return Err(Mistake::new(
                    "That names two goals. Write \"via\" before a place that is on the way.",
                ));
            }
            _ => {
                route.places.push(place);
                route.has_goal = true;
            }
        }
    }

    if route.places.len() > MAX_STOPS {
        return Err(Mistake::new(format!("A march names {MAX_STOPS} places at most.")));
    }
    Ok(route)
}

/// The stops and the pace that an earlier clause of the line gave the force.
pub(super) fn march_so_far(
    earlier: &[Order],
    clause: &Clause<'_>,
    force: &Force,
) -> Option<(Vec<PlaceId>, bool)> {
    let mut own = earlier.iter().filter(|order| order.force == force.name && clause.is_sequel());
    own.find_map(|order| match &order.task {
        Task::March { stops, forced } => {
            Some((stops.iter().map(|stop| stop.place).collect(), *forced))
        }
        _ => None,
    })
}

pub(super) fn march(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let force = subject(view, earlier, clause)?;
    let is_attack =
        matches!(clause.verb(), Verb::Attack | Verb::Charge | Verb::Engage | Verb::Fire);
    if matches!(clause.verb(), Verb::Bare | Verb::Move) && clause.leading_noun_is(is_enemy) {
        return Err(Unfit::OtherForm);
    }
    let Route { mut places, has_goal } = route(view, clause, &force)?;
    let mut forced = clause.manner(Manner::Forced);
    // A fort that is to be relieved is our own.
    let has_fort = clause.feature(|feature| feature == Feature::Fort)
        && !clause.has_word(&["relieve", "relieves"]);
    let begun = march_so_far(earlier, clause, &force);
    clause.manner(Manner::AllTheWay);
    clause.disregard_directions();

    let goal = begun.as_ref().and_then(|(stops, _)| stops.last().copied()).unwrap_or(force.place);
    if is_attack && places.iter().all(|&place| place == goal) {
        let is_siege = view.is_besieging(force.place, force.side);
        let is_idle = begun.is_none() && force.march.is_none() && !is_siege;
        if has_fort
            && is_idle
            && let Some(fort) = only_fort_in_reach(view, &force)
        {
            clause.infer();
            return Ok(vec![Task::march(view, &[fort], forced).to(&force), Task::Storm.to(&force)]);
        } else if has_fort || is_siege && begun.is_none() {
            return Ok(vec![Task::Storm.to(&force)]);
        } else if begun.is_some() && !places.is_empty() && force.posture != Posture::Avoid {
            return Ok(Vec::new());
        } else if begun.is_some() || force.shut_in {
            return Ok(vec![Task::Posture(Posture::Fight).to(&force)]);
        }
    }

    if has_fort
        && !is_attack
        && [Link::At, Link::Behind, Link::Of].into_iter().any(|link| clause.has_link(link))
        && places.iter().all(|&place| place == goal)
    {
        return Ok(vec![Task::Posture(Posture::Fort).to(&force)]);
    }

    match begun {
        Some((mut stops, was_forced)) => {
            places.retain(|&place| place != goal);
            let at = stops.len() - usize::from(!has_goal);
            stops.splice(at..at, places);
            (places, forced) = (stops, forced || was_forced);
            clause.amend();
        }
        None if places == [force.place] && clause.verb() != Verb::Move => {
            return Ok(vec![Task::Halt.to(&force)]);
        }
        None if has_goal => {}
        None => return without_a_place(view, earlier, clause, &force, forced),
    }

    let is_afloat = clause.has_word(&["sail", "sails", "ship", "boat", "boats", "embark", "sea"]);
    if is_afloat && !view.setup.country[force.place].exits.iter().any(|exit| exit.by_water) {
        let why = format!("No boats go from {}. This would go by road.", view.name(force.place));
        return Err(Mistake::new(why)
            .suggest(Task::march(view, &places, forced).to(&force))
            .into());
    }

    // "To Eutaw Springs, to be with Rawdon".
    clause.any_party(|thing| is_friend(thing) && place_of(thing) == places.last().copied());
    let fight =
        (is_attack && force.posture == Posture::Avoid).then_some(Task::Posture(Posture::Fight));
    let tasks = [Task::march(view, &places, forced)]
        .into_iter()
        .chain(fight)
        .chain((is_attack && has_fort).then_some(Task::Storm));
    Ok(tasks.map(|task| task.to(&force)).collect())
}

/// Which is "the fort", to a force that stands before none.
fn only_fort_in_reach(view: &View, force: &Force) -> Option<PlaceId> {
    let country = &view.setup.country;
    let is_hostile = |place: &PlaceId| country[*place].fort && !view.is_held_by_friends(*place);
    let near = country[force.place].exits.iter().map(|exit| exit.to);
    near.filter(is_hostile).exactly_one().ok().filter(|_| !is_hostile(&force.place))
}

fn without_a_place(
    view: &View,
    earlier: &[Order],
    clause: &Clause<'_>,
    force: &Force,
    forced: bool,
) -> Built<Order> {
    if let Some(friend) = clause.thing(&[Link::To], is_friend) {
        let friend = force_with(view, earlier, friend)?;
        if friend.name == force.name {
            return Err(Unfit::OtherForm);
        }
        if friend.place == force.place && clause.has_word(&["into"]) {
            return Ok(vec![Task::Merge { into: friend.name }.to(force)]);
        }
        clause.infer();
        return Ok(vec![Task::march(view, &[friend.place], forced).to(force)]);
    }

    match clause.verb() {
        _ if clause.manner(Manner::InPlace) => Ok(vec![Task::Halt.to(force)]),
        // "Comes out to fight" goes on in its next clause.
        Verb::Move if clause.has_sequel() => Ok(Vec::new()),
        Verb::Bare => Err(Unfit::OtherForm),
        Verb::Retreat => {
            let why = format!(
                "Say where {} is to go, or let it fall back when the enemy comes.",
                force.name
            );
            Err(Mistake::new(why).suggest(Task::Posture(Posture::Avoid).to(force)).into())
        }
        _ => Err(unseen(view, clause)
            .unwrap_or_else(|| Mistake::new(format!("Say where {} is to go.", force.name)))
            .into()),
    }
}

fn is_enemy(thing: &Thing) -> bool {
    thing.is(Kind::Unit, Whose::Theirs)
}

fn unseen(view: &View, clause: &Clause<'_>) -> Option<Mistake> {
    let enemy = clause.thing(ANY_LINK, is_enemy)?;
    let who = if view.has_couriers() { "You have not heard" } else { "Your side has not seen" };
    Some(Mistake::new(format!("{who} where {} is.", enemy.name)))
}

pub(super) fn pursue(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let force = subject(view, earlier, clause)?;
    if clause.verb() == Verb::Follow && clause.has_object(is_friend) {
        return Err(Unfit::OtherForm);
    }

    // "Chase them to Oswego".
    if !clause.has_object(is_enemy) && clause.has_link(Link::To) {
        return march(view, earlier, clause);
    }

    // The check says who can be pursued.
    let quarry = clause.thing(ANY_LINK, is_enemy).map_or("", |enemy| &enemy.key).to_owned();
    clause.disregard_directions();
    Ok(vec![Task::Pursue { quarry }.to(&force)])
}

/// Where a force goes to follow a friend. With no march to follow, it can only join him.
fn goal_of(
    view: &View,
    earlier: &[Order],
    force: &Force,
    friend: &Force,
) -> Result<PlaceId, Mistake> {
    let planned = staff::planned(view, earlier).into_iter().find(|it| it.name == friend.name);
    let goal = planned.and_then(|friend| friend.march?.route.last().copied());
    goal.or((friend.place != force.place).then_some(friend.place)).ok_or_else(|| {
        let why = format!(
            "{} has no march to follow. To go wherever it goes, become one force.",
            friend.name
        );
        Mistake::new(why).suggest(Task::Merge { into: friend.name.clone() }.to(force))
    })
}

/// Forces go to a place that is named, or else one goes to where another is.
pub(super) fn meet(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let force = subject(view, earlier, clause)?;
    let friend = clause
        .thing(&[Link::None, Link::With], |thing| is_friend(thing) && clause.has_object(is_friend));
    let friend = friend.map(|friend| force_with(view, earlier, friend)).transpose()?;
    let mut places = route(view, clause, &force)?.places;
    let forced = clause.manner(Manner::Forced);
    clause.disregard_directions();

    // "March to Bennington and reinforce Stark" has said where.
    if places.is_empty() && march_so_far(earlier, clause, &force).is_some() {
        return Ok(Vec::new());
    }

    let is_named = !places.is_empty();
    if let Some(friend) = friend.as_ref().filter(|_| !is_named) {
        places.push(match clause.verb() {
            Verb::Follow => goal_of(view, earlier, &force, friend)?,
            _ => friend.place,
        });
    }
    let Some(&goal) = places.last() else {
        return Err(Mistake::new(format!("Say where {} is to go.", force.name)).into());
    };

    let mut orders = vec![Task::march(view, &places, forced).to(&force)];
    let is_bound = |friend: &Force| {
        earlier.iter().any(|order| order.force == friend.name && order.task.is_a_march())
    };
    let is_coming = |friend: &Force| {
        !is_bound(friend)
            && friend.place != goal
            && view.commands(friend)
            && clause.verb() == Verb::Meet
    };
    orders.extend(
        friend.filter(is_coming).map(|friend| Task::march(view, &[goal], forced).to(&friend)),
    );
    Ok(orders)
}
