//! Starting the programs, reading what they print, and making sure that they end.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use brink_protocol::Link;
use serde_json::Value;
use tempfile::TempDir;

/// Only so that a fault fails the test instead of hanging it.
pub const PATIENCE: Duration = Duration::from_secs(300);

pub struct Program {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Program {
    fn run(path: &Path, args: &[&str]) -> Self {
        let mut child = Command::new(path)
            .args(args)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// `brink bot LINK`, with more arguments between spaces.
    pub fn bot(link: &str, args: &str) -> Self {
        let args: Vec<&str> = ["bot", link].into_iter().chain(args.split_whitespace()).collect();
        Self::run(Path::new(env!("CARGO_BIN_EXE_brink")), &args)
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the program printed no more")
    }

    /// The phases that a bot has yet to announce, and its last line less its seat. It
    /// must exit with success.
    pub fn finish(mut self) -> (Vec<String>, Value) {
        let mut phases = Vec::new();
        loop {
            let mut line: Value = serde_json::from_str(&self.line()).unwrap();
            match line["phase"].as_str() {
                Some(phase) => phases.push(phase.to_owned()),
                None => {
                    assert!(self.child.wait().unwrap().success());
                    assert_eq!(line["finished"], true);
                    assert!(line["seat"].take().is_u64(), "{line}");
                    return (phases, line);
                }
            }
        }
    }
}

/// SIGKILL, on Unix.
impl Drop for Program {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub struct ServerProcess {
    pub link: Link,
    program: Option<Program>,
    data: TempDir,
}

fn server_path() -> PathBuf {
    let path = Path::new(env!("CARGO_BIN_EXE_brink"))
        .with_file_name(format!("brink-server{}", std::env::consts::EXE_SUFFIX));
    assert!(path.exists(), "these tests need brink-server too: run `cargo test --workspace`");
    path
}

fn serve(data: &TempDir, port: u16) -> (Program, Link) {
    let listen = format!("127.0.0.1:{port}");
    let mut program = Program::run(
        &server_path(),
        &["serve", "--data", data.path().to_str().unwrap(), "--listen", &listen],
    );
    let link = program.line().parse().unwrap();
    (program, link)
}

impl ServerProcess {
    pub fn start() -> Self {
        let data = TempDir::new().unwrap();
        let (program, link) = serve(&data, 0);
        Self { link, program: Some(program), data }
    }

    /// `kill -9`, then the same command again.
    pub fn kill_and_restart(&mut self) {
        self.program = None;
        let (program, link) = serve(&self.data, self.link.port);
        assert_eq!(link, self.link);
        self.program = Some(program);
    }
}
