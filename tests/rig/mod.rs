//! A real mail system on loopback, for one test: Dovecot, through `tests/mailrig.sh`.

use fieldpost::post::{OurAddress, Route};
use std::{
    fs,
    io::Write,
    net::TcpListener,
    path::PathBuf,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;

pub const PASSWORD: &str = "secret";
pub const SPAM: &str = "Unwanted";
const PORTS: u16 = 6;

#[derive(Clone, Copy)]
pub enum Port {
    ImapStartTls,
    Imap,
    SmtpStartTls,
    Smtp,
}

/// Its users are `umpire`, `alice` and `bob`, all at `game.test`.
pub struct Rig {
    dir: TempDir,
    base: u16,
}

impl Rig {
    pub fn start() -> Rig {
        // Unix sockets need a short path.
        let rig = Rig { dir: TempDir::with_prefix_in("rig", "/tmp").unwrap(), base: free_ports() };
        rig.resume();
        rig
    }

    fn script(&self, verb: &str) -> Command {
        let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mailrig.sh"));
        script.arg(verb).arg(self.dir.path()).env("BASE", self.base.to_string());
        script
    }

    fn run(&self, verb: &str) {
        assert!(self.script(verb).status().unwrap().success(), "mailrig.sh {verb} failed");
    }

    pub fn stop(&self) {
        self.run("stop");
    }

    /// Starts again after [`Rig::stop`], with the same ports and mail.
    pub fn resume(&self) {
        self.run("start");
    }

    /// Starts again as a provider that knows no plus-addressing.
    pub fn resume_without_plus_tags(&self) {
        assert!(self.script("start").env("TAG_MARK", "-").status().unwrap().success());
    }

    /// Connections stay open, and nothing is answered.
    pub fn stall(&self) {
        self.run("stall");
    }

    pub fn wake(&self) {
        self.run("wake");
    }

    /// Loses the umpire's index, as a migration does: new UIDs, and a new UIDVALIDITY.
    pub fn renumber(&self) {
        self.stop();
        for entry in fs::read_dir(self.maildir("umpire")).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name.starts_with("dovecot") && !name.starts_with("dovecot-uidvalidity") {
                fs::remove_file(entry.path()).unwrap();
            }
        }
        self.resume();
    }

    pub fn port(&self, port: Port) -> u16 {
        self.base + port as u16
    }

    /// One of `ca.pem`, `cert.pem` and `key.pem`.
    pub fn file(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    /// The keys of an `[imap]` or `[smtp]` table, but for the password.
    pub fn table(&self, port: Port) -> String {
        let security = if matches!(port, Port::Imap | Port::Smtp) { "tls" } else { "starttls" };
        let (port, ca) = (self.port(port), self.file("ca.pem"));
        format!(
            "host = \"127.0.0.1\"\nport = {port}\nsecurity = \"{security}\"\nca_file = {ca:?}\n"
        )
    }

    /// Over TLS, with the right password.
    pub fn route(&self) -> Route {
        let table = |port| format!("{}password_command = \"echo {PASSWORD}\"", self.table(port));
        route(&table(Port::Imap), &table(Port::Smtp))
    }

    /// Sends by SMTP as a player, to the address that the mail names.
    pub fn send(&self, player: &str, mime: &[u8]) {
        let mail = mail_parser::MessageParser::default().parse(mime).unwrap();
        let to = mail.to().unwrap().first().unwrap().address().unwrap().parse().unwrap();
        let mut sender = self.route().sender(&our_address(player));
        sender.send(&to, mime).unwrap();
        sender.finish().unwrap();
    }

    /// Puts a mail straight into one of the umpire's folders.
    pub fn save(&self, folder: &str, mime: &[u8]) {
        let mut save =
            self.script("save").args(["umpire", folder]).stdin(Stdio::piped()).spawn().unwrap();
        save.stdin.take().unwrap().write_all(mime).unwrap();
        assert!(save.wait().unwrap().success());
    }

    pub fn maildir(&self, user: &str) -> PathBuf {
        self.dir.path().join("mail").join(user).join("Maildir")
    }

    /// A user's inbox, oldest first, from Dovecot's own files.
    pub fn mail(&self, user: &str) -> Vec<Vec<u8>> {
        let folders = ["new", "cur"].map(|folder| fs::read_dir(self.maildir(user).join(folder)));
        let mut files: Vec<_> = folders.into_iter().flatten().flatten().flatten().collect();
        // A name starts "SECONDS.MMICROSECONDS".
        files.sort_by_key(|file| {
            let name = file.file_name().into_string().unwrap();
            let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
            numbers.take(2).collect::<Vec<u64>>()
        });
        files.iter().map(|file| fs::read(file.path()).unwrap()).collect()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        self.script("stop").status().ok();
    }
}

pub fn our_address(user: &str) -> OurAddress {
    OurAddress { address: format!("{user}@game.test").parse().unwrap(), plus_addressing: true }
}

pub fn route(imap: &str, smtp: &str) -> Route {
    Route::Servers { imap: toml::from_str(imap).unwrap(), smtp: toml::from_str(smtp).unwrap() }
}

/// Waits for another process to bring something about.
pub fn eventually<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(25));
    }
}

/// The first of a row of ports, below those that the system hands out itself.
fn free_ports() -> u16 {
    let is_free = |port| TcpListener::bind(("127.0.0.1", port)).is_ok();
    let mut rows = std::iter::repeat_with(|| 10_000 + rand::random_range(0..3000) * PORTS);
    rows.find(|base| (*base..base + PORTS).all(is_free)).unwrap()
}
