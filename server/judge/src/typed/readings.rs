//! The things that a loosely typed order might mean.

use super::ParseError;

/// The most readings that the rules are asked to choose from. Three names such as `gul` would
/// make thousands.
const MOST_READINGS: usize = 25;

/// Every way to read some words. Combine the parts of an order with [`Readings::and`] and
/// [`Readings::map`], then let the rules choose with [`Readings::settle`].
#[derive(Debug, Clone)]
pub struct Readings<T> {
    /// Each reading, and whether it spells every name in full.
    options: Vec<(T, bool)>,
    /// What to say if the rules cannot choose.
    doubt: Option<ParseError>,
}

impl<T: Clone> Readings<T> {
    pub fn only(value: T) -> Self {
        Self { options: vec![(value, true)], doubt: None }
    }

    /// `options` must not be empty.
    pub(super) fn of(
        word: impl FnOnce() -> String,
        options: Vec<(T, bool)>,
        name: impl Fn(&T) -> String,
    ) -> Self {
        let doubt = (options.len() > 1).then(|| ParseError::Ambiguous {
            word: word(),
            candidates: options.iter().map(|(option, _)| name(option)).collect(),
        });
        Self { options, doubt }
    }

    pub(super) fn any(&self, test: impl Fn(&T) -> bool) -> bool {
        self.options.iter().any(|(value, _)| test(value))
    }

    /// Whether the words can be read in more than one way.
    pub fn is_doubtful(&self) -> bool {
        self.options.len() > 1
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Readings<U> {
        let options = self.options.into_iter().map(|(value, exact)| (change(value), exact));
        Readings { options: options.collect(), doubt: self.doubt }
    }

    /// Every pairing of a reading of these words with a reading of the next. Where those are too
    /// many, abbreviations count only in the less doubtful part.
    pub fn and<U: Clone>(mut self, mut next: Readings<U>) -> Readings<(T, U)> {
        let (mut options, sure) = (Vec::new(), self.options.iter().any(|(_, exact)| *exact));
        if self.options.len() * next.options.len() > MOST_READINGS {
            match self.options.len() > next.options.len() {
                true => self.options.retain(|(_, exact)| *exact),
                false => next.options.retain(|(_, exact)| *exact),
            }
        }
        for (first, exact) in &self.options {
            let pair =
                |(second, also): &(U, bool)| ((first.clone(), second.clone()), *exact && *also);
            options.extend(next.options.iter().map(pair));
        }
        // A name with an exact match is the less likely source of doubt.
        let doubt = if sure { next.doubt.or(self.doubt) } else { self.doubt.or(next.doubt) };
        Readings { options, doubt }
    }

    /// The reading that `check` accepts, as `check` returns it. A legal exact spelling beats a
    /// legal abbreviation.
    pub fn settle<U: PartialEq>(
        self,
        check: impl Fn(T) -> Result<U, String>,
    ) -> Result<U, ParseError> {
        let (mut legal, mut refusal) = (Vec::new(), None);
        let mut reasons = Vec::new();
        for (reading, exact) in self.options {
            match check(reading) {
                Ok(order) if exact => return Ok(order),
                Ok(order) if !legal.contains(&order) => legal.push(order),
                Ok(_) => {}
                Err(reason) if exact => refusal = Some(reason),
                Err(reason) => reasons.push(reason),
            }
        }
        if legal.len() == 1 {
            return Ok(legal.remove(0));
        }
        reasons.dedup();
        match (self.doubt, refusal) {
            (_, Some(reason)) if legal.is_empty() => Err(ParseError::Refused(reason)),
            (Some(doubt), _) if !legal.is_empty() || reasons.len() != 1 => Err(doubt),
            _ => Err(ParseError::Refused(reasons.concat())),
        }
    }
}
