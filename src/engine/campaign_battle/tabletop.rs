//! How the result of a battle on a real table is settled.
//!
//! One commander claims a result. The other confirms it, if only by silence, or sends another,
//! which goes back to the first just once. Losses that still differ are then averaged, and a
//! winner that still differs is a dispute.

use super::orders::Word;
use crate::board::{Engagement, Outcome, Seat, Troop, UnitId};
use crate::engine::{Matter, Need, Ruling};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tabletop {
    pub claim: Claim,
    /// The side that sent the claim as it stands.
    by: usize,
    /// The other side's claim, which this one answers.
    #[serde(default)]
    pub earlier: Option<Claim>,
    #[serde(default)]
    pub is_disputed: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Claim {
    pub result: Option<Ending>,
    pub losses: BTreeMap<UnitId, u32>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ending {
    Won(Seat),
    Drawn,
}

/// How a result came to stand.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Settlement {
    #[default]
    Confirmed,
    Silence,
    Averaged,
    Ruled,
    Conceded,
}

pub(super) enum Progress {
    Open,
    Settled(Outcome, Settlement),
    Failed,
}

impl Tabletop {
    /// The side whose result waits for an answer.
    pub(super) fn claimant(&self) -> Option<usize> {
        self.claim.result.is_some().then_some(self.by)
    }

    pub(super) fn need(&self, engagement: &Engagement) -> Need {
        let seats = engagement.sides.each_ref().map(|side| side.seat.clone());
        match self.claimant() {
            _ if self.is_disputed => Need::Agreement(Vec::new(), Matter::Dispute),
            Some(side) => Need::Agreement(vec![seats[1 - side].clone()], Matter::Claim),
            None => Need::Agreement(seats.into(), Matter::Result { days: engagement.table_days }),
        }
    }

    /// Each commander who has sent a result, and the side that won by it.
    pub(super) fn claims(&self, engagement: &Engagement) -> Vec<(Seat, Option<Seat>)> {
        let sent = [(1 - self.by, self.earlier.as_ref()), (self.by, Some(&self.claim))];
        let claims = sent.into_iter().filter_map(|(side, claim)| {
            let winner = claim?.result.as_ref()?.winner().cloned();
            Some((engagement.sides[side].seat.clone(), winner))
        });
        claims.collect()
    }

    pub(super) fn hear(&mut self, engagement: &Engagement, said: &[Vec<Word>; 2]) -> Progress {
        if let Some(claimant) = self.claimant() {
            return self.hear_answer(engagement, &said[1 - claimant]);
        }

        let Some(first) = said.iter().position(|said| !said.is_empty()) else {
            return Progress::Failed;
        };
        (self.claim, self.by) = (self.claim.amended(&said[first]), first);

        match &said[1 - first] {
            answer if answer.is_empty() || self.claimant().is_none() => Progress::Open,
            answer => self.hear_answer(engagement, answer),
        }
    }

    fn hear_answer(&mut self, engagement: &Engagement, said: &[Word]) -> Progress {
        let own = self.earlier.as_ref().unwrap_or(&self.claim).amended(said);
        if said.contains(&Word::Confirm) || own == self.claim {
            let how = if said.is_empty() { Settlement::Silence } else { Settlement::Confirmed };
            return Progress::Settled(self.claim.outcome(engagement), how);
        }

        let Some(earlier) = &mut self.earlier else {
            self.earlier = Some(std::mem::replace(&mut self.claim, own));
            self.by = 1 - self.by;
            return Progress::Open;
        };

        // The first commander may give ground, but cannot now raise a figure to move the average.
        earlier.losses = merge(&earlier.losses, &self.claim.losses, |unit, first, second| {
            own.lost(unit).clamp(first.min(second), first.max(second))
        });
        earlier.result = own.result;

        if earlier.result == self.claim.result {
            return self.settle(engagement, self.claim.result.clone(), Settlement::Averaged);
        }
        self.is_disputed = true;
        Progress::Open
    }

    pub(super) fn rule(&mut self, engagement: &Engagement, ruling: Ruling) -> Progress {
        match ruling {
            Ruling::Winner(side) => {
                self.settle(engagement, Some(Ending::of(side)), Settlement::Ruled)
            }
            Ruling::Undelivered if self.earlier.is_some() => self.hear_answer(engagement, &[]),
            Ruling::Undelivered => {
                self.is_disputed = true;
                Progress::Open
            }
            Ruling::Fight => Progress::Failed,
        }
    }

    /// Resigning gives up the field, and wipes out no losses that have been reported.
    pub(super) fn concede(&self, engagement: &Engagement, loser: &Seat) -> Progress {
        let winner = engagement.sides.iter().find(|side| side.seat != *loser);
        let ending = Ending::of(winner.map(|side| side.seat.side()));
        self.settle(engagement, Some(ending), Settlement::Conceded)
    }

    /// With the average of the losses that have been claimed, halves rounded up.
    fn settle(&self, engagement: &Engagement, result: Option<Ending>, how: Settlement) -> Progress {
        let other = self.earlier.as_ref().unwrap_or(&self.claim);
        let losses =
            merge(&self.claim.losses, &other.losses, |_, one, other| (one + other).div_ceil(2));
        Progress::Settled(Claim { result, losses }.outcome(engagement), how)
    }
}

/// One figure for each unit in either list of losses, from its figure in each.
fn merge(
    one: &BTreeMap<UnitId, u32>,
    other: &BTreeMap<UnitId, u32>,
    choose: impl Fn(UnitId, u32, u32) -> u32,
) -> BTreeMap<UnitId, u32> {
    let merged = one.keys().chain(other.keys()).map(|unit| {
        let [one, other] = [one, other].map(|losses| losses.get(unit).copied().unwrap_or(0));
        (*unit, choose(*unit, one, other))
    });
    merged.filter(|(_, figures)| *figures > 0).collect()
}

impl Ending {
    fn of(winner: Option<Seat>) -> Self {
        winner.map_or(Ending::Drawn, Ending::Won)
    }

    pub(super) fn winner(&self) -> Option<&Seat> {
        match self {
            Ending::Won(side) => Some(side),
            Ending::Drawn => None,
        }
    }
}

impl Claim {
    fn lost(&self, unit: UnitId) -> u32 {
        self.losses.get(&unit).copied().unwrap_or(0)
    }

    fn amended(&self, said: &[Word]) -> Claim {
        let mut claim = self.clone();
        for word in said {
            match word {
                Word::Result(winner) => claim.result = Some(Ending::of(winner.clone())),
                Word::Lost(0, unit) => drop(claim.losses.remove(unit)),
                Word::Lost(figures, unit) => drop(claim.losses.insert(*unit, *figures)),
                _ => {}
            }
        }
        claim
    }

    fn outcome(&self, engagement: &Engagement) -> Outcome {
        let sides = || engagement.sides.iter();
        let winner = sides().find(|side| self.result == Some(Ending::Won(side.seat.side())));

        // A beaten side's piece with no gunner left is an abandoned one.
        let beaten = sides().filter(|side| winner.is_some_and(|winner| winner.seat != side.seat));
        let captured = beaten.flat_map(|side| &side.regiments).filter(|unit| {
            matches!(unit.troop, Troop::Gun | Troop::Mortar)
                && self.losses.get(&unit.id) == Some(&unit.figures)
        });

        Outcome {
            winner: winner.map(|side| side.seat.clone()),
            captured: captured.map(|unit| unit.id).collect(),
            losses: self.losses.clone(),
            ..Outcome::default()
        }
    }
}
