//! Describes a seat's orders in plain words, with a warning where one looks likely to fail.

use super::wording::{hindrance, name, verb};
use crate::games::grandsons::action::{Action, Effect, Hindrance, Preview};
use crate::games::grandsons::orders::Order;
use crate::games::grandsons::rug::{Company, Phase, Rug};
use crate::scene::Coat;
use crate::words::{list, sentence};
use itertools::Itertools;

/// A seat's orders carried out with no dice, while everyone else stands still.
pub struct DryRun {
    /// The rug afterwards.
    pub rug: Rug,
    /// Each company's actions, in the order that they act.
    pub turns: Vec<Vec<Preview>>,
}

impl DryRun {
    pub fn of(before: &Rug, coat: Coat, orders: &[Order]) -> DryRun {
        let (mut rug, mut turns) = (before.clone(), Vec::new());
        if rug.phase == Phase::Deploying {
            rug.deploy(coat, orders);
            return DryRun { rug, turns };
        }

        if let Some((_, end)) = orders.iter().find_map(|order| rug.officer_move(coat, order)) {
            rug.move_officer(coat, end);
        }

        for (tag, actions) in before.running_order(coat, orders) {
            let previews = rug
                .company(tag)
                .map(|company| rug.preview_turn(company, actions))
                .unwrap_or_default();
            previews.iter().for_each(|preview| rug.put(preview.after()));
            turns.push(previews);
        }

        DryRun { rug, turns }
    }
}

pub fn describe_orders(rug: &Rug, coat: Coat, orders: &[Order]) -> Vec<String> {
    let dry_run = DryRun::of(rug, coat, orders);
    let mut sentences = orders.iter().filter_map(|order| pact(rug, coat, order)).collect_vec();

    if rug.phase == Phase::Deploying {
        let place = |company: &Company| format!("{} at {}", company.tag.number, company.square);
        let line = dry_run.rug.companies_of(coat).sorted_by_key(|company| company.square);
        sentences.push(format!("Your companies line up like this: {}.", list(line.map(place))));
        let escort = dry_run.rug.escort(coat).map(|company| company.tag.number);
        sentences.extend(escort.map(|number| format!("The officer starts with company {number}.")));
        return sentences;
    }

    sentences.extend(orders.iter().find_map(|order| officer_move(rug, coat, order)));
    let written = orders.iter().filter(|order| matches!(order, Order::Act(..))).count();
    let (ordered, rest) = dry_run.turns.split_at(written.min(dry_run.turns.len()));
    sentences.extend(ordered.iter().filter_map(|previews| company_turn(rug, previews)));

    let rest = rest.iter().flatten().map(|preview| preview.before.tag.number).collect_vec();
    match rest[..] {
        [] => {}
        [one] => {
            sentences.push(format!("Company {one} stays still, and fires if an enemy is ahead."))
        }
        _ => sentences
            .push(format!("Companies {} stay still, and fire if an enemy is ahead.", list(rest))),
    }

    sentences
}

fn pact(rug: &Rug, coat: Coat, order: &Order) -> Option<String> {
    let (Order::Ally(seat) | Order::Break(seat)) = order else { return None };
    let other = rug.seated(seat)?;
    let title = &other.title;

    Some(match (order, rug.pacts.allied(coat, other.coat)) {
        (Order::Ally(_), true) => format!("You and {title} are allies already."),
        (Order::Ally(_), false) if rug.pacts.offered(other.coat, coat) => {
            format!("You say yes to an alliance with {title}.")
        }
        (Order::Ally(_), false) => format!("You ask {title} to be allies."),
        (_, true) => format!("You end your alliance with {title}."),
        (_, false) => format!("You want no alliance with {title}."),
    })
}

fn officer_move(rug: &Rug, coat: Coat, order: &Order) -> Option<String> {
    let (goal, end) = rug.officer_move(coat, order)?;
    let from = rug.army(coat).officer?.square;
    let company = rug.at(end).filter(|company| company.tag.army == coat);

    let does = match (company.map(|company| company.tag.number), from == end) {
        (Some(number), true) => format!("stays with company {number}"),
        (Some(number), false) => format!("joins company {number} at {end}"),
        (None, true) => format!("stays at {end}"),
        (None, false) => format!("rides to {end}"),
    };

    let short =
        if goal == end { String::new() } else { format!(" He cannot reach {goal} this turn.") };
    Some(format!("The officer {does}.{short}"))
}

fn company_turn(rug: &Rug, previews: &[Preview]) -> Option<String> {
    let company = previews.first()?.before;
    let who = if company.is_gun() { "Gun" } else { "Company" };
    let does = previews.iter().map(|preview| doing(rug, preview)).join(", then ");
    let warnings = previews.iter().filter_map(|preview| warning(rug, preview)).unique();
    Some([format!("{who} {} {does}.", company.tag.number)].into_iter().chain(warnings).join(" "))
}

fn doing(rug: &Rug, preview: &Preview) -> String {
    let target = preview.target().map(|target| name(rug, target.tag));
    match (preview.action, target) {
        (Action::Step(way), _) if preview.effect.is_ok() => {
            format!("steps {way} to {}", preview.after().square)
        }
        (Action::Step(way), _) => format!("tries to step {way}"),
        (Action::Face(facing), _) => format!("faces {facing}"),
        (Action::Fire, Some(target)) => format!("fires straight ahead, aiming for {target}"),
        (Action::Fire, None) => "fires if anyone is in reach straight ahead".to_owned(),
        (Action::Charge, Some(target)) => format!("charges straight ahead, aiming for {target}"),
        (Action::Charge, None) => "charges if anyone is in reach straight ahead".to_owned(),
        (Action::Hold, _) => "holds, firing if an enemy is ahead".to_owned(),
        (Action::HoldFire, _) => "holds its fire".to_owned(),
        (Action::Limber, _) => "limbers up".to_owned(),
        (Action::Unlimber, _) => "unlimbers".to_owned(),
    }
}

fn warning(rug: &Rug, preview: &Preview) -> Option<String> {
    match preview.effect {
        Ok(Effect::Fire { target, .. } | Effect::Charge { target, .. })
            if rug.pacts.allied(preview.before.tag.army, target.tag.army) =>
        {
            Some(format!(
                "Careful: that breaks your alliance with {}!",
                rug.army(target.tag.army).title
            ))
        }
        Ok(_) => None,
        Err(Hindrance::NobodyAhead) => {
            Some("For that, an enemy has to come into its path.".to_owned())
        }
        Err(why) => Some(sentence(&format!(
            "careful: it cannot {} while {}",
            verb(preview.action),
            hindrance(rug, why, "is")
        ))),
    }
}
