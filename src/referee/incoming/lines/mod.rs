//! Sorts a player's typed lines into instructions, requests and chatter.

mod dispatches;

use super::effort::Effort;
use super::letters::{self, addressee, may_be_troops};
use super::moving;
use super::zones::zone_in;
use super::{passages, take_down};
use crate::board::Seat;
use crate::engine::{DynOrder, OrderEntry};
use crate::referee::play::{Addressee, Context, MailContent, Request, Source, Writer};
use crate::referee::state::{GameId, Instruction, OrdersInHand, Party, SUGGEST};
use crate::words::reader::{
    DayOfReturn, LetterOpening, MAX_LINE_LENGTH, Topic, day_of_return, letter_opening,
};
use crate::words::{Command, Mistake, Obeyed, Reading, fold};
use chrono::{NaiveDate, TimeDelta};
use itertools::Itertools;

const TOO_MUCH: &str = "Your mail asks too much at once, so it was not read from here on. Send the rest in another mail.";
const CONFIRM: &str = "confirm";
const FOR_THE_WAR: &str = "This is an order for the war, and you are answering a battle. Give it in reply to the war's next report.";

/// `so_far` are the seat's orders in hand, which later ones may depend on.
pub(super) fn read(
    context: Context<'_>,
    party: &Party,
    writer: &Writer,
    so_far: &OrdersInHand,
    lines: &[String],
    effort: &Effort,
) -> MailContent {
    let Some(player) = party.people.player(&writer.seat) else { return MailContent::default() };
    let is_open = |(asked, _): &&(String, Mistake)| {
        asked == SUGGEST
            || so_far.mistakes.iter().chain(&so_far.lapsed).any(|(line, _)| line == asked)
    };
    let asked = writer.asked.iter().filter(is_open).cloned().collect_vec();

    let today = player.zone.date_at(context.now);
    let mut reader = LineReader {
        entry: so_far.entry.fork(),
        party,
        writer,
        asked: &asked,
        today,
        effort,
        content: MailContent::default(),
    };

    let (game, glance_effort) = (&party[writer.game], Effort::for_a_glance());
    let glance = |line: &str| LineReader { effort: &glance_effort, ..reader.fork() }.try_line(line);
    let setting = passages::Setting {
        glance: &glance,
        is_awaited: writer.source == Source::ThisGame
            && game.need.seats().contains(&writer.seat)
            && game.settles_at(&writer.seat).is_none(),
        is_on_the_map: writer.game == GameId::Top && context.is_war(party),
        has_couriers: party.has_couriers(),
    };
    let has_targets = !setting.is_on_the_map && !game.is_on_the_table();
    let (lines, of_passages) = passages::take(&reader.with_dispatches_apart(lines), &setting);

    let lines = match &reader.entry.names().table {
        Some(table) => table.with_headings_carried(&lines),
        None => lines,
    };

    let mut lines = lines.iter();
    while let Some(typed) = lines.next() {
        if !typed.is_empty() && reader.gives_up_at(typed) {
            break;
        }
        if let Some(opening) = reader.dispatch(typed) {
            let taken = reader.read_dispatch(typed, &opening, lines.as_slice());
            lines = lines.as_slice()[taken..].iter();
            continue;
        }
        if let Some(wanted) = take_down::read(typed, has_targets) {
            reader.content.requests.push(Request::TakeDown(wanted));
            continue;
        }
        match reader.letter(typed) {
            Some(letter) => {
                let rest = letter
                    .is_canonical
                    .then(|| lines.by_ref().take_while(|line| !line.is_empty()).cloned().collect());
                reader.read_letter(&letter, rest.unwrap_or_default());
            }
            None if typed.is_empty() => {}
            None if typed.contains('\n') => reader.read_wrapped(typed),
            None => reader.read_line(typed),
        }
    }

    reader.content.instructions.extend(of_passages.instructions);
    reader.content.requests.extend(of_passages.requests);
    reader.content
}

/// Reads lines as if they answered no question, and no orders were in hand.
pub(super) fn read_alone(
    context: Context<'_>,
    party: &Party,
    game: GameId,
    seat: &Seat,
    lines: &[String],
    effort: &Effort,
) -> MailContent {
    let writer = Writer {
        game,
        seat: seat.clone(),
        step: party[game].row.step,
        source: Source::ThisGame,
        battle: None,
        answers_reply: false,
        answers_after: TimeDelta::zero(),
        asked: Vec::new(),
    };
    read(
        context,
        party,
        &writer,
        &OrdersInHand::of(&[], &*party[game].position.order_entry(seat)),
        lines,
        effort,
    )
}

struct LineReader<'a> {
    entry: Box<dyn OrderEntry>,
    party: &'a Party,
    writer: &'a Writer,
    /// The lines that the mail that is answered asked about, and that are still open.
    asked: &'a [(String, Mistake)],
    today: NaiveDate,
    effort: &'a Effort,
    content: MailContent,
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

    /// Whether the mail has taken all the work that it may. Its writer is told where it was left off.
    fn gives_up_at(&mut self, typed: &str) -> bool {
        let first = self.content.instructions.first();
        let has_said_so = matches!(first, Some(Instruction::Unclear(_, it)) if it.why == TOO_MUCH);

        // A receipt shows only the first few mistakes.
        if self.effort.is_spent() && !has_said_so {
            let unread = Instruction::Unclear(typed.to_owned(), Mistake::new(TOO_MUCH));
            self.content.instructions.insert(0, unread);
        }
        self.effort.is_spent()
    }

    fn read_line(&mut self, typed: &str) {
        if self.gives_up_at(typed) {
            return;
        }
        if self.read_about_dispatches(typed) {
            return;
        }
        let player = self.party.people.player(&self.writer.seat);
        if let Some(request) = player.and_then(|player| moving::request(player, typed)) {
            return self.content.requests.push(request);
        }
        if typed.len() > MAX_LINE_LENGTH && typed.trim_end_matches(' ').contains(". ") {
            return typed
                .split_inclusive(". ")
                .for_each(|sentence| self.read_line(sentence.trim()));
        }

        let reading = match self.effort.read(&mut *self.entry, typed) {
            asked @ Reading::Ask(_) => self.read_with_sides_for_players(typed).unwrap_or(asked),
            reading => reading,
        };
        match reading {
            Reading::Obey(obeyed) if self.undoes_corrections(&obeyed) => {
                self.content.chatter.push(typed.to_owned());
                self.obey(typed, Obeyed { orders: Vec::new(), ..obeyed });
            }
            Reading::Obey(obeyed) => self.obey(typed, obeyed),
            Reading::Ask(Mistake { unit: None, .. }) | Reading::Chatter
                if self.is_for_the_war(typed) =>
            {
                self.instruct(Instruction::Unclear(typed.to_owned(), Mistake::new(FOR_THE_WAR)))
            }
            Reading::Ask(mut mistake) => {
                if let Some(understood) = mistake.understood.take() {
                    self.read_line(&understood);
                }
                self.instruct(Instruction::Refused(typed.to_owned(), mistake))
            }
            Reading::Chatter => self.content.chatter.push(typed.to_owned()),
        }
    }

    /// "Bob won". The game knows its sides, and not who plays them.
    fn read_with_sides_for_players(&mut self, typed: &str) -> Option<Reading<DynOrder>> {
        let game = Some(&self.party[self.writer.game]).filter(|game| game.is_on_the_table())?;
        let side_of = |word: &str| {
            let is_called_so = |seat: &&Seat| {
                let name = self.party.people.player(seat).and_then(|player| player.name.as_deref());
                name.and_then(|name| name.split_whitespace().next())
                    .is_some_and(|first| fold(first) == fold(word))
            };
            let there = game.progress.seats.iter().chain(&game.progress.present);
            let seat = there.filter(is_called_so).exactly_one().ok()?;
            Some(seat.side().to_string())
        };

        let runs = typed.chars().chunk_by(|letter| letter.is_alphabetic());
        let words = runs.into_iter().map(|(_, run)| String::from_iter(run));
        let line: String = words.map(|word| side_of(&word).unwrap_or(word)).collect();
        if line == typed {
            return None;
        }

        match self.effort.read(&mut *self.entry, &line) {
            Reading::Obey(obeyed) => Some(Reading::Obey(Obeyed { is_loose: true, ..obeyed })),
            Reading::Ask(_) | Reading::Chatter => None,
        }
    }

    /// "Otherwise agreed", under a correction to the other commander's result, must not strike it out.
    fn undoes_corrections(&self, obeyed: &Obeyed<DynOrder>) -> bool {
        let standing = self.entry.lines();
        let is_struck = |order: &DynOrder| !standing.contains(&order.line);
        let is_undone = |it: &Instruction| matches!(it, Instruction::Orders(_, orders) if orders.iter().any(is_struck));

        obeyed.orders.iter().any(|order| order.line == CONFIRM)
            && self.content.instructions.iter().any(is_undone)
    }

    /// A battle's first mail shows the war's map too, and so invites marches.
    fn is_for_the_war(&self, typed: &str) -> bool {
        if self.writer.game == GameId::Top {
            return false;
        }
        let mut war = self.party[GameId::Top].position.order_entry(&self.writer.seat);
        matches!(self.effort.read(&mut *war, typed), Reading::Obey(it) if !it.orders.is_empty())
    }

    fn instruct(&mut self, instruction: Instruction) {
        self.content.instructions.push(instruction);
    }

    fn obey(&mut self, typed: &str, obeyed: Obeyed<DynOrder>) {
        let Obeyed { orders, commands, is_loose } = obeyed;
        let (cancels, commands): (Vec<_>, Vec<_>) =
            commands.into_iter().partition(|command| matches!(command, Command::Cancel(_)));
        let short = (cancels.iter().map(ToString::to_string))
            .chain(orders.iter().map(ToString::to_string))
            .chain(commands.iter().map(ToString::to_string))
            .join("; ");
        let instructions_before = self.content.instructions.len();

        // The orders are those that are left when the line's cancellations have been made.
        cancels.into_iter().for_each(|cancel| self.command(typed, cancel, is_loose));
        if !orders.is_empty() {
            self.instruct(Instruction::Orders(typed.to_owned(), orders));
        }
        commands.into_iter().for_each(|command| self.command(typed, command, is_loose));

        if is_loose && self.content.instructions.len() > instructions_before {
            self.instruct(Instruction::Loose(typed.to_owned(), short));
        }
    }

    fn command(&mut self, typed: &str, command: Command, is_loose: bool) {
        let request = match command {
            Command::Ready => return self.instruct(Instruction::Ready),
            Command::Preview => return self.instruct(Instruction::Preview),
            Command::Delegate => return self.instruct(Instruction::Delegate),
            Command::Suggest => match self.party.may_advise(self.writer.game, &self.writer.seat) {
                Ok(()) => return self.instruct(Instruction::Suggest),
                Err(why) => Request::NoAdvice(why),
            },
            Command::Cancel(unit) => {
                return self.instruct(Instruction::Cancel(unit.unwrap_or("all".into())));
            }
            Command::Repeat(units) => return self.repeat(typed, &units),
            Command::Yes => return self.agree(typed, is_loose),
            Command::Impossible(why) => Request::NotUnderstood(typed.to_owned(), Mistake::new(why)),
            Command::Status => Request::Status,
            Command::Resend => Request::Resend,
            Command::Help => Request::Help,
            Command::Rules => Request::Rules,
            Command::Extend => Request::Extend,
            Command::Draw => Request::Draw,
            Command::Resign => Request::Resign,
            Command::Quit => Request::Quit,
            Command::Confirm => Request::Confirm,
            Command::Timezone => Request::Timezone(zone_in(typed)),
            Command::Away => match day_of_return(typed, self.today) {
                DayOfReturn::Open => Request::Away(None),
                DayOfReturn::On(day) => Request::Away(Some(day)),
                DayOfReturn::Unclear => Request::AwayUnclear,
            },
        };
        self.content.requests.push(request);
    }

    /// `yes` takes the first suggestion for each line that was asked about.
    fn agree(&mut self, typed: &str, is_loose: bool) {
        // An "OK" under a new order only ends the mail, and must not undo that order. "Yes, but"
        // and an order is meant.
        let is_earlier =
            |last: &Instruction| !matches!(last, Instruction::Orders(line, _) if line == typed);
        if is_loose && self.content.instructions.last().is_some_and(is_earlier) {
            return self.content.chatter.push(typed.to_owned());
        }
        let suggested = self
            .asked
            .iter()
            .filter_map(|(line, mistake)| Some((line, mistake, mistake.suggestion.as_ref()?)))
            .collect_vec();
        if !suggested.is_empty() {
            // A suggestion that is itself "yes" must find nothing more to settle.
            self.asked = &[];
            let typed_before = self.content.instructions.len();
            for (line, mistake, suggestion) in suggested {
                self.instruct(Instruction::Settled(line.clone()));
                if !self.has_ordered(mistake.unit.as_ref(), typed_before) {
                    self.read_line(suggestion);
                }
            }
        } else if self.asked.is_empty() && self.entry.names().topic == Topic::Claim {
            if let Reading::Obey(obeyed) = self.entry.read(CONFIRM) {
                self.instruct(Instruction::Orders(typed.to_owned(), obeyed.orders));
            }
        } else if is_loose {
            self.content.chatter.push(typed.to_owned());
        } else {
            let why = "The mail that you answered has no suggestion to say yes to.";
            self.content.requests.push(Request::NotUnderstood(typed.to_owned(), Mistake::new(why)));
        }
    }

    /// Whether the first so many instructions of this mail give the unit an order.
    fn has_ordered(&self, unit: Option<&String>, count: usize) -> bool {
        let is_for_it =
            |order: &DynOrder| unit.is_some() && self.entry.unit_of(order).as_ref() == unit;
        let mut instructions = self.content.instructions[..count].iter();
        instructions
            .any(|it| matches!(it, Instruction::Orders(_, orders) if orders.iter().any(is_for_it)))
    }

    /// Reads the seat's last orders again, as they were typed, so that "forward" is a further step.
    fn repeat(&mut self, typed: &str, units: &[String]) {
        let game = &self.party[self.writer.game];
        let mut alone = game.position.order_entry(&self.writer.seat);
        let is_wanted = |unit: Option<&String>| {
            units.is_empty() || unit.is_some_and(|unit| units.contains(unit))
        };
        let before = self.content.instructions.len();

        for line in game.progress.last_lines.get(&self.writer.seat).into_iter().flatten() {
            if self.gives_up_at(typed) {
                return;
            }
            match self.effort.read(&mut *alone, line) {
                Reading::Ask(mistake) if is_wanted(mistake.unit.as_ref()) => {
                    self.instruct(Instruction::Refused(line.clone(), mistake))
                }
                Reading::Obey(obeyed) if units.is_empty() => {
                    let cancels = obeyed
                        .commands
                        .into_iter()
                        .filter(|command| matches!(command, Command::Cancel(_)));
                    cancels.for_each(|cancel| self.command(line, cancel, false));
                    self.enter(line, obeyed.orders);
                }
                _ => {}
            }
        }
        for order in alone
            .orders()
            .into_iter()
            .filter(|order| !units.is_empty() && is_wanted(alone.unit_of(order).as_ref()))
        {
            self.enter(&order.to_string(), vec![order]);
        }

        if self.content.instructions.len() == before {
            let why = "There are no earlier orders to give again. To carry on as things are, write \"ready\".";
            self.instruct(Instruction::Unclear(
                typed.to_owned(),
                Mistake::new(why).suggest("ready"),
            ));
        }
    }

    fn enter(&mut self, line: &str, orders: Vec<DynOrder>) {
        // One that cannot be entered is found again, and reported, when the sheet is added up.
        orders.iter().for_each(|order| drop(self.entry.enter(order)));
        self.content
            .instructions
            .extend((!orders.is_empty()).then(|| Instruction::Orders(line.to_owned(), orders)));
    }

    fn addressee(&self, typed: &str) -> Option<Addressee> {
        addressee(self.party, &self.writer.seat, &self.entry.names(), typed)
    }

    /// Without its colon, a letter may be an order: to the writer's own troops, or to offer an alliance.
    fn letter<'t>(&self, typed: &'t str) -> Option<LetterOpening<'t>> {
        let letter = letter_opening(typed, |to| self.addressee(to).is_some())?;
        // The name may go on, as in "tell Ticonderoga Guard to".
        let longer = format!("{} {}", letter.to, letter.text.split(' ').next().unwrap_or_default());
        let text = letter.text.to_lowercase();
        // Fewer words than ask for an alliance in an order, since letters are full of "friends" and "peace".
        let is_an_offer =
            ["an alliance", "of alliance", "team up"].iter().any(|words| text.contains(words));
        let is_to_troops =
            || [letter.to, &longer].into_iter().any(|to| may_be_troops(&self.entry.names(), to));
        let is_order = !letter.is_canonical
            && (is_an_offer || is_to_troops())
            && self.looks_like_an_order(typed);
        (!is_order).then_some(letter)
    }

    /// Whether a line would be obeyed, or is a mistake about some unit. A mere doubt is neither.
    fn looks_like_an_order(&self, typed: &str) -> bool {
        let content = self.try_line(typed);
        let is_for_a_unit = |it: &Instruction| matches!(it, Instruction::Refused(_, mistake) if mistake.unit.is_some());
        content.has_valid_line() || content.instructions.iter().any(is_for_a_unit)
    }

    fn read_letter(&mut self, letter: &LetterOpening<'_>, rest: Vec<String>) {
        let (to, first) = (letter.to, letter.text);
        let is_order =
            |typed: &&str| self.looks_like_an_order(typed) || self.letter(typed).is_some();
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
        let lines = lines.map(|line| line.replace('\n', " ")).collect();
        match letters::request(to, self.addressee(to), lines) {
            Request::Tell { to: Addressee::Seats(seats), lines } if self.party.has_couriers() => {
                self.tell_within_earshot(to, seats, lines)
            }
            request => self.content.requests.push(request),
        }
    }
}
