//! Plays cases, each a position and some phases of orders, for `brink-server judge`.
//! `docs/judge.md` describes the format.

pub(crate) mod file;
pub(crate) mod run;

use std::time::Duration;

use brink_protocol::Options;

pub(crate) use self::file::{
    ByPower, by_power, entries, no_other_keys, power, province, provinces, take,
};
pub use self::run::Runner;
use crate::{GAMES, Rules, SetupError};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CaseError {
    #[error("{game} has no case files; the games that do are {known}")]
    NoCases { game: &'static str, known: String },
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("{0}")]
    Case(String),
}

/// The movement phases played so far, and the time from their parsed orders to the next position.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stats {
    pub movement_phases: u64,
    pub adjudication: Duration,
}

/// Plays cases under one game's rules and options.
pub struct Judge {
    runner: Runner,
    options: Options,
    stats: Stats,
}

impl Judge {
    pub fn new(rules: &dyn Rules, options: &Options) -> Result<Self, CaseError> {
        let runner = rules.cases().ok_or_else(|| {
            let known = GAMES.iter().filter(|game| game.cases().is_some());
            let known = known.map(|game| game.info().id).collect::<Vec<_>>().join(", ");
            CaseError::NoCases { game: rules.info().name, known }
        })?;
        let options = options.settle(rules.info().options).map_err(SetupError::from)?;
        Ok(Self { runner, options, stats: Stats::default() })
    }

    /// Plays one case, given as JSON, and returns the positions and results as one line of JSON.
    /// `clock` is any steady time.
    pub fn play(&mut self, case: &str, clock: &dyn Fn() -> Duration) -> Result<String, CaseError> {
        let case = file::Case::read(case).map_err(CaseError::Case)?;
        let played = (self.runner.0)(&case, &self.options, clock, &mut self.stats);
        played.map_err(|fault| CaseError::Case(format!("case {}: {fault}", case.id)))
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }
}
