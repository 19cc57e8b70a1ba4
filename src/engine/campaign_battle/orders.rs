//! The orders that belong to a war's battle, whatever its rules.

use super::{Phase, View};
use crate::board::{Engagement, Seat, Stance, UnitId};
use crate::engine::{Battle, Ruling};
use crate::words::{Mistake, count};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::engine) enum Order<O> {
    Word(Word),
    Battle(O),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::engine) enum Word {
    Stance(Stance),
    ByMail,
    Tabletop,
    /// By mail if the other commander asks for it.
    EitherWay,
    /// The side that won, or nobody.
    Result(Option<Seat>),
    Lost(u32, UnitId),
    Confirm,
}

impl Word {
    pub(super) fn replaces(&self, old: &Word) -> bool {
        use Word::*;
        match (self, old) {
            (Lost(_, new), Lost(_, old)) => new == old,
            (Stance(_), Stance(_))
            | (ByMail | Tabletop | EitherWay, ByMail | Tabletop | EitherWay)
            | (Result(_) | Lost(..), Confirm)
            | (Confirm, Result(_) | Lost(..))
            | (Result(_), Result(_)) => true,
            _ => false,
        }
    }
}

impl<O: fmt::Display> fmt::Display for Order<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Order::Battle(order) => order.fmt(f),
            Order::Word(Word::Stance(stance)) => write!(f, "stance {stance}"),
            Order::Word(Word::ByMail) => f.write_str("by mail"),
            Order::Word(Word::Tabletop) => f.write_str("tabletop"),
            Order::Word(Word::EitherWay) => f.write_str("either way"),
            Order::Word(Word::Result(winner)) => f.write_str(&Ruling::line(winner.as_ref())),
            Order::Word(Word::Lost(figures, unit)) => write!(f, "lost {figures} from {unit}"),
            Order::Word(Word::Confirm) => f.write_str("confirm"),
        }
    }
}

pub(super) fn inner<O: Clone>(orders: &[Order<O>]) -> Vec<O> {
    let inner = |order: &Order<O>| match order {
        Order::Battle(order) => Some(order.clone()),
        Order::Word(_) => None,
    };
    orders.iter().filter_map(inner).collect()
}

pub(super) fn words<O>(orders: &[Order<O>]) -> Vec<Word> {
    let word = |order: &Order<O>| match order {
        Order::Word(word) => Some(word.clone()),
        Order::Battle(_) => None,
    };
    orders.iter().filter_map(word).collect()
}

pub(super) fn stance(said: &[Word]) -> Option<Stance> {
    said.iter().find_map(|word| if let Word::Stance(stance) = word { Some(*stance) } else { None })
}

const ONLY_A_RESULT: &str =
    "This battle is being fought on your own table, so only its result is wanted here.";

pub(super) fn check<G: Battle>(
    view: &View<G::View>,
    earlier: &[Order<G::Order>],
    order: &Order<G::Order>,
) -> Result<(), Mistake> {
    let word = match order {
        Order::Battle(_) if matches!(view.phase, Phase::Tabletop(_)) => {
            return Err(Mistake::new(ONLY_A_RESULT));
        }
        Order::Battle(_) if matches!(view.phase, Phase::Asking(_)) => {
            return Err(Mistake::new(
                "The armies are deployed. Only the way of fighting is wanted now.",
            ));
        }
        Order::Battle(order) => return G::check(&view.battle, &inner(earlier), order),
        Order::Word(word) => word,
    };

    let sides = &view.engagement.sides;
    match in_season(view, word.clone())? {
        Word::Result(Some(winner)) if sides.iter().all(|side| side.seat.side() != winner) => {
            Err(how_to_give_a_result(&view.engagement))
        }
        Word::Lost(figures, unit) => check_loss(&view.engagement, figures, unit),
        _ => Ok(()),
    }
}

pub(super) fn how_to_give_a_result(engagement: &Engagement) -> Mistake {
    let [first, second] = engagement.sides.each_ref().map(|side| side.seat.side());
    Mistake::new(format!(
        "A result is \"result {first} won\", \"result {second} won\" or \"result draw\", with a line like \
         \"lost 8 from 3\" for each unit that lost figures."
    ))
}

fn check_loss(engagement: &Engagement, figures: u32, id: UnitId) -> Result<(), Mistake> {
    let mut regiments = engagement.sides.iter().flat_map(|side| &side.regiments);
    let unit =
        regiments.find(|unit| unit.id == id).ok_or_else(|| how_to_give_a_result(engagement))?;
    if figures <= unit.figures {
        return Ok(());
    }

    let why = format!("{} had only {}.", unit.name, count(unit.figures, "figure", "figures"));
    Err(Mistake::new(why).suggest(format!("lost {} from {id}", unit.figures)).about(id))
}

fn in_season<V>(view: &View<V>, word: Word) -> Result<Word, Mistake> {
    let why = match (&word, &view.phase) {
        (Word::Stance(_) | Word::ByMail | Word::Tabletop | Word::EitherWay, Phase::Choosing)
        | (Word::ByMail | Word::Tabletop | Word::EitherWay, Phase::Asking(_))
        | (Word::Result(_) | Word::Lost(..), Phase::Tabletop(_)) => return Ok(word),
        (Word::Confirm, Phase::Tabletop(table)) => match table.claimant() {
            Some(side) if Some(side) != view.own.map(|(own, _)| own) => return Ok(word),
            _ => "The other commander has sent no result for you to confirm.",
        },
        (Word::Result(_) | Word::Lost(..) | Word::Confirm, _) => {
            "A result is mailed in only after both commanders have said \"tabletop\"."
        }
        _ => "The stance and the way of fighting were settled with the deployment.",
    };
    Err(Mistake::new(why))
}
