//! The servers that are measured, and the load that they all get.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::disk;
use crate::process::{Process, Usage};

const TODAY: &str = env!("CARGO_BIN_EXE_brink-server");

pub struct Build {
    pub name: &'static str,
    program: PathBuf,
    web_client: Option<PathBuf>,
}

impl Build {
    /// It serves the web client if that has been built.
    pub fn today(program: Option<PathBuf>) -> Self {
        let web_client = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("web");
        let web_client = Some(web_client).filter(|folder| folder.is_dir());
        let name = if web_client.is_some() { "today, with the web client" } else { "today" };
        Self { name, program: program.unwrap_or(TODAY.into()), web_client }
    }

    pub fn first_release() -> Self {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/build-released");
        let built = Command::new(script).arg("release").stderr(Stdio::inherit()).output().unwrap();
        assert!(built.status.success(), "cannot build the first release; --alone does without it");
        let program = Path::new(str::from_utf8(&built.stdout).unwrap().trim()).join("brink-server");
        Self { name: "first release", program, web_client: None }
    }

    /// A server, and its link.
    pub fn serve(&self, data: &Path) -> (Process, String) {
        self.serve_at(data, "127.0.0.1:0")
    }

    pub fn serve_at(&self, data: &Path, address: &str) -> (Process, String) {
        let mut command = Command::new(&self.program);
        command.args(["serve", "--listen", address, "--data"]).arg(data);
        if let Some(folder) = &self.web_client {
            command.arg("--web").arg(folder);
        }
        let mut server = Process::run(&mut command);
        let link = server.line();
        (server, link)
    }

    /// The load's figures on a new server, and the server's own. Bytes and the log count from the
    /// server's start; CPU counts only while the players play.
    pub fn measure(&self, players: u32, seconds: u64, args: &str) -> Value {
        let data = disk::folder();
        disk::settle(seconds);
        let machine_before = disk::machine_written_bytes();
        let (server, link) = self.serve(data.path());
        let idle = server.usage();
        let mut load = load(&link, players, seconds, args);
        let (samples, log_bytes) = disk::with_largest_log(data.path(), || {
            load.await_log("playing");
            eprintln!("{}: {players} are playing on process {}", self.name, server.id());
            let seated = (server.usage(), load.usage());
            load.await_log("leaving");
            [seated, (server.usage(), load.usage())]
        });
        let machine_bytes = disk::machine_written_bytes() - machine_before;
        let [(seated, load_seated), (played, load_played)] = samples;
        let mut figures = load.json();
        let connected = figures["connected"].as_u64().unwrap();
        let orders = figures["orders"].as_f64().unwrap();
        let each_order = |total: f64| json!((total / orders).round());
        let mut server = Usage::summary([idle, seated, played], connected, seconds);
        server["cpu_us_an_order"] = each_order((played.cpu_seconds - seated.cpu_seconds) * 1e6);
        server["bytes_an_order"] = each_order(played.written_bytes);
        server["of_which_set_up"] = each_order(seated.written_bytes);
        server["largest_log_bytes"] = json!(log_bytes);
        let load_cpu = each_order((load_played.cpu_seconds - load_seated.cpu_seconds) * 1e6);
        figures["load_cpu_us_an_order"] = load_cpu;
        figures["machine_bytes_an_order"] = each_order(machine_bytes);
        figures["server"] = server;
        figures["run"] = json!(format!("{}: --players {players} {args}", self.name));
        println!("{figures}");
        figures
    }
}

/// Today's `brink-server load`, whichever server it plays on.
pub fn load(link: &str, players: u32, seconds: u64, args: &str) -> Process {
    let args = format!("load {link} --players {players} --seconds {seconds} --keep-seats {args}");
    // Each QUIC client has 3 MB of buffers that it barely touches, which huge pages would make real.
    Process::run(Command::new(TODAY).env("MIMALLOC_ALLOW_THP", "0").args(args.split_whitespace()))
}
