//! Decides whether a verb, a denial or a condition begins a new clause.

use super::*;
use crate::words::reader::vocabulary::LIGHT_VERBS;

impl<'a> Builder<'a> {
    /// "To H4 to cover the guns": the march is the order, and the rest is its reason.
    pub(super) fn is_purpose(&self, term: &Term) -> bool {
        let is_goal = |argument: &Argument| {
            argument.link != Link::From
                && matches!(argument.sense, Sense::Square(_) | Sense::Noun(_) | Sense::Direction(_))
        };
        let has_goal = self.clause.arguments.iter().any(is_goal) || self.clause.verb == Verb::Hold;
        let is_on_table = self.line.names.forward.is_some();
        let is_order = |verb| {
            verb == Verb::Attack && !is_on_table
                || self.line.names.ground.is_some()
                    && matches!(verb, Verb::Fire | Verb::Charge | Verb::Throw | Verb::Face)
                || matches!(
                    verb,
                    Verb::Storm
                        | Verb::Besiege
                        | Verb::Fight
                        | Verb::Join
                        | Verb::Merge
                        | Verb::Engage
                )
        };
        // In "back to guard the bridge", the bridge is the goal.
        let has_only_a_way = self.clause.verb != Verb::Hold
            && !self.clause.has(|sense| matches!(sense, Sense::Square(_) | Sense::Noun(_)));
        let is_reason = match term.sense {
            Sense::Verb(Verb::Guard, _) if has_only_a_way && self.next_is_a_goal() => false,
            Sense::Verb(verb, _) => !is_order(verb),
            Sense::Unknown => !self.line.tokens[term.tokens.start].has_capital,
            Sense::Stative | Sense::Have => true,
            _ => false,
        };
        self.link == Link::To && self.joint != Some(Sense::Then) && has_goal && is_reason
    }

    pub(super) fn read_not(&mut self) {
        if self.clause.has_predicate() {
            self.close();
        }

        // "But not through Camden".
        if self.clause.is_empty()
            && self.ahead().find(|sense| sense.verb() != Some(Verb::Move))
                == Some(Sense::Link(Link::Via))
        {
            self.clause.verb = Verb::Avoid;
        } else {
            self.clause.is_denied = true;
        }
    }

    pub(super) fn read_condition(&mut self, condition: Condition, term: &Term) {
        // "3 to H4, and if charged form square": after a joint it belongs to what follows.
        let is_for_next = self.joint.is_some()
            && self
                .ahead()
                .take_while(|sense| *sense != Sense::Stop)
                .any(|sense| sense.verb().is_some() || matches!(sense, Sense::Manner(_)));
        if self.clause.has_predicate() && is_for_next || self.clause.condition.is_some() {
            self.close();
        }
        self.clause.condition = Some((condition, term.tokens.clone()));
    }

    pub(super) fn read_verb(&mut self, verb: Verb, tense: Tense, term: &Term) {
        let has_values = self.clause.has(Sense::is_value);
        let is_turn = verb == Verb::Face
            && self.joint.is_none()
            && matches!(self.clause.arguments[..], [Argument { sense: Sense::Direction(_), .. }])
            && !matches!(self.next(), Sense::Direction(_));

        let is_same_clause = match self.clause.verb {
            // "To the tavern, send the hussars", and "right face".
            Verb::Bare => {
                !has_values || self.clause.subjects.is_empty() && self.done.is_empty() || is_turn
            }
            // "Cancel that, and let him stay".
            Verb::Cancel if self.joint.is_some() => false,
            // "Give Red 2 a volley".
            Verb::Give if self.joint.is_none() && matches!(verb, Verb::Fire | Verb::Charge) => true,
            // "Swing round to face south" is one turn.
            Verb::Move | Verb::Face
                if verb == Verb::Face
                    && self
                        .clause
                        .arguments
                        .pop_if(|it| it.sense == Sense::Direction(Direction::Around))
                        .is_some() =>
            {
                true
            }
            light => !has_values && self.is_light(light, verb, tense),
        };
        // "Attack the fort with the bayonet", "take Camden by storm" and "fire a volley" say one thing twice.
        if !is_same_clause && self.joint.is_none() && verb == self.clause.verb && !has_values {
            return;
        }

        // In "back to guard the bridge" the bridge is where the march ends.
        if verb == Verb::Guard
            && self.link == Link::To
            && self.clause.verb.is_motion()
            && has_values
        {
            return;
        }

        // In "avoid any more fighting" it is what is avoided.
        if self.clause.verb == Verb::Avoid && self.joint.is_none() && verb == Verb::Fight {
            return;
        }

        if !is_same_clause {
            let is_joined = self.joint.is_some();
            let condition =
                self.clause.condition.clone().filter(|(condition, _)| {
                    *condition != Condition::Other && self.joint.is_none()
                });
            self.close();
            self.clause.condition = self.clause.condition.take().or(condition);
            self.clause.is_denied = is_joined
                && self.mood == Mood::Denial
                && self.done.last().is_some_and(|last| last.is_denied);
        }
        // "Stop avoiding battle".
        self.clause.is_denied |= is_same_clause
            && self.clause.verb == Verb::Hold
            && self.line.tokens[self.clause.verb_tokens.start].text.starts_with("stop");

        // "Go and hold it" holds; "stop to move" does not occur.
        if self.clause.verb != Verb::Cancel
            && !(verb == Verb::Move
                && !self.clause.verb.is_motion()
                && self.clause.verb != Verb::Hold)
        {
            (self.clause.verb, self.clause.verb_tokens) = (verb, term.tokens.clone());
        }
        self.took(if self.clause.subjects.is_empty() { List::Subjects } else { List::None });
    }

    /// "Go and fire", "send 9 to charge", "keep firing", "turn to face": only the second verb says anything.
    pub(super) fn is_light(&self, first: Verb, second: Verb, tense: Tense) -> bool {
        let word = self.line.tokens.get(self.clause.verb_tokens.start);
        let is_go = word.is_some_and(|word| word.is_word(LIGHT_VERBS));

        match (first, self.joint) {
            (Verb::Hold | Verb::Leave, None) => {
                tense == Tense::Gerund
                    && word.is_some_and(|word| {
                        word.text.starts_with("keep")
                            || word.text.starts_with("stop")
                            || first == Verb::Leave
                    })
            }
            (Verb::Move | Verb::Deploy | Verb::Take | Verb::Give | Verb::Cancel, None) => true,
            (Verb::Move, Some(Sense::And)) => is_go,
            (_, None) => {
                second == Verb::Move || first == Verb::Attack && (second == Verb::Charge || is_go)
            }
            _ => false,
        }
    }
}
