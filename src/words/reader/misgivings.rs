//! Weighs whether a line only mentions its order: to ask about it, doubt it, refuse it, or put it in another's mouth.
//!
//! "9 to L4, bad idea" and "9 to L4, good luck lads" differ in words that mean nothing in an order.
//! `misgivings.tsv` gives weights to those words, their pairs and their kinds, as fitted to the test
//! corpus. It never makes an order.

use super::lexicon::entry_for;
use super::mood::Part;
use super::sense::{Sense, Tense};
use super::terms::{Tagged, Term};
use super::tokens::Token;
use super::weighing::{Signs, Weight, Weights, weights};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// From here on, a line is asked about and not obeyed.
const UNSURE: Weight = Weight(-16);

pub(super) const MENTIONED: &str = "This reads like a question, a doubt or a refusal, so I have not acted on it. \
                                    If you mean it, write it with no other words.";

/// It starts the name of each sign that only this table has.
pub const OF_MISGIVINGS: &str = "~";

/// Words are sorted into kinds, so that a rare one weighs as much as a common one.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
enum Kind {
    /// "Not", "never", "no".
    No,
    /// It turns down the order that follows it.
    Refusal,
    /// It takes back the order before it.
    Retraction,
    Doubt,
    /// It thinks badly of something.
    Verdict,
    /// Somebody who has no troops.
    Person,
}

const WORDS: [(Kind, &str); 5] = [
    (
        Kind::Refusal,
        "refuse refusal decline reject forbid forbade forbidden prohibit veto deny object oppose overrule scorn spurn disdain \
        doubt hesitate impossible unable unwilling reluctant loath hardly scarcely dnt dosent aint",
    ),
    (
        Kind::Retraction,
        "retract rescind revoke countermand annul void belay disregard ignore scratch scrub delete nevermind nvm kidding kiddin \
        joking joke jk jks sike psych unthinkable nah naw nope noo nooo noooo negative",
    ),
    (
        Kind::Doubt,
        "doubtful dubious unsure uncertain undecided unconvinced unlikely hesitant torn tempt toy ponder mull debate debatable \
        dither waver wonder contemplate consider idk dunno iffy meh hmm hmmm hmmmm umm ummm erm mayb maybe perhaps possibly \
        possibility sceptical skeptical wary uneasy nervous scared niggle regret rue thoughts",
    ),
    (
        Kind::Verdict,
        "mistake error blunder folly foolish foolhardy fool madness insane crazy daft dumb stupid silly idiotic rash reckless \
        risky unwise unsafe dangerous suicide suicidal trap waste pointless useless futile hopeless needless unnecessary premature \
        cowardly coward timid rubbish nonsense ridiculous absurd terrible awful dreadful disaster disastrous wrong bad worst worth \
        boring overrated overkill cheating babyish lame sus cringe dodgy nuisance scary",
    ),
    (
        Kind::Person,
        "dad daddy mum mummy mom mother father grandad granddad grandpa grandma granny gran nan nana wife husband son daughter \
        brother sister uncle aunt cousin nephew niece grandson granddaughter friend neighbour neighbor opponent chap guy lad bloke \
        fellow someone somebody book club example",
    ),
];

/// The words that go round those in a remark that has no topic but the order: "no, I don't think so".
const GLUE: &str = "a all am at be but can chance convinced course decided do does far good have haha i idea is it just like lol \
    looks makes move much now of oh only or plan probably really seems sense sir so sounds sure thank thanks that think this though \
    too turn very wait want was way well what will work would yes yet you actually absolutely certainly definitely";

/// A thumb down, a thinking face, a cross and a "no entry" sign.
const FROWNS: [char; 4] = ['\u{1f44e}', '\u{1f914}', '\u{274c}', '\u{1f6ab}'];

static KINDS: LazyLock<FxHashMap<&str, Kind>> = LazyLock::new(|| {
    let entries =
        WORDS.map(|(kind, words)| words.split_ascii_whitespace().map(move |it| (it, kind)));
    entries.into_iter().flatten().collect()
});

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| weights(include_str!("misgivings.tsv")));

impl Tagged<'_> {
    /// The commonest ways are not left to the weights, which a weighty order can outvote.
    pub fn plainly_mentions(&self) -> bool {
        self.starts_by_refusing() || self.ends_in_a_misgiving()
    }

    /// "I refuse to confirm", "no way we won", "too risky to attack".
    fn starts_by_refusing(&self) -> bool {
        let Some(first) = self.parts.first() else { return false };
        let has_order = self.cues()[0].is_some() || self.order_in(first).is_some();
        let terms = &self.terms[first.terms.clone()];
        let refuses = |term: &Term| {
            self.kind(term) == Some(Kind::Refusal)
                && term.sense.verb().is_none()
                && term.tokens.len() == 1
                || self.quote(&term.tokens).eq_ignore_ascii_case("no way")
        };

        let shrinks = |[one, two, three]: &[Token; 3]| {
            one.text == "too" && three.is_word(&["to", "for"])
                || one.text == "afraid" && two.text == "to"
        };
        let is_lead = |term: &&Term| !self.is_particular(term) && term.sense.verb().is_none();
        let lead = terms.iter().take_while(is_lead).last().map_or(0, |term| term.tokens.end);

        (has_order || self.parts.len() == 1)
            && (terms.iter().rev().skip(2).any(refuses)
                || self.tokens[..(lead + 1).min(self.tokens.len())].array_windows().any(shrinks))
    }

    /// "9 to L4, not yet", "ally blue no way", "I resign, only joking".
    fn ends_in_a_misgiving(&self) -> bool {
        let is_misgiving = |term: &Term| self.kind(term).is_some_and(|kind| kind != Kind::Person);
        let is_glue = |token: &Token| token.is_mark() || GLUE.split(' ').any(|it| it == token.text);
        let is_of_remark = |term: &&Term| {
            is_misgiving(term)
                || !self.is_particular(term) && self.tokens[term.tokens.clone()].iter().all(is_glue)
        };
        // A command's own phrase may be made of such words.
        let own_phrase =
            self.cues().last().and_then(Option::as_ref).is_some_and(|cue| !cue.is_padded);

        self.typed.ends_with(FROWNS)
            || !own_phrase && self.terms.iter().rev().take_while(is_of_remark).any(is_misgiving)
    }

    pub fn weighs_as_a_mention(&self) -> bool {
        let own = self.signs_of_misgivings();
        Weight(self.signs().look_up(&WEIGHTS).chain(own.look_up(&WEIGHTS)).sum()) >= UNSURE
    }

    /// Whether the line says no to something, so that to suggest its order might contradict it.
    pub fn has_refusal(&self) -> bool {
        self.typed.contains(FROWNS)
            || self.terms.iter().any(|term| {
                matches!(self.kind(term), Some(Kind::No | Kind::Refusal | Kind::Retraction))
            })
    }

    pub fn signs_of_misgivings(&self) -> Signs {
        let mut signs = Signs::new();
        let mut show = |what, one, other| signs.add(&[OF_MISGIVINGS, what, " ", one, " ", other]);

        let words = self.terms.iter().flat_map(|term| {
            let is_particular = self.is_particular(term);
            let tokens = if is_particular { &[][..] } else { &self.tokens[term.tokens.clone()] };
            tokens.iter().map(|token| token.text.as_str()).chain(is_particular.then_some("#"))
        });
        let mut before = "start";
        for word in words.chain(["end"]) {
            show("pair", std::mem::replace(&mut before, word), word);
        }

        let mut is_after_order = false;
        for (part, cue) in self.parts.iter().zip(self.cues()) {
            let terms = &self.terms[part.terms.clone()];
            let order = self.order_in(part);

            for (at, term) in terms.iter().enumerate() {
                let place = match order {
                    _ if cue.is_some() => "in a command",
                    Some((first, _)) if at < first => "leading",
                    Some((_, last)) if at > last => "trailing",
                    Some(_) => "inside",
                    None if is_after_order => "after",
                    None => "before",
                };
                show("sense", place, term.sense.into());

                if let Some(kind) = self.kind(term) {
                    show("kind", "anywhere", kind.into());
                    show("kind", place, kind.into());
                }
                if terms.get(at + 1).is_some_and(|next| self.is_somebody_elses(term, next)) {
                    show("kind", "anywhere", "another's");
                    show("kind", place, "another's");
                }
            }
            is_after_order |= cue.is_some() || order.is_some();
        }
        signs
    }

    /// Where in a part its order has its first word, and its last.
    fn order_in(&self, part: &Part) -> Option<(usize, usize)> {
        let terms = &self.terms[part.terms.clone()];
        let is_of_order = |term: &Term| self.is_particular(term) || term.sense.verb().is_some();
        let span = terms.iter().position(is_of_order).zip(terms.iter().rposition(is_of_order));
        span.filter(|_| !part.mood.is_talk())
    }

    /// Whether a term is one of those that differ from game to game.
    fn is_particular(&self, term: &Term) -> bool {
        match self.noun(term.sense) {
            Some(noun) => !noun.is_vague,
            None => {
                term.sense.is_value() || matches!(term.sense, Sense::Manner(_) | Sense::NewName)
            }
        }
    }

    fn kind(&self, term: &Term) -> Option<Kind> {
        let [.., Token { text, .. }] = &self.tokens[term.tokens.clone()] else { return None };
        match term.sense {
            Sense::NewName | Sense::Condition(_) => None,
            Sense::Not => Some(Kind::No),
            // "No sense", "no point".
            Sense::Because if self.tokens[term.tokens.start].text == "no" => Some(Kind::No),
            _ if text == "no" => Some(Kind::No),
            Sense::Noun(_) => None,
            _ if !term.is_loose => None,
            _ => entry_for(text, &KINDS),
        }
    }

    /// "Bob wants", "Dad confirmed", "Cruger will".
    fn is_somebody_elses(&self, who: &Term, next: &Term) -> bool {
        let is_another = matches!(who.sense, Sense::Unknown | Sense::They)
            || self.kind(who) == Some(Kind::Person)
            || self.class(who)[0] == "Theirs";
        let word = &self.tokens[next.tokens.start].text;
        let is_a_verb = matches!(next.sense, Sense::Verb(_, Tense::Present | Tense::Past))
            || matches!(next.sense, Sense::Modal | Sense::Auxiliary | Sense::Says | Sense::Past)
            || !next.sense.is_value() && word.ends_with('s');
        is_another && is_a_verb
    }
}
