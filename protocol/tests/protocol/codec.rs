use brink_protocol::codec::{CodecError, Encoding};
use brink_protocol::{Call, DecisionId, Greeting, Hello, Request, TableId, Update, Uuid};
use proptest::prelude::*;

#[test]
fn the_first_messages_are_frozen() {
    let hello = Hello { min_version: 1, max_version: 2 };
    assert_eq!(Encoding::Binary.encode_hello(hello), b"BRNK\x01\x02");
    assert_eq!(Encoding::Json.encode_hello(hello), br#"{"min_version":1,"max_version":2}"#);
    assert_eq!(Encoding::Binary.encode_greeting(&Greeting::Welcome { version: 1 }), [0, 1]);
    assert_eq!(
        Encoding::Binary.encode_greeting(&Greeting::Refused { reason: "no".into() }),
        b"\x01\x02no"
    );
    assert!(
        Encoding::Binary
            .decode_hello(b"GET / HTTP/1.1")
            .unwrap_err()
            .to_string()
            .contains("hello first")
    );
}

#[test]
fn a_newer_servers_kinds_are_told_apart_from_damage() {
    let unknown = Err(CodecError::UnknownKind { id: None });
    assert_eq!(Encoding::Binary.decode_update(&[200, 1, 2, 3]), unknown);
    assert_eq!(Encoding::Json.decode_update(br#"{"weather":{"rain":true}}"#), unknown);
    assert!(matches!(Encoding::Binary.decode_update(&[4, 9]), Err(CodecError::Malformed(_))));
    assert!(matches!(
        Encoding::Json.decode_update(br#"{"notice":{}}"#),
        Err(CodecError::Malformed(_))
    ));
}

#[test]
fn a_game_that_this_version_does_not_know_still_decodes() {
    let json = r#"{"frame":{"table":"0123456789","frame":{"step":0,"at":0,"viewer":"public","phase":"1","title":"",
        "phases_played":0,"over":false,"view":{"game":"chess","data":{"e4":"pawn"}},"report":{"title":"","lines":[]}}}}"#;
    let Ok(Update::Frame { frame: Some(frame), .. }) =
        Encoding::Json.decode_update(json.as_bytes())
    else {
        panic!()
    };
    assert_eq!(frame.view.game(), "chess");
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn a_call_reads_back_and_a_damaged_one_is_an_error_or_another_call(orders in any::<Vec<String>>(), at: prop::sample::Index, byte: u8) {
        let request = Request::Submit { decision: DecisionId(7), orders, ready: true };
        let call = Call { id: Uuid::max(), table: Some(TableId::derive(b"t")), request };
        for encoding in [Encoding::Binary, Encoding::Json] {
            let mut bytes = encoding.encode_call(&call);
            prop_assert_eq!(encoding.decode_call(&bytes), Ok(call.clone()));
            let at = at.index(bytes.len());
            prop_assert!(encoding.decode_call(&bytes[..at]).is_err());
            bytes[at] = byte;
            if let Ok(other) = encoding.decode_call(&bytes) {
                prop_assert_eq!(encoding.decode_call(&encoding.encode_call(&other)), Ok(other));
            }
        }
    }
}
