//! The figures that have goals, for each server and transport, and the table of them.

use std::fmt;

use serde_json::{Value, json};

use crate::servers::Build;
use crate::{Args, disk, echo, hostile};

struct Row {
    what: String,
    /// One for each build. Today's is last.
    cells: Vec<String>,
    goal: String,
    met: Option<bool>,
}

pub struct Goals<'a> {
    args: &'a Args,
    builds: &'a [Build],
    rows: Vec<Row>,
}

/// A figure that is missing, as when no order was answered, meets no goal.
fn figure(run: &Value, pointer: &str) -> f64 {
    run.pointer(pointer).and_then(Value::as_f64).unwrap_or(f64::NAN)
}

impl<'a> Goals<'a> {
    pub fn new(args: &'a Args, builds: &'a [Build]) -> Self {
        Self { args, builds, rows: Vec::new() }
    }

    /// `judge` gives a run's cell, and whether the run meets the goal.
    fn row<R>(
        &mut self,
        what: String,
        goal: &str,
        runs: &[R],
        judge: impl Fn(&R) -> (String, Option<bool>),
    ) {
        let (cells, met): (Vec<_>, Vec<_>) = runs.iter().map(judge).unzip();
        self.rows.push(Row { what, cells, goal: goal.into(), met: met[met.len() - 1] });
    }

    fn measure(&self, players: u32, seconds: u64, transport: &str) -> Vec<Value> {
        let args = format!("--transport {transport}");
        self.builds.iter().map(|build| build.measure(players, seconds, &args)).collect()
    }

    fn no_errors(&mut self, players: u32, transport: &str, runs: &[Value]) {
        let what = format!("{transport}: players, under {} open files", crate::OPEN_FILES);
        self.row(what, &format!("{players} with no error"), runs, |run| {
            let (connected, errors) = (&run["connected"], &run["errors"]);
            let receipt = figure(run, "/receipt_ms/p99");
            let cell = format!("{connected}, {errors} errors, receipt p99 {receipt:.1} ms");
            (cell, Some(*connected == players && *errors == 0))
        });
    }

    pub fn orders(&mut self) {
        let Args { players, seconds, .. } = *self.args;
        disk::settle(seconds);
        let (commit, echo) = (disk::synced_commit_p99(), echo::measure(players, seconds / 2));
        let floor = figure(&echo, "/p99_ms") + commit;
        println!("{}", json!({"echo": echo, "commit_p99_ms": commit}));

        for transport in self.args.transports() {
            let runs = self.measure(players, seconds, transport);
            self.no_errors(players, transport, &runs);
            self.row(format!("{transport}: bytes written an order"), "10 KB", &runs, |run| {
                let kilobytes = figure(run, "/server/bytes_an_order") / 1e3;
                (format!("{kilobytes:.1} KB"), Some(kilobytes <= 10.0))
            });
            self.row(format!("{transport}: largest write-ahead log"), "32 MB", &runs, |run| {
                let megabytes = figure(run, "/server/largest_log_bytes") / 1e6;
                (format!("{megabytes:.1} MB"), Some(megabytes <= 32.0))
            });
            for wait in ["receipt", "result"] {
                let what = format!("{transport}: {wait} p99, over the floor of {floor:.2} ms");
                self.row(what, "5 times; aim for 3", &runs, |run| {
                    let p99 = figure(run, &format!("/{wait}_ms/p99"));
                    (format!("{p99:.1} ms, {:.1} times", p99 / floor), Some(p99 <= 5.0 * floor))
                });
            }
            let cpu = |run: &Value| figure(run, "/server/cpu_us_an_order");
            let released = Some(cpu(&runs[0])).filter(|_| runs.len() > 1);
            self.row(format!("{transport}: server CPU an order"), "half", &runs, |run| {
                let share = released.map(|released| cpu(run) / released);
                let percent = share.map(|share| format!(", {:.0}%", share * 100.0));
                let cell = format!("{} µs{}", cpu(run), percent.unwrap_or_default());
                (cell, share.map(|share| share <= 0.5))
            });
            self.row(format!("{transport}: memory a player"), "", &runs, |run| {
                (format!("{} KiB", figure(run, "/server/kib_a_connection")), None)
            });
        }
    }

    pub fn crowd(&mut self) {
        let players = self.args.players * 19 / 10;
        for transport in self.args.transports() {
            let runs = self.measure(players, self.args.seconds / 2, transport);
            self.no_errors(players, transport, &runs);
        }
    }

    pub fn hostile(&mut self) {
        let (args, builds) = (self.args, self.builds);
        let (others, seconds) = (args.players / 5, args.seconds / 2);
        let scenes: Vec<_> = builds.iter().map(hostile::Scene::prepare).collect();
        for transport in args.transports() {
            let pair = |scene: &hostile::Scene| {
                [None, Some(&args.tactic[..])]
                    .map(|tactics| scene.measure(others, seconds, transport, tactics))
            };
            let runs: Vec<_> = scenes.iter().map(pair).collect();
            let what = format!(
                "{transport}: receipt p99 of {others} others, beside {} hostile players",
                hostile::PLAYERS
            );
            self.row(what, "at most doubled", &runs, |pair| {
                let [calm, beset] = pair.each_ref().map(|run| figure(run, "/receipt_ms/p99"));
                let errors: f64 = pair.iter().map(|run| figure(run, "/errors")).sum();
                let times = beset / calm;
                let cell = format!("{calm:.1} to {beset:.1} ms, {times:.1} times, {errors} errors");
                (cell, Some(times <= 2.0 && errors == 0.0))
            });
        }
    }
}

/// A Markdown table, or nothing if no part with goals has run.
impl fmt::Display for Goals<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.rows.is_empty() {
            let names: Vec<_> = self.builds.iter().map(|build| build.name).collect();
            writeln!(f, "\n| what | {} | goal | |", names.join(" | "))?;
            writeln!(f, "{}|", "|---".repeat(names.len() + 3))?;
        }
        self.rows.iter().try_for_each(|Row { what, cells, goal, met }| {
            let verdict = met.map_or("", crate::verdict);
            writeln!(f, "| {what} | {} | {goal} | {verdict} |", cells.join(" | "))
        })
    }
}
