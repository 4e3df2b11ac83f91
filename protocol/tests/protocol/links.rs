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
                let pasted = wrapping.replace('@', &link.to_string());
                assert_eq!(pasted.parse(), Ok(link.clone()), "{pasted}");
                assert_eq!(pasted.to_uppercase().parse(), Ok(link.clone()));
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
fn a_broken_link_says_which_part_is_wrong() {
    let whole = full().to_string();
    for (text, error) in [
        ("https://play.example", LinkError::Scheme),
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
}
