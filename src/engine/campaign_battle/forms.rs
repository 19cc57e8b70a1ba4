//! Makes orders of what a commander writes about a war's battle: its stance, its way and its result.

use super::orders::{Order, Word, how_to_give_a_result, inner};
use super::{Phase, View};
use crate::board::{Engagement, Seat, Stance, UnitId};
use crate::engine::Battle;
use crate::words::reader::{
    Built, Clause, Kind, Link, Manner, Names, Thing, Topic, Unfit, Verb, Whose,
};

pub(super) fn names<G: Battle>(view: &View<G::View>, earlier: &[Order<G::Order>]) -> Names {
    let own = view.own.map(|(side, _)| side);
    let (mut names, topic) = match &view.phase {
        Phase::Tabletop(table) => {
            let is_claimed = table.claimant().is_some_and(|side| Some(side) != own);
            (rosters(&view.engagement, own), if is_claimed { Topic::Claim } else { Topic::Result })
        }
        Phase::ByMail | Phase::Bots | Phase::Agreed(_) => {
            (G::names(&view.battle, &inner(earlier)), Topic::Orders)
        }
        _ => (G::names(&view.battle, &inner(earlier)), Topic::Stance),
    };

    names.topic = topic;
    names
}

/// A result speaks of the war's regiments, whatever the battle's rules would make of them.
fn rosters(engagement: &Engagement, own: Option<usize>) -> Names {
    let mut names = Names::default();
    for (index, side) in engagement.sides.iter().enumerate() {
        let whose = if Some(index) == own { Whose::Ours } else { Whose::Theirs };
        names.add(Thing::army(&side.seat, whose, &side.title));

        for unit in &side.regiments {
            let thing = Thing::numbered(Kind::Unit, whose, unit.id, &unit.name, unit.troop);
            names.add(Thing { army: Some(side.seat.clone()), ..thing });
        }
    }
    names
}

pub(super) fn build<G: Battle>(
    view: &View<G::View>,
    earlier: &[Order<G::Order>],
    clause: &Clause<'_>,
) -> Built<Order<G::Order>> {
    let word = match clause.verb() {
        Verb::StanceAttack => Word::Stance(Stance::Attack),
        Verb::StanceHold => Word::Stance(Stance::Hold),
        Verb::StanceDelay => Word::Stance(Stance::Delay),
        Verb::ByMail => Word::ByMail,
        Verb::Tabletop => Word::Tabletop,
        Verb::EitherWay => Word::EitherWay,
        Verb::Confirm => Word::Confirm,
        Verb::Tie => Word::Result(None),
        _ if matches!(view.phase, Phase::Tabletop(_)) => result(&view.engagement, clause)?,
        _ => {
            let orders = G::build(&view.battle, &inner(earlier), clause)?;
            return Ok(orders.into_iter().map(Order::Battle).collect());
        }
    };

    if word == Word::Result(None) {
        clause.subject();
    }
    Ok(vec![Order::Word(word)])
}

fn result(engagement: &Engagement, clause: &Clause<'_>) -> Result<Word, Unfit> {
    const LINKS: &[Link] = &[Link::None, Link::From, Link::Of, Link::To, Link::At];
    let unclear = || Unfit::from(how_to_give_a_result(engagement));
    let is_party = |thing: &Thing| thing.army.is_some();
    let is_unit = |thing: &Thing| thing.kind == Kind::Unit;

    if let Some(count) = clause.count() {
        // In "I lost two riflemen" the subject only says whose they were.
        let subject = clause.subject();
        let is_theirs =
            |thing: &Thing| is_unit(thing) && subject.is_none_or(|it| it.army == thing.army);
        let unit = subject
            .filter(|it| is_unit(it))
            .or_else(|| clause.thing(LINKS, is_theirs))
            .ok_or_else(unclear)?;

        let (id, figures) = strength(engagement, unit).ok_or_else(unclear)?;
        let lost = if clause.manner(Manner::Remaining) {
            figures.checked_sub(count).ok_or_else(unclear)?
        } else {
            count
        };
        return Ok(Word::Lost(lost, id));
    }

    let party = clause.subject().or_else(|| clause.thing(LINKS, is_party)).ok_or_else(unclear)?;
    let side = party.army.as_ref().map(Seat::side);
    let other =
        engagement.sides.iter().map(|it| it.seat.side()).find(|it| Some(it) != side.as_ref());
    let is_army = party.kind == Kind::Army || party.troop == Some(crate::board::Troop::Commander);

    match clause.verb() {
        Verb::Win | Verb::Beat if is_army => {
            clause.any_party(|thing| thing.army != party.army);
            Ok(Word::Result(side))
        }
        Verb::Lose | Verb::Destroyed if party.kind == Kind::Army && !clause.has_object(is_unit) => {
            clause.any_party(|thing| thing.army != party.army);
            Ok(Word::Result(other))
        }
        Verb::Destroyed => {
            let unit = if is_unit(party) { Some(party) } else { clause.thing(LINKS, is_unit) };
            let (id, figures) =
                unit.and_then(|unit| strength(engagement, unit)).ok_or_else(unclear)?;
            Ok(Word::Lost(figures, id))
        }
        _ => Err(unclear()),
    }
}

fn strength(engagement: &Engagement, unit: &Thing) -> Option<(UnitId, u32)> {
    let mut regiments = engagement.sides.iter().flat_map(|side| &side.regiments);
    regiments.find(|it| it.id == unit.id()).map(|it| (it.id, it.figures))
}
