//! Turns a typed line into orders, a mistake with a suggestion, or chatter.

mod phrase;
mod slip;
mod subject;
mod vocabulary;

use super::View;
use super::action::{Action, Direction};
use super::order::{OFFICER, Order};
use super::rug::{Army, Company, Phase, Rug, bearing, distance};
use super::scenario::SEATS;
use crate::board::Square;
use crate::words::{Line, Mistake, Reading, list_or};
use itertools::Itertools;
use phrase::{Phrase, way};
use subject::{Subject, skip};
use vocabulary::{VERBS, number, plain, square, tidy};

/// No order is this long, and giving up here keeps a huge line cheap.
const MAX_WORDS: usize = 80;

type Words<'w> = &'w [&'w str];
/// Nothing if the words are not in the form of an order.
type Parsed = Option<Result<Vec<Order>, Mistake>>;

struct Reader<'a> {
    rug: &'a Rug,
    army: &'a Army,
    earlier: &'a [Order],
}

pub fn read(view: &View, earlier: &[Order], line: &Line) -> Reading<Order> {
    let Some(coat) = view.reader.filter(|_| !line.is_question()) else { return Reading::Chatter };
    let reader = Reader { rug: &view.rug, army: view.rug.army(coat), earlier };
    let typed = line.words();
    let typed = match &typed[..] {
        ["turn", turn, ":", rest @ ..] if number(turn) == Some(view.rug.turn) => rest,
        // In "3. forward 2" the 3 is the company, and the engine will try that reading next.
        [first, ..] if way(plain(first)).is_some() && line.with_number_as_word().is_some() => {
            return Reading::Chatter;
        }
        all => all,
    };
    let tidied = tidy(typed);
    let words = tidied.iter().map(String::as_str).collect_vec();
    let mistake = match (reader.line(&words), view.commanded()) {
        (None, None) => None,
        (Some(_), None) if view.rug.is_over() => Some(Mistake::new("This game is over.")),
        (Some(_), None) => Some(Mistake::new("Your army is out of the game.")),
        (Some(Ok(_)), _) if typed == ["all", "right"] => {
            Some(Mistake::new("\"All right\" might only mean yes.").suggest("all move right"))
        }
        (Some(Ok(orders)), _) => return Reading::Orders(orders),
        (Some(Err(mistake)), _) => Some(mistake),
        (None, _) => reader.misspelt(&words).or_else(|| reader.garbled(typed)),
    };
    mistake.map_or(Reading::Chatter, Reading::Mistake)
}

pub fn check(view: &View, earlier: &[Order], order: &Order) -> Result<(), Mistake> {
    let army = view.commanded().ok_or_else(|| Mistake::new("Your army is out of the game."))?;
    let reader = Reader { rug: &view.rug, army, earlier };
    let is_deploying = view.rug.phase == Phase::Deploying;

    match order {
        Order::Deploy(..) if !is_deploying => Err(Mistake::new("The battle has begun.")),
        &Order::Deploy(number, to) => {
            reader.numbered(number.into())?;
            reader.check_start(to, |to| Order::Deploy(number, to)).map(drop)
        }
        Order::Act(number, actions) => {
            let company = reader.numbered((*number).into())?;
            match reader.fault(&company, actions) {
                _ if is_deploying => Err(too_soon(&[company])),
                Some((why, _)) => Err(Mistake::new(why).about(number)),
                None => Ok(()),
            }
        }
        Order::Join(_) | Order::Ride(_) if army.officer.is_none() => {
            Err(Mistake::new("You have no officer on the rug."))
        }
        Order::Join(number) => reader.numbered((*number).into()).map(drop),
        &Order::Ride(to) => {
            reader.check_square(to)?;
            reader.check_start(to, Order::Ride).map(drop)
        }
        Order::Ally(seat) | Order::Break(seat) => {
            let other =
                view.rug.standing().find(|other| other.seat == *seat && other.coat != army.coat);
            other.map(drop).ok_or_else(|| reader.no_such_ally())
        }
    }
}

pub fn find_unit(view: &View, words: &[&str]) -> Option<String> {
    let reader = Reader { rug: &view.rug, army: view.commanded()?, earlier: &[] };
    let tidied = tidy(words);
    match &tidied.iter().map(String::as_str).collect_vec()[..] {
        [OFFICER] => Some(OFFICER.to_owned()),
        ["ally", other] | ["ally" | "break", "with", other] => {
            reader.army_named(other).map(|army| army.seat.to_string())
        }
        words => reader.one_company(words)?.ok().map(|company| company.tag.number.to_string()),
    }
}

impl Reader<'_> {
    fn line(&self, words: Words<'_>) -> Parsed {
        if words.len() > MAX_WORDS {
            return None;
        }
        let single = |words| {
            self.pact(words).or_else(|| self.officer(words)).or_else(|| self.deployment(words))
        };
        if let Some(order) = single(words) {
            return Some(order.map(|order| vec![order]));
        }
        let (first, more) = words.split_at(words.iter().position(|word| *word == ",").unwrap_or(0));
        match single(first) {
            Some(order) => self.followed_by(order.map(|order| vec![order]), more),
            None => self.companies(words),
        }
    }

    /// Some orders, and those in the rest of their line.
    fn followed_by(&self, orders: Result<Vec<Order>, Mistake>, more: Words<'_>) -> Parsed {
        if more.is_empty() {
            return Some(orders);
        }
        let earlier = [self.earlier, orders.as_deref().unwrap_or_default()].concat();
        let more = Reader { earlier: &earlier, ..*self }.line(skip(more, &[","]))?;
        Some(orders.and_then(|orders| Ok([orders, more?].concat())))
    }

    fn pact(&self, words: Words<'_>) -> Option<Result<Order, Mistake>> {
        let (name, verb) = words.split_last()?;
        let verb =
            verb.iter().copied().filter(|word| !matches!(*word, "with" | "to" | "from" | "a"));
        let order = match verb.collect_vec()[..] {
            ["ally"]
            | ["offer" | "accept" | "make" | "form" | "propose", "ally"]
            | ["accept"]
            | ["team", "up"] => Order::Ally,
            ["break" | "unally" | "betray"] | ["break" | "end" | "leave", "ally"] => Order::Break,
            _ => return None,
        };
        let other = self.army_named(name);
        if other.is_none() && !SEATS.iter().any(|(seat, ..)| seat == name) {
            return None;
        }
        let other = other.filter(|other| other.exit.is_none() && other.coat != self.army.coat);
        Some(other.map(|other| order(other.seat.clone())).ok_or_else(|| self.no_such_ally()))
    }

    fn no_such_ally(&self) -> Mistake {
        let others = self.rug.standing().filter(|army| army.coat != self.army.coat);
        let others = list_or(others.map(Army::name));
        Mistake::new(format!("Name another army that is still playing, by its colour: {others}."))
    }

    fn officer(&self, words: Words<'_>) -> Option<Result<Order, Mistake>> {
        let words =
            skip(words, &["move", "join", "deploy", "send", self.army.seat.side().as_str()]);
        let [OFFICER, rest @ ..] = words else { return None };
        let order = match skip(rest, &[",", "move", "join", "deploy", "to", "at", "with", "on"]) {
            ["hold"] => Ok(self.officer_stays()),
            [word] if square(word).is_some() => {
                let to = square(word)?;
                self.check_square(to).and_then(|()| self.check_start(to, Order::Ride))
            }
            named => self
                .one_company(skip(named, &["hold", "with"]))?
                .map(|company| Order::Join(company.tag.number)),
        };
        Some(match self.army.officer {
            Some(_) => order.map_err(|mistake| mistake.about(OFFICER)),
            None => Err(Mistake::new("You have no officer on the rug.")),
        })
    }

    fn officer_stays(&self) -> Order {
        match (self.rug.escort(self.army.coat), self.army.officer) {
            (None, Some(officer)) => Order::Ride(officer.square),
            (escort, _) => Order::Join(escort.map_or(1, |company| company.tag.number)),
        }
    }

    fn deployment(&self, words: Words<'_>) -> Option<Result<Order, Mistake>> {
        let (last, named) = words.split_last()?;
        let to = square(last)?;
        let deploying = self.rug.phase == Phase::Deploying;
        if !deploying && !named.contains(&"deploy") {
            return None;
        }
        let joints = ["deploy", "move", "at", "to", "on", "in"];
        let named = named.iter().copied().filter(|word| !joints.contains(word)).collect_vec();
        Some(self.one_company(&named)?.and_then(|company| {
            let number = company.tag.number;
            if !deploying {
                let why = "The battle has begun, so companies must march to where they are wanted.";
                return Err(Mistake::new(why).suggest(self.plain_order(&company)).about(number));
            }
            self.check_start(to, |to| Order::Deploy(number, to))
                .map_err(|wrong| wrong.about(number))
        }))
    }

    /// Orders for some companies, and then perhaps more orders: "1, 2 forward, 3 fire".
    fn companies(&self, words: Words<'_>) -> Parsed {
        // "Move 3 forward" is "3 move forward".
        let (verb, named) = words.split_at(match words {
            ["hold", "fire", ..] => 2,
            [first, ..] => usize::from(VERBS.contains(first)),
            [] => 0,
        });
        let (subject, rest) = self.subject(named)?;
        let said = [verb, rest].concat();
        let (phrases, more) = self.phrases(&said)?;
        self.followed_by(subject.and_then(|subject| self.orders_for(&subject, &phrases)), more)
    }

    fn orders_for(&self, subject: &Subject, phrases: &[Phrase]) -> Result<Vec<Order>, Mistake> {
        let (Subject::Named(companies) | Subject::Crowd(companies)) = subject;
        if self.rug.phase == Phase::Deploying {
            return Err(too_soon(companies));
        }
        let tried = companies.iter().map(|one| Ok((one, self.order_for(one, phrases)?)));
        let (mut orders, mistakes): (Vec<_>, Vec<Mistake>) = tried.partition_result();
        let excused = matches!(subject, Subject::Crowd(_)) && !orders.is_empty();
        if let Some(mistake) = mistakes.into_iter().next().filter(|_| !excused) {
            return Err(mistake);
        }
        orders.sort_by_key(|(company, order)| place_in_column(company, order));
        Ok(orders.into_iter().map(|(_, order)| order).collect())
    }

    fn one_company(&self, words: Words<'_>) -> Option<Result<Company, Mistake>> {
        let (subject, []) = self.subject(words)? else { return None };
        Some(subject.and_then(|subject| match subject {
            Subject::Named(companies) if companies.len() == 1 => Ok(companies[0]),
            _ => Err(Mistake::new("Name just one company here, by its number.")),
        }))
    }

    fn check_square(&self, square: Square) -> Result<(), Mistake> {
        let corner = Square::new(self.rug.cols - 1, self.rug.rows - 1);
        let why =
            || Mistake::new(format!("{square} is off the rug, which goes from A1 to {corner}."));
        self.rug.holds(square).then_some(()).ok_or_else(why)
    }

    /// While lining up, everyone must keep to the army's starting squares.
    fn check_start(&self, to: Square, order: impl Fn(Square) -> Order) -> Result<Order, Mistake> {
        let starts = self
            .rug
            .companies_of(self.army.coat)
            .map(|company| company.square)
            .sorted()
            .collect_vec();
        match starts.iter().min_by_key(|start| distance(**start, to)) {
            Some(&nearest) if nearest != to && self.rug.phase == Phase::Deploying => {
                let why = format!("Your army starts on its own edge, at {}.", list_or(&starts));
                Err(Mistake::new(why).suggest(order(nearest)))
            }
            _ => Ok(order(to)),
        }
    }

    /// Something legal for a company to do, to show the form of an order.
    fn plain_order(&self, company: &Company) -> Order {
        let forward = Action::Step(Direction::Forward);
        match self.rug.phase {
            Phase::Deploying => Order::Deploy(company.tag.number, company.square),
            _ if self.rug.attempt(company, forward, 0).is_ok() => {
                Order::Act(company.tag.number, vec![forward])
            }
            _ => Order::Act(company.tag.number, vec![Action::Hold]),
        }
    }
}

fn too_soon(companies: &[Company]) -> Mistake {
    let why = "The armies are still lining up. Marching and firing start with the next report.";
    let mistake = Mistake::new(why).suggest("ready");
    match companies {
        [company] => mistake.about(company.tag.number),
        _ => mistake,
    }
}

/// Of companies that step the same way together, the foremost goes first and blocks nobody.
fn place_in_column(company: &Company, order: &Order) -> i32 {
    let Order::Act(_, actions) = order else { return 0 };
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
