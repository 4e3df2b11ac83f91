//! Health and metrics. Nothing here moves with an order, a message or a phase: on a server with one
//! table, even a count of them would run ahead of that table's feed.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Instant;

use crate::clock::wall_time;
use crate::hub::Hub;

/// How long after a refused write the server still calls itself unhealthy, in seconds.
const CONVALESCENCE: i64 = 60;

pub(crate) fn unix_seconds() -> i64 {
    (wall_time().0 / 1000).cast_signed()
}

#[derive(Default)]
pub(crate) struct Count(AtomicI64);

impl Count {
    pub fn add(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    fn get(&self) -> i64 {
        self.0.load(Relaxed)
    }
}

#[derive(Default)]
pub(crate) struct Connections {
    opened: Count,
    closed: Count,
}

/// Counts as an open connection until it is dropped.
pub(crate) struct Connected(Arc<Connections>);

impl Connections {
    pub fn open(self: &Arc<Self>) -> Connected {
        self.opened.add();
        Connected(self.clone())
    }

    fn now(&self) -> i64 {
        -self.closed.get() + self.opened.get()
    }
}

impl Drop for Connected {
    fn drop(&mut self) {
        self.0.closed.add();
    }
}

#[derive(Default)]
pub(crate) struct Vitals {
    pub websocket: Arc<Connections>,
    pub quic: Arc<Connections>,
    pub relay: Arc<Connections>,
    /// Tables that were damaged, or met a fault.
    pub table_faults: Count,
    /// Steps drawn for public pages and webhooks, which are behind the delay.
    pub drawings: Count,
    write_failures: Count,
    last_write_failure: AtomicI64,
    certificate_expiry: AtomicI64,
    started: AtomicI64,
}

impl Vitals {
    pub fn new() -> Self {
        Self { started: unix_seconds().into(), ..Self::default() }
    }

    pub fn write_failed(&self) {
        self.write_failures.add();
        self.last_write_failure.store(unix_seconds(), Relaxed);
    }

    pub fn certificate_expires(&self, at: i64) {
        self.certificate_expiry.store(at, Relaxed);
    }

    pub fn connections(&self) -> i64 {
        self.websocket.now() + self.quic.now() + self.relay.now()
    }
}

/// What is wrong, if anything, in words that anyone may read.
pub(crate) async fn health(hub: &Hub) -> Result<(), &'static str> {
    if unix_seconds() - hub.vitals.last_write_failure.load(Relaxed) < CONVALESCENCE {
        return Err("the database has refused a write in the last minute");
    }
    hub.store.probe_read().await.map_err(|_| "the database cannot be read")
}

/// Prometheus's text format.
#[derive(Default)]
struct Exposition(String);

impl Exposition {
    /// Each sample is its labels, in braces, and its value.
    fn family(&mut self, name: &str, help: &str, samples: &[(&str, f64)]) {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        writeln!(self.0, "# HELP {name} {help}\n# TYPE {name} {kind}").ok();
        for (labels, value) in samples {
            writeln!(self.0, "{name}{labels} {value}").ok();
        }
    }

    fn one(&mut self, name: &str, help: &str, value: impl Into<Option<f64>>) {
        if let Some(value) = value.into() {
            self.family(name, help, &[("", value)]);
        }
    }
}

pub(crate) async fn metrics(hub: &Hub) -> String {
    let (vitals, mut out) = (&hub.vitals, Exposition::default());
    let began = Instant::now();
    let commit = hub.store.probe_write().await.inspect_err(|_| vitals.write_failed());
    let commit = commit.ok().map(|()| began.elapsed().as_secs_f64());
    out.one("brink_commit_seconds", "How long a durable write took during this scrape.", commit);

    let version = concat!("{version=\"", env!("CARGO_PKG_VERSION"), "\"}");
    out.family("brink_build_info", "The server's version.", &[(version, 1.0)]);
    let healthy = f64::from(health(hub).await.is_ok());
    out.one("brink_healthy", "1 if the health route answers 200.", healthy);
    let transports = [
        ("{transport=\"websocket\"}", &vitals.websocket),
        ("{transport=\"quic\"}", &vitals.quic),
        ("{transport=\"relay\"}", &vitals.relay),
    ];
    let open = transports.map(|(label, count)| (label, count.now() as f64));
    out.family("brink_connections", "Connections open.", &open);
    let opened = transports.map(|(label, count)| (label, count.opened.get() as f64));
    out.family("brink_connections_opened_total", "Connections since the start.", &opened);

    if let Ok(census) = hub.store.census().await {
        out.one("brink_identities", "Identities stored.", f64::from(census.identities));
        out.one("brink_tables", "Tables stored, at any stage.", f64::from(census.tables));
        let stages = [
            ("{stage=\"gathering\"}", census.gathering.into()),
            ("{stage=\"playing\"}", census.playing.into()),
        ];
        out.family("brink_lobby_tables", "Listed tables, as the lobby shows them.", &stages);
    }
    let failures = vitals.write_failures.get() as f64;
    out.one("brink_write_failures_total", "Changes that the database refused.", failures);
    let faults = vitals.table_faults.get() as f64;
    out.one("brink_table_faults_total", "Times that a table was damaged or met a fault.", faults);
    out.one(
        "brink_drawings_total",
        "Steps drawn for pages and webhooks.",
        vitals.drawings.get() as f64,
    );
    let expiry = Some(vitals.certificate_expiry.load(Relaxed)).filter(|&at| at != 0);
    out.one(
        "brink_certificate_expiry_timestamp_seconds",
        "When the certificate expires, unless it is self-made.",
        expiry.map(|at| at as f64),
    );
    let started = vitals.started.load(Relaxed) as f64;
    out.one("process_start_time_seconds", "When the server started.", started);
    process(&mut out);
    out.0
}

/// On systems with Linux's `/proc`.
fn process(out: &mut Exposition) {
    let number = |file: &str, after: &str, skip: usize| {
        let text = std::fs::read_to_string(format!("/proc/self/{file}")).ok()?;
        text.rsplit_once(after)?.1.split_whitespace().nth(skip)?.parse::<f64>().ok()
    };
    let memory = number("status", "VmRSS:", 0).map(|kib| kib * 1024.0);
    out.one("process_resident_memory_bytes", "Resident memory.", memory);
    let ticks = number("stat", ")", 11).zip(number("stat", ")", 12));
    let seconds = ticks.map(|(user, system)| (user + system) / 100.0);
    out.one("process_cpu_seconds_total", "Processor time used.", seconds);
    let files = std::fs::read_dir("/proc/self/fd").ok().map(|files| files.count() as f64);
    out.one("process_open_fds", "Open files and sockets.", files);
    out.one("process_max_fds", "The limit on those.", number("limits", "Max open files", 0));
}
