//! Where the router is.

use std::net::{Ipv4Addr, SocketAddrV4};

const NAT_PMP_PORT: u16 = 5351;
const UPNP_PORT: u16 = 1900;
const UPNP_GROUP: Ipv4Addr = Ipv4Addr::new(239, 255, 255, 250);

/// Where requests to a router go.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gateway {
    /// If it is known, only the device at this address is believed.
    pub(super) nat_pmp: Option<SocketAddrV4>,
    pub(super) upnp_search: SocketAddrV4,
}

impl Gateway {
    /// The system's default gateway. Finding it sends nothing.
    pub fn of_this_computer() -> Self {
        let address = natpmp::get_default_gateway().ok();
        Self {
            nat_pmp: address.map(|address| SocketAddrV4::new(address, NAT_PMP_PORT)),
            upnp_search: SocketAddrV4::new(UPNP_GROUP, UPNP_PORT),
        }
    }

    /// The router at this address. Nothing is sent to any other.
    pub fn at(address: Ipv4Addr) -> Self {
        Self::at_ports(address, NAT_PMP_PORT, UPNP_PORT)
    }

    /// The same, for one that does not use the standard ports.
    pub fn at_ports(address: Ipv4Addr, nat_pmp: u16, upnp_search: u16) -> Self {
        Self {
            nat_pmp: Some(SocketAddrV4::new(address, nat_pmp)),
            upnp_search: SocketAddrV4::new(address, upnp_search),
        }
    }
}
