//! Decides whether a word is meant as a part of a name.

use super::*;

impl Builder<'_> {
    pub(super) fn read_name(&mut self) -> bool {
        let token = &self.tokens[self.at];
        let sense = self.found[self.at].sense;
        if token.is_mark()
            || matches!(token.kind, TokenKind::Square(_) | TokenKind::Pair(..))
            || token.is_word(&["the", "of"])
        {
            return false;
        }

        let key = if token.text == "us" && sense == Sense::Unknown {
            "usa".to_owned()
        } else {
            name_key(token)
        };
        let exact = self.matching(&key);
        if !exact.is_empty() && self.may_be_a_name(&key, &exact) {
            return self.accept_name(exact, 1, false);
        }
        if self.read_side(&key, false) {
            return true;
        }

        self.read_misspelt_name(&key, sense)
    }

    pub(super) fn accept_name(
        &mut self,
        candidates: Vec<Candidate>,
        length: usize,
        is_loose: bool,
    ) -> bool {
        // "Fort George" is a place, and no longer any fort.
        self.noun.feature = None;
        // "The rest of Greene" is one force, less what it has left behind.
        let is_remainder = self.noun.quantity == Quantity::Rest && self.names.is_war();
        if self.noun.quantity == Quantity::Plural || is_remainder {
            self.noun.quantity = Quantity::One;
        }

        (self.candidates, self.noun.is_named, self.takes_number) = (Some(candidates), true, true);
        self.advance(length, is_loose, true);
        true
    }

    /// Whether a word that is in a name is meant as that name here, and not in its everyday sense.
    pub(super) fn may_be_a_name(&self, key: &str, matches: &[Candidate]) -> bool {
        let (token, Found { sense, length, is_loose }) =
            (&self.tokens[self.at], self.found[self.at]);
        // A name goes on past an "of" only if it has one, as "Duke of York" does.
        let is_passed = |next: &&Token| next.is_word(&["of", "the"]) && self.has_of(matches);
        let next = self.tokens[self.at + 1..].iter().find(|next| !is_passed(next));
        let goes_on = next.is_some_and(|next| {
            let key = name_key(next);
            let next = [key.as_str(), key.trim_end_matches("er")]
                .map(|key| self.names.with_word(key))
                .concat();
            next.iter().any(|&(thing, place)| {
                matches
                    .iter()
                    .any(|it| it.thing == thing && it.matched & (1 << place) == 0 && place > 0)
            })
        });
        let is_whole = matches
            .iter()
            .any(|it| it.matched.count_ones() as usize == self.names.name_length(it.thing));
        let is_next_in_name =
            self.noun.is_named && matches.iter().any(|it| it.matched.count_ones() > 1);
        let has_telling_capital = token.has_capital && (self.at > 0 || self.is_mid_sentence);

        match sense {
            _ if self.names.army_called(key).is_some()
                && !goes_on
                && !is_next_in_name
                && !is_whole =>
            {
                false
            }
            // "The light infantry" are ours too, though only the enemy has a unit of that name.
            Sense::Troops(troops, _)
                if !self.noun.is_named
                    && !["jager", "hussar", "ranger"].contains(&key)
                    && self.has_ours_unmatched(troops, matches) =>
            {
                false
            }
            _ if goes_on => true,
            // A force may be called Patrol, Park or North.
            Sense::Verb(..) | Sense::Direction(_) | Sense::Link(_) | Sense::And
                if is_whole
                    && length == 1
                    && self.names.is_war()
                    && (is_loose && sense.verb().is_some()
                        || token.has_capital && sense.verb().is_none()) =>
            {
                true
            }
            Sense::Number(_)
                if !token.is_in_figures()
                    && self
                        .found
                        .get(self.at + 1)
                        .is_some_and(|next| next.sense == Sense::Unknown) =>
            {
                true
            }
            Sense::Number(_) => {
                is_whole
                    && (is_next_in_name
                        || self
                            .names
                            .things()
                            .all(|thing| thing.number.is_none_or(|it| it.to_string() != key)))
            }
            Sense::Verb(..) | Sense::Link(_) | Sense::And | Sense::Direction(_) => {
                is_next_in_name && (length == 1 || is_whole) && token.has_capital
                    || is_next_in_name && is_whole && self.has_of(matches)
                    || self.is_named_as_noun()
            }
            _ if is_next_in_name || token.is_possessive => true,
            Sense::Unknown => true,
            Sense::Troops(_, Scope::Named) => length == 1,
            Sense::Troops(..) => length == 1 && is_whole,
            Sense::Feature(_)
            | Sense::Unit(_)
            | Sense::Numbered
            | Sense::Detached
            | Sense::Title
            | Sense::Article => is_whole,
            Sense::Filler if matches!(token.kind, TokenKind::Ordinal(_)) => {
                (self.at > 0 || is_whole) && length == 1
            }
            _ => {
                length == 1
                    && (is_whole
                        || has_telling_capital
                        || self.is_named_as_noun()
                        || self.starts_a_name(matches))
            }
        }
    }

    fn has_of(&self, matches: &[Candidate]) -> bool {
        matches.iter().any(|it| self.names.things[it.thing].name.contains(" of "))
    }

    pub(super) fn has_ours_unmatched(&self, troops: &[Troop], matches: &[Candidate]) -> bool {
        let is_ours = |thing: &Thing| thing.whose == Whose::Ours && self.is_whose(thing);
        let is_such = |thing: &Thing| {
            is_ours(thing) && thing.troop.is_some_and(|troop| troops.contains(&troop))
        };
        let is_followed_by_kind = self.found[self.at].length > 1
            || self
                .tokens
                .get(self.at + 1)
                .is_none_or(|next| self.names.with_word(&name_key(next)).is_empty());
        is_followed_by_kind
            && self.names.things().any(is_such)
            && !matches.iter().any(|it| is_ours(&self.names.things[it.thing]))
    }

    /// "The guard", "Stanwix guard": after an article or a name, a word that could be a verb is not one.
    pub(super) fn is_named_as_noun(&self) -> bool {
        let is_unsupported =
            matches!(self.found[self.at].sense.verb(), Some(Verb::Guard | Verb::Unsupported));
        let is_verb = self.found[self.at].sense.verb().is_some();
        self.at > 0
            && self.found[self.at - 1].sense == Sense::Article
            && !matches!(self.found[self.at].sense, Sense::Link(_) | Sense::Direction(_))
            || is_verb
                && is_unsupported
                && self.found[self.at].length == 1
                && (self.tokens[self.at].has_capital || self.noun.is_named)
    }

    /// "Learned to H4": an everyday word at the head of a unit's name.
    pub(super) fn starts_a_name(&self, matches: &[Candidate]) -> bool {
        let is_surname = |it: &Candidate| {
            it.matched == 1
                && self.names.things[it.thing]
                    .name
                    .split(' ')
                    .next()
                    .is_some_and(|word| word.contains(['\'', '\u{2019}']))
        };
        matches.iter().any(is_surname) && self.found[self.at].sense != Sense::Social
    }

    /// "Blue", "the redcoats": an army, or what follows is of that army.
    pub(super) fn read_side(&mut self, key: &str, is_loose: bool) -> bool {
        let Some(army) = self.names.army_called(key).filter(|_| !self.noun.is_named) else {
            return false;
        };
        let side = self.names.things[army].army.as_ref().map(|seat| seat.side());

        let mut candidates =
            self.narrowed(0, |thing| thing.army.as_ref().map(|seat| seat.side()) == side);
        if candidates.is_empty() {
            return false;
        }
        candidates.iter_mut().filter(|it| it.thing == army).for_each(|it| it.score += 1);

        (self.candidates, self.takes_number) = (Some(candidates), true);
        self.advance(1, is_loose, true);
        true
    }
}
