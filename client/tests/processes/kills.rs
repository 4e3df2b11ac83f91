//! Kills at random moments under load lose no acknowledged order or message, and resolve no phase
//! twice.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use brink_protocol::{
    Audience, Link, NewTable, Options, Refused, Reply, Request, SeatId, Secret, TableId,
};
use brink_remote::{Login, Model, OpenTable, Remote, Status, Transport};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::programs::{PATIENCE, ServerProcess};

/// Each seat's moves, which never meet another power, so that the game goes on until it is drawn for quiet.
const SHUTTLES: [[&str; 2]; 3] = [
    ["A lvp - wal", "A wal - lvp"],
    ["A mos - ukr", "A ukr - mos"],
    ["A par - gas", "A gas - par"],
];
/// Fewer than the ten quiet years hold.
const PHASES: usize = 18;

struct Player {
    remote: Remote,
    table: TableId,
}

impl Player {
    fn ask(&self, request: Request) -> Result<Reply, Refused> {
        let ticket = self.remote.call(Some(self.table), request);
        self.remote.wait_for(PATIENCE, |_| ticket.answer().cloned()).unwrap()
    }

    fn until(&self, done: impl Fn(&OpenTable) -> bool) -> OpenTable {
        self.remote
            .wait_for(PATIENCE, |model| model.table(self.table).filter(|open| done(open)).cloned())
            .unwrap()
    }

    /// Each phase: a message, a draft, then ready. Every answer must be a yes, kill or no kill.
    fn play(&self, seat: u8, moves: [&str; 2]) {
        for phase in 0..PHASES {
            let turn = self
                .until(|open| open.turn.as_ref().is_some_and(|turn| turn.step as usize == phase))
                .turn
                .unwrap();
            self.ask(Request::Say { audience: Audience::Table, text: format!("{seat} {phase}") })
                .unwrap();
            for (version, ready) in [(1, false), (2, true)] {
                let orders = vec![moves[phase % 2].to_owned()];
                let Ok(Reply::Receipt { receipt }) =
                    self.ask(Request::Submit { decision: turn.decision, orders, ready })
                else {
                    panic!()
                };
                assert_eq!(
                    (receipt.version, receipt.ready),
                    (version, ready),
                    "a draft was lost or stored twice"
                );
            }
        }
    }

    fn check_the_record(&self) {
        let open = self.until(|open| {
            open.frame().is_some_and(|frame| frame.step as usize == PHASES)
                && open.chat.len() >= 3 * PHASES
        });
        let mut said = BTreeMap::new();
        for message in open.chat.iter() {
            *said.entry(&message.text).or_insert(0) += 1;
        }
        assert_eq!((said.len(), said.values().max()), (3 * PHASES, Some(&1)));
        let Ok(Reply::History { frames, steps }) =
            self.ask(Request::History { from: 1, count: 50, eyes: None })
        else {
            panic!()
        };
        assert_eq!(steps as usize, PHASES + 1);
        for (phase, frame) in frames.iter().enumerate() {
            let ran = |order: &str| frame.report.lines.iter().any(|line| line.order == order);
            assert!(SHUTTLES.iter().all(|moves| ran(moves[phase % 2])), "{frame:?}");
        }
    }
}

/// Three people at a table of three, who between them hold every power.
fn play_a_game(link: &Link, transport: Transport) {
    let connect = |_| {
        let mut login =
            Login::new(link.clone(), Secret(rand::random()), format!("P{}", rand::random::<u64>()));
        login.transport = Some(transport);
        // Only a connection that has once been made is made again by itself.
        let settled = |model: &Model| match model.status {
            Status::Stopped(_) => Some(false),
            _ => model.online().then_some(true),
        };
        loop {
            let remote = Remote::connect(login.clone(), || ());
            if remote.wait_for(PATIENCE, settled).unwrap() {
                return remote;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
    };
    let remotes = SHUTTLES.map(connect);
    let options = Options::default().with("short_table", "rulebook").with("move_seconds", "none");
    let table =
        NewTable { game: "standard".into(), players: Some(3), options, ..NewTable::default() };
    let ticket = remotes[0].call(None, Request::CreateTable { table });
    let Some(Ok(Reply::Table { table })) =
        remotes[0].wait_for(PATIENCE, |_| ticket.answer().cloned())
    else {
        panic!()
    };
    let players = remotes.map(|remote| Player { remote, table });
    for (seat, player) in (0..).zip(&players) {
        player.ask(Request::Join { password: None }).unwrap();
        player.ask(Request::ChooseSeat { seat: Some(SeatId(seat)) }).unwrap();
        player.remote.open(table, None, None);
    }
    players[0].ask(Request::Start {}).unwrap();
    std::thread::scope(|scope| {
        for ((seat, player), moves) in (0..).zip(&players).zip(SHUTTLES) {
            scope.spawn(move || player.play(seat, moves));
        }
    });
    players.iter().for_each(Player::check_the_record);
}

fn survive(kills: u32, tables: usize) {
    let mut server = ServerProcess::start();
    let (link, done) = (server.link.clone(), AtomicBool::new(false));
    let mut dice = StdRng::seed_from_u64(9);
    let games: usize = std::thread::scope(|scope| {
        let keep_playing = |transport| {
            let (link, done) = (&link, &done);
            scope.spawn(move || {
                (0..)
                    .take_while(|_| !done.load(Ordering::Relaxed))
                    .map(|_| play_a_game(link, transport))
                    .count()
            })
        };
        let threads: Vec<_> = [Transport::WebSocket, Transport::Quic]
            .into_iter()
            .cycle()
            .take(tables)
            .map(keep_playing)
            .collect();
        for _ in 0..kills {
            // Long enough for most clients' backoff to bring them back into the thick of it.
            std::thread::sleep(Duration::from_millis(dice.random_range(200..2500)));
            server.kill_and_restart();
        }
        done.store(true, Ordering::Relaxed);
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert!(games >= tables);
    eprintln!(
        "{kills} kills; {games} games, {} receipts and {} messages checked",
        games * PHASES * 6,
        games * PHASES * 3
    );
}

#[test]
fn three_kills_under_load_lose_nothing() {
    survive(3, 2);
}

#[test]
#[ignore = "takes about three minutes"]
fn a_hundred_kills_under_load_lose_nothing() {
    survive(100, 8);
}
