//! Reads the result of a game on a real table, as its players tell it afterwards.
//!
//! An order says what is to be, and a result what has been, so the two share few words and no
//! grammar. `items` cuts a line into pieces, with the `vocabulary` and the `parties` on the field;
//! `shapes` makes a fact of a piece; `sentence` joins the pieces up, and `lists` the lines.
//! Whatever is no part of a
//! result goes on to the rest of the reader, which finds commands in it.

mod items;
mod lists;
mod parties;
mod sentence;
mod shapes;
mod vocabulary;

pub(super) use items::with_whole_numbers;

use super::misgivings::MENTIONED;
use super::names::{Topic, name_words};
use super::terms::Tagged;
use super::{Command, Obeyed, OrderList, Reading, read_orders};
use crate::board::{Engagement, Fact, Muster, Regiment, UnitId};
use crate::words::{Line, Mistake, nearest};
use itertools::Itertools;
use parties::Parties;
use sentence::{Account, account};
use shapes::Doubt;
use std::sync::Arc;

/// A thumb, the "OK" hand and two ticks.
const SIGNS_OF_ASSENT: [char; 4] = ['\u{1f44d}', '\u{1f44c}', '\u{2705}', '\u{2714}'];

/// A battle whose result is wanted, as one writer knows it.
#[derive(Clone, Debug)]
pub struct Table {
    engagement: Arc<Engagement>,
    parties: Arc<Parties>,
    own: Option<usize>,
    loser: Option<usize>,
}

impl Table {
    /// `own` is the writer's place among the sides, and `loser` that of the side which has lost, by
    /// what has been said so far.
    pub fn new(engagement: Arc<Engagement>, own: Option<usize>, loser: Option<usize>) -> Self {
        Self { parties: Arc::new(Parties::of(&engagement, own)), engagement, own, loser }
    }

    /// The unit with this number, and its side.
    fn unit(&self, number: u32) -> Option<(usize, &Regiment)> {
        self.engagement.regiment(UnitId(number.try_into().ok()?))
    }

    pub fn how_to_report(&self) -> String {
        let [first, second] = self.engagement.sides.each_ref().map(|side| side.seat.side());
        format!(
            "A result is \"result {first} won\", \"result {second} won\" or \"result draw\", with a line like \
             \"lost 8 from 3\", \"3 destroyed\" or \"captured 3\" for each unit that suffered."
        )
    }
}

/// The one of an army's ways out that these words name.
pub fn retreat_named<'a>(army: &'a Muster, typed: &str) -> Option<&'a String> {
    let words = name_words(typed);
    let places = || army.retreats.iter();
    let has_the_words = |place: &&String| {
        let name = name_words(place);
        !words.is_empty() && words.iter().all(|word| name.contains(word))
    };

    (places().find(|place| name_words(place) == words))
        .or_else(|| places().filter(has_the_words).exactly_one().ok())
        .or_else(|| nearest(typed, places()))
}

/// Nothing if the line has no part of a result in it.
pub(super) fn read<L: OrderList>(list: &mut L, typed: &str) -> Option<Reading<L::Order>> {
    let names = list.names();
    let mut table = names.table.clone()?;
    let is_answer = names.topic == Topic::Claim;

    // Alone, it is the command that every game has, which offers one.
    if plain_words(typed) == Command::Draw.to_string() {
        return None;
    }

    if is_answer && typed.starts_with(SIGNS_OF_ASSENT) && !typed.contains(char::is_alphanumeric) {
        return Some(read_orders(list, "agreed"));
    }

    // "We won, retreat to Amiens" is read again, now that the loser is known.
    let claimed_loser = table.loser;
    let mut told = account(&table, typed, is_answer);
    if let Some(loser) = told.facts.iter().find_map(|fact| table.engagement.loser_by(fact)) {
        table.loser = Some(loser);
        told = account(&table, typed, is_answer);
    }
    let Account { mut facts, mut doubts, rest, is_nil_return, has_remark, .. } = told;
    if facts.is_empty() && doubts.is_empty() {
        let is_talk =
            is_nil_return && matches!(read_orders(&mut list.clone(), typed), Reading::Ask(_));
        return is_talk.then_some(Reading::Chatter);
    }

    let rest = rest.into_iter().map(|span| &typed[span]).join(". ");
    let (mut others, commands) = match read_orders(&mut list.clone(), &rest) {
        Reading::Obey(it) => (it.orders, it.commands),
        // "I confirm, worse luck, and retreat to Camden" must not lose its first half unseen.
        Reading::Ask(it)
            if it.why == MENTIONED || it.suggestion == Some(Command::Confirm.to_string()) =>
        {
            doubts.push(Doubt::new(format!("I am not sure what \"{rest}\" asks for."), []));
            (Vec::new(), Vec::new())
        }
        Reading::Ask(_) | Reading::Chatter => (Vec::new(), Vec::new()),
    };

    // "Agreed, but 3 lost 8" confirms nothing, and "agreed, he beat me" does if that was his claim.
    let agrees = is_answer
        && doubts.is_empty()
        && (!others.is_empty() || commands.contains(&Command::Yes))
        && !["but", "except"].iter().any(|word| typed.contains(word));
    if let [winner @ Fact::Winner(_)] | [winner @ Fact::Winner(_), Fact::Retreat(..)] = &facts[..]
        && agrees
    {
        if table.engagement.loser_by(winner) != claimed_loser {
            let mistake = Mistake::new("This both agrees, and gives a result of its own.");
            let alternatives = vec![winner.to_string()];
            return Some(Reading::Ask(Mistake { alternatives, ..mistake.suggest("confirm") }));
        }

        facts.remove(0);
        if let Reading::Obey(agreed) = read_orders(&mut list.clone(), "agreed") {
            others = agreed.orders;
        }
    }

    let mut after = list.clone();
    let (mut orders, mut refusals) = (Vec::new(), Vec::new());
    for order in facts.iter().filter_map(|fact| list.order_of_fact(fact.clone())) {
        match after.add(order.clone()) {
            Ok(()) => orders.push(order),
            Err(mistake) => refusals.push(mistake),
        }
    }

    let has_other_orders = !others.is_empty();
    let only_retreats = facts.iter().all(|fact| matches!(fact, Fact::Retreat(..)));
    if only_retreats && doubts.is_empty() {
        orders.extend(others.into_iter().filter(|order| after.add(order.clone()).is_ok()));
    }

    for doubt in &mut doubts {
        let is_legal = |order: L::Order| after.clone().add(order).is_ok();
        doubt.readings.retain(|fact| list.order_of_fact(fact.clone()).is_some_and(is_legal));
    }
    let line = Tagged::new(typed, &names);
    if let Some(question) = question(refusals.into_iter().chain(doubts.into_iter().map(mistake))) {
        let understood =
            (!orders.is_empty() && !line.plainly_mentions()).then(|| orders.iter().join("; "));
        return Some(Reading::Ask(Mistake { understood, ..question }));
    }

    let canonical =
        orders.iter().map(ToString::to_string).chain(commands.iter().map(ToString::to_string));
    let canonical = canonical.collect_vec();
    let is_loose = plain_words(typed) != plain_words(&canonical.join(" "));

    // A misgiving can hide only in a remark that stands apart, or in the words before a colon.
    let has_more = has_remark && !rest.is_empty() || typed.contains(':');
    if is_loose && (line.plainly_mentions() || has_more && line.weighs_as_a_mention()) {
        let suggestion = (!line.has_refusal() && commands.is_empty()).then(|| canonical.join("; "));
        return Some(Reading::Ask(Mistake { suggestion, ..Mistake::new(MENTIONED) }));
    }

    let commands = commands
        .into_iter()
        .filter(|it| *it != Command::Yes || is_answer && only_retreats && !has_other_orders)
        .collect();
    *list = after;
    Some(Reading::Obey(Obeyed { orders, commands, is_loose }))
}

fn plain_words(text: &str) -> String {
    Line::new(text).words().into_iter().filter(|word| ![",", ":"].contains(word)).join(" ")
}

fn mistake(doubt: Doubt) -> Mistake {
    let mut readings = doubt.readings.iter().map(Fact::to_string);
    let suggestion = readings.next();
    Mistake { suggestion, alternatives: readings.collect(), ..Mistake::new(doubt.why) }
}

/// One question for all of a line's faults. It offers a cure only if it has one for each.
fn question(mistakes: impl Iterator<Item = Mistake>) -> Option<Mistake> {
    let mut mistakes = mistakes.collect_vec();
    if mistakes.len() < 2 {
        return mistakes.pop();
    }

    let cures: Option<Vec<_>> = mistakes.iter().map(|it| it.suggestion.clone()).collect();
    let why = mistakes.iter().map(|it| &it.why).unique().take(3).join(" ");
    Some(Mistake { suggestion: cures.map(|cures| cures.join("; ")), ..Mistake::new(why) })
}
