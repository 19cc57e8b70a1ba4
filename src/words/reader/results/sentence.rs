//! Reads the pieces of a line in turn, filling in what each leaves to its neighbours, and tells
//! talk from what is meant as a result.

use super::Table;
use super::items::Item::{self, Colon, Number, Party, Place, Unknown, Word};
use super::items::{Piece, pieces};
use super::shapes::{Context, DEFENDER, Doubt, Shapes, Told, count, is_of_loss, side};
use super::vocabulary::Word::*;
use crate::board::{Fact, UnitFate};
use crate::words::{fold, reader::commands_in};
use itertools::Itertools;
use std::ops::Range;

/// All that a line says.
#[derive(Default)]
pub(super) struct Account {
    pub facts: Vec<Fact>,
    pub doubts: Vec<Doubt>,
    /// The pieces that are no part of a result. They may be commands.
    pub rest: Vec<Range<usize>>,
    /// The first of those that says something strange of a side, and so may say who won.
    pub strange: Option<Range<usize>>,
    /// It tells of what did not happen: "no guns captured".
    pub is_nil_return: bool,
    /// It has words that no shape accounts for, or a question.
    pub has_remark: bool,
}

struct SentenceReader<'a> {
    table: &'a Table,
    typed: &'a str,
    /// Somebody else's result, or wish, waits for an answer.
    is_answer: bool,
    account: Account,
    context: Context,
    /// Names that wait for what is said of them: the first two in "3, 4 and 5 destroyed".
    waiting: Vec<(Item, Range<usize>)>,
    /// The last piece that had a shape.
    last: Vec<Item>,
    /// Something earlier in the sentence did not happen.
    is_hedged: bool,
    has_objected: bool,
    /// The line has taken something back.
    is_corrected: bool,
}

pub(super) fn account(table: &Table, typed: &str, is_answer: bool) -> Account {
    let mut reader = SentenceReader {
        table,
        typed,
        is_answer,
        account: Account::default(),
        context: Context::default(),
        waiting: Vec::new(),
        last: Vec::new(),
        is_hedged: false,
        has_objected: false,
        is_corrected: false,
    };

    for piece in pieces(table, typed) {
        if piece.starts_afresh {
            reader.end_sentence();
        }
        reader.read(&piece);
    }
    reader.end_sentence();

    // "Cruger held on. I fall back to Charlotte" would leave the result with no winner.
    let Account { facts, doubts, strange, .. } = &reader.account;
    let has_winner = is_answer || facts.iter().any(|fact| matches!(fact, Fact::Winner(_)));
    if let Some(span) =
        strange.as_ref().filter(|_| !has_winner && !facts.is_empty() && doubts.is_empty())
    {
        let doubt = reader.unclear(span, None);
        reader.account.doubts.push(doubt);
    }

    // "We held the fort, Americans won" leaves no doubt.
    let Account { facts, doubts, .. } = &mut reader.account;
    doubts.retain(|doubt| !matches!(&doubt.readings[..], [only] if facts.contains(only)));

    // Whoever says what should be different has no need to be asked.
    if reader.has_objected && reader.account.facts.is_empty() {
        let why = "If you do not agree, send the lines that should be different, such as who won.";
        reader.account.doubts.insert(0, Doubt::new(why, []));
    }
    reader.account
}

impl SentenceReader<'_> {
    fn shape(&self, items: &[Item]) -> Option<Told> {
        Shapes { table: self.table, context: self.context }.read(items)
    }

    /// The same, letting a remark such as "in the last charge" follow.
    fn shape_before_remark<'i>(&self, items: &'i [Item]) -> Option<(Told, &'i [Item])> {
        let is_remark = |(told, rest): (&[Item], &[Item])| {
            // A victory is no less for coming "after six turns", or "by 3 objectives to 1".
            let is_a_score =
                matches!(told, [Party(_), Word(Won | Yielded)] | [Party(_), Word(Beat), Party(_)])
                    && side(&told[0]).is_some()
                    && !rest.iter().any(is_unit);
            matches!(rest, [] | [Word(Aside | By | To), ..])
                && !rest.iter().any(|item| item.matters() && !(is_a_score && item.is_figure()))
        };
        let mut cuts = (1..=items.len()).rev().filter(|&cut| is_remark(items.split_at(cut)));
        cuts.find_map(|cut| Some((self.shape(&items[..cut])?, &items[..cut])))
    }

    fn read(&mut self, piece: &Piece) {
        let has = |word| piece.items.contains(&Word(word));
        let has_figure = piece.items.iter().any(Item::is_figure);

        self.is_corrected |= has(Correction);
        self.account.has_remark |= piece.is_question
            || piece
                .items
                .iter()
                .any(|it| matches!(it, Unknown | Word(Hedge | Not | No | Correction)));
        let is_a_near_thing =
            || ["nearly", "almost"].iter().any(|it| self.typed[piece.span.clone()].contains(it));
        self.account.is_nil_return |=
            is_telling(&piece.items) && (piece.items[0] == Word(No) || is_a_near_thing());

        // "No I won", and "that's wrong it was a draw". But "no draw" is none.
        if let [Word(No), _, _, ..] | [Word(Objection), _, ..] = &piece.items[..]
            && self.is_answer
            && !piece.is_question
            && let Some(winner @ Ok(Fact::Winner(_))) = self.shape(&piece.items[1..])
        {
            return self.enter(winner);
        }

        self.context.counts_the_left |=
            matches!(piece.items[..], [Word(Left)] | [Word(Left), Colon | Party(_), ..]);
        let ends_in_a_unit = matches!(self.last[..], [.., Word(From), Number(_)]);
        let is_of_the_dead = matches!(self.last[..], [Party(_), _, Word(Killed)]);
        let last_loss = match self.account.facts.last_mut() {
            Some(Fact::Lost(lost, _))
                if self.context.has_losses && !self.context.counts_the_left =>
            {
                Some(lost)
            }
            _ => None,
        };

        match (&piece.items[..], last_loss) {
            ([], _) => self.account.rest.push(piece.span.clone()),
            // "Lost 4, no 6", and "lost 4, not 6".
            ([Word(No | Correction), figure], Some(lost))
                if !ends_in_a_unit && let Some(count) = count(figure) =>
            {
                *lost = count
            }
            // "120 killed, 300 wounded". So many captured may be a unit's number.
            ([figure, Word(word @ (Wounded | Captured))], Some(lost))
                if is_of_the_dead
                    && let Some(more) = count(figure)
                    && (*word == Wounded || self.table.unit(more).is_none()) =>
            {
                *lost = lost.saturating_add(more)
            }
            ([Word(Not), figure], Some(_)) if figure.is_figure() => {}

            ([Word(No)], _) if self.is_answer && self.typed.split_whitespace().count() == 1 => {
                self.has_objected = true
            }
            _ if has(Objection) && self.is_answer && !has_figure => self.has_objected = true,
            _ if (has(Hedge) || piece.is_question && !(self.is_answer && has(Draw)))
                && !(has_figure && is_telling(&piece.items)) =>
            {
                self.is_hedged |= has(Hedge) && !piece.items.contains(&Unknown);
                self.account.rest.push(piece.span.clone());
            }
            ([name @ (Party(_) | Number(_))], _) => {
                self.waiting.push((name.clone(), piece.span.clone()))
            }
            // "French losses:".
            (
                [Word(Lost | Losses)] | [.., Word(Lost | Losses), Colon] | [Party(_), Word(Losses)],
                _,
            ) if !has_figure => {
                self.context = Context {
                    has_losses: true,
                    owner: side(&piece.items[0]),
                    counts_the_left: false,
                };
                self.account.rest.push(piece.span.clone());
            }
            // "No generals were hit".
            ([Word(No), ..], _) if !has_figure && !has(Won) && !has(Beat) && !has(Draw) => {
                self.account.rest.push(piece.span.clone())
            }
            _ => self.read_statement(piece),
        }
    }

    fn read_statement(&mut self, piece: &Piece) {
        let mut items = piece.items.clone();
        let is_each = items.contains(&Word(Each));
        items.retain(|item| !matches!(item, Word(Each | Correction)));

        // "The Guards lost 400 not 500".
        if matches!(&items[..], [_, _, .., Word(Not), figure] if figure.is_figure()) {
            items.truncate(items.len() - 2);
        }
        // "He forgot the Guards, they lost 40".
        let first_word = self.typed[piece.span.clone()]
            .split(|it: char| !it.is_alphabetic())
            .find(|it| !it.is_empty());
        if matches!(&self.waiting[..], [(name @ Party(_), _)] if is_unit(name))
            && first_word.is_some_and(|word| fold(word) == "they")
            && let [they @ Party(_), Word(Lost), _, ..] = &mut items[..]
            && let Some((name, _)) = self.waiting.pop()
        {
            *they = name;
        }
        let items = self.with_subject(items);

        // "We won, and the whole garrison was taken".
        if items == [Word(Fort), Word(Captured)]
            && fold(&self.typed[piece.span.clone()]).contains("garrison")
            && !(self.is_hedged || piece.is_question)
        {
            for unit in &self.table.engagement.sides[DEFENDER].regiments {
                self.enter(Ok(Fact::Unit(unit.id, Some(UnitFate::Captured))));
            }
        }

        let Some((told, shape)) = self.shape_before_remark(&items) else {
            return match self.run_together(&items) {
                Some(parts) => parts.into_iter().for_each(|items| {
                    self.read_statement(&Piece { items, span: piece.span.clone(), ..*piece })
                }),
                None => self.read_shapeless(piece, &items),
            };
        };
        let is_unsure = self.is_hedged || piece.is_question || self.may_be_prisoners(shape);
        let told = match told {
            Ok(fact) if is_unsure => Err(self.unclear(&piece.span, Some(fact))),
            told => told,
        };

        // In "2 and 3 lost 100", the loss of 3 is no clearer than that of 2.
        let is_of_each = is_each || !matches!(told, Ok(Fact::Lost(1.., _)));
        let is_shared = !is_of_each
            && self.list_verb().is_none()
            && has_subject(shape)
            && self.waiting.iter().any(|(name, _)| is_unit(name) || name.is_figure());
        self.share_with_waiting(shape, is_of_each, &piece.span);
        if is_shared {
            return;
        }

        if matches!(told, Ok(Fact::Lost(..))) {
            let owner = side(&shape[0]).or(self.context.owner);
            self.context = Context { has_losses: true, owner, ..self.context };
        }
        if shape.iter().any(|item| matches!(item, Word(Left | DownTo))) {
            self.context.counts_the_left = true;
        } else if shape.iter().any(is_of_loss) {
            self.context.counts_the_left = false;
        }
        self.last = shape.to_vec();
        self.enter(told);
    }

    /// The statements of "we won guards lost 400 genoese 900", if each name begins one.
    fn run_together(&self, items: &[Item]) -> Option<Vec<Vec<Item>>> {
        let parts = items.chunk_by(|_, next| !matches!(next, Party(_))).collect_vec();
        // "I lost Guards 400" is no defeat.
        let is_whole = |part: &&[Item]| {
            matches!(part, [Party(_), ..])
                && !matches!(part, [_, Word(Lost | Beat)])
                && self.shape(part).is_some()
        };
        (parts.len() > 1 && parts.iter().all(is_whole))
            .then(|| parts.into_iter().map(<[Item]>::to_vec).collect())
    }

    /// Gives "and was captured" its subject, and "400 lost" the name before its comma.
    fn with_subject(&mut self, items: Vec<Item>) -> Vec<Item> {
        let subject = match (&items[..], &self.waiting[..], &self.last[..]) {
            ([Word(word), ..], [(Party(_), _)], _)
                if word.tells() && self.shape(&items).is_none() =>
            {
                self.waiting.pop().map(|(name, _)| name)
            }
            ([figure, Word(Lost | Losses | Killed | Left)], [(Party(_), _)], _)
                if figure.is_figure() =>
            {
                self.waiting.pop().map(|(name, _)| name)
            }
            (
                [Word(Captured | Destroyed | Killed | Wounded | Yielded)],
                [],
                [subject, Word(Lost), _],
            )
            | (
                [Word(Captured | Destroyed | Killed | Wounded | Yielded)],
                [],
                [subject @ Party(_), _],
            )
            | ([Word(Retreat), Place(_)], [], [subject @ Party(_), Word(Lost | Beat)]) => {
                Some(subject.clone())
            }
            _ => None,
        };
        subject.into_iter().chain(items).collect()
    }

    /// In "the Guards lost 40, 23 captured", the 23 may be men.
    fn may_be_prisoners(&self, shape: &[Item]) -> bool {
        matches!(shape, [Number(_), Word(Captured | Yielded | Escaped | Unhurt)])
            && self.context.has_losses
            && !matches!(self.last[..], [Number(_), ..] | [.., Word(From), Number(_)])
    }

    /// Says the same of the names that were listed before this piece's subject.
    fn share_with_waiting(&mut self, shape: &[Item], is_of_each: bool, span: &Range<usize>) {
        let continues_a_list = self.list_verb().is_some();
        if !has_subject(shape) {
            return self.settle_waiting();
        }

        for (name, at) in std::mem::take(&mut self.waiting) {
            let items = [name.clone()].into_iter().chain(shape[1..].iter().cloned()).collect_vec();
            match self.shape(&items) {
                // "Edward, the French won" only addresses him.
                Some(Ok(Fact::Winner(_) | Fact::Retreat(..))) | None if !is_unit(&name) => {}
                Some(told) if is_of_each && !continues_a_list => self.enter(told),
                _ => self.account.doubts.push(self.unclear(&(at.start..span.end), None)),
            }
        }
    }

    /// The start of "captured 23", which further names can follow.
    fn list_verb(&self) -> Option<Vec<Item>> {
        match &self.last[..] {
            [start @ .., Party(_) | Number(_)]
                if matches!(start, [.., Word(Captured | Destroyed | Killed | Wounded | Took)]) =>
            {
                Some(start.to_vec())
            }
            _ => None,
        }
    }

    /// Names with nothing after them continue a list, or are left over.
    fn settle_waiting(&mut self) {
        for (name, span) in std::mem::take(&mut self.waiting) {
            let items = self.list_verb().map(|verb| [verb, vec![name.clone()]].concat());
            let is_meant = match name {
                Number(_) => !self.last.is_empty() || self.context.has_losses,
                _ => is_unit(&name) || is_named(&name) && self.follows_a_loss(),
            };

            match items.and_then(|items| self.shape(&items)) {
                Some(told) => self.enter(told),
                None if is_meant => self.account.doubts.push(self.unclear(&span, None)),
                None => {
                    // "Result British, lost 6 from 34".
                    if self.typed[span.clone()].to_lowercase().starts_with("result") {
                        self.account.strange.get_or_insert(span.clone());
                    }
                    self.account.rest.push(span)
                }
            }
        }
    }

    /// Whether the sentence has just told of a unit or a general, so that the next name is no mere talk.
    fn follows_a_loss(&self) -> bool {
        let last = self.account.facts.last().filter(|_| !self.last.is_empty());
        matches!(last, Some(Fact::Lost(..) | Fact::Unit(..) | Fact::General(..)))
    }

    fn end_sentence(&mut self) {
        self.settle_waiting();
        // "Survivors: Guards 1,600; Welsh 900".
        let context =
            Context { counts_the_left: self.context.counts_the_left, ..Context::default() };
        (self.context, self.last, self.is_hedged) = (context, Vec::new(), false);
    }

    fn read_shapeless(&mut self, piece: &Piece, items: &[Item]) {
        let has = |word| items.contains(&Word(word));
        let has_winner = self.account.facts.iter().any(|fact| matches!(fact, Fact::Winner(_)));
        let has_figure = items.iter().any(Item::is_figure);
        let has_name = items.iter().any(is_named);
        let has_party = items.iter().any(|item| matches!(item, Party(_)));

        let is_surely_meant = is_telling(items) && (has_figure || has_name);
        let may_be_meant = match items {
            // "And the French fled" adds nothing to their defeat.
            [_, Word(Retreat), ..] if has_winner && !has_figure && !has_name => false,
            [Word(Yielded)] | [Unknown, Word(Yielded)] => true,
            _ if has(Took) && (has(Vague) || has_name) => true,
            _ if has(Won) || has(Draw) || has(Retreat) => true,
            [Word(Destroyed | Captured | Killed | Wounded | Left), Colon] | [Item::Pair(..)] => {
                true
            }
            // A unit by a name that we do not know.
            [Unknown, Number(1..=99_999) | Item::Count(_)]
            | [Unknown, Word(Destroyed | Captured | Killed | Wounded)]
            | [Unknown, Unknown, Word(Destroyed | Captured | Killed | Wounded)] => true,
            // "The Yorkers lost 8, mine 5".
            [Party(_), figure] if figure.is_figure() && self.context.has_losses => true,
            _ if has_figure => {
                let goes_with_last =
                    !self.last.is_empty() && !has_party && !items.contains(&Unknown);
                items.iter().any(is_unit)
                    || goes_with_last
                    || has(Took)
                    || has(Vague)
                    || has(From) && items.iter().filter(|it| it.is_figure()).count() > 1
            }
            _ if has_name && (self.follows_a_loss() || self.is_answer && piece.is_exception) => {
                true
            }
            // "We won, and the Guards went into the bag".
            [unit, Unknown, ..] if is_unit(unit) && !self.last.is_empty() => true,
            // "Genoese: all".
            [unit, Unknown] if is_unit(unit) => true,
            _ if has(Fort) && (has(Took) || is_telling(items)) => true,
            _ if has(Vague) => {
                has_name || is_telling(items) || has_party && !items.contains(&Unknown)
            }
            _ => is_telling(items) && has_party,
        };

        // A draw that was agreed at the table is no offer of one.
        let words = &self.typed[piece.span.clone()];
        let is_command = || is_command(words) && !(has(Draw) && fold(words).contains("agreed"));
        // "I lost the sheet" is neither a defeat nor a casualty.
        let is_everyday =
            matches!(items, [Party(_), Word(Lost), .., Unknown]) && !has(Aside) && !has(To);
        if !is_surely_meant && (!may_be_meant || is_everyday || is_command()) {
            if matches!(items, [Party(party), Unknown, ..] | [Unknown, Party(party)] if !party.generals.is_empty() || !party.sides.is_empty() && items.len() <= 3)
                && self.account.facts.is_empty()
                && !is_command()
            {
                self.account.strange.get_or_insert(piece.span.clone());
            }
            return self.account.rest.push(piece.span.clone());
        }

        self.waiting.clear();
        let doubt =
            self.explain(items).unwrap_or_else(|| self.unclear(&piece.span, self.guess(items)));
        self.account.doubts.push(doubt);
    }

    /// What the piece would say without its strange words, unless they may be what it is about.
    fn guess(&self, items: &[Item]) -> Option<Fact> {
        let has_figure = items.iter().any(Item::is_figure);
        let before_remark = items.iter().take_while(|item| !matches!(item, Word(Aside)));
        let known = before_remark.filter(|item| !matches!(item, Unknown | Word(Hedge | No)));

        let is_object = matches!(items, [.., Word(word), Unknown] if word.tells()) && !has_figure;
        self.shape(&known.cloned().collect_vec()).filter(|_| !is_object)?.ok()
    }

    /// A question for the faults that are common enough to have their own.
    fn explain(&self, items: &[Item]) -> Option<Doubt> {
        let counted_in = &self.table.engagement.setting.counted_in;
        let sides = self.table.engagement.sides.iter();

        let why = match items {
            [Unknown, .., Word(Won)]
            | [Unknown, Word(Won | Beat), ..]
            | [Word(Won), Unknown, ..]
                if !items.iter().any(|item| matches!(item, Party(_))) =>
            {
                let winners = sides.map(|side| Fact::Winner(Some(side.seat.side())));
                let lines = winners.map(|fact| format!("\"{fact}\"")).join(" or ");
                format!("Name the side that won, and not its player: {lines}.")
            }
            [one, Word(Lost | Losses), figure] if side(one).is_some() && figure.is_figure() => {
                "Give the losses unit by unit, like \"lost 8 from 3\", and not for a whole army."
                    .into()
            }
            _ if items.iter().any(|item| matches!(item, Item::Odd | Word(Vague)))
                && items.iter().any(is_unit) =>
            {
                format!(
                    "Give the unit's whole loss as a number of {counted_in}, like \"lost 8 from 3\"."
                )
            }
            [figure, Word(Wounded | Killed | Captured)]
                if figure.is_figure() && self.context.has_losses =>
            {
                "Give one figure for each unit: its killed, wounded and prisoners together.".into()
            }
            _ => return None,
        };
        Some(Doubt::new(why, []))
    }

    fn unclear(&self, span: &Range<usize>, reading: Option<Fact>) -> Doubt {
        let words = &self.typed[span.clone()];
        let why = match reading {
            Some(_) => format!("I am not sure what \"{words}\" reports."),
            None if !self.account.doubts.is_empty() => {
                format!("I could not make a result of \"{words}\".")
            }
            None => {
                format!("I could not make a result of \"{words}\". {}", self.table.how_to_report())
            }
        };
        Doubt::new(why, reading)
    }

    fn enter(&mut self, told: Told) {
        let fact = match told {
            Ok(fact) => fact,
            Err(doubt) => return self.account.doubts.push(doubt),
        };

        let facts = &mut self.account.facts;
        match (facts.iter().position(|old| fact.replaces(old)), &fact) {
            (None, _) => facts.push(fact),
            (Some(at), _) if facts[at] == fact => {}
            // "Wounded and captured".
            (Some(at), Fact::General(_, new)) => {
                if matches!(&facts[at], Fact::General(_, old) if old < new || self.is_corrected) {
                    facts[at] = fact;
                }
            }
            (Some(at), _) => {
                let old = facts.remove(at);
                let why = format!("This says both \"{old}\" and \"{fact}\".");
                self.account.doubts.push(Doubt::new(why, [fact, old]));
            }
        }
    }
}

fn is_command(words: &str) -> bool {
    fold(words).starts_with("cancel ") || !commands_in(words).is_empty()
}

fn has_subject(shape: &[Item]) -> bool {
    matches!(shape[0], Party(_) | Number(_)) && !matches!(shape[1..], [Word(From), ..])
}

pub(super) fn is_telling(items: &[Item]) -> bool {
    items.iter().any(|item| matches!(item, Word(word) if word.tells()))
}

fn is_named(item: &Item) -> bool {
    matches!(item, Party(party) if !party.units.is_empty() || !party.generals.is_empty())
}

pub(super) fn is_unit(item: &Item) -> bool {
    matches!(item, Party(party) if !party.units.is_empty() && party.sides.is_empty())
}
