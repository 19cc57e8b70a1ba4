//! The three bots: a general who thinks, a hothead who charges, and one who picks at random.

mod judgement;

use super::action::{Action, Deed, plans};
use super::order::Order;
use super::rug::{Company, Phase, Rug, distance};
use crate::board::{Dice, Stance, Troop};
use crate::scene::Coat;
use itertools::Itertools;
use judgement::{Judge, Temper};

/// An army with this many more soldiers than the next is worth ganging up on.
const THREATENING_LEAD: u32 = 6;

/// Keeps the grenadiers back, fires and retires, and looks for flanks.
pub fn general(rug: &Rug, coat: Coat, stance: Stance, whims: &mut Dice) -> Vec<Order> {
    if rug.phase == Phase::Deploying {
        return line_up(rug, coat, whims);
    }
    let mut rug = rug.clone();
    let mut orders = diplomacy(&rug, coat);
    if orders.iter().any(|order| matches!(order, Order::Break(_))) {
        rug.pacts.forget(coat);
    }
    orders.extend(post_officer(&mut rug, coat));
    let temper = Temper::of(&rug, coat, stance);
    orders.extend(manoeuvre(rug, coat, temper, whims));
    orders
}

/// Runs at the nearest enemy and charges him.
pub fn rush(rug: &Rug, coat: Coat, whims: &mut Dice) -> Vec<Order> {
    if rug.phase == Phase::Deploying {
        return Vec::new();
    }
    manoeuvre(rug.clone(), coat, Temper::RASH, whims)
}

pub fn random(rug: &Rug, coat: Coat, whims: &mut Dice) -> Vec<Order> {
    let companies = rug.companies_of(coat).collect_vec();
    let mut orders = Vec::new();
    if rug.phase == Phase::Deploying {
        if let (Some(one), Some(other)) = (whims.pick(&companies), whims.pick(&companies)) {
            orders.push(Order::Deploy(one.tag.number, other.square));
        }
        return orders;
    }
    orders.extend(whims.pick(&rug.rides(coat)).map(|square| Order::Ride(*square)));
    for company in companies {
        let plans = workable(rug, company);
        orders.extend(whims.pick(&plans).map(|plan| Order::Act(company.tag.number, plan.clone())));
    }
    orders
}

/// The plans that nothing hinders, but for want of a target to fire at.
fn workable(rug: &Rug, company: &Company) -> Vec<Vec<Action>> {
    let mut plans = plans(company);
    plans.retain(|plan| {
        rug.rehearse(company, plan).iter().all(|trial| match trial.deed {
            Ok(Deed::Nothing) => false,
            Ok(_) => true,
            Err(_) => trial.action == Action::Fire && !trial.before.limbered,
        })
    });
    plans
}

/// The grenadiers and the officer go near the middle, where they can turn to either wing.
fn line_up(rug: &Rug, coat: Coat, whims: &mut Dice) -> Vec<Order> {
    let infantry = rug.companies_of(coat).filter(|company| !company.is_gun()).collect_vec();
    let Some(best) = infantry.iter().find(|company| company.troop == Troop::Grenadiers) else {
        return Vec::new();
    };
    let middle = &infantry[(infantry.len() - 1) / 2..=infantry.len() / 2];
    let place = whims.pick(middle).map(|other| Order::Deploy(best.tag.number, other.square));
    place.into_iter().chain(rug.army(coat).officer.map(|_| Order::Join(best.tag.number))).collect()
}

/// Makes friends against a runaway leader, and parts from them when they lead or nobody else is left.
fn diplomacy(rug: &Rug, coat: Coat) -> Vec<Order> {
    let ranking = rug.standing().sorted_by_key(|army| rug.soldiers(army.coat)).rev().collect_vec();
    let [first, second, ..] = ranking[..] else { return Vec::new() };
    let lead = rug.soldiers(first.coat) - rug.soldiers(second.coat);
    let has_enemy = ranking.iter().any(|army| rug.at_war(coat, army.coat));
    let others = ranking.iter().filter(|army| army.coat != coat);
    let orders = others.filter_map(|other| {
        let runaway = other.coat == first.coat && lead >= THREATENING_LEAD;
        if rug.pacts.allied(coat, other.coat) {
            return (runaway || !has_enemy).then(|| Order::Break(other.seat.clone()));
        }
        let enemies = ranking.iter().filter(|army| rug.at_war(coat, army.coat)).count();
        let invited = rug.pacts.offered(other.coat, coat);
        let afraid = first.coat != coat && lead >= THREATENING_LEAD;
        let asks = afraid && !rug.pacts.offered(coat, other.coat);
        (enemies > 1 && !runaway && (invited || asks)).then(|| Order::Ally(other.seat.clone()))
    });
    orders.take(1).collect()
}

/// Sends the officer to the company that will throw the most dice soonest.
fn post_officer(rug: &mut Rug, coat: Coat) -> Option<Order> {
    let (from, rides) = (rug.army(coat).officer?.square, rug.rides(coat));
    let merit = |company: &&Company| {
        let dice = 2 * i32::from(company.figures) - i32::from(nearest_enemy(rug, company).max(2));
        (rides.contains(&company.square), dice, company.square == from)
    };
    let best = rug.companies_of(coat).max_by_key(merit).filter(|best| best.square != from)?;
    let order = Order::Join(best.tag.number);
    let (_, end) = rug.errand(coat, &order)?;
    rug.move_officer(coat, end);
    Some(order)
}

fn nearest_enemy(rug: &Rug, company: &Company) -> u8 {
    let enemies = rug.companies.iter().filter(|other| rug.at_war(company.tag.army, other.tag.army));
    enemies.map(|enemy| distance(enemy.square, company.square)).min().unwrap_or(0)
}

/// Gives each company its best plan, the foremost first, so that those behind can follow.
fn manoeuvre(mut rug: Rug, coat: Coat, temper: Temper, whims: &mut Dice) -> Vec<Order> {
    let has_ally = rug.standing().any(|army| rug.pacts.allied(coat, army.coat));
    let companies = rug.companies_of(coat).map(|one| (nearest_enemy(&rug, one), whims.d6(), *one));
    let mut orders = Vec::new();
    for (.., company) in companies.sorted_by_key(|(near, lot, _)| (*near, *lot)) {
        let judge = Judge::new(&rug, &company, temper);
        let scored = workable(&rug, &company).into_iter().map(|mut plan| {
            // Holding fires too, and never at an ally who has walked into the way.
            for action in plan.iter_mut().filter(|action| has_ally && action.may_fire()) {
                *action = Action::Hold;
            }
            let trials = rug.rehearse(&company, &plan);
            (judge.score(&trials) + i32::from(whims.d6()), plan, trials)
        });
        let Some((_, plan, trials)) = scored.max_by_key(|(score, ..)| *score) else { continue };
        let battered = trials.iter().filter_map(|trial| judge.battered(trial)).collect_vec();
        battered
            .into_iter()
            .chain(trials.last().map(|last| last.after()))
            .for_each(|one| rug.put(one));
        orders.push(Order::Act(company.tag.number, plan));
    }
    orders
}
