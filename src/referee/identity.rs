//! Decides whose word a mail is, and so what may be done with it.

use super::alerts::Topic;
use super::confirm::{self, Held};
use super::draft::{Draft, Reader};
use super::letter::Letter;
use super::party::{Party, TOP};
use super::rations::Ration;
use super::reading::Said;
use super::sitting::Sitting;
use super::{delivery, office};
use crate::board::Seat;
use crate::page::Block;
use crate::post::{Address, Content, Incoming, Kind, Unreadable};
use crate::store::{Purpose, SentMail};
use crate::words::Line;
use anyhow::Result;
use chrono::TimeDelta;

/// A mail with no key is answered from so many of its writer's games.
const MOST_GAMES_ANSWERED: u32 = 5;

pub(super) fn receive(sitting: &mut Sitting<'_>, mail: &Incoming) -> Result<()> {
    if mail.content == Content::Automatic || sitting.store.has_seen(&mail.fingerprint)? {
        return Ok(());
    }
    let stubs = mail.keys.iter().map(|key| sitting.store.stub(key.as_str()));
    let stub = stubs.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().next();
    let typed = match (&mail.content, &stub) {
        (Content::Letter(lines), _) => Ok(lines.as_slice()),
        (Content::Unreadable(why), _) => Err(*why),
        (Content::Bounce { failure: Some(why) }, Some((id, stub))) => {
            sitting.change.seen = Some(mail.fingerprint);
            return delivery::bounced(sitting, *id, stub, why);
        }
        (Content::Bounce { .. } | Content::Automatic, _) => return Ok(()),
    };
    let Some(from) = mail.from.as_ref().filter(|from| **from != sitting.config.our_address.address)
    else {
        return Ok(());
    };
    let stub = stub.map(|(_, stub)| stub);
    if stub.is_none() && !is_known(sitting, from)? {
        tracing::debug!("ignored a mail from {from}, who is in no game");
        return Ok(());
    }
    tracing::info!("mail from {from}");
    sitting.all_clear(&Topic::Mail(from.as_str()));
    sitting.change.seen = Some(mail.fingerprint);
    // A date from a clock that is wildly ahead would outrank every later correction.
    let date =
        mail.date.filter(|date| *date < sitting.now + TimeDelta::days(1)).unwrap_or(sitting.now);
    let mut held = Held { from: from.clone(), date, lines: typed.unwrap_or_default().to_vec() };
    let arrival = Arrival { forged: mail.forged, unreadable: typed.err() };

    if let Some(stub) = &stub
        && confirm::is_answered(stub, &held)
    {
        return confirm::release(sitting, stub, held, mail.forged);
    }
    if let Some(stub) = stub.as_ref().filter(|stub| confirm::is_half_answered(stub, &held)) {
        return confirm::ask_for_the_word(sitting, stub);
    }
    let had_decree = office::take_decree(sitting, &mut held, stub.is_some())?;
    match stub {
        Some(stub) if stub.party.is_some() => keyed(sitting, &stub, held, arrival, had_decree),
        _ if had_decree => Ok(()),
        _ => keyless(sitting, &held, arrival),
    }
}

#[derive(Clone, Copy)]
struct Arrival {
    forged: bool,
    unreadable: Option<Unreadable>,
}

fn is_known(sitting: &Sitting<'_>, address: &Address) -> Result<bool> {
    Ok(office::rank(sitting.config, address).is_some()
        || !sitting.store.parties_of(address.as_str(), 1)?.is_empty())
}

fn keyed(
    sitting: &mut Sitting<'_>,
    stub: &SentMail,
    held: Held,
    arrival: Arrival,
    had_decree: bool,
) -> Result<()> {
    let mut party = Party::load(sitting, stub.party.as_deref().unwrap_or_default())?;
    let writer = stub.seat.as_ref().and_then(|seat| party.people.player(seat));
    let is_own_key =
        writer.map_or(stub.address == held.from.as_str(), |player| player.writes_from(&held.from));
    if !is_own_key && party.people.players.iter().any(|player| player.writes_from(&held.from)) {
        return keyless(sitting, &held, arrival);
    }
    let is_trusted = is_own_key && !arrival.forged;
    if is_trusted {
        sitting.all_clear(&Topic::Recipient(held.from.as_str()));
    }
    match writer.map(|player| player.seat.clone()) {
        Some(seat) => {
            let letter = Letter::answering(sitting, &party, stub, seat, held)?;
            match arrival.unreadable {
                Some(why) if is_trusted => party.refuse(sitting, &letter, why)?,
                Some(_) => {}
                None if is_trusted => party.take_letter(sitting, &letter, had_decree)?,
                None => confirm::doubt(sitting, &party, &letter, arrival.forged)?,
            }
        }
        None if is_trusted && !had_decree => watcher(sitting, &mut party, &held)?,
        None => {}
    }
    party.save(sitting, sitting.now)
}

fn watcher(sitting: &mut Sitting<'_>, party: &mut Party, held: &Held) -> Result<()> {
    if !party.people.watchers.contains(&held.from) {
        return Ok(());
    }
    let says = |word: &str| held.lines.iter().any(|line| Line::new(line).words() == [word]);
    let reader = Reader::Watcher(&held.from);
    let text = if says("quit") {
        party.people.watchers.retain(|watcher| *watcher != held.from);
        "You will get no more reports of this game."
    } else if says("resend") || says("status") {
        return party.send_again(sitting, TOP, reader, Purpose::Reply, Vec::new());
    } else if party.games[TOP].allows(Ration::Chatter, held.from.as_str()) {
        "You are watching this game, so you have no orders to give. Write \"resend\" for the latest report, \
         or \"quit\" to get no more of them."
    } else {
        return Ok(());
    };
    sitting.post(party.draft(
        TOP,
        reader,
        (Kind::Notice, Purpose::Reply),
        "Watching",
        vec![Block::Lead(text.into())],
    ))
}

/// Nothing is obeyed; the writer gets their own reports to reply to.
fn keyless(sitting: &mut Sitting<'_>, held: &Held, arrival: Arrival) -> Result<()> {
    if arrival.forged || !is_known(sitting, &held.from)? {
        return Ok(());
    }
    let mut is_playing = false;
    for name in sitting.store.parties_of(held.from.as_str(), MOST_GAMES_ANSWERED)? {
        // A game that cannot be read must not keep its players from their others.
        let Ok(mut party) = Party::load(sitting, &name) else { continue };
        if party.is_over() {
            continue;
        }
        let own = party.people.players.iter().filter(|player| player.writes_from(&held.from));
        for seat in own.map(|player| player.seat.clone()).collect::<Vec<_>>() {
            is_playing = true;
            turn_away(sitting, &mut party, &seat, held, arrival)?;
        }
        party.save(sitting, sitting.now)?;
    }
    let asks_for_help = held.lines.iter().any(|line| Line::new(line).words() == ["help"]);
    let most_replies = if asks_for_help { 4 } else { 1 };
    if is_playing || sitting.replies_to(&held.from)? >= most_replies {
        return Ok(());
    }
    let mut blocks = vec![Block::Lead("You have no seat in a running game.".into())];
    blocks.extend(office::help(sitting.config, &held.from));
    sitting.post(Some(Draft::plain(
        &held.from,
        Kind::Notice,
        Purpose::Reply,
        if asks_for_help { "Help" } else { "Nothing was done" },
        blocks,
    )))
}

fn turn_away(
    sitting: &mut Sitting<'_>,
    party: &mut Party,
    seat: &Seat,
    held: &Held,
    arrival: Arrival,
) -> Result<()> {
    for index in party.current_for(seat) {
        let game = &mut party.games[index];
        let is_chatter = Said::read(&held.lines, game.table.order_entry(seat)).is_only_chatter();
        if !game.allows(if is_chatter { Ration::Chatter } else { Ration::Refusal }, seat.as_str()) {
            continue;
        }
        let why = "Your mail was not a reply to one of your own reports, so nothing in it was obeyed: anyone can \
                   put your address on a mail. Reply to this report instead.";
        let text =
            arrival.unreadable.map_or(why.to_owned(), |unreadable| format!("{unreadable} {why}"));
        let preface = vec![Block::Callout { title: "Not obeyed".into(), text }];
        if let Some(player) = party.people.player(seat) {
            party.send_again(sitting, index, Reader::Player(player), Purpose::Reply, preface)?;
        }
    }
    Ok(())
}
