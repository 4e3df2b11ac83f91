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
        let netstat = || {
            let output = std::process::Command::new("netstat").arg("-rn").output()?;
            std::io::Result::Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        };
        let routes = std::fs::read_to_string("/proc/net/route").or_else(|_| netstat());
        let address = default_route(&routes.unwrap_or_default());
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

/// Reads Linux's `/proc/net/route`, or what `netstat -rn` prints on macOS and Windows.
fn default_route(routes: &str) -> Option<Ipv4Addr> {
    routes.lines().find_map(|line| {
        let address: Ipv4Addr = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [_, "00000000", hex, ..] => u32::from_str_radix(hex, 16).ok()?.to_ne_bytes().into(),
            ["default", address, ..] | ["0.0.0.0", "0.0.0.0", address, ..] => {
                address.parse().ok()?
            }
            _ => return None,
        };
        Some(address).filter(|address| !address.is_unspecified())
    })
}

#[test]
fn the_default_route_is_read_on_each_system() {
    let linux = format!("tun0 00000000 00000000 0001\nwlan0\t00000000\t{:08X}\t0003", {
        u32::from_ne_bytes([192, 168, 1, 254])
    });
    let mac = "Destination Gateway Flags\ndefault link#22 UCSg\ndefault 192.168.1.254 UGScg en0";
    let windows = "Netzwerkziel\r\n   0.0.0.0   0.0.0.0   192.168.1.254  192.168.1.7  25\r\n";
    for routes in [&linux, mac, windows] {
        assert_eq!(default_route(routes), Some(Ipv4Addr::new(192, 168, 1, 254)));
    }
    assert_eq!(default_route("default fe80::1%en0 UGcg"), None);
}
