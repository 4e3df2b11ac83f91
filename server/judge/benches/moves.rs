//! From a position and its orders to the next position with its retreat options, beside the
//! `diplomacy` crate on the same positions: real games', and seeded ones.

#[allow(dead_code, reason = "the tests use the rest of each case")]
#[path = "../tests/judge/cases.rs"]
mod cases;
#[path = "../tests/judge/random.rs"]
mod random;

use std::hint::black_box;

use brink_judge::{Order, Position};
use brink_maps::{Map, PhaseKind, UnitKind, europe, world};
use criterion::{Criterion, criterion_group, criterion_main};
use diplomacy::judge::{Rulebook, Submission};
use random::{Sample, peer_map, peer_orders, sample};

const FORCES: [UnitKind; 2] = [UnitKind::Army, UnitKind::Fleet];

fn samples(map: &Map, units: usize) -> Vec<Sample> {
    (0..32).map(|seed| sample(map, &FORCES, units, seed)).collect()
}

/// Every movement phase, with an order for each unit, since the peer finds the units by their orders.
fn real_phases() -> Option<Vec<Sample>> {
    let mut phases = Vec::new();
    for game in cases::read("games.jsonl")? {
        let mut pieces = game.opening();
        for step in &game.steps {
            if step.phase.kind() == PhaseKind::Movement {
                let (position, given) =
                    (Position::new(europe(), &pieces), cases::flat(&step.orders));
                let legal: Vec<Order> = given
                    .into_iter()
                    .filter_map(|(power, order)| position.check_move(power, order).ok())
                    .collect();
                let orders = pieces.iter().map(|piece| {
                    let order = legal.iter().find(|order| order.unit() == Some(piece.unit));
                    (piece.owner.unwrap(), order.copied().unwrap_or(Order::Hold(piece.unit)))
                });
                phases.push(Sample { orders: orders.collect(), pieces: pieces.clone() });
            }
            pieces = cases::pieces(&step.expect.units);
        }
    }
    Some(phases)
}

fn ours(c: &mut Criterion, name: &str, map: &Map, samples: &[Sample]) {
    let mut next = samples.iter().cycle();
    c.bench_function(&format!("brink-judge, {name}"), |b| {
        b.iter(|| next.next().map(|s| Position::new(map, &s.pieces).resolve_moves(&s.orders)));
    });
}

fn both(c: &mut Criterion, name: &str, samples: &[Sample]) {
    ours(c, name, europe(), samples);
    let map = peer_map(europe());
    let orders: Vec<_> = samples.iter().map(|s| peer_orders(&s.orders)).collect();
    let mut next = orders.iter().cycle().cloned();
    c.bench_function(&format!("diplomacy, {name}"), |b| {
        let adjudicate = |orders| {
            let submission = Submission::with_inferred_state(&map, orders);
            black_box(submission.adjudicate(Rulebook::default()).to_retreat_start());
        };
        b.iter_batched(|| next.next().unwrap(), adjudicate, criterion::BatchSize::SmallInput);
    });
}

fn moves(c: &mut Criterion) {
    if let Some(phases) = real_phases() {
        both(c, &format!("{} real phases", phases.len()), &phases);
    }
    both(c, "34 units", &samples(europe(), 34));
    ours(c, "240 units, world", world(), &samples(world(), 240));
}

criterion_group!(benches, moves);
criterion_main!(benches);
