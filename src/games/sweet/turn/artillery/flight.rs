//! Where a shot lands: a point of aim, and a scatter that grows with the range.

use crate::board::Spot;
use crate::games::sweet::table::measure::{self, Circle};
use crate::games::sweet::table::{Arm, Field, Land, Obstacle, Piece, Side};
use crate::games::sweet::turn::musketry::WAYS;

/// The standard deviation of two dice, in hundredths.
const SPREAD_OF_DICE: i32 = 242;
/// A shot strays this many times further in length than in line.
const LENGTH_TO_LINE: i32 = 3;
const DEAD_ON: i32 = 7;

/// A shot from a piece at a point of aim.
#[derive(Clone, Copy)]
pub struct Flight<'a> {
    land: &'a Land,
    arm: Arm,
    scatter: i32,
    from: Spot,
    aim: Spot,
}

/// The men that a shot can expect to catch, in hundredths, rounded up.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExpectedHits {
    pub enemies: u32,
    pub friends: u32,
}

/// For each stand, how many men of each side a burst there would catch.
pub struct Exposure(Vec<[u8; 2]>);

impl Exposure {
    pub fn new(field: &Field, arm: Arm) -> Self {
        let mut caught = vec![[0u8; 2]; field.land.stand_count()];
        let around: Vec<Spot> =
            Circle { centre: Spot(0, 0), radius: arm.radius() }.stands().collect();

        for side in Side::BOTH {
            for Spot(east, north) in field.men(side).map(|man| field[man].spot) {
                let bursts = around.iter().map(|step| Spot(east + step.0, north + step.1));
                for index in bursts.filter_map(|spot| field.land.index(spot)) {
                    caught[index][side] = caught[index][side].saturating_add(1);
                }
            }
        }
        Self(caught)
    }
}

impl<'a> Flight<'a> {
    pub fn new(field: &'a Field, piece: Piece, aim: Spot) -> Self {
        let scatter = field.terms.numbers.scatter(piece.arm) as i32;
        Self { land: &field.land, arm: piece.arm, scatter, from: piece.spot, aim }
    }

    pub fn is_in_range(&self) -> bool {
        measure::within(self.from, self.aim, self.arm.range())
    }

    /// What would stop a perfect shot so far short that its burst missed the mark.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let (centre, obstacle) = self.landing(DEAD_ON, DEAD_ON);
        obstacle.filter(|_| !Circle { centre, radius: self.arm.radius() }.touches(self.aim))
    }

    /// Where the shot bursts for these totals of two dice, and what stopped it, if anything did.
    pub fn landing(&self, length: i32, line: i32) -> (Spot, Option<Obstacle>) {
        const WHOLE: i32 = SPREAD_OF_DICE * LENGTH_TO_LINE;
        let (east, north) = measure::offset(self.from, self.aim);
        let along = (WHOLE + (length - DEAD_ON) * self.scatter * LENGTH_TO_LINE).max(0);
        let right = (line - DEAD_ON) * self.scatter;

        let stands = |parts: i32| ((2 * parts + parts.signum() * WHOLE) / (2 * WHOLE)) as i16;
        let flown = (stands(east * along + north * right), stands(north * along - east * right));
        let end = self.limit_to_range(flown);

        match self.arm {
            Arm::Gun => match self.land.first_obstacle(self.from, end) {
                Some((spot, obstacle)) => (spot, Some(obstacle)),
                None => (end, None),
            },
            _ => (end, None),
        }
    }

    /// Where a shot comes down, cut back to the piece's range.
    fn limit_to_range(&self, (east, north): (i16, i16)) -> Spot {
        let end = Spot(self.from.0 + east, self.from.1 + north);
        if measure::within(self.from, end, self.arm.range()) {
            return end;
        }

        let length = measure::apart(self.from, end).isqrt() + 1;
        let most = self.arm.range() / Spot::QUARTER_INCHES + 1;
        let cut = |stands: i16| (i32::from(stands) * (most - 1) / length) as i16;
        Spot(self.from.0 + cut(east), self.from.1 + cut(north))
    }

    /// Averages over every roll of the dice.
    pub fn expected_hits(&self, exposure: &Exposure, side: Side) -> ExpectedHits {
        let mut caught = [0; 2];
        for ((length, long), (line, wide)) in
            itertools::iproduct!((2..=12).zip(WAYS), (2..=12).zip(WAYS))
        {
            if let Some(index) = self.land.index(self.landing(length, line).0) {
                for side in Side::BOTH {
                    caught[side] += long * wide * u32::from(exposure.0[index][side]);
                }
            }
        }

        let hundredths = |side: Side| (caught[side] * 100).div_ceil(36 * 36);
        ExpectedHits { enemies: hundredths(side.other()), friends: hundredths(side) }
    }
}
