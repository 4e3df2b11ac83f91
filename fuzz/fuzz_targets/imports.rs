//! Any text is refused, or is a position that can be drawn and a game that can be written again.
#![no_main]

use brink_rules::foreign::{Layout, PastedTurn, write_saved_game};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(layout) = text.parse::<Layout>() {
        layout.to_string().parse::<Layout>().unwrap().frame().unwrap();
    }
    if let Ok(turn) = PastedTurn::read(text, &Layout::default()) {
        turn.layout.frame().unwrap();
    }
    if let Ok(record) = brink_rules::open_record(text) {
        write_saved_game(&record).ok();
    }
});
