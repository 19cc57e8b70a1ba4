//! The one reader of English, for every game and for the commands that all games have.
//!
//! It matches no grammar. It finds what a line names, builds the orders that could be meant, and
//! lets the position rule out what it can. In turn:
//!
//! 1. `tokens` cuts the line up, and `terms` gives each word a sense, from the `vocabulary` and the game's `names`.
//! 2. `mood` sets talk aside, and `commands` finds phrases such as "more time".
//! 3. `clauses` gathers the rest into who is to do what, and `ellipsis` completes those.
//! 4. `verdict` hands each `clause` to the game's forms of order, once for each unit and reading.
//!
//! The result of a game on a real table is no order, and `results` takes it out of a line first.

mod attempts;
mod clause;
mod clauses;
mod commands;
mod conditions;
mod context;
mod cues;
mod dates;
mod dispatches;
mod ellipsis;
mod everyday;
mod evidence;
mod expectation;
mod index;
mod letterhead;
mod letters;
mod lexicon;
mod misgivings;
mod mood;
mod names;
mod noun;
mod noun_phrases;
mod places;
mod qualifiers;
mod questions;
mod results;
mod sealed_list;
mod sense;
mod spelling;
mod strays;
mod subjects;
mod terms;
mod tokens;
mod umpire;
mod verdict;
mod vocabulary;
mod weighing;

pub use clause::{Built, Clause, Form, Unfit, build};
pub use commands::Command;
pub use dates::{DayOfReturn, day_of_return};
pub use dispatches::dispatch_opening;
pub use expectation::{NO_ORDERS, words_of_orders};
pub use letters::{LetterOpening, letter_opening};
pub use misgivings::OF_MISGIVINGS;
pub use names::{Alias, Kind, Names, Thing, Topic, Whose};
pub use places::Stop;
pub use questions::{Pointer, pointer};
pub use results::{Table, retreat_named};
pub use sense::{Condition, Direction, Feature, Link, Manner, Verb};
pub use umpire::{UmpireOrder, read_umpire};
pub use weighing::signs_of_line;

use super::Mistake;
use crate::board::Fact;
use clauses::ParsedClause;
use commands::Cue;
use cues::Cued;
use itertools::Itertools;
use mood::Mood;
use std::{fmt::Display, rc::Rc};
use terms::Tagged;
use verdict::LineReading;

/// No order is so long, and a pasted essay need not be searched for one.
pub const MAX_LINE_LENGTH: usize = 1_000;
const MAX_CLAUSES: usize = 60;

/// The verdict on a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading<O> {
    Obey(Obeyed<O>),
    /// It is meant as an order, and has several readings, or none that uses all of it.
    Ask(Mistake),
    Chatter,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obeyed<O> {
    pub orders: Vec<O>,
    pub commands: Vec<Command>,
    /// It strays from the words of the manual, so its writer should see how it was taken.
    pub is_loose: bool,
}

impl<O> Reading<O> {
    pub fn map<New>(self, convert: impl Fn(&O) -> New) -> Reading<New> {
        match self {
            Reading::Obey(Obeyed { orders, commands, is_loose }) => Reading::Obey(Obeyed {
                orders: orders.iter().map(convert).collect(),
                commands,
                is_loose,
            }),
            Reading::Ask(mistake) => Reading::Ask(mistake),
            Reading::Chatter => Reading::Chatter,
        }
    }
}

/// What the reader needs of a game: one seat's orders for one step.
pub trait OrderList: Clone {
    type Order: Clone + Display + PartialEq;

    /// What the seat can name, the units that its orders so far create included.
    fn names(&self) -> Rc<Names>;

    /// What the game's forms make of a clause.
    fn build(&self, clause: &Clause<'_>) -> Built<Self::Order>;

    /// The order that reports a fact from a real table.
    fn order_of_fact(&self, fact: Fact) -> Option<Self::Order>;

    fn orders(&self) -> &[Self::Order];

    /// Enters an order if it is legal, in place of any that it replaces.
    fn add(&mut self, order: Self::Order) -> Result<(), Mistake>;

    /// Strikes out the orders of the unit with this key, or all orders.
    fn cancel(&mut self, unit: Option<&str>);

    /// The key of the unit that an order is for.
    fn unit_of(order: &Self::Order) -> Option<String>;

    /// Of the orders that one clause gives to several units, the lowest is entered first.
    fn precedence(&self, order: &Self::Order) -> i32;
}

/// Reads a line, and enters its orders if they are to be obeyed. A game's order entry calls it.
///
/// ```
/// use fieldpost::{board::Seat, games::REGISTRY, words::Reading};
///
/// let scenario = REGISTRY.scenario(REGISTRY.built_in("hudson-1777")?)?;
/// let war = scenario.start(&scenario.usual_seats(), &scenario.options)?;
/// let mut entry = war.order_entry(&Seat::new("american"));
///
/// assert_eq!(entry.read("Should Schuyler fall back?"), Reading::Chatter);
/// assert!(matches!(entry.read("Somebody march to Albany"), Reading::Ask(_)));
/// entry.read("Please have Schuyler fall back on Albany");
/// assert_eq!(entry.lines(), ["march Schuyler to Albany"]);
/// # anyhow::Ok(())
/// ```
pub fn read<L: OrderList>(list: &mut L, typed: &str) -> Reading<L::Order> {
    let typed = typed.trim();
    if typed.len() > MAX_LINE_LENGTH {
        return Reading::Chatter;
    }

    results::read(list, typed).unwrap_or_else(|| read_orders(list, typed))
}

fn read_orders<L: OrderList>(list: &mut L, typed: &str) -> Reading<L::Order> {
    let reading = read_numbered(list, typed);
    match reading.question.clone() {
        Some(question) => Reading::Ask(with_legal_suggestions(list, &reading, question)),
        None if reading.is_empty() => Reading::Chatter,
        None => {
            // "Cancel that storm, he can besiege" has nothing to strike out on an empty sheet.
            let is_idle = |command: &Command| {
                matches!(command, Command::Cancel(Some(_)))
                    && list.orders().is_empty()
                    && !reading.orders.is_empty()
            };
            let commands =
                reading.commands.iter().filter(|command| !is_idle(command)).cloned().collect();

            *list = reading.list;
            Reading::Obey(Obeyed { orders: reading.orders, commands, is_loose: reading.is_loose })
        }
    }
}

/// The commands in a line from somebody who has no troops, such as a watcher.
pub fn commands_in(typed: &str) -> Vec<Command> {
    let names = Names::default();
    let (_, cues, _) =
        parse(&Tagged::new(&typed[..typed.floor_char_boundary(MAX_LINE_LENGTH)], &names));
    let command = |cue: Cue| match cue.cued {
        Cued::Says(command) => Some(command.clone()),
        Cued::Order(_) => None,
    };
    cues.into_iter().filter_map(command).collect()
}

/// The one thing of some sort that these words name, or whose key they are.
pub fn find(names: &Names, typed: &str, sort: impl Fn(&Thing) -> bool) -> Option<Thing> {
    if let Some(thing) = names.things().find(|thing| thing.key == typed && sort(thing)) {
        return Some(thing.clone());
    }

    let line = Tagged::new(typed, names);
    let mut nouns = line
        .terms
        .iter()
        .filter(|term| !matches!(term.sense, sense::Sense::Article | sense::Sense::Title))
        .map(|term| line.noun_of(term.sense));

    let noun = nouns.next()??;
    let thing =
        noun.best(names, sort).into_iter().exactly_one().ok().filter(|_| nouns.next().is_none())?;
    Some(names.things[thing].clone())
}

/// Why a name could not be told from the words of an order, if it could not.
pub fn clashes_with_orders(name: &str) -> Option<String> {
    let mut names = Names::default();
    names.add(Thing::new(Kind::Unit, Whose::Ours, name, name));

    let typed = format!("{name} halt");
    let line = Tagged::new(&typed, &names);
    let is_found = matches!(&line.terms[..], [first, _] if line.noun(first.sense).is_some_and(|noun| noun.is_named));
    (!is_found)
        .then(|| format!("\"{name}\" is made of the words of the orders, so it cannot be a name"))
}

/// In "3. forward" the 3 is a unit, and in "1. move 3 to H4" it numbers a list.
fn read_numbered<L: OrderList>(list: &L, typed: &str) -> LineReading<L> {
    let body = typed.trim_start_matches(|c: char| !c.is_alphanumeric());
    let (digits, rest) = body.split_at(body.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let Some(rest) = rest
        .strip_prefix(['.', ')'])
        .filter(|rest| !digits.is_empty() && rest.contains(char::is_alphabetic))
    else {
        return read_line(list, typed, true);
    };

    let (as_item, as_unit) =
        (read_line(list, rest, true), read_line(list, &format!("{digits} {rest}"), true));

    // "3. forward 2" is two steps, and no order to company 2.
    let starts_with_way = Tagged::new(rest, &list.names())
        .terms
        .first()
        .is_some_and(|first| matches!(first.sense, sense::Sense::Direction(_)));

    if as_unit.is_obeyed() && (!as_item.is_obeyed() || starts_with_way)
        || !as_item.is_obeyed() && as_item.question.is_none()
    {
        as_unit
    } else {
        as_item
    }
}

fn read_line<L: OrderList>(list: &L, typed: &str, follows_suggestions: bool) -> LineReading<L> {
    let mut reading = LineReading::new(list.clone(), follows_suggestions);
    let mut done = 0;

    // An order may create a unit that the rest of its line names, and the line is then tagged afresh.
    loop {
        let names = reading.list.names();
        let line = Tagged::new(typed, &names);
        let (clauses, cues, is_loose) = parse(&line);

        if done == 0 {
            reading.is_loose = is_loose;
            reading.has_cue = cues.iter().any(|cue| {
                !cue.has_order
                    && !matches!(
                        cue.cued,
                        Cued::Says(Command::Ready | Command::Yes | Command::Preview)
                    )
            });
            cues.iter()
                .filter(|cue| cue.cued == Cued::Says(&Command::Cancel(None)))
                .take(1)
                .for_each(|_| reading.cancel(None));
        }

        let mut created = Vec::new();
        while done < clauses.len().min(MAX_CLAUSES) && created.is_empty() {
            reading.read(&line, &clauses, done);
            done += 1;

            let now = reading.list.names();
            if !Rc::ptr_eq(&now, &names) {
                let units = now.things().filter(|thing| thing.is(Kind::Unit, Whose::Ours));
                created = units
                    .filter(|new| names.things().all(|old| old.key != new.key))
                    .map(|new| new.key.clone())
                    .collect();
            }
        }

        if created.is_empty() || done >= clauses.len() {
            reading.read_cues(&line, &cues);

            reading.weigh(&line);
            reading.heed_misgivings(&line);
            return reading;
        }
        // "Detach 3 as Lee and march to Camden" is for Lee, but "leave 3 here and march" for the rest.
        if clauses[done - 1].verb != Verb::Leave {
            reading.speak_of(created);
        }
    }
}

/// A line's clauses and cues, and whether it has talk or loose words besides.
fn parse(line: &Tagged<'_>) -> (Vec<ParsedClause>, Vec<Cue>, bool) {
    let mut parts = line.parts.clone();
    let mut cues = Vec::new();
    let mut is_loose = false;

    for (part, cue) in parts.iter_mut().zip(line.cues()) {
        // A slash or a dash parts two orders, but not "Europe/Paris" or "UTC+2".
        let is_after_zone =
            cues.last().is_some_and(|cue: &Cue| cue.cued == Cued::Says(&Command::Timezone));
        let first = line.terms[part.terms.start].tokens.start;
        let is_joined = line.quote(&(first.saturating_sub(1)..first + 1)).contains(['/', '-', '+']);

        match cue.clone() {
            _ if is_after_zone && is_joined => part.mood = Mood::Statement,
            Some(cue) => {
                if !cue.has_order {
                    part.mood = Mood::Statement;
                }
                is_loose |= cue.has_order;
                cues.push(cue);
            }
            None => {
                is_loose |= part.mood.is_talk()
                    || line.terms[part.terms.clone()].iter().any(|term| term.is_loose)
            }
        }
    }

    if letterhead::is_letterhead(line) && cues.is_empty() {
        return (Vec::new(), cues, is_loose);
    }

    let clauses = match sealed_list::sealed_list(line) {
        Some(list) => vec![list],
        None => ellipsis::complete(line, clauses::clauses(line, &parts)),
    };
    (clauses, cues, is_loose)
}

/// The list with a suggestion entered, and the suggestion's orders, if it is obeyed as it stands.
fn enter_exactly<L: OrderList>(list: &L, suggestion: &str) -> Option<(L, Vec<L::Order>)> {
    let reading = read_line(list, suggestion, false);
    reading.is_obeyed().then_some((reading.list, reading.orders))
}

/// Makes a question's suggestions stand for its whole line, and keeps only those that would be obeyed.
fn with_legal_suggestions<L: OrderList>(
    list: &L,
    reading: &LineReading<L>,
    question: Mistake,
) -> Mistake {
    let whole = reading.orders.iter().join("; ");
    let first = question.suggestion.clone();

    // A date or a zone is in the line alone, and "yes" would lose it.
    let has_details =
        reading.commands.iter().any(|it| matches!(it, Command::Away | Command::Timezone));

    let suggestions = match &first {
        _ if reading.offers_nothing || has_details => Vec::new(),
        _ if whole.is_empty() => first.iter().chain(&question.alternatives).cloned().collect(),
        Some(first) if whole.contains(first) => {
            let all = [first].into_iter().chain(&question.alternatives);
            all.map(|it| reading.with_commands(&whole.replacen(first, it, 1))).collect()
        }
        _ => vec![reading.given()],
    };

    let mut legal = suggestions
        .into_iter()
        .unique()
        .filter(|suggestion| enter_exactly(list, suggestion).is_some());
    Mistake { suggestion: legal.next(), alternatives: legal.collect(), ..question }
}
