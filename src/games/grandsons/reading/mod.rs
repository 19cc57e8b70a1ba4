//! Turns a typed line into orders, a mistake with a suggestion, or chatter.

mod phrase;
mod subject;
mod vocabulary;

use super::View;
use super::action::Action;
use super::order::{OFFICER, Order};
use super::rug::{Army, Company, Phase, Rug, bearing, distance};
use super::scenario::SEATS;
use crate::board::Square;
use crate::words::{Line, Mistake, Reading, list_or};
use itertools::Itertools;
use subject::{Subject, skip};
use vocabulary::{VERBS, number, plain, respell, square, tidy};

/// No order is this long, and giving up here keeps a huge line cheap.
const MOST_WORDS: usize = 80;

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
    let tidied = tidy(&typed);
    let words = tidied.iter().map(String::as_str).collect_vec();
    match (reader.line(&words), view.commanded()) {
        (Some(_), None) if view.rug.is_over() => {
            Reading::Mistake(Mistake::new("This game is over."))
        }
        (Some(_), None) => Reading::Mistake(Mistake::new("Your army is out of the game.")),
        (None, None) => Reading::Chatter,
        (Some(Ok(orders)), _) => Reading::Orders(orders),
        (Some(Err(mistake)), _) => Reading::Mistake(mistake),
        (None, _) => {
            let mistake = reader.misspelt(&words).or_else(|| reader.garbled(&typed));
            mistake.map_or(Reading::Chatter, Reading::Mistake)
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
        if words.len() > MOST_WORDS {
            return None;
        }
        let one = |order: Result<Order, Mistake>| order.map(|order| vec![order]);
        let single =
            self.pact(words).or_else(|| self.officer(words)).or_else(|| self.deployment(words));
        single.map(one).or_else(|| self.companies(words))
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
        let others = || self.rug.standing().filter(|army| army.coat != self.army.coat);
        Some(match other.filter(|other| others().any(|army| army.coat == other.coat)) {
            Some(other) => Ok(order(other.seat.clone())),
            None => Err(Mistake::new(format!(
                "An alliance is with another army that is still playing: {}.",
                list_or(others().map(Army::name))
            ))),
        })
    }

    fn officer(&self, words: Words<'_>) -> Option<Result<Order, Mistake>> {
        let words =
            skip(words, &["move", "join", "deploy", "send", self.army.seat.side().as_str()]);
        let [OFFICER, rest @ ..] = words else { return None };
        let order = match skip(rest, &[",", "move", "join", "deploy", "to", "at", "with", "on"]) {
            ["hold"] => {
                let escort =
                    self.rug.escort(self.army.coat).map(|company| Order::Join(company.tag.number));
                let spot = self.army.officer.map(|officer| Order::Ride(officer.square));
                escort.or(spot).ok_or_else(|| Mistake::new(""))
            }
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
        let more = if more.is_empty() { Ok(Vec::new()) } else { self.line(skip(more, &[","]))? };
        Some(subject.and_then(|subject| {
            let (Subject::Named(companies) | Subject::Crowd(companies)) = &subject;
            if self.rug.phase == Phase::Deploying {
                return Err(self.too_soon(&subject));
            }
            let tried =
                companies.iter().map(|company| Ok((company, self.order_for(company, &phrases)?)));
            let (mut orders, mistakes): (Vec<_>, Vec<Mistake>) = tried.partition_result();
            let excused = matches!(subject, Subject::Crowd(_)) && !orders.is_empty();
            if let Some(mistake) = mistakes.into_iter().next().filter(|_| !excused) {
                return Err(mistake);
            }
            orders.sort_by_key(|(company, order)| place_in_column(company, order));
            Ok(orders.into_iter().map(|(_, order)| order).chain(more?).collect())
        }))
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

    fn too_soon(&self, subject: &Subject) -> Mistake {
        let why = "The armies are still lining up. Marching and firing start with the next report.";
        let mistake = Mistake::new(why).suggest("ready");
        match subject {
            Subject::Named(companies) if companies.len() == 1 => {
                mistake.about(companies[0].tag.number)
            }
            _ => mistake,
        }
    }

    /// Something legal for a company to do, to show the form of an order.
    fn plain_order(&self, company: &Company) -> Order {
        let forward = Action::Step(super::action::Way::Forward);
        match self.rug.phase {
            Phase::Deploying => Order::Deploy(company.tag.number, company.square),
            _ if self.rug.attempt(company, forward, 0).is_ok() => {
                Order::Act(company.tag.number, vec![forward])
            }
            _ => Order::Act(company.tag.number, vec![Action::Hold]),
        }
    }

    /// A line that would be an order with its spelling mended, or with one word more.
    fn misspelt(&self, words: Words<'_>) -> Option<Mistake> {
        let words = words.get(..).filter(|words| words.len() <= MOST_WORDS)?;
        let mended = words.iter().map(|word| respell(word)).collect_vec();
        let (why, parsed) = match words.iter().zip(&mended).find(|(typed, meant)| typed != meant) {
            Some((typed, _)) => {
                (format!("I do not know the word \"{typed}\"."), self.line(&mended)?)
            }
            None if words.contains(&"attack") => {
                let charge =
                    words.iter().map(|word| if *word == "attack" { "charge" } else { word });
                (
                    "To attack, say \"fire\" or \"charge\".".to_owned(),
                    self.line(&charge.collect_vec())?,
                )
            }
            None => {
                let at =
                    words.iter().position(|word| word.parse::<crate::board::Facing>().is_ok())?;
                let why = format!(
                    "Say \"face {0}\" to turn, or \"move {0}\" to step that way.",
                    words[at]
                );
                (why, self.line(&[&words[..at], &["face"], &words[at..]].concat())?)
            }
        };
        Some(match parsed {
            Ok(orders) if orders.len() == 1 => {
                Mistake::new(why).suggest(&orders[0]).about(orders[0].unit())
            }
            Ok(orders) => Mistake::new(why).suggest(orders.iter().join("; ")),
            Err(mistake) => Mistake { why: format!("{why} {}", mistake.why), ..mistake },
        })
    }

    /// A line that names one of the writer's units together with a square or an order word.
    fn garbled(&self, typed: Words<'_>) -> Option<Mistake> {
        // "At 3" is a time, "turn 3" a heading and "3 March" a date.
        const NOT_BEFORE_A_UNIT: [&str; 10] =
            ["at", "by", "in", "until", "after", "before", "around", "about", "turn", "a"];
        let is_heading = |at: usize| {
            typed[at] == "march"
                || typed[at] == "turn"
                    && typed.get(at + 1).is_none_or(|next| number(next).is_some())
        };
        let is_order = |at: usize| VERBS.contains(&plain(typed[at])) || square(typed[at]).is_some();
        (0..typed.len()).find(|&at| is_order(at) && !is_heading(at))?;
        let why = "I could not read this as an order.";
        (0..typed.len()).find_map(|at| {
            let word = if typed[at].len() > 3 { plain(typed[at]) } else { typed[at] };
            let is_spelt_out = number(word).is_some() && word != typed[at];
            if is_spelt_out
                || at > 0 && NOT_BEFORE_A_UNIT.contains(&typed[at - 1])
                || word == "line"
            {
                return None;
            }
            if word == OFFICER && self.army.officer.is_some() {
                let why = format!("{why} The officer can join a company or ride to a square.");
                let company = self
                    .rug
                    .escort(self.army.coat)
                    .or(self.rug.companies_of(self.army.coat).next())?;
                return Some(
                    Mistake::new(why).suggest(Order::Join(company.tag.number)).about(OFFICER),
                );
            }
            let company =
                self.one_company(&[word])?.ok().filter(|_| !matches!(word, "all" | "rest"))?;
            Some(Mistake::new(why).suggest(self.plain_order(&company)).about(company.tag.number))
        })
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
