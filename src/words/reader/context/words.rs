//! Settles single words.

use super::*;

impl Context<'_> {
    pub(super) fn word(&self, here: Found, next: Sense, found: &[Found]) -> Option<Found> {
        let token = &self.tokens[self.at];
        let is_direction = |sense| matches!(sense, Sense::Direction(_));
        let plain = |sense| Some(Found::word(sense, false));
        let loose = |sense| Some(Found::word(sense, true));
        let verb = |verb| Sense::Verb(verb, Tense::Base);
        let is_on_rug = self.names.is_rug();

        match (token.text.as_str(), here.sense) {
            ("no", _) if self.is_second_thought(next) => loose(Sense::Correction),
            ("no", _)
                if matches!(next, Sense::Number(_))
                    && (self.before != Sense::Comma || self.has_said(&["no"])) =>
            {
                plain(Sense::Numbered)
            }
            // "No cavalry forward".
            ("no", _)
                if self.tokens[..self.at].iter().all(|it| it.is_mark() || it.text == "please")
                    && (matches!(next, Sense::Troops(..) | Sense::Unit(_) | Sense::Numbered)
                        || self.next_is_a_name(1)) =>
            {
                loose(Sense::Not)
            }
            ("no", _) if next == Sense::Manner(Manner::Forced) => loose(Sense::Not),
            // "Besiege, no assault yet" forbids it, and "to H4, no hurry" says nothing.
            ("no", _) if next.verb().is_some() && !self.is_a_tag(found) => loose(Sense::Not),
            ("no", _) if matches!(next, Sense::Verb(_, tense) if tense != Tense::Base) => {
                loose(Sense::Not)
            }
            ("no", _)
                if !matches!(
                    self.before,
                    Sense::Comma | Sense::Stop | Sense::Filler | Sense::Apology
                ) =>
            {
                loose(Sense::Not)
            }
            // "Keep the other back" is one unit, and not the rest.
            ("other", _)
                if matches!(next, Sense::Direction(_) | Sense::Link(_) | Sense::Verb(..))
                    && self.before == Sense::Article =>
            {
                loose(Sense::Doubt)
            }
            ("n", _)
                if self.names.is_war()
                    || next == Sense::Article
                    || matches!(self.before, Sense::Number(_) | Sense::Unknown)
                        && matches!(next, Sense::Number(_) | Sense::Unknown)
                    || matches!(
                        self.before,
                        Sense::Verb(Verb::Fire | Verb::Hold, _)
                            | Sense::Direction(_)
                            | Sense::Square(_)
                    ) =>
            {
                loose(Sense::And)
            }
            ("is" | "are", _)
                if next == Sense::Not
                    && self.tokens.get(self.at + 2).is_some_and(|after| after.text == "to") =>
            {
                loose(Sense::Modal)
            }
            // "Is desired to march", and any other way to be told.
            ("is" | "are", _)
                if next == Sense::Past
                    && self.tokens.get(self.at + 2).is_some_and(|after| after.text == "to")
                    && found.get(self.at + 3).is_some_and(|after| after.sense.verb().is_some()) =>
            {
                Some(Found { sense: Sense::Modal, length: 3, is_loose: true })
            }
            // "Steps back and then is firing".
            ("is" | "are", _)
                if self.before == Sense::Then && matches!(next, Sense::Verb(_, Tense::Gerund)) =>
            {
                loose(Sense::Filler)
            }
            // "The gun may be moved to H4" is an order, and "it may be a mistake to move" is not.
            ("may", _) if self.next_word_is(&["be"]) => {
                let after = found.get(self.at + 2).map(|it| it.sense);
                let is_leave = matches!(after, Some(Sense::Verb(_, Tense::Past)));
                let sense = if is_leave { Sense::Modal } else { Sense::Hypothetical };
                Some(Found { sense, length: 2, is_loose: true })
            }
            ("have", _)
                if self.before == Sense::Modal
                    && self.at > 1
                    && self.tokens[self.at - 2].is_word(&["i", "we"]) =>
            {
                loose(Sense::Want)
            }
            ("should", _)
                if self.starts_part() && self.is_inverted_condition(found)
                    || self.before.verb().is_some() && self.next_is_a_name(1) =>
            {
                loose(Sense::If)
            }
            ("its", _)
                if matches!(
                    next,
                    Sense::Article
                        | Sense::Our
                        | Sense::Their
                        | Sense::Not
                        | Sense::Social
                        | Sense::Filler
                        | Sense::Verb(..)
                ) =>
            {
                loose(Sense::Be)
            }
            ("your", _) if matches!(self.before, Sense::Verb(_, Tense::Base)) => {
                loose(Sense::Article)
            }
            ("gunners", _)
                if self.last_verb.is_none()
                    && !matches!(self.before, Sense::Link(_))
                    && (self.before == Sense::Stop || self.before == Sense::Article) =>
            {
                loose(Sense::Troops(&[Troop::Gun, Troop::Mortar], Scope::One))
            }
            ("drop" | "drops", _) if self.has_split && self.names.is_war() => {
                loose(verb(Verb::Split))
            }
            ("off", _) if self.last_verb == Some(Verb::Split) && self.next_is_a_name(1) => {
                loose(Sense::Link(Link::From))
            }
            ("off", _) if next == Sense::Article && self.last_verb != Some(Verb::Split) => {
                loose(Sense::Link(Link::From))
            }
            ("battle", _) if self.names.is_war() && self.has_said(&["not", "no", "never"]) => {
                loose(verb(Verb::Fight))
            }
            ("put" | "bring", _)
                if self.names.is_war()
                    && (self.tokens[self.at..].iter())
                        .take_while(|token| !token.is_mark() && !token.is_word(&["to", "at"]))
                        .any(|token| token.text == "together") =>
            {
                loose(verb(Verb::Merge))
            }
            ("bring" | "brings", _)
                if self
                    .tokens
                    .windows(2)
                    .any(|pair| pair[0].text == "to" && pair[1].text == "battle") =>
            {
                loose(verb(Verb::Attack))
            }
            // "Up a square".
            ("a", _) if is_direction(self.before) && self.next_word_is(&["square"]) => {
                Some(Found { sense: Sense::Distance(1), length: 2, is_loose: true })
            }
            ("march", _)
                if is_on_rug
                    && self.tokens[..self.at]
                        .iter()
                        .rfind(|it| !it.is_mark())
                        .is_some_and(|it| it.text == "march") =>
            {
                loose(Sense::Distance(2))
            }
            // "The Jägers who are sitting at the crossroads" only tells which are meant.
            ("who" | "which", _) if next == Sense::Be && !self.starts_part() => {
                loose(Sense::Because)
            }
            ("infantry" | "foot", Sense::Troops(..))
                if (self.is_after("all") || self.is_after("whole")) && here.length == 1 =>
            {
                loose(Sense::Troops(ALL_FOOT, Scope::Every))
            }
            // "Hold, and wait for the Marines".
            ("wait" | "waiting", _)
                if self.next_word_is(&["for"])
                    && matches!(self.last_verb, Some(Verb::Hold | Verb::HoldFire)) =>
            {
                loose(Sense::Because)
            }
            // "The first line" is not the 1st Maryland.
            ("first" | "second" | "third", _)
                if self.next_word_is(&["line"])
                    && self.before == Sense::Article
                    && !self.is_about_melee =>
            {
                Some(Found { sense: Sense::Doubt, length: 2, is_loose: true })
            }
            ("relieve" | "relieves", _) if self.is_a_friend(self.at + 1) => loose(verb(Verb::Meet)),
            // "The men on their cannon".
            ("men", _)
                if self.last_verb == Some(Verb::Fire)
                    && self.next_word_is(&["on", "of", "at"])
                    && found[self.at..]
                        .iter()
                        .take(4)
                        .any(|it| matches!(it.sense, Sense::Troops([Troop::Gun], _))) =>
            {
                loose(Sense::Manner(Manner::AtTheCrew))
            }
            // "Put 3 where company 1 is".
            ("where", _)
                if self.last_verb.is_some_and(Verb::is_motion)
                    && self.is_a_friend_who_is(found) =>
            {
                loose(Sense::Link(Link::To))
            }
            ("change", _)
                if is_on_rug && self.tokens[self.at..].iter().any(|it| it.text == "with") =>
            {
                loose(verb(Verb::Swap))
            }
            // "Set Morgan's retreat to Salisbury".
            ("retreat", _)
                if self.names.is_war()
                    && self.at > 0
                    && self.tokens[self.at - 1].is_possessive
                    && here.length == 1 =>
            {
                loose(verb(Verb::RetreatLine))
            }
            ("swamp", _) if self.next_word_is(&["fox"]) => loose(Sense::Title),

            // "Go Red!"
            ("go", _)
                if self.at == 0
                    && self
                        .tokens
                        .get(1)
                        .is_some_and(|next| self.names.army_called(&next.text).is_some()) =>
            {
                loose(Sense::Social)
            }
            ("r", _) if is_on_rug && Self::ends_part(next) => {
                loose(Sense::Direction(Direction::Right))
            }
            ("f", _) if is_on_rug && (Self::ends_part(next) || self.next_word_is(&["f"])) => {
                loose(Sense::Direction(Direction::Forward))
            }
            ("l", _) if is_on_rug && Self::ends_part(next) => {
                loose(Sense::Direction(Direction::Left))
            }
            ("wish", _)
                if next == Sense::It
                    || self.next_is_a_name(1)
                        && self.tokens[self.at..]
                            .iter()
                            .take(5)
                            .any(|token| token.text == "to") =>
            {
                loose(Sense::Want)
            }
            ("after", _) if Self::ends_part(next) => loose(Sense::Filler),
            ("b4", _)
                if self.names.is_war()
                    || matches!(next, Sense::They | Sense::We | Sense::Article | Sense::It) =>
            {
                loose(Sense::Because)
            }
            ("go" | "goes", _) if self.has_said(&["wherever"]) => loose(Sense::Filler),
            ("line", _)
                if !matches!(
                    self.before,
                    Sense::Article | Sense::Our | Sense::Quantifier(_) | Sense::Filler
                ) && matches!(next, Sense::Article | Sense::Our)
                    && self.last_verb.is_none() =>
            {
                loose(verb(Verb::Deploy))
            }
            // "..., that covers the road".
            ("that" | "this", _)
                if self.before == Sense::Comma
                    && matches!(
                        next,
                        Sense::Modal
                            | Sense::Auxiliary
                            | Sense::Verb(_, Tense::Present)
                            | Sense::Unknown
                            | Sense::Stative
                    ) =>
            {
                loose(Sense::Because)
            }
            ("no", _) if next.verb().is_some() => loose(Sense::Because),
            ("no", _) if self.next_word_is(&["more"]) => loose(Sense::Because),
            ("lets", _) if self.starts_part() && self.before != Sense::And => loose(Sense::Want),
            ("let" | "lets", _)
                if self
                    .tokens
                    .windows(2)
                    .any(|pair| pair[0].text == "have" && pair[1].text == "it")
                    && self.tokens[self.at..].iter().any(|token| token.text == "have") =>
            {
                loose(verb(Verb::Fire))
            }
            ("have", _) if self.next_word_is(&["it"]) && self.last_verb == Some(Verb::Fire) => {
                Some(Found { sense: Sense::Filler, length: 2, is_loose: true })
            }
            ("facing", _) if self.names.forward.is_some() && self.last_verb.is_some() => {
                loose(Sense::Because)
            }
            ("stay" | "stays" | "keep" | "keeps", _)
                if self.tokens.iter().any(|token| token.is_word(&["heels", "tail", "trail"])) =>
            {
                loose(verb(Verb::Pursue))
            }
            ("after", _)
                if self.last_verb == Some(Verb::Move)
                    && self.names.ground.is_some()
                    && next == Sense::Article =>
            {
                loose(Sense::Link(Link::To))
            }
            ("his", _) if self.before == Sense::Want => loose(Sense::Our),
            // "Turn 2:" is a heading, but "turn 2 left" an order.
            ("turn", _) if self.is_heading(next, found) => {
                Some(Found { sense: Sense::Filler, length: 2, is_loose: false })
            }
            ("turn" | "turns", _)
                if self.names.forward.is_some() && !is_direction(next) || self.names.is_war() =>
            {
                loose(Sense::Filler)
            }
            ("look" | "looks", _) if is_direction(next) => loose(verb(Verb::Face)),
            ("about", _)
                if self.next_word_is(&["face", "turn"]) || self.last_verb == Some(Verb::Face) =>
            {
                plain(Sense::Direction(Direction::Around))
            }
            ("w", _) if self.last_verb == Some(Verb::Face) || Self::ends_part(next) => {
                plain(Sense::Direction(Direction::Compass(Facing::West)))
            }
            ("form" | "forms", _) if self.is_formation_next(found) => loose(verb(Verb::Defend)),
            ("form" | "forms", _) if self.names.is_war() => loose(verb(Verb::Split)),
            ("form" | "forms", _) => loose(verb(Verb::Deploy)),
            ("left", _) if self.is_after_a_count(next) => loose(Sense::Manner(Manner::Remaining)),
            ("right", _) if self.starts_part() && (next == Sense::Comma || next == Sense::Then) => {
                loose(Sense::Filler)
            }
            ("right", _)
                if matches!(
                    next,
                    Sense::Link(Link::At | Link::Behind | Link::Beside | Link::Before)
                ) && self
                    .last_verb
                    .is_some_and(|verb| verb != Verb::Face && verb != Verb::Move) =>
            {
                loose(Sense::Filler)
            }
            ("general", _) if self.starts_part() && self.is_general_order(next, found) => {
                loose(Sense::Quantifier(Quantity::All))
            }
            ("rest" | "rests", _)
                if matches!(self.before, Sense::Unknown | Sense::Modal | Sense::Number(_))
                    || token.text == "rests" =>
            {
                loose(verb(Verb::Hold))
            }
            ("until" | "till" | "til", _)
                if self.last_verb.is_some_and(Verb::is_motion)
                    && self.is_place_to_the_end(found) =>
            {
                loose(Sense::Link(Link::To))
            }
            ("after", _)
                if self.last_verb.is_some_and(Verb::is_motion) && self.next_is_a_name(1) =>
            {
                loose(Sense::Link(Link::To))
            }
            ("after", _) if self.is_about_melee && self.before == Sense::Unit(Quantity::One) => {
                loose(Sense::Filler)
            }
            ("after", _) => loose(Sense::Unless),
            ("before", _) if matches!(next, Sense::Verb(_, Tense::Gerund)) => loose(Sense::Then),
            ("when" | "once", _)
                if !self.starts_part()
                    || !matches!(
                        next,
                        Sense::Be | Sense::Auxiliary | Sense::Modal | Sense::Past
                    )
                    || self.next_is_a_name(1) =>
            {
                let is_count = token.text == "once" && Self::ends_part(next);
                (!is_count).then_some(Found::word(Sense::If, true))
            }
            ("who" | "which" | "where", _) if self.before == Sense::Stop => loose(Sense::Asking),
            ("as", _) if !self.is_naming(next) => {
                loose(if self.is_about_melee { Sense::Filler } else { Sense::Because })
            }
            ("called" | "named" | "name", _)
                if !self.is_about_splitting && self.names.ground.is_some() =>
            {
                loose(Sense::Filler)
            }
            ("under", _) if self.has_split && self.names.is_war() && !self.next_is_a_name(1) => {
                plain(Sense::Naming)
            }
            ("over" | "across" | "along" | "past", _)
                if matches!(next, Sense::Link(_) | Sense::There) || Self::ends_part(next) =>
            {
                loose(Sense::Filler)
            }
            ("field", _) if matches!(next, Sense::Square(_)) => loose(Sense::Filler),
            ("line", _)
                if matches!(self.before, Sense::Quantifier(_) | Sense::Filler) && self.at > 0 =>
            {
                Some(Found {
                    sense: Sense::Troops(&[Troop::Line, Troop::Militia], Scope::Every),
                    ..here
                })
            }
            ("be", _) if self.before == Sense::Modal && self.is_an_enemy(self.at + 1) => {
                loose(Sense::Stative)
            }
            ("be", _) if !Self::ends_part(next) => loose(Sense::Filler),
            ("that", _)
                if matches!(next, Sense::Be | Sense::Stop | Sense::Comma)
                    && self.last_verb == Some(Verb::Cancel) =>
            {
                loose(Sense::It)
            }
            ("accept", _) if self.names.forward.is_some() || self.names.is_war() => {
                loose(Sense::Filler)
            }
            ("break" | "breaks", _) if self.names.forward.is_some() || self.names.is_war() => {
                loose(verb(Verb::Unsupported))
            }
            ("delay", _) if self.names.topic == Topic::Stance => loose(Sense::Filler),
            ("flank" | "flanks", _)
                if !self.is_about_melee || is_direction(self.before) || self.is_after("on") =>
            {
                loose(Sense::Filler)
            }
            // A child's name, in "Mia says everybody forward".
            (_, Sense::Unknown)
                if next == Sense::Says && self.things_called(self.at).is_empty() =>
            {
                loose(Sense::Filler)
            }
            (_, Sense::Verb(..)) if self.is_noun_here(next) => loose(Sense::Filler),
            _ => None,
        }
    }

    /// "3 hold no 3 forward" takes something back. "No 3 forward" and "3 forward no firing" do not.
    fn is_second_thought(&self, next: Sense) -> bool {
        let follows_an_order = self.before.is_value() || self.before.verb().is_some();
        match next {
            Sense::Comma => self.before == Sense::Comma || follows_an_order,
            Sense::Number(_) => self.has_said(&[&self.tokens[self.at + 1].text]),
            Sense::Square(_) | Sense::Direction(_) => follows_an_order,
            _ if self.at > 0 && self.is_a_place(self.at - 1) && self.is_a_place(self.at + 1) => {
                true
            }
            _ => follows_an_order && self.next_word_is(&["just", "only"]),
        }
    }

    /// Whether the rest of the part is a short name and "is".
    fn is_a_friend_who_is(&self, found: &[Found]) -> bool {
        let rest =
            found[self.at + 1..].iter().map(|it| it.sense).take_while(|it| !Self::ends_part(*it));
        let rest: Vec<_> = rest.filter(|it| *it != Sense::Filler).collect();
        matches!(
            rest[..],
            [Sense::Numbered, Sense::Number(_), Sense::Be] | [Sense::Number(_), Sense::Be]
        ) && !self.has_said(&["to", "at"])
    }

    /// Whether this word and the next are all that follows a comma.
    fn is_a_tag(&self, found: &[Found]) -> bool {
        self.before == Sense::Comma
            && found.get(self.at + 2).is_none_or(|after| after.sense == Sense::Stop)
    }

    /// "Should Morgan be beaten, ...".
    pub(super) fn is_inverted_condition(&self, found: &[Found]) -> bool {
        let part = found[self.at + 1..].iter().take_while(|found| !Self::ends_part(found.sense));
        let is_condition = |found: &Found| {
            matches!(
                found.sense,
                Sense::Condition(_) | Sense::Verb(Verb::Attack | Verb::Charge, Tense::Past)
            )
        };
        let has_comma = found[self.at..].iter().any(|found| found.sense == Sense::Comma)
            && !self.next_word_is(&["i", "we"]);
        (part.into_iter().any(is_condition) || has_comma)
            && found.iter().all(|found| found.sense != Sense::QuestionMark)
    }

    pub(super) fn is_heading(&self, next: Sense, found: &[Found]) -> bool {
        let after = found.get(self.at + 2).map_or(Sense::Stop, |found| found.sense);
        let is_turned = matches!(
            after,
            Sense::Direction(_) | Sense::Link(Link::To) | Sense::And | Sense::Number(_)
        ) || after.verb() == Some(Verb::Face);
        matches!(next, Sense::Number(_)) && !matches!(self.before, Sense::Number(_)) && !is_turned
    }

    pub(super) fn is_formation_next(&self, found: &[Found]) -> bool {
        let mut rest = self.tokens[self.at + 1..]
            .iter()
            .zip(&found[self.at + 1..])
            .filter(|(token, _)| !token.is_word(&["a", "in", "into"]));
        self.names.forward.is_some()
            && rest.next().is_some_and(|(token, found)| {
                token.is_word(&["line", "column", "square", "squares"])
                    || matches!(found.sense, Sense::Manner(Manner::Formation(_)))
            })
    }

    /// "Only 3 left", "3 soldiers left".
    pub(super) fn is_after_a_count(&self, next: Sense) -> bool {
        let is_only =
            self.at > 1 && self.tokens[self.at - 2].is_word(&["only", "has", "have", "got"]);
        Self::ends_part(next) && (matches!(self.before, Sense::Count(_)) || is_only)
    }

    /// "General advance" is for everybody, and "general advance to H4" for the general.
    pub(super) fn is_general_order(&self, next: Sense, found: &[Found]) -> bool {
        let is_last = found
            .get(self.at + 2)
            .is_none_or(|after| !after.sense.is_value() && after.sense != Sense::Link(Link::To));
        is_last
            && self.next_word_is(&["advance", "retreat", "attack", "charge", "assault", "halt"])
            && next.verb().is_some()
    }

    /// "Until the oaks", as speakers of other languages say it, and not "until they fire".
    pub(super) fn is_place_to_the_end(&self, found: &[Found]) -> bool {
        let mut part =
            found[self.at + 1..].iter().take_while(|found| !Self::ends_part(found.sense));
        self.next_is_a_name(1)
            && !part.any(|found| {
                matches!(
                    found.sense,
                    Sense::Verb(..) | Sense::Be | Sense::Have | Sense::Condition(_)
                )
            })
    }

    pub(super) fn is_naming(&self, next: Sense) -> bool {
        if self.names.ground.is_some() {
            return self.has_split && matches!(next, Sense::Number(_));
        }
        let is_new = matches!(next, Sense::Unknown | Sense::Article)
            || self.tokens.get(self.at + 1).is_some_and(|next| next.has_capital);
        let is_named_later =
            self.tokens[self.at..].iter().any(|token| token.is_word(&["called", "named"]));
        self.has_split || is_named_later || self.last_verb == Some(Verb::Take) && is_new
    }

    /// "A great charge", "your move", "cancel Morgan's march": a verb's word used as a noun.
    pub(super) fn is_noun_here(&self, next: Sense) -> bool {
        let Some(last) = self.at.checked_sub(1).map(|at| &self.tokens[at]) else { return false };
        let is_object_next = matches!(next, Sense::Link(_) | Sense::Direction(_));

        match self.before {
            _ if self.last_verb == Some(Verb::Give) => false,
            Sense::Article if self.tokens[self.at].text == "target" => true,
            _ if last.is_word(&["first", "second", "third", "next", "every"])
                && self.tokens[self.at].text.starts_with("charge")
                && !matches!(
                    next,
                    Sense::Article | Sense::Number(_) | Sense::Link(_) | Sense::Unknown
                ) =>
            {
                true
            }
            Sense::Social => !last.is_word(&["thanks", "hi", "hello", "hey", "fine", "cheers"]),
            Sense::Article if last.is_word(&["that", "this", "some", "any"]) => {
                !is_object_next || self.last_verb.is_some()
            }
            Sense::Article | Sense::Their | Sense::Our => {
                !is_object_next && self.next_word_is(&["is", "was", "of"])
                    || last.is_word(&["your"])
                    || self.last_verb.is_some_and(|verb| !verb.is_motion())
            }
            _ => last.is_possessive && self.last_verb == Some(Verb::Cancel),
        }
    }
}
