//! The ranges that Sweet printed, and the numbers of ours that a scenario may change.

use crate::board::Troop;
use serde::{Deserialize, Serialize};

/// What men are killed with.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Arm {
    Gun,
    Mortar,
    Grenade,
    Rifle,
    Musket,
    Pistol,
    Melee,
}

impl Arm {
    /// What these troops fire, leaving aside any piece that they serve.
    pub fn carried_by(troop: Troop) -> Arm {
        match troop {
            Troop::Line | Troop::Militia | Troop::Gun | Troop::Mortar => Arm::Musket,
            Troop::Grenadiers => Arm::Grenade,
            Troop::Light => Arm::Rifle,
            Troop::Cavalry | Troop::Commander => Arm::Pistol,
        }
    }

    /// In quarter inches, from Sweet's appendix and rule 12.
    pub const fn range(self) -> i32 {
        match self {
            Arm::Gun => 160,
            Arm::Mortar => 72,
            Arm::Grenade => 24,
            Arm::Rifle => 64,
            Arm::Musket => 49,
            Arm::Pistol => 28,
            Arm::Melee => 4,
        }
    }

    /// The radius of its circle in quarter inches, if it has one.
    pub const fn radius(self) -> i32 {
        match self {
            Arm::Gun => 6,
            Arm::Mortar | Arm::Grenade => 4,
            Arm::Melee => 24,
            Arm::Rifle | Arm::Musket | Arm::Pistol => 0,
        }
    }

    /// The men that it takes to move or fire a piece (rule 4).
    pub fn hands(self) -> usize {
        if self == Arm::Gun { 4 } else { 2 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Numbers {
    /// Moves are in squares.
    pub foot_move: u32,
    pub light_move: u32,
    pub horse_move: u32,
    pub foot_per_square: u32,
    pub horse_per_square: u32,
    /// Values are in half points.
    pub line_value: u32,
    pub grenadier_value: u32,
    pub light_value: u32,
    pub horse_value: u32,
    /// One standard deviation long or short, as a percentage of the range.
    pub gun_scatter: u32,
    pub mortar_scatter: u32,
}

impl Default for Numbers {
    fn default() -> Self {
        Self {
            foot_move: 1,
            light_move: 2,
            horse_move: 3,
            foot_per_square: 24,
            horse_per_square: 12,
            line_value: 2,
            grenadier_value: 3,
            light_value: 2,
            horse_value: 4,
            gun_scatter: 30,
            mortar_scatter: 35,
        }
    }
}

impl Numbers {
    /// The gunners who stand with a piece and take up no room.
    pub const MAX_CREW: u32 = 8;

    pub fn move_of(&self, troop: Troop) -> u32 {
        match troop {
            Troop::Light => self.light_move,
            Troop::Cavalry | Troop::Commander => self.horse_move,
            _ => self.foot_move,
        }
    }

    /// A figure's combat value in quarter points.
    pub fn value(&self, troop: Troop) -> u32 {
        match troop {
            Troop::Militia => self.line_value,
            Troop::Line | Troop::Gun | Troop::Mortar => 2 * self.line_value,
            Troop::Grenadiers => 2 * self.grenadier_value,
            Troop::Light => 2 * self.light_value,
            Troop::Cavalry | Troop::Commander => 2 * self.horse_value,
        }
    }

    pub fn scatter(&self, piece: Arm) -> u32 {
        if piece == Arm::Mortar { self.mortar_scatter } else { self.gun_scatter }
    }

    /// The most figures in one unit, which must fit in a square.
    pub fn most_in_unit(&self, troop: Troop) -> u32 {
        match troop {
            Troop::Cavalry | Troop::Commander => self.horse_per_square,
            Troop::Gun | Troop::Mortar => Self::MAX_CREW,
            _ => self.foot_per_square,
        }
    }

    /// The room in a square, in the measure of [`Numbers::bulk`].
    pub fn room(&self) -> u32 {
        self.foot_per_square * self.horse_per_square
    }

    pub fn bulk(&self, troop: Troop) -> u32 {
        if super::is_foot(troop) { self.horse_per_square } else { self.foot_per_square }
    }
}
