//! Works out whom a letter between players is for.

use crate::board::Seat;
use crate::post::Address;
use crate::referee::play::Request;
use crate::referee::state::{Party, Player};
use crate::words::reader::{Kind, Names, Thing, Whose, find};
use crate::words::{Mistake, fold};

/// Everyone, a seat, or the one player of that name; failing those, the seats of a side or the
/// player of a commander.
pub(super) fn addressees(party: &Party, writer: &Seat, names: &Names, typed: &str) -> Vec<Seat> {
    let typed = ["commander", "general"]
        .into_iter()
        .find_map(|rank| typed.strip_suffix(rank)?.strip_suffix(' '))
        .unwrap_or(typed);
    let folded = fold(typed);
    let named = folded.strip_prefix("the ").unwrap_or(&folded);
    let others = party.people.players.iter().filter(|player| player.seat != *writer);
    let those = |is_meant: &dyn Fn(&Player) -> bool| -> Vec<Seat> {
        others.clone().filter(|player| is_meant(player)).map(|player| player.seat.clone()).collect()
    };

    let by_seat = those(&|player| player.seat.as_str() == named.replace(' ', "-"));
    let by_name = those(&|player| {
        let name = player.name.as_deref().map(fold);
        name.is_some_and(|name| name == named || name.split(' ').next() == Some(named))
    });
    let opponents = those(&|player| player.seat.side() != writer.side());

    match named {
        "all" | "everyone" | "everybody" => those(&|_| true),
        _ if !by_seat.is_empty() => by_seat,
        _ if by_name.len() == 1 => by_name,
        "opponent" | "my opponent" | "enemy" | "other player" | "other side" | "him" | "her"
            if opponents.len() == 1 =>
        {
            opponents
        }
        _ => {
            let is_of_others =
                |thing: &Thing| thing.kind == Kind::Army || thing.whose == Whose::Theirs;
            let side = find(names, typed, is_of_others);
            let side = side.and_then(|thing| thing.army).map(|seat| seat.side());
            those(&|player| {
                Some(player.seat.side()) == side
                    || [named, named.trim_end_matches('s')].contains(&player.seat.side().as_str())
            })
        }
    }
}

/// Whether these words may be meant for the writer's own troops, as in "tell everyone to advance".
pub(super) fn may_be_troops(names: &Names, typed: &str) -> bool {
    let is_ours = |thing: &Thing| thing.whose == Whose::Ours && thing.kind != Kind::Army;
    ["all", "everyone", "everybody", "him", "her"].contains(&fold(typed).as_str())
        || find(names, typed, is_ours).is_some()
}

pub(super) fn request(to: &str, seats: Vec<Seat>, lines: Vec<String>) -> Request {
    match lines.iter().find(|line| Address::appears_in(line)) {
        Some(line) => Request::NotUnderstood(
            line.clone(),
            Mistake::new(
                "Your letter holds a mail address, so it was not passed on. Send it again without.",
            ),
        ),
        None if seats.is_empty() => Request::TellUnknown(to.to_owned()),
        None => Request::Tell { to: seats, lines },
    }
}
