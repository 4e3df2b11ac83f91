//! Admin commands, the configuration file and webhooks.

use brink_protocol::{Audience, NewTable, Refused, Request, Stage};
use brink_server::Config;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::rig::{Client, Site, TRANSPORTS, command, sign_in, soon, wanted};

/// Runs the real command. Its output, or its complaint.
pub async fn admin(site: &Site, args: &[&str]) -> Result<Vec<Value>, String> {
    let data = ["--data", site.config.data.to_str().unwrap()];
    let printed = command(&[&["admin"], args, &data].concat()).await?;
    Ok(printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

#[cfg(unix)]
#[tokio::test]
async fn an_operator_lists_ends_reads_bans_and_posts_through_a_private_channel() {
    use std::os::unix::fs::PermissionsExt;

    let site = Site::new().await;
    for (file, mode) in
        [("admin", 0o700), ("server.pem", 0o600), ("brink.db", 0o600), ("brink.db-wal", 0o600)]
    {
        assert_eq!(
            site.config.data.join(file).metadata().unwrap().permissions().mode() & 0o777,
            mode,
            "{file}"
        );
    }
    let (mut ada, mut troll) = (site.client("Ada").await, site.client("Troll").await);
    let table =
        ada.create(wanted("cities", 2, "start_with=2 visibility=unlisted anonymous=true")).await;
    troll.join(table).await;
    troll.ok(table, Request::Say { audience: Audience::Table, text: "Rude\nwords".into() }).await;
    ada.open(table).await;
    let message = ada.seen(table).chat[0].id;
    ada.ok(table, Request::ReportMessage { message, reason: "Insults".into() }).await;

    let tables = admin(&site, &["tables"]).await.unwrap();
    assert_eq!((tables.len(), &tables[0]["id"]), (1, &Value::from(table.to_string())));
    let reports = admin(&site, &["reports"]).await.unwrap();
    assert_eq!(
        (&reports[0]["author"], &reports[0]["text"]),
        (&"Troll".into(), &"Rude\nwords".into())
    );

    // The operator may know only the name that a delayed table still shows.
    troll.ask(None, Request::Rename { name: "Angel".into() }).await.unwrap();
    assert_eq!(admin(&site, &["ban", "troll"]).await.unwrap()[0]["name"], "Angel");
    assert!(troll.next_told().await.contains("banned"));
    let mut again = Client::dial(&site.server.link(), TRANSPORTS[1]).await;
    assert_eq!(
        again.ask(None, sign_in("Troll", "", None)).await.unwrap_err().code,
        Refused::BANNED
    );
    admin(&site, &["unban", "Troll"]).await.unwrap();
    again.ask(None, sign_in("Troll", "", None)).await.unwrap();
    assert!(admin(&site, &["ban", "Nobody"]).await.unwrap_err().contains("Nobody on this server"));

    admin(&site, &["notice", "Back in five"]).await.unwrap();
    assert_eq!(ada.next_told().await, "Back in five");
    admin(&site, &["end", &table.to_string()]).await.unwrap();
    ada.until_at(table, |seen| seen.info.as_ref().unwrap().stage == Stage::Finished).await;
    assert_eq!((admin(&site, &["tables"]).await.unwrap().len(), site.server.live_games()), (0, 0));
}

#[test]
fn a_configuration_file_is_read_as_people_save_it_and_a_fault_names_its_line() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("brink.toml");
    let read = |text: &str| std::fs::write(&path, text).map(|()| Config::read(&path)).unwrap();
    let config = read("\u{feff}data = \"here\"\r\n\r\n[limits]\r\nopen_tables = 3\r\n").unwrap();
    assert_eq!((config.data, config.limits.open_tables), (folder.path().join("here"), 3));
    let error = read("name = \"A\"\npasword = \"hunter2\"\n").err().unwrap().to_string();
    assert!(
        error.contains("line 2") && error.contains("pasword") && !error.contains("hunter2"),
        "{error}"
    );
}

/// Takes one request, answers it, and gives its text.
pub async fn mock_request(listener: &TcpListener, answer: &str) -> String {
    let (mut stream, _) = soon(listener.accept()).await.unwrap();
    let mut request = Vec::new();
    while !String::from_utf8_lossy(&request).contains(" UTC") {
        assert_ne!(soon(stream.read_buf(&mut request)).await.unwrap(), 0);
    }
    stream
        .write_all(format!("HTTP/1.1 {answer}\r\nContent-Length: 0\r\n\r\n").as_bytes())
        .await
        .unwrap();
    String::from_utf8(request).unwrap()
}

#[tokio::test]
async fn a_webhook_posts_deadlines_in_each_services_form_and_only_to_listed_hosts() {
    let listed = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let unlisted = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (host, other) = (listed.local_addr().unwrap(), unlisted.local_addr().unwrap());
    let site = Site::with(|config| config.webhook_hosts = vec![host.to_string()]).await;
    let mut ada = site.client("Ada").await;
    let hooked = |url: String| NewTable {
        name: "<!here> *@everyone*".into(),
        webhook: Some(url),
        ..wanted("cities", 2, "start_with=1 move_seconds=86400 delay_seconds=0")
    };

    for url in [
        format!("http://{other}/"),
        format!("http://{host}@{other}/"),
        format!("ftp://{host}/"),
        "not a url".into(),
    ] {
        let refused = ada.ask(None, Request::CreateTable { table: hooked(url) }).await.unwrap_err();
        assert!(refused.reason.contains("webhook"), "{refused}");
    }
    let redirect = format!("307 Elsewhere\r\nLocation: http://{other}/");
    for (path, answer, expected) in [
        ("/topic", redirect.as_str(), "<!here> *@everyone*: Turn 1 due"),
        (
            "/api/webhooks/1/x",
            "404 Gone",
            r#"{"allowed_mentions":{"parse":[]},"content":"\\<!here\\> \\*@everyone\\*: Turn 1 due"#,
        ),
        (
            "/services/T/B/x",
            "200 OK",
            r#"{"mrkdwn":false,"text":"&lt;!here&gt; *@everyone*: Turn 1 due"#,
        ),
    ] {
        ada.create(hooked(format!("http://{host}{path}"))).await;
        let request = mock_request(&listed, answer).await;
        assert!(
            request.starts_with(&format!("POST {path} ")) && request.contains(expected),
            "{request}"
        );
    }
    unlisted.set_nonblocking(true).unwrap();
    assert!(unlisted.accept().is_err(), "a redirect was followed");
}
