//! Orders: what they are, their canonical text, and how typed lines become them.

mod check;
mod forms;
mod names;
mod plans;

pub use check::{check, free_number};
pub use forms::FORMS;
pub use names::names;
pub use plans::Plans;

use super::table::{Arm, Field, Figure, Phase};
use crate::board::{Dice, Square, Terrain, UnitId};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Deploy(UnitId, Square),
    Move(UnitId, March),
    Fire(UnitId, Target),
    Throw(UnitId, Target),
    HoldFire(UnitId),
    ResumeFire(UnitId),
    Open(UnitId),
    Close(UnitId),
    Split { figures: u32, from: UnitId, number: UnitId },
    Merge { unit: UnitId, into: UnitId },
    Defend(Vec<Deployment>),
    Withdraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum March {
    To {
        to: Square,
        via: Option<Square>,
    },
    Charge {
        quarry: Target,
        deployment: Option<Deployment>,
    },
    Skirmish {
        to: Square,
        back: Square,
    },
    /// It closes until its weapon bears, and then stands and fires.
    Engage {
        quarry: UnitId,
    },
    /// It goes where another unit of its side goes.
    Follow {
        leader: UnitId,
    },
    Halt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// For a gun that fires at a piece, this declares the piece a special target.
    Unit(UnitId),
    Gunners(UnitId),
    Square(Square),
    Bridge(Square),
    House(Square),
}

/// What only a gun can destroy (rule 4a).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Special {
    Piece(UnitId),
    Bridge(Square),
    House(Square),
}

/// A Melee Deployment Indicator.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Deployment {
    Line,
    #[strum(to_string = "flanking", serialize = "flank")]
    Flanking,
    Column,
    #[strum(to_string = "pincers", serialize = "pincer")]
    Pincers,
    Square,
}

impl Deployment {
    pub const ALL: [Self; 5] =
        [Self::Line, Self::Flanking, Self::Column, Self::Pincers, Self::Square];

    /// Sweet's Melee Deployment Chart.
    pub fn superior_to(self) -> [Self; 2] {
        match self {
            Self::Line => [Self::Column, Self::Square],
            Self::Flanking => [Self::Line, Self::Square],
            Self::Column => [Self::Flanking, Self::Pincers],
            Self::Pincers => [Self::Line, Self::Flanking],
            Self::Square => [Self::Pincers, Self::Column],
        }
    }

    pub fn beats(self, other: Self) -> bool {
        self.superior_to().contains(&other)
    }

    pub fn at_random(dice: &mut Dice) -> Self {
        *dice.pick(&Self::ALL).unwrap_or(&Self::Line)
    }
}

impl Target {
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Target::Unit(id) | Target::Gunners(id) => Some(id),
            Target::Square(_) | Target::Bridge(_) | Target::House(_) => None,
        }
    }

    /// Where it is now, if it is anywhere.
    pub fn square(self, field: &Field) -> Option<Square> {
        match self {
            Target::Unit(id) | Target::Gunners(id) => field.square_of(id),
            Target::Square(square) | Target::Bridge(square) | Target::House(square) => Some(square),
        }
    }

    /// Whether there is still something of it for this arm to destroy.
    pub fn remains_for(self, field: &Field, arm: Arm) -> bool {
        let has_men = |id| field.square_of(id).is_some() && !field[id].men.is_empty();
        match self {
            Target::Unit(id) if arm == Arm::Gun => field.square_of(id).is_some(),
            Target::Unit(id) | Target::Gunners(id) => has_men(id),
            Target::Square(_) => true,
            Target::Bridge(square) => arm == Arm::Gun && field.land.is(square, Terrain::Bridge),
            Target::House(square) => arm == Arm::Gun && field.land.is(square, Terrain::House),
        }
    }

    pub fn covers(self, figure: &Figure) -> bool {
        self.unit() == Some(figure.unit) || self == Target::Square(figure.spot.square())
    }
}

/// A later order replaces an earlier one of the same kind to the same unit.
#[derive(PartialEq)]
enum Kind {
    Movement,
    Fire,
    Formation,
    Division,
    Defence,
    Withdrawal,
}

impl Order {
    pub fn march(unit: UnitId, to: Square) -> Order {
        Order::Move(unit, March::To { to, via: None })
    }

    pub fn charge(unit: UnitId, quarry: UnitId, deployment: Option<Deployment>) -> Order {
        Order::Move(unit, March::Charge { quarry: Target::Unit(quarry), deployment })
    }

    /// The form that the order takes in this position: a march or a halt is a deployment while the screen is
    /// up, grenadiers throw, and a charge goes at a whole unit or a square.
    pub fn suited_to(self, field: &Field) -> Order {
        let is_deploying = field.phase == Phase::Deployment;
        let has_grenades = |id| field.units.get(&id).is_some_and(|unit| unit.arm() == Arm::Grenade);

        match self {
            Order::Move(id, March::To { to, .. }) if is_deploying => Order::Deploy(id, to),
            Order::Move(id, March::Halt)
                if is_deploying
                    && let Some(here) = field.units.get(&id).and_then(|unit| unit.at()) =>
            {
                Order::Deploy(id, here)
            }
            Order::Deploy(id, to) if !is_deploying => Order::march(id, to),
            Order::Fire(id, target) if has_grenades(id) => Order::Throw(id, target),
            Order::Move(id, March::Charge { quarry, deployment }) => {
                let quarry = match quarry {
                    Target::Gunners(unit) => Target::Unit(unit),
                    Target::Bridge(square) | Target::House(square) => Target::Square(square),
                    quarry => quarry,
                };
                Order::Move(id, March::Charge { quarry, deployment })
            }
            order => order,
        }
    }

    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Order::Deploy(unit, _)
            | Order::Move(unit, _)
            | Order::Fire(unit, _)
            | Order::Throw(unit, _)
            | Order::HoldFire(unit)
            | Order::ResumeFire(unit)
            | Order::Open(unit)
            | Order::Close(unit)
            | Order::Split { from: unit, .. }
            | Order::Merge { unit, .. } => Some(unit),
            Order::Defend(_) | Order::Withdraw => None,
        }
    }

    fn kind(&self) -> Kind {
        match self {
            Order::Deploy(..) | Order::Move(..) | Order::Merge { .. } => Kind::Movement,
            Order::Fire(..) | Order::Throw(..) | Order::HoldFire(_) | Order::ResumeFire(_) => {
                Kind::Fire
            }
            Order::Open(_) | Order::Close(_) => Kind::Formation,
            Order::Split { .. } => Kind::Division,
            Order::Defend(_) => Kind::Defence,
            Order::Withdraw => Kind::Withdrawal,
        }
    }

    /// Any later order also countermands a withdrawal, since it shows a mind to fight on.
    pub fn replaces(&self, old: &Order) -> bool {
        *old == Order::Withdraw || (self.kind() == old.kind() && self.unit() == old.unit())
    }

    /// Where these orders deploy units.
    pub fn postings(orders: &[Order]) -> Vec<(UnitId, Square)> {
        let posting = |order: &Order| match *order {
            Order::Deploy(unit, square) => Some((unit, square)),
            _ => None,
        };
        orders.iter().filter_map(posting).collect()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Target::Unit(unit) => unit.fmt(f),
            Target::Gunners(unit) => write!(f, "gunners of {unit}"),
            Target::Square(square) => square.fmt(f),
            Target::Bridge(square) => write!(f, "bridge {square}"),
            Target::House(square) => write!(f, "house {square}"),
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Order::Deploy(unit, square) => write!(f, "deploy {unit} at {square}"),
            Order::Move(unit, March::To { to, via }) => {
                write!(f, "move {unit} to {to}")?;
                via.iter().try_for_each(|via| write!(f, " via {via}"))
            }
            Order::Move(unit, March::Charge { quarry, deployment }) => {
                write!(f, "charge {unit} at {quarry}")?;
                deployment.iter().try_for_each(|deployment| write!(f, " in {deployment}"))
            }
            Order::Move(unit, March::Skirmish { to, back }) => {
                write!(f, "skirmish {unit} to {to} back to {back}")
            }
            Order::Move(unit, March::Engage { quarry }) => write!(f, "{unit} engage {quarry}"),
            Order::Move(unit, March::Follow { leader }) => write!(f, "{unit} follow {leader}"),
            Order::Move(unit, March::Halt) => write!(f, "hold {unit}"),
            Order::Fire(unit, target) => write!(f, "fire {unit} at {target}"),
            Order::Throw(unit, target) => write!(f, "throw {unit} at {target}"),
            Order::HoldFire(unit) => write!(f, "hold fire {unit}"),
            Order::ResumeFire(unit) => write!(f, "resume fire {unit}"),
            Order::Open(unit) => write!(f, "open {unit}"),
            Order::Close(unit) => write!(f, "close {unit}"),
            Order::Split { figures, from, number } => {
                write!(f, "split {figures} from {from} as {number}")
            }
            Order::Merge { unit, into } => write!(f, "merge {unit} into {into}"),
            Order::Defend(list) => write!(f, "defend {}", list.iter().format(", ")),
            Order::Withdraw => f.write_str("withdraw"),
        }
    }
}
