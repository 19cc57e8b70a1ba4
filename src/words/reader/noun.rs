//! What a noun phrase may point at. Which of those is meant depends on its part in the clause.

use super::names::{Kind, Names, Thing, Whose};
use super::sense::{Feature, Quantity};
use itertools::Itertools;

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub thing: usize,
    /// Higher for a closer fit.
    pub score: i32,
    /// A bit for each word of its name that has been typed.
    pub matched: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Noun {
    pub candidates: Vec<Candidate>,
    pub quantity: Quantity,
    /// It has a word of a name, or a number.
    pub is_named: bool,
    /// It says only whose they are, as "the enemy" does.
    pub is_vague: bool,
    pub is_nearest: bool,
    pub feature: Option<Feature>,
}

impl Noun {
    /// The unit or units that wear a number.
    pub fn numbered(names: &Names, number: u32) -> Noun {
        Noun { is_named: true, ..Noun::of(names, |thing| thing.number == Some(number)) }
    }

    pub fn of(names: &Names, fits: impl Fn(&Thing) -> bool) -> Noun {
        let things = names.things.iter().positions(fits).filter(|&it| names.alias(it).is_none());
        Noun {
            candidates: things.map(|thing| Candidate { thing, score: 0, matched: 0 }).collect(),
            quantity: Quantity::One,
            is_named: false,
            is_vague: false,
            is_nearest: false,
            feature: None,
        }
    }

    /// Whether it means all of its best candidates, and not one of them.
    pub fn is_group(&self) -> bool {
        self.quantity != Quantity::One
    }

    /// The closest fits among the things that could play some part.
    pub fn best(&self, names: &Names, could: impl Fn(&Thing) -> bool) -> Vec<usize> {
        let able = self.candidates.iter().filter(|candidate| could(&names.things[candidate.thing]));
        able.max_set_by_key(|candidate| candidate.score)
            .into_iter()
            .map(|candidate| candidate.thing)
            .collect()
    }

    /// The closest fits among our own units, or failing those among their regiments.
    pub fn ours(&self, names: &Names) -> Vec<usize> {
        let ours = self.best(names, |thing| thing.whose == Whose::Ours && thing.kind != Kind::Army);
        let units = ours
            .iter()
            .copied()
            .filter(|&thing| names.things[thing].kind == Kind::Unit)
            .collect_vec();
        if units.is_empty() { ours } else { units }
    }

    /// Whether one of its closest fits of all is of this sort.
    pub fn is_likely(&self, names: &Names, sort: impl Fn(&Thing) -> bool) -> bool {
        let closest = self.candidates.iter().map(|it| it.score).max();
        self.candidates.iter().any(|it| Some(it.score) == closest && sort(&names.things[it.thing]))
    }

    pub fn is_likely_ours(&self, names: &Names) -> bool {
        self.is_likely(names, |thing| thing.whose == Whose::Ours) && !self.is_likely_a_place(names)
    }

    pub fn is_likely_a_place(&self, names: &Names) -> bool {
        self.feature.is_some() || self.is_likely(names, |thing| thing.kind == Kind::Place)
    }
}
