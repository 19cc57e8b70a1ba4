//! One clause for one unit, as a game's forms of order see it.

mod objects;

use super::clauses::{Argument, ParsedClause};
use super::names::{Kind, Names, Thing, Whose};
use super::noun::Noun;
use super::places::distance;
use super::sense::{Condition, Direction, Link, Manner, Quantity, Sense, Verb};
use super::terms::Tagged;
use crate::board::Square;
use crate::words::Mistake;
use itertools::Itertools;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ops::Range;

/// Why a form makes no order of a clause.
#[derive(Debug)]
pub enum Unfit {
    /// It is not this form. Another may take it.
    OtherForm,
    /// It is this form, and does not say which unit is meant.
    NoUnit,
    Mistake(Mistake),
}

impl From<Mistake> for Unfit {
    fn from(mistake: Mistake) -> Self {
        Unfit::Mistake(mistake)
    }
}

pub type Built<O> = Result<Vec<O>, Unfit>;

/// One form of order in a game whose view is `V`: how `help` shows it, and how a clause becomes it.
pub struct Form<V, O> {
    /// Each canonical example, and what it does.
    pub help: &'static [(&'static str, &'static str)],
    pub verbs: &'static [Verb],
    /// It is given the orders before this one. It need not check that its own are legal.
    pub build: fn(&V, &[O], &Clause<'_>) -> Built<O>,
}

/// The orders that the first form to fit makes of a clause.
pub fn build<V, O>(forms: &[Form<V, O>], view: &V, earlier: &[O], clause: &Clause<'_>) -> Built<O> {
    for form in forms.iter().filter(|form| form.verbs.contains(&clause.verb())) {
        match (form.build)(view, earlier, clause) {
            Err(Unfit::OtherForm) => clause.used.set(0),
            built => return built,
        }
    }
    Err(Unfit::OtherForm)
}

/// A form takes from it the parts that it can use, and the reader asks about any that are left.
/// Where a part can mean several things, the reader calls the form once for each.
pub struct Clause<'a> {
    pub(super) line: &'a Tagged<'a>,
    pub(super) parsed: &'a ParsedClause,
    pub(super) unit: Option<usize>,
    /// All the units that the clause is for.
    pub(super) units: &'a [usize],
    /// What earlier clauses of this line have told this unit by name.
    pub(super) earlier_verbs: &'a [Verb],
    /// Which option to take at each choice, and the first beyond those.
    pub(super) choices: &'a [usize],
    /// How many options each choice has had.
    pub(super) options: RefCell<Vec<usize>>,
    /// A bit for each argument that has been taken, and the two highest for the condition and the unit.
    pub(super) used: Cell<u64>,
    pub(super) amends: Cell<bool>,
    pub(super) is_inferred: Cell<bool>,
}

const CONDITION: u64 = 1 << 63;
const UNIT: u64 = 1 << 62;
pub(super) const MAX_ARGUMENTS: usize = 60;

impl<'a> Clause<'a> {
    pub fn verb(&self) -> Verb {
        self.parsed.verb
    }

    pub fn names(&self) -> &'a Names {
        self.line.names
    }

    pub fn unit(&self) -> Result<&'a Thing, Unfit> {
        self.subject().ok_or(Unfit::NoUnit)
    }

    pub fn subject(&self) -> Option<&'a Thing> {
        self.mark(UNIT);
        self.unit.map(|unit| &self.names().things[unit])
    }

    /// All the units that the clause is for, for a form that takes them together. Such a form
    /// gives its orders for the first of them, and none for the rest.
    pub fn units(&self) -> Vec<&'a Thing> {
        self.mark(UNIT);
        self.units.iter().map(|&unit| &self.names().things[unit]).collect()
    }

    /// For any other, the whole clause counts as used.
    pub fn is_first_unit(&self) -> bool {
        let is_first = self.unit == self.units.first().copied();
        self.mark(if is_first { 0 } else { u64::MAX });
        is_first
    }

    /// Whether it is spoken to "all", or to a kind of troops.
    pub fn is_for_group(&self) -> bool {
        self.subject_nouns().any(|noun| noun.is_group())
    }

    /// Whether it only says that others are left alone, as in "nobody moves except 3".
    pub fn is_background(&self) -> bool {
        !self.parsed.except.is_empty()
            && self.subject_nouns().any(|noun| noun.quantity == Quantity::Nobody)
    }

    /// Whether any of these words is in the clause's own parts of the line.
    pub fn has_word(&self, words: &[&str]) -> bool {
        let own = self.parsed.tokens();
        let parts = self.line.parts.iter().map(|part| self.line.tokens_of(part));
        let mut tokens = parts.filter(|it| it.start < own.end && own.start < it.end).flatten();
        tokens.any(|at| self.line.tokens[at].is_word(words))
    }

    /// Whether the line has this square, in any of its parts.
    pub fn line_names(&self, square: Square) -> bool {
        self.line.terms.iter().any(|term| term.sense == Sense::Square(square))
    }

    pub fn has_link(&self, link: Link) -> bool {
        self.parsed.arguments.iter().any(|argument| argument.link == link)
    }

    pub fn is_for_the_rest(&self) -> bool {
        self.subject_nouns().any(|noun| noun.quantity == Quantity::Rest)
    }

    /// "Rest no change" stops no march.
    pub fn leaves_the_rest_alone(&self) -> bool {
        self.is_for_the_rest() && self.has_word(&["change", "changes", "unchanged"])
    }

    pub fn has_exceptions(&self) -> bool {
        !self.parsed.except.is_empty()
    }

    /// Says that the orders go beyond the words, so that their writer should see them first.
    pub fn infer(&self) {
        self.is_inferred.set(true);
    }

    /// Whether an earlier clause of the line has told this unit one of these.
    pub fn follows(&self, verbs: &[Verb]) -> bool {
        self.earlier_verbs.iter().any(|verb| verbs.contains(verb))
    }

    /// Whether an earlier clause of the line has given this unit any order.
    pub fn continues(&self) -> bool {
        !self.earlier_verbs.is_empty()
    }

    /// Whether it goes on from the clause before, without naming its unit again.
    pub fn is_sequel(&self) -> bool {
        self.continues() && self.parsed.subjects.is_empty()
    }

    /// Whether the next clause goes on from this one.
    pub fn has_sequel(&self) -> bool {
        self.parsed.has_sequel
    }

    /// Says that these orders are meant to replace those of an earlier clause, which they include.
    pub fn amend(&self) {
        self.amends.set(true);
    }

    /// A copy to try a reading on, which takes nothing from this one.
    pub fn trial(&self) -> Self {
        Self {
            options: self.options.clone(),
            used: self.used.clone(),
            amends: self.amends.clone(),
            is_inferred: self.is_inferred.clone(),
            ..*self
        }
    }

    /// One of several things that the clause could mean. The options must not be empty.
    pub fn choose<T: Clone>(&self, options: &[T]) -> T {
        let mut made = self.options.borrow_mut();
        let choice = self.choices.get(made.len()).copied().unwrap_or(0);
        made.push(options.len());
        options[choice].clone()
    }

    pub fn manner(&self, manner: Manner) -> bool {
        self.take_all(|argument| (argument.sense == Sense::Manner(manner)).then_some(()))
            .pop()
            .is_some()
    }

    /// The deployments for a melee, by their canonical names.
    pub fn formations(&self) -> Vec<&'static str> {
        // In "square the first time, and line the second" no regiment is meant.
        let is_a_turn = |argument: &Argument| {
            self.line.tokens[argument.tokens.end - 1].is_word(&["first", "second", "third"])
        };
        self.disregard(|argument| {
            self.parsed.subjects.is_empty() && self.unit.is_none() && is_a_turn(argument)
        });
        self.take_all(|argument| match argument.sense {
            Sense::Manner(Manner::Formation(name)) => Some(name),
            _ => None,
        })
    }

    /// Takes the condition, if it is this one.
    pub fn condition(&self, wanted: Condition) -> bool {
        let is_it =
            self.parsed.condition.as_ref().is_some_and(|(condition, _)| *condition == wanted);
        self.mark(if is_it { CONDITION } else { 0 });
        is_it
    }

    /// Takes an "until ...", for an order that stands until it is changed.
    pub fn until(&self) {
        let words =
            self.parsed.condition.as_ref().map(|(_, tokens)| &self.line.tokens[tokens.start]);
        if words.is_some_and(|first| first.is_word(&["until", "till", "til", "untill"])) {
            self.mark(CONDITION);
        }
    }

    /// Whether the clause names a unit of its own.
    pub fn has_subject(&self) -> bool {
        !self.parsed.subjects.is_empty()
    }

    pub fn has_subject_like_an_object(&self) -> bool {
        self.parsed.has_subject_like_an_object(self.line)
    }

    pub fn direction(&self) -> Option<Direction> {
        self.take(|argument| match argument.sense {
            Sense::Direction(direction) if argument.link == Link::None => Some(direction),
            _ => None,
        })
    }

    /// Takes a direction if it is one of these.
    pub fn is_toward(&self, wanted: &[Direction]) -> bool {
        let is_it = |argument: &Argument| matches!(argument.sense, Sense::Direction(direction) if wanted.contains(&direction));
        self.take(|argument| is_it(argument).then_some(())).is_some()
    }

    pub fn distance(&self) -> Option<u32> {
        self.take(|argument| match argument.sense {
            Sense::Distance(squares) => Some(squares),
            Sense::Manner(Manner::Somewhat) if !self.is_for_group() => Some(1),
            _ => None,
        })
    }

    pub fn has_distance(&self) -> bool {
        self.parsed.has(|sense| matches!(sense, Sense::Distance(_)))
    }

    /// So many men.
    pub fn count(&self) -> Option<u32> {
        self.take(|argument| match argument.sense {
            Sense::Count(men) => Some(men),
            _ => None,
        })
    }

    /// A name for something new, as it was typed.
    pub fn new_name(&self) -> Option<&'a str> {
        self.take(|argument| {
            (argument.sense == Sense::NewName).then(|| self.line.quote(&argument.tokens))
        })
    }

    /// Takes words that name nothing, after one of these links.
    pub fn unknown_name(&self, links: &[Link]) -> Option<&'a str> {
        self.take(|argument| {
            (argument.sense == Sense::Unknown && links.contains(&argument.link))
                .then(|| self.line.quote(&argument.tokens))
        })
    }

    /// Takes every part that passes a test, as one that adds nothing to the order.
    pub(super) fn disregard(&self, is_idle: impl Fn(&Argument) -> bool) {
        self.take_all(|argument| is_idle(argument).then_some(()));
    }

    pub(super) fn noun_after(&self, argument: &Argument, links: &[Link]) -> Option<Cow<'a, Noun>> {
        self.line.noun_of(argument.sense).filter(|_| links.contains(&argument.link))
    }

    /// The nearest come first, since they are the likeliest.
    pub(super) fn choose_nearest(&self, noun: &Noun, mut things: Vec<usize>) -> &'a Thing {
        let all = &self.names().things;
        let here = self.unit.and_then(|unit| all[unit].square);
        let gap = |thing: &usize| {
            here.zip(all[*thing].square).map_or(u32::MAX, |(here, there)| distance(here, there))
        };

        things.sort_by_key(gap);
        if noun.is_nearest {
            things = things.into_iter().min_set_by_key(gap);
        }
        &all[self.choose(&things)]
    }

    fn subject_nouns(&self) -> impl Iterator<Item = &'a Noun> {
        self.parsed.subjects.iter().filter_map(|subject| self.line.noun(subject.sense))
    }

    fn mark(&self, bits: u64) {
        self.used.set(self.used.get() | bits);
    }

    fn unused(&self) -> impl Iterator<Item = (usize, &'a Argument)> + use<'a, '_> {
        self.parsed.arguments.iter().enumerate().filter(|(at, _)| self.used.get() & (1 << at) == 0)
    }

    /// The first unused argument that `read` makes something of.
    pub(super) fn take<T>(&self, read: impl Fn(&'a Argument) -> Option<T>) -> Option<T> {
        let (at, found) = self.unused().find_map(|(at, argument)| Some((at, read(argument)?)))?;
        self.mark(1 << at);
        Some(found)
    }

    pub(super) fn take_all<T>(&self, read: impl Fn(&'a Argument) -> Option<T>) -> Vec<T> {
        std::iter::from_fn(|| self.take(&read)).collect()
    }

    /// The first words that matter and that no form has used.
    pub(super) fn left_over(&self) -> Option<Range<usize>> {
        let is_idle = |argument: &Argument| match argument.sense {
            Sense::It | Sense::They | Sense::There => true,
            Sense::Manner(Manner::Somewhat) => self.verb() == Verb::Hold,
            Sense::Direction(Direction::Back) => {
                self.verb() == Verb::Hold && !self.names().is_rug()
            }
            Sense::Manner(manner) => {
                matches!(manner, Manner::Likewise | Manner::InPlace | Manner::ToTheLast)
            }
            Sense::Direction(direction) => {
                matches!(direction, Direction::Up | Direction::Down | Direction::Around)
            }
            Sense::Noun(noun) => {
                // "His men", and "with all your Legion" to Lee.
                let noun = &self.line.nouns[noun];
                let is_with_it = self.unit.is_some_and(|unit| {
                    noun.is_likely(self.names(), |thing| {
                        thing.kind == Kind::Regiment
                            && thing.place == self.names().things[unit].place
                    })
                });
                let is_itself = noun.is_named
                    && self.unit.is_some_and(|unit| noun.ours(self.names()) == [unit]);
                (noun.is_vague || is_itself) && matches!(argument.link, Link::None | Link::With)
                    || is_with_it && argument.link == Link::With
            }
            _ => false,
        };
        let condition = self
            .parsed
            .condition
            .iter()
            .filter(|_| self.used.get() & CONDITION == 0)
            .map(|(_, tokens)| tokens);
        let subject = self
            .parsed
            .subjects
            .first()
            .filter(|_| self.used.get() & UNIT == 0 && !self.is_for_group());
        let arguments =
            self.unused().map(|(_, argument)| argument).filter(|argument| !is_idle(argument));

        condition.chain(arguments.chain(subject).map(|argument| &argument.tokens)).next().cloned()
    }
}
