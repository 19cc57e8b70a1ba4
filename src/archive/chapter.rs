//! One step of a game, as one audience may read it.

use super::illustrations::{PictureUrls, map_url, markup};
use super::retelling::{forget_the_map, retell};
use super::{card, cast};
use crate::board::{Audience, Coat, Seat};
use crate::engine::{Input, Official, Origin, Record, Step, StepReport};
use crate::page::{Block, Map};
use askama::Template;

#[derive(Template)]
#[template(path = "archive/chapter.html", whitespace = "minimize")]
pub(super) struct Chapter<'a> {
    pub number: u32,
    pub moment: &'a str,
    pub summary: &'a str,
    pub is_umpires: bool,
    /// Who took this step back, if anybody did.
    pub undone_by: Option<Official>,
    pub maps: &'a [Map],
    /// What happened away from the field just before this step, such as a change of player.
    pub asides: Vec<String>,
    /// The same for what has happened since, if this is the last step.
    pub postscripts: Vec<String>,
    pub dispatch: Vec<Block>,
    pub forces: Vec<Block>,
    pub dice: &'a [Block],
    pub orders: Vec<SeatOrders<'a>>,
    pictures: PictureUrls<'a>,
}

pub(super) struct SeatOrders<'a> {
    seat: &'a Seat,
    coat: Option<Coat>,
    lines: Vec<&'a str>,
}

/// The audience that a game is shown to by default: everything once it is over, else what is public.
pub(super) fn widest_audience(record: &Record) -> Audience {
    if record.verdict.is_some() { Audience::Hindsight } else { Audience::Public }
}

/// Each step that has a report for this audience, with that report.
pub(super) fn step_reports<'a>(
    record: &'a Record,
    audience: &Audience,
) -> impl DoubleEndedIterator<Item = (&'a Step, &'a StepReport)> {
    record.steps.iter().filter_map(move |(_, step)| Some((step, step.page(audience)?)))
}

/// The chapters that tell of an umpire's acts.
pub(super) fn umpires<'c, 'a>(chapters: &'c [Chapter<'a>]) -> Vec<&'c Chapter<'a>> {
    chapters.iter().filter(|chapter| chapter.is_umpires).collect()
}

/// The main map of the last step that has one.
pub(super) fn last_map<'a>(record: &'a Record, audience: &Audience) -> Option<&'a Map> {
    step_reports(record, audience).rev().find_map(|(_, report)| report.maps.first())
}

impl<'a> Chapter<'a> {
    pub(super) fn all(
        record: &'a Record,
        audience: &Audience,
        pictures: PictureUrls<'a>,
    ) -> Vec<Self> {
        let mut chapters = Vec::new();
        // An audience may have no report of the very step that a change of player followed.
        let mut previous = 0;
        let mut untold_orders = Vec::new();

        let is_battle = matches!(record.origin, Origin::Battle { .. });
        let reports: Vec<_> = step_reports(record, audience).collect();
        for (index, &(step, report)) in reports.iter().enumerate() {
            if is_battle && is_repeated_prelude(&reports, index) {
                untold_orders = known_orders(record, step, audience);
                continue;
            }

            let mut chapter = Self::new(record, step, report, audience, pictures);
            chapter.asides = cast::changes_after(record, previous..step.number);
            chapter.prepend_orders(std::mem::take(&mut untold_orders));
            chapters.push(chapter);
            previous = step.number;
        }

        if let Some(last) = chapters.last_mut() {
            last.postscripts = cast::changes_after(record, previous..u32::MAX);
        }
        chapters
    }

    fn new(
        record: &'a Record,
        step: &'a Step,
        report: &'a StepReport,
        audience: &Audience,
        pictures: PictureUrls<'a>,
    ) -> Self {
        let mut dispatch = retell(&report.dispatch, &report.summary);
        if report.maps.first().and_then(|map| map_url(map, pictures)).is_none() {
            forget_the_map(&mut dispatch);
        }
        dispatch.extend(record.proclamations(step.number));

        let undoing = record.undone_by(step.number).and_then(|it| it.intervention.as_ref());

        Chapter {
            number: step.number,
            moment: &report.moment,
            summary: &report.summary,
            is_umpires: step.intervention.is_some(),
            undone_by: undoing.map(|undoing| undoing.by),
            maps: &report.maps,
            asides: Vec::new(),
            postscripts: Vec::new(),
            dispatch,
            forces: retell(&report.forces, &report.summary),
            dice: &report.dice,
            orders: known_orders(record, step, audience),
            pictures,
        }
    }

    fn prepend_orders(&mut self, earlier: Vec<SeatOrders<'a>>) {
        for mut given in earlier {
            match self.orders.iter().position(|later| later.seat == given.seat) {
                Some(index) => {
                    let lines = &mut self.orders[index].lines;
                    given.lines.retain(|line| !lines.contains(line));
                    given.lines.append(lines);
                    *lines = given.lines;
                }
                None => self.orders.push(given),
            }
        }
    }

    pub(super) fn title(&self) -> String {
        let undone = if self.undone_by.is_some() { " (undone)" } else { "" };
        format!("{}{undone}", self.moment)
    }

    fn picture(&self, map: &Map) -> String {
        self.markup(&[Block::Map(map.clone())])
    }

    fn markup(&self, blocks: &[Block]) -> String {
        markup(blocks, self.pictures)
    }
}

/// Whether this step only hands a battle to the dice. Its report then repeats the opening, and the
/// next one has all its news.
fn is_repeated_prelude(reports: &[(&Step, &StepReport)], index: usize) -> bool {
    let (step, report) = reports[index];
    let Some(&(next, sequel)) = reports.get(index + 1) else { return false };

    let is_idle = step.input.is_some() && step.events.is_empty();
    let is_repeated = reports[..index]
        .iter()
        .any(|(_, earlier)| earlier.moment == report.moment && earlier.summary == report.summary);
    let is_told_next = report.dispatch.iter().all(|block| sequel.dispatch.contains(block));
    is_idle && is_repeated && is_told_next && !next.events.is_empty()
}

fn known_orders<'a>(record: &Record, step: &'a Step, audience: &Audience) -> Vec<SeatOrders<'a>> {
    let Some(Input::Orders(orders)) = &step.input else { return Vec::new() };

    let known = orders.iter().filter(|(seat, _)| audience.is_privy_to(seat));
    let known = known.map(|(seat, orders)| SeatOrders {
        seat,
        coat: cast::coat(record, seat),
        lines: orders.iter().map(|order| order.line.as_str()).collect(),
    });
    known.collect()
}
