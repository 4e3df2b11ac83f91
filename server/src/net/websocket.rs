//! WebSocket, over TLS or behind a proxy that does the TLS.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use brink_protocol::codec::{CodecError, Encoding, WEBSOCKET_PATH};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_rustls::TlsAcceptor;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::{CapacityError, Error, ProtocolError};
use tokio_tungstenite::tungstenite::handshake::server::{
    Callback, ErrorResponse, Request, Response,
};
use tokio_tungstenite::tungstenite::http::header::SEC_WEBSOCKET_PROTOCOL;
use tokio_tungstenite::tungstenite::http::{HeaderValue, StatusCode};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Message};

use super::conversation::{
    Fault, Inbound, Opening, Outbound, PARTING, converse, handshake_deadline,
};
use super::gate::Pass;
use crate::hub::Hub;
use crate::{vitals, web};

trait Stream: AsyncBufRead + AsyncWrite + Unpin + Send {}

impl<S: AsyncBufRead + AsyncWrite + Unpin + Send> Stream for S {}

type Socket = WebSocketStream<Box<dyn Stream>>;

pub(super) async fn accept(hub: Arc<Hub>, listener: TcpListener, tls: Option<TlsAcceptor>) {
    loop {
        match listener.accept().await {
            Ok((tcp, from)) => drop(tokio::spawn(connection(
                hub.clone(),
                tcp,
                from.ip().to_canonical(),
                tls.clone(),
            ))),
            Err(error) => crate::ops::open_files::accept_failed(&error).await,
        }
    }
}

async fn connection(
    hub: Arc<Hub>,
    tcp: TcpStream,
    from: IpAddr,
    tls: Option<TlsAcceptor>,
) -> Option<()> {
    let hello_by = handshake_deadline(&hub);
    // Boxed, so that its buffers are not part of this task for the whole connection.
    let (socket, opening) = tokio::select! {
        opened = timeout_at(hello_by, Box::pin(handshake(&hub, tcp, from, tls, hello_by))) => opened.ok()??,
        () = hub.stopping() => return None,
    };
    let (sink, stream) = socket.split();
    let mut inbound = Receiver(stream);
    let mut outbound = Sender { sink, encoding: opening.encoding };
    let _counted = hub.vitals.websocket.open();
    converse(hub, &opening, &mut inbound, &mut outbound).await;

    // Closing with input unread resets the connection, which can destroy the goodbye.
    let mut socket = inbound.0.reunite(outbound.sink).ok()?;
    let part = async {
        socket.close(None).await.ok();
        socket.get_mut().shutdown().await.ok();
        tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await
    };
    timeout(PARTING, Box::pin(part)).await.ok().map(drop)
}

async fn handshake(
    hub: &Hub,
    tcp: TcpStream,
    from: IpAddr,
    tls: Option<TlsAcceptor>,
    hello_by: Instant,
) -> Option<(Socket, Opening)> {
    let proxies = &hub.config.trusted_proxies;
    let direct: Option<Pass> =
        if proxies.contains(&from) { None } else { Some(hub.gate.admit(from)?) };
    tcp.set_nodelay(true).ok()?;
    let mut stream: Box<dyn Stream> = match tls {
        Some(tls) => Box::new(tls.accept(tcp).await.ok()?),
        None => Box::new(BufReader::with_capacity(32, tcp)),
    };
    // Anything but the WebSocket is a page, such as the health route.
    let expected = "GET ".bytes().chain(WEBSOCKET_PATH.bytes());
    if stream.fill_buf().await.ok()?.iter().zip(expected).any(|(&got, wanted)| got != wanted) {
        web::answer(stream, |path| vitals::public_page(hub, path)).await.ok();
        return None;
    }
    // The defaults hold 256 KiB of buffers a connection, and reserve 16 MiB on a header's word.
    let limit = Some(hub.config.limits.message_bytes);
    let config = WebSocketConfig::default()
        .read_buffer_size(1024)
        .write_buffer_size(4096)
        .max_write_buffer_size(brink_protocol::limits::UPDATE_BYTES)
        .max_message_size(limit)
        .max_frame_size(limit);
    let mut upgrade = Upgrade { encoding: Encoding::Binary, forwarded: Vec::new() };
    let socket =
        tokio_tungstenite::accept_hdr_async_with_config(stream, &mut upgrade, Some(config))
            .await
            .ok()?;
    // A client can write anything at the header's start. Our own proxies wrote its end.
    let client = upgrade
        .forwarded
        .into_iter()
        .rev()
        .find(|hop| hop.is_none_or(|hop| !proxies.contains(&hop)))
        .flatten();
    let pass = direct.or_else(|| hub.gate.admit(client.unwrap_or(from)))?;
    Some((socket, Opening { pass, encoding: upgrade.encoding, hello_by }))
}

/// What the HTTP request asked for.
struct Upgrade {
    encoding: Encoding,
    forwarded: Vec<Option<IpAddr>>,
}

impl Callback for &mut Upgrade {
    fn on_request(
        self,
        request: &Request,
        mut response: Response,
    ) -> Result<Response, ErrorResponse> {
        let refuse = |status: StatusCode, text: &str| {
            let mut refusal = ErrorResponse::new(Some(text.to_owned()));
            *refusal.status_mut() = status;
            refusal
        };
        let listed = |header: &'static str| {
            let values = request
                .headers()
                .get_all(header)
                .into_iter()
                .filter_map(|value| value.to_str().ok());
            values.flat_map(|value| value.split(',')).map(str::trim)
        };
        if request.uri().path() != WEBSOCKET_PATH {
            return Err(refuse(StatusCode::NOT_FOUND, "Brinkmanship's WebSocket is at /play"));
        }
        self.forwarded = listed("x-forwarded-for").map(|hop| hop.parse().ok()).collect();
        let known = |name: &str| {
            [Encoding::Binary, Encoding::Json]
                .into_iter()
                .find(|encoding| encoding.subprotocol() == name)
        };
        if let Some(encoding) = listed("sec-websocket-protocol").find_map(known) {
            self.encoding = encoding;
            response
                .headers_mut()
                .insert(SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(encoding.subprotocol()));
        } else if listed("sec-websocket-protocol").next().is_some() {
            return Err(refuse(
                StatusCode::BAD_REQUEST,
                "The subprotocols are brink.bin and brink.json",
            ));
        }
        Ok(response)
    }
}

struct Receiver(SplitStream<Socket>);

impl Inbound for Receiver {
    async fn receive(&mut self) -> Result<Bytes, Fault> {
        loop {
            return match self.0.next().await {
                Some(Ok(Message::Binary(bytes))) => Ok(bytes),
                Some(Ok(Message::Text(text))) => Ok(text.into()),
                Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => continue,
                Some(Err(Error::Capacity(CapacityError::MessageTooLong { size, max_size }))) => {
                    Err(Fault::Message(CodecError::TooLarge { size, limit: max_size }))
                }
                Some(Err(Error::Protocol(ProtocolError::ResetWithoutClosingHandshake))) => {
                    Err(Fault::Closed)
                }
                Some(Err(error @ (Error::Protocol(_) | Error::Utf8(_)))) => {
                    Err(Fault::Message(CodecError::Malformed(error.to_string())))
                }
                Some(Ok(Message::Close(_)) | Err(_)) | None => Err(Fault::Closed),
            };
        }
    }
}

struct Sender {
    sink: SplitSink<Socket, Message>,
    encoding: Encoding,
}

impl Outbound for Sender {
    async fn feed(&mut self, message: Bytes) -> io::Result<()> {
        let message = match self.encoding {
            Encoding::Binary => Message::Binary(message),
            Encoding::Json => Message::Text(message.try_into().map_err(io::Error::other)?),
        };
        self.sink.feed(message).await.map_err(io::Error::other)
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().await.map_err(io::Error::other)
    }
}
