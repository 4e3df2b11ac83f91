//! Bad input ends one connection, with a message that a person can act on.

use brink_protocol::codec::Encoding;
use brink_protocol::{
    Call, Fingerprint, Greeting, Link, Refused, Reply, Request, Update, Uuid, limits,
};
use brink_server::Server;
use tempfile::TempDir;

use crate::rig::{Client, SECOND, Site, TRANSPORTS, config, sign_in, wanted};

#[tokio::test]
async fn a_malformed_or_oversized_message_ends_only_its_own_connection() {
    let site = Site::new().await;
    let mut bystander = site.client("Bystander").await;
    let ping = Encoding::Binary.encode_call(&Call {
        id: Uuid::nil(),
        table: None,
        request: Request::Ping {},
    });
    let rename = [&ping[..ping.len() - 1], &[3]].concat();
    for transport in TRANSPORTS {
        for (bytes, cause) in [
            (vec![0xff; 9], "malformed"),
            (Vec::new(), "ends too soon"),
            ([&ping[..], &[0]].concat(), "left over"),
            ([&rename[..], &[253, 0, 0, 0, 0, 0, 1, 0, 0]].concat(), "too great a length"),
            (vec![0; limits::CALL_BYTES + 1], "over the limit of 65536"),
        ] {
            let mut client = Client::dial(&site.server.link(), transport).await;
            client.connection.send_bytes(bytes).await.unwrap();
            let told = client.next_told().await;
            assert!(told.contains(cause), "{transport:?}: {told}");
            assert!(client.connection.recv().await.is_err());
        }
    }
    bystander.ask(None, Request::Ping {}).await.unwrap();
}

#[tokio::test]
async fn a_message_of_exactly_the_limit_is_read() {
    let site = Site::new().await;
    let call = |length| Call {
        id: Uuid::nil(),
        table: None,
        request: Request::Rename { name: "x".repeat(length) },
    };
    let overhead = Encoding::Binary.encode_call(&call(1000)).len() - 1000;
    for transport in TRANSPORTS {
        let refused = site
            .client_by("Ada", transport)
            .await
            .call(&call(limits::CALL_BYTES - overhead))
            .await
            .unwrap_err();
        assert!(refused.reason.contains("at most 32 characters"), "{refused}");
    }
}

#[tokio::test]
async fn an_unknown_kind_of_request_is_refused_and_the_connection_goes_on() {
    let site = Site::new().await;
    let mut client = site.client("Ada").await;
    let mut bytes = Encoding::Binary.encode_call(&Call {
        id: Uuid::max(),
        table: None,
        request: Request::Ping {},
    });
    bytes.splice(bytes.len() - 1.., [250, 1, 2, 3]);
    client.connection.send_bytes(bytes).await.unwrap();
    let (id, answer) = client.hear().await.unwrap();
    assert_eq!((id, answer.unwrap_err().code.as_str()), (Uuid::max(), Refused::UNKNOWN));
    assert!(matches!(client.ask(None, Request::Ping {}).await, Ok(Reply::Pong { .. })));
}

#[tokio::test]
async fn a_wrong_fingerprint_or_none_is_refused_on_both_transports() {
    let site = Site::new().await;
    for transport in TRANSPORTS {
        let wrong = Link { fingerprint: Some(Fingerprint([7; 32])), ..site.server.link() };
        let error = brink_remote::dial(&wrong, Some(transport)).await.err().unwrap();
        assert!(error.is_final() && error.to_string().contains("fingerprint"), "{error}");
        let unpinned = Link { fingerprint: None, ..site.server.link() };
        assert!(brink_remote::dial(&unpinned, Some(transport)).await.err().unwrap().is_final());
    }
}

#[tokio::test]
async fn versions_are_negotiated_and_an_unknown_one_says_who_must_update() {
    let site = Site::proxied(|_| {}).await;
    for (hello, expected) in [
        (r#"{"min_version":1,"max_version":99}"#, r#"{"welcome":{"version":2}}"#),
        (r#"{"min_version":1,"max_version":1}"#, r#"{"welcome":{"version":1}}"#),
        (r#"{"min_version":98,"max_version":99}"#, "update the server"),
        (r#"{"min_version":0,"max_version":0}"#, "update your client"),
        (r#"{"min_version":"one","max_version":1}"#, "min_version"),
    ] {
        let answer = site.socket("192.0.2.1").await.exchange(hello).await;
        assert!(answer.contains(expected), "{answer}");
    }
}

#[tokio::test]
async fn a_silent_handshake_is_ended() {
    let site = Site::proxied(|config| config.limits.handshake_seconds = 3).await;
    let greeting: Greeting =
        serde_json::from_str(&site.socket("192.0.2.1").await.text().await).unwrap();
    assert_eq!(
        greeting,
        Greeting::Refused { reason: "the handshake must finish in 3 seconds".into() }
    );
}

#[tokio::test]
async fn nothing_but_a_ping_works_before_signing_in() {
    let site = Site::new().await;
    let mut client = Client::dial(&site.server.link(), TRANSPORTS[1]).await;
    let table = Some(brink_protocol::TableId::derive(b""));
    for request in [
        Request::Rename { name: "Ada".into() },
        Request::WatchLobby { query: None },
        Request::CreateTable { table: Default::default() },
        Request::Profile { name: "Ada".into() },
        Request::Open { password: None, eyes: None },
    ] {
        assert_eq!(client.ask(table, request).await.unwrap_err().reason, "Sign in first");
    }
    client.ask(None, Request::Ping {}).await.unwrap();
    client.ask(None, sign_in("a", "Ada", None)).await.unwrap();
    assert_eq!(client.ask(table, Request::Start {}).await.unwrap_err().code, Refused::NOT_FOUND);
    assert!(
        client.ask(None, Request::Start {}).await.unwrap_err().reason.contains("id of a table")
    );
}

#[tokio::test]
async fn a_port_in_use_and_an_unusable_data_folder_are_named() {
    let (site, folder) = (Site::new().await, TempDir::new().unwrap());
    let udp = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    std::fs::write(folder.path().join("file"), "").unwrap();
    let failure = async |change: &dyn Fn(&mut brink_server::Config)| {
        let mut config = config(&folder);
        change(&mut config);
        Server::start(config).await.err().unwrap().to_string()
    };
    for address in [site.server.address(), udp.local_addr().unwrap()] {
        let error = failure(&|config| config.listen = address).await;
        assert!(error.contains(&format!("port {} is already in use", address.port())), "{error}");
    }
    let under_a_file = folder.path().join("file").join("data");
    let error = failure(&|config| config.data.clone_from(&under_a_file)).await;
    assert!(
        error.contains(&format!("cannot write to the data folder {}", under_a_file.display())),
        "{error}"
    );
    assert!(
        failure(&|config| config.data.clone_from(&site.config.data))
            .await
            .contains("another server is using")
    );
    assert!(
        failure(&|config| config.public_address = Some("http://a b".into()))
            .await
            .contains("public address")
    );
}

#[tokio::test]
async fn the_link_names_the_public_address() {
    for (address, expected) in [
        ("Play.Example", "play.example:"),
        ("play.example:99", "play.example:99/#"),
        ("::1", "[::1]:"),
        ("[::1]:99", "[::1]:99/#"),
    ] {
        let link = Site::with(|config| config.public_address = Some(address.into()))
            .await
            .server
            .link()
            .to_string();
        assert!(link.starts_with(&format!("brink://{expected}")), "{link}");
    }
    assert_eq!(Site::proxied(|_| {}).await.server.link().to_string(), "brink://brink.example:443/");
}

#[tokio::test]
async fn only_a_client_of_the_second_version_is_told_who_is_absent() {
    let site = Site::proxied(|_| {}).await;
    let connect = async |name: &str, version: u16| {
        let mut socket = site.socket("192.0.2.1").await;
        socket.exchange(&format!(r#"{{"min_version":1,"max_version":{version}}}"#)).await;
        socket.ask(sign_in(name, name, None)).await;
        socket
    };
    let mut host = connect("Host", 2).await;
    let created = host.ask(Request::CreateTable { table: wanted("cities", 3, "") }).await;
    let Update::Done { reply: Reply::Table { table }, .. } = created else { panic!() };
    let mut sockets = [(connect("Old", 1).await, 1), (connect("New", 2).await, 2)];
    let open = Request::Open { password: None, eyes: None };
    host.updates_for(table, open.clone()).await;
    let mut heard = Vec::new();
    for (socket, _) in &mut sockets {
        heard.push(socket.updates_for(table, open.clone()).await);
    }
    host.updates_for(table, Request::Close {}).await;
    site.clock.advance(SECOND);
    for ((mut socket, version), mut heard) in sockets.into_iter().zip(heard) {
        heard.extend(socket.updates_for(table, open.clone()).await);
        let told = heard.iter().any(|update| matches!(update, Update::Absent { .. }));
        assert_eq!(told, version == 2);
    }
}
