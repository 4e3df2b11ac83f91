//! A long run across a sweep of old requests: memory over time, and each slow receipt beside what
//! the bare disk did at that moment.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use brink_protocol::{DecisionId, Receipt, Reply, Verdict};
use rusqlite::{Connection, OpenFlags};
use serde_json::json;

use crate::process::Process;
use crate::servers::{self, Build};
use crate::{disk, verdict};

/// How long a server keeps a request.
const WEEK_MS: i64 = 7 * 24 * 3600 * 1000;
const SLOW_MS: i64 = 100;
const OVERLAP_SECONDS: u64 = 30;
const SAMPLES: u32 = 30;
/// How much memory may grow between the middle third of the run and the last.
const FLAT_PERCENT: f64 = 5.0;

fn millis(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).unwrap().as_millis() as i64
}

pub fn run(build: &Build, players: u32, seconds: u64, transports: &[&str]) {
    let (data, length) = (disk::folder(), Duration::from_secs(seconds));
    // 3 million for half an hour of 5,000 players. They come of age once all are seated.
    let requests = u64::from(players) * seconds / 3;
    let ripe = millis(SystemTime::now() + Duration::from_secs(20) + length / 6);
    plant(data.path(), requests, ripe - WEEK_MS);
    let start = Instant::now();
    let (server, link) = build.serve(data.path());
    println!("{}: migrated {requests} old requests in {:.1?}", build.name, start.elapsed());
    disk::settle(seconds);

    let share = players / transports.len() as u32;
    // One is seated before the other, and must not leave while the other is being measured.
    let longer = seconds + OVERLAP_SECONDS;
    let load = |it| servers::load(&link, share, longer, &format!("--list-slow --transport {it}"));
    let mut loads: Vec<Process> = transports.iter().map(load).collect();
    let ((began, samples, figures), stalls) = disk::with_stalls(|| {
        loads.iter().for_each(|load| load.await_log("playing"));
        let began = millis(SystemTime::now());
        let samples = sample(&server, data.path(), length, ripe - WEEK_MS);
        (began, samples, loads.iter_mut().map(Process::json).collect::<Vec<_>>())
    });

    let span = |(start, length): (i64, i64)| start - began..start - began + length;
    let (mut slow, mut errors) = (Vec::new(), 0);
    for (transport, mut figures) in transports.iter().zip(figures) {
        let listed = figures.as_object_mut().unwrap().remove("slow").unwrap();
        slow.extend(serde_json::from_value::<Vec<_>>(listed).unwrap().into_iter().map(span));
        errors += figures["errors"].as_u64().unwrap();
        println!("{transport}: {figures}");
    }
    slow.retain(|wait| (0..length.as_millis() as i64).contains(&wait.start));
    let stalls = stalls.iter().map(|(at, length)| span((millis(*at), length.as_millis() as i64)));
    let unexplained = compare(slow, &stalls.collect::<Vec<_>>());

    let third = samples.len() / 3;
    let peak = |part: &[Sample]| part.iter().map(|it| it.resident_mib).fold(0.0, f64::max);
    let (middle, last) = (peak(&samples[third..2 * third]), peak(&samples[2 * third..]));
    let flat = last <= middle * (1.0 + FLAT_PERCENT / 100.0);
    let swept = ripe > began && samples[0].old_requests && !samples[samples.len() - 1].old_requests;
    println!("\n| what | measured | goal | |\n|---|---|---|---|");
    println!("| errors | {errors} | none | {} |", verdict(errors == 0));
    println!("| the sweep began and ended during the play | {swept} | true | {} |", verdict(swept));
    println!(
        "| most memory in the middle third, and in the last | {middle} and {last} MiB | within {FLAT_PERCENT}% | {} |",
        verdict(flat)
    );
    println!(
        "| receipts over {SLOW_MS} ms that the bare disk did not show | {unexplained} | none | {} |",
        verdict(unexplained == 0)
    );
}

/// Requests of 500 to a table, each with a real receipt, all made at one time.
fn plant(data: &Path, requests: u64, at: i64) {
    let orders = ["A par - bur", "A mar S A par - bur", "F bre - mao"];
    let verdicts = orders.map(|order| Verdict::Accepted { order: order.into() }).into();
    let receipt = Receipt { decision: DecisionId(1), version: 1, verdicts, ready: true };
    let db = disk::released_database(data);
    db.execute("DELETE FROM requests", []).unwrap();
    db.execute(
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?)
        INSERT INTO requests SELECT printf('%010d', i / 500), i % 7 + 1, randomblob(16), ?, ? FROM n",
        (requests as i64, at, json!(Reply::Receipt { receipt }).to_string()),
    )
    .unwrap();
}

struct Sample {
    resident_mib: f64,
    old_requests: bool,
}

fn sample(server: &Process, data: &Path, length: Duration, planted_at: i64) -> Vec<Sample> {
    let (start, mut before, between) = (Instant::now(), server.usage(), length / SAMPLES);
    let mut old_requests = true;
    println!(
        "\n| second | memory, MiB | CPU, of one core | database, MB | log, MB | old requests |"
    );
    println!("|---|---|---|---|---|---|");
    let take = |number: u32| {
        std::thread::sleep((between * number).saturating_sub(start.elapsed()));
        let usage = server.usage();
        let cpu = (usage.cpu_seconds - before.cpu_seconds) * 100.0 / between.as_secs_f64();
        before = usage;
        old_requests = old_requests && holds_requests(data, planted_at);
        let [database, log] = [".db", "-wal"].map(|file| disk::bytes(data, file) / 1_000_000);
        let (second, resident_mib) = (start.elapsed().as_secs(), usage.resident_mib());
        let old = if old_requests { "some" } else { "none" };
        println!("| {second} | {resident_mib} | {cpu:.0}% | {database} | {log} | {old} |");
        Sample { resident_mib, old_requests }
    };
    (1..=SAMPLES).map(take).collect()
}

fn holds_requests(data: &Path, made_by: i64) -> bool {
    let path = data.join(disk::DATABASE);
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
    let sql = "SELECT EXISTS (SELECT 1 FROM requests WHERE at <= ?)";
    db.query_row(sql, [made_by], |row| row.get(0)).unwrap()
}

/// Prints the slow receipts, with those that overlap on one line, and counts those that the disk
/// did not show. It shows one if it had a slow write meanwhile, or if shorter stalls cover half of
/// the wait and leave a part that is not slow. Times are milliseconds from the start of the play.
fn compare(mut slow: Vec<Range<i64>>, stalls: &[Range<i64>]) -> usize {
    let length = |span: &Range<i64>| span.end - span.start;
    let overlap = |a: &Range<i64>, b: &Range<i64>| (a.end.min(b.end) - a.start.max(b.start)).max(0);
    let unexplained = |wait: &&Range<i64>| {
        let stalled: i64 = stalls.iter().map(|stall| overlap(stall, wait)).sum();
        let shown = stalls.iter().any(|stall| length(stall) > SLOW_MS && overlap(stall, wait) > 0);
        !shown && length(wait) - stalled > stalled.min(SLOW_MS)
    };
    let long_stalls = stalls.iter().filter(|stall| length(stall) > SLOW_MS).count();
    let longest = stalls.iter().map(length).max().unwrap_or(0);
    println!(
        "\nThe bare disk had {long_stalls} stalls over {SLOW_MS} ms; its longest was {longest} ms."
    );
    println!("{} receipts took over {SLOW_MS} ms.", slow.len());

    slow.sort_by_key(|wait| wait.start);
    for waits in slow.chunk_by(|wait, next| next.start <= wait.end) {
        let whole = waits[0].start..waits.iter().map(|wait| wait.end).max().unwrap();
        let during = stalls.iter().filter(|stall| overlap(stall, &whole) > 0);
        println!(
            "at {:.1} s: {} receipts of up to {} ms; disk stalls of {:?} ms; {} unexplained",
            whole.start as f64 / 1000.0,
            waits.len(),
            waits.iter().map(length).max().unwrap(),
            during.map(length).collect::<Vec<_>>(),
            waits.iter().filter(unexplained).count(),
        );
    }
    slow.iter().filter(unexplained).count()
}
