//! How the general bot sizes up a war, and shares out its side's forces among the things to do.

use crate::board::{Dice, Troop};
use crate::games::campaign::country::PlaceId;
use crate::games::campaign::fog::{self, Sighting, Size};
use crate::games::campaign::force::Force;
use crate::games::campaign::side::Side;
use crate::games::campaign::view::View;
use std::collections::BTreeMap;

/// The strength, as a percentage of the enemy's, that it wants before it attacks, or stands.
pub const TO_ATTACK: u32 = 105;
pub const TO_STAND: u32 = 70;
/// After so many turns it no longer believes in a force seen in the open.
const STALE: u32 = 2;

/// What goals are worth: a key place for each of its points.
const SAVING_THE_BASE: u32 = 400;
const TAKING_THE_BASE: u32 = 50;
const TAKING_A_KEY: u32 = 14;
const KEEPING_A_KEY: u32 = 12;
const BEATING_A_FORCE: u32 = 8;
const OPENING_THE_ROAD: u32 = 30;

pub fn percent(value: u32, percent: u32) -> u32 {
    value * percent / 100
}

/// Its figures, with militia counted at three quarters.
pub fn strength(force: &Force) -> u32 {
    force.figures() - force.count(|unit| unit.troop == Troop::Militia) / 4
}

/// The enemy as the bot supposes him to be.
pub struct Appreciation<'a> {
    pub view: &'a View,
    pub side: Side,
    enemy: BTreeMap<PlaceId, u32>,
}

/// The forces at one place, which move as one.
pub struct Corps<'a> {
    pub place: PlaceId,
    pub forces: Vec<&'a Force>,
    pub strength: u32,
    pub goal: Option<PlaceId>,
    /// It is a guard or under siege, and stays where it is.
    posted: bool,
    /// The links to each place, and one more if it would have to turn back.
    distances: BTreeMap<PlaceId, u32>,
}

struct Goal {
    place: PlaceId,
    worth: u32,
    need: u32,
}

impl<'a> Appreciation<'a> {
    pub fn new(view: &'a View, side: Side) -> Self {
        let (country, terms) = (&view.charter.country, &view.charter.terms);
        let small = percent(terms.medium, 60).max(1);
        let guess = |sighting: &Sighting| match (&sighting.count, sighting.size) {
            (Some(count), _) => count.figures,
            (None, Size::Small) => small,
            (None, Size::Medium) => terms.medium.midpoint(terms.large),
            (None, Size::Large) => percent(terms.large, 130),
        };
        let believed = view.sightings.iter().filter(|(place, sighting)| {
            country[**place].fort && sighting.size == Size::Small
                || view.turn <= sighting.turn + STALE
        });
        // A fort or base of the enemy's that is out of sight is taken to have its guard.
        let forces = view.forces.iter().filter(|force| force.side == side);
        let in_sight = fog::in_sight(&view.charter, side, forces, &view.holders);
        let posts = view.holders.iter().filter(|&(place, holder)| {
            *holder != side
                && !in_sight.contains(place)
                && (country[*place].fort || view.charter.is_base(*place))
        });
        let guards = posts.map(|(&place, _)| (place, small));
        let enemy =
            guards.chain(believed.map(|(&place, sighting)| (place, guess(sighting)))).collect();
        Self { view, side, enemy }
    }

    pub fn enemy_at(&self, place: PlaceId) -> u32 {
        self.enemy.get(&place).copied().unwrap_or(0)
    }

    /// The enemy at a place, and those who could march to it in a turn.
    pub fn menace(&self, place: PlaceId) -> u32 {
        let near = self.view.charter.country.neighbours(place, self.side.enemy());
        let free = near.filter(|&near| !self.view.is_besieging(near, self.side));
        self.enemy_at(place) + free.map(|near| self.enemy_at(near)).max().unwrap_or(0)
    }

    /// The links to each place, by ways that so strong a corps could force.
    pub fn distances(&self, from: PlaceId, strength: u32) -> BTreeMap<PlaceId, u32> {
        let open = |place| percent(self.enemy_at(place), TO_ATTACK) <= strength;
        self.view.charter.country.distances([from], self.side, open)
    }

    /// Every corps of the side, each with a goal unless it is best left where it is.
    pub fn plan(&self, whims: &mut Dice) -> Vec<Corps<'a>> {
        let mut corps = self.corps();
        let mut goals = self.goals(&corps);
        goals.iter_mut().for_each(|goal| goal.worth *= 85 + whims.roll(30));
        let mut free: Vec<usize> = (0..corps.len()).filter(|&index| !corps[index].posted).collect();
        loop {
            let teams = goals.iter().enumerate().filter_map(|(index, goal)| {
                let (team, links) = self.team(goal, &corps, &free)?;
                Some((goal.worth / (links + 2), index, team))
            });
            let Some((_, index, team)) = teams.max() else { break };
            let goal = goals.swap_remove(index);
            free.retain(|index| !team.contains(index));
            team.into_iter().for_each(|index| corps[index].goal = Some(goal.place));
        }
        // Those with nothing that they can do alone close on the main army.
        let main = corps.iter().max_by_key(|corps| corps.strength);
        let (main, follow) = (main.map(|corps| corps.place), main.and_then(|corps| corps.goal));
        for index in free {
            let alone = Some(corps[index].place) == main;
            let home = self.view.charter.sides[self.side].base;
            let starving = corps[index].forces.iter().any(|force| force.cut_off);
            corps[index].goal = if alone { follow.or(starving.then_some(home)) } else { main };
        }
        corps
    }

    fn corps(&self) -> Vec<Corps<'a>> {
        let mut places: BTreeMap<PlaceId, Vec<&Force>> = BTreeMap::new();
        for force in self.view.forces.iter().filter(|force| force.side == self.side) {
            places.entry(force.place).or_default().push(force);
        }
        let mut corps = Vec::new();
        for (place, mut forces) in places {
            forces.sort_by_key(|force| (force.is_all_horse(), force.figures()));
            let is_small = |force: &Force| {
                force.units.len() == 1 || force.figures() < self.view.charter.terms.medium
            };
            if self.is_post(place) && is_small(forces[0]) {
                corps.push(self.corps_of(vec![forces.remove(0)], true));
            }
            // The base keeps only as many forces as it needs, so each there goes its own way.
            let together = if self.view.charter.is_base(place) { 1 } else { usize::MAX };
            corps.extend(
                forces
                    .chunks(together)
                    .map(|forces| self.corps_of(forces.to_vec(), forces[0].shut_in)),
            );
        }
        corps
    }

    fn corps_of(&self, forces: Vec<&'a Force>, posted: bool) -> Corps<'a> {
        let (place, strength) = (forces[0].place, forces.iter().copied().map(strength).sum());
        let mut distances = self.distances(place, strength);
        if let Some(&behind) = forces[0].trail.last() {
            for (goal, from_behind) in self.distances(behind, strength) {
                distances.entry(goal).and_modify(|links| *links += u32::from(from_behind < *links));
            }
        }
        Corps { place, forces, strength, goal: None, posted, distances }
    }

    /// Whether a guard is always left here: at the base, and in key forts.
    pub fn is_post(&self, place: PlaceId) -> bool {
        let charter = &self.view.charter;
        let held = self.view.holders.get(&place) == Some(&self.side);
        held && (charter.is_base(place) || charter.country[place].fort)
    }

    fn goals(&self, corps: &[Corps<'_>]) -> Vec<Goal> {
        let view = self.view;
        let starving = corps.iter().flat_map(|corps| &corps.forces).any(|force| force.cut_off);
        let supplied = view.supplied(self.side);
        let goal = |place: PlaceId| {
            let (enemy, menace) = (self.enemy_at(place), self.menace(place));
            let points = view.charter.country[place].points;
            let is_seen = view.sightings.get(&place).is_some_and(|sighting| sighting.current);
            let mut worth = if is_seen { BEATING_A_FORCE + enemy / 3 } else { 0 };
            if view.holders.get(&place) == Some(&self.side) {
                let danger = if self.is_post(place) { enemy } else { menace };
                worth += if danger > 0 { KEEPING_A_KEY * points } else { 0 };
            } else {
                worth += TAKING_A_KEY * points
                    + TAKING_THE_BASE * u32::from(view.charter.is_base(place));
            }
            if starving && enemy > 0 && supplied.contains(&place) {
                worth += OPENING_THE_ROAD;
            }
            let worth = if supplied.contains(&place) { worth } else { worth / 3 };
            let need = percent(enemy, TO_ATTACK).max(percent(menace, TO_STAND));
            (worth > 0).then_some(Goal { place, worth, need })
        };
        let base = view.charter.sides[self.side].base;
        let others = view.charter.country.ids().filter(|&place| place != base).filter_map(goal);
        others.chain(self.saving(base, corps)).collect()
    }

    /// The base is in danger from an enemy who is near it, unless an army stands in his way.
    fn saving(&self, base: PlaceId, corps: &[Corps<'_>]) -> Option<Goal> {
        let at = |place| {
            corps
                .iter()
                .filter(|corps| corps.place == place)
                .map(|corps| corps.strength)
                .sum::<u32>()
        };
        let dangers = self.enemy.iter().filter(|&(&place, &enemy)| {
            let open = |place| at(place) < percent(enemy, TO_ATTACK);
            let links = self.view.charter.country.distances([place], self.side.enemy(), open);
            !self.view.is_besieging(place, self.side)
                && links.get(&base).is_some_and(|&links| links <= 2)
        });
        let danger: u32 = dangers.map(|(_, enemy)| enemy).sum();
        let guard = corps.iter().find(|corps| corps.place == base && corps.posted);
        let need = danger.saturating_sub(guard.map_or(0, |guard| guard.strength));
        (need > 0).then_some(Goal { place: base, worth: SAVING_THE_BASE, need })
    }

    /// The nearest free corps that are enough for a goal, and how far the furthest has to go.
    fn team(&self, goal: &Goal, corps: &[Corps<'_>], free: &[usize]) -> Option<(Vec<usize>, u32)> {
        let links = |&index: &usize| Some((*corps[index].distances.get(&goal.place)?, index));
        let mut near: Vec<(u32, usize)> = free.iter().filter_map(links).collect();
        near.sort_by_key(|&(links, index)| {
            (links, corps[index].strength < goal.need, corps[index].strength)
        });
        let (mut team, mut strength) = (Vec::new(), 0);
        for &(links, index) in &near {
            team.push(index);
            strength += corps[index].strength;
            if strength >= goal.need {
                return Some((team, links));
            }
        }
        // The base is defended with whatever there is.
        let is_home = goal.place == self.view.charter.sides[self.side].base;
        near.last().filter(|_| is_home).map(|&(links, _)| (team, links))
    }
}
