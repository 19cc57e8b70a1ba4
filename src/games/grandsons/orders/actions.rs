//! Makes a company's actions of what a clause tells it.

use super::check::{check_actions, check_square, commanded, company};
use super::forms::number;
use super::{OFFICER, Order};
use crate::board::{Facing, Square, Troop};
use crate::games::grandsons::View;
use crate::games::grandsons::action::{ACTIONS_A_TURN, Action, Direction, Preview, plans};
use crate::games::grandsons::rug::{Company, Rug, bearing};
use crate::words::Mistake;
use crate::words::reader::{self, Built, Clause, Link, Manner, Unfit, Verb};
use std::iter::repeat_n;

/// A company, with the actions that come before those in hand.
struct Turn<'a> {
    rug: &'a Rug,
    company: &'a Company,
    done: &'a [Action],
}

pub(super) fn act(view: &View, earlier: &[Order], clause: &Clause<'_>) -> Built<Order> {
    let unit = clause.unit()?;
    if unit.key == OFFICER {
        return Err(Mistake::new(
            "The officer does not fight by himself. He can join a company, or ride to a square.",
        )
        .into());
    }

    let (rug, number) = (&view.rug, number(unit));
    let company = company(rug, commanded(view)?, number)?;
    let written = earlier.iter().find_map(|order| match order {
        Order::Act(other, actions) if *other == number => Some(&actions[..]),
        _ => None,
    });

    // A lone action adds to a lone one of another kind, as "3 fire" does under "3 forward".
    let done = match written {
        Some(written) if clause.continues() => written,
        Some(written @ &[old])
            if !clause.has_sequel() && complements(rug, company, old, clause) =>
        {
            written
        }
        _ => &[],
    };
    if !done.is_empty() {
        clause.amend();
    }

    let new = Turn { rug, company, done }.actions(clause)?;
    // "Forward one and halt" is one step.
    let new = if new == [Action::Hold]
        && clause.is_sequel()
        && clause.has_word(&["halt", "halts", "stop", "stops", "wait"])
    {
        Vec::new()
    } else {
        new
    };
    let is_a_noise = clause.has_word(&["boom", "bang", "pew"]);
    let is_said_again = (!clause.is_sequel() || done == [Action::Charge] || is_a_noise)
        && new == done
        && matches!(done, [Action::Fire | Action::Charge]);
    let mut actions = if is_said_again { new } else { [done, &new].concat() };
    // "Stand and fire" is one volley.
    if actions.contains(&Action::Fire) || actions.contains(&Action::HoldFire) {
        actions.retain(|action| *action != Action::Hold);
    }
    actions.dedup_by(|one, other| {
        one == other && matches!(one, Action::Hold | Action::HoldFire | Action::Face(_))
    });
    Ok(vec![Order::Act(number, actions)])
}

fn complements(rug: &Rug, company: &Company, old: Action, clause: &Clause<'_>) -> bool {
    let kind = |action| match action {
        Action::Step(_) | Action::Charge => Some("movement"),
        Action::Face(_) => Some("facing"),
        Action::Fire => Some("fire"),
        Action::Limber | Action::Unlimber => Some("limber"),
        Action::Hold | Action::HoldFire => None,
    };

    let new = Turn { rug, company, done: &[old] }.actions(&clause.trial());
    let Ok(&[new]) = new.as_deref() else { return false };
    let differs = kind(old).zip(kind(new)).is_some_and(|(old, new)| old != new);
    differs && check_actions(rug, company, &[old, new]).is_ok()
}

impl Turn<'_> {
    fn now(&self) -> Company {
        self.rug.preview_turn(self.company, self.done).last().map_or(*self.company, Preview::after)
    }

    fn actions(&self, clause: &Clause<'_>) -> Result<Vec<Action>, Unfit> {
        Ok(match clause.verb() {
            Verb::Hold | Verb::Leave | Verb::Defend | Verb::Fight
                if clause.verb() != Verb::Fight || !clause.names_whom() =>
            {
                clause.disregard_where_it_is();
                clause.manner(Manner::AtWill);
                clause.until();
                vec![Action::Hold]
            }
            Verb::HoldFire => vec![Action::HoldFire],
            Verb::Limber => vec![Action::Limber],
            Verb::Unlimber => vec![Action::Unlimber],
            Verb::Deploy
                if self.company.troop == Troop::Gun
                    && !clause.names_whom()
                    && clause.has_word(&["set", "sets"]) =>
            {
                vec![Action::Unlimber]
            }
            Verb::Face => vec![Action::Face(self.facing(clause)?)],
            Verb::Fire if clause.manner(Manner::AtWill) => vec![Action::Hold],
            Verb::Fire
                if clause.has_word(&["anybody", "anyone", "anything", "whatever", "whoever"])
                    && self.done.iter().all(|action| *action == Action::Hold)
                    && !clause.names_whom() =>
            {
                clause.is_toward(&[reader::Direction::Forward]);
                vec![Action::Hold]
            }
            Verb::Fire => self.attack(clause, Action::Fire)?,
            Verb::Charge => self.attack(clause, Action::Charge)?,
            // "Fire! Get them!" is one volley.
            Verb::Attack
                if clause.is_sequel() && clause.follows(&[Verb::Fire]) && !clause.names_whom() =>
            {
                Vec::new()
            }
            Verb::Attack | Verb::Engage | Verb::Fight => {
                self.attack(clause, clause.choose(&[Action::Charge, Action::Fire]))?
            }
            _ => self.steps(clause)?,
        })
    }

    fn facing(&self, clause: &Clause<'_>) -> Result<Facing, Unfit> {
        let now = self.now();
        let toward = |square: Square| {
            Facing::ALL.into_iter().max_by_key(|&facing| bearing(now.square, facing, square).0)
        };

        let facing = match clause.direction() {
            Some(reader::Direction::Around) => Some(now.facing.about()),
            Some(reader::Direction::Up) => Some(Facing::North),
            Some(reader::Direction::Down) => Some(Facing::South),
            Some(direction) => clause.facing(direction, now.facing),
            None => match self.quarries(clause)? {
                squares if squares.is_empty() => None,
                squares => toward(clause.choose(&squares)),
            },
        };
        clause.any_enemy();
        Ok(facing.ok_or_else(|| {
            Mistake::new("Say which way: north, east, south, west, left, right or around.")
        })?)
    }

    /// The squares of the enemies that the clause could mean. There are none if it names nobody.
    fn quarries(&self, clause: &Clause<'_>) -> Result<Vec<Square>, Mistake> {
        let named = clause.enemy()?.and_then(|enemy| enemy.square);
        if let Some(square) = named.or(clause.square(&[Link::At, Link::None, Link::To])?) {
            return Ok(vec![square]);
        }
        Ok(clause.any_enemy().into_iter().flatten().filter_map(|enemy| enemy.square).collect())
    }

    fn attack(&self, clause: &Clause<'_>, action: Action) -> Result<Vec<Action>, Unfit> {
        let is_particular = clause.names_whom();
        let quarries = self.quarries(clause)?;
        let times = clause.distance().filter(|_| action == Action::Fire).unwrap_or(1);
        let turn = clause.direction().and_then(|way| clause.facing(way, self.now().facing));
        let turn = turn.filter(|&facing| facing != self.now().facing).map(Action::Face);

        let actions: Vec<Action> =
            turn.into_iter().chain(repeat_n(action, at_most(times))).collect();
        let whole = [self.done, &actions].concat();
        let is_legal = |plan: &[Action]| check_actions(self.rug, self.company, plan).is_ok();
        let strikes = |plan: &[Action]| {
            let target =
                self.rug.preview_turn(self.company, plan).pop().and_then(|last| last.target());
            target.is_some_and(|target| quarries.contains(&target.square))
        };
        if quarries.is_empty() || strikes(&whole) || !is_legal(&whole) {
            return Ok(actions);
        }

        let better = plans(self.company)
            .into_iter()
            .find(|plan| plan.last() == Some(&action) && is_legal(plan) && strikes(plan));
        // Told only whom to strike, a company turns or steps as it must.
        match better {
            Some(plan) if whole.len() == 1 && !clause.has_sequel() && is_particular => {
                clause.infer();
                return Ok(plan);
            }
            _ if !is_particular
                && (better.is_none() || whole.len() > 1 || clause.is_for_group()) =>
            {
                return Ok(actions);
            }
            _ => {}
        }
        let why =
            "Companies only fire and charge straight ahead, and that enemy is not in reach there.";
        let suggestion = better.map(|plan| Order::Act(self.company.tag.number, plan).to_string());
        Err(Mistake { suggestion, ..Mistake::new(why) }.into())
    }

    fn steps(&self, clause: &Clause<'_>) -> Result<Vec<Action>, Unfit> {
        let now = self.now();
        if let Some(to) = clause.square(&[Link::To, Link::At, Link::None])? {
            let mut steps = self.route(&now, to)?;
            if let Some(later) = clause.later_square() {
                steps.extend(self.route(&Company { square: to, ..now }, later)?);
            }
            clause.disregard_the_way(to);
            return Ok(steps);
        }

        let is_marching = clause.verb() == Verb::Move
            && !clause.has_link(Link::To)
            && clause.has_word(&["march", "marches", "walk", "walks"]);
        let has_stepped = self.done.iter().any(|action| matches!(action, Action::Step(_)));
        let implied = match clause.verb() {
            Verb::Advance => Some(reader::Direction::Forward),
            // "Turn around and run away".
            Verb::Retreat | Verb::Avoid if now.facing == self.company.facing.about() => {
                Some(reader::Direction::Forward)
            }
            Verb::Retreat | Verb::Avoid => Some(reader::Direction::Back),
            _ if clause.has_distance() || is_marching && !has_stepped => {
                Some(reader::Direction::Forward)
            }
            _ => None,
        };
        let direction = match (clause.direction(), implied) {
            (Some(reader::Direction::Up | reader::Direction::Down), Some(way))
                if clause.verb() != Verb::Move && clause.verb() != Verb::Bare =>
            {
                way
            }
            (None, Some(way)) | (Some(way), _) => way,
            (None, None) if clause.manner(Manner::InPlace) => return Ok(vec![Action::Hold]),
            // "Forward, march!" is one step.
            (None, None) if is_marching => return Ok(Vec::new()),
            (None, None) => return Err(Unfit::OtherForm),
        };

        let step = |toward| {
            Direction::ALL.into_iter().find(|way| way.of(now.facing) == toward).map(Action::Step)
        };
        if let reader::Direction::Diagonal(first, second) = direction {
            return Ok([first, second].into_iter().filter_map(step).collect());
        }

        // "Turn around and go back the way it came".
        let is_homeward =
            now.facing == self.company.facing.about() && clause.has_word(&["way", "came"]);
        let direction = if is_homeward { reader::Direction::Forward } else { direction };

        let toward = clause.facing(direction, now.facing).ok_or(Unfit::OtherForm)?;
        let is_whole_move = clause.manner(Manner::AllTheWay) | clause.manner(Manner::Forced);
        let times = clause
            .distance()
            .or(is_whole_move.then_some((ACTIONS_A_TURN - self.done.len().min(1)) as u32));
        clause.disregard_directions_of_march();

        // A bare "3 east" could as well mean a turn.
        let steps = step(toward)
            .into_iter()
            .flat_map(|step| repeat_n(step, at_most(times.unwrap_or(1))))
            .collect();
        let may_turn = matches!(direction, reader::Direction::Compass(_))
            && clause.verb() == Verb::Bare
            && times.is_none()
            && toward != now.facing;
        Ok(if may_turn { clause.choose(&[vec![Action::Face(toward)], steps]) } else { steps })
    }

    /// The steps to a square, by the open way round if there are two.
    fn route(&self, company: &Company, to: Square) -> Result<Vec<Action>, Mistake> {
        check_square(self.rug, to)?;
        let (ahead, aside) = bearing(company.square, company.facing, to);
        let leg = |squares: i32, way, opposite| {
            repeat_n(
                Action::Step(if squares > 0 { way } else { opposite }),
                squares.unsigned_abs() as usize,
            )
        };
        let mut steps: Vec<_> = leg(ahead, Direction::Forward, Direction::Back)
            .chain(leg(aside, Direction::Right, Direction::Left))
            .collect();

        if steps.len() > ACTIONS_A_TURN {
            let why =
                format!("{to} is {} squares away. A company can go two in a turn.", steps.len());
            steps.truncate(ACTIONS_A_TURN);
            return Err(Mistake::new(why).suggest(Order::Act(company.tag.number, steps)));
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
}

/// One action too many is enough for the check to refuse.
fn at_most(times: u32) -> usize {
    (times as usize).min(ACTIONS_A_TURN + 1)
}

/// Of companies that step the same way together, the foremost goes first and blocks nobody.
pub fn place_in_column(view: &View, order: &Order) -> i32 {
    let (Order::Act(number, actions), Some(army)) = (order, view.commanded()) else { return 0 };
    let Ok(company) = company(&view.rug, army, *number) else { return 0 };

    let mut facing = company.facing;
    for action in actions {
        match action {
            Action::Face(new) => facing = *new,
            Action::Step(way) => {
                return bearing(company.square, way.of(facing), Square::new(0, 0)).0;
            }
            _ => {}
        }
    }
    0
}
