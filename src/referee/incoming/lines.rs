//! Sorts a player's typed lines into instructions, requests and chatter.

use super::dates::day_after;
use crate::engine::OrderEntry;
use crate::post::Address;
use crate::referee::play::{MailContent, Request};
use crate::referee::state::{Instruction, Party, Player, zone};
use crate::words::{Line, Mistake, Reading, fold, nearest};
use chrono::{DateTime, NaiveDate, Utc};

/// No order is so long, and a pasted essay need not be searched for one.
const LONGEST_ORDER: usize = 300;

/// `entry` holds the seat's orders so far, which later ones may depend on.
pub(super) fn read(
    lines: &[String],
    entry: Box<dyn OrderEntry>,
    party: &Party,
    writer: &Player,
    now: DateTime<Utc>,
) -> MailContent {
    let today = now.with_timezone(&writer.zone).date_naive();
    let mut reader = LineReader { entry, party, writer, today, content: MailContent::default() };

    let mut lines = lines.iter();
    while let Some(typed) = lines.next() {
        match opens_letter(typed) {
            Some((to, first)) => {
                let rest = lines.by_ref().take_while(|line| !line.is_empty()).cloned().collect();
                reader.read_letter(to, first, rest);
            }
            None if typed.is_empty() => {}
            None if typed.contains('\n') => reader.read_wrapped(typed),
            None => reader.read_line(typed),
        }
    }
    reader.content
}

struct LineReader<'a> {
    entry: Box<dyn OrderEntry>,
    party: &'a Party,
    writer: &'a Player,
    today: NaiveDate,
    content: MailContent,
}

enum Meaning {
    Instruction(Instruction),
    Request(Request),
    Mistake(Mistake),
    Chatter,
}

impl LineReader<'_> {
    fn fork(&self) -> Self {
        Self { entry: self.entry.fork(), content: MailContent::default(), ..*self }
    }

    /// What a line would mean here, without entering it.
    fn try_line(&self, typed: &str) -> MailContent {
        let mut trial = self.fork();
        trial.read_line(typed);
        trial.content
    }

    /// Reads lines that a mail program may have made out of one.
    fn read_wrapped(&mut self, typed: &str) {
        let whole = typed.replace('\n', " ");
        let (head, tail) = typed.rsplit_once('\n').unwrap_or_default();
        let tail_is_order =
            self.try_line(tail).instructions.iter().any(|it| it.mistaken_line().is_none());
        if self.try_line(&whole).has_valid_line() || !tail_is_order {
            return self.read_line(&whole);
        }

        self.read_line(&head.replace('\n', " "));
        // The last word of a sentence can be "ready", but the last few are never a whole order by chance.
        if tail.contains(' ') {
            return self.read_line(tail);
        }
        let why = "This may be the end of the long line above it, which your mail program wrapped, so it was not obeyed.";
        self.content
            .instructions
            .push(Instruction::Unclear(tail.to_owned(), Mistake::new(why).suggest(tail)));
    }

    fn read_line(&mut self, typed: &str) {
        if typed.len() > LONGEST_ORDER {
            return self.content.chatter.push(typed.to_owned());
        }

        let line = Line::new(typed);
        match self.meaning(&line) {
            Meaning::Instruction(instruction) => self.content.instructions.push(instruction),
            Meaning::Request(request) => self.content.requests.push(request),
            _ if self.read_several(typed) => {}
            Meaning::Mistake(mistake) => {
                self.content.instructions.push(Instruction::Refused(typed.to_owned(), mistake))
            }
            Meaning::Chatter => match near_miss(&line) {
                Some(mistake) => {
                    self.content.requests.push(Request::NotUnderstood(typed.to_owned(), mistake))
                }
                None => self.content.chatter.push(typed.to_owned()),
            },
        }
    }

    /// Reads "Move 3 to H4. Hold 5; ready" as three lines, but only if every part is an order.
    fn read_several(&mut self, typed: &str) -> bool {
        let mut parts: Vec<&str> = typed.split(';').flat_map(|part| part.split(". ")).collect();
        if let Some((order, last)) = parts.last().and_then(|part| part.rsplit_once(','))
            && matches!(Line::new(last).words()[..], ["ready" | "preview"])
        {
            parts.pop();
            parts.extend([order, last]);
        }
        parts.retain(|part| part.contains(char::is_alphabetic));
        if parts.len() < 2 {
            return false;
        }

        let mut trial = self.fork();
        let read = |part: &&str| match trial.meaning(&Line::new(part)) {
            Meaning::Instruction(instruction) => Some(instruction),
            _ => None,
        };
        let Some(instructions) = parts.iter().map(read).collect::<Option<Vec<_>>>() else {
            return false;
        };

        self.content.instructions.extend(instructions);
        self.entry = trial.entry;
        true
    }

    fn read_letter(&mut self, to: &str, first: &str, rest: Vec<String>) {
        let is_order =
            |typed: &&str| !self.try_line(typed).is_only_chatter() || opens_letter(typed).is_some();
        let mut later = first.lines().skip(1).chain(rest.iter().flat_map(|line| line.lines()));
        if let Some(line) = later.find(is_order) {
            let why = format!(
                "This line follows your letter to {to} with no blank line between, and may be an order or a part of \
                 the letter. So neither the letter nor the lines under it were acted on. Send them again, with a \
                 blank line between the letter and your orders."
            );
            return self
                .content
                .instructions
                .push(Instruction::Unclear(line.to_owned(), Mistake::new(why)));
        }

        let lines = [first.to_owned()].into_iter().chain(rest).filter(|line| !line.is_empty());
        let lines: Vec<String> = lines.map(|line| line.replace('\n', " ")).collect();
        let others: Vec<&Player> = self
            .party
            .people
            .players
            .iter()
            .filter(|player| player.seat != self.writer.seat)
            .collect();
        let seats: Vec<_> =
            addressees(&others, &fold(to)).iter().map(|player| player.seat.clone()).collect();

        self.content.requests.push(match lines.iter().find(|line| Address::appears_in(line)) {
            Some(line) => Request::NotUnderstood(
                line.clone(),
                Mistake::new("Your letter holds a mail address, so it was not passed on. Send it again without."),
            ),
            None if seats.is_empty() => Request::TellUnknown(to.to_owned()),
            None => Request::Tell { to: seats, lines },
        });
    }

    fn meaning(&mut self, line: &Line) -> Meaning {
        let typed = line.typed().to_owned();
        match command(line, self.today) {
            // Over a real table's result, "confirm" is one of the game's orders.
            Some(confirm @ Meaning::Request(Request::Confirm)) => match self.entry.read(line) {
                Reading::Orders(orders) => Meaning::Instruction(Instruction::Orders(typed, orders)),
                _ => confirm,
            },
            // "Cancel that" and "cancel my dentist" name no unit.
            Some(Meaning::Instruction(Instruction::Cancel(named)))
                if !self.names_a_unit(&named) =>
            {
                let why = "Nothing was cancelled. Name one of your units, or write \"cancel all\".";
                Meaning::Request(Request::NotUnderstood(typed, Mistake::new(why)))
            }
            Some(meaning) => meaning,
            None => match self.entry.read(line) {
                Reading::Orders(orders) => Meaning::Instruction(Instruction::Orders(typed, orders)),
                Reading::Mistake(mistake) => Meaning::Mistake(mistake),
                Reading::Chatter => Meaning::Chatter,
            },
        }
    }

    fn names_a_unit(&self, named: &str) -> bool {
        let words: Vec<&str> = named.split(' ').collect();
        named == "all" || named.parse::<u16>().is_ok() || self.entry.fork().cancel(&words).is_some()
    }
}

pub(super) fn is_confirmation(typed: &str) -> bool {
    matches!(command(&Line::new(typed), NaiveDate::MIN), Some(Meaning::Request(Request::Confirm)))
}

/// The commands of every game. Each must be its whole line.
fn command(line: &Line, today: NaiveDate) -> Option<Meaning> {
    let asks = |request| Some(Meaning::Request(request));
    let instructs = |instruction| Some(Meaning::Instruction(instruction));

    match line.words().as_slice() {
        ["status"] => asks(Request::Status),
        ["help"] => asks(Request::Help),
        ["rules"] => asks(Request::Rules),
        _ if line.is_question() => None,
        ["ready"] => instructs(Instruction::Ready),
        ["preview"] => instructs(Instruction::Preview),
        ["delegate"] => instructs(Instruction::Delegate),
        ["cancel", "all" | "everything"] | ["cancel", "all", "orders"] => {
            instructs(Instruction::Cancel("all".into()))
        }
        ["cancel", unit @ ..] if unit.len() <= 4 => instructs(Instruction::Cancel(unit.join(" "))),
        ["resend"] => asks(Request::Resend),
        ["extend"] => asks(Request::Extend),
        ["draw"] => asks(Request::Draw),
        ["resign"] | ["i", "resign"] => asks(Request::Resign),
        ["quit"] => asks(Request::Quit),
        ["confirm" | "confirmed"] | ["i" | "yes", "confirm"] | ["yes", ",", "confirm"] => {
            asks(Request::Confirm)
        }
        ["away"] => asks(Request::Away(None)),
        ["away", "until" | "till" | "til", date @ ..] if date.len() <= 7 => asks(
            day_after(today, &date.join(" "))
                .map_or(Request::AwayUnclear, |day| Request::Away(Some(day))),
        ),
        ["timezone", ..] | ["time", "zone", ..] if line.words().len() <= 6 => {
            let after = line.typed().to_lowercase().split_once("zone")?.1.to_owned();
            asks(Request::Timezone(zone(after.trim_matches([' ', ':', '.', '!', '\u{a0}']))))
        }
        _ => None,
    }
}

/// Everyone, a seat, or the one player of that name; failing those, the seats of a side.
fn addressees<'a>(others: &[&'a Player], named: &str) -> Vec<&'a Player> {
    let named = named.strip_prefix("the ").unwrap_or(named);
    let those = |is_meant: &dyn Fn(&Player) -> bool| {
        others.iter().copied().filter(|player| is_meant(player)).collect::<Vec<_>>()
    };

    let by_name = those(&|player| {
        let name = player.name.as_deref().map(fold);
        name.is_some_and(|name| name == named || name.split(' ').next() == Some(named))
    });
    let by_seat = those(&|player| player.seat.as_str() == named.replace(' ', "-"));

    match named {
        "all" | "everyone" | "everybody" => others.to_vec(),
        _ if !by_seat.is_empty() => by_seat,
        _ if by_name.len() == 1 => by_name,
        _ => those(&|player| {
            [named, named.trim_end_matches('s')].contains(&player.seat.side().as_str())
        }),
    }
}

/// Whom "tell blue: hello" is for, and its first line.
fn opens_letter(typed: &str) -> Option<(&str, &str)> {
    let (head, first) = typed.split_once(':')?;
    let (verb, to) =
        head.trim_start_matches(|c: char| !c.is_alphabetic()).split_once(char::is_whitespace)?;
    let is_a_name = (1..=3).contains(&to.split_whitespace().count());
    (verb.eq_ignore_ascii_case("tell") && is_a_name).then(|| (to.trim(), first.trim()))
}

/// A line that just misses a command, which its writer would be sorry to have ignored.
fn near_miss(line: &Line) -> Option<Mistake> {
    let words = line.words();
    let is_short = words.len() <= 4 && !line.is_question() && !words.contains(&"not");

    let (why, meant) = match words.as_slice() {
        [word] if word.len() > 3 => {
            let is_close = |meant: &&str| {
                meant.len().abs_diff(word.len()) <= 1 && meant.get(..1) == word.get(..1)
            };
            (
                "This is not quite a command.",
                nearest(word, ["ready", "preview"]).filter(is_close)?.to_owned(),
            )
        }
        ["tell", to, _, ..] if !["me", "us", "you"].contains(to) && !words.contains(&":") => {
            ("A letter needs a colon after the name.", format!("tell {to}: your words"))
        }
        ["extend", ..] if is_short => ("An extension is always one period.", "extend".to_owned()),
        ["away", "for", ..] => {
            ("Give the day that you are back, or no day at all.", "away".to_owned())
        }
        _ if is_short && words.contains(&"ready") => {
            ("A command must stand alone on its line.", "ready".to_owned())
        }
        _ => return None,
    };
    Some(Mistake::new(format!("{why} The line was ignored.")).suggest(meant))
}
