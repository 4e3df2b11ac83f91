//! The boards, and the words for what stands on them: provinces, powers, units and phases.
//!
//! A [`Map`] that exists has been validated. This crate knows no rule of play and no game.

mod confined;
mod file;
mod ids;
mod map;
mod phase;
mod shapes;
mod unit;
mod validate;

use std::sync::LazyLock;

pub use file::{Class, Exception, NuclearRange, Power, Province, Star, Terrain, VoteTable};
pub use ids::{Coast, NotationError, Place, PowerId, ProvinceId};
pub use map::Map;
pub use phase::{Phase, PhaseKind, Season};
pub use shapes::{Point, ProvinceShape, Ring, Shapes};
pub use unit::{Unit, UnitKind};
pub use validate::MapError;

/// A board that is built into the program. Its shapes load only when something draws it.
struct BuiltIn {
    id: &'static str,
    map: LazyLock<Map>,
    shapes: LazyLock<Shapes>,
}

macro_rules! built_in {
    ($id:literal) => {
        BuiltIn {
            id: $id,
            map: LazyLock::new(|| {
                Map::from_json(include_str!(concat!("../data/", $id, ".json")))
                    .expect("tests validate every built-in map")
            }),
            shapes: LazyLock::new(|| {
                Shapes::from_json(include_str!(concat!("../data/", $id, ".shapes.json")))
                    .expect("tests validate every built-in map")
            }),
        }
    };
}

static BOARDS: [BuiltIn; 2] = [built_in!("europe"), built_in!("world")];

/// The standard Diplomacy board.
pub fn europe() -> &'static Map {
    &BOARDS[0].map
}

/// The wrap-around world of New World Order.
pub fn world() -> &'static Map {
    &BOARDS[1].map
}

/// The ids of the built-in boards.
pub fn ids() -> impl Iterator<Item = &'static str> {
    BOARDS.iter().map(|board| board.id)
}

/// A built-in board by its id.
pub fn by_id(id: &str) -> Option<&'static Map> {
    BOARDS.iter().find(|board| board.id == id).map(|board| &*board.map)
}

/// The outlines of a built-in board.
pub fn shapes(id: &str) -> Option<&'static Shapes> {
    BOARDS.iter().find(|board| board.id == id).map(|board| &*board.shapes)
}
