//! The mounted officer: where he can ride, whom he helps, and the risk that he runs.

use super::event::Event;
use super::orders::Order;
use super::rug::{Company, CompanyId, Rug, distance};
use super::turn::Resolver;
use crate::board::{Facing, Square, Troop};
use crate::scene::Coat;
use itertools::iproduct;

const RIDE: usize = 2;
pub const OFFICER_FALLS_ON: u8 = 6;

impl Rug {
    /// The company that an army's officer is with.
    pub fn escort(&self, coat: Coat) -> Option<&Company> {
        self.at(self.army(coat).officer?.square).filter(|company| company.tag.army == coat)
    }

    pub fn officer_helps(&self, tag: CompanyId) -> bool {
        let helped = self.army(tag.army).officer.and_then(|officer| officer.helped);
        helped.is_none_or(|number| number == tag.number)
            && self.escort(tag.army).is_some_and(|company| company.tag == tag)
    }

    /// Where he can be after this turn's ride, the nearest first.
    pub fn rides(&self, coat: Coat) -> Vec<Square> {
        let start = self.army(coat).officer.map(|officer| officer.square);
        let mut reached: Vec<Square> = start.into_iter().collect();

        for _ in 0..RIDE {
            for (from, toward) in iproduct!(reached.clone(), Facing::ALL) {
                let next = self.next_to(from, toward);
                let fresh =
                    next.filter(|next| self.is_open_to(coat, *next) && !reached.contains(next));
                reached.extend(fresh);
            }
        }

        reached
    }

    /// Where an order sends him, and how near to it he gets this turn.
    pub fn officer_move(&self, coat: Coat, order: &Order) -> Option<(Square, Square)> {
        let goal = match *order {
            Order::Join(number) => self.company(CompanyId { army: coat, number })?.square,
            Order::Ride(square) => square,
            _ => return None,
        };
        let end = self.rides(coat).into_iter().min_by_key(|square| distance(*square, goal))?;
        Some((goal, end))
    }

    pub fn move_officer(&mut self, coat: Coat, to: Square) {
        if let Some(officer) = &mut self.army_mut(coat).officer {
            officer.square = to;
        }
    }

    /// Whether no other army has anyone in the square.
    fn is_open_to(&self, coat: Coat, square: Square) -> bool {
        self.at(square).is_none_or(|company| company.tag.army == coat)
            && self.other_officer_at(coat, square).is_none()
    }

    fn other_officer_at(&self, coat: Coat, square: Square) -> Option<Coat> {
        let mut others = self.armies.iter().filter(|army| army.coat != coat);
        let found =
            others.find(|army| army.officer.is_some_and(|officer| officer.square == square));
        found.map(|army| army.coat)
    }

    /// The nearest square that will have him, and of those the nearest to his own men.
    fn refuge(&self, coat: Coat, from: Square) -> Option<Square> {
        let squares = iproduct!(0..self.cols, 0..self.rows).map(|(col, row)| Square::new(col, row));
        let from_friends = |square: Square| {
            self.companies_of(coat).map(|company| distance(company.square, square)).min()
        };

        squares
            .filter(|square| self.is_open_to(coat, *square))
            .min_by_key(|square| (distance(from, *square), from_friends(*square)))
    }
}

impl Resolver<'_> {
    pub fn ride(&mut self, army: Coat, order: &Order) {
        let Some((_, to)) = self.rug.officer_move(army, order) else { return };
        let Some(from) = self.rug.army(army).officer.map(|officer| officer.square) else { return };

        self.rug.move_officer(army, to);
        let joins = self.rug.escort(army).map(|company| company.tag.number);
        if from != to {
            self.events.push(Event::Ride { army, from, to, joins });
        }
    }

    /// Puts a company in its new place. A lone enemy officer there gets out of the way.
    pub fn place_company(&mut self, company: Company) {
        self.rug.put(company);

        let from = company.square;
        if let Some(army) = self.rug.other_officer_at(company.tag.army, from)
            && let Some(to) = self.rug.refuge(army, from)
        {
            self.rug.move_officer(army, to);
            self.events.push(Event::Dodge { army, from, to });
        }
    }

    /// The roll for an officer who is in a square where figures have just fallen.
    pub fn risk_officer(&mut self, coat: Coat, square: Square) {
        let army = self.rug.army_mut(coat);
        if army.officer.is_none_or(|officer| officer.square != square) {
            return;
        }

        let die = self.dice.d6();
        let fell = die == OFFICER_FALLS_ON;
        if fell {
            (army.officer, army.officer_fell) = (None, true);
            self.rug.fallen.push((coat, Troop::Commander, square));
        }

        self.events.push(Event::OfficerRisk { army: coat, die, fell });
    }
}
