//! Setting up behind the screen: a sound plan to start from, and room for whatever a player makes of it.

use crate::board::{Dice, Square, Terrain, Troop, UnitId};
use crate::games::sweet::table::ranks::{self, Posture};
use crate::games::sweet::table::{Arm, Crowd, Distances, Field, Load, Mover, Side, Unit, measure};
use itertools::Itertools;

fn load(field: &Field, unit: &Unit) -> Load {
    Load::of(&field.terms.numbers, unit, unit.men.len())
}

/// The square with room that is nearest to where a unit is meant to be; in its zone, at the start.
pub fn nearest_room(field: &Field, crowd: &Crowd, id: UnitId) -> Option<Square> {
    let unit = &field[id];
    let army = &field.terms.armies[unit.side];
    let wanted = unit.square.or(unit.post).or(army.zones.first().map(|zone| zone.0))?;
    let is_open = |&square: &Square| {
        field.land.is_passable(square)
            && !crowd.is_hostile(unit.side, square)
            && crowd.has_room(unit.side, square, load(field, unit))
    };
    let allowed = |square| unit.arrives.is_some() || army.may_deploy_at(square);
    let open = field.land.ground().squares().filter(is_open);
    open.min_by_key(|&square| {
        (!allowed(square), measure::apart(measure::middle(square), measure::middle(wanted)))
    })
}

/// Puts units where they are posted. The rest stay where they were, or as near as there is room.
pub fn deploy(field: &mut Field, side: Side, postings: &[(UnitId, Square)]) {
    let fixed = field.army(side).filter(|unit| unit.fixed).filter_map(|it| Some((it.id, it.post?)));
    let others = field.present(side).map(|(unit, square)| (unit.id, square));
    let wishes: Vec<_> =
        fixed.chain(postings.iter().copied()).chain(others).unique_by(|it| it.0).collect();
    let mut crowd = Crowd::empty(field);
    let mut displaced = Vec::new();
    for (id, square) in wishes {
        match field.units.get(&id).filter(|unit| unit.exists() && unit.arrives.is_none()) {
            Some(unit) if crowd.has_room(side, square, load(field, unit)) => {
                set_down(field, &mut crowd, id, square);
            }
            Some(_) => displaced.push(id),
            None => {}
        }
    }
    let homeless = field.army(side).filter(|unit| unit.square.is_none() && unit.arrives.is_none());
    displaced.extend(homeless.map(|unit| unit.id));
    for id in displaced.into_iter().unique() {
        let zone = &field.terms.armies[side];
        match nearest_room(field, &crowd, id).filter(|&square| zone.may_deploy_at(square)) {
            Some(square) => set_down(field, &mut crowd, id, square),
            None => (field[id].square, field[id].arrives) = (None, Some(1)),
        }
    }
    ranks::dress(field, side, |_| Posture::Usual);
}

fn set_down(field: &mut Field, crowd: &mut Crowd, id: UnitId, square: Square) {
    crowd.add(field[id].side, square, load(field, &field[id]));
    let men = field[id].men.clone();
    field.shift(id, &men, square);
}

/// A sound deployment. With whims it varies, so that an opponent cannot count on it.
pub fn choose_posts(
    field: &Field,
    side: Side,
    mut bot_rng: Option<&mut Dice>,
) -> Vec<(UnitId, Square)> {
    let survey = Survey::new(field, side);
    let mut crowd = Crowd::empty(field);
    let units = field.army(side).filter(|unit| unit.arrives.is_none());
    let precedence = |unit: &&Unit| {
        let by_troop = [Troop::Line, Troop::Militia, Troop::Gun, Troop::Light, Troop::Mortar];
        let rank = by_troop.iter().position(|&troop| troop == unit.troop).unwrap_or(by_troop.len());
        (unit.post.is_none(), rank, unit.troop, std::cmp::Reverse(unit.men.len()))
    };
    let mut posts = Vec::new();
    for unit in units.sorted_by_key(precedence) {
        let open = survey.squares.iter().filter(|&&at| crowd.has_room(side, at, load(field, unit)));
        let merit = |&&square: &&Square| {
            let whim = bot_rng.as_mut().map_or(0, |bot_rng| bot_rng.roll(Survey::WHIM) as i32);
            survey.merit(field, &crowd, unit, square) + whim
        };
        if let Some(square) = unit.post.or_else(|| open.max_by_key(merit).copied()) {
            crowd.add(side, square, load(field, unit));
            posts.push((unit.id, square));
        }
    }
    posts
}

/// A side's zone, and how far each part of it is from where the fighting will be.
struct Survey {
    side: Side,
    squares: Vec<Square>,
    prizes: Vec<Square>,
    to_nearest_prize: Distances,
    to_centre: Distances,
}

impl Survey {
    const WHIM: u32 = 14;

    fn new(field: &Field, side: Side) -> Self {
        let (land, ground) = (&*field.land, field.land.ground());
        let zones = field.terms.armies[side].zones.iter().flat_map(|zone| zone.squares());
        let squares = zones.filter(|&square| land.is_passable(square)).sorted().dedup();
        // Each side reads its zone from its own left, so that neither is favoured by ties.
        let squares = squares.sorted_by_key(|&square| side.rightward(measure::middle(square)));
        let mut prizes: Vec<Square> =
            field.terms.objectives.iter().map(|it| it.square).sorted().collect();
        if prizes.is_empty() {
            let middle = measure::middle(Square::new(ground.cols() / 2, ground.rows() / 2));
            let dry = ground.squares().filter(|&square| land.is_passable(square));
            prizes
                .extend(dry.min_by_key(|&square| measure::apart(middle, measure::middle(square))));
        }
        let foot = Mover::new(field, side, Troop::Line);
        let to = |goals: &[Square]| Distances::to(land, foot, goals.iter().copied(), |_| false);
        let centre = prizes.get(prizes.len() / 2).copied();
        let (to_nearest_prize, to_centre) = (to(&prizes), to(centre.as_slice()));
        Self { side, squares: squares.collect(), prizes, to_nearest_prize, to_centre }
    }

    fn merit(&self, field: &Field, crowd: &Crowd, unit: &Unit, square: Square) -> i32 {
        const FAR: u32 = 400;
        let (land, side) = (&*field.land, self.side);
        let near = self.to_nearest_prize.from(square).unwrap_or(FAR) as i32;
        let central = self.to_centre.from(square).unwrap_or(FAR) as i32;
        let front = i32::from(side.advance(measure::middle(square)));
        let ahead = square.toward(side.facing());
        let sheltered = i32::from(ahead.is_some_and(|ahead| land.shelters(square, ahead)));
        let wooded = i32::from(land.is(square, Terrain::Wood));
        let masked = i32::from(ahead.is_some_and(|ahead| !crowd.is_vacant(side, ahead)));
        let crowded = if crowd.is_vacant(side, square) { 0 } else { 80 };
        let merit = match unit.troop {
            Troop::Line | Troop::Militia => {
                3 * front - near - 2 * central + 12 * (sheltered - wooded)
            }
            Troop::Gun => 3 * front - central + 4 * self.field_of_fire(field, square) - 60 * masked,
            Troop::Mortar => 3 * front - near - central,
            Troop::Light => 3 * front - 3 * near + 6 * i32::from(land.has_cover(square)),
            Troop::Cavalry => front - 2 * near - 20 * wooded,
            Troop::Grenadiers => front - near - central,
            Troop::Commander => 20 * masked - 2 * central,
        };
        merit - crowded
    }

    /// How many of the squares beyond the prizes a gun here could reach.
    fn field_of_fire(&self, field: &Field, square: Square) -> i32 {
        let from = self.side.stand(square, 3, 7);
        let sign = i32::from(self.side.sign());
        let beyond = self.prizes.iter().take(5).flat_map(|prize| {
            [(-1, 1), (0, 1), (1, 1), (0, 2)]
                .map(|(right, ahead)| prize.offset(right, ahead * sign))
        });
        let in_view = beyond.flatten().map(measure::middle).filter(|&spot| {
            measure::within(from, spot, Arm::Gun.range()) && field.land.sees(from, spot)
        });
        in_view.count() as i32
    }
}
