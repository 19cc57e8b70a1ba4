//! Finds the ways of joining two orders that the clauses do not follow, so that they are asked about.

use super::{LineReading, OrderList};
use crate::words::reader::sense::{Direction, Link, Manner, Quantity, Sense, Tense, Verb};
use crate::words::reader::terms::{Tagged, Term};
use crate::words::reader::tokens::TokenKind;

pub(super) const TANGLED: &str =
    "I cannot tell which unit is to do what. Give each a line of its own.";

impl<L: OrderList> LineReading<L> {
    pub(super) fn is_tangled(&self, line: &Tagged<'_>) -> bool {
        !self.orders.is_empty()
            && (self.has_lost_a_unit(line)
                || has_run(line)
                || self.orders.len() > 1
                    && (self.has_lost_a_condition(line) || is_dealt_out(line) || has_remnant(line)))
    }

    /// "7 fires before 8 fires", and "Greene marches, and so does Lee".
    fn has_lost_a_unit(&self, line: &Tagged<'_>) -> bool {
        let is_left_out = |term: &Term| {
            let noun =
                line.noun_of(term.sense).filter(|it| it.is_named && it.is_likely_ours(line.names));
            let is_ordered = |unit: &usize| self.verbs.contains_key(&line.names.things[*unit].key);
            noun.is_some_and(|noun| !noun.ours(line.names).iter().any(is_ordered))
        };
        let is_next = |[joint, unit, verb]: &[Term; 3]| {
            line.tokens[joint.tokens.start].text == "before"
                && matches!(verb.sense, Sense::Verb(_, Tense::Present))
                && !verb.is_loose
                && is_left_out(unit)
        };
        let is_alike = |[so, unit]: &[Term; 2]| {
            so.sense == Sense::Manner(Manner::Likewise) && is_left_out(unit)
        };

        line.terms.array_windows().any(is_next) || line.terms.array_windows().any(is_alike)
    }

    /// "If beaten, Greene retreats to Cheraw and Morgan to Charlotte".
    fn has_lost_a_condition(&self, line: &Tagged<'_>) -> bool {
        let is_conditional = |order: &L::Order| order.to_string().contains(" if ");
        line.tokens[0].text == "if"
            && self.orders.iter().any(is_conditional)
            && !self.orders.iter().all(is_conditional)
    }
}

/// "Units 1 to 4" may be four units, and not a move.
fn has_run(line: &Tagged<'_>) -> bool {
    line.tokens.array_windows().any(|[units, first, to, last]| {
        units.is_word(&["units", "companies", "regiments", "numbers"])
            && to.text == "to"
            && [first, last].iter().all(|it| matches!(it.kind, TokenKind::Number(_)))
    })
}

/// Only goals are dealt out by "respectively".
fn is_dealt_out(line: &Tagged<'_>) -> bool {
    let is_no_goal = |term: &Term| {
        matches!(
            term.sense,
            Sense::Direction(Direction::Left | Direction::Right)
                | Sense::Link(Link::Via)
                | Sense::Verb(Verb::Follow, _)
        )
    };
    line.tokens.iter().any(|it| it.text == "respectively") && line.terms.iter().any(is_no_goal)
}

/// In "split 6 from 3, and send the rest to J3" the rest is not the army.
fn has_remnant(line: &Tagged<'_>) -> bool {
    line.names.ground.is_some()
        && line.has_verb(&[Verb::Split])
        && line.nouns.iter().any(|noun| noun.quantity == Quantity::Rest)
}
