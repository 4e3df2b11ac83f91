//! The calendar of the map games.

use std::fmt;
use std::str::FromStr;

use crate::NotationError;
use crate::ids::serde_as_text;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Season {
    Spring,
    Fall,
    Winter,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PhaseKind {
    Movement,
    Retreats,
    Adjustments,
}

/// The five phases of a year: season, kind, their letters, and the title's last word.
const YEAR: [(Season, PhaseKind, char, char, &str); 5] = [
    (Season::Spring, PhaseKind::Movement, 'S', 'M', "moves"),
    (Season::Spring, PhaseKind::Retreats, 'S', 'R', "retreats"),
    (Season::Fall, PhaseKind::Movement, 'F', 'M', "moves"),
    (Season::Fall, PhaseKind::Retreats, 'F', 'R', "retreats"),
    (Season::Winter, PhaseKind::Adjustments, 'W', 'A', "builds"),
];

/// A phase, written `S1901M`, `S1901R`, `F1901M`, `F1901R` or `W1901A`. Phases sort in time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Phase {
    year: u16,
    step: u8,
}

impl Phase {
    /// The spring moves of a year.
    pub const fn spring(year: u16) -> Self {
        Self { year, step: 0 }
    }

    /// The fall moves of a year.
    pub const fn fall(year: u16) -> Self {
        Self { year, step: 2 }
    }

    /// The adjustments that end a year.
    pub const fn winter(year: u16) -> Self {
        Self { year, step: 4 }
    }

    pub fn year(self) -> u16 {
        self.year
    }

    pub fn season(self) -> Season {
        YEAR[usize::from(self.step)].0
    }

    pub fn kind(self) -> PhaseKind {
        YEAR[usize::from(self.step)].1
    }

    /// The phase after this one, whether or not anyone has a choice in it.
    #[must_use]
    pub fn next(self) -> Self {
        match self.step {
            4 => Self::spring(self.year.saturating_add(1)),
            step => Self { step: step + 1, ..self },
        }
    }

    /// `Spring 1901 moves`.
    pub fn title(self) -> String {
        format!("{:?} {} {}", self.season(), self.year, YEAR[usize::from(self.step)].4)
    }
}

impl FromStr for Phase {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        (0..)
            .zip(YEAR)
            .find_map(|(step, (_, _, first, last, _))| {
                let year = text.strip_prefix(first)?.strip_suffix(last)?.parse().ok()?;
                Some(Self { year, step })
            })
            .ok_or_else(|| NotationError::new(text, "a phase such as S1901M, F1901R or W1901A"))
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, _, first, last, _) = YEAR[usize::from(self.step)];
        write!(f, "{first}{}{last}", self.year)
    }
}

serde_as_text!(Phase);
