//! Good tables, ready made. A game with no entry here gets the general ones.

use brink_protocol::Options;

pub struct Preset {
    pub name: &'static str,
    /// `KEY=VALUE` pairs, with semicolons between them.
    pairs: &'static str,
}

impl Preset {
    pub fn options(&self) -> Options {
        Options::parse(self.pairs.split(';').map(str::trim)).expect("presets are tested")
    }
}

struct Game {
    id: &'static str,
    /// What `turn_limit` counts.
    round: &'static str,
    /// How often the clocks for moves, retreats and builds run out in a usual year or turn.
    clocks: [f32; 3],
    presets: &'static [Preset],
}

const fn preset(name: &'static str, pairs: &'static str) -> Preset {
    Preset { name, pairs }
}

const DAILY: Preset = preset(
    "A move a day",
    "move_seconds=86400; retreat_seconds=43200; build_seconds=43200; delay_seconds=3600",
);
const LEISURELY: Preset = preset(
    "A move in three days",
    "move_seconds=259200; retreat_seconds=86400; build_seconds=86400; delay_seconds=3600",
);

const EUROPE: &[Preset] = &[
    preset("Tonight", "move_seconds=300; retreat_seconds=60; build_seconds=90; turn_limit=9"),
    preset(
        "Tonight, no talking",
        "move_seconds=120; retreat_seconds=30; build_seconds=60; turn_limit=8; press=none; \
         anonymous=true; powers=draw",
    ),
    DAILY,
    LEISURELY,
];

const GENERAL: &[Preset] = &[preset("Tonight", "move_seconds=180; turn_limit=10"), DAILY];

const GAMES: &[Game] = &[
    Game { id: "standard", round: "year", clocks: [2.0, 1.0, 1.0], presets: EUROPE },
    Game { id: "mad", round: "year", clocks: [2.0, 1.0, 1.0], presets: EUROPE },
    Game { id: "nd1", round: "year", clocks: [2.0, 1.0, 1.0], presets: EUROPE },
    Game {
        id: "nuclear-risk",
        round: "year",
        clocks: [7.0, 2.0, 0.0],
        presets: &[
            preset(
                "Tonight",
                "move_seconds=90; retreat_seconds=20; build_seconds=45; turn_limit=8; \
                 bot_pace_ms=400",
            ),
            preset(
                "A go in twelve hours",
                "move_seconds=43200; retreat_seconds=14400; build_seconds=43200",
            ),
        ],
    },
    Game {
        id: "cities",
        round: "turn",
        clocks: [1.0, 0.0, 0.0],
        presets: &[
            preset("Tonight", "move_seconds=120; turn_limit=20"),
            preset("Coffee break", "move_seconds=45; turn_limit=15; press=public"),
            DAILY,
        ],
    },
    Game {
        id: "nwo",
        round: "year",
        clocks: [2.0, 2.0, 1.0],
        presets: &[
            preset(
                "The New World Order week",
                "time_zone=America/New_York; moves_at=tue 12:00; retreats_at=wed 12:00; \
                 builds_at=thu 12:00; delay_seconds=3600",
            ),
            LEISURELY,
            preset(
                "Tonight",
                "move_seconds=600; retreat_seconds=90; build_seconds=180; turn_limit=5",
            ),
        ],
    },
];

/// The first is the one that a new table starts with.
pub fn presets(game: &str) -> &'static [Preset] {
    GAMES.iter().find(|known| known.id == game).map_or(GENERAL, |known| known.presets)
}

pub(crate) fn round(game: &str) -> &'static str {
    GAMES.iter().find(|known| known.id == game).map_or("turn", |known| known.round)
}

/// The seconds that a game takes if it reaches its last year with every clock run out.
pub(crate) fn expected_seconds(game: &str, options: &Options) -> Option<u64> {
    let clocks = GAMES.iter().find(|known| known.id == game)?.clocks;
    options.number::<u32>("move_seconds").filter(|_| options.text("moves_at").is_empty())?;
    let keys = ["move_seconds", "retreat_seconds", "build_seconds"].into_iter();
    let year: f32 = keys.zip(clocks).map(|(key, n)| n * options.number(key).unwrap_or(0.0)).sum();
    Some((year * options.number::<f32>("turn_limit")?) as u64)
}
