//! Enters a clause for each of its units, or finds the unit that it must mean.

use super::*;

impl<L: OrderList> LineReading<L> {
    pub(super) fn enter_for_all(
        &mut self,
        line: &Tagged<'_>,
        clause: &ParsedClause,
        subjects: &[Subject],
    ) -> Result<(), Unfit> {
        let (before, orders_before) = (self.list.clone(), self.orders.clone());
        let units = subjects
            .iter()
            .filter(|it| !matches!(it, Subject::OneOf(_)))
            .flat_map(Subject::units)
            .copied()
            .unique()
            .collect_vec();
        let mut obeying = Vec::new();

        for subject in subjects {
            match subject {
                Subject::OneOf(candidates) => {
                    obeying.extend(self.enter_for_one_of(line, clause, candidates)?)
                }
                Subject::Group(members) => {
                    obeying.extend(self.enter_for_group(line, clause, members, &units)?)
                }
                Subject::Each(members) => {
                    for &unit in members {
                        self.enter_for(line, clause, unit, &units)?;
                        obeying.push(unit);
                    }
                }
            }
        }

        let keys =
            obeying.into_iter().map(|unit| line.names.things[unit].key.clone()).collect_vec();
        for key in &keys {
            self.verbs.entry(key.clone()).or_default().push(clause.verb);
        }
        self.last_units =
            (keys, subjects.iter().any(|subject| matches!(subject, Subject::Group(_))));

        if units.len() > 1 {
            self.put_in_precedence(before, &orders_before);
        }
        Ok(())
    }

    /// Enters a clause's orders again, in the order that lets each be carried out.
    pub(super) fn put_in_precedence(&mut self, mut list: L, orders_before: &[L::Order]) {
        let new = self
            .orders
            .iter()
            .filter(|order| !orders_before.contains(order))
            .cloned()
            .collect_vec();
        let sorted =
            new.iter().cloned().sorted_by_key(|order| list.precedence(order)).collect_vec();

        if sorted != new && sorted.iter().all(|order| list.add(order.clone()).is_ok()) {
            self.list = list;
            self.orders.retain(|order| !new.contains(order));
            self.orders.extend(sorted);
        }
    }

    pub(super) fn attempts_for(
        &self,
        line: &Tagged<'_>,
        clause: &ParsedClause,
        unit: usize,
        units: &[usize],
    ) -> Attempts<L> {
        // A clause that names its unit afresh does not go on from what a group was told.
        let key = &line.names.things[unit].key;
        let goes_on = clause.subjects.is_empty()
            || self.named_orders.iter().any(|order| L::unit_of(order).as_ref() == Some(key));
        let earlier_verbs = self.verbs.get(key).filter(|_| goes_on).map_or(&[][..], Vec::as_slice);
        attempts(&self.list, line, clause, Target { unit: Some(unit), units, earlier_verbs })
    }

    pub(super) fn enter_for(
        &mut self,
        line: &Tagged<'_>,
        clause: &ParsedClause,
        unit: usize,
        units: &[usize],
    ) -> Result<(), Unfit> {
        let key = &line.names.things[unit].key;
        let found = self.attempts_for(line, clause, unit, units);

        match self.settle(line, found, Some(key), false) {
            // The others of a list are still read, so that the suggestion has them all.
            Err(Unfit::Mistake(mistake)) if units.len() > 1 => {
                self.offers_nothing |= mistake.suggestion.is_none();
                self.ask(mistake);
                Ok(())
            }
            done => done,
        }
    }

    /// Returns those who obey. It is a mistake only if none can.
    pub(super) fn enter_for_group(
        &mut self,
        line: &Tagged<'_>,
        clause: &ParsedClause,
        members: &[usize],
        units: &[usize],
    ) -> Result<Vec<usize>, Unfit> {
        let (mut obeying, mut failure) = (Vec::new(), None);

        for &unit in members {
            let mut found = self.attempts_for(line, clause, unit, units);
            // "7 fire, everyone hold" leaves 7 alone.
            found.legal.retain(|attempt| self.undone_by(attempt).is_none());
            if found.legal.is_empty() && found.failure.is_none() {
                continue;
            }

            match self.settle(line, found, Some(&line.names.things[unit].key), true) {
                Ok(()) => obeying.push(unit),
                Err(unfit) => failure = failure.or(Some(unfit)),
            }
        }

        // Only those who are unfit for an order are left out unasked, and not those who find no room.
        let has_square = clause.verb.is_motion()
            && line.names.ground.is_some()
            && clause.has(|sense| {
                matches!(sense, Sense::Square(_))
                    || line.noun(sense).is_some_and(|noun| noun.is_likely_a_place(line.names))
            });
        match failure {
            Some(Unfit::Mistake(mistake)) if has_square && !obeying.is_empty() => {
                self.ask(mistake);
                Ok(obeying)
            }
            Some(failure) if obeying.is_empty() => Err(failure),
            None if members.is_empty() => {
                Err(Mistake::new("That leaves nobody to give the order to.").into())
            }
            _ => Ok(obeying),
        }
    }

    /// The position may rule out all but one of the units that a name could mean.
    pub(super) fn enter_for_one_of(
        &mut self,
        line: &Tagged<'_>,
        clause: &ParsedClause,
        candidates: &[usize],
    ) -> Result<Option<usize>, Unfit> {
        let tried =
            candidates.iter().map(|&unit| (unit, self.attempts_for(line, clause, unit, &[unit])));
        let (mut able, unable): (Vec<_>, Vec<_>) =
            tried.partition(|(_, found)| !found.legal.is_empty());
        self.is_loose = true;

        if able.len() == 1 {
            let (unit, found) = able.remove(0);
            return self
                .settle(line, found, Some(&line.names.things[unit].key), false)
                .map(|()| Some(unit));
        }
        if able.is_empty()
            && unable.iter().all(|(_, found)| matches!(found.failure, Some(Unfit::OtherForm)))
        {
            return Err(Unfit::OtherForm);
        }

        let mistake = could_mean(candidates.iter().map(|&unit| &line.names.things[unit].label));
        Err(offering(mistake, able.iter().flat_map(|(_, found)| found.legal.first())).into())
    }

    /// The likeliest units to obey an order that names none.
    pub(super) fn able_units(
        &self,
        line: &Tagged<'_>,
        clause: &ParsedClause,
    ) -> Vec<(usize, Attempt<L>)> {
        let goal = clause.arguments.iter().find_map(|argument| match argument.sense {
            Sense::Square(square) => Some(square),
            sense => line
                .noun_of(sense)?
                .best(line.names, |_| true)
                .first()
                .and_then(|&thing| line.names.things[thing].square),
        });
        let nearest_first = own_units(line.names).sorted_by_key(|(_, thing)| {
            thing.square.zip(goal).map(|(here, goal)| distance(here, goal))
        });

        let is_worth_guessing = clause.has(Sense::is_value) || own_units(line.names).count() == 1;
        let tried = nearest_first.filter(|_| is_worth_guessing && self.follows_suggestions);
        let able = tried.filter_map(|(unit, _)| {
            Some((unit, self.attempts_for(line, clause, unit, &[unit]).legal.into_iter().next()?))
        });
        able.take(MAX_SUGGESTIONS).collect()
    }
}
