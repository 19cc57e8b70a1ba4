//! The orders that belong to a war's battle, whatever its rules.

use super::{Phase, View};
use crate::board::{Engagement, Seat, Stance, UnitId};
use crate::engine::{Battle, Ruling};
use crate::words::{Line, Mistake, Reading, count, fold, nearest};
use itertools::Itertools;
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

    match in_season(view, word.clone())? {
        Word::Result(Some(side)) => winner(&view.engagement, side.as_str()).map(drop),
        Word::Lost(figures, unit) => {
            lost(&view.engagement, &figures.to_string(), &[&unit.to_string()]).map(drop)
        }
        _ => Ok(()),
    }
}

pub(super) fn read<G: Battle>(
    view: &View<G::View>,
    earlier: &[Order<G::Order>],
    line: &Line,
) -> Reading<Order<G::Order>> {
    let at_table = matches!(view.phase, Phase::Tabletop(_));
    let word = read_word(&view.engagement, &line.words(), at_table).filter(|_| !line.is_question());
    match word.map(|word| word.and_then(|word| in_season(view, word))) {
        Some(Ok(word)) => Reading::Orders(vec![Order::Word(word)]),
        Some(Err(mistake)) => Reading::Mistake(mistake),
        None => match (G::read(&view.battle, &inner(earlier), line), &view.phase) {
            (Reading::Chatter, _) | (Reading::Mistake(_), Phase::Tabletop(_)) => Reading::Chatter,
            (Reading::Orders(_), Phase::Tabletop(_)) => {
                Reading::Mistake(Mistake::new(ONLY_A_RESULT))
            }
            (Reading::Orders(orders), _) => {
                Reading::Orders(orders.into_iter().map(Order::Battle).collect())
            }
            (Reading::Mistake(mistake), _) => Reading::Mistake(mistake),
        },
    }
}

/// Over a real table's result, any word of winning or losing is taken to be meant for us.
fn read_word(
    engagement: &Engagement,
    words: &[&str],
    at_table: bool,
) -> Option<Result<Word, Mistake>> {
    const FILLERS: [&str; 7] = [":", "the", "men", "man", "figures", "figure", "unit"];
    let words: Vec<&str> = words.iter().copied().filter(|word| !FILLERS.contains(word)).collect();
    let has_number = || words.iter().any(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    Some(match words.as_slice() {
        ["stance", word] => word.parse().map(Word::Stance).map_err(|_| {
            let meant = nearest(word, ["attack", "hold", "delay"]).unwrap_or("hold");
            Mistake::new("The stances are attack, hold and delay.")
                .suggest(format!("stance {meant}"))
        }),
        ["by", "mail" | "email" | "e-mail"] => Ok(Word::ByMail),
        ["tabletop" | "table-top"] | ["table", "top"] => Ok(Word::Tabletop),
        ["either", "way"] => Ok(Word::EitherWay),
        ["confirm" | "confirmed"] => Ok(Word::Confirm),
        ["result", "draw" | "drawn"] | ["result", "a", "draw"] => Ok(Word::Result(None)),
        ["result", side @ .., "won" | "win" | "wins" | "victory"] => {
            winner(engagement, &side.join(" "))
        }
        ["result", ..] => winner(engagement, ""),
        ["lost", figures, "from" | "of", unit @ ..] | [unit @ .., "lost", figures]
            if at_table && (has_number() || *figures == "all")
                || words[0] == "lost" && has_number() =>
        {
            lost(engagement, figures, unit)
        }
        [side, "won" | "win" | "wins"] if at_table => winner(engagement, side),
        _ if at_table && words.contains(&"lost") && has_number() => Err(Mistake::new(HOW_TO_LOSE)),
        _ => return None,
    })
}

fn winner(engagement: &Engagement, named: &str) -> Result<Word, Mistake> {
    let [first, second] = engagement.sides.each_ref().map(|side| side.seat.side());
    let is_named = |side: &&Seat| [named, named.trim_end_matches('s')].contains(&side.as_str());
    match [&first, &second].into_iter().find(is_named) {
        Some(side) => Ok(Word::Result(Some(side.clone()))),
        None => Err(Mistake::new(format!(
            "A result is \"result {first} won\", \"result {second} won\" or \"result draw\"."
        ))),
    }
}

const HOW_TO_LOSE: &str = "Give each loss on a line of its own, in figures and with the unit's number, like \"lost 8 from 3\".";

fn lost(engagement: &Engagement, figures: &str, named: &[&str]) -> Result<Word, Mistake> {
    let regiments = || engagement.sides.iter().flat_map(|side| &side.regiments);
    let by_number = regiments().filter(|unit| named == [unit.id.to_string()]);
    let by_name = regiments().filter(|unit| {
        let name = fold(&unit.name);
        named.iter().all(|word| name.split(' ').any(|own| own == *word))
    });
    let unit = by_number.exactly_one().ok().or(by_name.exactly_one().ok());
    let unit = unit.ok_or_else(|| Mistake::new(HOW_TO_LOSE))?;
    let figures = if figures == "all" { Ok(unit.figures) } else { figures.parse() };
    let figures = figures.map_err(|_| Mistake::new(HOW_TO_LOSE).about(unit.id))?;
    if figures > unit.figures {
        let had = count(unit.figures, "figure", "figures");
        return Err(Mistake::new(format!("{} had only {had}.", unit.name))
            .suggest(format!("lost {} from {}", unit.figures, unit.id))
            .about(unit.id));
    }
    Ok(Word::Lost(figures, unit.id))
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
