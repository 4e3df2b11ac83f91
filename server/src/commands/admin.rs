//! `brink-server admin`.

use std::io::Write;

use brink_server::admin::{self, Command};

use super::serve::Home;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    home: Home,
    #[command(subcommand)]
    command: Command,
}

/// Prints JSON, so that nothing a player typed can act on the operator's terminal.
pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = std::io::stdout().lock();
    for row in admin::send(&args.home.config()?.data, &args.command)? {
        writeln!(out, "{row}")?;
    }
    Ok(())
}
