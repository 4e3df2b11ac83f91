//! The public list of tables.

use brink_protocol::{LobbyQuery, LobbyRow, Pace, Stage, TableId};
use brink_table::Listing;
use rusqlite::{Connection, params};

use super::{Store, Stored, execute, json_rows, millis, texts, to_json};
use crate::shares::Payer;

const PAGE: u32 = 25;
/// Pages are counted only this far ahead, so that a long history costs a list nothing.
const PAGES_AHEAD: u32 = 20;

pub(super) fn is_over(row: &LobbyRow) -> bool {
    matches!(row.stage, Stage::Finished | Stage::Cancelled)
}

pub(super) fn write(db: &Connection, table: &str, listing: &Listing) -> rusqlite::Result<()> {
    let Listing { row, listed } = listing;
    let columns = params![
        table,
        listed,
        is_over(row),
        row.stage == Stage::Playing,
        millis(row.created),
        row.game,
        row.pace == Pace::Slow,
        row.open_seats,
        to_json(row)?
    ];
    // A new phase changes only the body, and so can leave both indexes alone.
    let body = "UPDATE listings SET body = ?9 WHERE table_id = ?1 AND
        (listed, finished, started, created, game, slow, open_seats) = (?2, ?3, ?4, ?5, ?6, ?7, ?8)";
    let whole = "INSERT INTO listings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE
        SET (listed, finished, started, created, game, slow, open_seats, body) = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)";
    if execute(db, body, columns)? == 0 {
        execute(db, whole, columns)?;
    }
    Ok(())
}

impl Store {
    /// The rows, the page that they are (the last, if the query's is past it) and how many pages
    /// there are. Tables that have not started come first, and then the newest.
    pub async fn lobby(
        &self,
        query: LobbyQuery,
        payer: &Payer,
    ) -> Stored<(Vec<LobbyRow>, u32, u32)> {
        const MATCHING: &str =
            "FROM listings WHERE listed = 1 AND finished = ?1 AND (?2 IS NULL OR game = ?2)
            AND (?3 IS NULL OR slow = ?3) AND open_seats >= ?4";
        self.read_long(payer, move |db| {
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

    /// Of the newest games in play that anyone may watch, the live ones first, and then the rated.
    pub async fn worth_watching(&self) -> Stored<Vec<LobbyRow>> {
        let sql = "SELECT body FROM listings WHERE listed = 1 AND finished = 0 AND started = 1
            ORDER BY created DESC LIMIT 50";
        let mut rows: Vec<LobbyRow> = json_rows(self.read(move |db| texts(db, sql, [])).await?);
        rows.retain(|row| !row.has_password && !row.phase.is_empty());
        rows.sort_by_key(|row| (row.pace != Pace::Live, !row.options.flag("rated")));
        rows.truncate(3);
        Ok(rows)
    }

    /// The table's row, if the public lobby lists it.
    pub async fn listed_row(&self, table: TableId) -> Stored<Option<LobbyRow>> {
        let sql = "SELECT body FROM listings WHERE table_id = ? AND listed = 1";
        Ok(json_rows(self.read(move |db| texts(db, sql, [table.to_string()])).await?).pop())
    }

    pub async fn table_name(&self, table: TableId) -> Stored<Option<String>> {
        let sql = "SELECT body ->> 'name' FROM listings WHERE table_id = ?";
        Ok(self.read(move |db| texts(db, sql, [table.to_string()])).await?.pop())
    }

    /// Every unfinished table, listed or not.
    pub async fn current_tables(&self) -> Stored<Vec<LobbyRow>> {
        let sql = "SELECT body FROM listings JOIN tables ON id = table_id
            WHERE stage IN ('gathering', 'playing') ORDER BY created";
        self.read(move |db| texts(db, sql, []).map(json_rows)).await
    }
}
