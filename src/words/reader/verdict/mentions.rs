//! Holds back the orders of a line that only mentions them, and any suggestion that it has refused.

use super::last_look::is_set_phrase;
use super::{LineReading, ONLY_FORBIDS, OrderList};
use crate::words::Mistake;
use crate::words::reader::Command;
use crate::words::reader::evidence::names_something;
use crate::words::reader::misgivings::MENTIONED;
use crate::words::reader::mood::Mood;
use crate::words::reader::sense::{Sense, Verb};
use crate::words::reader::terms::Tagged;
use itertools::Itertools;

impl<L: OrderList> LineReading<L> {
    pub fn heed_misgivings(&mut self, line: &Tagged<'_>) {
        match &self.question {
            None if self.may_only_mention(line) => {
                self.offers_nothing |= line.has_refusal();
                self.question = Some(Mistake::new(MENTIONED).suggest(self.given()));
            }
            None => {}
            // To suggest a halt is to agree with "don't charge".
            Some(question) if question.why == ONLY_FORBIDS && self.verbs.is_empty() => {}
            Some(_) => {
                self.offers_nothing |=
                    line.has_refusal() && (line.plainly_mentions() || line.weighs_as_a_mention())
            }
        }
    }

    fn may_only_mention(&self, line: &Tagged<'_>) -> bool {
        use Command::*;
        const IN_PLACE: &[Verb] = &[Verb::Hold, Verb::HoldFire, Verb::Avoid, Verb::Fire];
        let has_only =
            |sort: fn(&Command) -> bool| self.orders.is_empty() && self.commands.iter().all(sort);

        // These only fetch a mail, which is the best answer to a question about them.
        let is_harmless =
            has_only(|it| matches!(it, Help | Rules | Status | Resend | Impossible(_)));
        // In "Knox, don't shoot" the denial is the order, and in "shoot, don't move" it goes with it.
        let denials = line.parts.iter().filter(|part| part.mood == Mood::Denial);
        let denied = denials.flat_map(|part| &line.terms[part.terms.clone()]);
        let denied = denied.filter_map(|term| term.sense.verb()).collect_vec();
        let is_restraint = self.commands.is_empty()
            && !denied.is_empty()
            && !self.verbs.is_empty()
            && self
                .verbs
                .values()
                .flatten()
                .all(|verb| IN_PLACE.contains(verb) && !denied.contains(verb));
        if is_harmless || is_restraint {
            return false;
        }

        // What takes an order back weighs heavily, but here it has been understood.
        let mut corrected = line.terms.iter().skip_while(|term| term.sense != Sense::Correction);
        let is_mended = has_only(|it| matches!(it, Cancel(Some(_))))
            || corrected.any(|term| names_something(line, &term.tokens));
        line.plainly_mentions()
            || self.is_loose && !is_mended && !is_set_phrase(line) && line.weighs_as_a_mention()
    }
}
