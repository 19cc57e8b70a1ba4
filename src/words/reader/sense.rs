//! What a word or phrase can mean in an order.

use crate::board::{Facing, Square, Terrain, Troop};

/// What a clause asks for, whichever of its synonyms was typed. Each game decides what it means there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Verb {
    /// No verb was written, as in "3 to H4".
    Bare,
    Deploy,
    Move,
    Advance,
    Retreat,
    /// Where it is to go if it is beaten.
    RetreatLine,
    /// "Take the farm", "take the hussars to the farm".
    Take,
    Swap,
    Hold,
    /// "Leave 3 where it is", "leave the guns at Cheraw".
    Leave,
    Face,
    Follow,
    Pursue,
    /// Go to where a friend is, or to one place with him.
    Meet,
    Attack,
    Charge,
    Engage,
    Fire,
    Throw,
    Skirmish,
    HoldFire,
    ResumeFire,
    Defend,
    Open,
    Close,
    Limber,
    Unlimber,
    Split,
    /// Become one where they stand.
    Merge,
    Join,
    /// Take another into itself.
    Absorb,
    Give,
    Avoid,
    Fight,
    Besiege,
    Storm,
    Ally,
    BreakAlliance,
    /// The whole army leaves the field.
    Withdraw,
    StanceAttack,
    StanceHold,
    StanceDelay,
    ByMail,
    Tabletop,
    EitherWay,
    /// The referee is to fight a battle that was for the table.
    Dice,
    Confirm,
    Cancel,
    Repeat,
    /// What troops are there for: to guard, hide or watch. The order is only where they are to be.
    Guard,
    /// Something that soldiers do and no game of ours has, such as digging in.
    Unsupported,
}

impl Verb {
    pub fn is_motion(self) -> bool {
        use Verb::*;
        matches!(self, Bare | Deploy | Move | Advance | Retreat | Take)
    }

    pub(super) fn is_merger(self) -> bool {
        matches!(self, Verb::Merge | Verb::Join)
    }

    /// Whether talk is full of it.
    pub(super) fn is_everyday(self) -> bool {
        use Verb::*;
        matches!(self, Bare | Move | Deploy | Take | Leave | Give | Hold | Meet)
    }

    /// Whether both could be said of one act, as "fix bayonets" and "attack" can.
    pub(super) fn is_akin_to(self, other: Verb) -> bool {
        use Verb::*;
        const FAMILIES: &[&[Verb]] = &[
            &[Charge, Attack],
            &[Attack, Storm],
            &[Take, Storm],
            &[Move, Advance, Take, Deploy],
            &[Move, Retreat],
            &[Merge, Join],
            &[Hold, Leave, Defend],
        ];
        let is_pair = |family: &&[Verb]| family.contains(&self) && family.contains(&other);
        self == other && !matches!(self, Fire | Face | Bare) || FAMILIES.iter().any(is_pair)
    }

    /// Whether a name straight after it, or after its subject, is its object.
    pub(super) fn takes_object(self) -> bool {
        use Verb::*;
        !matches!(
            self,
            Bare | Deploy
                | Move
                | Advance
                | Retreat
                | Face
                | HoldFire
                | ResumeFire
                | Open
                | Close
                | Limber
                | Unlimber
        )
    }

    /// Whether it is a whole order with nothing but its subject.
    pub(super) fn can_stand_alone(self) -> bool {
        use Verb::*;
        matches!(
            self,
            Hold | HoldFire
                | ResumeFire
                | Open
                | Close
                | Limber
                | Unlimber
                | Avoid
                | Fight
                | Besiege
                | Storm
                | Advance
                | Retreat
                | Cancel
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub(super) enum Tense {
    Base,
    /// "Moves".
    Present,
    /// "Moving".
    Gerund,
    Past,
}

/// The word that ties a name or a square to its verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Link {
    None,
    To,
    /// Also "in", "on" and "against".
    At,
    Via,
    From,
    Of,
    With,
    Under,
    Behind,
    Before,
    Beside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
    Left,
    Right,
    /// Forward, or else toward the top of the map.
    Up,
    Down,
    Around,
    Compass(Facing),
    /// North or south, then east or west.
    Diagonal(Facing, Facing),
}

/// A word that says how an order is to be carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// A deployment for a melee, by its canonical name.
    Formation(&'static str),
    Forced,
    AtWill,
    /// As far as it can go.
    AllTheWay,
    /// "A bit", which says enough only of one unit's step.
    Somewhat,
    /// At the men of a gun, and not the piece.
    AtTheCrew,
    /// "Where it is".
    InPlace,
    /// "7 left", of a unit's strength.
    Remaining,
    /// "At all costs".
    ToTheLast,
    /// "As well", which repeats the order before.
    Likewise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Attacked,
    Outnumbered,
    NotOutnumbered,
    Beaten,
    /// When a force that is due takes the field.
    Arrived,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Terrain(&'static [Terrain]),
    Breastworks,
    Fort,
}

/// How much a word for troops says by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// "Cavalry", "guns": every unit of the kind.
    Every,
    /// "Gun", "general": one of them.
    One,
    /// "Dragoons": the unit of that name, or failing one, the kind.
    Named,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    One,
    Plural,
    All,
    Rest,
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
pub(super) enum Sense {
    Verb(Verb, Tense),
    Link(Link),
    Direction(Direction),
    Manner(Manner),
    Condition(Condition),

    // The words of a noun phrase. Tagging makes one `Noun` of them.
    Troops(&'static [Troop], Scope),
    /// "Regiment", "men".
    Unit(Quantity),
    /// "Number", "company": a number after it is a unit's.
    Numbered,
    Quantifier(Quantity),
    Feature(Feature),
    Title,
    /// "Lone", "party": a detached part of a unit.
    Detached,
    Nearest,
    Article,
    Our,
    Their,
    /// "Enemy", which is also a noun.
    Enemy,
    /// An index into the line's nouns.
    Noun(usize),

    Number(u32),
    Square(Square),
    /// So many squares, or so many times.
    Distance(u32),
    /// So many men.
    Count(u32),
    Measure,
    Inches,
    /// "Called": what follows is a new name.
    Naming,
    NewName,

    And,
    Then,
    But,
    Or,
    Except,
    /// "So": a fresh start in mid-sentence.
    So,
    /// What follows only gives a reason.
    Because,
    If,
    Unless,
    Comma,
    Colon,
    Stop,
    QuestionMark,
    /// "No wait", "make that".
    Correction,
    /// "Sorry", "actually", which may or may not begin a correction.
    Apology,

    We,
    You,
    /// "He", "they".
    They,
    /// "It", "them".
    It,
    There,
    Not,
    /// "Will", "must", "should".
    Modal,
    /// "Can", "do": at the start of a sentence it asks.
    Auxiliary,
    /// "Want", "let", "please": what follows is wanted, whatever its form.
    Want,
    Be,
    Have,
    /// "Looks", "knows": the sentence tells how things are.
    Stative,
    Past,
    /// "Probably", "wish", "next game": not meant for now.
    Hypothetical,
    /// "Maybe": meant, perhaps.
    Doubt,
    Says,
    /// "What", "how".
    Asking,
    /// Praise, greetings and farewells.
    Social,
    /// An everyday word that says nothing about the order.
    Filler,
    Unknown,
}

impl Sense {
    pub fn verb(self) -> Option<Verb> {
        match self {
            Sense::Verb(verb, _) => Some(verb),
            _ => None,
        }
    }

    /// Whether it points at something in the game.
    pub fn is_value(self) -> bool {
        use Sense::*;
        matches!(self, Noun(_) | Number(_) | Square(_) | Distance(_) | Count(_) | Direction(_))
    }

    /// Whether a clause is read as if it were not there.
    pub fn is_idle(self) -> bool {
        use Sense::*;
        matches!(
            self,
            Filler
                | Article
                | Our
                | Their
                | Modal
                | Auxiliary
                | Want
                | Be
                | Have
                | We
                | You
                | Measure
                | Social
                | Unknown
                | Stative
                | Asking
                | Title
                | Apology
        )
    }
}
