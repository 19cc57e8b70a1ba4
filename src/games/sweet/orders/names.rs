//! What a player can name: the units of both sides, the armies, and the places on the table.

use super::Order;
use super::check::with_parties;
use crate::games::sweet::state::View;
use crate::games::sweet::table::Side;
use crate::words::reader::{Kind, Names, Thing, Whose};

pub fn names(view: &View, earlier: &[Order]) -> Names {
    let field = with_parties(view, earlier);
    let whose = |side| if Some(side) == view.side { Whose::Ours } else { Whose::Theirs };

    let mut names = Names::default();
    names.ground = Some(field.land.ground().clone());
    names.forward = view.side.map(Side::facing);

    for side in Side::BOTH {
        let army = &field.terms.armies[side];
        names.add(Thing::army(&army.seat, whose(side), &army.people));
    }
    for place in &field.terms.places {
        let thing = Thing::new(Kind::Place, Whose::Nobodys, place.square, &place.name);
        names.add(Thing { square: Some(place.square), ..thing });
    }

    for unit in field.units.values() {
        // A regiment's name means the regiment, not the parties that are named after it.
        let is_named_after_another = unit.name.starts_with("Party of") || unit.parent.is_some();
        names.add(Thing {
            square: unit.at(),
            army: Some(field.terms.armies[unit.side].seat.clone()),
            is_minor: is_named_after_another || !unit.exists(),
            is_in_all: unit.at().is_some(),
            ..Thing::numbered(Kind::Unit, whose(unit.side), unit.id, &unit.name, unit.troop)
        });
    }
    names
}
