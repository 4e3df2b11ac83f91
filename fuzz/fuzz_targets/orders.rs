//! Any text, as orders in any phase of any game: refused, or accepted in a spelling that reads back
//! the same and resolves to a sound position.
#![no_main]

use std::sync::LazyLock;

use brink_bots::{Level, Simulation};
use brink_protocol::{Options, Viewer};
use brink_rules::{Position, Rules, StoredOrder, Timing};

/// Forty positions of each game.
static POSITIONS: LazyLock<Vec<(&dyn Rules, Position)>> = LazyLock::new(|| {
    let options = Options::default().with("turn_limit", 5);
    let of_game = |&rules: &&'static dyn Rules| {
        let mut seen = Vec::new();
        let simulation = Simulation::new(rules, &options, None, &[Level::Random]).unwrap();
        simulation.watch(1, 0, |position, _| seen.push(position.clone())).unwrap();
        (0..40).map(move |i| (rules, seen[i * seen.len() / 40].clone()))
    };
    brink_rules::GAMES.iter().flat_map(of_game).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [position, seat, text @ ..] = bytes else { return };
    let (rules, position) = &POSITIONS[usize::from(*position) % POSITIONS.len()];
    let awaited = position.decision().awaited;
    let seat = awaited[usize::from(*seat) % awaited.len()];
    let view = position.view(Viewer::Seat(seat));
    let lines: Vec<String> = String::from_utf8_lossy(text).lines().map(Into::into).collect();

    let standing = rules.review(&view, &lines).unwrap().standing;
    assert_eq!(rules.review(&view, &standing).unwrap().standing, standing);
    let Some(first) = standing.first() else { return };
    assert!(rules.describe(&view, first).is_some());
    let step = if rules.timing(&view, first) == Some(Timing::Sealed) {
        let stored = |text| StoredOrder { seat, text, received: 0 };
        position.resolve(&standing.into_iter().map(stored).collect::<Vec<_>>())
    } else {
        position.act(seat, first).unwrap().1
    };
    step.after.invariants().unwrap();
    step.report(Viewer::Seat(seat));
});
