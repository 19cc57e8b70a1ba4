//! Where a clause points: squares, named places and ground, and the stops of a march.

use super::clause::Clause;
use super::clauses::Argument;
use super::names::{Kind, Names, Thing, Whose};
use super::noun::Noun;
use super::sense::{Direction, Feature, Link, Manner, Sense};
use crate::board::{Facing, Square, Terrain};
use crate::words::Mistake;
use itertools::Itertools;

/// Of many squares of one kind of ground, only so many of the nearest are offered.
const MAX_OFFERED: usize = 3;

/// Squares apart, with a diagonal as two.
pub(super) fn distance(from: Square, to: Square) -> u32 {
    u32::from(from.col.abs_diff(to.col)) + u32::from(from.row.abs_diff(to.row))
}

pub(super) fn has_feature(names: &Names, square: Square, feature: Feature) -> bool {
    names.ground.as_ref().is_some_and(|ground| match feature {
        Feature::Terrain(kinds) => {
            ground.at(square).is_some_and(|terrain| kinds.contains(&terrain))
        }
        Feature::Breastworks | Feature::Fort => {
            ground.breastworks.iter().any(|work| work.square == square)
        }
    })
}

fn building_of(noun: &Noun) -> Option<Terrain> {
    match noun.feature {
        Some(Feature::Terrain(&[terrain @ (Terrain::House | Terrain::Bridge)])) => Some(terrain),
        _ => None,
    }
}

pub(super) fn is_building(noun: &Noun) -> bool {
    building_of(noun).is_some()
}

/// A stop of a march on a map without squares.
pub struct Stop<'a> {
    /// A place, or a force that stands for its place.
    pub thing: &'a Thing,
    pub link: Link,
    /// It follows "then", or a "to" of its own.
    pub is_later: bool,
}

impl<'a> Clause<'a> {
    /// The next square that follows one of these links, however it is named.
    pub fn square(&self, links: &[Link]) -> Result<Option<Square>, Mistake> {
        let is_linked = |argument: &Argument| links.contains(&argument.link);
        let written = self.take(|argument| match argument.sense {
            Sense::Square(square) if is_linked(argument) => Some(square),
            _ => None,
        });
        if written.is_some() {
            return Ok(written);
        }

        let is_place = |noun: &Noun| noun.is_likely_a_place(self.names());
        match self.take(|argument| {
            self.line.noun(argument.sense).filter(|noun| is_linked(argument) && is_place(noun))
        }) {
            Some(noun) => self.square_of(noun).map(Some),
            None => Ok(None),
        }
    }

    /// Where the unit is to go: a square, a place, some ground, or a square by another unit.
    pub fn destination(&self) -> Result<Option<Square>, Mistake> {
        // A road is a way to go, unless it is gone to.
        let is_road = |noun: &Noun| matches!(noun.feature, Some(Feature::Terrain(kinds)) if kinds.contains(&Terrain::Road));
        self.disregard(|argument| {
            argument.link != Link::To && self.line.noun(argument.sense).is_some_and(is_road)
        });

        // In "up the road to E4" and "off the hill to M6", the one with a link is the goal.
        let has_square = self.parsed.has(|sense| matches!(sense, Sense::Square(_)));
        let links: &[&[Link]] = if has_square {
            &[&[Link::To, Link::At, Link::None]]
        } else {
            &[&[Link::To], &[Link::At, Link::None]]
        };

        for links in links {
            if let Some(square) = self.square(links)? {
                self.disregard_the_way(square);
                return Ok(Some(square));
            }
        }

        let is_on_map = |thing: &Thing| thing.square.is_some() && thing.kind != Kind::Army;
        let is_friend = |thing: &Thing| thing.whose == Whose::Ours && is_on_map(thing);
        let ours = || {
            self.has_object(is_friend)
                .then(|| self.thing(&[Link::To, Link::Beside, Link::With], is_friend))
                .flatten()
        };
        let found = self
            .offset()
            .or_else(|| ours().or_else(|| self.thing(&[Link::Beside], is_on_map))?.square);
        found.inspect(|square| self.disregard_the_way(*square)).map(Ok).transpose()
    }

    /// "Behind the Delawares", "in front of the farm".
    fn offset(&self) -> Option<Square> {
        let forward = self.names().forward?;
        [(Link::Behind, forward.about()), (Link::Before, forward)].into_iter().find_map(
            |(link, facing)| {
                let thing = self.thing(&[link], |thing| thing.square.is_some())?;
                // To be behind a wall is to be in its square.
                let is_works = thing.kind == Kind::Place
                    && has_feature(self.names(), thing.square?, Feature::Breastworks);
                if is_works && link == Link::Behind {
                    thing.square
                } else {
                    thing.square?.toward(facing)
                }
            },
        )
    }

    /// Once the goal is known, words on which way it lies add nothing.
    pub fn disregard_the_way(&self, goal: Square) {
        self.disregard(|argument| match argument.sense {
            Sense::Direction(_)
            | Sense::Distance(_)
            | Sense::Manner(Manner::AllTheWay | Manner::Somewhat) => true,
            Sense::Square(square) => square == goal || argument.link == Link::From,
            sense if let Some(noun) = self.line.noun_of(sense) => {
                let is_there = noun.is_likely(self.names(), |thing| thing.square == Some(goal));
                let is_scenery =
                    noun.feature.is_some() && !(argument.link == Link::Via && is_building(&noun));
                is_there
                    || is_scenery
                    || !noun.is_named
                        && argument.link == Link::At
                        && noun.is_likely_ours(self.names())
                    || noun.is_vague
                    || matches!(
                        argument.link,
                        Link::From | Link::Behind | Link::Before | Link::Beside | Link::Of
                    )
                    || argument.link == Link::With && !noun.is_likely_ours(self.names())
            }

            _ => false,
        });
    }

    /// Takes the words that only say where the unit is now, as in "3 stays on the hill".
    pub fn disregard_where_it_is(&self) {
        let Some(unit) = self.unit.map(|unit| &self.names().things[unit]) else { return };
        self.disregard(|argument| match (argument.sense, unit.square) {
            (Sense::Square(square), here) => Some(square) == here && argument.link != Link::To,
            (Sense::Noun(noun), here) => {
                let noun = &self.line.nouns[noun];
                let is_near = |thing: &Thing| match (thing.square, here) {
                    (Some(there), Some(here)) => {
                        distance(here, there) <= u32::from(noun.feature.is_some())
                    }
                    _ => thing.place.is_some() && thing.place == unit.place,
                };
                let is_named_here = noun
                    .is_likely(self.names(), |thing| thing.kind == Kind::Place && is_near(thing));
                let is_on_it = here
                    .zip(noun.feature)
                    .is_some_and(|(here, feature)| has_feature(self.names(), here, feature));
                // Words to a group need not be true of every one in it, and a fence is long.
                let is_roughly = self.is_for_group() && noun.feature.is_some()
                    || argument.link == Link::Behind && noun.is_likely_a_place(self.names());
                argument.link != Link::To && (is_named_here || is_on_it || is_roughly)
            }
            _ => false,
        });
    }

    /// Takes the words for a kind of ground, such as "up the road", and says whether there were any.
    pub fn feature(&self, is_it: impl Fn(Feature) -> bool) -> bool {
        let feature = |argument: &Argument| {
            self.line.noun(argument.sense)?.feature.filter(|feature| is_it(*feature))
        };
        !self.take_all(feature).is_empty()
    }

    /// A house or a bridge as a thing to fire at, with its square if that is given or known.
    pub fn building(&self) -> Result<Option<(Terrain, Option<Square>)>, Mistake> {
        let Some(terrain) = self.take(|argument| building_of(self.line.noun(argument.sense)?))
        else {
            return Ok(None);
        };
        Ok(Some((terrain, self.square(&[Link::At, Link::None])?)))
    }

    fn square_of(&self, noun: &Noun) -> Result<Square, Mistake> {
        let names = self.names();
        let places = noun.best(names, |thing| thing.kind == Kind::Place);
        let named = places.iter().filter_map(|&place| names.things[place].square).collect_vec();
        let Some(feature) = noun.feature else { return Ok(self.choose(&named)) };

        let here = self.unit.and_then(|unit| names.things[unit].square);
        let all = names
            .ground
            .iter()
            .flat_map(|ground| ground.squares())
            .filter(|&square| has_feature(names, square, feature));
        let mut squares = all.filter(|&square| Some(square) != here).collect_vec();
        squares.sort_by_key(|&square| here.map(|here| distance(here, square)));

        // "The copse in front of them".
        let is_ahead = self.parsed.has(|sense| sense == Sense::Direction(Direction::Forward))
            || self.parsed.arguments.iter().any(|it| it.link == Link::Before);
        let ahead = here
            .zip(names.forward)
            .filter(|_| is_ahead)
            .and_then(|(here, forward)| straight_ahead(here, forward, &squares));

        // A place that has the very word in its name is likelier than any other such ground.
        let is_landmark = !matches!(feature, Feature::Terrain(&[Terrain::Hill]));
        let offered = match (ahead, &named[..]) {
            (Some(square), _) => vec![square],
            (None, [_, ..]) if is_landmark => named,
            _ if noun.is_nearest => squares
                .into_iter()
                .min_set_by_key(|&square| here.map(|here| distance(here, square))),
            _ => squares.into_iter().take(MAX_OFFERED).chain(named).unique().collect(),
        };

        if offered.is_empty() {
            return Err(Mistake::new("There is no such ground on this table."));
        }
        Ok(self.choose(&offered))
    }

    /// On a map without squares: every place that follows one of these links, in order. A force
    /// stands for its place if `is_force` allows it.
    pub fn stops(&self, links: &[Link], is_force: impl Fn(&Thing) -> bool) -> Vec<Stop<'a>> {
        let found = self.take_all(|argument| {
            let noun = self
                .noun_after(argument, links)
                .filter(|noun| noun.is_named || !noun.is_vague && noun.feature.is_none())?;
            let things = noun.best(self.names(), |thing| {
                thing.kind == Kind::Place || thing.place.is_some() && is_force(thing)
            });
            let places = things
                .iter()
                .copied()
                .filter(|&thing| self.names().things[thing].kind == Kind::Place)
                .collect_vec();
            Some((argument, if places.is_empty() { things } else { places }, noun))
                .filter(|(_, things, _)| !things.is_empty())
        });

        let stop =
            |(argument, things, noun): (&Argument, Vec<usize>, std::borrow::Cow<'_, Noun>)| Stop {
                thing: self.choose_nearest(&noun, things),
                link: argument.link,
                is_later: self.is_later(argument),
            };
        found.into_iter().map(stop).collect()
    }

    /// The square or the named place that a march is to pass through. Mere ground is none.
    pub fn waypoint(&self) -> Option<Square> {
        self.take(|argument| match argument.sense {
            _ if argument.link != Link::Via => None,
            Sense::Square(square) => Some(square),
            sense => match self.line.noun(sense)? {
                noun if noun.is_named || is_building(noun) => self.only_square_of(noun),
                Noun { feature: Some(ford @ Feature::Terrain([Terrain::Ford])), .. } => {
                    let squares = self.names().ground.iter().flat_map(|ground| ground.squares());
                    squares.filter(|&it| has_feature(self.names(), it, *ford)).exactly_one().ok()
                }
                _ => None,
            },
        })
    }

    /// The way that a direction points for a unit that faces `ahead`. "Up" is forward, or up the map.
    pub fn facing(&self, direction: Direction, ahead: Facing) -> Option<Facing> {
        Some(match direction {
            Direction::Forward => ahead,
            Direction::Back => ahead.about(),
            Direction::Left => ahead.left(),
            Direction::Right => ahead.right(),
            Direction::Up => self.choose(&[ahead, Facing::North]),
            Direction::Down => Facing::South,
            Direction::Compass(facing) => facing,
            Direction::Around | Direction::Diagonal(..) => return None,
        })
    }

    /// Once a step's direction is known, "off the hill" and "toward the enemy" add nothing.
    pub fn disregard_directions_of_march(&self) {
        self.disregard(|argument| match self.line.noun(argument.sense) {
            Some(noun) if argument.link == Link::From => {
                noun.is_likely_a_place(self.names()) || noun.is_vague
            }
            Some(noun) => noun.is_vague && matches!(argument.link, Link::To | Link::At),
            None => argument.link == Link::From,
        });
    }

    /// A further square of a march: the K5 of "to K3, then K5".
    pub fn later_square(&self) -> Option<Square> {
        self.take(|argument| match argument.sense {
            Sense::Square(square) if self.is_later(argument) && argument.link != Link::Via => {
                Some(square)
            }
            Sense::Noun(noun) if argument.is_later => self.only_square_of(&self.line.nouns[noun]),
            _ => None,
        })
    }

    fn only_square_of(&self, noun: &Noun) -> Option<Square> {
        let places = noun.best(self.names(), |thing| thing.kind == Kind::Place);
        self.names().things[places.into_iter().exactly_one().ok()?].square
    }

    fn is_later(&self, argument: &Argument) -> bool {
        let before = self.line.terms.iter().rfind(|term| term.tokens.end <= argument.tokens.start);
        argument.is_later || before.is_some_and(|term| term.sense == Sense::Link(Link::To))
    }

    /// On a map without squares, takes the words on which way a goal lies and how it is reached.
    pub fn disregard_directions(&self) {
        self.disregard(|argument| match argument.sense {
            Sense::Direction(_) | Sense::Manner(Manner::Somewhat) => true,
            Sense::Noun(noun) => {
                self.line.nouns[noun].feature.is_some() || self.line.nouns[noun].is_vague
            }
            _ => false,
        });
    }
}

fn straight_ahead(here: Square, forward: Facing, squares: &[Square]) -> Option<Square> {
    let lane = std::iter::successors(here.toward(forward), |square| square.toward(forward));
    lane.take(3).find(|square| squares.contains(square))
}
