//! A child process, and what it has used.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc;

use serde_json::{Value, json};

/// A process that fails under load can fail thousands of times.
const WARNINGS_SHOWN: usize = 5;

pub struct Process {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
    log: mpsc::Receiver<String>,
}

#[derive(Clone, Copy)]
pub struct Usage {
    resident_kib: f64,
    pub cpu_seconds: f64,
    /// What it has caused to be sent to the disk, in whole pages.
    pub written_bytes: f64,
}

impl Usage {
    pub fn resident_mib(self) -> f64 {
        (self.resident_kib / 102.4).round() / 10.0
    }

    /// From samples taken when idle, when all had connected, and after the play.
    pub fn summary([idle, connected, played]: [Usage; 3], connections: u64, seconds: u64) -> Value {
        let round = |figure: f64| (figure * 10.0).round() / 10.0;
        json!({
            "resident_mib": played.resident_mib(),
            "kib_a_connection": round((played.resident_kib - idle.resident_kib) / connections as f64),
            "cpu_percent_of_a_core": round((played.cpu_seconds - connected.cpu_seconds) * 100.0 / seconds as f64),
        })
    }
}

impl Process {
    pub fn run(command: &mut Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, log) = mpsc::channel();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            let mut shown = 0;
            let show_trouble = |line: &String| {
                if !line.contains("INFO") && shown < WARNINGS_SHOWN {
                    shown += 1;
                    eprintln!("{line}");
                }
            };
            lines.inspect(show_trouble).try_for_each(|line| sender.send(line))
        });
        Self { output: BufReader::new(child.stdout.take().unwrap()).lines(), child, log }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn tell(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn json(&mut self) -> Value {
        serde_json::from_str(&self.line()).unwrap()
    }

    pub fn line(&mut self) -> String {
        self.output.next().expect("the process ended").unwrap()
    }

    pub fn await_log(&self, word: &str) {
        self.log.iter().find(|line| line.contains(word)).expect("the process ended");
    }

    pub fn usage(&self) -> Usage {
        let read = |file: &str| {
            std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap()
        };
        let figure = |file: &str, name: &str| -> f64 {
            let text = read(file);
            let figure = text.split_whitespace().skip_while(|&word| word != name).nth(1);
            figure.expect("the process ended").parse().unwrap()
        };
        let stat = read("stat");
        // User and system time, in hundredths of a second.
        let ticks: f64 =
            stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum();
        Usage {
            resident_kib: figure("status", "VmRSS:"),
            cpu_seconds: ticks / 100.0,
            written_bytes: figure("io", "write_bytes:"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
