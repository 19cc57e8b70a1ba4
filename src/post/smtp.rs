//! Sends mail through an SMTP server, and says whose fault a refusal is.

use super::{Address, MailSender, PostError, link::Link, redact::redact, server::Security};
use itertools::Itertools;
use lettre::transport::smtp::{
    Error,
    authentication::{Credentials, Mechanism},
    client::{Certificate, CertificateStore, SmtpConnection, TlsParameters},
    commands::{Data, Mail, Rcpt, Rset},
    extension::{ClientId, Extension, MailParameter},
};
use std::error::Error as _;

/// How providers say that we have sent too much. Gmail and Outlook give it a permanent code.
const OUR_QUOTA: [&str; 10] = [
    "5.4.5",
    "submissionquota",
    "outboundspam",
    "sending limit",
    "sending quota",
    "sender quota",
    "daily",
    "hourly",
    "too many messages",
    "message limit",
];
/// How servers say that the recipient has no room, which is not our quota.
const THEIR_QUOTA: [&str; 5] = ["4.2.2", "5.2.2", "mailbox", "over quota", "recipient"];
/// Servers scan a mail before they accept it, and giving up too soon would send it twice.
const PATIENCE_FOR_ACCEPTANCE: u32 = 3;

pub struct Smtp {
    link: Link,
    connection: Option<SmtpConnection>,
}

impl Smtp {
    pub fn new(link: Link) -> Self {
        Self { link, connection: None }
    }

    fn connect(&self) -> Result<SmtpConnection, PostError> {
        let link = &self.link;
        let login = link.login()?;
        let failed = |error: Error| match error.status() {
            Some(_) => link.busy(&login.redact(&said(&error))),
            None if error.is_response() => link.stranger(),
            None => link.unreachable(&error),
        };
        let (tls, hello) = (self.tls()?, ClientId::default());
        let at_once = (link.security() == Security::Tls).then_some(&tls);
        let server = (link.host(), link.port());
        let mut connection =
            SmtpConnection::connect(server, Some(link.timeout()), &hello, at_once, None)
                .map_err(failed)?;
        if at_once.is_none() {
            if !connection.can_starttls() {
                return Err(link.no_starttls());
            }
            connection.starttls(&tls, &hello).map_err(failed)?;
        }
        let mechanisms: &[Mechanism] = if login.is_token {
            &[Mechanism::Xoauth2]
        } else {
            &[Mechanism::Plain, Mechanism::Login]
        };
        match connection
            .auth(mechanisms, &Credentials::new(login.user.clone(), login.secret.clone()))
        {
            Ok(_) => Ok(connection),
            // A bad token is answered with a challenge, which lettre takes for its own error.
            Err(error) if error.is_permanent() || error.is_client() => {
                Err(link.refused_login(&login, &said(&error)))
            }
            Err(error) => Err(failed(error)),
        }
    }

    fn tls(&self) -> Result<TlsParameters, PostError> {
        let failed = |error| self.link.unreachable(&error);
        let mut tls = TlsParameters::builder(self.link.host().to_owned());
        for authority in self.link.own_authorities()?.unwrap_or_default() {
            let authority = Certificate::from_der(authority.to_vec()).map_err(failed)?;
            tls = tls.certificate_store(CertificateStore::None).add_root_certificate(authority);
        }
        tls.build().map_err(failed)
    }

    /// A connection on which the server has accepted us as the sender of one more mail.
    fn begin(&mut self, international: bool) -> Result<SmtpConnection, PostError> {
        let sender = self.link.our_address.address.for_lettre();
        let begin = |connection: &mut SmtpConnection| {
            let able = connection.server_info().supports_feature(Extension::SmtpUtfEight);
            let options = (international && able).then_some(MailParameter::SmtpUtfEight);
            connection.command(Mail::new(Some(sender.clone()), options.into_iter().collect()))
        };
        // Servers hang up on a connection that is idle or has carried many mails.
        if let Some(mut connection) = self.connection.take()
            && begin(&mut connection).is_ok()
        {
            return Ok(connection);
        }
        let mut connection = self.connect()?;
        match begin(&mut connection) {
            Ok(_) => Ok(connection),
            Err(error) => Err(match self.blame(&error) {
                PostError::Deferred(_) => self.link.busy(&said(&error)),
                PostError::Refused(_) => PostError::Outage(format!(
                    "{} will not send mail from {sender} ({}); check that address belongs to user.",
                    self.link,
                    redact(&said(&error))
                )),
                trouble => trouble,
            }),
        }
    }

    fn transmit(
        &self,
        connection: &mut SmtpConnection,
        to: &Address,
        mime: &[u8],
    ) -> Result<(), Error> {
        connection.command(Rcpt::new(to.for_lettre(), Vec::new()))?;
        connection.command(Data)?;
        connection.set_timeout(Some(self.link.timeout() * PATIENCE_FOR_ACCEPTANCE)).ok();
        let accepted = connection.message(mime);
        connection.set_timeout(Some(self.link.timeout())).ok();
        accepted.map(drop)
    }

    fn blame(&self, error: &Error) -> PostError {
        let link = &self.link;
        let Some(code) = error.status().map(u16::from) else { return link.unreachable(error) };
        // The answer may repeat the recipient's address, which must not be taken for a reason.
        let lower = said(error).to_lowercase().split(' ').filter(|it| !it.contains('@')).join(" ");
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
        let quota = says(&["quota", "rate limit", "ratelimit", "5.2.2"]);
        let said = redact(&said(error));
        if says(&OUR_QUOTA) || quota && !says(&THEIR_QUOTA) {
            PostError::Outage(format!(
                "{link} says that we have sent too much ({said}); mail waits until the quota is renewed."
            ))
        } else if code == 421 {
            link.busy(&said)
        } else if matches!(code, 530 | 534 | 535) {
            PostError::Login(format!("{link} no longer accepts our login ({said}); run doctor."))
        } else if error.is_transient() || quota {
            PostError::Deferred(format!(
                "{link} put this mail off ({said}); it will be tried again."
            ))
        } else {
            PostError::Refused(format!("{link} refused this mail ({said}); check the address."))
        }
    }
}

impl MailSender for Smtp {
    fn send(&mut self, to: &Address, mime: &[u8]) -> Result<(), PostError> {
        let mut connection = self.begin(!mime.is_ascii())?;
        let sent = self.transmit(&mut connection, to, mime).map_err(|error| self.blame(&error));
        let reusable = match sent {
            Ok(()) => true,
            Err(PostError::Deferred(_) | PostError::Refused(_)) => connection.command(Rset).is_ok(),
            Err(_) => false,
        };
        self.connection = reusable.then_some(connection);
        sent
    }

    /// Each mail was safe once the server had accepted it, so a failed goodbye is no trouble.
    fn finish(&mut self) -> Result<(), PostError> {
        if let Some(mut connection) = self.connection.take() {
            connection.abort();
        }
        Ok(())
    }
}

/// The server's code and words, without lettre's own.
fn said(error: &Error) -> String {
    let words = error.source().map(ToString::to_string).unwrap_or_default();
    match error.status() {
        Some(code) => format!("{code} {words}"),
        None => words,
    }
}
