//! The two transports, on one port number, and the way in by a relay.

mod conversation;
mod framed;
mod gate;
pub(crate) mod lobby;
pub(crate) mod peer;
mod quic;
pub(crate) mod relay;
pub(crate) mod session;
pub(crate) mod websocket;

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

use crate::StartError;
use crate::http::{self, Frontage};
use crate::hub::Hub;

pub(crate) use conversation::{Opening, PARTING, handshake_deadline};
pub(crate) use gate::{Gate, Pass, counted_as};

pub(crate) struct Sockets {
    pub address: SocketAddr,
    pub tcp: TcpListener,
    /// Absent if it was not wanted.
    udp: Option<io::Result<UdpSocket>>,
}

fn socket(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true)?;
    Ok(socket)
}

fn bind_tcp(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = socket(address, Type::STREAM)?;
    // A restart must not wait out the last run's connections. On Windows this would instead let
    // two servers share the port.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    let listener = TcpListener::from_std(socket.into())?;
    listener.local_addr().map(|bound| (listener, bound))
}

fn bind_udp(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = socket(address, Type::DGRAM)?;
    // The default buffer drops packets under load. The system may grant less.
    socket.set_recv_buffer_size(4 << 20).ok();
    socket.bind(&address.into())?;
    Ok(socket.into())
}

fn failure(transport: &'static str, address: SocketAddr) -> impl Fn(io::Error) -> StartError {
    move |cause| match cause.kind() {
        io::ErrorKind::AddrInUse => StartError::PortInUse { transport, address },
        _ => StartError::Listen { transport, address, cause },
    }
}

pub(crate) fn bind(wanted: SocketAddr, with_udp: bool) -> Result<Sockets, StartError> {
    // A port that the system picks for TCP may be taken for UDP.
    let mut tries_left = if wanted.port() == 0 { 20 } else { 0 };
    loop {
        let (tcp, address) = match bind_tcp(wanted).map_err(failure("TCP", wanted)) {
            // This machine has no IPv6.
            Err(StartError::Listen { .. }) if wanted.ip() == Ipv6Addr::UNSPECIFIED => {
                return bind((Ipv4Addr::UNSPECIFIED, wanted.port()).into(), with_udp);
            }
            bound => bound?,
        };
        match with_udp.then(|| bind_udp(address)) {
            Some(Err(error)) if error.kind() == io::ErrorKind::AddrInUse => match tries_left {
                0 => return Err(StartError::PortInUse { transport: "UDP", address }),
                _ => tries_left -= 1,
            },
            udp => return Ok(Sockets { address, tcp, udp }),
        }
    }
}

/// With no TLS settings it speaks plain WebSocket alone.
pub(crate) fn serve(
    hub: &Arc<Hub>,
    sockets: Sockets,
    tls: Option<rustls::ServerConfig>,
    frontage: Frontage,
) {
    if let Some((udp, tls)) = sockets.udp.zip(tls.clone()) {
        // Every client falls back to WebSocket, so no player is lost.
        match udp.and_then(|udp| quic::endpoint(udp, tls)) {
            Ok(endpoint) => drop(tokio::spawn(quic::accept(hub.clone(), endpoint))),
            Err(error) => tracing::warn!(%error, "cannot set up QUIC, so serving WebSocket alone"),
        }
    }
    let tls = tls.map(|tls| Arc::new(tls).into());
    hub.spawn(http::accept(hub.clone(), sockets.tcp, tls, frontage));
}

#[cfg(test)]
mod tests {
    use brink_protocol::Link;
    use brink_remote::Transport;

    use super::*;
    use crate::certificate::Certificate;
    use crate::store::Store;
    use crate::{Clock, Config, folder};

    #[tokio::test]
    async fn a_server_with_no_udp_serves_websocket_alone() {
        let data = tempfile::tempdir().unwrap();
        let config = Config { data: data.path().into(), ..Config::default() };
        let mut sockets = bind((Ipv4Addr::LOCALHOST, 0).into(), false).unwrap();
        sockets.udp = Some(Err(io::ErrorKind::Unsupported.into()));
        let (host, port) = (sockets.address.ip().to_string(), sockets.address.port());
        let certificate = Certificate::load(&config, &host).await.unwrap();
        let link = Link { host, port, table: None, fingerprint: certificate.pin() };
        let claim = folder::claim(data.path()).unwrap();
        let store = Store::open(&data.path().join(folder::DATABASE), claim).unwrap();
        let (_running, stopped) = tokio::sync::watch::channel(());
        let hub = Hub::start(config, Clock::system(), store, stopped).await.unwrap();
        serve(&hub, sockets, Some(certificate.serve(&hub)), Frontage::default());
        let connection = brink_remote::dial(&link, None).await.unwrap();
        assert_eq!(connection.transport(), Transport::WebSocket);
    }
}
