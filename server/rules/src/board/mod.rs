//! What the map games share.
//!
//! A [`Board`] is the full position and calendar, and a [`Desk`] is what one player can order from
//! a view of it. A game of sealed orders implements [`MapGame`] and writes only its differences.
//! Games with other turns borrow the parts: [`Seating`], [`click_path`], [`describe`], [`marks`]
//! and [`verdict_line`].

mod census;
mod desk;
mod endings;
mod event;
mod fog;
mod map_game;
mod phases;
mod present;
mod report;
mod seating;
mod state;
mod view;

use brink_protocol::{OptionKind, OptionSpec};

pub(crate) use census::Census;
pub use desk::Desk;
pub(crate) use desk::viewers_commander;
pub use event::BoardEvent;
pub(crate) use fog::Sight;
pub(crate) use map_game::{MapGame, decision, map_game_methods, parse, resolve};
pub(crate) use phases::Conditions;
pub(crate) use present::{click_path, count, describe, marks, progress, replaces, unit_name};
pub(crate) use report::{Reporter, news, sorted_report, verdict_line};
pub(crate) use seating::{SHORT_TABLE, Seating};
pub use state::Board;
pub(crate) use view::{dislodged_of, pieces_of};

pub(crate) const RULEBOOK: OptionSpec = OptionSpec {
    key: "rulebook",
    label: "Rulebook",
    help: "The 1971 rulebook differs from today's rules on three points about convoys.",
    kind: OptionKind::OneOf(&["datc", "1971"]),
    default: "datc",
};

pub(crate) const FOG: OptionSpec = OptionSpec {
    key: "fog",
    label: "Fog of war",
    help: "Each player sees only their own units and centres, and the provinces next to them.",
    kind: OptionKind::Flag,
    default: "false",
};
