//! Whole games of Cities.

use brink_bots::{Level, Outcome, Simulation, Turn};
use brink_protocol::EndingKind::{Draw, Limit, Nobody, Victory};
use brink_protocol::games::cities::CitiesView;
use brink_protocol::{Options, SeatId, Viewer};
use brink_rules::cities::{Cities, Order, Plan};
use brink_rules::{Rules, Seeds, Setup, StoredOrder};

/// Game `number` of a series that runs through every option and every size of table.
fn play(number: usize) -> Outcome {
    let options = Options::default()
        .with("storage", ["silos", "cities"][number & 1])
        .with("centres", ["capital", "industry"][number >> 1 & 1])
        .with("capitals", ["secret", "public"][number >> 2 & 1])
        .with("cities", ["auto", "10", "auto", "3", "auto"][number % 5]);
    let levels = [Level::Random, Level::Greedy, Level::Random, Level::Greedy];
    let games = Simulation::new(&Cities, &options, Some(2 + (number % 9) as u8), &levels).unwrap();
    games.play(1, number as u64).unwrap()
}

#[test]
fn two_hundred_games_hold_their_invariants() {
    let outcomes: Vec<Outcome> = (0..200).map(play).collect();
    let ended = |kind| outcomes.iter().filter(|outcome| outcome.end == kind).count();
    let ends = [Victory, Nobody, Draw, Limit].map(|kind| (kind, ended(kind)));
    println!("{ends:?} in {} turns", outcomes.iter().map(|outcome| outcome.phases).sum::<u32>());
    assert!(ended(Victory) > 100, "{ends:?}");
}

#[test]
fn greedy_beats_random() {
    let levels = [Level::Greedy, Level::Random];
    let games = Simulation::new(&Cities, &Options::default(), Some(2), &levels).unwrap();
    let outcomes = (0..20).map(|game| games.play(1, game).unwrap());
    let wins =
        outcomes.filter(|it| it.winners.iter().any(|seat| it.bots[seat.index()] == "greedy"));
    assert!(wins.count() >= 14);
}

#[test]
fn seven_easy_bots_mostly_leave_one_winner() {
    let games = Simulation::new(&Cities, &Options::default(), Some(7), &[Level::Easy]).unwrap();
    let won = (0..12).filter(|&game| games.play(1, game).unwrap().winners.len() == 1);
    assert!(won.count() >= 8);
}

/// Seat 0 builds only nukes, and in turn 6 has one for each rival city.
#[test]
fn a_first_strike_does_not_sweep_a_table_of_hard_bots() {
    let options = Options::default().with("turn_limit", 20);
    let setup = Setup { options, players: 7, seeds: Seeds::from_number(1) };
    let (mut position, mut memories) = (Cities.start(&setup).unwrap(), vec![String::new(); 7]);
    for turn in 1..=6 {
        let mut sealed = Vec::new();
        for seat in position.decision().awaited {
            let view = position.view(Viewer::Seat(seat));
            let lines = if seat == SeatId(0) {
                let view = view.open::<CitiesView>().unwrap();
                let build = Order::Build { store: None, count: Plan::of(&view, &[]).free };
                let rivals = SeatId::all(7).skip(1).filter(|_| turn == 6);
                let cities = rivals.flat_map(|rival| view.standing(rival));
                let salvos = cities.map(|at| Order::Fire { at, from: None, count: 1 });
                [build].into_iter().chain(salvos).map(|it| it.to_string()).collect()
            } else {
                Turn::new(Level::Hard, seat, &view, turn).play(&mut memories[seat.index()]).unwrap()
            };
            let standing = Cities.review(&view, &lines).unwrap().standing;
            sealed.extend(standing.into_iter().map(|text| StoredOrder { seat, text, received: 0 }));
        }
        position = position.resolve(&sealed).after;
    }
    let cities = Cities.scores_in(&position.view(Viewer::Public));
    assert!(cities[1..].iter().filter(|&&it| it > 0).count() >= 4, "{cities:?}");
}
