//! Ids that are small integers and also spell themselves.
//!
//! An id packs its three letters, so it prints, parses and sorts with no map at hand, and stored
//! games and wire messages keep their meaning when a map gains a province.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Text that is not the canonical spelling of what was expected.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct NotationError {
    pub text: String,
    pub expected: &'static str,
}

impl NotationError {
    pub(crate) fn new(text: &str, expected: &'static str) -> Self {
        Self { text: text.chars().take(40).collect(), expected }
    }
}

/// Serialises a type as the text that it prints and parses.
macro_rules! serde_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                String::json_schema(generator)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use serde_as_text;

/// How many three-letter codes there can be, at five bits a letter.
pub(crate) const CODES: usize = 1 << 15;

const fn pack(text: &str) -> Option<u16> {
    match *text.as_bytes() {
        [a @ b'a'..=b'z', b @ b'a'..=b'z', c @ b'a'..=b'z'] => {
            Some(((a - b'a') as u16) << 10 | ((b - b'a') as u16) << 5 | (c - b'a') as u16)
        }
        _ => None,
    }
}

macro_rules! three_letter_id {
    ($(#[$doc:meta])* $name:ident, $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u16);

        impl $name {
            /// The id for a literal in code or tests. Use `parse` for input.
            ///
            /// # Panics
            /// Unless the code is three lower-case letters.
            pub const fn of(code: &str) -> Self {
                Self(pack(code).expect("an id is three lower-case letters"))
            }
        }

        impl FromStr for $name {
            type Err = NotationError;

            fn from_str(text: &str) -> Result<Self, NotationError> {
                let id = pack(text).map(Self).ok_or($expected).and_then(Self::allowed);
                id.map_err(|expected| NotationError::new(text, expected))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let letters = [10, 5, 0].map(|shift| b'a' + (self.0 >> shift & 31) as u8);
                f.pad(std::str::from_utf8(&letters).map_err(|_| fmt::Error)?)
            }
        }

        serde_as_text!($name);
    };
}

three_letter_id!(
    /// A province, such as `par`. Ids sort alphabetically.
    ProvinceId,
    "a province id of three lower-case letters"
);
three_letter_id!(
    /// A power, such as `fra`. Ids sort alphabetically.
    PowerId,
    "a power id of three lower-case letters"
);

/// One of the separate shores of a province.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Coast {
    #[serde(rename = "ec")]
    East,
    #[serde(rename = "nc")]
    North,
    #[serde(rename = "sc")]
    South,
    #[serde(rename = "wc")]
    West,
}

impl Coast {
    pub const ALL: [Coast; 4] = [Coast::East, Coast::North, Coast::South, Coast::West];

    /// `nc`, as in `spa/nc`.
    pub fn code(self) -> &'static str {
        ["ec", "nc", "sc", "wc"][self as usize]
    }

    /// `north coast`.
    pub fn name(self) -> &'static str {
        ["east coast", "north coast", "south coast", "west coast"][self as usize]
    }
}

/// Where a unit stands: a province and, for a fleet where there are several, a coast.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub province: ProvinceId,
    pub coast: Option<Coast>,
}

impl From<ProvinceId> for Place {
    fn from(province: ProvinceId) -> Self {
        Self { province, coast: None }
    }
}

impl FromStr for Place {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let Some((province, code)) = text.split_once('/') else {
            return text.parse::<ProvinceId>().map(Place::from);
        };
        let coast = Coast::ALL.into_iter().find(|coast| coast.code() == code);
        let coast = coast.ok_or_else(|| NotationError::new(text, "a place such as spa/nc"))?;
        Ok(Self { province: province.parse()?, coast: Some(coast) })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.coast {
            Some(coast) => write!(f, "{}/{}", self.province, coast.code()),
            None => self.province.fmt(f),
        }
    }
}

serde_as_text!(Place);
