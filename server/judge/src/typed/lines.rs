//! Splits a pasted list into its orders.

use brink_maps::{Map, Phase};

const BULLETS: &[char] = &['-', '*', '+', '•', '‣', '◦', '·', '–', '—', '>'];
const HEADING_WORDS: &[&str] = &[
    "spring",
    "summer",
    "fall",
    "autumn",
    "winter",
    "orders",
    "moves",
    "movement",
    "retreats",
    "builds",
    "adjustments",
    "phase",
    "for",
    "my",
    "of",
    "version",
    "v",
];

/// The orders in a pasted list, one a line or between semicolons, each with its line number
/// from 1. Byte-order marks, bullets, numbering, blank lines and headings are left out.
pub fn order_lines<'a>(map: &Map, text: &'a str) -> Vec<(usize, &'a str)> {
    let mut orders = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let parts = line.split([';', '\r']).map(without_bullet);
        orders.extend(parts.filter(|part| !is_heading(map, part)).map(|order| (number, order)));
    }
    orders
}

fn without_bullet(line: &str) -> &str {
    let blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let line = line.trim_matches(blank).trim_start_matches(|c| blank(c) || BULLETS.contains(&c));
    let after_digits =
        line.trim_start_matches('(').trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = after_digits.strip_prefix(['.', ')', ':']).filter(|_| after_digits != line);
    numbered.unwrap_or(line).trim_start()
}

/// A line of nothing but a phase, a year, a power and words such as "orders". Anything else is
/// kept, so that a mistyped order is reported and never dropped.
fn is_heading(map: &Map, line: &str) -> bool {
    let names_power = |word: &str| {
        let mut names = map.powers().iter().flat_map(|power| [&power.name, &power.adjective]);
        names.any(|name| name.to_lowercase().split(' ').any(|part| part == word))
    };
    let is_date = |word: &str| {
        word.to_uppercase().parse::<Phase>().is_ok()
            || word.trim_start_matches(['s', 'f', 'w', 'v']).parse::<u16>().is_ok()
    };
    let plain = line.to_lowercase().replace("'s", "");
    let mut words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    line.starts_with('#')
        || words.all(|word| HEADING_WORDS.contains(&word) || is_date(word) || names_power(word))
}
