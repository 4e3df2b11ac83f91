//! The health route, metrics and logs, none of which may tell a secret.

use std::fs;
use std::time::Duration;

use brink_protocol::{Audience, NewTable, Request, Stage};

use crate::program::Program;
use crate::rig::{Client, Site, TRANSPORTS, command, page, sign_in, soon, wanted};

/// Without what the machine itself decides.
pub async fn metrics(site: &Site) -> Vec<String> {
    let text = page(site.server.metrics_address().unwrap(), "GET /metrics").await;
    assert!(text.contains("\nbrink_commit_seconds "), "{text}");
    let steady = |line: &&str| line.starts_with("brink_") && !line.contains("commit_seconds");
    text.lines().filter(steady).map(str::to_owned).collect()
}

#[tokio::test]
async fn the_games_port_answers_for_its_health_and_keeps_its_metrics_back() {
    let site = Site::proxied(|_| {}).await;
    let get = |request| page(site.server.address(), request);
    let health = get("GET /health?from=monitor").await;
    assert!(health.starts_with("HTTP/1.1 200") && health.ends_with("\r\n\r\nok\n"), "{health}");
    assert!(get("HEAD /health").await.ends_with("\r\n\r\n"));
    assert!(get("GET /metrics").await.starts_with("HTTP/1.1 404"));
    assert!(get("POST /health").await.starts_with("HTTP/1.1 501"));
}

#[tokio::test]
async fn a_refused_write_makes_the_server_unhealthy() {
    let site = Site::with(|config| config.metrics_listen = Some(config.listen)).await;
    let refuse =
        "CREATE TRIGGER full BEFORE INSERT ON tables BEGIN SELECT raise(ABORT, 'full'); END";
    let site = site.restart(|db| db.execute_batch(refuse).unwrap()).await;
    let table = wanted("cities", 2, "");
    site.client("Ada").await.ask(None, Request::CreateTable { table }).await.unwrap_err();
    let health = page(site.server.metrics_address().unwrap(), "GET /health").await;
    assert!(health.starts_with("HTTP/1.1 503"), "{health}");
    let metrics = metrics(&site).await;
    for line in ["brink_healthy 0", "brink_write_failures_total 1"] {
        assert!(metrics.iter().any(|it| it == line), "{metrics:?}");
    }
    #[cfg(unix)]
    assert!(status(&site).await.unwrap_err().contains("refused a write"));
}

#[cfg(unix)]
async fn status(site: &Site) -> Result<String, String> {
    command(&["admin", "status", "--data", site.config.data.to_str().unwrap()]).await
}

#[tokio::test]
async fn metrics_stand_still_while_a_game_runs_ahead_of_its_feed() {
    let site = Site::with(|config| config.metrics_listen = Some(config.listen)).await;
    let (mut ada, mut bo) = (site.client("Ada").await, site.client_by("Bo", TRANSPORTS[1]).await);
    let table =
        ada.create(wanted("cities", 2, "start_with=2 turn_limit=1 delay_seconds=600")).await;
    bo.join(table).await;
    let before = metrics(&site).await;
    for line in [
        "brink_connections{transport=\"websocket\"} 1",
        "brink_connections{transport=\"quic\"} 1",
        "brink_identities 2",
        "brink_tables 1",
        "brink_lobby_tables{stage=\"playing\"} 1",
    ] {
        assert!(before.iter().any(|it| it == line), "{line} in {before:?}");
    }
    #[cfg(unix)]
    assert!(status(&site).await.unwrap().contains(&site.server.link().to_string()));

    ada.submit(table, "T1", &["build 1 nuke"], true).await;
    ada.ok(table, Request::Say { audience: Audience::Table, text: "Peace?".into() }).await;
    assert_eq!(metrics(&site).await, before);
    bo.submit(table, "T1", &[], true).await;
    ada.until_at(table, |seen| seen.info.as_ref().unwrap().stage == Stage::Finished).await;
    assert_eq!(metrics(&site).await, before);

    drop(ada);
    soon(async {
        while !metrics(&site).await.contains(&"brink_connections{transport=\"websocket\"} 0".into())
        {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    })
    .await;
}

#[tokio::test]
async fn logs_are_json_and_hold_no_secret_even_when_every_library_is_asked_to_talk() {
    let folder = tempfile::TempDir::new().unwrap();
    let settings = folder.path().join("brink.toml");
    // It hangs up on each post, so that the failure is logged.
    let hook = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let host = hook.local_addr().unwrap();
    let text = "listen = '127.0.0.1:0'\nlog_format = 'json'\npassword = 'SECRET-door'";
    fs::write(&settings, format!("{text}\nwebhook_hosts = ['{host}']")).unwrap();
    let mut server = Program::serve(&settings);
    let link = server.link().await;

    let mut secrets = vec!["SECRET".to_owned(), "nuke".to_owned()];
    for transport in TRANSPORTS {
        let mut ada = Client::dial(&link, transport).await;
        ada.ask(None, sign_in("Ada", "Ada", Some("SECRET-guess"))).await.unwrap_err();
        let request = sign_in("Ada", "Ada", Some("SECRET-door"));
        let identity = &serde_json::to_value(&request).unwrap()["sign_in"]["secret"];
        secrets.push(identity.as_str().unwrap().to_owned());
        ada.ask(None, request).await.unwrap();
        let table = NewTable {
            password: Some("SECRET-table".into()),
            webhook: Some(format!("http://{host}/SECRET-hook")),
            ..wanted("cities", 2, "start_with=1 move_seconds=86400 delay_seconds=0")
        };
        let table = ada.create(table).await;
        ada.submit(table, "T1", &["build 1 nuke", "SECRET-nonsense"], false).await;
        ada.ok(table, Request::Say { audience: Audience::Table, text: "SECRET-plan".into() }).await;
        drop(soon(hook.accept()).await);
    }
    let log = server.until_logged("a webhook was not delivered", 2).await;

    let key = fs::read_to_string(folder.path().join("brink-data/server.pem")).unwrap();
    secrets.extend(key.lines().filter(|line| line.len() == 64).map(str::to_owned));
    assert!(!secrets.iter().any(|secret| log.contains(secret)), "{log}");
    let lines = log.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let opened = lines.filter(|line| line["message"] == "table opened" && line["game"] == "cities");
    assert_eq!(opened.count(), 2, "{log}");
}

#[cfg(unix)]
#[tokio::test]
async fn the_server_takes_every_open_file_that_it_may_and_says_when_they_run_out() {
    let folder = tempfile::TempDir::new().unwrap();
    let script =
        r#"ulimit -Sn 48; ulimit -Hn 96; exec "$0" serve --listen 127.0.0.1:0 --data "$1""#;
    let mut serve = std::process::Command::new("sh");
    serve.args(["-c", script, env!("CARGO_BIN_EXE_brink-server")]).arg(folder.path().join("data"));
    let mut server = Program::run(&mut serve);
    let link = server.link().await;

    let connect = |_| std::net::TcpStream::connect(("127.0.0.1", link.port)).unwrap();
    let held: Vec<_> = (0..100).map(connect).collect();
    server.until_logged("used all of its 96 open files", 1).await;
    drop(held);
    Client::dial(&link, TRANSPORTS[0]).await.ask(None, Request::Ping {}).await.unwrap();
}
