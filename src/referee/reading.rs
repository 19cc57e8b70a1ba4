//! Sorts a player's typed lines into orders, requests and chatter.

use super::sheet::Written;
use crate::engine::OrderEntry;
use crate::post::Address;
use crate::words::{Line, Mistake, Reading, nearest};

/// No order is so long; a pasted essay need not be searched for one.
const LONGEST_ORDER: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Request {
    Status,
    Resend,
    Help,
    Rules,
    Extend,
    /// With the date as it was typed, if there was one.
    Away(Option<String>),
    Timezone(String),
    Draw,
    Resign,
    Quit,
    Confirm,
    Tell {
        to: String,
        lines: Vec<String>,
    },
    /// A line that was meant for us and could not be acted on. It holds nothing up.
    Puzzle(String, Mistake),
}

#[derive(Default)]
pub(super) struct Said {
    pub written: Vec<Written>,
    pub requests: Vec<Request>,
    pub chatter: Vec<String>,
    /// The written lines that are mistakes.
    pub mistakes: Vec<String>,
}

impl Said {
    /// `desk` holds the seat's orders so far, which later ones may lean on.
    pub fn read(lines: &[String], mut desk: Box<dyn OrderEntry>) -> Said {
        let mut said = Said::default();
        let mut lines = lines.iter();
        while let Some(typed) = lines.next() {
            match opens_letter(typed) {
                Some((to, first)) => {
                    let rest: Vec<_> =
                        lines.by_ref().take_while(|line| !line.is_empty()).cloned().collect();
                    said.read_letter(to, first, rest, &*desk);
                }
                None if typed.is_empty() => {}
                None if typed.contains('\n') => said.read_wrapped(typed, &mut desk),
                None => said.read_line(typed, &mut desk),
            }
        }
        said
    }

    pub fn is_only_chatter(&self) -> bool {
        self.written.is_empty() && !self.has_valid_line()
    }

    /// Whether a person is plainly there: an automatic answer can hold a mistake by chance.
    pub fn has_valid_line(&self) -> bool {
        self.written.len() > self.mistakes.len()
            || self.requests.iter().any(|request| !matches!(request, Request::Puzzle(..)))
    }

    /// The game explains its own mistakes; `ours` is one that the referee found.
    fn note_mistake(&mut self, line: &str, ours: Option<Mistake>) {
        self.mistakes.push(line.to_owned());
        self.written.push(match ours {
            Some(mistake) => Written::Slip(line.to_owned(), mistake),
            None => Written::Order(line.to_owned()),
        });
    }

    /// Takes these lines, if they are mistakes, for chatter.
    pub fn excuse(&mut self, habits: &[String]) {
        for line in self.mistakes.extract_if(.., |line| habits.contains(line)) {
            self.written.retain(|written| *written != Written::Order(line.clone()));
            self.chatter.push(line);
        }
    }

    fn alone(typed: &str, desk: &dyn OrderEntry) -> Said {
        let mut said = Said::default();
        said.read_line(typed, &mut desk.fork());
        said
    }

    /// Reads lines that a mail program may have made out of one.
    fn read_wrapped(&mut self, typed: &str, desk: &mut Box<dyn OrderEntry>) {
        let whole = typed.replace('\n', " ");
        let (head, tail) = typed.rsplit_once('\n').unwrap_or_default();
        let end = Said::alone(tail, &**desk);
        if Said::alone(&whole, &**desk).has_valid_line() || end.written.len() == end.mistakes.len()
        {
            return self.read_line(&whole, desk);
        }
        self.read_line(&head.replace('\n', " "), desk);
        // The last word of a sentence can be "ready"; the last few are never a whole order by chance.
        if tail.contains(' ') {
            return self.read_line(tail, desk);
        }
        let why = "This may be the end of the long line above it, which your mail program wrapped, so it was not obeyed.";
        self.note_mistake(tail, Some(Mistake::new(why).suggest(tail)));
    }

    fn read_line(&mut self, typed: &str, desk: &mut Box<dyn OrderEntry>) {
        if typed.len() > LONGEST_ORDER {
            return self.chatter.push(typed.to_owned());
        }
        let line = Line::new(typed);
        match sense(&line, &mut **desk) {
            Sense::Written(written) => self.written.push(written),
            Sense::Request(request) => self.requests.push(request),
            _ if self.read_several(typed, desk) => {}
            Sense::Mistake => self.note_mistake(typed, None),
            Sense::Chatter => match near_miss(&line) {
                Some(mistake) => self.requests.push(Request::Puzzle(typed.to_owned(), mistake)),
                None => self.chatter.push(typed.to_owned()),
            },
        }
    }

    /// Reads "Move 3 to H4. Hold 5; ready" as three lines, but only if every part is an order.
    fn read_several(&mut self, typed: &str, desk: &mut Box<dyn OrderEntry>) -> bool {
        let mut parts: Vec<&str> = typed.split(';').flat_map(|part| part.split(". ")).collect();
        if let Some((order, last)) = parts.last().and_then(|part| part.rsplit_once(','))
            && matches!(
                command(&Line::new(last)),
                Some(Sense::Written(Written::Ready | Written::Preview))
            )
        {
            parts.pop();
            parts.extend([order, last]);
        }
        parts.retain(|part| part.contains(char::is_alphabetic));
        if parts.len() < 2 {
            return false;
        }
        let mut trial = desk.fork();
        let read = |part: &&str| match sense(&Line::new(part), &mut *trial) {
            Sense::Written(written) => Some(written),
            _ => None,
        };
        let Some(written) = parts.iter().map(read).collect::<Option<Vec<_>>>() else {
            return false;
        };
        self.written.extend(written);
        *desk = trial;
        true
    }

    fn read_letter(&mut self, to: &str, first: &str, rest: Vec<String>, desk: &dyn OrderEntry) {
        let is_order = |typed: &&str| {
            !Said::alone(typed, desk).is_only_chatter() || opens_letter(typed).is_some()
        };
        let mut later = first.lines().skip(1).chain(rest.iter().flat_map(|line| line.lines()));
        if let Some(line) = later.find(is_order) {
            let why = format!(
                "This line follows your letter to {to} with no blank line between, and may be an order or a part of \
                 the letter. So neither the letter nor the lines under it were acted on. Send them again, with a \
                 blank line between the letter and your orders."
            );
            return self.note_mistake(line, Some(Mistake::new(why)));
        }
        let lines: Vec<String> = [first.to_owned()]
            .into_iter()
            .chain(rest)
            .filter(|line| !line.is_empty())
            .map(|line| line.replace('\n', " "))
            .collect();
        self.requests.push(match lines.iter().find(|line| Address::appears_in(line)) {
            Some(line) => Request::Puzzle(
                line.clone(),
                Mistake::new("Your letter holds a mail address, so it was not passed on. Send it again without."),
            ),
            None => Request::Tell { to: to.to_owned(), lines },
        });
    }
}

enum Sense {
    Written(Written),
    Request(Request),
    Mistake,
    Chatter,
}

fn sense(line: &Line, desk: &mut dyn OrderEntry) -> Sense {
    match command(line) {
        // Over a real table's result, "confirm" is one of the game's orders.
        Some(Sense::Request(Request::Confirm)) if matches!(desk.read(line), Reading::Orders(_)) => {
            Sense::Written(Written::Order(line.typed().to_owned()))
        }
        // "Cancel that" and "cancel my dentist" name no unit.
        Some(Sense::Written(Written::Cancel(named))) if !names_a_unit(&named, desk) => {
            Sense::Request(Request::Puzzle(
                line.typed().to_owned(),
                Mistake::new(
                    "Nothing was cancelled. Name one of your units, or write \"cancel all\".",
                ),
            ))
        }
        Some(sense) => sense,
        None => match desk.read(line) {
            Reading::Orders(_) => Sense::Written(Written::Order(line.typed().to_owned())),
            Reading::Mistake(_) => Sense::Mistake,
            Reading::Chatter => Sense::Chatter,
        },
    }
}

fn names_a_unit(named: &str, desk: &mut dyn OrderEntry) -> bool {
    let words: Vec<&str> = named.split(' ').collect();
    named == "all" || named.parse::<u16>().is_ok() || desk.fork().cancel(&words).is_some()
}

pub(super) fn is_confirmation(typed: &str) -> bool {
    matches!(command(&Line::new(typed)), Some(Sense::Request(Request::Confirm)))
}

/// The commands of every game. Each must be its whole line.
fn command(line: &Line) -> Option<Sense> {
    let asks = |request| Some(Sense::Request(request));
    let writes = |written| Some(Sense::Written(written));
    match line.words().as_slice() {
        ["status"] => asks(Request::Status),
        ["help"] => asks(Request::Help),
        ["rules"] => asks(Request::Rules),
        _ if line.is_question() => None,
        ["ready"] => writes(Written::Ready),
        ["preview"] => writes(Written::Preview),
        ["delegate"] => writes(Written::Delegate),
        ["cancel", "all" | "everything"] | ["cancel", "all", "orders"] => {
            writes(Written::Cancel("all".into()))
        }
        ["cancel", unit @ ..] if unit.len() <= 4 => writes(Written::Cancel(unit.join(" "))),
        ["resend"] => asks(Request::Resend),
        ["extend"] => asks(Request::Extend),
        ["draw"] => asks(Request::Draw),
        ["resign"] | ["i", "resign"] => asks(Request::Resign),
        ["quit"] => asks(Request::Quit),
        ["confirm" | "confirmed"] | ["i" | "yes", "confirm"] | ["yes", ",", "confirm"] => {
            asks(Request::Confirm)
        }
        ["away"] => asks(Request::Away(None)),
        ["away", "until" | "till" | "til", date @ ..] if date.len() <= 7 => {
            asks(Request::Away(Some(date.join(" "))))
        }
        ["timezone", ..] | ["time", "zone", ..] if line.words().len() <= 6 => {
            let after = line.typed().to_lowercase().split_once("zone")?.1.to_owned();
            asks(Request::Timezone(after.trim_matches([' ', ':', '.', '!', '\u{a0}']).to_owned()))
        }
        _ => None,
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
