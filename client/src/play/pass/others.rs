//! The other seats, in the sandbox.

use std::collections::{BTreeMap, BTreeSet};

use brink_maps::ProvinceId;
use brink_protocol::{Mark, SeatId};

use crate::model::Scene;

/// What the map needs of the seats that are not giving orders just now.
#[derive(Default)]
pub(in crate::play) struct Others {
    pub units: BTreeMap<ProvinceId, SeatId>,
    pub marks: Vec<Mark>,
    /// What the viewer can see of the real board, under fog.
    pub sight: Option<BTreeSet<ProvinceId>>,
}

impl Others {
    /// Puts the fog back on a scene of the sandbox, whose own rules know of none.
    pub fn shade(others: Option<&Self>, mut scene: Scene) -> Scene {
        if let Some(sight) = others.and_then(|others| others.sight.as_ref()) {
            for province in scene.map.provinces().iter().filter(|it| !sight.contains(&it.id)) {
                scene.look(province.id).fogged = true;
            }
        }
        scene
    }
}
