//! `brink-server judge`: adjudicates a file of cases.

use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Context;
use brink_protocol::Options;
use brink_rules::cases::Judge;
use serde_json::value::RawValue;

#[derive(clap::Args)]
pub struct Args {
    /// The game whose rules apply
    #[arg(long, value_name = "R", default_value = "standard")]
    rules: String,
    /// An option of the game, such as rulebook=1971
    #[arg(long = "option", value_name = "K=V")]
    options: Vec<String>,
    /// Also print the number of movement phases and the time that they took, on standard error
    #[arg(long)]
    stats: bool,
    /// Cases in JSON, one a line; - is standard input
    file: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut judge = Judge::new(brink_rules::by_id(&args.rules)?, &Options::parse(&args.options)?)?;
    let text = read(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    let (start, cases) = (Instant::now(), split(&text));
    anyhow::ensure!(!cases.is_empty(), "{} holds no cases", args.file.display());
    let (mut out, mut failures) = (BufWriter::new(std::io::stdout().lock()), 0);
    for (line, case) in &cases {
        match judge.play(case, &|| start.elapsed()) {
            Ok(played) => writeln!(out, "{played}")?,
            Err(error) => {
                eprintln!("line {line}: {error}");
                failures += 1;
            }
        }
    }
    out.flush()?;
    if args.stats {
        let stats = judge.stats();
        let (phases, seconds) = (stats.movement_phases, stats.adjudication.as_secs_f64());
        eprintln!(r#"{{"movement_phases":{phases},"adjudication_seconds":{seconds}}}"#);
    }
    anyhow::ensure!(failures == 0, "{failures} of {} cases could not be played", cases.len());
    Ok(())
}

/// UTF-8, or the UTF-16 that Windows shells write. A stray byte spoils only its own case.
fn read(path: &Path) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        std::io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes = std::fs::read(path)?;
    }
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes[..] {
        [0xff, 0xfe, ..] | [b'{', 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, b'{', ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    Ok(text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n"))
}

/// Each case, with the number of its first line. A file that is sound JSON throughout may also
/// spread its cases over lines, or hold them in an array.
fn split(text: &str) -> Vec<(usize, &str)> {
    let stream = || serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().collect();
    let Ok(values) = serde_json::from_str::<Vec<&RawValue>>(text).or_else(|_| stream()) else {
        let is_case = |line: &str| {
            let line = line.trim();
            !line.is_empty() && !["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
        };
        return (1..).zip(text.lines()).filter(|(_, line)| is_case(line)).collect();
    };
    let (mut line, mut counted) = (1, 0);
    let numbered = values.into_iter().map(RawValue::get).map(|case| {
        let offset = case.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..offset].matches('\n').count();
        counted = offset;
        (line, case)
    });
    numbered.collect()
}
