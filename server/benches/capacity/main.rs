//! The server under load, each figure beside its baseline. Linux only: it reads `/proc`.
//!
//! `cargo bench -p brink-server --bench capacity -- --help` lists the parts, and
//! `docs/performance.md` gives their methods.

mod caller;
mod club;
mod disk;
mod echo;
mod goals;
mod hostile;
mod process;
mod readers;
mod servers;
mod soak;
mod stored;
mod storms;
mod tactics;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use goals::Goals;
use servers::Build;
use tactics::Tactic;

/// For each process.
const OPEN_FILES: u64 = 20_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Disk, CPU and waits for an order
    Orders,
    /// 1.9 times the players, with no error
    Crowd,
    /// A fifth of the players, with and without 20 who do their worst within the limits
    Hostile,
    /// Half of the players for a long time, across a sweep of old requests
    Soak,
    /// One table, with and without a fifth as many spectators as players
    Spectators,
    /// A tenth of the players, with and without connections that break the limits
    Abuse,
    /// A fifth of the players come back after a kill
    Reconnection,
    /// Start-up and the lobby, with ten times as many finished games as players
    Stored,
    /// Orders with and without everyone in a busy lobby; leaders and a career in a large store
    Club,
    /// A fifth of the players, with and without a tenth as many readers of one public page
    Readers,
}

/// Prints a line of JSON for each run, and then a table of the goals.
#[derive(Parser)]
struct Args {
    /// What to measure. The first three run the first release too
    #[arg(default_values = ["hostile", "orders", "crowd"])]
    parts: Vec<Part>,
    /// Every part's size follows from this
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(70..=10_500))]
    players: u32,
    /// The length of a run; `crowd` and `hostile` play for half of it
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u64).range(10..=3600))]
    seconds: u64,
    /// The length of the soak
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=1440))]
    minutes: u64,
    /// Use only this transport
    #[arg(long, value_parser = ["ws", "quic"])]
    transport: Option<String>,
    /// Do without the first release
    #[arg(long)]
    alone: bool,
    /// Measure this program as today's server
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
    /// What the hostile players do [default: all]
    #[arg(long, value_delimiter = ',', default_values_t = Tactic::value_variants().to_vec())]
    #[arg(value_enum, hide_default_value = true)]
    tactic: Vec<Tactic>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
    /// The benchmark runs itself with one of these two.
    #[arg(long, hide = true)]
    echo_server: bool,
    #[arg(long, hide = true)]
    hostile_players: Option<String>,
}

impl Args {
    fn transports(&self) -> Vec<&str> {
        self.transport.as_deref().map_or(vec!["ws", "quic"], |only| vec![only])
    }
}

fn main() {
    let args = Args::parse();
    if args.echo_server {
        return echo::serve();
    }
    if let Some(brief) = &args.hostile_players {
        return hostile::run(brief);
    }
    #[cfg(unix)]
    if let Err(error) = rlimit::Resource::NOFILE.set(OPEN_FILES, OPEN_FILES) {
        panic!("cannot allow {OPEN_FILES} open files ({error}); raise `ulimit -Hn`");
    }

    let compared = |part| matches!(part, &(Part::Orders | Part::Crowd | Part::Hostile));
    let released = (!args.alone && args.parts.iter().any(compared)).then(Build::first_release);
    let builds: Vec<_> = released.into_iter().chain([Build::today(args.server.clone())]).collect();
    let (today, mut goals) = (&builds[builds.len() - 1], Goals::new(&args, &builds));
    let Args { players, seconds, .. } = args;
    for part in &args.parts {
        match part {
            Part::Orders => goals.orders(),
            Part::Crowd => goals.crowd(),
            Part::Hostile => goals.hostile(),
            Part::Soak => soak::run(today, players / 2, args.minutes * 60, &args.transports()),
            Part::Spectators => {
                for spectators in [0, players / 5] {
                    let watched = format!("--transport ws --every 1000 --spectators {spectators}");
                    today.measure(7, seconds, &watched);
                }
            }
            Part::Abuse => {
                for pests in [false, true] {
                    println!("{}", storms::abuse(today, players / 10, seconds, pests));
                }
            }
            Part::Club => {
                for transport in args.transports() {
                    for lobby in ["", "--lobby-talkers 60"] {
                        today.measure(
                            players,
                            seconds,
                            &format!("--transport {transport} {lobby}"),
                        );
                    }
                }
                club::measure(today, [players / 10, players * 10]);
            }
            Part::Readers => {
                for readers in [0, players / 10] {
                    println!("{}", readers::measure(today, players / 5, readers, seconds));
                }
            }
            Part::Reconnection => println!("{}", storms::reconnection(today, players / 5)),
            Part::Stored => stored::measure(today, [players / 10, players * 10]),
        }
    }
    print!("{goals}");
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}

fn percentile(mut samples: Vec<Duration>, percent: usize) -> f64 {
    samples.sort();
    samples[(samples.len() * percent).div_ceil(100) - 1].as_micros() as f64 / 1000.0
}
