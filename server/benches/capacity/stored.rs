//! Start-up and the lobby with many finished games in the store.

use std::path::Path;
use std::time::Instant;

use brink_protocol::{LobbyQuery, Request};
use serde_json::json;

use crate::caller::Caller;
use crate::servers::Build;
use crate::{disk, percentile};

const RUNS: usize = 21;

/// Copies the rows of one finished game until the store holds that many.
fn fill(data: &Path, games: u32) {
    let copies = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {games})"
    );
    let sql = format!(
        "BEGIN;
        {copies} INSERT INTO tables SELECT printf('%010d', i), stage, wake, snapshot
            FROM n, (SELECT * FROM tables WHERE stage = 'finished' LIMIT 1);
        {copies} INSERT INTO steps SELECT printf('%010d', i), number, body FROM n, (SELECT * FROM steps LIMIT 1);
        {copies} INSERT INTO listings SELECT printf('%010d', i), 1, finished, started, created - i, game, slow, open_seats, body
            FROM n, (SELECT * FROM listings WHERE finished LIMIT 1);
        COMMIT"
    );
    disk::released_database(data).execute_batch(&sql).unwrap();
}

/// Medians of fresh starts: to the link's line, and each list's first page.
#[tokio::main(flavor = "current_thread")]
pub async fn measure(build: &Build, sizes: [u32; 2]) {
    for games in sizes {
        let data = disk::folder();
        fill(data.path(), games);
        let mut times = [const { Vec::new() }; 3];
        for _ in 0..RUNS {
            let start = Instant::now();
            let (_server, link) = build.serve(data.path());
            times[0].push(start.elapsed());
            let mut caller = Caller::sign_in(&link.parse().unwrap(), None, 0).await.unwrap();
            for (finished, times) in [false, true].into_iter().zip(&mut times[1..]) {
                let start = Instant::now();
                let query = Some(LobbyQuery { finished, ..LobbyQuery::default() });
                caller.ask(None, Request::WatchLobby { query }).await.unwrap();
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
