//! Options as key-value pairs, and the descriptions from which forms and checks are built.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// What values an option takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OptionKind {
    /// `true` or `false`.
    Flag,
    OneOf(&'static [&'static str]),
    /// A whole number, or the word `or`, such as `auto` or `none`.
    Number {
        min: u64,
        max: u64,
        or: Option<&'static str>,
    },
    /// Checked by whoever reads it.
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OptionSpec {
    pub key: &'static str,
    pub label: &'static str,
    /// One sentence for a player.
    pub help: &'static str,
    pub kind: OptionKind,
    pub default: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("{0:?} is not an option; write KEY=VALUE")]
    NotAPair(String),
    #[error("there is no option {key:?}; the options are {known}")]
    Unknown { key: String, known: String },
    #[error("option {key} cannot be {value:?}; it must be {wanted}")]
    Value { key: String, value: String, wanted: String },
}

impl OptionError {
    pub fn value(key: &str, value: &str, wanted: impl Into<String>) -> Self {
        Self::Value { key: key.to_owned(), value: excerpt(value), wanted: wanted.into() }
    }
}

fn excerpt(text: &str) -> String {
    text.chars().take(60).collect()
}

impl OptionSpec {
    /// The one text option that can be long: a position to start from. A server of version 1 has none.
    pub const POSITION: &str = "position";

    /// The canonical spelling of a value.
    fn accept(&self, value: &str) -> Result<String, OptionError> {
        let word = value.trim().to_lowercase();
        let wanted = match self.kind {
            OptionKind::Flag => match word.as_str() {
                "true" | "yes" | "on" | "1" => return Ok("true".into()),
                "false" | "no" | "off" | "0" => return Ok("false".into()),
                _ => "true or false".to_owned(),
            },
            OptionKind::OneOf(words) if words.contains(&word.as_str()) => return Ok(word),
            OptionKind::OneOf(words) => format!("one of {}", words.join(", ")),
            OptionKind::Number { or, .. } if or == Some(&word) => return Ok(word),
            OptionKind::Number { min, max, or } => match word.parse::<u64>() {
                Ok(number) if (min..=max).contains(&number) => return Ok(number.to_string()),
                _ => {
                    let or = or.map(|or| format!(", or {or}")).unwrap_or_default();
                    format!("a whole number from {min} to {max}{or}")
                }
            },
            OptionKind::Text if self.key == Self::POSITION && value.len() <= 700 => {
                return Ok(value.trim().replace('\n', ";").replace(char::is_control, " "));
            }
            OptionKind::Text if self.key == Self::POSITION => "at most 700 letters".to_owned(),
            OptionKind::Text if value.len() <= 64 && !value.contains(char::is_control) => {
                return Ok(value.trim().to_owned());
            }
            OptionKind::Text => "one short line".to_owned(),
        };
        Err(OptionError::value(self.key, value, wanted))
    }
}

/// A game's or a table's options. Read them after [`Options::settle`], which fills in defaults.
/// Clones share their storage, since every row and summary of a table holds one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Options(Arc<BTreeMap<String, String>>);

impl Options {
    /// Reads `KEY=VALUE` arguments. A later one replaces an earlier one.
    pub fn parse<S: AsRef<str>>(pairs: impl IntoIterator<Item = S>) -> Result<Self, OptionError> {
        pairs.into_iter().try_fold(Self::default(), |options, pair| {
            let pair = pair.as_ref();
            let (key, value) =
                pair.split_once('=').ok_or_else(|| OptionError::NotAPair(excerpt(pair)))?;
            Ok(options.with(&key.trim().to_lowercase().replace('-', "_"), value))
        })
    }

    #[must_use]
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.set(key, value);
        self
    }

    /// Gives the key this value unless it has one.
    #[must_use]
    pub fn or(self, key: &str, value: impl ToString) -> Self {
        if self.get(key).is_some() { self } else { self.with(key, value) }
    }

    pub fn set(&mut self, key: &str, value: impl ToString) {
        Arc::make_mut(&mut self.0).insert(key.to_owned(), value.to_string());
    }

    pub fn remove(&mut self, key: &str) -> Option<String> {
        Arc::make_mut(&mut self.0).remove(key)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// By key.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Refuses unknown keys and bad values, and gives every option in its canonical spelling.
    pub fn settle<'a>(
        &self,
        specs: impl IntoIterator<Item = &'a OptionSpec> + Clone,
    ) -> Result<Self, OptionError> {
        let known: Vec<&str> = specs.clone().into_iter().map(|spec| spec.key).collect();
        if let Some(key) = self.0.keys().find(|key| !known.contains(&key.as_str())) {
            return Err(OptionError::Unknown { key: excerpt(key), known: known.join(", ") });
        }
        specs.into_iter().try_fold(Self::default(), |settled, spec| {
            let value = self.get(spec.key).unwrap_or(spec.default);
            Ok(settled.with(spec.key, spec.accept(value)?))
        })
    }

    /// Those options that the specs describe.
    #[must_use]
    pub fn only(&self, specs: &[OptionSpec]) -> Self {
        let described = |key: &String| specs.iter().any(|spec| spec.key == key);
        Self(Arc::new((*self.0).clone().into_iter().filter(|(key, _)| described(key)).collect()))
    }

    /// The value, or the empty string if there is none.
    pub fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or("")
    }

    pub fn flag(&self, key: &str) -> bool {
        self.text(key) == "true"
    }

    /// `None` where the value is a word, such as `auto` or `none`.
    pub fn number<N: std::str::FromStr>(&self, key: &str) -> Option<N> {
        self.text(key).parse().ok()
    }
}
