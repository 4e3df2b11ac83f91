//! The real program, serving, with what it prints and logs.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use brink_protocol::Link;
use tempfile::NamedTempFile;

use crate::rig::soon;

/// Dropping it ends the process, even if the test fails.
pub struct Program {
    child: Child,
    log: NamedTempFile,
}

impl Program {
    pub fn run(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let child = command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        Self { child, log }
    }

    /// Every library is asked to log all that it can.
    pub fn serve(settings: &Path) -> Self {
        let mut serve = Command::new(env!("CARGO_BIN_EXE_brink-server"));
        Self::run(serve.args(["serve", "--config"]).arg(settings).env("RUST_LOG", "trace"))
    }

    /// The first lines that it prints.
    pub async fn printed(&mut self, count: usize) -> Vec<String> {
        let lines = BufReader::new(self.child.stdout.take().unwrap()).lines().take(count);
        soon(tokio::task::spawn_blocking(|| lines.map(Result::unwrap).collect())).await.unwrap()
    }

    pub async fn link(&mut self) -> Link {
        self.printed(1).await[0].parse().unwrap()
    }

    /// The whole log, once it has those words that many times.
    pub async fn until_logged(&self, words: &str, times: usize) -> String {
        soon(async {
            loop {
                let log = std::fs::read_to_string(&self.log).unwrap();
                if log.ends_with('\n') && log.matches(words).count() >= times {
                    return log;
                }
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        })
        .await
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
