//! Enters a line's clauses one by one, and notes the first thing that must be asked about.

mod cues;
mod last_look;
mod mentions;
mod second_thoughts;
mod tangles;
mod units;
mod wording;

use super::attempts::{Attempt, Attempts, Target, attempts};
use super::clause::{MAX_ARGUMENTS, Unfit};
use super::clauses::{Argument, Doubt, ParsedClause};
use super::commands::Command;
use super::evidence::{Company, Fit, as_motion, is_heading, is_meant_as_order, without_denial};
use super::names::{Kind, Whose};
use super::places::distance;
use super::sense::{Link, Sense, Verb};
use super::strays;
use super::subjects::{
    Subject, no_such_unit, only_unit_named, only_unit_there, own_units, roll_call, subjects,
};
use super::terms::Tagged;
use super::{OrderList, enter_exactly};
use crate::words::{Mistake, list_or};
use itertools::Itertools;
use std::collections::HashMap;
use std::ops::Range;
use wording::could_mean;
use wording::doubt;
use wording::left_over;
use wording::offering;
use wording::unreadable;

/// The most readings that a question offers.
const MAX_SUGGESTIONS: usize = 3;

const HEDGED: &str = "I cannot tell whether this is meant as an order.";
const ONLY_FORBIDS: &str = "That says what not to do. Say what is to be done instead.";

/// A line as far as it has been read.
pub(super) struct LineReading<L: OrderList> {
    pub list: L,
    /// The line's orders so far. After a question, they are what its first suggestion would give.
    pub orders: Vec<L::Order>,
    pub commands: Vec<Command>,
    pub question: Option<Mistake>,
    /// A suggestion would mislead, as when some order of the line has no reading at all.
    pub offers_nothing: bool,
    pub is_loose: bool,
    /// The line has a command that is plain enough to be all that it says.
    pub has_cue: bool,
    /// The first question about a clause that was taken for talk, in case nothing else comes of the line.
    pub passed_over: Option<Mistake>,
    /// The tokens of each clause that has been entered or asked about.
    pub heeded: Vec<Range<usize>>,
    /// The orders that were given to units by name, which a later clause must not undo unasked.
    named_orders: Vec<L::Order>,
    /// By each unit's key, what the line has told it.
    verbs: HashMap<String, Vec<Verb>>,
    /// The keys of the last clause's units, for a clause with no subject, and whether they were a group.
    last_units: (Vec<String>, bool),
    /// Whether suggestions are followed up. They are not when a suggestion is itself being read.
    follows_suggestions: bool,
}

impl<L: OrderList> LineReading<L> {
    pub fn new(list: L, follows_suggestions: bool) -> Self {
        Self {
            list,
            orders: Vec::new(),
            commands: Vec::new(),
            question: None,
            offers_nothing: false,
            is_loose: false,
            has_cue: false,
            passed_over: None,
            heeded: Vec::new(),
            named_orders: Vec::new(),
            verbs: HashMap::new(),
            last_units: (Vec::new(), false),
            follows_suggestions,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.orders.is_empty() && self.commands.is_empty()
    }

    pub fn is_obeyed(&self) -> bool {
        self.question.is_none() && !self.is_empty()
    }

    /// All that the line has given, in canonical form.
    pub fn given(&self) -> String {
        self.with_commands(&self.orders.iter().join("; "))
    }

    /// Some orders with the line's commands. What is cancelled is so before they are entered.
    pub fn with_commands(&self, orders: &str) -> String {
        let (first, last): (Vec<_>, Vec<_>) =
            self.commands.iter().partition(|it| matches!(it, Command::Cancel(_)));
        let all = [first.iter().join("; "), orders.to_owned(), last.iter().join("; ")];
        all.iter().filter(|words| !words.is_empty()).join("; ")
    }

    pub fn cancel(&mut self, unit: Option<String>) {
        self.list.cancel(unit.as_deref());
        self.orders.retain(|order| self.list.orders().contains(order));
        self.commands.push(Command::Cancel(unit));
    }

    /// Makes the units that have just come into being the subject of what follows.
    pub fn speak_of(&mut self, keys: Vec<String>) {
        self.last_units = (keys, false);
    }

    pub fn read(&mut self, line: &Tagged<'_>, clauses: &[ParsedClause], index: usize) {
        let Some(clause) = without_denial(line, &clauses[index])
            .filter(|clause| clause.arguments.len() <= MAX_ARGUMENTS)
        else {
            return self.forbid(line, &clauses[index]);
        };

        let has_orders = |unit: usize| {
            let key = &line.names.things[unit].key;
            let is_named = |other: &ParsedClause| {
                other.subjects.iter().any(|it| {
                    line.noun_of(it.sense)
                        .is_some_and(|noun| !noun.is_vague && noun.ours(line.names).contains(&unit))
                })
            };
            self.list.orders().iter().any(|order| L::unit_of(order).as_ref() == Some(key))
                || clauses.iter().any(is_named)
        };
        let subjects = subjects(line, &clause, has_orders);

        // Talk often has a word or two of an order in it, and then nothing comes of it.
        let try_as = |clause: &ParsedClause| {
            let mut trial = self.fork();
            let subjects = subjects.clone().map_err(Unfit::from);
            let outcome = subjects.and_then(|subjects| trial.enter(line, clause, subjects));
            (outcome.is_ok() && trial.question == self.question, trial, outcome)
        };
        let (fits, trial, outcome) = match try_as(&clause) {
            (false, ..)
                if let Some(fitting @ (true, ..)) =
                    as_motion(line, &clause).map(|it| try_as(&it)) =>
            {
                fitting
            }
            tried => tried,
        };
        let doubt = doubt(line, &clause);
        let is_clean = fits && doubt.is_none();
        let fit = match outcome {
            _ if fits => Fit::Whole,
            Err(Unfit::OtherForm) => Fit::None,
            _ => Fit::Partial,
        };
        let mut after = match (outcome, &clause.doubt) {
            (_, Some(Doubt::Stranger(_) | Doubt::Some(_) | Doubt::Corrected)) => {
                Self { offers_nothing: true, ..self.fork() }
            }
            (Ok(()), _) => trial,
            (Err(unfit), _) => self.fork().refusing(line, &clause, unfit),
        };
        after.question = after.question.take().or(doubt.map(|doubt| after.about_last_unit(doubt)));

        let company = match () {
            _ if !self.orders.is_empty() => Company::Orders,
            _ if self.has_cue => Company::Command,
            _ => Company::None,
        };
        let is_meant = is_meant_as_order(line, &clause, company, fit);
        if is_clean || is_meant && !is_heading(line, &clause, &clauses[index + 1..]) {
            *self = after;
            self.heeded.push(clause.tokens());
        } else {
            self.is_loose = true;
            self.passed_over = self.passed_over.take().or(after.question);
        }
    }

    fn refusing(mut self, line: &Tagged<'_>, clause: &ParsedClause, unfit: Unfit) -> Self {
        let mistake = match unfit {
            Unfit::Mistake(mistake) => mistake,
            Unfit::OtherForm | Unfit::NoUnit => unreadable(line, clause),
        };
        self.offers_nothing |= mistake.suggestion.is_none() && !clause.subjects.is_empty();
        self.ask(mistake);
        self
    }

    fn fork(&self) -> Self {
        Self {
            list: self.list.clone(),
            orders: self.orders.clone(),
            commands: self.commands.clone(),
            question: self.question.clone(),
            named_orders: self.named_orders.clone(),
            verbs: self.verbs.clone(),
            last_units: self.last_units.clone(),
            passed_over: self.passed_over.clone(),
            heeded: self.heeded.clone(),
            ..*self
        }
    }

    fn about_last_unit(&self, mistake: Mistake) -> Mistake {
        match &self.last_units.0[..] {
            [unit] => mistake.about(unit),
            _ => mistake,
        }
    }

    /// "Don't charge with 3" is no order, but its writer must not think that it was taken for one.
    fn forbid(&mut self, line: &Tagged<'_>, clause: &ParsedClause) {
        let units = subjects(line, clause, |_| false).unwrap_or_default();
        let keys = units
            .iter()
            .flat_map(Subject::units)
            .map(|&unit| line.names.things[unit].key.clone())
            .collect_vec();
        let keys = if clause.subjects.is_empty() { self.last_units.0.clone() } else { keys };
        self.is_loose = true;

        // In "advance, but don't charge" the order that is given says it all.
        let is_told_otherwise = |key: &String| {
            self.verbs.get(key).map_or(clause.has_sequel, |verbs| {
                !verbs
                    .iter()
                    .any(|verb| *verb == clause.verb || verb.is_motion() && clause.verb.is_motion())
            })
        };
        // Troops fire and fight unbidden, but go nowhere that they are not sent.
        let is_needless = clause.arguments.is_empty()
            || keys.iter().all(|key| self.verbs.contains_key(key))
                && !self.orders.is_empty()
                && clause.verb != Verb::Bare
                && (clause.verb.is_motion()
                    || matches!(
                        clause.verb,
                        Verb::Give | Verb::Storm | Verb::Charge | Verb::Leave
                    ));
        if !keys.is_empty() && keys.iter().all(is_told_otherwise) && is_needless {
            self.heeded.push(clause.tokens());
            return self.speak_of(keys);
        }

        if let Some(first) = keys.first().filter(|_| clause.verb != Verb::Bare) {
            let mistake = Mistake::new(ONLY_FORBIDS).about(first);
            let is_free = !self.verbs.contains_key(first) && clause.verb != Verb::Hold;
            self.ask(if is_free {
                mistake.suggest(keys.iter().map(|key| format!("{key} halt")).join("; "))
            } else {
                mistake
            });
        }
    }

    /// Notes a question, and goes on as if its first suggestion had been accepted.
    fn ask(&mut self, mut mistake: Mistake) {
        let suggested = mistake.suggestion.as_deref().filter(|_| self.follows_suggestions);
        match suggested.and_then(|suggestion| enter_exactly(&self.list, suggestion)) {
            Some((list, orders)) if !orders.is_empty() => {
                mistake.suggestion = Some(orders.iter().join("; "));
                self.orders
                    .retain(|order| list.orders().contains(order) && !orders.contains(order));
                self.orders.extend(orders);
                self.list = list;
            }
            Some(_) => {}
            None => (mistake.suggestion, mistake.alternatives) = (None, Vec::new()),
        }
        self.question.get_or_insert(mistake);
    }

    fn enter(
        &mut self,
        line: &Tagged<'_>,
        clause: &ParsedClause,
        subjects: Vec<Subject>,
    ) -> Result<(), Unfit> {
        if matches!(clause.verb, Verb::Cancel | Verb::Repeat) {
            return self.enter_command(line, clause, &subjects);
        }
        if !subjects.is_empty() {
            return self.enter_for_all(line, clause, &subjects);
        }

        let found = attempts(
            &self.list,
            line,
            clause,
            Target { unit: None, units: &[], earlier_verbs: &[] },
        );
        if !found.legal.is_empty() || !matches!(found.failure, Some(Unfit::NoUnit)) {
            return self.settle(line, found, None, false);
        }

        let is_definite = clause.has(|sense| {
            matches!(sense, Sense::Square(_))
                || line.noun_of(sense).is_some_and(|noun| noun.is_named)
        });
        let (keys, is_group) = &self.last_units;
        let is_ours = |unit: &usize| line.names.things[*unit].is(Kind::Unit, Whose::Ours);
        let units = keys
            .iter()
            .filter_map(|key| {
                line.names.things.iter().positions(|thing| thing.key == *key).find(is_ours)
            })
            .collect_vec();
        match units[..] {
            [] if let Some(unit) =
                only_unit_named(line, clause).or_else(|| only_unit_there(line, clause)) =>
            {
                self.is_loose = true;
                self.enter_for_all(line, clause, &[Subject::Each(vec![unit])])
            }
            [] => match self.able_units(line, clause)[..] {
                // Only one unit could be meant.
                [(unit, _)]
                    if clause.leads
                        && clause.strays.is_empty()
                        && is_definite
                        && clause.verb != Verb::Bare =>
                {
                    self.is_loose = true;
                    self.enter_for_all(line, clause, &[Subject::Each(vec![unit])])
                }
                ref able => Err(offering(
                    Mistake::new(format!(
                        "Say which of your units is meant. {}",
                        roll_call(line.names)
                    )),
                    able.iter().map(|(_, it)| it),
                )
                .into()),
            },
            _ if *is_group => self.enter_for_all(line, clause, &[Subject::Group(units)]),
            _ => self.enter_for_all(line, clause, &[Subject::Each(units)]),
        }
    }

    fn enter_command(
        &mut self,
        line: &Tagged<'_>,
        clause: &ParsedClause,
        subjects: &[Subject],
    ) -> Result<(), Unfit> {
        let things = &line.names.things;
        let mut keys = subjects
            .iter()
            .flat_map(Subject::units)
            .map(|&unit| things[unit].key.clone())
            .collect_vec();
        if let Some(Subject::OneOf(units)) =
            subjects.iter().find(|subject| matches!(subject, Subject::OneOf(_)))
        {
            return Err(could_mean(units.iter().map(|&unit| &things[unit].label)).into());
        }

        // "Forget the charge, have the Legion take the tavern" has a new order in it.
        let is_a_goal = |it: &&Argument| {
            it.link == Link::None
                && line.noun(it.sense).is_some_and(|noun| noun.is_likely_a_place(line.names))
        };
        if let Some(goal) = clause.arguments.iter().find(is_a_goal) {
            return Err(Mistake::new(left_over(line, &goal.tokens)).into());
        }

        // "Cancel the order for 1", "cancel ally blue".
        let nouns = clause
            .arguments
            .iter()
            .filter_map(|argument| line.noun_of(argument.sense))
            .filter(|_| subjects.is_empty());
        let named = nouns.filter_map(|noun| {
            noun.best(line.names, |thing| thing.whose == Whose::Ours || thing.kind == Kind::Army)
                .into_iter()
                .exactly_one()
                .ok()
        });
        keys.extend(named.map(|thing| things[thing].key.clone()));

        self.last_units = (keys.clone(), false);
        match clause.verb {
            Verb::Repeat => self.commands.push(Command::Repeat(keys)),
            _ if keys.is_empty() => {
                return Err(Mistake::new(
                    "Nothing was cancelled. Name one of your units, or write \"cancel all\".",
                )
                .into());
            }
            // "Cancel Stark's march" is about the one under way, if this sheet has no other.
            _ if line.tokens.iter().any(|token| token.is_word(&["march", "move"]))
                && !clause.has_sequel
                && !self
                    .list
                    .orders()
                    .iter()
                    .filter_map(L::unit_of)
                    .any(|key| keys.contains(&key)) =>
            {
                let halt = ParsedClause {
                    subjects: clause.subjects.clone(),
                    ..ParsedClause::new(Verb::Hold)
                };
                return self.enter_for_all(line, &halt, subjects);
            }
            _ => keys.iter().for_each(|key| self.cancel(Some(key.clone()))),
        }
        Ok(())
    }

    /// An order that was given by name in this line, and that an attempt would replace unasked.
    fn undone_by(&self, attempt: &Attempt<L>) -> Option<&L::Order> {
        self.named_orders
            .iter()
            .find(|order| !attempt.amends && !attempt.list.orders().contains(order))
    }

    /// Takes the one reading that there is, or the first of several with a question about it.
    fn settle(
        &mut self,
        line: &Tagged<'_>,
        found: Attempts<L>,
        unit: Option<&String>,
        is_group: bool,
    ) -> Result<(), Unfit> {
        let about = |mistake: Mistake| Mistake { unit: mistake.unit.or(unit.cloned()), ..mistake };
        let Some(first) = found.legal.first() else {
            return Err(match found.failure.unwrap_or(Unfit::OtherForm) {
                Unfit::Mistake(mistake) => about(mistake).into(),
                unfit => unfit,
            });
        };

        let question = match (&first.left_over, self.undone_by(first)) {
            _ if found.legal.len() > 1 => Some(Mistake::new("That could mean several things.")),
            (Some(words), _) => Some(Mistake::new(left_over(line, words))),
            (None, Some(undone)) => Some(Mistake::new(format!(
                "This would undo \"{undone}\", which the same line orders. Choose one of them."
            ))),
            (None, None) => None,
        };
        if let Some(question) = question {
            let mut question = offering(about(question), found.legal.iter());
            question.alternatives.extend(self.undone_by(first).map(ToString::to_string));
            self.question.get_or_insert(question);
        }

        self.is_loose |= found.is_inferred;
        let Some(Attempt { list, orders, .. }) = found.legal.into_iter().next() else {
            return Ok(());
        };
        if !is_group {
            self.named_orders.extend(orders.iter().cloned());
        }
        self.orders.retain(|order| !orders.contains(order));
        self.orders.extend(orders);

        for orders in [&mut self.orders, &mut self.named_orders] {
            orders.retain(|order| list.orders().contains(order));
        }
        self.list = list;
        Ok(())
    }
}
