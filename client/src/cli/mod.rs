//! The command line.

mod bot;
mod order_list;
mod window;

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use brink_protocol::Link;
use brink_remote::ProfileFolder;
use clap::{Args, Parser, Subcommand};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use self::bot::Bot;
use self::order_list::OrderList;
use crate::app::App;
use crate::platform::files;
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
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Bot(Box<Bot>),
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
}

impl Picture {
    fn run(self) -> Result<()> {
        let record = files::read_record(&self.file)?;
        let last = record.frames.len() - 1;
        let frame = record.frames.get(self.step.unwrap_or(last));
        let frame = frame.with_context(|| format!("this game's steps are 0 to {last}"))?;
        let bytes = if self.png {
            export::png(&record.table, frame)?
        } else {
            export::svg(&record.table, frame)?.into_bytes()
        };
        std::io::stdout().write_all(&bytes).context("cannot write to standard output")
    }
}

/// A bad link or file is refused before any window opens.
fn open_window(target: Option<String>, profile: Option<PathBuf>) -> Result<()> {
    let (mut link, mut record) = (None, None);
    match target {
        Some(text) if text.contains("://") => link = Some(text.parse::<Link>()?),
        Some(path) => record = Some(files::read_record(Path::new(&path))?),
        None => {}
    }
    let profile = ProfileFolder::open(profile)?;
    window::run(|ctx| {
        let mut app = App::new(ctx, profile);
        link.into_iter().for_each(|link| app.join(link));
        record.into_iter().for_each(|record| app.replay(record));
        app
    })
}

/// The whole of the `brink` program.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // The window libraries warn of things that no player can act on.
    let wanted = Targets::new().with_default(Level::ERROR).with_target("brink", Level::WARN);
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .finish()
        .with(wanted)
        .init();
    let outcome = match arguments.command {
        Some(Command::Bot(bot)) => bot.run(),
        Some(Command::Orders(list)) => list.run(),
        Some(Command::Picture(picture)) => picture.run(),
        None => open_window(arguments.target, arguments.profile),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
