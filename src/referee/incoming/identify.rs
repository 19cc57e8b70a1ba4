//! Decides who wrote a mail, and which of ours it answers.

use super::player::{read_player_mail, writer_answering};
use super::written::written_at;
use super::{confirmation, host, lines, ruling};
use crate::post::{Address, Content, Incoming, Unreadable};
use crate::referee::play::{
    Context, KeylessGame, KeylessMail, MailCommand, Received, Request, TypedMail, WatcherRequest,
    arbiter,
};
use crate::referee::state::Party;
use crate::store::SentMail;
use crate::words::Line;
use anyhow::Result;

/// A mail with no key is answered from so many of its writer's games.
const MAX_GAMES_ANSWERED: u32 = 5;

/// A mail that a person wrote.
struct PersonsMail {
    typed: TypedMail,
    forged: bool,
    unreadable: Option<Unreadable>,
    /// A part of it, such as a host command, gets a reply of its own.
    has_other_reply: bool,
}

/// Returns nothing for a mail that has no effect: a machine's, a stranger's, or one seen before.
pub fn identify(context: Context<'_>, mail: &Incoming) -> Result<Option<Received>> {
    if mail.content == Content::Automatic || context.store.has_seen(&mail.fingerprint)? {
        return Ok(None);
    }

    let answered = answered_mail(context, mail)?;
    let mut received = Received {
        fingerprint: mail.fingerprint,
        from: None,
        proves_delivery: false,
        confirms: None,
        commands: Vec::new(),
    };

    let lines = match (&mail.content, &answered) {
        (Content::Letter(lines), _) => Ok(lines.clone()),
        (Content::Unreadable(why), _) => Err(*why),
        (Content::Bounce { failure: Some(why) }, Some((id, sent))) => {
            // The reason is shown to the owner, who must not learn a player's key.
            let why = why.replace(&sent.key, "...");
            received.commands.push(MailCommand::Bounce {
                mail: *id,
                address: sent.address.clone(),
                why,
            });
            return Ok(Some(received));
        }
        (Content::Bounce { .. } | Content::Automatic, _) => return Ok(None),
    };

    let Some(from) = mail.from.as_ref().filter(|from| **from != context.config.our_address.address)
    else {
        return Ok(None);
    };
    if answered.is_none() && !is_known(context, from)? {
        tracing::debug!("ignored a mail from {from}, who is in no game");
        return Ok(None);
    }
    tracing::info!("mail from {from}");

    let answered = answered.map(|(_, sent)| sent);
    let date = written_at(mail, answered.as_ref(), context.now);
    let persons = PersonsMail {
        unreadable: lines.as_ref().err().copied(),
        typed: TypedMail { from: from.clone(), date, lines: lines.unwrap_or_default() },
        forged: mail.forged,
        has_other_reply: false,
    };

    received.from = Some(from.clone());
    read_persons_mail(context, persons, answered, &mut received)?;
    Ok(Some(received))
}

/// Our mail whose key came back, and its number.
fn answered_mail(context: Context<'_>, mail: &Incoming) -> Result<Option<(i64, SentMail)>> {
    for key in &mail.keys {
        if let Some(found) = context.store.sent_mail(key.as_str())? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

fn is_known(context: Context<'_>, address: &Address) -> Result<bool> {
    Ok(context.config.rank(address).is_some()
        || !context.store.parties_of(address.as_str(), 1)?.is_empty())
}

fn read_persons_mail(
    context: Context<'_>,
    mut mail: PersonsMail,
    answered: Option<SentMail>,
    received: &mut Received,
) -> Result<()> {
    if let Some(question) = &answered {
        confirmation::read_answer(context, question, &mail.typed, mail.forged, received)?;
    }
    if received.confirms.is_some() {
        return Ok(());
    }

    let host_command = host::take_command(context, &mut mail.typed, answered.is_some());
    received.commands.extend(host_command);
    mail.has_other_reply = !received.commands.is_empty();

    let command = match answered.filter(|sent| sent.party.is_some()) {
        Some(sent) => read_keyed(context, &sent, mail, received)?,
        None if mail.has_other_reply => None,
        None => read_keyless(context, &mail)?,
    };
    received.commands.extend(command);
    Ok(())
}

/// A reply to one of a game's mails.
fn read_keyed(
    context: Context<'_>,
    sent: &SentMail,
    mail: PersonsMail,
    received: &mut Received,
) -> Result<Option<MailCommand>> {
    let party = context.load(sent.party.as_deref().unwrap_or_default())?;
    let from = mail.typed.from.clone();
    let player = sent.seat.as_ref().and_then(|seat| party.people.player(seat));

    // A player who answers a report that was forwarded by another must not speak for that seat.
    let is_own_key =
        player.map_or(sent.address == from.as_str(), |player| player.writes_from(&from));
    if !is_own_key && party.people.has_player_at(&from) {
        return read_keyless(context, &mail);
    }
    let is_trusted = is_own_key && !mail.forged;
    received.proves_delivery = is_trusted;

    let Some(player) = player else {
        // Watchers get no mail from a war's battles.
        if sent.game != sent.party {
            let may_rule =
                is_trusted && arbiter(context.config.owner.as_ref(), &party) == Some(&from);
            return Ok(may_rule.then(|| ruling::read(party, sent, mail.typed)));
        }

        let is_watcher =
            is_trusted && !mail.has_other_reply && party.people.watchers.contains(&from);
        return Ok(
            is_watcher.then(|| MailCommand::Watcher(party, from, watcher_request(&mail.typed)))
        );
    };

    let writer = writer_answering(context, &party, sent, player.seat.clone())?;
    if let Some(why) = mail.unreadable {
        return Ok(is_trusted.then_some(MailCommand::Unreadable(party, writer, why)));
    }

    // In answer to a question that is closed, "confirm" must not pass to anything else.
    let mut typed = mail.typed;
    let confirms_again = sent.pending.is_some() && confirmation::take_confirmation(&mut typed);

    let mut read = read_player_mail(context, &party, writer, typed);
    read.content.requests.extend(confirms_again.then_some(Request::Confirm));
    read.has_other_reply = mail.has_other_reply;
    Ok(match is_trusted {
        true => Some(MailCommand::Player(party, read)),
        false if read.content.is_only_chatter() => None,
        false => Some(MailCommand::Doubtful {
            party,
            writer: read.writer,
            typed: read.typed,
            forged: mail.forged,
        }),
    })
}

fn has_line(typed: &TypedMail, word: &str) -> bool {
    typed.lines.iter().any(|line| Line::new(line).words() == [word])
}

fn watcher_request(typed: &TypedMail) -> WatcherRequest {
    if has_line(typed, "quit") {
        WatcherRequest::Quit
    } else if has_line(typed, "resend") || has_line(typed, "status") {
        WatcherRequest::Resend
    } else {
        WatcherRequest::Nothing
    }
}

fn read_keyless(context: Context<'_>, mail: &PersonsMail) -> Result<Option<MailCommand>> {
    let from = &mail.typed.from;
    if mail.forged || !is_known(context, from)? {
        return Ok(None);
    }

    let mut parties = Vec::new();
    for name in context.store.parties_of(from.as_str(), MAX_GAMES_ANSWERED)? {
        // A game that cannot be read must not keep its players from their others.
        let Ok(party) = context.load(&name) else { continue };
        if !party.is_over() && party.people.has_player_at(from) {
            let games = games_meant(context, &party, &mail.typed);
            parties.push((party, games));
        }
    }

    Ok(Some(MailCommand::Keyless(KeylessMail {
        from: from.clone(),
        unreadable: mail.unreadable,
        asks_for_help: has_line(&mail.typed, "help"),
        parties,
    })))
}

/// The games of a party that the writer should be answering.
fn games_meant(context: Context<'_>, party: &Party, typed: &TypedMail) -> Vec<KeylessGame> {
    let mut games = Vec::new();
    for player in party.people.players.iter().filter(|player| player.writes_from(&typed.from)) {
        for game in party.current_for(&player.seat) {
            let entry = party[game].position.order_entry(&player.seat);
            let content = lines::read(&typed.lines, entry, party, player, context.now);
            games.push(KeylessGame {
                game,
                seat: player.seat.clone(),
                is_only_chatter: content.is_only_chatter(),
            });
        }
    }
    games
}
