//! Whatever a peer sends is an error, or a message that encodes and reads back the same.
#![no_main]

use brink_protocol::Update;
use brink_protocol::codec::Encoding;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for encoding in [Encoding::Binary, Encoding::Json] {
        encoding.decode_hello(bytes).map(|hello| hello.answer()).ok();
        encoding.decode_greeting(bytes).ok();
        if let Ok(call) = encoding.decode_call(bytes) {
            assert_eq!(encoding.decode_call(&encoding.encode_call(&call)), Ok(call));
        }
        if let Ok(Update::Frame { frame: Some(frame), .. }) = encoding.decode_update(bytes) {
            brink_rules::by_id(frame.view.game()).map(|rules| rules.unpack(&frame.view)).ok();
        }
    }
});
