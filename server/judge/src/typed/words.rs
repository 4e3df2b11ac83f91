//! A typed line as a row of words, with readers for the parts that orders are made of.

use brink_maps::{Coast, Map, Place, PowerId, ProvinceId, Unit, UnitKind};

use super::names::{Named, longest_matches, near};
use super::{ParseError, Readings};

/// Longer words are cut to this, so that an error never echoes a whole paste.
const LONGEST_WORD: usize = 32;

/// A cursor over a line. Words are lower case, digits are words of their own (`NM2` is `nm`,
/// `2`), every dash or arrow is `-`, a run of `!` is one word, and other punctuation is dropped.
/// A game builds its own verbs from these readers; clone the cursor to look ahead.
#[derive(Debug, Clone)]
pub struct Words<'a> {
    map: &'a Map,
    words: Vec<String>,
    next: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Digit,
    Dash,
    Bang,
    Gap,
}

fn class(c: char) -> Class {
    match c {
        '-' | '‐'..='―' | '−' | '>' | '=' | '→' | '⇒' | '⟶' | '➔' | '➜' => {
            Class::Dash
        }
        '!' => Class::Bang,
        c if c.is_ascii_digit() => Class::Digit,
        c if c.is_alphabetic() => Class::Letter,
        _ => Class::Gap,
    }
}

fn split(text: &str) -> Vec<String> {
    let text: Vec<char> = text.to_lowercase().chars().filter(|c| !"'’".contains(*c)).collect();
    let mut words = Vec::new();
    let mut after_coast_mark = false;
    for run in text.chunk_by(|&a, &b| class(a) == class(b)) {
        let word: String = run.iter().take(LONGEST_WORD).collect();
        match class(run[0]) {
            Class::Gap => {}
            Class::Dash => words.push("-".into()),
            Class::Bang => words.push("!".into()),
            // `spa/s` is a coast, where a bare `s` would be a support.
            _ if after_coast_mark && ["n", "s", "e", "w"].contains(&&*word) => {
                words.push(word + "c")
            }
            _ => words.push(word),
        }
        after_coast_mark = matches!(run.last(), Some('/' | '('));
    }
    words
}

impl<'a> Words<'a> {
    /// A leading `France:` is skipped.
    pub fn new(map: &'a Map, text: &str) -> Self {
        let labelled =
            text.split_once(':').filter(|(name, _)| map.power_named(name.trim()).is_some());
        Self { map, words: split(labelled.map_or(text, |(_, order)| order)), next: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.next == self.words.len()
    }

    /// Takes the next word if it is one of these.
    pub fn take(&mut self, choices: &[&str]) -> bool {
        let found = self.words.get(self.next).is_some_and(|word| choices.contains(&word.as_str()));
        self.next += usize::from(found);
        found
    }

    /// Takes `-`, `to`, `moves to` and the like.
    pub fn take_arrow(&mut self) -> bool {
        let verb = self.take(&["m", "move", "moves"]);
        self.take(&["-", "to", "into"]) || verb
    }

    /// Takes a whole number. One that is too large reads as the largest.
    pub fn take_number(&mut self) -> Option<u32> {
        let word = self
            .words
            .get(self.next)
            .filter(|word| word.starts_with(|c| class(c) == Class::Digit))?;
        self.next += 1;
        Some(word.parse().unwrap_or(u32::MAX))
    }

    /// Takes a unit's letter or noun.
    pub fn take_kind(&mut self) -> Option<UnitKind> {
        UnitKind::ALL
            .into_iter()
            .find(|kind| self.take(&[&kind.letter().to_lowercase(), kind.name()]))
    }

    /// The error for finding the next word where something else should be.
    pub fn expected(&self, expected: &'static str) -> ParseError {
        ParseError::Expected { expected, found: self.words.get(self.next).cloned() }
    }

    /// Fails if any word is left.
    pub fn finish(&self) -> Result<(), ParseError> {
        if self.is_done() { Ok(()) } else { Err(self.expected("the end of the order")) }
    }

    /// Reads a province by its id, name, alias or first letters, and then its coast if any.
    pub fn place(&mut self) -> Result<Readings<Place>, ParseError> {
        let map = self.map;
        let names = map.provinces().iter().map(|province| {
            let spellings = [province.name.clone(), province.id.to_string()];
            Named { value: province.id, spellings: [&spellings, &*province.aliases].concat() }
        });
        self.take(&["the"]);
        let label = |&id: &ProvinceId| format!("{} ({id})", map[id].name);
        // `tyr` may be the sea to a fleet, but `rom` is never Rumania just because Rome is illegal.
        let rivals =
            |exact: ProvinceId, other: ProvinceId| map[exact].is_water() != map[other].is_water();
        let provinces =
            self.name(("province", "a province"), &names.collect::<Vec<_>>(), label, rivals)?;
        let coast = self.take_coast();
        Ok(provinces.map(|province| Place { province, coast }))
    }

    /// Reads a power by its name, adjective, id or first letters.
    pub fn power(&mut self) -> Result<Readings<PowerId>, ParseError> {
        let map = self.map;
        let names = map.powers().iter().map(|power| {
            let spellings = [&power.name, &power.key, &power.adjective, &power.id.to_string()];
            Named { value: power.id, spellings: spellings.map(String::clone).into() }
        });
        let label = |&id: &PowerId| map[id].name.clone();
        self.name(("power", "a power"), &names.collect::<Vec<_>>(), label, |_, _| false)
    }

    /// Reads a unit such as `A par`, `German fleet in Kiel` or `par`. With no letter it is
    /// guessed from the terrain, since checks go by the province alone.
    pub fn unit(&mut self) -> Result<Readings<Unit>, ParseError> {
        let mut ahead = self.clone();
        if ahead.power().is_ok() && ahead.clone().take_kind().is_some() && !ahead.take(&["m"]) {
            *self = ahead;
        }
        let kind = self.take_kind();
        self.take(&["in", "at"]);
        let map = self.map;
        Ok(self.place()?.map(|place| {
            let on_land = map[place.province].admits(UnitKind::Army) && place.coast.is_none();
            Unit::new(kind.unwrap_or(if on_land { UnitKind::Army } else { UnitKind::Fleet }), place)
        }))
    }

    fn take_coast(&mut self) -> Option<Coast> {
        Coast::ALL.into_iter().find(|coast| {
            let compass = coast.name().trim_end_matches(" coast");
            let found = self.take(&[coast.code(), compass]);
            if found {
                self.take(&["coast"]);
            }
            found
        })
    }

    /// Beside an exact match, an abbreviation counts only if it `rivals` that one.
    fn name<T: Copy>(
        &mut self,
        (what, a_what): (&'static str, &'static str),
        names: &[Named<T>],
        label: impl Fn(&T) -> String,
        rivals: impl Fn(T, T) -> bool,
    ) -> Result<Readings<T>, ParseError> {
        let rest = &self.words[self.next..];
        let first = rest.first().filter(|word| word.starts_with(char::is_alphabetic));
        let word = first.ok_or_else(|| self.expected(a_what))?;
        let (mut matches, used) = longest_matches(names, rest);
        if let Some(&(exact, _)) = matches.iter().find(|(_, is_exact)| *is_exact) {
            matches.retain(|&(other, is_exact)| is_exact || rivals(exact, other));
        }
        if matches.is_empty() {
            return Err(ParseError::UnknownName {
                what,
                word: word.clone(),
                near: near(names, word),
            });
        }
        self.next += used;
        Ok(Readings::of(&rest[..used].join(" "), matches, label))
    }
}
