//! Works out which units a clause is for.

use super::clauses::{Argument, ParsedClause};
use super::names::{Kind, Names, Thing, Whose};
use super::sense::{Quantity, Sense, Verb};
use super::terms::{Tagged, Term};
use crate::words::{Mistake, list};
use itertools::Itertools;

/// A roll call names no more units than this.
const MAX_LISTED: usize = 40;

/// One name among a clause's subjects.
#[derive(Clone, Debug)]
pub(super) enum Subject {
    /// Each of these must obey.
    Each(Vec<usize>),
    /// Those of these that can obey will.
    Group(Vec<usize>),
    /// One of these is meant.
    OneOf(Vec<usize>),
}

impl Subject {
    pub fn units(&self) -> &[usize] {
        let (Subject::Each(units) | Subject::Group(units) | Subject::OneOf(units)) = self;
        units
    }
}

/// `has_orders` says whether a unit is left out of "the rest".
pub(super) fn subjects(
    line: &Tagged<'_>,
    clause: &ParsedClause,
    has_orders: impl Fn(usize) -> bool,
) -> Result<Vec<Subject>, Mistake> {
    let mut excepted = Vec::new();
    for name in &clause.except {
        // "Except the gun" with two guns must leave out both, or ask. Leaving out both harms nobody.
        excepted.extend_from_slice(subject(line, name, &|_| false)?.units());
    }

    let mut subjects: Vec<Subject> =
        clause.subjects.iter().map(|name| subject(line, name, &has_orders)).try_collect()?;
    for subject in &mut subjects {
        if let Subject::Group(units) | Subject::OneOf(units) = subject {
            units.retain(|unit| !excepted.contains(unit));
        }
    }
    Ok(subjects)
}

fn subject(
    line: &Tagged<'_>,
    name: &Argument,
    has_orders: &dyn Fn(usize) -> bool,
) -> Result<Subject, Mistake> {
    let names = line.names;
    let next = line
        .terms
        .iter()
        .filter(|term| term.tokens.start >= name.tokens.end)
        .map(|term| term.sense);
    let has_square = next
        .take_while(|sense| !matches!(sense, Sense::Noun(_) | Sense::Number(_)))
        .any(|sense| matches!(sense, Sense::Square(_)));
    let is_fall_back = line.terms.last().is_some_and(|last| {
        last.tokens.start == name.tokens.end
            && matches!(last.sense.verb(), Some(Verb::Retreat | Verb::Avoid))
    });
    let noun =
        line.noun_of(name.sense).ok_or_else(|| no_such_unit(names, line.quote(&name.tokens)))?;
    // A bare number is a unit's, though a seat may wear it too.
    let is_army = !matches!(name.sense, Sense::Number(_))
        && noun.is_likely(names, |thing| thing.kind == Kind::Army);

    let mut units = match noun.is_group() || is_army {
        true => noun
            .candidates
            .iter()
            .map(|it| it.thing)
            .filter(|&it| {
                names.things[it].is(Kind::Unit, Whose::Ours) && names.things[it].is_in_all
            })
            .collect(),
        false => noun.ours(names),
    };
    if units.is_empty() && !is_army {
        units = noun.ours(names);
    }

    let is_one_name = units.iter().map(|&unit| &names.things[unit].name).all_equal();
    match (&units[..], noun.best(names, |thing| thing.whose == Whose::Theirs).first()) {
        ([], Some(&enemy)) => Err(Mistake::new(format!(
            "{} is the enemy's. {}",
            names.things[enemy].label,
            roll_call(names)
        ))),
        ([], None) if matches!(name.sense, Sense::Number(_)) => {
            Err(Mistake::new(format!("No unit has that number. {}", roll_call(names))))
        }
        ([], None) => Err(no_such_unit(names, line.quote(&name.tokens))),
        _ if noun.quantity == Quantity::Rest => {
            Ok(Subject::Group(units.into_iter().filter(|&unit| !has_orders(unit)).collect()))
        }
        _ if line.tokens[name.tokens.clone()].iter().any(|it| it.is_word(&["both", "two"]))
            && units.len() > 2 =>
        {
            both(names, &units)
        }
        // "The militia to J6", or "militia fall back", may well mean one regiment.
        _ if noun.quantity == Quantity::Plural
            && !line.tokens[name.tokens.end - 1].text.ends_with('s')
            && (has_square || is_fall_back)
            && !noun.is_vague
            && !noun.is_named
            && units.len() > 1 =>
        {
            Ok(Subject::OneOf(units))
        }
        _ if noun.is_group() && noun.is_named => Ok(Subject::Each(units)),
        _ if noun.is_group() || is_army => Ok(Subject::Group(units)),
        // On the rug, a regiment's name stands for all of its companies.
        _ if is_one_name && (units.len() == 1 || noun.is_named && names.is_rug()) => {
            Ok(Subject::Each(units))
        }
        _ => Ok(Subject::OneOf(units)),
    }
}

/// Who a clause with no subject is for, if the rest of the line names just one unit of ours:
/// "Prescott has had enough, and had better retire".
pub(super) fn only_unit_named(line: &Tagged<'_>, clause: &ParsedClause) -> Option<usize> {
    // "I shall ride to F9" is about the writer, whoever else is named.
    let before_verb = line.terms.iter().take_while(|it| it.tokens.end <= clause.verb_tokens.start);
    if let [.., Sense::We, Sense::Modal] = before_verb.map(|it| it.sense).collect_vec()[..]
        && clause.verb.is_motion()
        && clause.verb_tokens.start < 3
    {
        return None;
    }

    // What follows in another sentence is about something else: "Bang! A good turn for company 4".
    let is_beyond =
        |term: &&Term| term.sense == Sense::Stop && term.tokens.start >= clause.tokens().end;
    let others = line.terms.iter().take_while(|term| !is_beyond(term));
    let others = others.filter(|term| clause.arguments.iter().all(|it| it.tokens != term.tokens));
    let nouns = others.filter_map(|term| line.noun(term.sense));
    let named = nouns.filter(|noun| !noun.is_vague && noun.is_likely_ours(line.names));
    named.flat_map(|noun| noun.ours(line.names)).unique().exactly_one().ok()
}

/// Who is to storm or hold a place, if just one force of ours is there.
pub(super) fn only_unit_there(line: &Tagged<'_>, clause: &ParsedClause) -> Option<usize> {
    let [goal] = &clause.arguments[..] else { return None };
    let place = line.noun(goal.sense)?.best(line.names, |thing| thing.kind == Kind::Place);
    let place = line.names.things[place.into_iter().exactly_one().ok()?].place?;

    let is_local = matches!(clause.verb, Verb::Storm | Verb::Besiege | Verb::Hold | Verb::Defend);
    let there = own_units(line.names).filter(|(_, unit)| unit.place == Some(place));
    there.map(|(unit, _)| unit).exactly_one().ok().filter(|_| is_local && clause.leads)
}

/// "Both Guards" are the two of one kind, where a third has Guards in its name too.
fn both(names: &Names, units: &[usize]) -> Result<Subject, Mistake> {
    // A gunner on an errand is not a third gun.
    let whole_units = units.iter().copied().filter(|&unit| !names.things[unit].is_minor);
    let kinds = whole_units.into_group_map_by(|&unit| names.things[unit].troop).into_values();
    let pair = kinds.filter(|kind| kind.len() == 2).exactly_one();
    pair.map(Subject::Each).map_err(|_| {
        Mistake::new(format!(
            "\"Both\" could mean any two of {}.",
            list(units.iter().map(|&unit| &names.things[unit].label))
        ))
    })
}

pub(super) fn no_such_unit(names: &Names, typed: &str) -> Mistake {
    Mistake::new(format!("You have no \"{typed}\" in the field. {}", roll_call(names)))
}

/// The units that take the writer's orders.
pub(super) fn own_units(names: &Names) -> impl Iterator<Item = (usize, &Thing)> {
    names
        .things
        .iter()
        .enumerate()
        .filter(|(_, thing)| thing.is(Kind::Unit, Whose::Ours) && thing.is_in_all)
}

pub(super) fn roll_call(names: &Names) -> String {
    match list(own_units(names).take(MAX_LISTED).map(|(_, thing)| &thing.key)) {
        none if none.is_empty() => "You have nobody to give orders to.".to_owned(),
        own => format!("You command {own}."),
    }
}
