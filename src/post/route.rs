//! The two ends of the post, a mailbox and a courier, and the choice of how mail travels.

use super::{
    Address, Bookmark, Incoming, OurAddress, Server,
    imap::Imap,
    link::{Link, Protocol},
    maildir,
    smtp::Smtp,
};
use std::{path::PathBuf, time::Duration};

/// Why the post is not getting through. Its `Display` is one sentence with the cure, and holds no password or key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PostError {
    /// The server refused our login.
    #[error("{0}")]
    Login(String),
    /// No mail can pass for now: the network, the server, a quota, a full disk.
    #[error("{0}")]
    Outage(String),
    /// This one mail was put off.
    #[error("{0}")]
    Deferred(String),
    /// This one mail was refused for good.
    #[error("{0}")]
    Refused(String),
}

/// A few mails, and the place to go on from once they are safely stored.
pub struct Batch {
    pub mails: Vec<Incoming>,
    pub bookmark: Bookmark,
    /// Nothing else was waiting when this look began.
    pub complete: bool,
}

pub trait Mailbox: Send {
    /// The next mails after `bookmark`, oldest first, connecting if need be. With an empty bookmark
    /// an IMAP mailbox gives no mail, and a bookmark at its end.
    fn poll(&mut self, bookmark: &Bookmark) -> Result<Batch, PostError>;
    /// The last batch is safely stored.
    fn done(&mut self) -> Result<(), PostError>;
    /// Returns when mail may have come since the last look, or after `most`.
    fn wait(&mut self, most: Duration) -> Result<(), PostError>;
}

pub trait MailSender: Send {
    /// Sends one mail, connecting if need be.
    fn send(&mut self, to: &Address, mime: &[u8]) -> Result<(), PostError>;
    /// Makes all that was sent safe, and hangs up. Only then may the outbox forget those mails.
    fn finish(&mut self) -> Result<(), PostError>;
}

/// How mail travels.
#[derive(Clone, Debug)]
pub enum Route {
    Servers {
        imap: Box<Server>,
        smtp: Box<Server>,
    },
    /// The folder that holds `inbox` and a Maildir for each recipient.
    Maildir(PathBuf),
}

impl Route {
    /// Touches no network until it is used.
    pub fn mailbox(&self, our_address: &OurAddress) -> Box<dyn Mailbox> {
        match self {
            Route::Servers { imap, .. } => {
                Box::new(Imap::new(Link::new(imap, Protocol::Imap, our_address)))
            }
            Route::Maildir(root) => Box::new(maildir::Inbox::new(root, our_address)),
        }
    }

    /// Touches no network until it is used.
    pub fn sender(&self, our_address: &OurAddress) -> Box<dyn MailSender> {
        match self {
            Route::Servers { smtp, .. } => {
                Box::new(Smtp::new(Link::new(smtp, Protocol::Smtp, our_address)))
            }
            Route::Maildir(root) => Box::new(maildir::Delivery::new(root, our_address)),
        }
    }
}
