//! The sample configuration, the guide's list of keys, and settings that do not fit together.

use std::fs;
use std::net::{IpAddr, Ipv6Addr, TcpListener};

use brink_protocol::Link;
use brink_server::{Config, Reach, own_addresses};

use crate::rig::{Client, Site, TRANSPORTS, command};

const SAMPLE: &str = include_str!("../../../deploy/brink.toml");
const GUIDE: &str = include_str!("../../../docs/hosting.md");

/// `serve --check`, which starts nothing.
async fn check(text: impl AsRef<[u8]>) -> Result<toml::Table, String> {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("brink.toml");
    fs::write(&path, text).unwrap();
    let printed = command(&["serve", "--check", "--config", path.to_str().unwrap()]).await;
    assert!(!format!("{printed:?}").contains("31415926"), "{printed:?}");
    printed.map(|printed| printed.parse().unwrap())
}

#[tokio::test]
async fn the_sample_gives_the_defaults_and_every_line_in_it_works_and_is_in_the_guide() {
    let mut defaults = Config::default();
    defaults.data = "/var/lib/brink".into();
    #[cfg(unix)]
    assert_eq!(check(SAMPLE).await.unwrap(), toml::Table::try_from(&defaults).unwrap());

    let uncommented = SAMPLE.lines().map(|line| match line.strip_prefix('#') {
        Some(setting) if !setting.starts_with(' ') => setting,
        _ => line,
    });
    let text = uncommented.collect::<Vec<_>>().join("\n");
    let written: toml::Table = text.parse().unwrap();
    let read = toml::Table::try_from(toml::from_str::<Config>(&text).unwrap()).unwrap();
    for (key, value) in &read {
        assert!(key == "password" || written.get(key) == Some(value), "{key}");
        let inner = value.as_table().map(|table| table.keys().collect());
        for key in inner.unwrap_or(vec![key]) {
            assert!(GUIDE.contains(&format!("{key}`")), "the guide lacks {key}");
        }
    }
    for (key, default) in read["limits"].as_table().unwrap() {
        assert!(GUIDE.contains(&format!("| `{key}` | {default} |")), "{key}");
    }
}

#[tokio::test]
async fn a_check_withholds_the_password_and_names_what_does_not_fit() {
    assert_eq!(check("password = '31415926'").await.unwrap()["password"].as_str(), Some("(set)"));
    assert_eq!(check("log_format = 'JSON'").await.unwrap()["log_format"].as_str(), Some("json"));
    for (text, cause) in [
        ("password = 31415926", "line 1: put the password in quotes"),
        ("password = ''", "password is empty"),
        ("name = ' '", "name is empty"),
        ("data = ''", "data in"),
        ("\n", "brink.toml is empty"),
        ("name =\u{a0}'A'", "no-break space"),
        ("password = “31415926”", "curly quotes"),
        ("[limits]\nopen_tables = '5'", "no quotes"),
        ("key = 'key.pem'", "go together"),
        ("plain_websocket = true", "set public_address"),
        ("public_address = 'https://a.example'", "must be a host name"),
        ("public_address = 'a.example'\n[acme]", "agree_to_terms"),
        ("public_address = '::1'\n[acme]", "a public address"),
        ("plain_websocket = true\n[acme]", "only one of"),
        ("listen = '127.0.0.1:0'\nrelay = ' Public'", "uses no public relay"),
        ("relay = 'https://a.example/relay'", "no path"),
        ("relay = ''", "relay must be"),
        ("join_page = 'a.example'", "join_page must be"),
        ("webhook_hosts = ['https://a.example']", "bare host"),
        ("metrics_listen = '[2001:db8::1]:7414'", "private address"),
        ("[limits]\nname_chars = 0", "at least 1"),
    ] {
        let error = check(text).await.unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[tokio::test]
async fn the_default_address_serves_ipv4_and_ipv6_on_both_transports() {
    let site = Site::with(|config| config.listen.set_ip(Config::default().listen.ip())).await;
    let has_ipv6 = TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok();
    for host in ["127.0.0.1"].into_iter().chain(has_ipv6.then_some("::1")) {
        for transport in TRANSPORTS {
            let link = Link { host: host.into(), ..site.server.link() };
            assert_eq!(Client::dial(&link, transport).await.connection.transport(), transport);
        }
    }
}

#[test]
fn an_address_is_offered_only_to_those_who_can_reach_it() {
    let ip = |text: &str| text.parse::<IpAddr>().unwrap();
    for (address, reach) in [
        ("127.0.0.1", Some(Reach::ThisComputer)),
        ("::ffff:192.168.1.4", Some(Reach::Network)),
        ("fd00::4", Some(Reach::Network)),
        ("100.127.0.1", Some(Reach::Vpn)),
        ("100.128.0.1", Some(Reach::Internet)),
        ("2001:db8::4", Some(Reach::InternetV6)),
        ("169.254.0.4", None),
        ("fe80::4", None),
    ] {
        assert_eq!(Reach::of(ip(address)), reach, "{address}");
    }
    assert_eq!(own_addresses(ip("10.0.0.4")), [(ip("10.0.0.4"), Reach::Network)]);
    assert!(own_addresses(ip("0.0.0.0")).iter().all(|(address, _)| address.is_ipv4()));
    assert_eq!(own_addresses(ip("::")).last(), Some(&(ip("127.0.0.1"), Reach::ThisComputer)));
}
