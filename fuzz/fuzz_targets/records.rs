//! Any file is refused, or is a game whose every frame can be asked what a client asks of it.
#![no_main]

use brink_protocol::Record;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(record) = Record::from_json(text) else { return };
    let Ok(rules) = brink_rules::by_id(&record.table.game) else { return };
    for view in record.frames.iter().filter_map(|frame| rules.unpack(&frame.view).ok()) {
        rules.guidance(&view, &[]).unwrap();
        rules.choices(&view, &[]).unwrap();
    }
});
