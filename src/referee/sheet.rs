//! One seat's mails for one step, and the orders that they add up to.

use crate::engine::OrderEntry;
use crate::page::Block;
use crate::words::{Line, Mistake, Reading};
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

pub(super) const GRACE: TimeDelta = TimeDelta::minutes(10);

/// Beyond so many mails in a step, the older ones are boiled down to their orders.
const MOST_NOTES: usize = 16;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Sheet {
    /// In order of their Date, which need not be the order that they came in.
    notes: Vec<Note>,
    /// When the seat is complete and out of grace; nothing while it is not complete.
    pub settles_at: Option<DateTime<Utc>>,
    /// A receipt is due, and this is what it must add to the orders.
    pub receipt: Option<Vec<Block>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Note {
    pub date: DateTime<Utc>,
    pub lines: Vec<Written>,
    /// It came while the seat was not awaited, so it completes nothing and holds nothing.
    pub early: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Written {
    /// A line for the game to read, which may prove a mistake.
    Order(String),
    /// The words that name a unit, or "all".
    Cancel(String),
    Ready,
    Preview,
    Delegate,
    /// A mistake that the referee found.
    Slip(String, Mistake),
}

pub(super) struct Tally {
    pub desk: Box<dyn OrderEntry>,
    /// Each open mistake and its line.
    pub mistakes: Vec<(String, Mistake)>,
    /// Early orders that events have overtaken.
    pub lapsed: Vec<(String, Mistake)>,
    /// The units that the player has given orders to.
    pub units: Vec<String>,
    pub delegated: bool,
    pub previewing: bool,
    pub ready: bool,
    answered: bool,
}

impl Sheet {
    pub fn is_blank(&self) -> bool {
        self.notes.is_empty()
    }

    pub fn add(&mut self, note: Note, clean: &dyn OrderEntry, now: DateTime<Utc>) {
        let place = self.notes.partition_point(|other| other.date <= note.date);
        self.notes.insert(place, note);
        if self.notes.len() > MOST_NOTES {
            self.boil_down(MOST_NOTES / 2, clean);
        }
        let tally = self.tally(clean);
        self.settles_at = tally.is_complete().then(|| if tally.ready { now } else { now + GRACE });
    }

    /// Keeps only the orders, for a later step that they will not complete.
    pub fn carry_over(&mut self, clean: &dyn OrderEntry) {
        self.notes.iter_mut().for_each(|note| note.early = true);
        self.boil_down(self.notes.len(), clean);
        self.notes.retain(|note| !note.lines.is_empty());
        self.settles_at = None;
    }

    fn boil_down(&mut self, count: usize, clean: &dyn OrderEntry) {
        let old: Vec<Note> = self.notes.drain(..count).collect();
        let Some(last) = old.last() else { return };
        let tally = Tally::of(&old, clean);
        let orders = tally.desk.orders().into_iter().map(Written::Order);
        let lines = orders.chain(tally.delegated.then_some(Written::Delegate)).collect();
        self.notes.insert(0, Note { date: last.date, lines, early: last.early });
    }

    pub fn tally(&self, clean: &dyn OrderEntry) -> Tally {
        Tally::of(&self.notes, clean)
    }
}

impl Tally {
    fn of(notes: &[Note], clean: &dyn OrderEntry) -> Tally {
        let mut tally = Tally {
            desk: clean.fork(),
            mistakes: Vec::new(),
            lapsed: Vec::new(),
            units: Vec::new(),
            delegated: false,
            previewing: false,
            ready: false,
            answered: false,
        };
        notes.iter().for_each(|note| tally.enter(note, clean));
        tally
    }

    /// Nothing has come that could be obeyed.
    pub fn is_silent(&self) -> bool {
        !self.answered && !self.previewing && self.desk.orders().is_empty()
    }

    pub fn is_complete(&self) -> bool {
        self.answered && self.mistakes.is_empty() && !self.previewing
    }

    fn enter(&mut self, note: &Note, clean: &dyn OrderEntry) {
        let says = |word: Written| !note.early && note.lines.contains(&word);
        let mut fresh = Vec::new();
        for written in &note.lines {
            match written {
                Written::Order(line) => match self.desk.read(&Line::new(line)) {
                    Reading::Orders(units) => {
                        self.answered |= !note.early;
                        self.mend(|about| about.is_none() || units.contains(about));
                        self.units.extend(units.into_iter().flatten());
                    }
                    Reading::Mistake(mistake) => fresh.push((line.clone(), mistake)),
                    Reading::Chatter => {
                        fresh.push((line.clone(), Mistake::new("This order no longer applies.")))
                    }
                },
                Written::Cancel(named) if named == "all" => {
                    (self.desk, self.units, self.delegated) = (clean.fork(), Vec::new(), false);
                    self.answered = false;
                    self.mend(|_| true);
                }
                Written::Cancel(named) => match self
                    .desk
                    .cancel(&named.split(' ').collect::<Vec<_>>())
                {
                    Some(unit) => {
                        self.units.retain(|ordered| *ordered != unit);
                        self.mend(|about| about.as_ref() == Some(&unit));
                    }
                    None => fresh
                        .push((format!("cancel {named}"), Mistake::new("You have no such unit."))),
                },
                Written::Slip(line, mistake) => fresh.push((line.clone(), mistake.clone())),
                Written::Ready | Written::Preview | Written::Delegate => {}
            }
        }
        if says(Written::Ready) || says(Written::Delegate) {
            self.answered = true;
            self.mend(|_| true);
        }
        self.delegated |= says(Written::Delegate);
        self.ready = says(Written::Ready);
        self.previewing = note.lines.contains(&Written::Preview);
        if note.early { &mut self.lapsed } else { &mut self.mistakes }.extend(fresh);
    }

    /// Closes the mistakes of earlier mails, by the unit that each was about.
    fn mend(&mut self, is_mended: impl Fn(&Option<String>) -> bool) {
        self.mistakes.retain(|(_, mistake)| !is_mended(&mistake.unit));
        self.lapsed.retain(|(_, mistake)| !is_mended(&mistake.unit));
    }
}
