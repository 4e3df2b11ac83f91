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

macro_rules! built_in {
    ($kind:ident, $file:literal) => {
        LazyLock::new(|| {
            $kind::from_json(include_str!(concat!("../data/", $file)))
                .expect("tests validate every built-in map")
        })
    };
}

// Each stands alone, so that a program holds only the data that it can reach.
static EUROPE: LazyLock<Map> = built_in!(Map, "europe.json");
static WORLD: LazyLock<Map> = built_in!(Map, "world.json");
static EUROPE_SHAPES: LazyLock<Shapes> = built_in!(Shapes, "europe.shapes.json");
static WORLD_SHAPES: LazyLock<Shapes> = built_in!(Shapes, "world.shapes.json");

static BOARDS: [(&str, &LazyLock<Map>); 2] = [("europe", &EUROPE), ("world", &WORLD)];

/// The standard Diplomacy board.
pub fn europe() -> &'static Map {
    &EUROPE
}

/// The wrap-around world of New World Order.
pub fn world() -> &'static Map {
    &WORLD
}

/// The ids of the built-in boards.
pub fn ids() -> impl Iterator<Item = &'static str> {
    BOARDS.iter().map(|(id, _)| *id)
}

/// A built-in board by its id.
pub fn by_id(id: &str) -> Option<&'static Map> {
    BOARDS.iter().find(|(own, _)| *own == id).map(|&(_, map)| &**map)
}

/// The outlines of a built-in board, which are read when they are first asked for.
pub fn shapes(id: &str) -> Option<&'static Shapes> {
    small_shapes(id).or_else(|| (id == "world").then(|| &*WORLD_SHAPES))
}

/// The same without the world's, whose megabyte a program that calls only this leaves out.
pub fn small_shapes(id: &str) -> Option<&'static Shapes> {
    (id == "europe").then(|| &*EUROPE_SHAPES)
}
