//! Prints how the nations of each class fare in games of New World Order between `greedy` bots.

use std::collections::BTreeMap;

use brink_bots::{Level, Simulation};
use brink_maps::{Class, world};
use brink_protocol::Options;
use brink_rules::nwo::Nwo;

const GAMES: u64 = 40;
const WINTERS: [&str; 3] = ["W2013A", "W2016A", "W2020A"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games = Simulation::new(&Nwo, &Options::default(), None, &[Level::Greedy])?;
    // For each seat: the games survived to each winter, then the games won.
    let mut tallies = vec![[0u32; WINTERS.len() + 1]; games.seats()];
    for game in 0..GAMES {
        let outcome = games.watch(0, game, |position, _| {
            if let Some(column) = WINTERS.iter().position(|&it| it == position.decision().phase) {
                position.survivors().iter().for_each(|seat| tallies[seat.index()][column] += 1);
            }
        })?;
        outcome.winners.iter().for_each(|seat| tallies[seat.index()][WINTERS.len()] += 1);
    }
    let mut classes: BTreeMap<Class, Vec<_>> = BTreeMap::new();
    for (power, tally) in world().powers().iter().zip(tallies) {
        classes
            .entry(power.class.ok_or("a nation has no class")?)
            .or_default()
            .push((power, tally));
    }
    let percent =
        |count: u32, nations: usize| 100.0 * f64::from(count) / (GAMES as f64 * nations as f64);
    println!("| class | alive in 2013 | in 2016 | in 2020 | wins | least often alive in 2013 |");
    println!("|---|---|---|---|---|---|");
    for (class, nations) in classes {
        print!("| {class:?} |");
        for column in 0..=WINTERS.len() {
            let sum = nations.iter().map(|(_, tally)| tally[column]).sum();
            print!(" {:.0}% |", percent(sum, nations.len()));
        }
        let (frailest, tally) =
            nations.iter().min_by_key(|(_, tally)| tally[0]).ok_or("no nations")?;
        println!(" {}, {:.0}% |", frailest.name, percent(tally[0], 1));
    }
    Ok(())
}
