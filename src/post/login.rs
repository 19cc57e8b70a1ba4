//! Where a password or an OAuth2 token comes from.

use super::redact::redact;
use std::{
    io::Read,
    path::Path,
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

const COMMAND_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_OUTPUT_BYTES: u64 = 64 * 1024;

#[derive(Clone, Debug)]
pub enum CredentialSource {
    PasswordEnv(String),
    PasswordCommand(String),
    TokenCommand(String),
}

/// It has no `Debug`, so that it cannot be logged.
pub struct Login {
    pub user: String,
    pub secret: String,
    pub is_token: bool,
}

impl Login {
    /// Removes our secret from a server's response, which may echo it.
    pub fn redact(&self, response: &str) -> String {
        redact(&response.replace(&self.secret, "..."))
    }
}

impl CredentialSource {
    pub fn choose(
        password_env: Option<String>,
        password_command: Option<String>,
        token_command: Option<String>,
    ) -> Result<Self, String> {
        match (password_env, password_command, token_command) {
            (Some(name), None, None) if is_variable(&name) => Ok(Self::PasswordEnv(name)),
            (Some(_), None, None) => Err("password_env must be the name of an environment \
                variable, like \"FIELDPOST_PASSWORD\", and not the password itself"
                .into()),
            (None, Some(command), None) => Ok(Self::PasswordCommand(command)),
            (None, None, Some(command)) => Ok(Self::TokenCommand(command)),
            _ => Err("give exactly one of password_env, password_command and token_command".into()),
        }
    }

    /// Fetches the password or token. Commands run in `folder`, and the error holds no secret.
    pub fn login(&self, user: &str, folder: &Path) -> Result<Login, String> {
        let run = |key: &str, command: &str| {
            first_line(command, folder)
                .map_err(|fault| format!("The {key} {fault}; run it by hand to see why."))
        };

        let secret = match self {
            Self::PasswordEnv(name) => from_environment(name)?,
            Self::PasswordCommand(command) => run("password_command", command)?,
            Self::TokenCommand(command) => run("token_command", command)?,
        };

        Ok(Login { user: user.to_owned(), secret, is_token: matches!(self, Self::TokenCommand(_)) })
    }

    /// What to do about a refused login.
    pub fn advice(&self) -> String {
        let app = "(most providers want an app password)";
        match self {
            Self::PasswordEnv(name) => format!("check user and the password in {name} {app}"),
            Self::PasswordCommand(_) => {
                format!("check user and the password that password_command prints {app}")
            }
            Self::TokenCommand(_) => {
                "check user, and that token_command prints a fresh OAuth2 access token".into()
            }
        }
    }
}

fn is_variable(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn from_environment(name: &str) -> Result<String, String> {
    let value = std::env::var(name).unwrap_or_default();
    if let Some(password) = value.lines().next().filter(|line| !line.is_empty()) {
        return Ok(password.trim_end_matches('\r').to_owned());
    }

    // An app password is sixteen small letters, and may have been put where the name belongs.
    Err(if name.contains(char::is_lowercase) {
        "The variable that password_env names is not set; export it with the mailbox's password."
            .into()
    } else {
        format!("{name} is not set; export it with the mailbox's password.")
    })
}

/// Runs a shell command for its first line of output. Stderr is dropped, since it may hold the secret.
fn first_line(command: &str, folder: &Path) -> Result<String, String> {
    let mut child = Command::new("sh")
        .args(["-c", command])
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|error| format!("could not start ({error})"))?;

    let (sender, receiver) = mpsc::channel();
    if let Some(stdout) = child.stdout.take() {
        thread::spawn(move || {
            sender.send(std::io::read_to_string(stdout.take(MAX_OUTPUT_BYTES))).ok()
        });
    }
    let Ok(output) = receiver.recv_timeout(COMMAND_TIMEOUT) else {
        child.kill().and_then(|()| child.wait()).ok();
        return Err(format!("did not finish within {} seconds", COMMAND_TIMEOUT.as_secs()));
    };

    let status = child.wait().map_err(|error| format!("was lost ({error})"))?;
    match output.unwrap_or_default().lines().next() {
        _ if !status.success() => Err(format!("failed ({status})")),
        None | Some("") => Err("printed nothing".into()),
        Some(line) => Ok(line.to_owned()),
    }
}
