//! Checks charges, engagements, shots and throws.

use super::Case;
use crate::board::{Spot, Square, Terrain};
use crate::games::sweet::orders::grammar::Object;
use crate::games::sweet::orders::names::Named;
use crate::games::sweet::orders::{Deployment, March, Order, Target};
use crate::games::sweet::table::{Arm, Phase, Unit, measure};
use crate::games::sweet::turn::artillery::AimPoint;
use crate::words::Mistake;

const QUARTER_INCHES_A_SQUARE: i32 = Spot::PER_SQUARE as i32 * Spot::QUARTER_INCHES;

impl Case<'_> {
    fn target(&self, object: &Object) -> Result<Target, Mistake> {
        Ok(match object {
            Object::Unit(named) => Target::Unit(self.enemy(named)?.id),
            Object::Gunners(named) => Target::Gunners(self.enemy(named)?.id),
            &Object::Square(square) if self.field.land.ground().contains(square) => {
                Target::Square(square)
            }
            &Object::Square(square) => return Err(Mistake::new(self.off_the_table(square))),
            &Object::Bridge(square) => self.special(square, Terrain::Bridge, Target::Bridge)?,
            &Object::House(square) => self.special(square, Terrain::House, Target::House)?,
        })
    }

    fn enemy(&self, named: &Named) -> Result<&Unit, Mistake> {
        if matches!(named, Named::Number(_)) && self.clerk.names.resolve(named).is_err() {
            return Err(Mistake::new("No enemy unit has that number."));
        }
        let enemy = &self.field[self.clerk.names.resolve_one(named)?];
        match enemy.at() {
            _ if enemy.side == self.unit.side => {
                Err(Mistake::new(format!("{} is on your own side.", enemy.label())))
            }
            None => Err(Mistake::new(format!("{} is not on the table.", enemy.label()))),
            Some(_) => Ok(enemy),
        }
    }

    /// With no square given, there must be only one such thing on the table.
    fn special(
        &self,
        at: Option<Square>,
        terrain: Terrain,
        target: fn(Square) -> Target,
    ) -> Result<Target, Mistake> {
        let land = &self.field.land;
        let all: Vec<Square> =
            land.ground().squares().filter(|&square| land.is(square, terrain)).collect();
        let why = match (at, &all[..]) {
            (Some(square), _) if all.contains(&square) => return Ok(target(square)),
            (None, &[only]) => return Ok(target(only)),
            (_, []) => format!("No {terrain} is standing on this table."),
            (Some(square), _) => format!("There is no {terrain} at {square}."),
            (None, _) => format!("Say which {terrain}, by its square."),
        };
        let near = measure::middle(at.unwrap_or(self.square));
        let nearest =
            all.into_iter().min_by_key(|&it| measure::apart(near, measure::middle(it))).map(target);
        let nearest = nearest.filter(|&it| self.unit.arm() == Arm::Gun && self.could_reach(it));
        Err(Mistake {
            suggestion: nearest.map(|it| Order::Fire(self.unit.id, it).to_string()),
            ..Mistake::new(why)
        })
    }

    fn nearest_enemy(&self) -> Option<Target> {
        let enemies =
            self.field.present(self.unit.side.other()).filter(|(unit, _)| !unit.men.is_empty());
        let gap = |square| measure::apart(measure::middle(self.square), measure::middle(square));
        enemies.min_by_key(|&(_, square)| gap(square)).map(|(unit, _)| Target::Unit(unit.id))
    }

    pub(super) fn charge(
        &self,
        object: &Object,
        deployment: Option<Deployment>,
    ) -> Result<Order, Mistake> {
        let order = |quarry| Order::Move(self.unit.id, March::Charge { quarry, deployment });
        if let Some(piece) = self.unit.piece {
            return Err(Mistake::new(format!("A {} cannot charge.", piece.arm)));
        }
        let instead = || self.nearest_enemy().map(|enemy| order(enemy).to_string());
        let target =
            self.target(object).map_err(|mistake| Mistake { suggestion: instead(), ..mistake })?;
        let square = match target {
            Target::Unit(id) | Target::Gunners(id) => return Ok(order(Target::Unit(id))),
            Target::Square(square) | Target::Bridge(square) | Target::House(square) => square,
        };
        let enemy = self.unit.side.other();
        let held = self.field.men(enemy).any(|man| self.field[man].spot.square() == square)
            || self.field.present(enemy).any(|(_, at)| at == square);
        if held || (self.enemy_moves_first() && self.field.land.is_passable(square)) {
            return Ok(order(Target::Square(square)));
        }
        let march = self.go(square, None).ok().map(|order| order.to_string());
        Err(Mistake {
            suggestion: march,
            ..Mistake::new(format!("There is no enemy at {square} to charge."))
        })
    }

    pub(super) fn engage(&self, quarry: &Named) -> Result<Order, Mistake> {
        let quarry = self.enemy(quarry)?;
        if !Target::Unit(quarry.id).remains_for(self.field, self.unit.arm()) {
            let why = format!("{} has no men, and only a gun can destroy a piece.", quarry.label());
            return Err(Mistake::new(why));
        }

        self.check_hands()?;
        Ok(Order::Move(self.unit.id, March::Engage { quarry: quarry.id }))
    }

    pub(super) fn throw(&self, object: &Object) -> Result<Order, Mistake> {
        let order = self.fire(object);
        if self.unit.arm() == Arm::Grenade {
            return order;
        }
        let why = "Only grenadiers have grenades.";
        Err(Mistake { suggestion: order.ok().map(|order| order.to_string()), ..Mistake::new(why) })
    }

    pub(super) fn fire(&self, object: &Object) -> Result<Order, Mistake> {
        let (id, arm) = (self.unit.id, self.unit.arm());
        let order = |target| {
            if arm == Arm::Grenade { Order::Throw(id, target) } else { Order::Fire(id, target) }
        };
        let instead = || {
            self.nearest_enemy().filter(|&it| self.could_reach(it)).map(|it| order(it).to_string())
        };
        let or_instead =
            |it: Mistake| Mistake { suggestion: it.suggestion.clone().or_else(instead), ..it };
        let target = self.target(object).map_err(or_instead)?;
        if let (Target::Bridge(square) | Target::House(square), false) = (target, arm == Arm::Gun) {
            let men_there = Some(Target::Square(square)).filter(|&it| self.could_reach(it));
            let suggestion = men_there.map(|it| order(it).to_string());
            return Err(Mistake {
                suggestion,
                ..Mistake::new("Only a gun can destroy a bridge or a house.")
            });
        }
        if self.could_reach(target) {
            return Ok(order(target));
        }
        let inches = self.line_of_fire(target).map_or(0, |(from, to)| measure::inches(from, to));
        let why = format!("That is {inches} inches off, and a {arm} carries {}.", arm.range() / 4);
        Err(or_instead(Mistake::new(why)))
    }

    fn enemy_moves_first(&self) -> bool {
        self.field.phase != Phase::Move(self.unit.side)
    }

    fn line_of_fire(&self, target: Target) -> Option<(Spot, Spot)> {
        let from = self.unit.piece.map(|piece| piece.spot).or(self.field.centre(self.unit))?;
        Some((from, AimPoint::of(self.field, self.unit.side, self.unit.arm(), target)?.aim))
    }

    /// Whether any move that may come first could bring the target into range.
    fn could_reach(&self, target: Target) -> bool {
        let (numbers, arm) = (&self.field.terms.numbers, self.unit.arm());
        // A road adds a square, and the men of a unit are spread over another.
        let stride = |unit: &Unit| numbers.move_of(unit.troop) as i32 + 2;
        let own = if arm == Arm::Gun { 0 } else { stride(self.unit) };
        let moving = target.unit().filter(|_| self.enemy_moves_first());
        let slack = own + moving.map_or(0, |id| stride(&self.field[id]));
        let range = arm.range() + slack * QUARTER_INCHES_A_SQUARE;
        self.line_of_fire(target).is_some_and(|(from, to)| measure::within(from, to, range))
    }
}
