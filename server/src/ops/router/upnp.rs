//! UPnP's Internet Gateway Device.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use igd_next::{AddPortError, PortMappingProtocol, RequestError, SearchOptions};

use super::{Gateway, LEASE, Protocol, Router, RouterError, Rule};

const SEARCH: Duration = Duration::from_secs(4);

pub(super) struct Upnp {
    device: igd_next::Gateway,
    /// This computer's address, as the router sees it.
    inside: IpAddr,
}

/// Connecting a UDP socket sends nothing, and picks the address that faces the other end.
fn facing(other: SocketAddr) -> Option<IpAddr> {
    let probe = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    Some(probe.connect(other).and_then(|()| probe.local_addr()).ok()?.ip())
}

pub(super) fn find(gateway: &Gateway) -> Option<Upnp> {
    let mut options = SearchOptions::default();
    // From the router's own adapter: a VPN's or a virtual machine's may be the system's first.
    options.bind_addr.set_ip(facing(gateway.nat_pmp.unwrap_or(gateway.upnp_search).into())?);
    options.broadcast_address = gateway.upnp_search.into();
    options.allowed_gateway_ips.extend(gateway.nat_pmp.map(|known| IpAddr::V4(*known.ip())));
    options.timeout = Some(SEARCH);
    let device = igd_next::search_gateway(options).ok()?;
    let believed = gateway.nat_pmp.is_none_or(|known| device.addr.ip() == *known.ip());
    Some(Upnp { inside: facing(device.addr).filter(|_| believed)?, device })
}

fn protocol(rule: Rule) -> PortMappingProtocol {
    match rule.protocol {
        Protocol::Tcp => PortMappingProtocol::TCP,
        Protocol::Udp => PortMappingProtocol::UDP,
    }
}

impl Router for Upnp {
    fn outside_address(&self) -> Result<Ipv4Addr, RouterError> {
        use igd_next::GetExternalIpError::{ActionNotAuthorized, RequestError as Failed};
        match self.device.get_external_ip() {
            Ok(IpAddr::V4(address)) => Ok(address),
            Err(ActionNotAuthorized) => Err(RouterError::Refused("UPnP: not allowed".to_owned())),
            Err(Failed(RequestError::AttoHttpError(_) | RequestError::IoError(_))) => {
                Err(RouterError::Silent)
            }
            _ => Err(RouterError::Offline),
        }
    }

    fn add(&self, rule: Rule) -> Result<(u16, Duration), RouterError> {
        let inside = (self.inside, rule.inside).into();
        let add = |seconds| {
            self.device.add_port(protocol(rule), rule.outside, inside, seconds, "Brinkmanship")
        };
        let added = match add(LEASE.as_secs() as u32) {
            Err(AddPortError::OnlyPermanentLeasesSupported) => add(0),
            added => added,
        };
        added.map(|()| (rule.outside, LEASE)).map_err(|error| match error {
            AddPortError::PortInUse => RouterError::Taken,
            AddPortError::RequestError(RequestError::ErrorCode(code, _)) => {
                RouterError::Refused(format!("UPnP code {code}"))
            }
            AddPortError::RequestError(_) => RouterError::Silent,
            _ => RouterError::Refused("UPnP: not allowed".to_owned()),
        })
    }

    fn remove(&self, rule: Rule) {
        self.device.remove_port(protocol(rule), rule.outside).ok();
    }
}
