//! Mail through folders on this machine: `inbox` for ours, and a Maildir for each recipient.

use super::{Address, Batch, Bookmark, MailSender, Mailbox, OurAddress, PostError, read_file};
use notify::{
    EventKind, RecommendedWatcher, RecursiveMode, Watcher,
    event::{AccessKind, AccessMode, ModifyKind, RenameMode},
};
use std::{
    collections::{BTreeSet, VecDeque},
    ffi::OsString,
    fs::{self, DirBuilder, File},
    io::{self, ErrorKind, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, sync_channel},
    time::{Duration, SystemTime},
};

const INBOX: &str = "inbox";
const BATCH: usize = 256;

/// Reads `inbox/new`, and moves what is stored to `inbox/cur`.
pub struct Inbox {
    folder: PathBuf,
    our_address: OurAddress,
    /// The rest of the last listing, oldest first, so that a long queue is listed only once.
    waiting: VecDeque<OsString>,
    /// Those of the last batch that were read.
    taken: Vec<OsString>,
    watch: Option<(RecommendedWatcher, Receiver<()>)>,
}

impl Inbox {
    pub fn new(root: &Path, our_address: &OurAddress) -> Self {
        let (folder, our_address) = (root.join(INBOX), our_address.clone());
        Self { folder, our_address, waiting: VecDeque::new(), taken: Vec::new(), watch: None }
    }

    fn list(&self) -> io::Result<VecDeque<OsString>> {
        make_maildir(&self.folder)?;
        let mut files = Vec::new();
        for entry in fs::read_dir(self.folder.join("new"))? {
            let entry = entry?;
            let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            // An empty file is one that `cp` has only just begun.
            match entry.metadata() {
                Ok(file) if file.is_file() && file.len() > 0 && !hidden => {
                    files.push((file.modified()?, entry.file_name()));
                }
                _ => {}
            }
        }
        files.sort();
        Ok(files.into_iter().map(|(_, name)| name).collect())
    }

    fn start_watching(&mut self) -> notify::Result<()> {
        let (ring, wakeup) = sync_channel(1);
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.map_or(true, |event| may_be_mail(event.kind)) {
                    // If the channel is full, the bell has been rung already.
                    ring.try_send(()).ok();
                }
            })?;
        make_maildir(&self.folder)?;
        watcher.watch(&self.folder.join("new"), RecursiveMode::NonRecursive)?;
        self.watch = Some((watcher, wakeup));
        Ok(())
    }
}

/// Our own reading and moving of files must not wake us.
fn may_be_mail(kind: EventKind) -> bool {
    match kind {
        EventKind::Access(access) => access == AccessKind::Close(AccessMode::Write),
        EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(RenameMode::From)) => false,
        _ => true,
    }
}

impl Mailbox for Inbox {
    fn poll(&mut self, bookmark: &Bookmark) -> Result<Batch, PostError> {
        // A batch that was never stored is found again by a new listing.
        let afresh = self.waiting.is_empty() || !self.taken.is_empty();
        if afresh {
            if let Some((_, wakeup)) = &self.watch {
                wakeup.try_recv().ok();
            }
            self.waiting = self.list().map_err(|error| outage("read", &self.folder, error))?;
        }
        self.taken.clear();
        let mut mails = Vec::new();
        for name in self.waiting.drain(..self.waiting.len().min(BATCH)) {
            let path = self.folder.join("new").join(&name);
            match read_file(&path, Some(&self.our_address)) {
                Ok(mail) => {
                    mails.push(mail);
                    self.taken.push(name);
                }
                Err(error) => tracing::warn!("Cannot read {}: {error}.", path.display()),
            }
        }
        Ok(Batch { mails, bookmark: bookmark.clone(), complete: afresh && self.waiting.is_empty() })
    }

    /// Needs no fsync: a mail that comes back after a crash is known by its fingerprint.
    fn done(&mut self) -> Result<(), PostError> {
        for name in self.taken.drain(..) {
            let mut seen = name.clone();
            seen.push(":2,S");
            let (from, cur) = (self.folder.join("new").join(&name), self.folder.join("cur"));
            // The longest names have no room for the flag.
            fs::rename(&from, cur.join(seen))
                .or_else(|_| fs::rename(&from, cur.join(name)))
                .or_else(|error| if from.exists() { Err(error) } else { Ok(()) })
                .map_err(|error| outage("write to", &cur, error))?;
        }
        Ok(())
    }

    fn wait(&mut self, most: Duration) -> Result<(), PostError> {
        match &self.watch {
            Some((_, wakeup)) => {
                wakeup.recv_timeout(most).ok();
                Ok(())
            }
            // Mail may have come before the watch began, so this first wait ends at once.
            None => self.start_watching().map_err(|error| outage("watch", &self.folder, error)),
        }
    }
}

/// Delivers to `ADDRESS/new`, and mail for ourselves to the inbox.
pub struct Delivery {
    root: PathBuf,
    our_address: OurAddress,
    unsynced_files: Vec<PathBuf>,
    unsynced_folders: BTreeSet<PathBuf>,
}

impl Delivery {
    pub fn new(root: &Path, our_address: &OurAddress) -> Self {
        Self {
            root: root.to_owned(),
            our_address: our_address.clone(),
            unsynced_files: Vec::new(),
            unsynced_folders: BTreeSet::new(),
        }
    }

    fn deliver(&mut self, folder: &Path, mime: &[u8]) -> io::Result<()> {
        if make_maildir(folder)? {
            self.unsynced_folders.extend([self.root.clone(), folder.to_owned()]);
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let (seconds, nanos) = (now.as_secs(), now.subsec_nanos());
        let name = format!("{seconds}.N{nanos:09}R{:08x}.fieldpost.eml", rand::random::<u32>());
        let (draft, delivered) = (folder.join("tmp").join(&name), folder.join("new").join(&name));
        let mut file = File::options().write(true).create_new(true).mode(0o600).open(&draft)?;
        file.write_all(mime).and_then(|()| fs::rename(&draft, &delivered)).inspect_err(|_| {
            fs::remove_file(&draft).ok();
        })?;
        self.unsynced_files.push(delivered);
        self.unsynced_folders.insert(folder.join("new"));
        Ok(())
    }
}

impl MailSender for Delivery {
    fn send(&mut self, to: &Address, mime: &[u8]) -> Result<(), PostError> {
        // A slash is legal in an address. With it escaped, the `@` rules out `..` and `inbox`.
        let name = to.as_str().replace('%', "%25").replace('/', "%2f");
        let folder = self.root.join(if self.our_address.receives(to) { INBOX } else { &name });
        self.deliver(&folder, mime).map_err(|error| {
            let everybody = matches!(
                error.kind(),
                ErrorKind::StorageFull
                    | ErrorKind::FileTooLarge
                    | ErrorKind::QuotaExceeded
                    | ErrorKind::ReadOnlyFilesystem
            );
            match outage("write to", &folder, error) {
                PostError::Outage(why) if !everybody && self.root.is_dir() => {
                    PostError::Deferred(why)
                }
                trouble => trouble,
            }
        })
    }

    /// Syncs only now, so that the first fsync commits the journal for all the rest.
    fn finish(&mut self) -> Result<(), PostError> {
        let folders = std::mem::take(&mut self.unsynced_folders);
        for path in self.unsynced_files.drain(..).chain(folders) {
            match File::open(&path).and_then(|file| file.sync_all()) {
                // Its reader has taken it already.
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                synced => synced.map_err(|error| outage("write to", &path, error))?,
            }
        }
        Ok(())
    }
}

/// Says whether anything was missing.
fn make_maildir(folder: &Path) -> io::Result<bool> {
    let mut made = false;
    for part in ["tmp", "cur", "new"].map(|part| folder.join(part)) {
        if !part.is_dir() {
            DirBuilder::new().recursive(true).mode(0o700).create(part)?;
            made = true;
        }
    }
    Ok(made)
}

fn outage(verb: &str, path: &Path, error: impl std::fmt::Display) -> PostError {
    let path = path.display();
    PostError::Outage(format!(
        "Cannot {verb} {path} ({error}); check the folder's permissions and the space on its disk."
    ))
}
