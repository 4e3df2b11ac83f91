//! Opening a router's port. Every packet here goes to a mock on loopback.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use brink_server::router::{Forwarding, Gateway, Opened, RouterError};

const PORT: u16 = 7413;
const OUTSIDE: Ipv4Addr = Ipv4Addr::new(203, 0, 113, 9);

#[derive(Clone, Copy, PartialEq)]
enum Speaks {
    NatPmp,
    Upnp,
    /// And NAT-PMP, in which it refuses every rule.
    UpnpAfterRefusing,
    Nothing,
}

struct Mock {
    outside: Ipv4Addr,
    /// The code with which it refuses a rule for that protocol.
    refuses: Option<(&'static str, u16)>,
    /// What NAT-PMP grants.
    grants: (u16, u32),
    only_permanent: bool,
    /// Where UPnP's description says that actions go.
    control: String,
    /// The outside port and the lease asked for, by protocol.
    rules: BTreeMap<String, (u16, u32)>,
}

impl Mock {
    fn nat_pmp(&mut self, request: &[u8]) -> Vec<u8> {
        let header = |code: u16| [0, request[1] + 128, 0, code as u8, 0, 0, 0, 1];
        if request == [0, 0] {
            return [&header(0)[..], &self.outside.octets()].concat();
        }
        assert_eq!(request[4..6], PORT.to_be_bytes());
        let protocol = ["UDP", "TCP"][usize::from(request[1]) - 1];
        let lease = u32::from_be_bytes(request[8..].try_into().unwrap());
        let (port, granted) = self.grants;
        let code = self.change(protocol, (lease > 0).then_some((port, lease)));
        [&header(code)[..], &request[4..6], &port.to_be_bytes(), &granted.to_be_bytes()].concat()
    }

    fn change(&mut self, protocol: &str, rule: Option<(u16, u32)>) -> u16 {
        match (rule, self.refuses) {
            (None, _) => drop(self.rules.remove(protocol)),
            (_, Some((refused, code))) if refused == protocol => return code,
            (Some((_, 1..)), _) if self.only_permanent => return 725,
            (Some(rule), _) => drop(self.rules.insert(protocol.to_owned(), rule)),
        }
        0
    }

    fn upnp(&mut self, head: &str, body: &str) -> (u16, String) {
        if head.starts_with("GET /root.xml ") {
            let service = |kind: &str, control: &str| {
                format!(
                    "<service><serviceType>urn:schemas-upnp-org:service:{kind}:1</serviceType>\
                     <SCPDURL>/actions.xml</SCPDURL><controlURL>{control}</controlURL></service>"
                )
            };
            let services =
                service("Layer3Forwarding", "/other") + &service("WANIPConnection", &self.control);
            return (
                200,
                format!("<root><device><serviceList>{services}</serviceList></device></root>"),
            );
        }
        if head.starts_with("GET /actions.xml ") {
            let action = |name: &str, arguments: &str| {
                let arguments = arguments.split(' ').map(|name| {
                    format!("<argument><name>New{name}</name><direction>in</direction></argument>")
                });
                let arguments: String = arguments.collect();
                format!(
                    "<action><name>{name}</name><argumentList>{arguments}</argumentList></action>"
                )
            };
            let actions = action("DeletePortMapping", "ExternalPort Protocol")
                + &action("AddPortMapping", "ExternalPort Protocol InternalClient LeaseDuration");
            return (200, format!("<scpd><actionList>{actions}</actionList></scpd>"));
        }
        let body = roxmltree::Document::parse(body).unwrap();
        let field = |name| body.descendants().find(|node| node.has_tag_name(name))?.text();
        let code = if !head.starts_with("POST /control ") {
            501
        } else if head.contains("WANIPConnection:1#AddPortMapping\"") {
            assert_eq!(field("NewInternalClient"), Some("127.0.0.1"));
            let lease = field("NewLeaseDuration").unwrap().parse().unwrap();
            let port = field("NewExternalPort").unwrap().parse().unwrap();
            self.change(field("NewProtocol").unwrap(), Some((port, lease)))
        } else if head.contains("#DeletePortMapping\"") {
            self.change(field("NewProtocol").unwrap(), None)
        } else {
            0
        };
        let action =
            head.split(['#', '"']).skip_while(|it| !it.starts_with("urn:")).nth(1).unwrap();
        let address = format!("<NewExternalIPAddress>{}</NewExternalIPAddress>", self.outside);
        let fault = format!("<errorCode>{code}</errorCode><errorDescription>No</errorDescription>");
        let (status, body) = match code {
            0 => (200, format!("<{action}Response>{address}</{action}Response>")),
            _ => (500, format!("<Fault><detail><UPnPError>{fault}</UPnPError></detail></Fault>")),
        };
        (status, format!("<Envelope><Body>{body}</Body></Envelope>"))
    }
}

fn answer_packets(mut answer: impl FnMut(&[u8]) -> Option<Vec<u8>> + Send + 'static) -> u16 {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = socket.local_addr().unwrap().port();
    std::thread::spawn(move || {
        let mut packet = [0; 1024];
        while let Ok((length, from)) = socket.recv_from(&mut packet) {
            answer(&packet[..length]).map(|answer| socket.send_to(&answer, from));
        }
    });
    port
}

fn answer_http(listener: TcpListener, mock: Arc<Mutex<Mock>>) {
    for stream in listener.incoming() {
        let (mut stream, mut head) = (BufReader::new(stream.unwrap()), String::new());
        while !head.ends_with("\r\n\r\n") && stream.read_line(&mut head).unwrap() > 0 {}
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        stream.read_exact(&mut body).unwrap();
        let (status, text) = mock.lock().unwrap().upnp(&head, str::from_utf8(&body).unwrap());
        write!(stream.get_mut(), "HTTP/1.1 {status} X\r\nConnection: close\r\n\r\n{text}").unwrap();
    }
}

struct Attempt {
    mock: Arc<Mutex<Mock>>,
    outcomes: mpsc::Receiver<Result<Opened, RouterError>>,
    forwarding: Option<Forwarding>,
}

impl Attempt {
    fn new(speaks: Speaks, change: impl FnOnce(&mut Mock)) -> Self {
        let mut mock = Mock {
            outside: OUTSIDE,
            refuses: None,
            grants: (PORT, 1800),
            only_permanent: false,
            control: "control".to_owned(),
            rules: BTreeMap::new(),
        };
        change(&mut mock);
        let mock = Arc::new(Mutex::new(mock));
        let (by_packet, by_http) = (mock.clone(), mock.clone());
        let nat_pmp = answer_packets(move |request| match speaks {
            Speaks::UpnpAfterRefusing if request != [0, 0] => Some(vec![0, request[1] + 128, 0, 2]),
            Speaks::NatPmp | Speaks::UpnpAfterRefusing => {
                Some(by_packet.lock().unwrap().nat_pmp(request))
            }
            _ => None,
        });
        let http = TcpListener::bind("127.0.0.1:0").unwrap();
        let found = format!("HTTP/1.1 200 OK\r\nLocation: http://{}/root.xml\r\n\r\n", {
            http.local_addr().unwrap()
        });
        std::thread::spawn(move || answer_http(http, by_http));
        let search = answer_packets(move |request| {
            (matches!(speaks, Speaks::Upnp | Speaks::UpnpAfterRefusing)
                && request.starts_with(b"M-SEARCH"))
            .then(|| found.clone().into())
        });
        let (report, outcomes) = mpsc::channel();
        let gateway = Gateway::at_ports(Ipv4Addr::LOCALHOST, nat_pmp, search);
        let forwarding = Forwarding::request(gateway, PORT, move |it| drop(report.send(it)));
        Self { mock, outcomes, forwarding: Some(forwarding) }
    }

    /// The outside address, and whether UDP is passed on too.
    fn outcome(&self) -> Result<(String, bool), RouterError> {
        let outcome = self.outcomes.recv_timeout(Duration::from_secs(90)).unwrap();
        outcome.map(|opened| (opened.outside.to_string(), opened.udp))
    }

    fn rules(&self) -> Vec<(u16, u32)> {
        self.mock.lock().unwrap().rules.values().copied().collect()
    }

    fn close(mut self) {
        self.forwarding = None;
        assert_eq!(self.rules(), []);
    }
}

#[test]
fn either_protocol_opens_tcp_and_udp_for_a_limited_time_and_closes_them_again() {
    for attempt in [Speaks::NatPmp, Speaks::Upnp, Speaks::UpnpAfterRefusing]
        .map(|speaks| Attempt::new(speaks, |_| {}))
    {
        assert_eq!(attempt.outcome(), Ok(("203.0.113.9:7413".into(), true)));
        assert_eq!(attempt.rules(), [(PORT, 1800); 2]);
        attempt.close();
    }
}

#[test]
fn a_lease_is_renewed_on_the_port_that_the_router_chose_and_follows_its_address() {
    let attempt = Attempt::new(Speaks::NatPmp, |mock| mock.grants = (40000, 2));
    assert_eq!(attempt.outcome(), Ok(("203.0.113.9:40000".into(), true)));
    let mut restarted = attempt.mock.lock().unwrap();
    (restarted.rules, restarted.outside) = (BTreeMap::new(), Ipv4Addr::new(203, 0, 113, 10));
    drop(restarted);
    while attempt.outcome() != Ok(("203.0.113.10:40000".into(), true)) {}
    assert_eq!(attempt.rules().len(), 2);
    attempt.close();
}

#[test]
fn a_router_that_gives_only_permanent_rules_or_only_tcp_still_serves() {
    let attempt = Attempt::new(Speaks::Upnp, |mock| {
        (mock.only_permanent, mock.refuses) = (true, Some(("UDP", 606)));
    });
    assert_eq!(attempt.outcome(), Ok(("203.0.113.9:7413".into(), false)));
    assert_eq!(attempt.rules(), [(PORT, 0)]);
    attempt.close();
}

#[test]
fn each_failure_is_named_and_leaves_nothing_open() {
    let refusing = |speaks, code| Attempt::new(speaks, |mock| mock.refuses = Some(("TCP", code)));
    let at = |speaks, address| Attempt::new(speaks, |mock| mock.outside = address);
    let (carrier, home) = (Ipv4Addr::new(100, 64, 0, 9), Ipv4Addr::new(192, 168, 0, 9));
    for (attempt, expected) in [
        (Attempt::new(Speaks::Nothing, |_| {}), RouterError::Silent),
        (refusing(Speaks::NatPmp, 2), RouterError::Refused("NAT-PMP: not authorized".into())),
        (refusing(Speaks::Upnp, 606), RouterError::Refused("UPnP: not allowed".into())),
        (refusing(Speaks::Upnp, 718), RouterError::Taken),
        (at(Speaks::NatPmp, carrier), RouterError::BehindAnother(carrier)),
        (at(Speaks::Upnp, home), RouterError::BehindAnother(home)),
        (at(Speaks::NatPmp, Ipv4Addr::UNSPECIFIED), RouterError::Offline),
    ] {
        assert_eq!(attempt.outcome(), Err(expected));
        assert_eq!(attempt.rules(), []);
    }
}

#[test]
fn a_description_cannot_send_requests_to_another_host() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let elsewhere = format!("http://localhost:{}/control", other.local_addr().unwrap().port());
    assert!(Attempt::new(Speaks::Upnp, |mock| mock.control = elsewhere).outcome().is_err());
    other.set_nonblocking(true).unwrap();
    assert!(other.accept().is_err());
}
