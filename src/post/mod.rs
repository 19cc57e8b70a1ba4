//! Gets mail in and out, and says who wrote a mail and what they typed. It knows no game.

mod address;
mod compose;
mod correspondent;
mod imap;
mod key;
mod link;
mod login;
mod maildir;
mod reading;
mod redact;
mod route;
mod server;
mod smtp;

pub use self::imap::Bookmark;
pub use address::{Address, OurAddress};
pub use compose::{Kind, Outgoing, compose, picture_id};
pub use correspondent::{Opened, open, reply};
pub use key::Key;
pub use reading::{Content, Incoming, Unreadable, read, read_file};
pub use route::{Batch, MailSender, Mailbox, PostError, Route};
pub use server::Server;
