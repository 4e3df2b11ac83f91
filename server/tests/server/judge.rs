//! `brink-server judge`, on files as people save them.

use std::process::{Command, Output};

const CASE: &str = r#"{"id":"é","units":{"france":["A par"]},"steps":[{"phase":"S1901M","orders":{"france":["A par - bur"]}}]}"#;

fn judge(file: &[u8]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.jsonl");
    std::fs::write(&path, file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_brink-server"));
    command.args(["judge", "--stats"]).arg(path).output().unwrap()
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_result() {
    let plain = judge(format!("{CASE}\n{CASE}\n").as_bytes());
    assert_eq!(String::from_utf8_lossy(&plain.stdout).matches(r#"["A bur"]"#).count(), 2);
    assert!(plain.stderr.starts_with(br#"{"movement_phases":2,"adjudication_seconds":"#));
    let windows = format!("\u{feff}{CASE}\r\n\r\n{CASE}");
    for file in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        format!("[{CASE},\n{CASE}]").into_bytes(),
        format!("{}\n{CASE}", CASE.replace(',', ",\n  ")).into_bytes(),
        format!("// two cases\n```json\n{CASE}\n{CASE}\n```").into_bytes(),
    ] {
        let output = judge(&file);
        assert!(output.status.success());
        assert_eq!(output.stdout, plain.stdout);
    }
}

#[test]
fn a_bad_line_is_named_and_the_other_cases_still_run() {
    let output = judge(format!("{CASE}\n\n{{\"steps\":[\n{CASE}").as_bytes());
    assert!(!output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), 2);
    assert!(output.stderr.starts_with(b"line 3: steps"));
    assert!(String::from_utf8_lossy(&judge(b"").stderr).contains("holds no cases"));
}
