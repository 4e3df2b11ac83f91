//! Leaderboards and careers in a large store.

use std::path::Path;
use std::time::Instant;

use brink_protocol::Request;
use brink_protocol::club::Look;
use serde_json::json;

use crate::caller::Caller;
use crate::percentile;
use crate::servers::Build;

const RUNS: usize = 41;

/// Rated games of seven, among a tenth as many players. Player 1 is in every tenth game.
fn fill(data: &Path, games: u32) {
    let each = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {games})"
    );
    let (past, people) = (
        json!({"game": "mad", "ended": 1, "seat": "France", "points": 25.0, "won": false, "left": false, "rating": 1500}),
        games / 10,
    );
    let sql = format!(
        "BEGIN;
        {each} INSERT INTO players (id, secret_hash, name, likeness, created)
            SELECT i + 1, randomblob(32), 'P' || i, 'p' || i, 0 FROM n WHERE i <= {people};
        INSERT INTO ratings SELECT id, 'mad', 1500 + random() % 400, 80, 70, 0 FROM players;
        {each} INSERT INTO tables SELECT printf('%010d', i), 'finished', NULL, '', NULL FROM n;
        {each} INSERT INTO listings SELECT printf('%010d', i), 1, 1, 0, i, 'mad', 0, 0,
            json_object('name', 'A table', 'has_password', json('false'), 'options', hex(randomblob(300))) FROM n;
        {each} INSERT INTO results SELECT printf('%010d', i), hex(randomblob(300)) FROM n;
        {each} INSERT INTO placings SELECT iif(value = 0 AND i % 10 = 0, 1, 2 + (7 * i + value) % {people}),
            i, printf('%010d', i), '{past}' FROM n, json_each('[0,1,2,3,4,5,6]');
        COMMIT"
    );
    rusqlite::Connection::open(data.join("brink.db")).unwrap().execute_batch(&sql).unwrap();
}

/// Medians, each of a full page.
#[tokio::main(flavor = "current_thread")]
pub async fn measure(build: &Build, sizes: [u32; 2]) {
    for games in sizes {
        let data = crate::disk::folder();
        let (server, link) = build.serve(data.path());
        Caller::sign_in(&link.parse().unwrap(), None, 0).await.unwrap();
        // Beside a running server, the games would stay in one huge write-ahead log.
        drop(server);
        fill(data.path(), games);
        let (_server, link) = build.serve(data.path());
        let mut caller = Caller::sign_in(&link.parse().unwrap(), None, 0).await.unwrap();
        let mut medians = Vec::new();
        for at in [Look::Leaders { game: "mad".into() }, Look::Career { name: "Caller 0".into() }] {
            let mut times = Vec::new();
            for _ in 0..RUNS {
                let start = Instant::now();
                caller.ask(None, Request::Look { at: at.clone() }).await.unwrap();
                times.push(start.elapsed());
            }
            medians.push(percentile(times, 50));
        }
        println!(
            "{}",
            json!({"stored_games": games, "leaders_ms": medians[0], "career_ms": medians[1]})
        );
    }
}
