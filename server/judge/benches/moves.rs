//! From a position and its orders to the next position with its retreat options, beside the
//! `diplomacy` crate on the same seeded positions.

#[path = "../tests/judge/random.rs"]
mod random;

use std::hint::black_box;

use brink_judge::Position;
use brink_maps::{Map, UnitKind, europe, world};
use criterion::{Criterion, criterion_group, criterion_main};
use diplomacy::judge::{Rulebook, Submission};
use random::{Sample, peer_map, peer_orders, sample};

const FORCES: [UnitKind; 2] = [UnitKind::Army, UnitKind::Fleet];

fn samples(map: &Map, units: usize) -> Vec<Sample> {
    (0..32).map(|seed| sample(map, &FORCES, units, seed)).collect()
}

fn moves(c: &mut Criterion) {
    for (name, map, units) in [("34 units", europe(), 34), ("240 units, world", world(), 240)] {
        let samples = samples(map, units);
        let mut next = samples.iter().cycle();
        c.bench_function(&format!("brink-judge, {name}"), |b| {
            b.iter(|| next.next().map(|s| Position::new(map, &s.pieces).resolve_moves(&s.orders)));
        });
    }

    let map = peer_map(europe());
    let orders: Vec<_> = samples(europe(), 34).iter().map(|s| peer_orders(&s.orders)).collect();
    let mut next = orders.iter().cycle().cloned();
    c.bench_function("diplomacy, 34 units", |b| {
        let adjudicate = |orders| {
            let submission = Submission::with_inferred_state(&map, orders);
            black_box(submission.adjudicate(Rulebook::default()).to_retreat_start());
        };
        b.iter_batched(|| next.next().unwrap(), adjudicate, criterion::BatchSize::SmallInput);
    });
}

criterion_group!(benches, moves);
criterion_main!(benches);
