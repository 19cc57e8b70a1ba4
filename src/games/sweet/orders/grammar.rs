//! The shapes that an order may take. Whether it can be obeyed is for `check` to say.

use super::names::{Named, Names};
use super::vocabulary::{Verb, square, verb};
use super::{Deployment, March, Order, Target};
use crate::board::{Facing, Square, UnitId};
use crate::games::sweet::table::Side;

/// What an order points at.
#[derive(Clone, Debug)]
pub enum Object {
    Unit(Named),
    Gunners(Named),
    Square(Square),
    Bridge(Option<Square>),
    House(Option<Square>),
}

/// What is asked of each unit that a clause names.
#[derive(Clone, Debug)]
pub enum Wish {
    Deploy(Square),
    Move {
        to: Square,
        via: Option<Square>,
    },
    /// So many squares that way, or else a whole move.
    Shift(Facing, Option<u32>),
    Charge(Object, Option<Deployment>),
    Fire(Object),
    Throw(Object),
    Skirmish {
        to: Square,
        back: Option<Square>,
    },
    Engage(Named),
    Follow(Named),
    Hold,
    HoldFire,
    ResumeFire,
    Open,
    Close,
    Split {
        figures: u32,
        number: Option<u32>,
        to: Option<Square>,
    },
    Merge(Named),
}

#[derive(Clone, Debug)]
pub enum Clause {
    To(Vec<Named>, Wish),
    Defend(Vec<Deployment>),
    Withdraw,
}

impl Clause {
    pub fn asking_for(order: &Order) -> Clause {
        let number = |unit: UnitId| Named::Number(unit.0.into());
        let object = |target| match target {
            Target::Unit(unit) => Object::Unit(number(unit)),
            Target::Gunners(unit) => Object::Gunners(number(unit)),
            Target::Square(square) => Object::Square(square),
            Target::Bridge(square) => Object::Bridge(Some(square)),
            Target::House(square) => Object::House(Some(square)),
        };

        let wish = match *order {
            Order::Withdraw => return Clause::Withdraw,
            Order::Defend(ref list) => return Clause::Defend(list.clone()),
            Order::Deploy(_, square) => Wish::Deploy(square),
            Order::Move(_, March::To { to, via }) => Wish::Move { to, via },
            Order::Move(_, March::Charge { quarry, deployment }) => {
                Wish::Charge(object(quarry), deployment)
            }
            Order::Move(_, March::Skirmish { to, back }) => Wish::Skirmish { to, back: Some(back) },
            Order::Move(_, March::Engage { quarry }) => Wish::Engage(number(quarry)),
            Order::Move(_, March::Follow { leader }) => Wish::Follow(number(leader)),
            Order::Move(_, March::Halt) => Wish::Hold,
            Order::Fire(_, target) => Wish::Fire(object(target)),
            Order::Throw(_, target) => Wish::Throw(object(target)),
            Order::HoldFire(_) => Wish::HoldFire,
            Order::ResumeFire(_) => Wish::ResumeFire,
            Order::Open(_) => Wish::Open,
            Order::Close(_) => Wish::Close,
            Order::Split { figures, number, .. } => {
                Wish::Split { figures, number: Some(number.0.into()), to: None }
            }
            Order::Merge { into, .. } => Wish::Merge(number(into)),
        };
        Clause::To(order.unit().map(number).into_iter().collect(), wish)
    }
}

/// The clauses of a line, if they account for every word of it.
pub fn parse(names: &Names<'_>, words: &[&str]) -> Option<Vec<Clause>> {
    const MAX_CLAUSES: usize = 40;
    if let ["withdraw"] | ["withdraw", "army"] | ["withdraw", "from", "field" | "battle"] = words {
        return Some(vec![Clause::Withdraw]);
    }
    let mut reader = Reader { names, rest: words };
    let mut clauses: Vec<Clause> = Vec::new();
    while !reader.rest.is_empty() && clauses.len() < MAX_CLAUSES {
        let earlier = match clauses.last() {
            Some(Clause::To(units, _)) => Some(units.as_slice()),
            _ => None,
        };
        clauses.push(reader.clause(earlier)?);
        while reader.word(&[",", "and", "then"]) {}
    }
    (reader.rest.is_empty() && !clauses.is_empty()).then_some(clauses)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    names: &'a Names<'a>,
    rest: &'a [&'a str],
}

impl Reader<'_> {
    /// Takes no words unless the whole attempt succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = read(&mut trial)?;
        *self = trial;
        Some(found)
    }

    fn take<T>(&mut self, found: Option<(T, usize)>) -> Option<T> {
        let (found, used) = found?;
        self.rest = &self.rest[used..];
        Some(found)
    }

    fn one<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        self.take(read(self.rest.first()?).map(|found| (found, 1)))
    }

    fn word(&mut self, choices: &[&str]) -> bool {
        self.one(|word| choices.contains(&word).then_some(())).is_some()
    }

    fn after<T>(&mut self, words: &[&str], read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|it| it.word(words).then(|| read(it))?)
    }

    fn number(&mut self) -> Option<u32> {
        self.one(|word| word.parse().ok())
    }

    fn grid_square(&mut self) -> Option<Square> {
        let field = self.names.field;
        self.attempt(|it| {
            it.word(&["square"]);
            it.one(|word| square(field, word))
        })
    }

    fn square(&mut self) -> Option<Square> {
        self.grid_square().or_else(|| self.take(self.names.place(self.rest)))
    }

    fn unit(&mut self, likelier: Side) -> Option<Named> {
        self.take(self.names.unit(self.rest, likelier))
    }

    fn own_units(&mut self) -> Option<Vec<Named>> {
        let (field, side) = (self.names.field, self.names.side);
        if self.word(&["all", "everyone", "everybody"]) {
            let everyone = || Named::Every(field.army(side).map(|unit| unit.id).collect());
            let is_kind = |named: &Named| matches!(named, Named::Every(_));
            return Some(vec![
                self.attempt(|it| it.unit(side).filter(is_kind)).unwrap_or_else(everyone),
            ]);
        }
        let mut units = vec![self.unit(side)?];
        loop {
            let next = self.attempt(|it| {
                let joined = it.word(&[","]) | it.word(&["and"]);
                if joined { it.unit(side) } else { it.number().map(Named::Number) }
            });
            let Some(next) = next else { return Some(units) };
            units.push(next);
        }
    }

    /// `earlier` are the units of the clause before, as in "move 5 to G4 and fire at 22".
    fn clause(&mut self, earlier: Option<&[Named]>) -> Option<Clause> {
        let verb_first = |it: &mut Self| match it.take(verb(it.rest))? {
            Verb::Defend => it.sealed_list(),
            Verb::Split => it.split(None),
            verb => (it.attempt(|it| it.object_first(verb)))
                .or_else(|| it.attempt(|it| Some(Clause::To(it.own_units()?, it.wish(verb)?))))
                .or_else(|| Some(Clause::To(earlier?.to_vec(), it.wish(verb)?))),
        };
        let units_first = |it: &mut Self| {
            let units = it.own_units()?;
            it.word(&[","]);
            it.word(&["will", "should", "must"]);
            let told = |it: &mut Self| {
                it.word(&["to", "in", "into"]);
                it.take(verb(it.rest))
            };
            match it.attempt(told).unwrap_or(Verb::Move) {
                Verb::Split => it.split(Some(units)),
                verb => Some(Clause::To(units, it.wish(verb)?)),
            }
        };
        self.attempt(verb_first).or_else(|| self.attempt(units_first))
    }

    /// "charge 24 with 9".
    fn object_first(&mut self, verb: Verb) -> Option<Clause> {
        self.rest.contains(&"with").then_some(())?;
        let object = self.object()?;
        let units = self.after(&["with"], Self::own_units)?;
        Some(Clause::To(units, self.aimed(verb, object)?))
    }

    fn wish(&mut self, verb: Verb) -> Option<Wish> {
        let facing = self.names.side.facing();
        match verb {
            Verb::Deploy => {
                self.word(&["at", "in", "on", "to"]);
                self.square().map(Wish::Deploy)
            }
            Verb::Move => self.movement(),
            Verb::Advance => self.movement().or(Some(Wish::Shift(facing, self.squares()))),
            Verb::Retire => self.movement().or(Some(Wish::Shift(facing.about(), self.squares()))),
            Verb::Fire if self.after(&["at"], |it| it.word(&["will"]).then_some(())).is_some() => {
                Some(Wish::ResumeFire)
            }
            Verb::Charge | Verb::Fire | Verb::Throw => match self.object() {
                Some(object) => self.aimed(verb, object),
                None => (verb != Verb::Charge).then_some(Wish::ResumeFire),
            },
            Verb::Skirmish => self.skirmish(),
            Verb::Engage => self.unit(self.names.side.other()).map(Wish::Engage),
            Verb::Follow => self.unit(self.names.side).map(Wish::Follow),
            Verb::Hold if self.word(&["fire"]) => Some(Wish::HoldFire),
            Verb::Hold => Some(Wish::Hold),
            Verb::HoldFire => Some(Wish::HoldFire),
            Verb::ResumeFire => Some(Wish::ResumeFire),
            Verb::Open => Some(Wish::Open),
            Verb::Close => Some(Wish::Close),
            Verb::Merge => {
                self.word(&["into", "with", "to"]);
                self.unit(self.names.side).map(Wish::Merge)
            }
            Verb::Split | Verb::Defend => None,
        }
    }

    fn aimed(&mut self, verb: Verb, object: Object) -> Option<Wish> {
        match verb {
            Verb::Charge => Some(Wish::Charge(object, self.attempt(Self::deployment))),
            Verb::Fire => Some(Wish::Fire(object)),
            Verb::Throw => Some(Wish::Throw(object)),
            _ => None,
        }
    }

    fn movement(&mut self) -> Option<Wish> {
        const VIA: [&str; 3] = ["via", "through", "by"];
        self.attempt(|it| {
            it.after(&["from"], Self::grid_square);
            let way = it.way();
            let early_via = it.after(&VIA, Self::square);
            let destination = it.attempt(|it| {
                let led = it.word(&["to", "into", "onto", "toward", "towards", "at", "on"]);
                if led { it.square() } else { it.grid_square() }
            });
            match (destination, way) {
                (Some(to), _) => {
                    Some(Wish::Move { to, via: early_via.or_else(|| it.after(&VIA, Self::square)) })
                }
                (None, Some(way)) if early_via.is_none() => Some(Wish::Shift(way, it.squares())),
                (None, _) => None,
            }
        })
    }

    fn way(&mut self) -> Option<Facing> {
        let ahead = self.names.side.facing();
        self.one(|word| match word {
            "forward" | "forwards" | "ahead" => Some(ahead),
            "back" | "backward" | "backwards" => Some(ahead.about()),
            "left" => Some(ahead.left()),
            "right" => Some(ahead.right()),
            compass => compass.parse().ok(),
        })
    }

    /// "2", or "two squares".
    fn squares(&mut self) -> Option<u32> {
        let spelt = |word: &str| (1..).zip(["one", "two", "three", "four"]).find(|it| it.1 == word);
        let count = self.number().or_else(|| self.one(spelt).map(|(count, _)| count))?;
        self.word(&["square", "squares"]);
        Some(count)
    }

    fn skirmish(&mut self) -> Option<Wish> {
        self.word(&["to", "at"]);
        let to = self.square()?;
        let back = self.attempt(|it| {
            while it.word(&[",", "and", "then"]) {}
            it.word(&["back", "return", "retire"]).then_some(())?;
            it.word(&["to"]);
            Some(it.square())
        });
        Some(Wish::Skirmish { to, back: back.flatten() })
    }

    fn object(&mut self) -> Option<Object> {
        let enemy = self.names.side.other();
        let site = |it: &mut Self| {
            it.attempt(|it| {
                it.word(&["at", "in", "on"]);
                it.grid_square()
            })
        };
        let gunners = |it: &mut Self| {
            it.word(&["of", "at"]);
            it.unit(enemy)
        };
        let numbered = |it: &mut Self| it.number().map(Named::Number);
        let place = |it: &mut Self| {
            let longer = |&(_, used): &(Square, usize)| {
                it.names.unit(it.rest, enemy).is_none_or(|(_, as_unit)| used > as_unit)
            };
            it.take(it.names.place(it.rest).filter(longer))
        };
        self.attempt(|it| {
            it.word(&["at", "on", "upon", "into", "against", "to"]);
            (it.after(&["gunners", "crew"], gunners).map(Object::Gunners))
                .or_else(|| it.after(&["bridge"], |it| Some(Object::Bridge(site(it)))))
                .or_else(|| it.after(&["house"], |it| Some(Object::House(site(it)))))
                .or_else(|| it.after(&["gun", "mortar"], numbered).map(Object::Unit))
                .or_else(|| numbered(it).map(Object::Unit))
                .or_else(|| it.grid_square().or_else(|| place(it)).map(Object::Square))
                .or_else(|| it.unit(enemy).map(Object::Unit))
        })
    }

    fn deployment(&mut self) -> Option<Deployment> {
        while self.word(&[",", "and", "then", "in", "with", "using", "as"]) {}
        self.one(|word| word.parse().ok())
    }

    fn sealed_list(&mut self) -> Option<Clause> {
        let list: Vec<Deployment> = std::iter::from_fn(|| self.attempt(Self::deployment)).collect();
        (!list.is_empty()).then_some(Clause::Defend(list))
    }

    /// "split 6 from 3", or "3 split 6".
    fn split(&mut self, units: Option<Vec<Named>>) -> Option<Clause> {
        self.word(&["off"]);
        let figures = self.number()?;
        self.word(&["men", "man", "figures", "figure"]);
        self.word(&["off"]);
        let side = self.names.side;
        let units =
            units.or_else(|| Some(vec![self.after(&["from", "of"], |it| it.unit(side))?]))?;
        let number = self.after(&["as"], Self::number);
        let to = self.after(&["to", "at"], Self::square);
        Some(Clause::To(units, Wish::Split { figures, number, to }))
    }
}
