//! The browser's client, as the game's port serves it.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;

use brink_protocol::{Greeting, NewTable, Reply, Request, TableId, Update};
use brink_server::{Config, Server};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::rig::{Site, config, sign_in, soon, wanted};

const PAGE: &str = "<!doctype html><title>Brinkmanship</title><canvas></canvas>";
const WASM: &str = "/assets/1a2b/brink_bg.wasm";

#[derive(Debug, PartialEq)]
pub struct Answer {
    pub status: u16,
    /// Without the date.
    headers: Vec<(String, String)>,
    pub body: String,
}

impl Answer {
    pub fn header(&self, name: &str) -> &str {
        self.headers.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }
}

/// Sends those bytes and no more, and reads to the end.
pub async fn exchange(address: SocketAddr, request: &[u8]) -> Answer {
    let (mut stream, mut answer) = (TcpStream::connect(address).await.unwrap(), Vec::new());
    stream.write_all(request).await.unwrap();
    stream.shutdown().await.unwrap();
    soon(stream.read_to_end(&mut answer)).await.unwrap();
    let answer = String::from_utf8_lossy(&answer);
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    let headers = head.lines().filter_map(|line| line.split_once(": "));
    let headers = headers.filter(|(key, _)| *key != "date");
    Answer {
        status: head[9..12].parse().unwrap(),
        headers: headers.map(|(key, value)| (key.to_owned(), value.to_owned())).collect(),
        body: body.to_owned(),
    }
}

pub async fn get(site: &Site, path: &str, header: &str) -> Answer {
    let header = if header.is_empty() { "Accept: */*" } else { header };
    let request = format!("GET {path} HTTP/1.1\r\nHost: a:7413\r\n{header}\r\n\r\n");
    exchange(site.server.address(), request.as_bytes()).await
}

/// A scratch folder with a client in its `web`, and a file beside that which must not be served.
pub fn built() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("web/assets/1a2b")).unwrap();
    for (file, text) in [
        ("outside.js", "SECRET"),
        ("web/notes.txt", "SECRET"),
        ("web/assets/.hidden", "SECRET"),
        ("web/index.html", PAGE),
        ("web/manifest.webmanifest", "{}"),
        ("web/assets/1a2b/brink_bg.wasm", "plain"),
        ("web/assets/1a2b/brink_bg.wasm.br", "by brotli"),
        ("web/assets/1a2b/brink_bg.wasm.gz", "by gzip"),
        ("web/assets/1a2b/brink.js", "script"),
        ("web/assets/1a2b/page.css", "style"),
        ("web/assets/1a2b/icon.png", "picture"),
    ] {
        fs::write(folder.path().join(file), text).unwrap();
    }
    folder
}

async fn serving(folder: &Path, change: impl FnOnce(&mut Config)) -> Site {
    Site::proxied(|config| {
        config.web = Some(folder.join("web"));
        change(config);
    })
    .await
}

#[tokio::test]
async fn each_file_has_its_type_and_comes_in_the_smallest_form_that_is_accepted() {
    let folder = built();
    let site = serving(folder.path(), |_| {}).await;
    for (path, content_type, body) in [
        ("/", "text/html; charset=utf-8", PAGE),
        ("/t/0123456789?from=chat", "text/html; charset=utf-8", PAGE),
        ("/t/cut", "text/html; charset=utf-8", PAGE),
        ("/manifest.webmanifest", "application/manifest+json", "{}"),
        (WASM, "application/wasm", "plain"),
        ("/assets/1a2b/brink.js", "text/javascript", "script"),
        ("/assets/1a2b/page.css", "text/css", "style"),
        ("/assets/1a2b/icon.png", "image/png", "picture"),
    ] {
        let answer = get(&site, path, "").await;
        let got = (answer.status, answer.header("content-type"), answer.body.as_str());
        assert_eq!(got, (200, content_type, body), "{path}");
        let policy = answer.header("content-security-policy");
        assert!(policy.starts_with("default-src 'self'; script-src 'self' 'wasm-unsafe-eval';"));
        assert!(!policy.contains("inline"));
        assert_eq!(answer.header("x-content-type-options"), "nosniff");
        assert_eq!(answer.header("referrer-policy"), "no-referrer");
    }
    for (accepted, encoding, body) in [
        ("gzip, deflate, br, zstd", "br", "by brotli"),
        ("gzip, br;q=0", "gzip", "by gzip"),
        ("zstd", "", "plain"),
    ] {
        let answer = get(&site, WASM, &format!("Accept-Encoding: {accepted}")).await;
        assert_eq!((answer.header("content-encoding"), answer.body.as_str()), (encoding, body));
        assert_eq!(answer.header("content-type"), "application/wasm");
        assert_eq!(answer.header("vary"), "accept-encoding");
    }
}

#[tokio::test]
async fn the_page_is_checked_each_time_files_are_kept_and_a_missing_one_is_not() {
    let folder = built();
    let site = serving(folder.path(), |_| {}).await;
    for (path, file) in [("/", "index.html"), ("/manifest.webmanifest", "manifest.webmanifest")] {
        let first = get(&site, path, "").await;
        assert_eq!(first.header("cache-control"), "no-cache");
        let held = format!("If-None-Match: \"other\", W/{}", first.header("etag"));
        let second = get(&site, path, &held).await;
        assert_eq!((second.status, second.body.as_str()), (304, ""));
        fs::write(folder.path().join("web").join(file), "upgraded").unwrap();
        assert_eq!(get(&site, path, &held).await.body, "upgraded");
    }
    assert!(get(&site, WASM, "").await.header("cache-control").ends_with("immutable"));
    for path in ["/assets/0ld0/brink_bg.wasm", "/assets/1a2b", "/assets/", "/other"] {
        let answer = get(&site, path, "").await;
        assert_eq!((answer.status, answer.header("cache-control")), (404, "no-store"), "{path}");
    }
}

#[tokio::test]
async fn no_path_leaves_the_web_folder() {
    let folder = built();
    #[cfg(unix)]
    for (target, link) in
        [("outside.js", "link.js"), ("", "up"), ("outside.js", "1a2b/brink.js.gz")]
    {
        let link = folder.path().join("web/assets").join(link);
        std::os::unix::fs::symlink(folder.path().join(target), link).unwrap();
    }
    let site = serving(folder.path(), |_| {}).await;
    let absolute = format!("/assets/{}", folder.path().join("outside.js").display());
    for path in [
        "/../outside.js",
        "/notes.txt",
        "/assets/../notes.txt",
        "/assets/../../outside.js",
        "/assets/%2e%2e/%2e%2e/outside.js",
        "/assets/..%2f..%2foutside.js",
        "/assets/%252e%252e/%252e%252e/outside.js",
        "/assets/..\\..\\outside.js",
        "/assets/%00",
        "/assets/.hidden",
        "/assets/link.js",
        "/assets/up/outside.js",
        #[cfg(unix)]
        "/assets/1a2b/brink.js",
        &absolute,
    ] {
        let answer = get(&site, path, "Accept-Encoding: gzip").await;
        assert!(matches!(answer.status, 400 | 404) && !answer.body.contains("SECRET"), "{path}");
    }
}

#[tokio::test]
async fn a_page_names_a_table_as_text_and_only_if_anyone_could_read_it_in_the_lobby() {
    let folder = built();
    for password in [None, Some("door")] {
        let site =
            serving(folder.path(), |config| config.password = password.map(Into::into)).await;
        let mut ada = site.socket("192.0.2.1").await;
        ada.hello().await;
        ada.ask(sign_in("Ada", "Ada", password)).await;
        let unknown = get(&site, &format!("/t/{}", TableId::derive(b"none")), "").await;
        for listed in [true, false] {
            let options = if listed { "" } else { "visibility=unlisted" };
            let table = NewTable { name: "</title><b>&\"".into(), ..wanted("cities", 2, options) };
            let created = ada.ask(Request::CreateTable { table }).await;
            let Update::Done { reply: Reply::Table { table }, .. } = created else { panic!() };
            let answer = get(&site, &format!("/t/{table}"), "").await;
            if listed && password.is_none() {
                let title = "<title>&lt;/title&gt;&lt;b&gt;&amp;&quot; · Brinkmanship</title>";
                assert!(answer.body.contains(title), "{answer:?}");
            } else {
                assert_eq!(answer, unknown);
            }
        }
    }
}

#[tokio::test]
async fn with_no_client_the_page_says_how_to_join_and_a_wrong_folder_stops_the_start() {
    let site = Site::proxied(|_| {}).await;
    for path in ["/", "/t/0123456789"] {
        assert!(get(&site, path, "").await.body.contains("Paste in the whole link"));
    }
    assert_eq!(get(&site, WASM, "").await.status, 404);
    assert_eq!(site.server.web_url(), None);

    let folder = built();
    let mut config = config(&folder);
    config.web = Some(folder.path().into());
    let error = Server::start(config).await.err().unwrap().to_string();
    assert!(error.contains("index.html") && error.contains("scripts/build-web"), "{error}");
}

#[tokio::test]
async fn an_address_that_has_had_its_pages_can_still_play_and_keeps_nobody_else_out() {
    let folder = built();
    let site = serving(folder.path(), |config| config.limits.pages_per_minute = 3).await;
    let (home, other) = ("X-Forwarded-For: 192.0.2.1", "X-Forwarded-For: 192.0.2.2");
    // However the minutes fall, one of them soon holds four of these.
    let (mut served, mut refusal) = (0, get(&site, WASM, home).await);
    while refusal.status == 200 && served < 100 {
        (served, refusal) = (served + 1, get(&site, "/", home).await);
    }
    assert!(served >= 3 && refusal.status == 429, "{served} {refusal:?}");
    assert!(refusal.body.contains("3 pages") && !refusal.header("retry-after").is_empty());
    assert_eq!(get(&site, "/", other).await.status, 200);
    assert_eq!(get(&site, "/health", home).await.status, 200);
    assert!(matches!(site.socket("192.0.2.1").await.hello().await, Greeting::Welcome { .. }));
}

#[tokio::test]
async fn a_request_has_limits_of_size_and_time() {
    let site = Site::proxied(|_| {}).await;
    let padded = |bytes| format!("X-Padding: {}", "x".repeat(bytes));
    assert_eq!(get(&site, "/", &padded(16_000)).await.status, 200);
    assert_eq!(get(&site, "/", &padded(16_384)).await.status, 431);
    assert_eq!(get(&site, "/", "Content-Length: 1000000000").await.status, 413);
    assert_eq!(get(&site, "/", "Transfer-Encoding: chunked").await.status, 413);
    assert_eq!(exchange(site.server.address(), b"what is this\r\n\r\n").await.status, 400);

    let site = Site::proxied(|config| config.limits.handshake_seconds = 1).await;
    for start in ["GET / HTTP/1.1\r\nHo", "GET / HTTP/1.1\r\nHost: a\r\n\r\n"] {
        let mut stream = TcpStream::connect(site.server.address()).await.unwrap();
        stream.write_all(start.as_bytes()).await.unwrap();
        soon(stream.read_to_end(&mut Vec::new())).await.expect("the server closes it");
    }
}

#[tokio::test]
async fn plain_http_to_the_tls_port_is_sent_on_to_https() {
    let site = Site::new().await;
    let answer = get(&site, "/t/0123456789", "").await;
    assert_eq!((answer.status, answer.header("location")), (307, "https://a:7413/t/0123456789"));
    let answer = exchange(site.server.address(), b"GET /play HTTP/1.0\r\n\r\n").await;
    assert!(answer.status == 400 && answer.body.contains("https://"), "{answer:?}");
}

#[tokio::test]
async fn the_program_finds_a_client_beside_it_and_prints_the_link_for_browsers() {
    use std::process::Command;

    // On the build's own disk, where the program can be linked and need not be copied.
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let original = Path::new(env!("CARGO_BIN_EXE_brink-server"));
    let program = folder.path().join(original.file_name().unwrap());
    fs::hard_link(original, &program).unwrap();
    fs::create_dir(folder.path().join("web")).unwrap();
    fs::write(folder.path().join("web/index.html"), PAGE).unwrap();
    let mut serve = Command::new(program);
    serve.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(folder.path().join("data"));
    let lines = crate::program::Program::run(&mut serve).printed(2).await;
    assert!(lines[0].starts_with("brink://"));
    assert_eq!(lines[1], lines[0].parse::<brink_protocol::Link>().unwrap().web_url());
}
