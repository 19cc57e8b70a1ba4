//! Reads one folder from our place in it, and changes nothing there.

use super::{
    bookmark::{Place, Stamp, Tidemark},
    connect::Session,
};
use crate::post::{
    Incoming, OurAddress,
    reading::{LARGEST_MAIL, read, read_oversize},
};
use imap::types::{Fetch, Mailbox};
use itertools::Itertools;
use std::collections::BTreeMap;

const BATCH_MAILS: usize = 200;
/// A batch ends with the mail that takes it past this size.
const BATCH_BYTES: usize = 16_000_000;
/// How many of a folder's last mails are searched for the newest at first contact.
const LAST_FEW: u32 = 100;
/// How far ahead of ours a server's clock may be, in seconds.
const CLOCK_SKEW: i64 = 300;
/// A mail with no date of arrival counts as new.
const UNDATED: i64 = i64::MAX;
const STAMP: &str = "(UID RFC822.SIZE INTERNALDATE)";

pub struct Folder<'a> {
    session: &'a mut Session,
    state: Mailbox,
}

/// New mails, each with the second at which it arrived.
pub struct Haul {
    pub mails: Vec<(i64, Incoming)>,
    pub complete: bool,
}

impl<'a> Folder<'a> {
    pub fn open(session: &'a mut Session, name: &str) -> imap::Result<Self> {
        let state = session.examine(name)?;
        // From here on, any news of more mail is news to us.
        session.take_all_unsolicited().for_each(drop);
        Ok(Self { session, state })
    }

    fn validity(&self) -> u32 {
        self.state.uid_validity.unwrap_or(0)
    }

    /// The UIDs and stamps of the last mails that were there when the folder was opened.
    fn last_few(&mut self) -> imap::Result<BTreeMap<u32, Stamp>> {
        let last = self.state.exists;
        if last == 0 {
            return Ok(BTreeMap::new());
        }
        let first = last.saturating_sub(LAST_FEW) + 1;
        Ok(self.session.fetch(format!("{first}:{last}"), STAMP)?.iter().filter_map(stamp).collect())
    }

    /// The place at the folder's end, for first contact.
    pub fn end(&mut self, first_contact: &mut Tidemark) -> imap::Result<Place> {
        let stamps = self.last_few()?;
        // A mail imported with a date in the future must not hide all that come before then.
        let latest = chrono::Utc::now().timestamp() + CLOCK_SKEW;
        for stamp in stamps.values().filter(|stamp| stamp.arrived <= latest) {
            first_contact.raise(*stamp);
        }
        let read = stamps.into_keys().next_back().unwrap_or(0);
        Ok(Place { validity: self.validity(), read, ..Place::default() })
    }

    /// Our place if it still holds, and otherwise the folder's start.
    pub fn resume(&mut self, place: Option<&Place>) -> imap::Result<Place> {
        if let Some(place) = place.filter(|place| place.validity == self.validity()) {
            return Ok(place.clone());
        }
        let renumbered = self.last_few()?.into_keys().next_back().unwrap_or(0);
        Ok(Place { validity: self.validity(), renumbered, ..Place::default() })
    }

    /// Fetches the next batch, and moves `place` past it.
    pub fn fetch(
        &mut self,
        place: &mut Place,
        first_contact: &Tidemark,
        our_address: &OurAddress,
    ) -> imap::Result<Haul> {
        let new = self.uids_after(place.read)?;
        let owed = std::mem::take(&mut place.owed);
        let mut wanted = BTreeMap::new();
        let mut bytes = 0;
        let stamps = self.stamps(owed.iter().chain(new.iter().take(BATCH_MAILS)))?;
        for &uid in owed.iter().chain(new.iter().take(BATCH_MAILS)) {
            if bytes > BATCH_BYTES && uid > place.read {
                break;
            }
            place.read = place.read.max(uid);
            // An owed mail with no stamp has been deleted; a new one is still worth asking for.
            let unknown = (!owed.contains(&uid)).then_some(Stamp { arrived: UNDATED, size: 0 });
            let Some(stamp) = stamps.get(&uid).copied().or(unknown) else { continue };
            if uid > place.renumbered || !first_contact.covers(stamp) {
                bytes += if is_oversize(stamp) { 0 } else { stamp.size as usize };
                wanted.insert(uid, stamp);
            }
        }
        let mut mails = self.download(&wanted, our_address)?;
        place.owed = wanted.keys().filter(|uid| !mails.contains_key(uid)).copied().collect();
        let newly_owed = place.owed.difference(&owed).count();
        if newly_owed > 0 {
            tracing::warn!(
                "The IMAP server withheld {newly_owed} mails; they will be asked for again."
            );
        }
        let arrived = |(uid, stamp): (u32, Stamp)| Some((stamp.arrived, mails.remove(&uid)?));
        Ok(Haul {
            mails: wanted.into_iter().filter_map(arrived).collect(),
            complete: newly_owed == 0 && new.last().is_none_or(|last| *last <= place.read),
        })
    }

    fn uids_after(&mut self, read: u32) -> imap::Result<Vec<u32>> {
        let first = read.saturating_add(1);
        if self.state.exists == 0 || self.state.uid_next.is_some_and(|next| next <= first) {
            return Ok(Vec::new());
        }
        // "n:*" names the last mail even if that is below n.
        let found = self.session.uid_search(format!("UID {first}:*"))?;
        Ok(found.into_iter().filter(|uid| *uid > read).sorted().collect())
    }

    fn stamps<'u>(
        &mut self,
        mut uids: impl Iterator<Item = &'u u32>,
    ) -> imap::Result<BTreeMap<u32, Stamp>> {
        Ok(self.session.uid_fetch(uids.join(","), STAMP)?.iter().filter_map(stamp).collect())
    }

    /// Leaves out any mail that the server refuses.
    fn download(
        &mut self,
        wanted: &BTreeMap<u32, Stamp>,
        our_address: &OurAddress,
    ) -> imap::Result<BTreeMap<u32, Incoming>> {
        let (oversize, whole): (Vec<u32>, Vec<u32>) =
            wanted.keys().partition(|uid| is_oversize(wanted[uid]));
        let mut mails = BTreeMap::new();
        self.download_each(&whole, "(UID BODY.PEEK[])", &mut |fetch| {
            mails.extend(fetch.uid.zip(fetch.body().map(|raw| read(raw, Some(our_address)))));
        })?;
        self.download_each(&oversize, "(UID BODY.PEEK[HEADER])", &mut |fetch| {
            mails.extend(
                fetch.uid.zip(fetch.header().map(|raw| read_oversize(raw, Some(our_address)))),
            );
        })?;
        Ok(mails)
    }

    /// One damaged mail fails the whole command, so then they are asked for singly.
    fn download_each(
        &mut self,
        uids: &[u32],
        items: &str,
        take: &mut dyn FnMut(&Fetch),
    ) -> imap::Result<()> {
        match self.session.uid_fetch(uids.iter().join(","), items) {
            Ok(fetches) => fetches.iter().for_each(take),
            Err(imap::Error::No(_)) if uids.len() == 1 => {}
            Err(imap::Error::No(_)) => {
                for uid in uids {
                    self.download_each(&[*uid], items, take)?;
                }
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// Nothing for the news of a changed flag, which may come among the answers.
fn stamp(fetch: &Fetch) -> Option<(u32, Stamp)> {
    let arrived = fetch.internal_date().map_or(UNDATED, |date| date.timestamp());
    Some((fetch.uid?, Stamp { arrived, size: fetch.size? }))
}

fn is_oversize(stamp: Stamp) -> bool {
    stamp.size as usize > LARGEST_MAIL
}
