//! What a message of orders costs: an ordinary one, and the worst known within the limits.
//!
//! Each figure is the least of several runs, since other work on the machine only ever adds to it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use brink_bots::{Level, Simulation};
use brink_maps::{PowerId, Unit, UnitKind, europe, world};
use brink_protocol::games::board::Piece;
use brink_protocol::{Options, Payload, SeatId, Verdict, Viewer, limits};
use brink_rules::nwo::Nwo;
use brink_rules::{Game, Position, Rules};

const RUNS: usize = 3;

/// Lines that are slow to read: long, misspelt, ambiguous, or adding up without end.
const AWKWARD: &[&str] = &[
    "A xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
    "A saa - mna",
    "A santaa",
    "A sea of northern oceans",
    "F gul S F gul - gul",
    "F nor S F nor - nor",
    "F nor C A nor - nor",
    "F sou C A cap - san",
    "F gul H",
    "build nor",
    "nor ! nor",
    "nominate ind ind chi",
    "lend 1 england for F nor B",
    "NM par B on loan",
    "F nor - nor via nth, eng, mao, nao, nwg with lon, edi",
    "fire 1 at Jarl from Jade",
    "F nor - nor - nor - nor - nor - nor - nor - nor - nor - nor - nor (*bounce*)",
    "The fleet at nor support move to nor from nor. Bounced with nor (1 against 1).",
    "F nor SF nor-nor-nor, F nor CA nor-nor, A nor-H",
    "bank",
    "?",
];

struct Scene {
    name: String,
    rules: &'static dyn Rules,
    position: Position,
}

/// The last phase of each kind in a game of some years between `greedy` bots.
fn played(game: &str, players: u8, options: &str) -> Vec<Scene> {
    let rules = brink_rules::by_id(game).unwrap();
    let settings = Options::parse(options.split_whitespace()).unwrap().with("turn_limit", 6);
    let mut latest = std::collections::BTreeMap::new();
    let watcher = |position: &Position, _: &_| {
        latest.insert(format!("{:?}", position.decision().clock), position.clone());
    };
    Simulation::new(rules, &settings, Some(players), &[Level::Greedy])
        .unwrap()
        .watch(0, 0, watcher)
        .unwrap();
    let scene =
        |(clock, position)| Scene { name: format!("{game} {options} {clock}"), rules, position };
    latest.into_iter().map(scene).collect()
}

/// A fleet in every sea and an army on every shore, so that convoy routes are past counting.
fn crowded(scene: &Scene) -> Scene {
    let mut view = Nwo::view(scene.position.state::<Nwo>().unwrap(), Viewer::Everything);
    let owners: Vec<PowerId> = Nwo::desk(&view).survivors().collect();
    let places = world().provinces().iter().filter(|it| !it.pole && it.admits(UnitKind::Fleet));
    let piece = |(province, &owner): (&brink_maps::Province, _)| {
        let kind = if province.is_water() { UnitKind::Fleet } else { UnitKind::Army };
        Piece { owner: Some(owner), unit: Unit::new(kind, province.id) }
    };
    view.board.units = places.zip(owners.iter().cycle()).map(piece).collect();
    let position = Position::of::<Nwo>(<Nwo as Game>::imagine(&view, 0));
    Scene { name: "nwo, every sea and shore held".into(), rules: &Nwo, position }
}

/// As many of the lines as one message holds, repeated if need be.
fn message(lines: &[String]) -> Vec<String> {
    let mut bytes = 0;
    let fits = |line: &&String| {
        bytes += line.len() + 1;
        bytes < limits::CALL_BYTES
    };
    lines.iter().cycle().take(limits::ORDER_LINES).take_while(fits).cloned().collect()
}

fn messages(scene: &Scene, seat: SeatId, view: &Payload) -> Vec<Vec<String>> {
    let mut kinds: Vec<Vec<String>> = AWKWARD.iter().map(|line| vec![line.to_string()]).collect();
    kinds.extend(
        ["a ", "é ", "İ", "and ", "x"]
            .map(|word| vec![word.repeat(200).chars().take(200).collect()]),
    );
    kinds.push(vec!["x".repeat(limits::ORDER_CHARS + 1)]);
    let legal: Vec<String> =
        scene.rules.choices(view, &[]).unwrap().into_iter().map(|it| it.order).collect();
    let stride = legal.len() / limits::ORDER_LINES + 1;
    kinds.push(
        legal.iter().step_by(stride).map(|line| format!("{:.<130}", line.to_lowercase())).collect(),
    );
    if let Some(board) = scene.rules.board_in(view) {
        let map = brink_maps::by_id(&board.map).unwrap_or(europe());
        let armies = board.units.iter().map(|it| it.unit).filter(|it| it.kind == UnitKind::Army);
        let shores =
            map.provinces().iter().filter(|it| !it.is_water() && it.admits(UnitKind::Fleet));
        let fleets: Vec<Unit> =
            board.units_of(seat).filter(|it| it.kind != UnitKind::Army).collect();
        let trips = fleets.iter().cycle().zip(armies.cycle().zip(shores.cycle().step_by(7)));
        let trips: Vec<_> = trips.take(limits::ORDER_LINES).collect();
        kinds.push(
            trips.iter().map(|(by, (army, to))| format!("{by} C {army} - {}", to.id)).collect(),
        );
        kinds.push(trips.iter().map(|(by, (army, _))| format!("{by} C {army} - nor")).collect());
        kinds.push(trips.iter().map(|(by, _)| format!("{by} C A cap - san")).collect());
        kinds.push(board.units_of(seat).map(|unit| format!("{unit} - san via convoy")).collect());
    }
    kinds.iter().map(|lines| message(lines)).filter(|lines| !lines.is_empty()).collect()
}

fn least<T>(work: impl Fn() -> T) -> Duration {
    let run = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..RUNS).map(run).min().unwrap_or_default()
}

fn measure(scene: &Scene) {
    let Scene { name, rules, position } = scene;
    let scores = rules.scores_in(&position.view(Viewer::Everything));
    let seat = position.decision().awaited.into_iter().max_by_key(|it| scores[it.index()]).unwrap();
    let view = &position.view(Viewer::Seat(seat));
    let take = |lines: &[String]| (rules.timings(view, lines), rules.review(view, lines));
    let usual = brink_bots::orders(Level::Greedy, view, 0).unwrap();
    assert!(
        take(&usual).1.unwrap().verdicts.iter().all(|it| matches!(it, Verdict::Accepted { .. }))
    );
    println!("{name}: {} ordinary orders in {:.1?}", usual.len(), least(|| take(&usual)));
    let messages = messages(scene, seat, view);
    let worst = |what: &str, work: &dyn Fn(&[String])| {
        let times = messages.iter().map(|lines| (least(|| work(lines)), &lines[0]));
        let (time, line) = times.max().unwrap();
        println!("  {what:<20}{:>7.2} ms  {line:.40}", time.as_secs_f64() * 1e3);
    };
    worst("timings and review", &|lines| drop(take(lines)));
    worst("timing, each line", &|lines| {
        lines.iter().for_each(|it| _ = black_box(rules.timing(view, it)))
    });
    worst("choices", &|lines| drop(rules.choices(view, lines)));
    if rules.timings(view, &["pass".into()]) != [brink_rules::Timing::Sealed] {
        // A line that is accepted changes the position, so a table cannot be made to repeat it.
        let refused = |lines: &[String]| {
            lines.iter().take_while(|it| position.act(seat, it).is_err()).count()
        };
        worst("act, each line", &|lines| _ = black_box(refused(lines)));
    }
}

fn main() {
    let short = "short_table=rulebook fog=true";
    let tables = [
        ("standard", 7, ""),
        ("standard", 2, short),
        ("mad", 2, short),
        ("nd1", 7, ""),
        ("nd1", 2, short),
        ("nuclear-risk", 2, "short_table=rulebook"),
        ("cities", 10, "storage=cities cities=10"),
        ("nwo", 42, "first_vote_year=2014"),
    ];
    for (game, players, options) in tables {
        for scene in played(game, players, options) {
            measure(&scene);
            if game == "nwo" && scene.name.ends_with("Moves") {
                measure(&crowded(&scene));
            }
        }
    }
}
