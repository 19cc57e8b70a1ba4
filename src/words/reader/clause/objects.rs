//! The units and armies that a clause points at.

use super::*;

impl<'a> Clause<'a> {
    /// The enemy armies that any part of the line names.
    pub fn armies_in_line(&self) -> Vec<&'a Thing> {
        let armies = self.line.nouns.iter().flat_map(|noun| noun.best(self.names(), |_| true));
        armies
            .unique()
            .map(|army| &self.names().things[army])
            .filter(|thing| thing.is(Kind::Army, Whose::Theirs))
            .collect()
    }

    /// The last enemy unit that the line's talk names.
    pub fn enemy_in_passing(&self) -> Option<&'a Thing> {
        let talk = self.line.parts.iter().filter(|part| part.mood.is_talk());
        let terms = talk.flat_map(|part| &self.line.terms[part.terms.clone()]);
        let nouns = terms.filter_map(|term| self.line.noun_of(term.sense));
        let things =
            nouns.filter(|noun| noun.is_named).flat_map(|noun| noun.best(self.names(), |_| true));
        things
            .map(|thing| &self.names().things[thing])
            .filter(|thing| thing.is(Kind::Unit, Whose::Theirs))
            .last()
    }

    /// Whether it aims at something that no form has taken: "at the single guy", "on the Black Watch".
    pub fn aims_at_a_stranger(&self) -> bool {
        const ANYBODY: &[&str] =
            &["enemy", "enemies", "foe", "nearest", "closest", "move", "way", "double", "spot"];
        let later = &self.line.tokens[self.parsed.verb_tokens.end..];
        matches!(later, [link, the, name, ..]
            if link.is_word(&["at", "on", "upon"]) && the.text == "the" && !name.is_word(ANYBODY))
    }

    /// Whether it points at somebody in particular, and not just at "the enemy".
    pub fn names_whom(&self) -> bool {
        let is_army = |thing: &Thing| thing.kind == Kind::Army;
        self.unused().any(|(_, argument)| match self.line.noun_of(argument.sense) {
            Some(noun) => !noun.is_vague || noun.is_likely(self.names(), is_army),
            None => matches!(argument.sense, Sense::Square(_)),
        })
    }

    /// The next thing of this sort that follows one of these links.
    pub fn thing(&self, links: &[Link], sort: impl Fn(&Thing) -> bool) -> Option<&'a Thing> {
        let (noun, things) = self.take(|argument| {
            let noun = self
                .noun_after(argument, links)
                .filter(|noun| !noun.is_vague || noun.is_nearest)?;
            let things = noun.best(self.names(), &sort);
            (!things.is_empty()).then_some((noun, things))
        })?;
        Some(self.choose_nearest(&noun, things))
    }

    /// Every thing of this sort that follows one of these links. A word for a group gives them all.
    pub fn things(&self, links: &[Link], sort: impl Fn(&Thing) -> bool) -> Vec<&'a Thing> {
        let nouns = self.take_all(|argument| {
            let noun = self.noun_after(argument, links).filter(|noun| !noun.is_vague)?;
            let things = noun.best(self.names(), &sort);
            (!things.is_empty()).then_some((noun, things))
        });

        let each = nouns.into_iter().flat_map(|(noun, things)| match noun.is_group() {
            true => things.into_iter().map(|thing| &self.names().things[thing]).collect(),
            false => vec![self.choose_nearest(&noun, things)],
        });
        each.collect()
    }

    /// The enemy that an attack is aimed at. A name of one of our own is an error.
    pub fn enemy(&self) -> Result<Option<&'a Thing>, Mistake> {
        const LINKS: &[Link] = &[Link::None, Link::At, Link::To, Link::Of];
        let is_unit = |argument: &Argument| {
            self.noun_after(argument, LINKS)
                .filter(|noun| !noun.is_vague && !noun.is_likely_a_place(self.names()))
        };

        // A place's name may be a part of a unit's, and then the place is meant.
        let is_enemy = |thing: &Thing| thing.is(Kind::Unit, Whose::Theirs);
        let has_unit = self.unused().any(|(_, argument)| {
            self.noun_after(argument, LINKS).is_some_and(|noun| noun.is_nearest)
                || is_unit(argument).is_some()
        });
        if let Some(enemy) = has_unit.then(|| self.thing(LINKS, is_enemy)).flatten() {
            return Ok(Some(enemy));
        }

        let Some(noun) = self.take(is_unit) else { return Ok(None) };
        Err(Mistake::new(match noun.ours(self.names()).first() {
            Some(&ours) => format!("{} is on your own side.", self.names().things[ours].label),
            None if noun.is_named => "No enemy unit has that number.".to_owned(),
            None => "The enemy has no such troops there.".to_owned(),
        }))
    }

    /// Takes words such as "the enemy" or "the red ones", and returns all whom they could mean.
    pub fn any_enemy(&self) -> Option<Vec<&'a Thing>> {
        let is_theirs = |thing: &Thing| thing.is(Kind::Unit, Whose::Theirs);
        let nouns = self.take_all(|argument| {
            let noun =
                self.line.noun(argument.sense).filter(|noun| noun.is_vague && !noun.is_nearest)?;
            Some(noun.best(self.names(), is_theirs))
        });
        nouns
            .first()
            .map(|enemies| enemies.iter().map(|&enemy| &self.names().things[enemy]).collect())
    }

    /// One of the nearest enemies, for an attack that names none.
    pub fn some_enemy(&self) -> Result<&'a Thing, Mistake> {
        let is_in_sight =
            |thing: &Thing| thing.is(Kind::Unit, Whose::Theirs) && thing.square.is_some();
        let all = Noun::of(self.names(), is_in_sight);
        self.any_enemy();

        match all.best(self.names(), |_| true) {
            none if none.is_empty() => Err(Mistake::new("No enemy is in sight.")),
            enemies => Ok(self.choose_nearest(&all, enemies)),
        }
    }

    /// Takes the names that could mean something of this sort, as "him" does in "I beat him".
    pub fn any_party(&self, sort: impl Fn(&Thing) -> bool) {
        self.disregard(|argument| {
            self.line
                .noun_of(argument.sense)
                .is_some_and(|noun| noun.is_likely(self.names(), &sort))
        });
    }

    /// The army that follows one of these links.
    pub fn army(&self, links: &[Link]) -> Option<&'a Thing> {
        let is_army = |thing: &Thing| thing.kind == Kind::Army;
        self.take(|argument| {
            let noun = self
                .noun_after(argument, links)
                .filter(|_| !matches!(argument.sense, Sense::Number(_)))?;
            Some(&self.names().things[*noun.best(self.names(), is_army).first()?])
        })
    }

    /// The first name after the verb, if it is of this sort and another name follows: the Greene
    /// of "Greene's guns".
    pub fn leading_object(&self, sort: impl Fn(&Thing) -> bool) -> Option<&'a Thing> {
        let [first, _, ..] = &self.parsed.arguments[..] else { return None };
        let is_it = self
            .line
            .noun(first.sense)
            .is_some_and(|noun| noun.is_named && noun.is_likely(self.names(), &sort));
        (is_it && first.link == Link::None).then(|| self.thing(&[Link::None], sort)).flatten()
    }

    /// Whether its first name is an enemy's, as in "the gun at the riflemen in L5".
    pub fn is_aimed_at_enemy(&self) -> bool {
        let first = self
            .parsed
            .arguments
            .first()
            .and_then(|argument| self.noun_after(argument, &[Link::At]));
        first.is_some_and(|noun| {
            !noun.is_vague
                && !noun.is_likely_a_place(self.names())
                && !noun.best(self.names(), |thing| thing.whose == Whose::Theirs).is_empty()
        })
    }

    /// Whether a name of this sort follows the subject with no link between.
    pub fn leading_noun_is(&self, sort: impl Fn(&Thing) -> bool) -> bool {
        let first = self
            .parsed
            .arguments
            .first()
            .and_then(|argument| self.noun_after(argument, &[Link::None]));
        first.is_some_and(|noun| {
            noun.is_likely(self.names(), sort) && !noun.is_likely_a_place(self.names())
        })
    }

    /// Whether a bare number is left, which no thing wears.
    pub fn has_number(&self) -> bool {
        self.unused().any(|(_, argument)| matches!(argument.sense, Sense::Number(_)))
    }

    /// Whether a name that no form has taken is likely to mean something of this sort.
    pub fn has_object(&self, sort: impl Fn(&Thing) -> bool) -> bool {
        let mut nouns = self.unused().filter_map(|(_, argument)| self.line.noun_of(argument.sense));
        nouns.any(|noun| !noun.is_vague && noun.is_likely(self.names(), &sort))
    }
}
