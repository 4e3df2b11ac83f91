//! Copying the write-ahead log into the database, without holding up the commits.
//!
//! It is copied a few megabytes at a time. Longer passes would write a busy page less often, but
//! commits wait behind their syncs.

use std::fs::File;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rusqlite::Connection;

use crate::hub::lock;

/// How much is copied in one pass.
const PASS_BYTES: i64 = 4_000_000;
/// The length at which the log starts again, with room for what is committed meanwhile.
const LONG: i64 = 24_000_000;
/// A log that has grown past this, behind a backup, is cut back when it starts again.
const MOST: i64 = 32_000_000;
const FRAME_HEADER: i64 = 24;
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// A quiet server's file still shrinks, and holds all but the last minute.
const BETWEEN_COPIES: Duration = Duration::from_secs(60);
/// How long the last pass waits for a reader, such as a backup, while the commits wait for it.
const PATIENCE: Duration = Duration::from_millis(10);
/// How long such a reader is then given to finish.
const AFTER_FAILURE: Duration = Duration::from_secs(1);
/// Few enough to copy while the commits wait.
const LAST_FRAMES: i64 = 128;
const PASSES: usize = 4;

/// The writer's end.
pub(super) struct Log {
    writing: Arc<Mutex<()>>,
    _running: Sender<()>,
}

pub(super) struct Copier {
    writing: Arc<Mutex<()>>,
    stop: Receiver<()>,
    database: Arc<File>,
}

pub(super) fn pair(database: Arc<File>) -> (Log, Copier) {
    let (writing, (running, stop)) = (Arc::default(), mpsc::channel());
    (Log { writing: Arc::clone(&writing), _running: running }, Copier { writing, stop, database })
}

/// Sets up the connection that writes.
pub(super) fn prepare(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "wal_autocheckpoint", 0)?;
    db.pragma_update(None, "journal_size_limit", MOST)
}

impl Log {
    /// For the length of a transaction.
    pub fn hold(&self) -> MutexGuard<'_, ()> {
        lock(&self.writing)
    }
}

/// Frames in the log, and how many of them have been copied. Nothing if it could not be done.
fn checkpoint(db: &Connection, mode: &str) -> Option<(i64, i64)> {
    let mut pragma = db.prepare_cached(&format!("PRAGMA wal_checkpoint({mode})")).ok()?;
    let (blocked, frames, copied): (bool, _, _) =
        pragma.query_row([], |row| row.try_into()).ok()?;
    (!blocked).then_some((frames, copied))
}

impl Copier {
    /// Returns when the [`Log`] is dropped.
    pub fn run(self, db: &Connection) {
        let page = db.pragma_query_value(None, "page_size", |row| row.get(0)).unwrap_or(4096);
        let (mut copied_at, mut pause) = (Instant::now(), BETWEEN_LOOKS);
        while self.stop.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            pause = BETWEEN_LOOKS;
            let (frames, copied) = checkpoint(db, "NOOP").unwrap_or_default();
            let is_long = frames * (page + FRAME_HEADER) >= LONG;
            if frames > copied && (is_long || copied_at.elapsed() >= BETWEEN_COPIES) {
                copied_at = Instant::now();
                if !self.copy(db) {
                    pause = AFTER_FAILURE;
                }
            } else if (frames - copied) * (page + FRAME_HEADER) >= PASS_BYTES {
                self.pass(db);
            }
        }
    }

    /// A failure leaves the log whole, and the writer reports whatever is wrong with the disk.
    fn copy(&self, db: &Connection) -> bool {
        db.busy_timeout(PATIENCE).ok();
        // Each pass copies what came in during the one before.
        for _ in 0..PASSES {
            self.pass(db);
            if checkpoint(db, "NOOP").is_none_or(|(frames, copied)| frames - copied <= LAST_FRAMES)
            {
                break;
            }
        }
        // The log starts again only after a pass that no commit has overtaken.
        let _writing = lock(&self.writing);
        checkpoint(db, "RESTART").is_some()
    }

    /// SQLite syncs only after a pass that reaches the log's end, which would leave all of the
    /// syncing to the one that the commits wait for.
    fn pass(&self, db: &Connection) {
        checkpoint(db, "PASSIVE");
        self.database.sync_data().ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_read_puts_the_copy_off_and_the_next_one_lets_the_log_start_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        let [writer, reader, db] = [(); 3].map(|()| Connection::open(&path).unwrap());
        let write = || writer.execute_batch("INSERT INTO t VALUES (randomblob(50000))").unwrap();
        let log_bytes = || folder.path().join("db-wal").metadata().unwrap().len();
        writer.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE t (body)").unwrap();
        reader.execute_batch("BEGIN; SELECT count(*) FROM t").unwrap();
        write();

        let (_log, copier) = pair(Arc::new(File::options().append(true).open(&path).unwrap()));
        assert!(!copier.copy(&db));
        reader.execute_batch("COMMIT").unwrap();
        assert!(copier.copy(&db));
        let before = log_bytes();
        write();
        assert_eq!(log_bytes(), before);
    }
}
