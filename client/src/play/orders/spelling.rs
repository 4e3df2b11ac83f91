//! The legal order that a bad line was most likely meant to be.

use brink_maps::Map;
use brink_rules::Choice;

/// How alike a word must be to a province's name to stand for it, from 0 to 1.
const ALIKE: f64 = 0.7;
/// How many slips of a finger may part a line from its suggestion.
const MOST_SLIPS: usize = 2;

pub(crate) fn suggest<'a>(map: &Map, line: &str, choices: &'a [Choice<String>]) -> Option<&'a str> {
    let typed = skeleton(&with_ids(map, &line.chars().take(120).collect::<String>()));
    let near = choices.iter().map(|choice| {
        (strsim::damerau_levenshtein(&typed, &skeleton(&choice.order)), choice.order.as_str())
    });
    let most = MOST_SLIPS.min(typed.len() / 3);
    near.filter(|&(slips, _)| slips <= most).min_by_key(|&(slips, _)| slips).map(|(_, order)| order)
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// The line with each name of a province, even a misspelt one, turned into its id.
fn with_ids(map: &Map, line: &str) -> String {
    let names = map.provinces().iter().map(|province| (words(&province.name), province.id));
    let (names, typed) = (names.collect::<Vec<_>>(), words(line));
    let (mut rest, mut spelled) = (typed.as_slice(), Vec::new());
    while let Some(word) = rest.first() {
        let matches = names.iter().filter_map(|(name, id)| {
            let start = rest.get(..name.len())?.concat();
            let likeness = strsim::normalized_damerau_levenshtein(&start, &name.concat());
            (start.len() > 3 && likeness >= ALIKE).then_some((likeness, name.len(), id))
        });
        let best = matches.max_by(|a, b| a.0.total_cmp(&b.0));
        let (used, word) = best.map_or((1, word.clone()), |(_, used, id)| (used, id.to_string()));
        spelled.push(word);
        rest = &rest[used..];
    }
    spelled.join(" ")
}

/// An order without what people spell in many ways or leave out.
fn skeleton(order: &str) -> String {
    const IDLE: [&str; 12] =
        ["a", "f", "w", "army", "fleet", "wing", "to", "into", "in", "move", "moves", "the"];
    let short = |word: String| {
        let is_it = |verb: &&str| strsim::normalized_damerau_levenshtein(verb, &word) >= 0.6;
        let verb = ["support", "convoy", "hold", "retreat", "disband"].into_iter().find(is_it);
        verb.filter(|_| word.len() > 3).map_or(word.clone(), |verb| verb[..1].to_owned())
    };
    words(order).into_iter().filter(|word| !IDLE.contains(&word.as_str())).map(short).collect()
}
