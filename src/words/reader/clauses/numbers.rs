//! Decides whether a bare number is a unit, a distance or a head count, and where a direction belongs.

use super::*;

impl<'a> Builder<'a> {
    pub(super) fn read_direction(&mut self, direction: Direction, term: &Term) {
        let has_goal_ahead = self
            .ahead()
            .take_while(|sense| {
                !matches!(sense, Sense::Comma | Sense::And | Sense::Then | Sense::Stop)
            })
            .take(4)
            .any(|sense| {
                matches!(sense, Sense::Square(_))
                    || self
                        .line
                        .noun(sense)
                        .is_some_and(|noun| noun.is_likely_a_place(self.line.names))
            });
        let has_direction = self.clause.has(|sense| matches!(sense, Sense::Direction(_)));
        let is_aimed = matches!(self.clause.verb, Verb::Fire | Verb::Charge | Verb::Attack)
            && self.joint.is_none()
            && direction == Direction::Forward;
        let is_adverb = matches!(direction, Direction::Up | Direction::Down | Direction::Around)
            && self.joint.is_none();

        // "Forward one square south" is one step, for an army that faces south.
        let is_said_again = self.joint.is_none()
            && self.line.names.forward.map(Direction::Compass) == Some(direction)
            && self.clause.has(|sense| sense == Sense::Direction(Direction::Forward));
        if is_said_again {
            return;
        }

        let starts_clause = match self.clause.verb {
            _ if matches!(self.link, Link::At | Link::From) || !self.clause.has_predicate() => {
                false
            }
            _ if self.joint.is_some() => {
                self.clause.has(Sense::is_value)
                    || !matches!(self.clause.verb, Verb::Move | Verb::Bare)
            }
            Verb::Fire => !is_aimed && !is_adverb,
            _ => has_direction && !has_goal_ahead && !is_adverb,
        };
        // "Shoot blue 3 back" may be a step, or only revenge.
        let is_doubtful = direction == Direction::Back
            && self.clause.verb == Verb::Fire
            && self.joint.is_none()
            && self.clause.has(Sense::is_value);
        if starts_clause {
            self.close();
        }
        if is_doubtful && self.next() == Sense::Stop {
            self.clause.doubt.get_or_insert(Doubt::Unknown(term.tokens.clone()));
        }

        let link = if matches!(self.link, Link::At | Link::From) { self.link } else { Link::None };
        self.add(Argument { link, ..self.argument(term) });
    }

    pub(super) fn read_number(&mut self, number: u32, term: &'a Term) {
        let is_count = self.clause.verb == Verb::Split && self.line.names.ground.is_some();
        if is_count && self.link == Link::None && self.is_count_here() {
            return self.add(Argument { sense: Sense::Count(number), ..self.argument(term) });
        }

        // "A step to the left, and then one forward".
        if self.joint == Some(Sense::Then)
            && number <= 2
            && !self.line.tokens[term.tokens.start].is_in_figures()
            && matches!(self.next(), Sense::Direction(_))
        {
            self.close();
            return self.add(Argument { sense: Sense::Distance(number), ..self.argument(term) });
        }

        if self.link == Link::None
            && number <= MAX_BARE_DISTANCE
            && self.is_distance_here(number, term)
        {
            return self.add(Argument { sense: Sense::Distance(number), ..self.argument(term) });
        }
        self.read_name(self.argument(term));
    }

    fn is_count_here(&self) -> bool {
        !self.clause.has(|sense| matches!(sense, Sense::Count(_))) && self.joint.is_none()
    }

    pub(super) fn is_distance_here(&mut self, number: u32, term: &Term) -> bool {
        let clause = &self.clause;
        if self.joint.is_some()
            || self.list == List::Except && clause.except.is_empty()
            || clause.has(|sense| matches!(sense, Sense::Distance(_) | Sense::Square(_)))
        {
            return false;
        }

        let is_in_figures = |tokens: &Range<usize>| self.line.tokens[tokens.start].is_in_figures();
        let follows_number = clause.subjects.last().filter(|last| {
            last.tokens.end == term.tokens.start && matches!(last.sense, Sense::Number(_))
        });
        let has_subject = !clause.subjects.is_empty();
        let has_direction = clause.has(|sense| matches!(sense, Sense::Direction(_)));
        let implies_direction = matches!(clause.verb, Verb::Advance | Verb::Retreat);

        let is_distance = match self.next() {
            Sense::Verb(..)
                if has_direction
                    && number <= 2
                    && is_in_figures(&term.tokens)
                    && self.line.names.forward.is_none() =>
            {
                self.clause.doubt = Some(Doubt::Number(number));
                return false;
            }
            Sense::Verb(..) => {
                !is_in_figures(&term.tokens) && (has_direction || implies_direction && has_subject)
            }
            Sense::Square(_) | Sense::Number(_) | Sense::Distance(_) => false,
            Sense::Link(Link::To) => has_direction && !is_in_figures(&term.tokens),
            // The 3 of "2 hold 3 forward" is the next company.
            Sense::Direction(_) if self.is_next_company() && is_in_figures(&term.tokens) => false,
            Sense::Direction(_) => {
                !has_direction
                    && (has_subject
                        || clause.verb.is_motion()
                            && clause.verb != Verb::Bare
                            && !self.done.is_empty()
                            && number <= 2)
            }
            // "3 fire, then back up 1".
            _ if (implies_direction || clause.verb == Verb::Move)
                && !has_subject
                && !self.done.is_empty()
                && number <= 2
                && is_in_figures(&term.tokens) =>
            {
                self.clause.doubt = Some(Doubt::Number(number));
                return true;
            }
            _ => {
                has_direction && (has_subject || !self.done.is_empty())
                    || (implies_direction && has_subject)
                    || (clause.verb == Verb::Move || implies_direction)
                        && !is_in_figures(&term.tokens)
                        && (has_subject || !self.done.is_empty())
            }
        };

        // "1 2 right" is two units, and "advance 9 2" may be.
        match follows_number {
            Some(subject)
                if is_distance && is_in_figures(&subject.tokens) == is_in_figures(&term.tokens) =>
            {
                let may_be_distance = self.clause.verb != Verb::Bare
                    && self.clause.subjects.len() == 1
                    && number <= 3;
                if may_be_distance {
                    self.clause.doubt = Some(Doubt::Number(number));
                }
                may_be_distance
            }
            _ => is_distance,
        }
    }
}
