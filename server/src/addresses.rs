//! This computer's addresses, and who can reach each. Finding them sends nothing.

use std::net::{IpAddr, Ipv4Addr};

/// Who can use an address, in the order in which to offer them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reach {
    Internet,
    /// The computer's own network.
    Network,
    /// The range that carriers share, which on a computer's own interface is usually a VPN.
    Vpn,
    /// Anyone with IPv6, if the router's firewall lets them in.
    InternetV6,
    ThisComputer,
}

impl Reach {
    /// `None` for an address that cannot go in a link.
    pub fn of(address: IpAddr) -> Option<Self> {
        Some(match address.to_canonical() {
            ip if ip.is_loopback() => Self::ThisComputer,
            ip if ip.is_unspecified() || ip.is_multicast() => return None,
            IpAddr::V4(ip) if ip.is_link_local() => return None,
            IpAddr::V4(ip) if ip.is_private() || ip.is_documentation() => Self::Network,
            IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..]) => Self::Vpn,
            IpAddr::V4(_) => Self::Internet,
            IpAddr::V6(ip) if ip.is_unicast_link_local() => return None,
            IpAddr::V6(ip) if ip.is_unique_local() => Self::Network,
            IpAddr::V6(_) => Self::InternetV6,
        })
    }
}

/// Whether it is an address that the internet at large cannot have.
pub(crate) fn is_private(address: IpAddr) -> bool {
    !matches!(Reach::of(address), Some(Reach::Internet | Reach::InternetV6))
}

/// The addresses at which a server listening on `listen` answers, the likeliest to work first.
pub fn own_addresses(listen: IpAddr) -> Vec<(IpAddr, Reach)> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let bridges = ["docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxcbr", "lxdbr"];
    let outward = interfaces.filter(|it| !bridges.iter().any(|name| it.name.starts_with(name)));
    let candidates = match listen {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => {
            outward.map(|it| it.ip()).filter(IpAddr::is_ipv4).collect()
        }
        both if both.is_unspecified() => outward.map(|it| it.ip()).collect(),
        one => vec![one],
    };
    let mut found: Vec<_> =
        candidates.into_iter().filter_map(|ip| Some((ip, Reach::of(ip)?))).collect();
    // Bridges under other names, such as those of Windows, are usually in 172.16/12.
    let doubtful = |ip: IpAddr| matches!(ip, IpAddr::V4(ip) if ip.octets()[0] == 172);
    found.sort_by_key(|&(ip, reach)| (reach, ip.is_ipv6(), doubtful(ip)));
    // A computer has several IPv6 addresses on one network, and one of them will do.
    found.dedup_by_key(|(ip, reach)| match ip {
        IpAddr::V6(_) if *reach == Reach::ThisComputer => Ipv4Addr::LOCALHOST.to_bits().into(),
        IpAddr::V6(ip) => ip.to_bits() >> 64 << 64,
        IpAddr::V4(ip) => ip.to_bits().into(),
    });
    found
}
