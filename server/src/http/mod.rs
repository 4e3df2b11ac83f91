//! The HTTP that the server answers: the game's port, and the plain ports for metrics and ACME.

mod door;
mod forwarded;
mod pages;
mod public;
mod rations;
mod web_folder;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use brink_protocol::Fingerprint;
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Bytes;

pub(crate) use self::pages::tag_of;
use crate::addresses::is_private;
use crate::hub::Hub;
use crate::net::PARTING;
use crate::vitals;

pub(crate) use door::accept;
pub(crate) use web_folder::WebFolder;

/// A request's line and headers together. No request has a body.
const REQUEST_BYTES: usize = 16 << 10;
/// On a plain port: how many connections at once, and for how long each.
const VISITORS: usize = 64;
const VISIT: Duration = Duration::from_secs(10);

/// On every answer, since a worker takes its policy from its own script's. There is no HSTS: it
/// would bind every port of the host, and bar the way past a warning about a self-made key.
const HARDENING: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    // An unlisted table's address is its invitation.
    ("referrer-policy", "no-referrer"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("permissions-policy", "camera=(), microphone=(), geolocation=(), payment=(), usb=()"),
];

/// What the game's port shows of its server, besides the game.
#[derive(Clone, Default)]
pub(crate) struct Frontage {
    pub web: Option<WebFolder>,
    /// The key that the server made for itself, whether or not it now has a real certificate.
    pub own_key: Option<Fingerprint>,
    /// Whether that key is all that it has, so that its links need the pin.
    pub self_made: bool,
}

/// A line of text that no cache keeps, and that ends the connection.
pub(crate) fn sentence(status: StatusCode, text: &str) -> Response {
    let headers = [(header::CACHE_CONTROL, "no-store"), (header::CONNECTION, "close")];
    (status, headers, format!("{text}\n")).into_response()
}

async fn missing() -> Response {
    sentence(StatusCode::NOT_FOUND, "No such page")
}

async fn health(State(hub): State<Arc<Hub>>) -> Response {
    match vitals::health(&hub).await {
        Ok(()) => sentence(StatusCode::OK, "ok"),
        Err(fault) => sentence(StatusCode::SERVICE_UNAVAILABLE, fault),
    }
}

/// The refusal of a request that no route here could take.
fn unfit(request: &Request<Incoming>) -> Option<Response> {
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        Some(sentence(StatusCode::NOT_IMPLEMENTED, "Only GET and HEAD"))
    } else if !request.body().is_end_stream() {
        Some(sentence(StatusCode::PAYLOAD_TOO_LARGE, "A request here has no body"))
    } else {
        None
    }
}

async fn route(routes: &Router, request: Request<Incoming>) -> Response {
    let Ok(response) = TowerToHyperService::new(routes.clone()).call(request).await;
    response
}

/// Answers a connection's requests, each of which must come within `patience`, until it ends or is
/// upgraded. Gives the bytes that were read past the last one, or `None` if it broke.
async fn answer_all<F: Future<Output = Response> + Send>(
    stream: &mut (impl AsyncRead + AsyncWrite + Unpin + Send),
    patience: Duration,
    answer: impl Fn(Request<Incoming>) -> F + Send,
) -> Option<Bytes> {
    let service = service_fn(move |request| {
        let answer = unfit(&request).map_or_else(|| Ok(answer(request)), Err);
        async move {
            let mut response = match answer {
                Ok(answer) => answer.await,
                Err(refusal) => refusal,
            };
            if response.status() != StatusCode::SWITCHING_PROTOCOLS {
                for (name, value) in HARDENING {
                    let header = response.headers_mut().entry(HeaderName::from_static(name));
                    header.or_insert(HeaderValue::from_static(value));
                }
            }
            Ok::<_, std::convert::Infallible>(response)
        }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_header_size(REQUEST_BYTES)
        .max_buf_size(4 * REQUEST_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service);
    Some(connection.without_shutdown().await.ok()?.read_buf)
}

/// Closing with input unread resets the connection, which can destroy the last thing sent.
pub(crate) async fn part(stream: &mut (impl AsyncRead + AsyncWrite + Unpin)) {
    let drain = async {
        stream.shutdown().await.ok();
        tokio::io::copy(stream, &mut tokio::io::sink()).await
    };
    timeout(PARTING, Box::pin(drain)).await.ok();
}

/// Answers the addresses that are `welcome`, with no TLS, until it is dropped.
async fn serve_plain(listener: TcpListener, welcome: fn(IpAddr) -> bool, routes: Router) {
    let routes = routes.fallback(missing);
    let mut visits = JoinSet::new();
    loop {
        while visits.try_join_next().is_some() {}
        if visits.len() >= VISITORS {
            visits.join_next().await;
        }
        match listener.accept().await {
            Ok((mut stream, from)) if welcome(from.ip()) => {
                let routes = routes.clone();
                visits.spawn(timeout(VISIT, async move {
                    answer_all(&mut stream, VISIT, |request| route(&routes, request)).await;
                    part(&mut stream).await;
                }));
            }
            Ok(_) => {}
            Err(_) => tokio::time::sleep(Duration::from_millis(250)).await,
        }
    }
}

fn once(content_type: &'static str, body: String) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONNECTION, "close"),
    ];
    (headers, body).into_response()
}

pub(crate) async fn serve_metrics(hub: Arc<Hub>, listener: TcpListener) {
    let metrics = async |State(hub): State<Arc<Hub>>| {
        once("text/plain; version=0.0.4; charset=utf-8", vitals::metrics(&hub).await)
    };
    let routes = Router::new().route("/metrics", get(metrics)).route("/health", get(health));
    serve_plain(listener, is_private, routes.with_state(hub)).await;
}

/// Answers an authority's check (RFC 8555, section 8.3).
pub(crate) async fn serve_challenge(listener: TcpListener, token: String, proof: String) {
    let prove = async move |request: Request| match request.uri().path().rsplit('/').next() {
        Some(asked) if asked == token => once("application/octet-stream", proof),
        _ => missing().await,
    };
    let routes = Router::new().route("/.well-known/acme-challenge/{token}", get(prove));
    serve_plain(listener, |_| true, routes).await;
}
