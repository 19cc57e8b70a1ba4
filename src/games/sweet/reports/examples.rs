//! Orders that the reader could send right now, to show how they are written.

use super::naming::Namer;
use crate::board::Square;
use crate::board::Troop;
use crate::games::sweet::assessment::{Assessment, UnitModel};
use crate::games::sweet::orders::{self, Deployment, March, Order, Target};
use crate::games::sweet::state::View;
use crate::games::sweet::table::{Field, Load, Phase, Side, is_line};
use crate::games::sweet::turn::artillery;
use crate::page::Example;

/// Each is read after those before it, and kept only if it is accepted.
pub fn for_side(view: &View, side: Side) -> Vec<Example> {
    let field = &view.field;
    let mut ideas = match field.phase {
        Phase::Deployment => for_deployment(field, side),
        _ => for_battle(&Assessment::new(field, side)),
    };

    let sealed = Order::Defend(vec![Deployment::Square, Deployment::Line]);
    ideas.push((
        sealed,
        "your secret answers to the next two charges; otherwise they are drawn by lot".into(),
    ));

    let mut accepted: Vec<Order> = Vec::new();
    let mut examples = Vec::new();
    for (order, meaning) in ideas {
        let is_fresh = !accepted.iter().any(|old| order.replaces(old));
        if is_fresh && orders::check(view, &accepted, &order).is_ok() {
            examples.push(Example::new(&order, meaning));
            accepted.push(order);
        }
    }
    examples
}

fn for_deployment(field: &Field, side: Side) -> Vec<(Order, String)> {
    let army = &field.terms.armies[side];
    let mut taken: Vec<_> = field.present(side).map(|(_, square)| square).collect();
    let free = field.present(side).filter(|(unit, _)| !unit.fixed);
    let kinds = itertools::Itertools::unique_by(free, |(unit, _)| unit.troop);

    let ideas = kinds.take(2).filter_map(|(unit, square)| {
        let zone = army.zones.iter().flat_map(|zone| zone.squares());
        let open = zone.filter(|it| field.land.is_passable(*it) && !taken.contains(it));
        let at =
            open.min_by_key(|it| (it.row.abs_diff(square.row), it.col.abs_diff(square.col)))?;
        taken.push(at);
        Some((
            Order::Deploy(unit.id, at),
            format!("start {} there instead of at {square}", Namer(field).unit(unit.id)),
        ))
    });
    ideas.collect()
}

fn for_battle(assessment: &Assessment<'_>) -> Vec<(Order, String)> {
    let examples = [march(assessment), skirmish(assessment), fire(assessment), charge(assessment)];
    examples.into_iter().flatten().collect()
}

/// The units that fight with their own arms: not the artillery or the commander.
fn troops<'a>(assessment: &'a Assessment<'_>) -> impl DoubleEndedIterator<Item = &'a UnitModel> {
    assessment.own.iter().filter(|body| body.arm.is_some() && body.troop != Troop::Commander)
}

/// The square in front of a unit, if it could march there.
fn open_ahead(assessment: &Assessment<'_>, body: &UnitModel) -> Option<Square> {
    let Assessment { field, side, crowd, .. } = assessment;
    let load = Load::of_body(field, &field[body.id]);

    body.square.toward(side.facing()).filter(|&to| {
        field.land.is_passable(to)
            && !crowd.is_hostile(*side, to)
            && crowd.has_room(*side, to, load)
    })
}

fn march(assessment: &Assessment<'_>) -> Option<(Order, String)> {
    let mut line_first =
        troops(assessment).filter(|body| is_line(body.troop)).chain(troops(assessment));
    let (body, to) = line_first.find_map(|body| Some((body, open_ahead(assessment, body)?)))?;

    let unit = Namer(assessment.field).unit(body.id);
    Some((
        Order::march(body.id, to),
        format!("march {unit}; a square further off takes more turns"),
    ))
}

fn skirmish(assessment: &Assessment<'_>) -> Option<(Order, String)> {
    let mut light = troops(assessment).filter(|body| body.troop == Troop::Light);
    let (body, to) = light.find_map(|body| Some((body, open_ahead(assessment, body)?)))?;

    let order = Order::Move(body.id, March::Skirmish { to, back: body.square });
    Some((
        order,
        format!("{} step out, fire, and step back", Namer(assessment.field).unit(body.id)),
    ))
}

fn fire(assessment: &Assessment<'_>) -> Option<(Order, String)> {
    let (field, namer) = (assessment.field, Namer(assessment.field));
    let (id, target) = assessment.own.iter().find_map(|body| {
        let marks = artillery::marks(field, assessment.side, field[body.id].piece?);
        Some((body.id, marks.first()?.target?))
    })?;

    let meaning = format!("lay {} on {}", namer.unit(id), namer.unit(target));
    Some((Order::Fire(id, Target::Unit(target)), meaning))
}

fn charge(assessment: &Assessment<'_>) -> Option<(Order, String)> {
    let (id, foe) = troops(assessment).rev().find_map(|body| {
        let reaches = |square| body.reach.iter().any(|step| step.hostile && step.square == square);
        Some((body.id, assessment.foes.iter().find(|foe| reaches(foe.square))?.id))
    })?;

    let [chargers, enemy] = [id, foe].map(|id| Namer(assessment.field).unit(id));
    let meaning = format!("send {chargers} into {enemy}; or in line, flanking, column or square");
    Some((Order::charge(id, foe, Some(Deployment::Pincers)), meaning))
}
