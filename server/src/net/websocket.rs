//! WebSocket (RFC 6455), from the request for it to its closing frame.

use std::io;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::{SEC_WEBSOCKET_PROTOCOL, SEC_WEBSOCKET_VERSION, UPGRADE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use brink_protocol::codec::{CodecError, Encoding};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::{CapacityError, Error, ProtocolError};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Message};

use super::conversation::{Ending, Fault, Inbound, Opening, Outbound, PARTING, converse};
use crate::Limits;
use crate::http::{part, sentence};
use crate::hub::Hub;

pub(crate) trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send> Stream for S {}

/// Boxed, so that a task holds one copy of it however many calls it passes through.
pub(crate) type Socket = Box<WebSocketStream<Box<dyn Stream>>>;

/// The answer that upgrades a connection, with the encoding asked for; or the refusal.
pub(crate) fn agree<B>(request: &Request<B>) -> Result<(Response, Encoding), Box<Response>> {
    let mut response = create_response_with_body(request, Body::empty).map_err(refusal)?;
    let offered = request.headers().get_all(SEC_WEBSOCKET_PROTOCOL).into_iter();
    let mut offered = offered.flat_map(HeaderValue::to_str).flat_map(|names| names.split(','));
    let known = |name: &str| {
        [Encoding::Binary, Encoding::Json].into_iter().find(|it| it.subprotocol() == name.trim())
    };
    match offered.find_map(known) {
        Some(encoding) => {
            let name = HeaderValue::from_static(encoding.subprotocol());
            response.headers_mut().insert(SEC_WEBSOCKET_PROTOCOL, name);
            Ok((response, encoding))
        }
        None if request.headers().contains_key(SEC_WEBSOCKET_PROTOCOL) => {
            let text = "The subprotocols are brink.bin and brink.json";
            Err(sentence(StatusCode::BAD_REQUEST, text).into())
        }
        None => Ok((response, Encoding::Binary)),
    }
}

/// Sections 4.2.1 and 4.4.
fn refusal(error: Error) -> Box<Response> {
    let text = format!("This is Brinkmanship's WebSocket, which needs an upgrade. {error}");
    let mut response = sentence(StatusCode::BAD_REQUEST, &text);
    if matches!(error, Error::Protocol(ProtocolError::MissingSecWebSocketVersionHeader)) {
        *response.status_mut() = StatusCode::UPGRADE_REQUIRED;
        response.headers_mut().insert(UPGRADE, HeaderValue::from_static("websocket"));
        response.headers_mut().insert(SEC_WEBSOCKET_VERSION, HeaderValue::from_static("13"));
    }
    response.into()
}

/// `early` came in with the request. It is copied, so that none of HTTP's buffers is kept.
pub(crate) async fn open(stream: Box<dyn Stream>, early: &[u8], limits: &Limits) -> Socket {
    // The defaults hold 256 KiB of buffers a connection, and reserve 16 MiB on a header's word.
    let config = WebSocketConfig::default()
        .read_buffer_size(1024)
        .write_buffer_size(4096)
        .max_write_buffer_size(brink_protocol::limits::UPDATE_BYTES)
        .max_message_size(Some(limits.message_bytes))
        .max_frame_size(Some(limits.message_bytes));
    Box::new(
        WebSocketStream::from_partially_read(stream, early.into(), Role::Server, Some(config))
            .await,
    )
}

/// Returns when the connection has ended.
pub(crate) async fn carry(hub: Arc<Hub>, socket: Socket, opening: Opening) {
    let (sink, stream) = socket.split();
    let mut inbound = Receiver { stream, breach: None };
    let mut outbound = Sender { sink, encoding: opening.encoding };
    let _counted = hub.vitals.websocket.open();
    let ending = converse(hub, &opening, &mut inbound, &mut outbound).await;
    let code = inbound.breach.unwrap_or(match ending {
        Ending::ForNow => CloseCode::Away,
        Ending::ForGood => CloseCode::Policy,
    });
    if let Ok(socket) = inbound.stream.reunite(outbound.sink) {
        Box::pin(close(socket, code)).await;
    }
}

async fn close(mut socket: Socket, code: CloseCode) {
    let last_frame = async {
        // If the client closed first this is refused, and the flush sends the echo of its frame.
        socket.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await.ok();
        socket.flush().await
    };
    if timeout(PARTING, last_frame).await.is_ok() {
        part(socket.get_mut()).await;
    }
}

struct Receiver {
    stream: SplitStream<Socket>,
    /// The code for what the client did against WebSocket's own rules.
    breach: Option<CloseCode>,
}

impl Inbound for Receiver {
    async fn receive(&mut self) -> Result<Option<Bytes>, Fault> {
        let (code, error) = match self.stream.next().await {
            Some(Ok(Message::Binary(bytes))) => return Ok(Some(bytes)),
            Some(Ok(Message::Text(text))) => return Ok(Some(text.into())),
            Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => return Ok(None),
            Some(Err(Error::Capacity(CapacityError::MessageTooLong { size, max_size }))) => {
                (CloseCode::Size, CodecError::TooLarge { size, limit: max_size })
            }
            Some(Err(Error::Protocol(ProtocolError::ResetWithoutClosingHandshake))) => {
                return Err(Fault::Closed);
            }
            Some(Err(error @ Error::Protocol(_))) => {
                (CloseCode::Protocol, CodecError::Malformed(error.to_string()))
            }
            Some(Err(error @ Error::Utf8(_))) => {
                (CloseCode::Invalid, CodecError::Malformed(error.to_string()))
            }
            Some(Ok(Message::Close(_)) | Err(_)) | None => return Err(Fault::Closed),
        };
        self.breach = Some(code);
        Err(Fault::Message(error))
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

    async fn probe(&mut self) -> io::Result<()> {
        self.sink.feed(Message::Ping(Bytes::new())).await.map_err(io::Error::other)
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().await.map_err(io::Error::other)
    }
}
