//! What is fixed when a war begins, and known to everybody.

use super::country::{Country, PlaceId};
use super::side::{BySide, Side};
use crate::board::{Seat, Way};
use crate::scene::Coat;
use chrono::{Days, NaiveDate};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Charter {
    pub title: String,
    pub country: Country,
    pub sides: BySide<Banner>,
    pub terms: Terms,
}

/// Who a side is, and what it draws on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Banner {
    /// Its first seat.
    pub seat: Seat,
    /// A plural, such as "the Americans".
    pub people: String,
    pub coat: Coat,
    /// To lose it is to lose the war.
    pub base: PlaceId,
    /// Lesser bases, which only supply.
    pub depots: Vec<PlaceId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub battle_rules: String,
    pub way: Way,
    pub last_turn: u32,
    pub winning_lead: u32,
    /// What a victory scores when neither army is small.
    pub battle_points: u32,
    /// The fewest figures that look medium, and large.
    pub medium: u32,
    pub large: u32,
    pub men_a_figure: Option<u32>,
    pub begins: Option<NaiveDate>,
    pub days_a_turn: u32,
}

impl Banner {
    pub fn sources(&self) -> impl Iterator<Item = PlaceId> {
        [self.base].into_iter().chain(self.depots.iter().copied())
    }
}

impl Charter {
    pub fn name(&self, place: PlaceId) -> &str {
        &self.country[place].name
    }

    pub fn people(&self, side: Side) -> &str {
        &self.sides[side].people
    }

    pub fn side_of(&self, seat: &Seat) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.sides[side].seat == seat.side())
    }

    pub fn is_base(&self, place: PlaceId) -> bool {
        self.sides.0.iter().any(|banner| banner.base == place)
    }

    /// Only key places and bases have a holder.
    pub fn is_prize(&self, place: PlaceId) -> bool {
        self.country[place].points > 0 || self.is_base(place)
    }

    /// The day on which so many turns have been played.
    pub fn date(&self, turns: u32) -> Option<String> {
        let days = Days::new(u64::from(turns) * u64::from(self.terms.days_a_turn));
        Some(self.terms.begins?.checked_add_days(days)?.format("%-d %B %Y").to_string())
    }
}
