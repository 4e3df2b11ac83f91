//! `backup` and `restore`, through the real command.

use std::fs;
use std::path::Path;

use brink_protocol::{Audience, Request};
use brink_server::Server;
use tempfile::TempDir;

use crate::rig::{Client, Site, TRANSPORTS, command, config, sign_in, wanted};

async fn run(verb: &str, data: &Path, file: &Path) -> Result<String, String> {
    command(&[verb, "--data", data.to_str().unwrap(), file.to_str().unwrap()]).await
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[tokio::test]
async fn a_backup_of_a_live_server_brings_back_its_key_its_players_and_their_sealed_orders() {
    let (site, elsewhere) = (Site::new().await, TempDir::new().unwrap());
    let (mut ada, mut bo) = (site.client("Ada").await, site.client("Bo").await);
    let table = ada.create(wanted("cities", 2, "start_with=2")).await;
    bo.join(table).await;
    ada.submit(table, "T1", &["build 3 nukes"], false).await;
    let say = |text: &str| Request::Say { audience: Audience::Table, text: text.into() };
    bo.ok(table, say("before")).await;
    let file = elsewhere.path().join("Monday's backup");
    run("backup", &site.config.data, &file).await.unwrap();
    assert_eq!(names(elsewhere.path()), ["Monday's backup"]);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    bo.ok(table, say("after")).await;

    let config = config(&elsewhere);
    run("restore", &config.data, &file).await.unwrap();
    let restored = Server::start(config.clone()).await.unwrap();
    assert_eq!(restored.link().fingerprint, site.server.link().fingerprint);
    let mut again = Client::dial(&restored.link(), TRANSPORTS[1]).await;
    again.ask(None, sign_in("Ada", "", None)).await.unwrap();
    again.open(table).await;
    assert_eq!(again.talk(table), ["before"]);
    assert_eq!(again.seen(table).you.as_ref().unwrap().orders, ["build 3 nukes"]);
    run("backup", &config.data, &elsewhere.path().join("second")).await.unwrap();
}

#[tokio::test]
async fn backup_and_restore_refuse_whatever_would_lose_something() {
    let (site, scratch) = (Site::new().await, TempDir::new().unwrap());
    let (data, at) = (site.config.data.clone(), |name: &str| scratch.path().join(name));
    let refused = async |verb, data: &Path, file: &str, cause: &str| {
        let error = run(verb, data, &at(file)).await.unwrap_err();
        assert!(error.contains(cause), "{error}");
    };
    run("backup", &data, &at("good")).await.unwrap();
    let good = fs::read(at("good")).unwrap();
    refused("backup", &data, "good", "already exists").await;
    refused("backup", &at("new"), "other", "find a server's database").await;

    refused("restore", &data, "good", "another server is using").await;
    site.server.stop().await;
    refused("restore", &data, "good", "not empty").await;
    refused("restore", scratch.path(), "good", "not empty").await;
    assert_eq!(names(scratch.path()), ["good"]);

    for (name, change) in [
        ("newer", "PRAGMA user_version = 999"),
        ("bare", "DROP TABLE backup_files"),
        ("stray", "INSERT INTO backup_files VALUES ('../stray.pem', x'00')"),
    ] {
        fs::write(at(name), &good).unwrap();
        rusqlite::Connection::open(at(name)).unwrap().execute_batch(change).unwrap();
    }
    fs::write(at("cut"), &good[..good.len() / 2]).unwrap();
    fs::write(at("text"), "Dear diary").unwrap();
    fs::write(at("empty"), "").unwrap();
    refused("restore", &at("new"), "newer", "newer version").await;
    refused("restore", &at("new"), "stray", "does not know").await;
    refused("restore", &at("new"), "absent", "cannot read").await;
    for name in ["bare", "cut", "text", "empty"] {
        refused("restore", &at("new"), name, "damaged, or not a backup").await;
    }
    assert!(!at("new").exists());
    assert_eq!(fs::read(at("good")).unwrap(), good);
}

#[tokio::test]
async fn a_backup_can_be_piped_into_a_restore() {
    let (site, elsewhere) = (Site::new().await, TempDir::new().unwrap());
    let program = |verb: &str, data: &Path| {
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_brink-server"));
        program.args([verb, "-", "--data"]).arg(data);
        program
    };
    let (config, piped) = (config(&elsewhere), std::process::Stdio::piped());
    let mut backup = program("backup", &site.config.data).stdout(piped).spawn().unwrap();
    let restore = program("restore", &config.data).stdin(backup.stdout.take().unwrap()).status();
    assert!(restore.unwrap().success() && backup.wait().unwrap().success());
    let restored = Server::start(config).await.unwrap();
    assert_eq!(restored.link().fingerprint, site.server.link().fingerprint);
}
