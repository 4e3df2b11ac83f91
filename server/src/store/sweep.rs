//! Clearing out what is no longer needed, in slices so short that no order notices.

use std::sync::Arc;
use std::time::{Duration, Instant};

use brink_protocol::{TableId, Time};
use rusqlite::{Connection, params};

use super::summaries::Summary;
use super::{Store, Stored, execute, millis, players, table_ids, texts};

/// How long one slice keeps the writer, and how long it then leaves it alone.
const SLICE: Duration = Duration::from_millis(1);
const BETWEEN_SLICES: Duration = Duration::from_millis(10);
/// Free pages that are kept, since the journal will soon use them again.
const SPARE_PAGES: i64 = 512;
/// Tables named for deletion at one asking.
const TABLES_AT_ONCE: u32 = 256;

/// Moves a few pages from the file's end into its gaps, and says whether it moved any.
fn give_back(db: &Connection) -> rusqlite::Result<bool> {
    let free = || db.pragma_query_value(None, "freelist_count", |row| row.get::<_, i64>(0));
    let before = free()?;
    if before > SPARE_PAGES {
        db.pragma(None, "incremental_vacuum", 16, |_| Ok(()))?;
    }
    Ok(free()? < before)
}

/// Deletes a few of the oldest requests of one table, and says whether any table had some.
fn forget_requests(db: &Connection, before: i64) -> rusqlite::Result<bool> {
    let oldest = "SELECT table_id FROM summaries WHERE oldest_request < ? LIMIT 1";
    let Some(table) = texts(db, oldest, [before])?.pop() else { return Ok(false) };
    let delete = "DELETE FROM requests WHERE table_id = ?1 AND at < ?2 AND number <
        (SELECT min(number) + 64 FROM requests WHERE table_id = ?1)";
    execute(db, delete, params![table, before])?;
    let next = "UPDATE summaries SET oldest_request =
        (SELECT at FROM requests WHERE table_id = ?1 ORDER BY number LIMIT 1) WHERE table_id = ?1";
    execute(db, next, [table]).map(|_| true)
}

/// Takes a table out of every list. From here on it cannot be opened, and is first to be swept.
fn withdraw(db: &Connection, id: TableId) -> rusqlite::Result<()> {
    let table = id.to_string();
    let mut summary = Summary::read(db, id)?;
    for player in summary.members.keys().copied().collect::<Vec<_>>() {
        summary.set_member(db, player, None)?;
    }
    summary.save(db)?;
    execute(db, "UPDATE summaries SET cancelled = 1, ended = 0 WHERE table_id = ?", [&table])?;
    let mark = "UPDATE tables SET stage = 'deleted', wake = NULL, snapshot = '', packed = NULL WHERE id = ?";
    execute(db, mark, [&table])?;
    execute(db, "DELETE FROM listings WHERE table_id = ?", [&table]).map(drop)
}

/// Deletes a little of a withdrawn table, and says whether there was any left.
fn erase(db: &Connection, table: &str) -> rusqlite::Result<bool> {
    for (part, key) in [
        ("steps", "number"),
        ("messages", "number"),
        ("held", "number"),
        ("requests", "number"),
        ("table_rows", "id"),
    ] {
        let sql = format!(
            "DELETE FROM {part} WHERE table_id = ?1 AND {key} IN
             (SELECT {key} FROM {part} WHERE table_id = ?1 LIMIT 8)"
        );
        if execute(db, &sql, [table])? > 0 {
            return Ok(true);
        }
    }
    if players::refund_one(db, table)? {
        return Ok(true);
    }
    execute(db, "DELETE FROM summaries WHERE table_id = ?", [table])?;
    Ok(execute(db, "DELETE FROM tables WHERE id = ?", [table])? > 0)
}

impl Store {
    /// Repeats a small piece of work until it says that it found nothing to do.
    pub(super) async fn in_slices(
        &self,
        piece: impl Fn(&Connection) -> rusqlite::Result<bool> + Send + Sync + 'static,
    ) -> Stored<()> {
        let piece = Arc::new(piece);
        loop {
            let piece = piece.clone();
            let slice = self.write(move |db| {
                let began = Instant::now();
                while piece(db)? {
                    if began.elapsed() >= SLICE {
                        return Ok(true);
                    }
                }
                Ok(false)
            });
            if !slice.await? {
                return Ok(());
            }
            tokio::time::sleep(BETWEEN_SLICES).await;
        }
    }

    /// Space is given back as it is freed: finding a page in a long list of free ones is slow.
    async fn sweep(
        &self,
        piece: impl Fn(&Connection) -> rusqlite::Result<bool> + Send + Sync + 'static,
    ) -> Stored<()> {
        self.in_slices(move |db| Ok(give_back(db)? || piece(db)?)).await
    }

    pub async fn forget_requests(&self, before: Time) -> Stored<()> {
        self.sweep(move |db| forget_requests(db, millis(before))).await
    }

    pub async fn forget_former_names(&self, before: Time) -> Stored<()> {
        let sql = "DELETE FROM former_names WHERE likeness IN
            (SELECT likeness FROM former_names WHERE reserved_until < ? LIMIT 8)";
        self.sweep(move |db| Ok(execute(db, sql, [millis(before)])? > 0)).await
    }

    /// Some of the cancelled tables, or of the finished ones, that ended before that time.
    pub async fn tables_ended(&self, cancelled: bool, before: Time) -> Stored<Vec<TableId>> {
        let sql = "SELECT table_id FROM summaries WHERE cancelled = ? AND ended < ? LIMIT ?";
        self.read(move |db| table_ids(db, sql, params![cancelled, millis(before), TABLES_AT_ONCE]))
            .await
    }

    /// Deletes a table for good. Only its room may ask, so that nothing is written to it meanwhile.
    pub async fn delete_table(&self, table: TableId) -> Stored<()> {
        self.file(table).await?;
        self.write(move |db| withdraw(db, table)).await?;
        self.sweep(move |db| erase(db, &table.to_string())).await
    }
}
