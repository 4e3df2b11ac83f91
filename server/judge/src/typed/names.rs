//! Matches typed words against the names of provinces and powers.

use std::borrow::Cow;
use std::sync::OnceLock;

use brink_maps::{Map, PowerId, ProvinceId};

use super::tokens::Tokens;

/// The shortest abbreviation of a name's first word.
const SHORTEST: usize = 3;

/// A word with more slips than this gets no suggestion, so few names are ever compared with it.
const MOST_SLIPS: usize = 2;

/// A map's names, indexed so that reading a word costs much the same on any map.
#[derive(Debug, Clone)]
pub(super) struct MapNames {
    pub provinces: Names<ProvinceId>,
    pub powers: Names<PowerId>,
}

impl MapNames {
    /// Those of a built-in map are indexed once.
    pub fn of(map: &Map) -> Cow<'static, Self> {
        static BUILT_IN: [(&str, OnceLock<MapNames>); 2] =
            [("europe", OnceLock::new()), ("world", OnceLock::new())];
        let is_built_in = brink_maps::by_id(map.id()).is_some_and(|it| std::ptr::eq(it, map));
        match BUILT_IN.iter().find(|(id, _)| is_built_in && *id == map.id()) {
            Some((_, names)) => Cow::Borrowed(names.get_or_init(|| Self::new(map))),
            None => Cow::Owned(Self::new(map)),
        }
    }

    fn new(map: &Map) -> Self {
        let provinces = map.provinces().iter().map(|province| {
            let (id, name) = (province.id, province.name.clone());
            let spellings = [&[name.clone(), id.to_string()], &*province.aliases].concat();
            (Named { value: id, label: format!("{name} ({id})"), name }, spellings)
        });
        let powers = map.powers().iter().map(|power| {
            let (id, name) = (power.id, power.name.clone());
            let spellings =
                [&name, &power.key, &power.adjective, &id.to_string()].map(String::clone);
            (Named { value: id, label: name.clone(), name }, spellings.into())
        });
        Self { provinces: Names::new(provinces), powers: Names::new(powers) }
    }
}

/// Something that can be named.
#[derive(Debug, Clone)]
pub(super) struct Named<T> {
    pub value: T,
    name: String,
    /// Tells it from others that an abbreviation could mean.
    pub label: String,
}

#[derive(Debug, Clone)]
pub(super) struct Names<T> {
    named: Vec<Named<T>>,
    /// Each spelling as words, with whose it is, sorted by its first word.
    phrases: Vec<(Vec<String>, usize)>,
    /// Each spelling whole, sorted by its length.
    spellings: Vec<(Outline, String, usize)>,
}

/// Enough of a word to show, in a few instructions, that it is far from another.
#[derive(Debug, Clone, Copy)]
struct Outline {
    length: usize,
    letters: u32,
}

impl Outline {
    fn of(word: &str) -> Self {
        let letters = word.chars().fold(0, |set, letter| set | 1 << (u32::from(letter) % 32));
        Self { length: word.chars().count(), letters }
    }

    /// One slip brings in at most one new letter, and takes away at most one.
    fn is_within(self, slips: usize, other: Self) -> bool {
        let is_few =
            |letters: u32| (0..slips).fold(letters, |set, _| set & set.wrapping_sub(1)) == 0;
        is_few(self.letters & !other.letters) && is_few(other.letters & !self.letters)
    }
}

impl<T> Names<T> {
    fn new(all: impl Iterator<Item = (Named<T>, Vec<String>)>) -> Self {
        let (mut named, mut phrases, mut spellings) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (one, its_spellings)) in all.enumerate() {
            named.push(one);
            for spelling in its_spellings.iter().map(|spelling| spelling.to_lowercase()) {
                let plain = spelling.replace(['\'', '’'], "");
                let parts = plain.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
                phrases.push((parts.map(String::from).collect::<Vec<_>>(), index));
                spellings.push((Outline::of(&spelling), spelling, index));
            }
        }
        phrases.retain(|(parts, _)| !parts.is_empty());
        phrases.sort();
        phrases.dedup();
        spellings.sort_by_key(|(outline, ..)| outline.length);
        Self { named, phrases, spellings }
    }

    /// Whatever matches the most words from `start` on, in the map's order and with whether each
    /// is exact, and how many words that is.
    pub fn longest_matches(&self, words: &Tokens, start: usize) -> (Vec<(&Named<T>, bool)>, usize) {
        let Some(first) = words.get(start) else { return (Vec::new(), 0) };
        let from = self.phrases.partition_point(|(parts, _)| parts[0].as_str() < first);
        let candidates =
            self.phrases[from..].iter().take_while(|(parts, _)| fits(first, &parts[0]));
        let mut matches: Vec<_> =
            candidates.map(|(parts, index)| (*index, matched(parts, words, start))).collect();
        let used = matches.iter().map(|&(_, (used, _))| used).max().unwrap_or(0);
        matches.retain(|&(_, (length, _))| length == used);
        matches.sort_unstable_by_key(|&(index, (_, exact))| (index, !exact));
        matches.dedup_by_key(|&mut (index, _)| index);
        (matches.into_iter().map(|(index, (_, exact))| (&self.named[index], exact)).collect(), used)
    }

    /// Up to three names that a mistyped word is closest to.
    pub fn near(&self, word: &str) -> Vec<String> {
        let outline = Outline::of(word);
        let slips = (outline.length / 3).clamp(1, MOST_SLIPS);
        let from = self.spellings.partition_point(|(it, ..)| it.length + slips < outline.length);
        let mut scored: Vec<(usize, usize)> = self.spellings[from..]
            .iter()
            .take_while(|(it, ..)| it.length <= outline.length + slips)
            .filter(|(it, ..)| it.is_within(slips, outline))
            .map(|(_, spelling, index)| (strsim::osa_distance(word, spelling), *index))
            .filter(|&(distance, _)| distance <= slips)
            .collect();
        scored.sort_unstable();
        scored.dedup();
        let closest = scored.iter().take_while(|(distance, _)| *distance == scored[0].0);
        closest.take(3).map(|&(_, index)| self.named[index].name.clone()).collect()
    }
}

fn fits(word: &str, part: &str) -> bool {
    word == part || word.len() >= SHORTEST && part.starts_with(word)
}

/// How many words a spelling uses up, and whether they spell it in full.
fn matched(parts: &[String], words: &Tokens, start: usize) -> (usize, bool) {
    let (mut used, mut exact) = (0, true);
    for part in parts {
        // A dash inside a name is a hyphen only before a whole word: `mid-atlantic`, not `north-sev`.
        let hyphen = used > 0 && words.get(start + used) == Some("-");
        let next = used + usize::from(hyphen);
        let word =
            words.get(start + next).filter(|word| word == part || !hyphen && fits(word, part));
        let Some(word) = word else { return (used, false) };
        (used, exact) = (next + 1, exact && word == part);
    }
    (used, exact)
}
