//! A mid-game movement phase of New World Order: resolving it and building all 42 views.

use std::hint::black_box;

use brink_bots::{Level, Simulation};
use brink_protocol::games::nwo::NwoView;
use brink_protocol::{Options, SeatId, Viewer};
use brink_rules::nwo::Nwo;
use brink_rules::{Game, Position, Sealed, StoredOrder};
use criterion::{Criterion, criterion_group, criterion_main};

/// Spring 2016 of a game between `greedy` bots.
fn mid_game() -> NwoView {
    let games = Simulation::new(&Nwo, &Options::default(), None, &[Level::Greedy]).unwrap();
    let mut found = None;
    let watcher = |position: &Position, _: &_| {
        if position.decision().phase == "S2016M" {
            found = position.state::<Nwo>().map(|state| Nwo::view(state, Viewer::Everything));
        }
    };
    games.watch(0, 0, watcher).unwrap();
    found.unwrap()
}

fn phase(c: &mut Criterion) {
    let whole = mid_game();
    for share in [4, 2, 1] {
        let mut view = whole.clone();
        view.board.units = view.board.units.into_iter().step_by(share).collect();
        let (state, units) = (Nwo::imagine(&view, 0), view.board.units.len());
        let position = Position::of::<Nwo>(state.clone());
        let mut stored = Vec::new();
        for seat in position.decision().awaited {
            let lines = brink_bots::orders(Level::Greedy, &position.view(Viewer::Seat(seat)), 0);
            stored.extend(lines.unwrap().into_iter().map(|text| StoredOrder {
                seat,
                text,
                received: 0,
            }));
        }
        let seal = |it: &StoredOrder| Sealed {
            seat: it.seat,
            order: it.text.parse().unwrap(),
            received: 0,
        };
        let sealed: Vec<_> = stored.iter().map(seal).collect();
        let viewers = || SeatId::all(42).map(Viewer::Seat);

        c.bench_function(&format!("nwo, {units} units: resolve and 42 views"), |b| {
            b.iter(|| {
                let mut state = state.clone();
                black_box(Nwo::resolve(&mut state, &sealed));
                viewers().for_each(|viewer| drop(black_box(Nwo::view(&state, viewer))));
            });
        });
        c.bench_function(&format!("nwo, {units} units: from text, with 42 reports"), |b| {
            b.iter(|| {
                let step = position.resolve(&stored);
                viewers().for_each(|it| drop(black_box((step.after.view(it), step.report(it)))));
            });
        });
    }
}

criterion_group!(benches, phase);
criterion_main!(benches);
