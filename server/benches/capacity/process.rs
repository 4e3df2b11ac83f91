//! A child process, and what it has used.

use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc;

use serde_json::{Value, json};

pub struct Process {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
    log: mpsc::Receiver<String>,
}

#[derive(Clone, Copy)]
pub struct Usage {
    resident_kib: f64,
    cpu_seconds: f64,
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
    pub fn run(program: &Path, args: &str) -> Self {
        let mut child = Command::new(program)
            .args(args.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, log) = mpsc::channel();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            lines.inspect(show_trouble).try_for_each(|line| sender.send(line))
        });
        Self { output: BufReader::new(child.stdout.take().unwrap()).lines(), child, log }
    }

    pub fn brink_server(args: &str) -> Self {
        Self::run(Path::new(env!("CARGO_BIN_EXE_brink-server")), args)
    }

    /// A server, and its link.
    pub fn serve(data: &Path) -> (Self, String) {
        Self::serve_at(data, "127.0.0.1:0")
    }

    pub fn serve_at(data: &Path, address: &str) -> (Self, String) {
        let mut server =
            Self::brink_server(&format!("serve --listen {address} --data {}", data.display()));
        let link = server.line();
        (server, link)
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
        let (status, stat) = (read("status"), read("stat"));
        let resident =
            status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1).unwrap();
        // User and system time, in hundredths of a second.
        let ticks: f64 =
            stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum();
        Usage { resident_kib: resident.parse().unwrap(), cpu_seconds: ticks / 100.0 }
    }
}

fn show_trouble(line: &String) {
    if !line.contains("INFO") {
        eprintln!("{line}");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
