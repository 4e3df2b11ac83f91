//! Copying the write-ahead log into the database, without holding up the commits.
//!
//! The log is written in order and the database at random, which on a rented disk is far slower.
//! So the copy is made seldom: a page that changed many times is then written once.

use std::fs::File;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use rusqlite::Connection;

use crate::hub::lock;

const BETWEEN_COPIES: Duration = Duration::from_secs(15);
const BETWEEN_SYNCS: Duration = Duration::from_millis(1);
/// How long the last pass waits for a reader, such as a backup, while the commits wait for it.
const PATIENCE: Duration = Duration::from_millis(20);
/// The length at which the writer makes the copy itself.
pub(super) const MOST_PAGES: u32 = 250_000;

/// Whether the log holds anything. The writer locks this for each transaction.
pub(super) type Written = Mutex<bool>;

/// Returns when `stop` loses its sender.
pub(super) fn keep_short(db: &mut Connection, file: &File, written: &Written, stop: &Receiver<()>) {
    while stop.recv_timeout(BETWEEN_COPIES) == Err(RecvTimeoutError::Timeout) {
        if *lock(written) {
            copy(db, file, written);
        }
    }
}

/// A failure leaves the log whole, and the writer reports whatever is wrong with the disk.
fn copy(db: &mut Connection, file: &File, written: &Written) {
    db.busy_timeout(PATIENCE).ok();
    // Each pass copies what came in during the one before.
    (0..3).for_each(|_| pass(db, file));
    // The log starts again only after a pass that no commit has overtaken.
    let mut written = lock(written);
    let blocked = db.query_row("PRAGMA wal_checkpoint(RESTART)", [], |row| row.get(0));
    *written = blocked.unwrap_or(true);
}

/// Syncs as it goes. SQLite would sync everything at the end, and commits would queue behind that.
fn pass(db: &mut Connection, file: &File) {
    let (copying, copied) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)").ok();
            drop(copying);
        });
        while copied.recv_timeout(BETWEEN_SYNCS) == Err(RecvTimeoutError::Timeout) {
            file.sync_data().ok();
        }
        file.sync_data().ok();
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_read_puts_the_copy_off_and_the_next_one_lets_the_log_start_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        let file = File::create(&path).unwrap();
        let [writer, reader, mut copier] = [(); 3].map(|()| Connection::open(&path).unwrap());
        let write = || writer.execute_batch("INSERT INTO t VALUES (randomblob(50000))").unwrap();
        let log_bytes = || folder.path().join("db-wal").metadata().unwrap().len();
        writer.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE t (body)").unwrap();
        reader.execute_batch("BEGIN; SELECT count(*) FROM t").unwrap();
        write();

        let written = Written::new(true);
        copy(&mut copier, &file, &written);
        assert!(*lock(&written));
        reader.execute_batch("COMMIT").unwrap();
        copy(&mut copier, &file, &written);
        assert!(!*lock(&written));
        let before = log_bytes();
        write();
        assert_eq!(log_bytes(), before);
    }
}
