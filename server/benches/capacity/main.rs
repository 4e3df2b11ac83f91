//! The server under load, each figure beside its baseline. Linux only: it reads `/proc`.
//!
//! `cargo bench -p brink-server --bench capacity -- [PART]... [PLAYERS]` runs those parts, or all:
//! `ws`, `quic`, `spectators`, `stored`, `abuse` and `reconnection`. 10,000 players need `ulimit -n`
//! of about 13,000.

mod echo;
mod process;
mod stored;
mod storms;

use std::time::{Duration, Instant};

use process::{Process, Usage};
use serde_json::{Value, json};
use tempfile::TempDir;

const SECONDS: u64 = 30;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if args == ["echo-server"] {
        return echo::serve();
    }
    let players = args.iter().find_map(|arg| arg.parse().ok()).unwrap_or(10_000);
    let all = args.iter().all(|arg| arg.parse::<u32>().is_ok());
    let wanted = |part: &str| all || args.iter().any(|arg| arg == part);
    // The light parts go first: a virtual machine can stall for a while after a heavy one.
    if wanted("spectators") {
        for spectators in [0, players / 5] {
            println!(
                "{}",
                load(7, &format!("--transport ws --every 1000 --spectators {spectators}"))
            );
        }
    }
    if wanted("abuse") {
        for pests in [false, true] {
            println!("{}", storms::abuse(players / 10, pests));
        }
    }
    if wanted("reconnection") {
        println!("{}", storms::reconnection(players / 5));
    }
    if wanted("ws") {
        println!(
            "{}",
            json!({"echo": echo::measure(players, SECONDS), "commit_p99_ms": synced_commit_p99()})
        );
    }
    for transport in ["ws", "quic"].into_iter().filter(|transport| wanted(transport)) {
        for players in [players / 10, players] {
            println!("{}", load(players, &format!("--transport {transport}")));
        }
    }
    if wanted("stored") {
        stored::measure([players / 10, players * 10]);
    }
}

/// Memory is the growth of the resident set, and CPU is counted while the players play.
fn load(players: u32, args: &str) -> Value {
    let data = quiet_folder();
    let (server, link) = Process::serve(data.path());
    let idle = server.usage();
    let mut load = Process::brink_server(&format!(
        "load {link} --players {players} --seconds {SECONDS} {args}"
    ));
    load.await_log("playing");
    let seated = server.usage();
    load.await_log("leaving");
    let played = server.usage();
    let mut figures: Value = serde_json::from_str(&load.line()).unwrap();
    figures["run"] = json!(format!("--players {players} {args}"));
    figures["server"] =
        Usage::summary([idle, seated, played], figures["connected"].as_u64().unwrap(), SECONDS);
    figures
}

/// Gives the disk time to finish with the last run's files.
fn quiet_folder() -> TempDir {
    std::process::Command::new("sync").status().unwrap();
    std::thread::sleep(Duration::from_secs(15));
    TempDir::new().unwrap()
}

/// One row a transaction, with the server's settings, on the same disk.
fn synced_commit_p99() -> f64 {
    let folder = quiet_folder();
    let db = rusqlite::Connection::open(folder.path().join("floor.db")).unwrap();
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (body BLOB)",
    )
    .unwrap();
    let commit = |_| {
        let start = Instant::now();
        db.execute("INSERT INTO rows VALUES (randomblob(200))", []).unwrap();
        start.elapsed()
    };
    percentile((0..3000).map(commit).collect(), 99)
}

fn percentile(mut samples: Vec<Duration>, percent: usize) -> f64 {
    samples.sort();
    samples[(samples.len() * percent).div_ceil(100) - 1].as_micros() as f64 / 1000.0
}
