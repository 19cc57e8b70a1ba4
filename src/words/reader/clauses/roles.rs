//! Decides what part a name plays: a subject, an object, an exception, or the start of another clause.

use super::*;
use crate::board::Troop;

impl<'a> Builder<'a> {
    pub(super) fn read_name(&mut self, name: Argument) {
        let names = self.line.names;
        let Some(noun) = self.line.noun_of(name.sense) else { return };
        let could_be_ours = !noun.ours(names).is_empty()
            || noun.is_likely(names, |thing| thing.is(Kind::Army, Whose::Ours));
        let is_ours = self.is_ours(name.sense);

        // "Morgan and his men", "Knox's gun, the lot of them".
        if noun.is_vague
            && name.link == Link::None
            && self.list == List::Subjects
            && !self.clause.subjects.is_empty()
            && (self.joint.is_none() == is_ours || self.sums_up_the_list(&name))
        {
            return self.took(List::Subjects);
        }

        // "Taking the Winnsboro road", "the Fort Granby way".
        let mut ending = self.line.tokens[name.tokens.end - 1..].iter().take(2);
        if name.link == Link::None
            && noun.is_named
            && noun.is_likely_a_place(names)
            && names.is_war()
            && ending.any(|token| token.is_word(&["road", "way"]))
        {
            return self.add(Argument { link: Link::Via, ..name });
        }

        if self.is_its_own_troops(&name, &noun) {
            return;
        }

        if self.list == List::Except && could_be_ours && name.link == Link::None {
            return self.read_exception(name);
        }

        let is_partner = matches!(
            self.clause.verb,
            Verb::Merge
                | Verb::Join
                | Verb::Swap
                | Verb::Meet
                | Verb::Hold
                | Verb::Deploy
                | Verb::Follow
        ) && !self.clause.subjects.is_empty()
            || self.clause.verb.is_merger() && !self.done.is_empty()
            || self.is_for_the_officer()
            // "The officer with company 3".
            || !self.clause.has_predicate() && !self.clause.subjects.is_empty() && !self.has_own_predicate() && names.ground.is_some();
        match name.link {
            // "It is best for the Grenadiers to stay".
            Link::To
                if is_ours
                    && self.clause.subjects.is_empty()
                    && self.clause.arguments.is_empty()
                    && (matches!(self.clause.verb, Verb::Bare | Verb::Hold)
                        || self.done.is_empty() && self.has_own_predicate())
                    && self.line.tokens[self.clause.verb_tokens.clone()]
                        .iter()
                        .all(|it| it.text != "wait")
                    && self.line.tokens[name.tokens.start - 1].text == "for" =>
            {
                self.add_subject(name)
            }
            // "The gun at H2, with the general beside it at G2".
            Link::With
                if is_ours
                    && !noun.is_vague
                    && self.clause.has(Sense::is_value)
                    && !self.clause.subjects.is_empty()
                    && self.has_own_predicate()
                    && self
                        .ahead()
                        .take(4)
                        .any(|sense| matches!(sense, Sense::Square(_) | Sense::Verb(..))) =>
            {
                self.close();
                self.add_subject(Argument { link: Link::None, ..name });
            }
            Link::With
                if could_be_ours
                    && !is_partner
                    && (!noun.is_vague || self.clause.subjects.is_empty())
                    && (self.clause.subjects.is_empty()
                        || !self.clause.has(Sense::is_value)
                        || self.joint.is_none()
                            && names.is_war()
                            && !self.line.tokens[name.tokens.start.saturating_sub(2)]
                                .is_word(&["be"]))
                    && !matches!(self.clause.verb, Verb::Ally | Verb::BreakAlliance) =>
            {
                self.add_subject(name)
            }
            // "Combine Lee with Morgan, Morgan in command".
            Link::None if self.joint.is_some() && self.is_put_in_command() => {
                self.add(Argument { link: Link::Under, ..name })
            }
            // "The Hessians of Bose", "the men in company 3".
            Link::Of | Link::At | Link::Under
                if is_ours && noun.is_named && self.is_whose_men(name.link) =>
            {
                let men = self.clause.subjects.pop();
                self.clause.is_denied |= men.is_some_and(|men| {
                    self.line.noun(men.sense).is_some_and(|noun| noun.quantity == Quantity::Nobody)
                });
                self.add_subject(name);
            }
            // "Officer 6".
            Link::None
                if self.is_for_the_officer()
                    && self.joint.is_none()
                    && !self.clause.has_predicate()
                    && matches!(self.next(), Sense::Stop | Sense::Comma) =>
            {
                self.add(Argument { link: Link::With, ..name })
            }
            Link::None if self.is_subject_here(&noun, could_be_ours, is_ours) => {
                self.add_subject(name)
            }
            Link::None if self.starts_clause(&noun, is_ours) => {
                self.close();
                self.add_subject(name);
            }
            Link::None => {
                let link = match self.list {
                    List::Arguments(link)
                        if self.joint.is_some() && self.joint != Some(Sense::Then) =>
                    {
                        link
                    }
                    _ => Link::None,
                };
                self.add(Argument { link, ..name });
            }
            _ => self.add(name),
        }
    }

    /// "3, 4 and 5 - all forward", and "the cavalry, all but 9".
    fn sums_up_the_list(&self, name: &Argument) -> bool {
        let word = self.line.quote(&name.tokens);
        let leaves_some_out = self.has_group() && matches!(self.next(), Sense::But | Sense::Except);
        word == "both" || word == "all" && (self.clause.subjects.len() > 1 || leaves_some_out)
    }

    fn is_put_in_command(&self) -> bool {
        self.clause.verb.is_merger()
            && self.rest.first().is_some_and(|term| self.line.puts_in_command(term))
    }

    /// On the rug he goes with a company whatever the verb: "pop the officer in with 5".
    fn is_for_the_officer(&self) -> bool {
        let names = self.line.names;
        let is_officer = |noun: &Noun| {
            !noun.is_vague && noun.is_likely(names, |it| it.troop == Some(Troop::Commander))
        };
        names.is_rug()
            && matches!(&self.clause.subjects[..], [one] if self.line.noun(one.sense).is_some_and(is_officer))
    }

    /// "Bring his militia up to Stillwater" and "Knox, lay your piece on Howe" name nobody new.
    fn is_its_own_troops(&self, name: &Argument, noun: &Noun) -> bool {
        let has_owner = self.mentioned.ours.is_some() && !noun.is_likely_a_place(self.line.names);
        let owner = &self.line.tokens[name.tokens.start];
        let is_owned = owner.is_word(&["your"])
            || owner.is_word(&["his", "its", "their"]) && self.clause.verb.is_motion();
        has_owner
            && is_owned
            && self.clause.verb_tokens.end == name.tokens.start
            && matches!(self.next(), Sense::Link(Link::To | Link::At) | Sense::Direction(_))
    }

    pub(super) fn is_whose_men(&self, link: Link) -> bool {
        let names = self.line.names;
        let is_vague = self
            .clause
            .subjects
            .last()
            .is_none_or(|men| self.line.noun(men.sense).is_some_and(|noun| noun.is_vague));
        // "Send the Germans of von Bose".
        let is_being_sent = link == Link::Of
            && self.clause.verb.is_motion()
            && self.clause.arguments.is_empty()
            && !self.clause.subjects.is_empty();
        (is_being_sent || !self.clause.has_predicate())
            && (is_vague || link == Link::Of && names.ground.is_some())
    }

    /// "All hold except 3 to H4" leaves 3 out, and gives it an order of its own.
    pub(super) fn read_exception(&mut self, name: Argument) {
        let is_relative = self
            .rest
            .iter()
            .take(2)
            .any(|term| self.line.tokens[term.tokens.start].is_word(&["who", "which"]));
        let is_another_clause = self.joint == Some(Sense::Comma)
            && !self.clause.except.is_empty()
            && self.clause.has_predicate()
            && self.has_own_predicate();
        if !is_another_clause {
            self.clause.except.push(name.clone());
        }

        // But in "send all except 3 to H4" the square is what the sending still lacks.
        let clause = &self.clause;
        let is_bidding =
            clause.subjects.first().is_some_and(|it| clause.verb_tokens.end <= it.tokens.start);
        let lacks_its_goal = clause.arguments.is_empty()
            && (matches!(clause.verb, Verb::Move | Verb::Deploy | Verb::Face)
                || is_bidding && !matches!(clause.verb, Verb::Hold | Verb::HoldFire))
            && matches!(
                self.next(),
                Sense::Link(_) | Sense::Direction(_) | Sense::Square(_) | Sense::Distance(_)
            );

        if clause.has_predicate() && !lacks_its_goal && (self.has_own_predicate() || is_relative) {
            self.close();
            self.add_subject(name);
        } else {
            self.mention(&name);
            self.took(List::Except);
        }
    }

    pub(super) fn is_subject_here(&self, noun: &Noun, could_be_ours: bool, is_ours: bool) -> bool {
        let (clause, names) = (&self.clause, self.line.names);
        let is_place = noun.is_likely_a_place(names);

        if clause.subjects.is_empty() {
            return match clause.verb {
                Verb::Bare
                    if clause.arguments.is_empty()
                        && clause.corrects.is_some()
                        && !self.has_own_predicate() =>
                {
                    is_ours
                }
                // "Storm the fort now, St. Leger".
                _ if self.joint == Some(Sense::Comma)
                    && is_ours
                    && noun.is_named
                    && self.done.is_empty()
                    && !self.has_own_predicate()
                    && clause.verb != Verb::Bare =>
                {
                    true
                }
                Verb::Bare => {
                    could_be_ours
                        && (clause.arguments.is_empty()
                            || self.done.is_empty()
                            || self.joint.is_none() && !self.has_own_predicate())
                        || !is_place && clause.arguments.is_empty()
                }
                Verb::Split | Verb::Ally | Verb::BreakAlliance => false,
                Verb::Leave if names.is_war() => false,
                _ if (self.joint.is_some() || self.is_next_company())
                    && self.has_own_predicate()
                    && (!self.done.is_empty() || clause.has(Sense::is_value)) =>
                {
                    false
                }
                Verb::Fire
                | Verb::Charge
                | Verb::Attack
                | Verb::Throw
                | Verb::Engage
                | Verb::Pursue
                | Verb::Follow
                | Verb::Join
                | Verb::Absorb
                | Verb::Meet => {
                    // In "... and charge the dragoons" they are the enemy's, and in "fire the guns at 22" ours.
                    let is_aimed_later = matches!(
                        self.next(),
                        Sense::Link(Link::At | Link::To) | Sense::Number(_) | Sense::Square(_)
                    );
                    let is_unit_later =
                        self.ahead().take(3).any(|sense| sense == Sense::Link(Link::With))
                            && clause.verb != Verb::Join;
                    let may_be_target = noun.is_likely(names, |thing| thing.whose == Whose::Theirs)
                        || !matches!(
                            clause.verb,
                            Verb::Fire | Verb::Charge | Verb::Attack | Verb::Throw
                        );
                    is_ours
                        && !is_unit_later
                        && (is_aimed_later
                            || self.done.is_empty()
                                && (noun.is_group() || !noun.is_named || names.forward.is_none())
                            || !may_be_target
                            || names.forward.is_none()
                                && !names.is_war()
                                && (clause.verb == Verb::Fire
                                    || noun.is_named && clause.verb != Verb::Join))
                }
                // "Move 22 to I6" is an order to the enemy's unit, and is refused as that.
                Verb::Move | Verb::Deploy | Verb::Advance | Verb::Retreat | Verb::Hold => {
                    could_be_ours && (is_ours || self.has_own_predicate())
                        || !is_place
                            && clause.arguments.is_empty()
                            && noun.is_named
                            && self.has_own_predicate()
                }
                _ => could_be_ours && (is_ours || self.has_own_predicate()),
            };
        }

        // A further name in a list of subjects.
        let is_after_with = clause.subjects.last().is_some_and(|last| last.link == Link::With)
            && !self.has_own_predicate();
        let is_listed = self.list == List::Subjects
            && is_ours
            && (!clause.has(Sense::is_value) || is_after_with);
        let is_after_whole_order = clause.verb.can_stand_alone()
            && self.has_own_predicate()
            && self.next().verb().is_some();
        // "Merge Tarleton Craig and Balfour into Cornwallis".
        let has_head_later = clause.verb == Verb::Merge
            && matches!(
                self.next(),
                Sense::And | Sense::Comma | Sense::Noun(_) | Sense::Link(Link::To)
            )
            && self
                .ahead()
                .take_while(|it| it.verb().is_none())
                .any(|it| it == Sense::Link(Link::To));
        let is_object = self.joint.is_none()
            && !has_head_later
            && clause.verb.takes_object()
            && !clause.verb.can_stand_alone()
            && !noun.is_likely(names, |thing| thing.number.is_some() && names.forward.is_some());
        let has_own_goal = self.joint.is_some()
            && clause.verb != Verb::Bare
            && !clause.verb.is_motion()
            && clause.verb.can_stand_alone()
            && self.has_own_predicate();
        is_listed && !is_after_whole_order && !is_object && !has_own_goal
    }

    /// Whether a name with no link begins another clause, and is not an object of this one.
    pub(super) fn starts_clause(&self, noun: &Noun, is_ours: bool) -> bool {
        let (clause, names) = (&self.clause, self.line.names);
        let has_object = clause
            .has(|sense| matches!(sense, Sense::Noun(_) | Sense::Number(_) | Sense::Square(_)));
        let is_followed = self.has_own_predicate();

        match clause.verb {
            _ if !is_ours => {
                self.joint.is_some()
                    && is_followed
                    && !noun.is_likely_a_place(names)
                    && self.next().verb().is_some()
            }
            _ if self.is_next_company() && is_followed => true,
            _ if self.joint.is_none()
                && self.next().verb().is_some()
                && clause.has_predicate()
                && !clause.subjects.is_empty()
                && !matches!(clause.verb, Verb::Split | Verb::Leave)
                && (has_object || !matches!(clause.verb, Verb::Attack | Verb::Engage)) =>
            {
                true
            }
            Verb::Split
            | Verb::Leave
            | Verb::Absorb
            | Verb::Merge
            | Verb::Meet
            | Verb::Swap
            | Verb::Give => {
                self.joint.is_some()
                    && is_followed
                    && (has_object || !clause.subjects.is_empty())
                    && self.next() != Sense::Link(Link::At)
                    // "Form 3 and 4 into a new force called Scouts".
                    && !self.ahead().take(2).eq([Sense::Link(Link::To), Sense::NewName])
            }
            verb if verb.takes_object() && !has_object && self.joint.is_none() => {
                verb.can_stand_alone() && is_followed
            }
            _ => {
                clause.has_predicate()
                    && (is_followed
                        || self.joint.is_some()
                            && !noun.is_likely(names, |thing| thing.whose == Whose::Theirs)
                        || clause.verb.is_motion() && has_object)
            }
        }
    }

    /// The 5 of "2 right fire 5 left fire": on the rug a volley or a charge needs no object.
    pub(super) fn is_next_company(&self) -> bool {
        self.line.names.is_rug()
            && matches!(self.clause.verb, Verb::Fire | Verb::Charge | Verb::Hold)
            && (!self.done.is_empty() || !self.clause.subjects.is_empty())
            && matches!(self.next(), Sense::Direction(_) | Sense::Verb(..))
    }

    /// Whether the name in hand, and any listed with it, is followed by something for it to do.
    pub(super) fn has_own_predicate(&self) -> bool {
        let mut ahead = self.ahead().skip_while(|&sense| {
            self.joint.is_some() && matches!(sense, Sense::And | Sense::Comma)
                || (self.joint.is_some()
                    || matches!(sense, Sense::Number(_)) && self.clause.has(Sense::is_value))
                    && self.is_ours(sense)
        });
        let is_listed = matches!(self.next(), Sense::And | Sense::Comma);
        match ahead
            .next()
            .filter(|_| !is_listed || self.ahead().nth(1).is_some_and(|sense| self.is_ours(sense)))
        {
            Some(Sense::Link(link)) => !matches!(link, Link::From | Link::Of | Link::Under),
            Some(
                Sense::Verb(..)
                | Sense::Square(_)
                | Sense::Direction(_)
                | Sense::Distance(_)
                | Sense::Not
                | Sense::Noun(_)
                | Sense::Manner(Manner::Likewise),
            ) => true,
            _ => false,
        }
    }
}
