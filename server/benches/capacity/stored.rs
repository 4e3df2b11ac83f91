//! Start-up and the lobby with many finished games in the store.

use std::path::Path;
use std::time::Instant;

use brink_protocol::{Call, LobbyQuery, Request, Update, Uuid};
use brink_remote::Connection;
use serde_json::json;
use tempfile::TempDir;

use crate::percentile;
use crate::process::Process;

const RUNS: usize = 21;

/// Plays one short game, then copies its rows until the store holds that many.
fn fill(data: &Path, games: u32) {
    let (server, link) = Process::serve(data);
    Process::brink_server(&format!("load {link} --players 7 --seconds 1 --every 500")).line();
    drop(server);
    let copies = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {games})"
    );
    let sql = format!(
        "BEGIN;
        {copies} INSERT INTO tables SELECT printf('%010d', i), stage, wake, snapshot FROM n, (SELECT * FROM tables LIMIT 1);
        {copies} INSERT INTO steps SELECT printf('%010d', i), number, body FROM n, (SELECT * FROM steps LIMIT 1);
        {copies} INSERT INTO listings SELECT printf('%010d', i), 1, finished, started, created - i, game, slow, open_seats, body
            FROM n, (SELECT * FROM listings LIMIT 1);
        COMMIT"
    );
    rusqlite::Connection::open(data.join("brink.db")).unwrap().execute_batch(&sql).unwrap();
}

async fn ask(connection: &mut Connection, request: Request) {
    connection.send(&Call { id: Uuid::new_v4(), table: None, request }).await.unwrap();
    loop {
        match connection.recv().await.unwrap() {
            Update::Done { .. } => return,
            Update::Refused { refused, .. } => panic!("{refused}"),
            _ => {}
        }
    }
}

/// Medians of fresh starts: to the link's line, and each list's first page.
#[tokio::main(flavor = "current_thread")]
pub async fn measure(sizes: [u32; 2]) {
    for games in sizes {
        let data = TempDir::new().unwrap();
        fill(data.path(), games);
        let mut times = [const { Vec::new() }; 3];
        for _ in 0..RUNS {
            let start = Instant::now();
            let (_server, link) = Process::serve(data.path());
            times[0].push(start.elapsed());
            let mut connection = brink_remote::dial(&link.parse().unwrap(), None).await.unwrap();
            let sign_in = json!({"sign_in": {"secret": "00".repeat(32), "name": "Browser"}});
            ask(&mut connection, serde_json::from_value(sign_in).unwrap()).await;
            for (finished, times) in [false, true].into_iter().zip(&mut times[1..]) {
                let start = Instant::now();
                ask(
                    &mut connection,
                    Request::WatchLobby {
                        query: Some(LobbyQuery { finished, ..LobbyQuery::default() }),
                    },
                )
                .await;
                times.push(start.elapsed());
            }
        }
        let [start, lobby, finished] = times.map(|times| percentile(times, 50));
        println!(
            "{}",
            json!({"stored_games": games, "start_ms": start, "lobby_ms": lobby, "finished_list_ms": finished})
        );
    }
}
