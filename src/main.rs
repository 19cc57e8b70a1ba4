//! The `fieldpost` command.

fn main() -> std::process::ExitCode {
    fieldpost::cli::main()
}
