//! NAT-PMP (RFC 6886).

use std::net::{Ipv4Addr, SocketAddrV4, UdpSocket};
use std::time::Duration;

use super::{LEASE, Protocol, Router, RouterError, Rule};

pub(super) struct NatPmp(SocketAddrV4);

pub(super) fn find(address: SocketAddrV4) -> Result<NatPmp, RouterError> {
    let router = NatPmp(address);
    router.outside_address().map(|_| router)
}

impl NatPmp {
    /// What follows the answer's header, which is `N` bytes.
    fn ask<const N: usize>(&self, request: &[u8]) -> Result<[u8; N], RouterError> {
        let silent = |_| RouterError::Silent;
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).map_err(silent)?;
        socket.connect(self.0).map_err(silent)?;
        let mut answer = [0; 64];
        for wait in [250, 500, 1000] {
            socket.set_read_timeout(Some(Duration::from_millis(wait))).map_err(silent)?;
            socket.send(request).map_err(silent)?;
            let Ok(length) = socket.recv(&mut answer) else { continue };
            let [0, operation, 0, result, ref rest @ ..] = answer[..length] else { continue };
            match (result, rest.get(4..).and_then(<[u8]>::first_chunk)) {
                _ if operation != request[1] + 128 => {}
                (0, Some(body)) => return Ok(*body),
                (0, None) => {}
                (3, _) => return Err(RouterError::Offline),
                _ => return Err(RouterError::Refused(format!("NAT-PMP code {result}"))),
            }
        }
        Err(RouterError::Silent)
    }

    fn map(&self, rule: Rule, seconds: u32) -> Result<(u16, Duration), RouterError> {
        let operation = if rule.protocol == Protocol::Udp { 1 } else { 2 };
        let (inside, outside) = (rule.inside.to_be_bytes(), rule.outside.to_be_bytes());
        let request = [&[0, operation, 0, 0][..], &inside, &outside, &seconds.to_be_bytes()];
        let [_, _, high, low, lease @ ..] = self.ask::<8>(&request.concat())?;
        Ok((u16::from_be_bytes([high, low]), Duration::from_secs(u32::from_be_bytes(lease).into())))
    }
}

impl Router for NatPmp {
    fn outside_address(&self) -> Result<Ipv4Addr, RouterError> {
        self.ask::<4>(&[0, 0]).map(Ipv4Addr::from)
    }

    fn add(&self, rule: Rule) -> Result<(u16, Duration), RouterError> {
        self.map(rule, LEASE.as_secs() as u32)
    }

    fn remove(&self, rule: Rule) {
        self.map(Rule { outside: 0, ..rule }, 0).ok();
    }
}
