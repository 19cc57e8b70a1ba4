//! Melees: rule 12, and the Melee Deployment Chart.

use super::captures::manned;
use super::{Charge, Turn};
use crate::board::{Spot, Troop, UnitId};
use crate::games::sweet::event::{Event, Melee};
use crate::games::sweet::orders::Deployment;
use crate::games::sweet::table::{Man, Side};
use itertools::Itertools;

/// Values are multiplied by these, so that the superior deployment adds half.
pub const PLAIN: u32 = 2;
pub const SUPERIOR: u32 = 3;

/// The value that a side loses in a melee, given its own total and the enemy's.
/// The weaker loses the difference, and then both lose alike until the weaker is gone.
pub fn value_lost(own: u32, enemy: u32) -> u32 {
    if own <= enemy { own } else { (2 * enemy).saturating_sub(own) }
}

/// Circles that overlap are one melee.
fn group(charges: &[Charge]) -> Vec<Vec<Charge>> {
    let mut melees: Vec<Vec<Charge>> = Vec::new();
    for &charge in charges {
        let joins = |melee: &Vec<Charge>| melee.iter().any(|it| it.circle.overlaps(charge.circle));
        let (joined, apart): (Vec<_>, Vec<_>) = melees.into_iter().partition(joins);
        melees = apart;
        melees.push(joined.into_iter().flatten().chain([charge]).collect());
    }
    melees
}

impl Turn<'_> {
    pub(super) fn fight_melees(&mut self) {
        for charges in group(&self.charges) {
            self.fight(&charges);
        }
    }

    fn fight(&mut self, charges: &[Charge]) {
        let sides = [self.side, self.side.other()];
        let inside = |spot: Spot| charges.iter().any(|charge| charge.circle.touches(spot));
        let engaged = sides.map(|side| {
            self.field.men(side).filter(|&man| inside(self.field[man].spot)).collect::<Vec<_>>()
        });
        if engaged.iter().any(Vec::is_empty) {
            return;
        }

        let deployments = self.deployments(charges);
        let superior = [0, 1].map(|own| deployments[own].beats(deployments[1 - own]));
        let rates = superior.map(|superior| if superior { SUPERIOR } else { PLAIN });
        let totals = [0, 1]
            .map(|own| engaged[own].iter().map(|&man| self.value(man) * rates[own]).sum::<u32>());

        let mut units = engaged.each_ref().map(|men| self.units_among(men));
        units[0].sort_by_key(|&id| !charges.iter().any(|charge| charge.unit == id));
        let dead = [0, 1]
            .map(|own| self.casualties(&engaged[own], rates[own], totals[own], totals[1 - own]));
        let fell = self.field.kill(dead.concat());
        let winner = [0, 1].into_iter().find(|&own| totals[own] > totals[1 - own]);

        self.events.push(Event::Melee(Melee {
            side: self.side,
            centres: charges.iter().map(|charge| charge.circle.centre).collect(),
            units,
            figures: engaged.each_ref().map(|men| men.len() as u32),
            deployments,
            superior: superior.iter().position(|&it| it).map(|own| deployments[own]),
            totals,
            winner: winner.map(|own| sides[own]),
            kills: fell.len() as u32,
            fell,
        }));

        if let Some(winner) = winner {
            self.overrun(sides[1 - winner], inside);
        }
    }

    fn deployments(&mut self, charges: &[Charge]) -> [Deployment; 2] {
        let sealed = &mut self.plans[self.side.other()].defence;
        let defence = (!sealed.is_empty()).then(|| sealed.remove(0));
        let named = [charges.iter().find_map(|charge| charge.deployment), defence];
        named.map(|named| named.unwrap_or_else(|| Deployment::at_random(self.dice)))
    }

    fn value(&self, man: Man) -> u32 {
        let value = self.field.terms.numbers.value(self.field.troop_of(man));
        if self.field[man].is_able() { value } else { 0 }
    }

    /// The units that these men belong to, the most numerous first.
    fn units_among(&self, men: &[Man]) -> Vec<UnitId> {
        let counted = men.iter().map(|&man| self.field[man].unit).dedup_with_count();
        counted.sorted_by_key(|&(men, _)| std::cmp::Reverse(men)).map(|(_, unit)| unit).collect()
    }

    fn casualties(&self, men: &[Man], rate: u32, own: u32, enemy: u32) -> Vec<Man> {
        if own <= enemy {
            return men.to_vec();
        }

        let cheapest = |&man: &Man| (self.field.troop_of(man) == Troop::Commander, self.value(man));
        let payers = men.iter().copied().filter(|&man| self.value(man) > 0).sorted_by_key(cheapest);
        let pay = |owed: &mut u32, man: Man| {
            *owed = owed.checked_sub(self.value(man) * rate)?;
            Some(man)
        };
        payers.scan(value_lost(own, enemy), pay).collect()
    }

    /// Captures the loser's pieces in the circle, unless his men outside it still hold their square.
    fn overrun(&mut self, loser: Side, inside: impl Fn(Spot) -> bool) {
        let guarded = &manned(self.field)[loser];
        let units =
            self.field.present(loser).filter(|(_, at)| !guarded.contains(at)).map(|(unit, _)| unit);
        let pieces = units.filter(|unit| unit.piece.is_some_and(|piece| inside(piece.spot)));
        for id in pieces.map(|unit| unit.id).collect::<Vec<_>>() {
            self.capture(id);
        }
    }
}
