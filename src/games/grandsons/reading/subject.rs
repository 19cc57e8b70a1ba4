//! Who a line is addressed to.

use super::vocabulary::{VERBS, number, tidy};
use super::{Reader, Words};
use crate::board::Troop;
use crate::games::grandsons::action::Action;
use crate::games::grandsons::order::Order;
use crate::games::grandsons::rug::{Army, Company, CompanyId};
use crate::words::{Line, Mistake, list};
use itertools::Itertools;

pub enum Subject {
    Named(Vec<Company>),
    /// "All" or "the rest": those of them that can obey will.
    Crowd(Vec<Company>),
}

impl<'a> Reader<'a> {
    /// The companies that the words begin by naming, and the words after them.
    pub fn subject<'w>(&self, words: Words<'w>) -> Option<(Result<Subject, Mistake>, Words<'w>)> {
        let own = self.rug.companies_of(self.army.coat).copied();
        match words {
            ["rest", rest @ ..] | ["all", "rest" | "else" | "other", rest @ ..] => {
                let idle = own.filter(|company| self.written(company).is_none());
                return Some((Ok(Subject::Crowd(idle.collect())), skip(rest, &["company"])));
            }
            ["all", rest @ ..] => {
                return Some((Ok(Subject::Crowd(own.collect())), skip(rest, &["company"])));
            }
            _ => {}
        }
        let (first, mut rest) = self.one_name(words)?;
        let mut named = vec![first];
        while let Some((next, after)) = self.one_name(skip(rest, &[","])) {
            named.push(next);
            rest = after;
        }
        let companies: Result<Vec<_>, _> = named.into_iter().flatten_ok().collect();
        let once_each =
            |all: Vec<Company>| all.into_iter().unique_by(|one| one.tag.number).collect();
        Some((companies.map(once_each).map(Subject::Named), rest))
    }

    pub fn army_named(&self, word: &str) -> Option<&'a Army> {
        let is_named = |army: &&Army| {
            let side = army.seat.side();
            [word, word.trim_end_matches('s')].contains(&side.as_str())
        };
        self.rug.armies.iter().find(is_named)
    }

    /// The actions that a company has been given already.
    pub fn written(&self, company: &Company) -> Option<&'a [Action]> {
        self.earlier.iter().rev().find_map(|order| match order {
            Order::Act(number, actions) if *number == company.tag.number => Some(&actions[..]),
            _ => None,
        })
    }

    fn one_name<'w>(&self, words: Words<'w>) -> Option<(Result<Vec<Company>, Mistake>, Words<'w>)> {
        if let Some((companies, rest)) = self.regiment(words) {
            return Some((Ok(companies), rest));
        }
        let owner = words.first().and_then(|word| self.army_named(word));
        let words = skip(&words[usize::from(owner.is_some())..], &["company"]);
        let (word, rest) = words.split_first()?;
        let companies = match (*word, word.split_once('-')) {
            ("grenadiers", _) => {
                self.of_troop(Troop::Grenadiers, "You have no grenadiers on the rug.")
            }
            ("gun", _) => self.of_troop(Troop::Gun, "You have no gun on the rug."),
            ("line", _) if rest.first().is_none_or(|next| number(next).is_none()) => {
                self.of_troop(Troop::Line, "You have no line companies on the rug.")
            }
            ("line", _) => return self.one_name(rest),
            (_, Some((first, last))) => self.run(number(first)?, number(last)?),
            _ if number(word).is_none() && !VERBS.contains(word) => Ok(self.nicknamed(word)?),
            _ => self.numbered(number(word)?).map(|company| vec![company]),
        };
        let companies = match owner.filter(|owner| owner.coat != self.army.coat) {
            Some(owner) => Err(Mistake::new(format!(
                "You are {}, so you cannot give orders to {}.",
                self.army.name(),
                owner.name()
            ))),
            None => companies,
        };
        Some((companies, skip(rest, &["company"])))
    }

    /// In a war, a regiment's name stands for all of its companies.
    fn regiment<'w>(&self, words: Words<'w>) -> Option<(Vec<Company>, Words<'w>)> {
        let begins = |name: &[String]| {
            name.iter().any(|word| number(word).is_none())
                && words.get(..name.len()).is_some_and(|start| start == name)
        };
        let named = self.drafted().filter(|(name, _)| begins(name));
        let (names, companies): (Vec<_>, _) =
            named.max_set_by_key(|(name, _)| name.len()).into_iter().unzip();
        Some((companies, &words[names.first()?.len()..]))
    }

    /// The companies of the one regiment that has this word in its name.
    fn nicknamed(&self, word: &str) -> Option<Vec<Company>> {
        let named = self.drafted().filter(|(name, _)| name.iter().any(|part| part == word));
        let (names, companies): (Vec<_>, _) = named.unzip();
        (word.len() > 3 && names.iter().all_equal_value().is_ok()).then_some(companies)
    }

    /// Each company that comes from a regiment, with the words of that regiment's name.
    fn drafted(&self) -> impl Iterator<Item = (Vec<String>, Company)> {
        self.rug.companies_of(self.army.coat).filter_map(|company| {
            let draft = self.army.record_of(company.tag.number)?.draft.as_ref()?;
            Some((tidy(&Line::new(&draft.name).words()), *company))
        })
    }

    fn of_troop(&self, troop: Troop, if_none: &str) -> Result<Vec<Company>, Mistake> {
        let own = self.rug.companies_of(self.army.coat);
        let found = own.filter(|company| company.troop == troop).copied().collect_vec();
        if found.is_empty() { Err(Mistake::new(if_none)) } else { Ok(found) }
    }

    fn run(&self, first: u32, last: u32) -> Result<Vec<Company>, Mistake> {
        let own = self.rug.companies_of(self.army.coat);
        let found = own
            .filter(|one| (first..=last).contains(&one.tag.number.into()))
            .copied()
            .collect_vec();
        if found.is_empty() {
            Err(self.no_such(format!("You have no companies {first} to {last}.")))
        } else {
            Ok(found)
        }
    }

    pub fn numbered(&self, typed: u32) -> Result<Company, Mistake> {
        let number = u8::try_from(typed).unwrap_or(0);
        let company = self.rug.company(CompanyId { army: self.army.coat, number });
        company.copied().ok_or_else(|| match self.army.record_of(number) {
            Some(_) => self.no_such(format!("Company {typed} has no soldiers left.")),
            None => self.no_such(format!("You have no company {typed}.")),
        })
    }

    fn no_such(&self, why: String) -> Mistake {
        let numbers = self.rug.companies_of(self.army.coat).map(|company| company.tag.number);
        Mistake::new(format!("{why} You can give orders to {}.", list(numbers)))
    }
}

/// The words after any of these at their start.
pub fn skip<'w>(words: Words<'w>, these: &[&str]) -> Words<'w> {
    &words[words.iter().take_while(|word| these.contains(word)).count()..]
}
