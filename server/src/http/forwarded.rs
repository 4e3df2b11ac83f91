//! Whose request it is, when a proxy brings it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::HeaderMap;

/// Everyone whom a proxy fails to name counts as this one address. The proxy's own is usually
/// loopback, which has no limits.
const UNNAMED: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

pub(super) fn is_trusted(address: IpAddr, proxies: &[IpAddr]) -> bool {
    proxies.iter().any(|proxy| proxy.to_canonical() == address.to_canonical())
}

/// A client can write anything at the start of `X-Forwarded-For`. Our own proxies wrote its end.
pub(super) fn client(from: IpAddr, headers: &HeaderMap, proxies: &[IpAddr]) -> IpAddr {
    if !is_trusted(from, proxies) {
        return from;
    }
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    // As bytes, so that what a client wrote cannot make the rest of its line unreadable.
    let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut hops = hops.map(|hop| address_in(hop).unwrap_or(UNNAMED));
    hops.find(|&hop| !hop.is_loopback() && !is_trusted(hop, proxies)).unwrap_or(from)
}

/// Proxies variously add a port, brackets, quotes or a zone.
fn address_in(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim().trim_matches('"');
    let bare = hop.trim_start_matches('[').split([']', '%']).next()?;
    let address = bare.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip()));
    address.ok().as_ref().map(IpAddr::to_canonical)
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    #[test]
    fn bytes_that_a_client_wrote_do_not_hide_what_the_proxy_added() {
        let (proxy, mut headers) = (Ipv4Addr::LOCALHOST.into(), HeaderMap::new());
        assert_eq!(client(proxy, &headers, &[proxy]), proxy);
        for line in [&b"192.0.2.9"[..], b"\xff, 192.0.2.5"] {
            headers.append("x-forwarded-for", HeaderValue::from_bytes(line).unwrap());
        }
        assert_eq!(client(proxy, &headers, &[proxy]), Ipv4Addr::new(192, 0, 2, 5));
    }
}
