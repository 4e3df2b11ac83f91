//! A whole tournament on a real server, with a no-show, a drop-out and a `kill -9`.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use brink_protocol::club::Look;
use brink_protocol::tournament::{Board, Format, RoundScore, Sheet, Step};
use brink_protocol::{Options, Reply, Request, Secret, Stage, TableId, Viewer};
use brink_remote::{Login, Remote, Transport};

use crate::programs::{PATIENCE, ServerProcess};

const NO_SHOW: &str = "Player 0";
const DROP_OUT: &str = "Player 1";

fn ask(who: &Remote, table: Option<TableId>, request: Request) -> Reply {
    let ticket = who.call(table, request);
    who.wait_for(PATIENCE, |_| ticket.answer().cloned()).unwrap().unwrap()
}

fn sheet(who: &Remote, request: Request) -> Sheet {
    let Reply::Tournament { sheet } = ask(who, None, request) else { panic!() };
    *sheet
}

/// Each seat's cities at a table's end.
fn cities(who: &Remote, table: TableId) -> Vec<u32> {
    who.open(table, None, Some(Viewer::Everything));
    let frame =
        who.wait_for(PATIENCE, |model| model.table(table)?.frame().filter(|it| it.over).cloned());
    brink_rules::by_id("cities").unwrap().scores_in(&frame.unwrap().view)
}

/// Plays as a greedy bot, if the table waits for this person.
fn play(who: &Remote, table: TableId, seed: u64) {
    let model = who.model();
    // The sheet can name a board a moment before its table exists.
    let Some(open) = model.table(table).filter(|it| it.refused.is_none()) else {
        return who.open(table, None, None);
    };
    if let (true, Some(frame), Some(turn)) = (open.needs_you(), open.frame(), &open.turn) {
        let orders = brink_bots::orders(brink_bots::Level::Greedy, &frame.view, seed).unwrap();
        who.set_orders(table, turn.decision, orders, true);
    }
}

#[test]
fn twenty_three_players_play_three_rounds_and_the_standings_are_the_sums_of_squares() {
    let mut server = ServerProcess::start();
    let connect = |number: u8| {
        let mut login =
            Login::new(server.link.clone(), Secret([number; 32]), format!("Player {number}"));
        login.transport = Some(Transport::WebSocket);
        let (name, remote) = (login.name.clone(), Remote::connect(login, || ()));
        ask(&remote, None, Request::Ping {});
        (name, remote)
    };
    let (director, mut players) = (connect(99).1, (0..23).map(connect).collect::<BTreeMap<_, _>>());
    // The no-show's board waits out one clock, and then a bot minds the seat.
    let options = "scoring=sum_of_squares turn_limit=3 move_seconds=20 grace_seconds=0 misses=1 delay_seconds=1 bots=greedy";
    let options = Options::parse(options.split(' ')).unwrap();
    let rounds = vec![director.now() + Duration::from_secs(25); 3];
    let format = Format {
        name: "Cup".into(),
        game: "cities".into(),
        players: Some(7),
        options,
        rounds,
        ..Format::default()
    };
    let id = sheet(&director, Request::Tournament { step: Step::Create { format } }).summary.id;
    for player in players.values() {
        for step in [Step::Register { id, yes: true }, Step::CheckIn { id, yes: true }] {
            ask(player, None, Request::Tournament { step });
        }
    }
    players.remove(NO_SHOW);
    ask(&director, None, Request::Tournament { step: Step::StartRound { id, round: 0 } });

    let (began, mut killed) = (Instant::now(), false);
    let end = loop {
        let now = sheet(&director, Request::Look { at: Look::Tournament { id } });
        assert!(began.elapsed() < PATIENCE, "{now:#?}");
        if now.summary.over {
            break now;
        }
        for board in now.boards.last().into_iter().flatten() {
            for (seed, name) in (0..).zip(board.seats.iter().filter_map(|(_, name)| name.as_ref()))
            {
                let is_there = |it: &Remote| {
                    it.model().table(board.table).is_some_and(|it| it.seat().is_some())
                };
                match players.get(name) {
                    Some(it) if name == DROP_OUT && now.boards.len() == 2 && is_there(it) => {
                        ask(it, Some(board.table), Request::Leave {});
                        players.remove(name);
                    }
                    Some(it) => play(it, board.table, seed),
                    None => {}
                }
            }
        }
        let in_mid_round = |board: &Board| {
            let open = players.values().find_map(|it| it.model().table(board.table).cloned());
            open.is_some_and(|it| it.stage() == Some(Stage::Playing))
        };
        if !killed && now.boards.get(1).is_some_and(|boards| boards.iter().any(in_mid_round)) {
            server.kill_and_restart();
            killed = true;
        }
        std::thread::sleep(Duration::from_millis(100));
    };

    let mut expected: BTreeMap<&str, f64> = BTreeMap::new();
    for (round, boards) in end.boards.iter().enumerate() {
        assert_eq!(
            boards.iter().flat_map(|it| &it.seats).filter(|it| it.1.is_some()).count(),
            23 - round
        );
        for board in boards {
            let squares: Vec<f64> =
                cities(&director, board.table).into_iter().map(|it| f64::from(it * it)).collect();
            for ((_, name), square) in board.seats.iter().zip(&squares) {
                let Some(name) = name.as_deref() else { continue };
                let left = name == NO_SHOW || (name == DROP_OUT && round == 1);
                *expected.entry(name).or_default() +=
                    if left { 0.0 } else { 100.0 * square / squares.iter().sum::<f64>() };
            }
        }
    }
    assert!(
        killed
            && end.standings.len() == 23
            && end.standings.is_sorted_by(|a, b| a.total >= b.total - 1e-6)
    );
    assert!(end.standings[0].total > end.standings[20].total);
    for entry in &end.standings {
        assert!((entry.total - expected[&*entry.name]).abs() < 1e-9, "{entry:?} {expected:?}");
        match &*entry.name {
            NO_SHOW => {
                assert_eq!(entry.rounds, [RoundScore::Left, RoundScore::Absent, RoundScore::Absent])
            }
            DROP_OUT => assert_eq!(entry.rounds[1..], [RoundScore::Left, RoundScore::Absent]),
            _ => assert!(entry.rounds.iter().all(|it| matches!(it, RoundScore::Played(_)))),
        }
    }
}
