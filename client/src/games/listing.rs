//! What the client knows of one game, apart from its rules.

use brink_protocol::{Frame, SeatId};
use brink_rules::Rules;

use super::course::Course;
use super::headlines::{Headline, Story};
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
    pub headlines: fn(&Story) -> Option<Vec<Headline>>,
    pub course: &'static Course,
}
