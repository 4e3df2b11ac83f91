//! The view of Nuclear Diplomacy I.

use std::collections::{BTreeMap, BTreeSet};

use brink_maps::{PowerId, ProvinceId};
use serde::{Deserialize, Serialize};

use super::board::BoardView;

super::views!(Nd1View);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Nd1View {
    pub board: BoardView,
    /// Whether this is the opening phase, in which capitals are chosen.
    pub opening: bool,
    /// Every account that the viewer may see, empty ones too.
    pub credits: BTreeMap<PowerId, u32>,
    /// The capitals that stand, as far as the viewer can see.
    pub capitals: BTreeMap<PowerId, ProvinceId>,
    /// The owners of the missiles in each province: the first is `NM1`, the second `NM2`.
    pub missiles: BTreeMap<ProvinceId, Vec<PowerId>>,
    /// In a retreat phase: where missiles will land once it is over.
    pub struck: BTreeSet<ProvinceId>,
}

impl AsRef<BoardView> for Nd1View {
    fn as_ref(&self) -> &BoardView {
        &self.board
    }
}
