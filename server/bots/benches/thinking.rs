//! How long bots take over a movement phase, on positions from games between `easy` bots.

use std::hint::black_box;
use std::time::Duration;

use brink_bots::{Level, Simulation};
use brink_protocol::{Options, Payload, Viewer};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

/// Every view that is put to a bot in the longest go of the tenth fall of Nuclear Risk.
fn whole_go() -> Vec<Payload> {
    let rules = brink_rules::by_id("nuclear-risk").unwrap();
    let options = Options::parse(["turn_limit=10"]).unwrap();
    let simulation = Simulation::new(rules, &options, None, &[Level::Easy]).unwrap();
    let mut goes = std::collections::BTreeMap::<_, Vec<Payload>>::new();
    let outcome = simulation.watch(0, 0, |position, _| {
        let decision = position.decision();
        if decision.phase == "F1910M" && decision.clock == brink_protocol::Clock::Moves {
            let seat = decision.awaited[0];
            goes.entry(seat).or_default().push(position.view(Viewer::Seat(seat)));
        }
    });
    outcome.unwrap();
    goes.into_values().max_by_key(Vec::len).expect("the game lasts ten years")
}

/// The awaited seats' views in the fall of that year of play, largest power first.
fn views(game: &str, year: usize) -> Vec<Payload> {
    let rules = brink_rules::by_id(game).unwrap();
    let options = Options::parse(&[format!("turn_limit={}", year + 1)]).unwrap();
    let simulation = Simulation::new(rules, &options, None, &[Level::Easy]).unwrap();
    let mut falls = Vec::new();
    let outcome = simulation.watch(0, 0, |position, _| {
        let phase = position.decision().phase;
        falls.extend((phase.starts_with('F') && phase.ends_with('M')).then(|| position.clone()));
    });
    outcome.unwrap();
    let position = &falls[year.min(falls.len()) - 1];
    let scores = rules.scores_in(&position.view(Viewer::Everything));
    let mut seats = position.decision().awaited;
    seats.sort_by_key(|seat| std::cmp::Reverse(scores[seat.index()]));
    seats.into_iter().map(|seat| position.view(Viewer::Seat(seat))).collect()
}

fn thinking(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("thinking");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    let mut measure = |name: String, level, views: &[Payload]| {
        let mut seed = 0;
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                seed += 1;
                for view in views {
                    black_box(brink_bots::orders(level, view, seed).unwrap());
                }
            });
        });
    };
    for game in ["standard", "mad", "nd1", "nwo"] {
        measure(format!("{game}: hard, as the largest power"), Level::Hard, &views(game, 10)[..1]);
    }
    measure("nuclear-risk: hard, the longest go".into(), Level::Hard, &whole_go());
    // Late enough for the map to be full. A nation that is out is made up for by a large one.
    let crowd: Vec<_> = views("nwo", 5).into_iter().cycle().take(41).collect();
    measure("nwo: 41 easy".into(), Level::Easy, &crowd);
    group.finish();
}

criterion_group!(benches, thinking);
criterion_main!(benches);
