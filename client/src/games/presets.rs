//! Good tables, ready made, and those that several games share.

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

pub(super) const fn preset(name: &'static str, pairs: &'static str) -> Preset {
    Preset { name, pairs }
}

pub(super) const DAILY: Preset = preset(
    "A move a day",
    "move_seconds=86400; retreat_seconds=43200; build_seconds=43200; delay_seconds=3600",
);
pub(super) const LEISURELY: Preset = preset(
    "A move in three days",
    "move_seconds=259200; retreat_seconds=86400; build_seconds=86400; delay_seconds=3600",
);

pub(super) const EUROPE: &[Preset] = &[
    preset("Tonight", "move_seconds=300; retreat_seconds=60; build_seconds=90; turn_limit=9"),
    preset(
        "Tonight, no talking",
        "move_seconds=120; retreat_seconds=30; build_seconds=60; turn_limit=8; press=none; \
         anonymous=true; powers=draw",
    ),
    DAILY,
    LEISURELY,
];

pub(super) const GENERAL: &[Preset] =
    &[preset("Tonight", "move_seconds=180; turn_limit=10"), DAILY];
