//! How well a bot plays.

use std::fmt;
use std::str::FromStr;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Gives legal orders by chance, and does use its nukes.
    Random,
    /// Sends each unit towards the nearest centre that it does not own.
    Greedy,
    /// Follows sound rules of thumb, with no look ahead.
    #[default]
    Easy,
    /// Samples what its rivals may do, and searches for the best answer.
    Hard,
    /// Searches on its rivals' behalf too, and adds each side's best answers as it goes.
    Expert,
}

impl Level {
    pub const ALL: &[Level] =
        &[Level::Random, Level::Greedy, Level::Easy, Level::Hard, Level::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Level::Random => "random",
            Level::Greedy => "greedy",
            Level::Easy => "easy",
            Level::Hard => "hard",
            Level::Expert => "expert",
        }
    }

    /// Whether a server's bot of this level speaks, and makes offers of its own.
    pub fn talks(self) -> bool {
        self.plans()
    }

    /// Whether it weighs the position, as `random` and `greedy` do not.
    pub(crate) fn plans(self) -> bool {
        self == Level::Easy || self.searches()
    }

    pub(crate) fn searches(self) -> bool {
        matches!(self, Level::Hard | Level::Expert)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no bot level {level:?}; the levels are {known}")]
pub struct UnknownLevel {
    level: String,
    known: String,
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        let found = Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| UnknownLevel {
            level: text.chars().take(40).collect(),
            known: Self::ALL.iter().map(|level| level.name()).collect::<Vec<_>>().join(", "),
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
