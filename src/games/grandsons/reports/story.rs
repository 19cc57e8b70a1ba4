//! What happened, army by army, with the reader's own dice beside it.

use super::dice::throws;
use super::wording::{full_name, hindrance, name, names, soldiers, verb};
use crate::games::grandsons::View;
use crate::games::grandsons::action::{Action, Hindrance};
use crate::games::grandsons::event::{Event, Shot, Strike};
use crate::games::grandsons::rug::{CompanyId, Departure, Rug};
use crate::page::Block;
use crate::scene::Coat;
use crate::words::{list, sentence};
use itertools::Itertools;
use std::cmp::Reverse;

/// The most fights whose dice are shown in the story itself.
const FIGHTS_WITH_DICE: usize = 3;

pub fn story(view: &View, events: &[Event]) -> Vec<Block> {
    let rug = &view.rug;
    let shown = weightiest(view.reader, events);
    let mut blocks = Vec::new();

    for part in events.chunk_by(|_, next| !matches!(next, Event::Go { .. })) {
        let mut lines = Vec::new();
        if let [Event::Go { army, .. }, ..] = part {
            blocks.push(Block::Heading(go_heading(rug, *army, &blocks)));
            let ride = part.iter().filter(|event| matches!(event, Event::Ride { .. }));
            let moves =
                ride.filter_map(|ride| line(rug, ride)).chain(marching(rug, part, false)).join(" ");
            lines.extend(Some(moves).filter(|moves| !moves.is_empty()));
        }

        for fight in part.chunk_by(|_, next| is_aftermath(next)) {
            let news = fight.iter().filter(|event| !matches!(event, Event::Ride { .. }));
            let told = news.filter_map(|event| line(rug, event)).join(" ");
            lines.extend(Some(told).filter(|told| !told.is_empty()));
            if shown.iter().any(|event| std::ptr::eq(*event, &fight[0])) {
                blocks.extend(lines.drain(..).map(Block::Paragraph));
                blocks.push(Block::Dice(throws(rug, &fight[0])));
            }
        }

        let retiring = marching(rug, part, true);
        lines.extend(
            (!retiring.is_empty()).then(|| format!("After firing, {}", retiring.join(" Then "))),
        );
        lines.extend(setbacks(view, part));

        if lines.is_empty() && matches!(blocks.last(), Some(Block::Heading(_))) {
            lines.push("Everybody stood still.".to_owned());
        }
        blocks.extend(lines.into_iter().map(Block::Paragraph));
    }

    blocks
}

fn go_heading(rug: &Rug, army: Coat, so_far: &[Block]) -> String {
    let title = &rug.army(army).title;
    match so_far.iter().any(|block| matches!(block, Block::Heading(_))) {
        _ if rug.settings.alternate => format!("What {title} did"),
        false => format!("{title} went first"),
        true => format!("Then {title}"),
    }
}

fn is_aftermath(event: &Event) -> bool {
    matches!(event, Event::FallBack { .. } | Event::OfficerRisk { .. })
}

/// The bloodiest fights, and of those the reader's own before any other.
fn weightiest(reader: Option<Coat>, events: &[Event]) -> Vec<&Event> {
    let weight = |event: &&Event| {
        let strikes = event.strikes();
        let own = strikes.iter().any(|strike| Some(strike.by.army) == reader);
        Reverse((own, strikes.iter().map(|strike| strike.kills).sum::<u8>()))
    };

    let fights = events.iter().filter(|event| !event.strikes().is_empty());
    fights.sorted_by_key(weight).take(FIGHTS_WITH_DICE).collect()
}

/// An army's moves and turns, either before or after each company's own shot. Companies that did
/// the same thing share a sentence.
fn marching(rug: &Rug, part: &[Event], after_firing: bool) -> Vec<String> {
    let did = |event: &Event| match *event {
        Event::Move { company, .. } => Some(("marched".to_owned(), company)),
        Event::Face { company, facing } => Some((format!("turned to face {facing}"), company)),
        Event::Limber { company, limbered: true } => {
            Some(("limbered up its gun".to_owned(), company))
        }
        Event::Limber { company, .. } => Some(("got its gun ready to fire".to_owned(), company)),
        _ => None,
    };

    let has_fired = |company: CompanyId, before: usize| {
        part[..before].iter().any(|event| matches!(event, Event::Fire(shot) | Event::Cannon(shot) if shot.strike.by == company))
    };

    let deeds = part.iter().enumerate().filter_map(|(at, event)| {
        did(event).filter(|(_, company)| has_fired(*company, at) == after_firing)
    });
    let told = grouped(deeds);
    told.map(|(did, tags)| format!("{} {did}.", names(rug, &tags))).collect()
}

/// Why some of the reader's own orders came to nothing.
fn setbacks(view: &View, part: &[Event]) -> Vec<String> {
    let skipped = part.iter().filter_map(|event| match *event {
        Event::Skip { company, action, why } if Some(company.army) == view.reader => {
            Some(((action, why), company))
        }
        _ => None,
    });

    let tell = |((action, why), tags): ((Action, Hindrance), Vec<CompanyId>)| {
        let why = sentence(&hindrance(&view.rug, why, "was"));
        format!("{} could not {}. {why}", names(&view.rug, &tags), verb(action))
    };
    grouped(skipped).map(tell).collect()
}

/// The companies that did each thing, in the order that the things first happened.
fn grouped<K: PartialEq>(
    pairs: impl Iterator<Item = (K, CompanyId)>,
) -> impl Iterator<Item = (K, Vec<CompanyId>)> {
    let mut groups: Vec<(K, Vec<CompanyId>)> = Vec::new();
    for (key, tag) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, tags)) => tags.push(tag),
            None => groups.push((key, vec![tag])),
        }
    }
    groups.into_iter()
}

pub fn line(rug: &Rug, event: &Event) -> Option<String> {
    let title = |coat: &Coat| &rug.army(*coat).title;
    let officer = |coat: &Coat| format!("The {} officer", rug.army(*coat).name());

    Some(match event {
        Event::Fire(shot) => volley(rug, shot, ["Bang! ", "", "Crack! ", ""]),
        Event::Cannon(shot) => volley(rug, shot, ["Boom! "; 4]),
        Event::Charge { attack, defence, .. } => charge(rug, attack, defence),
        Event::FallBack { company, to: Some(to), .. } => {
            format!("{} fell back to {to}.", name(rug, *company))
        }
        Event::FallBack { company, .. } => {
            format!("{} had to fall back, but could not.", name(rug, *company))
        }
        Event::Ride { army, joins: Some(number), .. } => {
            format!("{} joined company {number}.", officer(army))
        }
        Event::Ride { army, to, .. } => format!("{} rode to {to}.", officer(army)),
        Event::Dodge { army, to, .. } => {
            format!("{} galloped out of the way, to {to}.", officer(army))
        }
        Event::OfficerRisk { army, fell: true, .. } => {
            format!("{} was knocked off his horse!", officer(army))
        }
        Event::Offer { from, to } => format!("{} asked {} to be allies.", title(from), title(to)),
        Event::Alliance { between } => {
            format!("{} became allies!", list(between.iter().map(title)))
        }
        Event::Parting { by, from } => {
            format!("{} ended the alliance with {}.", title(by), title(from))
        }
        Event::Betrayal { by, of } => {
            format!("{} attacked {} and broke their alliance!", title(by), title(of))
        }
        Event::Out { army, how: Departure::Beaten } => {
            format!("{} is out of the game.", title(army))
        }
        Event::Out { army, how: Departure::Resigned } => format!("{} gave up.", title(army)),
        Event::Out { army, how: Departure::Withdrew } => {
            format!("{} marched away from the fight.", title(army))
        }
        _ => return None,
    })
}

fn volley(rug: &Rug, Shot { range, strike }: &Shot, noises: [&str; 4]) -> String {
    let variety = usize::from(strike.dice.iter().sum::<u8>());
    let (by, target) = (full_name(rug, strike.by), full_name(rug, strike.target));
    let how = match (strike.bonus_for.flank, range) {
        (true, _) => format!("fired into the flank of {target}"),
        (false, 1) => format!("fired at {target} from close up"),
        (false, _) => format!("took a long shot at {target}"),
    };

    let result = match (strike.kills, strike.left) {
        (0, _) if strike.dice.len() == 1 => "It missed.".to_owned(),
        (0, _) => ["Every shot missed.", "Nobody was hit."][variety % 2].to_owned(),
        (1, 0) => "Its last soldier fell!".to_owned(),
        (kills, 0) => format!("Its last {} fell!", soldiers(kills)),
        (kills, _) if variety % 3 == 0 => format!("Down went {}.", soldiers(kills)),
        (kills, _) => format!("{} fell.", soldiers(kills)),
    };

    let noise = if strike.kills > 1 { noises[variety % noises.len()] } else { "" };
    format!("{noise}{by} {how}. {result}")
}

fn charge(rug: &Rug, attack: &Strike, defence: &Strike) -> String {
    let (by, target) = (full_name(rug, attack.by), full_name(rug, attack.target));
    let flank = if attack.bonus_for.flank { " in the flank" } else { "" };
    let loss = |strike: &Strike| match (strike.kills, strike.left) {
        (0, _) => format!("{} lost nobody.", name(rug, strike.target)),
        (1, 0) => format!("{} lost its last soldier!", name(rug, strike.target)),
        (kills, 0) => format!("{} lost its last {}!", name(rug, strike.target), soldiers(kills)),
        (kills, _) => format!("{} lost {}.", name(rug, strike.target), soldiers(kills)),
    };

    format!("{by} charged {target}{flank}! {} {}", loss(attack), loss(defence))
}
