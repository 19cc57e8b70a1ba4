//! How two commanders come to agree on the result of a battle fought on a real table.

use super::orders::Word;
use crate::board::{Engagement, Outcome, Seat, Troop, UnitId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// After so many different results, bots settle the matter.
const MAX_CLAIMS: u32 = 5;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tabletop {
    pub claim: Claim,
    /// The side that sent the claim as it stands.
    by: usize,
    claims: u32,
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

pub(super) enum Progress {
    Open,
    Agreed(Outcome),
    Failed,
}

impl Tabletop {
    /// The side whose result waits to be confirmed.
    pub(super) fn claimant(&self) -> Option<usize> {
        self.claim.result.is_some().then_some(self.by)
    }

    pub(super) fn awaited(&self, engagement: &Engagement) -> Vec<Seat> {
        let sides = engagement.sides.iter().enumerate();
        let awaited = sides.filter(|(side, _)| Some(*side) != self.claimant());
        awaited.map(|(_, side)| side.seat.clone()).collect()
    }

    pub(super) fn hear(&mut self, engagement: &Engagement, said: &[Vec<Word>; 2]) -> Progress {
        if said.iter().all(Vec::is_empty) {
            return Progress::Failed;
        }
        let before = self.claim.clone();
        for (side, said) in said.iter().enumerate().filter(|(_, said)| !said.is_empty()) {
            let claim = before.amended(said);
            if claim == self.claim && self.claimant() == Some(1 - side) {
                return Progress::Agreed(claim.outcome(engagement));
            }
            *self = Tabletop { claim, by: side, claims: self.claims + 1 };
        }
        if self.claims > MAX_CLAIMS { Progress::Failed } else { Progress::Open }
    }
}

impl Claim {
    fn amended(&self, said: &[Word]) -> Claim {
        let mut claim = self.clone();
        for word in said {
            match word {
                Word::Result(winner) => {
                    claim.result = Some(winner.clone().map_or(Ending::Drawn, Ending::Won))
                }
                Word::Lost(0, unit) => drop(claim.losses.remove(unit)),
                Word::Lost(figures, unit) => drop(claim.losses.insert(*unit, *figures)),
                _ => {}
            }
        }
        claim
    }

    fn outcome(self, engagement: &Engagement) -> Outcome {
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
            losses: self.losses,
            ..Outcome::default()
        }
    }
}
