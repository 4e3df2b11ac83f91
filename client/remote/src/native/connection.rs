//! One open connection, on any transport.

use std::fmt;
use std::time::Duration;

use brink_protocol::codec::{CodecError, Encoding};
use brink_protocol::{Call, Fingerprint, Update, limits};
use brink_relay::iroh;
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::client::TlsStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

use crate::Transport;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConnectionError {
    #[error("the server closed the connection")]
    Closed,
    #[error("the connection broke: {0}")]
    Broken(String),
    #[error(transparent)]
    Codec(#[from] CodecError),
}

fn broken(cause: impl ToString) -> ConnectionError {
    ConnectionError::Broken(cause.to_string())
}

/// One QUIC stream, with each message behind its length.
pub(crate) struct Framed {
    send: Box<dyn AsyncWrite + Unpin + Send + Sync>,
    recv: Box<dyn AsyncRead + Unpin + Send + Sync>,
    /// What has arrived of the next messages, kept here so that a read can be cancelled.
    arrived: Vec<u8>,
}

impl Framed {
    pub(crate) fn new(
        send: impl AsyncWrite + Unpin + Send + Sync + 'static,
        recv: impl AsyncRead + Unpin + Send + Sync + 'static,
    ) -> Self {
        Self { send: Box::new(send), recv: Box::new(recv), arrived: Vec::new() }
    }

    async fn read(&mut self) -> Result<Vec<u8>, ConnectionError> {
        loop {
            if let Some((length, rest)) = self.arrived.split_first_chunk() {
                let size = u32::from_be_bytes(*length) as usize;
                if size > limits::UPDATE_BYTES {
                    return Err(CodecError::TooLarge { size, limit: limits::UPDATE_BYTES }.into());
                }
                if let Some(message) = rest.get(..size).map(<[u8]>::to_vec) {
                    self.arrived.drain(..size + 4);
                    return Ok(message);
                }
            }
            self.arrived.reserve(2048);
            if self.recv.read_buf(&mut self.arrived).await.map_err(broken)? == 0 {
                return Err(ConnectionError::Closed);
            }
        }
    }
}

pub(crate) enum Socket {
    WebSocket(Box<WebSocketStream<TlsStream<TcpStream>>>),
    Quic(Framed, Carrier),
}

/// What a QUIC stream runs on.
pub(crate) enum Carrier {
    Port(quinn::Endpoint, quinn::Connection),
    Relay(iroh::Endpoint, iroh::endpoint::Connection),
}

/// A verified connection that has said hello. [`dial`](crate::dial) makes one.
pub struct Connection {
    pub(super) socket: Socket,
    pub(super) version: u16,
    /// The key that the server says it made for itself. Only a WebSocket carries it.
    pub(super) own_key: Option<Fingerprint>,
}

impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Connection").field(&self.transport()).finish()
    }
}

impl Connection {
    pub fn transport(&self) -> Transport {
        match self.socket {
            Socket::WebSocket(_) => Transport::WebSocket,
            Socket::Quic(..) => Transport::Quic,
        }
    }

    /// Whether it goes by a relay just now. A link that names one may yet find a direct way.
    pub fn is_relayed(&self) -> bool {
        matches!(&self.socket, Socket::Quic(_, Carrier::Relay(_, it)) if !brink_relay::is_direct(it))
    }

    /// The protocol version that the two sides agreed.
    pub fn version(&self) -> u16 {
        self.version
    }

    pub async fn send(&mut self, call: &Call) -> Result<(), ConnectionError> {
        self.send_bytes(Encoding::Binary.encode_call(call)).await
    }

    /// Sends one message as it is, well formed or not.
    pub async fn send_bytes(&mut self, bytes: Vec<u8>) -> Result<(), ConnectionError> {
        match &mut self.socket {
            Socket::WebSocket(socket) => socket.send(Message::binary(bytes)).await.map_err(broken),
            Socket::Quic(stream, _) => {
                let length = u32::try_from(bytes.len()).map_err(broken)?.to_be_bytes();
                stream.send.write_all(&[&length[..], &bytes].concat()).await.map_err(broken)
            }
        }
    }

    /// The next update of a kind that this version knows. Cancelling the wait loses nothing.
    pub async fn recv(&mut self) -> Result<Update, ConnectionError> {
        loop {
            match Encoding::Binary.decode_update(&self.recv_bytes().await?) {
                Err(CodecError::UnknownKind { .. }) => {}
                update => return Ok(update?),
            }
        }
    }

    pub(crate) async fn recv_bytes(&mut self) -> Result<Vec<u8>, ConnectionError> {
        match &mut self.socket {
            Socket::WebSocket(socket) => loop {
                match socket.next().await.transpose().map_err(broken)? {
                    Some(Message::Binary(bytes)) => return Ok(bytes.into()),
                    Some(Message::Close(_)) | None => return Err(ConnectionError::Closed),
                    Some(_) => {}
                }
            },
            Socket::Quic(stream, _) => stream.read().await,
        }
    }

    /// Tells the server, so that it need not wait for a timeout.
    pub async fn close(self) {
        let farewell = async {
            match self.socket {
                Socket::WebSocket(mut socket) => drop(SinkExt::close(&mut *socket).await),
                Socket::Quic(_, Carrier::Port(endpoint, connection)) => {
                    connection.close(0u32.into(), b"");
                    endpoint.wait_idle().await;
                }
                Socket::Quic(_, Carrier::Relay(endpoint, _)) => endpoint.close().await,
            }
        };
        let _ = tokio::time::timeout(Duration::from_millis(250), farewell).await;
    }
}
