//! The words of a result. It is told in the past tense, in words that are mere talk in an order.

use crate::words::reader::tokens::Token;
use itertools::Itertools;
use std::{collections::HashMap, sync::LazyLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Won,
    /// With nobody after it, its subject is the one who was beaten.
    Beat,
    Yielded,
    Draw,
    Lost,
    /// The noun, which never says who lost the battle.
    Losses,
    /// The losses are the other's, and not its subject's.
    Inflicted,
    Killed,
    Wounded,
    Unhurt,
    Destroyed,
    Captured,
    Escaped,
    /// Casualties, or a unit.
    Took,
    /// After a number: "7 left".
    Left,
    /// Before one: "down to 7".
    DownTo,
    Retreat,
    /// It tells of a result, and gives no figure that could be entered.
    Vague,
    Objection,

    /// These three are words only where a fort is stormed.
    Fort,
    Assault,
    Held,

    /// What strength is counted in.
    Measure,
    /// Before a unit's number.
    Numbered,
    Each,
    /// It adds nothing, except alone before a number, which may then be what is left.
    Has,
    From,
    To,
    By,
    /// It begins a remark on when or how.
    Aside,
    /// What follows did not happen, or not in this game.
    Hedge,
    Not,
    No,
    Correction,
    And,
    But,
    We,
    They,
    Our,
    Their,
    Filler,
}

use Word::*;

const PHRASES: &[(Word, &str)] = &[
    (
        Won,
        "won, win, wins, victory, victorious, winner, winners, victors, prevailed, triumphed, triumph, carried the day, \
        won the day, took the field, held the field, hold the field, has the field, have the field, kept the field, won the field, took it, took the day, \
        the day is, the day was, the field is, the field was, had the day, has the day, have the day, came out on top, came out ahead, had the better of it, edged it, goes to, went to, victory goes to, victory went to",
    ),
    (
        Beat,
        "beat, beats, beaten, defeated, defeat, defeats, thrashed, routed, trounced, crushed, hammered, whipped, licked, \
        bested, smashed, walloped, clobbered, drove off, driven off, saw off, repulsed, overcame",
    ),
    (
        Yielded,
        "lost it, laid down their arms, laid down arms, surrendered, conceded, capitulated, yielded",
    ),
    (
        Draw,
        "draw, drawn, drew, tie, tied, stalemate, honours even, honors even, called it even, call it even, dead heat, \
        inconclusive, indecisive, undecided, nobody won, no one won, no winner, neither side won, neither of us won, neither won, deadlock",
    ),
    (
        Lost,
        "lost, lose, loses, losing, down, minus, suffered, reduced by, down by, killed and wounded, killed or wounded, \
        dead and wounded, dead or wounded",
    ),
    (Losses, "losses, loss, casualties, casualty"),
    (Inflicted, "inflicted, caused, dealt"),
    (
        Killed,
        "killed, dead, deads, died, dies, fell, fallen, slain, slew, kia, shot dead, cut down, mortally wounded",
    ),
    (Wounded, "wounded, wia, injured, hurt, winged, took a wound"),
    (
        Unhurt,
        "unhurt, unharmed, unscathed, untouched, intact, no losses, no loss, no casualties, lost none, \
        lost nothing, lost nobody, lost no one, lost no men, none lost, nil, not hurt, not hit, not wounded, not killed, not dead",
    ),
    (
        Destroyed,
        "destroyed, all destroyed, all wiped out, wiped out, annihilated, eliminated, massacred, slaughtered, wrecked, cut to pieces, all dead, all killed, \
        all gone, all lost, lost everyone, lost everybody, lost all, lost every man, lost the lot, died to a man, \
        killed to a man, died to the last man",
    ),
    (
        Captured,
        "captured, capture, captures, taken, seized, taken prisoner, taken captive, made prisoner, a prisoner, \
        taken for ransom, held for ransom, all captured, all taken, all got captured, captured all, captured all of, \
        our prisoner, our prisoners, my prisoners, is prisoner, made prisoners, my prisoner, his prisoner, their prisoner",
    ),
    (Escaped, "escaped, got away, not captured, not taken, not destroyed, recaptured, retaken"),
    (Took, "took, carried, stormed"),
    (
        Left,
        "left, remain, remains, remaining, survived, survivors, surviving, standing, strong, remaining strength, \
        remaining strengths, final strength, final strengths, closing strength, closing strengths, strength now, strengths now, \
        strength after, strengths after, new strength, new strengths, current strength, current strengths",
    ),
    (DownTo, "down to, reduced to, left with, ended with, finished with, ended on, finished on"),
    (
        Retreat,
        "retreat, retreats, retreated, retreating, fall back, falls back, fell back, falling back, withdraw, withdraws, \
        withdrew, withdrawing, retire, retires, retired, retiring, flee, flees, fled, fleeing, pull back, pulls back, \
        pulled back, pulling back",
    ),
    (
        Vague,
        "half, third, quarter, most, percent, per cent, base, bases, stand, stands, hits, hit, prisoners, prisoner, \
        missing, broke, broken, shaken, flank, wing, centre, center, the right, the left, dozen, more, fewer, less, another, or, \
        overrun, overran, spiked, shattered, mauled, decimated, ridden down, rode down, bullet, wound, shot",
    ),
    (
        Objection,
        "wrong, incorrect, not right, not correct, not true, disagree, dispute, disputed, are off, is off, way off, not be right, not agree, \
        not accept, do not confirm, will not confirm, not what happened, not how it went",
    ),
    (
        Measure,
        "men, man, figures, figure, figs, fig, models, model, soldiers, troops, gunners, crew",
    ),
    (Numbered, "unit, units, number, nr, regiment"),
    (Each, "each, apiece"),
    (Has, "has, have, had, is, are, was, were, now"),
    (From, "from, of, off, out of, among"),
    (To, "to, for, towards, toward"),
    (By, "by"),
    (
        Aside,
        "in, at, on, during, after, before, when, while, with, because, against, over, under, despite, thanks to, as, \
        leading, holding, charging, defending, trying, covering",
    ),
    (
        Hedge,
        "if, unless, nearly, almost, would, should, could, might, may, will, shall, going to, hope, hopefully, wish, \
        expect, probably, possibly, maybe, perhaps, last time, last game, last year, next time, next game, historically, \
        history, usually, always, i drew it, i drew a, i drew my, i drew up, offer, offers, propose, suggest, accept, how about, what about, am lost, am so lost",
    ),
    (Not, "not, never, hardly"),
    (No, "no"),
    (Correction, "no way, i mean, i meant, make that, or rather, correction, sorry, oops"),
    (And, "and, plus, then, also, so, since"),
    (
        But,
        "but, though, although, however, except, except for, except that, apart from, other than",
    ),
    (We, "we, i, me, us, mine, ours"),
    (They, "they, he, she, him, them"),
    (Our, "our, my"),
    (Their, "their, his, her, your, enemy, opponent, other side"),
    (
        Filler,
        "the, a, an, it, this, that, am, been, be, being, got, did, do, result, results, \
        outcome, battle, game, day, fight, army, side, forces, ended, ended in, ended as, ended up, called it, call it, \
        in the end, at last, night fell, darkness fell, last night, yesterday, today, tonight, i am afraid, afraid, i think, i reckon, i believe, i make it, i would call it, i would say, i rule, i say, ruling, verdict, \
        forgot, forgotten, he is forgotten, he is left out, he has left out, he has forgotten, you have forgotten, i forgot, he forgot, she forgot, you forgot, forgot to say, i forgot to say, forgot to add, i forgot to add, ps, oh, actually, sorry to say, alas, well, ok, okay, \
        just, only, about, or so, around, some, approx, exactly, total, in total, in all, all told, altogether, whole, entire, \
        both, too, as well, again, very, quite, clear, close, narrow, decisive, major, minor, marginal, crushing, \
        complete, great, big, glorious, bloody, famous, resounding, pyrrhic, tactical, hard fought, fair and square, \
        to a man, to the last man, please, pls, thanks, agreed, agree, fair enough, nah, lol, who, i am sorry to say, i have the honour to report, i regret to report, \
        i grieve to report, i must add that, i must add, into the bargain, he is left off, he has left off, return, own, himself, myself, that one, this one, all right, alright, believe it or not, he is left that out, \
        he forgot to say, if i am beaten, if we are beaten, if beaten, if we lose, if i lose, loser, losers, the beaten side",
    ),
];

/// What a word means where a fort is stormed, if it has no other sense.
pub(super) fn at_a_storm(token: &Token) -> Option<Word> {
    Some(match token.text.as_str() {
        "fort" | "place" | "walls" | "works" | "fortress" | "castle" | "citadel" | "town"
        | "city" | "garrison" => Fort,
        "assault" | "attack" | "storm" | "storming" | "escalade" => Assault,
        "held" | "holds" | "failed" => Held,
        _ => return None,
    })
}

/// The longest phrase that these tokens start with, and how many they are.
pub(super) fn look_up(tokens: &[Token]) -> Option<(Word, usize)> {
    static BY_FIRST_WORD: LazyLock<HashMap<&str, Vec<(Word, &str)>>> = LazyLock::new(|| {
        let phrases = PHRASES.iter().flat_map(|(word, row)| row.split(", ").map(|it| (*word, it)));
        phrases.into_group_map_by(|(_, phrase)| phrase.split(' ').next().unwrap_or_default())
    });

    let phrases = BY_FIRST_WORD.get(tokens.first()?.text.as_str())?;
    let fitting = phrases.iter().filter_map(|&(word, phrase)| {
        let mut typed = tokens.iter();
        let fits = phrase.split(' ').all(|word| typed.next().is_some_and(|it| it.text == word));
        fits.then_some((word, tokens.len() - typed.len()))
    });
    fitting.max_by_key(|(_, length)| *length)
}

impl Word {
    /// Whether it is of the kind that only a result has.
    pub fn tells(self) -> bool {
        matches!(
            self,
            Won | Beat
                | Yielded
                | Draw
                | Lost
                | Losses
                | Inflicted
                | Killed
                | Wounded
                | Unhurt
                | Destroyed
                | Captured
                | Escaped
                | Left
                | DownTo
                | Retreat
        )
    }
}
