//! Judges whether a word that we do not know can be passed over.

use super::*;
use crate::board::Troop;
use crate::words::reader::Thing;

impl<'a> Builder<'a> {
    pub(super) fn read_unknown(&mut self, term: &Term) {
        let token = &self.line.tokens[term.tokens.start];
        let next = self.rest.first().map_or(Sense::Stop, |term| term.sense);
        let is_capital = token.has_capital && self.line.typed.contains(char::is_lowercase);
        let has_article = self.line.tokens[..term.tokens.start]
            .last()
            .is_some_and(|word| word.is_word(&["the", "my", "our"]));
        let is_alone = !next.is_value() && next != Sense::Unknown;

        // "To Yorktown": a place that is not on the map.
        let has_goal = self.clause.has(|sense| matches!(sense, Sense::Square(_) | Sense::Noun(_)));
        let is_wanted = match self.link {
            Link::None => {
                self.list == List::Except
                    || matches!(self.list, List::Arguments(Link::Via))
                        && self.joint.is_some()
                        && is_capital
            }
            Link::To => is_capital || !has_goal,
            Link::Via => {
                is_capital || self.line.tokens[term.tokens.start - 1].is_word(&["via", "through"])
            }
            _ => is_capital,
        };
        if is_wanted
            && is_alone
            && (self.clause.verb != Verb::Bare || !self.clause.subjects.is_empty())
        {
            return self.add(self.argument(term));
        }

        // "Huger and Butler to Hillsborough", and "..., Butler to Salisbury".
        let is_in_list = self.clause.arguments.is_empty()
            && is_capital
            && (self.joint.is_some()
                && !self.clause.subjects.is_empty()
                && self.list == List::Subjects
                || next == Sense::And
                    && self.ahead().nth(1).is_some_and(|sense| self.is_ours(sense)));
        let is_subject = matches!(
            next,
            Sense::Link(Link::To) | Sense::Verb(..) | Sense::Direction(_) | Sense::Modal
        ) && (self.joint.is_some()
            && self.joint != Some(Sense::Then)
            && self.clause.has_predicate()
            || !self.clause.has(Sense::is_value) && self.clause.subjects.is_empty());
        // "Maryland to I4 french to K4".
        let is_square = |sense| matches!(sense, Sense::Square(_));
        let is_next_unit =
            self.joint.is_none()
                && self.clause.arguments.last().is_some_and(|last| {
                    is_square(last.sense) && last.tokens.end == term.tokens.start
                })
                && next == Sense::Link(Link::To)
                && self.ahead().nth(1).is_some_and(is_square);
        let is_subject = is_subject || is_next_unit;
        if is_next_unit || is_subject && self.joint.is_some() && self.clause.has_predicate() {
            self.close();
        }
        if is_in_list
            || is_subject
                && self.link == Link::None
                && (is_capital
                    || next == Sense::Link(Link::To)
                    || has_article && self.ahead().any(Sense::is_value))
        {
            self.clause.doubt = Some(Doubt::Stranger(term.tokens.clone()));
            return;
        }

        // "... and entrench", or an unknown verb with no "to" after it.
        let has_condition = self.ahead().any(|sense| matches!(sense, Sense::Condition(_)));
        let is_second_verb = matches!(self.joint, Some(Sense::And | Sense::Then))
            && self.line.tokens[term.tokens.start - 1].is_word(&["and", "then"])
            && self.clause.has_predicate()
            && !is_capital
            && (has_condition
                || matches!(
                    next,
                    Sense::Stop
                        | Sense::Comma
                        | Sense::And
                        | Sense::Noun(_)
                        | Sense::Number(_)
                        | Sense::Link(Link::At)
                ));
        let is_only_verb = !self.clause.subjects.is_empty()
            && !self.clause.has_predicate()
            && !is_capital
            && !self.has_plain_object()
            && !matches!(
                self.next(),
                Sense::Verb(..)
                    | Sense::Link(Link::To)
                    | Sense::Direction(_)
                    | Sense::Distance(_)
                    | Sense::And
                    | Sense::Comma
            );
        if is_second_verb || is_only_verb {
            self.clause.doubt.get_or_insert(Doubt::Unknown(term.tokens.clone()));
        }

        self.clause.leads &= !self.clause.is_empty();
    }

    /// Whether a square or an enemy follows, so that the position may tell what an unknown verb means.
    fn has_plain_object(&self) -> bool {
        let object = self.ahead().find(|sense| *sense != Sense::Link(Link::At));
        let is_enemy = |noun: Cow<'_, Noun>| {
            noun.is_named
                && noun.is_likely(self.line.names, |thing| thing.is(Kind::Unit, Whose::Theirs))
        };
        // A gun may be meant to go to a square, or to fire at it.
        let is_gun = |thing: &Thing| matches!(thing.troop, Some(Troop::Gun | Troop::Mortar));
        let mut subjects = self.clause.subjects.iter().filter_map(|it| self.line.noun_of(it.sense));
        let has_gun = subjects.any(|noun| noun.is_likely(self.line.names, is_gun));

        object.is_some_and(|sense| {
            matches!(sense, Sense::Square(_)) && !has_gun
                || self.line.noun_of(sense).is_some_and(is_enemy)
        })
    }

    /// The word before a group that picks out some of them, if it is one that we cannot use: "the
    /// French infantry", "the front row".
    pub(super) fn unknown_adjective(&self, subject: &Argument) -> Option<Range<usize>> {
        self.line.noun(subject.sense).filter(|noun| noun.is_group() && !noun.is_named)?;
        let is_vague = self.line.noun(subject.sense).is_some_and(|noun| noun.is_vague);
        if self.line.tokens[subject.tokens.start].text == "some" {
            return Some(subject.tokens.clone());
        }
        if is_vague
            && self.done.is_empty()
            && self.line.tokens[subject.tokens.start].is_word(&["those", "these"])
        {
            return Some(subject.tokens.clone());
        }

        let before = self.line.terms.iter().find(|term| term.tokens.end == subject.tokens.start)?;
        let word = &self.line.tokens[before.tokens.start];

        let is_bare = !self.line.tokens[subject.tokens.start].is_word(&[
            "the",
            "my",
            "our",
            "all",
            "everyone",
            "everybody",
            "both",
        ]);
        let is_described = subject.tokens.start > 1
            && self.line.tokens[..before.tokens.start]
                .iter()
                .rev()
                .take(2)
                .any(|token| token.is_word(&["the", "my"]))
            && matches!(before.sense, Sense::Unknown | Sense::Filler);
        let is_picking = is_described && (is_vague || before.sense == Sense::Unknown)
            || word.is_word(PARTS_OF_THE_FIELD)
            || word.is_word(&["first", "second"])
            || before.sense == Sense::Unknown
                && (word.has_capital && before.tokens.start > 0
                    || self.line.quote(&subject.tokens) == "line");
        (is_bare && is_picking).then(|| before.tokens.clone())
    }

    /// The words of two names that are no list: "the Hessian line", "help for the rifles: the Guards".
    pub(super) fn tangled_with_last_subject(&self, subject: &Argument) -> Option<Range<usize>> {
        let last = self.clause.subjects.last().filter(|_| self.joint.is_none())?;
        let units = |name: &Argument| Some(self.line.noun(name.sense)?.ours(self.line.names));
        let is_a_kind =
            self.line.noun(subject.sense).is_some_and(|it| it.is_group() && !it.is_named);
        let between = self.line.tokens.get(last.tokens.end..subject.tokens.start)?;
        let is_tangled = units(last)? != units(subject)?
            && (between.is_empty() && is_a_kind && !self.line.names.is_war()
                || between.iter().any(|it| it.text == ":"));
        is_tangled.then_some(last.tokens.start..subject.tokens.end)
    }

    /// The words of a number that is no unit's: "with one ball", "to the best one", and "to age three",
    /// which dictation makes of a square.
    pub(super) fn mere_number(&self, argument: &Argument) -> Option<Range<usize>> {
        let is_strange = |term: &&Term| term.sense == Sense::Social || is_stray(self.line, term);
        let (own, mut terms) = (&argument.tokens, self.line.terms.iter());
        let is_in_words = !self.line.tokens[own.start].is_in_figures();

        let other = match (argument.sense, argument.link) {
            (Sense::Number(_), Link::To) => terms.find(|it| it.tokens.end == own.start),
            (Sense::Number(_), Link::With) if is_in_words => self.rest.first(),
            _ => None,
        };
        other
            .filter(is_strange)
            .map(|it| own.start.min(it.tokens.start)..own.end.max(it.tokens.end))
    }

    /// "To the centre", "on the flanks".
    pub(super) fn is_vague_goal(&self, term: &Term) -> bool {
        let is_a_thing = self.link == Link::To
            && term.tokens.start > 0
            && self.line.tokens[term.tokens.start - 1].text == "the";
        let is_vague =
            is_a_thing || self.line.tokens[term.tokens.start].is_word(PARTS_OF_THE_FIELD);
        let is_last = matches!(self.next(), Sense::Stop | Sense::Comma | Sense::And);
        is_vague
            && is_last
            && matches!(self.link, Link::At | Link::To)
            && !self.clause.has(|sense| matches!(sense, Sense::Square(_) | Sense::Noun(_)))
    }
}
