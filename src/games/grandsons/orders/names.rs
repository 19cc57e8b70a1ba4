//! What a player can name: every army and company, and their own officer.

use super::OFFICER;
use crate::board::{Ground, Troop, UnitId};
use crate::games::grandsons::View;
use crate::words::reader::{Kind, Names, Thing, Whose};

pub fn names(view: &View) -> Names {
    let rug = &view.rug;
    let mut names = Names::default();
    names.ground = Some(Ground::open(rug.cols, rug.rows));

    for army in &rug.armies {
        let whose = if Some(army.coat) == view.reader { Whose::Ours } else { Whose::Theirs };
        let seat = Some(army.seat.clone());
        names.add(Thing::army(&army.seat, whose, &army.title));

        for company in rug.companies_of(army.coat) {
            let number = company.tag.number;
            let regiment = army.record_of(number).and_then(|record| record.draft.as_ref());
            let name = regiment.map_or("", |regiment| &regiment.name);
            let thing =
                Thing::numbered(Kind::Unit, whose, UnitId(number.into()), name, company.troop);
            let label = format!("{} {number}", army.seat.title());
            names.add(Thing { label, square: Some(company.square), army: seat.clone(), ..thing });
        }

        if whose == Whose::Ours {
            names.add(Thing {
                label: format!("the {OFFICER}"),
                troop: Some(Troop::Commander),
                square: army.officer.map(|officer| officer.square),
                army: seat,
                is_in_all: false,
                ..Thing::new(Kind::Unit, whose, OFFICER, "")
            });
        }
    }
    names
}
