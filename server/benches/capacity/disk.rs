//! Data folders, and what the bare disk can do.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use tempfile::TempDir;

use crate::percentile;

pub const DATABASE: &str = "brink.db";
/// Between two looks at the log, and between two of the probe's writes.
const TICK: Duration = Duration::from_millis(20);
/// The least that the probe counts as a stall.
const STALL: Duration = Duration::from_millis(10);

/// Under `target/`, since `/tmp` is often in memory.
pub fn folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn copy_of(data: &Path) -> TempDir {
    let copy = folder();
    for file in data.read_dir().unwrap().map(Result::unwrap).filter(|it| it.path().is_file()) {
        std::fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

/// Gives the disk time to finish with earlier files, before a run of that many seconds.
pub fn settle(seconds: u64) {
    std::process::Command::new("sync").status().unwrap();
    std::thread::sleep(Duration::from_secs((seconds / 5).min(15)));
}

/// Puts a first-release database in the folder. Its layout is frozen, so rows can be added to it
/// whatever today's is, and today's server migrates it.
pub fn released_database(data: &Path) -> rusqlite::Connection {
    let path = data.join(DATABASE);
    std::fs::write(&path, include_bytes!("../../../fixtures/v1/brink.db")).unwrap();
    rusqlite::Connection::open(path).unwrap()
}

/// The size of the folder's files whose names end so.
pub fn bytes(data: &Path, ending: &str) -> u64 {
    let files = data.read_dir().unwrap().flatten();
    let files = files.filter(|file| file.file_name().to_string_lossy().ends_with(ending));
    files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
}

/// All that this machine has sent to its disks. A process's own count leaves out the file system's
/// journal, and takes in the whole of each folio that it touched.
pub fn machine_written_bytes() -> f64 {
    let counts = std::fs::read_to_string("/proc/vmstat").unwrap();
    let kibibytes = counts.lines().find_map(|line| line.strip_prefix("pgpgout ")).unwrap();
    kibibytes.parse::<f64>().unwrap() * 1024.0
}

/// One row a transaction, with the server's settings.
pub fn synced_commit_p99() -> f64 {
    let folder = folder();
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

/// Does `work`, and calls `tick` over and over on another thread meanwhile.
fn ticking<T>(mut tick: impl FnMut() + Send, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        work()
    })
}

/// Does `work`, and also gives the greatest size that the write-ahead log had meanwhile.
pub fn with_largest_log<T>(data: &Path, work: impl FnOnce() -> T) -> (T, u64) {
    let mut largest = 0;
    let outcome = ticking(|| largest = largest.max(bytes(data, "-wal")), work);
    (outcome, largest)
}

/// Does `work`, and also gives when a bare synced write of one page stalled meanwhile, and for how
/// long. Each is timed from when it was due, as a receipt is, so a pause of the whole machine counts.
pub fn with_stalls<T>(work: impl FnOnce() -> T) -> (T, Vec<(SystemTime, Duration)>) {
    let (folder, mut stalls) = (folder(), Vec::new());
    let mut file = File::create(folder.path().join("probe")).unwrap();
    let mut due = Instant::now() + TICK;
    let probe = || {
        file.rewind().unwrap();
        file.write_all(&[1; 4096]).unwrap();
        file.sync_data().unwrap();
        let length = std::mem::replace(&mut due, Instant::now() + TICK).elapsed();
        stalls.extend((length >= STALL).then(|| (SystemTime::now() - length, length)));
    };
    (ticking(probe, work), stalls)
}
