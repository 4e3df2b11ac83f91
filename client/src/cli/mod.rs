//! The command line.

mod bot;
mod opening;
mod order_list;
mod window;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use brink_remote::ProfileFolder;
use clap::{Args, Parser, Subcommand};
use tracing::Level;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use self::bot::Bot;
use self::opening::{Inbox, Opening};
use self::order_list::OrderList;
use crate::platform::{NAME, files};
use crate::play::export;

/// Brinkmanship: Diplomacy and five nuclear games.
#[derive(Parser)]
#[command(name = "brink", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A link to join (brink://...), or an exported game to open
    #[arg(value_name = "LINK|FILE")]
    target: Option<String>,
    /// Keep identities, settings and hosted games in this folder
    #[arg(long, value_name = "DIR")]
    profile: Option<PathBuf>,
    /// The desktop started it, so nobody sees what it prints
    #[arg(long, hide = true)]
    from_desktop: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Bot(Box<Bot>),
    Convert(Convert),
    Orders(OrderList),
    Picture(Picture),
}

/// Writes a position of an exported game to standard output, with no window.
#[derive(Args)]
struct Picture {
    /// An exported game
    file: PathBuf,
    /// The step to draw, counted from 0 [default: the last]
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Write PNG instead of SVG
    #[arg(long)]
    png: bool,
    /// Write the whole game as an animated GIF
    #[arg(long, conflicts_with_all = ["png", "step"])]
    gif: bool,
}

/// Prints a standard game in another format.
#[derive(Args)]
struct Convert {
    /// An exported game, or a saved game of the Python `diplomacy` package
    file: PathBuf,
    /// The format to print
    #[arg(long, value_parser = ["brink", "diplomacy"], ignore_case = true)]
    to: String,
}

impl Convert {
    fn run(self) -> Result<()> {
        let record = files::read_record(&self.file)?;
        let json = match self.to.eq_ignore_ascii_case("brink") {
            true => record.to_json()?,
            false => brink_rules::foreign::write_saved_game(&record).map_err(anyhow::Error::msg)?,
        };
        writeln!(std::io::stdout(), "{json}").context("cannot write to standard output")
    }
}

impl Picture {
    fn run(self) -> Result<()> {
        let record = files::read_record(&self.file)?;
        let last = record.frames.len() - 1;
        let frame = record.frames.get(self.step.unwrap_or(last));
        let frame = frame.with_context(|| format!("this game's steps are 0 to {last}"))?;
        let bytes = if self.gif {
            let mut film = export::Film::new(&record.table, &record.frames);
            std::iter::repeat_with(|| film.advance().transpose())
                .flatten()
                .next()
                .context("no film")??
        } else if self.png {
            export::png(&record.table, frame)?
        } else {
            export::svg(&record.table, frame)?.into_bytes()
        };
        std::io::stdout().write_all(&bytes).context("cannot write to standard output")
    }
}

/// In a terminal, a bad link or file is refused before any window opens.
fn open_window(target: Option<String>, profile: Option<PathBuf>, unheard: bool) -> Result<()> {
    let first = match target.as_deref().map(Opening::read) {
        Some(Err(error)) if !unheard => return Err(error),
        first => first,
    };
    let profile = ProfileFolder::open(profile)?;
    if target.is_some_and(|target| opening::hand_over(&target, &profile).is_ok()) {
        return Ok(());
    }
    let inbox = Inbox::open(&profile, first);
    window::run(profile, inbox)
}

/// Joins the console that it was started from. False if nothing can read what it prints.
#[cfg(windows)]
fn find_console() -> bool {
    use std::os::windows::io::AsRawHandle;
    winsafe::AttachConsole(winsafe::PidParent::Parent).is_ok()
        || !std::io::stderr().as_raw_handle().is_null()
}

#[cfg(not(windows))]
fn find_console() -> bool {
    true
}

/// The whole of the `brink` program.
pub fn main() -> ExitCode {
    let has_console = find_console();
    let arguments = Arguments::parse();
    let unheard = arguments.command.is_none() && (arguments.from_desktop || !has_console);
    // The window libraries warn of things that no player can act on.
    let wanted = Targets::new().with_default(Level::ERROR).with_target("brink", Level::WARN);
    let wanted = wanted.with_targets(["iroh", "noq", "rfd"].map(|name| (name, LevelFilter::OFF)));
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .finish()
        .with(wanted)
        .init();
    let outcome = match arguments.command {
        Some(Command::Bot(bot)) => bot.run(),
        Some(Command::Convert(convert)) => convert.run(),
        Some(Command::Orders(list)) => list.run(),
        Some(Command::Picture(picture)) => picture.run(),
        None => open_window(arguments.target, arguments.profile, unheard),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            if unheard {
                let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
                dialog.set_title(NAME).set_description(format!("{error:#}")).show();
            }
            ExitCode::FAILURE
        }
    }
}
