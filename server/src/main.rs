//! The `brink-server` command.

mod commands;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

// Under load it saves a quarter of the tables' CPU time, for a tenth more memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The Brinkmanship server, and tools that need no window.
#[derive(Parser)]
#[command(name = "brink-server", version)]
enum Command {
    /// Run a server, and print its link
    Serve(commands::serve::Args),
    /// Manage a running server, as the user who owns its data folder
    Admin(commands::admin::Args),
    /// Save a server's database and keys to one file, while it runs or not
    Backup(commands::backup::Args),
    /// Fill a new or empty data folder from a backup
    Restore(commands::backup::Args),
    /// Adjudicate the cases in a file, and print a line of JSON for each
    Judge(commands::judge::Args),
    /// Play games between bots with no network, and print a line of JSON for each
    Simulate(commands::simulate::Args),
    /// Play real games on a server with many clients, and print how it kept up
    Load(commands::load::Args),
}

fn main() -> ExitCode {
    let command = Command::parse();
    // A server reads the form of its logs from its settings.
    if !matches!(command, Command::Serve(_)) {
        commands::serve::start_logs(Default::default());
    }
    let result = match command {
        Command::Load(args) => commands::load::run(args),
        Command::Serve(args) => commands::serve::run(args),
        Command::Admin(args) => commands::admin::run(args),
        Command::Backup(args) => commands::backup::save(args),
        Command::Restore(args) => commands::backup::restore(args),
        Command::Judge(args) => commands::judge::run(args),
        Command::Simulate(args) => commands::simulate::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Output piped into `head` is no fault.
fn reader_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe)
}
