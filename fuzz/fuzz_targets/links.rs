//! Any text is an error, or a link that prints and reads back the same.
#![no_main]

use brink_protocol::Link;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for text in [text.to_owned(), format!("brink://{text}")] {
        if let Ok(link) = text.parse::<Link>() {
            assert_eq!(link.to_string().parse(), Ok(link));
        }
    }
});
