//! What a company is told to do, and whether it may.

use super::subject::skip;
use super::vocabulary::{number, square};
use super::{Reader, Words};
use crate::board::{Facing, Square, Troop};
use crate::games::grandsons::action::{
    ACTIONS_A_TURN, Action, Direction, Hindrance, Preview, plans,
};
use crate::games::grandsons::order::Order;
use crate::games::grandsons::rug::{Company, bearing};
use crate::scene::Coat;
use crate::words::Mistake;

/// An action as it was said. Some mean different things to different companies.
#[derive(Clone, Copy)]
pub enum Phrase {
    Do(Action),
    Turn(Direction),
    Go(Facing),
    GoTo(Square),
    /// Fire or a charge, with the enemy that it is meant for.
    Attack(Action, Quarry),
}

#[derive(Clone, Copy, Default)]
pub struct Quarry {
    army: Option<Coat>,
    number: Option<u32>,
    troop: Option<Troop>,
    square: Option<Square>,
}

impl Quarry {
    fn is_struck_in(&self, preview: &Preview) -> bool {
        preview.target().is_some_and(|target| {
            self.army.is_none_or(|army| army == target.tag.army)
                && self.number.is_none_or(|number| number == u32::from(target.tag.number))
                && self.troop.is_none_or(|troop| troop == target.troop)
                && self.square.is_none_or(|square| square == target.square)
        })
    }
}

impl Reader<'_> {
    /// The phrases that the words begin with, and the words after them.
    pub fn phrases<'w>(&self, mut words: Words<'w>) -> Option<(Vec<Phrase>, Words<'w>)> {
        let mut phrases = Vec::new();
        while let Some((phrase, times, rest)) = self.phrase(skip(words, &[","])) {
            phrases.extend(std::iter::repeat_n(phrase, times.min(ACTIONS_A_TURN + 1)));
            words = rest;
        }
        (!phrases.is_empty()).then_some((phrases, words))
    }

    fn phrase<'w>(&self, words: Words<'w>) -> Option<(Phrase, usize, Words<'w>)> {
        let (phrase, rest) = match words {
            ["hold" | "dont" | "cease", "fire", rest @ ..] | ["do", "not", "fire", rest @ ..] => {
                (Phrase::Do(Action::HoldFire), rest)
            }
            ["hold", rest @ ..] | ["do", "nothing", rest @ ..] => {
                // The "put" of "stay put" has become "deploy".
                (Phrase::Do(Action::Hold), skip(rest, &["still", "deploy", "position", "fast"]))
            }
            ["fire", "at", rest @ ..] if rest.first().is_none_or(|next| *next == ",") => {
                // "Fire at will", whose last word was taken for a filler.
                (Phrase::Do(Action::Hold), rest)
            }
            ["fire", "twice", rest @ ..] => return Some((Phrase::Do(Action::Fire), 2, rest)),
            ["fire", rest @ ..] | ["open", "fire", rest @ ..] => self.attack(Action::Fire, rest),
            ["charge", rest @ ..] => self.attack(Action::Charge, rest),
            ["limber", rest @ ..] => (Phrase::Do(Action::Limber), skip(rest, &["up"])),
            ["unlimber", rest @ ..] => (Phrase::Do(Action::Unlimber), rest),
            ["around", "face", rest @ ..] | ["face", "around", rest @ ..] => {
                (Phrase::Turn(Direction::Back), rest)
            }
            [side @ ("left" | "right"), "face", rest @ ..] if matches!(rest, [] | [",", ..]) => {
                (Phrase::Turn(way(side)?), rest)
            }
            ["face", rest @ ..] => {
                let (word, rest) = skip(rest, &["to", "face"]).split_first()?;
                let facing = compass(word).map(Action::Face).map(Phrase::Do);
                (
                    facing
                        .or(way(word).filter(|way| *way != Direction::Forward).map(Phrase::Turn))?,
                    rest,
                )
            }
            _ => return movement(words),
        };
        Some((phrase, 1, rest))
    }

    fn attack<'w>(&self, action: Action, words: Words<'w>) -> (Phrase, Words<'w>) {
        // "Fire ahead" and "charge forward" say where to, and are no steps.
        let words =
            skip(words, if action == Action::Fire { &["ahead"] } else { &["ahead", "forward"] });
        let mut rest = skip(words, &["at", "on", "into"]);
        let army = rest.first().and_then(|word| self.army_named(word)).map(|army| army.coat);
        rest = skip(&rest[usize::from(army.is_some())..], &["company"]);
        let announced = rest.len() < words.len();
        let mut quarry = Quarry { army, ..Quarry::default() };
        match rest {
            ["enemy" | "them", ..] => return (Phrase::Do(action), &rest[1..]),
            ["grenadiers", ..] if announced => quarry.troop = Some(Troop::Grenadiers),
            ["gun", ..] if announced => quarry.troop = Some(Troop::Gun),
            [word, ..] if square(word).is_some() => quarry.square = square(word),
            [word, ..] if announced && number(word).is_some() => quarry.number = number(word),
            _ if army.is_some() => return (Phrase::Attack(action, quarry), rest),
            _ => return (Phrase::Do(action), words),
        }
        (Phrase::Attack(action, quarry), &rest[1..])
    }

    /// A lone action adds to a lone one of another kind, as "3 fire" does under "3 forward".
    pub fn order_for(&self, company: &Company, phrases: &[Phrase]) -> Result<Order, Mistake> {
        if let (Some(&[old]), &[new]) = (self.written(company), phrases)
            && let Ok(both) = self.actions(company, &[Phrase::Do(old), new])
            && matches!(both[..], [first, second] if complement(first, second))
        {
            return Ok(Order::Act(company.tag.number, both));
        }
        let actions =
            self.actions(company, phrases).map_err(|wrong| wrong.about(company.tag.number))?;
        Ok(Order::Act(company.tag.number, actions))
    }

    fn actions(&self, company: &Company, phrases: &[Phrase]) -> Result<Vec<Action>, Mistake> {
        let mut actions = Vec::new();
        for phrase in phrases {
            let now =
                self.rug.preview_turn(company, &actions).last().map_or(*company, Preview::after);
            match *phrase {
                Phrase::Do(action) => actions.push(action),
                Phrase::Turn(way) => actions.push(Action::Face(way.of(now.facing))),
                Phrase::Go(toward) => {
                    actions.extend(
                        Direction::ALL
                            .into_iter()
                            .find(|way| way.of(now.facing) == toward)
                            .map(Action::Step),
                    );
                }
                Phrase::GoTo(square) => actions.extend(self.route(&now, square)?),
                Phrase::Attack(action, quarry) => {
                    actions.push(action);
                    self.check_aim(company, &actions, quarry)?;
                }
            }
        }
        // "Stand and fire" is one volley.
        if actions.contains(&Action::Fire) {
            actions.retain(|action| *action != Action::Hold);
        }
        actions.dedup_by(|one, other| one == other && *one == Action::Hold);
        let Some((why, instead)) = self.fault(company, &actions) else { return Ok(actions) };
        let instead =
            if self.fault(company, &instead).is_none() { instead } else { vec![Action::Hold] };
        Err(Mistake::new(why).suggest(Order::Act(company.tag.number, instead)))
    }

    /// The steps to a square, by the open way round if there are two.
    fn route(&self, company: &Company, to: Square) -> Result<Vec<Action>, Mistake> {
        self.check_square(to)?;
        let (ahead, aside) = bearing(company.square, company.facing, to);
        let leg = |squares: i32, way, opposite| {
            let step = Action::Step(if squares > 0 { way } else { opposite });
            std::iter::repeat_n(step, squares.unsigned_abs() as usize)
        };
        let mut steps: Vec<_> = leg(ahead, Direction::Forward, Direction::Back)
            .chain(leg(aside, Direction::Right, Direction::Left))
            .collect();
        if steps.len() > ACTIONS_A_TURN {
            let why =
                format!("{to} is {} squares away. A company can go two in a turn.", steps.len());
            steps.truncate(ACTIONS_A_TURN);
            let instead =
                if self.fault(company, &steps).is_none() { steps } else { vec![Action::Hold] };
            return Err(Mistake::new(why).suggest(Order::Act(company.tag.number, instead)));
        }
        if self
            .rug
            .preview_turn(company, &steps)
            .first()
            .is_some_and(|preview| preview.effect.is_err())
        {
            steps.reverse();
        }
        Ok(if steps.is_empty() { vec![Action::Hold] } else { steps })
    }

    fn check_aim(
        &self,
        company: &Company,
        actions: &[Action],
        quarry: Quarry,
    ) -> Result<(), Mistake> {
        let strikes = |plan: &[Action]| {
            let last = self.rug.preview_turn(company, plan).pop();
            last.is_some_and(|preview| quarry.is_struck_in(&preview))
        };
        if strikes(actions) || self.fault(company, actions).is_some() {
            return Ok(());
        }
        let mut plans =
            plans(company).into_iter().filter(|plan| self.fault(company, plan).is_none());
        let better = plans.find(|plan| plan.last() == actions.last() && strikes(plan));
        let why =
            "Companies only fire and charge straight ahead, and that enemy is not in reach there.";
        Err(Mistake::new(why)
            .suggest(Order::Act(company.tag.number, better.unwrap_or(actions.to_vec()))))
    }

    /// What is wrong with these actions whatever anyone else does, and what might be meant.
    pub fn fault(
        &self,
        company: &Company,
        actions: &[Action],
    ) -> Option<(&'static str, Vec<Action>)> {
        use Action::{Charge, Fire, Limber, Unlimber};
        match *actions {
            [first, second, _, ..] => {
                return Some(("A company can do only two things in a turn.", vec![first, second]));
            }
            [Fire, Fire] => return Some(("A company can fire only once in a turn.", vec![Fire])),
            [Charge, Fire] => {
                return Some(("A charge ends the turn, so fire first.", vec![Fire, Charge]));
            }
            [Charge, _] => return Some(("A charge ends the company's turn.", vec![Charge])),
            _ => {}
        }
        let previews = self.rug.preview_turn(company, actions);
        previews.iter().enumerate().find_map(|(spent, preview)| match preview.effect.err()? {
            Hindrance::Edge if spent == 0 => {
                let rest = actions.get(1).copied().filter(|next| *next != actions[0]);
                Some(("That step would go off the rug.", vec![rest.unwrap_or(Action::Hold)]))
            }
            Hindrance::Limbered => {
                Some(("The gun must unlimber before it can fire.", vec![Unlimber, Fire]))
            }
            Hindrance::Unlimbered => {
                Some(("The gun must limber before it can move.", vec![Limber, preview.action]))
            }
            Hindrance::NotAGun => Some(("Only a gun can limber or unlimber.", vec![Fire])),
            Hindrance::GunsNeverCharge => Some(("A gun cannot charge.", vec![Unlimber, Fire])),
            Hindrance::Edge | Hindrance::InTheWay(_) | Hindrance::NobodyAhead => None,
        })
    }
}

fn complement(first: Action, second: Action) -> bool {
    let kind = |action| match action {
        Action::Step(_) | Action::Charge => Some("movement"),
        Action::Face(_) => Some("facing"),
        Action::Fire => Some("fire"),
        Action::Limber | Action::Unlimber => Some("limber"),
        Action::Hold | Action::HoldFire => None,
    };
    matches!((kind(first), kind(second)), (Some(first), Some(second)) if first != second)
}

pub fn way(word: &str) -> Option<Direction> {
    if word == "ahead" { Some(Direction::Forward) } else { word.parse().ok() }
}

fn compass(word: &str) -> Option<Facing> {
    Facing::ALL.into_iter().find(|facing| {
        let name = facing.to_string();
        word == name || word == &name[..1]
    })
}

/// "Forward", "move left", "back 2 squares", "move 2 north", "to D3".
fn movement(words: Words<'_>) -> Option<(Phrase, usize, Words<'_>)> {
    let told_to_move = words.first() == Some(&"move");
    let mut rest = skip(words, &["move"]);
    let mut times = None;
    if told_to_move && let Some(count) = rest.first().and_then(|word| number(word)) {
        (times, rest) = (Some(count), skip(&rest[1..], &["square"]));
    }
    let (word, mut rest) = skip(rest, &["to"]).split_first()?;
    if let Some(square) = square(word) {
        return Some((Phrase::GoTo(square), 1, rest));
    }
    // A bare "3 east" could as well mean a turn.
    let by_compass = compass(word).filter(|_| told_to_move).map(Phrase::Go);
    let phrase = by_compass.or(way(word).map(Action::Step).map(Phrase::Do))?;
    match rest {
        ["twice" | "x2" | "2x", after @ ..] => (times, rest) = (Some(2), after),
        ["again" | "up", after @ ..] => rest = after,
        ["to", to, after @ ..] if square(to).is_some() => {
            return Some((Phrase::GoTo(square(to)?), 1, after));
        }
        [count, after @ ..] if number(count).is_some() => {
            // In "3 forward 1 fire" the 1 could be a company.
            matches!(after, [] | ["square" | ",", ..]).then_some(())?;
            (times, rest) = (number(count), skip(after, &["square"]));
        }
        _ => {}
    }
    Some((phrase, times.unwrap_or(1) as usize, rest)).filter(|(_, times, _)| *times > 0)
}
