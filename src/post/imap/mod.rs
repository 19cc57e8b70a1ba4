//! Fetches mail from the inbox and the spam folder of an IMAP server.

mod bookmark;
mod connect;
mod folder;

pub use bookmark::Bookmark;

use super::{Batch, Mailbox, OurAddress, PostError, link::Link};
use connect::{Session, connect, explain};
use folder::Folder;
use imap::{extensions::idle, types::UnsolicitedResponse};
use imap_proto::NameAttribute;
use std::{
    io::ErrorKind,
    panic::{AssertUnwindSafe, catch_unwind},
    thread,
    time::Duration,
};

const INBOX: &str = "INBOX";
/// For servers that do not mark their spam folder `\Junk`.
const SPAM_NAMES: [&str; 7] =
    ["junk", "spam", "bulk", "bulk mail", "junk mail", "junk email", "junk e-mail"];
/// IDLE watches only the inbox and cannot tell a dead line from a quiet one, so it is kept short.
const LONGEST_IDLE: Duration = Duration::from_secs(60);
/// Between looks at a server that has no IDLE.
const POLL: Duration = Duration::from_secs(15);
const FIRST_PAUSE: Duration = Duration::from_millis(250);

pub struct Imap {
    link: Link,
    connection: Option<Connection>,
    /// How long to rest after a failed wait. It grows, so that a broken IDLE becomes polling.
    pause: Duration,
}

struct Connection {
    session: Session,
    can_idle: bool,
}

impl Imap {
    pub fn new(link: Link) -> Self {
        Self { link, connection: None, pause: FIRST_PAUSE }
    }

    fn connect(&self) -> Result<Connection, PostError> {
        let odd = || self.link.stranger();
        let mut session =
            catch_unwind(AssertUnwindSafe(|| connect(&self.link))).map_err(|_| odd())??;
        let able =
            contained(|| session.capabilities()).map_err(|error| explain(&self.link, &error))?;
        Ok(Connection { session, can_idle: able.has_str("IDLE") })
    }

    /// Keeps the connection only if all went well.
    fn look_through(
        &mut self,
        mut connection: Connection,
        bookmark: &Bookmark,
    ) -> imap::Result<Batch> {
        let batch = contained(|| poll(&mut connection.session, bookmark, &self.link.our_address))?;
        self.connection = Some(connection);
        Ok(batch)
    }
}

impl Mailbox for Imap {
    fn poll(&mut self, bookmark: &Bookmark) -> Result<Batch, PostError> {
        // Providers end old sessions, which is no trouble if a new one works.
        if let Some(old) = self.connection.take() {
            match self.look_through(old, bookmark) {
                Ok(batch) => return Ok(batch),
                Err(error) if is_stall(&error) => return Err(explain(&self.link, &error)),
                Err(_) => {}
            }
        }
        let fresh = self.connect()?;
        self.look_through(fresh, bookmark).map_err(|error| explain(&self.link, &error))
    }

    fn done(&mut self) -> Result<(), PostError> {
        Ok(())
    }

    /// Never fails: if the server is gone, the next look says so.
    fn wait(&mut self, most: Duration) -> Result<(), PostError> {
        match &mut self.connection {
            _ if most.is_zero() => {}
            Some(Connection { session, can_idle: true }) => {
                if contained(|| idle(session, most.min(LONGEST_IDLE))).is_ok() {
                    self.pause = FIRST_PAUSE;
                } else {
                    self.connection = None;
                    thread::sleep(most.min(self.pause));
                    self.pause = POLL.min(self.pause * 2);
                }
            }
            _ => thread::sleep(most.min(POLL)),
        }
        Ok(())
    }
}

/// The library panics on some odd answers, which must cost only the connection.
fn contained<T>(talk: impl FnOnce() -> imap::Result<T>) -> imap::Result<T> {
    catch_unwind(AssertUnwindSafe(talk)).unwrap_or(Err(imap::Error::MissingStatusResponse))
}

fn is_stall(error: &imap::Error) -> bool {
    let stalls = [ErrorKind::TimedOut, ErrorKind::WouldBlock];
    matches!(error, imap::Error::Io(error) if stalls.contains(&error.kind()))
}

fn poll(
    session: &mut Session,
    bookmark: &Bookmark,
    our_address: &OurAddress,
) -> imap::Result<Batch> {
    let mut next = bookmark.clone();
    let mut mails = Vec::new();
    let mut complete = true;
    // The inbox comes last, so that it is the folder that IDLE watches.
    for name in spam_folders(session)?.into_iter().chain([INBOX.to_owned()]) {
        let mut folder = match Folder::open(session, &name) {
            Err(imap::Error::No(_)) if name != INBOX => {
                tracing::warn!("The IMAP server will not open the spam folder {name:?}.");
                continue;
            }
            opened => opened?,
        };
        let place = if bookmark.folders.is_empty() {
            folder.end(&mut next.first_contact)?
        } else {
            let mut place = folder.resume(bookmark.folders.get(&name))?;
            let haul = folder.fetch(&mut place, &bookmark.first_contact, our_address)?;
            mails.extend(haul.mails);
            complete &= haul.complete;
            place
        };
        next.folders.insert(name, place);
    }
    mails.sort_by_key(|(arrived, _)| *arrived);
    Ok(Batch { mails: mails.into_iter().map(|(_, mail)| mail).collect(), bookmark: next, complete })
}

/// Listed at each look, since some servers make the folder only for the first spam.
fn spam_folders(session: &mut Session) -> imap::Result<Vec<String>> {
    let folders = session.list(None, Some("*"))?;
    let spam = folders.iter().filter(|folder| {
        let has = |attribute| folder.attributes().contains(attribute);
        let path = folder.name().to_lowercase();
        let parents = ["inbox.", "inbox/", "[gmail]/"];
        let name = parents.iter().find_map(|parent| path.strip_prefix(parent)).unwrap_or(&path);
        (has(&NameAttribute::Junk) || SPAM_NAMES.contains(&name)) && !has(&NameAttribute::NoSelect)
    });
    Ok(spam.map(|folder| folder.name().to_owned()).collect())
}

fn idle(session: &mut Session, most: Duration) -> imap::Result<()> {
    // IDLE tells only of mail that the server has not yet mentioned.
    session.noop()?;
    if session.take_all_unsolicited().any(|news| matches!(news, UnsolicitedResponse::Exists(_))) {
        return Ok(());
    }
    session.idle().timeout(most).keepalive(false).wait_while(idle::stop_on_any).map(drop)
}
