//! Our own place in the mailbox, since the server's `\Seen` flags are not ours to use.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// How far each folder of the mailbox has been read. Empty before first contact.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    pub(super) folders: BTreeMap<String, Place>,
    pub(super) first_contact: Tidemark,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Place {
    /// The folder's UIDVALIDITY. When it changes, the UIDs here mean nothing.
    pub validity: u32,
    /// The last UID that has been dealt with.
    pub read: u32,
    /// Up to this UID, the folder may hold mail from before first contact.
    pub renumbered: u32,
    /// Mails that the server would not hand over. They are asked for again, and block no others.
    pub owed: BTreeSet<u32>,
}

/// What survives of a mail's identity when its folder is renumbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stamp {
    /// When it arrived, in seconds by the server's clock.
    pub arrived: i64,
    pub size: u32,
}

/// The newest mail that was already there at first contact.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tidemark {
    arrived: i64,
    /// Tells those mails from others that came later in the same second.
    sizes: BTreeSet<u32>,
}

impl Tidemark {
    pub fn raise(&mut self, stamp: Stamp) {
        if stamp.arrived > self.arrived {
            *self = Tidemark { arrived: stamp.arrived, sizes: BTreeSet::new() };
        }
        if stamp.arrived == self.arrived {
            self.sizes.insert(stamp.size);
        }
    }

    pub fn covers(&self, stamp: Stamp) -> bool {
        stamp.arrived < self.arrived
            || stamp.arrived == self.arrived && self.sizes.contains(&stamp.size)
    }
}
