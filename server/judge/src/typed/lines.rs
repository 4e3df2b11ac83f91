//! Splits a pasted list into its orders.

use brink_maps::{Map, PowerId};

use super::headings::{self, Heading};
use super::words::{Words, label};

const BULLETS: &[char] = &['-', '*', '+', '•', '‣', '◦', '·', '–', '—', '>'];
/// With its result, in bytes.
const LONGEST_ORDER: usize = 200;
/// How a result says that a unit had no order.
const SILENCES: &[&str] =
    &["no move received", "no moves received", "no order", "no valid order", "unordered"];

/// One order of a pasted list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pasted<'a> {
    /// From 1.
    pub line: usize,
    pub text: &'a str,
    /// Whose the list says that it is, by a label or a heading.
    pub power: Option<PowerId>,
    /// It says only that a unit had no order.
    pub is_silence: bool,
    /// The season and year of the last heading that had them.
    pub phase: Option<brink_maps::Phase>,
}

/// The orders in a pasted list: one a line, or between semicolons or commas. Byte-order marks,
/// bullets, numbering, blank lines and headings are left out.
pub fn pasted<'a>(map: &Map, text: &'a str) -> Vec<Pasted<'a>> {
    let (mut orders, mut section) = (Vec::new(), Heading::default());
    for (line, whole) in (1..).zip(text.lines()) {
        let mut labelled = None;
        for part in whole.split([';', '\r']).map(without_bullet) {
            let (heading, rest) = headings::split(map, part);
            if let Some(Heading { power, phase }) = heading.filter(|it| *it != Heading::default()) {
                let kept = section.power.filter(|_| phase.is_none());
                section = Heading { power: power.or(kept), phase: phase.or(section.phase) };
            }
            for text in between_commas(map, rest) {
                labelled = label(map, text).map(|(power, _)| power).or(labelled);
                let (lower, power) = (text.to_lowercase(), labelled.or(section.power));
                let is_silence = SILENCES.iter().any(|words| lower.contains(words));
                orders.push(Pasted { line, text, power, is_silence, phase: section.phase });
            }
        }
    }
    orders
}

/// Everyone's orders in a pasted list, each with its line number from 1.
pub fn order_lines<'a>(map: &Map, text: &'a str) -> Vec<(usize, &'a str)> {
    let orders = pasted(map, text).into_iter().filter(|it| !it.is_silence);
    orders.map(|it| (it.line, it.text)).collect()
}

/// The orders that a list does not give to other powers than `own`, and a note of what it passed
/// over. `is_legal` rescues an order from under a mistaken heading.
pub fn own_lines<'a>(
    map: &Map,
    text: &'a str,
    own: &[PowerId],
    is_legal: impl Fn(&str) -> bool,
) -> (Vec<(usize, &'a str)>, Option<String>) {
    let (mut orders, mut others, mut silences) = (Vec::new(), Vec::new(), 0);
    let all = pasted(map, text);
    let is_named = all.iter().any(|it| it.power.is_some_and(|power| own.contains(&power)));
    for Pasted { line, text, power, is_silence, .. } in all {
        match power.filter(|power| !own.contains(power)) {
            Some(power) if is_named || !is_legal(text) => others.push(map[power].name.as_str()),
            _ if is_silence => silences += 1,
            _ => orders.push((line, text)),
        }
    }
    others.sort_unstable();
    others.dedup();
    let others = match others.len() {
        0 => None,
        1..=super::MOST_LISTED => Some(format!("the orders of {}", others.join(", "))),
        many => Some(format!("the orders of {many} other powers")),
    };
    let silences = match silences {
        0 => None,
        1 => Some("a line that gives no order".to_owned()),
        many => Some(format!("{many} lines that give no order")),
    };
    let passed: Vec<String> = others.into_iter().chain(silences).collect();
    (orders, (!passed.is_empty()).then(|| format!("Passed over {}.", passed.join(", and "))))
}

/// A comma parts two orders only where a whole one stands beside it, since some orders hold lists.
fn between_commas<'a>(map: &Map, text: &'a str) -> Vec<&'a str> {
    let is_order = |text| {
        let mut words = Words::new(map, text);
        words.order().is_ok() && words.finish().is_ok()
    };
    let begins_one = |text| {
        let mut words = Words::new(map, text);
        words.take_kind().is_some() && !words.is_done()
    };
    let (mut orders, mut start, mut at) = (Vec::new(), 0, 0);
    for part in text.split(',') {
        let follows_one = || at - start <= LONGEST_ORDER && is_order(&text[start..at]);
        if at > 0 && (is_order(part) || (begins_one(part) && follows_one())) {
            orders.push(text[start..at - 1].trim());
            start = at;
        }
        at += part.len() + 1;
    }
    orders.push(text[start..].trim());
    orders.retain(|order| order.contains(char::is_alphanumeric));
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
