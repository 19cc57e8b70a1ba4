//! Reads a noun phrase word by word, each word narrowing the things that it can mean.

mod misspelt;
mod names;

use super::commands::is_word_of_a_cue;
use super::lexicon::Found;
use super::names::{Alias, Kind, Names, Thing, Whose, name_key, name_words};
use super::noun::{Candidate, Noun};
use super::sense::{Link, Quantity, Scope, Sense, Verb};
use super::spelling::sounds_like;
use super::tokens::{Token, TokenKind};
use crate::board::Troop;
use itertools::Itertools;

const NAME_WORD: i32 = 4;
const WHOLE_NAME: i32 = 2;
const MINOR: i32 = 3;

/// A noun phrase, how many tokens it takes, and whether any of them was read loosely.
pub(super) struct NounPhrase {
    pub noun: Noun,
    pub length: usize,
    pub is_loose: bool,
}

/// `found` has the meaning of each of the tokens. `is_mid_sentence` says whether a capital at the
/// start is a sign of a name.
pub(super) fn noun_phrase(
    names: &Names,
    tokens: &[Token],
    found: &[Found],
    is_mid_sentence: bool,
) -> Option<NounPhrase> {
    let mut phrase = Builder {
        names,
        tokens,
        found,
        is_mid_sentence,
        at: 0,
        candidates: None,
        noun: Noun { candidates: Vec::new(), ..Noun::of(&Names::default(), |_| true) },
        whose: None,
        has_troops: false,
        wants_minor: false,
        takes_number: false,
        is_loose: false,
        end: 0,
        is_loose_to_end: false,
    };

    while phrase.at < tokens.len() && phrase.read_word() {}
    phrase.finish()
}

struct Builder<'a> {
    names: &'a Names,
    tokens: &'a [Token],
    found: &'a [Found],
    is_mid_sentence: bool,
    at: usize,
    /// Nothing while no word has narrowed it.
    candidates: Option<Vec<Candidate>>,
    noun: Noun,
    whose: Option<Whose>,
    has_troops: bool,
    wants_minor: bool,
    /// The last word was one that a unit's number can follow.
    takes_number: bool,
    is_loose: bool,
    /// The end of the last word that said something. Articles after it belong to the next phrase.
    end: usize,
    is_loose_to_end: bool,
}

impl Builder<'_> {
    /// Takes the next word if it belongs to the phrase, and says whether it did.
    fn read_word(&mut self) -> bool {
        let Found { sense, length, is_loose } = self.found[self.at];
        let has_begun = self.end > 0;

        let is_said = match sense {
            _ if self.read_name() => return true,
            Sense::Article | Sense::Title if !has_begun || self.follows_of_or_quantifier() => false,
            Sense::Link(Link::Of) if has_begun => false,
            Sense::Our if !has_begun || self.follows_of_or_quantifier() => {
                self.belongs_to(Whose::Ours)
            }
            // "Lee and his men" are ours, so this word alone settles nothing.
            Sense::Their if !has_begun => self.belongs_to(Whose::Theirs),
            Sense::Enemy if self.candidates.is_none() => !self.belongs_to(Whose::Theirs),
            Sense::Nearest if self.candidates.is_none() => {
                self.noun.is_nearest = true;
                true
            }
            Sense::Detached if self.candidates.is_none() => {
                self.wants_minor = true;
                false
            }
            Sense::Quantifier(quantity) if !has_begun || self.is_closing_quantifier(quantity) => {
                self.quantify(quantity)
            }
            Sense::Troops(troops, scope) => match self.read_troops(troops, scope) {
                Some(is_said) => is_said,
                None => return false,
            },
            // A regiment may be Bridge's, or Wood's.
            Sense::Feature(_) if let Some(units) = self.namesakes() => {
                (self.candidates, self.noun.is_named) = (Some(units), true);
                true
            }
            Sense::Feature(feature)
                if self.candidates.is_none() && self.noun.feature.is_none() && !has_begun =>
            {
                self.noun.feature = Some(feature);
                self.candidates = Some(self.matching(&name_key(&self.tokens[self.at])));
                true
            }
            // "Saratoga road", "Prescott's redoubt".
            Sense::Feature(_) if self.is_place() => true,
            // "The Cheraw forces".
            Sense::Unit(quantity) if let Some(there) = self.forces_at_the_place() => {
                (self.candidates, self.noun.is_named, self.has_troops) = (Some(there), false, true);
                self.noun.quantity = quantity;
                true
            }
            Sense::Unit(quantity) => {
                if !self.noun.is_named && self.noun.quantity == Quantity::One {
                    self.noun.quantity = quantity;
                }
                true
            }
            Sense::Numbered if !self.noun.is_named || !self.is_number_next() => {
                if self.tokens[self.at].text.ends_with('s')
                    && self.noun.quantity == Quantity::One
                    && !self.noun.is_named
                {
                    self.noun.quantity = Quantity::Plural;
                }
                true
            }
            _ => return self.read_number(),
        };

        self.takes_number = matches!(
            sense,
            Sense::Numbered | Sense::Troops(..) | Sense::Enemy | Sense::Unit(Quantity::One)
        );
        self.advance(length, is_loose, is_said);
        true
    }

    fn advance(&mut self, length: usize, is_loose: bool, is_said: bool) {
        self.at += length;
        self.is_loose |= is_loose;
        if is_said {
            (self.end, self.is_loose_to_end) = (self.at, self.is_loose);
        }
    }

    fn follows_of_or_quantifier(&self) -> bool {
        self.at > self.end
            || (self.candidates.is_none() && self.noun.is_group() && !self.has_noun_word())
    }

    fn has_noun_word(&self) -> bool {
        self.found[..self.at]
            .iter()
            .any(|found| matches!(found.sense, Sense::Unit(_) | Sense::Numbered))
    }

    /// "The guns both", "3 and 4 all": it adds nothing to a phrase that has named its units.
    fn is_closing_quantifier(&self, quantity: Quantity) -> bool {
        quantity == Quantity::All && self.candidates.is_some()
            || quantity == Quantity::Rest && self.candidates.is_none()
    }

    fn quantify(&mut self, quantity: Quantity) -> bool {
        if !self.noun.is_named {
            self.noun.quantity = quantity;
        }
        true
    }

    fn belongs_to(&mut self, whose: Whose) -> bool {
        self.whose = Some(whose);
        false
    }

    /// Our units that have this word in their names, if it begins the phrase with a capital.
    fn namesakes(&self) -> Option<Vec<Candidate>> {
        let token = self.tokens.first().filter(|it| self.at == 0 && it.has_capital)?;
        let mut units = self.matching(&name_key(token));
        units.retain(|it| self.names.things[it.thing].is(Kind::Unit, Whose::Ours));
        Some(units).filter(|units| !units.is_empty() && !self.names.is_war())
    }

    fn is_place(&self) -> bool {
        let candidates = self.candidates.iter().flatten();
        self.noun.is_named
            && candidates
                .into_iter()
                .any(|candidate| self.names.things[candidate.thing].kind == Kind::Place)
    }

    fn forces_at_the_place(&self) -> Option<Vec<Candidate>> {
        let is_whole =
            |it: &&Candidate| it.matched.count_ones() as usize == self.names.name_length(it.thing);
        let mut whole = self
            .candidates
            .iter()
            .flatten()
            .filter(is_whole)
            .map(|it| &self.names.things[it.thing]);
        let place = whole
            .next()
            .filter(|thing| thing.kind == Kind::Place && whole.next().is_none())?
            .place?;

        let there =
            Noun::of(self.names, |thing| thing.kind == Kind::Unit && thing.place == Some(place))
                .candidates;
        Some(there).filter(|there| !there.is_empty())
    }

    /// The first of "the third and fifth companies".
    fn is_before_an_ordinal(&self) -> bool {
        matches!(&self.tokens[self.at + 1..], [joint, next, ..]
            if (joint.text == "and" || joint.is_mark()) && matches!(next.kind, TokenKind::Ordinal(_)))
    }

    fn is_number_next(&self) -> bool {
        matches!(self.tokens.get(self.at + 1).map(|token| token.kind), Some(TokenKind::Number(_)))
    }

    /// The present candidates that pass a test, each with `points` added.
    fn narrowed(&self, points: i32, fits: impl Fn(&Thing) -> bool) -> Vec<Candidate> {
        let fits = |thing: &Thing| fits(thing) && self.is_whose(thing);
        let mut candidates = match &self.candidates {
            Some(candidates) => {
                candidates.iter().copied().filter(|it| fits(&self.names.things[it.thing])).collect()
            }
            None => Noun::of(self.names, fits).candidates,
        };
        candidates.iter_mut().for_each(|candidate| candidate.score += points);
        candidates
    }

    fn is_whose(&self, thing: &Thing) -> bool {
        self.whose.is_none_or(|whose| thing.whose == whose || thing.whose == Whose::Nobodys)
    }

    /// The present candidates that have this word in their names, and have not had it typed yet.
    fn matching(&self, key: &str) -> Vec<Candidate> {
        let mut matching: Vec<Candidate> = Vec::new();
        for &(thing, place) in self.names.with_word(key) {
            let before = match &self.candidates {
                Some(candidates) => {
                    candidates.iter().copied().find(|candidate| candidate.thing == thing)
                }
                None => Some(Candidate { thing, score: 0, matched: 0 }),
            };
            let is_new = matching.last().is_none_or(|last| last.thing != thing);
            if let Some(before) =
                before.filter(|before| before.matched & (1 << place) == 0 && is_new)
            {
                matching.push(Candidate {
                    thing,
                    score: before.score + NAME_WORD,
                    matched: before.matched | 1 << place,
                });
            }
        }

        // "His" and "their" may stand before a name of ours, but "my" never before the enemy's.
        let own: Vec<Candidate> = matching
            .iter()
            .copied()
            .filter(|it| self.is_whose(&self.names.things[it.thing]))
            .collect();
        if own.is_empty() && self.whose == Some(Whose::Theirs) && !self.says_enemy() {
            matching
        } else {
            own
        }
    }

    fn says_enemy(&self) -> bool {
        self.found[..self.at].iter().any(|found| found.sense == Sense::Enemy)
    }

    /// Returns whether the word said anything, or nothing if it starts another phrase.
    fn read_troops(&mut self, troops: &'static [Troop], scope: Scope) -> Option<bool> {
        // In "General Knox" it is only a title.
        let next = self.tokens.get(self.at + self.found[self.at].length);
        let is_title =
            troops == [Troop::Commander] && next.is_some_and(|next| self.is_surname(next));
        if is_title {
            return (self.end == 0 || self.at > self.end).then_some(false);
        }

        let key = name_key(&self.tokens[self.at]);
        let mut candidates =
            self.narrowed(1, |thing| thing.troop.is_some_and(|troop| troops.contains(&troop)));
        // Of the enemy's light troops, the Light Infantry are the likeliest.
        let is_called_so = |it: &Candidate| {
            self.names.things[it.thing].whose == Whose::Theirs
                && self.names.with_word(&key).iter().any(|(thing, _)| *thing == it.thing)
        };
        if scope != Scope::Every && candidates.iter().any(is_called_so) {
            candidates
                .retain(|it| self.names.things[it.thing].whose == Whose::Ours || is_called_so(it));
        }
        if self.names.is_war() && self.noun.is_named && candidates.is_empty() {
            // In a war "Greene's guns" is a regiment, which the clause finds by its force.
            return None;
        }
        let named = self
            .matching(&key)
            .into_iter()
            .filter(|named| candidates.iter().all(|it| it.thing != named.thing));
        let is_wanted = |it: &Candidate| {
            candidates.is_empty() || self.names.things[it.thing].whose == Whose::Theirs
        };
        let score = candidates.first().map(|it| it.score);
        let named = named
            .filter(is_wanted)
            .map(|it| Candidate { score: score.unwrap_or(it.score), ..it })
            .collect_vec();
        candidates.extend(named);
        if candidates.is_empty() && self.candidates.is_some() {
            // "Lamb's cannon" may be a mortar, and "Morgan's infantry" light.
            return self.tokens[self.at - 1].is_possessive.then_some(true);
        }

        let is_plural = scope == Scope::Every
            || scope == Scope::Named && self.tokens[self.at].text.ends_with('s');
        if is_plural && !self.noun.is_named && self.noun.quantity == Quantity::One {
            self.noun.quantity = Quantity::Plural;
        }
        (self.candidates, self.has_troops) = (Some(candidates), true);
        Some(true)
    }

    fn is_surname(&self, token: &Token) -> bool {
        let things = self.names.with_word(&name_key(token));
        (token.kind == TokenKind::Word || token.has_capital && !token.is_in_figures())
            && things.iter().any(|&(thing, _)| self.names.things[thing].kind != Kind::Place)
    }

    /// "Company 2", "gun 27", "the second company", and the number before a name in "3 Delaware".
    fn read_number(&mut self) -> bool {
        let next = self.found.get(self.at + 1).map(|found| found.sense);
        let kind = match self.found[self.at].sense {
            Sense::Number(dictated) => TokenKind::Number(dictated),
            _ => self.tokens[self.at].kind,
        };
        let number = match kind {
            TokenKind::Number(number)
                if self.takes_number && !matches!(next, Some(Sense::Measure | Sense::Inches)) =>
            {
                number
            }
            TokenKind::Ordinal(number)
                if !self.noun.is_named
                    && (matches!(next, Some(Sense::Numbered))
                        || self.names.is_rug() && self.is_before_an_ordinal()
                        || self.tokens[self.at].has_capital
                            && self.at > 0
                            && self.names.is_rug()) =>
            {
                number
            }
            _ => return false,
        };

        let candidates = self.narrowed(NAME_WORD, |thing| thing.number == Some(number));
        // A number that no unit has is left as a number, so that the player can be told so.
        if candidates.is_empty() {
            return false;
        }

        self.noun.quantity = Quantity::One;
        (self.candidates, self.noun.is_named, self.takes_number) = (Some(candidates), true, false);
        self.advance(1, false, true);
        true
    }

    /// Puts each thing in place of its other names, which fit a little less well than its own would.
    fn without_aliases(&mut self, candidates: Vec<Candidate>) -> Vec<Candidate> {
        let names = self.names;
        if candidates.iter().all(|it| names.alias(it.thing).is_none()) {
            return candidates;
        }

        let score = |it: &Candidate| it.score - i32::from(names.alias(it.thing).is_some());
        let best = candidates.iter().max_set_by_key(|it| score(it));
        if best.iter().all(|it| matches!(names.alias(it.thing), Some((_, Alias::Troops)))) {
            self.noun.is_named = false;
            self.has_troops = true;
            if best.len() > 1 {
                self.noun.quantity = Quantity::Plural;
            }
        }

        let meant = candidates.iter().map(|it| Candidate {
            thing: names.alias(it.thing).map_or(it.thing, |(meant, _)| meant),
            score: score(it),
            ..*it
        });
        meant
            .sorted_by_key(|it| (it.thing, -it.score))
            .dedup_by(|a, b| a.thing == b.thing)
            .collect()
    }

    fn finish(mut self) -> Option<NounPhrase> {
        if self.end == 0 {
            return None;
        }

        let mut is_narrowed = self.has_troops || self.noun.is_named || self.noun.feature.is_some();
        let mut candidates = self
            .candidates
            .take()
            .unwrap_or_else(|| self.narrowed(0, |thing| thing.kind == Kind::Unit));
        // There is an enemy even while none of his forces is known by name.
        if candidates.is_empty() && !is_narrowed && self.says_enemy() {
            candidates = self.narrowed(0, |thing| thing.kind == Kind::Army);
        }
        for candidate in &mut candidates {
            let thing = &self.names.things[candidate.thing];
            let is_whole = candidate.matched != 0
                && candidate.matched.count_ones() as usize
                    == self.names.name_length(candidate.thing);
            candidate.score += WHOLE_NAME * i32::from(is_whole)
                - MINOR * i32::from(thing.is_minor != self.wants_minor);
        }

        candidates = self.without_aliases(candidates);

        // "My big army", but not "the big army at Winnsboro".
        let is_placed = self.tokens.get(self.end).is_some_and(|next| next.is_word(&["at", "in"]));
        let is_main = self.tokens[..self.end].iter().any(|token| {
            token.is_word(&["biggest", "main", "largest"])
                || token.text == "big" && (self.whose == Some(Whose::Ours) || !is_placed)
        });
        if is_main
            && self.noun.quantity != Quantity::All
            && !is_narrowed
            && self.whose != Some(Whose::Theirs)
            && self.names.is_war()
        {
            candidates =
                candidates.into_iter().max_set_by_key(|it| self.names.things[it.thing].figures);
            (self.noun.quantity, is_narrowed) = (Quantity::One, true);
        }

        let noun = Noun { candidates, is_vague: !is_narrowed, ..self.noun };
        Some(NounPhrase { noun, length: self.end, is_loose: self.is_loose_to_end })
    }
}
