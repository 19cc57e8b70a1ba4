//! Reads a line: as orders, as a mistake with the nearest legal order, or as chatter.

use super::check::Clerk;
use super::names::{Named, Names};
use super::vocabulary::{self, VERBS, Verb};
use super::{Deployment, Order};
use crate::board::UnitId;
use crate::games::sweet::state::View;
use crate::games::sweet::table::{Field, Phase, Side};
use crate::words::{Line, Mistake, Reading, list_or, nearest};
use std::borrow::Cow;

/// No order is longer, and nothing longer is searched for one.
const MAX_WORDS: usize = 200;

pub fn read(view: &View, earlier: &[Order], line: &Line) -> Reading<Order> {
    let Some(side) = view.side.filter(|_| !line.is_question()) else { return Reading::Chatter };
    let field = with_parties(view, side, earlier);
    let mut words = line.words();
    words.truncate(MAX_WORDS);
    let tidied = vocabulary::tidy(&field, &words);
    let words: Vec<&str> = tidied.iter().map(AsRef::as_ref).collect();
    let clerk = Clerk { names: Names::new(&field, side), before: &view.field, earlier };
    match clerk.read(&words) {
        Some(Ok(orders)) => Reading::Orders(orders),
        Some(Err(mistake)) => Reading::Mistake(mistake),
        None if view.field.ending().is_some() => Reading::Chatter,
        None => puzzle_over(&clerk, &words).map_or(Reading::Chatter, Reading::Mistake),
    }
}

pub fn check(view: &View, earlier: &[Order], order: &Order) -> Result<(), Mistake> {
    let side = view.side.ok_or_else(|| Mistake::new("You have no army in this battle."))?;
    let field = with_parties(view, side, earlier);
    Clerk { names: Names::new(&field, side), before: &view.field, earlier }.check(order)
}

/// The field with the parties that earlier orders split off, so that they can be ordered too.
fn with_parties<'a>(view: &'a View, side: Side, earlier: &[Order]) -> Cow<'a, Field> {
    let splits = earlier.iter().filter(|order| matches!(order, Order::Split { .. }));
    let splits: Vec<Order> = splits.cloned().collect();
    if splits.is_empty() {
        Cow::Borrowed(&view.field)
    } else {
        Cow::Owned(view.suppose(side, &splits).field)
    }
}

/// What can be made out in a line that is no order.
struct Gist<'a> {
    verb: Option<Verb>,
    /// The line starts as an order would: with a unit or an order word.
    leads: bool,
    own: Option<UnitId>,
    /// It names the unit only by its kind, as talk about the game often does.
    loosely: bool,
    enemy: Option<UnitId>,
    square: Option<&'a str>,
    place: Option<String>,
}

fn gist<'a>(names: &Names<'_>, words: &[&'a str]) -> Gist<'a> {
    let field = names.field;
    let tails = || (0..words.len()).map(|start| (start, &words[start..]));
    let mentions = |side: Side| {
        tails().filter_map(move |(start, tail)| {
            let (named, _) = names.unit(tail, side)?;
            let id = *names.resolve(&named).ok()?.first().filter(|&&id| field[id].side == side)?;
            let loosely = !matches!(named, Named::Number(_)) && !names.is_distinctive(tail, side);
            Some((start, id, loosely))
        })
    };
    // "See you at 3" and "back in 2 days" count the hours, not the units.
    let is_time = |start: usize| {
        start > 0 && ["at", "in", "by", "until", "till", "turn", "for"].contains(&words[start - 1])
    };
    let own = mentions(names.side).filter(|it| !is_time(it.0)).min_by_key(|it| (it.2, it.0));
    Gist {
        verb: tails().find_map(|(_, tail)| vocabulary::verb(tail)).map(|(verb, _)| verb),
        leads: vocabulary::verb(words).is_some() || own.is_some_and(|(start, ..)| start == 0),
        own: own.map(|(_, id, _)| id),
        loosely: own.is_some_and(|(.., loosely)| loosely),
        enemy: mentions(names.side.other()).map(|(_, id, _)| id).next(),
        square: words.iter().rev().copied().find(|word| vocabulary::square(field, word).is_some()),
        place: tails()
            .find_map(|(_, tail)| names.place(tail))
            .map(|(square, _)| square.to_string()),
    }
}

fn puzzle_over(clerk: &Clerk<'_>, words: &[&str]) -> Option<Mistake> {
    if let Some(orders) = respelt(clerk, words) {
        let mistake = Mistake::new("That looks like an order with a word misspelt.");
        let mistake = mistake.suggest(itertools::join(&orders, ", "));
        return Some(
            orders.first().and_then(Order::unit).into_iter().fold(mistake, Mistake::about),
        );
    }
    let gist = gist(&clerk.names, words);
    let pointed = gist.square.is_some() || (gist.place.is_some() && !gist.loosely);
    let commanded = gist.verb.is_some() && (gist.leads || !gist.loosely);
    match (gist.own, vocabulary::verb(words)) {
        (None, Some((Verb::Defend, _)))
            if words.len() == 2 || words.iter().any(|it| it.parse::<Deployment>().is_ok()) =>
        {
            let why = format!("Defend with a list of {}.", list_or(Deployment::ALL));
            Some(Mistake::new(why).suggest("defend square, line"))
        }
        (Some(id), _) if pointed || commanded => Some(mend(clerk, &gist, id, words)),
        (None, Some(_)) if gist.square.is_some() || gist.enemy.is_some() => Some(Mistake::new(
            "That does not say which of your units is meant. Give its number, after the first word.",
        )),
        _ => None,
    }
}

/// The orders that a line would be with one word put right.
fn respelt(clerk: &Clerk<'_>, words: &[&str]) -> Option<Vec<Order>> {
    const SHORTEST: usize = 3;
    let field = clerk.names.field;
    // Without a number or a square, too much plain talk is one letter away from an order.
    let is_brisk = words.len() <= 12 && words.iter().any(|word| word.contains(char::is_numeric));
    if !is_brisk && !matches!(vocabulary::verb(words), Some((Verb::Defend, _))) {
        return None;
    }
    let verbs = VERBS.iter().flat_map(|(phrase, _)| phrase.iter().map(|&word| word.to_owned()));
    let names = field.units.values().flat_map(|unit| super::names::name_words(&unit.name));
    let deployments = Deployment::ALL.map(|it| it.to_string());
    let known: std::collections::BTreeSet<String> = verbs.chain(names).chain(deployments).collect();
    let odd = |word: &str| {
        word.len() >= SHORTEST && !word.contains(char::is_numeric) && !known.contains(word)
    };
    (0..words.len()).filter(|&index| odd(words[index])).find_map(|index| {
        let mut mended = words.to_vec();
        mended[index] = nearest(words[index], &known)?;
        clerk.read(&mended)?.ok()
    })
}

/// Offers the legal order that is nearest to what the line seems to want.
fn mend(clerk: &Clerk<'_>, gist: &Gist<'_>, id: UnitId, words: &[&str]) -> Mistake {
    let unit = &clerk.names.field[id];
    let square = gist.square.map(str::to_owned).or(gist.place.clone());
    let target = gist.enemy.map(|enemy| enemy.to_string()).or(square.clone());
    let forbids = words.iter().any(|word| matches!(*word, "dont" | "not" | "never" | "wont"));
    let deploying = clerk.before.phase == Phase::Deployment;
    let (form, guess) = match gist.verb.unwrap_or(Verb::Move) {
        Verb::Fire | Verb::Throw if forbids => ("hold fire UNIT", Some(format!("hold fire {id}"))),
        _ if forbids => ("hold UNIT", Some(format!("hold {id}"))),
        Verb::Deploy | Verb::Move if deploying => {
            ("deploy UNIT at SQUARE", square.map(|square| format!("deploy {id} at {square}")))
        }
        Verb::Deploy | Verb::Move | Verb::Advance | Verb::Retire => {
            ("move UNIT to SQUARE", square.map(|square| format!("move {id} to {square}")))
        }
        Verb::Charge => ("charge UNIT at ENEMY", target.map(|it| format!("charge {id} at {it}"))),
        Verb::Fire => ("fire UNIT at ENEMY", target.map(|it| format!("fire {id} at {it}"))),
        Verb::Throw => ("throw UNIT at ENEMY", target.map(|it| format!("throw {id} at {it}"))),
        Verb::Skirmish => (
            "skirmish UNIT to SQUARE back to SQUARE",
            square.map(|square| format!("skirmish {id} to {square}")),
        ),
        Verb::Hold => match square.filter(|square| unit.square != square.parse().ok()) {
            Some(square) => ("move UNIT to SQUARE", Some(format!("move {id} to {square}"))),
            None => ("hold UNIT", Some(format!("hold {id}"))),
        },
        Verb::HoldFire => ("hold fire UNIT", Some(format!("hold fire {id}"))),
        Verb::ResumeFire => ("resume fire UNIT", Some(format!("resume fire {id}"))),
        Verb::Open => ("open UNIT", Some(format!("open {id}"))),
        Verb::Close => ("close UNIT", Some(format!("close {id}"))),
        Verb::Engage => ("UNIT engage ENEMY", target.map(|it| format!("{id} engage {it}"))),
        Verb::Follow => ("UNIT follow UNIT", None),
        Verb::Split => ("split FIGURES from UNIT", None),
        Verb::Merge => ("merge UNIT into UNIT", None),
        Verb::Defend => ("hold UNIT", Some(format!("hold {id}"))),
    };
    let suggestion = guess.and_then(|guess| match clerk.read(&Line::new(&guess).words())? {
        Ok(orders) => orders.first().map(Order::to_string),
        Err(mistake) => mistake.suggestion,
    });
    let why = format!(
        "That seems to be for {}, but is not a whole order. The form is \"{form}\".",
        unit.label()
    );
    Mistake { suggestion, ..Mistake::new(why).about(id) }
}
