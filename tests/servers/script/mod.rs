//! A mail provider whose behaviour and clock are in the test's hands.

mod imap;
mod smtp;

use chrono::{DateTime, Utc};
use fieldpost::post::Route;
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::{fs, thread};
use tempfile::NamedTempFile;

pub const REFEREE: &str = "umpire@game.test";
/// As a scripted answer, it ends the connection.
pub const HANG_UP: &str = "";

/// How one provider differs from the rest.
#[derive(Clone, Copy)]
pub struct Quirks {
    /// Its spam folder's attributes and name, as LIST gives them.
    pub spam_folder: (&'static str, &'static str),
    /// The header lines that it puts on incoming mail, with VERDICT for DMARC's.
    pub stamp: &'static str,
    /// What it does to outgoing mail.
    pub rewrite: fn(String) -> String,
    pub has_plus_tags: bool,
    pub wants_token: bool,
    pub limit: Limit,
}

/// How a provider says that we have sent too much.
#[derive(Clone, Copy)]
pub enum Limit {
    /// The start of the command that it refuses ("." is a mail's end), and its reply.
    Reply(&'static str, &'static str),
    /// It takes the mail, and this makes the bounce.
    Bounce(fn(&str) -> String),
}

pub const PLAIN: Quirks = Quirks {
    spam_folder: ("\\Junk", "Junk"),
    stamp: "",
    rewrite: |mail| mail,
    has_plus_tags: true,
    wants_token: false,
    limit: Limit::Reply("MAIL", "451 4.7.1 Hourly limit reached"),
};

#[derive(Clone)]
pub struct Stored {
    pub raw: String,
    arrived: DateTime<Utc>,
}

/// Answers a line of either protocol in the server's place, or lets it pass.
type Interceptor = Box<dyn FnMut(&str) -> Option<String> + Send>;

pub struct State {
    pub quirks: Quirks,
    pub now: DateTime<Utc>,
    /// A mail's UID is its place in its folder, from one.
    pub inbox: Vec<Stored>,
    pub spam: Vec<Stored>,
    /// Each outgoing mail that has reached its reader, with the reader's address.
    pub delivered: Vec<(String, String)>,
    /// How many more mails it will send.
    pub allowance: usize,
    /// How many mails it has turned back for its limit.
    pub turned_back: usize,
    pub logins: usize,
    interceptor: Option<Interceptor>,
}

impl State {
    /// A mail as it would lie in the mailbox if it came now.
    pub fn stamped(&self, mail: &str, verdict: &str) -> Stored {
        let (date, stamp) = (self.now.to_rfc2822(), self.quirks.stamp.replace("VERDICT", verdict));
        let raw = format!("Received: by mx.game.test; {date}\n{stamp}{mail}");
        Stored { raw: raw.replace("\r\n", "\n").replace('\n', "\r\n"), arrived: self.now }
    }

    pub fn receive(&mut self, mail: &str) {
        self.inbox.push(self.stamped(mail, "pass"));
    }

    fn intercept(&mut self, line: &str) -> Option<String> {
        self.interceptor.as_mut()?(line)
    }
}

/// A certificate and its key, in PEM.
pub fn new_certificate() -> String {
    let arguments = "req -x509 -newkey rsa:2048 -nodes -subj /CN=mail.game.test -keyout - -out -";
    let made = Command::new("openssl").args(arguments.split(' ')).output().expect("no openssl");
    String::from_utf8(made.stdout).unwrap()
}

static CERTIFICATE: LazyLock<String> = LazyLock::new(new_certificate);

pub struct Provider {
    state: Arc<Mutex<State>>,
    /// IMAP's, then SMTP's.
    ports: [u16; 2],
    pub ca_file: NamedTempFile,
}

impl Provider {
    pub fn new(quirks: Quirks) -> Provider {
        let state = Arc::new(Mutex::new(State {
            quirks,
            now: "2027-01-04T12:00:00Z".parse().unwrap(),
            inbox: Vec::new(),
            spam: Vec::new(),
            delivered: Vec::new(),
            allowance: usize::MAX,
            turned_back: 0,
            logins: 0,
            interceptor: None,
        }));

        let ca_file = NamedTempFile::new().unwrap();
        fs::write(&ca_file, &*CERTIFICATE).unwrap();
        Provider {
            ports: [listen(&state, imap::serve), listen(&state, smtp::serve)],
            state,
            ca_file,
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn clock(&self) -> impl Fn() -> DateTime<Utc> + use<> {
        let state = self.state.clone();
        move || state.lock().unwrap().now
    }

    /// Has a function answer in the server's place. In IMAP it sees no tag, and writes TAG for it,
    /// and USUAL for the usual answer.
    pub fn intercept(&self, answer: impl FnMut(&str) -> Option<String> + Send + 'static) {
        self.state().interceptor = Some(Box::new(answer));
    }

    /// Gives this answer to the lines that start so.
    pub fn answer(&self, start: &str, answer: &str) {
        let (start, answer) = (start.to_owned(), answer.to_owned());
        self.intercept(move |line| line.starts_with(&start).then(|| answer.clone()));
    }

    pub fn mend(&self) {
        self.state().interceptor = None;
    }

    /// The keys of the config's `[imap]` table, and of its `[smtp]`.
    pub fn tables(&self) -> [String; 2] {
        let login = if self.state().quirks.wants_token { "token" } else { "password" };
        let ca_file = self.ca_file.path();
        self.ports.map(|port| {
            format!("host = '127.0.0.1'\nport = {port}\nca_file = {ca_file:?}\n{login}_command = 'echo pw0'\n")
        })
    }

    pub fn route(&self) -> Route {
        let [imap, smtp] = self.tables().map(|table| toml::from_str(&table).unwrap());
        Route::Servers { imap, smtp }
    }
}

/// One caller's connection.
struct Line(BufReader<StreamOwned<ServerConnection, TcpStream>>);

impl Line {
    fn hear(&mut self) -> io::Result<String> {
        let mut line = String::new();
        match self.0.read_line(&mut line)? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            _ => Ok(line.trim_end_matches(['\r', '\n']).to_owned()),
        }
    }

    fn say(&mut self, lines: &str) -> io::Result<()> {
        if lines == HANG_UP {
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
        let lines = format!("{lines}\n").replace("\r\n", "\n").replace('\n', "\r\n");
        self.0.get_mut().write_all(lines.as_bytes())
    }
}

fn listen(state: &Arc<Mutex<State>>, serve: fn(Line, &Mutex<State>) -> io::Result<()>) -> u16 {
    let certificate = CertificateDer::from_pem_slice(CERTIFICATE.as_bytes()).unwrap();
    let key = PrivateKeyDer::from_pem_slice(CERTIFICATE.as_bytes()).unwrap();
    let config = ServerConfig::builder_with_provider(default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![certificate], key).unwrap());

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, state) = (listener.local_addr().unwrap().port(), state.clone());
    thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            socket.set_nodelay(true).unwrap();
            let tls = StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), socket);
            let state = state.clone();
            thread::spawn(move || serve(Line(BufReader::new(tls)), &state));
        }
    });
    port
}
