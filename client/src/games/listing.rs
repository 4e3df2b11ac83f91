//! What the client knows of one game, apart from its rules.

use brink_protocol::{Frame, SeatId};
use brink_rules::Rules;

use super::presets::Preset;
use crate::model::GamePanel;

pub(super) struct Listing {
    pub id: &'static str,
    pub panel: fn() -> Box<dyn GamePanel>,
    /// What `turn_limit` counts.
    pub round: &'static str,
    /// How often the clocks for moves, retreats and builds run out in a usual round.
    pub clocks: [f32; 3],
    /// The first is the one that a new table starts with.
    pub presets: &'static [Preset],
    /// The news of a strike at a seat between two of its own frames.
    pub incoming: fn(&dyn Rules, &Frame, &Frame, SeatId) -> Option<String>,
    pub course: Option<&'static Course>,
}

/// A guided first game.
pub(crate) struct Course {
    pub seat: SeatId,
    pub lessons: &'static [Lesson],
    /// Taught in these phases, if the player has a unit to retreat.
    pub retreat: (&'static [&'static str], Lesson),
}

pub(crate) struct Lesson {
    pub phase: &'static str,
    /// The order that completes it. A phase's last lesson has none, and lasts until Ready.
    pub order: Option<&'static str>,
    pub title: &'static str,
    pub text: &'static str,
}
