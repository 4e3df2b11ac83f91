//! The game's TCP port. A connection asks for pages until it ends, or becomes a WebSocket.

use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use brink_protocol::Fingerprint;
use brink_protocol::codec::WEBSOCKET_PATH;
use hyper::body::Incoming;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_rustls::TlsAcceptor;

use super::rations::Rations;
use super::{Frontage, answer_all, forwarded, pages, part, route, sentence};
use crate::hub::{Hub, lock};
use crate::net::websocket::{self, Stream};
use crate::net::{Opening, handshake_deadline};
use crate::ops::open_files;

/// A connection this old gets one more answer, so that the cut below falls only on a slow one.
const REUSE: Duration = Duration::from_secs(60);
/// Time enough for the client's largest file on a poor mobile network.
const LONGEST_VISIT: Duration = Duration::from_secs(600);

struct Door {
    hub: Arc<Hub>,
    tls: Option<TlsAcceptor>,
    routes: Router,
    rations: Rations,
    own_key: Option<Fingerprint>,
}

pub(crate) async fn accept(
    hub: Arc<Hub>,
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
    frontage: Frontage,
) {
    let (own_key, rations) = (frontage.own_key, Rations::new(&hub.config.limits));
    let routes = pages::routes(hub.clone(), frontage);
    let door = Arc::new(Door { hub, tls, routes, rations, own_key });
    loop {
        match listener.accept().await {
            Ok((tcp, from)) => {
                tokio::spawn(connection(door.clone(), tcp, from.ip().to_canonical()));
            }
            Err(error) => open_files::accept_failed(&error).await,
        }
    }
}

async fn connection(door: Arc<Door>, tcp: TcpStream, from: IpAddr) {
    // Boxed, so that none of HTTP's state is part of this task for the life of a WebSocket.
    let upgraded = Box::pin(async {
        tokio::select! {
            upgraded = timeout(LONGEST_VISIT, door.receive(tcp, from)) => upgraded.ok().flatten(),
            () = door.hub.stopping() => None,
        }
    });
    let Some((socket, opening)) = upgraded.await else { return };
    websocket::carry(door.hub.clone(), socket, opening).await;
}

impl Door {
    async fn receive(&self, tcp: TcpStream, from: IpAddr) -> Option<(websocket::Socket, Opening)> {
        let (config, hello_by) = (&self.hub.config, handshake_deadline(&self.hub));
        let proxied = forwarded::is_trusted(from, &config.trusted_proxies);
        let _place = if proxied { None } else { Some(self.rations.connection(from)?) };
        let (mut stream, lacks_tls) = timeout_at(hello_by, self.secure(tcp)).await.ok()??;
        let visit = Visit {
            door: self,
            from,
            lacks_tls,
            began: Instant::now(),
            hello_by,
            reused: AtomicBool::new(false),
            opening: Mutex::default(),
        };
        let patience = Duration::from_secs(config.limits.handshake_seconds);
        let early = answer_all(&mut stream, patience, |request| visit.answer(request)).await;
        let opening = lock(&visit.opening).take();
        if let Some((early, opening)) = early.zip(opening) {
            return Some((websocket::open(stream, &early, &config.limits).await, opening));
        }
        part(&mut stream).await;
        None
    }

    /// Also says whether it is plain HTTP where TLS is wanted.
    async fn secure(&self, tcp: TcpStream) -> Option<(Box<dyn Stream>, bool)> {
        tcp.set_nodelay(true).ok()?;
        let Some(tls) = &self.tls else { return Some((Box::new(tcp), false)) };
        // A method starts with a capital, and a TLS record never does.
        let mut first = [0];
        tcp.peek(&mut first).await.ok()?;
        if first[0].is_ascii_uppercase() {
            return Some((Box::new(tcp), true));
        }
        Some((Box::new(tls.accept(tcp).await.ok()?), false))
    }
}

/// One connection, while it speaks HTTP.
struct Visit<'a> {
    door: &'a Door,
    from: IpAddr,
    lacks_tls: bool,
    began: Instant,
    hello_by: Instant,
    reused: AtomicBool,
    /// Set by the answer that upgrades it.
    opening: Mutex<Option<Opening>>,
}

impl Visit<'_> {
    async fn answer(&self, request: Request<Incoming>) -> Response {
        let Door { hub, routes, rations, .. } = self.door;
        if self.lacks_tls {
            return to_https(&request);
        }
        // A proxy sends many people's requests down one connection.
        let reused = self.reused.swap(true, Ordering::Relaxed);
        let client = forwarded::client(self.from, request.headers(), &hub.config.trusted_proxies);
        let path = request.uri().path();
        if path == WEBSOCKET_PATH {
            let hello_by = if reused { handshake_deadline(hub) } else { self.hello_by };
            return self.upgrade(&request, client, hello_by);
        }
        if path != "/health"
            && let Some(refusal) = rations.refuse_request(client, std::time::Instant::now())
        {
            return refusal;
        }
        let mut response = route(routes, request).await;
        if self.began.elapsed() > REUSE {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }

    fn upgrade(&self, request: &Request<Incoming>, client: IpAddr, hello_by: Instant) -> Response {
        let (mut response, encoding) = match websocket::agree(request) {
            Ok(agreed) => agreed,
            Err(refusal) => return *refusal,
        };
        let Some(pass) = self.door.hub.gate.admit(client) else {
            let text = "There are too many connections from your address; close some";
            return sentence(StatusCode::TOO_MANY_REQUESTS, text);
        };
        // A client that came by an unpinned link learns which of its identities may be for here.
        if let Some(Ok(key)) = self.door.own_key.map(|key| key.to_string().try_into()) {
            response.headers_mut().insert("brink-key", key);
        }
        *lock(&self.opening) = Some(Opening { pass, encoding, hello_by });
        response
    }
}

fn to_https(request: &Request<Incoming>) -> Response {
    let text = "This is a Brinkmanship server. Put https:// at the start of its address";
    let host = request.headers().get(header::HOST);
    let host = host.and_then(|host| Authority::try_from(host.as_bytes()).ok());
    // With no port named, the two schemes would mean different ones.
    let host = host.filter(|host| host.port().is_some() && !host.as_str().contains('@'));
    let path = Some(request.uri().path()).filter(|path| path.starts_with('/'));
    let location = host.zip(path).map(|(host, path)| format!("https://{host}{path}"));
    let Some(Ok(location)) = location.map(HeaderValue::try_from) else {
        return sentence(StatusCode::BAD_REQUEST, text);
    };
    let mut response = sentence(StatusCode::TEMPORARY_REDIRECT, text);
    response.headers_mut().insert(header::LOCATION, location);
    response
}
