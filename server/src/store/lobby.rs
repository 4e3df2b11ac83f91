//! The public list of tables, and each player's own.

use brink_protocol::{LobbyQuery, LobbyRow, MyGame, Pace, Stage, TableId, Time};
use brink_table::{Commit, Listing, PlayerId};
use rusqlite::{Connection, params};

use super::{Store, Stored, json_rows, millis, texts, to_json};

const PAGE: u32 = 25;
/// Pages are counted only this far ahead, so that a long history costs a list nothing.
const PAGES_AHEAD: u32 = 20;
/// Finished games in a player's own list.
const RECENT: u32 = 20;

fn is_over(row: &LobbyRow) -> bool {
    matches!(row.stage, Stage::Finished | Stage::Cancelled)
}

pub(super) fn write(db: &Connection, commit: &Commit) -> rusqlite::Result<()> {
    let table = commit.table.to_string();
    if let Some(Listing { row, listed }) = &commit.listing {
        db.prepare_cached("REPLACE INTO listings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(
            params![
                table,
                listed,
                is_over(row),
                row.stage == Stage::Playing,
                millis(row.created),
                row.game,
                row.pace == Pace::Slow,
                row.open_seats,
                to_json(row)?
            ],
        )?;
    }
    for (player, game) in &commit.my_games {
        match game {
            Some(game) => db
                .prepare_cached(
                    "INSERT INTO my_games VALUES (?1, ?2, ?3, ?4, ?5)
                     ON CONFLICT DO UPDATE SET finished = ?3, body = ?5",
                )?
                .execute(params![
                    player.0,
                    table,
                    is_over(&game.row),
                    millis(game.row.created),
                    to_json(game)?
                ])?,
            None => db
                .prepare_cached("DELETE FROM my_games WHERE player = ? AND table_id = ?")?
                .execute(params![player.0, table])?,
        };
    }
    Ok(())
}

impl Store {
    /// The rows, the page that they are (the last, if the query's is past it) and how many pages
    /// there are. Tables that have not started come first, and then the newest.
    pub async fn lobby(&self, query: LobbyQuery) -> Stored<(Vec<LobbyRow>, u32, u32)> {
        const MATCHING: &str =
            "FROM listings WHERE listed = 1 AND finished = ?1 AND (?2 IS NULL OR game = ?2)
            AND (?3 IS NULL OR slow = ?3) AND open_seats >= ?4";
        self.read(move |db| {
            let LobbyQuery { game, pace, open_seats, finished, page } = query;
            let slow = pace.map(|pace| pace == Pace::Slow);
            let count: u32 = db
                .prepare_cached(&format!("SELECT count(*) FROM (SELECT 1 {MATCHING} LIMIT ?5)"))?
                .query_row(
                    params![
                        finished,
                        game,
                        slow,
                        open_seats,
                        page.saturating_add(PAGES_AHEAD).saturating_mul(PAGE)
                    ],
                    |row| row.get(0),
                )?;
            let pages = count.div_ceil(PAGE).max(1);
            let page = page.min(pages - 1);
            let sql =
                format!("SELECT body {MATCHING} ORDER BY started, created DESC LIMIT ?5 OFFSET ?6");
            let rows =
                texts(db, &sql, params![finished, game, slow, open_seats, PAGE, page * PAGE])?;
            Ok((json_rows(rows), page, pages))
        })
        .await
    }

    /// Those that need the player first, then by deadline, then the latest finished.
    pub async fn my_games(&self, player: PlayerId) -> Stored<Vec<MyGame>> {
        self.read(move |db| {
            let sql = "SELECT body FROM my_games WHERE player = ? AND finished = ? ORDER BY created DESC LIMIT ?";
            let mut games: Vec<MyGame> = json_rows(texts(db, sql, params![player.0, false, -1])?);
            games.sort_by_key(|game| (!game.needs_you, game.deadline.unwrap_or(Time(u64::MAX))));
            games.extend(json_rows(texts(db, sql, params![player.0, true, RECENT])?));
            Ok(games)
        })
        .await
    }

    /// How many unfinished tables a player is at, besides this one.
    pub async fn other_open_tables(&self, player: PlayerId, table: TableId) -> Stored<u32> {
        let sql =
            "SELECT count(*) FROM my_games WHERE player = ? AND NOT finished AND table_id != ?";
        self.read(move |db| {
            db.prepare_cached(sql)?
                .query_row(params![player.0, table.to_string()], |row| row.get(0))
        })
        .await
    }

    /// Every unfinished table, listed or not.
    pub async fn current_tables(&self) -> Stored<Vec<LobbyRow>> {
        let sql = "SELECT body FROM listings JOIN tables ON id = table_id
            WHERE stage IN ('gathering', 'playing') ORDER BY created";
        self.read(move |db| texts(db, sql, []).map(json_rows)).await
    }
}
