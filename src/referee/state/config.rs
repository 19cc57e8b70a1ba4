//! What the host's config says of the referee and its people.

use crate::engine::Registry;
use crate::post::{Address, OurAddress};

#[derive(Clone)]
pub struct RefereeConfig {
    pub our_address: OurAddress,
    /// Gets alerts, and may start and override games by mail.
    pub owner: Option<Address>,
    /// May start games by mail.
    pub members: Vec<Address>,
    pub registry: Registry,
}

/// What an address may order by mail, apart from its own seats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rank {
    Member,
    Owner,
}

impl RefereeConfig {
    pub(in crate::referee) fn rank(&self, address: &Address) -> Option<Rank> {
        if self.owner.as_ref() == Some(address) {
            return Some(Rank::Owner);
        }
        self.members.contains(address).then_some(Rank::Member)
    }
}
