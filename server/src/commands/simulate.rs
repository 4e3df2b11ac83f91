//! `brink-server simulate`: bot games with no network.

use std::io::Write;

use brink_bots::{Level, Simulation};
use brink_protocol::Options;

#[derive(clap::Args)]
pub struct Args {
    /// The game to play
    #[arg(long, value_name = "R")]
    rules: String,
    /// An option of the game; turn_limit is 40 unless given
    #[arg(long = "option", value_name = "K=V")]
    options: Vec<String>,
    /// How many play [default: the game's usual number]
    #[arg(long, value_name = "N")]
    players: Option<u8>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: u64,
    /// Game i uses seed S + i
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Levels by seat; a short list repeats its last, and the list turns one seat each game
    #[arg(long, value_name = "L,L,...", value_delimiter = ',')]
    bots: Vec<Level>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = brink_rules::by_id(&args.rules)?;
    let simulation =
        Simulation::new(rules, &Options::parse(&args.options)?, args.players, &args.bots)?;
    let (levels, seats) = (args.bots.len(), simulation.seats());
    anyhow::ensure!(
        levels <= seats,
        "--bots names {levels} levels, but the game has {seats} seats"
    );
    let mut out = std::io::stdout().lock();
    for game in 0..args.games {
        writeln!(out, "{}", serde_json::to_string(&simulation.play(args.seed, game)?)?)?;
    }
    Ok(())
}
