//! Settles numbers by their measures, and mends what dictation makes of them.

use super::*;

impl Context<'_> {
    /// A number with its measure is a distance or a head count.
    pub(super) fn number(&self, number: u32, found: &[Found]) -> Option<Found> {
        let token = &self.tokens[self.at];
        let skipped = usize::from(self.next_word_is(&["more", "whole", "full", "big"]));
        let next_token = self.tokens.get(self.at + 1 + skipped);
        let next = found.get(self.at + 1 + skipped).map_or(Sense::Stop, |found| found.sense);
        let pair = |sense| Some(Found { sense, length: 2 + skipped, is_loose: false });
        let is_next = |words: &[&str]| next_token.is_some_and(|next| next.is_word(words));

        // In "3 step forward" and "3 steps back" the 3 is a unit, unless one has been named.
        let is_subject =
            (self.starts_part() || self.before == Sense::Numbered) && token.is_in_figures();
        let is_step = is_next(&["step", "steps", "field", "row", "move", "moves"])
            && !is_subject
            && (number <= 2 || is_next(&["steps"]));
        let is_step = is_step && !(self.before == Sense::Stop && is_next(&["steps", "moves"]));
        let is_step = is_step
            && !(is_next(&["move", "moves"])
                && (token.is_in_figures() || self.last_verb.is_none()));
        let is_formation = self.is_about_melee && is_next(&["square"]) && number > 1;

        match next {
            _ if self.before == Sense::Numbered => None,
            // "To row 6" names neither a square nor a unit.
            _ if self.at > 0 && self.tokens[self.at - 1].text == "row" => {
                Some(Found::word(Sense::Doubt, true))
            }
            // In "1 advances and also 2" it may be a unit or a distance.
            Sense::Stop if self.at > 0 && self.tokens[self.at - 1].text == "also" => {
                Some(Found::word(Sense::Doubt, true))
            }
            // "Two squares forward and one right".
            Sense::Direction(_)
                if !token.is_in_figures()
                    && self.before == Sense::And
                    && found[..self.at].iter().any(|it| matches!(it.sense, Sense::Distance(_))) =>
            {
                Some(Found::word(Sense::Distance(number), true))
            }
            // "My 5 year old".
            _ if is_next(&[
                "year", "years", "day", "days", "week", "weeks", "hour", "hours", "minutes",
                "oclock", "pm",
            ]) =>
            {
                Some(Found::word(Sense::Filler, true))
            }
            // On the table they would take as many turns.
            _ if is_next(&["volleys"]) && self.names.forward.is_some() => {
                Some(Found::word(Sense::Doubt, true))
            }
            // "Give them two volleys".
            _ if is_next(&["volleys", "shots", "rounds"]) && !token.is_in_figures() => {
                Some(Found::word(Sense::Filler, true))
            }
            // "All three regiments".
            _ if self.before == Sense::Quantifier(Quantity::All)
                && (!token.is_in_figures() || next == Sense::Unit(Quantity::Plural))
                && number > 2 =>
            {
                Some(Found::word(Sense::Unit(Quantity::Plural), true))
            }
            // "The last 2 grenadiers".
            Sense::Troops(troops, _)
                if self.is_after_a_determiner() && !self.is_worn_by(number, troops) =>
            {
                let is_such = |it: &&Thing| {
                    it.whose == Whose::Ours && it.troop.is_some_and(|it| troops.contains(&it))
                };
                // Of several such units, the number picks one out, and we cannot tell which.
                let is_picking = self.names.things().filter(is_such).count() > 1 && number > 2;
                Some(Found::word(if is_picking { Sense::Doubt } else { Sense::Article }, true))
            }
            // "Only three of them left".
            _ if self.at > 0
                && self.tokens[self.at..].iter().take(5).any(|it| it.text == "left")
                && self.tokens[self.at - 1].text == "only" =>
            {
                Some(Found::word(Sense::Stative, true))
            }
            // "My one little guy".
            _ if token.text == "one"
                && self.is_after_a_determiner()
                && matches!(next, Sense::Article | Sense::Unit(_)) =>
            {
                Some(Found::word(Sense::Article, true))
            }
            // "The left one".
            _ if token.text == "one"
                && matches!(self.before, Sense::Direction(_))
                && self.at > 1
                && self.tokens[self.at - 2].is_word(&["the", "my"]) =>
            {
                Some(Found::word(Sense::Unit(Quantity::One), true))
            }
            Sense::Inches => pair(Sense::Distance(number.div_ceil(INCHES_A_SQUARE))),
            Sense::Measure
                if is_formation
                    || (is_subject || self.before == Sense::Stop && number == 1)
                        && is_next(&["steps"]) =>
            {
                None
            }
            Sense::Measure => pair(Sense::Distance(number)),
            _ if is_step
                && !(token.is_in_figures()
                    && matches!(self.before, Sense::Number(_) | Sense::Noun(_))) =>
            {
                pair(Sense::Distance(number))
            }
            _ if is_next(&[
                "men", "man", "figures", "figure", "soldiers", "guys", "hits", "gunners",
            ]) =>
            {
                pair(Sense::Count(number))
            }
            Sense::Unit(_) if token.text == "one" => Some(Found::word(Sense::Filler, true)),
            // "The three goes forward" is unit 3.
            _ if self.before == Sense::Article
                && !self.names.is_war()
                && (matches!(next, Sense::Verb(..) | Sense::And) || is_next(&["first"])) =>
            {
                None
            }
            // "The two guns", and "the one at G2".
            _ if !token.is_in_figures()
                && (self.before == Sense::Article
                    || self.at > 0 && self.tokens[self.at - 1].is_word(&["last"])) =>
            {
                Some(Found::word(
                    if number == 1 {
                        Sense::Unit(Quantity::One)
                    } else {
                        Sense::Quantifier(Quantity::All)
                    },
                    true,
                ))
            }
            // "Morgan 2 Cheraw".
            _ if number == 2
                && self.names.is_war()
                && !self.has_split
                && self.at > 0
                && (self.is_a_place(self.at + 1)
                    || next == Sense::Unknown && self.before == Sense::Unknown) =>
            {
                Some(Found::word(Sense::Link(Link::To), true))
            }
            // "Pickens two G6".
            Sense::Square(_)
                if token.text == "two"
                    && matches!(self.before, Sense::Number(_) | Sense::Unknown)
                    && self.last_verb.is_some() =>
            {
                Some(Found::word(Sense::Link(Link::To), true))
            }
            // "Hussars 2 E2".
            _ if number == 2
                && (matches!(next, Sense::Square(_)) || self.is_a_place(self.at + 1))
                && self.is_after_another_unit() =>
            {
                Some(Found::word(Sense::Link(Link::To), true))
            }
            // "Sheldon 2 the crossroads".
            Sense::Article if number == 2 && !self.starts_part() && self.last_verb.is_none() => {
                Some(Found::word(Sense::Link(Link::To), true))
            }
            _ => None,
        }
    }

    fn is_after_a_determiner(&self) -> bool {
        self.at > 0 && self.tokens[self.at - 1].is_word(&["last", "my", "our", "those", "these"])
    }

    /// Whether the word before names a unit, and not the one with this number 2.
    fn is_after_another_unit(&self) -> bool {
        match self.before {
            Sense::Troops(troops, _) => !self.is_worn_by(2, troops),
            // "Rifles up 2 F4".
            Sense::Direction(Direction::Up | Direction::Down) => {
                !self.tokens[..self.at].iter().any(Token::is_in_figures)
            }
            Sense::Unknown => {
                let things = self.things_called(self.at - 1);
                let is_other = |&(thing, _): &(usize, usize)| {
                    self.names.things[thing].number.is_some_and(|number| number != 2)
                };
                !things.is_empty() && things.iter().all(is_other)
            }
            _ => false,
        }
    }

    /// Whether any such troops have this number.
    fn is_worn_by(&self, number: u32, troops: &[Troop]) -> bool {
        let mut wearers = self.names.things().filter(|thing| thing.number == Some(number));
        wearers.any(|thing| thing.troop.is_some_and(|troop| troops.contains(&troop)))
    }

    /// What dictation makes of "to", "four", "one" and "their".
    pub(super) fn slip(&self, next: Sense) -> Option<Found> {
        if self.tokens[self.at].is_word(&["to", "too"])
            && self.next_word_is(&["squares", "spaces", "paces"])
            && matches!(self.before, Sense::Direction(_))
        {
            return Some(Found { sense: Sense::Distance(2), length: 2, is_loose: true });
        }

        let is_unit_wanted = self.before == Sense::Numbered
            || self.starts_part()
                && matches!(next, Sense::Direction(_) | Sense::Verb(_, Tense::Base));
        let sense = match self.tokens[self.at].text.as_str() {
            "too" if self.next_is_a_name(1) => Sense::Link(Link::To),
            "too" if Self::ends_part(next) => Sense::Manner(Manner::Likewise),
            "won" if self.before == Sense::Numbered || next == Sense::Measure => Sense::Number(1),
            "to" | "too"
                if self.before == Sense::Numbered
                    && matches!(next, Sense::Verb(..) | Sense::Direction(_))
                    && self.tokens[self.at - 1].is_word(&["company", "number"])
                    && !self.tokens[..self.at].iter().any(|token| {
                        matches!(token.kind, TokenKind::Ordinal(_) | TokenKind::Number(_))
                            || token.is_word(&["the", "my"])
                    }) =>
            {
                Sense::Number(2)
            }
            "for" | "fore" if is_unit_wanted => Sense::Number(4),
            "tree" | "free" if is_unit_wanted && self.before == Sense::Numbered => Sense::Number(3),
            "ate" if is_unit_wanted => Sense::Number(8),
            "there" if matches!(next, Sense::Troops(..)) => Sense::Their,
            _ => return None,
        };
        Some(Found::word(sense, true))
    }

    pub(super) fn is_a_place(&self, at: usize) -> bool {
        self.things_called(at)
            .iter()
            .any(|&(thing, _)| self.names.things[thing].kind == Kind::Place)
    }
}
