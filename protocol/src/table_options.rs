//! The options that every table has, whatever its game. They share one map with the game's own.

use crate::{OptionKind, OptionSpec};

const DAY: u64 = 24 * 3600;

const fn option(
    key: &'static str,
    label: &'static str,
    kind: OptionKind,
    default: &'static str,
    help: &'static str,
) -> OptionSpec {
    OptionSpec { key, label, help, kind, default }
}

const fn number(min: u64, max: u64) -> OptionKind {
    OptionKind::Number { min, max, or: None }
}

const fn number_or(min: u64, max: u64, word: &'static str) -> OptionKind {
    OptionKind::Number { min, max, or: Some(word) }
}

const CLOCK: OptionKind = number_or(1, 30 * DAY, "none");

/// The keys that a server of version 1 refuses.
pub const OF_THE_CLUB: &[&str] = &["latecomers", "scoring", "rated", "posts", OptionSpec::POSITION];

#[rustfmt::skip]
pub const ALL: &[OptionSpec] = &[
    option("move_seconds", "Time for moves", CLOCK, "300",
        "Seconds for a movement phase, a turn or a go."),
    option("retreat_seconds", "Time for retreats", CLOCK, "90",
        "Seconds for retreats, and to answer a prompt."),
    option("build_seconds", "Time for builds", CLOCK, "120",
        "Seconds for winter adjustments."),
    option("time_zone", "Time zone", OptionKind::Text, "UTC",
        "The zone of a weekly schedule, such as America/New_York; it follows daylight saving."),
    option("moves_at", "Moves due", OptionKind::Text, "",
        "A weekly deadline such as \"tue 12:00\", in place of the time for moves."),
    option("retreats_at", "Retreats due", OptionKind::Text, "",
        "A weekly deadline in place of the time for retreats."),
    option("builds_at", "Builds due", OptionKind::Text, "",
        "A weekly deadline in place of the time for builds."),
    option("pause_seconds", "Pause budget", number_or(0, 60 * DAY, "auto"), "auto",
        "Seconds that votes may pause in all; auto is 30 minutes live and 7 days slow."),
    option("grace_seconds", "Grace", number_or(0, 7 * DAY, "auto"), "auto",
        "Extra time at a player's first missed deadline; auto is a fifth of the time for moves, \
         and none above ten seats."),
    option("misses", "Misses before a bot", number_or(1, 20, "none"), "2",
        "Movement deadlines missed in a row before a bot minds the seat and the lobby offers it."),
    option("visibility", "Listing", OptionKind::OneOf(&["public", "unlisted"]), "public",
        "An unlisted table is reached only by its link."),
    option("min_games", "Minimum games", number(0, 1000), "0",
        "Finished games that a player needs to sit down, or to replace one without approval."),
    option("min_reliability", "Minimum reliability", number(0, 100), "0",
        "The percentage of deadlines that a player must have met."),
    option("powers", "Powers", OptionKind::OneOf(&["choose", "draw", "ranked", "master"]), "choose",
        "Players choose, or rank their wishes, or the game master gives them out. The rest are drawn."),
    option("latecomers", "Latecomers", OptionKind::Flag, "false",
        "After the start, anyone who could have sat down may take a bot's seat."),
    option("scoring", "Scoring", OptionKind::OneOf(&["draw_size", "sum_of_squares", "open_tribute"]),
        "draw_size", "How a game with no outright winner is scored."),
    option("rated", "Rated", OptionKind::Flag, "false",
        "It changes its players' ratings, and starts only with a person in every seat."),
    option("ready_check", "Ready check", OptionKind::Flag, "false",
        "Everyone confirms that they are there before the game starts."),
    option("start_with", "Start with", number_or(1, 42, "none"), "none",
        "Start by itself once this many people have joined."),
    option("start_at", "Start at", number_or(0, 32_503_680_000, "none"), "none",
        "Start by itself at this time, in seconds since 1970 UTC."),
    option("bots", "Bot level", OptionKind::Text, "",
        "The level of the bots that fill empty seats; the server's default if empty."),
    option("bot_pace_ms", "Bot pace", number(0, 5000), "0",
        "Milliseconds that a bot waits before an action that shows at once."),
    option("press", "Press", OptionKind::OneOf(&["full", "public", "none"]), "full",
        "Who may talk during the game: anyone to anyone, only to the whole table, or nobody."),
    option("anonymous", "Anonymous", OptionKind::Flag, "false",
        "Hide who plays what until the end."),
    option("delay_seconds", "Spectator delay", number(0, 30 * DAY), "120",
        "Seconds by which spectators are held back."),
    option("delay_seasons", "Spectator delay in seasons", number(0, 20), "0",
        "Whole seasons or turns by which spectators are held back as well."),
    option("posts", "The webhook posts", OptionKind::OneOf(&["deadlines", "results"]), "deadlines",
        "With results, it also posts each phase's picture, the table's notices and the winner."),
    option("feed", "Spectators see", OptionKind::OneOf(&["public", "everything"]), "public",
        "With everything, spectators see secrets after the delay. Defences and hidden units \
         outlive any delay, and anyone can watch under a second name."),
];
