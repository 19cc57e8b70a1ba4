//! Tries every reading of one clause for one unit, and keeps those that the position allows.

use super::OrderList;
use super::clause::{Clause, Unfit};
use super::clauses::ParsedClause;
use super::sense::Verb;
use super::terms::Tagged;
use std::cell::{Cell, RefCell};
use std::ops::Range;

/// No clause is tried in more ways than this.
const MAX_READINGS: usize = 40;

/// One legal reading.
pub(super) struct Attempt<L: OrderList> {
    /// The list with its orders entered.
    pub list: L,
    pub orders: Vec<L::Order>,
    /// The first words that matter and that it does not use.
    pub left_over: Option<Range<usize>>,
    pub amends: bool,
}

pub(super) struct Attempts<L: OrderList> {
    pub legal: Vec<Attempt<L>>,
    /// Why the first reading that failed did so.
    pub failure: Option<Unfit>,
    /// There was more than one reading to try, or a form went beyond the words.
    pub is_inferred: bool,
}

/// Who a clause is being read for.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub unit: Option<usize>,
    pub units: &'a [usize],
    pub earlier_verbs: &'a [Verb],
}

pub(super) fn attempts<L: OrderList>(
    list: &L,
    line: &Tagged<'_>,
    parsed: &ParsedClause,
    target: Target<'_>,
) -> Attempts<L> {
    let mut found = Attempts { legal: Vec::new(), failure: None, is_inferred: false };
    let mut choices = Vec::new();

    for _ in 0..MAX_READINGS {
        let clause = Clause {
            line,
            parsed,
            unit: target.unit,
            units: target.units,
            earlier_verbs: target.earlier_verbs,
            choices: &choices,
            options: RefCell::default(),
            used: Cell::new(0),
            amends: Cell::new(false),
            is_inferred: Cell::new(false),
        };

        match attempt(list, &clause) {
            Ok(attempt)
                if found.legal.iter().any(|other: &Attempt<L>| other.orders == attempt.orders) => {}
            Ok(attempt) => found.legal.push(attempt),
            Err(failure) => drop(found.failure.get_or_insert(failure)),
        }

        found.is_inferred |= clause.is_inferred.get();
        let options = clause.options.take();
        if !advance(&mut choices, &options) {
            break;
        }
        found.is_inferred = true;
    }

    // A reading that uses every word is better than one that does not.
    if found.legal.iter().any(|attempt| attempt.left_over.is_none()) {
        found.legal.retain(|attempt| attempt.left_over.is_none());
    }
    found
}

fn attempt<L: OrderList>(list: &L, clause: &Clause<'_>) -> Result<Attempt<L>, Unfit> {
    let orders = list.build(clause)?;

    let mut list = list.clone();
    orders.iter().try_for_each(|order| list.add(order.clone()))?;
    Ok(Attempt { list, orders, left_over: clause.left_over(), amends: clause.amends.get() })
}

/// Moves on to the next combination of choices, as an odometer does. Says whether there is one.
fn advance(choices: &mut Vec<usize>, options: &[usize]) -> bool {
    choices.resize(options.len(), 0);
    while let Some(last) = choices.pop() {
        if last + 1 < options[choices.len()] {
            choices.push(last + 1);
            return true;
        }
    }
    false
}
