//! Alliances, which are public and bind nobody.

use super::event::Event;
use super::orders::Order;
use super::rug::{Company, Rug, distance};
use super::turn::Resolver;
use crate::scene::Coat;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pacts {
    pub alliances: Vec<[Coat; 2]>,
    pub offers: Vec<Offer>,
}

/// An offer of alliance. It stays open to the end of the turn after the one it was made in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Offer {
    pub from: Coat,
    pub to: Coat,
    pub turn: u32,
}

impl Pacts {
    pub fn allied(&self, one: Coat, other: Coat) -> bool {
        self.alliances.contains(&[one, other]) || self.alliances.contains(&[other, one])
    }

    pub fn offered(&self, from: Coat, to: Coat) -> bool {
        self.offers.iter().any(|offer| (offer.from, offer.to) == (from, to))
    }

    pub fn lapse(&mut self, turn_ended: u32) {
        self.offers.retain(|offer| offer.turn >= turn_ended);
    }

    pub fn forget(&mut self, coat: Coat) {
        self.alliances.retain(|pair| !pair.contains(&coat));
        self.offers.retain(|offer| offer.from != coat && offer.to != coat);
    }

    fn cancel(&mut self, one: Coat, other: Coat) {
        let theirs = |pair: [Coat; 2]| pair == [one, other] || pair == [other, one];
        self.alliances.retain(|pair| !theirs(*pair));
        self.offers.retain(|offer| !theirs([offer.from, offer.to]));
    }
}

impl Rug {
    pub fn at_war(&self, one: Coat, other: Coat) -> bool {
        one != other && !self.pacts.allied(one, other)
    }

    pub fn nearest_enemy(&self, company: &Company) -> Option<&Company> {
        let enemies =
            self.companies.iter().filter(|other| self.at_war(company.tag.army, other.tag.army));
        enemies.min_by_key(|enemy| distance(company.square, enemy.square))
    }

    /// Squares to the nearest enemy.
    pub fn enemy_range(&self, company: &Company) -> u8 {
        self.nearest_enemy(company).map_or(u8::MAX, |enemy| distance(company.square, enemy.square))
    }
}

impl Resolver<'_> {
    pub fn apply_diplomacy(&mut self, coat: Coat, order: &Order) {
        let (Order::Ally(seat) | Order::Break(seat)) = order else { return };
        let Some(other) = self.rug.standing().find(|army| army.seat == *seat) else { return };

        let (other, turn) = (other.coat, self.rug.turn);
        let pacts = &mut self.rug.pacts;
        let (allied, invited) = (pacts.allied(coat, other), pacts.offered(other, coat));
        let event = match order {
            Order::Ally(_) if allied => return,
            Order::Ally(_) if invited => Some(Event::Alliance { between: [other, coat] }),
            Order::Ally(_) => Some(Event::Offer { from: coat, to: other }),
            _ => allied.then_some(Event::Parting { by: coat, from: other }),
        };

        pacts.cancel(coat, other);
        match event {
            Some(Event::Alliance { between }) => {
                pacts.alliances.push(between);
                // An offer accepted in the step that made it is reported only as the alliance.
                self.events.retain(
                    |event| !matches!(event, Event::Offer { from, to } if [*from, *to] == between),
                );
            }
            Some(Event::Offer { from, to }) => pacts.offers.push(Offer { from, to, turn }),
            _ => {}
        }

        self.events.extend(event);
    }

    /// An attack on an ally ends the alliance.
    pub fn open_hostilities(&mut self, by: Coat, of: Coat) {
        if self.rug.pacts.allied(by, of) {
            self.rug.pacts.cancel(by, of);
            self.events.push(Event::Betrayal { by, of });
        }
    }
}
