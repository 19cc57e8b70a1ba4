//! Gathers a line's terms into clauses: who is to do what, with what.

mod numbers;
mod pronouns;
mod roles;
mod unknown;
mod verbs;

use super::mood::{Mood, Part, is_joint};
use super::names::{Kind, Whose};
use super::noun::Noun;
use super::sense::{Condition, Direction, Link, Manner, Quantity, Sense, Tense, Verb};
use super::strays::is_stray;
use super::terms::{Tagged, Term};
use std::borrow::Cow;
use std::ops::Range;

/// A bare number above this is never a distance.
const MAX_BARE_DISTANCE: u32 = 9;

const PARTS_OF_THE_FIELD: &[&str] = &[
    "flank", "flanks", "wing", "wings", "centre", "center", "middle", "front", "rear", "side",
    "edge", "corner", "top", "bottom",
];

/// A name, square, number or manner, and the word that ties it to its verb.
#[derive(Clone, Debug)]
pub(super) struct Argument {
    pub link: Link,
    pub sense: Sense,
    pub tokens: Range<usize>,
    /// It follows "then", as a later stop of a march does.
    pub is_later: bool,
}

/// Why a clause that reads as an order must be asked about all the same.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Doubt {
    /// It is hedged, reported, or followed by a question mark.
    Hedged,
    Alternative,
    /// This number may be a unit or a distance.
    Number(u32),
    /// These words may be an order that we lack.
    Unknown(Range<usize>),
    /// It has too many words that we do not know.
    Strange,
    /// These words may or may not mean the whole army.
    Everybody(Range<usize>),
    /// These words pick out some of a group, and we cannot tell which.
    Some(Range<usize>),
    /// These words seem to name a unit, and name none.
    Stranger(Range<usize>),
    /// What stands for its unit may be its target.
    Backwards,
    /// It is taken back, with nothing clear in its place.
    Corrected,
}

#[derive(Clone, Debug)]
pub(super) struct ParsedClause {
    pub verb: Verb,
    pub subjects: Vec<Argument>,
    pub except: Vec<Argument>,
    pub arguments: Vec<Argument>,
    pub condition: Option<(Condition, Range<usize>)>,
    pub doubt: Option<Doubt>,
    pub is_denied: bool,
    /// Its words that could matter, and have no sense in an order.
    pub strays: Vec<Term>,
    /// Its first word is its subject or its verb, as in an order and seldom in talk.
    pub leads: bool,
    /// It follows a word of correction: a plain one, or a mere apology.
    pub corrects: Option<Sense>,
    /// The words of its verb.
    pub verb_tokens: Range<usize>,
    /// The next clause has no subject of its own.
    pub has_sequel: bool,
}

impl ParsedClause {
    pub fn new(verb: Verb) -> Self {
        Self {
            verb,
            subjects: Vec::new(),
            except: Vec::new(),
            arguments: Vec::new(),
            condition: None,
            doubt: None,
            is_denied: false,
            strays: Vec::new(),
            leads: true,
            corrects: None,
            verb_tokens: 0..0,
            has_sequel: false,
        }
    }

    pub fn has_predicate(&self) -> bool {
        self.verb != Verb::Bare || !self.arguments.is_empty()
    }

    pub fn has(&self, is_it: impl Fn(Sense) -> bool) -> bool {
        self.arguments.iter().any(|argument| is_it(argument.sense))
    }

    /// Whether its unit is named straight after its verb and by its kind, as an object would be.
    pub fn has_subject_like_an_object(&self, line: &Tagged<'_>) -> bool {
        let verb = &self.verb_tokens;
        !verb.is_empty()
            && self.subjects.iter().any(|subject| subject.tokens.start == verb.end)
            && line.tokens[verb.end].text == "the"
    }

    /// From its first word that matters to its last.
    pub fn tokens(&self) -> Range<usize> {
        let parts = self.subjects.iter().chain(&self.arguments).map(|part| &part.tokens);
        let spans = parts.chain([&self.verb_tokens]).filter(|span| !span.is_empty()).cloned();
        spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end)).unwrap_or(0..0)
    }

    fn is_empty(&self) -> bool {
        !self.has_predicate() && self.subjects.is_empty()
    }
}

impl Tagged<'_> {
    /// What a noun or a bare number may point at.
    pub fn noun_of(&self, sense: Sense) -> Option<Cow<'_, Noun>> {
        match sense {
            Sense::Noun(index) => Some(Cow::Borrowed(&self.nouns[index])),
            Sense::Number(number) => Some(Cow::Owned(Noun::numbered(self.names, number))),
            _ => None,
        }
    }
}

/// The clauses of the parts that are not talk.
pub(super) fn clauses(line: &Tagged<'_>, parts: &[Part]) -> Vec<ParsedClause> {
    let mut builder = Builder {
        line,
        done: Vec::new(),
        clause: ParsedClause::new(Verb::Bare),
        joint: None,
        link: Link::None,
        list: List::Subjects,
        mood: Mood::Order,
        rest: &[],
        strays: Vec::new(),
        mentioned: Mentioned::default(),
    };

    for part in parts {
        if part.mood.is_talk() {
            builder.skip(part);
        } else {
            builder.read(part);
        }
    }
    builder.close();
    builder.done
}

/// What a further name after a comma or "and" would be added to.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Subjects,
    Except,
    Arguments(Link),
    None,
}

/// What "it", "them" and "there" may stand for.
#[derive(Default)]
struct Mentioned {
    ours: Option<Argument>,
    theirs: Option<Argument>,
    place: Option<Argument>,
}

struct Builder<'a> {
    line: &'a Tagged<'a>,
    done: Vec<ParsedClause>,
    clause: ParsedClause,
    /// The comma, "and" or "then" since the last term that mattered.
    joint: Option<Sense>,
    /// The link that waits for its name or square.
    link: Link,
    list: List,
    mood: Mood,
    /// The terms after the one in hand, to the end of the line.
    rest: &'a [Term],
    /// Those of this part that wait to see which clause goes on after them.
    strays: Vec<Term>,
    mentioned: Mentioned,
}

impl<'a> Builder<'a> {
    fn skip(&mut self, part: &Part) {
        let terms = &self.line.terms[part.terms.clone()];
        self.rest = &self.line.terms[part.terms.end..];
        if terms
            .iter()
            .take_while(|term| is_joint(term.sense))
            .any(|term| term.sense == Sense::Correction)
        {
            self.correct(Sense::Correction);
        }

        let definite = terms.iter().filter(|term| {
            self.line.noun(term.sense).map_or(
                self.line.tokens[term.tokens.start].is_in_figures()
                    || !matches!(term.sense, Sense::Number(_)),
                |noun| !noun.is_vague,
            )
        });
        definite.for_each(|term| self.mention(&self.argument(term)));

        self.joint = Some(Sense::Comma);
        self.link = Link::None;
        if terms.last().is_some_and(|last| matches!(last.sense, Sense::Stop | Sense::QuestionMark))
            || self.clause.is_empty()
        {
            self.close();
        }
    }

    fn read(&mut self, part: &Part) {
        self.mood = part.mood;
        if self.line.terms[part.terms.start].sense != Sense::And {
            self.strays.clear();
        }

        for at in part.terms.clone() {
            let term = &self.line.terms[at];
            self.rest = &self.line.terms[at + 1..];
            if self.is_purpose(term) {
                self.link = Link::None;
                return self.skip(&Part { terms: at..part.terms.end, ..part.clone() });
            }

            // A part that has nothing but stray words is an aside.
            if is_stray(self.line, term) {
                let is_begun = self.joint.is_none() && !self.clause.is_empty();
                if is_begun { &mut self.clause.strays } else { &mut self.strays }
                    .push(term.clone());
            }
            self.read_term(term);
        }
    }

    fn read_term(&mut self, term: &'a Term) {
        match term.sense {
            // Dictation puts a stop between a name and where it is to go.
            Sense::Stop
                if !self.clause.subjects.is_empty()
                    && !self.clause.has_predicate()
                    && self.next_is_a_goal() => {}
            Sense::Stop | Sense::QuestionMark => self.close(),
            Sense::Except if matches!(self.next(), Sense::Link(Link::Via) | Sense::Manner(_)) => {
                self.read_not()
            }
            Sense::It | Sense::They if self.link == Link::Before => {
                self.link = Link::None;
                self.add(Argument {
                    sense: Sense::Direction(Direction::Forward),
                    ..self.argument(term)
                });
            }
            Sense::Filler if self.is_vague_goal(term) => {
                self.add(Argument { sense: Sense::Unknown, link: Link::To, ..self.argument(term) })
            }
            // "Behind the 33rd, who go on to I4".
            Sense::And if let Some(antecedent) = self.antecedent(term) => {
                self.close();
                self.add_subject(antecedent);
            }
            Sense::Comma | Sense::And | Sense::Then | Sense::So => self.join(term.sense),
            Sense::But if self.has_group() && self.next_is_ours() => self.list = List::Except,
            Sense::But => self.join(Sense::Comma),
            Sense::Except => (self.list, self.joint) = (List::Except, None),
            Sense::Or => {
                self.clause.doubt = Some(Doubt::Alternative);
                self.close();
            }
            Sense::Correction | Sense::Apology => self.correct(term.sense),
            Sense::Link(link) => self.read_link(link),
            Sense::Want => self.link = Link::None,
            Sense::Not => self.read_not(),
            Sense::Condition(condition) => self.read_condition(condition, term),
            Sense::Verb(verb, tense) => self.read_verb(verb, tense, term),
            Sense::Number(number) => self.read_number(number, term),
            // "Lee and Morgan to Camden, and both to fight".
            Sense::Noun(_) if self.is_both_of_them(term) => self.close(),
            // "Merge them, and march the lot to Albany".
            Sense::Noun(_) if self.is_the_lot(term) => {}
            // "Merge Lee into Greene, then on to Camden".
            Sense::Noun(_)
                if self.joint == Some(Sense::Then)
                    && self.link == Link::To
                    && !self.clause.verb.is_motion()
                    && self.line.names.is_war() =>
            {
                let goal = self.argument(term);
                self.close();
                self.add(goal);
            }
            Sense::Noun(_) => self.read_name(self.argument(term)),
            Sense::It | Sense::They | Sense::There => self.read_pronoun(term),
            Sense::Direction(direction) => self.read_direction(direction, term),
            // "Open order and up to I3".
            Sense::Square(_)
                if self.joint.is_some()
                    && (matches!(
                        self.clause.verb,
                        Verb::Open
                            | Verb::Close
                            | Verb::HoldFire
                            | Verb::ResumeFire
                            | Verb::Face
                            | Verb::Limber
                    ) || self.clause.verb == Verb::Fire && self.link == Link::To) =>
            {
                let square = self.argument(term);
                self.close();
                self.add(square);
            }
            Sense::Distance(_)
                if self.joint.is_some()
                    && self.clause.has(Sense::is_value)
                    && (matches!(self.next(), Sense::Direction(_))
                        || self.clause.verb == Verb::Face) =>
            {
                self.close();
                self.add(self.argument(term));
            }
            Sense::Square(_)
            | Sense::Distance(_)
            | Sense::Count(_)
            | Sense::Manner(_)
            | Sense::NewName => self.add(self.argument(term)),
            Sense::Unknown => self.read_unknown(term),
            Sense::Filler | Sense::Social | Sense::Past | Sense::Stative
                if self.clause.is_empty() && term.is_loose =>
            {
                self.clause.leads = false
            }
            _ => {}
        }
    }

    fn argument(&self, term: &Term) -> Argument {
        Argument {
            link: self.link,
            sense: term.sense,
            tokens: term.tokens.clone(),
            is_later: self.joint == Some(Sense::Then),
        }
    }

    fn join(&mut self, joint: Sense) {
        if self.joint != Some(Sense::Then) {
            self.joint = Some(joint);
        }
        self.link = Link::None;
    }

    fn close(&mut self) {
        let clause = std::mem::replace(&mut self.clause, ParsedClause::new(Verb::Bare));
        if !clause.is_empty() {
            self.done.push(clause);
        } else if clause.corrects.is_some() || clause.condition.is_some() || clause.doubt.is_some()
        {
            // What it has gathered belongs to the clause that comes next, unless none does.
            let is_last =
                self.rest.iter().all(|term| !term.sense.is_value() && term.sense.verb().is_none());
            match self.done.last_mut().filter(|_| is_last) {
                Some(last) if clause.corrects == Some(Sense::Correction) => {
                    last.doubt = Some(Doubt::Corrected)
                }
                Some(last) => last.condition = last.condition.take().or(clause.condition),
                None => self.clause = clause,
            }
        }
        (self.joint, self.link, self.list) = (None, Link::None, List::Subjects);
    }

    /// Notes that a term has become a part of the clause.
    fn took(&mut self, list: List) {
        (self.joint, self.link, self.list) = (None, Link::None, list);
        self.clause.strays.append(&mut self.strays);
        self.clause.is_denied |= self.mood == Mood::Denial
            && self.clause.verb == Verb::Bare
            && self.done.last().is_some_and(|last| last.is_denied);
        if self.mood == Mood::Doubtful {
            self.clause.doubt.get_or_insert(Doubt::Hedged);
        }
    }

    fn add(&mut self, argument: Argument) {
        if let Some(words) = self.mere_number(&argument) {
            self.clause.doubt.get_or_insert(Doubt::Unknown(words));
        }
        self.mention(&argument);
        let link = argument.link;
        self.clause.arguments.push(argument);
        self.took(List::Arguments(link));
    }

    fn add_subject(&mut self, subject: Argument) {
        if let Some(words) = self.unknown_adjective(&subject) {
            self.clause.doubt.get_or_insert(Doubt::Some(words));
        }
        // In "those men of the Guard" and "the infantry, number 4", the second name says who is meant.
        let (line, joint) = (self.line, self.joint);
        let units = |name: &Argument| {
            line.noun_of(name.sense).map(|noun| noun.ours(line.names)).unwrap_or_default()
        };
        let is_only_a_word_for_them = |last: &mut Argument| match line.noun(last.sense) {
            Some(noun) if noun.is_vague => joint.is_none() && noun.quantity != Quantity::Nobody,
            Some(_) if joint != Some(Sense::And) => {
                matches!((&units(last)[..], &units(&subject)[..]), (all @ [_, _, ..], [one]) if all.contains(one))
            }
            _ => false,
        };
        if self
            .clause
            .subjects
            .pop_if(is_only_a_word_for_them)
            .is_some_and(|_| line.noun_of(subject.sense).is_some_and(|noun| noun.is_named))
        {
            self.clause.doubt.take_if(|doubt| matches!(doubt, Doubt::Some(_)));
        }

        if let Some(words) = self.tangled_with_last_subject(&subject) {
            self.clause.doubt.get_or_insert(Doubt::Some(words));
        }

        self.mention(&subject);
        self.clause.subjects.push(subject);
        self.took(List::Subjects);
    }

    /// The senses that matter after the term in hand.
    fn ahead(&self) -> impl Iterator<Item = Sense> + use<'a> {
        self.rest
            .iter()
            .map(|term| term.sense)
            .filter(|sense| !sense.is_idle() && *sense != Sense::Colon)
    }

    fn next(&self) -> Sense {
        let mut ahead = self.ahead();
        match (ahead.next(), ahead.next()) {
            // "To the right" is a direction.
            (Some(Sense::Link(Link::To)), Some(direction @ Sense::Direction(_))) => direction,
            (next, _) => next.unwrap_or(Sense::Stop),
        }
    }

    fn is_ours(&self, sense: Sense) -> bool {
        let names = self.line.names;
        self.line.noun_of(sense).is_some_and(|noun| {
            noun.is_likely_ours(names) || noun.candidates.is_empty() && noun.feature.is_none()
        })
    }

    fn next_is_ours(&self) -> bool {
        self.is_ours(self.next())
    }

    fn next_is_a_goal(&self) -> bool {
        let next = self.next();
        matches!(next, Sense::Square(_) | Sense::Link(Link::To))
            || self.line.noun(next).is_some_and(|noun| noun.is_likely_a_place(self.line.names))
    }

    fn has_group(&self) -> bool {
        self.clause
            .subjects
            .iter()
            .any(|subject| self.line.noun(subject.sense).is_some_and(Noun::is_group))
    }

    fn correct(&mut self, word: Sense) {
        if self.done.is_empty() && self.clause.is_empty() {
            return;
        }

        let corrects = self
            .clause
            .corrects
            .filter(|before| *before == Sense::Correction && self.clause.is_empty())
            .unwrap_or(word);
        if !self.clause.is_empty() {
            self.close();
        }
        self.clause.corrects = Some(corrects);
    }

    fn read_link(&mut self, link: Link) {
        let is_of_crew = link == Link::Of
            && self
                .clause
                .arguments
                .last()
                .is_some_and(|last| last.sense == Sense::Manner(Manner::AtTheCrew));
        if !is_of_crew {
            self.link = link;
        }
    }
}
