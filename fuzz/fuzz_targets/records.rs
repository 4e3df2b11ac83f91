//! Any file is refused, or is a game whose every frame can be asked what a client asks of it.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(record) = brink_rules::open_record(text) else { return };
    let rules = brink_rules::by_id(&record.table.game).unwrap();
    for frame in &record.frames {
        rules.guidance(&frame.view, &[]).unwrap();
        rules.choices(&frame.view, &[]).unwrap();
    }
});
