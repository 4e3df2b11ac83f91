//! A table's own options, read into types once for the server and the client alike.

use std::time::Duration;

use crate::{Clock, Options, Pace, Time, table_options};

const HOUR: Duration = Duration::from_secs(3600);
const DAY: Duration = Duration::from_secs(24 * 3600);

/// Who may talk during the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Press {
    Full,
    Public,
    None,
}

/// How the seats are given out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Powers {
    Choose,
    Draw,
    Ranked,
    Master,
}

/// `docs/club.md` gives each one's sums.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    DrawSize,
    SumOfSquares,
    OpenTribute,
}

/// How long one kind of decision gets.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeAllowed {
    Unlimited,
    Span(Duration),
    /// A day and a time in the table's zone, such as `tue 12:00`.
    Weekly(String),
}

impl TimeAllowed {
    /// A week's moves share the week with its retreats and builds.
    pub fn usual_length(&self) -> Duration {
        match self {
            Self::Unlimited => Duration::ZERO,
            Self::Span(span) => *span,
            Self::Weekly(_) => 5 * DAY,
        }
    }
}

/// What [`table_options::ALL`] says of one table. That list explains each field.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSettings {
    pub moves: TimeAllowed,
    pub retreats: TimeAllowed,
    pub builds: TimeAllowed,
    pub time_zone: String,
    pub pace: Pace,
    pub pause_budget: Duration,
    pub grace: Duration,
    pub misses: Option<u32>,
    pub listed: bool,
    pub min_games: u32,
    pub min_reliability: u32,
    pub powers: Powers,
    pub latecomers: bool,
    pub scoring: Scoring,
    pub rated: bool,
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
    pub posts_results: bool,
}

impl TableSettings {
    /// Above this many seats, not everyone can be expected to answer.
    pub const SMALL_TABLE: usize = 10;

    /// An option that is absent has its default.
    pub fn read(options: &Options, seats: usize) -> Self {
        let default = |key: &str| table_options::ALL.iter().find(|spec| spec.key == key);
        let text =
            |key: &str| options.get(key).or_else(|| Some(default(key)?.default)).unwrap_or("");
        let count = |key: &str| text(key).parse::<u32>().ok();
        let seconds = |key: &str| text(key).parse().ok().map(Duration::from_secs);
        let allowed = |weekly: &str, span: &str| match text(weekly) {
            "" => seconds(span).map_or(TimeAllowed::Unlimited, TimeAllowed::Span),
            when => TimeAllowed::Weekly(when.to_owned()),
        };
        let moves = allowed("moves_at", "move_seconds");
        let pace = if moves.usual_length() < HOUR { Pace::Live } else { Pace::Slow };
        let usual_grace =
            if seats > Self::SMALL_TABLE { Duration::ZERO } else { moves.usual_length() / 5 };
        let usual_budget = if pace == Pace::Live { HOUR / 2 } else { 7 * DAY };
        Self {
            moves,
            retreats: allowed("retreats_at", "retreat_seconds"),
            builds: allowed("builds_at", "build_seconds"),
            time_zone: text("time_zone").to_owned(),
            pace,
            pause_budget: seconds("pause_seconds").unwrap_or(usual_budget),
            grace: seconds("grace_seconds").unwrap_or(usual_grace),
            misses: count("misses"),
            listed: text("visibility") == "public",
            min_games: count("min_games").unwrap_or(0),
            min_reliability: count("min_reliability").unwrap_or(0),
            powers: match text("powers") {
                "choose" => Powers::Choose,
                "ranked" => Powers::Ranked,
                "master" => Powers::Master,
                _ => Powers::Draw,
            },
            latecomers: text("latecomers") == "true",
            scoring: match text("scoring") {
                "sum_of_squares" => Scoring::SumOfSquares,
                "open_tribute" => Scoring::OpenTribute,
                _ => Scoring::DrawSize,
            },
            rated: text("rated") == "true",
            ready_check: text("ready_check") == "true",
            start_with: text("start_with").parse().ok(),
            start_at: seconds("start_at").map(|since_1970| Time(0) + since_1970),
            bots: text("bots").to_owned(),
            bot_pace: Duration::from_millis(count("bot_pace_ms").unwrap_or(0).into()),
            press: match text("press") {
                "none" => Press::None,
                "public" => Press::Public,
                _ => Press::Full,
            },
            anonymous: text("anonymous") == "true",
            delay: seconds("delay_seconds").unwrap_or_default(),
            delay_seasons: count("delay_seasons").unwrap_or(0),
            feed_everything: text("feed") == "everything",
            posts_results: text("posts") == "results",
        }
    }

    pub fn time_allowed(&self, clock: Clock) -> TimeAllowed {
        match clock {
            Clock::Moves => self.moves.clone(),
            Clock::Retreats => self.retreats.clone(),
            Clock::Builds => self.builds.clone(),
            Clock::Seconds(seconds) => TimeAllowed::Span(Duration::from_secs(seconds.into())),
        }
    }
}
