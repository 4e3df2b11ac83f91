//! NAT-PMP (RFC 6886).

use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use natpmp::{Error, NatpmpAsync, Response};
use tokio::net::UdpSocket;
use tokio::time::timeout;

use super::{LEASE, Protocol, Router, RouterError, Rule};

pub(super) struct NatPmp(pub SocketAddrV4);

impl NatPmp {
    /// Each request has a socket of its own, so that a late answer is not taken for the next's.
    fn ask(
        &self,
        request: impl AsyncFn(&mut NatpmpAsync<UdpSocket>) -> Result<(), Error>,
    ) -> Result<Response, RouterError> {
        let silent = |_| RouterError::Silent;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.map_err(silent)?.block_on(async {
            let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).await.map_err(silent)?;
            socket.connect(self.0).await.map_err(silent)?;
            let mut client = natpmp::new_natpmp_async_with(socket, *self.0.ip());
            for wait in [250, 500, 1000].map(Duration::from_millis) {
                request(&mut client).await.map_err(failure)?;
                if let Ok(answer) = timeout(wait, client.read_response_or_retry()).await {
                    return answer.map_err(failure);
                }
            }
            Err(RouterError::Silent)
        })
    }

    fn map(&self, rule: Rule, seconds: u32) -> Result<(u16, Duration), RouterError> {
        let protocol = match rule.protocol {
            Protocol::Tcp => natpmp::Protocol::TCP,
            Protocol::Udp => natpmp::Protocol::UDP,
        };
        match self.ask(async |client| {
            client.send_port_mapping_request(protocol, rule.inside, rule.outside, seconds).await
        })? {
            Response::TCP(made) | Response::UDP(made) => Ok((made.public_port(), *made.lifetime())),
            Response::Gateway(_) => Err(RouterError::Silent),
        }
    }
}

fn failure(error: Error) -> RouterError {
    match error {
        Error::NATPMP_ERR_SENDERR | Error::NATPMP_ERR_RECVFROM => RouterError::Silent,
        Error::NATPMP_ERR_NETWORKFAILURE => RouterError::Offline,
        refusal => RouterError::Refused(format!("NAT-PMP: {refusal}")),
    }
}

impl Router for NatPmp {
    fn outside_address(&self) -> Result<Ipv4Addr, RouterError> {
        match self.ask(async |client| client.send_public_address_request().await)? {
            Response::Gateway(router) => Ok(*router.public_address()),
            _ => Err(RouterError::Silent),
        }
    }

    fn add(&self, rule: Rule) -> Result<(u16, Duration), RouterError> {
        self.map(rule, LEASE.as_secs() as u32)
    }

    fn remove(&self, rule: Rule) {
        self.map(Rule { outside: 0, ..rule }, 0).ok();
    }
}
