//! What each of the reader's companies could do next, and orders that show how to say it.

use super::wording::{hitting_faces, name, soldiers, verb};
use crate::board::Troop;
use crate::games::grandsons::action::{Action, Deed, Trial, Way, plans};
use crate::games::grandsons::order::Order;
use crate::games::grandsons::rug::{Army, Company, Phase, Rug, bearing, distance};
use crate::page::{Block, Example, RosterEntry};
use crate::words::{count, list_or};
use itertools::Itertools;
use std::cmp::Reverse;

/// The most companies that get an example order.
const EXAMPLE_COMPANIES: usize = 4;

/// A way to attack this turn, if the enemy stays where he is.
struct Chance {
    plan: Vec<Action>,
    target: Company,
    /// The lowest die that hits.
    lowest: u8,
}

pub fn roster(rug: &Rug, army: &Army) -> Block {
    let entry = |company: &Company| {
        let regiment = army.enlisted(company.tag.number).and_then(|one| one.draft.as_ref());
        let name = match (regiment, company.troop) {
            (Some(draft), _) => draft.name.clone(),
            (None, Troop::Grenadiers) => "Grenadiers".to_owned(),
            (None, Troop::Gun) => "Gun".to_owned(),
            (None, _) => format!("Company {}", company.tag.number),
        };
        let Company { square, facing, figures, .. } = *company;
        RosterEntry {
            badge: company.tag.number.to_string(),
            coat: army.coat,
            name,
            state: format!("{} at {square}, facing {facing}", soldiers(figures)),
            notes: notes(rug, company),
        }
    };
    let officer = army.officer.map(|officer| {
        let rides = rug.rides(army.coat);
        let near = rug
            .companies_of(army.coat)
            .filter(|one| one.square != officer.square && rides.contains(&one.square));
        let near = list_or(near.map(|company| company.tag.number));
        let can_ride = rug.phase == Phase::Fighting && !near.is_empty();
        RosterEntry {
            badge: "\u{2605}".to_owned(),
            coat: army.coat,
            name: "Officer".to_owned(),
            state: match rug.escort(army.coat) {
                Some(company) => {
                    format!("with company {}, adding 1 to its dice", company.tag.number)
                }
                None => format!("alone at {}", officer.square),
            },
            notes: can_ride.then(|| format!("Can join {near}.")).into_iter().collect(),
        }
    });
    Block::Roster(rug.companies_of(army.coat).map(entry).chain(officer).collect())
}

fn notes(rug: &Rug, company: &Company) -> Vec<String> {
    let mut notes = Vec::new();
    if company.is_gun() {
        notes.push(
            if company.limbered { "Limbered: it can move." } else { "Unlimbered: it can fire." }
                .to_owned(),
        );
    }
    if rug.phase == Phase::Deploying {
        return notes;
    }
    let chances = [Action::Fire, Action::Charge].map(|attack| chance(rug, company, attack));
    if chances.iter().all(Option::is_none) {
        notes.push(rug.nearest_enemy(company).map_or(
            "You have no enemies just now.".to_owned(),
            |enemy| {
                let away = count(distance(company.square, enemy.square), "square", "squares");
                format!(
                    "The nearest enemy is {}, {away} away at {}.",
                    name(rug, enemy.tag),
                    enemy.square
                )
            },
        ));
    }
    notes.extend(chances.iter().flatten().map(|chance| {
        format!("Could {}, needing {}.", wording(rug, chance), hitting_faces(chance.lowest))
    }));
    notes
}

/// The plan that ends in this attack with the best dice.
fn chance(rug: &Rug, company: &Company, attack: Action) -> Option<Chance> {
    let plans = plans(company).into_iter().filter(|plan| plan.last() == Some(&attack));
    let chances =
        plans.filter(|plan| plan[..] != [Action::Fire, Action::Charge]).filter_map(|plan| {
            let trials = rug.rehearse(company, &plan);
            let Trial { before, deed, .. } =
                trials.last().filter(|_| trials.iter().all(|trial| trial.deed.is_ok()))?;
            let (target, odds) = match deed.ok()? {
                Deed::Fire { target, range } => (target, rug.fire_odds(before, &target, range)),
                Deed::Charge { target, .. } => (target, rug.charge_odds(before, &target)),
                _ => return None,
            };
            rug.at_war(company.tag.army, target.tag.army).then(|| Chance {
                plan,
                target,
                lowest: odds.lowest(),
            })
        });
    chances.min_by_key(|chance| chance.lowest)
}

/// "step left and fire at Blue 2".
fn wording(rug: &Rug, chance: &Chance) -> String {
    let steps = chance.plan.iter().map(|action| verb(*action)).join(" and ");
    let at = if chance.plan.last() == Some(&Action::Fire) { " at" } else { "" };
    format!("{steps}{at} {}", name(rug, chance.target.tag))
}

pub fn examples(rug: &Rug, army: &Army) -> Vec<Example> {
    let companies = rug.companies_of(army.coat).collect_vec();
    let mut examples =
        if rug.phase == Phase::Deploying { swap(&companies) } else { manoeuvres(rug, &companies) };
    let rides = rug.rides(army.coat);
    let reachable = companies.iter().filter(|company| {
        let in_reach = rug.phase == Phase::Deploying || rides.contains(&company.square);
        in_reach && army.officer.is_some_and(|officer| officer.square != company.square)
    });
    if let Some(best) =
        reachable.max_by_key(|company| (company.troop == Troop::Grenadiers, company.figures))
    {
        let meaning = format!("the officer adds 1 to the dice of company {}", best.tag.number);
        examples.push(Example::new(Order::Join(best.tag.number), meaning));
    }
    let others = rug.standing().filter(|other| rug.at_war(army.coat, other.coat)).collect_vec();
    if let Some(suitor) = others.iter().find(|other| rug.pacts.offered(other.coat, army.coat)) {
        let meaning = format!("say yes to an alliance with {}", suitor.title);
        examples.push(Example::new(Order::Ally(suitor.seat.clone()), meaning));
    } else if let [other, _, ..] = others[..] {
        examples.push(Example::new(
            Order::Ally(other.seat.clone()),
            format!("ask {} to be allies", other.title),
        ));
    }
    examples
}

fn swap(companies: &[&Company]) -> Vec<Example> {
    let Some(mover) = companies.iter().max_by_key(|company| company.troop == Troop::Grenadiers)
    else {
        return Vec::new();
    };
    let other = companies[(companies.len() - 1) / 2];
    let (number, square) = (mover.tag.number, other.square);
    let meaning = match other.tag.number {
        same if same == number => format!("company {number} starts at {square}"),
        other => format!("company {number} swaps places with company {other}"),
    };
    vec![Example::new(Order::Deploy(number, square), meaning)]
}

/// An order for each of a few companies, no two alike, and attacks before marches.
fn manoeuvres(rug: &Rug, companies: &[&Company]) -> Vec<Example> {
    let mut shown: Vec<(u8, Vec<Action>, String)> = Vec::new();
    let keenest = companies.iter().map(|company| (company, ideas(rug, company)));
    for (company, ideas) in
        keenest.sorted_by_key(|(_, ideas)| Reverse(ideas.iter().any(|idea| idea.0)))
    {
        let fresh =
            ideas.into_iter().find(|(_, plan, _)| shown.iter().all(|(_, old, _)| old != plan));
        shown.extend(fresh.map(|(_, plan, meaning)| (company.tag.number, plan, meaning)));
        if shown.len() == EXAMPLE_COMPANIES {
            break;
        }
    }
    shown.sort_by_key(|(number, ..)| *number);
    shown
        .into_iter()
        .map(|(number, plan, meaning)| Example::new(Order::Act(number, plan), meaning))
        .collect()
}

/// Plans worth showing, each with whether it is an attack and what it means.
fn ideas(rug: &Rug, company: &Company) -> Vec<(bool, Vec<Action>, String)> {
    let attacks = [Action::Fire, Action::Charge]
        .into_iter()
        .filter_map(|attack| chance(rug, company, attack));
    let attacks = attacks.map(|chance| (true, chance.plan.clone(), wording(rug, &chance)));
    let forward = Action::Step(Way::Forward);
    let range = |plan: &Vec<Action>| {
        let end = rug.rehearse(company, plan).last()?.after();
        let enemy = rug.nearest_enemy(&end)?;
        let (ahead, _) = bearing(end.square, end.facing, enemy.square);
        Some((distance(end.square, enemy.square), Reverse(ahead)))
    };
    let turns =
        [company.facing.left(), company.facing.right(), company.facing.about()].map(Action::Face);
    let wheel = turns.map(|turn| vec![turn, forward]).into_iter().min_by_key(range);
    let marches = [vec![forward, forward], vec![forward, Action::Fire]].into_iter().chain(wheel);
    let marches = marches.filter_map(|plan| {
        let trials = rug.rehearse(company, &plan);
        let harmless = |trial: &Trial| {
            trial.action == Action::Fire && !company.is_gun() && trial.target().is_none()
        };
        let end = trials.last()?.after().square;
        let meaning = match plan[..] {
            [Action::Face(facing), _] => format!("turn to the {facing}, then step to {end}"),
            [_, Action::Fire] => format!("step to {end}, then fire if anyone is ahead"),
            _ => format!("march two squares, to {end}"),
        };
        let works =
            trials.iter().all(|trial| matches!(trial.deed, Ok(Deed::Shift(_))) || harmless(trial));
        works.then_some((false, plan, meaning))
    });
    let hold = (false, vec![Action::Hold], "stay still, and fire at any enemy ahead".to_owned());
    attacks.chain(marches).chain([hold]).collect()
}
