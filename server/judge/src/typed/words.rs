//! A typed line as a row of words, with readers for the parts that orders are made of.

use std::borrow::Cow;
use std::sync::Arc;

use brink_maps::{Coast, Map, Place, PowerId, ProvinceId, Unit, UnitKind};

use super::names::{MapNames, Names};
use super::tokens::Tokens;
use super::{ParseError, Readings};

/// How other sites begin what they say of an order's result.
#[rustfmt::skip]
const RESULTS: &[&str] = &[
    "succeeds", "succeeded", "success", "successful", "resolved", "ok", "fails", "failed", "fail",
    "failure", "bounce", "bounced", "bounces", "cut", "void", "invalid", "illegal", "nso", "nsu",
    "dislodged", "disrupted", "destroyed", "annihilated", "no convoy", "no matching", "no such",
    "support cut", "support failed", "convoy failed", "convoy path", "convoy disrupted",
];

/// The power in `France: A par H`, and the rest.
pub(super) fn label<'t>(map: &Map, text: &'t str) -> Option<(PowerId, &'t str)> {
    let (name, order) = text.split_once(':')?;
    let name = name.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let dual =
        || map.power_named(name.strip_suffix("hungary")?.trim_end_matches(['-', '–', ' ', '/']));
    Some((map.power_named(&name).or_else(dual)?.id, order))
}

/// A cursor over a line. Words are lower case, digits are words of their own (`NM2` is `nm`,
/// `2`), every dash or arrow is `-`, a run of `!` is one word, and other punctuation is dropped.
/// A game builds its own verbs from these readers; clone the cursor to look ahead.
#[derive(Debug, Clone)]
pub struct Words<'a> {
    pub(super) map: &'a Map,
    line: Arc<Line>,
    next: usize,
}

/// What all the cursors over one line share.
#[derive(Debug)]
struct Line {
    words: Tokens,
    names: Cow<'static, MapNames>,
}

impl<'a> Words<'a> {
    /// A leading `France:` is skipped.
    pub fn new(map: &'a Map, text: &str) -> Self {
        let words = Tokens::split(label(map, text).map_or(text, |(_, order)| order));
        Self { map, line: Arc::new(Line { words, names: MapNames::of(map) }), next: 0 }
    }

    fn peek(&self) -> Option<&str> {
        self.line.words.get(self.next)
    }

    pub fn is_done(&self) -> bool {
        self.peek().is_none()
    }

    /// Takes the next word if it is one of these.
    pub fn take(&mut self, choices: &[&str]) -> bool {
        let found = self.peek().is_some_and(|word| choices.contains(&word));
        self.next += usize::from(found);
        found
    }

    /// Takes all of these words, or none.
    pub(super) fn take_phrase(&mut self, phrase: &str) -> bool {
        let found = self.has_phrase(self.next, phrase);
        self.next += if found { phrase.split(' ').count() } else { 0 };
        found
    }

    fn has_phrase(&self, start: usize, phrase: &str) -> bool {
        (start..).zip(phrase.split(' ')).all(|(at, word)| self.line.words.get(at) == Some(word))
    }

    /// Whether the rest is a result, such as `(*bounce*)` or `-> resolved`.
    pub(super) fn is_at_a_result(&self) -> bool {
        let start = self.next + usize::from(self.peek() == Some("-"));
        self.line.words.get(start).is_some()
            && RESULTS.iter().any(|result| self.has_phrase(start, result))
    }

    /// Takes `-`, `to`, `moves to` and the like.
    pub fn take_arrow(&mut self) -> bool {
        let verb = self.take(&["m", "move", "moves", "moving", "attack", "attacks", "attacking"]);
        self.take(&["-", "to", "into"]) || verb
    }

    /// Takes a whole number. One that is too large reads as the largest.
    pub fn take_number(&mut self) -> Option<u32> {
        let word = self.peek().filter(|word| word.starts_with(|c: char| c.is_ascii_digit()))?;
        let number = word.parse().unwrap_or(u32::MAX);
        self.next += 1;
        Some(number)
    }

    /// Takes a unit's letter or noun.
    pub fn take_kind(&mut self) -> Option<UnitKind> {
        let word = self.peek()?;
        let names =
            |kind: &UnitKind| word.eq_ignore_ascii_case(kind.letter()) || word == kind.name();
        let kind = UnitKind::ALL.into_iter().find(names)?;
        self.next += 1;
        Some(kind)
    }

    /// The error for finding the next word where something else should be.
    pub fn expected(&self, expected: &'static str) -> ParseError {
        ParseError::Expected { expected, found: self.peek().map(String::from) }
    }

    /// Fails if anything is left but a result.
    pub fn finish(&self) -> Result<(), ParseError> {
        if self.is_done() || self.is_at_a_result() {
            Ok(())
        } else {
            Err(self.expected("the end of the order"))
        }
    }

    /// Reads a province by its id, name, alias or first letters, and then its coast if any.
    pub fn place(&mut self) -> Result<Readings<Place>, ParseError> {
        let map = self.map;
        self.take(&["the"]);
        if let Some(place) = self.take_glued_coast() {
            return Ok(Readings::only(place));
        }
        // `tyr` may be the sea to a fleet, but `rom` is never Rumania just because Rome is illegal.
        let rivals =
            |exact: ProvinceId, other: ProvinceId| map[exact].is_water() != map[other].is_water();
        let provinces = self.name(("province", "a province"), |names| &names.provinces, rivals)?;
        let coast = self.take_coast();
        Ok(provinces.map(|province| Place { province, coast }))
    }

    /// Reads a power by its name, adjective, id or first letters.
    pub fn power(&mut self) -> Result<Readings<PowerId>, ParseError> {
        self.name(("power", "a power"), |names| &names.powers, |_, _| false)
    }

    /// Reads a unit such as `A par`, `German fleet in Kiel` or `par`. With no letter it is
    /// guessed from the terrain, since checks go by the province alone.
    pub fn unit(&mut self) -> Result<Readings<Unit>, ParseError> {
        self.take(&["the"]);
        let mut ahead = self.clone();
        let (_, used) = self.line.names.powers.longest_matches(&self.line.words, self.next);
        ahead.next += used;
        if used > 0 && ahead.clone().take_kind().is_some() && !ahead.take(&["m"]) {
            *self = ahead;
        }
        let kind = self.take_kind();
        self.take(&["unit"]);
        self.take(&["in", "at", "from"]);
        let map = self.map;
        Ok(self.place()?.map(|place| {
            let on_land = map[place.province].admits(UnitKind::Army) && place.coast.is_none();
            Unit::new(kind.unwrap_or(if on_land { UnitKind::Army } else { UnitKind::Fleet }), place)
        }))
    }

    /// Takes `stpsc`.
    fn take_glued_coast(&mut self) -> Option<Place> {
        let (id, code) = self.peek()?.split_at_checked(3)?;
        let coast = Coast::ALL.into_iter().find(|coast| coast.code() == code)?;
        let province = self.map.province(id.parse().ok()?).filter(|it| !it.coasts.is_empty())?.id;
        self.next += 1;
        Some(Place { province, coast: Some(coast) })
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
        among: fn(&MapNames) -> &Names<T>,
        rivals: impl Fn(T, T) -> bool,
    ) -> Result<Readings<T>, ParseError> {
        let (names, words) = (among(&self.line.names), &self.line.words);
        let first = words.get(self.next).filter(|word| word.starts_with(char::is_alphabetic));
        let word = first.ok_or_else(|| self.expected(a_what))?;
        let (mut matches, used) = names.longest_matches(words, self.next);
        if let Some(&(exact, _)) = matches.iter().find(|(_, is_exact)| *is_exact) {
            matches.retain(|&(other, is_exact)| is_exact || rivals(exact.value, other.value));
        }
        if matches.is_empty() {
            return Err(ParseError::UnknownName {
                what,
                word: word.into(),
                near: names.near(word),
            });
        }
        let taken = self.next..self.next + used;
        self.next += used;
        let typed = || taken.filter_map(|index| words.get(index)).collect::<Vec<_>>().join(" ");
        Ok(Readings::of(typed, matches, |named| named.label.clone()).map(|named| named.value))
    }
}
