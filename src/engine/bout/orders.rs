//! The orders that belong to a war's battle, whatever its rules.

use super::{Phase, View};
use crate::board::{Engagement, Seat, Stance, UnitId, Way};
use crate::engine::Battle;
use crate::words::{Line, Mistake, Reading, count, fold, nearest};
use std::fmt;

#[derive(Clone, PartialEq)]
pub(in crate::engine) enum Order<O> {
    Word(Word),
    Battle(O),
}

#[derive(Clone, PartialEq)]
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
            Order::Word(Word::Result(Some(side))) => write!(f, "result {side} won"),
            Order::Word(Word::Result(None)) => f.write_str("result draw"),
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

pub(super) fn agreed_way(said: &[Vec<Word>; 2]) -> Option<Way> {
    let sides_saying = |word: Word| said.iter().filter(|said| said.contains(&word)).count();
    match (sides_saying(Word::ByMail), sides_saying(Word::EitherWay), sides_saying(Word::Tabletop))
    {
        (2, ..) | (1, 1, _) => Some(Way::ByMail),
        (.., 2) => Some(Way::Tabletop),
        _ => None,
    }
}

pub(super) fn read<G: Battle>(
    view: &View<G::View>,
    earlier: &[Order<G::Order>],
    line: &Line,
) -> Reading<Order<G::Order>> {
    let word = read_word(&view.engagement, &line.words()).filter(|_| !line.is_question());
    match word.map(|word| word.and_then(|word| in_season(view, word))) {
        Some(Ok(word)) => Reading::Orders(vec![Order::Word(word)]),
        Some(Err(mistake)) => Reading::Mistake(mistake),
        None => match (G::read(&view.battle, &inner(earlier), line), &view.phase) {
            (Reading::Chatter, _) | (Reading::Mistake(_), Phase::Tabletop(_)) => Reading::Chatter,
            (Reading::Orders(_), Phase::Tabletop(_)) => Reading::Mistake(Mistake::new(
                "This battle is being fought on your own table, so only its result is wanted here.",
            )),
            (Reading::Orders(orders), _) => {
                Reading::Orders(orders.into_iter().map(Order::Battle).collect())
            }
            (Reading::Mistake(mistake), _) => Reading::Mistake(mistake),
        },
    }
}

fn read_word(engagement: &Engagement, words: &[&str]) -> Option<Result<Word, Mistake>> {
    let words: Vec<&str> =
        words.iter().copied().filter(|word| !matches!(*word, ":" | "the")).collect();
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
        ["lost", figures, "from" | "of", unit @ ..] => {
            lost(engagement, figures.parse().ok()?, &unit.join(" "))
        }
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

fn lost(engagement: &Engagement, figures: u32, named: &str) -> Result<Word, Mistake> {
    let regiments = engagement.sides.iter().flat_map(|side| &side.regiments);
    let named: Vec<_> = regiments
        .filter(|unit| unit.id.to_string() == named || fold(&unit.name) == named)
        .collect();
    let [unit] = named[..] else {
        return Err(Mistake::new("Name one unit of the rosters, by its number."));
    };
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
