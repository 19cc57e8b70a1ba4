//! What the owner and the members can order by mail.

use super::confirm::{Held, Hold, question};
use super::decree::Override;
use super::draft::Draft;
use super::sitting::Sitting;
use super::{Every, HostCommand, NewGame, RefereeConfig, SeatAssignment, span};
use crate::page::{Block, Example};
use crate::post::{Address, Kind};
use crate::store::Purpose;
use crate::words::{free_name, list, sentence};
use anyhow::{Error, Result, ensure};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rank {
    Member,
    Owner,
}

pub(super) fn rank(config: &RefereeConfig, address: &Address) -> Option<Rank> {
    if config.owner.as_ref() == Some(address) {
        return Some(Rank::Owner);
    }
    config.members.contains(address).then_some(Rank::Member)
}

/// Takes the first decree out of a mail and asks for its confirmation. Says whether there was one.
///
/// In a reply to a game's mail, a line that names no game is left as the player's own.
pub(super) fn take_decree(
    sitting: &mut Sitting<'_>,
    held: &mut Held,
    is_reply: bool,
) -> Result<bool> {
    if rank(sitting.config, &held.from).is_none() {
        return Ok(false);
    }
    let found = (0..held.lines.len()).find_map(|start| {
        let (line, count) = unwrapped(&held.lines[start..]);
        Some((start..start + count, read(sitting, &held.from, &line, is_reply)?, line))
    });
    let Some((lines, decree, line)) = found else { return Ok(false) };
    held.lines.drain(lines);
    // A rehearsal finds what is wrong now, and not after a confirmation.
    if let Err(error) = decree.and_then(|decree| rehearse(sitting, decree)) {
        return refuse(sitting, &held.from, &line, error).map(|()| true);
    }
    let lines = vec![line];
    let blocks = question("Anyone can put your address on a mail, so this waits for your word. One such order is taken from each mail.".into(), &lines);
    let draft = Draft::plain(&held.from, Kind::Confirm, Purpose::Reply, "Please confirm", blocks);
    sitting.post(Some(draft.holding(&Hold::HostCommand(Held { lines, ..held.clone() }))?))?;
    Ok(true)
}

/// Carries out a decree that has been confirmed.
pub(super) fn enact(sitting: &mut Sitting<'_>, held: &Held) -> Result<()> {
    let line = held.lines.concat();
    let Some(decree) = read(sitting, &held.from, &line, false) else { return Ok(()) };
    match decree.and_then(|decree| rehearse(sitting, decree)) {
        Ok(decree) => {
            let done = vec![Block::Lead(decree.enact(sitting)?)];
            sitting.post(Some(Draft::plain(&held.from, Kind::Notice, Purpose::Reply, "Done", done)))
        }
        Err(error) => refuse(sitting, &held.from, &line, error),
    }
}

/// Hands a decree back if it works in a sitting that is then thrown away.
fn rehearse(sitting: &Sitting<'_>, decree: HostCommand) -> Result<HostCommand> {
    decree.enact(&mut Sitting::new(sitting.store, sitting.config, sitting.now)).map(|_| decree)
}

fn refuse(sitting: &mut Sitting<'_>, to: &Address, line: &str, error: Error) -> Result<()> {
    if super::is_passing(&error) {
        return Err(error);
    }
    let mut blocks = vec![Block::Mistake {
        line: line.to_owned(),
        why: sentence(&format!("{error:#}")),
        suggestion: None,
    }];
    blocks.extend(help(sitting.config, to));
    sitting.post(Some(Draft::plain(to, Kind::Notice, Purpose::Reply, "Nothing was done", blocks)))
}

/// The first line, with those that a mail program wrapped off a long "new", and how many that is.
fn unwrapped(lines: &[String]) -> (String, usize) {
    let goes_on = |(line, next): &(&String, &String)| {
        let is_cut = [",", " with", " and", " every"].iter().any(|end| line.ends_with(end));
        !next.is_empty()
            && (is_cut
                || next.to_lowercase().starts_with("every ")
                || (line.len() > 55 && Address::appears_in(next)))
    };
    let is_new = lines.first().is_some_and(|line| line.to_lowercase().starts_with("new "));
    let count = 1 + if is_new {
        lines.iter().tuple_windows().take(8).take_while(goes_on).count()
    } else {
        0
    };
    (lines.iter().take(count).join(" ").replace('\n', " "), count)
}

/// Nothing if the line is no decree at all.
fn read(
    sitting: &Sitting<'_>,
    from: &Address,
    line: &str,
    is_reply: bool,
) -> Option<Result<HostCommand>> {
    let rank = rank(sitting.config, from)?;
    let words = line
        .trim_start_matches(['-', '*', '\u{2022}'])
        .trim_end_matches(['.', '!'])
        .split_whitespace()
        .collect_vec();
    let (verb, rest) = words.split_first()?;
    let verb = verb.to_lowercase();
    if let [scenario, with, players @ ..] = rest
        && verb == "new"
        && with.eq_ignore_ascii_case("with")
    {
        let is_plausible =
            sitting.config.registry.built_in(scenario).is_ok() || Address::appears_in(line);
        return is_plausible
            .then(|| charter(sitting, from, scenario, players).map(HostCommand::New));
    }
    if rank != Rank::Owner
        || !["pause", "resume", "extend", "replace", "end"].contains(&verb.as_str())
    {
        return None;
    }
    // A game's name may have spaces in it.
    let is_game = |count: &usize| {
        sitting.store.game(&rest[..*count].join(" ")).is_ok_and(|game| game.is_some())
    };
    let unknown = (!is_reply && (1..=2).contains(&rest.len())).then_some(1);
    let count = (1..=rest.len().min(12)).rev().find(is_game).or(unknown)?;
    let (game, argument) = (rest[..count].join(" "), rest[count..].join(" "));
    let action = match verb.as_str() {
        "extend" => span(argument.trim_start_matches("by ")).map(Override::Extend),
        "replace" => argument.parse().map(Override::Replace),
        _ if !argument.is_empty() => return None,
        "pause" => Ok(Override::Pause),
        "resume" => Ok(Override::Resume),
        _ => Ok(Override::End),
    };
    Some(action.map(|action| HostCommand::Override { game, action }).map_err(Error::msg))
}

/// The writer takes the first seat, unless the list names them or fills the table.
fn charter(
    sitting: &Sitting<'_>,
    from: &Address,
    scenario: &str,
    words: &[&str],
) -> Result<NewGame> {
    let text = sitting.config.registry.built_in(scenario)?;
    let seats = sitting.config.registry.scenario(text)?.seating.seats;
    let (players, every) = match words.iter().position(|word| word.eq_ignore_ascii_case("every")) {
        Some(at) => (&words[..at], words[at + 1..].join(" ").parse().map_err(Error::msg)?),
        None => (words, Every::default()),
    };
    let players = players.join(" ").replace(" and ", ",").replace(';', ",");
    let mut named = players
        .split(',')
        .map(str::trim)
        .filter(|who| !who.is_empty())
        .map(str::to_owned)
        .collect_vec();
    for who in named.iter_mut().filter(|who| who.eq_ignore_ascii_case("me")) {
        *who = from.to_string();
    }
    let is_listed =
        named.iter().any(|who| Address::with_name(who).is_ok_and(|(_, address)| address == *from));
    if !is_listed && named.len() < seats.len() {
        named.insert(0, from.to_string());
    }
    ensure!(
        named.len() <= seats.len(),
        "that is too many players; {scenario} has the seats {}",
        list(&seats)
    );
    let players = seats
        .into_iter()
        .zip(&named)
        .map(|(seat, who)| SeatAssignment::new(seat, who).map_err(Error::msg));
    Ok(NewGame {
        name: free_name(&scenario.to_lowercase(), |name| {
            sitting.store.game(name).map(|game| game.is_some())
        })?,
        scenario: text.to_owned(),
        players: players.collect::<Result<_>>()?,
        every,
        settings: Vec::new(),
        watchers: Vec::new(),
        seed: None,
    })
}

/// What this address may order.
pub(super) fn help(config: &RefereeConfig, address: &Address) -> Vec<Block> {
    let Some(rank) = rank(config, address) else { return Vec::new() };
    let mut examples = vec![Example::new(
        "new SCENARIO with ADDRESS, ADDRESS every 3d",
        "start a game; you take the first seat, and \"bot\" can stand for an address",
    )];
    if rank == Rank::Owner {
        examples.extend([
            Example::new("pause GAME", "stop its clock"),
            Example::new("resume GAME", "start it again, with a full period"),
            Example::new("extend GAME 2d", "move its deadline"),
            Example::new("replace GAME SEAT=ADDRESS", "give a seat to someone else"),
            Example::new("end GAME", "end it with no winner"),
        ]);
    }
    let scenarios = list(config.registry.scenarios.iter().map(|(name, _)| name));
    vec![
        Block::Heading("What you can order".into()),
        Block::Examples(examples),
        Block::Note(format!("The scenarios are {scenarios}.")),
    ]
}
