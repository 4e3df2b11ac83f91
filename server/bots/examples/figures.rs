//! Plays the series behind the figures in `docs/bots.md`, as `brink-server simulate` would.
//!
//! An argument keeps only the series whose description contains it.

use std::error::Error;

use brink_bots::Level::{self, Easy, Greedy, Hard, Random};
use brink_bots::{Outcome, Simulation};
use brink_protocol::{EndingKind, Options, SeatId, Viewer};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Far from the seeds that the bots were tuned on.
const FIRST_SEED: u64 = 1_000_000;
/// A multiple of seven, so that each power is played equally often.
const GAMES: u64 = 105;
const WORLD_GAMES: u64 = 21;

/// The game, one bot, and the level of the other six.
const ONE_AMONG_SIX: &[(&str, Level, Level)] = &[
    ("standard", Easy, Random),
    ("mad", Easy, Random),
    ("nd1", Easy, Random),
    ("standard", Easy, Greedy),
    ("standard", Hard, Greedy),
    ("standard", Hard, Easy),
    ("mad", Hard, Easy),
    ("nd1", Hard, Easy),
    ("nuclear-risk", Easy, Random),
    ("nuclear-risk", Hard, Easy),
    ("cities", Easy, Random),
    ("cities", Hard, Easy),
];

fn main() -> Result<()> {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    for &(game, one, six) in ONE_AMONG_SIX {
        let series = format!("{game}: one {one} among six {six}");
        if series.contains(&wanted) {
            println!("{series}: {}", one_among_six(game, one, six)?);
        }
    }
    let series = "nwo: six hard among 36 easy";
    if series.contains(&wanted) {
        println!("{series}: {}", hard_nations()?);
    }
    Ok(())
}

/// One game of a series, with each seat's score at its end.
fn play(game: &str, levels: &[Level], number: u64) -> Result<(Outcome, Vec<u32>)> {
    let rules = brink_rules::by_id(game)?;
    let simulation = Simulation::new(rules, &Options::parse(["turn_limit=20"])?, None, levels)?;
    let mut last = None;
    let outcome =
        simulation.watch(FIRST_SEED, number, |_, step| last = Some(step.after.clone()))?;
    let last = last.ok_or("the game had no phase")?;
    Ok((outcome, rules.scores_in(&last.view(Viewer::Everything))))
}

fn one_among_six(game: &str, one: Level, six: Level) -> Result<String> {
    let (mut wins, mut outright, mut centres) = (0, 0, 0);
    for number in 0..GAMES {
        let (outcome, scores) = play(game, &[one, six], number)?;
        let seat = SeatId((number % 7) as u8);
        let has_won = outcome.winners == [seat];
        wins += u32::from(has_won);
        outright += u32::from(has_won && outcome.end == EndingKind::Victory);
        centres += scores[seat.index()];
    }
    let mean = f64::from(centres) / GAMES as f64;
    Ok(format!("wins {wins} of {GAMES}, {outright} outright, with {mean:.1} centres on average"))
}

/// Every seventh seat is `hard`, and then the same seed is played again with all of them `easy`.
fn hard_nations() -> Result<String> {
    let mixed: Vec<_> = (0..42).map(|seat| if seat % 7 == 0 { Hard } else { Easy }).collect();
    let (mut as_hard, mut as_easy) = (0, 0);
    for number in 0..WORLD_GAMES {
        let (outcome, scores) = play("nwo", &mixed, number)?;
        let (_, control) = play("nwo", &[Easy], number)?;
        for seat in (0..mixed.len()).filter(|&seat| outcome.bots[seat] == Hard.name()) {
            (as_hard, as_easy) = (as_hard + scores[seat], as_easy + control[seat]);
        }
    }
    let ratio = f64::from(as_hard) / f64::from(as_easy);
    Ok(format!(
        "{as_hard} centres in {WORLD_GAMES} games against {as_easy} as easy: {ratio:.2} times"
    ))
}
