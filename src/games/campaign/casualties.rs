//! What a battle costs: the fallen, those who come back, and the guns that change hands.

use super::force::{Unit, Wounded};
use super::side::{BySide, Side};
use super::war::War;
use crate::board::{Outcome, Troop};

/// A quarter of the losses rejoin this many turns after the battle.
pub const TURNS_TO_MEND: u32 = 2;
/// The men that a regiment gives up to serve a captured piece.
const CREW: u32 = 4;

/// What a side lost on the field.
#[derive(Default)]
pub struct BattleLosses {
    pub figures: u32,
    /// Those now in the enemy's hands.
    pub pieces: u32,
}

/// Applies a battle's losses. Emptied forces are removed, which invalidates the indexes in `forces`.
pub fn take(
    war: &mut War,
    forces: &BySide<Vec<usize>>,
    outcome: &Outcome,
    winner: Option<Side>,
) -> BySide<BattleLosses> {
    let mut totals = BySide::<BattleLosses>::default();
    let mut captured_pieces = BySide::<Vec<Unit>>::default();

    for side in Side::BOTH {
        let lost = |unit: &Unit| outcome.losses.get(&unit.id).map_or(0, |&n| n.min(unit.figures));
        let is_captured = |unit: &Unit| {
            let abandoned = winner == Some(side.enemy()) && lost(unit) == unit.figures;
            !outcome.destroyed.contains(&unit.id)
                && (abandoned || outcome.captured.contains(&unit.id))
        };

        let manpower = &mut war.history.manpower[side];
        let mut split = RecoverySplit::default();
        for &index in &forces[side] {
            let force = &mut war.forces[index];
            for unit in &mut force.units {
                let lost = lost(unit);
                totals[side].figures += lost;

                let captured = unit.is_piece() && is_captured(unit);
                if captured || unit.is_piece() && outcome.destroyed.contains(&unit.id) {
                    // Gunners who lose their piece are lost with it.
                    manpower.fallen += lost;
                    manpower.prisoners += std::mem::take(&mut unit.figures) - lost;
                    captured_pieces[side.enemy()].extend(captured.then(|| unit.clone()));
                    continue;
                }

                let (at_once, later) = if force.cut_off { (0, 0) } else { split.of(lost) };
                unit.figures -= lost - at_once;
                manpower.fallen += lost - at_once;
                let due = war.turn + TURNS_TO_MEND;
                unit.wounded.extend((later > 0).then_some(Wounded { figures: later, due }));
            }

            force.units.retain(|unit| unit.figures > 0);
        }
    }

    for side in Side::BOTH {
        for piece in std::mem::take(&mut captured_pieces[side]) {
            totals[side.enemy()].pieces += 1;
            find_a_crew(war, &forces[side], piece);
        }
    }

    war.forces.retain(|force| !force.units.is_empty());
    totals
}

/// Splits losses into the half that returns at once and the quarter that returns later.
/// It keeps running totals across units, so that rounding costs an army one figure at most.
#[derive(Default)]
struct RecoverySplit {
    lost: u32,
    at_once: u32,
    later: u32,
}

impl RecoverySplit {
    fn of(&mut self, lost: u32) -> (u32, u32) {
        self.lost += lost;
        let at_once = self.lost / 2 - self.at_once;
        let later = (self.lost / 4 - self.later).min(lost - at_once);

        self.at_once += at_once;
        self.later += later;
        (at_once, later)
    }
}

/// The captors' strongest regiment of foot mans the piece. If none can spare the men, it is spiked.
fn find_a_crew(war: &mut War, captors: &[usize], piece: Unit) {
    let regiments = captors.iter().flat_map(|&force| {
        let units = war.forces[force].units.iter().enumerate();
        let foot = units.filter(|(_, unit)| matches!(unit.troop, Troop::Line | Troop::Militia));
        foot.map(move |(index, unit)| (unit.figures, force, index))
    });

    if let Some((_, force, index)) = regiments.max().filter(|&(figures, ..)| figures >= 2 * CREW) {
        let units = &mut war.forces[force].units;
        units[index].figures -= CREW;

        let name = match piece.name.strip_prefix("Captured ") {
            Some(own_name) => own_name.to_owned(),
            None => format!("Captured {}", piece.name),
        };
        units.push(Unit { name, figures: CREW, honours: Vec::new(), wounded: Vec::new(), ..piece });
    }
}
