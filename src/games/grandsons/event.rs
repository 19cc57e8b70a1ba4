//! What can happen on the rug.

use super::action::{Action, Hindrance};
use super::combat::Bonus;
use super::rug::{CompanyId, Departure, Ending};
use crate::board::{Facing, Square};
use crate::scene::Coat;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Deployed,
    /// Each army's die and re-rolls, first mover first.
    Initiative {
        turn: u32,
        rolls: Vec<(Coat, Vec<u8>)>,
    },
    /// An army begins its part of a turn.
    Go {
        army: Coat,
        turn: u32,
    },
    Move {
        company: CompanyId,
        from: Square,
        to: Square,
    },
    Face {
        company: CompanyId,
        facing: Facing,
    },
    Limber {
        company: CompanyId,
        limbered: bool,
    },
    Skip {
        company: CompanyId,
        action: Action,
        why: Hindrance,
    },
    Fire(Shot),
    /// A gun's fire, which has a table of its own.
    Cannon(Shot),
    Charge {
        start: Square,
        attack: Strike,
        defence: Strike,
    },
    /// With nowhere to go, the company stays.
    FallBack {
        company: CompanyId,
        from: Square,
        to: Option<Square>,
    },
    Ride {
        army: Coat,
        from: Square,
        to: Square,
        joins: Option<u8>,
    },
    /// A lone officer gets out of an enemy's way.
    Dodge {
        army: Coat,
        from: Square,
        to: Square,
    },
    OfficerRisk {
        army: Coat,
        die: u8,
        fell: bool,
    },
    Offer {
        from: Coat,
        to: Coat,
    },
    Alliance {
        between: [Coat; 2],
    },
    Parting {
        by: Coat,
        from: Coat,
    },
    Betrayal {
        by: Coat,
        of: Coat,
    },
    Out {
        army: Coat,
        how: Departure,
    },
    End {
        winner: Option<Coat>,
        ending: Ending,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Shot {
    pub range: u8,
    #[serde(flatten)]
    pub strike: Strike,
}

/// One company's handful of dice against another.
#[derive(Clone, Debug, Serialize)]
pub struct Strike {
    pub by: CompanyId,
    pub from: Square,
    pub target: CompanyId,
    pub at: Square,
    pub dice: Vec<u8>,
    /// What a die and the bonus must come to.
    pub need: u8,
    pub bonus: u8,
    pub bonus_for: Bonus,
    pub hits: u8,
    /// The hits that found a figure to remove.
    pub kills: u8,
    /// The figures that the target has left.
    pub left: u8,
}

impl Event {
    pub fn strikes(&self) -> Vec<&Strike> {
        match self {
            Event::Fire(shot) | Event::Cannon(shot) => vec![&shot.strike],
            Event::Charge { attack, defence, .. } => vec![attack, defence],
            _ => Vec::new(),
        }
    }
}
