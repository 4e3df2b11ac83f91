//! The little plain HTTP that the server speaks: one small page a connection, and calls out.

use std::io;
use std::net::IpAddr;
use std::time::Duration;

use tokio::io::{
    AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader,
};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use ureq::http::StatusCode;
use ureq::tls::{RootCerts, TlsConfig};

const REQUEST_BYTES: u64 = 16 << 10;
const VISITORS: usize = 64;
const VISIT: Duration = Duration::from_secs(10);

pub(crate) struct Page {
    pub status: StatusCode,
    pub text: String,
}

impl Page {
    pub fn ok(text: impl Into<String>) -> Self {
        Self { status: StatusCode::OK, text: text.into() }
    }

    pub fn missing() -> Self {
        Self { status: StatusCode::NOT_FOUND, text: "No such page\n".to_owned() }
    }
}

/// Reads one request, and answers it with the page for its path.
pub(crate) async fn answer<F: Future<Output = Page>>(
    mut stream: impl AsyncBufRead + AsyncWrite + Unpin,
    route: impl FnOnce(String) -> F,
) -> io::Result<()> {
    let mut lines = (&mut stream).take(REQUEST_BYTES).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    while !lines.next_line().await?.ok_or(io::ErrorKind::UnexpectedEof)?.is_empty() {}
    let mut words = request.split([' ', '?']);
    let (method, path) = (words.next(), words.next().unwrap_or_default());
    let Page { status, text } = match method {
        Some("GET" | "HEAD") => route(path.to_owned()).await,
        _ => Page { status: StatusCode::NOT_IMPLEMENTED, text: "Only GET and HEAD\n".to_owned() },
    };
    let body = if method == Some("HEAD") { "" } else { &text };
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n\
         Content-Length: {}\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n{body}",
        text.len()
    );
    stream.write_all(response.as_bytes()).await?;
    stream.shutdown().await
}

/// Answers the addresses that are `welcome`, until it is dropped.
pub(crate) async fn serve<F: Future<Output = Page> + Send + 'static>(
    listener: TcpListener,
    welcome: fn(IpAddr) -> bool,
    route: impl FnOnce(String) -> F + Clone + Send + 'static,
) {
    let mut visits = JoinSet::new();
    loop {
        while visits.try_join_next().is_some() {}
        if visits.len() >= VISITORS {
            visits.join_next().await;
        }
        match listener.accept().await {
            Ok((stream, from)) if welcome(from.ip()) => {
                let visit = answer(BufReader::new(stream), route.clone());
                visits.spawn(tokio::time::timeout(VISIT, visit));
            }
            Ok(_) => {}
            Err(_) => tokio::time::sleep(Duration::from_millis(250)).await,
        }
    }
}

/// Reaches only the host that it is given: it follows no redirect, and no proxy from the
/// environment.
pub(crate) fn agent(roots: RootCerts, timeout: Duration) -> ureq::Agent {
    // Other people's servers may need any of the provider's key exchanges.
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider().into();
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(roots);
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .max_redirects(0)
        .proxy(None)
        .http_status_as_error(false)
        .timeout_global(Some(timeout))
        .build()
        .new_agent()
}
