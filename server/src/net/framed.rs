//! A conversation on one QUIC stream, with each message behind its length.

use std::io;
use std::sync::Arc;

use brink_protocol::codec::CodecError;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio_tungstenite::tungstenite::Bytes;

use super::conversation::{self, Fault, Inbound, Opening, Outbound};
use crate::hub::Hub;

/// Fails if the stream could not be ended in good order.
pub(super) async fn converse(
    hub: Arc<Hub>,
    opening: &Opening,
    send: impl AsyncWrite + Unpin + Send,
    receive: impl AsyncRead + Unpin + Send,
) -> io::Result<()> {
    let mut inbound = Frames { stream: receive, limit: hub.config.limits.message_bytes };
    let mut outbound = Sender { stream: send, torn: false };
    conversation::converse(hub, opening, &mut inbound, &mut outbound).await;
    outbound.stream.shutdown().await
}

struct Frames<R> {
    stream: R,
    limit: usize,
}

impl<R: AsyncRead + Unpin + Send> Inbound for Frames<R> {
    async fn receive(&mut self) -> Result<Option<Bytes>, Fault> {
        let size = self.stream.read_u32().await.map_err(|_| Fault::Closed)? as usize;
        if size > self.limit {
            return Err(Fault::Message(CodecError::TooLarge { size, limit: self.limit }));
        }
        let mut message = vec![0; size];
        self.stream.read_exact(&mut message).await.map_err(|_| Fault::Closed)?;
        Ok(Some(message.into()))
    }
}

struct Sender<W> {
    stream: W,
    /// A send was cancelled part-way, so nothing more can be framed.
    torn: bool,
}

impl<W: AsyncWrite + Unpin + Send> Outbound for Sender<W> {
    async fn feed(&mut self, message: Bytes) -> io::Result<()> {
        if std::mem::replace(&mut self.torn, true) {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let length = u32::try_from(message.len()).map_err(io::Error::other)?;
        self.stream.write_all(&[&length.to_be_bytes()[..], &message].concat()).await?;
        self.torn = false;
        Ok(())
    }

    /// QUIC's keep-alives are not seen here, so its clients must send their own requests.
    async fn probe(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// The connection's own task sends whatever has been written.
    async fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
