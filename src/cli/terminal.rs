//! Terminal output: progress bars, logs, JSON and the final error.

use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

/// Shown only on a terminal, and cleared when it is dropped.
pub(super) fn progress(what: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}");
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(what)
}

/// A progress callback that takes the number done and the total, and moves the bar.
pub(super) fn advance(bar: &ProgressBar) -> impl Fn(usize, usize) + Sync {
    move |done, of| {
        bar.set_length(of as u64);
        bar.set_position(done as u64);
    }
}

/// For work whose length is unknown.
pub(super) fn spinner() -> ProgressBar {
    ProgressBar::new_spinner()
}

/// Only our own events are logged: a library's might hold a password.
pub(super) fn start_log(level: tracing::Level) {
    use tracing_subscriber::{filter::Targets, fmt, layer::SubscriberExt, util::SubscriberInitExt};
    let lines = fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
    tracing_subscriber::registry()
        .with(lines)
        .with(Targets::new().with_target("fieldpost", level))
        .init();
}

pub(super) fn print_json(
    out: &mut impl Write,
    value: &impl serde::Serialize,
) -> anyhow::Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(value)?)?)
}

pub(super) fn exit_code(done: anyhow::Result<()>) -> ExitCode {
    let Err(error) = done else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }

    let _ = writeln!(io::stderr(), "fieldpost: {error:#}");
    ExitCode::FAILURE
}
