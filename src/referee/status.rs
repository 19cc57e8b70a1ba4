//! Tells a player how the game stands: who is awaited, and who is away.

use super::party::{Party, TOP};
use super::people::{Player, Presence};
use super::receipt::orders;
use crate::board::Seat;
use crate::engine::Need;
use crate::page::Block;
use crate::store::Pause;
use crate::words::list;
use itertools::Itertools;

impl Party {
    /// What the game is waiting for, as one of its players may know it.
    pub fn outlook(&self, index: usize, reader: &Player) -> String {
        // Which of the other side's commanders is awaited can be a secret of the war.
        let name = |seat: &Seat| {
            let allies = self
                .people
                .players
                .iter()
                .filter(|player| player.seat.side() == seat.side())
                .count();
            match allies {
                _ if *seat == reader.seat => "you".to_owned(),
                2.. if seat.side() != reader.seat.side() => {
                    format!("the {} side", seat.side().title())
                }
                _ => self.people.called(seat),
            }
        };
        let waiting: Vec<String> = self.waiting_for(index).iter().map(name).unique().collect();
        match (&self.games[index].need, self.row.paused, self.deadline(index)) {
            (Need::Nothing(verdict), ..) => verdict.text.clone(),
            (_, Some(Pause::Silence), _) => "The game is paused until a player comes back.".into(),
            (_, Some(Pause::Host | Pause::Restored), _) => "The host has paused the game. Orders are kept, and no clock runs.".into(),
            _ if self.row.trouble.is_some() => "The game has met a fault, and waits for the host. Orders are kept, and no clock runs.".into(),
            (Need::Battles(_), ..) => match self.current_for(&reader.seat)[..] {
                [TOP] => "The war waits while its battles are fought.".into(),
                ref battles => {
                    let subjects = battles.iter().map(|&battle| format!("[{}]", self.games[battle].row.name));
                    format!("The war waits for its battles. Send your orders for one in reply to its own mail: {}.", list(subjects))
                }
            },
            (.., Some(deadline)) if !waiting.is_empty() => {
                format!("Waiting for {}, until {} at the latest.", list(waiting), reader.reads_time(deadline))
            }
            _ => "All orders are in, and the next report will follow shortly.".into(),
        }
    }
}

pub(super) fn status(party: &Party, index: usize, reader: &Player) -> Vec<Block> {
    let mut blocks = vec![Block::Lead(party.outlook(index, reader))];
    for battle in party
        .current_for(&reader.seat)
        .into_iter()
        .filter(|&battle| battle != index && battle != TOP)
    {
        blocks.push(Block::Paragraph(format!(
            "{}: {}",
            party.games[battle].row.title,
            party.outlook(battle, reader)
        )));
    }
    if !party.games[index].is_over() {
        blocks.extend(orders(&party.tally(index, &reader.seat), "Your orders"));
    }
    blocks.extend([Block::Heading("The players".into()), players(party, reader)]);
    blocks
}

pub(super) fn players(party: &Party, reader: &Player) -> Block {
    let describe = |player: &Player| {
        let how = match (&player.address, player.presence) {
            (None, _) | (_, Presence::Quit) => ": a bot".to_owned(),
            _ if player.seat == reader.seat => ": you".to_owned(),
            (_, Presence::Here) => String::new(),
            (_, Presence::Away { until: Some(until) }) => {
                format!(": away until {}", reader.reads_time(until))
            }
            (_, Presence::Silent | Presence::Away { .. }) => ": a bot is standing in".to_owned(),
        };
        format!("{}{how}", player.called())
    };
    Block::List(party.people.players.iter().map(describe).collect())
}
