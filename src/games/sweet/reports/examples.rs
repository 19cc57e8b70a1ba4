//! Orders that the reader could send right now, to show how they are written.

use super::voice::Voice;
use crate::board::Troop;
use crate::games::sweet::bots::{Body, Sketch};
use crate::games::sweet::orders::{self, Deployment, March, Order, Target};
use crate::games::sweet::state::View;
use crate::games::sweet::table::{Field, Load, Phase, Side, is_line};
use crate::games::sweet::turn::artillery;
use crate::page::Example;
use crate::words::{Line, Reading};

/// Each is read after those before it, and kept only if it is accepted.
pub fn for_side(view: &View, side: Side) -> Vec<Example> {
    let field = &view.field;
    let mut ideas = match field.phase {
        Phase::Deployment => for_deployment(field, side),
        _ => for_battle(&Sketch::new(field, side)),
    };
    let sealed = Order::Defend(vec![Deployment::Square, Deployment::Line]);
    ideas.push((
        sealed,
        "your secret answers to the next two charges; otherwise they are drawn by lot".into(),
    ));
    let mut sheet: Vec<Order> = Vec::new();
    let mut examples = Vec::new();
    for (order, meaning) in ideas {
        let is_fresh = !sheet.iter().any(|old| order.replaces(old));
        if is_fresh
            && matches!(
                orders::read(view, &sheet, &Line::new(&order.to_string())),
                Reading::Orders(_)
            )
        {
            examples.push(Example::new(&order, meaning));
            sheet.push(order);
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
            format!("start {} there instead of at {square}", Voice(field).unit(unit.id)),
        ))
    });
    ideas.collect()
}

fn for_battle(sketch: &Sketch<'_>) -> Vec<(Order, String)> {
    let (field, side) = (sketch.field, sketch.side);
    let voice = Voice(field);
    let ahead = |body: &Body| {
        let load = Load::of_body(field, &field[body.id]);
        body.square.toward(side.facing()).filter(|&to| {
            field.land.is_passable(to)
                && !sketch.crowd.is_hostile(side, to)
                && sketch.crowd.has_room(side, to, load)
        })
    };
    let troops =
        || sketch.own.iter().filter(|body| body.arm.is_some() && body.troop != Troop::Commander);
    let march = troops().filter(|body| is_line(body.troop)).chain(troops()).find_map(|body| {
        Some((
            Order::march(body.id, ahead(body)?),
            format!("march {}; a square further off takes more turns", voice.unit(body.id)),
        ))
    });
    let skirmish = troops().filter(|body| body.troop == Troop::Light).find_map(|body| {
        let march = March::Skirmish { to: ahead(body)?, back: body.square };
        Some((
            Order::Move(body.id, march),
            format!("{} step out, fire, and step back", voice.unit(body.id)),
        ))
    });
    let fire = sketch.own.iter().find_map(|body| {
        let target = artillery::marks(field, side, field[body.id].piece?).first()?.target?;
        Some((
            Order::Fire(body.id, Target::Unit(target)),
            format!("lay {} on {}", voice.unit(body.id), voice.unit(target)),
        ))
    });
    let charge = troops().rev().find_map(|body| {
        let foe = sketch
            .foes
            .iter()
            .find(|foe| body.reach.iter().any(|step| step.hostile && step.square == foe.square))?;
        let meaning = format!(
            "send {} into {}; or in line, flanking, column or square",
            voice.unit(body.id),
            voice.unit(foe.id)
        );
        Some((Order::charge(body.id, foe.id, Some(Deployment::Pincers)), meaning))
    });
    [march, skirmish, fire, charge].into_iter().flatten().collect()
}
