//! A table's own options, read into types.

use std::time::Duration;

use brink_protocol::{Clock, OptionError, Options, Pace, Time};
use jiff::tz::TimeZone;

use crate::Weekly;

pub(crate) const MINUTE: Duration = Duration::from_secs(60);
pub(crate) const HOUR: Duration = Duration::from_secs(3600);
pub(crate) const DAY: Duration = Duration::from_secs(24 * 3600);

/// Above this many seats, not everyone can be expected to answer.
pub(crate) const SMALL_TABLE: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Press {
    Full,
    Public,
    None,
}

/// How long one kind of decision gets.
#[derive(Debug, Clone)]
pub(crate) enum Allowance {
    Unlimited,
    Span(Duration),
    Weekly(Weekly),
}

impl Allowance {
    /// A weekly deadline gives at least an hour's notice.
    pub fn deadline(&self, from: Time) -> Option<Time> {
        match self {
            Self::Unlimited => None,
            Self::Span(span) => Some(from + *span),
            Self::Weekly(weekly) => weekly.next_after(from + HOUR),
        }
    }

    pub fn usual_length(&self) -> Duration {
        match self {
            Self::Unlimited => Duration::ZERO,
            Self::Span(span) => *span,
            Self::Weekly(_) => 5 * DAY,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Settings {
    moves: Allowance,
    retreats: Allowance,
    builds: Allowance,
    pub zone: TimeZone,
    pub pace: Pace,
    pub pause_budget: Duration,
    pub grace: Duration,
    pub misses: Option<u32>,
    pub listed: bool,
    pub min_games: u32,
    pub min_reliability: u32,
    pub choose_powers: bool,
    pub ready_check: bool,
    pub start_with: Option<usize>,
    pub start_at: Option<Time>,
    pub bots: String,
    pub bot_pace: Duration,
    pub press: Press,
    pub anonymous: bool,
    pub delay: Duration,
    pub delay_seasons: u32,
    pub feed_everything: bool,
}

impl Settings {
    /// `options` are settled.
    pub fn read(options: &Options, seats: usize) -> Result<Self, OptionError> {
        let zone = options.text("time_zone");
        let zone = TimeZone::get(zone).map_err(|_| {
            OptionError::value("time_zone", zone, "a zone's name, such as America/New_York")
        })?;
        let seconds = |key: &str| options.number(key).map(Duration::from_secs);
        let allowance = |weekly: &str, span: &str| match options.text(weekly) {
            "" => Ok(seconds(span).map_or(Allowance::Unlimited, Allowance::Span)),
            text => Weekly::parse(text, zone.clone()).map(Allowance::Weekly).ok_or_else(|| {
                OptionError::value(weekly, text, "a day and a time, such as \"tue 12:00\"")
            }),
        };
        let moves = allowance("moves_at", "move_seconds")?;
        let pace = if moves.usual_length() < HOUR { Pace::Live } else { Pace::Slow };
        let usual_grace =
            if seats > SMALL_TABLE { Duration::ZERO } else { moves.usual_length() / 5 };
        let usual_budget = if pace == Pace::Live { 30 * MINUTE } else { 7 * DAY };

        let start_with = options.number("start_with");
        if start_with > Some(seats) {
            let wanted = format!("at most the table's {seats} seats");
            return Err(OptionError::value("start_with", options.text("start_with"), wanted));
        }
        Ok(Self {
            retreats: allowance("retreats_at", "retreat_seconds")?,
            builds: allowance("builds_at", "build_seconds")?,
            moves,
            zone,
            pace,
            pause_budget: seconds("pause_seconds").unwrap_or(usual_budget),
            grace: seconds("grace_seconds").unwrap_or(usual_grace),
            misses: options.number("misses"),
            listed: options.text("visibility") == "public",
            min_games: options.number("min_games").unwrap_or(0),
            min_reliability: options.number("min_reliability").unwrap_or(0),
            choose_powers: options.text("powers") == "choose",
            ready_check: options.flag("ready_check"),
            start_with,
            start_at: seconds("start_at").map(|since_1970| Time(0) + since_1970),
            bots: options.text("bots").to_owned(),
            bot_pace: Duration::from_millis(options.number("bot_pace_ms").unwrap_or(0)),
            press: match options.text("press") {
                "none" => Press::None,
                "public" => Press::Public,
                _ => Press::Full,
            },
            anonymous: options.flag("anonymous"),
            delay: seconds("delay_seconds").unwrap_or_default(),
            delay_seasons: options.number("delay_seasons").unwrap_or(0),
            feed_everything: options.text("feed") == "everything",
        })
    }

    pub fn allowance(&self, clock: Clock) -> Allowance {
        match clock {
            Clock::Moves => self.moves.clone(),
            Clock::Retreats => self.retreats.clone(),
            Clock::Builds => self.builds.clone(),
            Clock::Seconds(seconds) => Allowance::Span(Duration::from_secs(seconds.into())),
        }
    }
}
