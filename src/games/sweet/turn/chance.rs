//! Draws and applies chance cards: rule 11. They affect the army that drew them, anywhere on the table.

use super::Turn;
use crate::board::{Facing, Spot, Terrain, Troop, UnitId};
use crate::games::sweet::event::{CardDraw, CardEffect, Event};
use crate::games::sweet::table::ranks::Stands;
use crate::games::sweet::table::{
    Arm, ChanceCard, Crowd, Errand, Figure, Land, Load, Man, Piece, is_gunner, is_line, measure,
};
use itertools::Itertools;

/// What a low roll counts as, if it draws the Marksmen card.
const MARKSMEN_ON_ONE_DIE: u8 = 4;
const MARKSMEN_ON_TWO_DICE: u8 = 9;

/// A roll, as changed by any card that it drew.
pub(super) struct ModifiedRoll {
    pub counts_as: i8,
    /// It kills nobody, whatever it scores.
    pub harmless: bool,
}

impl ModifiedRoll {
    fn new(natural: u8, card: Option<ChanceCard>, for_marksmen: u8) -> Self {
        let counts_as = if card == Some(ChanceCard::Marksmen) { for_marksmen } else { natural };
        Self { counts_as: counts_as as i8, harmless: card == Some(ChanceCard::DampPriming) }
    }
}

/// An end of the army, as its owner sees it.
#[derive(Clone, Copy)]
enum ArmyEnd {
    Front,
    Rear,
    Left,
    Right,
}

/// A card's turns start with the owner's next, so the counter adds one for the present turn.
const fn for_turns(turns: u8) -> u8 {
    turns + 1
}

impl Turn<'_> {
    pub(super) fn roll_one_die(&mut self, unit: UnitId) -> (u8, ModifiedRoll) {
        let die = self.dice.d6();
        let card = (die == 1).then(|| self.draw(unit));
        (die, ModifiedRoll::new(die, card, MARKSMEN_ON_ONE_DIE))
    }

    pub(super) fn roll_two_dice(&mut self, unit: UnitId) -> ([u8; 2], ModifiedRoll) {
        let dice = [self.dice.d6(), self.dice.d6()];
        let natural = dice[0] + dice[1];
        let card = (natural <= 4).then(|| self.draw(unit));
        (dice, ModifiedRoll::new(natural, card, MARKSMEN_ON_TWO_DICE))
    }

    /// Draws a card at random and applies it. An empty deck is filled again first.
    fn draw(&mut self, drawn_by: UnitId) -> ChanceCard {
        let deck = &mut self.field.deck;
        if deck.is_empty() {
            deck.extend(ChanceCard::ALL);
        }
        let card = deck.remove(self.dice.roll(deck.len() as u32) as usize - 1);

        let mut fell = Vec::new();
        let struck = match card {
            ChanceCard::WetPowder => {
                self.alter_piece(Arm::Gun, |piece| Some(Piece { wet: true, ..piece }))
            }
            ChanceCard::ShotLeftBehind => self.alter_piece(Arm::Mortar, |piece| {
                piece.has_moved.then_some(Piece { unsupplied: true, ..piece })
            }),
            ChanceCard::DampPriming | ChanceCard::Marksmen => self.field[drawn_by]
                .square
                .map(|square| CardEffect { unit: drawn_by, men: 0, square }),
            _ => self.apply_to_men(card, &mut fell),
        };

        self.events.push(Event::Card(CardDraw { card, drawn_by, struck, fell }));
        card
    }

    fn apply_to_men(&mut self, card: ChanceCard, fell: &mut Vec<UnitId>) -> Option<CardEffect> {
        let men = self.affected_men(card);
        let first = *men.first()?;
        let unit = self.field[first].unit;

        for &man in &men {
            self.apply_to_man(card, man, fell);
        }
        Some(CardEffect { unit, men: men.len() as u32, square: self.field[first].spot.square() })
    }

    /// The men whom a card applies to.
    fn affected_men(&self, card: ChanceCard) -> Vec<Man> {
        use ArmyEnd::{Front, Left, Rear, Right};
        use ChanceCard::*;

        let (land, side) = (&*self.field.land, self.side);
        let line = |troop, _| is_line(troop);
        let of = |wanted: Troop| move |troop, _| troop == wanted;
        let treed = |spot| land.is_behind_tree(spot, side);
        let wet = |spot: Spot| land.is_wet(spot.square());

        match card {
            PeabodysStill => self.first(2, Front, of(Troop::Light)),
            Malingerer => self.malingerer().into_iter().collect(),
            BurningTree => self.first(1, Front, |troop, spot| troop == Troop::Light && treed(spot)),
            HotDay => self.first(1, Right, |troop, _| is_gunner(troop)),
            WetFeet => self.first(2, Front, |troop, spot| is_line(troop) && wet(spot)),
            WigPowder => self.first(3, Rear, line),
            Barmaid => {
                let leader = self.first(1, Front, line).pop();
                let front = leader.map(|man| self.field[man].spot.1);
                self.first(1, Front, |troop, spot| is_line(troop) && Some(spot.1) != front)
            }
            LetterFromHome => self.first(1, Front, of(Troop::Light)),
            GrenadiersPipe => {
                let smoker = self.first(1, Left, of(Troop::Grenadiers)).pop();
                let by = |smoker: Man| self.nearest(&[self.field[smoker].spot], is_line);
                smoker.and_then(by).into_iter().collect()
            }
            Spy => self.first(1, Left, line),
            LameHorse | CastShoe => self.first(1, Front, of(Troop::Cavalry)),
            GreenTroops => self.first(1, Front, line),
            Berserk => self.first(1, Front, of(Troop::Grenadiers)),
            Drowned => self.first(1, Left, |_, spot| wet(spot)),
            MisreadSignals => self.first(4, Front, line),
            BoltingHorse => self.first(1, Left, of(Troop::Cavalry)),
            Ford => {
                let river =
                    land.ground().squares().filter(|&square| land.is(square, Terrain::River));
                self.nearest(&river.map(measure::middle).collect_vec(), |_| true)
                    .into_iter()
                    .collect()
            }
            Snakebite => self.first(1, Right, line),
            Bees => self.first(2, Front, |_, spot| treed(spot)).into_iter().skip(1).collect(),
            WetPowder | DampPriming | Marksmen | ShotLeftBehind => Vec::new(),
        }
    }

    /// What a card does to each man that it applies to.
    fn apply_to_man(&mut self, card: ChanceCard, man: Man, fell: &mut Vec<UnitId>) {
        use ChanceCard::*;

        let numbers = self.field.terms.numbers.clone();
        let ahead = self.side.facing();

        match card {
            PeabodysStill => self.force_move(man, ahead.about(), 2 * numbers.light_move),
            Malingerer => self.revive(man),
            BurningTree => self.step_into_the_open(man),
            HotDay | Bees => self.disable(man, 1),
            WetFeet => self.field[man].damp = for_turns(1),
            WigPowder => self.field[man].rooted = for_turns(2),
            Barmaid | Snakebite => self.disable(man, 2),
            LetterFromHome => self.errands.push((man, Errand::Jilted)),
            GrenadiersPipe | GreenTroops | Drowned => fell.extend(self.field.kill([man])),
            Spy => self.desert(man, fell),
            LameHorse => self.field[man].lame = true,
            Berserk => self.errands.push((man, Errand::Berserk)),
            MisreadSignals => self.force_move(man, ahead.about(), 2 * numbers.foot_move),
            BoltingHorse => self.force_move(man, ahead.right(), numbers.horse_move),
            CastShoe => self.force_move(man, ahead.about(), 3 * numbers.foot_move),
            Ford => self.errands.push((man, Errand::Ford)),
            WetPowder | DampPriming | Marksmen | ShotLeftBehind => {}
        }
    }

    /// A sort key that puts the stand nearest this end of the army first.
    fn sort_key(&self, end: ArmyEnd, spot: Spot) -> (i16, i16) {
        let (advance, right) = (self.side.advance(spot), self.side.rightward(spot));
        match end {
            ArmyEnd::Front => (-advance, right),
            ArmyEnd::Rear => (advance, right),
            ArmyEnd::Left => (right, -advance),
            ArmyEnd::Right => (-right, -advance),
        }
    }

    /// Up to so many men who fit, counting from one end of the army.
    fn first(&self, count: usize, end: ArmyEnd, fits: impl Fn(Troop, Spot) -> bool) -> Vec<Man> {
        let field = &*self.field;
        let men = field.present(self.side).flat_map(|(unit, _)| {
            unit.men.iter().copied().filter(|&man| fits(unit.troop, field[man].spot))
        });
        men.k_smallest_by_key(count, |&man| (self.sort_key(end, field[man].spot), man)).collect()
    }

    fn nearest(&self, to: &[Spot], fits: impl Fn(Troop) -> bool) -> Option<Man> {
        let field = &*self.field;
        let gap =
            |man: Man| Some((to.iter().map(|&to| measure::apart(to, field[man].spot)).min()?, man));
        let men = field.men(self.side).filter(|&man| fits(field.troop_of(man)));
        men.filter_map(gap).min().map(|(_, man)| man)
    }

    /// Changes the rightmost piece of this kind that the card applies to.
    fn alter_piece(
        &mut self,
        arm: Arm,
        altered: impl Fn(Piece) -> Option<Piece>,
    ) -> Option<CardEffect> {
        let pieces = self.field.present(self.side).filter_map(|(unit, _)| {
            Some((unit.id, altered(unit.piece.filter(|piece| piece.arm == arm)?)?))
        });
        let (unit, piece) =
            pieces.min_by_key(|(_, piece)| self.sort_key(ArmyEnd::Right, piece.spot))?;

        self.field[unit].piece = Some(piece);
        Some(CardEffect { unit, men: 0, square: piece.spot.square() })
    }

    fn disable(&mut self, man: Man, turns: u8) {
        let figure = &mut self.field[man];
        figure.disabled = figure.disabled.max(for_turns(turns));
    }

    /// A forced move goes straight, and stops at an edge, a river, a full square or an enemy.
    fn force_move(&mut self, man: Man, way: Facing, squares: u32) {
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
        shamming.min_by_key(|&man| self.sort_key(ArmyEnd::Rear, field[man].spot))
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
        self.force_move(man, self.side.facing(), 3 * self.field.terms.numbers.foot_move);
    }
}
