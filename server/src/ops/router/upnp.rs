//! UPnP's Internet Gateway Device: a search, the device's description, and three of its actions.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use roxmltree::{Document, Node};
use ureq::http::{Response, Uri};
use ureq::tls::RootCerts;

use super::{Gateway, LEASE, Protocol, Router, RouterError, Rule};
use crate::calling;

const SEARCH: Duration = Duration::from_millis(1200);
const CONFLICT: u16 = 718;
const ONLY_PERMANENT_LEASES: u16 = 725;

pub(super) struct Upnp {
    agent: ureq::Agent,
    control: Uri,
    service: String,
    /// This computer's address, as the router sees it.
    inside: IpAddr,
}

pub(super) fn find(gateway: &Gateway) -> Option<Upnp> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.set_read_timeout(Some(SEARCH / 4)).ok()?;
    let mut answer = [0; 2048];
    // Routers of the second version are meant to answer for the first as well.
    for version in [1, 1, 2] {
        let search = format!(
            "M-SEARCH * HTTP/1.1\r\nHOST: {}\r\nMAN: \"ssdp:discover\"\r\nMX: 1\r\n\
             ST: urn:schemas-upnp-org:device:InternetGatewayDevice:{version}\r\n\r\n",
            gateway.upnp_search
        );
        socket.send_to(search.as_bytes(), gateway.upnp_search).ok()?;
        let sent = Instant::now();
        while sent.elapsed() < SEARCH {
            if let Ok((length, from)) = socket.recv_from(&mut answer)
                && gateway.nat_pmp.is_none_or(|known| from.ip() == *known.ip())
                && let Some(router) = describe(&String::from_utf8_lossy(&answer[..length]), from)
            {
                return Some(router);
            }
        }
    }
    None
}

/// A device may send this program only to itself.
fn on_device(address: &str, device: SocketAddr) -> Option<Uri> {
    let uri: Uri = address.trim().parse().ok()?;
    (uri.scheme_str() == Some("http") && uri.host()? == device.ip().to_string()).then_some(uri)
}

fn text<'a>(within: Node<'a, '_>, name: &str) -> Option<&'a str> {
    within.descendants().find(|node| node.tag_name().name() == name)?.text().map(str::trim)
}

fn body(mut response: Response<ureq::Body>) -> Option<String> {
    let bytes = response.body_mut().with_config().limit(256 << 10).read_to_vec().ok()?;
    Some(String::from_utf8_lossy(&bytes).trim().to_owned())
}

fn describe(answer: &str, device: SocketAddr) -> Option<Upnp> {
    let mut headers = answer.lines().filter_map(|line| line.split_once(':'));
    let location = headers.find(|(name, _)| name.eq_ignore_ascii_case("location"))?.1;
    let location = on_device(location, device)?;
    let agent = calling::agent(RootCerts::WebPki, Duration::from_secs(3));
    let description = body(agent.get(&location).call().ok()?)?;
    let description = Document::parse(&description).ok()?;
    let base = text(description.root(), "URLBase").and_then(|base| on_device(base, device));
    let origin = base.unwrap_or(location).authority()?.clone();
    // Connecting a UDP socket sends nothing, and picks the address that faces the router.
    let probe = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    let inside = probe.connect(device).and_then(|()| probe.local_addr()).ok()?.ip();

    let services = description.descendants().filter(|node| node.tag_name().name() == "service");
    let routers = services.filter_map(|service| {
        let kind = text(service, "serviceType")?;
        let wanted = kind.contains(":WANIPConnection:") || kind.contains(":WANPPPConnection:");
        let control = match text(service, "controlURL").filter(|_| wanted)? {
            whole if whole.contains("://") => whole.to_owned(),
            path => format!("http://{origin}/{}", path.trim_start_matches('/')),
        };
        let control = on_device(&control, device)?;
        Some(Upnp { agent: agent.clone(), control, service: kind.to_owned(), inside })
    });
    // A router may list both kinds of line, with only one of them up.
    routers
        .take(4)
        .min_by_key(|router| !router.outside_address().is_ok_and(|ip| !ip.is_unspecified()))
}

impl Upnp {
    /// The answer's outside address, if it has one. A refusal gives its code, if it has one.
    fn call(&self, action: &str, arguments: &str) -> Result<Option<Ipv4Addr>, Option<u16>> {
        let service = &self.service;
        let envelope = format!(
            "<?xml version=\"1.0\"?>\r\n<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\" \
             s:encodingStyle=\"http://schemas.xmlsoap.org/soap/encoding/\"><s:Body>\
             <u:{action} xmlns:u=\"{service}\">{arguments}</u:{action}></s:Body></s:Envelope>"
        );
        let request = self.agent.post(&self.control).content_type("text/xml; charset=\"utf-8\"");
        let request = request.header("SOAPAction", format!("\"{service}#{action}\""));
        let response = request.send(envelope).map_err(|_| None)?;
        let (status, answer) = (response.status(), body(response).unwrap_or_default());
        let answer = Document::parse(&answer).ok();
        let field = |name| text(answer.as_ref()?.root(), name);
        if status.is_success() {
            return Ok(field("NewExternalIPAddress").and_then(|address| address.parse().ok()));
        }
        let code = field("errorCode").and_then(|code| code.parse().ok());
        Err(Some(code.unwrap_or(status.as_u16())))
    }
}

fn refusal(code: Option<u16>) -> RouterError {
    match code {
        None => RouterError::Silent,
        Some(CONFLICT) => RouterError::Taken,
        Some(code) => RouterError::Refused(format!("UPnP code {code}")),
    }
}

/// The arguments that name a rule.
fn naming(rule: Rule) -> String {
    let protocol = if rule.protocol == Protocol::Tcp { "TCP" } else { "UDP" };
    format!(
        "<NewRemoteHost></NewRemoteHost><NewExternalPort>{}</NewExternalPort>\
         <NewProtocol>{protocol}</NewProtocol>",
        rule.outside
    )
}

impl Router for Upnp {
    fn outside_address(&self) -> Result<Ipv4Addr, RouterError> {
        self.call("GetExternalIPAddress", "").map_err(refusal)?.ok_or(RouterError::Offline)
    }

    fn add(&self, rule: Rule) -> Result<(u16, Duration), RouterError> {
        let add = |seconds: u64| {
            let arguments = format!(
                "{}<NewInternalPort>{}</NewInternalPort><NewInternalClient>{}</NewInternalClient>\
                 <NewEnabled>1</NewEnabled>\
                 <NewPortMappingDescription>Brinkmanship</NewPortMappingDescription>\
                 <NewLeaseDuration>{seconds}</NewLeaseDuration>",
                naming(rule),
                rule.inside,
                self.inside
            );
            self.call("AddPortMapping", &arguments)
        };
        let added = match add(LEASE.as_secs()) {
            Err(Some(ONLY_PERMANENT_LEASES)) => add(0),
            added => added,
        };
        added.map(|_| (rule.outside, LEASE)).map_err(refusal)
    }

    fn remove(&self, rule: Rule) {
        self.call("DeletePortMapping", &naming(rule)).ok();
    }
}
