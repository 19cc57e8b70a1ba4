//! Finds the commands of every game in a line, such as "can I have two more days".

use self::Command::*;
use super::cues::Cued::Says;
use super::cues::{
    CLAIM_CUES, COURTESY, CUES, Cued, Fit, KEYWORDS, PADDING, STANCE_CUES, TABLE_CUES,
};
use super::index::{Index, first_word, phrases};
use super::mood::{Mood, Part};
use super::names::Topic;
use super::sense::{Sense, Verb};
use super::terms::{Tagged, Term};
use super::tokens::Token;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::LazyLock;

/// The most words that a `*` stands for.
const MAX_GAP: usize = 5;

/// What a player can say in any game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Ready,
    Preview,
    Suggest,
    Delegate,
    /// With the unit's key, or nothing for all.
    Cancel(Option<String>),
    /// The last step's orders again: for these units, or for all if there are none.
    Repeat(Vec<String>),
    Status,
    Resend,
    Help,
    Rules,
    Extend,
    /// The line may say until when.
    Away,
    /// The line says which.
    Timezone,
    Draw,
    Resign,
    Quit,
    Confirm,
    Yes,
    /// Something that a player cannot do, and why.
    Impossible(&'static str),
}

/// A phrase that was found in one part of a line.
#[derive(Clone, Debug)]
pub(super) struct Cue {
    /// Those of its whole part.
    pub tokens: Range<usize>,
    /// Its part names a unit or a square too.
    pub has_order: bool,
    pub cued: Cued,
    pub fit: Fit,
    pub is_loose: bool,
    /// Its part has other words too.
    pub is_padded: bool,
}

struct Pattern {
    words: &'static str,
    cued: Cued,
    fit: Fit,
    is_loose: bool,
    /// The one topic in which it counts, if it does not always.
    topic: Option<Topic>,
}

static PATTERNS: LazyLock<Index<Pattern>> = LazyLock::new(|| {
    // Of two phrases that fit as well, the later is taken.
    let dice = [Topic::Result, Topic::Claim].map(|topic| (TABLE_CUES, Some(topic)));
    let tables =
        [(STANCE_CUES, Some(Topic::Stance)), (CLAIM_CUES, Some(Topic::Claim)), (CUES, None)];
    let mut index = Index::with_capacity(1_200);

    for (cues, topic) in tables.into_iter().chain(dice) {
        for &(cued, fit, row) in cues {
            for (words, is_loose) in phrases(row) {
                for first in first_word(words).0.split('/') {
                    index.add(first, Pattern { words, cued, fit, is_loose, topic });
                }
            }
        }
    }
    index
});

pub(super) fn is_word_of_a_cue(word: &str) -> bool {
    PATTERNS.get(word).next().is_some()
}

/// How many tokens a pattern takes from the start of these, if it fits.
fn fitted(words: &str, tokens: &[&Token]) -> Option<usize> {
    match first_word(words) {
        ("", _) => Some(0),
        // A denial in the gap would turn the phrase round.
        ("*", rest) => {
            let longest = tokens.iter().take(MAX_GAP).take_while(|it| it.text != "not").count();
            (0..=longest).find_map(|gap| Some(gap + fitted(rest, &tokens[gap..])?))
        }
        (word, rest) => {
            let mut choices = word.as_bytes().split(|&byte| byte == b'/');
            tokens.first().filter(|token| choices.any(|word| token.text.as_bytes() == word))?;
            Some(1 + fitted(rest, &tokens[1..])?)
        }
    }
}

pub(super) fn cue_in(line: &Tagged<'_>, part: &Part) -> Option<Cue> {
    let terms = &line.terms[part.terms.clone()];
    let terms = &terms[terms.iter().rposition(|term| term.sense == Sense::Comma).unwrap_or(0)..];
    let span = terms.first()?.tokens.start..terms.last()?.tokens.end;
    let is_about_the_game = is_about_the_game(line, part);

    // "Stance: attack" is one phrase, though a colon parts it.
    let tokens: Vec<&Token> =
        line.tokens[span.clone()].iter().filter(|token| !token.is_mark()).collect();
    let found = (0..tokens.len()).flat_map(|start| {
        let patterns = PATTERNS.get(&tokens[start].text).collect_vec().into_iter().rev();
        let tokens = &tokens;
        patterns.filter_map(move |pattern| {
            Some((pattern, start..start + fitted(pattern.words, &tokens[start..])?))
        })
    });

    // The manual's own words are a command whatever else is called so, and "show me how 3 to H4
    // would look" is a command as well as an order.
    let is_exact =
        |pattern: &Pattern, at: &Range<usize>| !pattern.is_loose && at.len() == tokens.len();
    let allowed = found
        .filter(|(pattern, at)| {
            !is_about_the_game
                || pattern.cued == Says(&Preview) && pattern.fit == Fit::Asking
                || is_exact(pattern, at)
        })
        .filter(|(pattern, at)| is_meant(line, part, pattern, &tokens, at));
    let (pattern, at) = allowed.max_by_key(|(pattern, at)| {
        (pattern.words.split(' ').filter(|word| *word != "*").count(), !pattern.is_loose, at.len())
    })?;

    let is_padded = tokens
        .iter()
        .enumerate()
        .any(|(index, token)| !at.contains(&index) && !token.is_word(COURTESY));
    let has_details = matches!(pattern.cued, Says(Away | Timezone)) && at.start == 0;
    Some(Cue {
        tokens: span,
        has_order: is_about_the_game && !is_exact(pattern, &at),
        cued: pattern.cued,
        fit: pattern.fit,
        is_loose: pattern.is_loose || is_padded && !has_details,
        is_padded,
    })
}

/// The one command that a line has a keyword of.
pub(super) fn hinted_at(line: &Tagged<'_>) -> Option<&'static Command> {
    let is_there = |word| line.tokens.iter().any(|token| token.text == word);
    let hinted = KEYWORDS.iter().filter(|(_, words)| words.split(' ').any(is_there));
    hinted.map(|(command, _)| command).exactly_one().ok()
}

/// A part that names a unit or a square is no command.
fn is_about_the_game(line: &Tagged<'_>, part: &Part) -> bool {
    let terms = &line.terms[part.terms.clone()];
    let has = |words: &[&str]| terms.iter().any(|it| line.tokens[it.tokens.start].is_word(words));

    // "Away in Charlotte until the 9th" has names and numbers of its own, but no troops or squares.
    let is_on_the_field = |term: &Term| {
        matches!(term.sense, Sense::Square(_))
            || line.noun(term.sense).is_some_and(|noun| {
                noun.is_named
                    && noun.is_likely_ours(line.names)
                    && !line.tokens[term.tokens.start].is_in_figures()
                    && term.tokens.start < terms[terms.len() - 1].tokens.start
            })
    };
    let has_own_names = has(&["timezone", "zone", "deadlines", "times", "concede", "resign"])
        || has(&["away"])
            && (has(&["i", "we", "until", "till", "til"]) || !terms.iter().any(is_on_the_field));

    // In "a plan for my first move" no regiment is meant.
    let is_a_turn = |term: &Term| {
        line.tokens.get(term.tokens.end).is_some_and(|next| next.is_word(&["move", "turn", "go"]))
            && line.tokens[term.tokens.end - 1].is_word(&["first"])
    };

    !has_own_names
        && terms.iter().enumerate().any(|(at, term)| match term.sense {
            Sense::Square(_) | Sense::Manner(super::sense::Manner::Formation(_)) => true,
            Sense::Noun(_) if is_a_turn(term) => false,
            Sense::Noun(noun) => {
                let noun = &line.nouns[noun];
                let is_ours = noun.is_likely_ours(line.names);
                noun.is_named && (is_ours || line.names.topic == Topic::Orders)
                    || !noun.is_vague && noun.feature.is_none() && is_ours
            }
            Sense::Number(_) => {
                let next = terms.get(at + 1).map(|next| next.sense);
                let is_time = terms.get(at + 1).is_some_and(|next| {
                    line.tokens[next.tokens.start]
                        .is_word(&["day", "days", "week", "weeks", "hours", "more"])
                });
                let is_ordered = !is_time
                    && at > 0
                    && terms[at - 1].sense.verb().is_some()
                    && next.is_none_or(|next| !next.is_idle());
                is_ordered
                    || matches!(next, Some(Sense::Direction(_)))
                    || next.is_some_and(|next| next.verb().is_some())
                        && line.tokens[terms[at + 1].tokens.start].text != "march"
            }
            _ => false,
        })
}

fn is_meant(
    line: &Tagged<'_>,
    part: &Part,
    pattern: &Pattern,
    tokens: &[&Token],
    at: &Range<usize>,
) -> bool {
    static PADS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| PADDING.split_whitespace().collect());
    const NOT_NOW: &[&str] = &[
        "not",
        "never",
        "no",
        "might",
        "maybe",
        "perhaps",
        "probably",
        "was",
        "were",
        "had",
        "did",
        "nearly",
        "almost",
        "yesterday",
        "he",
        "she",
        "they",
        "nobody",
    ];

    if pattern.topic.is_some_and(|topic| topic != line.names.topic) {
        return false;
    }
    let mut others =
        tokens.iter().enumerate().filter(|(index, _)| !at.contains(index)).map(|(_, token)| *token);
    let is_question =
        part.mood == Mood::Question || part.mood == Mood::Doubtful && pattern.cued != Says(&Away);
    let is_dated = matches!(pattern.cued, Says(Away | Extend))
        && !line.tokens.iter().any(|token| token.text == "if");
    // A stance at the table is only ever for the case that it comes to the dice.
    let is_for_the_dice = line.names.table.is_some()
        && (pattern.words.starts_with("stance") || pattern.words.starts_with("dice *"));
    // In "square if we are charged, ready" the condition is the order's own.
    let earlier = &line.terms[..part.terms.start];
    let closes_an_order = pattern.cued == Says(&Ready)
        && earlier.iter().any(|term| matches!(term.sense, Sense::Condition(_)))
        && earlier.iter().any(|term| matches!(term.sense, Sense::Manner(_) | Sense::Verb(..)));
    let is_conditional = part.has_condition
        && !closes_an_order
        && !is_dated
        && !is_for_the_dice
        && (pattern.topic != Some(Topic::Stance)
            || matches!(pattern.cued, Cued::Order(Verb::StanceAttack | Verb::StanceHold))
            || pattern.cued == Cued::Order(Verb::StanceDelay)
                && line.tokens.iter().filter(|it| it.is_word(&["if", "otherwise"])).count() > 1);

    if matches!(pattern.fit, Fit::Whole | Fit::Weak) {
        let may_ask = matches!(
            pattern.cued,
            Says(Impossible(_) | Status | Help | Rules | Resend | Preview | Suggest)
        ) || at.len() > 2 && pattern.cued == Says(&Ready);
        // "Well done", and "the best I have done all game".
        let is_praise = at.start > 0
            && (tokens[at.start - 1].text == "well"
                || tokens[at.start - 1].text == "have"
                    && tokens.get(at.end).is_some_and(|next| next.is_word(&["all", "this"])));
        let is_thanks = tokens[..at.start].windows(2).any(|pair| {
            pair[0].is_word(&["thanks", "thx", "cheers", "ta", "you"]) && pair[1].text == "for"
        });
        let is_alone = line.terms.iter().enumerate().all(|(at, term)| {
            part.terms.contains(&at) || !term.sense.is_value() && term.sense.verb().is_none()
        });
        // "Stop" and "back" are commands only with nothing round them, and "you resign" is none.
        let is_bare = !matches!(
            pattern.words,
            "stop"
                | "back"
                | "back again/home/now"
                | "home again"
                | "pass"
                | "skip"
                | "map"
                | "deadline"
                | "update"
        ) || is_alone
            && tokens.len() <= 3
            && !others.clone().any(|token| token.is_word(&["all", "go", "turn", "the"]));
        // "The 52nd have had enough, so leave them where they are" is an order to them.
        let is_for_some = pattern.words.starts_with("leave them")
            && line.terms.iter().any(|it| line.noun_of(it.sense).is_some_and(|noun| noun.is_named));
        let is_addressed = tokens[..at.start].iter().any(|token| token.text == "you")
            && !tokens[..at.start].iter().any(|token| token.text == "thank");
        let is_asked = is_question
            && !(may_ask && part.mood == Mood::Doubtful)
            && !pattern.words.contains("when");
        return !is_asked
            && !is_conditional
            && !is_praise
            && !is_thanks
            && is_bare
            && !is_addressed
            && !is_for_some
            && others.all(|token| PADS.contains(token.text.as_str()));
    }

    let before = |words: &[&str]| tokens[..at.start].iter().any(|token| token.is_word(words));
    let is_foretold = before(&["will", "going", "if", "should", "when"])
        && !before(&["i", "we", "my", "our", "army"]);
    // In a stance, "he will attack" is the enemy's doing, and "let them come" is ours.
    let is_way = matches!(
        pattern.cued,
        Cued::Order(Verb::ByMail | Verb::Tabletop | Verb::EitherWay | Verb::Dice)
    );
    // "Greene must be mad to attack".
    let is_of_a_stranger = matches!(&line.terms[..], [who, must, ..]
        if who.sense == Sense::Unknown && must.sense == Sense::Modal && must.tokens.len() > 1)
        && !before(&["i", "we", "us"]);
    let is_others = pattern.topic == Some(Topic::Stance)
        && !is_way
        && !pattern.words.starts_with("let ")
        && (part.mood == Mood::Musing
            || part.mood == Mood::Past
            || is_foretold
            || is_of_a_stranger);
    let is_relative = tokens
        .iter()
        .any(|token| token.is_word(&["brother", "sister", "wife", "son", "friend", "opponent"]))
        && tokens[0].text == "my"
        && !matches!(pattern.cued, Says(Impossible(_)));
    // "Fall back on Albany" names no day of return.
    let is_retreat = pattern.cued == Says(&Away)
        && line.terms[part.terms.clone()].iter().any(|it| it.sense.verb() == Some(Verb::Retreat));
    // "We cannot play" may be about this battle alone, which wants a table.
    let is_about_the_table = pattern.cued == Says(&Away)
        && line.names.table.is_some()
        && tokens.last().is_some_and(|last| last.text == "play");
    let is_polite = |at: usize| {
        tokens[at + 1].is_word(&["i", "better"])
            || tokens[at].text == "might" && is_question
            || at > 0 && tokens[at - 1].is_word(&["can", "could", "may"]) && is_question
    };
    // What settles nothing by itself can follow any tale of woe.
    let is_harmless =
        matches!(pattern.cued, Says(Suggest | Preview | Help) | Cued::Order(Verb::Dice));
    let reach = if is_harmless { at.start.saturating_sub(3) } else { 0 };
    let is_hedged = (reach..at.start).any(|at| {
        tokens[at].is_word(NOT_NOW)
            && !is_polite(at)
            && !(pattern.words.starts_with("be ") && pattern.cued == Says(&Away))
    }) || others.any(|token| token.is_word(&["yesterday", "ago"]));
    // "I'll die before I resign", "why offer a draw".
    let is_spurned = (tokens[..at.start].iter().rfind(|token| !token.is_word(&["i", "we"])))
        .is_some_and(|token| token.is_word(&["before", "than", "why", "hell"]));
    (!is_question
        || pattern.fit == Fit::Asking
        || is_way && tokens[0].is_word(&["can", "could", "shall", "i"]))
        && !is_conditional
        && !is_hedged
        && !is_spurned
        && !is_others
        && !is_relative
        && !is_retreat
        && !is_about_the_table
        && !(part.mood == Mood::Past && matches!(pattern.cued, Says(Delegate | Resign | Quit)))
}

impl std::fmt::Display for Command {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Command::Cancel(unit) => write!(f, "cancel {}", unit.as_deref().unwrap_or("all")),
            Command::Repeat(units) if units.is_empty() => f.write_str("same again"),
            Command::Repeat(units) => write!(f, "{} same again", units.join(", ")),
            Command::Impossible(_) => Ok(()),
            other => f.write_str(&format!("{other:?}").to_lowercase()),
        }
    }
}
