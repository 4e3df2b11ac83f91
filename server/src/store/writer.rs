//! The one thread that writes.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{StoreError, Stored, execute, log};

/// Writes in one transaction, at most.
const BATCH: usize = 256;
/// In a rush, commits are this far apart. Each costs a sync and some 6 KB of disk however little it
/// holds, so sharing one is worth this wait.
const SPACING: Duration = Duration::from_millis(8);
/// A rush is writes that have come closer together than this, and got so far ahead by it.
const RUSH_GAP: Duration = Duration::from_micros(1500);
const RUSH_LEAD: Duration = Duration::from_millis(100);

/// Gives a write's result to whoever waits, once it is known whether its transaction held.
type Acknowledge = Box<dyn FnOnce(&Stored<()>) + Send>;
/// Says whether it succeeded.
pub(super) type Job = Box<dyn FnOnce(Stored<&Connection>) -> (Stored<()>, Acknowledge) + Send>;

pub(super) fn job<T: Send + 'static>(
    work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
) -> (Job, oneshot::Receiver<Stored<T>>) {
    let (answer, answered) = oneshot::channel();
    let job: Job = Box::new(move |db| {
        let result = db.and_then(|db| Ok(work(db)?));
        let outcome = result.as_ref().map(drop).map_err(Clone::clone);
        let acknowledge = move |committed: &Stored<()>| {
            answer.send(result.and_then(|done| committed.clone().map(|()| done))).ok();
        };
        (outcome, Box::new(acknowledge))
    });
    (job, answered)
}

pub(super) fn prepare(db: &Connection) -> rusqlite::Result<()> {
    db.set_prepared_statement_cache_capacity(96);
    // Savepoints keep the pages that they may have to put back.
    db.pragma_update(None, "temp_store", "MEMORY")?;
    log::prepare(db)
}

/// Returns when the queue loses its sender.
pub(super) fn run(db: &Connection, queue: &Receiver<Job>, log: &log::Log) {
    // When the writes so far would be over, had they come at the rate that is just not a rush.
    let (mut unhurried, mut last_began) = (Instant::now(), Instant::now());
    while let Ok(first) = queue.recv() {
        if unhurried > Instant::now() + RUSH_LEAD {
            std::thread::sleep(SPACING.saturating_sub(last_began.elapsed()));
        }
        let _writing = log.hold();
        last_began = Instant::now();
        unhurried = unhurried.clamp(last_began, last_began + 2 * RUSH_LEAD);
        let jobs = std::iter::once(first).chain(queue.try_iter()).take(BATCH);
        write_batch(db, jobs.inspect(|_| unhurried += RUSH_GAP));
    }
}

/// A job that fails is undone alone. Only a fault of the disk's fails the others with it.
fn write_batch(db: &Connection, jobs: impl Iterator<Item = Job>) {
    let run = |sql: &str| execute(db, sql, []).map(drop).map_err(StoreError::from);
    let mut batch = run("BEGIN IMMEDIATE");
    let mut waiting = Vec::new();
    for job in jobs {
        batch = batch.and_then(|()| run("SAVEPOINT job"));
        let (outcome, acknowledge) = job(batch.clone().map(|()| db));
        waiting.push(acknowledge);
        batch = batch.and_then(|()| match outcome {
            Ok(()) => run("RELEASE job"),
            // SQLite has given up the whole transaction.
            Err(error) if db.is_autocommit() => Err(error),
            Err(_) => run("ROLLBACK TO job").and_then(|()| run("RELEASE job")),
        });
        if batch.is_err() {
            break;
        }
    }
    let batch = batch.and_then(|()| run("COMMIT"));
    if !db.is_autocommit()
        && let Err(error) = run("ROLLBACK")
    {
        tracing::error!(%error, "cannot roll back");
    }
    for acknowledge in waiting {
        acknowledge(&batch);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each job's success, and the rows left.
    fn batch(statements: [&'static str; 3]) -> ([bool; 3], String) {
        let db = Connection::open_in_memory().unwrap();
        db.execute_batch("CREATE TABLE t (n UNIQUE)").unwrap();
        let (jobs, answers): (Vec<_>, Vec<_>) =
            statements.into_iter().map(|sql| job(move |db| db.execute_batch(sql))).unzip();
        let mut jobs = jobs.into_iter().peekable();
        while jobs.peek().is_some() {
            write_batch(&db, &mut jobs);
        }
        let held: Vec<_> =
            answers.into_iter().map(|mut it| it.try_recv().unwrap().is_ok()).collect();
        let rows = db.query_row("SELECT group_concat(n) FROM t", [], |row| row.get(0)).unwrap();
        (held.try_into().unwrap(), rows)
    }

    #[test]
    fn a_write_that_fails_is_undone_and_the_rest_of_its_batch_holds() {
        let half_done = "INSERT INTO t VALUES (2); INSERT INTO t VALUES (1)";
        let done = batch(["INSERT INTO t VALUES (1)", half_done, "INSERT INTO t VALUES (3)"]);
        assert_eq!(done, ([true, false, true], "1,3".to_owned()));
    }

    #[test]
    fn nothing_is_acknowledged_from_a_transaction_that_was_given_up() {
        let fatal = "INSERT OR ROLLBACK INTO t VALUES (1)";
        let done = batch(["INSERT INTO t VALUES (1)", fatal, "INSERT INTO t VALUES (3)"]);
        assert_eq!(done, ([false, false, true], "3".to_owned()));
    }
}
