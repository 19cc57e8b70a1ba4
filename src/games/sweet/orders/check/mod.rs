//! Turns what a line asks for into orders that can be obeyed, or says why not.

mod attacks;
mod moves;

use super::grammar::{self, Clause, Wish};
use super::names::{Named, Names};
use super::{March, Order};
use crate::board::{Square, Troop, UnitId};
use crate::games::sweet::table::{Field, Phase, Unit, is_gunner, is_line, measure};
use crate::words::{Mistake, count};

const LONGEST_SEALED_LIST: usize = 12;

pub struct Clerk<'a> {
    /// Over the field as earlier splits leave it.
    pub names: Names<'a>,
    /// The field as the report showed it.
    pub before: &'a Field,
    pub earlier: &'a [Order],
}

/// One unit that is being given an order.
struct Case<'a> {
    clerk: &'a Clerk<'a>,
    field: &'a Field,
    unit: &'a Unit,
    square: Square,
    /// The orders that the same line has given already.
    given: &'a [Order],
}

impl Clerk<'_> {
    /// Nothing if the words have not the shape of orders.
    pub fn read(&self, words: &[&str]) -> Option<Result<Vec<Order>, Mistake>> {
        let clauses = grammar::parse(&self.names, words)?;
        if self.before.ending().is_some() {
            return Some(Err(Mistake::new("The battle is over.")));
        }
        let mut orders = Vec::new();
        Some(clauses.iter().try_for_each(|clause| self.enter(clause, &mut orders)).map(|()| orders))
    }

    /// An order is legal if asking for it gives that very order.
    pub fn check(&self, order: &Order) -> Result<(), Mistake> {
        if self.before.ending().is_some() {
            return Err(Mistake::new("The battle is over."));
        }

        let mut given = Vec::new();
        self.enter(&Clause::asking_for(order), &mut given)?;
        if given == [order.clone()] {
            return Ok(());
        }
        let mistake = Mistake::new("That order cannot be given now.");
        Err(order.unit().into_iter().fold(mistake, Mistake::about))
    }

    fn enter(&self, clause: &Clause, orders: &mut Vec<Order>) -> Result<(), Mistake> {
        match clause {
            Clause::Withdraw => orders.push(Order::Withdraw),
            Clause::Defend(list) if list.len() > LONGEST_SEALED_LIST => {
                let why = format!("A sealed list holds {LONGEST_SEALED_LIST} deployments at most.");
                return Err(
                    Mistake::new(why).suggest(Order::Defend(list[..LONGEST_SEALED_LIST].to_vec()))
                );
            }
            Clause::Defend(list) => orders.push(Order::Defend(list.clone())),
            Clause::To(units, wish) => {
                for named in units {
                    self.enter_for(named, wish, orders)?;
                }
            }
        }
        Ok(())
    }

    /// An order to all of a kind goes to those that can obey it.
    fn enter_for(
        &self,
        named: &Named,
        wish: &Wish,
        orders: &mut Vec<Order>,
    ) -> Result<(), Mistake> {
        let (count, mut refusal) = (orders.len(), None);
        for id in self.names.resolve(named)? {
            match self.case(id, orders)?.and_then(|case| case.orders(wish)) {
                Ok(more) => orders.extend(more),
                Err(mistake) => refusal = refusal.or(Some(mistake.about(id))),
            }
        }
        refusal.filter(|_| orders.len() == count).map_or(Ok(()), Err)
    }

    /// The outer mistake is about no unit of the writer's; the inner is about one.
    fn case<'a>(
        &'a self,
        id: UnitId,
        given: &'a [Order],
    ) -> Result<Result<Case<'a>, Mistake>, Mistake> {
        let field = self.names.field;
        let unit = &field[id];
        if unit.side != self.names.side {
            return Err(Mistake::new(format!(
                "{} is the enemy's. Name your own unit first.",
                unit.label()
            )));
        }
        Ok(match (unit.at(), unit.arrives) {
            (Some(square), _) => Ok(Case { clerk: self, field, unit, square, given }),
            (None, Some(turn)) => Err(Mistake::new(format!(
                "{} comes on in turn {turn}, and takes orders after that.",
                unit.label()
            ))),
            (None, None) => Err(Mistake::new(format!("Nothing is left of {}.", unit.label()))),
        })
    }
}

impl Case<'_> {
    fn orders(&self, wish: &Wish) -> Result<Vec<Order>, Mistake> {
        let id = self.unit.id;
        let order = match wish {
            Wish::Hold => Order::Move(id, March::Halt),
            Wish::HoldFire => Order::HoldFire(id),
            Wish::ResumeFire => Order::ResumeFire(id),
            Wish::Open => self.formation(Order::Open(id))?,
            Wish::Close => self.formation(Order::Close(id))?,
            &Wish::Split { figures, number, to } => return self.split(figures, number, to),
            Wish::Merge(into) => self.merge(self.clerk.names.resolve_one(into)?)?,
            &Wish::Deploy(to) => self.go(to, None)?,
            &Wish::Move { to, via } => self.go(to, via)?,
            &Wish::Shift(way, squares) => self.go(self.shifted(way, squares)?, None)?,
            _ if self.is_deploying() => {
                return Err(Mistake::new(
                    "The screen is still up. Nobody fights until both sides have deployed.",
                ));
            }
            &Wish::Skirmish { to, back } => self.skirmish(to, back.unwrap_or(self.square))?,
            Wish::Charge(object, deployment) => self.charge(object, *deployment)?,
            Wish::Engage(quarry) => self.engage(quarry)?,
            Wish::Follow(leader) => self.follow(self.clerk.names.resolve_one(leader)?)?,
            Wish::Fire(object) => self.fire(object)?,
            Wish::Throw(object) => self.throw(object)?,
        };
        Ok(vec![order])
    }

    fn is_deploying(&self) -> bool {
        self.field.phase == Phase::Deployment
    }

    /// The orders so far to other units.
    fn others(&self) -> impl Iterator<Item = &Order> {
        let all = self.clerk.earlier.iter().chain(self.given);
        all.filter(|order| order.unit() != Some(self.unit.id))
    }

    fn formation(&self, order: Order) -> Result<Order, Mistake> {
        if self.unit.piece.is_some() || self.unit.troop == Troop::Commander {
            return Err(Mistake::new(format!(
                "{} has no ranks to open or close.",
                self.unit.label()
            )));
        }
        Ok(order)
    }

    fn split(
        &self,
        figures: u32,
        asked: Option<u32>,
        to: Option<Square>,
    ) -> Result<Vec<Order>, Mistake> {
        let (field, from) = (self.clerk.before, self.unit.id);
        let Some(whole) = field.units.get(&from) else {
            return Err(Mistake::new("A party cannot be split again in the same turn."));
        };
        let mut numbers = self.free_numbers();
        let number = numbers.clone().find(|number| Some(u32::from(number.0)) == asked);
        let Some(number) = number.or_else(|| numbers.next()) else {
            return Err(Mistake::new("Your army has been divided as often as it can be."));
        };
        let fit = field.body(whole).filter(|&man| field[man].can_move()).count();
        let most = fit.min(whole.men.len() - usize::from(whole.piece.is_none())) as u32;
        let split = |figures| Order::Split { figures, from, number };
        if !(1..=most).contains(&figures) {
            let why = format!("{} can spare {}.", whole.label(), count(most, "man", "men"));
            let suggestion = (most > 0).then(|| split(figures.clamp(1, most)).to_string());
            return Err(Mistake { suggestion, ..Mistake::new(why) });
        }
        if asked.is_some_and(|asked| asked != u32::from(number.0)) {
            return Err(Mistake::new(format!("The new unit's number will be {number}."))
                .suggest(split(figures)));
        }
        let men = whole.men[..figures as usize].to_vec();
        let party = Unit { id: number, men, piece: None, ..whole.clone() };
        let march = to.map(|to| Case { unit: &party, ..*self }.go(to, None)).transpose()?;
        Ok([split(figures)].into_iter().chain(march).collect())
    }

    /// A split that is given again keeps its number.
    fn free_numbers(&self) -> impl Iterator<Item = UnitId> + Clone {
        let number = |order: &Order| match *order {
            Order::Split { from, number, .. } => Some((from, number)),
            _ => None,
        };
        let taken: Vec<UnitId> =
            self.others().filter_map(number).map(|(_, number)| number).collect();
        let own = self.clerk.earlier.iter().filter_map(number).find(|it| it.0 == self.unit.id);
        let spare = self.clerk.before.spare_numbers[self.unit.side].iter().copied();
        own.map(|(_, number)| number).into_iter().chain(spare.filter(move |it| !taken.contains(it)))
    }

    fn merge(&self, into: UnitId) -> Result<Order, Mistake> {
        let (unit, host) = (self.unit, &self.field[into]);
        let refuse = |why: &str| {
            Err(Mistake::new(format!("{} cannot join {}: {why}.", unit.label(), host.label())))
        };
        let merging = |order: &Order| match *order {
            Order::Merge { unit, into } => Some((unit, into)),
            _ => None,
        };
        let Some(there) = host.at().filter(|_| host.side == unit.side && into != unit.id) else {
            return refuse("it must be another unit of yours, on the table");
        };
        let alike = unit.troop == host.troop || (is_gunner(unit.troop) && is_gunner(host.troop));
        if !alike {
            let both_line = is_line(unit.troop) && is_line(host.troop);
            return refuse(if both_line {
                "militia and regulars do not mix"
            } else {
                "they are different troops"
            });
        }
        if self.others().filter_map(merging).any(|(other, host)| other == into || host == unit.id) {
            return refuse("one of them is in another merger this turn");
        }
        let joiners = self.others().filter_map(merging).filter(|&(_, host)| host == into);
        let joining: usize =
            joiners.filter_map(|(id, _)| Some(self.field.units.get(&id)?.men.len())).sum();
        let most = self.field.terms.numbers.most_in_unit(host.troop) as usize;
        if unit.men.len() + host.men.len() + joining > most {
            return refuse(&format!("such a unit has {most} figures at most"));
        }
        if self.is_deploying() && unit.fixed && there != self.square {
            return refuse("it must start where it is");
        }
        if !self.is_deploying() && measure::squares_apart(self.square, there) > 1 {
            let closer = self.go(there, None).ok().map(|order| order.to_string());
            return refuse("they must be in the same or neighbouring squares")
                .map_err(|mistake| Mistake { suggestion: closer, ..mistake });
        }
        Ok(Order::Merge { unit: unit.id, into })
    }
}
