//! The 24 chance cards: rule 11. They strike the army that drew them, anywhere on the table.

use super::Turn;
use crate::board::{Facing, Spot, Terrain, Troop, UnitId};
use crate::games::sweet::event::{Card, Event, Struck};
use crate::games::sweet::table::ranks::Stands;
use crate::games::sweet::table::{
    Arm, Crowd, Errand, Figure, Land, Load, Man, Piece, is_gunner, is_line, measure,
};
use itertools::Itertools;

pub const CARDS: u8 = 24;
const DAMP_PRIMING: u8 = 7;
const MARKSMEN: u8 = 14;

/// A natural roll, once any card that it drew has had its say.
pub(super) struct Roll {
    pub counts_as: i8,
    pub harmless: bool,
}

/// An end of the army, as its owner sees it.
#[derive(Clone, Copy)]
enum End {
    Front,
    Rear,
    Left,
    Right,
}

/// A card's turns are counted from the owner's next, so the present one comes on top.
const fn for_turns(turns: u8) -> u8 {
    turns + 1
}

impl Turn<'_> {
    pub(super) fn roll_one_die(&mut self, unit: UnitId) -> (u8, Roll) {
        let die = self.dice.d6();
        (die, self.with_card(unit, die, die == 1, 4))
    }

    pub(super) fn roll_two_dice(&mut self, unit: UnitId) -> ([u8; 2], Roll) {
        let dice = [self.dice.d6(), self.dice.d6()];
        let natural = dice[0] + dice[1];
        (dice, self.with_card(unit, natural, natural <= 4, 9))
    }

    fn with_card(&mut self, unit: UnitId, natural: u8, draws: bool, for_marksmen: u8) -> Roll {
        let card = draws.then(|| self.draw(unit));
        let counts_as = if card == Some(MARKSMEN) { for_marksmen } else { natural };
        Roll { counts_as: counts_as as i8, harmless: card == Some(DAMP_PRIMING) }
    }

    fn draw(&mut self, drawn_by: UnitId) -> u8 {
        let deck = &mut self.field.deck;
        if deck.is_empty() {
            deck.extend(1..=CARDS);
        }
        let number = deck.remove(self.dice.roll(deck.len() as u32) as usize - 1);
        let mut card = Card { number, drawn_by, struck: None, fell: Vec::new() };
        card.struck = match number {
            5 => self.spoil(Arm::Gun, |piece| Some(Piece { wet: true, ..piece })),
            16 => self.spoil(Arm::Mortar, |piece| {
                piece.has_moved.then_some(Piece { unsupplied: true, ..piece })
            }),
            DAMP_PRIMING | MARKSMEN => {
                self.field[drawn_by].square.map(|square| Struck { unit: drawn_by, men: 0, square })
            }
            _ => self.strike(&mut card),
        };
        self.events.push(Event::Card(card));
        number
    }

    fn strike(&mut self, card: &mut Card) -> Option<Struck> {
        let men = self.fitted(card.number);
        let first = *men.first()?;
        let unit = self.field[first].unit;
        for &man in &men {
            self.befall(card.number, man, &mut card.fell);
        }
        Some(Struck { unit, men: men.len() as u32, square: self.field[first].spot.square() })
    }

    /// The men whom a card fits.
    fn fitted(&self, number: u8) -> Vec<Man> {
        use End::{Front, Left, Rear, Right};
        let (land, side) = (&*self.field.land, self.side);
        let line = |troop, _| is_line(troop);
        let of = |wanted: Troop| move |troop, _| troop == wanted;
        let treed = |spot| land.is_behind_tree(spot, side);
        let wet = |spot: Spot| land.is_wet(spot.square());
        match number {
            1 => self.first(2, Front, of(Troop::Light)),
            2 => self.malingerer().into_iter().collect(),
            3 => self.first(1, Front, |troop, spot| troop == Troop::Light && treed(spot)),
            4 => self.first(1, Right, |troop, _| is_gunner(troop)),
            6 => self.first(2, Front, |troop, spot| is_line(troop) && wet(spot)),
            8 => self.first(3, Rear, line),
            9 => {
                let leader = self.first(1, Front, line).pop();
                let front = leader.map(|man| self.field[man].spot.1);
                self.first(1, Front, |troop, spot| is_line(troop) && Some(spot.1) != front)
            }
            10 => self.first(1, Front, of(Troop::Light)),
            11 => {
                let smoker = self.first(1, Left, of(Troop::Grenadiers)).pop();
                let by = |smoker: Man| self.nearest(&[self.field[smoker].spot], is_line);
                smoker.and_then(by).into_iter().collect()
            }
            12 => self.first(1, Left, line),
            13 | 21 => self.first(1, Front, of(Troop::Cavalry)),
            15 => self.first(1, Front, line),
            17 => self.first(1, Front, of(Troop::Grenadiers)),
            18 => self.first(1, Left, |_, spot| wet(spot)),
            19 => self.first(4, Front, line),
            20 => self.first(1, Left, of(Troop::Cavalry)),
            22 => {
                let river =
                    land.ground().squares().filter(|&square| land.is(square, Terrain::River));
                self.nearest(&river.map(measure::middle).collect_vec(), |_| true)
                    .into_iter()
                    .collect()
            }
            23 => self.first(1, Right, line),
            24 => self.first(2, Front, |_, spot| treed(spot)).into_iter().skip(1).collect(),
            _ => Vec::new(),
        }
    }

    /// What a card does to each man that it fits.
    fn befall(&mut self, number: u8, man: Man, fell: &mut Vec<UnitId>) {
        let numbers = self.field.terms.numbers.clone();
        let ahead = self.side.facing();
        match number {
            1 => self.drive(man, ahead.about(), 2 * numbers.light_move),
            2 => self.revive(man),
            3 => self.step_into_the_open(man),
            4 | 24 => self.disable(man, 1),
            6 => self.field[man].damp = for_turns(1),
            8 => self.field[man].rooted = for_turns(2),
            9 | 23 => self.disable(man, 2),
            10 => self.errands.push((man, Errand::Jilted)),
            11 | 15 | 18 => fell.extend(self.field.kill([man])),
            12 => self.desert(man, fell),
            13 => self.field[man].lame = true,
            17 => self.errands.push((man, Errand::Berserk)),
            19 => self.drive(man, ahead.about(), 2 * numbers.foot_move),
            20 => self.drive(man, ahead.right(), numbers.horse_move),
            21 => self.drive(man, ahead.about(), 3 * numbers.foot_move),
            22 => self.errands.push((man, Errand::Ford)),
            _ => {}
        }
    }

    fn place_from(&self, end: End, spot: Spot) -> (i16, i16) {
        let (advance, right) = (self.side.advance(spot), self.side.rightward(spot));
        match end {
            End::Front => (-advance, right),
            End::Rear => (advance, right),
            End::Left => (right, -advance),
            End::Right => (-right, -advance),
        }
    }

    /// Up to so many men who fit, counting from one end of the army.
    fn first(&self, count: usize, end: End, fits: impl Fn(Troop, Spot) -> bool) -> Vec<Man> {
        let field = &*self.field;
        let men = field.present(self.side).flat_map(|(unit, _)| {
            unit.men.iter().copied().filter(|&man| fits(unit.troop, field[man].spot))
        });
        men.k_smallest_by_key(count, |&man| (self.place_from(end, field[man].spot), man)).collect()
    }

    fn nearest(&self, to: &[Spot], fits: impl Fn(Troop) -> bool) -> Option<Man> {
        let field = &*self.field;
        let gap =
            |man: Man| Some((to.iter().map(|&to| measure::apart(to, field[man].spot)).min()?, man));
        let men = field.men(self.side).filter(|&man| fits(field.troop_of(man)));
        men.filter_map(gap).min().map(|(_, man)| man)
    }

    /// The rightmost piece of this kind that the card can touch.
    fn spoil(&mut self, arm: Arm, spoilt: impl Fn(Piece) -> Option<Piece>) -> Option<Struck> {
        let pieces = self.field.present(self.side).filter_map(|(unit, _)| {
            Some((unit.id, spoilt(unit.piece.filter(|piece| piece.arm == arm)?)?))
        });
        let (unit, piece) =
            pieces.min_by_key(|(_, piece)| self.place_from(End::Right, piece.spot))?;
        self.field[unit].piece = Some(piece);
        Some(Struck { unit, men: 0, square: piece.spot.square() })
    }

    fn disable(&mut self, man: Man, turns: u8) {
        let figure = &mut self.field[man];
        figure.disabled = figure.disabled.max(for_turns(turns));
    }

    /// A forced move goes straight, and stops at an edge, a river, a full square or an enemy.
    fn drive(&mut self, man: Man, way: Facing, squares: u32) {
        let (field, unit) = (&*self.field, self.field.unit_of(man));
        let (crowd, load) = (Crowd::of(field), Load::of_man(&field.terms.numbers, unit.troop));
        let from = field[man].spot;
        let open = std::iter::successors(from.square().toward(way), |square| square.toward(way))
            .take(squares as usize)
            .take_while(|&square| {
                field.land.is_passable(square)
                    && !crowd.is_hostile(unit.side, square)
                    && crowd.has_room(unit.side, square, load)
            });
        if let Some(square) = open.last() {
            let wanted = square.spot(from.0 % Spot::PER_SQUARE, from.1 % Spot::PER_SQUARE);
            self.field[man].spot = Stands::of(field).take_near(wanted);
        }
    }

    /// The rearmost dead line figure who has room to get up.
    fn malingerer(&self) -> Option<Man> {
        let (field, crowd) = (&*self.field, Crowd::of(self.field));
        let load = Load::of_man(&field.terms.numbers, Troop::Line);
        let dead = (0..field.figures.len() as u32).map(Man).filter(|&man| field[man].fallen);
        let shamming = dead.filter(|&man| {
            let (unit, square) = (field.unit_of(man), field[man].spot.square());
            (unit.side == self.side && is_line(unit.troop))
                && field.land.is_passable(square)
                && crowd.has_room(self.side, square, load)
                && !crowd.is_hostile(self.side, square)
        });
        shamming.min_by_key(|&man| self.place_from(End::Rear, field[man].spot))
    }

    fn revive(&mut self, man: Man) {
        let Figure { unit, regiment, spot, .. } = self.field[man];
        let spot = Stands::of(self.field).take_near(spot);
        self.field[man] = Figure { spot, ..Figure::new(unit, regiment) };
        self.field[unit].men.push(man);
        self.field.regroup();
    }

    fn step_into_the_open(&mut self, man: Man) {
        let (field, from) = (&*self.field, self.field[man].spot);
        let stands = Stands::of(field);
        let exposed = Land::stands_of(from.square()).filter(|&spot| {
            let front = self.side.ahead(spot, Spot::PER_SQUARE);
            stands.is_free(spot) && field.land.sees(spot, front)
        });
        let spot = exposed.min_by_key(|&spot| measure::apart(from, spot)).unwrap_or(from);
        let figure = &mut self.field[man];
        (figure.spot, figure.rooted) = (spot, figure.rooted.max(for_turns(0)));
    }

    /// The spy joins the nearest of the enemy's line. If they have none, he is simply gone.
    fn desert(&mut self, man: Man, fell: &mut Vec<UnitId>) {
        let Figure { regiment, spot, .. } = self.field[man];
        let hosts = self.field.present(self.side.other()).filter(|(unit, _)| is_line(unit.troop));
        let nearest = hosts.min_by_key(|&(_, at)| measure::apart(spot, measure::middle(at)));
        let Some(host) = nearest.map(|(unit, _)| unit.id) else {
            return fell.extend(self.field.kill([man]));
        };
        self.field.transfer(man, host);
        self.field[man] = Figure { spot, ..Figure::new(host, regiment) };
        self.drive(man, self.side.facing(), 3 * self.field.terms.numbers.foot_move);
    }
}
