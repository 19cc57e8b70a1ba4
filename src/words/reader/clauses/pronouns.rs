//! Finds what "it", "them" and "there" stand for.

use super::*;

impl<'a> Builder<'a> {
    pub(super) fn mention(&mut self, argument: &Argument) {
        let names = self.line.names;
        let slot = match self.line.noun_of(argument.sense) {
            Some(noun) if noun.is_likely_a_place(names) => &mut self.mentioned.place,
            Some(noun) if noun.is_likely_ours(names) => &mut self.mentioned.ours,
            Some(noun) if !noun.candidates.is_empty() => &mut self.mentioned.theirs,
            None if matches!(argument.sense, Sense::Square(_)) => &mut self.mentioned.place,
            _ => return,
        };
        *slot = Some(argument.clone());
    }

    pub(super) fn read_pronoun(&mut self, term: &Term) {
        let is_attack = matches!(
            self.clause.verb,
            Verb::Fire
                | Verb::Charge
                | Verb::Attack
                | Verb::Throw
                | Verb::Engage
                | Verb::Pursue
                | Verb::Storm
                | Verb::Besiege
        );
        let meant = match term.sense {
            Sense::There if self.clause.has(|sense| matches!(sense, Sense::Square(_))) => None,
            Sense::There
                if self.clause.verb.is_motion() && self.clause.verb != Verb::Bare
                    || self.clause.verb == Verb::Meet
                    || self.link == Link::To =>
            {
                self.mentioned.place.clone().map(|place| Argument { link: Link::To, ..place })
            }
            Sense::There if self.clause.verb == Verb::Hold => {
                Some(Argument { sense: Sense::Manner(Manner::InPlace), ..self.argument(term) })
            }
            Sense::It
                if matches!(self.clause.verb, Verb::Follow | Verb::Join | Verb::Meet)
                    && let Some(friend) = self.friend_before() =>
            {
                return self.add(Argument { link: self.link, ..friend });
            }
            Sense::It
                if self.clause.verb == Verb::Take
                    && self.mentioned.place.is_some()
                    && self.line.tokens[term.tokens.start].text == "it"
                    && matches!(self.next(), Sense::Stop | Sense::Comma | Sense::And) =>
            {
                self.mentioned.place.clone().map(|place| Argument { link: Link::To, ..place })
            }
            Sense::It if is_attack => {
                let place = self.mentioned.place.clone().filter(|_| self.line.names.is_war());
                self.mentioned
                    .theirs
                    .clone()
                    .or(place)
                    .map(|enemy| Argument { link: Link::At, ..enemy })
            }
            // With no subject of its own, a clause has that of the one before it.
            Sense::It | Sense::They if self.done.is_empty() && self.clause.subjects.is_empty() => {
                self.mentioned.ours.clone().map(|ours| Argument { link: Link::None, ..ours })
            }
            Sense::They if self.clause.has_predicate() => {
                let excepted = self.clause.except.clone();
                self.close();
                self.clause.subjects = excepted;
                None
            }
            _ => None,
        };

        match meant {
            Some(ours) if self.is_ours(ours.sense) => self.add_subject(ours),
            Some(other) => self.add(other),
            // "6 behind them" says where, though we cannot tell behind whom.
            None if matches!(self.link, Link::Behind | Link::Beside) => {
                self.add(self.argument(term))
            }
            None => self.link = Link::None,
        }
    }

    /// The friend whom "who" or "which" stands for, if the clause has just named one as its object.
    pub(super) fn antecedent(&self, term: &Term) -> Option<Argument> {
        let last = self.clause.arguments.last()?;
        let is_it = self.line.tokens[term.tokens.start].is_word(&["who", "which"])
            && term.tokens.start <= last.tokens.end + 1
            && self.line.noun_of(last.sense)?.is_likely_ours(self.line.names);
        is_it.then(|| Argument { link: Link::None, ..last.clone() })
    }

    /// Whether the term is "both", and begins a clause after one that was for two.
    pub(super) fn is_both_of_them(&self, term: &Term) -> bool {
        let is_whole = self.clause.has_predicate() && self.joint.is_some();
        let last = if is_whole { Some(&self.clause) } else { self.done.last() };
        self.line.quote(&term.tokens).eq_ignore_ascii_case("both")
            && (is_whole || self.clause.is_empty())
            && last.is_some_and(|it| it.subjects.len() == 2)
    }

    /// Whether the term is "the lot" after another order, where it means those of that order.
    pub(super) fn is_the_lot(&mut self, term: &Term) -> bool {
        let is_merger = |clause: &ParsedClause| {
            clause.verb.is_merger() || clause.arguments.iter().any(|it| it.link == Link::Under)
        };
        let is_merging = self.clause.verb.is_merger();
        let is_it =
            self.line.tokens[term.tokens.clone()].iter().any(|it| it.is_word(&["lot", "whole"]))
                && self.line.noun(term.sense).is_some_and(|noun| noun.is_vague)
                && (is_merging || self.done.last().is_some_and(is_merger));
        if is_it && is_merging {
            self.close();
        }
        is_it
    }

    /// Whom "him" stands for in "go to Greene and join him", and "them" in "3 to H4, 4 follow them".
    pub(super) fn friend_before(&self) -> Option<Argument> {
        let last = self.done.iter().rfind(|it| !it.subjects.is_empty()).or(self.done.last())?;
        let is_friend = |name: &&Argument| self.is_ours(name.sense);
        let subject = last.subjects.last().filter(|_| !self.clause.subjects.is_empty());
        subject.or_else(|| self.done.last()?.arguments.iter().rfind(is_friend)).cloned()
    }
}
