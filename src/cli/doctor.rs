//! `doctor`: mails itself, reads it back, and says what to fix.

use super::config::{CONFIG, Config, open_store};
use super::init::first_game;
use crate::page::MASTHEAD;
use crate::post::{
    self, Address, Bookmark, Content, Incoming, Key, Kind, Mailbox, OurAddress, Outgoing,
    PostError, Route,
};
use anyhow::{Context, Result, bail};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

/// IDLE does not watch the spam folder, so it is looked at this often.
const BETWEEN_LOOKS: Duration = Duration::from_secs(3);

/// Check the mailbox: log in, send a mail, and read it back
#[derive(clap::Args)]
pub(super) struct Doctor {
    /// How long to wait for the test mail
    #[arg(long, value_name = "SPAN", default_value = "60s", value_parser = humantime::parse_duration)]
    wait: Duration,
}

/// A test mail to ourselves.
struct Probe {
    to: Address,
    key: Key,
    subject: String,
    fate: Fate,
}

enum Fate {
    Awaited,
    Arrived { keys: Vec<Key> },
    Refused,
}

impl Doctor {
    pub fn run(self, dir: &Path, out: &mut impl Write) -> Result<()> {
        let config = Config::read(dir)?;
        open_store(dir)?;
        writeln!(out, "ok  {CONFIG} and the database can be read")?;
        let our_address = &config.referee.our_address;
        if let Route::Maildir(root) = &config.route {
            config.route.mailbox(our_address).poll(&Bookmark::default())?;
            // In the real inbox, a running daemon would take the test mail first.
            let beside = tempfile::tempdir_in(root)
                .with_context(|| format!("cannot write to {}; check its owner", root.display()))?;
            self.examine(&Route::Maildir(beside.path().to_owned()), our_address, out)?;
        } else {
            self.examine(&config.route, our_address, out)?;
        }
        Ok(writeln!(out, "All is well. Next:\n  {}", first_game(dir))?)
    }

    fn examine(&self, route: &Route, our_address: &OurAddress, out: &mut impl Write) -> Result<()> {
        let mut mailbox = route.mailbox(our_address);
        let end = mailbox.poll(&Bookmark::default())?.bookmark;
        writeln!(out, "ok  the mailbox of {} can be read", our_address.address)?;

        let tag = Key::random();
        let addresses = [Some(our_address.address.clone()), our_address.tagged(&tag)];
        let mut probes: Vec<Probe> = addresses.into_iter().flatten().map(Probe::new).collect();
        send(route, our_address, &mut probes)?;
        writeln!(out, "ok  mail can be sent")?;

        self.read_back(&mut *mailbox, end, &mut probes)?;
        let Fate::Arrived { keys } = &probes[0].fate else {
            bail!(
                "the test mail to {} did not come back within {}; check that address names the \
                mailbox that [imap] logs in to, and that no filter moves its mail",
                our_address.address,
                humantime::format_duration(self.wait)
            );
        };
        writeln!(out, "ok  the test mail came back")?;
        let by_id = keys.contains(&probes[0].key);
        if by_id {
            writeln!(out, "ok  a key can come back in In-Reply-To")?;
        }
        match probes.get(1).map(|probe| &probe.fate) {
            Some(Fate::Arrived { keys }) if keys.contains(&tag) => {
                Ok(writeln!(out, "ok  a key can come back in a +tag")?)
            }
            None if by_id => Ok(()),
            Some(_) if by_id => bail!(
                "mail to the address with a +tag does not arrive, so replies would be lost; \
                set plus_addressing = false in {CONFIG}"
            ),
            _ => bail!(
                "no key can come back, because the provider replaces our Message-ID; set \
                plus_addressing = true in {CONFIG}, with a provider that delivers +tags"
            ),
        }
    }

    fn read_back(
        &self,
        mailbox: &mut dyn Mailbox,
        mut place: Bookmark,
        probes: &mut [Probe],
    ) -> Result<()> {
        let began = Instant::now();
        loop {
            let batch = mailbox.poll(&place)?;
            for mail in &batch.mails {
                probes.iter_mut().for_each(|probe| probe.notice(mail));
            }
            place = batch.bookmark;
            let left = self.wait.saturating_sub(began.elapsed());
            if left.is_zero() || !probes.iter().any(|probe| matches!(probe.fate, Fate::Awaited)) {
                return Ok(());
            }
            mailbox.wait(left.min(BETWEEN_LOOKS))?;
        }
    }
}

fn send(route: &Route, our_address: &OurAddress, probes: &mut [Probe]) -> Result<()> {
    let mut sender = route.sender(our_address);
    for probe in probes {
        match sender.send(&probe.to, &probe.compose(our_address)?) {
            Err(PostError::Refused(_)) if probe.to != our_address.address => {
                probe.fate = Fate::Refused
            }
            sent => sent?,
        }
    }
    Ok(sender.finish()?)
}

impl Probe {
    fn new(to: Address) -> Self {
        let subject = format!("Fieldpost test {}", rand::random::<u32>());
        Self { to, key: Key::random(), subject, fate: Fate::Awaited }
    }

    fn compose(&self, our_address: &OurAddress) -> Result<Vec<u8>> {
        let words = "A test by fieldpost doctor. You may delete it.";
        let mail = Outgoing {
            to: &self.to,
            to_name: None,
            key: &self.key,
            date: chrono::Utc::now(),
            subject: &self.subject,
            kind: Kind::Notice,
            game: None,
            seat: None,
            text: format!("{MASTHEAD}\n\n{words}\n"),
            html: format!("<p>{MASTHEAD}</p><p>{words}</p>"),
            pictures: Vec::new(),
            attachment: None,
        };
        post::compose(our_address, mail)
    }

    fn notice(&mut self, mail: &Incoming) {
        match mail.content {
            Content::Bounce { failure: Some(_) } if mail.keys.contains(&self.key) => {
                self.fate = Fate::Refused;
            }
            Content::Automatic if mail.subject.ends_with(&self.subject) => {
                self.fate = Fate::Arrived { keys: mail.keys.clone() };
            }
            _ => {}
        }
    }
}
