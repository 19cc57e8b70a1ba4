//! A command and the time become new state and outgoing mail, in one transaction.

mod advance;
mod alerts;
mod charter;
mod clock;
mod confirm;
mod decree;
mod delivery;
mod draft;
mod every;
mod help;
mod identity;
mod letter;
mod office;
mod party;
mod people;
mod press;
mod rations;
mod reading;
mod receipt;
mod report;
mod requests;
mod sheet;
mod sitting;
mod status;
mod step;
mod tell;

pub use alerts::Channel;
pub use charter::{NewGame, SeatAssignment};
pub use decree::{HostCommand, Override};
pub use delivery::Attempt;
pub use every::{Every, span};

use crate::board::Seat;
use crate::engine::{Bot, Registry, bot_orders};
use crate::post::{Address, Incoming, OurAddress, PostError};
use crate::store::{self, Store};
use anyhow::{Context, Result, anyhow};
use chrono::{DateTime, Utc};
use party::Party;
use sitting::Sitting;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How often a command starts again because its game changed under it.
const MOST_TRIES: u32 = 50;

/// What the config says of the referee and its people.
#[derive(Clone)]
pub struct RefereeConfig {
    pub our_address: OurAddress,
    /// Gets alerts, and may start and override games by mail.
    pub owner: Option<Address>,
    /// May start games by mail.
    pub members: Vec<Address>,
    pub registry: Registry,
}

/// Everything that can happen to a game, by who does it.
#[derive(Clone, Copy)]
pub enum Command<'a> {
    Mail(&'a Incoming),
    Host(&'a HostCommand),
    /// Do what is due. All mail that had come by `polled` has been applied.
    Clock {
        game: &'a str,
        polled: DateTime<Utc>,
    },
    /// What came of sending some mails.
    Sent(&'a [Attempt]),
    /// Whether a server works.
    Server(Channel, Option<&'a PostError>),
}

pub struct Referee {
    store: Store,
    config: RefereeConfig,
}

impl Referee {
    pub fn new(store: Store, config: RefereeConfig) -> Self {
        Self { store, config }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Carries out a command, and says what was done if there is a host to tell.
    ///
    /// A mail or a game that fails is set aside, so for those an error means only that the
    /// database is out of reach: nothing was changed, and the command should come again.
    pub fn execute(&self, command: Command<'_>, now: DateTime<Utc>) -> Result<String> {
        let error = match self.sit(now, |sitting| carry_out(sitting, command)) {
            Err(error) if !is_passing(&error) => error,
            done => return done,
        };
        let why = format!("{error:#}");
        match command {
            Command::Mail(mail) => {
                self.sit(now, |sitting| alerts::set_mail_aside(sitting, mail, &why))?
            }
            Command::Clock { game, .. } => {
                self.sit(now, |sitting| alerts::set_game_aside(sitting, game, &why))?
            }
            Command::Host(_) | Command::Sent(_) | Command::Server(..) => return Err(error),
        }
        Ok(String::new())
    }

    /// What a bot would write for a seat of a stored game, from that seat's view.
    pub fn advise(
        &self,
        game: &str,
        seat: &Seat,
        bot: Bot,
        now: DateTime<Utc>,
    ) -> Result<Vec<String>> {
        let (party, index) = Party::holding(&Sitting::new(&self.store, &self.config, now), game)?;
        let game = party.games.get(index).context("that battle is over")?;
        Ok(bot_orders(&*game.table, seat, bot, &game.row.secret, game.row.step + 1))
    }

    fn sit<T>(
        &self,
        now: DateTime<Utc>,
        work: impl Fn(&mut Sitting<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut tries = 0;
        loop {
            let attempt = AssertUnwindSafe(|| {
                let mut sitting = Sitting::new(&self.store, &self.config, now);
                let done = work(&mut sitting)?;
                sitting.rise().map(|()| done)
            });
            let result = catch_unwind(attempt).unwrap_or_else(|panic| {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
                Err(anyhow!("Fieldpost has a bug ({text})"))
            });
            tries += 1;
            let changed =
                |error: &anyhow::Error| matches!(error.downcast_ref(), Some(store::Error::Changed));
            if tries == MOST_TRIES || !result.as_ref().is_err_and(changed) {
                return result;
            }
        }
    }
}

fn carry_out(sitting: &mut Sitting<'_>, command: Command<'_>) -> Result<String> {
    match command {
        Command::Host(decree) => return decree.enact(sitting),
        Command::Mail(mail) => identity::receive(sitting, mail)?,
        Command::Clock { game, polled } => advance::tick(sitting, game, polled)?,
        Command::Sent(attempts) => delivery::note(sitting, attempts)?,
        Command::Server(channel, trouble) => alerts::note_server(sitting, channel, trouble)?,
    }
    Ok(String::new())
}

fn is_passing(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(store::Error::Unavailable(_) | store::Error::Changed))
}
