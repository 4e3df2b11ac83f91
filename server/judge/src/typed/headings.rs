//! The lines of a pasted list that are no orders. Anything doubtful is kept as an order, so that a
//! mistyped one is reported and never dropped.

use brink_maps::{Map, Phase, PowerId};

use super::words::Words;

#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "spring", "summer", "fall", "autumn", "winter", "order", "orders", "moves", "movement", "retreat",
    "retreats", "builds", "adjustment", "adjustments", "unit", "placement", "diplomacy", "results",
    "phase", "large", "map", "for", "my", "of", "version", "v", "hungary",
];
/// How a judge's remarks begin.
const REMARKS: &[&str] =
    &["#", "the following units", "the next phase", "the deadline for", "signoff"];
/// Before the date there may be this many words of a game's name.
const NAME_WORDS: usize = 6;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Heading {
    pub power: Option<PowerId>,
    pub phase: Option<Phase>,
}

/// The heading that a line is or begins with, and the rest of it.
pub(super) fn split<'a>(map: &Map, line: &'a str) -> (Option<Heading>, &'a str) {
    if let Some(heading) = read(map, line) {
        return (Some(heading), "");
    }
    let command = line.strip_prefix(['.', '!', '/']).and_then(|it| it.split_once(' '));
    let dated = |(head, rest)| Some((read(map, head).filter(|it| it.phase.is_some())?, rest));
    match (command, line.split_once(':').and_then(dated)) {
        (Some(("order" | "orders", rest)), _) => (None, rest),
        (_, Some((heading, rest))) => (Some(heading), rest),
        _ => (None, line),
    }
}

fn read(map: &Map, line: &str) -> Option<Heading> {
    let plain = line.to_lowercase().replace("'s", "").replace("’s", "");
    if REMARKS.iter().any(|remark| plain.starts_with(remark)) {
        return Some(Heading::default());
    }
    // A judge ends its heading with the game's name in brackets.
    let bare =
        plain.split_once('(').map(|(head, _)| words_of(head)).filter(|it| date(it).is_some());
    let words = bare.unwrap_or_else(|| words_of(&plain));
    let dated = date(&words);
    let is_no_order =
        || Words::new(map, line).order().is_err() && Words::new(map, line).take_kind().is_none();
    let is_named = dated.filter(|&(at, _)| at <= NAME_WORDS && is_no_order());
    let names = || map.powers().iter().flat_map(|it| [(it.id, &it.name), (it.id, &it.adjective)]);
    let is_filler = |word: &&str| {
        FILLERS.contains(word)
            || word.to_uppercase().parse::<Phase>().is_ok()
            || word.trim_start_matches(['s', 'f', 'w', 'v']).parse::<u16>().is_ok()
            || names().any(|(_, name)| words_of(&name.to_lowercase()).contains(word))
    };
    words[is_named.map_or(0, |(at, _)| at)..].iter().all(is_filler).then_some(())?;
    let is_there = |name: &str| {
        let name = name.to_lowercase();
        let name = words_of(&name);
        words.windows(name.len().max(1)).any(|some| some == name)
    };
    let power = names().filter(|(_, name)| is_there(name)).max_by_key(|(_, name)| name.len());
    Some(Heading { power: power.map(|(id, _)| id), phase: dated.map(|(_, phase)| phase) })
}

fn words_of(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// `Spring 1901`, `Fall of 1901` or `S1901M`, and at which word it begins.
fn date(words: &[&str]) -> Option<(usize, Phase)> {
    words.iter().enumerate().find_map(|(at, word)| {
        let season = match *word {
            "spring" => Phase::spring,
            "fall" | "autumn" => Phase::fall,
            "winter" => Phase::winter,
            _ => return Some((at, word.to_uppercase().parse().ok()?)),
        };
        let year = words[at + 1..].iter().take(2).find_map(|word| word.parse().ok())?;
        Some((at, season(year)))
    })
}
