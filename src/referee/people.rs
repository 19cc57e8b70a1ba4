//! The players and watchers of a game, and who is there to play.

use super::Every;
use crate::board::Seat;
use crate::post::Address;
use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct People {
    pub every: Every,
    /// The host chose the dice's seed.
    pub seeded: bool,
    pub players: Vec<Player>,
    pub watchers: Vec<Address>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Player {
    pub seat: Seat,
    pub name: Option<String>,
    /// Where their mail goes. A bot has none.
    pub address: Option<Address>,
    /// The same for one address in every game, so that the archive can tell nameless players apart.
    #[serde(default)]
    pub number: u32,
    /// Further addresses that they have confirmed writing from.
    pub aliases: Vec<Address>,
    pub zone: Tz,
    pub presence: Presence,
    /// When they last missed a deadline, if they have not written since.
    pub missed: Option<DateTime<Utc>>,
    pub extensions: u8,
    /// Lines of theirs that look like mistakes and are not, such as a street address.
    pub habits: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Presence {
    Here,
    /// Missed two deadlines in a row.
    Silent,
    Away {
        until: Option<DateTime<Utc>>,
    },
    Quit,
}

impl Player {
    pub fn new(seat: Seat, name: Option<String>, address: Option<Address>, zone: Tz) -> Self {
        // Names are shown to everyone, and addresses must not be.
        let name = name.filter(|name| !name.trim().is_empty() && !Address::appears_in(name));
        Self {
            seat,
            name,
            address,
            number: 0,
            aliases: Vec::new(),
            zone,
            presence: Presence::Here,
            missed: None,
            extensions: 0,
            habits: Vec::new(),
        }
    }

    /// Whether a person, and no bot, gives this seat's orders.
    pub fn is_here(&self) -> bool {
        self.address.is_some() && self.presence == Presence::Here
    }

    /// Where to write, unless this is a bot or wants no more mail.
    pub fn mailbox(&self) -> Option<&Address> {
        self.address.as_ref().filter(|_| self.presence != Presence::Quit)
    }

    pub fn addresses(&self) -> impl Iterator<Item = &Address> {
        self.address.iter().chain(&self.aliases)
    }

    pub fn writes_from(&self, address: &Address) -> bool {
        self.addresses().any(|known| known == address)
    }

    /// "Ann (British)", or "British".
    pub fn called(&self) -> String {
        match &self.name {
            Some(name) => format!("{name} ({})", self.seat.title()),
            None => self.seat.title(),
        }
    }

    /// The name that the archive shows; a bot has none.
    pub fn public_name(&self) -> Option<String> {
        self.address
            .as_ref()
            .map(|_| self.name.clone().unwrap_or_else(|| format!("Player {}", self.number)))
    }

    pub fn reads_time(&self, time: DateTime<Utc>) -> String {
        in_zone(time, self.zone)
    }
}

/// "Thursday 7 January, 20:00 GMT".
pub(super) fn in_zone(time: DateTime<Utc>, zone: Tz) -> String {
    time.with_timezone(&zone).format("%A %-d %B, %H:%M %Z").to_string()
}

impl People {
    pub fn player(&self, seat: &Seat) -> Option<&Player> {
        self.players.iter().find(|player| player.seat == *seat)
    }

    pub fn player_mut(&mut self, seat: &Seat) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.seat == *seat)
    }

    pub fn is_here(&self, seat: &Seat) -> bool {
        self.player(seat).is_some_and(Player::is_here)
    }

    pub fn called(&self, seat: &Seat) -> String {
        self.player(seat).map_or_else(|| seat.title(), Player::called)
    }

    pub fn addresses(&self) -> Vec<String> {
        let addresses = self.players.iter().flat_map(Player::addresses).chain(&self.watchers);
        addresses.map(Address::to_string).collect()
    }

    /// When the next of those who are away comes back.
    pub fn next_return(&self) -> Option<DateTime<Utc>> {
        let returns = self.players.iter().filter_map(|player| match player.presence {
            Presence::Away { until } => until,
            _ => None,
        });
        returns.min()
    }
}
