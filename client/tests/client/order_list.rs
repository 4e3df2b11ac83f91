//! `brink orders`, on lists as people save them.

use std::process::Command;

use brink_rules::cases::Judge;

use crate::samples;

const LIST: &str = "A par - bur\nA mar S A par - bur\nF bre - mao\n";

/// Standard output if all went well, or else standard error.
fn read(bytes: &[u8]) -> Result<String, String> {
    read_as("france", bytes)
}

fn read_as(seat: &str, bytes: &[u8]) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_brink"));
    let output = command.args(["orders", "--seat", seat]).arg(file.path()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_list_saved_another_way_gives_the_same_orders() {
    let each = |dress: fn(&str) -> String| LIST.lines().map(dress).collect::<Vec<_>>().join("\n");
    let texts = [
        LIST.to_uppercase(),
        LIST.to_lowercase(),
        LIST.replace('\n', "\r\n"),
        LIST.replace('\n', "\r"),
        LIST.replace('\n', "\n\n \t\n"),
        LIST.replace(' ', "\u{a0}"),
        LIST.replace(' ', "\t"),
        LIST.replace('-', "–"),
        format!("\u{feff}{LIST}"),
        format!("France, Spring 1901\n=====\n{LIST}\u{1a}"),
        format!("```\n{LIST}```"),
        each(|line| format!("\"{line}\",,")),
        each(|line| format!("> * {line}  ")),
    ];
    let wide = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{LIST}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let encoded = [wide(u16::to_le_bytes), wide(u16::to_be_bytes)];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(read(&bytes).as_deref(), Ok(LIST), "{:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_list_that_cannot_be_read_names_the_line_and_the_cause() {
    let fault = read(b"F bre H\r\n\r\nA par - Burgandy\r\n").unwrap_err();
    assert!(fault.contains("line 3") && fault.contains("(try A par - bur)"), "{fault}");
    assert!(read(b"Spring 1901\n").unwrap_err().contains("holds no orders"));
}

#[test]
fn every_sample_from_another_site_is_read() {
    for (text, seat, orders) in samples::pastes() {
        let expected = orders.iter().map(|order| format!("{order}\n"));
        assert_eq!(read_as(&seat, text.as_bytes()), Ok(expected.collect()), "{text}");
    }
    let mut judge = Judge::new(brink_rules::GAMES[0], &Default::default()).unwrap();
    for case in samples::read("typed-cases.jsonl") {
        let played = judge.play(&case.to_string(), &Default::default).unwrap();
        let played: serde_json::Value = serde_json::from_str(&played).unwrap();
        assert_eq!(played["steps"][0]["units"], case["steps"][0]["expect"]["units"], "{played}");
    }
}
