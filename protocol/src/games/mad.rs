//! The view of M.A.D. Diplomacy. Missiles are among the board's units.

use std::collections::BTreeSet;

use brink_maps::ProvinceId;
use serde::{Deserialize, Serialize};

use super::board::BoardView;

super::views!(MadView);

/// Strike damage is public, even under fog.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MadView {
    pub board: BoardView,
    /// Destroyed for good.
    pub wasteland: BTreeSet<ProvinceId>,
    /// Frozen in this phase.
    pub fallout: BTreeSet<ProvinceId>,
    /// In a retreat phase: what this season's blasts will freeze once it is over.
    pub coming_fallout: BTreeSet<ProvinceId>,
    /// Whether a fall strike's fallout lasts through the next spring.
    pub fallout_lingers: bool,
}

impl AsRef<BoardView> for MadView {
    fn as_ref(&self) -> &BoardView {
        &self.board
    }
}
