use brink_protocol::{Fingerprint, Link, LinkError, TableId};
use proptest::prelude::*;

fn full() -> Link {
    let (table, fingerprint) = (Some(TableId::derive(b"t")), Some(Fingerprint([0xab; 32])));
    Link { host: "play.example".into(), port: 4000, table, fingerprint }
}

#[test]
fn every_shape_of_link_reads_back_whatever_a_chat_put_round_it() {
    for host in ["play.example", "192.0.2.7", "2001:db8::7"] {
        for (table, fingerprint) in [
            (full().table, full().fingerprint),
            (None, full().fingerprint),
            (full().table, None),
            (None, None),
        ] {
            let link = Link { host: host.into(), table, fingerprint, ..full() };
            for wrapping in [
                "@",
                "  @\r\n",
                "<@>",
                "(@).",
                "[@]",
                "\"@\",",
                "`@`",
                "**@**",
                "_@_",
                "Join us: @!",
                "“@”…",
            ] {
                for form in [link.to_string(), link.web_url()] {
                    let pasted = wrapping.replace('@', &form);
                    assert_eq!(pasted.parse(), Ok(link.clone()), "{pasted}");
                    assert_eq!(pasted.to_uppercase().parse(), Ok(link.clone()));
                }
            }
        }
    }
}

#[test]
fn the_port_may_be_left_out() {
    for text in ["brink://play.example", "brink://[::1]", "brink://[::1]/"] {
        assert_eq!(text.parse::<Link>().unwrap().port, Link::DEFAULT_PORT);
    }
}

#[test]
fn a_web_link_leaves_out_the_port_that_browsers_assume() {
    let table = full().table.unwrap();
    for (host, port, table, url) in [
        ("play.example", 443, None, "https://play.example/".to_owned()),
        ("2001:db8::443", 443, Some(table), format!("https://[2001:db8::443]/t/{table}")),
        ("192.0.2.7", 7443, Some(table), format!("https://192.0.2.7:7443/t/{table}")),
    ] {
        let link = Link { host: host.into(), port, table, fingerprint: None };
        assert_eq!(link.web_url(), url);
        assert_eq!(url.parse(), Ok(link));
    }
}

#[test]
fn a_web_link_survives_what_other_sites_do_to_it() {
    let url = full().web_url();
    for pasted in [
        url.replace('#', "?utm_source=chat&x=%20#"),
        url.replace('#', "/#"),
        url.replace('#', "%23"),
        format!("[{url}]({url})"),
        format!("<{url}|Friday's game>"),
        format!("Rules at https://rules.example/ and https://b.example/faq, coming to {url}?"),
        format!("Browser: https://other.example/ Desktop: {}", full()),
    ] {
        assert_eq!(pasted.parse(), Ok(full()), "{pasted}");
    }
    let unpinned = Link { fingerprint: None, ..full() };
    for ending in ["?from=chat", "#", "/"] {
        assert_eq!((unpinned.web_url() + ending).parse(), Ok(unpinned.clone()));
    }
}

#[test]
fn a_broken_link_says_which_part_is_wrong() {
    let whole = full().to_string();
    for (text, error) in [
        ("play.example", LinkError::Scheme),
        ("http://play.example", LinkError::Scheme),
        ("https://", LinkError::Host),
        ("https://play.example@other.example/", LinkError::Host),
        ("https://play.example:0/", LinkError::Port),
        ("https://play.example/t/", LinkError::Table),
        ("https://play.example/news/today", LinkError::Table),
        ("https://rules.example and https://play.example/t/short", LinkError::Table),
        ("https://play.example/#abcd", LinkError::Fingerprint(4)),
        ("brink://:80", LinkError::Host),
        ("brink://[nonsense]:80", LinkError::Host),
        ("brink://play.example:99999", LinkError::Port),
        ("brink://play.example:0", LinkError::Port),
        ("brink://play.example/short", LinkError::Table),
        ("brink://play.example/#", LinkError::Fingerprint(0)),
        (&whole[..whole.len() - 4], LinkError::Fingerprint(60)),
    ] {
        assert_eq!(text.parse::<Link>(), Err(error), "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn whatever_parses_prints_as_itself(rest in "[a-z0-9\\[\\]:/#._ é-]{0,24}") {
        if let Ok(link) = format!("brink://{rest}").parse::<Link>() {
            prop_assert_eq!(link.to_string().parse(), Ok(link));
        }
    }

    #[test]
    fn whatever_parses_for_the_web_prints_as_itself(rest in "[a-z0-9\\[\\]:/#._ é?%@-]{0,24}") {
        if let Ok(link) = format!("https://{rest}").parse::<Link>() {
            prop_assert_eq!(link.web_url().parse(), Ok(link));
        }
    }
}

const SITE: &str = "https://someone.example/brink/";

fn relayed(relay: &str) -> Link {
    Link::through(&relay.parse().unwrap(), Fingerprint([0xab; 32]))
}

#[test]
fn a_link_through_a_relay_reads_back_in_both_forms() {
    for relay in ["relay.example.", " HTTPS://relay.example:8443/", "http://[2001:db8::7]:3340"] {
        for link in [relayed(relay), relayed(relay).to_table(full().table.unwrap())] {
            assert_eq!(link.relay(), relay.parse().ok());
            let page = link.on_page(SITE).unwrap();
            assert_eq!(link.on_page(&format!("{SITE}join.html")).unwrap(), page);
            let passed_on = [page.replace('#', "?from=chat#"), page.replace('#', "%23")];
            for form in [link.to_string(), page].into_iter().chain(passed_on) {
                let pasted = format!("See https://other.example and (<{form}>).");
                assert_eq!(pasted.parse(), Ok(link.clone()), "{pasted}");
                assert_eq!(pasted.to_uppercase().parse(), Ok(link.clone()));
            }
        }
    }
    assert_eq!((full().relay(), full().on_page(SITE)), (None, None));
}

#[test]
fn a_link_through_a_relay_that_is_cut_short_is_refused_or_names_the_same_server() {
    let server = relayed("relay.example");
    let link = server.to_table(full().table.unwrap());
    for (form, from) in [(link.to_string(), "/relay/"), (link.on_page(SITE).unwrap(), "#")] {
        for length in form.rfind(from).unwrap() + 2..form.len() {
            match form[..length].parse::<Link>() {
                Ok(read) => assert_eq!(read, server),
                Err(error) => assert!(error.to_string().contains("cut short"), "{error}"),
            }
        }
    }
}

#[test]
fn a_relay_has_no_path_user_or_other_scheme() {
    for text in ["", "https://", "https://a.example/relay", "me@a.example", "ws://a.example", "a b"]
    {
        assert!(text.parse::<brink_protocol::Relay>().is_err(), "{text}");
    }
}
